//! The player who follows what the solver found.

use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use crate::game::chance::Chance;
use crate::game::{Choice, Observer, Packer, Reader, Scenario};
use crate::quest::{Objective, digest};

/// What to do in one state, with this many turns left after the one in hand, or more.
#[derive(Clone, Copy)]
pub(crate) struct Ruling {
    pub turns_left: u32,
    /// Its place among the actions on offer.
    pub action: u32,
}

/// The best play that [`Solver::policy`](crate::Solver::policy) found for one scenario. Cloning it
/// is cheap. It plays any load of the same quest text with the same settings, and with any other
/// it gives a [`Fault`](crate::Fault).
#[derive(Clone)]
pub struct Policy(Arc<Table>);

/// The rulings of a policy.
struct Table {
    objective: Objective,
    packer: Packer,
    /// The turn by whose end the objective is counted.
    deadline: Option<u32>,
    /// By packed state, with the fewest turns left first.
    rulings: HashMap<Box<[u8]>, Box<[Ruling]>>,
    digest: OnceLock<u64>,
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Policy({} states)", self.0.rulings.len())
    }
}

impl Policy {
    pub(crate) fn new<'s>(
        objective: &Objective,
        packer: &Packer,
        deadline: Option<u32>,
        rulings: impl Iterator<Item = (&'s [u8], Vec<Ruling>)>,
    ) -> Self {
        Self(Arc::new(Table {
            objective: objective.clone(),
            packer: packer.clone(),
            deadline,
            rulings: rulings
                .map(|(state, all)| (state.into(), all.into()))
                .collect(),
            digest: OnceLock::new(),
        }))
    }

    /// A hash of its rulings, which tells it from other policies for the same quest.
    pub(crate) fn digest(&self) -> u64 {
        let one = |(state, rulings): (&[u8], &[Ruling])| {
            let numbers = rulings.iter().flat_map(|r| [r.turns_left, r.action]);
            digest([state, &Vec::from_iter(numbers.flat_map(u32::to_le_bytes))])
        };
        let deadline = self.0.deadline.map_or(u64::MAX, u64::from);
        // A sum does not depend on the order of the table.
        let all = (self.0.rulings.iter()).map(|(state, rulings)| one((state, rulings)));
        *(self.0.digest).get_or_init(|| all.fold(deadline, u64::wrapping_add))
    }

    pub(crate) fn objective(&self) -> &Objective {
        &self.0.objective
    }

    pub(crate) fn is_for(&self, scenario: &Scenario) -> bool {
        self.0.packer.rules().fingerprint == scenario.rules().fingerprint
    }

    /// Its choice, if it has one here. The game must be of the quest that it [is for](Self::is_for).
    #[inline(never)]
    pub(super) fn choose<C: Chance, O: Observer>(
        &self,
        view: &mut Reader<'_, C, O>,
    ) -> Option<Choice> {
        let Table {
            packer,
            deadline,
            rulings,
            ..
        } = &*self.0;
        let turns_left = deadline.map_or(Some(0), |last| last.checked_sub(view.world().turn))?;
        let mut state = Vec::with_capacity(64);
        packer.pack(view.world(), &mut state);
        let ruling = rulings
            .get(&state[..])?
            .iter()
            .rfind(|ruling| ruling.turns_left <= turns_left)?;
        let offers = view.offers(&view.rules().controls.variants);
        offers.get(ruling.action as usize).copied()
    }
}
