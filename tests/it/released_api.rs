//! A program that uses all of the library as version 0.1.0 has it: each function, field, variant
//! and trait, with its types. It is only compiled. If it stops compiling, so may a user's program,
//! so mend the library and leave these lines as they are.

#![allow(dead_code, clippy::all)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::num::NonZero;
use std::ops::{ControlFlow, Index, IndexMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridquest::*;

/// The traits that a type has without asking, and can lose with a private field.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

fn action_fields<'a>(it: Action<'a>) {
    let _: String = it.name;
    let _: &'a str = it.base;
    let _: Option<Direction> = it.direction;
    let _: Option<Identity<'a>> = it.target;
}
fn action_traits<'a>(it: Action<'a>) -> impl Clone + Debug + Auto { it }

fn action_error_variants(it: ActionError) {
    match it {
        ActionError::Refused(a) => { let _: String = a; }
        ActionError::Fault(a) => { let _: Fault = a; }
        _ => {}
    }
}
fn action_error_traits(it: ActionError) -> impl Clone + Eq + Error + From<Fault> + Auto { it }

fn advice_fields(it: Advice) {
    let _: String = it.action;
    let _: f64 = it.lower;
    let _: f64 = it.upper;
    let _: Option<f64> = it.turns;
}
fn advice_traits(it: Advice) -> impl Clone + Debug + PartialEq + Auto { it }

fn advisor_new(scenario: &Scenario) -> Advisor { Advisor::new(scenario) }
fn advisor_progress(it: Advisor, progress: &Progress) -> Advisor { Advisor::progress(it, progress) }
fn advisor_advise(it: &mut Advisor, game: &Game) -> Result<Hint, SolveError> { Advisor::advise(it, game) }
fn advisor_traits(it: Advisor) -> impl Debug + Auto { it }

fn astray_turn(it: &Astray) -> u32 { Astray::turn(it) }
fn astray_traits(it: Astray) -> impl Clone + Eq + Error + Auto { it }

fn balance_error_variants(it: BalanceError) {
    match it {
        BalanceError::Refused(a) => { let _: String = a; }
        BalanceError::Load { settings, error, .. } => { let _: (Vec<Setting>, LoadError) = (settings, error); }
        BalanceError::Fault { settings, fault, .. } => { let _: (Vec<Setting>, Box<Fault>) = (settings, fault); }
        BalanceError::Solve { settings, error, .. } => { let _: (Vec<Setting>, SolveError) = (settings, error); }
        _ => {}
    }
}
fn balance_error_traits(it: BalanceError) -> impl Clone + Error + Auto { it }

fn branch_fields(it: Branch) {
    let _: Game = it.game;
    let _: Vec<(u64, u64)> = it.odds;
}
fn branch_probability(it: &Branch) -> f64 { Branch::probability(it) }
fn branch_traits(it: Branch) -> impl Clone + Debug + Auto { it }

fn free_capitalised(text: &str) -> String { capitalised(text) }

fn cause_of_death_fields(it: CauseOfDeath) {
    let _: Option<String> = it.killer;
    let _: u64 = it.count;
    let _: Vec<u64> = it.by_turn;
}
fn cause_of_death_traits(it: CauseOfDeath) -> impl Clone + Debug + PartialEq + Auto { it }

fn cheat_fields<'a>(it: Cheat<'a>) {
    let _: &'a str = it.name;
    let _: &'a str = it.label;
    let _: char = it.key;
    let _: bool = it.toggles_debug;
}
fn cheat_traits<'a>(it: Cheat<'a>) -> impl Copy + Debug + Eq + Auto { it }

fn colour_fields(it: Colour) {
    let _: u8 = it.red;
    let _: u8 = it.green;
    let _: u8 = it.blue;
}
fn colour_traits(it: Colour) -> impl Copy + Debug + Eq + Hash + Auto { it }

fn creature_fields<'a>(it: Creature<'a>) {
    let _: Identity<'a> = it.identity;
    let _: Square = it.square;
    let _: Vec<Stat<'a>> = it.stats;
    let _: bool = it.is_steered;
    let _: Tile = it.tile;
    let _: Option<i32> = it.full_health;
}
fn creature_stat(it: &Creature<'_>, name: &str) -> Option<i32> { Creature::stat(it, name) }
fn creature_traits<'a>(it: Creature<'a>) -> impl Clone + Debug + Auto { it }

fn diagnostic_message(it: &Diagnostic) -> &str { Diagnostic::message(it) }
fn diagnostic_position(it: &Diagnostic) -> Option<(usize, usize)> { Diagnostic::position(it) }
fn diagnostic_traits(it: Diagnostic) -> impl Clone + Debug + Eq + Display + Auto { it }

fn difference_fields(it: Difference) {
    let _: u64 = it.gained;
    let _: u64 = it.lost;
    let _: f64 = it.share;
    let _: f64 = it.low;
    let _: f64 = it.high;
}
fn difference_is_clear(it: &Difference) -> bool { Difference::is_clear(it) }
fn difference_traits(it: Difference) -> impl Copy + Debug + PartialEq + Auto { it }

