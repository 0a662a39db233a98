//! The player who draws evenly among the actions on offer.

use crate::game::Observer;
use crate::game::chance::{Chance, Keyed};
use crate::game::read::{Choice, Reader};

#[inline(always)]
pub(super) fn choose<C: Chance, O: Observer>(
    view: &mut Reader<'_, '_, C, O>,
    luck: &mut Keyed,
    buffer: &mut Vec<Choice>,
) -> Option<Choice> {
    let candidates = view.program.fixed_choices.as_ref().unwrap_or_else(|| {
        buffer.clear();
        for &variant in &view.rules.controls.variants {
            view.add_choices(variant, buffer);
        }
        buffer
    });
    // Drawing first and asking afterward tests one or two conditions, not all of them.
    let index = luck.among(
        candidates.len(),
        #[inline(always)]
        |index| view.is_offered(candidates[index]),
        &mut 0,
    )?;
    Some(candidates[index])
}
