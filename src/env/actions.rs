//! The fixed list of a quest's actions, and the choice that each number stands for in a game.

use std::collections::HashMap;

use super::error::{EnvError, check_limit, refuse};
use super::members::Members;
use crate::game::chance::Keyed;
use crate::game::{Choice, Reader};
use crate::grid::{Spot, Square};
use crate::quest::model::{Aim, KindId, Rules, Test, Variant};

const MOST_ACTIONS: usize = 1 << 16;

type View<'v> = Reader<'v, Keyed, ()>;

/// What one number stands for.
#[derive(Clone, Copy)]
enum Entry {
    Fixed(Choice),
    /// Aimed at the only member of a kind, which must be in sight.
    Sighted(Choice),
    /// Aimed at the member of a kind that has this place.
    Member(Variant, KindId, usize),
    Square(Variant, Spot),
}

/// Every action, in the order in which they are offered.
pub(super) struct Actions {
    /// By number.
    entries: Vec<Entry>,
    /// Those of other kinds that have the name of an earlier one, and so its number.
    namesakes: Vec<(usize, Entry)>,
    /// The first entry of each variant, with its number. The rest of its numbers follow that.
    firsts: Vec<(usize, Entry)>,
    /// Whether none has a condition or a target, so that all are on offer at every choice.
    pub are_all_offered: bool,
    pub names: Vec<String>,
}

impl Actions {
    pub fn new(rules: &Rules, members: &Members) -> Result<Self, EnvError> {
        let is_always_offered = |variant: &Variant| {
            matches!(variant.aim, Aim::Nothing | Aim::Toward(_))
                && rules.controls.actions[variant.action].when == Test::Const(true)
        };
        let mut actions = Self {
            are_all_offered: rules.controls.variants.iter().all(is_always_offered),
            entries: Vec::new(),
            namesakes: Vec::new(),
            firsts: Vec::new(),
            names: Vec::new(),
        };
        let mut known = HashMap::new();
        for &variant in &rules.controls.variants {
            let entries = entries(rules, variant, members).take(MOST_ACTIONS + 1);
            let (names, entries): (Vec<_>, Vec<_>) = entries.unzip();
            let (Some(name), Some(&entry)) = (names.first(), entries.first()) else {
                continue;
            };
            let next = actions.names.len();
            let first = *known.entry((name.clone(), names.len())).or_insert(next);
            actions.firsts.push((first, entry));
            if first == next {
                actions.entries.extend(entries);
                actions.names.extend(names);
            } else {
                actions.namesakes.extend((first..).zip(entries));
            }
            check_limit(
                "actions",
                actions.names.len() + actions.namesakes.len(),
                MOST_ACTIONS,
            )?;
        }
        if actions.names.is_empty() {
            return refuse("every action of this quest aims at a kind that never appears");
        }
        Ok(actions)
    }

    /// The choice with this number, if it is on offer.
    #[inline(always)]
    pub fn offer(&self, number: usize, view: &mut View, members: &mut Members) -> Option<Choice> {
        match self.entries[number] {
            Entry::Fixed(choice) if self.are_all_offered || view.is_offered(choice) => Some(choice),
            _ => self.find_offer(number, view, members),
        }
    }

    #[inline(never)]
    fn find_offer(&self, number: usize, view: &mut View, members: &mut Members) -> Option<Choice> {
        let namesakes = self.namesakes.iter().filter(|(same, _)| *same == number);
        let mut entries = [self.entries[number]]
            .into_iter()
            .chain(namesakes.map(|&(_, one)| one));
        entries
            .find_map(|entry| aim(entry, view, members).filter(|&choice| view.is_offered(choice)))
    }

    /// What is done in place of an action that is not on offer: the first that is.
    #[cold]
    pub fn replacement(&self, view: &mut View, members: &mut Members) -> Option<Choice> {
        let mut first: Option<(usize, Choice)> = None;
        self.each(view, members, |view, number, choice| {
            if first.is_none_or(|(least, _)| number < least) && view.is_offered(choice) {
                first = Some((number, choice));
            }
        });
        // All that is on offer may be aimed out of sight, or at members that have no place.
        let any = || view.find_choice(&view.rules().controls.variants, Reader::is_offered);
        first.map(|(_, choice)| choice).or_else(any)
    }

    /// Sets the flags of those on offer.
    pub fn mark_offers(&self, view: &mut View, members: &mut Members, mask: &mut [bool]) {
        self.each(view, members, |view, number, choice| {
            mask[number] |= view.is_offered(choice);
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
        for &(first, entry) in &self.firsts {
            match entry {
                Entry::Fixed(choice) => visit(view, first, choice),
                Entry::Sighted(_) => aim(entry, view, members)
                    .into_iter()
                    .for_each(|choice| visit(view, first, choice)),
                // One ranking serves all of the places.
                Entry::Member(variant, kind, _) => {
                    let world = view.world();
                    let targets = members.rank(world, (view.side(), world.chooser), kind);
                    for (number, target) in (first..).zip(targets) {
                        visit(view, number, Choice::new(variant, target));
                    }
                }
                Entry::Square(variant, _) => {
                    let (sees, layout) = (
                        members.lookout.sight(view.side(), view.world()),
                        &view.rules().map.layout,
                    );
                    view.find_choice(&[variant], |view, choice| {
                        let Square { row, col } = layout.square(choice.spot());
                        if sees(choice.spot()) {
                            visit(view, first + row * layout.width + col, choice);
                        }
                        false
                    });
                }
            }
        }
    }
}

/// Those of one variant, each with its name.
fn entries<'r>(
    rules: &'r Rules,
    variant: Variant,
    members: &Members,
) -> Box<dyn Iterator<Item = (String, Entry)> + 'r> {
    let (name, layout) = (rules.variant_name(variant), &rules.map.layout);
    match (variant.aim, Choice::only(variant)) {
        (Aim::At(_), Some(choice)) if members.lookout.is_needed() => {
            Box::new([(name, Entry::Sighted(choice))].into_iter())
        }
        (_, Some(choice)) => Box::new([(name, Entry::Fixed(choice))].into_iter()),
        (Aim::AtEach(kind), _) => Box::new((0..members.places(kind)).map(move |place| {
            (
                format!("{name}[{place}]"),
                Entry::Member(variant, kind, place),
            )
        })),
        _ => Box::new(layout.spots().map(move |spot| {
            let Square { row, col } = layout.square(spot);
            (format!("{name} {row},{col}"), Entry::Square(variant, spot))
        })),
    }
}

/// The choice that an entry stands for now, on offer or not.
fn aim(entry: Entry, view: &mut View, members: &mut Members) -> Option<Choice> {
    let (world, side) = (view.world(), view.side());
    let mut sees = |spot| members.lookout.sight(side, world)(spot);
    match entry {
        Entry::Fixed(choice) => Some(choice),
        Entry::Sighted(choice) => sees(world.roster[choice.target()].spot).then_some(choice),
        Entry::Square(_, spot) if !sees(spot) => None,
        Entry::Square(variant, spot) => view.find_choice(&[variant], |_, one| one.spot() == spot),
        Entry::Member(variant, kind, place) => {
            let target = members
                .rank(world, (side, world.chooser), kind)
                .nth(place)?;
            Some(Choice::new(variant, target))
        }
    }
}
