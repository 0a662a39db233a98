//! Which games a user asks for.

use std::path::Path;

use super::error::{RequestError, check_range};
use super::named_player::{Effort, NamedPlayer, PlayerName};
use crate::balance::Workbench;
use crate::game::{Fault, Order, Scenario};
use crate::present::CommandLine;
use crate::quest::{LoadError, Objective, Quest, QuestFile, Setting, Side};
use crate::record::Setup;

/// The bundled quest of this name, or else the file at this path.
pub fn find_quest(quest: &Path) -> Result<QuestFile, LoadError> {
    let name = quest.to_string_lossy();
    let is_bundled = QuestFile::bundled_names().any(|bundled| bundled == name);
    if !is_bundled && (quest.exists() || name.contains(['/', '\\', '.'])) {
        QuestFile::read(quest)
    } else {
        QuestFile::bundled(&name)
    }
}

/// Which games to play, as the command's flags say it. What is `None` takes its default.
///
/// ```
/// use gridquest::{PlayerName, QuestFile, Request, Simulation};
///
/// let mut request = Request::new(QuestFile::bundled("frozen-lake")?);
/// request.player = Some(PlayerName::Best);
/// let scenario = request.scenario()?;
/// let unsolved = request.players(&scenario)?;
/// let best = request.effort.solver(&scenario).solve_for(&unsolved)?;
/// assert!(Simulation::new(&scenario, 1).player(best).runs(1000).run()?.win.share > 0.78);
///
/// let command = request.play_command(scenario.quest(), &[]);
/// assert_eq!(command.to_string(), "gridquest play frozen-lake --player best");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The quest's text.
    pub quest: QuestFile,
    /// The values that take the place of the quest's own.
    pub settings: Vec<Setting>,
    /// The reinforcements.
    pub orders: Vec<Order>,
    /// The turn limit.
    pub max_turns: Option<u32>,
    /// The discount of rewards.
    pub discount: Option<f64>,
    /// What to aim at.
    pub objective: Option<Objective>,
    /// Who chooses for the first side.
    pub player: Option<PlayerName>,
    /// Who chooses for the second.
    pub opponent: Option<PlayerName>,
    /// How hard they try.
    pub effort: Effort,
    /// Whether the objective is what a designer measures, as in a sweep or a plan. The players then
    /// follow it only if it is `win` or `reward`, and otherwise play to win.
    pub is_measuring: bool,
}

impl Request {
    /// The most that a turn limit can be.
    pub const MOST_TURNS: u32 = super::error::MOST_TURNS;

    /// The quest as written, with every default.
    pub fn new(quest: QuestFile) -> Self {
        Self {
            quest,
            settings: Vec::new(),
            orders: Vec::new(),
            max_turns: None,
            discount: None,
            objective: None,
            player: None,
            opponent: None,
            effort: Effort::default(),
            is_measuring: false,
        }
    }

    /// The turn limit, or its default.
    pub fn turn_limit(&self) -> u32 {
        self.max_turns.unwrap_or(Scenario::DEFAULT_MAX_TURNS)
    }

    /// The objective, or its default.
    pub fn aim(&self) -> Objective {
        self.objective.clone().unwrap_or_default()
    }

    /// Loads the quest, which must have the objective.
    pub fn scenario(&self) -> Result<Scenario, RequestError> {
        let turns = self.max_turns.map(u64::from);
        check_range("a turn limit", turns, Self::MOST_TURNS.into())?;
        let quest = self.quest.load_with(&self.settings)?;
        (quest.check_objective(&self.aim())).map_err(RequestError::refused)?;
        let discounted = Scenario::new(&quest).with_discount(self.discount.unwrap_or(1.0));
        Ok((discounted.map_err(RequestError::refused)?)
            .with_max_turns(Some(self.turn_limit()))
            .with_orders(&self.orders)?)
    }

    /// A workbench for these games. `scenario` is [this request's](Self::scenario).
    pub fn workbench(&self, scenario: &Scenario, seed: u64) -> Result<Workbench, RequestError> {
        let players = self.players(scenario)?;
        let mut bench = Workbench::new(&self.quest, seed)
            .settings(&self.settings)
            .orders(&self.orders)
            .max_turns(self.turn_limit())
            .discount(scenario.discount());
        if players.has_best() {
            bench = bench.best_player(self.effort.within, self.effort.most_states());
        }
        let objective = self.objective.clone().into_iter();
        Ok(objective.fold(bench.player(players), Workbench::objective))
    }

    /// Run 0 of `seed`, with a built-in player on each side. Rename a side to steer it.
    pub fn setup(&self, scenario: &Scenario, seed: u64) -> Result<Setup, RequestError> {
        self.players(scenario)?;
        let name = |side| Some(self.named(scenario.quest(), side)?.to_string());
        let mut setup = Setup::new(self.quest.clone(), seed);
        setup.settings.clone_from(&self.settings);
        setup.orders.clone_from(&self.orders);
        (setup.max_turns, setup.discount) = (scenario.max_turns(), scenario.discount());
        setup.player = name(Side::Player).unwrap_or(Setup::NOBODY.into());
        setup.opponent = name(Side::Opponent);
        Ok(setup)
    }

    /// The command that plays these games of `quest` with `orders`, short of a seed and a run.
    pub fn play_command(&self, quest: &Quest, orders: &[Order]) -> CommandLine {
        let [player, opponent] = Side::BOTH.map(|side| self.named(quest, side));
        let mut flags = Vec::new();
        for flag in player.iter().chain(&opponent).flat_map(NamedPlayer::flags) {
            flags.extend((!flags.contains(&flag)).then_some(flag));
        }
        CommandLine::new("play")
            .path(self.quest.name())
            .flag("--set", &self.settings)
            .orders(orders)
            .flag("--max-turns", self.max_turns)
            .flag("--player", player.map(|named| named.name))
            .flag("--opponent", opponent.map(|named| named.name))
            .args(flags.iter().flat_map(|flag| flag.splitn(2, ' ')))
            .flag("--discount", self.discount)
    }

    /// The command that plays the game in which `fault` came, with these orders.
    pub fn command_to_see(&self, quest: &Quest, orders: &[Order], fault: &Fault) -> CommandLine {
        self.play_command(quest, orders)
            .flag("--seed", [fault.seed()])
            .flag("--run", [fault.run()])
    }
}
