//! Every way that an act can go, with its exact chance.

use super::actions::ActionError;
use super::chance::Enumerator;
use super::fault::Fault;
use super::pace::Only;
use super::play::Game;

/// One way that an act can go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Branch {
    /// The game after the act.
    pub game: Game,
    /// The exact chance of this branch, as fractions `(numerator, denominator)` to multiply.
    pub odds: Vec<(u64, u64)>,
}

impl Branch {
    /// The chance of this branch, rounded to a float.
    pub fn probability(&self) -> f64 {
        let factors = self.odds.iter();
        factors
            .map(|&(top, bottom)| top as f64 / bottom as f64)
            .product()
    }
}

impl Game {
    /// Every way that the next [`Game::act`] can go. Their chances add up to exactly 1.
    /// Dice branch by their total. Two branches may lead to the same [`State`](crate::State).
    pub fn branches(&self) -> impl Iterator<Item = Result<Branch, Fault>> {
        self.enumerate(Only::Act)
    }

    /// Every way that choosing the action of this name can go.
    pub fn branches_of(
        &self,
        name: &str,
    ) -> Result<impl Iterator<Item = Result<Branch, Fault>> + use<'_>, ActionError> {
        Ok(self.enumerate(Only::Choice(self.find_choice(name)?)))
    }

    fn enumerate(&self, only: Only) -> impl Iterator<Item = Result<Branch, Fault>> {
        let mut enumerator = Enumerator::default();
        let mut has_more = true;
        std::iter::from_fn(move || {
            if !has_more {
                return None;
            }
            let mut game = self.clone();
            let acted = game.drive(std::mem::take(&mut enumerator), (), |engine| {
                engine.proceed(&mut { only });
                enumerator = std::mem::take(&mut engine.context.chance);
            });
            let odds = enumerator.odds().collect();
            has_more = enumerator.next_branch();
            Some(acted.map(|_| Branch { game, odds }))
        })
    }
}
