//! What a click on a square means.

use gridquest::{Direction, Square, View, Visibility, capitalised};

/// The direction whose signs are those of the way from `from` to `to`.
pub fn bearing(from: Square, to: Square) -> Option<Direction> {
    let signs = (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32);
    Direction::ALL.into_iter().find(|way| way.delta() == signs)
}

/// Names what can be seen on a square, and nothing that is hidden there.
pub fn describe(view: &View<'_>, square: Square) -> String {
    let tense = match view.visibility(square) {
        Visibility::InSight => "",
        Visibility::Remembered => ", when it was last seen",
        Visibility::Unknown => return format!("{square} has not been seen."),
    };
    let quest = view.game().scenario().quest();
    let drawn = Square::new(
        square.row + quest.origin().row,
        square.col + quest.origin().col,
    );
    let seen = view.tiles(drawn, 1, 1).get(Square::default()).copied();
    let mut creatures = view.creatures().into_iter();
    let creature = creatures.find(|c| c.square == square && c.tile.is_creature);
    let name = creature.map(|c| c.identity.name()).or_else(|| {
        let mut legend = quest.legend().into_iter().rev();
        Some(
            legend
                .find(|entry| Some(entry.glyph) == seen.map(|tile| tile.glyph))?
                .name,
        )
    });
    format!(
        "{} at {square}{tense}.",
        capitalised(name.as_deref().unwrap_or("nothing"))
    )
}
