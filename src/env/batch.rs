//! Games that are stepped together.

use std::fmt;

use self_cell::self_cell;

use super::actions::Actions;
use super::episode::{Episode, Rival, Step, answer, play};
use super::error::{EnvError, check_length, refuse};
use super::features::Feature;
use super::members::Members;
use super::observation::Encoder;
use crate::game::{Fault, Scenario, SharedWalks};
use crate::quest::Side;

type EpisodeList<'a> = Vec<Episode<'a>>;

self_cell!(
    /// Holds the scenario that the games borrow, so that a batch borrows nothing.
    pub(super) struct Episodes {
        owner: Scenario,
        #[covariant]
        dependent: EpisodeList,
    }
);

/// Games of one scenario, numbered from 0, each of which awaits a choice or is over.
///
/// An [`Environment`](super::Environment) starts one. Stepping, resetting, masks and observations
/// allocate nothing, once each game's memory has grown to what its quest needs, unless a
/// built-in player has a side.
///
/// The examples here play `frozen-lake`.
pub struct Batch {
    pub(super) episodes: Episodes,
    pub(super) walks: SharedWalks,
    pub(super) actions: Actions,
    pub(super) encoder: Encoder,
    pub(super) members: Members,
    pub(super) has_opponent: bool,
    pays: bool,
    pub(super) rival: Option<Rival>,
}

impl Batch {
    /// Each game must then be reset.
    pub(super) fn new(
        scenario: &Scenario,
        games: usize,
        actions: Actions,
        encoder: Encoder,
        members: Members,
        rival: Option<Rival>,
    ) -> Self {
        let episodes = Episodes::new(scenario.clone(), |scenario| {
            (0..games).map(|_| Episode::new(scenario)).collect()
        });
        Self {
            episodes,
            walks: SharedWalks::new(scenario),
            actions,
            encoder,
            members,
            has_opponent: scenario.quest().has_opponent(),
            pays: scenario.quest().has_rewards(),
            rival,
        }
    }

