//! What an expression may mention and do, where it stands.

use super::words::Words;
use crate::quest::diagnostic::Origin;
use crate::quest::model::{KindId, KindSet, Local, Number, Who};

/// What the expression in hand may mention and do.
#[derive(Debug, Default)]
pub(super) struct Scope {
    /// The kinds that `self` may be, where there is one.
    pub me: Option<KindSet>,
    /// Who `self` is, in a stat that is worked out for its owner.
    pub owner: Option<Who>,
    /// The kind whose starting stats are being worked out.
    pub starting: Option<KindId>,
    pub other: Option<KindSet>,
    pub has_ahead: bool,
    pub has_there: bool,
    /// The kind that is being put on the opening board, where later kinds are not yet.
    pub entering: Option<KindId>,
    /// What is being compiled, if it may roll no dice.
    pub no_dice_in: Option<&'static str>,
    /// What is being compiled, if it may mention only parameters.
    pub only_params_in: Option<&'static str>,
    /// What `value` means, in the `min` and `max` of a stat or counter.
    pub starting_value: Option<(Number, Origin)>,
    /// Each `let` and `it` in reach. The first is kept in the local after `other`.
    pub locals: Vec<(String, LocalSort)>,
    /// The words that a number may be given as.
    pub words: Option<Words>,
    /// Each `draw` of the statement in hand, with the local that has its card.
    pub draws: Vec<(Origin, Local)>,
    pub effect_depth: usize,
    /// The routines being written out, each with the line that uses it.
    pub routines: Vec<(String, usize)>,
}

/// What a `let` or an `it` holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum LocalSort {
    Number(Option<Words>),
    Creature(KindSet),
    /// `it`, which gives way to an author's own name.
    Member(KindSet),
    Square,
    Broken,
}

impl Scope {
    pub fn of(me: KindSet) -> Self {
        Self {
            me: Some(me),
            ..Self::default()
        }
    }

    pub fn without_dice(self, what: &'static str) -> Self {
        Self {
            no_dice_in: Some(what),
            ..self
        }
    }

    /// Its locals, with no names: they are in use, but out of reach.
    pub fn hidden_locals(&self) -> Vec<(String, LocalSort)> {
        vec![(String::new(), LocalSort::Broken); self.locals.len()]
    }

    pub fn only_params(what: &'static str) -> Self {
        Self {
            only_params_in: Some(what),
            ..Self::default()
        }
    }
}
