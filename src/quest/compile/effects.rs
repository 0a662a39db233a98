//! Effects: the strings and tables under `do` and `turn`.

use super::names::Meaning;
use super::scope::LocalSort;
use super::value::Value;
use super::{Compiler, collect_all};
use crate::movement::MOVEMENTS;
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::{Entry, Node, OPTIONS, VERBS, Verb};
use crate::quest::limits;
use crate::quest::model::*;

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
                self.statement(item)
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
            (Some(each), None) => Ok(vec![self.each(each, table)?]),
            (None, Some(times)) => {
                let (times, body) = (self.number_at(times), self.guarded(table));
                Ok(vec![Effect::Times(times?, body?)])
            }
            (None, None) => self.guarded(table),
        }
    }

    fn each(&mut self, each: &Node, table: &Node) -> Checked<Effect> {
        let (value, origin) =
            self.with_term(each, |this, term| Ok((this.value(term)?, term.origin())))?;
        if let Value::Place(place) = value {
            let (it, body) = self.with_square(&origin, |this| this.guarded(table))?;
            return Ok(Effect::EachSquare(place, it, body));
        }
        let group = self.as_group(value, &origin)?;
        let body = self.with_member(&group, |this| this.guarded(table))?;
        Ok(Effect::Each(group, body))
    }

    fn guarded(&mut self, table: &Node) -> Checked<Vec<Effect>> {
        let case = self.case(table, Self::blamed);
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

    /// The verb of `table`, under its `by`.
    fn blamed(&mut self, table: &Node) -> Checked<Vec<Effect>> {
        let Some(by) = table.get("by") else {
            return self.verb(table);
        };
        let (culprit, local) = (
            self.with_term(by, Self::creature),
            self.next_local(&by.origin)?,
        );
        self.scope.locals.push((String::new(), LocalSort::Broken));
        let body = self.verb(table);
        self.scope.locals.pop();
        let name = Effect::Let(local, Binding::Creature(culprit?.0));
        Ok(vec![name, Effect::Blame(local, body?)])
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
            Verb::Do
            | Verb::Face
            | Verb::Pick
            | Verb::Shuffle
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
            Verb::Pick => return self.pick(node),
            Verb::Shuffle => Effect::Shuffle(self.deck_named(node.text()?.trim(), &node.origin)?),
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
            let message = match &*stray.key {
                "weight" => "`weight` goes only in an entry of `pick`".into(),
                "takes" => "`takes` goes only at the top of a routine".into(),
                key => format!("`{key}` does not go with `{verb}`"),
            };
            self.fail::<()>(&stray.origin, message)
        });
        collect_all(strays).map(drop)
    }

    /// One entry of `first`.
    fn choice(&mut self, node: &Node) -> Checked<Case> {
        if !node.is_table() {
            return self.effects(node).map(Case::always);
        }
        self.refuse_repeats(node, "first")?;
        self.spend(1)?;
        self.go_deeper(node)?;
        let case = self.case(node, Self::blamed);
        self.scope.effect_depth -= 1;
        case
    }

    /// An entry of `verb` is chosen once, or not at all.
    pub fn refuse_repeats(&self, entry: &Node, verb: &str) -> Checked<()> {
        let Some(stray) = ["each", "times", "else"]
            .iter()
            .find_map(|k| entry.entry(k))
        else {
            return Ok(());
        };
        let message = format!(
            "in `{verb}`, put an effect with `{}` inside `do`",
            stray.key
        );
        self.fail(&stray.origin, message)
    }

    pub fn terrain_named(&mut self, node: &Node) -> Checked<TerrainId> {
        let name = self.name_at(node)?;
        match self.meaning(name) {
            Some(Meaning::Zone(Zone::Terrain(terrain))) => Ok(terrain),
            None if name == "floor" => Ok(Map::FLOOR),
            _ => self.not_one_of(node, &["terrain"]),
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
