//! Compiled effects: what turns, rules and actions do.

use super::{
    Amount, DeckId, Group, KindId, Likelihood, Local, Map, Message, Number, Operator, Place, Point,
    Source, StatId, TerrainId, Test, Who, Zone,
};
use crate::grid::{Grid, Spot};
use crate::movement::AnyMovement;

/// The effects of one turn, rule, action or cheat.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub effects: Vec<Effect>,
    pub source: Source,
}

/// One thing that a script does.
#[derive(Debug)]
pub(crate) enum Effect {
    Let(Local, Binding),
    /// Sets the target to the number, or to the operator applied to the target and the number.
    Assign(Target, Option<Operator>, Number),
    Say(Message),
    Move(Box<Move>),
    /// A creature of one of these kinds, at random.
    Spawn(Vec<KindId>, Place),
    Remove(Who),
    Change(Place, TerrainId),
    /// Ends the game with the ending at this index.
    End(usize),
    Reward(Amount),
    /// Takes a card out of a deck, and names its value.
    Draw(Local, DeckId),
    Shuffle(DeckId),
    /// Does the first case that applies.
    First(Vec<Case>),
    Each(Group, Vec<Effect>),
    EachSquare(Place, Local, Vec<Effect>),
    Times(Number, Vec<Effect>),
    /// Effects whose blows are blamed on the creature in this local.
    Blame(Local, Vec<Effect>),
}

impl Effect {
    /// The lists of effects that lie directly inside it.
    pub fn bodies(&self) -> Vec<&[Self]> {
        match self {
            Self::First(cases) => cases.iter().map(|case| &case.effects[..]).collect(),
            Self::Each(_, body)
            | Self::EachSquare(.., body)
            | Self::Times(_, body)
            | Self::Blame(_, body) => vec![body],
            Self::Let(..)
            | Self::Assign(..)
            | Self::Say(_)
            | Self::Move(_)
            | Self::Spawn(..)
            | Self::Remove(_)
            | Self::Change(..)
            | Self::End(_)
            | Self::Draw(..)
            | Self::Shuffle(_)
            | Self::Reward(_) => Vec::new(),
        }
    }

    /// Whether one of `effects` is `wanted`, at any depth.
    pub fn any(effects: &[Self], wanted: &impl Fn(&Self) -> bool) -> bool {
        let holds_one = |effect: &Self| effect.bodies().iter().any(|b| Self::any(b, wanted));
        effects
            .iter()
            .any(|effect| wanted(effect) || holds_one(effect))
    }
}

/// The value that a `let` names.
#[derive(Clone, Debug)]
pub(crate) enum Binding {
    Number(Number),
    Creature(Who),
    Square(Point),
}

/// What an assignment changes.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Target {
    Local(Local),
    Counter(u16),
    Stat(Who, StatId),
}

/// Effects that apply if a test holds and a chance comes up, in that order.
#[derive(Debug)]
pub(crate) struct Case {
    pub test: Option<Test>,
    pub chance: Option<Likelihood>,
    pub effects: Vec<Effect>,
}

impl Case {
    /// The one case of `effects`, if they are that and no more.
    pub fn sole(effects: &[Effect]) -> Option<&Self> {
        match effects {
            [Effect::First(cases)] if cases.len() == 1 => cases.first(),
            _ => None,
        }
    }
}

/// A creature's movement, with its target and its bounds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub who: Who,
    pub movement: AnyMovement,
    /// Whether its directions are drawn by weight.
    pub has_weights: bool,
    pub target: Option<Place>,
    /// The rows and the columns of a jump.
    pub offset: Option<[Number; 2]>,
    pub ahead: Ahead,
    pub bounds: Bounds,
    /// Whether a solid creature may enter another's square.
    pub share: bool,
}

/// What `ahead`, `left`, `right` and `back` are relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ahead {
    /// The direction that the player chose.
    Chosen,
    /// The facing, in this stat, of the one who moves or turns.
    Own(StatId),
    /// That of `self`, who moves something that has none.
    OfSelf(StatId),
}

/// The squares that a movement keeps to, besides those that are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub within: Option<Zone>,
    pub avoid: Option<Zone>,
    /// Whether a walk goes round creatures, or a flight toward a way out.
    pub detour: bool,
}

impl Bounds {
    /// These, unless they are the usual ones.
    pub fn if_any(self) -> Option<Self> {
        Some(self).filter(|bounds| *bounds != Self::default())
    }

    pub fn zones(&self) -> impl Iterator<Item = Zone> {
        self.within.into_iter().chain(self.avoid)
    }

    /// Whether every square of this terrain is sure to be within bounds.
    pub fn allow_all_of(&self, terrain: TerrainId) -> bool {
        let is_other = |zone| matches!(zone, Zone::Terrain(other) if other != terrain);
        self.within
            .is_none_or(|zone| zone == Zone::Terrain(terrain))
            && self.avoid.is_none_or(is_other)
    }

    /// Whether `spot` is within bounds, where the ground is now `terrain`.
    #[inline(never)]
    pub fn allow(&self, map: &Map, terrain: &Grid<TerrainId>, spot: Spot) -> bool {
        self.within
            .is_none_or(|zone| map.covers(zone, spot, terrain))
            && self
                .avoid
                .is_none_or(|zone| !map.covers(zone, spot, terrain))
    }
}
