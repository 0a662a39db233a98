//! What a player can do, and the script that can play in a person's place.

use super::{Bounds, Group, KindId, KindSet, Message, Place, Script, Slot, Source, Test, Who};
use crate::grid::Direction;

/// The player's side of a quest. It is empty where there is no player.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    /// The kinds whose members choose an action in their turn.
    pub kinds: KindSet,
    pub actions: Vec<ActionRule>,
    /// Each action, once for each of its directions and possible targets, in the order offered.
    pub variants: Vec<Variant>,
    /// Whether some action has neither a condition nor a target.
    pub always_has_offer: bool,
    pub script: Vec<Tactic>,
    pub cheat_key: Option<char>,
    pub cheats: Vec<CheatRule>,
}

/// One `[[actions]]` entry.
#[derive(Debug)]
pub(crate) struct ActionRule {
    /// Empty for a move that is named by its direction alone.
    pub name: String,
    pub label: String,
    pub key: Option<char>,
    pub when: Test,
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
}

/// One line of the player's script.
#[derive(Debug)]
pub(crate) struct Tactic {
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

/// The creatures that a tactic would aim at.
#[derive(Debug)]
pub(crate) enum Targets {
    One(Who),
    Any(Group),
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
