//! The one form that every script, condition, number and measure takes.
//!
//! It is a graph of nodes over a file of registers. Each node works out some whole numbers and
//! stores them, then makes one check and goes one of two ways. So `and`, `or`, `not`, `first` and
//! loops are only edges. In a register, a creature is its slot and a square is its spot.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::choice::{Choice, Steps};
use crate::grid::Heading;
use crate::movement::AnyMovement;
use crate::quest::limits;
use crate::quest::model::{
    self, Bounds, Comparison, DeckId, Fraction, KindId, KindSet, Local, Operator, Pool, Range,
    Slot, Source, StatId, TerrainId, Ties, Variant, Zone,
};

/// A node's place in the code, or a way out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label(pub u32);

impl Label {
    /// The end of a script or an expression, or of a condition that does not hold.
    pub const END: Self = Self::exit(0);
    /// The end of a condition that holds.
    pub const YES: Self = Self::exit(1);

    /// The ways out are numbered, so that code can end with an answer.
    pub const fn exit(number: u32) -> Self {
        Self(!number)
    }

    #[inline(always)]
    pub fn is_exit(self) -> bool {
        self.0 > i32::MAX as u32
    }

    #[inline(always)]
    pub fn exit_number(self) -> u32 {
        !self.0
    }
}

/// The code that does nothing.
impl Default for Label {
    fn default() -> Self {
        Self::END
    }
}

/// A place for one number.
///
/// First come a script's *frame*: its local names, and a counter for each depth of `times`. Then
/// come the temporary values of an expression, which last no longer than one effect, and constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register(pub u8);

impl Register {
    pub const SELF: Self = Self::local(model::SELF);
    pub const OTHER: Self = Self::local(model::OTHER);
    pub const DETAIL: Self = Self::local(model::DETAIL);
    pub const FIRST_COUNTER: u8 = limits::LOCALS as u8;
    pub const FRAME: usize = limits::LOCALS + limits::EFFECT_DEPTH;
    /// Takes a value that only the check after it reads.
    pub const CHECKED: Self = Self(Self::FRAME as u8);
    pub const FIRST_TEMPORARY: u8 = Self::CHECKED.0 + 1;
    pub const FIRST_CONSTANT: u8 = 160;
    pub const COUNT: usize = 1 << u8::BITS;

    pub const fn local(local: Local) -> Self {
        Self(local)
    }
}

/// The value in every register.
#[derive(Clone, Debug)]
pub(crate) struct Registers(pub [i32; Register::COUNT]);

impl Registers {
    #[inline(always)]
    pub fn frame(&mut self) -> &mut [i32; Register::FRAME] {
        self.0
            .first_chunk_mut()
            .expect("the frame is a part of the registers")
    }
}

impl Index<Register> for Registers {
    type Output = i32;

    #[inline(always)]
    fn index(&self, register: Register) -> &i32 {
        &self.0[usize::from(register.0)]
    }
}

impl IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut i32 {
        &mut self.0[usize::from(register.0)]
    }
}

/// The numbers from `least` up, `above` more than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    least: i32,
    above: u32,
}

impl Span {
    pub const fn new(least: i32, most: i32) -> Self {
        let above = most.abs_diff(least);
        Self { least, above }
    }

    #[inline(always)]
    pub fn has(self, value: i32) -> bool {
        value.wrapping_sub(self.least) as u32 <= self.above
    }
}

/// Some operations, a check, and where to go on to.
#[derive(Debug)]
pub(crate) struct Node {
    /// Each with the register that takes its value.
    pub ops: Box<[(Op, Register)]>,
    pub check: Check,
    pub yes: Label,
    pub no: Label,
}

/// All the nodes of a quest.
#[derive(Debug)]
pub(crate) struct Code {
    pub nodes: Vec<Node>,
    /// The registers as they start, with the constants in them.
    pub registers: Registers,
    /// Each part of the file, after the first of its nodes.
    pub(super) sources: Vec<(Label, Source)>,
}

impl Code {
    #[inline(always)]
    pub fn node(&self, label: Label) -> Option<&Node> {
        self.nodes.get(label.0 as usize)
    }

    /// The node at `label`, if it is a check and no more.
    pub fn bare_node(&self, label: Label) -> Option<&Node> {
        self.node(label).filter(|node| node.ops.is_empty())
    }

    /// The value of a register that holds a constant.
    pub fn constant(&self, register: Register) -> Option<i32> {
        (register.0 >= Register::FIRST_CONSTANT).then(|| self.registers[register])
    }

