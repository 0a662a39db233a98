//! Sets up a game: its counters, the opening board, and the rules for its start.

use std::mem::take;
use std::ops::ControlFlow::Continue;

use super::turn::Onward;
use super::{Engine, Pace};
use crate::game::chance::{Chance, Key};
use crate::game::event::Observer;
use crate::game::fault::Cause;
use crate::game::program::Debut;
use crate::game::world::Phase;
use crate::quest::model::NOBODY;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Does whatever is still to be done before a turn can be played.
    #[inline(never)]
    pub(super) fn set_up(&mut self, pace: &mut impl Pace<C, O>) -> Onward {
        let (phase, mut index) = (self.world.phase, self.world.index);
        if phase == Phase::Counters {
            pace.act()?;
            self.set_counters();
            self.unless_halted()?;
        }
        if phase <= Phase::Cast {
            for (index, debut) in self.program.cast.iter().enumerate().skip(take(&mut index)) {
                self.stop_at(Phase::Cast, index, pace.act())?;
                if self.try_debut(debut).is_none() {
                    self.enter_cast(debut);
                    self.unless_halted()?;
                }
            }
        }
        if phase <= Phase::StartRules {
            self.timed_rules(Phase::StartRules, index, pace)?;
            // Endings are first checked now, when the opening board is complete.
            self.world.endings.note(true);
            self.check_endings()?;
            self.close_turn()?;
            self.world.go_to(Phase::Dawn);
        }
        if phase == Phase::Dawn {
            // A game that was restored has not had them checked.
            self.check_endings()?;
        }
        Continue(())
    }

    fn set_counters(&mut self) {
        self.draw_as(Key::COUNTERS);
        self.context.frame.begin(NOBODY, NOBODY);
        for (index, counter) in self.rules.counters.iter().enumerate() {
            let start = self.number(&counter.variable.start);
            self.world.counters[index] = counter.variable.range.clamp(start);
            self.context.blame(&counter.source);
        }
    }

    /// Places one creature of the opening board, on a square of its own if there is one.
    #[inline(never)]
    fn enter_cast(&mut self, debut: &Debut) {
        let (kind, key, at) = (debut.kind, debut.key, &debut.at);
        self.draw_as(key);
        self.context.frame.begin(NOBODY, NOBODY);
        let obstacles = self.program.habits[kind].obstacles;
        let spot = self.reader().with_spots(at, NOBODY, |reader, spots| {
            let (rules, world) = (reader.rules, reader.world);
            let is_vacant = |spot| world.is_vacant(rules, spot, spots.all.len());
            let is_open = |spot| !world.cells.at(spot).has(obstacles);
            (reader.pick_spot(spots, is_vacant)).or_else(|| reader.pick_spot(spots, is_open))
        });
        match spot {
            Some(spot) => self.appear(kind, spot, key),
            None => _ = self.context.fail(Cause::NoRoom),
        }
        self.context.blame(&self.rules.kind(kind).source);
    }
}
