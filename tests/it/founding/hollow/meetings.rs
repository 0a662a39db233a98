//! What happens when creatures share a square.

use gridquest::{Event, Game, Square, Status};

use super::{first_turn, hollow, opened, staged};
use crate::founding::look::{Look, Place};
use crate::founding::worlds::{Worlds, evenly};
use crate::support::ratio;

/// Where the meetings are staged.
const SPOT: Place = (2, 6);

/// The games in which Timmy steps onto these fighters, whether or not he lives.
fn timmy_charges(fighters: &[&str], settings: &[&str]) -> Worlds {
    let mut cast = vec![("timmy", (2, 5))];
    cast.extend(fighters.iter().map(|&kind| (kind, SPOT)));
    first_turn(&cast, settings).given(|g| "T+".contains(g.glyph(SPOT)))
}

/// Each one's health, or 0 if it is off the board.
fn healths<const N: usize>(worlds: &Worlds, who: [&str; N]) -> [i32; N] {
    let health = |game: &Game, who| game.health(who).inspect(|&health| assert!(health > 0));
    worlds.surely(|game| who.map(|who| health(game, who).unwrap_or(0)))
}

#[test]
fn d10_a_mover_meets_everyone_on_its_new_square() {
    let worlds = timmy_charges(&["dorc", "borc"], &["dorc.strength=7", "borc.strength=9"]);
    assert_eq!(healths(&worlds, ["timmy", "dorc", "borc"]), [5, 2, 2]);
}

#[test]
fn d10_meetings_go_in_order_and_the_dead_take_no_further_part() {
    let worlds = timmy_charges(&["dorc", "borc"], &["timmy.health=1"]);
    assert_eq!(healths(&worlds, ["timmy", "dorc", "borc"]), [0, 2, 5]);

    // Harold would kill the porc, so a second blow on it would show as harm to him.
    let cast = [("timmy", (2, 5)), ("harold", (2, 5)), ("porc", (2, 7))];
    let worlds = first_turn(&cast, &["porc.health=3", "porc.strength=5"])
        .given(|g| g.has("timmy", SPOT) && g.has("harold", SPOT) && g.place("porc").is_none());
    assert_eq!(healths(&worlds, ["timmy", "harold"]), [13, 15]);
}

#[test]
fn d10_staying_on_a_square_is_no_meeting() {
    let worlds = first_turn(&[("timmy", (0, 24)), ("dorc", (0, 24))], &[]);
    let stayed = worlds.given(|g| g.has("timmy", (0, 24)));
    assert_eq!(healths(&stayed, ["timmy", "dorc"]), [15, 5]);
}

#[test]
fn d10_a_shared_square_shows_the_earliest_in_the_order() {
    let drawn = |kinds: [&str; 2], place| {
        let cast = kinds.map(|kind| (kind, place));
        opened(&staged(&cast, &[]), 0).glyph(place)
    };
    assert_eq!(drawn(["timmy", "harold"], SPOT), 'T');
    assert_eq!(drawn(["harold", "dorc"], SPOT), 'H');
    assert_eq!(drawn(["borc", "porc"], SPOT), 'b');
    assert_eq!(drawn(["dorc", "ninja"], (2, 24)), 'D');
}

#[test]
fn d11_allies_leave_each_other_alone() {
    let heroes = first_turn(&[("timmy", (2, 5)), ("harold", (2, 5))], &[]);
    let met = heroes.given(|g| g.place("timmy") == g.place("harold"));
    assert_eq!(healths(&met, ["timmy", "harold"]), [15, 15]);

    // The Dragon steps onto both fighters, and then one may step onto the other.
    let foes = first_turn(&[("dorc", (1, 24)), ("borc", (1, 24))], &[]);
    let met = foes.given(|g| g.place("dorc") == g.place("borc"));
    assert_eq!(healths(&met, ["dorc", "borc", "dragon"]), [5, 5, 10]);
}

