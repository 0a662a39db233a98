//! Thin walls, corners, jumps, and maps as other programs write them.
//!
//! ```text
//! @.#.r
//! .~.Or
//! ....$
//! ```

use gridquest::{Direction, QuestFile, Scenario, Solver, Square};

use super::super::room::{self, assert_says, refusal};
use super::{assert_lands, assert_odds, assert_refused, opening};
use crate::support::{load, quest};

/// West of the ogre, in the top two rows.
const FENCE: &str = "map.walls = [{ rows = '0..1', cols = 3, side = 'west' }]";

#[test]
fn a_thin_wall_stops_steps_but_not_jumps() {
    let lands = |movement, square| assert_lands(&format!("{movement}\n{FENCE}"), 1, &[(square, 1)]);
    lands("{ step = 'west' }", "13");
    lands("{ step = 'west', blocked = 'south' }", "23");
    lands("{ wander = ['west', 'north'] }", "03");
    lands("{ patrol = ['west', 'south'] }", "23");
    lands("{ chase = 'water' }", "13");
    lands("{ seek = 'water' }", "22");
    lands("{ jump = [0, -1] }", "12");
    lands("{ teleport = [1, 2] }", "12");
}

#[test]
fn a_diagonal_goes_round_the_end_of_a_thin_wall_but_not_through_one() {
    let lands = |lines: &str, square| {
        assert_lands(&format!("{{ step = 'sw' }}\n{lines}"), 1, &[(square, 1)]);
    };
    lands(FENCE, "22");
    lands(&format!("{FENCE}\nmap.corners = false"), "13");
    lands("map.walls = [{ cols = 2, side = 'e' }]", "13");
    lands(
        "map.walls = [{ rows = 2, cols = 2, side = ['n', 'e'] }]",
        "13",
    );
    // Here the wall runs on into a square that blocks.
    lands(
        &format!("{FENCE}\nmap.rows = ['@.#.r', '.~.Or', '...#$']"),
        "13",
    );
}

#[test]
fn beside_and_distance_do_not_mind_a_thin_wall() {
    let message =
        "{beside(ogre, square(1, 2))} {distance(ogre, square(1, 2))} {walk(ogre, square(1, 2))}";
    assert_odds(FENCE, 1, message, &[("1 1 2", 1)]);
}

#[test]
fn a_refusal_names_the_wall_or_the_corner() {
    let mut game = opening(&format!(
        "{FENCE}\nmap.corners = false\nplayer.who = 'ogre'\nterrain.wall.name = 'a rock'
        map.rows = ['@..#.', '.~.Or', '..r.$']
        terrain.gold.blocks = true
        creatures.rat.solid = true
        actions = [{{ directions = 'any', if = 'free(ahead)', do.step = 'ahead' }}]"
    ));
    game.advance(&mut ()).unwrap();
    let offers = Vec::from_iter(
        game.actions()
            .unwrap()
            .into_iter()
            .map(|action| action.name),
    );
    assert_eq!(offers, ["south"]);
    for (way, obstacle) in [
        ("west", "a wall"),
        ("south-west", "a wall"),
        ("north-east", "a rock"),
    ] {
        let refusal = game.choose(way, &mut ()).unwrap_err().to_string();
        assert_says(
            &refusal,
            &format!("You cannot go {way}: {obstacle} is in the way."),
        );
    }
    let (ogre, water) = (Square::new(1, 3), Square::new(1, 1));
    assert_eq!(
        game.step_toward(ogre, water, &Direction::ALL),
        Some(Direction::South)
    );
}

#[test]
fn a_sealed_corner_holds() {
    let text = |corners| {
        format!(
            "format = 1\ntitle = 'A sealed corner'\nmap = {{ rows = ['m#', '#$'], corners = {corners} }}
            terrain = {{ wall = {{ glyph = '#', blocks = true }}, gold.glyph = '$' }}
            creatures.mole = {{ glyph = 'm', turn.seek = 'gold' }}
            endings = [{{ name = 'through', result = 'win', if = 'at(mole, gold)' }}]"
        )
    };
    let wins = |corners| {
        let (game, _) = room::play(&quest(&text(corners)), 5, 0).unwrap();
        game.ending().unwrap().name == "through"
    };
    assert_eq!([true, false].map(wins), [true, false]);
    assert_says(
        &quest(&text(false)).warnings()[0].to_string(),
        "no way to win",
    );
}

