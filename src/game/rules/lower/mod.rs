//! Turns the trees of a quest's model into code.

mod assembler;
mod burials;
mod effects;
mod expressions;
mod groups;
mod lowering;
mod moves;
mod tactics;

pub(super) use lowering::Lowering;
