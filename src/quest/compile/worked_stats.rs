//! Reading a stat, which may have to be worked out from its owner's others.

use super::scope::{LocalSort, Scope};
use super::value::Value;
use super::words::Words;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::Node;
use crate::quest::model::*;
use crate::quest::syntax::parse_expression;

/// One kind's `roll` or `formula` for a stat. It is written out at each reading.
#[derive(Clone)]
pub(super) struct Recipe {
    pub kind: KindId,
    pub node: Node,
    pub is_roll: bool,
}

impl Compiler<'_> {
    /// Such as `ogre.club`.
    pub fn stat_label(&self, kind: KindId, name: &str) -> String {
        format!("{}.{name}", self.rules.kind(kind).id)
    }

    /// The stat `name` of `who`, which is one of `kinds`.
    pub fn read_stat(
        &mut self,
        who: Who,
        kinds: KindSet,
        name: &str,
        at: &Origin,
    ) -> Checked<Value> {
        let stat = self.stat_of_all(kinds, name, at)?;
        let recipes = Vec::from_iter(self.stats.recipes(name, kinds).cloned());
        if recipes.is_empty() {
            let number = match self.scope.starting.filter(|_| who == Who::Local(SELF)) {
                Some(kind) => self.read_starting_stat(kind, stat, at)?,
                None => Number::Stat(who, stat),
            };
            return Ok(Value::Worded(number, Words::Stat(kinds, stat)));
        }
        if recipes.iter().any(|recipe| recipe.is_roll) {
            if recipes.len() != kinds.iter().count() {
                let message =
                    format!("`{name}` must be a `roll` for all the kinds meant here, or none");
                return self.fail(at, message);
            }
            self.check_dice_allowed(at)?;
        }
        let by_kind = |this: &mut Self, who: Who| {
            let numbers = collect_all(kinds.iter().map(|kind| {
                Ok(match recipes.iter().find(|recipe| recipe.kind == kind) {
                    Some(recipe) => (kind, this.follow(name, recipe, who.clone(), at)?),
                    None => (kind, Number::Stat(who.clone(), stat)),
                })
            }))?;
            Ok(match (&who, &numbers[..]) {
                (Who::Local(SELF), &[(_, Number::Const(fixed))])
                    if this.scope.starting.is_some() =>
                {
                    Number::Const(fixed)
                }
                _ => Number::Rolled(who, numbers),
            })
        };
        let needs_owner =
            recipes.len() < kinds.iter().count() || recipes.iter().any(|r| self.may_read_owner(r));
        if !matches!(who, Who::Chosen(_)) || !needs_owner {
            return by_kind(self, who).map(Value::Number);
        }
        let local = self.next_local(at)?;
        self.scope.locals.push((String::new(), LocalSort::Broken));
        let number = by_kind(self, Who::Local(local));
        self.scope.locals.pop();
        Ok(Value::Number(Number::With(local, who, Box::new(number?))))
    }

    fn may_read_owner(&self, recipe: &Recipe) -> bool {
        let is_param = |name: &&str| {
            self.names
                .declared
                .get(*name)
                .is_some_and(|d| d.sort == "parameter")
        };
        let expr = recipe
            .node
            .text()
            .ok()
            .and_then(|text| parse_expression(text).ok());
        expr.is_some_and(|expr| !expr.names().iter().all(is_param))
    }

    /// A stat of the creature that is appearing, which must be worked out before what reads it.
    fn read_starting_stat(&mut self, kind: KindId, stat: StatId, at: &Origin) -> Checked<Number> {
        let label = self.stat_label(kind, &self.rules.stat_names[usize::from(stat)]);
        self.inside(&label, at, |_| Ok(()))?;
        let mut waiting = self.stats.waiting.iter();
        if let Some(place) = waiting.position(|one| (one.kind, one.stat) == (kind, stat)) {
            let declaration = self.stats.waiting.remove(place);
            self.starting_stat(declaration)?;
        } else if self.rules.kind(kind).facing == Some(stat) {
            self.start_facing(kind)?;
        }
        Ok(
            match self.rules.kind(kind).variable(stat).ok_or(Reported)?.start {
                Number::Const(fixed) => Number::Const(fixed),
                _ => Number::Stat(Who::Local(SELF), stat),
            },
        )
    }

    /// Finds the faults of one that may never be read.
    pub fn check_recipe(&mut self, name: &str, recipe: &Recipe) -> Checked<()> {
        self.scope = Scope::default();
        (self.follow(name, recipe, Who::Local(SELF), &recipe.node.origin)).map(drop)
    }

    /// It sees its `owner` as `self`, and none of the names where it is read.
    fn follow(&mut self, name: &str, recipe: &Recipe, owner: Who, at: &Origin) -> Checked<Number> {
        let scope = Scope {
            me: Some(KindSet::only(recipe.kind)),
            owner: Some(owner),
            starting: self.scope.starting,
            entering: self.scope.entering,
            no_dice_in: self.scope.no_dice_in,
            locals: self.scope.hidden_locals(),
            ..Scope::default()
        };
        let outer = std::mem::replace(&mut self.scope, scope);
        let label = self.stat_label(recipe.kind, name);
        let number = self.inside(&label, at, |this| this.number_at(&recipe.node));
        self.scope = outer;
        number
    }
}