#[test]
fn closed_corners_follow_the_terrain_as_it_changes() {
    let turn = "{ seek = [0, 1] }\nmap.corners = false";
    assert_lands(turn, 2, &[("11", 1)]);
    let dug = "creatures.hero.turn = { if = 'turn == 2', change = 'wall', into = 'floor' }";
    assert_lands(&format!("{turn}\n{dug}"), 2, &[("01", 1)]);
}

#[test]
fn a_jump_is_added_up_and_then_held_to_the_map() {
    assert_lands("{ jump = [-1, -2] }", 1, &[("01", 1)]);
    assert_lands("{ jump = [-1, -1] }", 1, &[("13", 1)]);
    assert_lands("{ jump = [2147483647, -2147483647] }", 1, &[("20", 1)]);
    assert_lands(
        "{ jump = [0, '-1d3'], avoid = 'water' }",
        1,
        &[("12", 1), ("13", 1), ("10", 1)],
    );
    assert_lands("{ jump = [-2, 0], plus = 'south' }", 1, &[("03", 1)]);
    assert_lands(
        "{ jump = [1, 0], plus = ['w', 'n'] }",
        1,
        &[("22", 1), ("13", 1)],
    );
}

const CRATES: &str = r"format = 1
    title = 'Crates'
    terrain = { wall = { glyph = '#', blocks = true }, goal.glyph = '.' }
    creatures = { keeper = { glyph = '@', solid = true }, crate = { glyph = '$', solid = true } }
    player.who = 'keeper'
    endings = [{ name = 'tidy', result = 'win', if = 'count(crate where not at(it, goal)) == 0' }]
    [[actions]]
    directions = 'any'
    do = [{ each = 'crate where at(it, ahead)', do = { who = 'it', step = 'ahead' } }, { step = 'ahead' }]
    [map]
    diagonals = false
    rows = '''
      #####
    ###   #
    #@ $  ##
    #  $ ..#
    #      #
    ########
    '''
";

#[test]
fn a_puzzle_file_is_read_on_request() {
    assert_says(&refusal(&QuestFile::new("", CRATES)), "spaces = \"floor\"");
    let scenario = Scenario::new(&quest(&format!("{CRATES}spaces = 'floor'")));
    let solve = |moves| Solver::new(&scenario).within(moves).run().unwrap();
    assert!(solve(14).lower > 0.999 && solve(13).upper < 0.001);
}

#[test]
fn spaces_are_squares_of_the_terrain_named() {
    for (rows, board) in [
        ("[' @ ', 'O', ' ', 'rr$ ']", "~@~~\nO~~~\n~~~~\nrr$~\n"),
        ("\"\\n\\t @ r  \\n\\tO\\n\"", "~@~r\nO~~~\n"),
    ] {
        let game = opening(&format!("map = {{ rows = {rows}, spaces = 'water' }}"));
        assert_eq!(game.board().to_string(), board);
    }
}

#[test]
fn a_pasted_map_is_told_by_its_separators() {
    for (rows, cause) in [
        (r#"["@,.,r", "O,,r"]"#, "commas"),
        (r#"["@\t.\tr", "O\t\t"]"#, "tabs"),
        (r#"['"@"; "r"', '"O"; "r"']"#, "semicolons"),
    ] {
        let error = room::altered(&format!("map.rows = {rows}"))
            .load()
            .unwrap_err();
        assert_eq!(error.diagnostics().len(), 1, "{error}");
        assert_says(&error.to_string(), &format!("{cause} between its squares"));
    }
    load(
        &room::altered("map.rows = '@,O,r'\nterrain.grass.glyph = ','"),
        &[],
    );
}

#[test]
fn bad_use_is_shown_where_it_is() {
    assert_refused(
        "map.walls = [{ side = «'ne'» }]",
        "`ne` is no side of a square",
    );
    assert_refused("map.walls = [{ side = «[]» }]", "names no side");
    assert_refused("map.walls = [{ rows = «3», side = 'n' }]", "off the map");
    assert_refused("map.spaces = «'flor'»", "there is no terrain `flor`");
    assert_refused("creatures.ogre.turn.jump = «[1]»", "[rows, columns]");
    assert_refused(
        "creatures.ogre.turn = { step = 'n', «plus» = 'n' }",
        "does not go with `step`",
    );
}
