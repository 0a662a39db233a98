//! The list of games and quests, and a look at the one that is selected.

use gridquest::{Game, Setup, Side, Square, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::{Viewport, zoom_for};
use super::paint::{self, BOLD, CHOSEN, DIM};
use super::text::{self, Lines};
use super::{bars, board};
use crate::saves::store::SavedGame;
use crate::screen::state::{Choice, Picker};

/// One line of the list, and the choice that it stands for.
type Row = (Line<'static>, Option<usize>);

fn list_area(window: Rect) -> Rect {
    Rect::new(1, 2, (window.width * 2 / 5).min(36), window.height - 4)
}

pub fn choice_at(picker: &Picker, window: Rect, at: Position) -> Option<usize> {
    let area = Some(list_area(window)).filter(|area| area.contains(at))?;
    rows(picker, area).get(usize::from(at.y - area.y))?.1
}

pub fn draw(picker: &Picker, buffer: &mut Buffer) {
    let (window, width) = (buffer.area, usize::from(buffer.area.width));
    let title = text::fit(" gridquest: games of chance on a grid", width);
    text::put(vec![Line::styled(title, CHOSEN)], window, buffer);
    let list = list_area(window);
    let lines = rows(picker, list).into_iter().map(|(line, _)| line);
    text::put(lines.collect(), list, buffer);
    let left = list.right() + 2;
    let rest = Rect::new(left, list.y, window.width - left - 1, list.height);
    let (mut keys, opponent) = (vec![("↑↓", "select")], opponent(picker));
    match &picker.choices[picker.selected] {
        Choice::Continue(saved) => {
            text::put(saved_game(saved, rest.width.into()), rest, buffer);
            keys.push(("Enter", "continue"));
        }
        Choice::Start(file, game) => {
            preview(file.name(), game, rest, buffer);
            match game.scenario().quest().has_player() {
                true => keys.extend([("Enter", "play"), ("W", "watch")]),
                false => keys.push(("Enter", "watch")),
            }
        }
    }
    keys.extend(opponent.as_deref().map(|words| ("O", words)));
    keys.push(("Q", "quit"));
    let notice = bars::notice_line(picker.notice.as_deref().unwrap_or_default(), width);
    let footer = Rect::new(0, window.height - 2, window.width, 2);
    text::put(vec![notice, text::key_line(&keys, width)], footer, buffer);
}

fn opponent(picker: &Picker) -> Option<String> {
    let Choice::Start(_, game) = &picker.choices[picker.selected] else {
        return None;
    };
    let name = picker.opponent(game.scenario().quest())?;
    Some(format!("opponent: {name}"))
}

/// The lines that fit in `area`, with the selected one among them.
fn rows(picker: &Picker, area: Rect) -> Vec<Row> {
    let (width, mut rows) = (usize::from(area.width), Vec::<Row>::new());
    let mut last_heading = "";
    for (index, choice) in picker.choices.iter().enumerate() {
        let (heading, label) = match choice {
            Choice::Continue(saved) => {
                ("Continue", format!("{}, turn {}", saved.title, saved.turn))
            }
            Choice::Start(_, game) => ("New game", game.scenario().quest().title().into()),
        };
        if std::mem::replace(&mut last_heading, heading) != heading {
            rows.extend((index > 0).then(Row::default));
            rows.push((text::heading(heading, width), None));
        }
        let (arrow, style) = match index == picker.selected {
            true => ('>', CHOSEN),
            false => (' ', Style::new()),
        };
        let label = text::fit(&gridquest::printable(&format!("{arrow} {label}")), width);
        rows.push((Line::styled(label, style), Some(index)));
    }
    let selected = rows.iter().position(|row| row.1 == Some(picker.selected));
    let hidden = (selected.unwrap_or(0) + 1).saturating_sub(area.height.into());
    rows.split_off(hidden)
}

fn saved_game(saved: &SavedGame, width: usize) -> Lines {
    let age = indicatif::HumanDuration(saved.modified.elapsed().unwrap_or_default());
    let verb = if saved.player == Setup::PERSON {
        "played"
    } else {
        "watched"
    };
    let facts = format!(
        "Turn {} of seed {}, last {verb} {age} ago.",
        saved.turn, saved.seed
    );
    let parts = [
        text::wrap(&saved.title, width, BOLD),
        text::wrap(&facts, width, Style::new()),
        text::wrap(&saved.path.to_string_lossy(), width, DIM),
    ];
    parts.join(&Line::default())
}

fn preview(name: &str, game: &Game, area: Rect, buffer: &mut Buffer) {
    let (quest, width) = (game.scenario().quest(), usize::from(area.width));
    let mut lines = text::wrap(quest.title(), width, BOLD);
    lines.extend(text::wrap(quest.about(), width, Style::new()));
    lines.extend(text::wrap(&format!("gridquest play {name}"), width, DIM));
    if lines.len() + quest.board_size().0 < area.height.into() {
        lines.push(Line::default());
    }
    let used = (lines.len() as u16).min(area.height);
    text::put(lines, area, buffer);
    let room = Rect::new(area.x, area.y + used, area.width, area.height - used);
    match zoom_for(quest, room.as_size()) {
        Some(_) => board::squares(
            &game.view(Some(Side::Player)),
            &Viewport::new(quest, room, Square::default()),
            buffer,
        ),
        None => text::put(compact_board(game, width), room, buffer),
    }
}

/// A board without its numbers, and with one column for each square if two are too many.
fn compact_board(game: &Game, width: usize) -> Lines {
    let (rows, cols) = game.scenario().quest().board_size();
    let square = |&tile: &Tile| match 2 * cols <= width {
        true => text::swatch(tile),
        false => Span::styled(tile.glyph.to_string(), paint::tile(tile, false)),
    };
    let tiles = game
        .view(Some(Side::Player))
        .tiles(Square::default(), rows, cols);
    let lines = tiles.rows().map(|row| row.iter().map(square).collect());
    lines.collect()
}
