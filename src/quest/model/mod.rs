//! A quest as the engine runs it: every name an index, every expression compiled.

mod access;
mod amount;
mod dice;
mod effect;
mod expression;
mod kind;
mod map;
mod palette;
mod player;
mod secrets;
mod signs;
mod usage;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Fingerprint;
use crate::grid::Spot;

pub(crate) use access::{Reads, Writes};
pub(crate) use amount::*;
pub(crate) use dice::*;
pub(crate) use effect::*;
pub(crate) use expression::*;
pub(crate) use kind::*;
pub(crate) use map::*;
pub use palette::{Colour, Tile};
pub(crate) use palette::{Look, Palette};
pub use player::Side;
pub(crate) use player::*;
pub(crate) use signs::Signs;
pub(crate) use usage::Usage;

/// The name of the ending that every quest has: the turn limit was reached.
pub const OUT_OF_TURNS: &str = "out-of-turns";

/// Everything that a quest file says, checked.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub fingerprint: Fingerprint,
    pub title: String,
    pub about: String,
    pub story: String,
    pub farewell: String,
    pub map: Map,
    pub kinds: Vec<Kind>,
    pub palette: Palette,
    pub stat_names: Vec<String>,
    /// The stat at whose 0 a creature dies.
    pub health: Option<StatId>,
    pub counters: Vec<Counter>,
    pub decks: Vec<Deck>,
    /// The creatures on the opening board, in their order.
    pub cast: Vec<Entrance>,
    /// The squares that one of them is sure to start on, in reading order.
    pub fixed_starts: Vec<Spot>,
    /// The stat that orders each turn, highest first.
    pub order_by: Option<StatId>,
    /// How ties are settled where dice are allowed.
    pub ties: Ties,
    /// In the order of the file.
    pub triggers: Vec<Rule>,
    pub controls: Controls,
    pub reinforcements: Vec<Reserve>,
    pub endings: Vec<EndingRule>,
    pub measures: Vec<MeasureRule>,
    /// Whether any rule or script reads `turn`.
    pub reads_turn: bool,
    /// What the effects can change.
    pub writes: Writes,
}

impl Rules {
    #[inline]
    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    /// Whether the ending at this index is a win. One past the last is `out-of-turns`.
    #[inline]
    pub fn is_win(&self, ending: usize) -> bool {
        self.endings
            .get(ending)
            .is_some_and(|ending| ending.verdict == Verdict::Win)
    }

    pub fn all_kinds(&self) -> KindSet {
        (0..self.kinds.len() as KindId).collect()
    }

    /// The rules with this trigger, in the order of the file.
    pub fn set_off_by(&self, trigger: Trigger) -> impl Iterator<Item = &Rule> {
        self.triggers.iter().filter(move |rule| rule.on == trigger)
    }

    /// Every turn, rule, action and cheat, in that order.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        (self.kinds.iter().map(|kind| &kind.turn))
            .chain(self.triggers.iter().map(|rule| &rule.script))
            .chain(self.controls.actions.iter().map(|action| &action.script))
            .chain(self.controls.cheats.iter().map(|cheat| &cheat.script))
    }

    /// The kind whose only member lives in `slot`.
    pub fn unique_kind(&self, slot: Slot) -> KindId {
        let index = self.kinds.iter().position(|kind| kind.unique == Some(slot));
        index.unwrap_or_default() as KindId
    }

    /// An action's name followed by its aim, such as `attack troll` or `north`.
    pub fn variant_name(&self, variant: Variant) -> String {
        let aim = match variant.aim {
            Aim::Nothing | Aim::AtSquare => "",
            Aim::Toward(direction) => direction.name(),
            Aim::At(slot) => &self.kind(self.unique_kind(slot)).id,
            Aim::AtEach(kind) => &self.kind(kind).id,
        };
        let name = &self.controls.actions[variant.action].name;
        format!("{name} {aim}").trim().into()
    }
}

/// A number that belongs to the whole game.
#[derive(Debug)]
pub(crate) struct Counter {
    pub name: String,
    pub variable: Variable,
    /// Its place among those shown beside the board.
    pub shown: Option<usize>,
    pub source: Source,
}

/// Where one creature of the opening board starts.
#[derive(Debug)]
pub(crate) struct Entrance {
    pub kind: KindId,
    pub at: Arc<Place>,
}

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Start,
    Turn,
    TurnEnd,
    Leave,
    Enter,
    Meet,
    Bump,
    Hurt,
    Death,
}

impl Trigger {
    /// Whether its rule is an act of its own, and not a part of the act that sets it off.
    pub fn is_timed(self) -> bool {
        match self {
            Self::Start | Self::Turn | Self::TurnEnd => true,
            Self::Leave | Self::Enter | Self::Meet | Self::Bump | Self::Hurt | Self::Death => false,
        }
    }
}

/// One `[[rules]]` entry. Its condition and chance are part of its script.
#[derive(Debug)]
pub(crate) struct Rule {
    /// Its place among all rules of the file, which keys its draws.
    pub index: usize,
    pub on: Trigger,
    pub who: Option<KindSet>,
    pub with: Option<KindSet>,
    pub zone: Option<Zone>,
    pub script: Script,
}

/// Help of one kind that a plan may send.
#[derive(Debug)]
pub(crate) struct Reserve {
    pub kind: KindId,
    pub most: usize,
    /// The name of the region or terrain, for messages.
    pub at_name: String,
    pub at: Zone,
    pub turns: RangeInclusive<u32>,
}

/// One way for the game to end.
#[derive(Debug)]
pub(crate) struct EndingRule {
    pub name: String,
    pub verdict: Verdict,
    pub when: Test,
    pub message: Message,
    /// Its reward, as an effect.
    pub payment: Script,
    pub source: Source,
}

/// What an ending means for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The quest is won.
    Win,
    /// The quest is lost.
    Loss,
    /// Neither: a draw, or a game that ran out of turns.
    Draw,
}

/// A figure taken when a game ends.
#[derive(Debug)]
pub(crate) struct MeasureRule {
    pub name: String,
    pub value: Number,
    /// Whether it is true or false, so that its mean is a share.
    pub is_share: bool,
    pub source: Source,
}

/// The part of the file that a fault at run time is blamed on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    /// Such as "the action `hide`".
    pub label: String,
    pub line: usize,
}
