//! Bounds the best possible chance of a win, through the same rules with chance enumerated.

mod advisor;
mod bounds;
mod deadline;
mod expansion;
mod flow;
mod graph;
mod outcome;
mod policy;
mod rounds;
mod run;
mod search;
mod solver;
mod store;
mod subgraph;
mod sweeps;
#[cfg(test)]
mod tests;
mod tighten;

pub use advisor::{Advice, Advisor, Hint};
pub use outcome::{Solution, SolveError, Stop};
pub use solver::Solver;
