//! What lies over the board: the story, the ending, the help, the log and the menus.

use gridquest::present::side_in_words;
use gridquest::{Side, Verdict, capitalised};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};
use unicode_width::UnicodeWidthStr;

use super::layout::Layout;
use super::paint::{ACCENT, BAD, BOLD, CHOSEN, DIM, GOOD, WARY};
use super::text::{self, Lines};
use super::{bars, help, log, orders, story};
use crate::screen::state::{GameScreen, Mode, Page};
use crate::view::menu::cheat_options;
use crate::view::phrases::conclusion;

const WIDEST: usize = 78;
/// The columns that the border and the padding take.
const TRIM: u16 = 4;

/// A box of text.
struct Card {
    title: String,
    border: Style,
    lines: Lines,
}

/// All but the header and the footer.
fn room(window: Rect) -> Rect {
    Rect::new(0, 1, window.width, window.height - 3)
}

/// How far the card on show can be scrolled.
pub fn most_scroll(screen: &GameScreen, window: Rect) -> usize {
    let length = card(screen, window).map_or(0, |card| card.lines.len());
    length.saturating_sub(usize::from(room(window).height - 2))
}

pub fn draw(screen: &GameScreen, layout: &Layout, buffer: &mut Buffer) {
    let Some(card) = card(screen, buffer.area) else {
        return;
    };
    let area = place(&card, screen, layout, room(buffer.area));
    let shown = usize::from(area.height - 2);
    let most = card.lines.len() - shown;
    let scroll = match screen.mode {
        Mode::Reading(_, scroll) => scroll.min(most),
        Mode::Listing(selected) => (selected + 1).saturating_sub(shown),
        _ => 0,
    };
    let more = match (scroll > 0, scroll < most) {
        (true, true) => " ↑↓ more ",
        (true, false) => " ↑ more ",
        (false, true) => " ↓ more ",
        (false, false) => "",
    };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(card.border)
        .title(Span::styled(format!(" {} ", card.title), BOLD))
        .title_bottom(Line::from(more).right_aligned())
        .padding(Padding::horizontal(1));
    clear(area, buffer);
    // Beside these, only the loose ends of the side panel would show.
    let is_wide = matches!(screen.mode, Mode::Reading(Page::Story | Page::Ending, _));
    if is_wide && area.y >= layout.board.area.bottom() {
        clear(Rect::new(0, area.y, buffer.area.width, area.height), buffer);
    }
    let lines = card.lines.into_iter().skip(scroll).take(shown);
    text::put(lines.collect(), block.inner(area), buffer);
    block.render(area, buffer);
}

/// In the middle, or at the top or bottom where that leaves more of the action in sight.
fn place(card: &Card, screen: &GameScreen, layout: &Layout, room: Rect) -> Rect {
    let widest = card.lines.iter().map(Line::width).max().unwrap_or(0);
    let width = (widest.max(card.title.width()).min(WIDEST) as u16 + TRIM).min(room.width);
    let height = (card.lines.len() + 2).min(room.height.into()) as u16;
    let at = |y| Rect::new((room.width - width) / 2, y, width, height);
    let (top, bottom) = (at(room.y), at(room.bottom() - height));
    let middle = at((top.y + bottom.y) / 2);
    let focus = layout.board.cells_of(screen.focus).unwrap_or_default();
    let under_board = at((layout.board.area.bottom() + 1).max(middle.y).min(bottom.y));
    let mut places = [under_board, top].into_iter();
    match screen.mode {
        Mode::Reading(Page::Help | Page::Log, _) => middle,
        _ => places
            .find(|place| !place.intersects(focus))
            .unwrap_or(middle),
    }
}

/// Empties `area`, and any wide glyph that would reach into it from the left.
fn clear(area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    for y in (area.top()..area.bottom()).filter(|_| area.x > 0) {
        let cell = &mut buffer[(area.x - 1, y)];
        if cell.symbol().width() > 1 {
            cell.set_char(' ');
        }
    }
}

