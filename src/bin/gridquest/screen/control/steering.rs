//! The keys of a person who has a choice to make.

use gridquest::{Direction, Square};
use ratatui::crossterm::event::KeyCode::{Enter, Esc};
use ratatui::layout::Rect;

use super::keys::Input::{self, Click, Pressed, Typed};
use super::route;
use crate::screen::draw::Plan;
use crate::screen::state::{Mode, Stage};
use crate::view::menu::WAIT;

pub fn handle(stage: &mut Stage, input: Input, area: Rect) {
    let clicked = match input {
        Click(at) => Plan::new(stage, area).board.square_at(at),
        _ => None,
    };
    match stage.mode.clone() {
        _ if matches!(input, Pressed(Esc) | Typed('Q')) => stage.mode = Mode::Board,
        Mode::Listing(selected) => listing(stage, selected, input),
        Mode::Pointing(base) => pointing(stage, &base, input, clicked),
        Mode::Targeting(base, selected) => targeting(stage, &base, selected, input, clicked),
        Mode::Cheating => {
            if let Typed(key) = input {
                stage.cheat(key);
            }
        }
        _ => match clicked {
            Some(square) => click(stage, square),
            None => on_board(stage, input),
        },
    }
}

fn on_board(stage: &mut Stage, input: Input) {
    match (input, input.direction()) {
        (_, Some(way)) => go(stage, "", way),
        _ if input.is_wait() => wait(stage),
        (Pressed(Enter), _) => stage.mode = Mode::Listing(0),
        (Typed(key), _) if Some(key) == stage.quest().cheat_key() => stage.mode = Mode::Cheating,
        (Typed(key), _) => match keyed(stage, key) {
            Some(base) => stage.aim(&base),
            None => stage.notice = Some(format!("{key} does nothing here. Press ? for the keys.")),
        },
        _ => {}
    }
}

/// The name of the action that has this key.
fn keyed(stage: &Stage, key: char) -> Option<String> {
    let mut items = stage.quest().menu().into_iter();
    Some(items.find(|item| item.key == Some(key))?.name.into())
}

fn go(stage: &mut Stage, base: &str, way: Direction) {
    if !stage.quest().directions().contains(&way) {
        return stage.notice = Some("There are no diagonals in this quest.".into());
    }
    stage.choose(format!("{base} {way}").trim());
}

fn wait(stage: &mut Stage) {
    match stage.quest().menu().iter().any(|item| item.name == WAIT) {
        true => stage.aim(WAIT),
        false => stage.notice = Some("Nobody can wait in this quest.".into()),
    }
}

/// Steps toward the square. A creature that blocks it is never attacked unasked.
fn click(stage: &mut Stage, square: Square) {
    if square == stage.focus {
        return wait(stage);
    }
    let ways = stage.offers_of("").into_iter();
    let ways = Vec::from_iter(ways.filter_map(|offer| offer.direction));
    let way = route::first_step(stage.game(), stage.focus, square, &ways);
    match way {
        Some(way) => go(stage, "", way),
        None => stage.notice = Some(route::describe(stage.game(), square)),
    }
}

fn listing(stage: &mut Stage, selected: usize, input: Input) {
    let names = Vec::from_iter(stage.menu().iter().map(|item| item.name.to_string()));
    let chosen = match input {
        Pressed(Enter) => names.get(selected).cloned(),
        Typed(key) => keyed(stage, key).or_else(|| names.get(input.place()?).cloned()),
        _ => None,
    };
    if let Some(base) = chosen {
        stage.mode = Mode::Board;
        stage.aim(&base);
    } else if let Some(next) = input.select(selected, names.len()) {
        stage.mode = Mode::Listing(next);
    }
}

fn pointing(stage: &mut Stage, base: &str, input: Input, clicked: Option<Square>) {
    let toward_click = || route::bearing(stage.focus, clicked?);
    match input.direction().or_else(toward_click) {
        Some(way) => go(stage, base, way),
        None if base.is_empty() && input.is_wait() => wait(stage),
        None => {}
    }
}

fn targeting(
    stage: &mut Stage,
    base: &str,
    selected: usize,
    input: Input,
    clicked: Option<Square>,
) {
    let targets = stage.targets(base);
    let chosen = match input {
        Pressed(Enter) | Typed(' ') => Some(selected),
        Typed(key) if keyed(stage, key).as_deref() == Some(base) => Some(selected),
        Click(_) => targets.iter().position(|t| Some(t.square) == clicked),
        _ => input.place(),
    };
    if let Some(target) = chosen.and_then(|index| targets.get(index)) {
        stage.choose(&target.action);
    } else if let Some(next) = input.select(selected, targets.len()) {
        stage.mode = Mode::Targeting(base.into(), next);
    }
}
