//! One module for each question that the benchmark answers.

mod bundled;
mod cliffs;
mod crowds;
mod generality;
mod planner;
mod reset;
mod rivals;
mod runs;
mod search;
mod solver;
mod stepping;
mod storm;
mod threads;
mod worlds;
mod yardsticks;

/// A part of the benchmark that can be run alone.
pub struct Section {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn() -> anyhow::Result<()>,
}

pub const SECTIONS: &[Section] = &[
    rivals::SECTION,
    yardsticks::SECTION,
    threads::SECTION,
    bundled::SECTION,
    generality::SECTION,
    cliffs::SECTION,
    runs::SECTION,
    crowds::SECTION,
    reset::SECTION,
    stepping::SECTION,
    planner::SECTION,
    solver::SECTION,
    worlds::SECTION,
    search::SECTION,
    storm::SECTION,
];
