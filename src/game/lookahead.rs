//! What a player sees when it chooses, and how it plays games on from there.

use super::chance::{Chance, Keyed};
use super::event::Observer;
use super::rules::{Choice, Engine, Pace, Reader, Scratch};
use super::space::Board;
use crate::quest::{Quantity, Verdict};

/// Chooses for the player, from what a rule could see.
pub(crate) trait Chooser {
    /// `luck` is the player's own. Some action is on offer, so only a fault gives `None`.
    fn choose<O: Observer>(
        &mut self,
        position: Position<'_, '_, O>,
        luck: &mut Keyed,
    ) -> Option<Choice>;
}

impl<O: Observer> Engine<'_, Keyed, O> {
    /// The choice is worth nothing if the act has been broken off.
    #[inline(always)]
    pub(super) fn consult(&mut self, chooser: &mut impl Chooser) -> Option<Choice> {
        let (world, mut luck) = (&self.board.world, self.context.chance);
        let key = world.action_key(world.roster[world.chooser].key.choosing());
        luck.begin_act(key);
        self.context.observer.note_stream(world.turn, key.0);
        chooser.choose(Position(self), &mut luck)
    }
}

/// A game that awaits a choice. It does not give away the game's own luck.
pub(crate) struct Position<'e, 'a, O>(pub(super) &'e mut Engine<'a, Keyed, O>);

/// The buffers and the remembered walks that one lookahead leaves to the next.
#[derive(Debug, Default)]
pub(crate) struct Memory(Scratch);

/// Plays games on from one position, each on the luck that it is given.
pub(crate) struct Lookahead<'a> {
    engine: Engine<'a, Keyed, ()>,
    start: Board,
    /// The work of all its games, in steps.
    pub spent: u64,
}

impl<'a, O: Observer> Position<'_, 'a, O> {
    #[inline(always)]
    pub fn view(&mut self) -> Reader<'_, Keyed, O> {
        self.0.reader()
    }

    pub fn discount(&self) -> f64 {
        self.0.discount()
    }

    /// Gives `work` a lookahead of at most so many `turns`, and counts its steps as the game's.
    pub fn look_ahead<T>(
        &mut self,
        turns: u32,
        memory: &mut Memory,
        work: impl FnOnce(&mut Lookahead<'a>) -> T,
    ) -> T {
        let mut scratch = std::mem::take(&mut memory.0);
        (scratch.work.stop).clone_from(&self.0.context.scratch.work.stop);
        let mut lookahead = Lookahead {
            engine: self.0.fork(turns, scratch),
            start: self.0.board.clone(),
            spent: 0,
        };
        let found = work(&mut lookahead);
        self.0.context.scratch.work.count_thought(lookahead.spent);
        memory.0 = lookahead.engine.context.scratch;
        found
    }
}

/// How a game that was played on came out.
#[derive(Clone, Copy)]
pub(crate) struct Playout {
    pub figure: f64,
    pub is_lost: bool,
    /// How many more turns it took.
    pub turns: u32,
}

impl Lookahead<'_> {
    /// Takes `first`, lets `chooser` steer both sides from there, and measures `quantity`. There is
    /// no result after a fault or a stop, or if it takes too many steps.
    pub fn play(
        &mut self,
        first: Choice,
        luck: Keyed,
        chooser: &mut impl Chooser,
        quantity: Quantity,
        most_steps: u64,
    ) -> Option<Playout> {
        self.engine.resume(&self.start, luck);
        self.engine.proceed(&mut Trial {
            first: Some(first),
            chooser,
            most_steps,
        });
        self.spent += self.engine.context.scratch.work.done;
        let ending = self.engine.world().ending?;
        let verdict = self.engine.rules.endings.get(ending).map(|end| end.verdict);
        Some(Playout {
            figure: self.figure(quantity, ending)?,
            is_lost: verdict == Some(Verdict::Loss),
            turns: self.engine.world().turn - self.start.world.turn,
        })
    }

    fn figure(&mut self, quantity: Quantity, ending: usize) -> Option<f64> {
        let engine = &mut self.engine;
        Some(match quantity {
            Quantity::Win => engine.rules.is_win(ending).into(),
            Quantity::Reward => engine.reward(),
            Quantity::Turns => engine.world().turn.into(),
            Quantity::Outcome(wanted) => (ending == wanted).into(),
            Quantity::Measure(index) => {
                let measure = engine.program.measures[index];
                engine.reader().evaluate(measure).ok()?.into()
            }
        })
    }
}

/// Makes one given choice, and lets a chooser make the rest for as long as it has steps.
struct Trial<'c, T> {
    first: Option<Choice>,
    chooser: &'c mut T,
    most_steps: u64,
}

impl<T: Chooser> Pace<Keyed, ()> for Trial<'_, T> {
    const PLAYS_OUT: bool = true;

    #[inline(always)]
    fn choose(&mut self, engine: &mut Engine<'_, Keyed, ()>) -> Option<Choice> {
        if engine.context.scratch.work.done > self.most_steps {
            return None;
        }
        self.first.take().or_else(|| engine.consult(self.chooser))
    }
}
