//! Regions: named sets of squares.

use std::ops::RangeInclusive;

use super::names::Meaning;
use super::scope::Scope;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{Entry, Node, Value};
use crate::quest::limits;
use crate::quest::model::{Map, Region, Zone};

impl Compiler<'_> {
    pub fn regions(&mut self) {
        self.scope = Scope::only_params("a region");
        let mut squares_so_far = 0;
        for entry in self.section_within("regions", "regions", limits::REGIONS) {
            let region = self.region(entry, &mut squares_so_far);
            let meaning = region.map_or(Meaning::Broken, |region| {
                self.rules.map.regions.push(region);
                Meaning::Zone(Zone::Region(self.rules.map.regions.len() as u8 - 1))
            });
            self.declare_name(&entry.key, &entry.origin, "region", meaning);
        }
        let map = &mut self.rules.map;
        for region in map.regions.iter().rev() {
            let Some(mark) = region.mark else { continue };
            for &spot in region.squares.iter() {
                if map.terrain[spot] == Map::FLOOR {
                    let drawn = map.drawn_at(spot);
                    map.backdrop[drawn] = mark;
                }
            }
        }
    }

    fn region(&mut self, entry: &Entry, squares_so_far: &mut usize) -> Checked<Region> {
        let node = &entry.node;
        let mark = node.get("mark").map(|mark| self.glyph(mark)).transpose();
        let parts = node.get("parts");
        if parts.is_some() && (node.get("rows").is_some() || node.get("cols").is_some()) {
            return self.fail(
                &entry.origin,
                "a region has `parts`, or `rows` and `cols`: not both",
            );
        }
        let (height, width) = (self.rules.map.layout.height, self.rules.map.layout.width);
        let rectangles = collect_all(parts.unwrap_or(node).items().iter().map(|part| {
            let rows = self.extent(part, "rows", height);
            let cols = self.extent(part, "cols", width);
            Ok((rows?, cols?))
        }))?;
        let mut squares = Vec::new();
        for (rows, cols) in rectangles {
            *squares_so_far += rows.clone().count() * cols.clone().count();
            let limit = limits::REGION_SQUARES;
            self.check_limit(&Origin::Whole, "squares in regions", *squares_so_far, limit)?;
            let layout = &self.rules.map.layout;
            for row in rows {
                squares.extend(cols.clone().map(|col| layout.spot_at(row, col)));
            }
        }
        Ok(Region::new(self.display_name(entry), mark?, squares))
    }

    /// The `rows` or `cols` of a rectangle, on a map with so many.
    pub fn extent(&mut self, part: &Node, key: &str, size: usize) -> Checked<RangeInclusive<i32>> {
        let end = size as i32 - 1;
        let span = part.get(key).map(|node| Ok((node, self.span(node)?)));
        match span.transpose()? {
            _ if !self.has_map => Err(Reported),
            None => Ok(0..=end),
            Some((_, (first, last))) if first >= 0 && last <= end => Ok(first..=last),
            Some((node, _)) => {
                let message = format!("this is off the map, whose {key} are 0..{end}");
                self.refuse(node.origin.problem(message))
            }
        }
    }

    /// The ends of `"1..3"`, or one number twice.
    pub fn span(&mut self, node: &Node) -> Checked<(i32, i32)> {
        let text = node.text()?;
        let Some((first, last)) = text.split_once("..") else {
            if text
                .split_once('-')
                .is_some_and(|(a, _)| a.trim().parse::<u32>().is_ok())
            {
                return self.fail(
                    &node.origin,
                    "a range is written with two dots, as in \"1..3\"",
                );
            }
            let only = self.constant_at(node)?;
            return Ok((only, only));
        };
        let [first, last] = [(0, first), (first.len() + 2, last)].map(|(at, end)| {
            self.constant_at(&Node {
                origin: node.origin.part(at..at + end.len()),
                value: Value::Text(end.into()),
            })
        });
        let (first, last) = (first?, last?);
        if first > last {
            let message = format!("the range {first}..{last} runs backward");
            return self.refuse(node.origin.problem(message));
        }
        Ok((first, last))
    }
}
