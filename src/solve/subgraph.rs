//! Some nodes of the graph, copied close together so that sweeps are quick.

use super::bounds::Bounds;
use super::graph::{Edge, Fork, Graph, Id, LOST, WON};
use crate::odds::Progress;

/// The place of every unexplored state. The endings have the same places as in the graph.
pub(super) const UNKNOWN: usize = 2;
const ABSENT: u32 = u32::MAX;
/// About the steps that copying an edge takes. Sweeping it takes one.
const STEPS_TO_COPY: u64 = 5;

/// A node of a subgraph. A choice has no chances.
struct Row<'g> {
    edges: std::ops::Range<u32>,
    chances: &'g [f64],
}

/// Nodes to sweep, and after them those that they lead to, whose bounds stay as they are.
/// Its edges lead to its own places.
pub(super) struct Subgraph<'g> {
    rows: Vec<Row<'g>>,
    edges: Vec<Edge>,
    /// The node at each place, and the place of each node.
    ids: Vec<Id>,
    places: Vec<u32>,
    /// The most that rounding can change a distribution's mean, as a part of it.
    pub rounding: f64,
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
        let mut ids = Vec::from_iter([LOST, WON, LOST].into_iter().chain(explored));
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
                Edge::new(places[edge.to()], edge.begins_turn())
            }));
            let chances = match graph.fork(id) {
                Fork::Chance(_, chances) => chances,
                _ => &[],
            };
            rows.push(Row {
                edges: start..edges.len() as u32,
                chances,
            });
        }
        (!progress.is_stopped()).then_some(Self {
            rows,
            edges,
            ids,
            places,
            rounding: graph.rounding,
            progress,
        })
    }

    /// The bounds of its nodes, by place.
    pub fn gather(&self, all: &Bounds) -> Bounds {
        let gather =
            |values: &[f64]| Vec::from_iter(self.ids.iter().map(|&id| values[id as usize]));
        let (lower, mut upper) = (gather(&all.lower), gather(&all.upper));
        upper[UNKNOWN] = 1.0;
        Bounds { lower, upper }
    }

    /// Writes bounds by place back among those of all nodes.
    pub fn scatter(&self, own: &Bounds, all: &mut Bounds) {
        for place in self.swept() {
            let id = self.ids[place] as usize;
            (all.lower[id], all.upper[id]) = (own.lower[place], own.upper[place]);
        }
    }

    /// The places that a sweep sets.
    pub fn swept(&self) -> std::ops::Range<usize> {
        UNKNOWN + 1..self.rows.len()
    }

    /// The edges that a sweep follows, or 1 if there are none.
    pub fn size(&self) -> u64 {
        self.edges.len().max(1) as u64
    }

    /// Waits for a slice that is not over, and counts a sweep against it.
    pub async fn reserve_a_sweep(&self) {
        self.progress.reserve(self.size()).await;
    }

    /// The place of a node that is in the subgraph, or is unexplored.
    pub fn place(&self, id: Id) -> usize {
        Some(self.places[id as usize])
            .filter(|&place| place != ABSENT)
            .map_or(UNKNOWN, |place| place as usize)
    }

    /// The edges at a place that is not after the swept ones, and their chances if chance acts there.
    #[inline(always)]
    pub fn row(&self, place: usize) -> (&[Edge], &'g [f64]) {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Node);
        let Row { edges, chances } = &self.rows[place];
        (
            &self.edges[edges.start as usize..edges.end as usize],
            chances,
        )
    }
}
