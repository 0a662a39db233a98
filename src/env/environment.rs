//! What a batch is to play and to observe.

use super::actions::Actions;
use super::batch::Batch;
use super::episode::Rival;
use super::error::{EnvError, check_limit, check_player, refuse};
use super::features::Variety;
use super::members::Members;
use super::observation::{Encoder, Observation};
use crate::game::Scenario;
use crate::player::Player;
use crate::quest::{Side, limits};

const MOST_GAMES: usize = 1 << 20;
/// In the maps of all games together, since each game has its own.
const MOST_SQUARES: usize = 1 << 28;

/// The settings of a [`Batch`].
///
/// ```
/// use gridquest::env::{Environment, Observation};
/// use gridquest::{QuestFile, Scenario};
///
/// let text = r#"
///     format = 1
///     title = "Rats"
///     map.rows = "r.@.rr"
///     creatures = { hero.glyph = "@", rat.glyph = "r" }
///     player.who = "hero"
///     actions = [{ name = "zap", target = "rat", do.remove = "other" }]
/// "#;
/// let scenario = Scenario::new(&QuestFile::new("rats.toml", text).load()?);
/// let environment = Environment::new(&scenario, 7).games(64).members(2);
/// let batch = environment.observation(Observation::Planes).start()?;
/// assert_eq!(batch.action_names(), ["zap rat[0]", "zap rat[1]"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Environment {
    scenario: Scenario,
    seed: u64,
    games: usize,
    observation: Observation,
    members: usize,
    rival: Option<Rival>,
}

impl Environment {
    /// One game of `scenario`, observed as a vector. The scenario's turn limit truncates it.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            games: 1,
            observation: Observation::default(),
            members: 16,
            rival: None,
        }
    }

    /// Plays so many games side by side.
    pub fn games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// Observes them in this form.
    pub fn observation(self, observation: Observation) -> Self {
        Self {
            observation,
            ..self
        }
    }

    /// Gives a kind of many at most so many *places*, in the actions and in a vector (default: 16).
    ///
    /// `goblin[0]` is the living goblin nearest to the chooser, `goblin[1]` the next, and so on. The
    /// chooser comes first in its own kind, and equals go in their order of acting. A kind that
    /// cannot gain members has no more places than it starts with. Members past the last place are
    /// not in the vector, and no number aims at them.
    pub fn members(self, members: usize) -> Self {
        Self { members, ..self }
    }

    /// Leaves one of two sides to `player`, so that every step is the other's. Without this, the
    /// steps of both come in their turn, and [`Batch::side`] tells whose is next.
    ///
    /// ```
    /// # use gridquest::{*, env::*};
    /// let text = r#"
    ///     format = 1
    ///     title = "Race"
    ///     map.rows = "ab"
    ///     creatures = { ann.glyph = "a", bob.glyph = "b" }
    ///     player.who = "ann"
    ///     opponent.who = "bob"
    ///     actions = [{ name = "wait" }]
    /// "#;
    /// let race = Environment::new(&Scenario::new(&QuestFile::new("race.toml", text).load()?), 1);
    /// let batch = race.against(Side::Player, &Player::Random).start()?;
    /// assert_eq!(batch.side(0)?, Some(Side::Opponent));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn against(self, side: Side, player: &Player) -> Self {
        let rival = Some((side, player.against(player)));
        Self { rival, ..self }
    }

    /// Plays run 0, 1, 2 and so on, one for each game, up to its first choice.
    pub fn start(&self) -> Result<Batch, EnvError> {
        let mut batch = self.batch()?;
        (0..self.games).try_for_each(|game| batch.reset_to(game, self.seed, game as u64))?;
        Ok(batch)
    }

    /// The same, for a caller that will name each game's run with [`Batch::reset_to`]. So a fault
    /// is no error here, and only ends its game.
    pub fn prepare(&self) -> Result<Batch, EnvError> {
        let mut batch = self.batch()?;
        (0..self.games).for_each(|game| _ = batch.reset_to(game, self.seed, game as u64));
        Ok(batch)
    }

    fn batch(&self) -> Result<Batch, EnvError> {
        let scenario = &self.scenario;
        if !scenario.quest().has_player() {
            return refuse("this quest has no player to choose actions");
        }
        if self.games == 0 || self.members == 0 {
            return refuse("`games` and `members` must each be at least 1");
        }
        if let Some((_, player)) = &self.rival {
            if !scenario.quest().has_opponent() {
                return refuse("this quest has no second side to play against");
            }
            check_player(player, scenario)?;
        }
        let most_games = MOST_GAMES.min(MOST_SQUARES / scenario.rules().map.layout.area());
        check_limit("games of this quest", self.games, most_games)?;
        check_limit("members", self.members, limits::CREATURES)?;
        let members = Members::new(scenario, self.members);
        let actions = Actions::new(scenario.rules(), &members)?;
        let encoder = Encoder::new(self.observation, &Variety::new(scenario, &members))?;
        Ok(Batch::new(
            scenario,
            self.games,
            actions,
            encoder,
            members,
            self.rival.clone(),
        ))
    }
}
