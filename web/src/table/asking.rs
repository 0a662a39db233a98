//! A choice that awaits a person, and what pointing at a square means.

use std::collections::HashMap;

use gridquest::present::{choice_in_words, square_in_words};
use gridquest::{Action, Square, View, capitalised};
use serde::Serialize;

use super::Table;
use crate::board::{At, at, square};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Asking {
    /// Whose choice it is, where that could be in doubt.
    words: Option<String>,
    chooser: Option<String>,
    menu: Vec<Item>,
    offers: Vec<Offer>,
    /// All that the quest has.
    directions: Vec<&'static str>,
    cheat_key: Option<char>,
    cheats: Vec<Item>,
}

#[derive(Serialize)]
struct Item {
    name: String,
    label: String,
    key: Option<char>,
}

#[derive(Serialize)]
struct Offer {
    name: String,
    /// The name of its item in the menu.
    base: String,
    direction: Option<&'static str>,
    target: Option<String>,
    /// The square that it is aimed at, in any way.
    at: Option<At>,
}

#[derive(Serialize)]
pub struct Pointed {
    /// The move that gets closer to the square, if one is on offer.
    step: Option<&'static str>,
    words: String,
}

fn item(name: &str, label: &str, key: Option<char>) -> Item {
    let (name, label) = (name.into(), capitalised(label));
    Item { name, label, key }
}

fn squares_by_id(view: &View<'_>) -> HashMap<String, Square> {
    let creatures = view.creatures().into_iter();
    creatures
        .map(|it| (it.identity.to_string(), it.square))
        .collect()
}

impl Asking {
    pub fn new(view: &View<'_>) -> Self {
        let (game, squares) = (view.game(), squares_by_id(view));
        let quest = game.scenario().quest();
        let chooser = view.chooser().map(|who| who.to_string());
        let here = chooser.as_ref().and_then(|id| squares.get(id));
        let offer = |action: Action<'_>| {
            let ahead = here
                .zip(action.direction)
                .and_then(|(here, way)| here.step(way));
            let target = action.target.and_then(|who| squares.get(&who.to_string()));
            Offer {
                base: action.base.into(),
                direction: action.direction.map(|way| way.name()),
                target: action.target.map(|who| capitalised(&who.name())),
                at: action.square.or(ahead).or(target.copied()).map(at),
                name: action.name,
            }
        };
        Self {
            words: choice_in_words(view).map(|words| capitalised(&words)),
            offers: Vec::from_iter(view.actions().into_iter().flatten().map(offer)),
            chooser,
            directions: quest.directions().iter().map(|way| way.name()).collect(),
            menu: Vec::from_iter(game.menu().iter().map(|it| item(it.name, it.label, it.key))),
            cheat_key: quest.cheat_key(),
            cheats: Vec::from_iter(
                quest
                    .cheats()
                    .iter()
                    .map(|it| item(it.name, it.label, Some(it.key))),
            ),
        }
    }
}

impl Table {
    pub fn point(&self, at: At) -> Pointed {
        let view = self.view();
        let chooser = view.chooser().filter(|_| self.is_asking());
        let here = chooser.and_then(|who| squares_by_id(&view).remove(&who.to_string()));
        let moves = view
            .actions()
            .into_iter()
            .flatten()
            .filter(|it| it.base.is_empty());
        let ways = Vec::from_iter(moves.filter_map(|it| it.direction));
        let step = here.and_then(|here| view.step_toward(here, square(at), &ways));
        Pointed {
            step: step.map(|way| way.name()),
            words: square_in_words(&view, square(at)),
        }
    }
}
