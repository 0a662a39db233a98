//! Moves a game on by itself, and seeks to any step of it.

use std::time::Instant;

use gridquest::Status;

use super::{GameScreen, Mode};
use crate::screen::state::game_log::GameLog;
use crate::screen::state::timeline::StepError;

/// This many lines of news take as long to read as one turn does to see.
const LINES_PER_TURN: f64 = 4.0;
const LONGEST_WAIT: f64 = 4.0;

impl GameScreen {
    pub fn next_tick(&self) -> Option<Instant> {
        if self.mode != Mode::Board || self.is_asking() || self.is_at_end() {
            return None;
        }
        // A choice splits a turn into two steps.
        let step = if self.quest().has_player() { 0.5 } else { 1.0 };
        let reading = self.log.fresh as f64 / LINES_PER_TURN;
        let longest = if self.is_opposed() {
            step
        } else {
            LONGEST_WAIT
        };
        self.playback.due(reading.clamp(step, longest))
    }

    /// Whether a person plays against a second side.
    fn is_opposed(&self) -> bool {
        self.is_steered && self.quest().has_opponent()
    }

    pub fn is_at_end(&self) -> bool {
        self.is_over() || self.timeline.is_at_end()
    }

    /// Goes on by a step, or by two if the first shows nothing.
    pub fn forward(&mut self) {
        if self.is_at_end() {
            return self.reach_end();
        }
        // What an opponent does stays news until the person has chosen.
        if !self.is_opposed() {
            self.turn_page();
        }
        self.begin();
        self.step();
        let has_answered = self.is_opposed() && self.game().status() == Status::BetweenTurns;
        if (has_answered || self.is_idle_half()) && !self.awaits_person() && !self.is_at_end() {
            self.step();
        }
        self.settle();
        if self.is_at_end() {
            self.reach_end();
        }
    }

    /// Undoes [`GameScreen::forward`].
    pub fn back(&mut self) {
        self.go_to(self.timeline.position().saturating_sub(1));
        if self.is_idle_half() {
            self.go_to(self.timeline.position().saturating_sub(1));
        }
    }

    pub fn go_to(&mut self, position: usize) {
        let position = position.min(self.timeline.record().steps()).max(1);
        self.turn_page();
        self.begin_step(position);
        let stepped = self.timeline.go_to(position, &mut self.log);
        self.note(stepped);
        self.settle();
    }

    /// Shows a finished game again from its start, whoever played it.
    pub fn review(&mut self) {
        (self.is_steered, self.is_revealed) = (false, self.timeline.record().reveals_all());
        (self.log.all()).for_each(|log| log.step.narrator.tells_choices = true);
        (self.mode, self.playback.is_paused) = (Mode::Board, false);
        self.go_to(1);
    }

    pub(super) fn step(&mut self) {
        self.begin_step(self.timeline.position() + 1);
        let stepped = self.timeline.forward(&mut self.log);
        self.note(stepped);
    }

    /// Whether the step on show is the part of a turn, before or after a choice, that did nothing.
    fn is_idle_half(&self) -> bool {
        !self.log.is_eventful && self.quest().has_player()
    }

    fn reach_end(&mut self) {
        match self.is_over() {
            true => self.settle(),
            false => self.notice = Some("The record ends here, with the game unfinished.".into()),
        }
    }

    fn note(&mut self, stepped: Result<(), StepError>) {
        self.end_step();
        match stepped {
            Ok(()) => {
                if let Some(label) = self.timeline.cheat() {
                    self.log.all().for_each(|log| log.write_cheat(label));
                }
            }
            Err(StepError::Fault(fault)) => self.fault = Some(fault),
            Err(StepError::Astray(astray)) => {
                // What was heard on the way belongs to some other game.
                self.log.all().for_each(GameLog::forget_step);
                self.playback.is_paused = true;
                self.warn(astray.to_string());
            }
        }
    }
}
