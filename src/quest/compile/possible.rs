//! What can never happen in a quest, judged without playing it. In doubt, it can happen.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use crate::grid::{Routes, Spot};
use crate::quest::limits;
use crate::quest::model::*;

/// The least and the most that a number can be.
type Span = (i64, i64);

const ANY: Span = (i32::MIN as i64, i32::MAX as i64);

/// A quest, and what some of its effects can change.
pub(super) struct Possible<'a> {
    rules: &'a Rules,
    writes: &'a Writes,
    /// The kinds that can ever be on the board.
    pub appearing: KindSet,
    /// Where a member of each kind on the opening board starts.
    starts: HashMap<KindId, &'a Place>,
    /// Whether each region that has been asked about has an open square.
    open_regions: RefCell<HashMap<Zone, bool>>,
    /// How many more squares may be searched, so that checking a huge quest stays quick.
    search_budget: Cell<usize>,
}

impl<'a> Possible<'a> {
    pub fn new(rules: &'a Rules, writes: &'a Writes) -> Self {
        let cast = rules.cast.iter().map(|entrance| entrance.kind);
        let reserves = rules.reinforcements.iter().map(|reserve| reserve.kind);
        Self {
            rules,
            writes,
            appearing: cast.chain(reserves).collect::<KindSet>() | writes.spawned,
            starts: rules.cast.iter().map(|e| (e.kind, &*e.at)).collect(),
            open_regions: RefCell::default(),
            search_budget: 10_000_000.into(),
        }
    }

    pub fn can_move(&self, kinds: KindSet) -> bool {
        kinds.overlaps(self.writes.moved)
    }

    pub fn can_die(&self, kinds: KindSet) -> bool {
        let health = self.rules.health;
        kinds
            .iter()
            .any(|kind| health.is_some_and(|health| self.is_written(kind, health)))
    }

    /// Whether the ending at this place in the file can come about.
    pub fn can_end(&self, ending: usize) -> bool {
        self.writes.endings.contains(&ending) || self.can_be(&self.rules.endings[ending].when, true)
    }

    fn is_written(&self, kind: KindId, stat: StatId) -> bool {
        self.writes.stats[usize::from(kind)] >> stat & 1 == 1
    }

    /// Whether a creature can ever stand in `zone`.
    pub fn can_stand_in(&self, zone: Zone) -> bool {
        let map = &self.rules.map;
        match zone {
            Zone::Terrain(terrain) => {
                let exists =
                    !map.squares(zone).is_empty() || self.writes.terrains.contains(&terrain);
                exists && !map.blocks(terrain)
            }
            Zone::Region(_) => {
                let is_open = |&spot: &Spot| !map.blocks(map.terrain[spot]);
                let mut known = self.open_regions.borrow_mut();
                let search = || map.squares(zone).iter().any(is_open);
                !self.writes.terrains.is_empty() || *known.entry(zone).or_insert_with(search)
            }
        }
    }

    /// Whether `test` can ever have the value `wanted`.
    pub fn can_be(&self, test: &Test, wanted: bool) -> bool {
        match test {
            Test::Const(holds) => *holds == wanted,
            Test::Not(inner) => self.can_be(inner, !wanted),
            Test::All(tests) | Test::Any(tests) => {
                if matches!(test, Test::All(_)) == wanted {
                    tests.iter().all(|test| self.can_be(test, wanted))
                } else {
                    tests.iter().any(|test| self.can_be(test, wanted))
                }
            }
            Test::Compare(how, a, b) => {
                let how = if wanted { *how } else { how.opposite() };
                let (a, b) = (self.span(a), self.span(b));
                (how.holds(0, 1) && a.0 < b.1)
                    || (how.holds(1, 0) && a.1 > b.0)
                    || (how.holds(0, 0) && a.0 <= b.1 && b.0 <= a.1)
            }
            Test::Alive(Who::Fixed(slot)) if !wanted => {
                self.can_go(KindSet::only(self.rules.unique_kind(*slot)))
            }
            Test::Exists(group) if wanted => {
                let filter = group.filter.as_deref();
                group.kinds.overlaps(self.appearing) && filter.is_none_or(|f| self.can_be(f, true))
            }
            Test::Exists(group @ Group { filter: None, .. }) => {
                let mut cast = self.starts.keys().copied();
                let is_rolled = |kind| self.rules.kind(kind).rolled_count.is_some();
                cast.all(|kind| {
                    !group.kinds.has(kind) || is_rolled(kind) || self.can_go(KindSet::only(kind))
                })
            }
            Test::At(Point::Of(who), Place::Zone(zone)) if wanted => {
                self.can_stand_in(*zone) && self.can_reach(who, *zone)
            }
            Test::Beside(Point::Of(who), Place::Zone(zone)) if wanted => self.can_reach(who, *zone),
            _ => true,
        }
    }

