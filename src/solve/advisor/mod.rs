//! Hints: the solver's work from a game in progress, a slice at a time, and sampled games where
//! that says too little.

mod delays;
mod hint;
mod ranking;

use std::time::{Duration, Instant};

use super::search::Search;
use super::sides::{BySide, other};
use super::{SolveError, Solver, Stop};
use crate::game::{Game, Memory, Scenario};
use crate::odds::Progress;
use crate::odds::task::finish;
use crate::player::{Player, Trials};
use crate::quest::{Objective, Side};
use delays::Delays;
use ranking::Candidate;

pub use hint::{Advice, Hint, Sampled};

/// The states that one slice of work explores at most, and that one position is given in all.
const SLICE_STATES: u64 = 40_000;
const POSITION_STATES: u64 = 1_500_000;
const POSITION_SLICES: u32 = 60;
/// A slice also ends at so many branches, since a state may have thousands.
const SLICE_BRANCHES: u64 = 500_000;
const MEMORY_LIMIT: u64 = 500_000_000;
/// The steps that one slice may spend on sampled games, and the most games that it adds for an action.
const SLICE_STEPS: u64 = 40_000_000;
const SLICE_GAMES: usize = 1000;
/// The parts of a slice's time by which it stops exploring, bounding, and measuring the turns to a win.
const PERCENTS: [u32; 3] = [40, 65, 75];
/// A hint is final when every action's bounds are this close.
const GAP: f64 = 0.000_1;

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
    /// There is none before the first question.
    work: Option<Work>,
}

/// What an advisor has found so far.
struct Work {
    search: Search,
    delays: Delays,
    /// The games sampled from the position in hand.
    trials: Option<Trials>,
    /// The slices spent on that position, and the states explored before it.
    slices: u32,
    explored_before: u64,
}

impl std::fmt::Debug for Advisor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let states = self.work.as_ref().map(|work| work.search.store.explored);
        write!(f, "Advisor({} states)", states.unwrap_or(0))
    }
}

impl Advisor {
    /// One that knows nothing yet. It plays for a win with no turn limit, against the best opponent.
    pub fn new(scenario: &Scenario) -> Self {
        let solver = Solver::new(scenario).gap(GAP).memory_limit(MEMORY_LIMIT);
        Self { solver, work: None }
    }

    /// Plays for this objective, and forgets what it has explored.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        let solver = self.solver.objective(objective);
        Self { solver, work: None }
    }

    /// Plays against this opponent, as [`Solver::opponent`] does, and forgets what it has explored.
    /// It then has no bounds for the opponent's own choices, unless that plays its best.
    #[must_use]
    pub fn opponent(self, opponent: &Player) -> Self {
        let solver = self.solver.opponent(opponent);
        Self { solver, work: None }
    }

    /// Cuts a slice of work short if `progress` is asked to stop. What it has explored is kept, and
    /// with another `progress` it goes on from there.
    #[must_use]
    pub fn progress(self, progress: &Progress) -> Self {
        let solver = self.solver.progress(progress);
        Self { solver, ..self }
    }

    /// Gives its first answer in a position within this time, its second within twice this, and so
    /// on. Without it, a slice of work is a count, which is the same on any machine.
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
        let solver = &self.solver;
        if game.scenario().rules().fingerprint != solver.scenario.rules().fingerprint {
            return Err(SolveError::other_quest());
        }
        let work = match &mut self.work {
            Some(work) => work,
            none => none.insert(Work::new(solver)?),
        };
        let mut hint = Hint {
            options: Vec::new(),
            is_scripted: false,
            is_sampled: false,
            is_final: true,
            objective: solver.objective.clone(),
            is_chance: work.search.goal().is_probability(),
            side: game.side().unwrap_or(Side::Player),
            sees_secrets: game.scenario().quest().has_secrets(),
            has_best: false,
        };
        let actions = game.actions().map_err(SolveError::new)?;
        if !actions.is_empty() {
            work.go_to(game, solver)?;
            let is_finished = work.do_a_slice(game, solver)?;
            work.fill_in(
                &mut hint,
                Vec::from_iter(actions.into_iter().map(|a| a.name)),
            );
            hint.is_final = is_finished
                || work.slices >= POSITION_SLICES
                || work.search.store.explored - work.explored_before >= POSITION_STATES
                || hint.options.iter().all(|one| one.upper - one.lower <= GAP);
        }
        Ok(hint)
    }
}

impl Work {
    fn new(solver: &Solver) -> Result<Self, SolveError> {
        let mut search = Search::new(solver, true)?;
        search.weighs_every_action = true;
        search.round_states = SLICE_STATES..=SLICE_STATES;
        search.round_branches = SLICE_BRANCHES;
        Ok(Self {
            search,
            delays: Delays::default(),
            trials: None,
            slices: 0,
            explored_before: 0,
        })
    }

