//! A quest's rules, lowered once and shared by all its games.

use std::sync::Arc;

use super::choice::Choice;
use super::code::{Code, Expression, Label, Message, Place};
use super::lower::Lowering;
use crate::game::chance::Key;
use crate::game::space::{ByKind, Masks};
use crate::game::state::{Phase, StatRow};
use crate::grid::Layout;
use crate::quest::model::{
    self, KindId, KindSet, Number, Range, Reads, Rules, Slot, Source, StatId, Trigger, Usage, Zone,
};

/// The code of a quest, where each part of it starts, and what is known of each kind.
#[derive(Debug)]
pub(crate) struct Program {
    pub rules: Arc<Rules>,
    /// The map's own, one look nearer.
    pub layout: Layout,
    pub code: Code,
    pub masks: Masks,
    pub kinds: ByKind<Kind>,
    pub counters: Vec<Expression>,
    pub cast: Vec<Entrance>,
    start_rules: Vec<Rule>,
    turn_rules: Vec<Rule>,
    turn_end_rules: Vec<Rule>,
    pub hurt_rules: Vec<Rule>,
    pub death_rules: Vec<Rule>,
    pub actions: Vec<Action>,
    /// Every choice that could be on offer, unless that depends on who is alive.
    pub fixed_choices: Option<Vec<Choice>>,
    /// It ends at [`Label::YES`] if it makes a choice.
    pub player_script: Label,
    pub cheats: Vec<Script>,
    /// Its exit is one more than the index of the first ending that holds.
    pub endings: Label,
    pub endings_read: Reads,
    /// What each ending pays.
    pub payments: Vec<Script>,
    pub epilogues: Vec<Message>,
    pub measures: Vec<Expression>,
}

/// The effects of one turn, rule, action or cheat.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub start: Label,
    /// Whether chance may have a part in it, or in the rules that it sets off.
    pub may_draw: bool,
    pub source: Source,
}

/// What is known of one kind.
#[derive(Debug, Default)]
pub(crate) struct Kind {
    pub turn: Script,
    pub is_steered: bool,
    /// The slot of its only member, if there can never be a second.
    pub unique: Option<Slot>,
    /// Whether an ending may depend on its members' coming and going.
    pub affects_endings: bool,
    pub fixed_stats: StatRow,
    /// The others, in the order in which they are worked out, each with the range that it can hold.
    pub starting_stats: Vec<(StatId, Expression, Range)>,
    /// Whether working those out may roll dice.
    pub rolls_stats: bool,
    /// The range of each stat.
    pub ranges: Box<[Range]>,
    /// The rules that a member's move can set off.
    pub meetings: Vec<Meeting>,
    pub departures: Vec<Arc<Rule>>,
    pub entries: Vec<Arc<Rule>>,
    pub bumps: Vec<Arc<Rule>>,
}

/// One creature of the opening board, or all of a kind whose `count` is rolled.
#[derive(Debug)]
pub(crate) struct Entrance {
    pub kind: KindId,
    pub key: Key,
    pub at: Arc<Place>,
    pub count: Option<Expression>,
}

/// One `[[rules]]` entry.
#[derive(Debug)]
pub(crate) struct Rule {
    pub who: Option<KindSet>,
    pub with: Option<KindSet>,
    pub zone: Option<Zone>,
    /// The key of its draws, where it is an act of its own.
    pub key: Key,
    /// A timed rule's `if`, where that has the same answer for each of `who`.
    pub shared_condition: Option<Label>,
    pub script: Script,
}

/// A rule for meeting, as it concerns one kind of mover.
#[derive(Debug)]
pub(crate) struct Meeting {
    /// The kinds that it meets as the rule's `self`.
    pub as_self: KindSet,
    /// Those, and the kinds that it meets as the rule's `other`.
    pub with: KindSet,
    pub rule: Arc<Rule>,
}

/// One `[[actions]]` entry.
#[derive(Debug)]
pub(crate) struct Action {
    pub when: Label,
    pub squares: Option<Place>,
    pub ends_turn: Label,
    pub refusal: Message,
    pub script: Script,
}

