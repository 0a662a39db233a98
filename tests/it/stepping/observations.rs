//! Each form of observation tells what the game itself shows.

use std::collections::HashMap;

use gridquest::env::{Batch, Environment, Observation};
use gridquest::{Game, Player, Scenario};

use super::{SEED, corridor, is_over, observe, scenarios, step};
use crate::support::bundled;

fn in_full_view() -> impl Iterator<Item = Scenario> {
    scenarios().filter(|scenario| !scenario.quest().limits_sight())
}

/// Shows `check` each position of some random games, and its observation.
fn each_position(
    scenario: &Scenario,
    form: Observation,
    mut check: impl FnMut(&Batch, &Game, &[i32]),
) {
    let environment = Environment::new(scenario, SEED).observation(form);
    let (mut batch, mut action, mut has_ended) = (environment.start().unwrap(), [0], false);
    for _ in 0..25 {
        let seen = observe(&mut batch);
        let each = seen.len() / batch.features().len().max(1);
        for (feature, values) in batch.features().iter().zip(seen.chunks(each.max(1))) {
            let is_within = |value| (feature.min..=feature.max).contains(value);
            assert!(values.iter().all(is_within), "{feature:?}: {values:?}");
        }
        check(&batch, &batch.game(0).unwrap(), &seen);
        if std::mem::take(&mut has_ended) {
            batch.reset(0).unwrap();
        } else {
            // A target with no place is refused, and leaves action 0.
            batch.choices(&Player::Random, &mut action).ok();
            has_ended = is_over(&step(&mut batch, &action)[0]);
        }
    }
}

#[test]
fn a_vector_has_every_number_that_varies() {
    for scenario in in_full_view() {
        let mut left_out = HashMap::new();
        each_position(&scenario, Observation::Vector, |batch, game, seen| {
            let names = batch.features().iter().map(|feature| feature.name.as_str());
            let seen: HashMap<&str, i32> = names.zip(seen.iter().copied()).collect();
            let mut numbers =
                Vec::from_iter(game.counters().iter().map(|c| (c.name.into(), c.value)));
            for one in game.creatures() {
                let (row, col) = (one.square.row as i32, one.square.col as i32);
                let stats = one.stats.iter().map(|stat| (stat.name, stat.value));
                let own = stats.chain([("row", row), ("col", col), ("alive", 1)]);
                if one.identity.to_string() == one.identity.kind() {
                    numbers.extend(own.map(|(name, n)| (format!("{}.{name}", one.identity), n)));
                }
            }
            for (name, value) in numbers {
                let told = seen.get(name.as_str()).copied();
                let told = told.unwrap_or_else(|| *left_out.entry(name.clone()).or_insert(value));
                assert_eq!(told, value, "{name} in {}", scenario.quest().title());
            }
        });
    }
}

#[test]
fn planes_count_each_kind_on_each_square() {
    for scenario in in_full_view() {
        each_position(&scenario, Observation::Planes, |batch, game, seen| {
            let (width, area) = (batch.shape()[2], batch.shape()[1] * batch.shape()[2]);
            for kind in scenario.quest().kinds() {
                let mut counts = vec![0; area];
                for one in game
                    .creatures()
                    .iter()
                    .filter(|c| c.identity.kind() == kind)
                {
                    counts[one.square.row * width + one.square.col] += 1;
                }
                let plane = batch
                    .features()
                    .iter()
                    .position(|f| f.name == kind)
                    .unwrap();
                assert_eq!(seen[plane * area..][..area], counts);
            }
        });
    }
}

#[test]
fn a_window_is_the_planes_round_the_chooser() {
    for scenario in in_full_view() {
        let mut wholes = Vec::new();
        each_position(&scenario, Observation::Planes, |batch, _, seen| {
            wholes.push((batch.shape()[1], batch.shape()[2], seen.to_vec()));
        });
        let mut wholes = wholes.into_iter();
        each_position(
            &scenario,
            Observation::Window { radius: 1 },
            |_, game, seen| {
                let ((height, width, whole), creatures) =
                    (wholes.next().unwrap(), game.creatures());
                let Some(centre) = creatures
                    .iter()
                    .find(|c| Some(c.identity.name()) == game.chooser().map(|who| who.name()))
                else {
                    return;
                };
                for cell in 0..9 {
                    let row = (centre.square.row + cell / 3).wrapping_sub(1);
                    let col = (centre.square.col + cell % 3).wrapping_sub(1);
                    assert_eq!(seen[cell] == 0, row < height && col < width);
                    if seen[cell] == 0 {
                        let wanted = whole[row * width + col..].iter().step_by(height * width);
                        assert!(seen[9 + cell..].iter().step_by(9).eq(wanted));
                    }
                }
            },
        );
    }
}

#[test]
fn the_lake_is_numbered_by_its_squares() {
    let lake = Scenario::new(&bundled("frozen-lake", &[]));
    each_position(&lake, Observation::Number, |batch, game, seen| {
        let square = game.creatures()[0].square;
        assert_eq!(seen, [(square.row * 4 + square.col) as i32]);
        assert_eq!(batch.features()[0].max, 15);
    });
}

#[test]
fn a_change_of_terrain_shows_in_each_form() {
    let lines = "terrain.gold.glyph = '$'\n\
        counters.debt = { value = -1, min = -2, max = 0 }\n\
        creatures.hero.stats.bag = { value = 1, min = 1, max = 2 }\n\
        actions = [{ name = 'take', do = [{ step = 'east' }, { change = 'here', into = 'floor' }, \
            'debt -= 1', 'self.bag += 1'] }]";
    let after = |form| {
        let environment = Environment::new(&corridor("@$$", lines), SEED).observation(form);
        let mut batch = environment.start().unwrap();
        step(&mut batch, &[0]);
        let names = Vec::from_iter(batch.features().iter().map(|f| f.name.as_str())).join(" ");
        (names, observe(&mut batch))
    };
    let names = "debt hero.row hero.col hero.bag square(0, 0) square(0, 1) square(0, 2)";
    assert_eq!(
        after(Observation::Vector),
        (names.into(), vec![-2, 0, 1, 2, 0, 1, 0])
    );
    let planes = [[1, 1, 0], [0, 0, 1], [0, 1, 0], [0, 2, 0], [-2, -2, -2]].concat();
    assert_eq!(
        after(Observation::Planes),
        ("floor gold hero .bag debt".into(), planes)
    );
    assert_eq!(after(Observation::Number).1, [16 + 8 + 2]);
}
