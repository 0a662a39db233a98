//! Effects: the strings and tables under `do` and `turn`.

use super::expression::Term;
use super::names::Meaning;
use super::scope::LocalSort;
use super::value::Value;
use super::{Compiler, collect_all};
use crate::movement::MOVEMENTS;
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{Entry, Node, OPTIONS, VERBS, Verb};
use crate::quest::limits;
use crate::quest::model::*;
use crate::quest::syntax::{self, Form, Statement, Word};

impl Compiler<'_> {
    /// Counts one more effect inside an effect. The caller counts it off again.
    fn go_deeper(&mut self, node: &Node) -> Checked<()> {
        let depth = self.scope.effect_depth + 1;
        self.check_limit(
            &node.origin,
            "effects inside effects",
            depth,
            limits::EFFECT_DEPTH,
        )?;
        self.scope.effect_depth += 1;
        Ok(())
    }

    /// One effect or a list of them. A `let` lasts to the end of its list.
    pub fn effects(&mut self, node: &Node) -> Checked<Vec<Effect>> {
        self.go_deeper(node)?;
        let outer_locals = self.scope.locals.len();
        let each = collect_all(node.items().iter().map(|item| {
            self.spend(1)?;
            if item.is_table() {
                self.repeated(item)
            } else {
                self.statement(item).map(|effect| vec![effect])
            }
        }));
        self.scope.locals.truncate(outer_locals);
        self.scope.effect_depth -= 1;
        Ok(each?.into_iter().flatten().collect())
    }

    /// The effects under `do`, or none.
    pub fn optional_effects(&mut self, table: &Node) -> Checked<Vec<Effect>> {
        table.get("do").map_or(Ok(Vec::new()), |n| self.effects(n))
    }

    fn repeated(&mut self, table: &Node) -> Checked<Vec<Effect>> {
        match (table.get("each"), table.get("times")) {
            (Some(_), Some(times)) => self.fail(
                &times.origin,
                "an effect has `each` or `times`: for both, put one inside `do`",
            ),
            (Some(each), None) => {
                let group = self.with_term(each, Self::group)?;
                let body = self.with_member(&group, |this| this.guarded(table))?;
                Ok(vec![Effect::Each(group, body)])
            }
            (None, Some(times)) => {
                let (times, body) = (self.number_at(times), self.guarded(table));
                Ok(vec![Effect::Times(times?, body?)])
            }
            (None, None) => self.guarded(table),
        }
    }

    fn guarded(&mut self, table: &Node) -> Checked<Vec<Effect>> {
        let case = self.case(table, Self::verb);
        let Some(otherwise) = table.entry("else") else {
            return case.map(Case::into_effects);
        };
        if table.get("if").is_none() && table.get("chance").is_none() {
            return self.fail(
                &otherwise.origin,
                "`else` needs an `if` or a `chance` beside it",
            );
        }
        let otherwise = self.effects(&otherwise.node).map(Case::always);
        Ok(vec![Effect::First(vec![case?, otherwise?])])
    }

    /// The `if` and `chance` of `table`, round what `body` makes of it.
    pub fn case(
        &mut self,
        table: &Node,
        body: fn(&mut Self, &Node) -> Checked<Vec<Effect>>,
    ) -> Checked<Case> {
        let test = Some(self.condition(table)).filter(|t| !matches!(t, Ok(Test::Const(true))));
        let chance = table.get("chance").map(|node| self.likelihood(node));
        if test.is_some() || chance.is_some() {
            let guard = table.get("chance").or(table.get("if")).unwrap_or(table);
            self.effect_origins.push(guard.origin.clone());
        }
        let effects = body(self, table);
        Ok(Case {
            test: test.transpose()?,
            chance: chance.transpose()?,
            effects: effects?,
        })
    }

    fn verb(&mut self, table: &Node) -> Checked<Vec<Effect>> {
        let verb = self.only_verb(table)?;
        if let Some(listing) = MOVEMENTS.iter().find(|listing| listing.word == verb.key) {
            return Ok(vec![self.movement(listing, table, &verb.node)?]);
        }
        let known = VERBS.iter().find(|(_, key)| key.name == verb.key);
        let &(meaning, _) = known.ok_or(Reported)?;
        let option = match meaning {
            Verb::Spawn => Some("at"),
            Verb::Change => Some("into"),
            Verb::Face
            | Verb::Do
            | Verb::Use
            | Verb::First
            | Verb::Say
            | Verb::Remove
            | Verb::End
            | Verb::Reward => None,
        };
        let optional = matches!(meaning, Verb::Face).then_some("who");
        self.check_options(table, &verb.key, option.or(optional).as_slice())?;
        let option = match option.map(|key| (key, table.get(key))) {
            Some((key, None)) => {
                return self.fail(&verb.origin, format!("`{}` needs `{key}`", verb.key));
            }
            found => found.and_then(|(_, node)| node).ok_or(Reported),
        };
        let node = &verb.node;
        let effect = match meaning {
            Verb::Do => return self.effects(node),
            Verb::Face => return self.face(table, node),
            Verb::Use => return self.routine(node),
            Verb::First => Effect::First(collect_all(node.items().iter().map(|n| self.choice(n)))?),
            Verb::Say => Effect::Say(self.message(node)?),
            Verb::Spawn => {
                let (kinds, at) = (self.kind_list(node), self.place_at(option?));
                Effect::Spawn(kinds?, at?)
            }
            Verb::Remove => Effect::Remove(self.with_term(node, Self::creature)?.0),
            Verb::Change => {
                let (place, into) = (self.place_at(node), self.terrain_named(option?));
                Effect::Change(place?, into?)
            }
            Verb::End => Effect::End(self.ending_named(node)?),
            Verb::Reward => Effect::Reward(self.with_term(node, Self::amount)?),
        };
        Ok(vec![effect])
    }

    fn only_verb<'n>(&self, table: &'n Node) -> Checked<&'n Entry> {
        let words = VERBS.iter().map(|(_, key)| key.name);
        let words: Vec<&str> = words.chain(MOVEMENTS.iter().map(|m| m.word)).collect();
        let mut verbs = (table.entries().iter()).filter(|entry| words.contains(&&*entry.key));
        match (verbs.next(), verbs.next()) {
            (Some(verb), None) => Ok(verb),
            (Some(first), Some(second)) => {
                let (a, b) = (&first.key, &second.key);
                let problem = (second.origin).problem(format!(
                    "an effect does one thing, but this has `{a}` and `{b}`"
                ));
                let help = format!("put them in order: do = [{{ {a} = ... }}, {{ {b} = ... }}]");
                self.reporter.fail(problem.help(help))
            }
            _ if table.entries().iter().any(|entry| entry.node.is_broken()) => Err(Reported),
            _ => {
                let problem = table.origin.problem("this effect does not say what to do");
                self.reporter.fail(problem.choices(&words))
            }
        }
    }

    pub fn check_options(&self, table: &Node, verb: &str, allowed: &[&str]) -> Checked<()> {
        let others = OPTIONS.iter().filter(|key| !allowed.contains(&key.name));
        let strays = others.filter_map(|key| table.entry(key.name)).map(|stray| {
            self.fail::<()>(
                &stray.origin,
                format!("`{}` does not go with `{verb}`", stray.key),
            )
        });
        collect_all(strays).map(drop)
    }

    /// One entry of `first`.
    fn choice(&mut self, node: &Node) -> Checked<Case> {
        if !node.is_table() {
            return self.effects(node).map(Case::always);
        }
        if let Some(stray) = ["each", "times", "else"].iter().find_map(|k| node.entry(k)) {
            let message = format!("in `first`, put an effect with `{}` inside `do`", stray.key);
            return self.fail(&stray.origin, message);
        }
        self.spend(1)?;
        self.go_deeper(node)?;
        let case = self.case(node, Self::verb);
        self.scope.effect_depth -= 1;
        case
    }

    /// Writes a routine out in place, so it sees the names in use there.
    fn routine(&mut self, node: &Node) -> Checked<Vec<Effect>> {
        let name = self.name_at(node)?;
        let Some(&routine) = self.names.routines.get(name) else {
            let problem = node.origin.problem(format!("there is no routine `{name}`"));
            return Err(self.missing(problem, name, self.names.routines.keys().copied()));
        };
        if self.scope.routines.iter().any(|(outer, _)| outer == name) {
            let message = format!("the routine `{name}` uses itself, and would never finish");
            return self.fail(&node.origin, message);
        }
        self.names.used_routines.insert(name.into());
        let line = self.reporter.line(&node.origin);
        self.scope.routines.push((name.into(), line));
        let effects = self.effects(routine);
        self.scope.routines.pop();
        effects
    }

    pub fn terrain_named(&mut self, node: &Node) -> Checked<TerrainId> {
        let name = self.name_at(node)?;
        match self.meaning(name) {
            Some(Meaning::Zone(Zone::Terrain(terrain))) => Ok(terrain),
            None if name == "floor" => Ok(Map::FLOOR),
            _ => self.not_one_of(node, &["terrain"]),
        }
    }

    fn statement(&mut self, node: &Node) -> Checked<Effect> {
        let string = &node.origin;
        self.spend_on_text(node.text()?)?;
        match &self.parsed(syntax::parse_statement(node.text()?), string)? {
            Statement::Let(name, expr) => self.binding(name, Term { expr, string }),
            Statement::Assign(target, operator, expr) => {
                let value = Term { expr, string };
                self.effect_origins.push(value.origin());
                let (target, value) = (self.target(value.to(target)), self.number(value));
                Ok(Effect::Assign(target?, *operator, value?))
            }
        }
    }

    fn binding(&mut self, name: &Word, term: Term<'_>) -> Checked<Effect> {
        let origin = term.string.part(name.span.clone());
        let bound = self.value(term).and_then(|value| match value {
            Value::Creature(who, kinds) => Ok((Binding::Creature(who), LocalSort::Creature(kinds))),
            Value::Square(point) => Ok((Binding::Square(point), LocalSort::Square)),
            Value::Group(_) | Value::Place(_) => self.mismatch(
                &value,
                "a number, one creature or one square",
                &term.origin(),
            ),
            number => {
                let number = self.as_number(number, &origin)?;
                Ok((Binding::Number(number), LocalSort::Number))
            }
        });
        self.check_name_is_free(&name.text, &origin)?;
        let local = self.next_local(&origin)?;
        let sort = bound.as_ref().map_or(LocalSort::Broken, |(_, sort)| *sort);
        self.scope.locals.push((name.text.clone(), sort));
        Ok(Effect::Let(local, bound?.0))
    }

    fn target(&mut self, term: Term<'_>) -> Checked<Target> {
        if let Form::Field(owner, field) = &term.expr.form {
            let origin: Origin = term.string.part(field.span.clone());
            let (who, kinds) = self.creature(term.to(owner))?;
            let is_authors = kinds.overlaps(self.stats.owners(&field.text));
            if matches!(&*field.text, "row" | "col") && !is_authors {
                return self.fail(&origin, "to change a creature's square, use `teleport`");
            }
            let stat = self.stored_stat(kinds, &field.text, &origin)?;
            return Ok(Target::Stat(who, stat));
        }
        match self.value(term)? {
            Value::Number(Number::Local(local)) => Ok(Target::Local(local)),
            Value::Number(Number::Counter(counter)) => Ok(Target::Counter(counter)),
            _ => {
                let message = "only a stat, a counter or a number named by `let` can be changed";
                let help = "a parameter is fixed for the whole game; [counters] can change";
                self.reporter
                    .fail(term.origin().problem(message).help(help))
            }
        }
    }
}

impl Case {
    fn always(effects: Vec<Effect>) -> Self {
        Self {
            test: None,
            chance: None,
            effects,
        }
    }

    pub(super) fn is_always(&self) -> bool {
        self.test.is_none() && self.chance.is_none()
    }

    pub(super) fn into_effects(self) -> Vec<Effect> {
        if self.is_always() {
            self.effects
        } else {
            vec![Effect::First(vec![self])]
        }
    }
}
