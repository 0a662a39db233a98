//! What names mean: an author's own, a rule's passing ones, and the built-in ones.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Compiler;
use super::formulas::Formula;
use super::scope::LocalSort;
use super::value::Value;
use super::words::Words;
use crate::quest::diagnostic::{Checked, Origin, Problem, Reported, closest};
use crate::quest::document::{BUILT_IN, Entry, Node};
use crate::quest::limits;
use crate::quest::model::*;
use crate::quest::syntax::dice::{self, Dice};
use crate::quest::syntax::{KEYWORDS, is_name};

/// The keys of a file that give no names to the rest of it.
const NAMELESS: [&str; 16] = [
    "format",
    "title",
    "about",
    "story",
    "farewell",
    "order_by",
    "ties",
    "show",
    "map",
    "rules",
    "player",
    "opponent",
    "actions",
    "cheats",
    "reinforcements",
    "measures",
];

/// What an author's name stands for.
#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Exact(Fraction),
    /// A parameter that holds dice, and the terms that each mention costs.
    Dice(Rc<Number>, usize),
    /// Its entries, and their terms.
    List(Rc<[Number]>, usize),
    Formula(Rc<Formula>),
    Counter(u16),
    Deck(DeckId),
    Kind(KindId),
    Tag(KindSet),
    Zone(Zone),
    /// Its declaration has a fault.
    Broken,
}

/// One name that an author has given.
#[derive(Debug)]
pub(super) struct Declared {
    pub meaning: Meaning,
    /// Such as "parameter".
    pub sort: &'static str,
    pub origin: Origin,
    pub used: bool,
}

/// The names that an author has given.
#[derive(Debug)]
pub(super) struct Names<'a> {
    pub declared: BTreeMap<String, Declared>,
    pub routines: BTreeMap<&'a str, &'a Node>,
    pub used_routines: BTreeSet<String>,
    /// Each ending's place in the file.
    pub endings: BTreeMap<&'a str, usize>,
    /// Whether a fault has hidden some, so that a name that is not found may be sound.
    pub are_incomplete: bool,
}

impl<'a> Names<'a> {
    /// The routines and endings of `file`. Its other names are declared one by one.
    pub fn of(file: &'a Node) -> Self {
        let routines = file.section("routines").iter();
        let endings = (file.list("endings").iter().enumerate().rev())
            .filter_map(|(index, ending)| Some((ending.text_of("name")?.trim(), index)));
        let is_lost = |entry: &Entry| entry.node.is_broken() && !NAMELESS.contains(&&*entry.key);
        Self {
            declared: BTreeMap::new(),
            routines: routines.map(|entry| (&*entry.key, &entry.node)).collect(),
            used_routines: BTreeSet::new(),
            endings: endings.collect(),
            are_incomplete: file.entries().iter().any(is_lost),
        }
    }
}

