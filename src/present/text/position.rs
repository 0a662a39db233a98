//! A position in words: whose choice it is, and what is on a square.

use crate::{Square, View, Visibility, capitalised};

/// Whose choice it is and how far their turn has come, where either could be in doubt.
pub fn choice_in_words(view: &View<'_>) -> Option<String> {
    let (game, quest) = (view.game(), view.game().scenario().quest());
    let side = game.side()?.name();
    let who = match view.chooser().map(|who| who.name()) {
        Some(name) if quest.has_opponent() => Some(format!("{name} to act, for the {side}")),
        Some(name) => quest.has_many_choosers().then(|| format!("{name} to act")),
        None => Some(format!("the {side} to act")),
    };
    let taken = Some(game.actions_taken()).filter(|&taken| taken > 0 && view.chooser().is_some());
    let action = taken.map(|taken| format!("action {}", taken + 1));
    who.into_iter()
        .chain(action)
        .reduce(|a, b| format!("{a}, {b}"))
}

/// Names what can be seen on a square, and nothing that is hidden there.
pub fn square_in_words(view: &View<'_>, square: Square) -> String {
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
