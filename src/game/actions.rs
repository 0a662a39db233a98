//! The player's side of a game: what is on offer, and choosing it by name.

use super::cheats::{CheatRolls, RollDetector};
use super::event::{Identity, Observer};
use super::fault::Fault;
use super::pace::Only;
use super::play::{Game, Request, Status};
use super::rules::Choice;
use crate::grid::{Direction, Square};
use crate::quest::model::{KindSet, NOBODY, Test};
use crate::quest::{Quest, Side, printable};

/// An action that is on offer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Action<'a> {
    /// What [`Game::choose`] takes, such as `north`, `wait` or `attack goblin#2`.
    pub name: String,
    /// The name without the direction or target, as in [`Quest::menu`]. Empty for a plain move.
    pub base: &'a str,
    /// Its direction, if it has one.
    pub direction: Option<Direction>,
    /// Its target, if it has one.
    pub target: Option<Identity<'a>>,
    /// The square that it is aimed at, if it has one.
    pub square: Option<Square>,
}

/// One of a quest's actions as a menu lists it, whether or not it is on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuItem<'a> {
    /// Its name, without a direction or target. It is empty for the plain moves.
    pub name: &'a str,
    /// What a menu calls it.
    pub label: &'a str,
    /// The letter that chooses it, in upper case.
    pub key: Option<char>,
}

/// One entry of a quest's cheat menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheat<'a> {
    /// What [`Game::cheat`] takes.
    pub name: &'a str,
    /// What the menu calls it.
    pub label: &'a str,
    /// The letter that chooses it, in upper case.
    pub key: char,
    /// Whether a view should switch its debug mode on or off.
    pub toggles_debug: bool,
}

/// Why an action or a cheat was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// It is not on offer, for the reason in this sentence. The game has not changed.
    #[error("{0}")]
    Refused(String),
    /// A rule of the quest failed.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Quest {
    /// The actions in the order of the file. Plain moves come last, as one item with the key `M`.
    pub fn menu(&self) -> Vec<MenuItem<'_>> {
        self.menu_of(self.rules.controls.kinds)
    }

    /// Actions of different kinds that read alike are listed once.
    fn menu_of(&self, kinds: KindSet) -> Vec<MenuItem<'_>> {
        const MOVE: MenuItem<'_> = MenuItem {
            name: "",
            label: "move",
            key: Some('M'),
        };
        let actions = self.rules.controls.actions.iter();
        let actions = actions.filter(|action| action.kinds.overlaps(kinds));
        let moves = actions.clone().any(|action| action.name.is_empty());
        let mut items = Vec::new();
        for action in actions.filter(|action| !action.name.is_empty()) {
            let item = MenuItem {
                name: &action.name,
                label: &action.label,
                key: action.key,
            };
            if !items.contains(&item) {
                items.push(item);
            }
        }
        items.extend(moves.then_some(MOVE));
        items
    }

    /// Whether some action is aimed at a square.
    pub fn aims_at_squares(&self) -> bool {
        let mut actions = self.rules.controls.actions.iter();
        actions.any(|action| action.squares.is_some())
    }

    /// Whether a creature may take more than one action in a turn.
    pub fn has_several_actions_a_turn(&self) -> bool {
        let mut actions = self.rules.controls.actions.iter();
        actions.any(|action| action.ends_turn != Test::Const(true))
    }

    /// Whether the player may steer more than one creature.
    pub fn has_many_choosers(&self) -> bool {
        let only_kind = self.rules.controls.kinds.single();
        self.has_player() && only_kind.is_none_or(|kind| self.rules.kind(kind).unique.is_none())
    }

    /// The letter that opens the cheat menu, if there is one.
    pub fn cheat_key(&self) -> Option<char> {
        self.rules.controls.cheat_key
    }

    /// The cheats, in the order of the file.
    pub fn cheats(&self) -> Vec<Cheat<'_>> {
        let cheats = self.rules.controls.cheats.iter();
        cheats
            .map(|cheat| Cheat {
                name: &cheat.name,
                label: &cheat.label,
                key: cheat.key,
                toggles_debug: cheat.toggles_debug,
            })
            .collect()
    }
}

