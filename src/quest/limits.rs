//! The most that a quest may hold or do. `docs/language.md` lists these for authors.

pub(crate) const FILE_BYTES: usize = 16 << 20;
/// What lies outside strings and comments: parsing it takes many times its size in memory.
pub(crate) const STRUCTURE_BYTES: usize = 2 << 20;
/// Lists and tables inside each other. The TOML parser gives up a little past this.
pub(crate) const NESTING: usize = 64;
/// The characters of any one string but the map.
pub(crate) const TEXT: usize = 50_000;
/// The characters of a key, or of the name of an action, a cheat or an ending.
pub(crate) const NAME: usize = 100;
pub(crate) const MAP_SIDE: usize = 2_000;
pub(crate) const KINDS: usize = 64;
pub(crate) const TAGS: usize = 200;
pub(crate) const TERRAINS: usize = 200;
pub(crate) const REGIONS: usize = 200;
/// The squares of all regions and their parts together.
pub(crate) const REGION_SQUARES: usize = 16_000_000;
/// The sides of squares that the entries of `walls` name, together.
pub(crate) const WALLS: usize = 8_000_000;
pub(crate) const STATS: usize = 100;
/// Entries in any one list or table.
pub(crate) const ENTRIES: usize = 1_000;
/// Creatures on the board in one turn, those that die in it included.
pub(crate) const CREATURES: usize = 30_000;
pub(crate) const EXPRESSION_DEPTH: usize = 100;
/// The same, with its formulas and the stats that it needs written out.
pub(crate) const UNFOLDED_DEPTH: usize = 200;
pub(crate) const EFFECT_DEPTH: usize = 20;
/// Effects and terms of expressions, once routines, tags and parameters are written out.
pub(crate) const TERMS: usize = 1_000_000;
/// Names in use at once in one rule: `self`, `other`, each `it` and each `let`.
pub(crate) const LOCALS: usize = 32;
pub(crate) const DIRECTIONS: usize = 100;
pub(crate) const DICE: i32 = 1_000;
pub(crate) const SIDES: i32 = 1_000_000;
/// How often one exploding die can be rolled again. Three such d6 can then fall in few enough ways
/// to count them in a `u64`.
pub(crate) const EXPLOSIONS: u32 = 7;
/// The different cards of all decks together.
pub(crate) const CARDS: usize = 1_000;
/// The actions of one creature in one turn.
pub(crate) const ACTIONS: u32 = 1_000;
/// Rules that set off rules.
pub(crate) const RULE_DEPTH: u32 = 100;
/// The steps of work in one turn, as `game/rules/work.rs` counts them.
pub(crate) const WORK_PER_TURN: u64 = 1_000_000_000;
