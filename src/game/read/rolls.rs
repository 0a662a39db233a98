//! Every use of chance, each reported to the observer.

use super::Reader;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer, Roll, Rolled};
use crate::game::fault::Cause;
use crate::grid::{Spot, Spots};
use crate::quest::limits;
use crate::quest::model::{Likelihood, Number, SELF};

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    #[inline(always)]
    fn report_roll(&mut self, rolled: Rolled) {
        let roll = Roll(rolled);
        self.report(|this| Event::Rolled {
            who: this.somebody(this.context.frame.get(SELF)),
            roll,
        });
    }

    #[inline]
    pub fn roll_dice(&mut self, count: i32, sides: i32) -> i32 {
        if !(0..=limits::DICE).contains(&count) || !(1..=limits::SIDES).contains(&sides) {
            return self.context.fail(Cause::Dice(count, sides));
        }
        if !self.context.spend(count as usize) {
            return 0;
        }
        let (count, sides) = (count as u32, sides as u32);
        let total = self.context.chance.dice(count, sides);
        self.report_roll(Rolled::Dice {
            count,
            sides,
            total,
        });
        total as i32
    }

    #[inline(always)]
    pub fn roll_between(&mut self, least: i32, most: i32) -> i32 {
        if least > most {
            return self.context.fail(Cause::EmptyRange(least, most));
        }
        let above = self
            .context
            .chance
            .below(u64::from(most.abs_diff(least)) + 1);
        let result = least.wrapping_add_unsigned(above as u32);
        self.report_roll(Rolled::Between {
            least,
            most,
            result,
        });
        result
    }

    /// A certain or impossible chance is still drawn, so that later draws keep their places.
    #[inline]
    pub fn happens(&mut self, likelihood: &Likelihood) -> bool {
        let (top, bottom) = match likelihood {
            Likelihood::Fixed(top, bottom) => (*top, *bottom),
            Likelihood::Ratio(top, bottom) => self.ratio(top, bottom),
        };
        self.comes_up(top, bottom)
    }

    #[inline(always)]
    pub fn comes_up(&mut self, top: u64, bottom: u64) -> bool {
        let happened = self.context.chance.happens(top, bottom);
        self.report_roll(Rolled::Chance {
            top,
            bottom,
            happened,
        });
        happened
    }

    #[inline(never)]
    fn ratio(&mut self, top: &Number, bottom: &Number) -> (u64, u64) {
        let (top, bottom) = (self.number(top), self.number(bottom));
        if bottom <= 0 {
            self.context.fail(Cause::Chance(top, bottom));
            return (0, 1);
        }
        (top.clamp(0, bottom) as u64, bottom as u64)
    }

    /// One of `count` things, each of which is a `what`.
    #[inline(always)]
    pub fn pick(&mut self, what: &'static str, count: usize) -> usize {
        let index = self.context.chance.below(count as u64) as usize;
        if count > 1 {
            self.report_roll(Rolled::Pick { what, index, count });
        }
        index
    }

    /// One of `spots` that `accept` passes.
    #[inline(always)]
    pub fn pick_spot(&mut self, spots: Spots<'_>, accept: impl Fn(Spot) -> bool) -> Option<Spot> {
        self.pick_square(spots.all.len(), |index| spots.nth(index), accept)
    }

    /// One of `count` squares that `accept` passes.
    #[inline(always)]
    pub fn pick_square(
        &mut self,
        count: usize,
        square: impl Fn(usize) -> Spot,
        accept: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        let (chance, scratch) = (&mut self.context.chance, &mut self.context.scratch);
        let spot = square(chance.among(count, |index| accept(square(index)), &mut scratch.work)?);
        if count > 1 {
            self.report_roll(Rolled::Square(self.rules.map.layout.square(spot)));
        }
        Some(spot)
    }
}
