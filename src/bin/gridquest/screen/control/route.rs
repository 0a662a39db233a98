//! What a click on a square means.

use std::collections::{HashMap, VecDeque};

use gridquest::{Direction, Game, Square, capitalised};

/// A click is within sight, so a walk that needs a wider search than this is not what was meant.
const MOST_SEARCHED: usize = 40_000;

/// The direction whose signs are those of the way from `from` to `to`.
pub fn bearing(from: Square, to: Square) -> Option<Direction> {
    let signs = (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32);
    Direction::ALL.into_iter().find(|way| way.delta() == signs)
}

/// The one of `ways` that starts the shortest walk to `goal`, if any gains ground.
pub fn first_step(
    game: &Game,
    from: Square,
    goal: Square,
    ways: &[Direction],
) -> Option<Direction> {
    let walks = walks_to(game, goal, from);
    let now = *walks.get(&from)?;
    let rated = ways.iter().filter_map(|&way| {
        let next = from.step(way)?;
        let straightness = next.row.abs_diff(goal.row).pow(2) + next.col.abs_diff(goal.col).pow(2);
        Some((
            *walks.get(&next).filter(|&&walk| walk < now)?,
            straightness,
            way,
        ))
    });
    let (.., way) = rated.min_by_key(|&(walk, straightness, _)| (walk, straightness))?;
    Some(way)
}

/// The steps to `goal` from each square, as far out as `start`.
fn walks_to(game: &Game, goal: Square, start: Square) -> HashMap<Square, u32> {
    let directions = game.scenario().quest().directions();
    let (mut walks, mut queue) = (HashMap::from([(goal, 0)]), VecDeque::from([goal]));
    while let Some(square) = queue.pop_front() {
        if walks.contains_key(&start) || walks.len() > MOST_SEARCHED {
            break;
        }
        let walk = walks[&square] + 1;
        for next in directions.iter().filter_map(|&way| square.step(way)) {
            if game.is_open(next) && !walks.contains_key(&next) {
                walks.insert(next, walk);
                queue.push_back(next);
            }
        }
    }
    walks
}

/// Names what can be seen on a square, and nothing that is hidden there.
pub fn describe(game: &Game, square: Square) -> String {
    let quest = game.scenario().quest();
    let drawn = Square::new(
        square.row + quest.origin().row,
        square.col + quest.origin().col,
    );
    let seen = game.tiles(drawn, 1, 1).get(Square::default()).copied();
    let mut creatures = game.creatures().into_iter();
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
        "{} at {square}.",
        capitalised(name.as_deref().unwrap_or("nothing"))
    )
}
