//! What every fuzz target demands of a quest.

use gridquest::{Event, Game, LoadError, Player, Quest, Scenario, printable};

const TURNS: u32 = 3;

/// A quest is refused with a message, or plays the same game whether or not it is watched.
pub fn check(loaded: Result<Quest, LoadError>) {
    match loaded {
        Ok(quest) => play(&quest),
        Err(error) => {
            assert!(!error.diagnostics().is_empty(), "refused without a reason");
            assert_printable(&error.to_string());
        }
    }
}

fn play(quest: &Quest) {
    for warning in quest.warnings() {
        assert_printable(&warning.to_string());
    }
    let scenario = Scenario::new(quest).with_max_turns(Some(TURNS));
    let player = Player::default_for(quest);
    let mut watched = Game::new(&scenario, 1, 0);
    let mut unwatched = watched.clone();
    let mut listen = |event: Event<'_>| {
        if let Event::Said { text, .. } = event {
            assert_printable(text);
        }
    };
    let result = player.finish(&mut watched, &mut listen);
    assert_eq!(result, player.finish(&mut unwatched, &mut ()));
    if result.is_ok() {
        assert_eq!(watched.state(), unwatched.state());
        assert_printable(&watched.board().to_string());
        assert_printable(&watched.epilogue());
    }
}

fn assert_printable(text: &str) {
    assert_eq!(text, printable(text), "a terminal would obey this");
}
