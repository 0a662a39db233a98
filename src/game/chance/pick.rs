//! The unit of enumerated chance.

/// One pick of the branch in hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub chosen: u64,
    pub options: u64,
    /// The chance of the chosen option, as so many in so many.
    pub odds: (u64, u64),
}
