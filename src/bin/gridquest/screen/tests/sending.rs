//! Reinforcements that are sent from the screen.

use gridquest::{Game, Order, Player, QuestFile, Record, Replay, Setup, Square};
use ratatui::crossterm::event::KeyCode::{Down, End, Esc, Home, Left, Right, Tab};

use super::{Tester, YARD, options};
use crate::saves::OpenGame;
use crate::screen::state::{App, Timeline};

/// The yard, with two kinds to send: one anywhere, and one to the rune alone.
const RESERVES: &str = r#"
creatures.cat = { glyph = "c", turn = { wander = "any" } }
creatures.owl = { glyph = "o", name = "the owl" }
reinforcements = [
  { kind = "cat", most = 2, at = "floor", turns = "1..4" },
  { kind = "owl", most = 1, at = "rune", turns = 3 },
]
"#;

/// Seed 1 of the Hollow, which is lost without help, with its story put away.
fn hollow() -> Tester {
    let mut tester = Tester::bundled("dragons-hollow", 1, Setup::NOBODY);
    tester.type_in("\n");
    tester
}

fn orders(tester: &Tester) -> Vec<(u32, usize, usize)> {
    let orders = tester.screen().game().scenario().orders().into_iter();
    Vec::from_iter(orders.map(|order| (order.turn, order.square.row, order.square.col)))
}

fn play_out(tester: &mut Tester) -> &mut Tester {
    while !tester.screen().is_over() {
        tester.press(Right);
    }
    tester
}

/// Checks that the game on show ends as one that had its orders from the start.
#[track_caller]
fn assert_as_if_planned(tester: &mut Tester) {
    let game = play_out(tester).screen().game();
    let mut planned = Game::new(game.scenario(), game.seed(), game.run());
    Player::Script.finish(&mut planned, &mut ()).unwrap();
    assert_eq!(game.state(), planned.state());
    assert_replays(tester.screen().timeline.record());
}

#[track_caller]
fn assert_replays(record: &Record) {
    let mut replay = Replay::new(Record::from_bytes(record.to_string().as_bytes()).unwrap());
    replay.go_to(usize::MAX, &mut ()).unwrap();
    assert_eq!(replay.astray(), None);
}

#[test]
fn the_story_and_a_defeat_lead_to_sending_and_to_plan() {
    let mut tester = Tester::bundled("dragons-hollow", 1, Setup::NOBODY);
    let pointer = "gridquest plan dragons-hollow";
    tester.sees("S sends help").sees(pointer).sees(" 22  24 ");
    tester.type_in("s").sees("in turn 1?").sees(pointer);
    play_out(tester.press(Esc).sees("S send help"));
    tester.sees("Defeat").sees("S sends help").sees(pointer);
}

#[test]
fn help_joins_a_game_under_way() {
    let mut tester = hollow();
    tester.type_in("...s").click(0, 8);
    tester.sees("Send ninja to (0, 8) in turn 4?");
    assert_eq!(tester.app.next_tick(), None);
    tester
        .type_in("\n")
        .sees("Turn 3 ")
        .sees("(0, 8) in turn 4");
    tester.awaits("Dorc #1 appears");
    tester.press(Right).sees("Ninja #1 appears at (0, 8).");
    assert_as_if_planned(&mut tester);
}

#[test]
fn an_earlier_turn_takes_the_game_back_to_it() {
    let mut tester = hollow();
    play_out(&mut tester).type_in("s+++++-").click(4, 20);
    tester.sees("in turn 5?  The game goes back").click(4, 20);
    assert_eq!(orders(tester.sees("Turn 4 ")), [(5, 4, 20)]);
    assert_as_if_planned(&mut tester);
}

#[test]
fn a_game_that_is_stepped_back_stays_where_it_is() {
    let mut tester = hollow();
    tester.type_in(".....").press(Home).type_in("s++\n");
    tester.sees("The opening board").press(End).sees("Turn 2 ");
    assert_as_if_planned(&mut tester);
}

#[test]
fn the_order_keeps_to_what_the_quest_allows() {
    let mut tester = hollow();
    tester.type_in("s---").click(0, 8).sees("(0, 8) in turn 1?");
    tester.click(2, 8).sees("(2, 8) is not one of the marked");
    tester.press(Down).press(Left).sees("(4, 7) in turn 1?");
    tester.click(4, 24).press(Tab).type_in(&"+".repeat(30));
    tester.sees("(0, 0) in turn 25?").type_in("\ns\ns\ns\n");
    assert_eq!(orders(tester.sees("at most 3")).len(), 3);
    assert_eq!(orders(tester.type_in("x")).len(), 2);
    assert_as_if_planned(&mut tester);
}

#[test]
fn a_person_sends_help_for_a_later_turn_and_keeps_their_moves() {
    let mut tester = Tester::playing(&format!("{YARD}{RESERVES}"));
    let before = tester.type_in("8").screen().focus;
    tester.type_in("s--").sees("Send cat to (1, 2) in turn 3?");
    tester
        .type_in("k")
        .sees("Send the owl to (3, 2) in turn 3?");
    assert_eq!(tester.type_in("\n").sees("Turn 2 ").screen().focus, before);
    tester.type_in("6").sees("appears at (3, 2)");
    tester.type_in("sx").sees("has been carried out");
    tester.press(Esc).type_in("6s").sees("too late");
    assert_replays(tester.screen().timeline.record());
}

#[test]
fn a_kind_that_is_used_up_is_not_offered_first() {
    let mut tester = Tester::playing(&format!("{YARD}{RESERVES}"));
    tester.type_in("s\ns").sees("Cat: 1 of 2 sent");
    tester.type_in("\ns").sees("The owl: 0 of 1 sent");
}

#[test]
fn a_quest_that_uses_the_letter_keeps_it() {
    let singing = YARD.replace(r#"name = "sing","#, r#"name = "sing", key = "S","#);
    let mut tester = Tester::playing(&format!("{singing}{RESERVES}"));
    tester.type_in("s").sees("La la.").sees("+ send help");
    tester.type_in("+").sees("Send cat to");
}

#[test]
fn a_replay_and_a_quest_without_reinforcements_offer_none() {
    let record = hollow().type_in("..").screen().timeline.record().clone();
    let replay = App::of_game(Timeline::recorded(Replay::new(record)), options());
    let skirmish = Tester::bundled("skirmish", 1, Setup::NOBODY);
    for mut tester in [Tester::of(replay), skirmish] {
        let text = tester.type_in("\ns").text().to_lowercase();
        assert!(!text.contains("send"), "{text}");
    }
}

#[test]
fn the_saved_file_follows_an_unfinished_game_and_keeps_a_finished_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut setup = Setup::new(QuestFile::bundled("dragons-hollow").unwrap(), 1);
    setup.player = Setup::NOBODY.into();
    let mut open_game = OpenGame::start(setup).unwrap();
    open_game.save_as(&path).unwrap();
    let mut tester = Tester::of(App::of_game(Timeline::live(open_game), options()));
    tester.type_in("\n...s").click(0, 8).type_in("\n");
    play_out(&mut tester).type_in("s\n..");
    assert_eq!(orders(&tester).len(), 2);
    tester.app.close();

    let saved = Record::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    let sent = Order::new(4, Square::new(0, 8)).of_kind("ninja");
    assert_eq!(saved.setup().orders, [sent]);
    assert!(saved.is_finished());
    assert_replays(&saved);
}
