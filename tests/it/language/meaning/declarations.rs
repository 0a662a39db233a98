//! What the tables that declare things mean.

use gridquest::{Game, Square};

use super::super::room::{self, play};
use super::{assert_odds, opening, said};
use crate::support::load;

#[test]
fn a_change_stops_at_the_end_of_its_range() {
    let lines = "counters = { a = { value = 0, min = -2, max = 3 }, b = false, c = { value = 0, words = ['x', 'y', 'z'] } }
        creatures.hero.turn = ['a += 9', 'b += 9', 'c += 9', { say = '{a} {b} {c}' }]
        creatures.ogre.turn = ['a -= 9', 'b -= 9', 'c -= 9', { say = '{a} {b} {c}' }]";
    assert_eq!(said(lines, 1), ["3 1 2", "-2 0 0"]);
}

#[test]
fn a_range_can_follow_the_starting_value_wherever_a_setting_puts_it() {
    let file = room::altered(
        "counters.purse = { value = 4, min = '-value', max = 'value * 2' }
        creatures.hero.stats.health = { value = 10, max = 'value' }
        creatures.hero.turn = ['self.health += 99', 'purse += 99', { say = '{self.health} {purse}' }]",
    );
    let said = |settings| play(&load(&file, settings), 1, 0).unwrap().1;
    assert_eq!(said(&[]), ["10 8"]);
    assert_eq!(said(&["hero.health=30", "purse=1"]), ["30 2"]);
    assert_eq!(said(&["hero.health=3"]), ["3 8"]);
}

#[test]
fn a_value_is_rolled_once_and_a_roll_at_each_reading() {
    let twice = |stat| {
        format!(
            "counters.x = 0\ncreatures.ogre = {{ stats.luck = {stat}, turn = 'x = self.luck + self.luck' }}"
        )
    };
    assert_odds(&twice("'1d2'"), 1, "{x}", &[("2", 1), ("4", 1)]);
    assert_odds(
        &twice("{ roll = '1d2' }"),
        1,
        "{x}",
        &[("2", 1), ("3", 2), ("4", 1)],
    );
    assert_odds(
        &twice("{ value = '1d4', max = 2 }"),
        1,
        "{x}",
        &[("2", 1), ("4", 3)],
    );
}

#[test]
fn a_kind_wins_over_its_tags_in_order_and_they_over_the_defaults() {
    let file = room::altered(
        "defaults.stats = { a = 0, b = 0, c = 0, e = 0 }
        tags.second.stats = { a = 2, b = 2, c = 2 }
        tags.first = { stats = { a = 1, b = 1 }, turn.say = '{self.a}{self.b}{self.c}{self.e}' }
        creatures.ogre = { tags = ['first', 'second'], stats.a = 9 }",
    );
    let said = |settings| play(&load(&file, settings), 1, 0).unwrap().1;
    assert_eq!(said(&[]), ["9120"]);
    assert_eq!(said(&["ogre.b=7", "first.b=5", "second.c=6"]), ["9760"]);
}

#[test]
fn start_prefers_an_empty_square_and_count_takes_a_parameter() {
    let lines = "params.imps = 2
        regions.side.cols = 4
        creatures.imp = { glyph = 'i', start = 'side', count = 'imps - 1' }";
    assert_odds(lines, 1, "{count(imp)} {at(imp, gold)}", &[("1 1", 1)]);
}

#[test]
fn a_region_is_its_parts_with_both_ends_included() {
    let lines = "params.last = 2
        regions.ell = { parts = [{ rows = 0, cols = '1..last' }, { cols = 1 }], mark = ':' }
        creatures.hero.turn.say = '{count(ell)}'";
    assert_eq!(said(lines, 1), ["4"]);
    assert_eq!(opening(lines).board().to_string(), "@:#.r\n.~.Or\n.:..$\n");
}

