//! Puts events into words.

use super::ending::reward_figure;
use crate::{Event, Identity, Observer, capitalised};

/// An observer that gathers a sentence for each event that is worth telling.
///
/// ```
/// use gridquest::present::Narrator;
/// use gridquest::{Game, Player, QuestFile, Scenario};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut narrator = Narrator::default();
/// narrator.tells_choices = true;
/// Player::Script.finish(&mut Game::new(&Scenario::new(&quest), 1, 0), &mut narrator)?;
/// assert!(narrator.lines[0].starts_with("The hero chooses: "));
/// assert!(!narrator.lines.iter().any(|line| line.starts_with(Narrator::DEBUG)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Narrator {
    /// What it has to tell. Take them away as they are shown.
    pub lines: Vec<String>,
    /// Whether every roll, move and change is told too.
    pub debug: bool,
    /// Whether choices are told: a person knows their own.
    pub tells_choices: bool,
    /// Whether arrivals are told. The opening board speaks for itself, so the first turn sets this.
    pub has_begun: bool,
    /// The rewards of the last turn, and of this one. One that keeps coming is told only once.
    rewards: [Vec<f64>; 2],
}

impl Narrator {
    /// What starts each line that is told only with [`Narrator::debug`].
    pub const DEBUG: &str = "[debug]";

    fn sentence(&self, event: Event<'_>) -> Option<String> {
        let sentence = match event {
            Event::Said { text, .. } => return Some(text.into()),
            Event::Appeared { who, at, .. } if self.has_begun => {
                format!("{} appears at {at}.", who.name())
            }
            Event::Chose { who, action, .. } if self.tells_choices => {
                format!("{} chooses: {action}.", who.name())
            }
            Event::Struck {
                who,
                by,
                damage,
                health,
                ..
            } => blow(who, by, damage, health),
            Event::Changed {
                who: Some(who),
                name: "health",
                from,
                to,
                ..
            } => {
                format!(
                    "{} gains {} health, and has {to}.",
                    who.name(),
                    to.abs_diff(from)
                )
            }
            Event::Died { who, at, .. } => format!("{} dies at {at}.", who.name()),
            Event::Left { who, .. } => format!("{} leaves.", who.name()),
            Event::Sighted { who, at, .. } if self.has_begun => {
                format!("{} comes into sight at {at}.", who.name())
            }
            Event::Vanished { who, at, .. } => {
                format!("{} goes out of sight from {at}.", who.name())
            }
            Event::Paid { amount, .. } if self.debug || self.is_news(amount) => {
                let sign = if amount > 0.0 { "+" } else { "" };
                format!("Reward: {sign}{}.", reward_figure(amount))
            }
            _ => return None,
        };
        Some(capitalised(&sentence))
    }

    fn is_news(&self, reward: f64) -> bool {
        reward != 0.0 && !self.rewards.iter().any(|turn| turn.contains(&reward))
    }
}

impl Observer for Narrator {
    fn observe(&mut self, event: Event<'_>) {
        self.has_begun |= matches!(event, Event::TurnBegan { .. });
        let detail = || detail(event).filter(|_| self.debug);
        let detail = || Some(format!("{} {}", Self::DEBUG, detail()?));
        let line = self.sentence(event).or_else(detail);
        self.lines.extend(line);
        match event {
            Event::TurnBegan { .. } => {
                self.rewards = [std::mem::take(&mut self.rewards[1]), Vec::new()]
            }
            Event::Paid { amount, .. } if !self.rewards[1].contains(&amount) => {
                self.rewards[1].push(amount)
            }
            _ => {}
        }
    }
}

fn blow(victim: Identity<'_>, by: Option<Identity<'_>>, damage: u32, health: i32) -> String {
    let victim = victim.name();
    match (by.map(|by| by.name()), damage) {
        (Some(by), 0) => format!("{by} strikes {victim}, and does no harm."),
        (Some(by), _) => format!("{by} strikes {victim} for {damage}, leaving {health} health."),
        (None, 0) => format!("{victim} is unharmed."),
        (None, _) => format!("{victim} loses {damage} health, leaving {health}."),
    }
}

/// What only debug mode tells.
fn detail(event: Event<'_>) -> Option<String> {
    Some(match event {
        Event::Rolled {
            who: Some(who),
            roll,
            ..
        } => format!("{who}: {roll}"),
        Event::Rolled { roll, .. } => roll.to_string(),
        Event::Moved { who, from, to, .. } => format!("{who} moves from {from} to {to}"),
        Event::Changed {
            who,
            name,
            from,
            to,
            ..
        } => {
            let owner = who.map(|who| format!("{who}.")).unwrap_or_default();
            format!("{owner}{name} goes from {from} to {to}")
        }
        Event::TerrainChanged { at, into, .. } => format!("{at} becomes {into}"),
        _ => return None,
    })
}
