//! A batch of games, stepped by action number, with numpy arrays.

use std::sync::{Mutex, PoisonError};

use gridquest::env::{Environment, Integer, Observation, Step};
use gridquest::{Side, View};
use numpy::ndarray::{ArrayD, IxDyn};
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::{bad_step, refused};
use crate::game::{self, Game};
use crate::picture::{self, Cell};
use crate::stepping::{Autoreset, Episode, Stepping};

type Object<'py> = Bound<'py, PyAny>;
/// A name, and the least and the most that it can be.
type Feature = (String, i32, i32);
/// An episode's seed, run and actions.
type History = (u64, u64, Vec<u16>);

/// The numpy type of an observation.
#[derive(Clone, Copy)]
enum Width {
    Int8,
    Int16,
    Int32,
    Int64,
}

/// Calls a method that is generic over the type of an observation.
macro_rules! by_width {
    ($batch:ident.$method:ident($($argument:expr),*)) => {
        match $batch.width {
            Width::Int8 => $batch.$method::<i8>($($argument),*),
            Width::Int16 => $batch.$method::<i16>($($argument),*),
            Width::Int32 => $batch.$method::<i32>($($argument),*),
            Width::Int64 => $batch.$method::<i64>($($argument),*),
        }
    };
}

#[pyclass(module = "gridquest._native")]
pub struct Batch {
    /// A Python class must be `Sync`. This is never locked, since each use has `&mut self`.
    stepping: Mutex<Stepping>,
    environment: Environment,
    /// A game like the episodes, with their built-in players.
    model: Game,
    width: Width,
}

#[pymethods]
impl Batch {
    /// `size` is that of a window, and `members` the most places of a kind.
    #[new]
    fn new(
        py: Python<'_>,
        model: &Game,
        games: usize,
        form: &str,
        size: usize,
        members: usize,
    ) -> PyResult<Self> {
        let observation = match form {
            "vector" => Observation::Vector,
            "number" => Observation::Number,
            "planes" => Observation::Planes,
            "window" => Observation::Window { radius: size / 2 },
            "ahead" => Observation::Ahead { size },
            _ => {
                return Err(refused(format!(
                    "there is no observation `{form}`; the choices are: vector, number, planes, \
                     window, ahead"
                )));
            }
        };
        let record = model.recording.record();
        let environment = Environment::new(record.scenario(), 0).members(members);
        let mut environment = environment.observation(observation);
        let is_built_in = |&side: &Side| !record.setup().is_steered(side);
        let rival = Side::BOTH.into_iter().find(is_built_in);
        if let Some(side) = rival.filter(|_| record.scenario().quest().has_opponent()) {
            environment = environment.against(side, model.players.on(side));
        }
        let batch = py.detach(|| environment.clone().games(games).prepare());
        let batch = batch.map_err(bad_step)?;
        Ok(Self {
            // A vector's numbers are often multiplied, which would overflow in a byte.
            width: match observation {
                Observation::Number => Width::Int64,
                Observation::Vector => Width::Int32,
                _ if batch.fits::<i8>() => Width::Int8,
                _ if batch.fits::<i16>() => Width::Int16,
                _ => Width::Int32,
            },
            stepping: Mutex::new(Stepping::new(batch)),
            environment,
            model: model.clone(),
        })
    }

    fn action_names(&mut self) -> Vec<String> {
        self.inner().batch.action_names().into()
    }

    /// The shape and the type of an observation, and each feature's name and bounds.
    fn layout(&mut self) -> (Vec<usize>, &'static str, Vec<Feature>) {
        let dtype = match self.width {
            Width::Int8 => "int8",
            Width::Int16 => "int16",
            Width::Int32 => "int32",
            Width::Int64 => "int64",
        };
        let batch = &self.inner().batch;
        let features = batch.features().iter();
        let features = features.map(|it| (it.name.clone(), it.min, it.max));
        (batch.shape().into(), dtype, features.collect())
    }

