//! Bad input and faults get an error, and spoil no other game.

use gridquest::env::{EnvError, Environment, Observation, Step};
use gridquest::{Player, Scenario};

use super::{SEED, corridor, masks, observe, step};
use crate::support::bundled;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, EnvError>, words: &str) {
    match result {
        Err(EnvError::Refused(reason)) if reason.contains(words) => {}
        other => panic!("expected `{words}`, but got {other:?}"),
    }
}

fn environment(name: &str) -> Environment {
    Environment::new(&Scenario::new(&bundled(name, &[])), SEED)
}

#[test]
fn a_type_that_is_too_narrow_is_refused() {
    let ahead = environment("door-key").observation(Observation::Ahead { size: 7 });
    let mut batch = ahead.games(3).start().unwrap();
    let wide = observe(&mut batch);
    // The turn goes up to 1000.
    assert_refused(batch.observe(&mut vec![0_i8; wide.len()]), "fit an i8");
    let mut narrow = vec![-7_i16; wide.len()];
    batch.observe(&mut narrow).unwrap();
    assert!(narrow.into_iter().map(i32::from).eq(wide));
}

#[test]
fn one_game_is_served_without_the_others() {
    let mut batch = environment("cliff-walking").games(2).prepare().unwrap();
    assert_eq!(batch.step_game(1, 0).unwrap().reward, -1.0);
    assert_eq!(observe(&mut batch), [3, 0, 2, 0]);
    let mut mask = [false; 4];
    batch.mask_game(1, &mut mask).unwrap();
    assert_eq!(mask, [true; 4]);
    assert_refused(batch.step_game(2, 0), "no game 2");
    assert_refused(batch.step_game(0, 4), "no action 4");
    assert_refused(batch.mask_game(0, &mut [false; 3]), "must be 4");
}

#[test]
fn a_batch_that_cannot_be_made_is_refused() {
    let lake = || environment("frozen-lake");
    let window = Observation::Window { radius: usize::MAX };
    let numbered = |environment: Environment| environment.observation(Observation::Number);
    let counting = "counters.n = 0\nactions = [{ name = 'count', do = 'n += 1' }]";
    let aimless = "creatures.rat.glyph = 'r'\nactions = [{ name = 'zap', target = 'rat' }]";
    for (environment, words) in [
        (environment("dragons-hollow"), "no player"),
        (lake().games(0), "at least 1"),
        (lake().members(0), "at least 1"),
        (lake().games(usize::MAX), "too many games"),
        (lake().members(usize::MAX), "too many members"),
        (lake().observation(window), "too many numbers"),
        (numbered(environment("maze-chase")), "cannot be numbered"),
        (
            numbered(Environment::new(&corridor("@", counting), SEED)),
            "`n` has no bounds",
        ),
        (
            Environment::new(&corridor("@", aimless), SEED),
            "never appears",
        ),
    ] {
        assert_refused(environment.start(), words);
    }
}

#[test]
fn a_wrong_length_or_number_changes_no_game() {
    let mut batch = environment("frozen-lake").games(2).start().unwrap();
    let steps = &mut [Step::default(); 2];
    assert_refused(batch.step(&[1], steps), "actions must be 2, not 1");
    assert_refused(batch.step(&[1, 1], &mut steps[..1]), "steps must be 2");
    assert_refused(batch.step(&[1, 4], steps), "no action 4: the last is 3");
    assert_refused(batch.observe(&mut [0; 5]), "must be 4, not 5");
    assert_refused(batch.observe_game(0, &mut [0; 0]), "must be 2, not 0");
    assert_refused(batch.observe_game(usize::MAX, &mut [0; 2]), "no game");
    assert_refused(batch.masks(&mut [false; 4]), "must be 8, not 4");
    assert_refused(batch.choices(&Player::Script, &mut []), "must be 2");
    assert_refused(batch.reset(2), "no game 2: the last is 1");
    assert_refused(batch.reset_to(2, 0, 0), "no game 2");
    assert_refused(batch.name_in(0, 4), "no action 4");
    assert_refused(batch.game(2), "no game 2");
    assert_eq!(batch.game(0).unwrap().turn(), 1);
}

#[test]
fn a_fault_ends_only_its_own_game() {
    let lines = "counters.n = 1\nactions = [{ name = 'count', if = '1 / n < 9', do = 'n += 1' }, \
        { name = 'break', do = 'n = 1 / (n - 1)' }, { name = 'clear', do = 'n = 0' }]";
    let environment = Environment::new(&corridor("@", lines), SEED);
    let (mut batch, steps) = (
        environment.games(3).start().unwrap(),
        &mut [Step::default(); 3],
    );
    let run_at_fault = |result| match result {
        Err(EnvError::Fault(fault)) => fault.run(),
        other => panic!("expected a fault, but got {other:?}"),
    };
    assert_eq!(run_at_fault(batch.step(&[1, 0, 2], steps)), 0);
    assert_eq!(steps.map(|step| step.truncated), [true, false, false]);

    // The last game's fault lies in a condition, which only its mask asks about.
    let flags = &mut [true; 9];
    assert_eq!(run_at_fault(batch.masks(flags)), 2);
    assert_eq!(flags[..], [[false; 3], [true; 3], [false; 3]].concat());
    let ends = step(&mut batch, &[0; 3])
        .into_iter()
        .map(|step| step.truncated);
    assert!(ends.eq([true, false, true]));

    [0, 2]
        .into_iter()
        .for_each(|game| batch.reset(game).unwrap());
    assert_eq!(
        (observe(&mut batch), masks(&mut batch)),
        (vec![1, 3, 1], vec![true; 9])
    );
}
