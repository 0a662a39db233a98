//! A creature's facing, which is kept as a stat whose words are the directions of the map.

use super::text::is_style_mark;
use super::value::arithmetic;
use super::{Compiler, collect_all};
use crate::movement::Bearing;
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{Entry, Node, Value};
use crate::quest::model::*;

const FACING: &str = "facing";

impl<'a> Compiler<'a> {
    fn facing_entry(&self, kind: KindId) -> Option<&'a Entry> {
        let mut layers = self.draft(kind).layers.iter();
        layers.find_map(|(_, layer)| layer.entry(FACING))
    }

    /// Comes after the kind's other stats are declared.
    pub fn declare_facing(&mut self, kind: KindId) -> Checked<()> {
        let Some(entry) = self.facing_entry(kind) else {
            return Ok(());
        };
        if self.stats.owners(FACING).has(kind) {
            let message = "`facing` gives a creature the stat `facing`, which this one has already";
            self.complain(&entry.origin, message);
        }
        self.rules.kinds[usize::from(kind)].facing = Some(self.declare_stat(kind, entry)?);
        Ok(())
    }

    pub fn start_facing(&mut self, kind: KindId) -> Checked<()> {
        let (Some(entry), Some(stat)) = (self.facing_entry(kind), self.rules.kind(kind).facing)
        else {
            return Ok(());
        };
        // A stat that starts from the facing has needed it already.
        if self.rules.kind(kind).variable(stat).is_some() {
            return Ok(());
        }
        let bearings = self.bearings(&entry.node, None)?;
        let compass = self.rules.map.layout.compass();
        let variable = Variable {
            start: self.facing_among(&bearings, &Number::Const(0)),
            range: Range {
                min: 0,
                max: compass.len() as i32 - 1,
            },
            words: compass.iter().map(|way| way.name().into()).collect(),
        };
        let stats = &mut self.rules.kinds[usize::from(kind)].stats;
        stats.push((stat, variable));
        Ok(())
    }

    /// The stat that holds the facing, if all of `kinds` have one.
    pub fn facing_of(&self, kinds: KindSet) -> Option<StatId> {
        let each = kinds.iter().map(|kind| self.rules.kind(kind).facing);
        each.reduce(Option::and)?
    }

    /// The same, or else a fault at `origin`.
    pub fn needed_facing(&self, kinds: KindSet, origin: &Origin) -> Checked<StatId> {
        self.facing_of(kinds).ok_or_else(|| {
            let mut kinds = kinds.iter().map(|kind| self.rules.kind(kind));
            let Some(kind) = kinds.find(|kind| kind.facing.is_none()) else {
                return Reported;
            };
            let problem = self.in_routine(origin.problem(format!("`{}` has no facing", kind.id)));
            (self.reporter).report(problem.help("give it one, as in facing = \"east\""))
        })
    }

    /// What relative directions go by, for a mover of these kinds, if they mean anything.
    pub fn ahead_for(&self, movers: KindSet) -> Option<Ahead> {
        let of_self = || self.facing_of(self.scope.me?).map(Ahead::OfSelf);
        (self.scope.has_ahead.then_some(Ahead::Chosen))
            .or_else(|| self.facing_of(movers).map(Ahead::Own))
            .or_else(of_self)
    }

    /// The verb `face`, which is an assignment.
    pub fn face(&mut self, table: &Node, node: &Node) -> Checked<Vec<Effect>> {
        let (who, kinds) = self.mover(table, node, "`face` without `who` turns `self`")?;
        let stat = self.needed_facing(kinds, &node.origin)?;
        // A creature that has to be chosen is chosen once, though it is both read and written.
        let local = self.next_local(&node.origin)?;
        let facing = if self.names_a_target(node) {
            self.facing_toward(local, stat, node)?
        } else {
            let ahead = match self.scope.has_ahead {
                true => Number::Aim,
                false => Number::Stat(Who::Local(local), stat),
            };
            let bearings = self.bearings(node, self.ahead_for(kinds))?;
            self.facing_among(&bearings, &ahead)
        };
        self.effect_origins.push(node.origin.clone());
        Ok(vec![
            Effect::Let(local, Binding::Creature(who)),
            Effect::Assign(Target::Stat(Who::Local(local), stat), None, facing),
        ])
    }

    /// The facing along one of `bearings` at random, where this one is `ahead`.
    fn facing_among(&self, bearings: &[Bearing], ahead: &Number) -> Number {
        let layout = &self.rules.map.layout;
        let points = layout.compass().len() as i32;
        let facing = |bearing| match bearing {
            Bearing::Compass(way) => Number::Const(layout.place_in_compass(way)),
            Bearing::Relative(eighths) => {
                let turn = Number::Const(i32::from(eighths) * points / 8);
                let turned = arithmetic(Operator::Add, ahead.clone(), turn);
                arithmetic(Operator::Modulo, turned, Number::Const(points))
            }
        };
        let mut counted: Vec<(Bearing, i32)> = Vec::new();
        for &bearing in bearings {
            match counted.iter_mut().find(|(known, _)| *known == bearing) {
                Some((_, count)) => *count += 1,
                None => counted.push((bearing, 1)),
            }
        }
        let each = counted.into_iter().map(|(way, count)| (facing(way), count));
        each.reduce(either).map_or(Number::Const(0), |(any, _)| any)
    }

    /// The characters that a kind is drawn with, by its facing.
    pub fn arrows(&mut self, kind: KindId) -> Checked<Vec<char>> {
        let Some(node) = self.draft(kind).inherited("arrows") else {
            return Ok(Vec::new());
        };
        if self.facing_entry(kind).is_none() {
            let message = format!(
                "`arrows` show a facing, but `{}` has none",
                self.rules.kind(kind).id
            );
            return self.fail(&node.origin, message);
        }
        let written = node
            .text()?
            .char_indices()
            .filter(|&(_, c)| !is_style_mark(c));
        if ![4, 8].contains(&written.clone().count()) {
            let message = "`arrows` are 4 or 8 characters, clockwise from north, as in \"^>v<\"";
            return self.fail(&node.origin, message);
        }
        collect_all(written.map(|(at, arrow)| {
            self.glyph(&Node {
                origin: node.origin.part(at..at + arrow.len_utf8()),
                value: Value::Text(arrow.into()),
            })
        }))
    }
}

/// One of two numbers at random, by their weights, and the sum of those.
fn either((a, of_a): (Number, i32), (b, of_b): (Number, i32)) -> (Number, i32) {
    let roll = Number::Between(Box::new([1, of_a + of_b].map(Number::Const)));
    let is_a = Test::Compare(Comparison::AT_MOST, roll, Number::Const(of_a));
    (Number::If(Box::new(is_a), Box::new([a, b])), of_a + of_b)
}
