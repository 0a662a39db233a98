//! The thin walls of the map.

use super::scope::Scope;
use super::{Compiler, collect_all};
use crate::grid::Direction;
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::limits;

impl Compiler<'_> {
    pub fn walls(&mut self) {
        self.scope = Scope::only_params("a thin wall");
        let mut so_far = 0;
        for node in self
            .file
            .get("map")
            .map_or(&[][..], |map| map.list("walls"))
        {
            if so_far <= limits::WALLS {
                self.wall(node, &mut so_far).ok();
            }
        }
    }

    fn wall(&mut self, node: &Node, so_far: &mut usize) -> Checked<()> {
        let rows = self.extent(node, "rows", self.rules.map.layout.height);
        let cols = self.extent(node, "cols", self.rules.map.layout.width);
        let sides = node.required("side")?;
        if sides.items().is_empty() {
            return self.fail(&sides.origin, "this list names no side");
        }
        let sides = collect_all(sides.items().iter().map(|side| self.side_of_square(side)));
        let (rows, cols, sides) = (rows?, cols?, sides?);
        *so_far += (rows.clone().count() * cols.clone().count()).saturating_mul(sides.len());
        self.check_limit(&node.origin, "thin walls", *so_far, limits::WALLS)?;
        let layout = &mut self.rules.map.layout;
        for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let spot = layout.spot_at(row, col);
            sides.iter().for_each(|&side| layout.add_wall(spot, side));
        }
        Ok(())
    }

    fn side_of_square(&self, node: &Node) -> Checked<Direction> {
        let word = node.text()?.trim();
        let side = Direction::from_name(word).filter(|side| !side.is_diagonal());
        side.ok_or_else(|| {
            let problem = (node.origin).problem(format!("`{word}` is no side of a square"));
            (self.reporter).unknown(problem, word, ["north", "east", "south", "west"])
        })
    }
}