    /// How many games it has.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let batch = Environment::new(&scenario, 1).games(2).start()?;
    /// assert_eq!(batch.games(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games(&self) -> usize {
        self.episodes.borrow_dependent().len()
    }

    /// The name of each action, by number. An action has a number for each of its directions, for
    /// each [place](super::Environment::members) of the kinds that it can aim at, or for each square
    /// of the map. Actions of different kinds that have one name have one number.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let batch = Environment::new(&scenario, 1).games(2).start()?;
    /// assert_eq!(batch.action_names(), ["north", "east", "south", "west"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn action_names(&self) -> &[String] {
        &self.actions.names
    }

    /// The sizes of one observation: none for a number, the length of a vector, or the planes, rows
    /// and columns. Their product is its length. See [`Observation`](super::Observation) for an
    /// example.
    pub fn shape(&self) -> &[usize] {
        &self.encoder.shape
    }

    /// The name and bounds of each number of a vector, of each plane, or of the one number. See
    /// [`Feature`] for an example.
    pub fn features(&self) -> &[Feature] {
        &self.encoder.features
    }

    /// Takes one action in each game, plays on to its next choice or its end, and fills in `steps`.
    ///
    /// An action that is not on offer is replaced by the first that is, so every episode is a legal
    /// game. A game that is over ignores its action and tells of its end again, until it is reset,
    /// but pays only once. So one that ends before any choice is an episode of one step.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// let mut steps = [Step::default(); 2];
    /// while !steps[0].terminated {
    ///     batch.step(&[1, 2], &mut steps)?;
    /// }
    /// assert_eq!(steps[0].reward == 1.0, batch.game(0)?.ending().unwrap().name == "goal");
    /// assert!(batch.step(&[1, 4], &mut steps).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&mut self, actions: &[usize], steps: &mut [Step]) -> Result<(), EnvError> {
        check_length("the actions", actions.len(), self.games())?;
        check_length("the steps", steps.len(), self.games())?;
        (actions.iter()).try_for_each(|&action| self.check_action(action))?;
        let mut first_fault = None;
        for (game, (&action, step)) in actions.iter().zip(steps).enumerate() {
            keep_first(&mut first_fault, self.take(game, action, step));
        }
        unless(first_fault)
    }

    /// Does the same in one game. A large batch is faster if each game is stepped, reset and
    /// observed in one visit.
    #[inline]
    pub fn step_game(&mut self, game: usize, action: usize) -> Result<Step, EnvError> {
        self.episode(game)?;
        self.check_action(action)?;
        let mut step = Step::default();
        self.take(game, action, &mut step)?;
        Ok(step)
    }

    /// It fills in `step` even after a fault.
    #[inline(always)]
    fn take(&mut self, game: usize, action: usize, step: &mut Step) -> Result<(), Fault> {
        let is_second = self.first_side() == Side::Opponent;
        let (list, members, rival) = (&self.actions, &mut self.members, self.rival.as_ref());
        self.episodes.with_dependent_mut(|scenario, episodes| {
            let episode = &mut episodes[game];
            let (game, mut replaced, mut played) = (&mut episode.game, false, Ok(()));
            if game.is_choosing() {
                let choice = game.look(|view| {
                    list.offer(action, view, members).or_else(|| {
                        replaced = true;
                        list.replacement(view, members)
                    })
                });
                played = self.walks.lend(game, |game| play(game, choice, rival));
            }
            *step = episode.report(scenario, self.pays, replaced);
            if is_second {
                step.reward = 0.0 - step.reward;
            }
            played
        })
    }

    /// Starts a game's next episode, whose run is its last plus the number of games. So no two
    /// episodes share a run, and no game's runs depend on another's.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// batch.reset(1)?;
    /// assert_eq!(batch.game(1)?.run(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset(&mut self, game: usize) -> Result<(), EnvError> {
        let (seed, run) = self.episode(game)?.game.seed_and_run();
        self.reset_to(game, seed, run.wrapping_add(self.games() as u64))
    }

    /// Starts this run of this seed in a game. Later resets go on from there.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// batch.reset_to(0, 42, 10)?;
    /// batch.reset(0)?;
    /// assert_eq!((batch.game(0)?.seed(), batch.game(0)?.run()), (42, 12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset_to(&mut self, game: usize, seed: u64, run: u64) -> Result<(), EnvError> {
        self.episode(game)?;
        self.episodes.with_dependent_mut(|_, episodes| {
            episodes[game].forget_end();
            Ok(self.walks.lend(&mut episodes[game].game, |game| {
                game.restart(seed, run)?;
                (self.rival.as_ref()).map_or(Ok(()), |rival| answer(game, rival))
            })?)
        })
    }

    /// The first of the sides that it steps.
    #[inline]
    pub(super) fn first_side(&self) -> Side {
        match self.rival {
            Some((Side::Player, _)) => Side::Opponent,
            _ => Side::Player,
        }
    }

    #[inline]
    pub(super) fn episode(&self, game: usize) -> Result<&Episode<'_>, EnvError> {
        match self.episodes.borrow_dependent().get(game) {
            Some(episode) => Ok(episode),
            None => refuse(format!(
                "there is no game {game}: the last is {}",
                self.games() - 1
            )),
        }
    }

    #[inline]
    pub(super) fn check_action(&self, action: usize) -> Result<(), EnvError> {
        let last = self.actions.names.len() - 1;
        if action > last {
            return refuse(format!("there is no action {action}: the last is {last}"));
        }
        Ok(())
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.episodes.borrow_owner().quest().title();
        write!(f, "Batch({} games of {title})", self.games())
    }
}

#[inline(always)]
pub(super) fn keep_first(first: &mut Option<Fault>, result: Result<(), Fault>) {
    if let Err(fault) = result {
        first.get_or_insert(fault);
    }
}

pub(super) fn unless(fault: Option<Fault>) -> Result<(), EnvError> {
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}
