//! What a survey found.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::counts::{Counts, Dated, Local, block_side};
use crate::game::Ending;
use crate::grid::{Grid, Square};
use crate::quest::Verdict;
use crate::quest::model::{Kind, Map, Rules};

/// Where and when things happened in many games. Every count is a total over all of them.
///
/// Each list `by_turn` has the same length, and reaches the end of the longest game. Its entry `i`
/// covers [`span`](Self::span) turns from turn `i * span`. Turn 0 is the setting up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The number of games watched.
    pub runs: u64,
    /// Whether the work was stopped before it was done.
    pub partial: bool,
    /// How many turns are counted together. It is 1 unless a game lasted over 1,023 turns.
    pub span: u32,
    /// The side of the blocks of squares that are counted together, from square (0, 0). It is 1
    /// unless the map has over 16,384 squares.
    pub block: usize,
    /// The opening board with nobody on it. Square (0, 0) lies at
    /// [`Quest::origin`](crate::Quest::origin).
    pub backdrop: Grid<char>,
    /// For each square of the backdrop, whether no creature could stand there as a game starts.
    pub walls: Grid<bool>,
    /// Each kind of creature, in the order of the file.
    pub kinds: Vec<KindFindings>,
    /// Each ending in the order of the file, and last `out-of-turns`.
    pub lengths: Vec<GameLengths>,
}

/// What became of the creatures of one kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KindFindings {
    /// The kind's name, as rules write it.
    pub kind: String,
    /// What messages call it.
    pub name: String,
    /// How many came onto the board.
    pub appeared: u64,
    /// How many died. One that is removed does not die.
    pub died: u64,
    /// For each [block](Findings::block), how often one appeared on or moved to a square of it.
    pub visits: Grid<u64>,
    /// For each block, how many died there.
    pub deaths: Grid<u64>,
    /// What killed them, the commonest first.
    pub causes: Vec<CauseOfDeath>,
    /// For each [span](Findings::span) of turns, how many of all that ever appeared had not died by
    /// its end. One that outlives its game is a survivor from then on.
    pub survivors_by_turn: Vec<u64>,
}

/// The deaths of one kind that another is to blame for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CauseOfDeath {
    /// The kind to blame, as rules write it, or `None` where no creature is.
    pub killer: Option<String>,
    /// How many died so.
    pub count: u64,
    /// How many did in each [span](Findings::span) of turns.
    pub by_turn: Vec<u64>,
}

/// How long the games with one ending lasted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameLengths {
    /// The ending's name.
    pub ending: String,
    /// Whether it is a win.
    pub verdict: Verdict,
    /// How many games ended so in each [span](Findings::span) of turns.
    pub by_turn: Vec<u64>,
}

impl Findings {
    pub(super) fn new(rules: &Rules, counts: &Counts, partial: bool) -> Self {
        let last_span = counts.times.keys().map(|&(_, span)| span as usize).max();
        let no_turns = vec![0; last_span.map_or(0, |last| last + 1)];
        let lengths = (0..=rules.endings.len()).map(|index| {
            let ending = Ending::new(rules, index);
            GameLengths {
                ending: ending.name.into(),
                verdict: ending.verdict,
                by_turn: no_turns.clone(),
            }
        });
        let (layout, block) = (&rules.map.layout, block_side(&rules.map.layout));
        let blank = Grid::filled(
            layout.height.div_ceil(block),
            layout.width.div_ceil(block),
            0,
        );
        let kinds = rules.kinds.iter();
        let mut survey = Self {
            runs: counts.runs,
            partial,
            span: 1 << counts.shift,
            block,
            backdrop: rules.map.backdrop.clone(),
            walls: walls(&rules.map),
            kinds: kinds.map(|kind| KindFindings::new(kind, &blank)).collect(),
            lengths: lengths.collect(),
        };
        survey.add_places(counts);
        survey.add_times(rules, counts, &no_turns);
        survey
    }

    /// What became of the kind with this name.
    pub fn kind(&self, kind: &str) -> Option<&KindFindings> {
        self.kinds.iter().find(|known| known.kind == kind)
    }

    fn add_places(&mut self, counts: &Counts) {
        for (&(what, block), &count) in &counts.places {
            let (Local::Appearance(id) | Local::Arrival(id) | Local::Death(id)) = what;
            let (kind, place) = (&mut self.kinds[usize::from(id)], block.place());
            match what {
                Local::Arrival(_) => kind.visits[place] += count,
                Local::Appearance(_) => {
                    kind.visits[place] += count;
                    kind.appeared += count;
                }
                Local::Death(_) => {
                    kind.deaths[place] += count;
                    kind.died += count;
                }
            }
        }
    }

    fn add_times(&mut self, rules: &Rules, counts: &Counts, no_turns: &[u64]) {
        let mut causes = BTreeMap::new();
        for (&(what, span), &count) in &counts.times {
            let by_turn = match what {
                Dated::Ending(index) => &mut self.lengths[index].by_turn,
                Dated::Death { of, by } => {
                    causes.entry((of, by)).or_insert_with(|| no_turns.into())
                }
            };
            by_turn[span as usize] += count;
        }
        for ((victim, killer), by_turn) in causes {
            self.kinds[usize::from(victim)].causes.push(CauseOfDeath {
                killer: killer.map(|kind| rules.kind(kind).id.clone()),
                count: by_turn.iter().sum(),
                by_turn,
            });
        }
        for kind in &mut self.kinds {
            kind.causes.sort_by_key(|cause| Reverse(cause.count));
            let mut survivors = kind.appeared;
            for span in 0..no_turns.len() {
                survivors -= kind.causes.iter().map(|c| c.by_turn[span]).sum::<u64>();
                kind.survivors_by_turn.push(survivors);
            }
        }
    }
}

impl KindFindings {
    fn new(kind: &Kind, blank: &Grid<u64>) -> Self {
        Self {
            kind: kind.id.clone(),
            name: kind.name.clone(),
            appeared: 0,
            died: 0,
            visits: blank.clone(),
            deaths: blank.clone(),
            causes: Vec::new(),
            survivors_by_turn: Vec::new(),
        }
    }
}

/// For each square of the backdrop, whether no creature could stand there as a game starts.
pub(crate) fn walls(map: &Map) -> Grid<bool> {
    let mut walls = map.backdrop.map(|_| true);
    for row in 0..map.layout.height {
        for col in 0..map.layout.width {
            let spot = map.layout.spot(Square::new(row, col));
            walls[map.drawn_at(spot)] = map.blocks(map.terrain[spot]);
        }
    }
    walls
}
