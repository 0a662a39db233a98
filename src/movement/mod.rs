//! The ways of moving. Each is a type behind [`Movement`], which answers "where next?".
//!
//! A movement sees the world only through [`Mover`]. To add one, write its file, name it in the
//! list at the end of this one, and describe it in `docs/language.md`.

use tinyvec::ArrayVec;

use crate::grid::{Direction, Heading, Layout, Spot, Ways};

/// One way of choosing a creature's next square.
pub(crate) trait Movement: Sized {
    /// The key that names this movement in a quest file.
    const WORD: &'static str;
    /// Its description, for editors.
    const ABOUT: &'static str;
    /// What a quest file gives that key.
    const TAKES: Takes;
    /// Whether it goes to any square at once, not only to the next.
    const JUMPS: bool = false;

    fn new(bearings: Bearings) -> Self;

    /// Every direction that it may take, if it was given any.
    fn bearings(&self) -> [&[Bearing]; 2] {
        [&[], &[]]
    }

    /// Whether chance may have a part in where it goes.
    fn draws(&self) -> bool;

    /// The square to move to, which the mover can enter, or `None` to stay.
    fn next<M: Mover>(&self, mover: &mut M) -> Option<Spot>;
}

/// The kinds of value that a movement's key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Directions,
    /// Directions, and others under `blocked` to fall back on.
    DirectionsAndFallback,
    /// Directions to take in turn, for which the creature remembers its place in the list.
    Legs,
    /// A creature, group, square, region or terrain.
    Target,
    /// The same, and a search for a walk there, which may take a `detour`.
    Walk,
    /// Rows and columns, and directions under `plus` to add a step in.
    Offset,
}

/// A direction as a quest names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearing {
    Compass(Direction),
    /// So many eighths of a turn clockwise from the direction that is ahead.
    Relative(u8),
}

/// The directions that a quest gave a movement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bearings {
    pub wanted: Vec<Bearing>,
    /// One for each that is wanted, or none if they are equally likely.
    pub weights: Vec<u64>,
    pub fallback: Vec<Bearing>,
}

impl Bearings {
    /// One of those that are wanted, at random.
    #[inline(always)]
    fn draw<M: Mover>(&self, mover: &mut M) -> Bearing {
        self.wanted[match self.are_even::<M>() {
            true => mover.pick(self.wanted.len()),
            false => mover.pick_weighted(&self.weights),
        }]
    }

    #[inline(always)]
    fn are_even<M: Mover>(&self) -> bool {
        !M::MAY_WEIGH || self.weights.is_empty()
    }
}

/// What a movement may know of the creature that moves, and of its surroundings.
pub(crate) trait Mover {
    /// Whether its move may have weights. Knowing that it has none spares a test.
    const MAY_WEIGH: bool = true;

    fn layout(&self) -> &Layout;

    fn spot(&self) -> Spot;

    /// The direction that is ahead, for relative bearings.
    fn facing(&self) -> Direction;

    /// The creature's place in a list of [`Takes::Legs`].
    fn leg(&mut self) -> &mut u8;

    fn can_enter(&self, spot: Spot) -> bool;

    /// Whether no thin wall or corner lies between the creature and a square beside it.
    fn can_cross_to(&self, spot: Spot) -> bool;

    /// The rows and the columns of a [`Takes::Offset`].
    fn offset(&mut self) -> Option<(i32, i32)>;

    /// Stays put, having aimed at a square that is closed.
    fn bump(&mut self, _into: Spot) -> Option<Spot> {
        None
    }

    /// One of `0..count`, at random.
    fn pick(&mut self, count: usize) -> usize;

    /// An index of `weights`, each as likely as its weight. Their total is at least 1.
    fn pick_weighted(&mut self, weights: &[u64]) -> usize;

    /// Whether chance settles a tie between steps.
    fn draws_ties(&self) -> bool;

    /// One of the squares along `bearings` that the creature can enter, at random.
    fn pick_open_step(&mut self, bearings: &[Bearing]) -> Option<Spot>;

    /// One of the target's squares, at random: one that the creature can enter, or its own.
    fn pick_target_square(&mut self) -> Option<Spot>;