    /// With no seed, the game keeps its own. With no run, it plays run 0 of a seed that is given,
    /// or else its next.
    fn reset(&mut self, game: usize, seed: Option<u64>, run: Option<u64>) -> PyResult<()> {
        let last = self.episode(game)?;
        let next = seed.map_or(last.run.wrapping_add(1), |_| 0);
        let (seed, run) = (seed.unwrap_or(last.seed), run.unwrap_or(next));
        self.inner().reset(game, seed, run).map_err(bad_step)
    }

    /// Steps the first game, and gives the reward, `terminated`, `truncated` and `replaced`.
    fn step(&mut self, action: i64) -> PyResult<(f64, bool, bool, bool)> {
        self.check(&[action])?;
        let step = self.inner().step(0, action as usize).map_err(bad_step)?;
        Ok((step.reward, step.terminated, step.truncated, step.replaced))
    }

    /// The observation and the mask of the first game, for one side or for the one that chooses.
    fn observe<'py>(
        &mut self,
        py: Python<'py>,
        side: Option<usize>,
    ) -> PyResult<(Object<'py>, Bound<'py, PyArray1<i8>>)> {
        let side = side.map(|side| Side::BOTH[side % 2]);
        let batch = &mut self.inner().batch;
        let mut mask = vec![false; batch.action_names().len()];
        if side.is_none() || batch.side(0).map_err(bad_step)? == side {
            batch.mask_game(0, &mut mask).map_err(bad_step)?;
        }
        let mask = PyArray1::from_slice(py, &as_bytes(mask));
        Ok((by_width!(self.observation(py, side))?, mask))
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        let batch = &mut self.inner().batch;
        let shape = [batch.games(), batch.action_names().len()];
        let mut masks = vec![false; shape[0] * shape[1]];
        batch.masks(&mut masks).map_err(bad_step)?;
        array(py, &shape, as_bytes(masks))
    }

    /// Steps every game, or with no actions only looks. It gives the observations, masks, rewards,
    /// `terminated`, `truncated` and `replaced`, and the last observations of the games that it reset.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<'py, i64>>,
        autoreset: &str,
    ) -> PyResult<Object<'py>> {
        let autoreset = match autoreset {
            "NextStep" => Autoreset::NextStep,
            "SameStep" => Autoreset::SameStep,
            _ => Autoreset::Disabled,
        };
        // Another thread could write to the array while the GIL is released.
        let actions = actions.map(|array| array.as_array().to_vec());
        if let Some(actions) = &actions {
            let (count, games) = (actions.len(), self.inner().batch.games());
            if count != games {
                return Err(refused(format!("give {games} actions, not {count}")));
            }
            self.check(actions)?;
        }
        by_width!(self.step_all_as(py, actions.as_deref(), autoreset))
    }

    /// The side whose choice the first game awaits, unless it is over.
    fn side(&mut self) -> PyResult<Option<usize>> {
        let side = self.inner().batch.side(0).map_err(bad_step)?;
        Ok(side.map(|side| side as usize))
    }

    fn histories(&mut self) -> Vec<History> {
        let episodes = self.inner().episodes.iter();
        Vec::from_iter(episodes.map(|it| (it.seed, it.run, it.actions.clone())))
    }

    /// Plays each episode again. A fault has been told already, and ends its game as it did before.
    fn restore(&mut self, histories: Vec<History>) {
        let stepping = self.inner();
        for (game, (seed, run, actions)) in (0..stepping.batch.games()).zip(histories) {
            _ = stepping.reset(game, seed, run);
            for action in actions {
                _ = stepping.step(game, action.into());
            }
        }
    }

    /// A game that has been played as this episode has. After a fault, it stands just before that.
    fn replay(&mut self, py: Python<'_>, game: usize) -> PyResult<Game> {
        let Episode {
            seed, run, actions, ..
        } = self.episode(game)?.clone();
        let mut namer = self.environment.prepare().map_err(bad_step)?;
        namer.reset_to(0, seed, run).map_err(bad_step)?;
        let mut replayed = self.model.again(seed, run);
        replayed.settle(py)?;
        for action in actions.into_iter().map(usize::from) {
            match (namer.name_in(0, action), namer.step_game(0, action)) {
                (Ok(Some(name)), Ok(_)) => replayed.take_action(&name)?,
                _ => break,
            }
        }
        Ok(replayed)
    }

    fn text(&mut self, game: usize) -> PyResult<String> {
        self.draw(game, game::text)
    }

    fn cells(&mut self, game: usize) -> PyResult<Vec<Vec<Cell>>> {
        self.draw(game, picture::cells)
    }
}

