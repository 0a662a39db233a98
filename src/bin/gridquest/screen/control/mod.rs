//! Turns what a person does into changes of the state.

mod click;
mod keys;
mod sending;
mod steering;
mod watching;

use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;

use super::draw;
use super::state::{App, GameScreen, Mode, Page, Picker, Timeline};
use keys::Input::{self, Click, Pressed, Typed, Wheel};

pub fn handle(app: &mut App, event: &Event) {
    let Some(input) = Input::of(event).filter(|_| !app.is_done) else {
        return;
    };
    let is_menu = |screen: &GameScreen| {
        !matches!(
            screen.mode,
            Mode::Board | Mode::Reading(..) | Mode::Passing | Mode::Covered
        )
    };
    let is_blind = draw::is_too_small(app.area);
    if input == Typed('Q') && (is_blind || !app.screen.as_ref().is_some_and(is_menu)) {
        return app.quit();
    }
    match (&mut app.screen, &mut app.picker) {
        // Nobody should lose a turn to a key whose effect they cannot see.
        _ if is_blind => {}
        (Some(screen), _) => {
            screen.notice = None;
            let is_free = !screen.is_steered || screen.is_over();
            match (&screen.mode, input) {
                (&Mode::Sending(draft), _) => {
                    sending::handle(screen, draft, input, app.area, app.options);
                }
                (Mode::Board | Mode::Reading(Page::Story | Page::Ending, _), Typed(key))
                    if Some(key) == screen.send_key() =>
                {
                    screen.draft_order(None);
                }
                (_, Typed('N')) if is_free => screen.start_anew(app.options),
                (_, Typed('R')) if is_free && screen.is_over() => screen.review(),
                _ => in_game(screen, input, app.area),
            }
        }
        (None, Some(_)) if input == Pressed(KeyCode::Esc) => app.quit(),
        (None, Some(picker)) => {
            let timeline = in_picker(picker, input, app.area);
            app.screen = timeline.map(|timeline| GameScreen::new(timeline, app.options));
        }
        (None, None) => {}
    }
}

fn in_picker(picker: &mut Picker, input: Input, area: Rect) -> Option<Timeline> {
    picker.notice = None;
    if input == Typed('O') {
        picker.change_opponent();
    }
    let clicked = match input {
        Click(at) => draw::picker::choice_at(picker, area, at),
        _ => None,
    };
    if matches!(input, Pressed(KeyCode::Enter) | Typed(' ' | 'W'))
        || clicked == Some(picker.selected)
    {
        let opened = picker.open(input == Typed('W'));
        picker.notice = opened.as_ref().err().map(|error| format!("{error:#}"));
        return opened.ok().map(Timeline::live);
    }
    let moved = input.select(picker.selected, picker.choices.len());
    picker.selected = clicked.or(moved).unwrap_or(picker.selected);
    None
}

fn in_game(screen: &mut GameScreen, input: Input, area: Rect) {
    match (screen.mode.clone(), input) {
        (
            Mode::Board | Mode::Reading(Page::Story | Page::Ending, _),
            Typed('?') | Pressed(KeyCode::F(1)),
        ) => {
            screen.mode = Mode::Reading(Page::Help, 0);
        }
        (Mode::Board | Mode::Reading(Page::Ending, _), Pressed(KeyCode::Tab))
        | (Mode::Board, Wheel(..0)) => {
            screen.mode = Mode::Reading(Page::Log, 0);
            screen.mode = Mode::Reading(Page::Log, draw::cards::most_scroll(screen, area));
        }
        (Mode::Passing | Mode::Covered, Pressed(KeyCode::Enter)) => screen.pass_on(),
        (Mode::Reading(page, scroll), _) => reading(screen, page, scroll, input, area),
        (Mode::Board, Typed('I')) if screen.is_steered => screen.wants_hints ^= true,
        (Mode::Board, Typed('O')) => screen.toggle_odds(),
        (Mode::Board, Pressed(KeyCode::Enter)) if screen.is_over() => screen.forward(),
        (Mode::Board, _) if !screen.is_steered => watching::handle(screen, input, area),
        _ if screen.is_asking() => steering::handle(screen, input, area),
        _ => {}
    }
}

fn reading(screen: &mut GameScreen, page: Page, scroll: usize, input: Input, area: Rect) {
    let (most, screenful) = (
        draw::cards::most_scroll(screen, area),
        area.height as isize / 2,
    );
    let lines = match input {
        Pressed(KeyCode::Up) => -1,
        Pressed(KeyCode::Down) => 1,
        Pressed(KeyCode::PageUp) => -screenful,
        Pressed(KeyCode::PageDown) => screenful,
        Wheel(lines) => 3 * lines,
        _ => 0,
    };
    if lines != 0 && (most > 0 || matches!(input, Wheel(_))) {
        let scroll = scroll.min(most).saturating_add_signed(lines).min(most);
        screen.mode = Mode::Reading(page, scroll);
    } else if page != Page::Ending || matches!(input, Pressed(KeyCode::Esc | KeyCode::Enter)) {
        // Other keys leave the ending up, since a moving key may still be held down.
        screen.close_page();
    } else if !screen.is_steered
        && matches!(input, Pressed(KeyCode::Left | KeyCode::Home) | Typed(','))
    {
        screen.close_page();
        watching::handle(screen, input, area);
    }
}
