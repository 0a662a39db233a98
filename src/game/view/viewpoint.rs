//! Whose view it is, and which squares and creatures that takes in.

use std::collections::HashSet;

use crate::game::play::Game;
use crate::game::sight::{Eyes, Memory, Sighting};
use crate::game::state::World;
use crate::grid::{Direction, Spot, Square};
use crate::quest::Quest;
use crate::quest::model::{KindId, Map, Rules, Side, Slot, TerrainId};

/// A game as one side knows it, or the whole of it. `&Game` converts into the whole.
///
/// A side with limited sight knows what it sees now, and the rest as it last saw it.
///
/// ```
/// use gridquest::{Game, QuestFile, Scenario, Side};
///
/// let text = r#"
///     format = 1
///     title = "Lamp"
///     map.rows = "r@...r"
///     creatures = { hero.glyph = "@", rat.glyph = "r" }
///     player = { who = "hero", sight = 1 }
///     actions = [{ directions = "any", do.step = "ahead" }]
/// "#;
/// let mut game = Game::new(&Scenario::new(&QuestFile::new("lamp.toml", text).load()?), 1, 0);
/// while game.chooser().is_none() {
///     game.advance(&mut ())?;
/// }
/// game.choose("east", &mut ())?;
/// let view = game.view(Some(Side::Player));
/// assert_eq!(view.board().to_string(), "?.@.  \n");
/// assert_eq!(view.remembered()[0].identity.to_string(), "rat#1");
/// assert_eq!(game.board().to_string(), "r.@..r\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct View<'a> {
    game: &'a Game,
    side: Option<Side>,
    /// There if the side's sight is limited.
    limits: Option<(Eyes, &'a Memory)>,
}

/// How well a square is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// It is seen now.
    InSight,
    /// It has been seen, and may have changed since.
    Remembered,
    /// It has never been seen.
    Unknown,
}

impl Quest {
    /// Whether the sight of either side is limited.
    pub fn limits_sight(&self) -> bool {
        (self.rules.controls.teams.iter()).any(|team| team.sight.is_some())
    }
}

impl Game {
    /// The game as `side` knows it. With no side it is the whole.
    pub fn view(&self, side: Option<Side>) -> View<'_> {
        let limits = side.and_then(|side| self.memories.of(side)).map(|memory| {
            let mut eyes = memory.eyes.clone();
            eyes.place(self.scenario.rules(), self.world());
            (eyes, memory)
        });
        View {
            game: self,
            side,
            limits,
        }
    }
}

impl<'a> From<&'a Game> for View<'a> {
    fn from(game: &'a Game) -> Self {
        game.view(None)
    }
}

impl<'a> From<&View<'a>> for View<'a> {
    fn from(view: &Self) -> Self {
        view.clone()
    }
}

impl<'a> View<'a> {
    /// The game itself, which hides nothing.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// Whose view it is.
    pub fn side(&self) -> Option<Side> {
        self.side
    }

    /// Whether it is that of a side with limited sight.
    pub fn is_limited(&self) -> bool {
        self.limits.is_some()
    }

    /// How well a square of the map is known.
    pub fn visibility(&self, square: Square) -> Visibility {
        let spot = self.rules().map.layout.spot(square);
        match self.memory() {
            _ if self.sees(spot) => Visibility::InSight,
            Some(memory) if memory.terrain[spot].is_some() => Visibility::Remembered,
            _ => Visibility::Unknown,
        }
    }

    /// Whether a thin wall is known to stand on this side of a square.
    pub fn has_wall(&self, square: Square, side: Direction) -> bool {
        let is_known = |square| self.visibility(square) != Visibility::Unknown;
        self.game.scenario().quest().has_wall(square, side)
            && (is_known(square) || square.step(side).is_some_and(is_known))
    }

    /// As [`Game::step_toward`], where squares are as remembered, and unknown ones are open.
    pub fn step_toward(&self, from: Square, goal: Square, ways: &[Direction]) -> Option<Direction> {
        let mut supposed = self.game.clone();
        for spot in self.rules().map.layout.spots() {
            supposed.board.world.ground.terrain[spot] = self.terrain(spot).unwrap_or(Map::FLOOR);
        }
        supposed.step_toward(from, goal, ways)
    }

    pub(in crate::game) fn rules(&self) -> &'a Rules {
        self.game.scenario.rules()
    }

    pub(in crate::game) fn world(&self) -> &'a World {
        self.game.world()
    }

    pub(in crate::game) fn memory(&self) -> Option<&'a Memory> {
        self.limits.as_ref().map(|&(_, memory)| memory)
    }

    pub(in crate::game) fn sees(&self, spot: Spot) -> bool {
        let sees = |(eyes, _): &(Eyes, _)| eyes.sees(&self.rules().map, self.world(), spot);
        self.limits.as_ref().is_none_or(sees)
    }

    pub(in crate::game) fn terrain(&self, spot: Spot) -> Option<TerrainId> {
        match self.memory() {
            Some(memory) if !self.sees(spot) => memory.terrain[spot],
            _ => Some(self.world().ground.terrain[spot]),
        }
    }

    /// The living that are in sight, in their order.
    pub(in crate::game) fn seen(&self) -> impl Iterator<Item = Slot> {
        let roster = &self.world().roster;
        roster.living().filter(|&slot| self.sees(roster[slot].spot))
    }

    /// The creatures that are remembered, and not in sight.
    pub(in crate::game) fn sightings(&self) -> impl Iterator<Item = ((KindId, u32), &'a Sighting)> {
        let roster = &self.world().roster;
        self.memory().into_iter().flat_map(|memory| {
            let seen = self
                .seen()
                .map(|slot| (roster[slot].kind, roster[slot].number));
            let seen = HashSet::<_>::from_iter(seen);
            let all = memory
                .creatures
                .iter()
                .map(|(&id, sighting)| (id, sighting));
            all.filter(move |(id, _)| !seen.contains(id))
        })
    }
}
