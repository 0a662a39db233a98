//! The player who follows the quest's script.

use crate::game::Observer;
use crate::game::chance::Chance;
use crate::game::read::{Choice, Reader};
use crate::grid::Routes;
use crate::quest::model::{NOBODY, Preference, Tactic};

/// Weighing one action takes about as long as this many simple moves.
const OFFER_EFFORT: u64 = 6;

/// The choice of the first line that has one.
#[inline(never)]
pub(crate) fn choose<C: Chance, O: Observer>(
    view: &mut Reader<'_, C, O>,
    offers: &mut Vec<Choice>,
) -> Option<Choice> {
    view.rules.controls.script.iter().find_map(|tactic| {
        let choice = follow(tactic, view, offers);
        view.context.blame(&tactic.source);
        choice
    })
}

fn follow<C: Chance, O: Observer>(
    tactic: &Tactic,
    view: &mut Reader<'_, C, O>,
    offers: &mut Vec<Choice>,
) -> Option<Choice> {
    let (me, roster) = (view.world.chooser, &view.world.roster);
    view.context.frame.begin(me, NOBODY);
    if !view.test(&tactic.when) {
        return None;
    }
    offers.clear();
    for &index in &tactic.variants {
        view.add_choices(view.rules.controls.variants[index], offers);
    }
    view.context.scratch.effort += OFFER_EFFORT * (offers.len() as u64 + 1);
    offers.retain(|&choice| view.is_offered(choice));
    let first = *offers.first()?;
    view.context.frame.begin(me, NOBODY);
    let (place, bounds) = match &tactic.preference {
        Preference::First => return Some(first),
        Preference::Target(targets) => {
            let mut offers = offers.iter().copied();
            return offers.find(|choice| view.is_among(choice.target, targets));
        }
        Preference::Toward(place, bounds) | Preference::Away(place, bounds) => (place, *bounds),
    };
    let (here, layout) = (roster[me].spot, &view.rules.map.layout);
    let steps = (offers.iter())
        .filter_map(|&choice| Some((choice, layout.step(here, choice.direction()?))));
    view.with_routes(place, me, bounds, |routes: &Routes| {
        match tactic.preference {
            Preference::Toward(..) => routes.nearer(here, steps),
            _ => routes.farther(here, steps),
        }
    })
}