    /// The target's nearest square, were nothing in the way.
    fn nearest_target(&mut self) -> Option<Spot>;

    /// The steps that lead this way from the target, the best first, open or not.
    fn ways(&mut self, heading: Heading) -> Ways;

    /// The square of the first of those that the creature can enter.
    #[inline(always)]
    fn best_step(&mut self, heading: Heading) -> Option<Spot> {
        let ways = self.ways(heading);
        if self.draws_ties() {
            return self.any_best_step(ways);
        }
        for way in ways {
            let spot = self.layout().step(self.spot(), way);
            if self.can_enter(spot) {
                return Some(spot);
            }
        }
        None
    }

    /// One of the open steps of the best rank that has any, at random.
    #[inline(never)]
    fn any_best_step(&mut self, ways: Ways) -> Option<Spot> {
        let open = |rank: Ways| {
            let spots = rank.map(|way| self.layout().step(self.spot(), way));
            ArrayVec::<[Spot; 8]>::from_iter(spots.filter(|&spot| self.can_enter(spot)))
        };
        let best = ways.ranks().map(open).find(|spots| !spots.is_empty())?;
        Some(best[self.pick(best.len())])
    }

    /// This square beside the creature, if it can step there.
    #[inline(always)]
    fn step_to(&self, spot: Spot) -> Option<Spot> {
        (self.can_cross_to(spot) && self.can_enter(spot)).then_some(spot)
    }

    /// The square one step along `bearing`, if the creature can enter it.
    #[inline(always)]
    fn open_along(&self, bearing: Bearing) -> Option<Spot> {
        self.step_to(bearing.step(self.layout(), self.spot(), self.facing()))
    }
}

impl Bearing {
    #[inline(always)]
    pub fn direction(self, facing: Direction) -> Direction {
        match self {
            Self::Compass(direction) => direction,
            Self::Relative(eighths) => facing.turned(eighths),
        }
    }

    #[inline(always)]
    pub fn step(self, layout: &Layout, from: Spot, facing: Direction) -> Spot {
        layout.step(from, self.direction(facing))
    }
}

/// Work that is compiled apart for each movement, so that each pays only for what it does.
pub(crate) trait UsesMovement {
    type Output;

    fn with(self, movement: &impl Movement) -> Self::Output;
}

/// A movement as the loader finds it by name.
#[derive(Debug)]
pub(crate) struct Listing {
    pub word: &'static str,
    pub about: &'static str,
    pub takes: Takes,
    pub build: fn(Bearings) -> AnyMovement,
}

macro_rules! movements {
    ($($module:ident :: $name:ident),* $(,)?) => {
        $(mod $module;)*

        /// Any one of the movements: dispatch without a pointer to follow.
        #[derive(Clone, Debug, PartialEq)]
        #[repr(u8)]
        pub(crate) enum AnyMovement {
            $($name($module::$name)),*
        }

        impl AnyMovement {
            pub fn takes(&self) -> Takes {
                match self {
                    $(Self::$name(_) => $module::$name::TAKES),*
                }
            }

            pub fn jumps(&self) -> bool {
                match self {
                    $(Self::$name(_) => $module::$name::JUMPS),*
                }
            }

            pub fn draws(&self) -> bool {
                match self {
                    $(Self::$name(movement) => movement.draws()),*
                }
            }

            pub fn bearings(&self) -> impl Iterator<Item = Bearing> {
                let lists = match self {
                    $(Self::$name(movement) => movement.bearings()),*
                };
                lists.into_iter().flatten().copied()
            }

            #[inline(always)]
            pub fn hand_to<U: UsesMovement>(&self, user: U) -> U::Output {
                match self {
                    $(Self::$name(movement) => user.with(movement)),*
                }
            }
        }

        pub(crate) const MOVEMENTS: &[Listing] = &[$(Listing {
            word: $module::$name::WORD,
            about: $module::$name::ABOUT,
            takes: $module::$name::TAKES,
            build: |bearings| AnyMovement::$name($module::$name::new(bearings)),
        }),*];
    };
}

movements![
    step::Step,
    wander::Wander,
    patrol::Patrol,
    chase::Chase,
    seek::Seek,
    flee::Flee,
    teleport::Teleport,
    jump::Jump,
];
