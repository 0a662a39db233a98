//! Facing a creature or a square.

use super::Compiler;
use super::directions::is_direction;
use super::expression::Term;
use super::scope::LocalSort;
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::model::*;
use crate::quest::syntax::parse_expression;

impl Compiler<'_> {
    /// Whether the value of `face` is an expression, and no direction or slip for one.
    pub fn names_a_target(&self, node: &Node) -> bool {
        let text = node.text().ok().filter(|text| !is_direction(text.trim()));
        let (expr, string) = (
            text.and_then(|text| parse_expression(text).ok()),
            &node.origin,
        );
        expr.is_some_and(|expr| {
            !self.is_unknown(Term {
                expr: &expr,
                string,
            })
        })
    }

    /// The facing that turns the creature in the next local toward the target in `node`.
    pub fn facing_toward(&mut self, turner: Local, stat: StatId, node: &Node) -> Checked<Number> {
        self.scope.locals.push((String::new(), LocalSort::Broken));
        let target = self.with_term(node, Self::point);
        self.scope.locals.pop();
        Ok(Number::Toward(Who::Local(turner), stat, Box::new(target?)))
    }

    pub fn faces(
        &mut self,
        call: Term<'_>,
        who: Option<Term<'_>>,
        target: Term<'_>,
    ) -> Checked<Test> {
        let origin = who.unwrap_or(call).origin();
        let who = match who {
            Some(who) => self.value(who),
            None => self.me(&origin, "`faces` with one argument starts from `self`"),
        };
        let target = self.point(target);
        let (who, kinds) = self.as_creature(who?, &origin)?;
        Ok(Test::Faces(
            who,
            self.needed_facing(kinds, &origin)?,
            target?,
        ))
    }
}
