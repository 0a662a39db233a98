//! Short ways to ask what is on a board, and what happened in a turn.

use gridquest::{Creature, Event, Game, Square};

/// A row and a column.
pub type Place = (usize, usize);

/// A creature is named by its id, or by its kind for the first of that kind.
/// One that is off the board has no place and no stats.
pub trait Look {
    fn place(&self, who: &str) -> Option<Place>;
    fn stat(&self, who: &str, stat: &str) -> Option<i32>;
    fn glyph(&self, place: Place) -> char;
    fn kinds(&self) -> Vec<String>;
    fn offers_by_name(&self) -> Vec<String>;

    /// Advances by the game's own luck, and tells the events in a few words each.
    fn tell_next(&mut self) -> Vec<String>;

    /// The ending's name, or nothing while the game goes on.
    fn outcome(&self) -> String;

    fn health(&self, who: &str) -> Option<i32> {
        self.stat(who, "health")
    }

    fn has(&self, who: &str, place: Place) -> bool {
        self.place(who) == Some(place)
    }
}

fn find<'g>(game: &'g Game, who: &str) -> Option<Creature<'g>> {
    let is_meant = |c: &Creature<'_>| c.identity.kind() == who || c.identity.to_string() == who;
    game.creatures().into_iter().find(is_meant)
}

impl Look for Game {
    fn place(&self, who: &str) -> Option<Place> {
        find(self, who).map(|creature| (creature.square.row, creature.square.col))
    }

    fn stat(&self, who: &str, stat: &str) -> Option<i32> {
        find(self, who)?.stat(stat)
    }

    fn glyph(&self, (row, col): Place) -> char {
        let origin = self.scenario().quest().origin();
        self.board()[Square::new(origin.row + row, origin.col + col)]
    }

    fn kinds(&self) -> Vec<String> {
        let creatures = self.creatures().into_iter();
        creatures.map(|c| c.identity.kind().into()).collect()
    }

    fn offers_by_name(&self) -> Vec<String> {
        let actions = self.actions().unwrap().into_iter();
        actions.map(|action| action.name).collect()
    }

    fn tell_next(&mut self) -> Vec<String> {
        let mut told = Vec::new();
        let mut tell = |event: Event<'_>| told.extend(in_brief(event));
        self.advance(&mut tell).unwrap();
        told
    }

    fn outcome(&self) -> String {
        self.ending().map_or("", |ending| ending.name).into()
    }
}

fn in_brief(event: Event<'_>) -> Option<String> {
    Some(match event {
        Event::TurnBegan { turn, .. } => format!("turn {turn}"),
        Event::Appeared { who, at, .. } => format!("{who} appears at {at}"),
        Event::Moved { who, .. } => format!("{who} moves"),
        Event::Struck { who, .. } => format!("{who} is struck"),
        _ => return None,
    })
}

/// Every square of these rows and columns, in reading order.
pub fn block(
    rows: impl IntoIterator<Item = usize>,
    cols: impl IntoIterator<Item = usize> + Clone,
) -> Vec<Place> {
    let row = |row| cols.clone().into_iter().map(move |col| (row, col));
    rows.into_iter().flat_map(row).collect()
}