    /// Whether a register holds `self`, in the turn of a kind with this `unique` slot.
    pub fn is_self(&self, register: Register, unique: Option<Slot>) -> bool {
        register == Register::SELF
            || unique.is_some_and(|slot| self.constant(register) == Some(slot as i32))
    }

    /// The part of the file that a node comes from.
    pub fn source(&self, label: Label) -> &Source {
        let later = self.sources.partition_point(|&(first, _)| first <= label);
        &self.sources[later - 1].1
    }
}

/// A way to work out a number, a creature or a square. Most are the model's expression of the same
/// name.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Op {
    Const(i32),
    Copy(Register),
    Counter(u16),
    Stat(Register, StatId),
    /// A unique creature's, by its place among all stats.
    FixedStat(u32),
    Turn,
    Add(Register, Register),
    Subtract(Register, Register),
    Multiply(Register, Register),
    Divide(Register, Register),
    Min(Register, Register),
    Max(Register, Register),
    /// Any operator. Those above spare the commonest a second choice.
    Arithmetic(Operator, Register, Register),
    /// A part so deep in its expression that it needs all the temporaries again.
    Nested(Expression),
    Dice(Register, Register),
    Pool(Register, Box<Pool>),
    Successes(Comparison, [Register; 3]),
    Between(Register, Register),
    Weighted(Box<Box<[Expression]>>),
    Item(Register, Box<Box<[Expression]>>),
    Card(DeckId),
    CardsLeft(DeckId),

    Population(KindSet),
    /// Puts a creature on the scratch stack, and gives one more than the second register.
    Remember(Register, Register),
    /// Takes so many off that, and gives one of them at random.
    PickRemembered(Register),
    /// Takes so many off it, and gives 0.
    Forget(Register),
    NearestMember(Point, Box<Group>),
    /// The same, with a tie drawn.
    AnyNearestMember(Point, Box<Group>),

    Square(Point),
    Ahead,
    There,
    Faced(StatId),
    Toward(Register, StatId, Point),
    Aim,
    RowAndCol(Register, Register),
    Row(Point),
    Col(Point),
    DistanceToPoint(Point, Point),
    Distance(Point, Box<Place>),
    Walk(Point, Box<Place>),
    NearestSquare(Point, Box<Place>),
    AnyNearestSquare(Point, Box<Place>),
    RandomSquare(Box<Place>),
    /// Puts its squares on the scratch stack, and gives their number.
    RememberSquares(Box<Place>),
    CountTerrain(TerrainId),
    CountSquares(Box<Place>),
}

/// What decides the way on from a node. Most are the model's test of the same name.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Check {
    Always,
    /// It always holds, once whoever runs the code has done it.
    Do(Box<Effect>),
    /// A condition whose code lies elsewhere.
    Holds(Label),
    Within(Register, Span),
    CounterWithin(u16, Span),
    StatWithin(Register, StatId, Span),
    FixedStatWithin(u32, Span),
    Equal(Register, Register),
    Less(Register, Register),
    /// So many in so many.
    Chance(Box<(u64, u64)>),
    Ratio(Register, Register),

    /// Sets the repeats that are `left`, and counts them as work before any is done.
    Repeat {
        times: Register,
        left: Register,
    },
    /// Takes one off those. Both hold while any is left.
    CountDown(Register),
    /// Makes the next member from a place in the order `it`, if there is one.
    NextMember {
        place: Register,
        it: Register,
        kinds: KindSet,
    },

    Alive(Register),
    Is(Register, KindSet),
    AnyAlive(KindSet),
    Free(Point),
    /// On a map with no barriers, in the chosen direction.
    FreeAhead,
    /// On any map, by the facing in this stat if there is one.
    FreeStep(Option<StatId>),
    Faces(Register, StatId, Point),
    Sees(Point, Box<Place>),
    AtPoint(Point, Point),
    AtZone(Point, Zone),
    At(Point, Box<Place>),
    BesidePoint(Point, Point),
    Beside(Point, Box<Place>),

    /// Gives `self`, `other` and `ahead` their meanings for a choice, if its target is fit.
    Aim(Choice),
    /// Aims at the first of the choices that these stand for, and then at the next, if there is one.
    AimFirst(Box<Box<[Variant]>>),
    AimNext,
    /// The same for the steps of a walk, from the best.
    AimFirstStep(Arc<Walk>),
    AimFirstStepOfDetour(Arc<Walk>),
    AimNextStep(Arc<Walk>),
    /// Whether what is aimed at is the action at this place in the file.
    IsAction(u32),
}

