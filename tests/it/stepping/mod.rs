//! Batches of games that are stepped by action number.

mod episodes;
mod observations;
mod refusals;
mod sides;
mod sight;

use gridquest::env::{Batch, Step};
use gridquest::{QuestFile, Scenario};

use crate::support::{RandomQuest, Size, bundled, quest};

const SEED: u64 = 5;

/// Every bundled quest that has a player.
fn bundled_scenarios() -> impl Iterator<Item = Scenario> {
    let quests = QuestFile::bundled_names().map(|name| bundled(name, &[]));
    let steered = quests.filter(|quest| quest.has_player());
    steered.map(|quest| Scenario::new(&quest).with_max_turns(Some(100)))
}

/// Those, and some generated ones. With limited sight, their scripts would aim at what has no number.
fn scenarios() -> impl Iterator<Item = Scenario> {
    let sizes = [(Size::Tiny, 30), (Size::Small, 60), (Size::Crowd, 4)].into_iter();
    let generated = sizes.flat_map(|(size, count)| {
        (0..count).map(move |seed| RandomQuest::new(seed, size).scenario())
    });
    let is_fit = |one: &Scenario| one.quest().has_player() && !one.quest().limits_sight();
    bundled_scenarios().chain(generated.filter(is_fit))
}

/// A hero who is steered, in a row of squares, with these lines added.
fn corridor(row: &str, lines: &str) -> Scenario {
    Scenario::new(&quest(&format!(
        "format = 1\ntitle = 'Corridor'\nmap.rows = '{row}'\nplayer.who = 'hero'\n\
         creatures.hero.glyph = '@'\n{lines}"
    )))
}

fn step(batch: &mut Batch, actions: &[usize]) -> Vec<Step> {
    let mut steps = vec![Step::default(); actions.len()];
    batch.step(actions, &mut steps).unwrap();
    steps
}

fn is_over(step: &Step) -> bool {
    step.terminated || step.truncated
}

fn masks(batch: &mut Batch) -> Vec<bool> {
    let mut masks = vec![true; batch.games() * batch.action_names().len()];
    batch.masks(&mut masks).unwrap();
    masks
}

fn observe(batch: &mut Batch) -> Vec<i32> {
    let mut seen = vec![-7; batch.games() * batch.shape().iter().product::<usize>()];
    batch.observe(&mut seen).unwrap();
    seen
}
