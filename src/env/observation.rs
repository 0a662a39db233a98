//! The forms in which a learner is shown a position.

use super::error::{EnvError, refuse};
use super::features::{Feature, Variety, union, up_to};
use super::integer::Integer;
use super::members::Members;
use super::planes::{Planes, Window};
use super::vector::Vector;
use crate::game::Stepper;
use crate::quest::model::{Range, Rules, Side};

/// How a position is written as whole numbers. [`Batch::features`](super::Batch::features) names
/// them.
///
/// Each form leaves out the numbers that are the same in all games, and the order of acting.
///
/// A side with limited sight observes only what it sees now, and the counters that are shown. A
/// creature out of sight is as one that is not on the board, and a square out of sight is 0 in every
/// plane of the map, with a last plane to tell which are in sight.
///
/// ```
/// use gridquest::env::{Environment, Observation};
/// use gridquest::{QuestFile, Scenario};
///
/// let lake = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
/// let batch = |form| Environment::new(&lake, 1).observation(form).start();
/// assert_eq!(batch(Observation::Vector)?.shape(), [2]);
/// assert_eq!(batch(Observation::Planes)?.shape(), [5, 4, 4]);
/// assert_eq!(batch(Observation::Window { radius: 1 })?.shape(), [6, 3, 3]);
/// assert_eq!(batch(Observation::Number)?.features()[0].max, 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Observation {
    /// The turn if it matters, the counters, and then each creature's `alive`, `chooses`, `row`,
    /// `col`, `patrol` and stats, which are all 0 while it is not on the board. A kind of many has
    /// these for each of its [places](super::Environment::members).
    ///
    /// If terrain can change, a number for each square follows: 0 while it is as on the map, or else
    /// its terrain's place, from 1, among those that a rule can lay. One more stands for a square
    /// that is out of sight.
    #[default]
    Vector,
    /// Planes over the map, each in reading order: a flag for each terrain and region, a count for
    /// each kind, the creatures' numbers, and then the turn and counters, which fill a plane each.
    /// A shared square has the numbers of the chooser, or else of the first to act.
    Planes,
    /// The same planes over a square with the chooser at its centre, after a flag for what is off
    /// the map. In a game that is over, the centre is the first living creature that is steered. If
    /// there is none, only the turn and counters are shown.
    Window {
        /// The squares on each side of the chooser.
        radius: usize,
    },
    /// The same planes over a square that turns with the chooser's facing, so that what lies ahead
    /// is up. The chooser is in the middle of the last row, and each facing is counted from the top.
    /// For a diagonal facing it turns as for the one anticlockwise of that.
    Ahead {
        /// The squares along each side, which is an odd number.
        size: usize,
    },
    /// One number, from 0, whose digits are the numbers of the vector, the first the highest. It
    /// must fit an `i32`, so every stat and counter that varies needs a `min` and a `max`.
    Number,
}

enum Form {
    Vector(Vector),
    Planes(Planes),
    /// With the least value of each digit, and how many values it has.
    Number(Vector, Vec<(i32, i32)>),
}

/// Writes the observations of one scenario in one form.
pub(super) struct Encoder {
    form: Form,
    pub features: Vec<Feature>,
    pub shape: Vec<usize>,
    /// How many numbers one observation has.
    pub length: usize,
    /// It holds the bounds of every feature.
    pub range: Range,
}

impl Encoder {
    pub fn new(observation: Observation, variety: &Variety) -> Result<Self, EnvError> {
        let planes = |window| {
            let (planes, features) = Planes::new(variety, window)?;
            let shape = vec![features.len(), planes.frame.height, planes.frame.width];
            Ok::<_, EnvError>((Form::Planes(planes), shape, features))
        };
        let (form, shape, features) = match observation {
            Observation::Planes => planes(None)?,
            Observation::Window { radius } => planes(Some(Window::Round(radius)))?,
            Observation::Ahead { size } if size.is_multiple_of(2) => {
                return refuse("the `size` of a window must be odd, so that it has a middle");
            }
            Observation::Ahead { size } => planes(Some(Window::Ahead(size)))?,
            Observation::Vector => {
                let (vector, features) = Vector::new(variety)?;
                (Form::Vector(vector), vec![features.len()], features)
            }
            Observation::Number => {
                let (vector, features) = Vector::new(variety)?;
                let position = Feature::new("position", up_to(count_positions(&features)? - 1));
                let digits = features.iter().map(|f| (f.min, f.max - f.min + 1));
                (
                    Form::Number(vector, digits.collect()),
                    vec![],
                    vec![position],
                )
            }
        };
        let ranges = (features.iter()).map(|&Feature { min, max, .. }| Range { min, max });
        Ok(Self {
            length: shape.iter().product(),
            range: ranges.fold(up_to(0), union),
            form,
            features,
            shape,
        })
    }

    /// Writes an observation of each game for its side, one after another.
    pub fn write<'g, 'a: 'g, T: Integer>(
        &self,
        rules: &Rules,
        games: impl Iterator<Item = (&'g Stepper<'a>, Side)>,
        members: &mut Members,
        out: &mut [T],
    ) {
        // A quest in which nothing varies has an empty vector.
        let each = games.zip(out.chunks_exact_mut(self.length.max(1)));
        match &self.form {
            Form::Planes(planes) => {
                each.for_each(|(game, out)| planes.write(rules, game, &mut members.lookout, out))
            }
            Form::Vector(vector) => each.for_each(|(game, out)| {
                let mut out = out.iter_mut();
                vector.read(rules, game, members, |value| {
                    out.next()
                        .into_iter()
                        .for_each(|number| *number = T::of(value))
                });
            }),
            Form::Number(vector, digits) => each.for_each(|(game, out)| {
                let (mut number, mut index) = (0, 0);
                vector.read(rules, game, members, |value| {
                    let (least, values) = digits[index];
                    // A game that ends as it is set up may have numbers that were never set.
                    number = number * values + value.saturating_sub(least).max(0).min(values - 1);
                    index += 1;
                });
                out[0] = T::of(number);
            }),
        }
    }
}

/// How many different vectors there can be, if an `i32` can count them.
fn count_positions(features: &[Feature]) -> Result<usize, EnvError> {
    let mut positions = 1_i64;
    for Feature { name, min, max } in features {
        positions *= i64::from(*max) - i64::from(*min) + 1;
        if positions > i32::MAX.into() {
            let cause = match *min == i32::MIN || *max == i32::MAX {
                true => format!("`{name}` has no bounds. Give it a `min` and a `max`."),
                false => format!("there are more than {}", i32::MAX),
            };
            return refuse(format!(
                "this quest's positions cannot be numbered: {cause}"
            ));
        }
    }
    Ok(positions as usize)
}
