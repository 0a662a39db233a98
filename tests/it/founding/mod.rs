//! The founding quests, and the commands that play and measure them.

mod conformance;
