//! `pick`: one of several effects, by weight.

use super::expression::Term;
use super::scope::LocalSort;
use super::value::{arithmetic, compare};
use super::{Compiler, collect_all};
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::model::*;

/// How likely an entry is: a fixed part, times one that may change as the game goes.
type Weight = (Fraction, Number);

impl Compiler<'_> {
    /// It becomes a `let` of the place of the entry that is drawn, and a `first` on that.
    pub fn pick(&mut self, list: &Node) -> Checked<Vec<Effect>> {
        let weights = collect_all(list.items().iter().map(|entry| self.weight(entry)));
        let local = self.next_local(&list.origin)?;
        self.scope
            .locals
            .push((String::new(), LocalSort::Number(None)));
        let cases = collect_all((0..).zip(list.items()).map(|(place, entry)| {
            self.effect_origins.push(entry.origin.clone());
            Ok(Case {
                test: Some(compare(
                    Comparison::EQUAL,
                    Number::Local(local),
                    Number::Const(place),
                )),
                chance: None,
                effects: self.effects(&entry.without(&["weight", "if"]))?,
            })
        }));
        self.scope.locals.pop();
        let Some(weights) = whole_weights(weights?) else {
            let message = "these weights need more than 9 digits to be whole numbers";
            return self.refuse(list.origin.problem(message));
        };
        let drawn = Binding::Number(Number::Weighted(weights));
        Ok(vec![Effect::Let(local, drawn), Effect::First(cases?)])
    }

    fn weight(&mut self, entry: &Node) -> Checked<Weight> {
        if let Some(chance) = entry.entry("chance") {
            let message = "an entry of `pick` has a `weight`, and no `chance`";
            return self.fail(&chance.origin, message);
        }
        self.refuse_repeats(entry, "pick")?;
        let test = self.condition(entry);
        let (fixed, changing) = match entry.get("weight") {
            Some(node) => {
                self.with_term(node, |this, term| this.unfolded(term, Self::weight_of))?
            }
            None => (Fraction::ONE, Number::Const(1)),
        };
        Ok(match test? {
            Test::Const(true) => (fixed, changing),
            test => (
                fixed,
                Number::If(Box::new(test), Box::new([changing, Number::Const(0)])),
            ),
        })
    }

    fn weight_of(&mut self, term: Term<'_>) -> Checked<Weight> {
        match self.exact(term)? {
            Some(fixed) if fixed < Fraction::ZERO => {
                self.refuse(term.origin().problem("a weight cannot be below 0"))
            }
            Some(fixed) => Ok((fixed, Number::Const(1))),
            None => {
                let help = "only the ratio of the weights counts, so multiply the others instead";
                Ok((
                    Fraction::ONE,
                    self.without_division(term, "a weight", help)?,
                ))
            }
        }
    }
}

/// The same weights as whole numbers, unless one is too large.
fn whole_weights(weights: Vec<Weight>) -> Option<Vec<Number>> {
    let (fixed, changing): (Vec<Fraction>, Vec<Number>) = weights.into_iter().unzip();
    let whole = |(factor, changing): (u64, Number)| {
        Some(match factor.try_into().ok()? {
            1 => changing,
            factor => arithmetic(Operator::Multiply, Number::Const(factor), changing),
        })
    };
    in_whole_numbers(&fixed)?
        .into_iter()
        .zip(changing)
        .map(whole)
        .collect()
}
