//! Brings on a creature without running code, where that is all that a rule or an entrance does.
//!
//! It succeeds if the first square that it draws will do. Or else nothing has changed, and the act is done in full
//! from the same draws.

use crate::game::chance::{Draws, Key, Keyed};
use crate::game::event::Observer;
use crate::game::rules::{Check, Cost, Effect, Engine, Label, Op, Place, Program, Rule, is_vacant};
use crate::game::state::Phase;
use crate::grid::Spot;
use crate::quest::model::{KindId, StatId, Zone};

/// A kind whose stats are each a constant, or a `random` between constants.
#[derive(Debug)]
struct Template {
    kind: KindId,
    /// Those that are rolled, each with its least value and how many it can have.
    rolls: Vec<(StatId, i32, u64)>,
}

impl Template {
    fn new(program: &Program, kind: KindId) -> Option<Self> {
        let (code, stats) = (&program.code, &program.kinds[kind].starting_stats);
        let rolls = stats.iter().map(|&(stat, start, range)| {
            let node = code.node(start.start)?;
            let (&[(Op::Between(least, most), _)], Label::END) = (&*node.ops, node.yes) else {
                return None;
            };
            let (least, most) = (code.constant(least)?, code.constant(most)?);
            let fits = least <= most && range.has(least) && range.has(most);
            fits.then_some((stat, least, u64::from(most.abs_diff(least)) + 1))
        });
        let rolls = rolls.collect::<Option<_>>()?;
        Some(Self { kind, rolls })
    }

    #[inline(always)]
    fn add<O: Observer>(
        &self,
        engine: &mut Engine<'_, Keyed, O>,
        spot: Spot,
        key: Key,
        mut draws: Draws,
    ) -> Option<()> {
        let slot = engine.add(self.kind, spot, key)?;
        for &(stat, least, count) in &self.rolls {
            let value = least.wrapping_add(draws.below(count) as i32);
            *engine.board.world.roster.stats.get_mut(slot, stat) = value;
        }
        engine.context.count(2 * self.rolls.len() as u64);
        Some(())
    }
}

/// A place that needs no code.
#[derive(Debug)]
enum FixedPlace {
    Square(Spot),
    Zone(Zone),
}

impl FixedPlace {
    fn new(program: &Program, place: &Place) -> Option<Self> {
        match *place {
            Place::Zone(zone) => Some(Self::Zone(zone)),
            Place::Point(Label::END, point) if !point.is_creature => Some(Self::Square(Spot(
                program.code.constant(point.register)? as u32,
            ))),
            _ => None,
        }
    }

    /// Its squares, unless they have changed.
    #[inline(always)]
    fn squares<'a, O: Observer>(&'a self, engine: &Engine<'a, Keyed, O>) -> Option<&'a [Spot]> {
        match self {
            Self::Square(spot) => Some(std::slice::from_ref(spot)),
            Self::Zone(zone) => (engine.world().ground.is_as_mapped(*zone))
                .then(|| &**engine.rules.map.squares(*zone)),
        }
    }
}

/// A rule that is one `spawn`, perhaps behind a fixed chance.
#[derive(Debug)]
struct SpawnRule {
    key: Key,
    /// So many in so many.
    chance: Option<(u64, u64)>,
    /// One for each kind that it picks among.
    templates: Vec<Template>,
    place: FixedPlace,
}

impl SpawnRule {
    fn new(program: &Program, rule: &Rule) -> Option<Self> {
        let mut node = program
            .code
            .bare_node(rule.script.start)
            .filter(|_| rule.who.is_none())?;
        let mut chance = None;
        if let (Check::Chance(odds), Label::END) = (&node.check, node.no) {
            (chance, node) = (Some(**odds), program.code.bare_node(node.yes)?);
        }
        let (Check::Do(effect), Label::END) = (&node.check, node.yes) else {
            return None;
        };
        let Effect::Spawn(spawn) = &**effect else {
            return None;
        };
        let templates = spawn.kinds.iter().map(|&kind| Template::new(program, kind));
        Some(Self {
            key: rule.key,
            chance,
            templates: templates.collect::<Option<_>>()?,
            place: FixedPlace::new(program, &spawn.place)?,
        })
    }

    #[inline(always)]
    fn run<O: Observer>(&self, engine: &mut Engine<'_, Keyed, O>) -> Option<()> {
        let mut draws = engine.context.chance.preview().draws(self.key);
        let comes_up = match self.chance {
            Some((top, bottom)) => draws.below(bottom) < top,
            None => true,
        };
        if comes_up {
            self.spawn(engine, draws)?;
        }
        engine
            .context
            .count(Cost::SCRIPT + u64::from(self.chance.is_some()));
        Some(())
    }

    #[inline(never)]
    fn spawn<O: Observer>(
        &self,
        engine: &mut Engine<'_, Keyed, O>,
        mut draws: Draws,
    ) -> Option<()> {
        let template = &self.templates[draws.below(self.templates.len() as u64) as usize];
        let spot = *draws.first_attempt(self.place.squares(engine)?)?;
        if engine.board.cells[spot].has(engine.program.masks.kinds[template.kind].obstacles) {
            return None;
        }
        template.add(engine, spot, self.key.in_turn(engine.world().turn), draws)?;
        engine.context.count(1 + Cost::EFFECT);
        Some(())
    }
}

/// The entrances and rules of one quest, each at its place if it can be done this way.
#[derive(Debug)]
pub(super) struct Spawns {
    cast: Vec<Option<(Template, FixedPlace)>>,
    turn_rules: Vec<Option<SpawnRule>>,
    turn_end_rules: Vec<Option<SpawnRule>>,
}

impl Spawns {
    pub fn new(program: &Program) -> Self {
        let rules = |phase| {
            Vec::from_iter(
                program
                    .timed_rules(phase)
                    .iter()
                    .map(|rule| SpawnRule::new(program, rule)),
            )
        };
        let cast = program.cast.iter();
        Self {
            cast: (cast.map(|one| {
                (Template::new(program, one.kind).filter(|_| one.count.is_none()))
                    .zip(FixedPlace::new(program, &one.at))
            }))
            .collect(),
            turn_rules: rules(Phase::TurnRules),
            turn_end_rules: rules(Phase::TurnEnd),
        }
    }

    pub fn has_rules(&self) -> bool {
        self.turn_rules
            .iter()
            .chain(&self.turn_end_rules)
            .any(Option::is_some)
    }

    #[inline(always)]
    pub fn take_act<O: Observer>(
        &self,
        engine: &mut Engine<'_, Keyed, O>,
        phase: Phase,
        index: usize,
    ) -> bool {
        let done = match phase {
            Phase::Cast => self.enter(engine, index),
            Phase::TurnRules => self.turn_rules[index]
                .as_ref()
                .and_then(|rule| rule.run(engine)),
            Phase::TurnEnd => self.turn_end_rules[index]
                .as_ref()
                .and_then(|rule| rule.run(engine)),
            _ => None,
        };
        done.is_some()
    }

    #[inline(always)]
    fn enter<O: Observer>(&self, engine: &mut Engine<'_, Keyed, O>, index: usize) -> Option<()> {
        let ((template, place), key) = (self.cast[index].as_ref()?, engine.program.cast[index].key);
        let (squares, mut draws) = (
            place.squares(engine)?,
            engine.context.chance.preview().draws(key),
        );
        let spot = *draws.first_attempt(squares)?;
        if !is_vacant(engine.rules, &engine.board, spot, squares.len()) {
            return None;
        }
        template.add(engine, spot, key, draws)
    }
}
