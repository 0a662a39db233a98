//! The quest language, as an author meets it.

mod balance;
mod diagnostics;
mod faults;
mod hostile;
mod independence;
mod limits;
mod meaning;
mod misuse;
mod random_quests;
mod remixes;
mod room;
mod saved_files;
mod settings;
mod surprises;
mod warnings;
mod work;
