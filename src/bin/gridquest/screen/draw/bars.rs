//! The line above a game, and the two below it.

use gridquest::present::side_in_words;
use gridquest::{MenuItem, Setup, Side, capitalised};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::orders;
use super::paint::{BOLD, CHOSEN, DIM, WARY};
use super::text::{self, key_line};
use crate::screen::state::{GameScreen, Mode, Page};
use crate::view::menu::WAIT;

pub fn header(screen: &GameScreen, area: Rect, buffer: &mut Buffer) {
    let game = screen.game();
    let mut facts = vec![match game.turn() {
        0 => "The opening board".into(),
        turn => format!("Turn {turn}"),
    }];
    if screen.timeline.open_game().is_none() {
        facts.push(format!("replay of {}", screen.timeline.record().turn()));
    }
    let Setup {
        player, opponent, ..
    } = screen.timeline.record().setup();
    if let Some(opponent) = opponent {
        facts.push(format!("{player} against {opponent}"));
    } else if ![Setup::PERSON, Setup::NOBODY].contains(&player.as_str()) {
        facts.push(format!("{player} player"));
    }
    facts.push(format!("seed {}", game.seed()));
    facts.extend((game.run() > 0).then(|| format!("run {}", game.run())));
    let facts = format!(" {} ", facts.join(" · "));
    let room = usize::from(area.width).saturating_sub(facts.width());
    let title = text::fit(&format!(" {}", screen.quest().title()), room);
    let line = Line::from(vec![Span::styled(title, BOLD), facts.into()]);
    text::put(vec![line.style(Style::new().reversed())], area, buffer);
}

pub fn footer(screen: &GameScreen, area: Rect, buffer: &mut Buffer) {
    let width = usize::from(area.width);
    let second = match &screen.notice {
        Some(notice) => notice_line(notice, width),
        None => key_line(&keys(screen), width),
    };
    text::put(vec![prompt(screen, width), second], area, buffer);
}

pub fn notice_line(notice: &str, width: usize) -> Line<'static> {
    let notice = gridquest::printable(notice).replace(['\n', '\t'], " ");
    Line::styled(text::fit(&notice, width), WARY.patch(BOLD))
}

/// What can be done now, or what is being asked.
fn prompt(screen: &GameScreen, width: usize) -> Line<'static> {
    let label = |base: &str| {
        let mut items = screen.game().menu().into_iter();
        let item = items.find(|item| item.name == base);
        capitalised(item.map_or(base, |item| item.label))
    };
    let side = || side_in_words(screen.quest(), screen.game().side().unwrap_or(Side::Player));
    let is_contested = screen.quest().has_opponent() && screen.game().side().is_some();
    match &screen.mode {
        Mode::Pointing(base) => Line::styled(format!("{}: which way?", label(base)), BOLD),
        Mode::Targeting(base, selected) => targets(screen, &label(base), base, *selected, width),
        Mode::Aiming(base, cursor) => {
            Line::styled(format!("{}: where? {cursor}", label(base)), BOLD)
        }
        Mode::Passing => Line::styled(format!("Next comes {}.", side()), BOLD),
        Mode::Covered => Line::styled(format!("Pass the keyboard to {}.", side()), BOLD),
        &Mode::Sending(draft) => orders::question(screen, draft),
        Mode::Board if screen.is_asking() => actions(screen, width),
        Mode::Board if screen.is_over() => Line::styled("The game is over.", BOLD),
        Mode::Board if !screen.is_steered => {
            let is_still = screen.playback.is_paused || screen.is_at_end();
            let state = if is_still { "Paused" } else { "Playing" };
            let speed = format!("  speed ×{}", screen.playback.speed());
            let next = is_contested.then(|| Span::raw(format!("  Next comes {}.", side())));
            Line::from_iter(
                [Span::styled(state, BOLD), Span::styled(speed, DIM)]
                    .into_iter()
                    .chain(next),
            )
        }
        Mode::Board if is_contested => Line::styled(format!("Waiting for {}…", side()), DIM),
        _ => Line::default(),
    }
}

/// The key that takes an action from the board, if one does.
pub fn key_of(item: &MenuItem<'_>) -> Option<char> {
    item.key.or((item.name == WAIT).then_some('5'))
}

