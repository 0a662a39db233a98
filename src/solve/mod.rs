//! Bounds the best possible value of an objective, through the same rules with chance enumerated.

mod advisor;
mod answer;
mod bounds;
mod deadline;
mod expansion;
mod flow;
mod goal;
mod graph;
mod outcome;
mod outright;
mod policy;
mod recorded;
mod rounds;
mod run;
mod search;
mod sides;
mod solver;
mod step;
mod store;
mod subgraph;
mod sweeps;
#[cfg(test)]
mod tests;
mod tighten;

pub use advisor::{Advice, Advisor, Hint, Sampled};
pub use answer::{Answer, Moves, SquareValue, ValueMap};
pub use outcome::{Solution, SolveError, Stop};
pub use solver::Solver;
