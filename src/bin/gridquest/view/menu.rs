//! The words of line mode's menus and prompts.

use std::time::Duration;

use gridquest::present::marked_board;
use gridquest::{Action, Cheat, Direction, MenuItem, Square, View, capitalised};

/// The action that an empty line, or 5 on the keypad, asks for.
pub const WAIT: &str = "wait";

/// How long a person waits for the first hint in a position, at most.
pub const HINT_TIME_LIMIT: Duration = Duration::from_millis(800);

pub const HELP: &str = "\
Type a letter from the menu, or an action's name, and press Enter.
To move in one go, type a direction: a keypad digit (8 is north) or a name (north).
An empty line waits a turn, where the quest allows that. I gives a hint.";

/// What the menu says under its entries, while waiting is on offer.
pub const HOW_TO_WAIT: &str = "An empty line waits a turn.";

/// One line of a menu.
pub struct Entry {
    /// What chooses it.
    pub typed: String,
    pub shown: String,
}

impl Entry {
    /// Marks the key in the label, as in `(A)ttack` or `Sta(b)`, or else puts it in front.
    fn keyed(key: char, label: &str) -> Self {
        let label = capitalised(label);
        let is_key = |&(_, letter): &(usize, char)| letter.to_uppercase().eq([key]);
        let shown = match label.char_indices().find(is_key) {
            Some((at, letter)) => {
                format!(
                    "{}({letter}){}",
                    &label[..at],
                    &label[at + letter.len_utf8()..]
                )
            }
            None => format!("({key}) {label}"),
        };
        let typed = key.into();
        Self { typed, shown }
    }
}

/// The actions on offer, by key, and then the way out. Moving is always listed.
/// Waiting needs no entry, unless it has a key.
pub fn game_options(items: &[MenuItem<'_>], offers: &[Action<'_>]) -> Vec<Entry> {
    let is_offered = |name: &str| name.is_empty() || offers.iter().any(|offer| offer.base == name);
    let mut entries: Vec<Entry> = (items.iter().filter(|item| is_offered(item.name)))
        .filter_map(|item| match item.key {
            Some(key) => Some(Entry::keyed(key, item.label)),
            None if item.name == WAIT && can_wait(offers) => None,
            None => Some(Entry {
                typed: item.name.into(),
                shown: format!("{} (type {})", capitalised(item.label), item.name),
            }),
        })
        .collect();
    entries.sort_by(|a, b| a.typed.cmp(&b.typed));
    entries.push(Entry::keyed('Q', "Quit game"));
    entries
}

pub fn can_wait(offers: &[Action<'_>]) -> bool {
    offers.iter().any(|offer| offer.name == WAIT)
}

pub fn cheat_options(cheats: &[Cheat<'_>]) -> Vec<Entry> {
    let entries = cheats
        .iter()
        .map(|cheat| Entry::keyed(cheat.key, cheat.label));
    entries
        .chain([Entry::keyed('Q', "Quit cheat menu")])
        .collect()
}

pub fn keypad_digit(direction: Direction) -> i32 {
    let (rows, cols) = direction.delta();
    5 - 3 * rows + cols
}

/// It suggests staying, or a diagonal, only where that can be done.
pub fn direction_prompt(offers: &[Action<'_>], has_waiting: bool) -> String {
    let stay = if has_waiting { ", 5 stays" } else { "" };
    let mut steps = offers
        .iter()
        .filter_map(|offer| offer.direction)
        .map(Direction::delta);
    let example = match steps.any(|(rows, cols)| rows != 0 && cols != 0) {
        true => "ne or north-east",
        false => "n or north",
    };
    format!(
        "7 8 9\n\
         4 5 6   Type a digit as on a keypad (8 is north{stay}),\n\
         1 2 3   or a name such as {example}.\n\
         Direction:"
    )
}

pub fn open_directions(offers: &[Action<'_>]) -> String {
    let ways = offers.iter().filter_map(|offer| offer.direction);
    let ways: Vec<String> = ways
        .map(|way| format!("{way} ({})", keypad_digit(way)))
        .collect();
    if ways.is_empty() {
        return "No way is open.".into();
    }
    format!("You can go: {}.", ways.join(", "))
}

/// What could be chosen in place of the action `refused`.
pub fn choices_like(refused: &str, offers: &[Action<'_>]) -> String {
    let moves: Vec<Action<'_>> = offers
        .iter()
        .filter(|o| o.base.is_empty())
        .cloned()
        .collect();
    let is_about_moves = Direction::from_name(refused).is_some() || moves.len() == offers.len();
    if is_about_moves && !moves.is_empty() {
        return open_directions(&moves);
    }
    let others = offers.iter().filter(|offer| !offer.base.is_empty());
    let others = others.map(|offer| match offer.square {
        Some(_) => format!("{} ROW,COL", offer.base),
        None => offer.name.clone(),
    });
    let mut names = Vec::from_iter(
        moves
            .first()
            .map(|_| "move".into())
            .into_iter()
            .chain(others),
    );
    names.dedup();
    format!("You can: {}.", names.join(", "))
}

pub fn target_prompt(offers: &[Action<'_>]) -> String {
    let targets = offers.iter().filter_map(|offer| offer.target).zip(1..);
    let lines = targets.map(|(who, number)| format!("({number}) {}\n", capitalised(&who.name())));
    String::from_iter(lines) + "Target:"
}

/// The board with the squares on offer marked, which a list of hundreds would not make clear.
pub fn square_prompt(view: &View<'_>, offers: &[Action<'_>]) -> String {
    const MOST_LISTED: usize = 8;
    let squares = Vec::from_iter(offers.iter().filter_map(|offer| offer.square));
    let is_free = |mark: &char| view.legend().iter().all(|entry| entry.glyph != *mark);
    let mark = ['*', '+', '%'].into_iter().find(is_free).unwrap_or('*');
    let mut lines = marked_board(view, &squares, mark);
    let listed = |squares: &[Square]| {
        let first = squares.iter().take(MOST_LISTED).map(Square::to_string);
        let more = (squares.len() > MOST_LISTED).then(|| "...".into());
        Vec::from_iter(first.chain(more)).join(", ")
    };
    let creatures = view.creatures().into_iter().filter(|c| c.tile.is_creature);
    let mut taken = Vec::from_iter(
        creatures
            .map(|c| c.square)
            .filter(|at| squares.contains(at)),
    );
    taken.sort_unstable();
    taken.dedup();
    lines.push(match (squares.len() <= MOST_LISTED, taken.is_empty()) {
        (true, _) => format!("You can aim at {}.", listed(&squares)),
        (false, true) => format!("You can aim at any {mark}."),
        (false, false) => format!("You can aim at any {mark}, or at {}.", listed(&taken)),
    });
    lines.join("\n") + "\nSquare (row, column):"
}
