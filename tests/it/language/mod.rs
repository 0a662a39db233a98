//! The quest language, as an author meets it.

mod random_quests;
