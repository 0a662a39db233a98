//! The fixed list of a quest's actions, and the choice that each number stands for in a game.

use super::error::{EnvError, check_limit, refuse};
use super::members::Members;
use crate::game::chance::Keyed;
use crate::game::{Choice, Reader};
use crate::quest::model::{Aim, KindId, Rules, Variant};

const MOST_ACTIONS: usize = 1 << 16;

type View<'v> = Reader<'v, Keyed, ()>;

/// What one number stands for.
#[derive(Clone, Copy)]
enum Entry {
    Fixed(Choice),
    /// Aimed at the member of a kind that has this place.
    Member(Variant, KindId, usize),
}

/// Every action, in the order in which they are offered.
pub(super) struct Actions {
    entries: Vec<Entry>,
    pub names: Vec<String>,
}

impl Actions {
    pub fn new(rules: &Rules, members: &Members) -> Result<Self, EnvError> {
        let (mut entries, mut names) = (Vec::new(), Vec::new());
        for &variant in &rules.controls.variants {
            let name = rules.variant_name(variant);
            if let Aim::AtEach(kind) = variant.aim {
                for place in 0..members.places(kind) {
                    entries.push(Entry::Member(variant, kind, place));
                    names.push(format!("{name}[{place}]"));
                }
            } else {
                entries.extend(Choice::only(variant).map(Entry::Fixed));
                names.push(name);
            }
            check_limit("actions", names.len(), MOST_ACTIONS)?;
        }
        if names.is_empty() {
            return refuse("every action of this quest aims at a kind that never appears");
        }
        Ok(Self { entries, names })
    }

    /// The choice with this number, if it is on offer.
    #[inline(always)]
    pub fn offer(&self, number: usize, view: &mut View, members: &mut Members) -> Option<Choice> {
        let choice = match self.entries[number] {
            Entry::Fixed(choice) => choice,
            Entry::Member(variant, kind, place) => aim(variant, kind, place, view, members)?,
        };
        view.is_offered(choice).then_some(choice)
    }

    /// What is done in place of an action that is not on offer: the first that is.
    #[cold]
    pub fn replacement(&self, view: &mut View, members: &mut Members) -> Option<Choice> {
        let mut first = None;
        self.each(view, members, |view, _, choice| {
            first = first.or_else(|| view.is_offered(choice).then_some(choice));
        });
        // All that is on offer may be aimed at members that have no place.
        first.or_else(|| view.find_choice(&view.rules().controls.variants, Reader::is_offered))
    }

    /// Sets the flags of those on offer.
    pub fn mark_offers(&self, view: &mut View, members: &mut Members, mask: &mut [bool]) {
        self.each(view, members, |view, number, choice| {
            mask[number] = view.is_offered(choice);
        });
    }

    pub fn number(&self, wanted: Choice, view: &mut View, members: &mut Members) -> Option<usize> {
        let mut found = None;
        self.each(view, members, |_, number, choice| {
            found = found.or((choice == wanted).then_some(number));
        });
        found
    }

    /// Visits each number that stands for a choice now, on offer or not.
    fn each(
        &self,
        view: &mut View,
        members: &mut Members,
        mut visit: impl FnMut(&mut View, usize, Choice),
    ) {
        let world = view.world();
        for (number, &entry) in self.entries.iter().enumerate() {
            match entry {
                Entry::Fixed(choice) => visit(view, number, choice),
                // One ranking serves this place and those after it.
                Entry::Member(variant, kind, 0) => {
                    for (number, target) in (number..).zip(members.rank(world, world.chooser, kind))
                    {
                        visit(view, number, Choice::new(variant, target));
                    }
                }
                Entry::Member(..) => {}
            }
        }
    }
}

#[inline(never)]
fn aim(
    variant: Variant,
    kind: KindId,
    place: usize,
    view: &View,
    members: &mut Members,
) -> Option<Choice> {
    let world = view.world();
    let target = members.rank(world, world.chooser, kind).nth(place)?;
    Some(Choice::new(variant, target))
}