/// Code that leaves a number in a register. It is run when the number is needed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expression {
    pub start: Label,
    pub result: Register,
}

/// A number that may be a fraction.
#[derive(Debug)]
pub(crate) enum Amount {
    Fixed(Fraction),
    Whole(Expression),
    Arithmetic(Operator, Box<[Amount; 2]>),
    If(Label, Box<[Amount; 2]>),
}

/// A register that holds a square, or a creature whose square is meant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub register: Register,
    pub is_creature: bool,
}

/// Any number of squares.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Place {
    /// The code is run first, if the place is looked at.
    Point(Label, Point),
    Zone(Zone),
    Group(Group),
    Around(Box<Place>),
    /// The code is run first.
    Between(Label, [Point; 2]),
    Anywhere,
    /// The squares of a place that pass a condition, each in this register.
    Where(Box<Place>, Register, Label),
}

/// The living creatures of some kinds that pass a condition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub kinds: KindSet,
    /// Holds the member that is being looked at.
    pub it: Register,
    pub filter: Label,
}

/// One change to a game. Most are the model's effect of the same name.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Effect {
    /// A move that need not look for a barrier, a facing, weights, a drawn tie, a detour, or a rule
    /// for leaving or bumping.
    PlainMove(Move),
    Move(Move),
    SetStat(StatChange),
    /// A change of health that rules may react to, with the creature to blame if one is named.
    SetHealth(StatChange, Option<Register>),
    SetCounter(CounterChange),
    Say(Message),
    Spawn(Spawn),
    Remove(Register),
    Change(Place, TerrainId),
    End(usize),
    Reward(Amount),
    Draw(Register, DeckId),
    Shuffle(DeckId),
    /// For so many on the scratch stack, with each as `it`.
    Each {
        count: Register,
        it: Register,
        body: Label,
        are_squares: bool,
    },
    /// Changes nothing, but the script has now done something. See `lower/burials.rs`.
    Nothing,
}

/// A creature's movement, with its target and its bounds.
#[derive(Debug)]
pub(crate) struct Move {
    pub who: Register,
    pub movement: AnyMovement,
    pub target: Option<Place>,
    pub offset: Option<[Register; 2]>,
    /// The creature and the stat that tell which way is ahead, unless the player's choice does.
    pub facing: Option<(Register, StatId)>,
    pub ties: Ties,
    pub bounds: Option<Bounds>,
    /// Whether a solid creature may enter another's square.
    pub share: bool,
}

impl Move {
    /// The square of the one who moves.
    #[inline(always)]
    pub fn point(&self) -> Point {
        Point {
            register: self.who,
            is_creature: true,
        }
    }
}

/// An assignment to a stat.
#[derive(Debug)]
pub(crate) struct StatChange {
    pub who: Register,
    pub stat: StatId,
    pub operator: Option<Operator>,
    pub value: Register,
    pub is_health: bool,
    pub affects_endings: bool,
}

impl StatChange {
    /// Whether it lowers health. Subtracting makes it a blow even if none is lost.
    #[inline(always)]
    pub fn is_blow(&self, from: i32, wanted: i32) -> bool {
        self.is_health
            && (wanted < from || (wanted == from && self.operator == Some(Operator::Subtract)))
    }
}

/// An assignment to a counter.
#[derive(Debug)]
pub(crate) struct CounterChange {
    pub counter: usize,
    pub operator: Option<Operator>,
    pub value: Register,
    pub range: Range,
    pub affects_endings: bool,
}

/// A creature of one of some kinds, at random.
#[derive(Debug)]
pub(crate) struct Spawn {
    pub kinds: Box<[KindId]>,
    pub place: Place,
}

/// Text with values to fill in.
pub(crate) type Message = Box<[Phrase]>;

/// One piece of a [`Message`].
#[derive(Debug)]
pub(crate) enum Phrase {
    Words(String),
    Number(Expression),
    Word(Expression, Vec<String>),
    Name(Expression),
    Square(Expression),
}

/// A step toward a place, or away from it.
#[derive(Debug)]
pub(crate) struct Walk {
    pub steps: Steps,
    pub heading: Heading,
    pub place: Place,
    pub bounds: Option<Bounds>,
}
