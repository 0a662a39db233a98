//! The records in `format-1/` and `format-2/` are kept for good. Add to them, and never change or remake one.

use std::fs;

use gridquest::{Player, Recording, Replay, Status};
use serde_json::Value;

use super::{all_kept, kept, kept_path, reread, sight};

#[test]
fn every_kept_record_replays_to_its_stored_state_and_resumes() {
    for (name, record) in all_kept() {
        let mut replay = Replay::new(record.clone());
        while !replay.is_at_end() {
            assert_eq!(replay.forward(&mut ()), Ok(()), "{name}");
        }
        let mut resumed = Recording::resume(record);
        assert_eq!(sight(resumed.game()), sight(replay.game()), "{name}");

        let mut straight = replay.game().clone();
        Player::Random.finish(&mut straight, &mut ()).unwrap();
        while resumed.advance(&mut ()).unwrap() != Status::Over {
            resumed.let_choose(&Player::Random, &mut ()).unwrap();
        }
        assert_eq!(sight(resumed.game()), sight(&straight), "{name}");
        assert!(reread(resumed.record()).is_finished(), "{name}");
    }
}

#[test]
fn every_kept_record_is_written_as_it_was() {
    for (name, record) in all_kept() {
        assert_eq!(
            record.to_string(),
            fs::read_to_string(kept_path(&name)).unwrap()
        );
    }
}

#[test]
fn each_bundled_quest_has_a_kept_record_in_mid_game() {
    for quest in gridquest::QuestFile::bundled_names() {
        let record = kept(quest);
        assert!(record.turn() > 1 && !record.is_finished(), "{quest}");
    }
}

#[test]
fn a_check_value_is_the_hash_that_the_page_describes() {
    for (name, _) in all_kept() {
        let text = fs::read_to_string(kept_path(&name)).unwrap();
        let mut lines = text
            .lines()
            .rev()
            .map(|line| line.parse::<Value>().unwrap());
        let (state, step) = (lines.next().unwrap(), lines.next().unwrap());
        let mut hash: u64 = 14_695_981_039_346_656_037;
        for byte in state["state"].to_string().bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211);
        }
        assert_eq!(step["check"], format!("{hash:016x}"), "{name}");
    }
}
