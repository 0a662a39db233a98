//! Warnings of what runs without a fault, but most likely not as its author means.
//!
//! Each says how to write what was meant. In doubt, there is no warning.

mod assignments;
mod chance_tables;
mod early_endings;
mod kind_order;
mod missed_endings;
mod negative_damage;
mod origins;
mod values;

use super::Compiler;
use assignments::Assignments;
use origins::Origins;

/// In a larger quest the numbers are not followed, so that it still loads quickly.
const MOST_TERMS: usize = 100_000;

impl Compiler<'_> {
    pub fn warn_of_surprises(&self) {
        let origins = Origins::new(&self.rules, &self.effect_origins);
        self.warn_of_kind_order();
        self.warn_of_early_endings();
        self.warn_of_chance_tables(&origins);
        if self.terms <= MOST_TERMS
            && let Some(assignments) = Assignments::of(&self.rules)
        {
            self.warn_of_negative_damage(&assignments, &origins);
            self.warn_of_missed_endings(&assignments, &origins);
        }
    }
}

/// The greatest common divisor of two numbers that are not negative.
fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Text of the file for a message to quote, unless it is too long to read there.
fn quotable(text: &str) -> &str {
    if text.len() <= 80 { text.trim() } else { "..." }
}
