//! A quest lowered to one form, and the one interpreter of that form.
//!
//! `lower` turns the model's trees into `code`. `read` runs that code and cannot change the board:
//! it hands each effect to `act`, which can.

mod act;
mod choice;
mod code;
mod context;
mod lower;
mod program;
mod read;
mod work;

pub(super) use act::{Engine, Pace, is_vacant};
pub(super) use code::{Check, Effect, Label, Move, Op, Place};
pub(super) use context::{Context, Halt, Scratch, Step};
pub(super) use program::{Program, Rule};
pub(super) use work::Cost;

pub(crate) use choice::Choice;
pub(crate) use read::Reader;
pub use read::capitalised;