#[test]
fn d12_a_hero_who_meets_the_dragon_dies_whichever_moved() {
    for (hero, glyph) in [("timmy", 'T'), ("harold", 'H')] {
        let worlds = first_turn(&[(hero, (2, 23))], &[&format!("{hero}.health=1000")]);
        let column = |g: &Game| [1, 2, 3].map(|row| g.glyph((row, 24)));
        let is_walked_on = (None, ['D', ' ', ' ']);
        let walks_into_it = (None, ['D', '+', ' ']);
        let slips_past = (Some(1000), ['D', ' ', glyph]);
        assert_eq!(
            worlds.odds(|g| (g.health(hero), column(g))),
            evenly([is_walked_on, walks_into_it, slips_past])
        );
        assert_eq!(healths(&worlds, ["dragon"]), [10]);
    }
}

#[test]
fn d13_each_loses_the_others_strength_less_its_own_armour() {
    let worlds = timmy_charges(&["dorc"], &["dorc.strength=7", "dorc.armour=1"]);
    assert_eq!(healths(&worlds, ["timmy", "dorc"]), [11, 3]);

    let cast = [("timmy", (2, 5)), ("dorc", (2, 7))];
    let charged = first_turn(&cast, &["dorc.strength=7"])
        .given(|g| g.has("timmy", SPOT) && g.has("dorc", SPOT));
    assert_eq!(healths(&charged, ["timmy", "dorc"]), [11, 2]);
}

#[test]
fn d13_armour_never_heals() {
    let worlds = timmy_charges(&["porc"], &["porc.strength=1", "porc.armour=9"]);
    assert_eq!(healths(&worlds, ["timmy", "porc"]), [15, 5]);
}

#[test]
fn d13_blows_fall_at_once_so_both_may_die() {
    let settings = ["dorc.strength=7", "timmy.health=4", "dorc.health=3"];
    let worlds = timmy_charges(&["dorc"], &settings);
    assert_eq!(healths(&worlds, ["timmy", "dorc"]), [0, 0]);
}

#[test]
fn d14_a_dead_fighter_leaves_no_trace() {
    let worlds = timmy_charges(&["porc"], &["porc.health=3"]).advance();
    assert_eq!(
        worlds.surely(|g| (g.place("porc"), g.glyph(SPOT))),
        (None, ' ')
    );
}

#[test]
fn d14_a_grave_lasts_blocks_nothing_and_lies_under_the_living() {
    let cast = [("timmy", (2, 5)), ("harold", (2, 4)), ("porc", SPOT)];
    let buried = first_turn(&cast, &["timmy.health=1", "porc.health=3"])
        .given(|g| g.glyph(SPOT) == '+' && g.has("harold", (2, 5)));
    let next = buried.advance();
    assert_eq!(next.chance(|g| g.has("harold", SPOT)), ratio(1, 3));
    let trodden = next.given(|g| g.has("harold", SPOT));
    assert_eq!(trodden.surely(|g| g.glyph(SPOT)), 'H');
    assert_eq!(trodden.advance().advance().surely(|g| g.glyph(SPOT)), '+');
}

#[test]
fn d14_the_last_board_shows_a_grave_that_the_dragon_stands_on() {
    let cast = [("timmy", (1, 23)), ("harold", (1, 23))];
    let lost = first_turn(&cast, &[]).given(|g| g.outcome() == "both-die");
    let drawn = |game: &Game| {
        let origin = game.scenario().quest().origin();
        let corner = Square::new(origin.row + 1, origin.col + 24);
        let tile = game.tiles(corner, 1, 1)[Square::default()];
        (game.glyph((1, 24)), tile.glyph)
    };
    let stood_on = lost.given(|g| g.has("dragon", (1, 24)));
    assert_eq!(stood_on.surely(drawn), ('+', '+'));
}

#[test]
fn d14_every_grave_is_on_the_last_board_of_every_game() {
    let scenario = hollow(&[], &[]);
    let mut covered = 0;
    for run in 0..200 {
        let (mut game, mut graves) = (Game::new(&scenario, 1, run), Vec::new());
        let mut note = |event: Event<'_>| match event {
            Event::Died { who, at, .. } if "TH".contains(who.glyph()) => graves.push(at),
            _ => {}
        };
        while game.advance(&mut note).unwrap() != Status::Over {}
        for grave in graves {
            assert_eq!(game.glyph((grave.row, grave.col)), '+', "run {run}");
            covered += game
                .creatures()
                .iter()
                .filter(|c| c.square == grave)
                .count();
        }
    }
    assert!(covered > 20, "too few graves had a creature on them");
}
