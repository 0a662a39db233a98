//! The board and what is shown beside it, as lines of text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::ending::reward_in_words;
use crate::{Creature, Direction, Grid, LegendEntry, Quest, Square, Stat, View, capitalised};

const LINE_WIDTH: usize = 78;
/// The remembered creatures that are named under the board.
const MOST_RECALLED: usize = 6;

fn is_wide(glyph: char) -> bool {
    glyph.width() == Some(2)
}

/// The board as lines of text, with its rows and columns numbered if the quest asks for that, or
/// has actions that are aimed at squares. Here and below, a `&Game` is a view of everything.
///
/// ```
/// use gridquest::{Game, QuestFile, Scenario, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
/// game.advance(&mut ())?;
/// assert_eq!(present::board(&game)[1], "#@..#...#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn board<'a>(view: impl Into<View<'a>>) -> Vec<String> {
    marked_board(view, &[], ' ')
}

/// The same, with `mark` on each of these squares on which no creature is drawn.
pub fn marked_board<'a>(view: impl Into<View<'a>>, squares: &[Square], mark: char) -> Vec<String> {
    let view = view.into();
    let (quest, mut board) = (view.game().scenario().quest(), view.board());
    for square in squares {
        let drawn = Square::new(
            square.row + quest.origin().row,
            square.col + quest.origin().col,
        );
        let tile = view.tiles(drawn, 1, 1).get(Square::default()).copied();
        if tile.is_some_and(|tile| !tile.is_creature) {
            board[drawn] = mark;
        }
    }
    lines(quest, &board, &|square, side| view.has_wall(square, side))
}

/// A board that has been drawn on, with all of the quest's thin walls.
pub fn board_lines(quest: &Quest, board: &Grid<char>) -> Vec<String> {
    lines(quest, board, &|square, side| quest.has_wall(square, side))
}

/// If any glyph is wide, every square takes two columns. In a quest with thin walls, a column after
/// each square holds those, as does a line under each row that has any below it.
fn lines(
    quest: &Quest,
    board: &Grid<char>,
    has_wall: &dyn Fn(Square, Direction) -> bool,
) -> Vec<String> {
    let legend = quest.legend().into_iter().map(|entry| entry.glyph);
    let is_double = legend.chain(board.rows().flatten().copied()).any(is_wide);
    let (origin, is_spaced) = (quest.origin(), quest.walls().next().is_some());
    let is_walled = |row: Option<usize>, col: usize, side| {
        let square = row.zip(col.checked_sub(origin.col));
        square.is_some_and(|(row, col)| has_wall(Square::new(row, col), side))
    };
    let is_numbered = quest.is_numbered() || quest.aims_at_squares();
    let margin = digits(board.height() - origin.row - 1).max(2);
    let line = |label: Option<usize>, glyphs: &[char], walled_row| {
        let label = label.map(|row| row.to_string()).unwrap_or_default();
        let mut text = String::from_iter(is_numbered.then(|| format!("{label:>margin$}  ")));
        for (col, &glyph) in glyphs.iter().enumerate() {
            text.push(glyph);
            text.extend((is_double && !is_wide(glyph)).then_some(' '));
            let wall = is_walled(walled_row, col, Direction::East).then_some('|');
            text.extend(wall.or(is_spaced.then_some(' ')));
        }
        String::from(text.trim_end())
    };
    let rulers = is_numbered.then(|| column_rulers(board.width(), origin.col));
    let rulers = rulers.iter().flat_map(Grid::rows);
    let mut lines = Vec::from_iter(rulers.map(|digits| line(None, digits, None)));
    for (drawn, glyphs) in board.rows().enumerate() {
        let row = drawn.checked_sub(origin.row);
        lines.push(line(row, glyphs, row));
        let under = |col| {
            if is_walled(row, col, Direction::South) {
                '-'
            } else {
                ' '
            }
        };
        let under = Vec::from_iter((0..glyphs.len()).map(under));
        lines.extend(under.contains(&'-').then(|| line(None, &under, None)));
    }
    lines
}

/// What each of these glyphs stands for, on as few lines as it takes.
///
/// ```
/// use gridquest::{QuestFile, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// assert!(present::legend(&quest, &quest.legend())[0].starts_with("@ the hero"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn legend(quest: &Quest, entries: &[LegendEntry]) -> Vec<String> {
    wrap(legend_groups(quest, entries).map(|group| {
        let glyphs = String::from_iter(group.iter().map(|entry| entry.glyph));
        format!("{glyphs} {}", group[0].name)
    }))
}