fn direction_variants(it: Direction) {
    match it {
        Direction::North => {}
        Direction::NorthEast => {}
        Direction::East => {}
        Direction::SouthEast => {}
        Direction::South => {}
        Direction::SouthWest => {}
        Direction::West => {}
        Direction::NorthWest => {}
    }
}
const _: [Direction; 8] = Direction::ALL;
fn direction_name(it: Direction) -> &'static str { Direction::name(it) }
fn direction_from_name(name: &str) -> Option<Direction> { Direction::from_name(name) }
fn direction_delta(it: Direction) -> (i32, i32) { Direction::delta(it) }
fn direction_traits(it: Direction) -> impl Copy + Debug + Eq + Hash + Display + Auto { it }

fn ending_fields<'a>(it: Ending<'a>) {
    let _: &'a str = it.name;
    let _: Verdict = it.verdict;
}
fn ending_traits<'a>(it: Ending<'a>) -> impl Copy + Debug + Eq + Auto { it }

fn estimate_fields(it: Estimate) {
    let _: u64 = it.count;
    let _: f64 = it.share;
    let _: f64 = it.low;
    let _: f64 = it.high;
}
fn estimate_margin(it: &Estimate) -> f64 { Estimate::margin(it) }
fn estimate_traits(it: Estimate) -> impl Copy + Debug + PartialEq + Auto { it }

