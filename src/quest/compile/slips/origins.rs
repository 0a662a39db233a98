//! Where the parts of compiled scripts were written, which the model does not keep.

use std::collections::HashMap;
use std::ptr;

use crate::quest::diagnostic::Origin;
use crate::quest::model::*;

/// The origin of each assignment's value, and of each case that has a test or a chance.
#[derive(Default)]
pub(super) struct Origins<'a> {
    assignments: HashMap<*const Effect, &'a Origin>,
    cases: HashMap<*const Case, &'a Origin>,
}

impl<'a> Origins<'a> {
    /// `written` has them in the order of compiling: turns, rules, actions, and then cheats.
    pub fn new(rules: &Rules, written: &'a [Origin]) -> Self {
        let (mut origins, mut written) = (Self::default(), written.iter());
        rules
            .scripts()
            .for_each(|script| origins.add(&script.effects, &mut written));
        debug_assert!(written.next().is_none());
        origins
    }

    fn add(&mut self, effects: &[Effect], written: &mut impl Iterator<Item = &'a Origin>) {
        for effect in effects {
            match effect {
                Effect::Assign(..) => {
                    let origin = written.next().map(|origin| (ptr::from_ref(effect), origin));
                    self.assignments.extend(origin);
                }
                Effect::First(cases) => {
                    for case in cases {
                        if !case.is_always() {
                            let origin = written.next().map(|origin| (ptr::from_ref(case), origin));
                            self.cases.extend(origin);
                        }
                        self.add(&case.effects, written);
                    }
                }
                _ => effect
                    .bodies()
                    .iter()
                    .for_each(|body| self.add(body, written)),
            }
        }
    }

    pub fn of_assignment(&self, effect: &Effect) -> &'a Origin {
        let found = self.assignments.get(&ptr::from_ref(effect));
        found.unwrap_or(&&Origin::Whole)
    }

    pub fn of_case(&self, case: &Case) -> &'a Origin {
        let found = self.cases.get(&ptr::from_ref(case));
        found.unwrap_or(&&Origin::Whole)
    }
}
