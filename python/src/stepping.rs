//! Steps a batch by Gymnasium's rules, and keeps each episode's actions so that it can be replayed.

use gridquest::env::{Batch, EnvError, Integer, Step};

/// When a game that has ended begins its next episode.
#[derive(Clone, Copy, PartialEq)]
pub enum Autoreset {
    NextStep,
    SameStep,
    Disabled,
}

/// One game's episode so far.
#[derive(Clone, Default)]
pub struct Episode {
    pub seed: u64,
    pub run: u64,
    /// A batch has at most 2¹⁶ actions.
    pub actions: Vec<u16>,
    /// Whether a step has told of its end.
    pub is_over: bool,
}

/// What all games show after a step, each in its turn.
pub struct Shown<T> {
    pub observations: Vec<T>,
    pub masks: Vec<bool>,
    pub steps: Vec<Step>,
    /// The last observations of the games that have been reset in the same step.
    pub finals: Vec<T>,
}

pub struct Stepping {
    pub batch: Batch,
    pub episodes: Vec<Episode>,
    /// How many numbers one observation has.
    length: usize,
}

impl Stepping {
    pub fn new(batch: Batch) -> Self {
        Self {
            episodes: vec![Episode::default(); batch.games()],
            length: batch.shape().iter().product(),
            batch,
        }
    }

    pub fn reset(&mut self, game: usize, seed: u64, run: u64) -> Result<(), EnvError> {
        if let Some(episode) = self.episodes.get_mut(game) {
            episode.actions.clear();
            (episode.seed, episode.run, episode.is_over) = (seed, run, false);
        }
        self.batch.reset_to(game, seed, run)
    }

    /// Starts the next run of the same seed.
    fn reset_to_next(&mut self, game: usize) -> Result<(), EnvError> {
        let Episode { seed, run, .. } = self.episodes[game];
        self.reset(game, seed, run.wrapping_add(1))
    }

    #[inline(always)]
    pub fn step(&mut self, game: usize, action: usize) -> Result<Step, EnvError> {
        let step = self.batch.step_game(game, action);
        let episode = &mut self.episodes[game];
        if !episode.is_over && !matches!(step, Err(EnvError::Refused(_))) {
            episode.actions.push(action as u16);
            episode.is_over = (step.as_ref()).is_ok_and(|it| it.terminated || it.truncated);
        }
        step
    }

    #[inline(always)]
    fn observe<T: Integer>(&mut self, game: usize, out: &mut Vec<T>) -> Result<(), EnvError> {
        let start = out.len();
        out.resize(start + self.length, T::default());
        self.batch.observe_game(game, &mut out[start..])
    }

    /// With no `actions` it only looks. A fault is returned once the other games have been served.
    ///
    /// Each game is stepped, reset and observed in one visit, while it is in the cache.
    pub fn step_all<T: Integer>(
        &mut self,
        actions: Option<&[i64]>,
        autoreset: Autoreset,
    ) -> Result<Shown<T>, EnvError> {
        let (games, width) = (self.batch.games(), self.batch.action_names().len());
        let (mut observations, mut finals) = (Vec::with_capacity(games * self.length), Vec::new());
        let (mut masks, mut steps) = (vec![false; games * width], vec![Step::default(); games]);
        let mut first_fault = None;
        for (game, (mask, step)) in masks.chunks_exact_mut(width).zip(&mut steps).enumerate() {
            let mut serve = || {
                match actions {
                    None => {}
                    Some(_) if autoreset == Autoreset::NextStep && self.episodes[game].is_over => {
                        self.reset_to_next(game)?;
                    }
                    Some(actions) => {
                        *step = self.step(game, actions[game] as usize)?;
                        if autoreset == Autoreset::SameStep && self.episodes[game].is_over {
                            self.observe(game, &mut finals)?;
                            self.reset_to_next(game)?;
                        }
                    }
                }
                self.batch.mask_game(game, mask)?;
                self.observe(game, &mut observations)
            };
            if let Err(fault) = serve() {
                first_fault.get_or_insert(fault);
            }
        }
        let shown = Shown {
            observations,
            masks,
            steps,
            finals,
        };
        first_fault.map_or(Ok(shown), Err)
    }
}
