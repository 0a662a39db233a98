//! The map, and what has just happened on it.

use std::collections::HashSet;

use gridquest::{Direction, Game, Square, Tile, View, Visibility};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::layout::{Viewport, has_rulers, rulers};
use super::paint::{self, CHOSEN, DIED, DIM, IN_REACH, REMEMBERED, STRUCK, THIN_WALL, UNKNOWN};
use crate::screen::state::{Draft, GameScreen, Mode};

pub fn squares(seen: &View<'_>, view: &Viewport, buffer: &mut Buffer) {
    let ((rows, cols), quest) = (view.size(), seen.game().scenario().quest());
    for (row, tiles) in seen.tiles(view.corner, rows, cols).rows().enumerate() {
        for (col, &tile) in tiles.iter().enumerate() {
            let (cells, at) = (view.cells(row, col), view.square_in(row, col));
            let visibility = at.map_or(Visibility::InSight, |at| seen.visibility(at));
            let is_light = view.zoom > 1 && (row + col) % 2 == 1 && !tile.is_wall;
            match visibility {
                Visibility::InSight => square(tile, is_light, cells, buffer),
                Visibility::Remembered => remembered(tile, cells, buffer),
                Visibility::Unknown => buffer.set_style(cells, UNKNOWN),
            }
            let has_wall = |side| at.is_some_and(|at| seen.has_wall(at, side));
            thin_walls(
                has_wall(Direction::East),
                has_wall(Direction::South),
                cells,
                buffer,
            );
        }
    }
    if has_rulers(quest) {
        numbers(seen.game(), view, buffer);
    }
}

fn remembered(tile: Tile, cells: Rect, buffer: &mut Buffer) {
    square(tile, false, cells, buffer);
    buffer.set_style(cells, REMEMBERED);
    if tile.is_creature {
        flag(cells, View::LAST_SEEN, "", REMEMBERED, buffer);
    }
}

/// They take the last column and the last row of a square, or underline one that has a single row.
fn thin_walls(east: bool, south: bool, cells: Rect, buffer: &mut Buffer) {
    let (right, bottom) = (cells.right() - 1, cells.bottom() - 1);
    let is_covered = cells.height == 1 && buffer[middle(cells)].symbol().width() > 1;
    if south && cells.height == 1 {
        buffer.set_style(cells, Style::new().underlined());
    }
    for Position { x, y } in cells.positions().filter(|_| (east || south) && !is_covered) {
        let symbol = match (east && x == right, south && y == bottom) {
            (true, true) if cells.height > 1 => '┘',
            (true, _) => '│',
            (_, true) if cells.height > 1 => '─',
            (_, true) if x == right => '_',
            _ => continue,
        };
        buffer[(x, y)].set_char(symbol).set_style(THIN_WALL);
    }
}

fn square(mut tile: Tile, is_light: bool, cells: Rect, buffer: &mut Buffer) {
    // One small glyph is easily lost on a large square.
    if tile.is_creature && cells.height > 1 {
        tile.tint = Some(tile.colour);
    }
    let style = paint::tile(tile, is_light);
    buffer.set_style(cells, style);
    // An enlarged wall is built of its glyph, so that it looks solid without colour too.
    let places = match tile.is_wall {
        true => Vec::from_iter(cells.positions().step_by(2)),
        false => vec![middle(cells)],
    };
    for place in places {
        buffer[place].set_char(tile.glyph);
    }
}

/// Where a square's glyph goes. The cell to its right is always the square's too.
fn middle(cells: Rect) -> Position {
    Position::new(
        cells.x + cells.width / 2 - 1,
        cells.y + (cells.height - 1) / 2,
    )
}

fn numbers(game: &Game, view: &Viewport, buffer: &mut Buffer) {
    let quest = game.scenario().quest();
    let ((rows, cols), origin) = (view.size(), quest.origin());
    let width = rulers(quest).width;
    for row in 0..rows {
        if let Some(number) = (view.corner.row + row).checked_sub(origin.row) {
            let label = format!("{number:>0$}", usize::from(width - 1));
            buffer.set_string(
                view.area.x - width,
                middle(view.cells(row, 0)).y,
                label,
                DIM,
            );
        }
    }
    let digits = quest.board_size().1.to_string().len();
    let every = (digits + 1).div_ceil(usize::from(2 * view.zoom));
    for col in 0..cols {
        let number = (view.corner.col + col).checked_sub(origin.col);
        if let Some(label) = number.filter(|n| n % every == 0).map(|n| n.to_string()) {
            let x = middle(view.cells(0, col)).x;
            if x + label.len() as u16 <= view.area.right() {
                buffer.set_string(x, view.area.y - 1, label, DIM);
            }
        }
    }
}

