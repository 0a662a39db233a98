//! Quests that run, but not as their authors mean, and the sound ones that look like them.

use gridquest::{Diagnostic, QuestFile, Scenario, Simulation};

use super::room::{self, Marked, assert_says};
use crate::support::{feed, gridquest, load, quest};

const WIN: &str = "\n[[endings]]\nname = 'late'\nresult = 'win'\nif = 'turn > 30'";

/// The room with `lines` has one warning, which says `phrase` of what is marked.
#[track_caller]
fn assert_warning(lines: &str, phrase: &str) {
    let marked = Marked::new(&format!("{lines}{WIN}"));
    marked.assert_is_only(load(&marked.file, &[]).warnings(), phrase);
}

#[track_caller]
fn assert_sound(lines: &str) {
    let quest = load(&room::with(&format!("{lines}{WIN}")), &[]);
    assert_eq!(told(quest.warnings()), "", "\n{lines}");
}

fn told(warnings: &[Diagnostic]) -> String {
    warnings.iter().map(Diagnostic::to_string).collect()
}

fn ending(condition: &str) -> String {
    format!("\n[[endings]]\nname = 'over'\nresult = 'loss'\nif = {condition}")
}

fn ogre(turn: &str) -> String {
    format!("creatures.ogre.turn = {turn}\n")
}

/// The mean of each measure.
fn means(text: &str) -> Vec<f64> {
    let scenario = Scenario::new(&quest(text));
    let odds = Simulation::new(&scenario, 1).runs(20_000).run().unwrap();
    odds.measures.iter().map(|it| it.value.mean).collect()
}

const TEN_TURNS: &str = r#"
format = 1
title = "Ten turns"
counters = { n = 0 }
map = { rows = ["."] }
rules = [{ on = "turn", do = "n += 1" }]
endings = [{ name = "over", result = "win", if = "turn == 10" }]
measures = { n = "n" }
"#;

#[test]
fn an_early_ending_keeps_its_meaning_and_its_remedy_works() {
    assert_says(&told(quest(TEN_TURNS).warnings()), "write `turn > 10`");
    let mended = TEN_TURNS.replace("turn == 10", "turn > 10");
    assert_eq!([means(TEN_TURNS), means(&mended)], [[9.0], [10.0]]);
    assert_eq!(quest(&mended).warnings(), []);
}

#[test]
fn an_ending_that_holds_as_its_turn_begins() {
    for (condition, mended) in [
        ("'«turn >= 10»'", "turn > 10"),
        ("'«10 <= turn»'", "10 < turn"),
        ("'alive(ogre) and «turn == 2 * 5»'", "turn > 2 * 5"),
        ("'at(hero, floor) and «turn == 10»'", "turn > 10"),
        ("'at(hero, water) or «turn >= 10»'", "turn > 10"),
        ("'not «turn < 10»'", "turn <= 10"),
        ("'«hero.health - turn <= 0»'", "hero.health - turn < 0"),
    ] {
        assert_warning(&ending(condition), &format!("write `{mended}`"));
    }
    for condition in [
        "'turn > 10'",
        "'not turn <= 10'",
        "'turn - 1 == 10'",
        "'turn <= 10 and alive(ogre)'",
        "'turn >= 10 and at(hero, floor)'",
    ] {
        assert_sound(&ending(condition));
    }
}

const LOOT: &str = r#"
format = 1
title = "Loot"
counters = { k = 0 }
map = { rows = ["."] }
rules = [{ on = "start", do = [{ first = [
  { chance = "60%", do = "k = 1" }, { chance = "30%", do = "k = 2" }, { chance = "10%", do = "k = 3" },
] }] }]
endings = [{ name = "over", result = "win", if = "turn > 0" }]
measures = { a = "k == 1", b = "k == 2", c = "k == 3", nothing = "k == 0" }
"#;

