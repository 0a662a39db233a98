//! Sends reinforcements into the game on show.

use std::ops::RangeInclusive;

use gridquest::{Direction, Order, Player, Reinforcement, Side, Square, capitalised};

use super::aiming::{nearest, next_toward};
use super::{GameScreen, Mode};
use crate::screen::options::Options;

/// An order that is not yet given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draft {
    /// Which of the quest's reinforcements it is for.
    index: usize,
    pub turn: u32,
    pub square: Square,
}

impl GameScreen {
    /// The key that sends a reinforcement, if this game can take one.
    pub fn send_key(&self) -> Option<char> {
        let quest = self.quest();
        // The best play is solved for one plan, and would not know the game with another.
        let players = self.timeline.open_game()?.stand_in();
        let is_solved =
            (Side::BOTH.iter()).any(|&side| matches!(players.on(side), Player::Best(_)));
        if is_solved || quest.reinforcements().is_empty() {
            return None;
        }
        let keys = quest.menu().into_iter().map(|item| item.key);
        let is_taken = keys.chain([quest.cheat_key()]).any(|key| key == Some('S'));
        Some(if is_taken && self.is_steered {
            '+'
        } else {
            'S'
        })
    }

    pub fn reinforcement(&self, draft: Draft) -> Reinforcement<'_> {
        self.quest().reinforcements().swap_remove(draft.index)
    }

    /// How many of this kind the game's orders send.
    pub fn sent(&self, kind: &Reinforcement<'_>) -> usize {
        let mut orders = self.game().scenario().orders();
        orders.retain(|order| order.kind.as_deref() == Some(kind.kind));
        orders.len()
    }

    /// Begins an order for the first kind with any left, or for the kind that follows `after`'s.
    pub fn draft_order(&mut self, after: Option<Draft>) {
        let kinds = self.quest().reinforcements();
        let with_any_left = || kinds.iter().position(|kind| self.sent(kind) < kind.most);
        let first = after.map(|draft| draft.index + 1).or_else(with_any_left);
        let first = first.unwrap_or(0);
        let near = after.map_or(self.focus, |draft| draft.square);
        let draft = (first..first + kinds.len()).find_map(|index| {
            let index = index % kinds.len();
            let turns = self.open_turns(&kinds[index]);
            let next = Some(self.game().turn() + 1).filter(|_| !self.is_over());
            let turn = next.filter(|turn| turns.contains(turn));
            let turn = turn.or(turns.min())?;
            let square = nearest(kinds[index].squares(), near)?;
            Some(Draft {
                index,
                turn,
                square,
            })
        });
        match draft {
            Some(draft) => self.mode = Mode::Sending(draft),
            None => self.notice = Some("It is too late to send anyone.".into()),
        }
    }

    /// The first turn whose orders can be changed. A person's moves stand until the game is over.
    fn first_open_turn(&self) -> u32 {
        let record = self.timeline.record();
        let has_person = Side::BOTH
            .into_iter()
            .any(|side| record.setup().is_steered(side));
        match has_person && !record.is_finished() {
            true => record.turn() + 1,
            false => 0,
        }
    }

    fn open_turns(&self, kind: &Reinforcement<'_>) -> RangeInclusive<u32> {
        self.first_open_turn().max(*kind.turns.start())..=*kind.turns.end()
    }

    pub fn delay_order(&mut self, draft: Draft, turns: i32) {
        let open = self.open_turns(&self.reinforcement(draft));
        let turn = draft.turn.saturating_add_signed(turns);
        let turn = turn.clamp(*open.start(), *open.end());
        self.mode = Mode::Sending(Draft { turn, ..draft });
    }

    pub fn place_order(&mut self, draft: Draft, square: Square) {
        let is_allowed = self.reinforcement(draft).squares().any(|one| one == square);
        match is_allowed {
            true => self.mode = Mode::Sending(Draft { square, ..draft }),
            false => self.notice = Some(format!("{square} is not one of the marked squares.")),
        }
    }

    /// Moves the order to the allowed square that lies most nearly that way, and then nearest.
    pub fn move_order(&mut self, draft: Draft, way: Direction) {
        let square = next_toward(self.reinforcement(draft).squares(), draft.square, way);
        if let Some(square) = square {
            self.mode = Mode::Sending(Draft { square, ..draft });
        }
    }

    /// Moves the order on in reading order, which reaches even a square that no direction does.
    pub fn move_order_on(&mut self, draft: Draft) {
        let kind = self.reinforcement(draft);
        let later = kind.squares().skip_while(|&square| square != draft.square);
        let square = later.chain(kind.squares()).nth(1).unwrap_or(draft.square);
        self.mode = Mode::Sending(Draft { square, ..draft });
    }

    pub fn give_order(&mut self, draft: Draft, options: Options) {
        let (kind, record) = (self.reinforcement(draft), self.timeline.record());
        let Draft { turn, square, .. } = draft;
        if record.is_finished() && record.turn() < turn {
            return self.notice = Some(format!("This game is over before turn {turn}."));
        }
        let mut orders = record.scenario().orders();
        orders.push(Order::new(turn, square).of_kind(kind.kind));
        let news = format!("{} will come to {square} in turn {turn}.", kind.name);
        self.follow_orders(&orders, &news, options);
    }

    pub fn withdraw_last_order(&mut self, options: Options) {
        let mut orders = self.game().scenario().orders();
        match orders.pop() {
            None => self.notice = Some("Nobody has been sent.".into()),
            Some(last) if last.turn < self.first_open_turn() => {
                self.notice = Some("The last order has been carried out.".into());
            }
            Some(_) => self.follow_orders(&orders, "The last order is withdrawn.", options),
        }
    }

    /// Goes on with these orders, from before the first turn that they change if that has passed.
    fn follow_orders(&mut self, orders: &[Order], news: &str, options: Options) {
        let record = match self.timeline.record().with_orders(orders) {
            Ok(record) => record,
            Err(refusal) => return self.notice = Some(capitalised(&format!("{refusal}."))),
        };
        let (position, was_over) = (self.timeline.position(), self.is_over());
        let is_rewound = position < record.steps();
        if let Some(open_game) = self.timeline.open_game_mut().map(|old| old.amended(record)) {
            self.switch_to(open_game, options);
        }
        if is_rewound && !self.is_steered {
            self.go_to(position);
        }
        self.playback.is_paused &= !was_over;
        self.notice.get_or_insert_with(|| capitalised(news));
    }
}
