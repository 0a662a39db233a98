//! Each stated limit can be reached, and one more is refused in so many words.

use gridquest::{Game, QuestFile, Scenario, Square};

use super::room::{self, ROOM, assert_says, play, refusal};
use crate::support::load;

/// What `file` makes of `most` loads, and of one more is refused.
#[track_caller]
fn assert_limit(most: usize, phrase: &str, file: impl Fn(usize) -> QuestFile) {
    load(&file(most), &[]);
    let refusal = refusal(&file(most + 1));
    assert_says(&refusal, "limit");
    assert_says(&refusal, phrase);
    assert!(refusal.len() < 2_000, "{refusal}");
}

/// As [`assert_limit`], of a turn that is played.
#[track_caller]
fn assert_running_limit(most: usize, phrase: &str, lines: impl Fn(usize) -> String) {
    let played = |size| play(&load(&room::with(&lines(size)), &[]), 1, 0).map(drop);
    played(most).unwrap();
    assert_says(&played(most + 1).unwrap_err().to_string(), phrase);
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn glyph(index: usize) -> char {
    char::from_u32(0x4E00 + index as u32).unwrap()
}

fn field(rows: usize, cols: usize, lines: &str) -> QuestFile {
    let map = format!("{}\n", ".".repeat(cols)).repeat(rows);
    let text = format!("format = 1\ntitle = 'Field'\nmap.rows = '''\n{map}'''\n{lines}");
    QuestFile::new("field.toml", &text)
}

fn ogre_turn(effects: &str) -> QuestFile {
    room::with(&format!("creatures.ogre.turn = {effects}"))
}

#[test]
fn thin_walls_have_a_limit() {
    assert_limit(80, "thin walls", |entries| {
        let walls = each(entries, |_| "{ side = 'north' },".into());
        field(100, 1000, &format!("map.walls = [{walls}]"))
    });
}

#[test]
fn ten_thousand_creatures_play_on_a_map_of_a_million_squares() {
    let lines = "creatures.hound = { glyph = 'h', start = [0, 0], turn.seek = [999, 999] }
        creatures.sheep = { glyph = 's', start = 'floor', count = 10000, solid = true, turn.wander = 'any' }";
    let (game, _) = play(&load(&field(1000, 1000, lines), &[]), 5, 0).unwrap();
    let creatures = game.creatures();
    assert_eq!(creatures[0].square, Square::new(5, 5));
    let mut flock = Vec::from_iter(creatures[1..].iter().map(|c| (c.square.row, c.square.col)));
    flock.sort_unstable();
    flock.dedup();
    assert_eq!(flock.len(), 10_000);
}

#[test]
fn the_size_of_a_file() {
    assert_limit(16 << 20, "16 MiB", |bytes| {
        room::with(&"#".repeat(bytes - ROOM.len() - 1))
    });
    let blank = |bytes| room::with(&" ".repeat(bytes));
    load(&blank((2 << 20) - ROOM.len()), &[]);
    assert_says(&refusal(&blank(2 << 20)), "2 MiB");
}

#[test]
fn the_length_of_text_and_names() {
    assert_limit(50_000, "50000", |n| {
        room::with(&format!("story = '{}'", "é".repeat(n)))
    });
    assert_limit(100, "100", |n| {
        room::with(&format!("params.{} = 1", "p".repeat(n)))
    });
}

#[test]
fn the_sides_of_a_map() {
    assert_limit(2_000, "rows", |rows| field(rows, 1, ""));
    assert_limit(2_000, "columns", |cols| field(1, cols, ""));
    let quest = load(
        &field(
            2_000,
            2_000,
            "creatures.ant = { glyph = 'a', start = [1999, 1999] }",
        ),
        &[],
    );
    let (game, _) = play(&quest, 1, 0).unwrap();
    assert_eq!(game.creatures()[0].square, Square::new(1999, 1999));
}

#[test]
fn the_number_of_each_thing_declared() {
    let declare = |n, line: fn(usize) -> String| field(1, 1, &each(n, |i| line(i) + "\n"));
    assert_limit(64, "kinds", |n| {
        declare(n, |i| {
            format!("creatures.k{i} = {{ glyph = 'k', start = 'floor' }}")
        })
    });
    assert_limit(200, "terrains", |n| {
        declare(n, |i| format!("terrain.t{i}.glyph = '{}'", glyph(i)))
    });
    assert_limit(200, "regions", |n| {
        declare(n, |i| format!("regions.r{i}.rows = 0"))
    });
    assert_limit(1_000, "entries", |n| {
        declare(n, |i| format!("counters.c{i} = 0"))
    });
    assert_limit(200, "tags", |n| {
        room::with(&format!(
            "creatures.rat.tags = [{}]",
            each(n, |i| format!("'t{i}',"))
        ))
    });
    // `health` is one.
    assert_limit(99, "stats", |n| {
        room::with(&each(n, |i| format!("defaults.stats.s{i} = 0\n")))
    });
}

#[test]
fn the_squares_of_all_regions() {
    assert_limit(64, "squares in regions", |regions| {
        field(
            500,
            500,
            &each(regions, |i| format!("regions.r{i}.rows = '0..499'\n")),
        )
    });
}

#[test]
fn the_number_of_creatures() {
    let swarm = |n| {
        field(
            9,
            9,
            &format!("creatures.fly = {{ glyph = 'f', start = 'floor', count = {n} }}"),
        )
    };
    assert_limit(30_000, "creatures", swarm);
    let mut game = Game::new(&Scenario::new(&load(&swarm(30_000), &[])), 1, 0);
    game.advance(&mut ()).unwrap();
    assert_eq!(game.creatures().len(), 30_000);
    // The room has four of its own.
    assert_running_limit(29_996, "more creatures than the limit of 30000", |n| {
        format!("creatures.ogre.turn = {{ times = {n}, spawn = 'rat', at = 'floor' }}")
    });
    // One that left in an earlier turn takes no place.
    assert_running_limit(29_997, "more creatures than the limit of 30000", |n| {
        format!(
            "rules = [{{ on = 'start', do.remove = 'hero' }}]\n\
             creatures.ogre.turn = {{ times = {n}, spawn = 'rat', at = 'floor' }}"
        )
    });
}

#[test]
fn the_depth_of_an_expression() {
    let measure = |text: String| room::with(&format!("measures.m = '{text}'"));
    for (open, close) in [
        ("(", ")"),
        ("abs(", ")"),
        ("-", ""),
        ("not ", ""),
        ("", " + turn"),
    ] {
        let nested = |n| measure(format!("{}turn{}", open.repeat(n), close.repeat(n)));
        assert_limit(99, "100 levels", nested);
        assert_says(&refusal(&nested(7_000)), "100 levels");
    }
}

#[test]
fn the_depth_of_effects_and_of_lists() {
    assert_limit(20, "effects inside effects", |n| {
        ogre_turn(&format!(
            "{}'let x = 1'{}",
            "{ do = ".repeat(n - 1),
            " }".repeat(n - 1)
        ))
    });
    for depth in [65, 100, 100_000] {
        let lists = format!("{}{}", "[".repeat(depth), "]".repeat(depth));
        assert_says(&refusal(&ogre_turn(&lists)), "limit of 64");
        let keys = format!("{}a = 1", "a.".repeat(depth));
        assert_says(&refusal(&room::with(&keys)), "limit of 64");
    }
}

#[test]
fn routines_that_multiply() {
    let tenfold = |levels| {
        let uses = |i: usize| {
            format!(
                "routines.r{} = [{}]\n",
                i + 1,
                format!("{{ use = 'r{i}' }},").repeat(10)
            )
        };
        let routines = each(levels, uses);
        ogre_turn(&format!(
            "{{ use = 'r{levels}' }}\nroutines.r0 = 'let x = 1'\n{routines}"
        ))
    };
    assert_limit(5, "effects and terms", tenfold);
    assert_says(&refusal(&tenfold(18)), "effects and terms");
}

#[test]
fn names_in_use_and_directions() {
    // `self` and `other` are two.
    assert_limit(30, "names in use", |n| {
        ogre_turn(&format!("[{}]", each(n, |i| format!("'let v{i} = 1',"))))
    });
    assert_limit(100, "directions", |n| {
        ogre_turn(&format!("{{ patrol = [{}] }}", "'n',".repeat(n)))
    });
}

#[test]
fn dice() {
    assert_limit(1_000, "1000 dice", |n| {
        ogre_turn(&format!("'let x = {n}d6'"))
    });
    assert_limit(1_000_000, "1000000 sides", |n| {
        ogre_turn(&format!("'let x = d{n}'"))
    });
    assert_running_limit(1_000, "1001 dice", |n| {
        format!("creatures.ogre.turn = 'let x = roll({n} * turn, 1000000)'")
    });
    assert_running_limit(1_000_000, "1000001 sides", |n| {
        format!("creatures.ogre.turn = 'let x = roll(1, {n} * turn)'")
    });
}

#[test]
fn rules_that_set_off_rules() {
    assert_running_limit(100, "limit of 100 deep, in the rule \"bounce\"", |depth| {
        format!(
            "counters.depth = 0\ncreatures.ogre.turn.wander = 'any'\n\
             [[rules]]\nname = 'bounce'\non = 'enter'\nwho = 'ogre'\n\
             do = ['depth += 1', {{ if = 'depth < {depth}', wander = 'any' }}]"
        )
    });
}

#[test]
fn the_work_of_one_turn() {
    let repeat = |times: u32| load(&ogre_turn(&format!("{{ times = {times}, do = [] }}")), &[]);
    assert_eq!(play(&repeat(1_000_000), 2, 0).unwrap().0.turn(), 2);
    let fault = play(&repeat(2_000_000_000), 1, 0).map(drop).unwrap_err();
    assert_says(
        &fault.to_string(),
        "more than the limit of 1000000000 steps",
    );
}
