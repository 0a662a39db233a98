//! Movement effects, and the directions that they and actions name.

use super::{Compiler, collect_all};
use crate::grid::Direction;
use crate::movement::{Bearing, Bearings, Listing, Takes};
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::Node;
use crate::quest::limits;
use crate::quest::model::{Ahead, Bounds, Effect, KindSet, Move, Number, Who};

/// The bearings that depend on what is ahead, in eighths of a turn clockwise from that.
const RELATIVE: [(&str, u8); 4] = [("ahead", 0), ("right", 2), ("back", 4), ("left", 6)];

impl Compiler<'_> {
    pub fn movement(&mut self, listing: &Listing, table: &Node, node: &Node) -> Checked<Effect> {
        let mut options = vec!["who", "within", "avoid", "share"];
        match listing.takes {
            Takes::DirectionsAndFallback => options.push("blocked"),
            Takes::Offset => options.push("plus"),
            Takes::Directions | Takes::Legs | Takes::Target => {}
        }
        let options = self.check_options(table, listing.word, &options);
        let mover = self.mover(table, node, "a movement without `who` moves `self`");
        // With no mover, there is no telling that a relative direction is wrong.
        let ahead =
            (mover.as_ref()).map_or(Some(Ahead::Chosen), |&(_, kinds)| self.ahead_for(kinds));
        let bounds = self.bounds(table);
        let mut bearings = Bearings::default();
        let (mut target, mut offset) = (None, None);
        match listing.takes {
            Takes::Target => target = Some(self.place_at(node)?),
            Takes::Offset => {
                let plus = self.optional_bearings(table, "plus", ahead);
                (offset, bearings.wanted) = (Some(self.offset(node)?), plus?);
            }
            Takes::Directions | Takes::DirectionsAndFallback | Takes::Legs => {
                let fallback = self.optional_bearings(table, "blocked", ahead);
                (bearings.wanted, bearings.fallback) = (self.bearings(node, ahead)?, fallback?);
            }
        }
        let movement = (listing.build)(bearings);
        let is_relative = (movement.bearings()).any(|way| matches!(way, Bearing::Relative(_)));
        Ok(Effect::Move(Box::new(Move {
            who: options.and(mover)?.0,
            movement,
            target,
            offset,
            ahead: ahead.filter(|_| is_relative).unwrap_or(Ahead::Chosen),
            bounds: bounds?,
            share: table.flag("share").unwrap_or(false),
        })))
    }

    /// The creature under `who`, or else `self`, which the effect at `node` then has this `need` of.
    pub fn mover(&mut self, table: &Node, node: &Node, need: &str) -> Checked<(Who, KindSet)> {
        match table.get("who") {
            Some(who) => self.with_term(who, Self::creature),
            None => self.as_creature(self.me(&node.origin, need)?, &node.origin),
        }
    }

    fn offset(&mut self, node: &Node) -> Checked<[Number; 2]> {
        match node.items() {
            [rows, cols] => {
                let (rows, cols) = (self.number_at(rows), self.number_at(cols));
                Ok([rows?, cols?])
            }
            _ if node.is_broken() => Err(Reported),
            _ => self.fail(&node.origin, "an offset is written [rows, columns]"),
        }
    }

    pub fn bounds(&mut self, table: &Node) -> Checked<Bounds> {
        let within = self.optional_zone(table, "within");
        let avoid = self.optional_zone(table, "avoid");
        Ok(Bounds {
            within: within?,
            avoid: avoid?,
        })
    }

    fn optional_bearings(
        &mut self,
        table: &Node,
        key: &str,
        ahead: Option<Ahead>,
    ) -> Checked<Vec<Bearing>> {
        (table.get(key)).map_or(Ok(Vec::new()), |list| self.bearings(list, ahead))
    }

    /// A list of directions. They may be relative only if something is `ahead`.
    pub fn bearings(&mut self, node: &Node, ahead: Option<Ahead>) -> Checked<Vec<Bearing>> {
        let all = collect_all(node.items().iter().map(|item| self.bearing(item, ahead)))?.concat();
        self.spend(all.len())?;
        self.check_limit(&node.origin, "directions", all.len(), limits::DIRECTIONS)?;
        if all.is_empty() {
            return self.fail(&node.origin, "this list names no direction");
        }
        Ok(all)
    }

    /// One bearing, or for `any` all that the map allows.
    fn bearing(&mut self, node: &Node, ahead: Option<Ahead>) -> Checked<Vec<Bearing>> {
        let word = self.name_at(node)?;
        let allowed = |way: &Direction| self.rules.map.layout.diagonals || !way.is_diagonal();
        if word == "any" {
            let ways = Direction::ALL.into_iter().filter(allowed);
            return Ok(ways.map(Bearing::Compass).collect());
        }
        if let Some(&(_, eighths)) = RELATIVE.iter().find(|(name, _)| *name == word) {
            if ahead.is_some() {
                return Ok(vec![Bearing::Relative(eighths)]);
            }
            let message = format!(
                "`{word}` is a direction only in an action with `directions`, or for a creature with a `facing`"
            );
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