/// The entries one by one, but for the arrows of a creature with a facing, which go together.
pub fn legend_groups<'a>(
    quest: &'a Quest,
    entries: &'a [LegendEntry],
) -> impl Iterator<Item = &'a [LegendEntry]> {
    let turning = quest
        .rules
        .kinds
        .iter()
        .filter(|kind| kind.facing.is_some());
    entries
        .chunk_by(move |a, b| a.name == b.name && turning.clone().any(|kind| kind.name == a.name))
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

/// Each column's number, written downward.
fn column_rulers(width: usize, origin: usize) -> Grid<char> {
    let height = digits(width - origin - 1);
    let mut rulers = Grid::filled(height, width, ' ');
    for col in origin..width {
        for (row, digit) in format!("{:>height$}", col - origin).chars().enumerate() {
            rulers[Square::new(row, col)] = digit;
        }
    }
    rulers
}

/// The stats and counters that the quest shows beside the board, the reward, and where creatures
/// were last seen.
///
/// ```
/// use gridquest::{Game, QuestFile, Scenario, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
/// game.advance(&mut ())?;
/// assert_eq!(present::status(&game), ["The hero: health 10"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn status<'a>(view: impl Into<View<'a>>) -> Vec<String> {
    let view = view.into();
    let shown = |stats: &[Stat<'_>]| shown_stats(stats).join(", ");
    let creatures = roster(&view).into_iter().filter_map(|creature| {
        let stats = Some(shown(&creature.stats)).filter(|stats| !stats.is_empty())?;
        Some(format!(
            "{}: {stats}",
            capitalised(&creature.identity.name())
        ))
    });
    let counters = Some(capitalised(&shown(&view.counters()))).filter(|text| !text.is_empty());
    let mut lines = wrap(
        creatures
            .chain(counters)
            .chain(reward_in_words(view.game())),
    );
    let mut recalled = last_seen(&view);
    let more = recalled.split_off(recalled.len().min(MOST_RECALLED)).len();
    let recalled = recalled.iter().map(|creature| {
        let (name, square) = (creature.identity.name(), creature.square);
        let turn = creature.last_seen.unwrap_or_default();
        format!(
            "{} {name}, last seen at {square} in turn {turn}",
            View::LAST_SEEN
        )
    });
    lines.extend(wrap(
        recalled.chain((more > 0).then(|| format!("and {more} more"))),
    ));
    lines
}

/// The creatures that are only remembered, the latest first. Those in disguise are left out.
pub fn last_seen<'a>(view: &View<'a>) -> Vec<Creature<'a>> {
    let mut creatures = view.remembered();
    creatures.retain(|creature| creature.tile.is_creature);
    creatures.sort_by_key(|creature| std::cmp::Reverse(creature.last_seen));
    creatures
}

/// A phrase for each of `stats` that the quest shows.
///
/// ```
/// use gridquest::{Game, QuestFile, Scenario, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
/// game.advance(&mut ())?;
/// assert_eq!(present::shown_stats(&game.creatures()[0].stats), ["health 10"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shown_stats(stats: &[Stat<'_>]) -> Vec<String> {
    let mut shown = Vec::from_iter(stats.iter().filter(|stat| stat.shown));
    shown.sort_by_key(|stat| stat.shown_at);
    let phrases = shown.iter().map(|stat| match stat.word {
        Some(word) => word.into(),
        None => format!("{} {}", stat.name.replace('_', " "), stat.value),
    });
    phrases.filter(|phrase| !phrase.is_empty()).collect()
}

/// Those in sight, by kind as in the legend and then by number. Unlike the order of acting, this stays
/// the same from turn to turn.
///
/// ```
/// use gridquest::{Game, QuestFile, Scenario, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
/// game.advance(&mut ())?;
/// assert_eq!(present::roster(&game)[1].identity.kind(), "troll");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn roster<'a>(view: impl Into<View<'a>>) -> Vec<Creature<'a>> {
    let view = view.into();
    let legend = view.game().scenario().quest().legend();
    let mut creatures = view.creatures();
    creatures.sort_by_cached_key(|creature| {
        let who = creature.identity;
        let place = legend.iter().position(|entry| entry.glyph == who.glyph());
        let id = who.to_string();
        (place, who.kind(), id.len(), id)
    });
    creatures
}

/// Sets items side by side, on as many lines as they need.
fn wrap(items: impl Iterator<Item = String>) -> Vec<String> {
    const GAP: &str = "   ";
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + item.width() <= LINE_WIDTH => {
                *line += GAP;
                *line += &item;
            }
            _ => lines.push(item),
        }
    }
    lines
}