impl Game {
    /// The creature for which a choice is awaited.
    pub fn chooser(&self) -> Option<Identity<'_>> {
        (self.status() == Status::Choosing).then(|| self.identity(self.world().chooser))
    }

    /// The side whose choice is awaited.
    pub fn side(&self) -> Option<Side> {
        let (world, controls) = (self.world(), &self.scenario.rules().controls);
        (self.status() == Status::Choosing)
            .then(|| controls.side_of(world.roster[world.chooser].kind))
    }

    /// How many actions the chooser has taken so far in this turn. It is 0 if no choice is awaited.
    pub fn actions_taken(&self) -> u32 {
        self.chooser().map_or(0, |_| self.world().actions_taken)
    }

    /// The part of [`Quest::menu`] that is the chooser's, or all of it if no choice is awaited.
    pub fn menu(&self) -> Vec<MenuItem<'_>> {
        let (quest, world) = (self.scenario.quest(), self.world());
        match self.status() {
            Status::Choosing => quest.menu_of(KindSet::only(world.roster[world.chooser].kind)),
            _ => quest.menu(),
        }
    }

    /// The actions on offer, in the order of the file. There are none unless a choice is awaited.
    pub fn actions(&self) -> Result<Vec<Action<'_>>, Fault> {
        let actions = &self.scenario.rules().controls.actions;
        let offers = self.offers()?.into_iter();
        self.look(|reader| {
            let action = |choice: Choice| Action {
                name: reader.choice_name(choice),
                base: &actions[choice.action()].name,
                direction: choice.direction(),
                target: self.target(choice),
                square: self.square(choice),
            };
            offers.map(action).collect()
        })
    }

    /// Takes the action of this name, as one act.
    pub fn choose(
        &mut self,
        name: &str,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        let choice = self.find_choice(name)?;
        Ok(self.proceed(Request::Only(Only::Choice(choice)), observer)?)
    }

    /// Runs the cheat of this name while a choice is awaited. It costs no turn.
    pub fn cheat(
        &mut self,
        name: &str,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        self.check_is_choosing()?;
        let cheats = &self.scenario.rules().controls.cheats;
        let Some(index) = cheats.iter().position(|cheat| cheat.name == name) else {
            let reason = format!("There is no cheat `{}`.", printable(name));
            return Err(ActionError::Refused(reason));
        };
        let moment = (self.world().turn, self.world().roster.all_born());
        let earlier = self.cheat_rolls.at(moment);
        let mut detector = RollDetector::new(observer);
        let status = self.proceed(Request::Cheat(index, earlier), &mut detector)?;
        self.cheat_rolls = CheatRolls::new(moment, earlier + u64::from(detector.has_rolled));
        Ok(status)
    }

    fn offers(&self) -> Result<Vec<Choice>, Fault> {
        if self.status() != Status::Choosing {
            return Ok(Vec::new());
        }
        self.look(|reader| reader.offers(&reader.rules().controls.variants))
    }

    fn target(&self, choice: Choice) -> Option<Identity<'_>> {
        (choice.target() != NOBODY).then(|| self.identity(choice.target()))
    }

    fn square(&self, choice: Choice) -> Option<Square> {
        let spot = Some(choice.spot()).filter(|spot| spot.is_somewhere())?;
        Some(self.scenario.rules().map.layout.square(spot))
    }

    /// Whether `name` is that of `choice`, which is found without writing that out.
    fn is_named(&self, choice: Choice, name: &str) -> bool {
        let base = &self.scenario.rules().controls.actions[choice.action()].name;
        let aim = name
            .strip_prefix(base)
            .and_then(|rest| match base.as_str() {
                "" => Some(rest),
                _ => rest.strip_prefix(' '),
            });
        match (choice.direction(), self.target(choice), self.square(choice)) {
            (Some(direction), ..) => aim == Some(direction.name()),
            (_, Some(target), _) => aim.is_some_and(|aim| target.is_written(aim)),
            (.., Some(Square { row, col })) => aim.is_some_and(|aim| aim == format!("{row},{col}")),
            (None, None, None) => name == base,
        }
    }

    pub(super) fn find_choice(&self, name: &str) -> Result<Choice, ActionError> {
        self.check_is_choosing()?;
        let mut offers = self.offers()?.into_iter();
        match offers.find(|&choice| self.is_named(choice, name)) {
            Some(choice) => Ok(choice),
            None => {
                let reason = self.look(|reader| reader.refusal(&printable(name)))?;
                Err(ActionError::Refused(reason))
            }
        }
    }

    fn check_is_choosing(&self) -> Result<(), ActionError> {
        match self.status() {
            Status::Choosing => Ok(()),
            _ => Err(ActionError::Refused("No choice is awaited.".into())),
        }
    }
}
