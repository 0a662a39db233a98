//! The player who follows what the solver found.

use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use crate::game::chance::Chance;
use crate::game::read::{Choice, Reader};
use crate::game::{Observer, Packer};

/// What to do in one state, with this many turns left after the one in hand, or more.
#[derive(Clone, Copy)]
pub(crate) struct Ruling {
    pub turns_left: u32,
    /// Its place among the actions on offer.
    pub action: u32,
}

/// The best play that [`Solver::policy`](crate::Solver::policy) found for one scenario. Cloning it
/// is cheap. In a game of a quest that was loaded separately it has nothing to say.
#[derive(Clone)]
pub struct Policy(Arc<Book>);

/// The rulings of a policy.
struct Book {
    packer: Packer,
    /// The turn by whose end a win counts.
    deadline: Option<u32>,
    /// By packed state, with the fewest turns left first.
    rulings: HashMap<Box<[u8]>, Box<[Ruling]>>,
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Policy({} states)", self.0.rulings.len())
    }
}

impl Policy {
    pub(crate) fn new<'s>(
        packer: &Packer,
        deadline: Option<u32>,
        rulings: impl Iterator<Item = (&'s [u8], Vec<Ruling>)>,
    ) -> Self {
        Self(Arc::new(Book {
            packer: packer.clone(),
            deadline,
            rulings: rulings
                .map(|(state, all)| (state.into(), all.into()))
                .collect(),
        }))
    }

    /// Its choice, if it has one here.
    #[inline(never)]
    pub(super) fn choose<C: Chance, O: Observer>(
        &self,
        view: &mut Reader<'_, C, O>,
    ) -> Option<Choice> {
        let Book {
            packer,
            deadline,
            rulings,
        } = &*self.0;
        if !std::ptr::eq(packer.rules(), view.rules) {
            return None;
        }
        let turns_left = deadline.map_or(Some(0), |last| last.checked_sub(view.world.turn))?;
        let mut state = Vec::with_capacity(64);
        packer.pack(view.world, &mut state);
        let ruling = rulings
            .get(&state[..])?
            .iter()
            .rfind(|ruling| ruling.turns_left <= turns_left)?;
        let offers = view.offers(&view.rules.controls.variants);
        offers.get(ruling.action as usize).copied()
    }
}
