//! Listens to a game, and keeps the log and the marks that fights leave on the board.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use gridquest::present::{Narrator, StepLog, Tone};
use gridquest::{Creature, Event, Observer, Square};

const LONGEST_LOG: usize = 2000;

/// One sentence of the log.
pub struct Entry {
    pub turn: u32,
    pub tone: Tone,
    pub text: String,
    /// The step that brought it.
    position: usize,
}

/// The log, and what has happened since the board was last looked at.
pub struct GameLog {
    pub step: StepLog,
    pub entries: VecDeque<Entry>,
    /// How many of the last entries are news.
    pub fresh: usize,
    /// Whether the step in hand has done anything that can be seen.
    pub is_eventful: bool,
    pub deaths: Vec<Square>,
    /// The damage that each creature has just taken, by its id.
    blows: HashMap<String, u32>,
    /// The most health that each wounded creature is known to have had.
    peaks: HashMap<String, i32>,
    /// The steps that were passed over unheard, in order.
    gaps: Vec<Range<usize>>,
    turn: u32,
    position: usize,
}

impl GameLog {
    pub fn new(narrator: Narrator) -> Self {
        Self {
            step: StepLog::new(narrator),
            entries: VecDeque::new(),
            fresh: 0,
            is_eventful: false,
            deaths: Vec::new(),
            blows: HashMap::new(),
            peaks: HashMap::new(),
            gaps: Vec::new(),
            turn: 0,
            position: 0,
        }
    }

    /// What has been heard so far is no longer news.
    pub fn turn_page(&mut self) {
        self.fresh = 0;
        self.deaths.clear();
        self.blows.clear();
    }

    /// Gets ready to hear the step to `position`, and forgets that step and any after it.
    pub fn begin_step(&mut self, position: usize) {
        while self.entries.back().is_some_and(|e| e.position >= position) {
            self.entries.pop_back();
        }
        self.gaps.push(self.position + 1..position);
        self.gaps.retain_mut(|gap| {
            gap.end = gap.end.min(position);
            gap.start < gap.end
        });
        (self.position, self.is_eventful) = (position, false);
        self.step.narrator.has_begun = position > 1;
    }

    /// Goes on from a game that has come to `position` and `turn` unheard.
    pub fn skip_to(&mut self, position: usize, turn: u32) {
        self.turn_page();
        self.begin_step(position + 1);
        (self.position, self.turn) = (position, turn);
    }

    /// The last step that the log lacks, if it lacks any.
    pub fn last_unheard(&self) -> Option<usize> {
        self.gaps.last().map(|gap| gap.end - 1)
    }

    /// Takes the steps that this log lacks from one that has heard them all.
    pub fn fill_from(&mut self, whole: &mut Self) {
        let gaps = std::mem::take(&mut self.gaps);
        let is_lacking = |entry: &Entry| gaps.iter().any(|gap| gap.contains(&entry.position));
        let lacking = whole.entries.drain(..).filter(is_lacking);
        let mut entries = Vec::from_iter(lacking.chain(self.entries.drain(..)));
        entries.sort_by_key(|entry| entry.position);
        entries.drain(..entries.len().saturating_sub(LONGEST_LOG));
        self.entries = entries.into();
        for (id, peak) in whole.peaks.drain() {
            let known = self.peaks.entry(id).or_default();
            *known = peak.max(*known);
        }
    }

    /// What the quest said as its board was set up.
    pub fn opening_words(&self) -> impl Iterator<Item = &str> {
        let opening = self.entries.iter().filter(|entry| entry.position == 1);
        let said = opening.filter(|entry| entry.tone == Tone::Speech);
        said.map(|entry| entry.text.as_str())
    }

    pub fn forget_step(&mut self) {
        self.turn_page();
        self.begin_step(self.position);
    }

    /// Ends the step in hand, which belongs to this turn.
    pub fn end_step(&mut self, turn: u32) {
        for (tone, text) in self.step.finish() {
            self.write(tone, text);
        }
        let entries = self.entries.iter_mut().rev();
        (entries.take_while(|e| e.position == self.position)).for_each(|e| e.turn = turn);
        self.turn = turn;
    }

    pub fn write(&mut self, tone: Tone, text: String) {
        if self.entries.len() == LONGEST_LOG {
            self.entries.pop_front();
        }
        self.fresh += 1;
        self.entries.push_back(Entry {
            turn: self.turn,
            tone,
            text,
            position: self.position,
        });
    }

    /// For a step that is being shown again, and began with the cheat of this label.
    pub fn write_cheat(&mut self, label: &str) {
        let (tone, text) = StepLog::cheat(label);
        self.write(tone, text);
    }

    pub fn has_blows(&self) -> bool {
        !self.blows.is_empty()
    }

    pub fn blow_to(&self, creature: &Creature<'_>) -> Option<u32> {
        self.blows.get(&creature.identity.to_string()).copied()
    }

    /// What fills a health bar, even where health is rolled or has grown past its start.
    pub fn full_health(&self, creature: &Creature<'_>) -> Option<i32> {
        let peak = self.peaks.get(&creature.identity.to_string()).copied();
        creature.full_health.max(peak).max(creature.stat("health"))
    }
}

impl Observer for GameLog {
    fn observe(&mut self, event: Event<'_>) {
        self.is_eventful |= !matches!(event, Event::TurnBegan { .. } | Event::Rolled { .. });
        match event {
            Event::Struck {
                who,
                damage,
                health,
                ..
            } => {
                let taken = self.blows.entry(who.to_string()).or_default();
                *taken = taken.saturating_add(damage);
                if health > 0 {
                    let peak = self.peaks.entry(who.to_string()).or_default();
                    *peak = health.saturating_add_unsigned(damage).max(*peak);
                }
            }
            Event::Died { at, .. } => self.deaths.push(at),
            _ => {}
        }
        self.step.observe(event);
    }
}
