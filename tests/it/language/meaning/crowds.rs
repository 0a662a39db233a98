//! Questions about who is near have the same answers in a crowd, where the engine uses an index.

use gridquest::{Game, Player, Scenario};

use crate::support::quest;

/// Each compares a search by place with a look at every creature.
const AGREEMENTS: [&str; 4] = [
    "nearest(ant) == lowest(ant where it != self, distance(it))",
    "distance(bee) == distance(lowest(bee where it != self, distance(it)))",
    "beside(ant) == (sum(ant, distance(it) == 1) > 0)",
    "at(anyone) == (sum(anyone, it.row == self.row and it.col == self.col) > 1)",
];

#[test]
fn searches_agree_with_a_look_at_everyone_as_a_crowd_moves_breeds_and_dies() {
    let checks = AGREEMENTS.map(|test| format!("{{ if = 'not ({test})', end = 'wrong' }}"));
    let (checks, rows) = (checks.join(", "), vec![".".repeat(37); 21]);
    for diagonals in [true, false] {
        let quest = quest(&format!(
            "format = 1
            title = 'Swarm'
            map = {{ rows = {rows:?}, diagonals = {diagonals} }}
            defaults.stats.health = 1
            creatures.ant = {{ glyph = 'a', start = 'floor', count = 90, turn.wander = 'any' }}
            creatures.bee = {{ glyph = 'b', start = 'floor', count = 3, turn.teleport = 'floor' }}
            rules = [
              {{ on = 'turn', do = {{ times = 3, spawn = 'ant', at = 'floor' }} }},
              {{ on = 'turn', do = {{ times = 3, do = 'random(ant).health = 0' }} }},
              {{ on = 'turn-end', who = 'anyone', do = [{checks}] }},
            ]
            endings = [{{ name = 'wrong', result = 'loss' }}]"
        ));
        let mut game = Game::new(&Scenario::new(&quest).with_max_turns(Some(30)), 1, 0);
        Player::Random.finish(&mut game, &mut ()).unwrap();
        assert_eq!(game.ending().unwrap().name, "out-of-turns");
    }
}
