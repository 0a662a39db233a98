//! A puzzle's moves, and a small world's best actions and values on its map.

use std::fmt::{self, Write};

use super::table::{PAGE_WIDTH, wrapped};
use crate::present::figures::counted;
use crate::{Answer, Direction, Moves, Objective, Solver, Square, SquareValue, ValueMap};

/// For actions without a direction, in the order in which they are first met.
const MARKS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];
/// For a square on which nothing can be gained, or whose action has no mark.
const NO_MARK: char = '-';

pub fn write(out: &mut impl Write, solver: &Solver, answer: &Answer) -> fmt::Result {
    if let Some(moves) = &answer.moves {
        write!(
            out,
            "\n{}:\n{}",
            moves_title(solver, moves),
            wrapped(&moves.actions.join(", "))
        )?;
    }
    let Some(map) = &answer.map else {
        return Ok(());
    };
    let (marks, decimals) = (Marks::new(map), decimals(map));
    write!(out, "\n{}", wrapped(&format!("{}:", map_title(map))))?;
    let both = |value: &SquareValue| format!("{} {}", marks.of(value), figure(value, decimals));
    let rows =
        drawn(map, both).filter(|rows| rows.iter().all(|row| row.chars().count() <= PAGE_WIDTH));
    match rows {
        Some(rows) => writeln!(out, "{}", rows.join("\n"))?,
        None => {
            let rows = drawn(map, |value| marks.of(value).into()).unwrap_or_default();
            writeln!(
                out,
                "{}\nThe values do not fit here: --report and --json have them.",
                rows.join("\n")
            )?;
        }
    }
    marks
        .key()
        .iter()
        .try_for_each(|entry| writeln!(out, "{entry}"))
}

/// Such as `Winning moves (14, the fewest)`.
pub fn moves_title(solver: &Solver, moves: &Moves) -> String {
    let sort = if solver.objective == Objective::default() {
        "Winning"
    } else {
        "Best"
    };
    let fewest = if moves.are_fewest {
        ", and no fewer would do"
    } else {
        ""
    };
    format!(
        "{sort} play, in {}{fewest}",
        counted(moves.actions.len() as u64, "move")
    )
}

pub fn map_title(map: &ValueMap) -> String {
    let who = map.game.chooser().map(|who| who.name()).unwrap_or_default();
    format!(
        "The best action and what is to come, with {who} on each square and all else as at the first choice of seed 0"
    )
}

/// Enough for about three digits of the largest value.
pub fn decimals(map: &ValueMap) -> usize {
    let sizes = map.squares.iter().map(|value| middle(value).abs());
    match sizes.filter(|size| size.is_finite()).fold(0.0, f64::max) {
        ..=1.0 => 3,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    }
}

/// It is infinite or NaN unless both bounds are finite.
pub fn middle(value: &SquareValue) -> f64 {
    (value.lower + value.upper) / 2.0
}

/// A question mark stands for bounds that do not settle so many decimals.
pub fn figure(value: &SquareValue, decimals: usize) -> String {
    let unit = 0.1_f64.powi(decimals as i32);
    match middle(value) {
        middle if middle.abs() < unit / 2.0 && value.upper - value.lower < unit => {
            format!("{:.decimals$}", 0.0)
        }
        middle if value.lower == value.upper || value.upper - value.lower < unit => {
            format!("{middle:.decimals$}")
        }
        _ => "?".into(),
    }
}

/// One character for each action on a map.
pub struct Marks<'a> {
    /// Those that are not plain steps.
    named: Vec<&'a str>,
    has_idle_squares: bool,
}

impl<'a> Marks<'a> {
    pub fn new(map: &'a ValueMap) -> Self {
        let mut named = Vec::new();
        let others = map.squares.iter().filter(|value| arrow(value).is_none());
        for action in others.filter_map(|value| value.action.as_deref()) {
            named.extend((!named.contains(&action) && named.len() < MARKS.len()).then_some(action));
        }
        let has_idle_squares = map.squares.iter().any(|value| value.action.is_none());
        Self {
            named,
            has_idle_squares,
        }
    }

    pub fn of(&self, value: &SquareValue) -> char {
        let place = self
            .named
            .iter()
            .position(|&name| Some(name) == value.action.as_deref());
        let other = if value.action.is_some() { '*' } else { NO_MARK };
        arrow(value)
            .or(place.map(|place| MARKS[place]))
            .unwrap_or(other)
    }

    /// What each mark but an arrow means.
    pub fn key(&self) -> Vec<String> {
        let named =
            (MARKS.iter().zip(&self.named)).map(|(mark, name)| format!("{mark} is {name}."));
        let more = (self.named.len() == MARKS.len()).then(|| "* is any other action.".into());
        let idle = self
            .has_idle_squares
            .then(|| format!("{NO_MARK} is where no action stands out."));
        named.chain(more).chain(idle).collect()
    }
}

/// That of a plain step.
fn arrow(value: &SquareValue) -> Option<char> {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    let is_plain = |direction: &Direction| value.action.as_deref() == Some(direction.name());
    let (down, right) = value.direction.filter(is_plain)?.delta();
    Some(ARROWS[(down + 1) as usize][(right + 1) as usize])
}

/// The rows of the map, with `cell` on each square that has a value, and the board on the others.
fn drawn(map: &ValueMap, cell: impl Fn(&SquareValue) -> String) -> Option<Vec<String>> {
    let (board, quest) = (map.game.board(), map.game.scenario().quest());
    let (origin, (height, width)) = (quest.origin(), map.size());
    let text = |square: Square| match map.at(square) {
        Some(value) => cell(value),
        None => board[Square::new(origin.row + square.row, origin.col + square.col)].into(),
    };
    let widest = map
        .squares
        .iter()
        .map(|value| cell(value).chars().count())
        .max()?;
    let row = |row| {
        let cells = (0..width).map(|col| Square::new(row, col)).map(|square| {
            let wall = if quest.has_wall(square, Direction::East) {
                '|'
            } else {
                ' '
            };
            let gap = if widest > 1 { " " } else { "" };
            format!("{:<widest$}{wall}{gap}", text(square))
        });
        String::from_iter(cells).trim_end().into()
    };
    Some((0..height).map(row).collect())
}
