//! Hints: the solver's work from a game in progress, a slice at a time.

use std::time::{Duration, Instant};

use super::graph::{Edge, Fork, Id, WON};
use super::search::Search;
use super::{SolveError, Solver, Stop};
use crate::game::{Event, Game, Scenario};
use crate::odds::Progress;
use crate::odds::task::finish;
use crate::player::Player;

/// The states that one slice of work explores at most, and that one position is given in all.
const SLICE_STATES: u64 = 40_000;
const POSITION_STATES: u64 = 1_500_000;
const POSITION_SLICES: u32 = 60;
const MEMORY_LIMIT: u64 = 500_000_000;
/// The parts of a slice's time by which it stops exploring, and stops improving the bounds.
const EXPLORING_PERCENT: u32 = 50;
const BOUNDING_PERCENT: u32 = 85;
/// A hint is final when every action's bounds are this close.
const GAP: f64 = 0.000_1;
/// Lower bounds this close to the best are alike, or a quarter of the best's own gap, up to the most.
const ALIKE: std::ops::RangeInclusive<f64> = 0.000_5..=0.01;

/// What is known of one action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Its name, as [`Game::choose`] takes it.
    pub action: String,
    /// Good play after it wins at least this often.
    pub lower: f64,
    /// No play after it wins more often than this.
    pub upper: f64,
    /// About how many more turns those wins take, if any has been found.
    pub turns: Option<f64>,
}

/// What is known of the actions on offer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The best first. Those whose chances are alike are ranked by the turns that they need.
    pub options: Vec<Advice>,
    /// Whether the first is only the choice of the quest's script, since too little is known yet.
    pub is_scripted: bool,
    /// Whether asking again in this position would add nothing.
    pub is_final: bool,
}

impl Hint {
    /// The action to take, unless there is nothing to say for any.
    pub fn best(&self) -> Option<&Advice> {
        (self.options.first()).filter(|first| self.is_scripted || first.lower > 0.0)
    }
}

/// Gives hints for games of one scenario, and keeps what it has explored from turn to turn.
///
/// ```
/// use gridquest::{Advisor, Game, QuestFile, Scenario, Status};
///
/// let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
/// let mut game = Game::new(&scenario, 1, 0);
/// while game.advance(&mut ())? != Status::Choosing {}
/// let hint = Advisor::new(&scenario).advise(&game)?;
/// assert!(hint.options[0].lower > 0.82);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Advisor {
    pub(super) solver: Solver,
    search: Search,
    /// For each node, the turns to a win times the chance of that win.
    delays: Vec<f32>,
    /// The slices spent on the position in hand, and the states explored before it.
    slices: u32,
    explored_before: u64,
}

impl std::fmt::Debug for Advisor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Advisor({} states)", self.search.store.explored)
    }
}

impl Advisor {
    /// One that knows nothing yet. It plays for a win with no turn limit.
    pub fn new(scenario: &Scenario) -> Self {
        Self::with_solver(Solver::new(scenario).gap(GAP).memory_limit(MEMORY_LIMIT))
    }

    fn with_solver(solver: Solver) -> Self {
        let mut search = Search::new(&solver);
        (search.weighs_every_action, search.guides_play) = (true, true);
        search.round_states = SLICE_STATES..=SLICE_STATES;
        Self {
            solver,
            search,
            delays: Vec::new(),
            slices: 0,
            explored_before: 0,
        }
    }

    /// Cuts a slice of work short if `progress` is asked to stop. What it has explored is kept, and
    /// with another `progress` it goes on from there.
    #[must_use]
    pub fn progress(self, progress: &Progress) -> Self {
        let solver = self.solver.progress(progress);
        Self { solver, ..self }
    }

