//! Dice, as they are written and as `roll` makes them.

use super::Compiler;
use super::expression::Term;
use super::value::Value;
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::limits;
use crate::quest::model::{Comparison, Keep, Number};
use crate::quest::syntax::Form;
use crate::quest::syntax::dice::Dice;

impl Compiler<'_> {
    pub fn check_dice_allowed(&self, origin: &Origin) -> Checked<()> {
        let Some(what) = self.scope.no_dice_in else {
            return Ok(());
        };
        let problem = origin.problem(format!("{what} may roll no dice"));
        let help = "looking must not change the game: roll in an effect, and keep the result \
            in a stat, a counter or a `let`";
        self.refuse(problem.help(help))
    }

    /// `count` is their number, if that is worked out.
    pub fn written_dice(
        &self,
        dice: Dice,
        count: Option<Number>,
        origin: &Origin,
    ) -> Checked<Value> {
        let count = count.unwrap_or(Number::Const(dice.count.unwrap_or(1)));
        let pool = dice.pool;
        let plain = self.dice(count.clone(), Number::Const(pool.sides as i32), origin)?;
        let slip = match (pool.keep, dice.count.map(|count| count as u32)) {
            _ if pool.is_plain() => return Ok(plain),
            _ if pool.explodes && pool.sides == 1 => "a die of one side cannot explode",
            (Keep::Highest(kept) | Keep::Lowest(kept), Some(count)) if kept > count => {
                "this keeps more dice than it rolls"
            }
            (_, Some(count @ 1..)) if pool.kept(count).is_empty() => "this keeps none of its dice",
            _ => return Ok(Value::Number(Number::Pool(Box::new(count), pool))),
        };
        self.refuse(origin.problem(slip))
    }

    /// `count(5d6 >= 5)`.
    pub fn successes(
        &mut self,
        how: Comparison,
        dice: Term<'_>,
        goal: Term<'_>,
    ) -> Checked<Number> {
        let (pool, goal) = (self.number(dice), self.number(goal));
        let Number::Dice(size) = pool? else {
            let problem = dice
                .origin()
                .problem("only plain dice are counted one by one");
            let help = "write count(5d6 >= 5), count((n)d6 >= 5), or count(group where ...)";
            return self.reporter.fail(problem.help(help));
        };
        let [count, sides] = *size;
        Ok(Number::Successes(how, Box::new([count, sides, goal?])))
    }

    /// Other tools read `5d6 >= 5` as a count of the dice that reach 5.
    pub fn warn_of_compared_pool(&self, how: Comparison, left: Term<'_>, right: Term<'_>) {
        if let (Form::Dice(dice, worked_out), Form::Literal(goal)) =
            (&left.expr.form, &right.expr.form)
            && (worked_out.is_some() || dice.count > Some(2))
            && dice.pool.is_plain()
            && [Comparison::AT_LEAST, Comparison::GREATER].contains(&how)
            && *goal <= i64::from(dice.pool.sides).into()
        {
            let problem = left
                .origin()
                .problem("this compares the total of these dice");
            let help = "to count the dice that succeed, write count(...) round the comparison";
            self.reporter.warn(problem.help(help));
        }
    }

    pub fn dice(&self, count: Number, sides: Number, origin: &Origin) -> Checked<Value> {
        self.check_dice_allowed(origin)?;
        let outside = |size: &Number, least, most| match size {
            Number::Const(size) => !(least..=most).contains(size),
            _ => false,
        };
        if outside(&count, 0, limits::DICE) || outside(&sides, 1, limits::SIDES) {
            let (dice, sides) = (limits::DICE, limits::SIDES);
            let message = format!("the limit of a roll is {dice} dice, of 1 to {sides} sides");
            return self.refuse(origin.problem(message));
        }
        Ok(Value::Number(Number::Dice(Box::new([count, sides]))))
    }
}
