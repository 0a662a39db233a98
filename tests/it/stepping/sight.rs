//! A learner observes what its side sees now, and no more.

use fastrand::Rng;
use gridquest::env::{Batch, Environment, Observation};
use gridquest::{Direction, Scenario, Side, Square, Visibility};

use super::{SEED, is_over, masks, observe, step};
use crate::support::quest;

/// Pillars rise and fall, so the same place has many fields of view.
fn hall() -> Scenario {
    Scenario::new(&quest(
        "format = 1\ntitle = 'Hall'\nmap = { rows = ['.......', '..#....', '...@..#', '.#..r..', '.......'], diagonals = false }
        terrain.wall = { glyph = '#', blocks = true }
        defaults.solid = true
        creatures.hero = { glyph = '@', facing = 'any' }
        creatures.rat = { glyph = 'r', facing = 'north', turn = [{ wander = 'any' }, { face = 'north' }] }
        player = { who = 'hero', sight = { range = 4, arc = 180 } }
        actions = [
          { name = 'turn', do.face = 'right' },
          { name = 'go', do.step = 'ahead' },
          { name = 'build', do = { change = 'ahead', into = 'wall' } },
          { name = 'dig', do = { change = 'ahead', into = 'floor' } },
          { name = 'point', target = 'rat' },
        ]",
    )).with_max_turns(Some(60))
}

/// Shows `check` each position of some random games.
fn each_position(form: Observation, mut check: impl FnMut(&mut Batch)) {
    let environment = Environment::new(&hall(), SEED).observation(form);
    let (mut batch, mut rng) = (environment.start().unwrap(), Rng::with_seed(SEED));
    for _ in 0..600 {
        check(&mut batch);
        if is_over(&step(&mut batch, &[rng.usize(..4)])[0]) {
            batch.reset(0).unwrap();
        }
    }
}

fn place(batch: &Batch, name: &str) -> usize {
    batch
        .features()
        .iter()
        .position(|f| f.name == name)
        .unwrap()
}

#[test]
fn a_window_ahead_is_the_view_turned_with_the_facing() {
    let mut rats_seen = 0;
    each_position(Observation::Ahead { size: 5 }, |batch| {
        let (game, seen) = (batch.game(0).unwrap(), observe(batch));
        let (view, creatures) = (game.view(Some(Side::Player)), game.creatures());
        let (hero, rat) = (&creatures[0], &creatures[1]);
        for (cell, (ahead, right)) in (0..25).map(|cell| (4 - cell / 5, cell % 5 - 2)).enumerate() {
            let (rows, cols, north) = match hero.facing.unwrap() {
                Direction::North => (-ahead, right, 0),
                Direction::East => (right, ahead, 3),
                Direction::South => (ahead, -right, 2),
                _ => (-right, -ahead, 1),
            };
            let Square { row, col } = hero.square;
            let at = Square::new(row.wrapping_add_signed(rows), col.wrapping_add_signed(cols));
            let is_seen = view.visibility(at) == Visibility::InSight;
            let has_rat = is_seen && rat.square == at;
            let found =
                ["in sight", "wall", "rat"].map(|name| seen[place(batch, name) * 25 + cell] == 1);
            assert_eq!(
                found,
                [is_seen, is_seen && !game.is_open(at), has_rat],
                "{at}"
            );
            assert_eq!(
                seen[place(batch, ".facing") * 25 + cell],
                if has_rat { north } else { 0 }
            );
            rats_seen += usize::from(has_rat);
        }
    });
    assert!(rats_seen > 30, "{rats_seen}");
}

#[test]
fn a_vector_and_a_mask_leave_out_what_is_not_in_sight() {
    let mut counts = [0; 2];
    each_position(Observation::Vector, |batch| {
        let (game, seen) = (batch.game(0).unwrap(), observe(batch));
        let view = game.view(Some(Side::Player));
        let rat = view
            .creatures()
            .into_iter()
            .find(|c| c.identity.kind() == "rat");
        let expected = (rat.as_ref()).map_or([0; 2], |rat| [1, rat.square.col as i32]);
        assert_eq!(
            ["rat.alive", "rat.col"].map(|name| seen[place(batch, name)]),
            expected
        );
        assert_eq!(masks(batch)[4], rat.is_some());
        for at in (0..35).map(|cell| Square::new(cell / 7, cell % 7)) {
            let is_unseen = seen[place(batch, &format!("square{at}"))] == 3;
            assert_eq!(is_unseen, view.visibility(at) != Visibility::InSight);
        }
        counts[usize::from(rat.is_some())] += 1;
    });
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}
