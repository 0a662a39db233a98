//! Distances on foot, round whatever is in the way.

use super::{Grid, Layout, Spot};

/// For each square, the steps of the shortest walk to the nearest goal.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    steps: Grid<u32>,
    /// The squares that a walk reaches, nearest first: the search's queue, kept to undo it.
    reached: Vec<Spot>,
}

impl Routes {
    /// The steps from a square that no walk connects with a goal.
    pub const CUT_OFF: u32 = u32::MAX;

    pub fn new(layout: &Layout) -> Self {
        Self {
            steps: layout.grid(Self::CUT_OFF),
            reached: Vec::new(),
        }
    }

    /// Measures the walks to `goals`, and returns the number of squares searched.
    /// A goal need not be `walkable`, so that a walk can lead up to a wall.
    pub fn measure(
        &mut self,
        layout: &Layout,
        goals: &[Spot],
        walkable: impl Fn(Spot) -> bool,
    ) -> usize {
        for spot in self.reached.drain(..) {
            self.steps[spot] = Self::CUT_OFF;
        }
        for &goal in goals {
            self.steps[goal] = 0;
            self.reached.push(goal);
        }
        let mut searched = 0;
        while let Some(&from) = self.reached.get(searched) {
            let steps = self.steps[from] + 1;
            for spot in layout.neighbours(from) {
                if self.steps[spot] == Self::CUT_OFF && walkable(spot) {
                    self.steps[spot] = steps;
                    self.reached.push(spot);
                }
            }
            searched += 1;
        }
        searched
    }

    #[inline]
    pub fn steps_from(&self, spot: Spot) -> u32 {
        self.steps[spot]
    }

    /// Of `options`, the first that is nearest a goal, if that is nearer than `from`.
    pub fn nearer<T>(&self, from: Spot, options: impl Iterator<Item = (T, Spot)>) -> Option<T> {
        self.best(from, options, |steps, best| steps < best)
    }

    /// Of `options`, the first that is farthest from every goal, if that is farther than `from`.
    pub fn farther<T>(&self, from: Spot, options: impl Iterator<Item = (T, Spot)>) -> Option<T> {
        self.best(from, options, |steps, best| {
            steps > best && steps != Self::CUT_OFF
        })
    }

    fn best<T>(
        &self,
        from: Spot,
        options: impl Iterator<Item = (T, Spot)>,
        beats: impl Fn(u32, u32) -> bool,
    ) -> Option<T> {
        let (mut best, mut best_steps) = (None, self.steps[from]);
        for (option, spot) in options {
            if beats(self.steps[spot], best_steps) {
                (best, best_steps) = (Some(option), self.steps[spot]);
            }
        }
        best
    }
}
