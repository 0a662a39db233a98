//! The keys of a person who has a choice to make.

use gridquest::present::square_in_words;
use gridquest::{Direction, Square};
use ratatui::crossterm::event::KeyCode::{Enter, Esc, Tab};
use ratatui::layout::Rect;

use super::click;
use super::keys::Input::{self, Click, Pressed, Typed};
use crate::screen::draw::Layout;
use crate::screen::state::{GameScreen, Mode};
use crate::view::menu::WAIT;

pub fn handle(screen: &mut GameScreen, input: Input, area: Rect) {
    let clicked = match input {
        Click(at) => Layout::new(screen, area).board.square_at(at),
        _ => None,
    };
    match screen.mode.clone() {
        _ if matches!(input, Pressed(Esc) | Typed('Q')) => screen.mode = Mode::Board,
        Mode::Listing(selected) => listing(screen, selected, input),
        Mode::Pointing(base) => pointing(screen, &base, input, clicked),
        Mode::Targeting(base, selected) => targeting(screen, &base, selected, input, clicked),
        Mode::Aiming(base, cursor) => aiming(screen, &base, cursor, input, clicked),
        Mode::Cheating => {
            if let Typed(key) = input {
                screen.cheat(key);
            }
        }
        _ => match clicked {
            Some(square) => click(screen, square),
            None => on_board(screen, input),
        },
    }
}

fn on_board(screen: &mut GameScreen, input: Input) {
    match (input, input.direction()) {
        (_, Some(way)) => go(screen, "", way),
        _ if input.is_wait() => wait(screen),
        (Pressed(Enter), _) => screen.mode = Mode::Listing(0),
        (Typed(key), _) if Some(key) == screen.quest().cheat_key() => screen.mode = Mode::Cheating,
        (Typed(key), _) => match keyed(screen, key) {
            Some(base) => screen.aim(&base),
            None => screen.notice = Some(format!("{key} does nothing here. Press ? for the keys.")),
        },
        _ => {}
    }
}

/// The name of the action that has this key.
fn keyed(screen: &GameScreen, key: char) -> Option<String> {
    let mut items = screen.game().menu().into_iter();
    Some(items.find(|item| item.key == Some(key))?.name.into())
}

fn go(screen: &mut GameScreen, base: &str, way: Direction) {
    if !screen.game().menu().iter().any(|item| item.name == base) {
        return screen.notice =
            Some("Nobody moves by direction here. Press ? for the keys.".into());
    }
    if !screen.quest().directions().contains(&way) {
        return screen.notice = Some("There are no diagonals in this quest.".into());
    }
    screen.choose(format!("{base} {way}").trim());
}

fn wait(screen: &mut GameScreen) {
    match screen.game().menu().iter().any(|item| item.name == WAIT) {
        true => screen.aim(WAIT),
        false => screen.notice = Some("Nobody can wait in this quest.".into()),
    }
}

/// Steps toward the square. A creature that blocks it is never attacked unasked.
fn click(screen: &mut GameScreen, square: Square) {
    if square == screen.focus {
        return wait(screen);
    }
    let ways = screen.offers_of("").into_iter();
    let ways = Vec::from_iter(ways.filter_map(|offer| offer.direction));
    match screen.view().step_toward(screen.focus, square, &ways) {
        Some(way) => go(screen, "", way),
        None => screen.notice = Some(square_in_words(&screen.view(), square)),
    }
}

fn listing(screen: &mut GameScreen, selected: usize, input: Input) {
    let names = Vec::from_iter(screen.menu().iter().map(|item| item.name.to_string()));
    let chosen = match input {
        Pressed(Enter) => names.get(selected).cloned(),
        Typed(key) => keyed(screen, key).or_else(|| names.get(input.place()?).cloned()),
        _ => None,
    };
    if let Some(base) = chosen {
        screen.mode = Mode::Board;
        screen.aim(&base);
    } else if let Some(next) = input.select(selected, names.len()) {
        screen.mode = Mode::Listing(next);
    }
}

fn pointing(screen: &mut GameScreen, base: &str, input: Input, clicked: Option<Square>) {
    let toward_click = || click::bearing(screen.focus, clicked?);
    match input.direction().or_else(toward_click) {
        Some(way) => go(screen, base, way),
        None if base.is_empty() && input.is_wait() => wait(screen),
        None => {}
    }
}

fn aiming(
    screen: &mut GameScreen,
    base: &str,
    cursor: Square,
    input: Input,
    clicked: Option<Square>,
) {
    match (input, input.direction(), clicked) {
        (_, Some(way), _) => screen.move_cursor(base, cursor, way),
        (.., Some(square)) => screen.choose_square(base, square),
        (Pressed(Tab), ..) => screen.move_cursor_on(base, cursor),
        (Pressed(Enter) | Typed(' '), ..) => screen.choose_square(base, cursor),
        (Typed(key), ..) if keyed(screen, key).as_deref() == Some(base) => {
            screen.choose_square(base, cursor)
        }
        _ => {}
    }
}

fn targeting(
    screen: &mut GameScreen,
    base: &str,
    selected: usize,
    input: Input,
    clicked: Option<Square>,
) {
    let targets = screen.targets(base);
    let chosen = match input {
        Pressed(Enter) | Typed(' ') => Some(selected),
        Typed(key) if keyed(screen, key).as_deref() == Some(base) => Some(selected),
        Click(_) => targets.iter().position(|t| Some(t.square) == clicked),
        _ => input.place(),
    };
    if let Some(target) = chosen.and_then(|index| targets.get(index)) {
        screen.choose(&target.action);
    } else if let Some(next) = input.select(selected, targets.len()) {
        screen.mode = Mode::Targeting(base.into(), next);
    }
}
