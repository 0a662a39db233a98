//! Every use of chance, each reported to the observer.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer, Roll, Rolled};
use crate::game::fault::Cause;
use crate::game::rules::code::Register;
use crate::game::rules::context::Step;
use crate::grid::{Spot, Spots};
use crate::quest::limits;
use crate::quest::model::{ArithmeticError, Comparison, Pool};

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    #[inline(always)]
    fn report_roll(&mut self, rolled: Rolled) {
        let roll = Roll(rolled);
        self.report(|this| Event::Rolled {
            who: this.somebody(this.context.slot(Register::SELF)),
            roll,
        });
    }

    /// Checks the size of a roll, and counts its work.
    #[inline(always)]
    fn take_dice(&mut self, count: i32, sides: i32) -> Step<(u32, u32)> {
        if !(0..=limits::DICE).contains(&count) || !(1..=limits::SIDES).contains(&sides) {
            return Err(self.context.fail(Cause::Dice(count, sides)));
        }
        self.context.spend(count as u64)?;
        Ok((count as u32, sides as u32))
    }

    #[inline(never)]
    pub(super) fn count_successes(&mut self, how: Comparison, parts: [Register; 3]) -> Step<i32> {
        let [count, most, goal] = parts.map(|part| self.context.registers[part]);
        let (count, sides) = self.take_dice(count, most)?;
        let (below, up_to) = (goal.saturating_sub(1).clamp(0, most), goal.clamp(0, most));
        let ranges = [(-1, below), (0, up_to - below), (1, most - up_to)];
        let good = ranges.iter().filter(|(order, _)| how.holds(*order, 0));
        let good = good.map(|&(_, sides)| sides as u32).sum();
        let successes = self.context.chance.successes(count, good, sides);
        self.report_roll(Rolled::Successes {
            count,
            sides,
            successes,
        });
        Ok(successes as i32)
    }

    #[inline(always)]
    pub(super) fn roll_dice(&mut self, count: i32, sides: i32) -> Step<i32> {
        let (count, sides) = self.take_dice(count, sides)?;
        let total = self.context.chance.dice(count, sides);
        self.report_roll(Rolled::Dice {
            count,
            sides,
            total,
        });
        Ok(total as i32)
    }

    #[inline(never)]
    pub(super) fn roll_pool(&mut self, count: Register, pool: Pool) -> Step<i32> {
        let (count, _) = self.take_dice(self.context.registers[count], pool.sides as i32)?;
        let total = i32::try_from(pool.value(count, self.context.chance.pool(count, pool)));
        let total = total.map_err(|_| self.context.fail(ArithmeticError::Overflow.into()))?;
        self.report_roll(Rolled::Pool { count, pool, total });
        Ok(total)
    }

    #[inline(always)]
    pub(super) fn roll_between(&mut self, least: i32, most: i32) -> Step<i32> {
        if least > most {
            return Err(self.context.fail(Cause::EmptyRange(least, most)));
        }
        let above = (self.context.chance).below(u64::from(most.abs_diff(least)) + 1);
        let result = least.wrapping_add_unsigned(above as u32);
        self.report_roll(Rolled::Between {
            least,
            most,
            result,
        });
        Ok(result)
    }

    /// A certain or impossible chance is still drawn, so that later draws keep their places.
    #[inline(always)]
    pub(super) fn comes_up(&mut self, top: u64, bottom: u64) -> bool {
        let happened = self.context.chance.happens(top, bottom);
        self.report_roll(Rolled::Chance {
            top,
            bottom,
            happened,
        });
        happened
    }

    #[inline(always)]
    pub(super) fn ratio_comes_up(&mut self, top: i32, bottom: i32) -> Step<bool> {
        if bottom <= 0 {
            return Err(self.context.fail(Cause::Chance(top, bottom)));
        }
        Ok(self.comes_up(top.clamp(0, bottom) as u64, bottom as u64))
    }

    /// One of `count` things, each of which is a `what`.
    #[inline(always)]
    pub(in crate::game::rules) fn pick(&mut self, what: &'static str, count: usize) -> usize {
        let index = self.context.chance.below(count as u64) as usize;
        if count > 1 {
            self.report_roll(Rolled::Pick { what, index, count });
        }
        index
    }

    /// The same, where each is as likely as its weight. Their total is at least 1.
    pub(in crate::game::rules) fn pick_weighted(
        &mut self,
        what: &'static str,
        weights: &[u64],
    ) -> usize {
        let (index, count) = (self.context.chance.weighted(weights), weights.len());
        self.report_roll(Rolled::Pick { what, index, count });
        index
    }

    /// One of `spots` that `accept` passes.
    #[inline(always)]
    pub(in crate::game::rules) fn pick_spot(
        &mut self,
        spots: Spots<'_>,
        accept: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        self.pick_square(spots.all.len(), move |index| spots.nth(index), accept)
    }

    /// One of `count` squares that `accept` passes.
    #[inline(always)]
    pub(in crate::game::rules) fn pick_square(
        &mut self,
        count: usize,
        square: impl Fn(usize) -> Spot,
        accept: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        let (chance, work) = (
            &mut self.context.chance,
            &mut self.context.scratch.work.done,
        );
        let spot = chance.among(
            count,
            #[inline(always)]
            move |index| {
                let spot = square(index);
                accept(spot).then_some(spot)
            },
            work,
        )?;
        if count > 1 {
            self.report_roll(Rolled::Square(self.program.layout.square(spot)));
        }
        Some(spot)
    }
}
