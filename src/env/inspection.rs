//! What can be asked of a batch without playing: observations, masks, sides and names.

use std::any::type_name;
use std::ops::Range;

use super::batch::{Batch, keep_first, unless};
use super::episode::Episode;
use super::error::{EnvError, check_length, check_player, refuse};
use super::integer::Integer;
use crate::game::{Fault, Game, Stepper};
use crate::player::{Pilot, Player};
use crate::quest::Side;

impl Batch {
    /// The side whose choice a game awaits, unless it is over.
    pub fn side(&self, game: usize) -> Result<Option<Side>, EnvError> {
        Ok(self.episode(game)?.game.side())
    }

    /// Whether this type holds every number of an observation.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// let taxi = Environment::new(&Scenario::new(&QuestFile::bundled("taxi")?.load()?), 1);
    /// assert!(taxi.start()?.fits::<i8>());
    /// assert!(!taxi.observation(Observation::Number).start()?.fits::<i8>());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn fits<T: Integer>(&self) -> bool {
        let range = self.encoder.range;
        T::try_from(range.min).is_ok() && T::try_from(range.max).is_ok()
    }

    /// Writes the observation of each game, one after another. It is that of the side that is to
    /// choose or, in a game that is over, of the first side that the batch steps.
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
    pub fn observe(&mut self, out: &mut [impl Integer]) -> Result<(), EnvError> {
        self.observe_games(0..self.games(), None, out)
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
    pub fn observe_game(&mut self, game: usize, out: &mut [impl Integer]) -> Result<(), EnvError> {
        self.episode(game)?;
        self.observe_games(game..game + 1, None, out)
    }

    /// Writes the observation that one side has of one game, whoever is to choose.
    pub fn observe_side(
        &mut self,
        game: usize,
        side: Side,
        out: &mut [impl Integer],
    ) -> Result<(), EnvError> {
        self.episode(game)?;
        self.observe_games(game..game + 1, Some(side), out)
    }

    #[inline]
    fn observe_games<T: Integer>(
        &mut self,
        games: Range<usize>,
        side: Option<Side>,
        out: &mut [T],
    ) -> Result<(), EnvError> {
        if !self.fits::<T>() {
            return refuse(format!(
                "these observations do not fit an {}",
                type_name::<T>()
            ));
        }
        let length = games.len().saturating_mul(self.encoder.length);
        check_length("the observations", out.len(), length)?;
        let rules = self.episodes.borrow_owner().rules();
        let (first, has_sides) = (self.first_side(), self.rival.is_none() && self.has_opponent);
        let side_in = |game: &Stepper<'_>| side.or(has_sides.then(|| game.side()).flatten());
        let games = self.episodes.borrow_dependent()[games].iter();
        let games = games.map(|Episode { game, .. }| (game, side_in(game).unwrap_or(first)));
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
        let mut first_fault = None;
        for (game, mask) in out.chunks_mut(length).enumerate() {
            keep_first(&mut first_fault, self.mark_offers(game, mask));
        }
        unless(first_fault)
    }

    /// Writes those flags for one game.
    #[inline]
    pub fn mask_game(&mut self, game: usize, out: &mut [bool]) -> Result<(), EnvError> {
        self.episode(game)?;
        check_length("a mask", out.len(), self.actions.names.len())?;
        Ok(self.mark_offers(game, out)?)
    }

    #[inline(always)]
    fn mark_offers(&mut self, game: usize, mask: &mut [bool]) -> Result<(), Fault> {
        let (list, members) = (&self.actions, &mut self.members);
        self.episodes.with_dependent_mut(|_, episodes| {
            let game = &mut episodes[game].game;
            mask.fill(game.is_choosing() && list.are_all_offered);
            if game.is_choosing() && !list.are_all_offered {
                game.look(|view| list.mark_offers(view, members, mask));
            }
            game.check().inspect_err(|_| mask.fill(false))
        })
    }

    /// Writes the action that `player` would take in each game, and 0 for one that is over. It is
    /// refused if the player aims at a member that has no [place](super::Environment::members), or out of sight.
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
        check_player(player, self.episodes.borrow_owner())?;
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
            false => refuse(
                "the player aims out of sight, or at a creature that has no number: raise `members`",
            ),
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
}