#[test]
fn origin_makes_scenery_of_what_lies_above_and_left() {
    let lines = "map = { rows = ['~~~', '~@O'], origin = [1, 1] }
        creatures.hero.turn = [{ step = 'n' }, { step = 'w' }, { say = '{here} {count(water)}' }]";
    assert_eq!(said(lines, 1), ["(0, 0) 0"]);
    assert_eq!(opening(lines).board().to_string(), "~~~\n~@O\n");
}

#[test]
fn without_diagonals_a_corner_is_two_steps_away() {
    let look = "creatures.hero.turn.say = '{beside(water)} {distance(gold)}'";
    assert_eq!(said(look, 1), ["1 4"]);
    assert_eq!(said(&format!("{look}\nmap.diagonals = false"), 1), ["0 6"]);
}

#[test]
fn shown_is_drawn_in_place_of_a_glyph_and_the_floors_hides() {
    let game = opening(
        "terrain = { water.shown = '.', gold = { shown = '£', name = 'the hoard' } }
        creatures = { ogre.shown = '.', rat.shown = '🐀', hero.name = 'Ann' }",
    );
    assert_eq!(game.board().to_string(), "@.#.🐀\n....🐀\n....£\n");
    assert_eq!(game.creatures()[1].square, Square::new(1, 3));
    let legend = game.scenario().quest().legend();
    let entries = Vec::from_iter(legend.iter().map(|e| format!("{} {}", e.glyph, e.name)));
    assert_eq!(entries, ["@ Ann", "🐀 rat", "# wall", "£ the hoard"]);
}

#[test]
fn the_first_look_whose_counter_is_not_0_is_drawn() {
    let with = |counters: &str| {
        opening(&format!(
            "counters = {{ {counters} }}
            creatures.rat.looks = [
              {{ while = 'hidden', shown = '.' }},
              {{ while = 'angry', shown = 'R', colour = '#ff0000', name = 'mad rat' }},
            ]"
        ))
    };
    let corner = |game: &Game| game.tiles(Square::new(0, 3), 1, 2);
    for (counters, glyph) in [
        ("hidden = 0, angry = 0", 'r'),
        ("hidden = 0, angry = -2", 'R'),
        ("hidden = 1, angry = 1", '.'),
    ] {
        let game = with(counters);
        let tile = corner(&game)[Square::new(0, 1)];
        assert_eq!(game.board()[Square::new(0, 4)], glyph);
        assert_eq!((tile.glyph, game.creatures()[2].tile), (glyph, tile));
        assert_eq!(tile == corner(&game)[Square::new(0, 0)], glyph == '.');
    }
    let legend = with("hidden = 0, angry = 0").scenario().quest().legend();
    let mad = legend.iter().find(|entry| entry.name == "mad rat").unwrap();
    assert_eq!((mad.glyph, mad.tile.colour.green), ('R', 0));
    let refusal = room::refusal(&room::with("creatures.rat.looks = [{ while = 'gold' }]"));
    room::assert_says(&refusal, "`gold` is a terrain, not a counter");
}

#[test]
fn a_grave_marks_a_death() {
    let game = opening(
        "defaults.grave = '+'\nrules = [{ on = 'start', do = ['ogre.health = 0', { remove = 'hero' }] }]",
    );
    assert_eq!(game.board().to_string(), "..#.r\n.~.+r\n....$\n");
}

#[test]
fn show_and_words_say_how_a_number_is_shown() {
    let game = opening(
        "show = ['sky']
        counters = { secret = 7, sky = { value = 1, words = ['day', 'night'] } }
        creatures.hero = { stats.on_fire = true, show = ['on_fire'] }",
    );
    let all = [game.counters(), game.creatures().remove(0).stats].concat();
    let shown = all.iter().filter(|stat| stat.shown).map(|stat| stat.word);
    assert_eq!(Vec::from_iter(shown), [Some("night"), Some("on fire")]);
}

#[test]
fn an_authors_name_wins_over_a_built_in_one() {
    let lines = "counters = { turn = 7, count = 8 }
        creatures.hero.turn.say = '{turn} {count} {count(rat)}'";
    assert_eq!(said(lines, 1), ["7 8 2"]);
}
