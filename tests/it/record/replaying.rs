//! A replay goes both ways, and says where it parts from its record.

use gridquest::{Event, Record, Recording, Replay, Status};

use super::{edit, reread, setup, sight, step};

/// A game, with what was seen and heard after each step.
struct Played {
    recording: Recording,
    steps: Vec<(String, Vec<String>)>,
}

impl Played {
    fn new(recording: Recording) -> Self {
        let steps = Vec::new();
        Self { recording, steps }
    }

    fn until(mut self, turn: u32) -> Self {
        while self.recording.game().turn() < turn {
            let events = step(&mut self.recording);
            assert_ne!(self.recording.game().status(), Status::Over);
            self.steps.push((sight(self.recording.game()), events));
        }
        self
    }

    #[track_caller]
    fn assert_shown(&self, replay: &mut Replay, position: usize) {
        let mut events = Vec::new();
        let mut log = |event: Event<'_>| events.push(format!("{event:?}"));
        replay.go_to(position, &mut log).unwrap();
        assert_eq!(replay.position(), position);
        assert_eq!((sight(replay.game()), events), self.steps[position - 1]);
    }
}

fn stroll() -> Played {
    Played::new(Recording::new(super::stroll()).unwrap())
}

/// The record as an engine whose dice fell otherwise from turn 4 on would find it.
fn under_another_engine(record: &Record) -> Record {
    let text = record.to_string().replace("1d6", "1d6 + 10 * (turn / 4)");
    Record::from_bytes(text.as_bytes()).unwrap()
}

#[test]
fn any_position_of_a_long_game_can_be_reached_from_any_other() {
    let played = stroll().until(1500);
    let mut replay = Replay::new(reread(played.recording.record()));
    let (last, mut rng) = (played.steps.len(), fastrand::Rng::with_seed(1));
    let jumps = (0..200).map(|_| rng.usize(1..=last));
    for position in (last - 100..=last).rev().chain(jumps).chain([1]) {
        played.assert_shown(&mut replay, position);
    }
    assert_eq!(replay.astray(), None);
}

#[test]
fn a_turn_is_found_at_its_end() {
    let mut replay = Replay::new(stroll().until(9).recording.record().clone());
    replay.go_to(replay.position_of(4), &mut ()).unwrap();
    let game = replay.game();
    assert_eq!((game.turn(), game.status()), (4, Status::BetweenTurns));
    replay.go_to(usize::MAX, &mut ()).unwrap();
    assert!(replay.is_at_end());
}

#[test]
fn a_replay_catches_up_with_its_own_game_and_starts_again_with_another() {
    let played = stroll().until(3);
    let mut replay = Replay::new(played.recording.record().clone());
    played.assert_shown(&mut replay, 4);
    let played = played.until(30);
    replay.catch_up(played.recording.record());
    assert_eq!(replay.position(), 4);
    played.assert_shown(&mut replay, 50);

    let other = Played::new(Recording::new(setup("dungeon", 1)).unwrap()).until(2);
    replay.catch_up(other.recording.record());
    other.assert_shown(&mut replay, 2);
}

#[test]
fn a_game_resumes_after_its_engine_is_corrected_and_replays_around_the_gap() {
    let old = stroll().until(8);
    let resumed = Recording::resume(under_another_engine(old.recording.record()));
    assert_eq!(sight(resumed.game()), sight(old.recording.game()));

    let seam = old.steps.len();
    let whole = Played {
        recording: resumed,
        steps: old.steps,
    };
    let whole = whole.until(12);
    let mut replay = Replay::new(reread(whole.recording.record()));
    let sound = replay.position_of(3);
    whole.assert_shown(&mut replay, sound);
    let astray = replay.forward(&mut ()).unwrap_err();
    assert_eq!((astray.turn(), replay.position()), (4, seam));
    assert_eq!(sight(replay.game()), whole.steps[seam - 1].0);
    for position in (seam + 1..=whole.steps.len()).rev() {
        whole.assert_shown(&mut replay, position);
    }
    assert_eq!(replay.go_to(seam, &mut ()), Err(astray));
    replay.go_to(seam - 1, &mut ()).unwrap();
    assert_eq!(replay.position(), sound);
}

#[test]
fn a_replay_says_which_action_is_no_longer_on_offer() {
    let text = edit(stroll().until(5).recording.record(), |lines| {
        let is_chosen =
            |line: &&mut serde_json::Value| line["turn"] == 3 && line["action"].is_string();
        lines.iter_mut().find(is_chosen).unwrap()["action"] = "fly\u{1b}[2J".into();
    });
    let mut replay = Replay::new(Record::from_bytes(text.as_bytes()).unwrap());
    replay.go_to(usize::MAX, &mut ()).unwrap_err();
    assert_eq!(
        replay.astray().unwrap().to_string(),
        "The replay goes astray in turn 3: `fly\u{fffd}[2J` is not on offer. \
         It skips to the state that was saved in turn 5."
    );
}
