//! Some nodes of the graph, copied close together so that sweeps are quick.

use std::ops::Range;

use super::bounds::Bounds;
use super::graph::{ENDINGS, Edge, Fork, Graph, Id, Picker, ZERO};
use super::sides::BySide;
use crate::odds::Progress;
use crate::quest::Side;

/// The place of every unexplored state. The endings have the same places as in the graph.
pub(super) const UNKNOWN: usize = ENDINGS as usize;
const ABSENT: u32 = u32::MAX;
/// About the steps that copying an edge takes. Sweeping it takes one.
const STEPS_TO_COPY: u64 = 5;

struct Row<'g> {
    edges: Range<u32>,
    picker: &'g Picker,
}

/// Nodes to sweep, and after them those that they lead to, whose bounds stay as they are.
/// Its edges lead to its own places.
pub(super) struct Subgraph<'g> {
    rows: Vec<Row<'g>>,
    edges: Vec<Edge>,
    /// The node at each place, and the place of each node.
    ids: Vec<Id>,
    places: Vec<u32>,
    pub progress: &'g Progress,
}

impl<'g> Subgraph<'g> {
    /// The bytes that a subgraph takes for each node in it, besides its edges.
    pub const BYTES_PER_ROW: usize = size_of::<Row<'_>>() + size_of::<(Id, f64, f64)>();

    /// Takes the explored nodes among `ids`, to be swept in that order, unless it is stopped.
    pub async fn new(
        graph: &'g Graph,
        ids: impl Iterator<Item = Id>,
        progress: &'g Progress,
    ) -> Option<Self> {
        progress.pause().await;
        let copy = Self::copy(graph, ids, progress)?;
        progress.spend(STEPS_TO_COPY * copy.size());
        Some(copy)
    }

    fn copy(
        graph: &'g Graph,
        ids: impl Iterator<Item = Id>,
        progress: &'g Progress,
    ) -> Option<Self> {
        let is_explored = |id: &Id| !graph.edges(*id as usize).is_empty();
        let explored = progress.until_stopped(ids).filter(is_explored);
        let mut ids = Vec::from_iter((0..ENDINGS).chain([ZERO]).chain(explored));
        let mut places = vec![ABSENT; graph.len()];
        for (place, &id) in (0..)
            .zip(&ids)
            .filter(|&(place, _)| place != UNKNOWN as u32)
        {
            places[id as usize] = place;
        }
        let (mut rows, mut edges) = (Vec::with_capacity(ids.len()), Vec::new());
        for place in progress.until_stopped(0..ids.len()) {
            let (start, id) = (edges.len() as u32, ids[place] as usize);
            edges.extend(graph.edges(id).iter().map(|edge| {
                if places[edge.to()] == ABSENT {
                    let id = edge.to() as Id;
                    places[edge.to()] = if is_explored(&id) { ids.len() } else { UNKNOWN } as u32;
                    ids.extend(is_explored(&id).then_some(id));
                }
                edge.leading_to(places[edge.to()])
            }));
            rows.push(Row {
                edges: start..edges.len() as u32,
                picker: graph.picker(id),
            });
        }
        (!progress.is_stopped()).then_some(Self {
            rows,
            edges,
            ids,
            places,
            progress,
        })
    }

    /// The bounds of its nodes, by place.
    pub fn gather(&self, all: &Bounds, floors: BySide<f64>) -> Bounds {
        let secured = BySide::new(|side| {
            let mut own = Vec::from_iter(self.ids.iter().map(|&id| all.secured[side][id as usize]));
            own[UNKNOWN] = floors[side];
            own
        });
        let actions = Default::default();
        Bounds { secured, actions }
    }

    /// Writes bounds by place back among those of all nodes.
    pub fn scatter(&self, own: &Bounds, all: &mut Bounds) {
        let id = |place: usize| self.ids[place] as usize;
        for side in Side::BOTH {
            for place in self.swept() {
                all.secured[side][id(place)] = own.secured[side][place];
            }
        }
        let actions = own.actions.iter();
        (all.actions).extend(actions.map(|(&place, &action)| (id(place), action)));
    }

    /// The places that a sweep sets.
    pub fn swept(&self) -> Range<usize> {
        UNKNOWN + 1..self.rows.len()
    }

    /// The edges that a sweep follows, or 1 if there are none.
    pub fn size(&self) -> u64 {
        self.edges.len().max(1) as u64
    }

    /// The same for some of the swept places.
    pub fn size_of(&self, places: &Range<usize>) -> u64 {
        let end_before = |place: usize| self.rows[place - 1].edges.end;
        (end_before(places.end) - end_before(places.start))
            .max(1)
            .into()
    }

    /// The place of a node that is in the subgraph, or is unexplored.
    pub fn place(&self, id: Id) -> usize {
        Some(self.places[id as usize])
            .filter(|&place| place != ABSENT)
            .map_or(UNKNOWN, |place| place as usize)
    }

    /// The side that chooses at one of the swept places, if either does.
    pub fn chooser(&self, place: usize) -> Option<Side> {
        match self.rows[place].picker {
            &Picker::Side(side) => Some(side),
            Picker::Chance(_) => None,
        }
    }

    /// How one of the swept places goes on.
    #[inline(always)]
    pub fn fork(&self, place: usize) -> Fork<'_> {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Node);
        let Row { edges, picker } = &self.rows[place];
        Fork::new(
            picker,
            &self.edges[edges.start as usize..edges.end as usize],
        )
    }
}
