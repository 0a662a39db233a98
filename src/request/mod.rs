//! From what a user names, in a command, in Python or on a page, to scenarios, players and
//! workbenches. Knows nothing of how those names were typed.

mod error;
mod games;
mod named_player;
mod players;
mod variants;

pub use error::RequestError;
pub use games::{Request, find_quest};
pub use named_player::{Effort, NamedPlayer, PlayerName};