fn event_variants<'a>(it: Event<'a>) {
    match it {
        Event::TurnBegan { turn, .. } => { let _: u32 = turn; }
        Event::Appeared { who, at, .. } => { let _: (Identity<'a>, Square) = (who, at); }
        Event::Chose { who, action, .. } => { let _: (Identity<'a>, &'a str) = (who, action); }
        Event::Moved { who, from, to, .. } => { let _: (Identity<'a>, Square, Square) = (who, from, to); }
        Event::Struck { who, by, damage, health, .. } => { let _: (Identity<'a>, Option<Identity<'a>>, u32, i32) = (who, by, damage, health); }
        Event::Changed { who, name, from, to, .. } => { let _: (Option<Identity<'a>>, &'a str, i32, i32) = (who, name, from, to); }
        Event::Died { who, by, at, .. } => { let _: (Identity<'a>, Option<Identity<'a>>, Square) = (who, by, at); }
        Event::Left { who, at, .. } => { let _: (Identity<'a>, Square) = (who, at); }
        Event::TerrainChanged { at, into, .. } => { let _: (Square, &'a str) = (at, into); }
        Event::Said { text, .. } => { let _: &'a str = text; }
        Event::Rolled { who, roll, .. } => { let _: (Option<Identity<'a>>, Roll) = (who, roll); }
        Event::Ended { ending, .. } => { let _: Ending<'a> = ending; }
        _ => {}
    }
}
fn event_traits<'a>(it: Event<'a>) -> impl Copy + Debug + Auto { it }

fn fault_turn(it: &Fault) -> u32 { Fault::turn(it) }
fn fault_seed(it: &Fault) -> u64 { Fault::seed(it) }
fn fault_run(it: &Fault) -> u64 { Fault::run(it) }
fn fault_traits(it: Fault) -> impl Clone + Eq + Error + Auto { it }

fn findings_fields(it: Findings) {
    let _: u64 = it.runs;
    let _: bool = it.partial;
    let _: u32 = it.span;
    let _: usize = it.block;
    let _: Grid<char> = it.backdrop;
    let _: Grid<bool> = it.walls;
    let _: Vec<KindFindings> = it.kinds;
    let _: Vec<GameLengths> = it.lengths;
}
fn findings_kind<'s>(it: &'s Findings, kind: &str) -> Option<&'s KindFindings> { Findings::kind(it, kind) }
fn findings_traits(it: Findings) -> impl Clone + Debug + PartialEq + Auto { it }

fn game_chooser(it: &Game) -> Option<Identity<'_>> { Game::chooser(it) }
fn game_actions(it: &Game) -> Result<Vec<Action<'_>>, Fault> { Game::actions(it) }
fn game_choose(it: &mut Game, name: &str, observer: &mut impl Observer) -> Result<Status, ActionError> { Game::choose(it, name, observer) }
fn game_cheat(it: &mut Game, name: &str, observer: &mut impl Observer) -> Result<Status, ActionError> { Game::cheat(it, name, observer) }
fn game_branches(it: &Game) -> impl Iterator<Item = Result<Branch, Fault>> { Game::branches(it) }
fn game_branches_of<'s>(it: &'s Game, name: &str) -> Result<impl Iterator<Item = Result<Branch, Fault>> + use<'s>, ActionError> { Game::branches_of(it, name) }
fn game_state(it: &Game) -> State { Game::state(it) }
fn game_tiles(it: &Game, corner: Square, height: usize, width: usize) -> Grid<Tile> { Game::tiles(it, corner, height, width) }
fn game_board(it: &Game) -> Grid<char> { Game::board(it) }
fn game_is_open(it: &Game, square: Square) -> bool { Game::is_open(it, square) }
fn game_creatures(it: &Game) -> Vec<Creature<'_>> { Game::creatures(it) }
fn game_counters(it: &Game) -> Vec<Stat<'_>> { Game::counters(it) }
fn game_ending(it: &Game) -> Option<Ending<'_>> { Game::ending(it) }
fn game_epilogue(it: &Game) -> String { Game::epilogue(it) }
fn game_new(scenario: &Scenario, seed: u64, run: u64) -> Game { Game::new(scenario, seed, run) }
fn game_scenario(it: &Game) -> &Scenario { Game::scenario(it) }
fn game_seed(it: &Game) -> u64 { Game::seed(it) }
fn game_run(it: &Game) -> u64 { Game::run(it) }
fn game_turn(it: &Game) -> u32 { Game::turn(it) }
fn game_status(it: &Game) -> Status { Game::status(it) }
fn game_act(it: &mut Game, observer: &mut impl Observer) -> Result<Status, Fault> { Game::act(it, observer) }
fn game_advance(it: &mut Game, observer: &mut impl Observer) -> Result<Status, Fault> { Game::advance(it, observer) }
fn game_traits(it: Game) -> impl Clone + Debug + Auto { it }

fn game_lengths_fields(it: GameLengths) {
    let _: String = it.ending;
    let _: Verdict = it.verdict;
    let _: Vec<u64> = it.by_turn;
}
fn game_lengths_traits(it: GameLengths) -> impl Clone + Debug + PartialEq + Auto { it }

fn grid_filled<T: Clone>(height: usize, width: usize, value: T) -> Grid<T> { Grid::filled(height, width, value) }
fn grid_height<T>(it: &Grid<T>) -> usize { Grid::height(it) }
fn grid_width<T>(it: &Grid<T>) -> usize { Grid::width(it) }
fn grid_get<T>(it: &Grid<T>, square: Square) -> Option<&T> { Grid::get(it, square) }
fn grid_rows<T>(it: &Grid<T>) -> impl Iterator<Item = &[T]> { Grid::rows(it) }
fn grid_map<T, U>(it: &Grid<T>, convert: impl FnMut(&T) -> U) -> Grid<U> { Grid::map(it, convert) }
fn grid_traits(it: Grid<char>) -> impl Clone + Debug + Eq + Hash + Default + Index<Square, Output = char> + IndexMut<Square> + Display + Auto { it }

fn hint_fields(it: Hint) {
    let _: Vec<Advice> = it.options;
    let _: bool = it.is_scripted;
    let _: bool = it.is_final;
}
fn hint_best(it: &Hint) -> Option<&Advice> { Hint::best(it) }
fn hint_traits(it: Hint) -> impl Clone + Debug + PartialEq + Auto { it }

fn identity_kind<'a>(it: &Identity<'a>) -> &'a str { Identity::kind(it) }
fn identity_name<'a>(it: &Identity<'a>) -> String { Identity::name(it) }
fn identity_glyph<'a>(it: &Identity<'a>) -> char { Identity::glyph(it) }
fn identity_traits<'a>(it: Identity<'a>) -> impl Copy + Display + Debug + Auto { it }

fn kind_findings_fields(it: KindFindings) {
    let _: String = it.kind;
    let _: String = it.name;
    let _: u64 = it.appeared;
    let _: u64 = it.died;
    let _: Grid<u64> = it.visits;
    let _: Grid<u64> = it.deaths;
    let _: Vec<CauseOfDeath> = it.causes;
    let _: Vec<u64> = it.survivors_by_turn;
}
fn kind_findings_traits(it: KindFindings) -> impl Clone + Debug + PartialEq + Auto { it }

fn legend_entry_fields(it: LegendEntry) {
    let _: char = it.glyph;
    let _: String = it.name;
    let _: Tile = it.tile;
}
fn legend_entry_traits(it: LegendEntry) -> impl Clone + Debug + Eq + Auto { it }

fn load_error_diagnostics(it: &LoadError) -> &[Diagnostic] { LoadError::diagnostics(it) }
fn load_error_traits(it: LoadError) -> impl Clone + Eq + Error + Auto { it }

fn mean_fields(it: Mean) {
    let _: f64 = it.mean;
    let _: f64 = it.low;
    let _: f64 = it.high;
    let _: i32 = it.min;
    let _: i32 = it.max;
}
fn mean_traits(it: Mean) -> impl Copy + Debug + PartialEq + Auto { it }

fn measure_fields(it: Measure) {
    let _: String = it.name;
    let _: bool = it.is_share;
    let _: Mean = it.value;
}
fn measure_traits(it: Measure) -> impl Clone + Debug + PartialEq + Auto { it }

fn menu_item_fields<'a>(it: MenuItem<'a>) {
    let _: &'a str = it.name;
    let _: &'a str = it.label;
    let _: Option<char> = it.key;
}
fn menu_item_traits<'a>(it: MenuItem<'a>) -> impl Copy + Debug + Eq + Auto { it }

struct Watcher;
impl Observer for Watcher { fn observe(&mut self, _: Event<'_>) {} }
fn observer_is_listening(it: &dyn Observer) -> bool { it.is_listening() }
fn observer_of_nothing() -> impl Observer {}
fn observer_of_closure(it: impl FnMut(Event<'_>)) -> impl Observer { it }

fn odds_fields(it: Odds) {
    let _: u64 = it.runs;
    let _: bool = it.partial;
    let _: Estimate = it.win;
    let _: Vec<Outcome> = it.outcomes;
    let _: Mean = it.turns;
    let _: Vec<Measure> = it.measures;
}
fn odds_outcome<'s>(it: &'s Odds, name: &str) -> Option<&'s Outcome> { Odds::outcome(it, name) }
fn odds_traits(it: Odds) -> impl Clone + Debug + PartialEq + Auto { it }

fn order_fields(it: Order) {
    let _: u32 = it.turn;
    let _: Square = it.square;
    let _: Option<String> = it.kind;
}
fn order_new(turn: u32, square: Square) -> Order { Order::new(turn, square) }
fn order_of_kind(it: Order, kind: &str) -> Order { Order::of_kind(it, kind) }
fn order_traits(it: Order) -> impl Clone + Debug + Eq + Auto { it }

fn order_error_traits(it: OrderError) -> impl Clone + Eq + Error + Auto { it }

const _: &str = OUT_OF_TURNS;

fn outcome_fields(it: Outcome) {
    let _: String = it.name;
    let _: Verdict = it.verdict;
    let _: Estimate = it.estimate;
    let _: Option<u64> = it.example_run;
}
fn outcome_traits(it: Outcome) -> impl Clone + Debug + PartialEq + Auto { it }

fn plan_fields(it: Plan) {
    let _: Scenario = it.scenario;
    let _: usize = it.given;
    let _: Odds = it.with;
    let _: Odds = it.without;
    let _: Difference = it.gain;
    let _: Option<u64> = it.rescue_run;
    let _: Vec<Tie> = it.ties;
    let _: u64 = it.plans_tried;
    let _: u64 = it.games;
    let _: bool = it.partial;
}
fn plan_traits(it: Plan) -> impl Clone + Debug + Auto { it }

fn plan_error_variants(it: PlanError) {
    match it {
        PlanError::Refused(a) => { let _: String = a; }
        PlanError::Fault { fault, orders, .. } => { let _: (Fault, Vec<Order>) = (fault, orders); }
        _ => {}
    }
}
fn plan_error_traits(it: PlanError) -> impl Clone + Eq + Error + Auto { it }

fn planner_prospects(it: &Planner, plan: &Plan) -> Result<Option<Prospects>, PlanError> { Planner::prospects(it, plan) }
const _: u64 = Planner::LEAST_EFFORT;
const _: u64 = Planner::MOST_EFFORT;
const _: usize = Planner::MOST_ORDERS;
fn planner_new(scenario: &Scenario, seed: u64) -> Planner { Planner::new(scenario, seed) }
fn planner_count(it: Planner, count: usize) -> Planner { Planner::count(it, count) }
fn planner_effort(it: Planner, games: u64) -> Planner { Planner::effort(it, games) }
fn planner_player(it: Planner, player: Player) -> Planner { Planner::player(it, player) }
fn planner_threads(it: Planner, threads: NonZero<usize>) -> Planner { Planner::threads(it, threads) }
fn planner_progress(it: Planner, progress: &Progress) -> Planner { Planner::progress(it, progress) }
fn planner_run(it: &Planner) -> Result<Plan, PlanError> { Planner::run(it) }
fn planner_traits(it: Planner) -> impl Clone + Debug + Auto { it }

fn player_variants(it: Player) {
    match it {
        Player::Random => {}
        Player::Script => {}
        Player::Best(a) => { let _: Policy = a; }
        _ => {}
    }
}
fn player_default_for(quest: &Quest) -> Player { Player::default_for(quest) }
fn player_choose(it: &Player, game: &mut Game, observer: &mut impl Observer) -> Result<Status, Fault> { Player::choose(it, game, observer) }
fn player_finish(it: &Player, game: &mut Game, observer: &mut impl Observer) -> Result<(), Fault> { Player::finish(it, game, observer) }
fn player_traits(it: Player) -> impl Clone + Debug + Display + Auto { it }

fn policy_traits(it: Policy) -> impl Clone + Debug + Auto { it }

fn free_printable(text: &str) -> String { printable(text) }

fn progress_stopped_by(stop: Arc<AtomicBool>) -> Progress { Progress::stopped_by(stop) }
fn progress_done(it: &Progress) -> u64 { Progress::done(it) }
fn progress_expected(it: &Progress) -> u64 { Progress::expected(it) }
fn progress_stop(it: &Progress) { Progress::stop(it) }
fn progress_traits(it: Progress) -> impl Clone + Debug + Default + Auto { it }

fn prospects_fields(it: Prospects) {
    let _: Vec<Order> = it.base;
    let _: bool = it.is_plan_full;
    let _: Order = it.best;
    let _: Vec<(Square, Difference)> = it.by_square;
    let _: Vec<(u32, Difference)> = it.by_turn;
    let _: u64 = it.runs;
}
fn prospects_traits(it: Prospects) -> impl Clone + Debug + PartialEq + Auto { it }

fn quest_menu(it: &Quest) -> Vec<MenuItem<'_>> { Quest::menu(it) }
fn quest_has_many_choosers(it: &Quest) -> bool { Quest::has_many_choosers(it) }
fn quest_cheat_key(it: &Quest) -> Option<char> { Quest::cheat_key(it) }
fn quest_cheats(it: &Quest) -> Vec<Cheat<'_>> { Quest::cheats(it) }
fn quest_title(it: &Quest) -> &str { Quest::title(it) }
fn quest_about(it: &Quest) -> &str { Quest::about(it) }
fn quest_story(it: &Quest) -> &str { Quest::story(it) }
fn quest_farewell(it: &Quest) -> &str { Quest::farewell(it) }
fn quest_has_player(it: &Quest) -> bool { Quest::has_player(it) }
fn quest_has_script(it: &Quest) -> bool { Quest::has_script(it) }
fn quest_settings(it: &Quest) -> &[Setting] { Quest::settings(it) }
fn quest_kinds(it: &Quest) -> impl Iterator<Item = &str> { Quest::kinds(it) }
fn quest_warnings(it: &Quest) -> &[Diagnostic] { Quest::warnings(it) }
fn quest_origin(it: &Quest) -> Square { Quest::origin(it) }
fn quest_board_size(it: &Quest) -> (usize, usize) { Quest::board_size(it) }
fn quest_directions(it: &Quest) -> &[Direction] { Quest::directions(it) }
fn quest_is_numbered(it: &Quest) -> bool { Quest::is_numbered(it) }
fn quest_legend(it: &Quest) -> Vec<LegendEntry> { Quest::legend(it) }
fn quest_traits(it: Quest) -> impl Clone + Debug + Auto { it }

fn quest_file_new(name: &str, text: &str) -> QuestFile { QuestFile::new(name, text) }
fn quest_file_from_bytes(name: &str, bytes: &[u8]) -> Result<QuestFile, LoadError> { QuestFile::from_bytes(name, bytes) }
fn quest_file_read(path: impl AsRef<Path>) -> Result<QuestFile, LoadError> { QuestFile::read(path) }
fn quest_file_bundled(name: &str) -> Result<QuestFile, LoadError> { QuestFile::bundled(name) }
fn quest_file_bundled_names() -> impl Iterator<Item = &'static str> { QuestFile::bundled_names() }
fn quest_file_name(it: &QuestFile) -> &str { QuestFile::name(it) }
fn quest_file_text(it: &QuestFile) -> &str { QuestFile::text(it) }
fn quest_file_load(it: &QuestFile) -> Result<Quest, LoadError> { QuestFile::load(it) }
fn quest_file_load_with(it: &QuestFile, settings: &[Setting]) -> Result<Quest, LoadError> { QuestFile::load_with(it, settings) }
fn quest_file_traits(it: QuestFile) -> impl Clone + Debug + Eq + Auto { it }

fn reach_variants(it: Reach) {
    match it {
        Reach::Met => {}
        Reach::Between => {}
        Reach::OutOfReach => {}
        _ => {}
    }
}
fn reach_traits(it: Reach) -> impl Copy + Debug + Eq + Auto { it }

fn record_read(source: impl io::Read) -> Result<Record, RecordError> { Record::read(source) }
fn record_from_bytes(bytes: &[u8]) -> Result<Record, RecordError> { Record::from_bytes(bytes) }
fn record_text_after(it: &Record, steps: usize) -> String { Record::text_after(it, steps) }
const _: u64 = Record::VERSION;
const _: u64 = Record::MAX_BYTES;
fn record_setup(it: &Record) -> &Setup { Record::setup(it) }
fn record_scenario(it: &Record) -> &Scenario { Record::scenario(it) }
fn record_steps(it: &Record) -> usize { Record::steps(it) }
fn record_turn(it: &Record) -> u32 { Record::turn(it) }
fn record_is_finished(it: &Record) -> bool { Record::is_finished(it) }
fn record_is_as_written(it: &Record) -> bool { Record::is_as_written(it) }
fn record_traits(it: Record) -> impl Display + Clone + Debug + Auto { it }

fn record_error_variants(it: RecordError) {
    match it {
        RecordError::Io(a) => { let _: io::Error = a; }
        RecordError::NotARecord => {}
        RecordError::TooLarge => {}
        RecordError::Newer { version, .. } => { let _: u64 = version; }
        RecordError::Damaged { line, reason, .. } => { let _: (usize, String) = (line, reason); }
        RecordError::Quest(a) => { let _: LoadError = a; }
        RecordError::Orders(a) => { let _: OrderError = a; }
        _ => {}
    }
}
fn record_error_traits(it: RecordError) -> impl Send + Sync + Unpin + Error + From<io::Error> { it }

fn recording_new(setup: Setup) -> Result<Recording, RecordError> { Recording::new(setup) }
fn recording_again(it: &Recording, seed: u64, run: u64) -> Recording { Recording::again(it, seed, run) }
fn recording_resume(record: Record) -> Recording { Recording::resume(record) }
fn recording_game(it: &Recording) -> &Game { Recording::game(it) }
fn recording_record(it: &Recording) -> &Record { Recording::record(it) }
fn recording_advance(it: &mut Recording, observer: &mut impl Observer) -> Result<Status, Fault> { Recording::advance(it, observer) }
fn recording_choose(it: &mut Recording, name: &str, observer: &mut impl Observer) -> Result<Status, ActionError> { Recording::choose(it, name, observer) }
fn recording_cheat(it: &mut Recording, name: &str, observer: &mut impl Observer) -> Result<Status, ActionError> { Recording::cheat(it, name, observer) }
fn recording_let_choose(it: &mut Recording, player: &Player, observer: &mut impl Observer) -> Result<Status, Fault> { Recording::let_choose(it, player, observer) }
fn recording_traits(it: Recording) -> impl Clone + Debug + Auto { it }

fn replay_new(record: Record) -> Replay { Replay::new(record) }
fn replay_catch_up(it: &mut Replay, record: &Record) { Replay::catch_up(it, record) }
fn replay_record(it: &Replay) -> &Record { Replay::record(it) }
fn replay_game(it: &Replay) -> &Game { Replay::game(it) }
fn replay_position(it: &Replay) -> usize { Replay::position(it) }
fn replay_is_at_end(it: &Replay) -> bool { Replay::is_at_end(it) }
fn replay_position_of(it: &Replay, turn: u32) -> usize { Replay::position_of(it, turn) }
fn replay_cheat(it: &Replay) -> Option<Cheat<'_>> { Replay::cheat(it) }
fn replay_astray(it: &Replay) -> Option<&Astray> { Replay::astray(it) }
fn replay_forward(it: &mut Replay, observer: &mut impl Observer) -> Result<(), Astray> { Replay::forward(it, observer) }
fn replay_go_to(it: &mut Replay, position: usize, observer: &mut impl Observer) -> Result<(), Astray> { Replay::go_to(it, position, observer) }
fn replay_traits(it: Replay) -> impl Clone + Debug + Auto { it }

fn roll_traits(it: Roll) -> impl Copy + Debug + Display + Auto { it }

const _: u32 = Scenario::DEFAULT_MAX_TURNS;
fn scenario_new(quest: &Quest) -> Scenario { Scenario::new(quest) }
fn scenario_with_max_turns(it: Scenario, max_turns: Option<u32>) -> Scenario { Scenario::with_max_turns(it, max_turns) }
fn scenario_with_orders(it: Scenario, orders: &[Order]) -> Result<Scenario, OrderError> { Scenario::with_orders(it, orders) }
fn scenario_quest(it: &Scenario) -> &Quest { Scenario::quest(it) }
fn scenario_max_turns(it: &Scenario) -> Option<u32> { Scenario::max_turns(it) }
fn scenario_orders(it: &Scenario) -> Vec<Order> { Scenario::orders(it) }
fn scenario_traits(it: Scenario) -> impl Clone + Debug + Auto { it }

fn free_schema() -> String { schema() }

fn setting_new(name: &str, value: &str) -> Setting { Setting::new(name, value) }
fn setting_name(it: &Setting) -> &str { Setting::name(it) }
fn setting_value(it: &Setting) -> &str { Setting::value(it) }
fn setting_traits(it: Setting) -> impl Clone + Debug + Eq + FromStr<Err = LoadError> + Display + Auto { it }

fn setup_fields(it: Setup) {
    let _: QuestFile = it.quest;
    let _: Vec<Setting> = it.settings;
    let _: Vec<Order> = it.orders;
    let _: Option<u32> = it.max_turns;
    let _: u64 = it.seed;
    let _: u64 = it.run;
    let _: String = it.player;
}
const _: &str = Setup::PERSON;
const _: &str = Setup::BOT;
const _: &str = Setup::NOBODY;
fn setup_new(quest: QuestFile, seed: u64) -> Setup { Setup::new(quest, seed) }
fn setup_traits(it: Setup) -> impl Clone + Debug + Eq + Auto { it }

fn simulation_new(scenario: &Scenario, seed: u64) -> Simulation { Simulation::new(scenario, seed) }
fn simulation_from_game(game: &Game) -> Simulation { Simulation::from_game(game) }
fn simulation_player(it: Simulation, player: Player) -> Simulation { Simulation::player(it, player) }
fn simulation_runs(it: Simulation, runs: u64) -> Simulation { Simulation::runs(it, runs) }
fn simulation_precision(it: Simulation, margin: f64) -> Simulation { Simulation::precision(it, margin) }
fn simulation_threads(it: Simulation, threads: NonZero<usize>) -> Simulation { Simulation::threads(it, threads) }
fn simulation_progress(it: Simulation, progress: &Progress) -> Simulation { Simulation::progress(it, progress) }
fn simulation_run(it: &Simulation) -> Result<Odds, Fault> { Simulation::run(it) }
fn simulation_traits(it: Simulation) -> impl Clone + Debug + Auto { it }

fn solution_fields(it: Solution) {
    let _: f64 = it.lower;
    let _: f64 = it.upper;
    let _: u64 = it.states;
    let _: u64 = it.unexplored;
    let _: u64 = it.too_wide;
    let _: Option<Stop> = it.stop;
}
fn solution_gap(it: &Solution) -> f64 { Solution::gap(it) }
fn solution_traits(it: Solution) -> impl Copy + Debug + PartialEq + Auto { it }

fn solve_error_traits(it: SolveError) -> impl Clone + Eq + Error + Auto { it }

const _: f64 = Solver::DEFAULT_GAP;
const _: f64 = Solver::LEAST_GAP;
const _: u64 = Solver::DEFAULT_MEMORY_LIMIT;
const _: u64 = Solver::DEFAULT_POLICY_STATES;
fn solver_new(scenario: &Scenario) -> Solver { Solver::new(scenario) }
fn solver_within(it: Solver, turns: u32) -> Solver { Solver::within(it, turns) }
fn solver_gap(it: Solver, gap: f64) -> Solver { Solver::gap(it, gap) }
fn solver_time_limit(it: Solver, limit: Duration) -> Solver { Solver::time_limit(it, limit) }
fn solver_memory_limit(it: Solver, memory_limit: u64) -> Solver { Solver::memory_limit(it, memory_limit) }
fn solver_states(it: Solver, most_states: u64) -> Solver { Solver::states(it, most_states) }
fn solver_threads(it: Solver, threads: NonZero<usize>) -> Solver { Solver::threads(it, threads) }
fn solver_progress(it: Solver, progress: &Progress) -> Solver { Solver::progress(it, progress) }
fn solver_run(it: &Solver) -> Result<Solution, SolveError> { Solver::run(it) }
fn solver_run_watched(it: &Solver, watch: impl FnMut(&Solution)) -> Result<Solution, SolveError> { Solver::run_watched(it, watch) }
fn solver_policy(it: &Solver) -> Result<(Policy, Solution), SolveError> { Solver::policy(it) }
fn solver_traits(it: Solver) -> impl Clone + Debug + Auto { it }

fn square_fields(it: Square) {
    let Square { row: _, col: _ } = it;
    let _: usize = it.row;
    let _: usize = it.col;
}
const fn square_new(row: usize, col: usize) -> Square { Square::new(row, col) }
fn square_step(it: Square, direction: Direction) -> Option<Square> { Square::step(it, direction) }
fn square_traits(it: Square) -> impl Copy + Debug + Default + Eq + PartialOrd + Ord + Hash + Display + Auto { it }

fn stat_fields<'a>(it: Stat<'a>) {
    let _: &'a str = it.name;
    let _: i32 = it.value;
    let _: Option<&'a str> = it.word;
    let _: bool = it.shown;
}
fn stat_traits<'a>(it: Stat<'a>) -> impl Copy + Debug + Eq + Auto { it }

fn state_traits(it: State) -> impl Clone + Debug + Eq + Hash + Auto { it }

fn status_variants(it: Status) {
    match it {
        Status::Acting => {}
        Status::BetweenTurns => {}
        Status::Choosing => {}
        Status::Over => {}
        _ => {}
    }
}
fn status_traits(it: Status) -> impl Copy + Debug + Eq + Auto { it }

fn stop_variants(it: Stop) {
    match it {
        Stop::Gap => {}
        Stop::Time => {}
        Stop::Memory => {}
        Stop::States => {}
        Stop::Interrupted => {}
        Stop::TooWide => {}
        Stop::Rounding => {}
        _ => {}
    }
}
fn stop_traits(it: Stop) -> impl Copy + Debug + Eq + Auto { it }

fn surveyor_new(scenario: &Scenario, seed: u64) -> Surveyor { Surveyor::new(scenario, seed) }
fn surveyor_player(it: Surveyor, player: Player) -> Surveyor { Surveyor::player(it, player) }
fn surveyor_runs(it: Surveyor, runs: u64) -> Surveyor { Surveyor::runs(it, runs) }
fn surveyor_at_most(it: Surveyor, runs: u64) -> Surveyor { Surveyor::at_most(it, runs) }
fn surveyor_threads(it: Surveyor, threads: NonZero<usize>) -> Surveyor { Surveyor::threads(it, threads) }
fn surveyor_progress(it: Surveyor, progress: &Progress) -> Surveyor { Surveyor::progress(it, progress) }
fn surveyor_run(it: &Surveyor) -> Result<Findings, Fault> { Surveyor::run(it) }
fn surveyor_traits(it: Surveyor) -> impl Clone + Debug + Auto { it }

fn sweep_new(bench: &Workbench, variations: &[Variation]) -> Result<Sweep, BalanceError> { Sweep::new(bench, variations) }
fn sweep_runs(it: Sweep, runs: u64) -> Sweep { Sweep::runs(it, runs) }
fn sweep_run(it: &Sweep) -> Result<SweepOdds, BalanceError> { Sweep::run(it) }
fn sweep_run_with(it: &Sweep, watch: impl FnMut(&SweepPoint) -> ControlFlow<()>) -> Result<SweepOdds, BalanceError> { Sweep::run_with(it, watch) }
fn sweep_traits(it: Sweep) -> impl Clone + Debug + Auto { it }

fn sweep_axis_fields(it: SweepAxis) {
    let _: String = it.name;
    let _: Vec<String> = it.values;
    let _: Option<Vec<f64>> = it.numbers;
    let _: String = it.written;
}
fn sweep_axis_traits(it: SweepAxis) -> impl Clone + Debug + PartialEq + Auto { it }

fn sweep_odds_fields(it: SweepOdds) {
    let _: Vec<SweepAxis> = it.axes;
    let _: u64 = it.runs;
    let _: bool = it.partial;
    let _: Odds = it.baseline;
    let _: Vec<SweepPoint> = it.points;
}
fn sweep_odds_traits(it: SweepOdds) -> impl Clone + Debug + PartialEq + Auto { it }

fn sweep_point_fields(it: SweepPoint) {
    let _: Vec<Setting> = it.settings;
    let _: Odds = it.odds;
    let _: Difference = it.difference;
}
fn sweep_point_traits(it: SweepPoint) -> impl Clone + Debug + PartialEq + Auto { it }

fn tie_fields(it: Tie) {
    let _: Vec<Order> = it.orders;
    let _: Difference = it.difference;
}
fn tie_traits(it: Tie) -> impl Clone + Debug + PartialEq + Auto { it }

fn tile_fields(it: Tile) {
    let _: char = it.glyph;
    let _: Colour = it.colour;
    let _: Option<Colour> = it.tint;
    let _: bool = it.is_creature;
    let _: bool = it.is_wall;
}
fn tile_traits(it: Tile) -> impl Copy + Debug + Eq + Auto { it }

fn trend_variants(it: Trend) {
    match it {
        Trend::Rising => {}
        Trend::Falling => {}
        Trend::Mixed => {}
        Trend::Flat => {}
        _ => {}
    }
}
fn trend_traits(it: Trend) -> impl Copy + Debug + Eq + Auto { it }

fn trial_fields(it: Trial) {
    let _: Setting = it.setting;
    let _: Estimate = it.chance;
    let _: Odds = it.odds;
}
fn trial_traits(it: Trial) -> impl Clone + Debug + PartialEq + Auto { it }

fn tuned_fields(it: Tuned) {
    let _: Trial = it.nearest;
    let _: Option<Reach> = it.reach;
    let _: Option<Trend> = it.trend;
    let _: Vec<Trial> = it.trials;
    let _: u64 = it.games;
    let _: bool = it.partial;
}
fn tuned_traits(it: Tuned) -> impl Clone + Debug + PartialEq + Auto { it }

fn tuning_new(bench: &Workbench, variation: &Variation, target: f64) -> Result<Tuning, BalanceError> { Tuning::new(bench, variation, target) }
fn tuning_ending(it: Tuning, name: &str) -> Result<Tuning, BalanceError> { Tuning::ending(it, name) }
fn tuning_runs(it: Tuning, runs: u64) -> Tuning { Tuning::runs(it, runs) }
fn tuning_run(it: &Tuning) -> Result<Tuned, BalanceError> { Tuning::run(it) }
fn tuning_traits(it: Tuning) -> impl Clone + Debug + Auto { it }

fn variation_name(it: &Variation) -> &str { Variation::name(it) }
fn variation_traits(it: Variation) -> impl Clone + Debug + Eq + FromStr<Err = BalanceError> + Display + Auto { it }

fn verdict_variants(it: Verdict) {
    match it {
        Verdict::Win => {}
        Verdict::Loss => {}
        Verdict::Draw => {}
        _ => {}
    }
}
fn verdict_traits(it: Verdict) -> impl Copy + Debug + Eq + Hash + Auto { it }

const _: u64 = Workbench::MOST_RUNS;
fn workbench_new(file: &QuestFile, seed: u64) -> Workbench { Workbench::new(file, seed) }
fn workbench_settings(it: Workbench, settings: &[Setting]) -> Workbench { Workbench::settings(it, settings) }
fn workbench_orders(it: Workbench, orders: &[Order]) -> Workbench { Workbench::orders(it, orders) }
fn workbench_max_turns(it: Workbench, max_turns: u32) -> Workbench { Workbench::max_turns(it, max_turns) }
fn workbench_player(it: Workbench, player: Player) -> Workbench { Workbench::player(it, player) }
fn workbench_best_player(it: Workbench, within: Option<u32>, states: u64) -> Workbench { Workbench::best_player(it, within, states) }
fn workbench_threads(it: Workbench, threads: NonZero<usize>) -> Workbench { Workbench::threads(it, threads) }
fn workbench_progress(it: Workbench, progress: &Progress) -> Workbench { Workbench::progress(it, progress) }
fn workbench_traits(it: Workbench) -> impl Clone + Debug + Auto { it }
