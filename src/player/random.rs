//! The player who draws evenly among the actions on offer.

use crate::game::Observer;
use crate::game::chance::{Chance, Keyed};
use crate::game::read::{Choice, Reader};

#[inline]
pub(super) fn choose<C: Chance, O: Observer>(
    view: &mut Reader<'_, '_, C, O>,
    luck: &mut Keyed,
    candidates: &mut Vec<Choice>,
) -> Option<Choice> {
    candidates.clear();
    for &variant in &view.rules.controls.variants {
        view.add_choices(variant, candidates);
    }
    // Drawing first and asking afterward tests one or two conditions, not all of them.
    let index = luck.among(candidates.len(), |index| view.is_offered(candidates[index]))?;
    Some(candidates[index])
}
