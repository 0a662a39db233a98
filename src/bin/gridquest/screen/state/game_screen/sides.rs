//! Whose view is on show, and where in it the focus lies.

use gridquest::{Side, View};

use super::{GameScreen, Mode};

impl GameScreen {
    /// The game as it is shown.
    pub fn view(&self) -> View<'_> {
        self.game().view(self.log.viewpoint())
    }

    /// Whether the choice that is awaited is a person's.
    pub(super) fn awaits_person(&self) -> bool {
        let setup = self.timeline.record().setup();
        self.is_steered
            && self
                .game()
                .side()
                .is_some_and(|side| setup.is_steered(side))
    }

    pub(super) fn side_to_show(&self) -> Side {
        (self.timeline.record().setup()).side_to_show(self.game(), self.log.side)
    }

    /// Whether the other person is to choose, and must not be shown their view before they are ready.
    pub(super) fn needs_passing(&self) -> bool {
        let is_private = self.quest().limits_sight() && !self.log.shows_all;
        self.is_steered && is_private && self.side_to_show() != self.log.side
    }

    pub(super) fn choose_viewpoint(&mut self) {
        self.log.shows_all = self.log.step.narrator.debug || self.is_revealed;
        if !self.needs_passing() {
            self.log.side = self.side_to_show();
        }
    }

    /// Hides the view of the person who has chosen, or if that is done, shows the other's.
    pub fn pass_on(&mut self) {
        if self.mode == Mode::Passing {
            self.mode = Mode::Covered;
        } else {
            (self.mode, self.log.side) = (Mode::Board, self.side_to_show());
            self.settle();
        }
    }

    pub(super) fn find_focus(&mut self) {
        let view = self.timeline.game().view(self.log.viewpoint());
        let chooser = (view.chooser()).filter(|_| self.is_asking() || self.followed.is_none());
        self.followed = chooser.map(|who| who.to_string()).or(self.followed.take());
        let creatures = view.creatures();
        let mut known = creatures.iter();
        let followed = known.find(|c| Some(c.identity.to_string()) == self.followed);
        let steered = || creatures.iter().find(|c| c.side == Some(self.log.side));
        let stand_in = || steered().or(creatures.first()).filter(|_| !self.is_over());
        if let Some(creature) = followed.or_else(stand_in) {
            self.focus = creature.square;
            self.followed = Some(creature.identity.to_string());
        }
    }

    /// Moves the focus on to the next creature.
    pub fn follow_next(&mut self) {
        let creatures = self.timeline.game().view(self.log.viewpoint()).creatures();
        let ids = Vec::from_iter(creatures.iter().map(|c| c.identity.to_string()));
        let now = ids.iter().position(|id| Some(id) == self.followed.as_ref());
        let next = now.map_or(0, |index| (index + 1) % ids.len());
        if let Some(creature) = creatures.get(next) {
            self.notice = Some(format!("Following {}.", creature.identity.name()));
            (self.focus, self.followed) = (creature.square, Some(ids[next].clone()));
        }
    }
}
