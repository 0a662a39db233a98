//! Compiled expressions: one tree for each type of value.
//!
//! They are `repr(u8)` because a plain tag is quicker to test than one hidden in a field's spare bits.

use super::{DeckId, KindId, KindSet, Pool, Slot, StatId, Zone};
use crate::grid::Spot;

/// A name that lasts while one rule runs, as its place in the rule's frame.
pub(crate) type Local = u8;
pub(crate) const SELF: Local = 0;
pub(crate) const OTHER: Local = 1;
/// Holds what a trigger tells its rules: the `damage` of a blow, or the square `there`.
pub(crate) const DETAIL: Local = 2;

/// An expression whose value is a whole number.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Number {
    Const(i32),
    Local(Local),
    Counter(u16),
    Stat(Who, StatId),
    /// A stat that is worked out at each reading, with each kind's dice or formula.
    Rolled(Who, Vec<(KindId, Number)>),
    /// A number that needs a creature under a name, so that it is chosen only once.
    With(Local, Who, Box<Number>),
    Turn,
    Row(Point),
    Col(Point),
    /// 1 if the test holds, or else 0.
    Truth(Box<Test>),
    Arithmetic(Operator, Box<[Number; 2]>),
    If(Box<Test>, Box<[Number; 2]>),
    /// So many dice, of so many sides.
    Dice(Box<[Number; 2]>),
    /// So many dice that are more than added up.
    Pool(Box<Number>, Pool),
    /// How many of so many dice, of so many sides, compare in this way with the third number.
    Successes(Comparison, Box<[Number; 3]>),
    /// The place of one of these weights, drawn by weight. It is -1 if none is above 0.
    Weighted(Vec<Number>),
    /// The entry at this place in a list.
    Item(Box<Number>, Vec<Number>),
    /// The card that a draw would give, were it taken out.
    Card(DeckId),
    CardsLeft(DeckId),
    /// Any number from the first to the second.
    Between(Box<[Number; 2]>),
    Distance(Box<(Point, Place)>),
    /// The length of the shortest walk.
    Walk(Box<(Point, Place)>),
    /// The direction that the player chose, as a facing.
    Aim,
    /// The facing that turns a creature toward a square. Failing that, it is the one in this stat.
    Toward(Who, StatId, Box<Point>),
    Count(Group),
    CountSquares(Box<Place>),
    Sum(Group, Box<Number>),
}

/// A way to make one number of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
    /// How far apart the two are.
    Gap,
}

/// Why arithmetic has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ArithmeticError {
    #[error("a number went past the range of -2147483648 to 2147483647")]
    Overflow,
    #[error("division by zero")]
    DivisionByZero,
    #[error("this needs more than 18 digits to be exact")]
    TooManyDigits,
}

impl Operator {
    /// Division rounds down, and a remainder has the sign of the divisor.
    pub fn apply(self, a: i32, b: i32) -> Result<i32, ArithmeticError> {
        self.checked(a, b).ok_or_else(|| self.error(b))
    }

    /// As [`Operator::apply`], without the reason for a failure.
    #[inline(always)]
    pub fn checked(self, a: i32, b: i32) -> Option<i32> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => rounded_down(a, b),
            Self::Modulo => match a.checked_rem(b) {
                Some(rest) if rest != 0 && (rest < 0) != (b < 0) => Some(rest + b),
                None if b == -1 => Some(0),
                rest => rest,
            },
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gap => a.abs_diff(b).try_into().ok(),
        }
    }

    /// Why there was no answer, with `b` on the right.
    pub fn error(self, b: i32) -> ArithmeticError {
        match (self, b) {
            (Self::Divide | Self::Modulo, 0) => ArithmeticError::DivisionByZero,
            _ => ArithmeticError::Overflow,
        }
    }
}

#[inline(always)]
fn rounded_down(a: i32, b: i32) -> Option<i32> {
    let toward_zero = a.checked_div(b)?;
    Some(toward_zero - i32::from(a % b != 0 && (a < 0) != (b < 0)))
}

/// The orders of two numbers that a comparison accepts, one bit each: less, equal, greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison(u8);

impl Comparison {
    pub const LESS: Self = Self(0b001);
    pub const AT_MOST: Self = Self(0b011);
    pub const EQUAL: Self = Self(0b010);
    pub const UNEQUAL: Self = Self(0b101);
    pub const AT_LEAST: Self = Self(0b110);
    pub const GREATER: Self = Self(0b100);

    #[inline]
    pub fn holds(self, a: i32, b: i32) -> bool {
        self.0 >> (a.cmp(&b) as i8 + 1) & 1 == 1
    }

    pub fn opposite(self) -> Self {
        Self(!self.0 & 0b111)
    }

    /// The same comparison, with its sides swapped.
    pub fn mirrored(self) -> Self {
        Self(self.0.reverse_bits() >> 5)
    }
}

/// An expression that is true or false.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Test {
    Const(bool),
    Compare(Comparison, Number, Number),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    Alive(Who),
    Exists(Group),
    Is(Who, KindSet),
    Same(Who, Who),
    At(Point, Place),
    Beside(Point, Place),
    /// Whether a square lies in the quarter that a creature faces, by this stat.
    Faces(Who, StatId, Point),
    Free(Point),
    Sees(Point, Place),
}

/// An expression whose value is one creature, or nobody.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Who {
    Fixed(Slot),
    Local(Local),
    Chosen(Box<(Selection, Group)>),
}

/// How one member of a group is chosen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Selection {
    Nearest(Point, Ties),
    Lowest(Number, Ties),
    Highest(Number, Ties),
    Random,
}

/// Which of several equals is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ties {
    #[default]
    First,
    Random,
}

/// An expression whose value is one square, or nowhere.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Point {
    Fixed(Spot),
    Local(Local),
    Of(Who),
    /// One step from `self`, in the direction that the player chose.
    Ahead,
    /// The square that the player chose.
    There,
    /// One step from `self`, in the direction that it faces.
    Faced(StatId),
    RowAndCol(Box<[Number; 2]>),
    Nearest(Box<(Point, Place)>, Ties),
    Random(Box<Place>),
}

/// An expression whose value is any number of squares.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Place {
    Point(Point),
    Zone(Zone),
    /// The squares that the members stand on.
    Group(Group),
    Around(Box<Place>),
    /// The squares of the line between two.
    Between(Box<[Point; 2]>),
    Anywhere,
    /// The squares of a place that pass a test, each in this local.
    Where(Box<Place>, Local, Box<Test>),
}

/// The living creatures of some kinds that pass a test.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub kinds: KindSet,
    /// Where `it` is kept while a member is looked at.
    pub it: Local,
    pub filter: Option<Box<Test>>,
}

/// The chance that something happens.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Likelihood {
    /// So many in so many.
    Fixed(u64, u64),
    Ratio(Number, Number),
}

/// Text with values to fill in.
pub(crate) type Message = Vec<Phrase>;

/// One piece of a [`Message`].
#[derive(Clone, Debug)]
pub(crate) enum Phrase {
    Words(String),
    Number(Number),
    /// The word at this place in a list.
    Word(Number, Vec<String>),
    Name(Who),
    Square(Point),
}
