//! What the page has open: a quest's text, with its settings, orders and seed.

use gridquest::present::CommandLine;
use gridquest::{Order, QuestFile, Scenario, Setting, Setup, Square, Workbench};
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

impl Draft {
    pub fn of(setup: &Setup, scenario: &Scenario) -> Self {
        let quest = scenario.quest();
        let pair = |it: &Setting| (it.name().into(), it.value().into());
        let in_force = |it: &Setting| Setting::new(it.name(), it.value_in(quest));
        Self {
            name: setup.quest.name().into(),
            text: setup.quest.text().into(),
            settings: Vec::from_iter(setup.settings.iter().map(|it| pair(&in_force(it)))),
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

    pub fn scenario(&self) -> Result<Scenario> {
        let quest = self.file().load_with(&self.settings())?;
        Ok(Scenario::new(&quest).with_orders(&orders(&self.orders))?)
    }

    pub fn workbench(&self) -> Result<Workbench> {
        let bench = Workbench::new(&self.file(), self.seed()?);
        Ok((bench.settings(&self.settings())).orders(&orders(&self.orders)))
    }

    /// The start of a command for this quest, without the seed.
    pub fn command(&self, verb: &str) -> CommandLine {
        CommandLine::new(verb)
            .path(&self.name)
            .flag("--set", self.settings())
            .orders(&orders(&self.orders))
    }
}
