//! Who is on the opening board, and who may be sent to help.

use std::sync::Arc;

use super::Compiler;
use super::names::Meaning;
use super::possible::Possible;
use super::scope::Scope;
use crate::grid::Spot;
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::Node;
use crate::quest::limits;
use crate::quest::model::*;

impl Compiler<'_> {
    pub fn cast(&mut self) {
        let mut solid_starts = Vec::new();
        for kind in self.rules.all_kinds().iter() {
            let first = self.rules.cast.len();
            self.entrances(kind).ok();
            let solid = self.rules.kinds[usize::from(kind)].solid;
            for entrance in &self.rules.cast[first..] {
                if let Some(spot) = self.only_square(&entrance.at) {
                    self.rules.fixed_starts.push(spot);
                    solid_starts.extend(solid.then_some((spot, kind)));
                }
            }
        }
        self.rules.fixed_starts.sort_unstable();
        solid_starts.sort_unstable();
        if let Some(&[_, (spot, kind)]) = solid_starts.windows(2).find(|two| two[0].0 == two[1].0) {
            let square = self.rules.map.layout.square(spot);
            let message = format!("two solid creatures cannot both start on {square}");
            self.complain(&self.draft(kind).entry.origin, message);
        }
    }

    /// The scope of what is worked out as a creature of `kind` comes onto the board.
    pub fn entrance_scope(&self, kind: KindId) -> Scope {
        Scope {
            entering: self.draft(kind).starts_on_board().then_some(kind),
            ..Scope::default()
        }
    }

    fn only_square(&self, place: &Place) -> Option<Spot> {
        match self.rules.map.fixed_squares(place)? {
            &[spot] => Some(spot),
            _ => None,
        }
    }

    fn entrances(&mut self, kind: KindId) -> Checked<()> {
        let draft = self.draft(kind);
        let (entry, drawn_at) = (draft.entry, draft.drawn_at.clone());
        let (start, count) = (entry.node.get("start"), entry.node.get("count"));
        let Some(start) = start else {
            if let Some(count) = count {
                let message = "`count` needs `start`, to say where they stand; \
                    on the map, each glyph is one creature";
                return self.fail(&count.origin, message);
            }
            self.check_cast_size(drawn_at.len(), &entry.origin)?;
            self.rules.cast.extend(drawn_at.into_iter().map(|spot| {
                let at = Arc::new(Place::Point(Point::Fixed(spot)));
                Entrance { kind, at }
            }));
            return Ok(());
        };
        if !drawn_at.is_empty() {
            let message = "this creature has a `start`, and its glyph is on the map too: keep one";
            let help = "to draw it as the floor or a terrain, give it its own `glyph`, and `shown`";
            let problem = start.origin.problem(message);
            return self.reporter.fail(match draft.glyph {
                Some('.') => problem.help(help),
                _ => problem,
            });
        }
        self.scope = self.entrance_scope(kind);
        let count_origin = count.map_or(&entry.origin, |count| &count.origin);
        let at = self.place_at(start);
        let count = count.map_or(Ok(1), |node| self.most_starters(kind, node));
        let (at, count) = (Arc::new(at?), count?);
        self.check_cast_size(count, count_origin)?;
        if let Some(open) = self.open_squares(&at) {
            let needed = match self.rules.kinds[usize::from(kind)].solid {
                true => count,
                false => count.min(1),
            };
            if open < needed {
                let message = match open {
                    0 => "there is no open square to start on here".into(),
                    _ => {
                        format!("{needed} solid creatures start here, but there is room for {open}")
                    }
                };
                return self.fail(&start.origin, message);
            }
        }
        self.rules.cast.extend((0..count).map(|_| {
            let at = Arc::clone(&at);
            Entrance { kind, at }
        }));
        Ok(())
    }

    pub fn open_squares(&self, place: &Place) -> Option<usize> {
        let map = &self.rules.map;
        let squares = self
            .rules
            .map
            .fixed_squares(place)
            .filter(|_| self.has_map)?
            .iter();
        Some(squares.filter(|&&s| !map.blocks(map.terrain[s])).count())
    }

    /// The most of `kind` that its `count` can put on the board.
    fn most_starters(&mut self, kind: KindId, node: &Node) -> Checked<usize> {
        let count = match self.number_at(node)? {
            Number::Const(_) => return self.count(node),
            _ => {
                self.scope = Scope::only_params("a `count`");
                self.number_at(node)?
            }
        };
        let (_, most) = Possible::new(&self.rules, &Writes::default()).span(&count);
        self.rules.kinds[usize::from(kind)].rolled_count = Some(count);
        Ok(most.clamp(0, i32::MAX.into()) as usize)
    }

    fn count(&mut self, node: &Node) -> Checked<usize> {
        usize::try_from(self.constant_at(node)?).or_else(|_| {
            self.refuse(
                node.origin
                    .problem("a number of creatures cannot be below 0"),
            )
        })
    }

    fn check_cast_size(&self, more: usize, origin: &Origin) -> Checked<()> {
        let size = self.rules.cast.len() + more;
        self.check_limit(origin, "creatures", size, limits::CREATURES)
    }

    pub fn reinforcements(&mut self) {
        self.scope = Scope::default();
        for node in self.file.list("reinforcements") {
            let reserve = self.reserve(node);
            self.rules.reinforcements.extend(reserve);
        }
    }

    fn reserve(&mut self, node: &Node) -> Checked<Reserve> {
        let kind = node.required("kind").and_then(|name| {
            let Some(Meaning::Kind(kind)) = self.meaning(name.text()?.trim()) else {
                return self.not_one_of(name, &["kind"]);
            };
            if self.rules.reinforcements.iter().any(|r| r.kind == kind) {
                return self.fail(&name.origin, "this kind is already a reinforcement");
            }
            Ok(kind)
        });
        let most = node.required("most").and_then(|most| self.count(most));
        let at = node.required("at").and_then(|at| self.zone(at));
        let turns = node.required("turns").and_then(|turns| {
            let (first, last) = self.span(turns)?;
            if first < 1 {
                return self.fail(&turns.origin, "turns count from 1");
            }
            Ok(first as u32..=last as u32)
        });
        let (kind, at_name) = (kind?, node.required("at")?);
        if self.open_squares(&Place::Zone(at?)) == Some(0) {
            return self.fail(&at_name.origin, "this place has no open square to come on");
        }
        Ok(Reserve {
            kind,
            most: most?,
            at_name: at_name.text()?.trim().into(),
            at: at?,
            turns: turns?,
        })
    }
}
