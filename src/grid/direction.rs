//! The eight points of the compass.

use std::fmt;

/// One of the eight ways to step from a square. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

const NAMES: [(&str, &str); 8] = [
    ("north", "n"),
    ("north-east", "ne"),
    ("east", "e"),
    ("south-east", "se"),
    ("south", "s"),
    ("south-west", "sw"),
    ("west", "w"),
    ("north-west", "nw"),
];

impl Direction {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The full name, such as `north-east`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The direction with this full or short name: `north-east` or `ne`.
    pub fn from_name(name: &str) -> Option<Self> {
        let index = NAMES
            .iter()
            .position(|&(full, short)| name == full || name == short)?;
        Some(Self::ALL[index])
    }

    /// The change in row and in column that one step makes.
    pub fn delta(self) -> (i32, i32) {
        const ROWS: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        const COLS: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        (ROWS[self as usize], COLS[self as usize])
    }

    /// This direction after `eighths` of a full turn, clockwise.
    pub(crate) fn turned(self, eighths: u8) -> Self {
        Self::ALL[(self as usize + usize::from(eighths)) % 8]
    }

    /// The two straight directions that make up a diagonal one.
    pub(crate) fn straight_parts(self) -> [Self; 2] {
        [self.turned(7), self.turned(1)]
    }

    /// The direction whose step has the signs of these changes, unless both are 0.
    #[inline(always)]
    pub(crate) fn of_signs(rows: i32, cols: i32) -> Option<Self> {
        use Direction::*;
        const BY_SIGNS: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        BY_SIGNS[(rows.signum() + 1) as usize][(cols.signum() + 1) as usize]
    }

    /// Whether what lies so many rows and columns off is within 90, 180 or 360 degrees about it.
    #[inline]
    pub(crate) fn has_in_arc(self, arc: i32, (rows, cols): (i32, i32)) -> bool {
        let (down, right) = self.delta();
        let (ahead, aside) = (rows * down + cols * right, rows * right - cols * down);
        match arc {
            90 => ahead >= aside.abs(),
            180 => ahead >= 0,
            _ => true,
        }
    }

    pub(crate) fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