/// Blows, deaths, and the squares that an action can be aimed at.
pub fn marks(screen: &GameScreen, view: &Viewport, buffer: &mut Buffer) {
    let mut mark = |square: Square, sign: char, caption: &str, style: Style| {
        if let Some(cells) = view.cells_of(square) {
            flag(cells, sign, caption, style, buffer);
        }
    };
    // A mark reads as belonging to whoever is drawn on its square, so it must be theirs.
    let (seen, log) = (screen.view(), &screen.log);
    let (rows, cols) = view.size();
    let tiles = seen.tiles(view.corner, rows, cols);
    let drawn_on = |square| tiles.get(view.place_of(square)?);
    if log.has_blows() {
        let mut taken = HashSet::new();
        let creatures = seen.creatures().into_iter();
        for creature in creatures.filter(|creature| taken.insert(creature.square)) {
            if let Some(damage) = log.blow_to(&creature)
                && drawn_on(creature.square).is_some_and(|tile| tile.glyph == creature.tile.glyph)
            {
                mark(creature.square, '*', &format!("-{damage}"), STRUCK);
            }
        }
    }
    for &square in &log.deaths {
        if drawn_on(square).is_some_and(|tile| !tile.is_creature) {
            mark(square, '†', "dead", DIED);
        }
    }
    if let Some(square) = hinted_square(screen) {
        mark(square, '!', "hint", IN_REACH);
    }
    match &screen.mode {
        Mode::Pointing(base) => {
            let ways = screen.offers_of(base).into_iter();
            let squares = ways.filter_map(|offer| screen.focus.step(offer.direction?));
            squares.for_each(|square| mark(square, '?', "", IN_REACH));
        }
        Mode::Targeting(base, selected) => {
            for (index, target) in screen.targets(base).iter().enumerate() {
                let digit = char::from_digit(index as u32 + 1, 10).unwrap_or('?');
                let style = if index == *selected { CHOSEN } else { IN_REACH };
                mark(target.square, digit, "", style);
            }
        }
        Mode::Aiming(base, cursor) => {
            (screen.squares(base)).for_each(|square| mark(square, '?', "", IN_REACH));
            mark(*cursor, '<', "", CHOSEN);
        }
        &Mode::Sending(draft) => order(screen, draft, view, buffer),
        _ if screen.is_asking() && screen.quest().has_many_choosers() => {
            // Beside the arrow of a facing, this sign would read as another.
            let mut creatures = seen.creatures().into_iter();
            let has_arrow = creatures.any(|c| c.square == screen.focus && c.facing.is_some());
            mark(screen.focus, if has_arrow { ' ' } else { '<' }, "", CHOSEN);
        }
        _ => {}
    }
}

/// The squares that a reinforcement can be sent to, with itself on the chosen one.
fn order(screen: &GameScreen, draft: Draft, view: &Viewport, buffer: &mut Buffer) {
    let kind = screen.reinforcement(draft);
    for cells in kind.squares().filter_map(|allowed| view.cells_of(allowed)) {
        flag(cells, '?', "", IN_REACH, buffer);
    }
    if let Some(cells) = view.cells_of(draft.square) {
        Clear.render(cells, buffer);
        square(kind.tile, false, cells, buffer);
        flag(cells, '<', "", CHOSEN, buffer);
    }
}

/// Where the best action is aimed, if anywhere.
fn hinted_square(screen: &GameScreen) -> Option<Square> {
    let hint = screen.hint()?.ok().filter(|_| screen.mode == Mode::Board)?;
    let (best, mut offers) = (&hint.best()?.action, screen.offers().into_iter());
    let offer = offers.find(|offer| &offer.name == best)?;
    let target = || {
        screen
            .targets(offer.base)
            .into_iter()
            .find(|t| &t.action == best)
    };
    match offer.direction {
        Some(way) => screen.focus.step(way),
        None => offer.square.or_else(|| Some(target()?.square)),
    }
}

/// Restyles a square, with a sign beside its glyph and, where there is room, a caption under it.
fn flag(cells: Rect, sign: char, caption: &str, style: Style, buffer: &mut Buffer) {
    buffer.set_style(cells, style);
    let Position { x, y } = middle(cells);
    if buffer[(x, y)].symbol().width() == 1 {
        buffer[(x + 1, y)].set_char(sign);
    } else if cells.height == 1 {
        // A wide glyph leaves no room for the sign, and colour alone must not tell.
        buffer.set_style(cells, Style::new().underlined());
    }
    if cells.height > 1 && caption.len() <= cells.width.into() && !caption.is_empty() {
        let caption = format!("{caption:^0$}", cells.width.into());
        buffer.set_string(cells.x, y + 1, caption, style);
    }
}
