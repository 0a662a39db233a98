//! The player who draws evenly among the actions on offer.

use crate::game::chance::{Chance, Keyed};
use crate::game::{Choice, Observer, Reader};

#[inline(always)]
pub(super) fn choose<C: Chance, O: Observer>(
    view: &mut Reader<'_, C, O>,
    luck: &mut Keyed,
    buffer: &mut Vec<Choice>,
) -> Option<Choice> {
    let candidates: &[Choice] = match &view.program.fixed_choices {
        Some(fixed) => fixed,
        None => list_candidates(&mut view.lend(), buffer),
    };
    // Drawing first and asking afterward tests one or two conditions, not all of them.
    for _ in 0..candidates.len() {
        let choice = candidates[luck.below(candidates.len() as u64) as usize];
        if view.is_offered(choice) {
            return Some(choice);
        }
    }
    draw_among_offers(&mut view.lend(), *luck, buffer)
}

#[inline(never)]
fn list_candidates<'b, C: Chance, O: Observer>(
    view: &mut Reader<'_, C, O>,
    buffer: &'b mut Vec<Choice>,
) -> &'b [Choice] {
    buffer.clear();
    view.find_choice(&view.rules().controls.variants, |_, choice| {
        buffer.push(choice);
        false
    });
    view.context.count(buffer.len() as u64);
    buffer
}

#[inline(never)]
fn draw_among_offers<C: Chance, O: Observer>(
    view: &mut Reader<'_, C, O>,
    mut luck: Keyed,
    buffer: &mut Vec<Choice>,
) -> Option<Choice> {
    list_candidates(view, buffer);
    buffer.retain(|&choice| view.is_offered(choice));
    let pick = luck.below(buffer.len().max(1) as u64);
    buffer.get(pick as usize).copied()
}
