//! Games that are stepped together.

use std::fmt;
use std::ops::Range;

use self_cell::self_cell;

use super::actions::Actions;
use super::error::{EnvError, check_length, refuse};
use super::features::Feature;
use super::members::Members;
use super::observation::Encoder;
use crate::game::{Fault, Game, Scenario, SharedWalks, Stepper};
use crate::player::{Pilot, Player};
use crate::quest::model::Rules;

/// What came of one action in one game. See [`Batch::step`] for an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What it paid: 1 for a win, and otherwise 0.
    pub reward: f64,
    /// Whether the game has reached one of the quest's endings.
    pub terminated: bool,
    /// Whether the turn limit, or a fault, has ended it instead.
    pub truncated: bool,
    /// Whether the action was not on offer, so that the first that was has been taken.
    pub replaced: bool,
}

/// One game, and what has been told of it.
struct Episode<'a> {
    game: Stepper<'a>,
    is_paid: bool,
}

impl Episode<'_> {
    #[inline(always)]
    fn report(&mut self, rules: &Rules, replaced: bool) -> Step {
        let mut step = Step {
            replaced,
            ..Step::default()
        };
        if !self.game.is_choosing() {
            let ending = self.game.world().ending;
            step.terminated = ending.is_some_and(|ending| ending < rules.endings.len());
            step.truncated = !step.terminated;
            let is_due = !std::mem::replace(&mut self.is_paid, true);
            step.reward = f64::from(is_due && ending.is_some_and(|ending| rules.is_win(ending)));
        }
        step
    }
}

type EpisodeList<'a> = Vec<Episode<'a>>;

self_cell!(
    /// Holds the scenario that the games borrow, so that a batch borrows nothing.
    struct Episodes {
        owner: Scenario,
        #[covariant]
        dependent: EpisodeList,
    }
);

/// Games of one scenario, numbered from 0, each of which awaits a choice or is over.
///
/// An [`Environment`](super::Environment) starts one. Stepping, resetting, masks and observations
/// allocate nothing, once each game's memory has grown to what its quest needs.
///
/// The examples here play `frozen-lake`.
pub struct Batch {
    episodes: Episodes,
    walks: SharedWalks,
    actions: Actions,
    encoder: Encoder,
    members: Members,
}

