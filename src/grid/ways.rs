//! Which steps from a square shorten a walk, and which lengthen it.

use super::direction::Direction;

/// The order in which directions win a tie: the straight ones, then diagonals.
pub(super) const STRAIGHT_FIRST: [Direction; 8] = {
    use Direction::*;
    [
        North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest,
    ]
};

/// Some directions, ranked: a byte for each rank, and in it a bit for each direction. Going through
/// it gives the best rank first, and in that the straight ones first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ways(u64);

impl Ways {
    pub const NONE: Self = Self(0);

    /// Those that have a cost, the cheapest first.
    pub fn cheapest_first(costs: impl Iterator<Item = (Direction, u32)> + Clone) -> Self {
        let rank = |cost| costs.clone().filter(|&(_, other)| other < cost).count();
        let each = costs
            .clone()
            .map(|(way, cost)| u64::from(bit(way)) << (8 * rank(cost)));
        Self(each.fold(0, |all, one| all | one))
    }

    pub fn from_rank(rank: u8) -> Self {
        Self(rank.into())
    }

    #[inline(always)]
    pub fn first_rank(self) -> u8 {
        self.0 as u8
    }

    /// Whether `way` has the first rank.
    #[inline(always)]
    pub fn ranks_first(self, way: Direction) -> bool {
        self.first_rank() & bit(way) != 0
    }

    /// Each rank by itself, the best first.
    pub fn ranks(self) -> impl Iterator<Item = Self> {
        self.0.to_le_bytes().into_iter().map(Self::from_rank)
    }

    /// Those after the first rank.
    #[inline(always)]
    pub fn lower_ranks(self) -> Self {
        Self(self.0 >> 8)
    }
}

impl Iterator for Ways {
    type Item = Direction;

    #[inline(always)]
    fn next(&mut self) -> Option<Direction> {
        let place = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(STRAIGHT_FIRST[place as usize % 8])
    }
}

#[inline(always)]
fn bit(way: Direction) -> u8 {
    const BITS: [u8; 8] = [1, 16, 2, 32, 4, 64, 8, 128];
    BITS[way as usize]
}

/// The length of the walk from a square to a goal, and what each step does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slope {
    steps: u32,
    nearer: u8,
    level: u8,
    /// Those from which there is a walk at all.
    connected: u8,
}

impl Slope {
    /// Where there is no walk.
    pub const CUT_OFF: Self = Self {
        steps: u32::MAX,
        nearer: 0,
        level: 0,
        connected: 0,
    };

    /// From the length of the walk, and its length after each step that leaves one.
    pub(super) fn new(steps: u32, after: impl Iterator<Item = (Direction, u32)>) -> Self {
        after.fold(
            Self {
                steps,
                ..Self::CUT_OFF
            },
            |slope, (way, after)| Self {
                steps,
                nearer: slope.nearer | if after < steps { bit(way) } else { 0 },
                level: slope.level | if after == steps { bit(way) } else { 0 },
                connected: slope.connected | bit(way),
            },
        )
    }

    /// That toward whichever of two goals is nearer. It holds only on a square that can be walked
    /// on, where one step changes a length by one at most.
    #[inline(always)]
    pub fn or_nearer(self, other: Self) -> Self {
        let steps = self.steps.min(other.steps);
        let part = |one: Self| {
            let keep_if = |behind, ways| ways * u8::from(one.steps - steps == behind);
            (
                keep_if(0, one.nearer),
                keep_if(0, one.level) | keep_if(1, one.nearer),
            )
        };
        let (mine, theirs) = (part(self), part(other));
        let nearer = mine.0 | theirs.0;
        Self {
            steps,
            nearer,
            level: (mine.1 | theirs.1) & !nearer,
            connected: self.connected | other.connected,
        }
    }

    #[inline(always)]
    pub fn steps(self) -> Option<u32> {
        (self.steps != Self::CUT_OFF.steps).then_some(self.steps)
    }

    #[inline(always)]
    pub fn ways(self, heading: Heading) -> Ways {
        let aside = if self.steps > 1 { self.level } else { 0 };
        Ways(match heading {
            Heading::Toward => self.nearer.into(),
            Heading::TowardOrAside => u64::from(self.nearer) | u64::from(aside) << 8,
            Heading::Away => (self.connected & !self.nearer & !self.level).into(),
        })
    }
}

/// What a step should do to the walk to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Toward,
    /// Or else lose no ground, unless the goal is a step away. That lets a creature flow round
    /// those in its way.
    TowardOrAside,
    Away,
}
