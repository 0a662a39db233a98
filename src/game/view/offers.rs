//! The actions that a side can see to take, and the names that a person types for them.

use std::collections::HashSet;

use super::viewpoint::{View, Visibility};
use crate::game::actions::{Action, ActionError};
use crate::game::event::Identity;
use crate::game::fault::Fault;
use crate::game::rules::capitalised;
use crate::grid::{Direction, Square};
use crate::quest::model::Aim;
use crate::quest::printable;

impl<'a> View<'a> {
    /// The creature for which a choice is awaited, if it is in sight.
    pub fn chooser(&self) -> Option<Identity<'a>> {
        let world = self.world();
        (self.game().chooser()).filter(|_| self.sees(world.roster[world.chooser].spot))
    }

    /// The actions on offer, but for those aimed at a creature out of sight or at an unknown square.
    /// If there are no others then these are given, since a choice must be made.
    ///
    /// A side with limited sight is not shown the other side's.
    pub fn actions(&self) -> Result<Vec<Action<'a>>, Fault> {
        let all = self.game().actions()?;
        if !self.is_limited() {
            return Ok(all);
        }
        if self.game().side() != self.side() {
            return Ok(Vec::new());
        }
        let seen = HashSet::<_>::from_iter(self.ids_in_sight());
        let is_known = |action: &&Action<'_>| {
            action
                .target
                .is_none_or(|who| seen.contains(&who.to_string()))
                && action.square.is_none_or(|square| self.knows(square))
        };
        let known = Vec::from_iter(all.iter().filter(is_known).cloned());
        Ok(if known.is_empty() { all } else { known })
    }

    /// The name that [`Game::choose`](crate::Game::choose) takes for what was typed, if that is among
    /// [`View::actions`]. A square may have spaces and brackets, as in `fireball (3, 4)`.
    ///
    /// A refusal gives away nothing that is out of sight.
    pub fn find_action(&self, typed: &str) -> Result<String, ActionError> {
        let name = self
            .with_plain_square(typed)
            .unwrap_or_else(|| typed.into());
        if self.is_limited() && self.game().side().is_some() {
            let offers = self.actions()?;
            if offers.iter().any(|offer| offer.name == name) {
                return Ok(name);
            }
            if let Some(reason) = self.blind_refusal(&printable(&name), &offers) {
                return Err(ActionError::Refused(reason));
            }
        }
        self.game().find_choice(&name).map(|_| name)
    }

    fn with_plain_square(&self, typed: &str) -> Option<String> {
        let actions = self.rules().controls.actions.iter();
        actions
            .filter(|action| action.squares.is_some())
            .find_map(|action| {
                let rest = typed.strip_prefix(&action.name)?;
                let Square { row, col } =
                    square_in(rest).filter(|_| rest.starts_with([' ', '(', '[']))?;
                Some(format!("{} {row},{col}", action.name))
            })
    }

    /// A reason that does not depend on what is out of sight, where the game's own might.
    fn blind_refusal(&self, name: &str, offers: &[Action<'_>]) -> Option<String> {
        let (controls, world) = (&self.rules().controls, self.world());
        let (base, aim) = name.rsplit_once(' ').unwrap_or(("", name));
        let chooser = &world.roster[world.chooser];
        let aims_of = |wanted: &str| {
            let mut variants = controls.variants.iter();
            let found = variants.find(|variant| {
                let action = &controls.actions[variant.action];
                action.name == wanted && action.kinds.has(chooser.kind)
            });
            found.map(|variant| variant.aim)
        };
        let is_impossible = || format!("{} is not possible now.", capitalised(name));
        if aims_of(name).is_some_and(|aim| aim != Aim::Nothing) {
            return (!offers.iter().any(|offer| offer.base == name)).then(is_impossible);
        }
        match aims_of(base)? {
            Aim::Nothing => None,
            Aim::Toward(_) => {
                let (layout, way) = (&self.rules().map.layout, Direction::from_name(aim)?);
                let ahead = layout.spot(layout.square(chooser.spot).step(way)?);
                let is_plain = self.sees(ahead) || layout.has_wall(chooser.spot, way);
                (ahead.is_somewhere() && !is_plain).then(is_impossible)
            }
            Aim::AtSquare => {
                let square = square_in(aim).filter(|&square| !self.knows(square))?;
                Some(format!("You have not seen {square}."))
            }
            Aim::At(_) | Aim::AtEach(_) => {
                let is_seen = self.ids_in_sight().any(|id| id == aim);
                (!is_seen).then(|| format!("You see no `{aim}`."))
            }
        }
    }

    fn knows(&self, square: Square) -> bool {
        self.visibility(square) != Visibility::Unknown
    }

    fn ids_in_sight(&self) -> impl Iterator<Item = String> {
        self.seen()
            .map(|slot| self.game().identity(slot).to_string())
    }
}

/// A row and a column, with any spaces, comma and brackets.
fn square_in(text: &str) -> Option<Square> {
    let parts = text.split([' ', ',', '(', ')', '[', ']']);
    match Vec::from_iter(parts.filter(|part| !part.is_empty()))[..] {
        [row, col] => Some(Square::new(row.parse().ok()?, col.parse().ok()?)),
        _ => None,
    }
}