impl Program {
    pub fn new(quest: &Arc<Rules>) -> Self {
        let (rules, controls) = (&**quest, &quest.controls);
        let endings_read = Usage::of_endings(rules).reads;
        let mut builder = Builder::new(rules, &endings_read);
        let (mut start_rules, mut turn_rules, mut turn_end_rules) = (vec![], vec![], vec![]);
        let (mut hurt_rules, mut death_rules) = (vec![], vec![]);
        let mut kinds = ByKind::new(rules, |id| builder.kind(id));
        for written in &rules.triggers {
            let rule = builder.rule(written);
            match written.on {
                Trigger::Start => start_rules.push(rule),
                Trigger::Turn => turn_rules.push(rule),
                Trigger::TurnEnd => turn_end_rules.push(rule),
                Trigger::Leave => add_to_each(&mut kinds, rule, |kind| &mut kind.departures),
                Trigger::Enter => add_to_each(&mut kinds, rule, |kind| &mut kind.entries),
                Trigger::Bump => add_to_each(&mut kinds, rule, |kind| &mut kind.bumps),
                Trigger::Meet => add_meeting(&mut kinds, &Arc::new(rule)),
                Trigger::Hurt => hurt_rules.push(rule),
                Trigger::Death => death_rules.push(rule),
            }
        }
        let actions: Vec<Action> = controls.actions.iter().map(|a| builder.action(a)).collect();
        let cheats = controls
            .cheats
            .iter()
            .map(|c| builder.script(&c.script))
            .collect();
        let payments = rules
            .endings
            .iter()
            .map(|e| builder.script(&e.payment))
            .collect();
        let (cast, mut lowering) = (builder.cast(), builder.lowering);
        Self {
            rules: Arc::clone(quest),
            layout: rules.map.layout.clone(),
            masks: Masks::new(rules, &endings_read),
            kinds,
            counters: (rules.counters.iter())
                .map(|counter| lowering.number_in(&counter.variable.start, &counter.source))
                .collect(),
            cast,
            start_rules,
            turn_rules,
            turn_end_rules,
            hurt_rules,
            death_rules,
            player_script: lowering.player_script(&Vec::from_iter(actions.iter().map(|a| a.when))),
            actions,
            fixed_choices: controls.variants.iter().map(|&v| Choice::only(v)).collect(),
            cheats,
            endings: lowering.endings(),
            payments,
            epilogues: (rules.endings.iter())
                .map(|ending| lowering.message_in(&ending.message, &ending.source))
                .collect(),
            measures: (rules.measures.iter())
                .map(|measure| lowering.number_in(&measure.value, &measure.source))
                .collect(),
            code: lowering.finish(),
            endings_read,
        }
    }

    /// The rules that make up a phase.
    #[inline(always)]
    pub fn timed_rules(&self, phase: Phase) -> &[Rule] {
        match phase {
            Phase::StartRules => &self.start_rules,
            Phase::TurnRules => &self.turn_rules,
            Phase::TurnEnd => &self.turn_end_rules,
            _ => &[],
        }
    }
}

/// Adds a rule to this list of each kind that it is for.
fn add_to_each(kinds: &mut ByKind<Kind>, rule: Rule, list: fn(&mut Kind) -> &mut Vec<Arc<Rule>>) {
    let rule = Arc::new(rule);
    for kind in rule.who.unwrap_or_default().iter() {
        list(&mut kinds[kind]).push(Arc::clone(&rule));
    }
}

/// If either could be the rule's `self`, the mover is.
fn add_meeting(kinds: &mut ByKind<Kind>, rule: &Arc<Rule>) {
    let [who, with] = [rule.who, rule.with].map(Option::unwrap_or_default);
    for mover in (who | with).iter() {
        let partners = |side: KindSet, others| {
            if side.has(mover) {
                others
            } else {
                KindSet::NONE
            }
        };
        kinds[mover].meetings.push(Meeting {
            as_self: partners(who, with),
            with: partners(who, with) | partners(with, who),
            rule: Arc::clone(rule),
        });
    }
}

/// Makes the parts of one program.
struct Builder<'a> {
    rules: &'a Rules,
    endings_read: &'a Reads,
    lowering: Lowering<'a>,
    /// Whether chance may have a part in the rules that an effect sets off.
    reactions_draw: bool,
}

