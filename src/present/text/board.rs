//! The board and what is shown beside it, as lines of text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{Creature, Game, Grid, Quest, Square, Stat, capitalised};

const LINE_WIDTH: usize = 78;

fn is_wide(glyph: char) -> bool {
    glyph.width() == Some(2)
}

/// The board as lines of text, with its rows and columns numbered if the quest asks for that.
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
pub fn board(game: &Game) -> Vec<String> {
    board_lines(game.scenario().quest(), &game.board())
}

/// If any glyph is wide, every square takes two columns.
pub fn board_lines(quest: &Quest, board: &Grid<char>) -> Vec<String> {
    let legend = quest.legend().into_iter().map(|entry| entry.glyph);
    let is_double = legend.chain(board.rows().flatten().copied()).any(is_wide);
    let row_text = |row: &[char]| {
        let mut text = String::new();
        for &glyph in row {
            text.push(glyph);
            text.extend((is_double && !is_wide(glyph)).then_some(' '));
        }
        text
    };
    let mut lines: Vec<String> = board.rows().map(row_text).collect();
    if quest.is_numbered() {
        let origin = quest.origin();
        let margin = digits(board.height() - origin.row - 1).max(2);
        for (row, line) in lines.iter_mut().enumerate() {
            let number = row.checked_sub(origin.row).map(|row| row.to_string());
            *line = format!("{:>margin$}  {line}", number.unwrap_or_default());
        }
        let rulers = column_rulers(board.width(), origin.col);
        let rulers = rulers
            .rows()
            .map(|row| format!("{:margin$}  {}", "", row_text(row)));
        lines.splice(..0, rulers);
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// What each glyph of the board stands for, on as few lines as it takes.
///
/// ```
/// use gridquest::{QuestFile, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// assert!(present::legend(&quest)[0].starts_with("@ the hero"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn legend(quest: &Quest) -> Vec<String> {
    let legend = quest.legend().into_iter();
    wrap(legend.map(|entry| format!("{} {}", entry.glyph, entry.name)))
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

/// The stats and counters that the quest shows beside the board.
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
pub fn status(game: &Game) -> Vec<String> {
    let shown = |stats: &[Stat<'_>]| shown_stats(stats).join(", ");
    let creatures = roster(game).into_iter().filter_map(|creature| {
        let stats = Some(shown(&creature.stats)).filter(|stats| !stats.is_empty())?;
        Some(format!(
            "{}: {stats}",
            capitalised(&creature.identity.name())
        ))
    });
    let counters = Some(capitalised(&shown(&game.counters()))).filter(|text| !text.is_empty());
    wrap(creatures.chain(counters))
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

/// The living, by kind as in the legend and then by number. Unlike the order of acting, this stays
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
pub fn roster(game: &Game) -> Vec<Creature<'_>> {
    let legend = game.scenario().quest().legend();
    let mut creatures = game.creatures();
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
