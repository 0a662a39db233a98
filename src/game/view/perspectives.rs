//! A log for each side, of which one is on show.

use std::ops::Deref;

use crate::game::event::{Event, Observer};
use crate::quest::{Quest, Side};

/// An observer of everything and, where sight is limited, one more of what each side perceives.
///
/// It dereferences to the one that is on show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Perspectives<O> {
    /// The whole, and then by side.
    observers: Vec<O>,
    /// The side whose observer is on show.
    pub side: Side,
    /// Whether the observer of everything is on show instead.
    pub shows_all: bool,
}

impl<O> Perspectives<O> {
    /// It shows the player's at first.
    pub fn new(quest: &Quest, make: impl FnMut() -> O) -> Self {
        let sides = usize::from(quest.limits_sight()) * (1 + usize::from(quest.has_opponent()));
        Self {
            observers: std::iter::repeat_with(make).take(1 + sides).collect(),
            side: Side::Player,
            shows_all: false,
        }
    }

    /// What [`Game::view`](crate::Game::view) takes, to show the game as the events are.
    pub fn viewpoint(&self) -> Option<Side> {
        (!self.shows_all).then_some(self.side)
    }

    /// Every observer, in an order that is the same for one quest.
    pub fn all(&mut self) -> impl Iterator<Item = &mut O> {
        self.observers.iter_mut()
    }

    /// Takes what has been gathered for whoever is looking, by calling `take` on its observer. What
    /// the others have of the same news is taken too and dropped, but for the other side's if it
    /// `will_look` later.
    pub fn take<T>(&mut self, will_look: bool, mut take: impl FnMut(&mut O) -> T) -> T {
        let (shown, other_side) = (self.place(), 2 - self.side as usize);
        for (place, observer) in self.observers.iter_mut().enumerate() {
            if place != shown && !(will_look && place == other_side) {
                take(observer);
            }
        }
        take(&mut self.observers[shown])
    }

    fn place(&self) -> usize {
        let place = self.viewpoint().map(|side| 1 + side as usize);
        place
            .filter(|&place| place < self.observers.len())
            .unwrap_or(0)
    }
}

impl<O> Deref for Perspectives<O> {
    type Target = O;

    fn deref(&self) -> &O {
        &self.observers[self.place()]
    }
}

impl<O: Observer> Observer for Perspectives<O> {
    fn observe(&mut self, event: Event<'_>) {
        self.observers[0].observe(event);
    }

    fn observe_as(&mut self, side: Side, event: Event<'_>) {
        if let Some(observer) = self.observers.get_mut(1 + side as usize) {
            observer.observe(event);
        }
    }
}
