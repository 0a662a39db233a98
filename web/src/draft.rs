//! What the page has open: a quest's text, with its settings, orders and seed.

use gridquest::present::CommandLine;
use gridquest::{Order, QuestFile, Request, Scenario, Setting, Setup, Square};
use serde::{Deserialize, Serialize};

use crate::problem::{Problem, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub name: String,
    pub text: String,
    pub settings: Vec<(String, String)>,
    pub orders: Vec<Sending>,
    /// In digits, since JavaScript would round a large number.
    pub seed: String,
}

/// An [`Order`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sending {
    turn: u32,
    row: usize,
    col: usize,
    kind: String,
}

pub fn orders(sendings: &[Sending]) -> Vec<Order> {
    let order = |it: &Sending| Order::new(it.turn, Square::new(it.row, it.col)).of_kind(&it.kind);
    sendings.iter().map(order).collect()
}

pub fn sendings(scenario: &Scenario) -> Vec<Sending> {
    let sending = |order: Order| Sending {
        turn: order.turn,
        row: order.square.row,
        col: order.square.col,
        kind: order.kind.unwrap_or_default(),
    };
    scenario.orders().into_iter().map(sending).collect()
}

/// A person's side is left to its usual player.
pub fn request(quest: QuestFile, players: &[String]) -> Result<Request> {
    let named = |side: usize| {
        let name = players.get(side).filter(|name| *name != Setup::PERSON);
        name.map(|name| name.parse()).transpose()
    };
    let mut request = Request::new(quest);
    (request.player, request.opponent) = (named(0)?, named(1)?);
    Ok(request)
}

impl Draft {
    pub fn of(setup: &Setup, scenario: &Scenario) -> Self {
        let quest = scenario.quest();
        let pair = |it: &Setting| (it.name().into(), it.value_in(quest).into());
        Self {
            name: setup.quest.name().into(),
            text: setup.quest.text().into(),
            settings: setup.settings.iter().map(pair).collect(),
            orders: sendings(scenario),
            seed: setup.seed.to_string(),
        }
    }

    pub fn file(&self) -> QuestFile {
        QuestFile::new(&self.name, &self.text)
    }

    pub fn settings(&self) -> Vec<Setting> {
        let setting = |(name, value): &(String, String)| Setting::new(name, value);
        self.settings.iter().map(setting).collect()
    }

    pub fn seed(&self) -> Result<u64> {
        let refusal = || format!("a seed is a whole number from 0 to {}", u64::MAX);
        self.seed.parse().map_err(|_| Problem::new(refusal()))
    }

    /// Its games, with these names for the players of the two sides.
    pub fn request(&self, players: &[String]) -> Result<Request> {
        let mut request = request(self.file(), players)?;
        (request.settings, request.orders) = (self.settings(), orders(&self.orders));
        Ok(request)
    }

    pub fn scenario(&self) -> Result<Scenario> {
        Ok(self.request(&[])?.scenario()?)
    }

    /// The start of a command for this quest, without the seed.
    pub fn command(&self, verb: &str) -> CommandLine {
        CommandLine::new(verb)
            .path(&self.name)
            .flag("--set", self.settings())
            .orders(&orders(&self.orders))
    }
}