fn card(screen: &GameScreen, window: Rect) -> Option<Card> {
    let (quest, width) = (screen.quest(), WIDEST.min((window.width - TRIM).into()));
    let (title, lines) = match screen.mode {
        Mode::Reading(Page::Ending, _) => return Some(ending(screen, width)),
        Mode::Reading(Page::Story, _) => (quest.title(), story::lines(screen, width)),
        Mode::Reading(Page::Help, _) => ("Keys", help::lines(screen, width)),
        Mode::Reading(Page::Log, _) if screen.log.entries.is_empty() => {
            ("Log", vec![Line::styled("Nothing has happened yet.", DIM)])
        }
        Mode::Reading(Page::Log, _) => ("Log", log::lines(screen, width, usize::MAX, false)),
        Mode::Listing(selected) => ("Actions", actions(screen, selected)),
        Mode::Cheating => {
            let entries = cheat_options(&quest.cheats()).into_iter();
            (
                "Cheat menu",
                entries.map(|entry| entry.shown.into()).collect(),
            )
        }
        _ => return None,
    };
    Some(Card {
        title: title.into(),
        border: ACCENT,
        lines,
    })
}

fn actions(screen: &GameScreen, selected: usize) -> Lines {
    let items = screen.menu().into_iter().enumerate();
    let lines = items.map(|(index, item)| {
        let digit = char::from_digit(index as u32 + 1, 10);
        let key = bars::key_of(&item)
            .filter(|key| key.is_alphabetic())
            .or(digit);
        let line = text::keyed(&key.unwrap_or(' ').to_string(), &capitalised(item.label));
        match index == selected {
            true => Line::styled(format!("> {line} "), CHOSEN),
            false => Line::from_iter([Span::raw("  ")].into_iter().chain(line)),
        }
    });
    lines.collect()
}

/// It is told as a victory or a defeat only if there is one side to take.
fn verdict(screen: &GameScreen) -> (String, Style) {
    let (game, setup) = (screen.game(), screen.timeline.record().setup());
    let [first, second] = Side::BOTH.map(|side| setup.is_steered(side));
    let is_neutral = screen.quest().has_opponent() && first == second;
    match (game.winner(), game.ending().map(|ending| ending.verdict)) {
        (Some(side), _) if is_neutral => {
            let winner = capitalised(&side_in_words(screen.quest(), side));
            (format!("{winner} wins"), GOOD)
        }
        (Some(side), _) if side == screen.log.side => ("Victory".into(), GOOD),
        (_, Some(Verdict::Win | Verdict::Loss)) => ("Defeat".into(), BAD),
        (_, Some(_)) => ("A draw".into(), WARY),
        (_, None) => ("The quest has a fault".into(), BAD),
    }
}

fn ending(screen: &GameScreen, width: usize) -> Card {
    let game = screen.game();
    let (title, border) = verdict(screen);
    // The card may hide the log, and the last words often say why the game ended.
    let mut last_words = log::lines(screen, width, screen.log.fresh.min(3), false);
    last_words
        .iter_mut()
        .for_each(|line| _ = line.spans.remove(0));
    let fault = screen
        .fault
        .as_ref()
        .map(|fault| capitalised(&fault.to_string()));
    let result = conclusion(game)
        .or(fault)
        .unwrap_or("A rule could not go on.".into());
    let mut parts = vec![
        last_words,
        text::wrap(&game.epilogue(), width, Style::new()),
        text::wrap(&result, width, border.patch(BOLD)),
    ];
    if game
        .ending()
        .is_some_and(|ending| ending.verdict != Verdict::Win)
    {
        let does = "sends help into this same game, at a turn that you choose.";
        parts.push(orders::offer(screen, does, width));
    }
    Card {
        title,
        border,
        lines: text::paragraphs(parts),
    }
}