impl Batch {
    fn inner(&mut self) -> &mut Stepping {
        (self.stepping.get_mut()).unwrap_or_else(PoisonError::into_inner)
    }

    fn episode(&mut self, game: usize) -> PyResult<&Episode> {
        let episodes = &self.inner().episodes;
        let last = episodes.len() - 1;
        let missing = || refused(format!("there is no game {game}: the last is {last}"));
        episodes.get(game).ok_or_else(missing)
    }

    fn check(&mut self, actions: &[i64]) -> PyResult<()> {
        let count = self.inner().batch.action_names().len() as i64;
        match actions.iter().find(|action| !(0..count).contains(action)) {
            None => Ok(()),
            Some(action) => Err(refused(format!(
                "there is no action {action}: they are numbered from 0 to {}",
                count - 1
            ))),
        }
    }

    /// What the side that is observed sees of a game.
    fn draw<T>(&mut self, game: usize, draw: fn(&View<'_>) -> T) -> PyResult<T> {
        let game = self.inner().batch.game(game).map_err(bad_step)?;
        let setup = self.model.recording.record().setup();
        Ok(draw(
            &game.view(Some(setup.side_to_show(&game, Side::Player))),
        ))
    }

    fn observation<'py, T: Integer + Element + IntoPyObject<'py>>(
        &mut self,
        py: Python<'py>,
        side: Option<Side>,
    ) -> PyResult<Object<'py>> {
        let batch = &mut self.inner().batch;
        let mut numbers = vec![T::default(); batch.shape().iter().product()];
        let observed = match side {
            Some(side) => batch.observe_side(0, side, &mut numbers),
            None => batch.observe_game(0, &mut numbers),
        };
        observed.map_err(bad_step)?;
        match batch.shape() {
            [] => numbers[0].into_bound_py_any(py),
            shape => array(py, shape, numbers),
        }
    }

    fn step_all_as<'py, T: Integer + Element>(
        &mut self,
        py: Python<'py>,
        actions: Option<&[i64]>,
        autoreset: Autoreset,
    ) -> PyResult<Object<'py>> {
        let stepping = self.inner();
        let shown = py.detach(|| stepping.step_all::<T>(actions, autoreset));
        let (shown, batch) = (shown.map_err(bad_step)?, &stepping.batch);
        let (steps, games) = (shown.steps.iter(), batch.games());
        let flags = |flag: fn(&Step) -> bool| PyArray1::from_iter(py, steps.clone().map(flag));
        let is_reset = |step: &&Step| step.terminated || step.truncated;
        let finals = match autoreset {
            Autoreset::SameStep => steps.clone().filter(is_reset).count(),
            _ => 0,
        };
        let stacked = |count, numbers| array(py, &[&[count], batch.shape()].concat(), numbers);
        (
            stacked(games, shown.observations)?,
            array(
                py,
                &[games, batch.action_names().len()],
                as_bytes(shown.masks),
            )?,
            PyArray1::from_iter(py, steps.clone().map(|step| step.reward)),
            flags(|step| step.terminated),
            flags(|step| step.truncated),
            flags(|step| step.replaced),
            stacked(finals, shown.finals)?,
        )
            .into_bound_py_any(py)
    }
}

/// Gymnasium's masks are `int8`.
fn as_bytes(flags: Vec<bool>) -> Vec<i8> {
    flags.into_iter().map(i8::from).collect()
}

fn array<'py, T: Element>(py: Python<'py>, shape: &[usize], all: Vec<T>) -> PyResult<Object<'py>> {
    let array = ArrayD::from_shape_vec(IxDyn(shape), all).map_err(refused)?;
    Ok(array.into_pyarray(py).into_any())
}
