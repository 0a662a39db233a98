//! The built-in players by name, as commands and records write them.

use std::fmt;
use std::str::FromStr;

use super::error::{MOST_TURNS, RequestError, check_range};
use crate::game::Scenario;
use crate::player::{Player, Searcher};
use crate::quest::{Objective, Quest, Side};
use crate::solve::Solver;

/// A kind of [`Player`]. It parses from its name, and displays as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayerName {
    /// Draws evenly among the actions on offer.
    Random,
    /// Follows the quest's script.
    Script,
    /// Looks ahead by playing games on from the position.
    Search,
    /// Follows the best play that the solver finds.
    Best,
}

/// How hard the best player and the searching one try, on either side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The best player counts only what happens by the end of this turn.
    pub within: Option<u32>,
    /// How many states it explores.
    pub states: Option<u64>,
    /// The steps of work that the searching player spends on each choice.
    pub search: Option<u64>,
}

/// A player as a [`Setup`](crate::Setup) names it, which is what would follow `--player` in a
/// command.
///
/// ```
/// use gridquest::{NamedPlayer, PlayerName};
///
/// let named: NamedPlayer = "best --within 50 --objective turns --minimise".parse()?;
/// assert_eq!((named.name, named.effort.within), (PlayerName::Best, Some(50)));
/// assert_eq!(named.to_string(), "best --within 50 --objective turns --minimise");
/// assert!("best --within 0".parse::<NamedPlayer>().is_err());
/// # Ok::<(), gridquest::RequestError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedPlayer {
    /// Its kind.
    pub name: PlayerName,
    /// How hard it tries.
    pub effort: Effort,
    /// What it aims at, if it is the best player or the searching one.
    pub objective: Objective,
}

impl PlayerName {
    /// Each of them.
    pub const ALL: &[Self] = &[Self::Random, Self::Script, Self::Search, Self::Best];

    /// The script of this side if it has one, or else the random player.
    pub fn usual(quest: &Quest, side: Side) -> Self {
        match quest.has_script_for(side) {
            true => Self::Script,
            false => Self::Random,
        }
    }

    /// Such as `random`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Script => "script",
            Self::Search => "search",
            Self::Best => "best",
        }
    }

    /// Whether it has an objective, and so looks at everything.
    pub fn aims(self) -> bool {
        matches!(self, Self::Search | Self::Best)
    }

    /// The one of this name. The error speaks of `side`.
    pub fn for_side(name: &str, side: Side) -> Result<Self, RequestError> {
        let known = Self::ALL.iter().find(|known| known.name() == name);
        known.copied().ok_or_else(|| {
            let choices = Vec::from_iter(Self::ALL.iter().map(|known| known.name())).join(", ");
            let side = side.name();
            RequestError::refused(format!(
                "there is no {side} `{name}`; the choices are: {choices}"
            ))
        })
    }

    /// This player as the opponent that a [`Solver`] is to reply to. There is none if the quest has
    /// no opponent, or if the solver would take this one to play its best.
    pub fn fixed_opponent(self, quest: &Quest) -> Result<Option<Player>, RequestError> {
        match self {
            _ if !quest.has_opponent() => Ok(None),
            Self::Script if !quest.has_script_for(Side::Opponent) => {
                Err(RequestError::NoScript(Side::Opponent))
            }
            Self::Script => Ok(Some(Player::Script)),
            Self::Random => Ok(Some(Player::Random)),
            Self::Search | Self::Best => Ok(None),
        }
    }
}

impl FromStr for PlayerName {
    type Err = RequestError;

    fn from_str(name: &str) -> Result<Self, RequestError> {
        Self::for_side(name, Side::Player)
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Effort {
    /// The most that `states` can be.
    pub const MOST_STATES: u64 = 1_000_000_000;
    /// The most that `search` can be.
    pub const MOST_SEARCH: u64 = 1_000_000_000_000;

    /// A solver whose [`solve_for`](Solver::solve_for) finds the best player with this effort.
    pub fn solver(&self, scenario: &Scenario) -> Solver {
        let solver = Solver::new(scenario).states(self.most_states());
        self.within.into_iter().fold(solver, Solver::within)
    }

    pub(super) fn most_states(&self) -> u64 {
        self.states.unwrap_or(Solver::DEFAULT_POLICY_STATES)
    }

    pub(super) fn check(&self) -> Result<(), RequestError> {
        let within = self.within.map(u64::from);
        check_range("`within`", within, MOST_TURNS.into())?;
        check_range("`states`", self.states, Self::MOST_STATES)?;
        check_range("the effort of a search", self.search, Self::MOST_SEARCH)
    }
}

impl NamedPlayer {
    pub(super) fn plain(name: PlayerName) -> Self {
        let (effort, objective) = Default::default();
        Self {
            name,
            effort,
            objective,
        }
    }

    /// The best player is still to be solved, and until then plays as the script does.
    pub(super) fn player(&self, scenario: &Scenario) -> Result<Player, RequestError> {
        let objective = self.objective.clone();
        (scenario.quest().check_objective(&objective)).map_err(RequestError::refused)?;
        Ok(match self.name {
            PlayerName::Random => Player::Random,
            PlayerName::Script => Player::Script,
            PlayerName::Search => {
                let searcher = Searcher::default().objective(objective);
                Player::Search((self.effort.search.into_iter()).fold(searcher, Searcher::effort))
            }
            PlayerName::Best => {
                let solver = Solver::new(scenario).objective(objective).states(0);
                Player::Best(solver.policy()?.0)
            }
        })
    }

    /// The flags, each with its value, that follow its name.
    pub(super) fn flags(&self) -> Vec<String> {
        let numbers = match self.name {
            PlayerName::Best => vec![
                ("--within", self.effort.within.map(u64::from)),
                ("--states", self.effort.states),
            ],
            PlayerName::Search => vec![("--search-effort", self.effort.search)],
            PlayerName::Random | PlayerName::Script => return Vec::new(),
        };
        let given = |(flag, number): (_, Option<u64>)| Some(format!("{flag} {}", number?));
        let mut flags = Vec::from_iter(numbers.into_iter().filter_map(given));
        let objective = &self.objective;
        flags.extend((objective.name() != "win").then(|| format!("--objective {objective}")));
        flags.extend(objective.is_minimised().then(|| "--minimise".into()));
        flags
    }

    fn read(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let mut named = Self::plain(words.next()?.parse().ok()?);
        let mut is_minimised = false;
        while let Some(flag) = words.next() {
            match flag {
                "--within" => named.effort.within = Some(words.next()?.parse().ok()?),
                "--states" => named.effort.states = Some(words.next()?.parse().ok()?),
                "--search-effort" => named.effort.search = Some(words.next()?.parse().ok()?),
                "--objective" => named.objective = Objective::new(words.next()?),
                "--minimise" => is_minimised = true,
                _ => return None,
            }
        }
        named.objective = named.objective.minimised(is_minimised);
        named.effort.check().ok().map(|()| named)
    }
}

impl FromStr for NamedPlayer {
    type Err = RequestError;

    fn from_str(text: &str) -> Result<Self, RequestError> {
        let unknown = || RequestError::refused(format!("this gridquest has no player `{text}`"));
        Self::read(text).ok_or_else(unknown)
    }
}

impl fmt::Display for NamedPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name.name())?;
        (self.flags().iter()).try_for_each(|flag| write!(f, " {flag}"))
    }
}
