//! How the Hollow is won and lost.

use gridquest::{Game, Verdict};

use super::first_turn;
use crate::founding::look::Look;
use crate::support::ratio;

fn is_win(game: &Game) -> bool {
    game.ending().is_some_and(|e| e.verdict == Verdict::Win)
}

#[test]
fn d15_the_game_ends_the_moment_a_hero_enters_the_cave() {
    let race = first_turn(&[("timmy", (3, 24)), ("harold", (1, 24))], &[]);
    assert_eq!(race.surely(Look::outcome), "timmy-wins");
    assert_eq!(race.surely(|g| (is_win(g), g.turn())), (true, 1));
    assert!(race.surely(|g| g.has("harold", (1, 24)) && g.has("dragon", (2, 24))));

    let alone = first_turn(&[("harold", (1, 24))], &[]);
    assert_eq!(alone.surely(Look::outcome), "harold-wins");
    assert!(alone.surely(is_win));
}

#[test]
fn d15_the_game_is_lost_when_the_second_hero_dies() {
    // The Dragon catches each of them in two of the three squares that he may step to.
    let worlds = first_turn(&[("timmy", (2, 23)), ("harold", (2, 23))], &[]);
    assert_eq!(worlds.chance(|g| g.ending().is_some()), ratio(4, 9));
    let over = worlds.given(|g| g.ending().is_some());
    assert_eq!(over.surely(Look::outcome), "both-die");
    assert_eq!(over.surely(Look::kinds), ["dragon"]);
    assert!(over.surely(|g| g.ending().unwrap().verdict == Verdict::Loss));
}

#[test]
fn d15_win_at_entrance_counts_a_hero_who_survives_his_own_step_there() {
    let wins_from =
        |hero, row, setting| first_turn(&[(hero, (row, 23))], &[setting]).chance(is_win);
    for hero in ["timmy", "harold"] {
        assert_eq!(wins_from(hero, 2, "win_at_entrance=0"), ratio(0, 1));
        // Row 2 holds the Dragon. Row 1 is where it would step next, too late.
        assert_eq!(wins_from(hero, 2, "win_at_entrance=1"), ratio(2, 3));
        // A corner is no entrance.
        assert_eq!(wins_from(hero, 0, "win_at_entrance=1"), ratio(1, 3));
    }
}