impl Compiler<'_> {
    pub fn check_name(&self, name: &str, origin: &Origin) -> Checked<()> {
        if is_name(name) {
            return Ok(());
        }
        let help = if KEYWORDS.contains(&name) {
            "it is a word of the language"
        } else if name.contains(['-', ' ']) {
            "join words with _, since - is a minus sign"
        } else {
            "a name is letters, digits and _, starts with no digit, and does not look like dice"
        };
        let problem = origin.problem(format!("`{name}` cannot be a name"));
        self.reporter.fail(problem.help(help))
    }

    pub fn declare_name(
        &mut self,
        name: &str,
        origin: &Origin,
        sort: &'static str,
        meaning: Meaning,
    ) {
        if self.check_name(name, origin).is_ok() && self.check_name_is_free(name, origin).is_ok() {
            let declared = Declared {
                meaning,
                sort,
                origin: origin.clone(),
                used: false,
            };
            self.names.declared.insert(name.into(), declared);
        }
    }

    pub fn check_name_is_free(&self, name: &str, origin: &Origin) -> Checked<()> {
        let Some(earlier) = self.names.declared.get(name) else {
            return Ok(());
        };
        let (sort, line) = (earlier.sort, self.reporter.line(&earlier.origin));
        self.fail(
            origin,
            format!("`{name}` already names the {sort} on line {line}"),
        )
    }

    /// What an author's name means. It then counts as used.
    pub fn meaning(&mut self, name: &str) -> Option<Meaning> {
        let declared = self.names.declared.get_mut(name)?;
        declared.used = true;
        Some(declared.meaning.clone())
    }

    /// The local that the next `let` or `it` takes.
    pub fn next_local(&self, origin: &Origin) -> Checked<Local> {
        let local = usize::from(OTHER) + 1 + self.scope.locals.len();
        self.check_limit(origin, "names in use at once", local + 1, limits::LOCALS)?;
        Ok(local as Local)
    }

    /// Compiles something in which `it` is a member of `group`.
    pub fn with_member<T>(&mut self, group: &Group, compile: impl FnOnce(&mut Self) -> T) -> T {
        let member = ("it".into(), LocalSort::Member(group.kinds));
        self.scope.locals.push(member);
        let compiled = compile(self);
        self.scope.locals.pop();
        compiled
    }

    /// Compiles something in which `it` is a square, and gives the local that holds that.
    pub fn with_square<T>(
        &mut self,
        origin: &Origin,
        compile: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(Local, T)> {
        let it = self.next_local(origin)?;
        self.scope.locals.push(("it".into(), LocalSort::Square));
        let compiled = compile(self);
        self.scope.locals.pop();
        Ok((it, compiled?))
    }

    /// The value of a name that is no formula.
    pub fn resolve(&mut self, name: &str, origin: &Origin) -> Checked<Value> {
        let meaning = self.meaning(name);
        match (meaning, self.scope.only_params_in) {
            (Some(Meaning::Broken | Meaning::Formula(_)), _) => Err(Reported),
            (Some(Meaning::Exact(value)), _) => self.literal(value, origin),
            (Some(Meaning::Dice(dice, terms)), _) => {
                self.spend(terms)?;
                self.check_dice_allowed(origin)?;
                Ok(Value::Number(Number::clone(&dice)))
            }
            (None, _) if name == "value" && self.scope.starting_value.is_some() => {
                self.starting_value().map(Value::Number)
            }
            (Some(Meaning::List(..)), _) => {
                let help = format!(
                    "write {name}[0] for its first entry, random({name}) for any, or count({name})"
                );
                let problem = origin.problem(format!("`{name}` is a list, which has many entries"));
                self.reporter.fail(problem.help(help))
            }
            (None, _) if self.local(name).is_none() && Dice::parse(name).is_some() => {
                self.written_dice(Dice::parse(name).ok_or(Reported)?, None, origin)
            }
            (_, Some(what)) => {
                let message = format!("{what} can mention only parameters, and `{name}` is none");
                let params = self.names_of(&["parameter"]);
                Err(self.missing(origin.problem(message), name, params))
            }
            (Some(Meaning::Counter(counter)), _) => Ok(Value::Worded(
                Number::Counter(counter),
                Words::Counter(counter),
            )),
            (Some(Meaning::Deck(_)), _) => {
                let help = format!("write draw({name}), random({name}) or count({name})");
                let problem = origin.problem(format!("`{name}` is a deck, which has many cards"));
                self.reporter.fail(problem.help(help))
            }
            (Some(Meaning::Kind(kind)), _) => match self.rules.kinds[usize::from(kind)].unique {
                Some(slot) => {
                    self.check_has_entered(kind, origin)?;
                    Ok(Value::Creature(Who::Fixed(slot), KindSet::only(kind)))
                }
                None => self.group_of(KindSet::only(kind), origin).map(Value::Group),
            },
            (Some(Meaning::Tag(kinds)), _) => self.group_of(kinds, origin).map(Value::Group),
            (Some(Meaning::Zone(zone)), _) => Ok(Value::Place(Place::Zone(zone))),
            (None, None) => self
                .local(name)
                .unwrap_or_else(|| self.built_in(name, origin)),
        }
    }

    fn check_has_entered(&self, kind: KindId, origin: &Origin) -> Checked<()> {
        let Some(entering) = self.scope.entering.filter(|&entering| entering < kind) else {
            return Ok(());
        };
        let [late, early] = [kind, entering].map(|kind| &self.draft(kind).entry.key);
        let message = format!("`{late}` is not yet on the board as `{early}` comes onto it");
        let help = format!("creatures come in the order of the file: put `{late}` first");
        self.reporter.fail(origin.problem(message).help(help))
    }

    pub fn group_of(&self, kinds: KindSet, origin: &Origin) -> Checked<Group> {
        Ok(Group {
            kinds,
            it: self.next_local(origin)?,
            filter: None,
        })
    }

    fn local(&self, name: &str) -> Option<Checked<Value>> {
        let index = self.scope.locals.iter().rposition(|(n, _)| n == name)?;
        Some(self.local_value(OTHER + 1 + index as Local))
    }

    pub fn local_value(&self, local: Local) -> Checked<Value> {
        match self.scope.locals[usize::from(local - OTHER - 1)].1 {
            LocalSort::Number(words) => Ok(Value::number(Number::Local(local), words)),
            LocalSort::Creature(kinds) => Ok(Value::Creature(Who::Local(local), kinds)),
            LocalSort::Member(kinds) => Ok(self.somebody(local, kinds)),
            LocalSort::Square => Ok(Value::Square(Point::Local(local))),
            LocalSort::Broken => Err(Reported),
        }
    }

    /// A local that is never nobody. If only one creature can be in it, that is known now.
    fn somebody(&self, local: Local, kinds: KindSet) -> Value {
        let only = kinds
            .single()
            .and_then(|kind| self.rules.kinds[usize::from(kind)].unique);
        Value::Creature(only.map_or(Who::Local(local), Who::Fixed), kinds)
    }

    /// `self`, for what needs it without naming it.
    pub fn me(&self, origin: &Origin, needed_by: &str) -> Checked<Value> {
        match self.scope.me {
            Some(kinds) if kinds.is_empty() => Err(Reported),
            Some(kinds) => Ok(match self.scope.owner.clone() {
                Some(owner) => Value::Creature(owner, kinds),
                None => self.somebody(SELF, kinds),
            }),
            None => {
                let problem = origin.problem(format!("{needed_by}, but there is no `self` here"));
                let help = "name the creature; `self` exists in a creature's turn, in an action, \
                    and in a rule with `who`";
                self.reporter.fail(self.in_routine(problem).help(help))
            }
        }
    }

    fn built_in(&mut self, name: &str, origin: &Origin) -> Checked<Value> {
        let only_in = |place| format!("`{name}` exists only {place}");
        match name {
            "self" => self.me(origin, "this needs a creature"),
            "here" => {
                let me = self.me(origin, "`here` is the square of `self`")?;
                self.as_point(me, origin).map(Value::Square)
            }
            "other" => match self.scope.other {
                Some(kinds) if kinds.is_empty() => Err(Reported),
                Some(kinds) => Ok(self.somebody(OTHER, kinds)),
                None => self.fail(
                    origin,
                    only_in("in a rule that has `with`, or an action that has `target`"),
                ),
            },
            "it" => self.fail(
                origin,
                only_in("after `where`, under `each`, and in sum, lowest and highest"),
            ),
            "ahead" if self.scope.has_ahead => Ok(Value::Square(Point::Ahead)),
            "there" if self.scope.has_there => Ok(Value::Square(Point::There)),
            "there" => self.fail(
                origin,
                only_in("in an action that has `at`, or a rule on \"leave\" or \"bump\""),
            ),
            "ahead" if self.scope.owner.is_some() => {
                self.fail(origin, "a stat cannot read `ahead`")
            }
            "ahead" => match self.scope.me.and_then(|me| self.facing_of(me)) {
                Some(stat) => Ok(Value::Square(Point::Faced(stat))),
                None => self.fail(
                    origin,
                    only_in("in an action that has `directions`, or for a `self` with a `facing`"),
                ),
            },
            "turn" => Ok(Value::Number(Number::Turn)),
            "anyone" => self
                .group_of(self.rules.all_kinds(), origin)
                .map(Value::Group),
            "anywhere" => Ok(Value::Place(Place::Anywhere)),
            "floor" => Ok(Value::Place(Place::Zone(Zone::Terrain(Map::FLOOR)))),
            _ => self.unknown_name(name, origin),
        }
    }

    fn unknown_name<T>(&self, name: &str, origin: &Origin) -> Checked<T> {
        let problem = self.in_routine(origin.problem(format!("nothing is named `{name}`")));
        if !self.stats.owners(name).is_empty() {
            let help = format!("a stat belongs to a creature, as in `self.{name}`");
            return self.reporter.fail(problem.help(help));
        }
        if let Some(help) = dice::advice(name) {
            return self.reporter.fail(problem.help(help));
        }
        let words = Vec::from_iter(
            self.words_in_reach()
                .iter()
                .map(|w| w.replace([' ', '-'], "_")),
        );
        if words.iter().any(|word| is_name(word)) {
            let known = words
                .iter()
                .map(String::as_str)
                .filter(|word| is_name(word));
            let others = self.names.declared.keys().map(String::as_str);
            let is_near = |other: &&str| closest(name, &[other]).is_some();
            return Err(self.missing(problem, name, known.chain(others.filter(is_near))));
        }
        let authors = self.names.declared.keys().map(String::as_str);
        let locals = self.scope.locals.iter().map(|(name, _)| name.as_str());
        let known = authors.chain(locals).chain(BUILT_IN.map(|(name, _)| name));
        let known = known.filter(|known| !known.is_empty() && *known != name);
        Err(self.missing(problem, name, known))
    }

    /// Reports a name that is none of `known`, unless an earlier fault may be why.
    pub fn missing<'k>(
        &self,
        problem: Problem,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Reported {
        if self.names.are_incomplete {
            return Reported;
        }
        self.reporter.unknown(problem, name, known)
    }

    /// A routine means what it does where it is used, so a fault in one says where that is.
    pub fn in_routine(&self, problem: Problem) -> Problem {
        match self.scope.routines.first() {
            Some((name, line)) => problem.help(format!(
                "this is reached from the use of `{name}` on line {line}"
            )),
            None => problem,
        }
    }

    fn names_of(&self, sorts: &[&str]) -> impl Iterator<Item = &str> {
        let declared = self.names.declared.iter();
        declared.filter_map(|(name, d)| sorts.contains(&d.sort).then_some(name.as_str()))
    }

    /// Reports that `node` names nothing of the `sorts` wanted.
    pub fn not_one_of<T>(&self, node: &Node, sorts: &[&str]) -> Checked<T> {
        self.not_named(node.text()?.trim(), &node.origin, sorts)
    }

    /// The same for a `name` at `origin`.
    pub fn not_named<T>(&self, name: &str, origin: &Origin, sorts: &[&str]) -> Checked<T> {
        let wanted = sorts.join(" or ");
        let message = match self.names.declared.get(name) {
            Some(Declared {
                meaning: Meaning::Broken,
                ..
            }) => return Err(Reported),
            Some(found) => format!("`{name}` is a {}, not a {wanted}", found.sort),
            None => format!("there is no {wanted} `{name}`"),
        };
        Err(self.missing(origin.problem(message), name, self.names_of(sorts)))
    }

    /// The kinds that one name, or a list of names, of kinds and tags stands for.
    pub fn kind_set(&mut self, node: &Node) -> Checked<KindSet> {
        Ok(self.kind_list(node)?.into_iter().collect())
    }

    /// As [`Self::kind_set`], with each kind as often as it is named.
    pub fn kind_list(&mut self, node: &Node) -> Checked<Vec<KindId>> {
        if node.items().is_empty() {
            return self.fail(&node.origin, "this list names no kind");
        }
        let each = node.items().iter().map(|item| {
            let name = self.name_at(item)?;
            match self.meaning(name) {
                Some(Meaning::Kind(kind)) => Ok(KindSet::only(kind)),
                Some(Meaning::Tag(kinds)) => Ok(kinds),
                None if name == "anyone" && !self.rules.all_kinds().is_empty() => {
                    Ok(self.rules.all_kinds())
                }
                _ => self.not_one_of(item, &["kind", "tag"]),
            }
        });
        let each = super::collect_all(each)?;
        let kinds: Vec<KindId> = each.into_iter().flat_map(KindSet::iter).collect();
        self.spend(kinds.len() / 8)?;
        Ok(kinds)
    }

    /// The name that `node` holds.
    pub fn name_at<'n>(&mut self, node: &'n Node) -> Checked<&'n str> {
        self.spend_on_text(node.text()?)?;
        Ok(node.text()?.trim())
    }

    /// The region or terrain that `node` names.
    pub fn zone(&mut self, node: &Node) -> Checked<Zone> {
        let name = self.name_at(node)?;
        match self.meaning(name) {
            Some(Meaning::Zone(zone)) => Ok(zone),
            None if name == "floor" => Ok(Zone::Terrain(Map::FLOOR)),
            _ => self.not_one_of(node, &["region", "terrain"]),
        }
    }

    pub fn optional_zone(&mut self, node: &Node, key: &str) -> Checked<Option<Zone>> {
        node.get(key).map(|zone| self.zone(zone)).transpose()
    }
}
