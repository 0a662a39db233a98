//! The numbered rules of Middle Earth. Those of its menus are among the tests of the command.

mod actions;
mod board;
mod endings;
mod turn;

use gridquest::{Game, QuestFile, Scenario};

use super::look::{Place, block};
use super::worlds::Worlds;
use crate::support::{edited, load};

const QUEST: &str = "middle-earth";
const DOOM: Place = (12, 17);

/// Settings under which Gollum stays wherever he is put.
pub const TETHERED: [&str; 2] = ["gollum.captive=1", "escape_chance=0"];

/// The quest's file, with these creatures moved from their usual squares.
pub fn staged_file(cast: &[(&str, Place)]) -> QuestFile {
    let mut edits = Vec::new();
    for (kind, (row, col)) in cast {
        let (drawn, erased) = match *kind {
            "frodo" => ("^H.", "^.."),
            "gollum" => (".G.", "..."),
            _ => (".N.", "..."),
        };
        let heading = format!("[creatures.{kind}]");
        edits.push((drawn.into(), erased.into()));
        edits.push((
            heading.clone(),
            format!("{heading}\nstart = [{row}, {col}]"),
        ));
    }
    let edits = Vec::from_iter(edits.iter().map(|(old, new)| (old.as_str(), new.as_str())));
    edited(QUEST, &edits)
}

fn staged(cast: &[(&str, Place)], settings: &[&str]) -> Scenario {
    Scenario::new(&load(&staged_file(cast), settings))
}

/// Every position in which the player can face the first choice.
fn first_choice(cast: &[(&str, Place)], settings: &[&str]) -> Worlds {
    Worlds::opening(&staged(cast, settings)).advance()
}

/// One run, at the player's first choice.
fn begun(scenario: &Scenario, run: u64) -> Game {
    let mut game = Game::new(scenario, 1, run);
    game.advance(&mut ()).unwrap();
    game.advance(&mut ()).unwrap();
    game
}

fn except(mut places: Vec<Place>, taken: &[Place]) -> Vec<Place> {
    places.retain(|place| !taken.contains(place));
    places
}

fn around((row, col): Place) -> Vec<Place> {
    except(block(row - 1..=row + 1, col - 1..=col + 1), &[(row, col)])
}

fn nazguls_ground() -> Vec<Place> {
    except(block(11..=14, 16..=19), &[DOOM])
}
