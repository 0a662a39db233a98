//! Turn-based grid games of chance, from one small quest file: play them, and measure their odds.
//!
//! A [`QuestFile`] loads into a checked [`Quest`]. A [`Scenario`] adds reinforcements and a turn
//! limit. A [`Game`] is one run of it, and a [`Simulation`] tallies many. A [`Planner`] finds
//! reinforcements, a [`Workbench`] varies settings, a [`Surveyor`] maps where things happen, a
//! [`Solver`] bounds the best possible play, and a [`Recording`] keeps a game. [`present`] shows
//! any of it as JSON, text, CSV or HTML. Long work can be done in slices, as a [`Task`], or on
//! many machines, as [`Shard`]s. For a learner, [`mod@env`] steps many games by action number.
//!
//! # Loading
//!
//! ```
//! use gridquest::QuestFile;
//!
//! let text = r#"
//!     format = 1
//!     title = "Homeward"
//!     map = { rows = "@..H" }
//!     terrain.home = { glyph = "H" }
//!     creatures.sailor = { glyph = "@", turn = { wander = "any" } }
//!     endings = [{ name = "home", result = "win", if = "at(sailor, home)" }]
//! "#;
//! let quest = QuestFile::new("homeward.toml", text).load()?;
//! assert_eq!(quest.title(), "Homeward");
//!
//! let slip = QuestFile::new("homeward.toml", &text.replace("sailor,", "saylor,"));
//! assert!(slip.load().unwrap_err().to_string().contains("did you mean `sailor`?"));
//! # Ok::<(), gridquest::LoadError>(())
//! ```
//!
//! # Playing
//!
//! ```
//! use gridquest::{Event, Game, QuestFile, Scenario, Status};
//!
//! let quest = QuestFile::bundled("middle-earth")?.load()?;
//! let mut game = Game::new(&Scenario::new(&quest).with_max_turns(Some(5)), 42, 0);
//! let mut log = |event: Event<'_>| println!("{event:?}");
//! while game.advance(&mut log)? != Status::Over {
//!     if let Some(first) = game.actions()?.first() {
//!         let name = first.name.clone();
//!         game.choose(&name, &mut log)?;
//!     }
//! }
//! print!("{}", game.board());
//! assert_eq!(game.ending().unwrap().name, "out-of-turns");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Simulating
//!
//! ```
//! use gridquest::{Order, QuestFile, Scenario, Simulation, Square};
//!
//! let quest = QuestFile::bundled("dragons-hollow")?.load()?;
//! let alone = Scenario::new(&quest);
//! let helped = alone.clone().with_orders(&[Order::new(2, Square::new(0, 8))])?;
//! let win = |scenario| Simulation::new(scenario, 1).runs(10_000).run().map(|odds| odds.win);
//! assert!(win(&helped)?.low > win(&alone)?.high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
pub mod env;
mod game;
mod grid;
mod movement;
mod odds;
mod plan;
mod player;
pub mod present;
mod quest;
mod record;
mod request;
mod solve;
mod survey;

pub use balance::*;
pub use game::*;
pub use grid::{Direction, Grid, Square};
pub use odds::*;
pub use plan::*;
pub use player::*;
pub use quest::*;
pub use record::*;
pub use request::*;
pub use solve::*;
pub use survey::*;
