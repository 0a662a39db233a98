//! What a player can do, and the script that can play in a person's place.

use super::{Bounds, Group, KindId, KindSet, Message, Place, Script, Slot, Source, Test, Who};
use crate::grid::Direction;

/// One of the two sides that can choose actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first, under `[player]`. Wins and rewards are its own.
    Player,
    /// The second, under `[opponent]`. It wins when the first loses, and is paid the opposite.
    Opponent,
}

impl Side {
    /// The player's, and then the opponent's.
    pub const BOTH: [Self; 2] = [Self::Player, Self::Opponent];

    /// The name of its table in a quest: `player` or `opponent`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Opponent => "opponent",
        }
    }
}

/// What one side steers and sees. It is empty if a quest lacks that side.
#[derive(Debug, Default)]
pub(crate) struct Team {
    pub kinds: KindSet,
    /// Without it, the side sees everything.
    pub sight: Option<Sight>,
}

/// How much a steered creature sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    /// In steps.
    pub range: i32,
    /// In degrees about its facing: 90, 180 or 360.
    pub arc: i32,
}

/// Who chooses in a quest, and among what. It is empty where there is no player.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    /// The kinds whose members choose an action in their turn, on either side.
    pub kinds: KindSet,
    /// By [`Side`].
    pub teams: [Team; 2],
    pub actions: Vec<ActionRule>,
    /// Each action, once for each of its directions and possible targets, in the order offered.
    pub variants: Vec<Variant>,
    /// Whether some action has neither a condition nor a target.
    pub always_has_offer: bool,
    /// The lines of both sides. Each applies only to its own.
    pub script: Vec<Tactic>,
    pub cheat_key: Option<char>,
    pub cheats: Vec<CheatRule>,
}

impl Controls {
    #[inline]
    pub fn side(&self, side: Side) -> &Team {
        &self.teams[side as usize]
    }

    /// The side of a kind that is steered.
    #[inline]
    pub fn side_of(&self, kind: KindId) -> Side {
        match self.side(Side::Opponent).kinds.has(kind) {
            true => Side::Opponent,
            false => Side::Player,
        }
    }
}

/// One `[[actions]]` entry.
#[derive(Debug)]
pub(crate) struct ActionRule {
    /// Empty for a move that is named by its direction alone.
    pub name: String,
    pub label: String,
    pub key: Option<char>,
    /// The kinds that can take it, which `when` tests too.
    pub kinds: KindSet,
    pub when: Test,
    /// The squares that it can be aimed at.
    pub squares: Option<Place>,
    /// Tested after its effects.
    pub ends_turn: Test,
    pub refusal: Message,
    pub script: Script,
}

/// An action in one direction, or at one sort of target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variant {
    pub action: usize,
    pub aim: Aim,
}

/// What an action is pointed at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Aim {
    Nothing,
    Toward(Direction),
    /// The only member of a kind.
    At(Slot),
    /// Each living member of this kind.
    AtEach(KindId),
    /// Each of the action's squares.
    AtSquare,
}

/// One line of the player's script.
#[derive(Debug)]
pub(crate) struct Tactic {
    pub side: Side,
    pub when: Test,
    /// The variants that it may choose.
    pub variants: Vec<usize>,
    pub preference: Preference,
    pub source: Source,
}

/// Which of its offered variants a tactic takes.
#[derive(Debug)]
pub(crate) enum Preference {
    First,
    /// The first that is aimed at one of these.
    Target(Targets),
    Toward(Place, Bounds),
    Away(Place, Bounds),
}

/// What a tactic would aim at.
#[derive(Debug)]
pub(crate) enum Targets {
    One(Who),
    Any(Group),
    Squares(Place),
}

/// One entry of the cheat menu.
#[derive(Debug)]
pub(crate) struct CheatRule {
    pub name: String,
    pub label: String,
    pub key: char,
    pub toggles_debug: bool,
    pub script: Script,
}
