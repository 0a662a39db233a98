//! Movement effects.

use super::Compiler;
use crate::movement::{Bearing, Bearings, Listing, Takes};
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::Node;
use crate::quest::model::{Ahead, Bounds, Effect, KindSet, Move, Number, Who};

impl Compiler<'_> {
    pub fn movement(&mut self, listing: &Listing, table: &Node, node: &Node) -> Checked<Effect> {
        let mut options = vec!["who", "within", "avoid", "share"];
        match listing.takes {
            Takes::DirectionsAndFallback => options.push("blocked"),
            Takes::Offset => options.push("plus"),
            Takes::Walk => options.push("detour"),
            Takes::Directions | Takes::Legs | Takes::Target => {}
        }
        let options = self.check_options(table, listing.word, &options);
        let mover = self.mover(table, node, "a movement without `who` moves `self`");
        // With no mover, there is no telling that a relative direction is wrong.
        let ahead =
            (mover.as_ref()).map_or(Some(Ahead::Chosen), |&(_, kinds)| self.ahead_for(kinds));
        let bounds = self.bounds(table);
        let (mut bearings, mut target, mut offset) = (Bearings::default(), None, None);
        match listing.takes {
            Takes::Target | Takes::Walk => target = Some(self.place_at(node)?),
            Takes::Offset => {
                let plus = table.get("plus").map(|plus| self.wanted(plus, ahead));
                offset = Some(self.offset(node)?);
                bearings = plus.transpose()?.unwrap_or_default();
            }
            Takes::Directions | Takes::DirectionsAndFallback | Takes::Legs => {
                let fallback = table.get("blocked").map(|list| self.bearings(list, ahead));
                bearings = self.wanted(node, ahead)?;
                bearings.fallback = fallback.transpose()?.unwrap_or_default();
            }
        }
        let (has_weights, movement) = (!bearings.weights.is_empty(), (listing.build)(bearings));
        let is_relative = (movement.bearings()).any(|way| matches!(way, Bearing::Relative(_)));
        Ok(Effect::Move(Box::new(Move {
            who: options.and(mover)?.0,
            movement,
            has_weights,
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
            detour: table.flag("detour").unwrap_or(false),
        })
    }
}
