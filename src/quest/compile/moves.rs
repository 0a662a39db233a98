//! Movement effects, and the directions that they and actions name.

use super::{Compiler, collect_all};
use crate::grid::Direction;
use crate::movement::{Bearing, Bearings, Listing, Takes};
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::limits;
use crate::quest::model::{Bounds, Effect, Move};

/// The bearings that depend on the player's choice, in eighths of a turn clockwise from it.
const RELATIVE: [(&str, u8); 4] = [("ahead", 0), ("right", 2), ("back", 4), ("left", 6)];

impl Compiler<'_> {
    pub fn movement(&mut self, listing: &Listing, table: &Node, node: &Node) -> Checked<Effect> {
        let mut options = vec!["who", "within", "avoid", "share"];
        if listing.takes == Takes::DirectionsAndFallback {
            options.push("blocked");
        }
        let options = self.check_options(table, listing.word, &options);
        let mover = match table.get("who") {
            Some(who) => self.with_term(who, Self::creature),
            None => self
                .me(&node.origin, "a movement without `who` moves `self`")
                .and_then(|me| self.as_creature(me, &node.origin)),
        };
        let bounds = self.bounds(table);
        let mut bearings = Bearings::default();
        let mut target = None;
        if listing.takes == Takes::Target {
            target = Some(self.place_at(node)?);
        } else {
            let fallback = table.get("blocked").map(|list| self.bearings(list));
            bearings.wanted = self.bearings(node)?;
            bearings.fallback = fallback.transpose()?.unwrap_or_default();
        }
        let (who, _) = options.and(mover)?;
        let share = table.flag("share").unwrap_or(false);
        Ok(Effect::Move(Box::new(Move {
            who,
            movement: (listing.build)(bearings),
            target,
            bounds: bounds?,
            share,
        })))
    }

    pub fn bounds(&mut self, table: &Node) -> Checked<Bounds> {
        let within = self.optional_zone(table, "within");
        let avoid = self.optional_zone(table, "avoid");
        Ok(Bounds {
            within: within?,
            avoid: avoid?,
        })
    }

    pub fn bearings(&mut self, node: &Node) -> Checked<Vec<Bearing>> {
        let all = collect_all(node.items().iter().map(|item| self.bearing(item)))?.concat();
        self.spend(all.len())?;
        self.check_limit(&node.origin, "directions", all.len(), limits::DIRECTIONS)?;
        if all.is_empty() {
            return self.fail(&node.origin, "this list names no direction");
        }
        Ok(all)
    }

    /// One bearing, or for `any` all that the map allows.
    fn bearing(&mut self, node: &Node) -> Checked<Vec<Bearing>> {
        let word = self.name_at(node)?;
        let allowed = |way: &Direction| self.rules.map.layout.diagonals || !way.is_diagonal();
        if word == "any" {
            let ways = Direction::ALL.into_iter().filter(allowed);
            return Ok(ways.map(Bearing::Compass).collect());
        }
        if let Some(&(_, eighths)) = RELATIVE.iter().find(|(name, _)| *name == word) {
            if self.scope.has_ahead {
                return Ok(vec![Bearing::Relative(eighths)]);
            }
            let message = format!("`{word}` is a direction only in an action with `directions`");
            let help = "on the map, left is \"west\" and right is \"east\"";
            return self.reporter.fail(node.origin.problem(message).help(help));
        }
        match Direction::from_name(word) {
            Some(way) if allowed(&way) => Ok(vec![Bearing::Compass(way)]),
            Some(_) => self.fail(&node.origin, "this map has `diagonals = false`"),
            None => {
                let problem = node.origin.problem(format!("`{word}` is no direction"));
                let compass = Direction::ALL.map(Direction::name).into_iter();
                let known = compass.chain(["any"]).chain(RELATIVE.map(|(name, _)| name));
                Err(self.reporter.unknown(problem, word, known))
            }
        }
    }
}
