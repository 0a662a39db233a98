//! What does a learner's step cost, beside a turn of a simulation?

use std::hint::black_box;

use anyhow::Result;
use gridquest::env::{Batch, Environment, Observation, Step};
use gridquest::{Player, Scenario};

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::{Lap, Trial, Workload, best_rates, timed};

pub const SECTION: Section = Section {
    name: "stepping",
    about: "a step of frozen-lake by number, with its observation and resets",
    run,
};

/// The first is judged. The last outgrows the processor's nearer caches.
const BATCHES: [(&str, Observation, usize); 4] = [
    ("number", Observation::Number, 64),
    ("vector", Observation::Vector, 64),
    ("planes", Observation::Planes, 64),
    ("number", Observation::Number, 4_096),
];

fn run() -> Result<()> {
    let lake = quests::bundled("frozen-lake")?;
    let mut trials = vec![Workload::new(lake.clone()).counting_turns()];
    trials.extend(BATCHES.map(|(_, observation, games)| trial(&lake, observation, games)));
    let rates = best_rates(&mut trials)?;
    report::figure("simulated", 1e9 / rates[0], "ns a turn");
    for ((name, _, games), rate) in BATCHES.iter().zip(&rates[1..]) {
        report::figure(
            &format!("{games} games, as {name}"),
            1e9 / rate,
            "ns a step",
        );
    }
    let ratio = rates[0] / rates[1];
    report::judged("step / turn", ratio, "times", Target::AtMost(1.5));
    Ok(())
}

/// Plays the script's games, whose actions are found beforehand.
fn trial(scenario: &Scenario, observation: Observation, games: usize) -> Trial<'static> {
    let scenario = scenario.clone();
    Box::new(move |rounds, seed| {
        let environment = Environment::new(&scenario, seed).observation(observation);
        let mut batch = environment.games(games).start()?;
        let mut actions = vec![0; rounds as usize * games];
        let mut steps = vec![Step::default(); games];
        let mut seen = vec![0; games * batch.shape().iter().product::<usize>()];
        let mut round = |batch: &mut Batch, actions: &[usize]| -> Result<()> {
            batch.step(actions, &mut steps)?;
            for (game, step) in steps.iter().enumerate() {
                if step.terminated || step.truncated {
                    batch.reset(game)?;
                }
            }
            Ok(batch.observe(black_box(&mut seen))?)
        };
        for actions in actions.chunks_mut(games) {
            batch.choices(&Player::Script, actions)?;
            round(&mut batch, actions)?;
        }
        (0..games).try_for_each(|game| batch.reset_to(game, seed, game as u64))?;
        let mut rounds = actions.chunks(games);
        let (played, time) = timed(|| rounds.try_for_each(|actions| round(&mut batch, actions)));
        let work = actions.len() as f64;
        played.map(|()| Lap { work, time })
    })
}