fn actions(screen: &GameScreen, width: usize) -> Line<'static> {
    let chooser = screen.game().chooser();
    let name = chooser
        .map(|who| capitalised(&who.name()))
        .unwrap_or_default();
    let (game, mut notes) = (screen.game(), Vec::new());
    let side = game.side().filter(|_| screen.quest().has_opponent());
    notes.extend(side.map(|side| side.name().to_string()));
    notes
        .extend((game.actions_taken() > 0).then(|| format!("action {}", game.actions_taken() + 1)));
    let name = match notes.is_empty() {
        true => format!("{name}:"),
        false => format!("{name} ({}):", notes.join(", ")),
    };
    let name = Line::from(Span::styled(name, BOLD));
    let menu = screen.menu();
    let mut items = vec![name];
    items.extend(menu.iter().filter_map(|item| {
        Some(text::keyed(
            &key_of(item)?.to_string(),
            &capitalised(item.label),
        ))
    }));
    if items.len() <= menu.len() || text::flow(items.clone(), width).len() > 1 {
        items.insert(1, text::keyed("Enter", "All actions"));
    }
    text::flow(items, width).swap_remove(0)
}

/// As many targets as fit, with the selected one among them.
fn targets(
    screen: &GameScreen,
    label: &str,
    base: &str,
    selected: usize,
    width: usize,
) -> Line<'static> {
    let question = Span::styled(format!("{label}: whom?  "), BOLD);
    let room = width.saturating_sub(question.width());
    let entries = screen.targets(base).into_iter().enumerate();
    let entries = entries.map(|(index, target)| {
        let style = if index == selected {
            CHOSEN
        } else {
            Style::new()
        };
        let arrow = if index == selected { '>' } else { ' ' };
        let name = capitalised(&target.name);
        Line::from(Span::styled(format!("{arrow}{} {name} ", index + 1), style))
    });
    let mut lines = text::flow(entries, room).into_iter();
    let shown = lines.find(|line| line.iter().any(|span| span.style == CHOSEN));
    Line::from_iter([question].into_iter().chain(shown.unwrap_or_default()))
}

fn keys(screen: &GameScreen) -> Vec<(&'static str, &'static str)> {
    let new_game = screen.timeline.open_game().map(|_| ("N", "new game"));
    let mut keys = match screen.mode {
        Mode::Pointing(_) => return vec![("↑↓←→ 1-9", "or a click aims"), ("Esc", "cancel")],
        Mode::Targeting(..) => {
            return vec![
                ("←→", "select"),
                ("1-9", "or a click picks"),
                ("Enter", "confirm"),
                ("Esc", "cancel"),
            ];
        }
        Mode::Aiming(..) => {
            return vec![
                ("↑↓←→ Tab", "select"),
                ("Enter", "or a click aims"),
                ("Esc", "cancel"),
            ];
        }
        Mode::Passing => return vec![("Enter", "hide your board"), ("Q", "quit")],
        Mode::Covered => return vec![("Enter", "show their board"), ("Q", "quit")],
        Mode::Sending(_) => return sending_keys(screen),
        Mode::Listing(_) => return vec![("↑↓", "select"), ("Enter", "confirm"), ("Esc", "cancel")],
        Mode::Cheating => return vec![("Esc", "back to the game")],
        Mode::Reading(Page::Help | Page::Log, _) => return vec![("↑↓", "scroll"), ("Esc", "back")],
        Mode::Reading(Page::Story, _) => vec![("Enter", "begin")],
        Mode::Reading(Page::Ending, _) => Vec::from_iter(new_game.into_iter().chain([
            ("R", "replay"),
            ("Esc", "see the board"),
            ("Tab", "log"),
        ])),
        Mode::Board if screen.is_steered && screen.is_over() => Vec::from_iter(
            new_game
                .into_iter()
                .chain([("R", "replay"), ("Tab", "log")]),
        ),
        Mode::Board if screen.is_steered => {
            vec![
                ("I", "hint"),
                ("O", "odds"),
                ("Enter", "actions"),
                ("Tab", "log"),
            ]
        }
        Mode::Board => {
            let pause = if screen.playback.is_paused {
                "play"
            } else {
                "pause"
            };
            let playback = [("Space", pause), ("←→", "step"), ("+ -", "speed")];
            Vec::from_iter(
                playback
                    .into_iter()
                    .chain(new_game)
                    .chain([("O", "odds"), ("Tab", "log")]),
            )
        }
    };
    // The line drops keys from its end, and this one is nowhere else in sight.
    match screen.send_key() {
        Some('S') => keys.insert(1, ("S", "send help")),
        Some(_) => keys.insert(1, ("+", "send help")),
        None => {}
    }
    keys.extend([("?", "help"), ("Q", "quit")]);
    keys
}

fn sending_keys(screen: &GameScreen) -> Vec<(&'static str, &'static str)> {
    let has_kinds = screen.quest().reinforcements().len() > 1;
    let has_orders = !screen.game().scenario().orders().is_empty();
    let mut keys = vec![("↑↓←→", "square"), ("+ -", "turn")];
    keys.extend(has_kinds.then_some(("K", "kind")));
    keys.extend(has_orders.then_some(("X", "withdraw last")));
    keys.extend([("Enter", "send"), ("Esc", "cancel")]);
    keys
}