    fn can_go(&self, kinds: KindSet) -> bool {
        self.can_die(kinds) || kinds.overlaps(self.writes.removed)
    }

    /// Whether a walk leads from a creature's start into `zone`, or up to it.
    fn can_reach(&self, who: &Who, zone: Zone) -> bool {
        let Who::Fixed(slot) = who else { return true };
        let (kind, map) = (self.rules.unique_kind(*slot), &self.rules.map);
        let starts = match self.starts.get(&kind) {
            Some(Place::Point(Point::Fixed(spot))) => std::slice::from_ref(spot),
            Some(Place::Zone(start)) => map.squares(*start),
            _ => return true,
        };
        let area = map.layout.height * map.layout.width;
        let Some(budget) = self.search_budget.get().checked_sub(area) else {
            return true;
        };
        if self.writes.jumped.has(kind) || !self.writes.terrains.is_empty() {
            return true;
        }
        self.search_budget.set(budget);
        let mut routes = Routes::new(&map.layout);
        let is_open = |spot: Spot| !map.blocks(map.terrain[spot]);
        routes.start(map.squares(zone), is_open);
        let farthest = if self.writes.moved.has(kind) {
            u32::MAX
        } else {
            1
        };
        starts.iter().any(|&spot: &Spot| {
            routes.reach(spot, is_open);
            routes
                .steps_from(spot)
                .is_some_and(|steps| steps <= farthest)
        })
    }

    /// The least and the most that `number` can be.
    pub fn span(&self, number: &Number) -> Span {
        let of_range = |range: Range| (range.min.into(), range.max.into());
        let of_variable = |variable: &Variable, written: bool| match variable.start {
            Number::Const(start) if !written => (start.into(), start.into()),
            _ => of_range(variable.range),
        };
        match number {
            Number::Const(value) => ((*value).into(), (*value).into()),
            Number::Counter(counter) => of_variable(
                &self.rules.counters[usize::from(*counter)].variable,
                self.writes.counters.contains(counter),
            ),
            Number::Stat(Who::Fixed(slot), stat) => {
                let kind = self.rules.unique_kind(*slot);
                let variable = self.rules.kinds[usize::from(kind)].variable(*stat);
                variable.map_or(ANY, |v| of_variable(v, self.is_written(kind, *stat)))
            }
            Number::Truth(_) => (0, 1),
            Number::Count(group) if !group.kinds.overlaps(self.appearing) => (0, 0),
            Number::CountSquares(place) => match **place {
                Place::Zone(zone) if self.writes.terrains.is_empty() => {
                    let count = self.rules.map.squares(zone).len() as i64;
                    (count, count)
                }
                _ => (0, ANY.1),
            },
            Number::Turn | Number::Count(_) | Number::Distance(_) | Number::Walk(_) => (0, ANY.1),
            Number::Dice(size) => {
                let (count, sides) = (self.span(&size[0]), self.span(&size[1]));
                (
                    count.0.max(0),
                    count.1.clamp(0, ANY.1) * sides.1.clamp(0, ANY.1),
                )
            }
            Number::Pool(count, pool) => {
                let count = self.span(count).1.clamp(0, limits::DICE.into()) as u32;
                let most =
                    pool.kept(count).len() as u64 * u64::from(pool.sides * pool.most_rolls());
                (pool.value(count, 0), pool.value(count, most))
            }
            Number::Successes(_, parts) => (0, self.span(&parts[0]).1.max(0)),
            Number::If(_, branches) => self.span_of_any(&**branches),
            Number::Item(_, list) => self.span_of_any(list),
            Number::Between(ends) => (self.span(&ends[0]).0, self.span(&ends[1]).1),
            Number::Arithmetic(operator, operands) => {
                // A number past this range is a fault.
                let [a, b] = operands.each_ref().map(|operand| {
                    let (least, most) = self.span(operand);
                    (least.clamp(ANY.0, ANY.1), most.clamp(ANY.0, ANY.1))
                });
                let corners = |apply: fn(i64, i64) -> i64| {
                    let all =
                        [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| apply(a, b));
                    (
                        all.into_iter().fold(i64::MAX, i64::min),
                        all.into_iter().fold(i64::MIN, i64::max),
                    )
                };
                match operator {
                    Operator::Add => corners(|a, b| a + b),
                    Operator::Subtract => corners(|a, b| a - b),
                    Operator::Multiply => corners(|a, b| a * b),
                    Operator::Divide if b.0 > 0 => corners(i64::div_euclid),
                    Operator::Modulo if b.0 > 0 => (0, b.1 - 1),
                    Operator::Min => corners(i64::min),
                    Operator::Max => corners(i64::max),
                    _ => ANY,
                }
            }
            _ => ANY,
        }
    }

    fn span_of_any(&self, numbers: &[Number]) -> Span {
        let spans = numbers.iter().map(|number| self.span(number));
        spans
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or(ANY)
    }
}