impl<'a> Builder<'a> {
    fn new(rules: &'a Rules, endings_read: &'a Reads) -> Self {
        let mut reactions = rules.triggers.iter().filter(|rule| !rule.on.is_timed());
        Self {
            rules,
            endings_read,
            lowering: Lowering::new(rules, endings_read),
            reactions_draw: reactions.any(|rule| Usage::of_script(rules, &rule.script).draws),
        }
    }

    fn script(&mut self, script: &model::Script) -> Script {
        let start = self.lowering.script(script);
        self.script_at(start, script)
    }

    fn script_at(&self, start: Label, script: &model::Script) -> Script {
        let usage = Usage::of_script(self.rules, script);
        let may_react = !usage.writes.moved.is_empty() || usage.writes.may_kill(self.rules.health);
        Script {
            start,
            may_draw: usage.draws || (may_react && self.reactions_draw),
            source: script.source.clone(),
        }
    }

    fn kind(&mut self, id: KindId) -> Kind {
        let (rules, kind) = (self.rules, self.rules.kind(id));
        let stats = kind.stats.iter();
        let worked_out = stats.filter(|(_, variable)| !matches!(variable.start, Number::Const(_)));
        let starting_stats = worked_out.clone().map(|(stat, variable)| {
            let mut range = variable.range;
            if Some(*stat) == rules.health {
                range.min = range.min.max(1);
            }
            (
                *stat,
                self.lowering.number_in(&variable.start, &kind.source),
                range,
            )
        });
        Kind {
            starting_stats: starting_stats.collect(),
            rolls_stats: { worked_out }.any(|(_, stat)| Usage::of_number(rules, &stat.start).draws),
            turn: self.script(&kind.turn),
            is_steered: rules.controls.kinds.has(id),
            unique: kind.unique,
            affects_endings: self.endings_read.lives.has(id),
            fixed_stats: StatRow::fixed(rules, id),
            ranges: kind.ranges[..].into(),
            meetings: Vec::new(),
            departures: Vec::new(),
            entries: Vec::new(),
            bumps: Vec::new(),
        }
    }

    fn rule(&mut self, rule: &model::Rule) -> Rule {
        let start = self.lowering.rule(rule);
        Rule {
            who: rule.who,
            with: rule.with,
            zone: rule.zone,
            key: Key::RULES.child(rule.index as u64),
            shared_condition: self.shared_condition(rule),
            script: self.script_at(start, &rule.script),
        }
    }

    fn shared_condition(&mut self, rule: &model::Rule) -> Option<Label> {
        if !rule.on.is_timed() || rule.who.is_none() {
            return None;
        }
        let script = &rule.script;
        let test = model::Case::sole(&script.effects)?.test.as_ref()?;
        let usage = Usage::of_test(self.rules, test);
        (!usage.draws && !usage.reads.subjects)
            .then(|| self.lowering.condition_in(test, &script.source))
    }

    fn action(&mut self, action: &model::ActionRule) -> Action {
        let source = &action.script.source;
        Action {
            when: self.lowering.condition_in(&action.when, source),
            squares: (action.squares.as_ref()).map(|place| self.lowering.place_in(place, source)),
            ends_turn: self.lowering.condition_in(&action.ends_turn, source),
            refusal: self.lowering.message_in(&action.refusal, source),
            script: self.script(&action.script),
        }
    }

    fn cast(&mut self) -> Vec<Entrance> {
        let (mut born, mut cast) = (vec![0; self.rules.kinds.len()], Vec::new());
        for alike in (self.rules.cast).chunk_by(|a, b| Arc::ptr_eq(&a.at, &b.at)) {
            let model::Kind {
                source,
                rolled_count,
                ..
            } = self.rules.kind(alike[0].kind);
            let count = rolled_count
                .as_ref()
                .map(|count| self.lowering.number_in(count, source));
            let alike = if count.is_some() { &alike[..1] } else { alike };
            let at = Arc::new(self.lowering.place_in(&alike[0].at, source));
            for &model::Entrance { kind, .. } in alike {
                let earlier = &mut born[usize::from(kind)];
                let (key, at) = (
                    Key::CAST.child(u64::from(kind) << 32 | *earlier),
                    Arc::clone(&at),
                );
                *earlier += 1;
                cast.push(Entrance {
                    kind,
                    key,
                    at,
                    count,
                });
            }
        }
        cast
    }
}