    /// If its memory is full, it starts afresh from a new position.
    fn go_to(&mut self, game: &Game, solver: &Solver) -> Result<(), SolveError> {
        let before = self.search.root;
        self.search.start_from(game);
        if self.search.root == before {
            return Ok(());
        }
        if self.search.limit_reached(solver) == Some(Stop::Memory) {
            *self = Self::new(solver)?;
            self.search.start_from(game);
        }
        (self.trials, self.slices) = (None, 0);
        self.explored_before = self.search.store.explored;
        Ok(())
    }

    /// True if there should be no other.
    fn do_a_slice(&mut self, game: &Game, solver: &Solver) -> Result<bool, SolveError> {
        self.slices += 1;
        let clock =
            (solver.time_limit).map(|limit| (Instant::now(), limit.saturating_mul(self.slices)));
        let time_left = |percent: u32| {
            let (started, limit) = clock?;
            Some((limit / 100 * percent).saturating_sub(started.elapsed()))
        };
        let (search, [exploring, bounding, measuring]) = (&mut self.search, PERCENTS);
        solver.stopping_after(time_left(exploring), |timed| {
            finish(search.explore_more(timed))
        })?;
        let stop = solver.stopping_after(time_left(bounding), |timed| {
            finish(search.improve_bounds(timed))
        });
        if search.goal().is_chance {
            let delays = &mut self.delays;
            solver.stopping_after(time_left(measuring), |timed| {
                delays.measure(search, &timed.progress)
            });
        }
        if !self.is_solved(game.side().unwrap_or(Side::Player)) {
            solver.stopping_after(time_left(100), |timed| self.sample(game, timed));
        }
        Ok(stop.is_some_and(|stop| stop != Stop::Interrupted) || solver.progress.is_stopped())
    }

    /// An infinite value does not tell which action earns it.
    fn is_solved(&self, side: Side) -> bool {
        let secured = self.search.secured();
        self.search.actions_at_root().is_some() && secured.gap() <= GAP && secured[side].is_finite()
    }

    fn sample(&mut self, game: &Game, solver: &Solver) {
        // The luck of another seed cannot be the game's own.
        let seed = !game.seed();
        game.consider(solver.progress.stop_flag(), |mut position| {
            // States that are alike to the solver may still name their targets differently.
            let fresh = Trials::new(&mut position, &solver.objective, seed);
            let fits = |known: &Trials| fresh.as_ref().is_some_and(|it| it.offers == known.offers);
            self.trials = self.trials.take().filter(fits).or(fresh);
            let Some(trials) = &mut self.trials else {
                return;
            };
            position.look_ahead(trials.horizon, &mut Memory::default(), |lookahead| {
                let next = trials.played() + 1;
                let mut counts = solver.progress.until_stopped(next..next + SLICE_GAMES);
                _ = counts.all(|games| trials.play_up_to(games, lookahead, SLICE_STEPS));
            });
        });
    }

    fn fill_in(&self, hint: &mut Hint, names: Vec<String>) {
        let (search, side) = (&self.search, hint.side);
        let (goal, actions) = (search.goal(), search.actions_at_root());
        let secured =
            |place: usize| actions.map_or(goal.floors, |all| search.bounds.at(all[place].to()));
        let has_turns = goal.is_probability() && side == goal.leader();
        let candidates = Vec::from_iter((0..names.len()).map(|place| {
            Candidate {
                place,
                least: secured(place)[side],
                most: -secured(place)[other(side)],
                turns: (actions.filter(|_| has_turns))
                    .and_then(|all| self.delays.turns(search, all[place])),
            }
        }));
        let solved = (actions.filter(|_| self.is_solved(side)))
            .map(|all| search.bounds.best_action(side, search.root as usize, all));
        let mut ranked = ranking::by_bounds(&candidates, solved);
        let (surest, is_chance) = (ranked[0], hint.is_chance);
        hint.has_best = surest.least > goal.floors[side] && surest.least.is_finite();
        let sampled =
            |trials: &Trials, place: usize| Sampled::of(&trials.games[place].figures, is_chance);
        if let Some(trials) = self.trials.as_ref().filter(|_| solved.is_none())
            && let Some(tried) = ranking::by_trials(&candidates, trials)
        {
            // The bounds are the better guide once they prove as much as the sampled games reach.
            let reached =
                sampled(trials, tried[0].place).map(|games| goal.secured(games.low, games.high));
            if !hint.has_best
                || reached.is_some_and(|reached: BySide<f64>| reached[side] > surest.least)
            {
                hint.is_scripted = Some(tried[0].place) == trials.scripted;
                (hint.is_sampled, hint.has_best, ranked) = (reached.is_some(), true, tried);
            }
        }
        let trials = self.trials.as_ref().filter(|_| hint.is_sampled);
        hint.options =
            Vec::from_iter(ranked.into_iter().map(|Candidate { place, turns, .. }| {
                let [lower, upper] = goal.figures(secured(place));
                Advice {
                    action: names[place].clone(),
                    lower,
                    upper,
                    turns,
                    sampled: trials.and_then(|trials| sampled(trials, place)),
                }
            }));
    }
}
