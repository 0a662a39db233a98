//! The lines of a side's script.

use std::collections::BTreeMap;

use super::Compiler;
use super::expression::Term;
use super::scope::Scope;
use super::value::Value;
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::Node;
use crate::quest::model::{Aim, Preference, Side, Tactic, Targets};

/// Places in the list of variants, by name.
type Variants = BTreeMap<String, Vec<usize>>;

impl Compiler<'_> {
    /// There are no `variants` when an action has a fault, and so may be missing.
    pub fn tactic(
        &mut self,
        node: &Node,
        side: Side,
        variants: Option<&Variants>,
    ) -> Checked<Tactic> {
        let kinds = self.rules.controls.side(side).kinds;
        let what = match side {
            Side::Player => "the player's script",
            Side::Opponent => "the opponent's script",
        };
        self.scope = Scope::of(kinds).without_dice(what);
        let when = self.condition(node);
        let variants =
            (variants.ok_or(Reported)).and_then(|all| self.variants_named(node, side, all));
        let at_squares = variants.as_ref().map_or(true, |variants| {
            let aim = |&index: &usize| self.rules.controls.variants[index].aim;
            variants.iter().any(|index| aim(index) == Aim::AtSquare)
        });
        let (preference, mut variants) = (self.preference(node, at_squares)?, variants?);
        let (fits, lack): (fn(Aim) -> bool, _) = match preference {
            Preference::First => (|_| true, ""),
            Preference::Target(Targets::Squares(_)) => (|aim| aim == Aim::AtSquare, ""),
            Preference::Target(_) => (
                |aim| matches!(aim, Aim::At(_) | Aim::AtEach(_)),
                "`target` needs an `action` that has a target",
            ),
            Preference::Toward(..) | Preference::Away(..) => (
                |aim| matches!(aim, Aim::Toward(_)),
                "`toward` and `away` need an action that has `directions`",
            ),
        };
        variants.retain(|&index| fits(self.rules.controls.variants[index].aim));
        if variants.is_empty() {
            return self.fail(&node.origin, lack);
        }
        // On a tie, a straight step looks more purposeful than a diagonal one.
        variants.sort_by_key(|&index| {
            matches!(self.rules.controls.variants[index].aim, Aim::Toward(way) if way.is_diagonal())
        });
        Ok(Tactic {
            side,
            when: self.only_for(kinds, when?),
            variants,
            preference,
            source: self.source(what.into(), &node.origin),
        })
    }

    fn preference(&mut self, node: &Node, at_squares: bool) -> Checked<Preference> {
        let bounds = self.bounds(node)?;
        let given = ["toward", "away", "target"].map(|key| node.get(key));
        let has_action = node.get("action").is_some();
        match given {
            [Some(toward), None, None] => Ok(Preference::Toward(self.place_at(toward)?, bounds)),
            [None, Some(away), None] => Ok(Preference::Away(self.place_at(away)?, bounds)),
            _ if bounds != Default::default() => self.fail(
                &node.origin,
                "`within`, `avoid` and `detour` go with one of `toward` and `away`",
            ),
            [None, None, Some(target)] if at_squares => {
                Ok(Preference::Target(Targets::Squares(self.place_at(target)?)))
            }
            [None, None, Some(target)] => self
                .with_term(target, Self::targets)
                .map(Preference::Target),
            [None, None, None] if has_action => Ok(Preference::First),
            _ => self.fail(
                &node.origin,
                "a line of the script needs an `action`, or one of `toward` and `away`",
            ),
        }
    }

    fn targets(&mut self, term: Term<'_>) -> Checked<Targets> {
        match self.value(term)? {
            Value::Creature(who, _) => Ok(Targets::One(who)),
            group => self.as_group(group, &term.origin()).map(Targets::Any),
        }
    }

    /// The variants under each name that a line of the script can give.
    pub fn variants_by_name(&self) -> Variants {
        let controls = &self.rules.controls;
        let mut by_name = Variants::new();
        for (index, &variant) in controls.variants.iter().enumerate() {
            let whole = &controls.actions[variant.action].name;
            let aimed = Some(self.rules.variant_name(variant)).filter(|aimed| aimed != whole);
            for name in aimed.into_iter().chain([whole.clone()]) {
                by_name.entry(name).or_default().push(index);
            }
        }
        by_name
    }

    /// The variants of `side` that `action` names, or its plain moves if that is left out.
    fn variants_named(&self, node: &Node, side: Side, by_name: &Variants) -> Checked<Vec<usize>> {
        let controls = &self.rules.controls;
        let theirs = |variants: &Vec<usize>| {
            let takers = |index: usize| controls.actions[controls.variants[index].action].kinds;
            let is_theirs = |&index: &usize| takers(index).overlaps(controls.side(side).kinds);
            Vec::from_iter(variants.iter().copied().filter(is_theirs))
        };
        if controls.side(side).kinds.is_empty() {
            return Err(Reported);
        }
        let Some(action) = node.get("action") else {
            return Ok(by_name.get("").map(theirs).unwrap_or_default());
        };
        let wanted = action.text()?.trim();
        let variants = by_name.get(wanted).map(theirs).ok_or_else(|| {
            let problem = (action.origin).problem(format!("there is no action `{wanted}`"));
            let known = by_name
                .keys()
                .map(String::as_str)
                .filter(|name| !name.is_empty());
            self.reporter.unknown(problem, wanted, known)
        })?;
        if variants.is_empty() {
            return self.fail(
                &action.origin,
                format!("nobody on this side can take `{wanted}`"),
            );
        }
        Ok(variants)
    }
}
