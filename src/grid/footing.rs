//! What a search is told of the ground.

use super::Spot;

/// Where a walk may go.
pub(crate) trait Footing {
    fn is_walkable(&self, spot: Spot) -> bool;

    /// Whether its terrain blocks, so that its corners may be in the way.
    fn blocks(&self, spot: Spot) -> bool;
}

/// Tells the walkable squares, where all the others block.
impl<F: Fn(Spot) -> bool> Footing for F {
    #[inline(always)]
    fn is_walkable(&self, spot: Spot) -> bool {
        self(spot)
    }

    fn blocks(&self, spot: Spot) -> bool {
        !self(spot)
    }
}