    /// Gives its first answer in a position within this time, its second within twice this, and so
    /// on. Without it, a slice of work is a count of states, which is the same on any machine.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        let solver = self.solver.time_limit(limit);
        Self { solver, ..self }
    }

    /// Does a slice of work on the choice that `game` awaits: in most quests, a fraction of a second.
    /// Each call gives a better answer, until one is final. With no choice awaited it is empty.
    ///
    /// The game's quest must have the text and the settings of the advisor's, or that is an error.
    pub fn advise(&mut self, game: &Game) -> Result<Hint, SolveError> {
        if game.scenario().rules().fingerprint != self.solver.scenario.rules().fingerprint {
            return Err(SolveError::other_quest());
        }
        let actions = game.actions().map_err(SolveError::new)?;
        if actions.is_empty() {
            return Ok(Hint {
                options: Vec::new(),
                is_scripted: false,
                is_final: true,
            });
        }
        self.go_to(game);
        let is_finished = self.work()?;
        let edges = self.search.store.graph.edges(self.search.root as usize);
        let advice = |(place, action): (usize, crate::game::Action<'_>)| {
            self.advice(action.name, edges.get(place).copied())
        };
        let mut options = ranked(actions.into_iter().enumerate().map(advice).collect());
        let is_scripted = defer_to_the_script(game, &mut options);
        let is_spent = self.slices >= POSITION_SLICES
            || self.search.store.explored - self.explored_before >= POSITION_STATES;
        let is_final = is_finished || is_spent || options.iter().all(|o| o.upper - o.lower <= GAP);
        Ok(Hint {
            options,
            is_scripted,
            is_final,
        })
    }

    /// Does one slice. True if there should be no other.
    fn work(&mut self) -> Result<bool, SolveError> {
        self.slices += 1;
        let solver = self.solver.clone();
        let clock =
            (solver.time_limit).map(|limit| (Instant::now(), limit.saturating_mul(self.slices)));
        let time_left = |percent: u32| {
            let (started, limit) = clock?;
            Some((limit / 100 * percent).saturating_sub(started.elapsed()))
        };
        let search = &mut self.search;
        solver.stopping_after(time_left(EXPLORING_PERCENT), |timed| {
            finish(search.explore_more(timed))
        })?;
        let stop = solver.stopping_after(time_left(BOUNDING_PERCENT), |timed| {
            finish(search.improve_bounds(timed))
        });
        solver.stopping_after(time_left(100), |timed| self.measure_delays(&timed.progress));
        Ok(stop.is_some_and(|stop| stop != Stop::Interrupted) || solver.progress.is_stopped())
    }

    /// If its memory is full, it starts afresh from a new position.
    fn go_to(&mut self, game: &Game) {
        let before = self.search.root;
        self.search.start_from(game);
        if self.search.root == before {
            return;
        }
        if self.search.limit_reached(&self.solver) == Some(Stop::Memory) {
            *self = Self::with_solver(self.solver.clone());
            self.search.start_from(game);
        }
        (self.slices, self.explored_before) = (0, self.search.store.explored);
    }

    /// Sweeps the delays of the nodes that good play reaches, under the best actions so far.
    fn measure_delays(&mut self, progress: &Progress) {
        const MOST_EDGES: usize = 30_000_000;
        let Search {
            store,
            bounds,
            focus,
            ..
        } = &self.search;
        let delays = &mut self.delays;
        delays.resize(store.graph.len(), 0.0);
        let best_action = |&id: &Id| match store.graph.fork(id as usize) {
            Fork::Choice(actions) => {
                Some((id, &actions[bounds.best_action(actions)..][..1], &[1.0][..]))
            }
            Fork::Chance(edges, chances) => Some((id, edges, chances)),
            Fork::Leaf => None,
        };
        let steps = Vec::from_iter(progress.until_stopped(focus).filter_map(best_action));
        let edges: usize = steps.iter().map(|(_, edges, _)| edges.len()).sum();
        for _ in 0..(MOST_EDGES / (edges + 1)).clamp(5, 2000) {
            let mut change: f32 = 0.0;
            for &(id, edges, chances) in progress.until_stopped(&steps) {
                let terms = edges
                    .iter()
                    .zip(chances)
                    .map(|(&edge, chance)| chance * delay(edge, delays, &bounds.lower));
                let total = terms.sum::<f64>() as f32;
                change = change.max((total - delays[id as usize]).abs());
                delays[id as usize] = total;
            }
            if change < 0.01 {
                break;
            }
        }
        debug_assert_eq!(delays[WON as usize], 0.0);
    }

    fn advice(&self, action: String, edge: Option<Edge>) -> Advice {
        let bounds = &self.search.bounds;
        let (lower, upper) = edge.map_or((0.0, 1.0), |edge| {
            (bounds.lower[edge.to()], bounds.upper[edge.to()])
        });
        let turns = edge
            .filter(|_| lower > 0.0)
            .map(|edge| delay(edge, &self.delays, &bounds.lower) / lower);
        Advice {
            action,
            lower,
            upper,
            turns,
        }
    }
}

#[inline]
fn delay(edge: Edge, delays: &[f32], lower: &[f64]) -> f64 {
    f64::from(delays[edge.to()])
        + if edge.begins_turn() {
            lower[edge.to()]
        } else {
            0.0
        }
}

fn ranked(mut options: Vec<Advice>) -> Vec<Advice> {
    options.sort_by(|a, b| {
        b.lower
            .total_cmp(&a.lower)
            .then(b.upper.total_cmp(&a.upper))
    });
    let Advice { lower, upper, .. } = options[0];
    let room = ((upper - lower) / 4.0).clamp(*ALIKE.start(), *ALIKE.end()) * lower;
    let alike = options.partition_point(|option| option.lower >= lower - room);
    let turns = |option: &Advice| option.turns.unwrap_or(f64::INFINITY);
    options[..alike].sort_by(|a, b| turns(a).total_cmp(&turns(b)));
    options
}

/// Puts the script's choice first, if next to nothing is known of any action. True if it does.
fn defer_to_the_script(game: &Game, options: &mut [Advice]) -> bool {
    let known = options[0].lower;
    let is_unknown = |option: &Advice| known < option.upper / 100.0;
    if !game.scenario().quest().has_script() || !options.iter().any(is_unknown) {
        return false;
    }
    let mut place = None;
    let mut listen = |event: Event<'_>| {
        if let Event::Chose { action, .. } = event {
            place = options
                .iter()
                .position(|o| o.action == action && is_unknown(o));
        }
    };
    // Only the choice is wanted: what comes of it on the copy, a fault too, is no part of a hint.
    Player::Script.choose(&mut game.clone(), &mut listen).ok();
    place
        .inspect(|&place| options[..=place].rotate_right(1))
        .is_some()
}
