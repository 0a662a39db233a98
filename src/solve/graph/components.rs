//! Splits the graph into its strongly connected components, by Tarjan's method.

use super::{Graph, Id};
use crate::odds::Progress;

/// The explored nodes, in groups that can each reach all their own members.
pub(in crate::solve) struct Components {
    /// One group after another. None leads to a later one.
    pub order: Vec<Id>,
    pub sizes: Vec<u32>,
}

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

impl Graph {
    /// There are none if the work is stopped.
    pub fn components(&self, progress: &Progress) -> Option<Components> {
        let (mut order, mut sizes) = (Vec::new(), Vec::new());
        // For each node, the least height on the stack that it is known to reach, from 1.
        let (mut lowest, mut stack) = (vec![UNSEEN; self.len()], Vec::new());
        let (mut starts, mut path) = (self.swept.iter(), Vec::new());
        loop {
            if progress.is_stopped() {
                return None;
            }
            let Some((id, height, edges)) = path.last_mut() else {
                let Some(&start) = starts.find(|&&id| lowest[id as usize] == UNSEEN) else {
                    return Some(Components { order, sizes });
                };
                stack.push(start);
                lowest[start as usize] = 1;
                path.push((start as usize, 1, self.edges(start as usize)));
                continue;
            };
            let Some(next) = edges.first().map(|edge| edge.to()) else {
                if lowest[*id] == *height {
                    let members = stack.drain(*height as usize - 1..).rev();
                    sizes.push(members.len() as u32);
                    order.extend(members.inspect(|&member| lowest[member as usize] = PLACED));
                }
                path.pop();
                continue;
            };
            if lowest[next] != UNSEEN {
                lowest[*id] = lowest[*id].min(lowest[next]);
                *edges = &edges[1..];
            } else if self.edges(next).is_empty() {
                lowest[next] = PLACED;
            } else {
                stack.push(next as Id);
                lowest[next] = stack.len() as u32;
                path.push((next, lowest[next], self.edges(next)));
            }
        }
    }
}