#[test]
fn a_loot_table_keeps_its_meaning_and_its_remedy_works() {
    let warning = told(quest(LOOT).warnings());
    assert_says(
        &warning,
        "60%, 12% and 2.8% of the time, and none of them 25.2%",
    );
    assert_says(&warning, r#""let roll = 1d100""#);
    let mut mended = LOOT.replace("[{ first", r#"["let roll = 1d100", { first"#);
    for (chance, most) in [(60, 60), (30, 90), (10, 100)] {
        let test = format!(r#"if = "roll <= {most}""#);
        assert_says(&warning, &test);
        mended = mended.replace(&format!(r#"chance = "{chance}%""#), &test);
    }
    assert_eq!(quest(&mended).warnings(), []);
    for (text, shares) in [
        (LOOT, [0.6, 0.12, 0.028, 0.252]),
        (&mended, [0.6, 0.3, 0.1, 0.0]),
    ] {
        for (mean, share) in means(text).into_iter().zip(shares) {
            assert!((mean - share).abs() < 0.015, "{mean}, not {share}");
        }
    }
}

/// The ogre does the first of some entries, each with one of `guards`.
fn table(guards: &[&str]) -> String {
    let entry = |(k, guard)| format!("{{ do = 'k = {k}', {guard} }}");
    let entries = Vec::from_iter(guards.iter().enumerate().map(entry));
    format!(
        "counters.k = 0\n{}",
        ogre(&format!("{{ first = [{}] }}", entries.join(", ")))
    )
}

#[test]
fn entries_that_read_as_shares_of_one_roll() {
    let whole = ["chance = «'1/3'»", "chance = '1/3'", "chance = '1/3'"];
    assert_warning(&table(&whole), "let roll = 1d3");
    let nearly = ["chance = «0.33»", "chance = 0.33", "chance = 0.33"];
    assert_warning(&table(&nearly), "33%, 22.11% and 14.81%");
    let with_the_rest = ["chance = «'60%'»", "chance = '30%'", "if = true"];
    assert_warning(&table(&with_the_rest), "60% and 12%");
    let after_another = ["if = 'k > 5'", "chance = «0.5»", "chance = 0.5"];
    assert_warning(&table(&after_another), "50% and 25%");
    let dice = ["if = '1d6 <= 3'", "if = «'1d6 <= 5'»"];
    assert_warning(&table(&dice), "rolls its dice afresh");
    let chained = "{ chance = «0.7», say = 'A', else = { chance = 0.3, say = 'B' } }";
    assert_warning(&ogre(chained), "70% and 9%");
    let separate = "[{ chance = «0.7», do = 'k = 1' }, { chance = 0.3, do = 'k = 2' }]";
    assert_warning(
        &format!("counters.k = 0\n{}", ogre(separate)),
        "each is rolled by itself",
    );
}

#[test]
fn chances_that_are_meant_to_be_tried_in_turn() {
    for guards in [
        &["chance = '60%'", "chance = '75%'", "if = true"][..],
        &["chance = '60%'", "chance = '75%'", "chance = '100%'"],
        &["chance = '1/3'", "chance = '1/2'", "if = true"],
        &["chance = '10%'", "chance = '1/3'"],
        &["chance = 0.5", "chance = 0.5", "if = true"],
        &["if = 'k > 0', chance = 0.5", "chance = 0.5"],
        &["if = '1d20 >= 12'", "if = '1d20 >= 12'"],
    ] {
        assert_sound(&table(guards));
    }
    let moods = "{ chance = 0.1, say = 'Roar' }, { chance = 0.3, chase = 'hero' }";
    assert_sound(&ogre(&format!(
        "{{ first = [{moods}, {{ wander = 'any' }}] }}"
    )));
}

const FUNGUS: &str = r#"
format = 1
title = "A feeble fungus"
map.rows = "@f"
creatures.hero = { glyph = "@", stats = { health = 10 } }
creatures.fungus = { glyph = "f", turn = "hero.health -= 1d8-4" }
endings = [{ name = "over", result = "win", if = "turn > 1" }]
measures = { healed = "hero.health > 10" }
"#;

#[test]
fn negative_damage_keeps_its_meaning_and_its_remedy_works() {
    assert_says(&told(quest(FUNGUS).warnings()), "`max(0, 1d8-4)`");
    assert!((means(FUNGUS)[0] - 0.375).abs() < 0.015);
    let mended = FUNGUS.replace("1d8-4", "max(0, 1d8-4)");
    assert_eq!(means(&mended), [0.0]);
    assert_eq!(quest(&mended).warnings(), []);
}

const ARMED: &str = "defaults.stats = { strength = 3, armour = 2, bite = { roll = '1d4 - 2' } }\n";

#[test]
fn a_blow_that_can_heal() {
    for (turn, phrase) in [
        (
            "'hero.health -= «1d6 - hero.armour»'",
            "can be -1, and then this raises `health`",
        ),
        ("'hero.health -= «self.bite»'", "can be -1"),
        ("'hero.health = «hero.health - (1d4 - 3)»'", "can be -2"),
        (
            "['let blow = 1d8 - 4', 'hero.health -= «2 * blow»']",
            "can be -6",
        ),
        (
            "{ each = 'rat', do = 'it.health -= «1d4 - self.strength»' }",
            "can be -2",
        ),
        (
            "{ if = '1d20 >= hero.armour', do = 'hero.health -= «1d4 - hero.armour»' }",
            "can be -1",
        ),
        (
            "['hero.health -= «self.strength - hero.armour»', 'hero.armour += 2']",
            "can be -1",
        ),
        ("'hero.strength -= «1d4 - 2»'", "raises `strength`"),
        ("'self.health += «1d4 - 2»'", "lowers `health`"),
    ] {
        assert_warning(&format!("{ARMED}{}", ogre(turn)), phrase);
    }
    let fight = "creatures.rat.stats.strength = 1\n[[rules]]\non = 'meet'\nwho = 'anyone'\n\
        with = 'hero'\ndo = 'other.health -= «self.strength - other.armour»'";
    assert_warning(
        &format!("{ARMED}defaults.turn.wander = 'any'\n{fight}"),
        "can be -1",
    );
}

#[test]
fn a_blow_that_is_kept_from_healing() {
    for turn in [
        "'hero.health -= 1d6 - 1'",
        "'hero.health -= self.strength - hero.armour'",
        "'hero.health -= max(1, self.bite)'",
        "'hero.health -= abs(self.bite)'",
        "'hero.health -= hero.health - 1'",
        "'hero.health -= 3 - distance(hero)'",
        "'hero.health += random(-2, 2)'",
        "['let blow = self.bite', { if = 'blow > 0', do = 'hero.health -= blow' }]",
        "['let blow = self.bite', 'hero.health -= if(blow > 0, blow, 0)']",
        "['let blow = self.bite', 'blow = max(blow, 0)', 'hero.health -= blow']",
        "['let blow = self.bite', { if = 'blow < 0', do = 'blow = 0' }, 'hero.health -= blow']",
        "['let a = 1d6', { first = [{ if = 'a <= hero.armour', say = 'Clang' }, 'hero.health -= a - hero.armour'] }]",
        "{ each = 'anyone where it.health < 4', do = 'it.health -= 4 - it.health' }",
        "{ each = 'anyone', if = 'is(it, rat)', do = 'it.health -= 4 - it.health' }",
    ] {
        assert_sound(&format!("{ARMED}{}", ogre(turn)));
    }
    let later = "counters.power = 0\nrules = [{ on = 'start', do = 'power = 2d6' }]\n";
    assert_sound(&format!("{later}{}", ogre("'hero.health -= power - 2'")));
}

#[test]
fn a_kind_whose_heading_comes_after_its_stats() {
    let file = |tables: [&str; 3]| {
        let head = "format = 1\ntitle = 'Cave'\nmap.rows = '@T'\ndefaults.turn.wander = 'any'";
        quest(&format!("{head}\n{}{WIN}", tables.join("\n")))
    };
    let (stats, hero) = (
        "[creatures.hero.stats]\nhealth = 10",
        "[creatures.hero]\nglyph = '@'",
    );
    let troll = "[creatures.troll]\nglyph = 'T'";
    let slip = file([stats, troll, hero]);
    assert_eq!(Vec::from_iter(slip.kinds()), ["troll", "hero"]);
    let warning = told(slip.warnings());
    assert_says(
        &warning,
        "`hero` is named before `troll`, but comes after it",
    );
    assert_says(&warning, "move this table above line 5");
    for tables in [
        [hero, stats, troll],
        [hero, troll, stats],
        [stats, hero, troll],
    ] {
        let mended = file(tables);
        assert_eq!(Vec::from_iter(mended.kinds()), ["hero", "troll"]);
        assert_eq!(mended.warnings(), []);
    }
    assert_eq!(file([troll, hero, stats]).warnings(), []);
    assert_eq!(
        file([stats, &format!("{troll}\nturn = []"), hero]).warnings(),
        []
    );
}

#[test]
fn the_maze_is_warned_of_unless_its_lives_stop_at_0() {
    let maze = QuestFile::bundled("maze-chase").unwrap();
    let unbounded = maze.text().replace("{ value = 3, min = 0 }", "3");
    let warning = told(quest(&unbounded).warnings());
    assert_says(&warning, "`chomper.lives` can step over 0");
    assert_says(
        &warning,
        "write `chomper.lives <= 0`, or declare `lives` with `min = 0`",
    );
    assert_eq!(
        quest(&unbounded.replace("lives == 0", "lives <= 0")).warnings(),
        []
    );
}

const TEN: &str = "counters.n = 10\n";
const ROAMING: &str = "creatures.rat.turn.wander = 'any'\n";

fn rule(keys: &str) -> String {
    format!("[[rules]]\n{}\n", keys.replace("; ", "\n"))
}

#[test]
fn an_ending_that_a_number_can_step_over() {
    let (long, twice) = ("by more than is left", "a second time");
    let bite = rule("on = 'meet'; who = 'hero'; with = 'rat'; do = 'n -= 1'");
    let trap = rule("on = 'enter'; who = 'hero'; do = 'n -= 1'");
    let blow = rule("on = 'meet'; who = 'hero'; with = 'ogre'; do = 'n -= 1'");
    for (lines, how) in [
        (ogre("'n -= 1d6'"), long),
        (ogre("'n -= 3'"), long),
        (ogre("'n = n - 3'"), long),
        (ogre("{ if = 'n > 0', do = 'n -= 3' }"), long),
        (ogre("'n -= count(rat)'"), long),
        (
            ogre("{ chance = 0.5, do = 'n -= 1', else = 'n -= 5' }"),
            long,
        ),
        (ogre("['n -= 1', { chance = 0.5, do = 'n -= 1' }]"), twice),
        (
            ogre("[{ chance = 0.5, do = 'n -= 1' }, { chance = 0.4, do = 'n -= 1' }]"),
            twice,
        ),
        (ogre("{ times = '1d3', do = 'n -= 1' }"), twice),
        (ogre("{ each = 'rat', chance = 0.5, do = 'n -= 1' }"), twice),
        (
            rule("on = 'turn'; who = 'rat'; chance = 0.5; do = 'n -= 1'"),
            twice,
        ),
        (format!("{ROAMING}{bite}"), twice),
        (format!("defaults.turn.wander = 'any'\n{trap}{blow}"), twice),
    ] {
        assert_warning(&format!("{TEN}{lines}{}", ending("«'n == 0'»")), how);
    }
    let rising = format!("{TEN}{}", ogre("'n += 1d6'"));
    let condition = ending("«'at(hero, water) or 20 == n'»");
    assert_warning(&format!("{rising}{condition}"), "write `n >= 20`");
    let wounded = ogre("'hero.health -= 1d6'") + &ending("«'hero.health == 1'»");
    assert_warning(&wounded, "write `hero.health <= 1`");
}

#[test]
fn an_ending_that_a_number_cannot_miss() {
    let meeting = |effects| {
        rule(&format!(
            "on = 'meet'; who = 'hero'; with = 'rat'; do = {effects}"
        ))
    };
    let bust = "[[endings]]\nname = 'bust'\nresult = 'loss'\nif = 'n < 0'";
    for lines in [
        ogre("'n -= 1'"),
        ogre("'n -= 5'"),
        ogre("'n -= beside(hero)'"),
        ogre("{ chance = 0.5, do = 'n -= 1', else = 'n += 1d6' }"),
        ogre("'n = max(0, n - 1d6)'"),
        ogre("'n -= min(n, 1d6)'"),
        ogre("['let roll = 1d6', 'n -= if(roll <= n, roll, 0)']"),
        ogre("['n -= 1d6', { if = 'n < 0', do = 'n = 0' }]"),
        ogre("['let roll = 1d6', { if = 'roll <= n', do = 'n -= roll' }]"),
        ogre("{ each = 'rat', if = 'n > 0', do = 'n -= 1' }"),
        ogre("{ chance = 0.5, do = 'n -= 1', else = 'n -= 1' }"),
        ogre("[{ if = 'at(water)', do = 'n -= 1' }, { if = 'at(floor)', do = 'n -= 1' }]"),
        ogre("'n -= 1d6'") + bust,
        ogre("'n -= 1d2'") + &bust.replace("n < 0", "n == -1"),
        "creatures.rat.turn = 'n -= 1'".into(),
        format!(
            "creatures.hero.turn.wander = 'any'\n{}",
            meeting("'n -= 1'")
        ),
        format!("{ROAMING}{}", meeting("['n -= 5', { remove = 'other' }]")),
    ] {
        assert_sound(&format!("{TEN}{lines}{}", ending("'n == 0'")));
    }
    let bounded = "counters.n = { value = 10, min = 0 }\n";
    assert_sound(&format!(
        "{bounded}{}{}",
        ogre("'n -= 1d6'"),
        ending("'n == 0'")
    ));
    assert_sound(&(ogre("'hero.health -= 1d6'") + &ending("'hero.health == 0'")));
    let graded = ending("'turn > 30 and n == 0'");
    assert_sound(&format!("{TEN}{}{graded}", ogre("'n -= 1d6'")));
}

#[test]
fn every_command_that_measures_shows_the_warnings_once() {
    let folder = tempfile::tempdir().unwrap();
    let help = "creatures.cat.glyph = 'c'\n\
        reinforcements = [{ kind = 'cat', most = 1, at = 'floor', turns = 1 }]";
    std::fs::write(folder.path().join("q.toml"), format!("{TEN_TURNS}{help}")).unwrap();
    for words in [
        "check q.toml",
        "simulate q.toml --runs 10 --json",
        "sweep q.toml --vary n=0..2 --runs 10",
        "tune q.toml --vary n=0..2 --target 1 --runs 10",
        "plan q.toml --effort 10000",
        "solve q.toml",
    ] {
        let mut command = gridquest(&Vec::from_iter(words.split(' ')));
        command.current_dir(&folder);
        let ran = feed(command, "");
        assert_eq!(
            ran.stderr.matches("write `turn > 10`").count(),
            1,
            "{words}"
        );
        assert!(!ran.success().contains("turn > 10"), "{words}");
    }
}
