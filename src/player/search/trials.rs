//! Games played on from one position after each action, and what they show.
//!
//! Every action gets the same luck, so two are compared game by game, which takes far fewer games.

use crate::game::chance::Keyed;
use crate::game::{Choice, Lookahead, Observer, Playout, Position};
use crate::player::{Pilot, Player};
use crate::quest::{Objective, Quantity, Side};

/// The most turns that a game is played on for.
const HORIZON: u32 = 1000;
/// A game is not played on to turns whose rewards count for less than this.
const NEGLIGIBLE: f64 = 0.001;
/// The [lead](Trials::lead) over the script's choice that another action needs. With less, the best
/// of several noisy means is usually just the luckiest, and the player does worse than its script.
const LEAD_TO_LEAVE_THE_SCRIPT: f64 = 2.3;
/// The lead of the best action over another at which that one is dropped.
const LEAD_TO_DROP: f64 = 2.0;
/// How much worse than a draw a loss is, where two sides play for a win.
const LOSS_PENALTY: f64 = 0.1;

/// The games after one action.
#[derive(Clone, Default)]
pub(crate) struct Games {
    /// The objective in each.
    pub figures: Vec<f64>,
    /// How good each was for the chooser.
    scores: Vec<f64>,
    is_dropped: bool,
}

/// The games so far.
pub(crate) struct Trials {
    pub offers: Vec<Choice>,
    /// For each of the offers.
    pub games: Vec<Games>,
    /// The place of the script's choice.
    pub scripted: Option<usize>,
    pub horizon: u32,
    /// How many games each contender has had.
    played: usize,
    seed: u64,
    quantity: Quantity,
    /// 1 if the chooser wants more of the objective, or else -1.
    sign: f64,
    loss_penalty: f64,
}

impl Trials {
    /// With no games yet. There are none to be had if the quest lacks the objective.
    pub fn new<O: Observer>(
        position: &mut Position<'_, '_, O>,
        objective: &Objective,
        seed: u64,
    ) -> Option<Self> {
        let discount = position.discount();
        let mut view = position.view();
        let (rules, scripted) = (view.rules(), view.scripted_choice());
        let (quantity, offers) = (
            objective.quantity(rules).ok()?,
            view.offers(&rules.controls.variants),
        );
        let is_duel = !rules.controls.side(Side::Opponent).kinds.is_empty();
        let wants_more = (view.side() == Side::Player) != objective.is_minimised();
        Some(Self {
            games: vec![Games::default(); offers.len()],
            scripted: offers.iter().position(|&offer| Some(offer) == scripted),
            offers,
            horizon: if quantity == Quantity::Reward {
                horizon(discount)
            } else {
                HORIZON
            },
            played: 0,
            seed,
            quantity,
            sign: if wants_more { 1.0 } else { -1.0 },
            loss_penalty: if is_duel && quantity == Quantity::Win {
                LOSS_PENALTY
            } else {
                0.0
            },
        })
    }

    /// Plays until each contender has had so many `games`. False if the lookahead has spent
    /// `effort` first, or a game could not be finished.
    pub fn play_up_to(&mut self, games: usize, lookahead: &mut Lookahead<'_>, effort: u64) -> bool {
        let (mut pilot, mut round) = (Pilot::new(&Player::Script), Vec::new());
        while self.played < games {
            let luck = Keyed::new(self.seed, self.played as u64);
            for place in self.places() {
                let (first, left) = (self.offers[place], effort.saturating_sub(lookahead.spent));
                let Some(game) = lookahead.play(first, luck, &mut pilot, self.quantity, left)
                else {
                    return false;
                };
                round.push((place, game.figure, self.score(game)));
            }
            for (place, figure, score) in round.drain(..) {
                self.games[place].figures.push(figure);
                self.games[place].scores.push(score);
            }
            self.played += 1;
        }
        true
    }

    fn score(&self, game: Playout) -> f64 {
        let figure = game.figure - if game.is_lost { self.loss_penalty } else { 0.0 };
        // With no script to lead it on, a sooner win must count for more, or it would only wander.
        let is_chance = matches!(self.quantity, Quantity::Win | Quantity::Outcome(_));
        let delay = if is_chance && self.scripted.is_none() {
            game.turns
        } else {
            0
        };
        self.sign * figure / (1.0 + f64::from(delay) / f64::from(HORIZON))
    }

    /// Those of the contenders.
    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.games.len()).filter(|&place| !self.games[place].is_dropped)
    }

    pub fn contenders(&self) -> usize {
        self.places().count()
    }

    pub fn played(&self) -> usize {
        self.played
    }

    /// How good an action has been for the chooser, in all its games.
    pub fn total(&self, place: usize) -> f64 {
        self.games[place].scores.iter().sum()
    }

    /// By about how many standard errors one action has done better than another.
    fn lead(&self, place: usize, other: usize) -> f64 {
        let pairs = self.games[place]
            .scores
            .iter()
            .zip(&self.games[other].scores);
        let gains = pairs.map(|(own, theirs)| own - theirs);
        let (sum, squares) = gains.fold((0.0, 0.0), |(sum, squares), gain| {
            (sum + gain, squares + gain * gain)
        });
        if squares > 0.0 {
            sum / f64::sqrt(squares)
        } else {
            0.0
        }
    }

    pub fn is_a_tie(&self) -> bool {
        let mut all = self.places().map(|place| &self.games[place].scores);
        all.next()
            .is_some_and(|first| all.all(|scores| scores == first))
    }

    fn leader(&self, places: impl Iterator<Item = usize>) -> Option<usize> {
        places.reduce(|a, b| if self.total(b) > self.total(a) { b } else { a })
    }

    /// Gives no more games to the actions that are well behind. The script's always goes on.
    pub fn drop_the_beaten(&mut self) {
        let Some(leader) = self.leader(self.places()) else {
            return;
        };
        for place in 0..self.games.len() {
            let is_beaten = self.lead(leader, place) >= LEAD_TO_DROP;
            self.games[place].is_dropped |= is_beaten && Some(place) != self.scripted;
        }
    }

    /// The same for the worse half of the script's rivals, so that the others get enough games.
    pub fn drop_the_worse_half(&mut self) {
        if self.is_a_tie() {
            return;
        }
        let mut rivals =
            Vec::from_iter(self.places().filter(|&place| Some(place) != self.scripted));
        rivals.sort_by(|&a, &b| self.total(b).total_cmp(&self.total(a)));
        let kept = rivals
            .len()
            .div_ceil(2)
            .max(if self.scripted.is_some() { 1 } else { 2 });
        for place in rivals.into_iter().skip(kept) {
            self.games[place].is_dropped = true;
        }
    }

    /// The place of the action to take, unless nothing speaks for any.
    pub fn best(&self) -> Option<usize> {
        self.best_among(|_| true)
    }

    /// The same among those that are `allowed`.
    pub fn best_among(&self, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let places = self.places().filter(|&place| allowed(place));
        match self.scripted.filter(|&place| allowed(place)) {
            Some(scripted) => {
                let better = places.filter(|&p| self.lead(p, scripted) >= LEAD_TO_LEAVE_THE_SCRIPT);
                self.leader(better).or(Some(scripted))
            }
            None if self.is_a_tie() && self.contenders() == self.offers.len() => None,
            None => self.leader(places),
        }
    }
}

fn horizon(discount: f64) -> u32 {
    let weights = std::iter::successors(Some(1.0), |weight| Some(weight * discount));
    let telling = weights
        .take(HORIZON as usize)
        .take_while(|&weight| weight >= NEGLIGIBLE);
    telling.count() as u32
}