impl Batch {
    /// Each game must then be reset.
    pub(super) fn new(
        scenario: &Scenario,
        games: usize,
        actions: Actions,
        encoder: Encoder,
        members: Members,
    ) -> Self {
        let episodes = Episodes::new(scenario.clone(), |scenario| {
            let episode = |_| Episode {
                game: Stepper::new(scenario),
                is_paid: false,
            };
            (0..games).map(episode).collect()
        });
        Self {
            episodes,
            walks: SharedWalks::new(scenario),
            actions,
            encoder,
            members,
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

    /// The name of each action, by number. An action has a number for each of its directions, and
    /// for each [place](super::Environment::members) of the kinds that it can aim at.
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
        let (list, members, mut first_fault) = (&self.actions, &mut self.members, None);
        self.episodes.with_dependent_mut(|scenario, episodes| {
            for ((episode, &action), step) in episodes.iter_mut().zip(actions).zip(steps) {
                let (game, mut replaced) = (&mut episode.game, false);
                if game.is_choosing() {
                    let choice = game.look(|view| {
                        list.offer(action, view, members).or_else(|| {
                            replaced = true;
                            list.replacement(view, members)
                        })
                    });
                    keep_first(
                        &mut first_fault,
                        self.walks.lend(game, |game| game.take(choice)),
                    );
                }
                *step = episode.report(scenario.rules(), replaced);
            }
        });
        unless(first_fault)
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
            let Episode { game, is_paid } = &mut episodes[game];
            *is_paid = false;
            Ok(self.walks.lend(game, |game| game.restart(seed, run))?)
        })
    }

    /// Writes the observation of each game, one after another.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// let mut rows_and_columns = [9; 2 * 2];
    /// batch.observe(&mut rows_and_columns)?;
    /// assert_eq!(rows_and_columns, [0, 0, 0, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn observe(&mut self, out: &mut [i32]) -> Result<(), EnvError> {
        self.observe_games(0..self.games(), out)
    }

    /// Writes the observation of one game, such as its last before a reset.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// let mut row_and_column = [9; 2];
    /// batch.observe_game(1, &mut row_and_column)?;
    /// assert_eq!(row_and_column, [0, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn observe_game(&mut self, game: usize, out: &mut [i32]) -> Result<(), EnvError> {
        self.episode(game)?;
        self.observe_games(game..game + 1, out)
    }

    fn observe_games(&mut self, games: Range<usize>, out: &mut [i32]) -> Result<(), EnvError> {
        let length = games.len().saturating_mul(self.encoder.length);
        check_length("the observations", out.len(), length)?;
        let rules = self.episodes.borrow_owner().rules();
        let games = self.episodes.borrow_dependent()[games]
            .iter()
            .map(|episode| &episode.game);
        self.encoder.write(rules, games, &mut self.members, out);
        Ok(())
    }

    /// Writes a flag for each action of each game: whether it is on offer. None is in a game that
    /// is over.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// let mut masks = [false; 2 * 4];
    /// batch.masks(&mut masks)?;
    /// assert_eq!(masks, [true; 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn masks(&mut self, out: &mut [bool]) -> Result<(), EnvError> {
        let length = self.actions.names.len();
        check_length("the masks", out.len(), self.games().saturating_mul(length))?;
        out.fill(false);
        let (list, members, mut first_fault) = (&self.actions, &mut self.members, None);
        self.episodes.with_dependent_mut(|_, episodes| {
            for (Episode { game, .. }, mask) in episodes.iter_mut().zip(out.chunks_mut(length)) {
                if game.is_choosing() {
                    game.look(|view| list.mark_offers(view, members, mask));
                    let checked = game.check().inspect_err(|_| mask.fill(false));
                    keep_first(&mut first_fault, checked);
                }
            }
        });
        unless(first_fault)
    }

    /// Writes the action that `player` would take in each game, and 0 for one that is over. It is
    /// refused if the player aims at a member that has no [place](super::Environment::members).
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// let mut actions = [0; 2];
    /// batch.choices(&Player::Script, &mut actions)?;
    /// assert_eq!(batch.action_names()[actions[0]], "west");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choices(&mut self, player: &Player, out: &mut [usize]) -> Result<(), EnvError> {
        check_length("the actions", out.len(), self.games())?;
        if matches!(player, Player::Best(policy) if !policy.is_for(self.episodes.borrow_owner())) {
            return refuse("the best player was solved for another quest or other settings");
        }
        out.fill(0);
        let (list, members, mut first_fault) = (&self.actions, &mut self.members, None);
        let (mut pilot, mut has_numbers) = (Pilot::new(player), true);
        self.episodes.with_dependent_mut(|_, episodes| {
            for (Episode { game, .. }, action) in episodes.iter_mut().zip(out) {
                match self.walks.lend(game, |game| game.consult(&mut pilot)) {
                    Ok(Some(choice)) => {
                        match game.look(|view| list.number(choice, view, members)) {
                            Some(number) => *action = number,
                            None => has_numbers = false,
                        }
                    }
                    other => keep_first(&mut first_fault, other.map(drop)),
                }
            }
        });
        unless(first_fault)?;
        match has_numbers {
            true => Ok(()),
            false => refuse("the player aims at a creature that has no number: raise `members`"),
        }
    }

    /// What [`Game::choose`] and the command call the action that this number would take in a game
    /// now, unless that is over. With the seed and the run, these names replay an episode.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let mut batch = Environment::new(&scenario, 1).games(2).start()?;
    /// let mut replay = Game::new(&scenario, 1, 0);
    /// while replay.advance(&mut ())? != Status::Choosing {}
    /// replay.choose(&batch.name_in(0, 2)?.unwrap(), &mut ())?;
    /// batch.step(&[2, 2], &mut [Step::default(); 2])?;
    /// assert_eq!(replay.board(), batch.game(0)?.board());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name_in(&mut self, game: usize, action: usize) -> Result<Option<String>, EnvError> {
        self.check_action(action)?;
        if !self.episode(game)?.game.is_choosing() {
            return Ok(None);
        }
        let (list, members) = (&self.actions, &mut self.members);
        self.episodes.with_dependent_mut(|_, episodes| {
            let game = &mut episodes[game].game;
            let name = game.look(|view| {
                let choice = list.offer(action, view, members);
                let choice = choice.or_else(|| list.replacement(view, members));
                choice.map(|choice| view.choice_name(choice))
            });
            Ok(game.check().map(|()| name)?)
        })
    }

    /// A copy of one game as it stands, to draw, to ask for its run or ending, or to play on.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// # let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
    /// let batch = Environment::new(&scenario, 1).games(2).start()?;
    /// assert!(batch.game(1)?.board().to_string().starts_with('@'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(&self, game: usize) -> Result<Game, EnvError> {
        Ok(self
            .episode(game)?
            .game
            .to_game(self.episodes.borrow_owner()))
    }

    #[inline]
    fn episode(&self, game: usize) -> Result<&Episode<'_>, EnvError> {
        match self.episodes.borrow_dependent().get(game) {
            Some(episode) => Ok(episode),
            None => refuse(format!(
                "there is no game {game}: the last is {}",
                self.games() - 1
            )),
        }
    }

    #[inline]
    fn check_action(&self, action: usize) -> Result<(), EnvError> {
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
fn keep_first(first: &mut Option<Fault>, result: Result<(), Fault>) {
    if let Err(fault) = result {
        first.get_or_insert(fault);
    }
}

fn unless(fault: Option<Fault>) -> Result<(), EnvError> {
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}
