//! The wording that line mode and the full screen share.

use gridquest::present::{CommandLine, ending_in_words, result_in_words, reward_in_words};
use gridquest::{Game, Setup, Stat};

/// How a game ended, in one sentence, once it has.
pub fn conclusion(game: &Game) -> Option<String> {
    let ending = ending_in_words(game.scenario().quest(), game.ending()?.name);
    conclusion_naming(game, &ending)
}

/// The same, with this for the ending's name.
pub fn conclusion_naming(game: &Game, ending: &str) -> Option<String> {
    let reward = reward_in_words(game).map(|reward| format!(" {reward}."));
    let (result, reward) = (result_in_words(game)?, reward.unwrap_or_default());
    Some(format!("{result}: {ending}.{reward}"))
}

/// Names the command that plans the reinforcements of this game's quest.
pub fn pointer_to_plan(setup: &Setup) -> String {
    let command = CommandLine::new("plan")
        .path(setup.quest.name())
        .flag("--set", &setup.settings);
    format!("`{command}` finds the best time and place.")
}

/// Every creature's square and stats, and every counter.
pub fn details(game: &Game) -> Vec<String> {
    let listed = |stats: &[Stat<'_>]| {
        String::from_iter(stats.iter().map(|s| format!(" {}={}", s.name, s.value)))
    };
    let creatures = game.creatures().into_iter();
    let creatures =
        creatures.map(|c| format!("{} at {}{}", c.identity, c.square, listed(&c.stats)));
    let counters = Some(listed(&game.counters())).filter(|text| !text.is_empty());
    creatures
        .chain(counters.map(|text| format!("counters:{text}")))
        .collect()
}
