//! The directions that movements, actions and facings name.

use super::{Compiler, collect_all};
use crate::grid::Direction;
use crate::movement::{Bearing, Bearings};
use crate::quest::diagnostic::Checked;
use crate::quest::document::{Node, Value};
use crate::quest::limits;
use crate::quest::model::{Ahead, Fraction, in_whole_numbers};

/// The bearings that depend on what is ahead, in eighths of a turn clockwise from that.
const RELATIVE: [(&str, u8); 4] = [("ahead", 0), ("right", 2), ("back", 4), ("left", 6)];

pub(super) fn is_direction(word: &str) -> bool {
    let is_relative = RELATIVE.iter().any(|(name, _)| *name == word);
    is_relative || word == "any" || Direction::from_name(word).is_some()
}

impl Compiler<'_> {
    /// The directions that a movement draws from: a list, or a table of their weights.
    pub fn wanted(&mut self, node: &Node, ahead: Option<Ahead>) -> Checked<Bearings> {
        if !node.is_table() {
            return Ok(Bearings {
                wanted: self.bearings(node, ahead)?,
                ..Bearings::default()
            });
        }
        let each = collect_all(node.entries().iter().map(|entry| {
            let word = Node {
                origin: entry.origin.clone(),
                value: Value::Text(entry.key.clone()),
            };
            let (ways, weight) = (
                self.bearings(&word, ahead),
                self.weight_of_direction(&entry.node),
            );
            Ok((ways?, weight?))
        }))?;
        let each = each
            .iter()
            .flat_map(|(ways, weight)| ways.iter().map(move |&way| (way, *weight)));
        let (wanted, weights): (Vec<Bearing>, Vec<Fraction>) = each.unzip();
        if weights.iter().all(|&weight| weight == Fraction::ZERO) {
            return self.refuse(
                node.origin
                    .problem("no direction here has a weight above 0"),
            );
        }
        let Some(weights) = in_whole_numbers(&weights) else {
            return self.refuse(
                node.origin
                    .problem("these weights need more than the limit of 18 digits to be exact"),
            );
        };
        Ok(Bearings {
            wanted,
            weights,
            fallback: Vec::new(),
        })
    }

    fn weight_of_direction(&mut self, node: &Node) -> Checked<Fraction> {
        let message = match self.with_term(node, Self::exact)? {
            Some(weight) if weight >= Fraction::ZERO => return Ok(weight),
            Some(_) => "a weight cannot be below 0",
            None => {
                "the weight of a direction is fixed: it can use numbers, parameters and + - * /"
            }
        };
        self.refuse(node.origin.problem(message))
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
