//! From a record to its text.

use std::borrow::Cow;
use std::fmt;

use super::{Decimal, FORMAT, Header, OrderEntry, QuestLine, StateLine, StepLine, json};
use crate::game::{Order, Real};
use crate::quest::Setting;
use crate::record::{Input, Record, Step};

impl Record {
    /// What to add to the text that this record had at `steps` steps, to bring it up to date.
    ///
    /// If only part of it gets written, the text still reads as it did before.
    pub fn text_after(&self, steps: usize) -> String {
        let state = self.state.as_deref().map(Cow::Borrowed);
        let steps = self.steps.iter().skip(steps).map(step_line);
        let lines = steps.chain([json(&StateLine { state })]);
        lines.map(|line| line + "\n").collect()
    }

    fn header(&self) -> Header {
        let setting = |setting: &Setting| (setting.name().into(), setting.value().into());
        let order = |order: Order| OrderEntry {
            turn: order.turn,
            row: order.square.row,
            col: order.square.col,
            kind: order.kind.unwrap_or_default(),
        };
        Header {
            format: FORMAT.into(),
            version: self.version(),
            seed: Decimal(self.setup.seed),
            run: Decimal(self.setup.run),
            player: self.setup.player.clone(),
            max_turns: self.setup.max_turns,
            settings: self.setup.settings.iter().map(setting).collect(),
            orders: self.scenario.orders().into_iter().map(order).collect(),
            opponent: self.setup.opponent.clone(),
            discount: (self.setup.discount != 1.0).then_some(Real(self.setup.discount)),
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quest = QuestLine {
            quest: self.setup.quest.name().into(),
            text: self.setup.quest.text().into(),
        };
        writeln!(f, "{}\n{}", json(&self.header()), json(&quest))?;
        f.write_str(&self.text_after(0))
    }
}

fn step_line(step: &Step) -> String {
    let (action, cheat) = match &step.input {
        Some(Input::Action(name)) => (Some(name.into()), None),
        Some(Input::Cheat(name)) => (None, Some(name.into())),
        None => (None, None),
    };
    json(&StepLine {
        turn: step.turn,
        action,
        cheat,
        check: step.check,
        resumed: step.resumed.as_deref().map(Cow::Borrowed),
    })
}
