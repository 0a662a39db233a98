//! What an advisor answers.

use crate::quest::{Objective, Side};

/// What is known of one action. Its figures are those of the hint's [objective](Hint::objective),
/// which by default is the chance of a win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Its name, as [`Game::choose`](crate::Game::choose) takes it.
    pub action: String,
    /// With the best play after it, the objective is at least this.
    pub lower: f64,
    /// With the best play after it, the objective is at most this.
    pub upper: f64,
    /// About how many more turns a win takes, if any has been found.
    pub turns: Option<f64>,
    /// How games went on from it, if the hint [rests on those](Hint::is_sampled).
    pub sampled: Option<Sampled>,
}

/// The mean of an objective in games that the scripts played on, or chance where there is no script.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampled {
    /// How many games.
    pub games: u64,
    /// Their mean.
    pub mean: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What is known of the actions on offer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The best first. None comes before one that is known to be better.
    pub options: Vec<Advice>,
    /// Whether the first is the choice of the quest's script, since none is yet seen to be better.
    pub is_scripted: bool,
    /// Whether they are ranked by sampled games, since the bounds say too little.
    pub is_sampled: bool,
    /// Whether asking again in this position would add nothing.
    pub is_final: bool,
    /// What the figures measure. It is the first side's, even in a hint for the opponent.
    pub objective: Objective,
    /// Whether those figures are chances.
    pub is_chance: bool,
    /// The side that is to choose.
    pub side: Side,
    /// Whether it looks at things that the quest keeps from the player.
    pub sees_secrets: bool,
    pub(super) has_best: bool,
}

impl Hint {
    /// The action to take, unless there is nothing to say for any.
    pub fn best(&self) -> Option<&Advice> {
        self.options.first().filter(|_| self.has_best)
    }
}

impl Sampled {
    /// There is none for fewer than two figures. A chance gets Wilson's interval.
    pub(super) fn of(figures: &[f64], is_chance: bool) -> Option<Self> {
        const Z: f64 = 1.96;
        let count = Some(figures.len() as f64).filter(|&count| count > 1.0)?;
        let mean = figures.iter().sum::<f64>() / count;
        let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
        let (centre, margin) = match is_chance {
            true => (
                (mean * count + Z * Z / 2.0) / (count + Z * Z),
                Z * (squares + Z * Z / 4.0).sqrt() / (count + Z * Z),
            ),
            false => (mean, Z * (squares / (count - 1.0) / count).sqrt()),
        };
        Some(Self {
            games: figures.len() as u64,
            mean,
            low: (centre - margin).min(mean),
            high: (centre + margin).max(mean),
        })
    }
}
