//! Lowers the player's script.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::assembler::Edge;
use super::lowering::Lowering;
use crate::game::rules::choice::{Choice, Steps};
use crate::game::rules::code::{Check, Label, Op, Register, Walk};
use crate::grid::Heading;
use crate::quest::model::{
    Bounds, NOBODY, Place, Point, Preference, Tactic, Targets, Test, Variant,
};

/// An action's condition is written out in each line that needs it, until the code is this long.
const MOST_NODES_TO_COPY_INTO: u32 = 100_000;

/// Each part returns the edges for when it makes no choice.
impl Lowering<'_> {
    /// Code that ends at [`Label::YES`] as soon as a line has aimed at an action that is on offer.
    /// `conditions` are those of the actions.
    pub fn player_script(&mut self, conditions: &[Label]) -> Label {
        let (start, ()) = self.routine(|this| {
            for line in &this.rules.controls.script {
                this.out.set_source(&line.source);
                let mut no = this.test(&line.when);
                no.extend(this.line(line, conditions));
                this.out.jump(Label::YES);
                this.out.join(no);
            }
        });
        start
    }

    fn line(&mut self, line: &Tactic, conditions: &[Label]) -> Vec<Edge> {
        let all = &self.rules.controls.variants;
        let variants: Box<[Variant]> = line.variants.iter().map(|&index| all[index]).collect();
        let choices: Option<Box<[Choice]>> = variants.iter().map(|&v| Choice::only(v)).collect();
        let line = &Line {
            tactic: line,
            actions: variants.iter().map(|variant| variant.action).collect(),
            variants,
            conditions,
        };
        match (
            &line.tactic.preference,
            choices.as_deref().unwrap_or_default(),
        ) {
            (Preference::First, &[only]) => self.only_choice(line, only),
            (Preference::First | Preference::Target(_), _) => self.first_offer(line),
            (Preference::Toward(place, bounds), steps) => {
                self.walk(line, steps, Heading::Toward, place, *bounds)
            }
            (Preference::Away(place, bounds), steps) => {
                self.walk(line, steps, Heading::Away, place, *bounds)
            }
        }
    }

    fn only_choice(&mut self, line: &Line<'_>, choice: Choice) -> Vec<Edge> {
        // A condition reads the aim only if there is a direction or a target.
        let is_aimed = choice.direction().is_some() || choice.target() != NOBODY;
        let mut no = if is_aimed {
            Vec::new()
        } else {
            self.is_offered(line, choice.action())
        };
        no.extend(self.out.ask(Check::Aim(choice)));
        if is_aimed {
            no.extend(self.is_offered(line, choice.action()));
        }
        no
    }

    fn first_offer(&mut self, line: &Line<'_>) -> Vec<Edge> {
        let first = Check::AimFirst(Box::new(line.variants.clone()));
        self.try_each(line, first, Check::AimNext)
    }

    fn walk(
        &mut self,
        line: &Line<'_>,
        steps: &[Choice],
        heading: Heading,
        place: &Place,
        bounds: Bounds,
    ) -> Vec<Edge> {
        let before = self.out.next_label();
        let walk = Arc::new(Walk {
            steps: Steps::new(steps),
            heading,
            place: self.place(place),
            bounds: bounds.if_any(),
        });
        // A place that runs code may make sense only while some step is on offer.
        let runs_code = self.out.next_label() > before;
        let mut no = if runs_code {
            self.first_offer(line)
        } else {
            Vec::new()
        };
        no.extend(self.try_each(
            line,
            match bounds.detour {
                true => Check::AimFirstStepOfDetour(Arc::clone(&walk)),
                false => Check::AimFirstStep(Arc::clone(&walk)),
            },
            Check::AimNextStep(walk),
        ));
        no
    }

    /// Aims at one choice after another, until one is on offer and has the line's target.
    fn try_each(&mut self, line: &Line<'_>, first: Check, next: Check) -> Vec<Edge> {
        let (mut none, start) = (self.out.ask(first), self.out.last_label());
        let (mut offered, mut refused) = (Vec::new(), Vec::new());
        for &index in &line.actions {
            let is_another = match Some(&index) == line.actions.last() {
                true => Vec::new(),
                false => self.out.ask(Check::IsAction(index as u32)),
            };
            refused.extend(self.is_offered(line, index));
            offered.extend(self.out.switch_to(is_another));
        }
        self.out.join(offered);
        if let Preference::Target(targets) = &line.tactic.preference {
            refused.extend(self.with_temporaries(|this| this.is_target(targets)));
        }
        let chosen = self.out.switch_to(refused);
        none.extend(self.out.ask(next));
        self.out.jump_as(start);
        self.out.join(chosen);
        none
    }

    fn is_offered(&mut self, line: &Line<'_>, action: usize) -> Vec<Edge> {
        if self.out.next_label().0 > MOST_NODES_TO_COPY_INTO {
            return self.out.ask(Check::Holds(line.conditions[action]));
        }
        let action = &self.rules.controls.actions[action];
        self.out.set_source(&action.script.source);
        let no = self.test(&action.when);
        self.out.set_source(&line.tactic.source);
        no
    }

    fn is_target(&mut self, targets: &Targets) -> Vec<Edge> {
        match targets {
            Targets::One(who) => {
                let who = self.who(who);
                self.out.ask(Check::Equal(who, Register::OTHER))
            }
            Targets::Squares(place) => self.test(&Test::At(Point::There, place.clone())),
            Targets::Any(group) => {
                let mut no = self.out.ask(Check::Is(Register::OTHER, group.kinds));
                if let Some(filter) = &group.filter {
                    self.out
                        .store(Op::Copy(Register::OTHER), Register::local(group.it));
                    no.extend(self.test(filter));
                }
                no
            }
        }
    }
}

/// One line of the script, and the actions that it may choose.
struct Line<'a> {
    tactic: &'a Tactic,
    variants: Box<[Variant]>,
    actions: BTreeSet<usize>,
    conditions: &'a [Label],
}
