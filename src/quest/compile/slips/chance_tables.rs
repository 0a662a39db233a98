//! Entries that read as the shares of one roll, though each is rolled for by itself.

use std::mem::discriminant;

use num_traits::{CheckedAdd, CheckedMul};

use super::gcd;
use super::origins::Origins;
use crate::quest::compile::Compiler;
use crate::quest::limits;
use crate::quest::model::*;

/// Three chances of 33% are meant to make a whole too.
const NEARLY_WHOLE: Fraction = Fraction::new_raw(99, 100);
const MOST_LISTED: usize = 6;

impl Compiler<'_> {
    pub(super) fn warn_of_chance_tables(&self, origins: &Origins<'_>) {
        for script in self.rules.scripts() {
            self.check_tables(&script.effects, origins);
        }
    }

    fn check_tables(&self, effects: &[Effect], origins: &Origins<'_>) {
        self.check_separate_chances(effects, origins);
        for effect in effects {
            match effect {
                Effect::First(cases) => {
                    let entries = with_chained(cases);
                    self.check_chances(&entries, origins);
                    self.check_dice(&entries, origins);
                    for entry in entries {
                        self.check_tables(&entry.effects, origins);
                    }
                }
                _ => effect
                    .bodies()
                    .iter()
                    .for_each(|body| self.check_tables(body, origins)),
            }
        }
    }

    /// Chances of 60%, 30% and 10% in a `first`.
    fn check_chances(&self, entries: &[&Case], origins: &Origins<'_>) {
        let mut left = entries.len();
        for run in entries.chunk_by(|a, b| belong_together(a, b)) {
            left -= run.len();
            let Some(table) = Table::of(run) else {
                continue;
            };
            let is_slip = match table.total {
                total if total > Fraction::ONE => false,
                // With an entry after a whole, the author knows that all of them can fail.
                total if total >= NEARLY_WHOLE => left == 0,
                _ => run.iter().all(|entry| are_alike(entry, run[0])) && !table.is_worked_out(),
            };
            if is_slip {
                let (shares, none) = table.shares();
                let message = format!(
                    "each of these chances is tried only if those before it fail, so they come up \
                    {} of the time, and none of them {}",
                    listed(shares.into_iter().map(percent)),
                    percent(none),
                );
                let problem = origins.of_case(run[0]).problem(message);
                self.reporter.warn(problem.help(table.as_one_roll()));
            }
        }
    }

    /// The same in a plain list, where each entry sets one number.
    fn check_separate_chances(&self, effects: &[Effect], origins: &Origins<'_>) {
        let together = |a: &Effect, b: &Effect| {
            let both = lone_setter(a).zip(lone_setter(b));
            both.is_some_and(|(a, b)| belong_together(a, b) && are_alike(a, b))
        };
        for run in effects.chunk_by(together) {
            let run = Vec::from_iter(run.iter().filter_map(lone_setter));
            if let Some(table) = Table::of(&run).filter(|table| table.total == Fraction::ONE) {
                let message = "these chances add up to 100%, but each is rolled by itself, \
                    so several may come up, or none";
                let problem = origins.of_case(run[0]).problem(message);
                let help = format!("put them under `first`; {}", table.as_one_roll());
                self.reporter.warn(problem.help(help));
            }
        }
    }

    /// Conditions such as `1d6 <= 3` and `1d6 <= 5` in a `first`.
    fn check_dice(&self, entries: &[&Case], origins: &Origins<'_>) {
        let rolls_again = |pair: &&[&Case]| match (&pair[0].test, &pair[1].test) {
            (
                Some(first @ Test::Compare(_, dice, Number::Const(_))),
                Some(second @ Test::Compare(_, roll, _)),
            ) => first != second && dice_of(roll) == Some(dice),
            _ => false,
        };
        if let Some(pair) = entries.windows(2).find(rolls_again) {
            let message =
                "this rolls its dice afresh: it does not read the roll of the entry before";
            let help = "to read one roll, put \"let roll = ...\" with those dice before these \
                entries, and write `roll` in each `if`";
            let problem = origins.of_case(pair[1]).problem(message);
            self.reporter.warn(problem.help(help));
        }
    }
}

/// Two or more fixed chances.
struct Table {
    chances: Vec<Fraction>,
    total: Fraction,
}

impl Table {
    fn of(entries: &[&Case]) -> Option<Self> {
        let chances: Vec<Fraction> = entries.iter().map(|e| chance(e)).collect::<Option<_>>()?;
        let total = (chances.iter()).try_fold(Fraction::ZERO, |sum, c| sum.checked_add(c))?;
        let possible = chances.iter().filter(|&&chance| chance > Fraction::ZERO);
        (possible.count() > 1).then_some(Self { chances, total })
    }

