//! What has been heard of a game: the log of each step, and the beats of the latest.

use std::collections::HashMap;

use gridquest::present::{Narrator, StepLog, Tone};
use gridquest::{Creature, Event, Observer, Perspectives, Record, Replay};
use serde::Serialize;

use super::has_person;
use crate::board::{At, at};

/// The most lines that are kept of a step or shown at once, and the most beats that are drawn.
const MOST_LINES: usize = 300;
const MOST_BEATS: usize = 600;

/// One thing that can be seen to happen on the board.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Beat {
    Enter {
        id: String,
        at: At,
    },
    Move {
        id: String,
        from: At,
        to: At,
    },
    Blow {
        id: String,
        by: Option<String>,
        damage: u32,
    },
    Heal {
        id: String,
        gain: u32,
    },
    Death {
        id: String,
        at: At,
    },
    Exit {
        id: String,
        at: At,
    },
}

#[derive(Serialize)]
pub struct Line {
    step: usize,
    turn: u32,
    tone: Tone,
    text: String,
}

struct Step {
    turn: u32,
    lines: Vec<(Tone, String)>,
    is_idle: bool,
}

pub struct Journal {
    log: StepLog,
    steps: Vec<Step>,
    pub beats: Vec<Beat>,
    /// Whether the step in hand has done anything that can be seen.
    is_eventful: bool,
    /// The most health that each wounded creature is known to have had.
    peaks: HashMap<String, i32>,
}

/// Plays the next step, and adds it to the journals if it is new to them.
pub fn hear_step(replay: &mut Replay, journals: &mut Perspectives<Journal>) {
    let is_new = replay.position() == journals.steps_heard();
    journals
        .all()
        .for_each(|it| it.begin_step(replay.position()));
    let stepped = replay.forward(journals);
    for journal in journals.all() {
        let mut lines = journal.log.finish();
        lines.splice(..0, replay.cheat().map(|cheat| StepLog::cheat(cheat.label)));
        if let Err(astray) = &stepped {
            // What was heard on the way belongs to some other game.
            (lines, journal.beats) = (vec![(Tone::Warning, astray.to_string())], Vec::new());
        }
        if is_new {
            lines.drain(..lines.len().saturating_sub(MOST_LINES));
            let (turn, is_idle) = (
                replay.game().turn(),
                !journal.is_eventful && lines.is_empty(),
            );
            let skipped = || Step {
                turn,
                lines: Vec::new(),
                is_idle: true,
            };
            journal.steps.resize_with(replay.position() - 1, skipped);
            journal.steps.push(Step {
                turn,
                lines,
                is_idle,
            });
        }
    }
}

impl Journal {
    pub fn for_each_side(record: &Record, is_debugging: bool) -> Perspectives<Self> {
        let (quest, mut narrator) = (record.scenario().quest(), Narrator::default());
        narrator.debug = is_debugging;
        narrator.tells_choices = quest.has_opponent() || !has_person(record.setup());
        Perspectives::new(quest, || Self {
            log: StepLog::new(narrator.clone()),
            steps: Vec::new(),
            beats: Vec::new(),
            is_eventful: false,
            peaks: HashMap::new(),
        })
    }

    fn begin_step(&mut self, from: usize) {
        (self.log.narrator.has_begun, self.is_eventful) = (from > 0, false);
        self.forget_beats();
    }

    pub fn forget_beats(&mut self) {
        self.beats.clear();
    }

    pub fn steps_heard(&self) -> usize {
        self.steps.len()
    }

    /// Whether nothing could be seen of the step to `position`, which has been heard.
    pub fn is_idle(&self, position: usize) -> bool {
        self.steps[position - 1].is_idle
    }

    /// The last lines up to `position`.
    pub fn lines(&self, position: usize) -> Vec<Line> {
        let steps = self.steps[..position].iter().enumerate();
        let lines = steps.flat_map(|(index, step)| {
            step.lines.iter().map(move |(tone, text)| Line {
                step: index + 1,
                turn: step.turn,
                tone: *tone,
                text: text.clone(),
            })
        });
        let mut last = Vec::from_iter(lines.rev().take(MOST_LINES));
        last.reverse();
        last
    }

    /// What fills a health bar, even where health is rolled or has grown past its start.
    pub fn full_health(&self, creature: &Creature<'_>) -> Option<i32> {
        let peak = self.peaks.get(&creature.identity.to_string()).copied();
        creature.full_health.max(peak).max(creature.stat("health"))
    }
}

impl Observer for Journal {
    fn observe(&mut self, event: Event<'_>) {
        self.is_eventful |= !matches!(event, Event::TurnBegan { .. } | Event::Rolled { .. });
        self.log.observe(event);
        if let Event::Struck {
            who,
            damage,
            health: health @ 1..,
            ..
        } = event
        {
            let peak = self.peaks.entry(who.to_string()).or_default();
            *peak = health.saturating_add_unsigned(damage).max(*peak);
        }
        if self.beats.len() < MOST_BEATS {
            self.beats.extend(beat(event));
        }
    }
}

fn beat(event: Event<'_>) -> Option<Beat> {
    Some(match event {
        Event::Appeared {
            who, at: square, ..
        }
        | Event::Sighted {
            who, at: square, ..
        } => Beat::Enter {
            id: who.to_string(),
            at: at(square),
        },
        Event::Moved { who, from, to, .. } => Beat::Move {
            id: who.to_string(),
            from: at(from),
            to: at(to),
        },
        Event::Struck {
            who, by, damage, ..
        } => Beat::Blow {
            id: who.to_string(),
            by: by.map(|by| by.to_string()),
            damage,
        },
        Event::Changed {
            who: Some(who),
            name: "health",
            from,
            to,
            ..
        } if to > from => Beat::Heal {
            id: who.to_string(),
            gain: to.abs_diff(from),
        },
        Event::Died {
            who, at: square, ..
        } => Beat::Death {
            id: who.to_string(),
            at: at(square),
        },
        Event::Left {
            who, at: square, ..
        }
        | Event::Vanished {
            who, at: square, ..
        } => Beat::Exit {
            id: who.to_string(),
            at: at(square),
        },
        _ => return None,
    })
}