    /// How often each comes up when they are tried in turn, and how often none does.
    fn shares(&self) -> (Vec<f64>, f64) {
        let mut left = 1.0;
        let shares = Vec::from_iter(self.chances.iter().map(|&chance| {
            let share = left * decimal(chance);
            left -= share;
            share
        }));
        (shares, left)
    }

    /// Whether trying them in turn gives shares as round as they are, as 1/3 and then 1/2 does.
    fn is_worked_out(&self) -> bool {
        let mut left = Fraction::ONE;
        let shares = self.chances.iter().map(|chance| {
            let share = left.checked_mul(chance)?;
            left = left.checked_mul(&(Fraction::ONE - chance))?;
            Some(share)
        });
        let shares: Option<Vec<Fraction>> = shares.collect();
        let sides = shares.as_deref().and_then(die_for);
        sides.is_some_and(|sides| die_for(&self.chances).is_none_or(|written| sides <= written))
    }

    /// How to write them as shares of one roll.
    fn as_one_roll(&self) -> String {
        let sides = match die_for(&self.chances).unwrap_or(limits::SIDES.into()) {
            sides if 100 % sides == 0 => 100,
            sides => sides,
        };
        let mut sum = 0.0;
        let tests = self.chances.iter().map(|&chance| {
            sum += decimal(chance);
            format!("if = \"roll <= {:.0}\"", sum * sides as f64)
        });
        format!(
            "write `pick` with a `weight` for each; or for shares of one roll, put \"let roll = 1d{sides}\" before them, and in place of \
            the chances write {}",
            listed(tests)
        )
    }
}

/// The fewest sides of a die that can give each of `chances`.
fn die_for(chances: &[Fraction]) -> Option<i64> {
    chances.iter().try_fold(1, |sides: i64, chance| {
        let sides = sides.checked_mul(chance.denom() / gcd(sides, *chance.denom()))?;
        (sides <= limits::SIDES.into()).then_some(sides)
    })
}

/// The cases, followed by those of an `else` that only chooses again.
fn with_chained(cases: &[Case]) -> Vec<&Case> {
    if let [earlier @ .., last] = cases
        && let [Effect::First(more)] = &last.effects[..]
        && last.is_always()
    {
        return earlier.iter().chain(with_chained(more)).collect();
    }
    cases.iter().collect()
}

/// Its chance, if that is fixed and can fail.
fn chance(case: &Case) -> Option<Fraction> {
    match case.chance {
        Some(Likelihood::Fixed(top, of)) if top < of => Some(Fraction::new(top as i64, of as i64)),
        _ => None,
    }
}

fn belong_together(a: &Case, b: &Case) -> bool {
    a.test == b.test && chance(a).is_some() && chance(b).is_some()
}

/// What a case does first, besides telling of it.
fn deed(case: &Case) -> Option<&Effect> {
    (case.effects.iter()).find(|effect| !matches!(effect, Effect::Say(_)))
}

/// Whether they do one thing with different values, as the rows of a table do.
fn are_alike(a: &Case, b: &Case) -> bool {
    match (deed(a), deed(b)) {
        (Some(Effect::Assign(a, ..)), Some(Effect::Assign(b, ..))) => a.number() == b.number(),
        (Some(a @ (Effect::Spawn(..) | Effect::Change(..))), Some(b)) => {
            discriminant(a) == discriminant(b)
        }
        _ => false,
    }
}

/// The only case of `effect`, if it gives a number a new value.
fn lone_setter(effect: &Effect) -> Option<&Case> {
    let Effect::First(cases) = effect else {
        return None;
    };
    let sets = |case: &&Case| matches!(deed(case), Some(Effect::Assign(_, None, _)));
    cases.first().filter(|_| cases.len() == 1).filter(sets)
}

/// The dice of a roll such as `1d20 + 4`.
fn dice_of(roll: &Number) -> Option<&Number> {
    match roll {
        Number::Dice(_) | Number::Pool(..) | Number::Between(_) => Some(roll),
        Number::Arithmetic(Operator::Add | Operator::Subtract, operands) => dice_of(&operands[0]),
        _ => None,
    }
}

fn percent(share: f64) -> String {
    format!("{}%", (share * 10_000.0).round() / 100.0)
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items.take(MOST_LISTED + 1));
    let last = items.pop().unwrap_or_default();
    match items.len() {
        MOST_LISTED => format!("{} and so on", items.join(", ")),
        _ => format!("{} and {last}", items.join(", ")),
    }
}
