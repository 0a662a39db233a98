//! A fault in a file is shown where it is, once, with what would mend it.

use gridquest::{QuestFile, Setting};

use super::room::{self, Marked, ROOM, assert_says, refusal};

#[track_caller]
fn assert_fault(lines: &str, phrase: &str) {
    let marked = Marked::new(lines);
    let error = marked.file.load().map(drop).expect_err(lines);
    marked.assert_is_only(error.diagnostics(), phrase);
}

/// A fault in the ogre's turn.
#[track_caller]
fn assert_effect_fault(effect: &str, phrase: &str) {
    assert_fault(&format!("creatures.ogre.turn = {effect}"), phrase);
}

#[test]
fn a_fault_is_set_out_as_a_compiler_would() {
    let file = room::with(r#"creatures.ogre.turn = "hero.helth -= 1d6""#);
    let expected = r#"error: `hero` has no stat `helth`
  --> room.toml:13:29
   |
13 | creatures.ogre.turn = "hero.helth -= 1d6"
   |                             ^^^^^
   |
   = help: did you mean `health`?"#;
    assert_eq!(refusal(&file), expected);
}

#[test]
fn the_underline_finds_its_word_in_every_sort_of_string() {
    for effect in [
        r#"'hero.health -= «orge».health'"#,
        r#""hero.health\t-= \u0031 + «orge».health""#,
        "'''\nhero.health -=\n  «orge».health'''",
        "\"\"\"\nhero.health -= \\\n  «orge».health\"\"\"",
        r#"{ say = "Élan \"vital\": {{ {«orge».health} }}" }"#,
        "[\n  'let x = 1',\n  { if = 'x > 0 and beside(«orge»)', do = 'x = 2' },\n]",
    ] {
        assert_effect_fault(effect, "did you mean `ogre`?");
    }
}

#[test]
fn a_misspelt_word_is_answered_with_the_likely_one() {
    for (effect, meant) in [
        ("{ «wnader» = 'any' }", "wander"),
        ("{ step = «'nroth'» }", "north"),
        ("{ chase = '«hreo»' }", "hero"),
        ("{ chase = '«neerest»(rat)' }", "nearest"),
        ("{ wander = 'any', avoid = «'watr'» }", "water"),
        ("{ spawn = «'rats'», at = 'here' }", "rat"),
        ("{ change = 'here', into = «'glod'» }", "gold"),
        ("['let blow = 1', 'hero.health -= «blwo»']", "blow"),
        ("{ use = «'mual'» }\nroutines.maul = []", "maul"),
        (
            "{ end = «'lots'» }\nendings = [{ name = 'lost', result = 'loss' }]",
            "lost",
        ),
        ("'hero.health -= «dammage»'\nparams.damage = 1", "damage"),
    ] {
        assert_effect_fault(effect, &format!("did you mean `{meant}`?"));
    }
    assert_fault("rules = [{ on = «'turn_end'», do = [] }]", "`turn-end`?");
    assert_fault("endings = [{ name = 'a', result = «'lose'» }]", "`loss`?");
}

#[test]
fn an_unknown_key_is_an_error_in_every_table() {
    let player = "player.who = 'hero'\nactions = [{ name = 'wait' }]";
    for table in [
        "«zzz» = 1",
        "map.«zzz» = 1",
        "params.p = { value = 1, «zzz» = 1 }",
        "counters.c = { value = 1, «zzz» = 1 }",
        "terrain.ice = { glyph = '_', «zzz» = 1 }",
        "regions.den = { «zzz» = 1 }",
        "regions.den.parts = [{ «zzz» = 1 }]",
        "defaults.«zzz» = 1",
        "creatures.rat.tags = 'foe'\ntags.foe.«zzz» = 1",
        "creatures.rat.«zzz» = 1",
        "creatures.rat.stats.luck = { value = 1, «zzz» = 1 }",
        "creatures.rat.turn = { wander = 'any', «zzz» = 1 }",
        "routines.unused = { say = 'Hi', «zzz» = 1 }",
        "rules = [{ on = 'turn', do = [], «zzz» = 1 }]",
        "endings = [{ name = 'a', result = 'win', «zzz» = 1 }]",
        "reinforcements = [{ kind = 'rat', most = 1, at = 'floor', turns = 1, «zzz» = 1 }]",
        "player.who = 'hero'\nactions = [{ name = 'wait', «zzz» = 1 }]",
        &format!("{player}\nplayer.«zzz» = 1"),
        &format!("{player}\nplayer.script = [{{ action = 'wait', «zzz» = 1 }}]"),
        &format!("{player}\ncheats = {{ key = 'X', menu = [], «zzz» = 1 }}"),
        &format!(
            "{player}\ncheats = {{ key = 'X', menu = [{{ name = 'a', key = 'A', «zzz» = 1 }}] }}"
        ),
    ] {
        assert_fault(table, "has no key `zzz`");
    }
}

#[test]
fn a_misplaced_key_is_told_where_it_belongs() {
    assert_fault("[regions.den]\n«story» = 'Hi'", "belongs at the top");
    assert_fault("creatures.rat.«armour» = 2", "stats = { armour = ... }");
    assert_fault("«[rules]»\non = 'turn'", "[[with_double_brackets]]");
    assert_fault("creatures.rat.solid = «'yes'»", "true or false");
}

#[test]
fn a_faulty_expression_is_explained() {
    for (effect, phrase) in [
        ("'«rat».health -= 1'", "this is a group"),
        ("'hero.health -= «health»'", "as in `self.health`"),
        ("'hero.health -= «other».health'", "exists only in a rule"),
        ("'hero.health -= «it».health'", "exists only after `where`"),
        ("'hero.health -= «abs(1, 2)»'", "abs(number)"),
        ("{ chance = '«1 / 0»', do = [] }", "division by zero"),
        (
            "'hero.health -= «random(3, 1)»'",
            "no number from 3 up to 1",
        ),
        ("'hero.«row» = 1'", "use `teleport`"),
        ("'«luck» += 1'\nparams.luck = 1", "a parameter is fixed"),
        ("{ say = 'You roll {«1d6»}.' }", "a message"),
        ("{ say = 'An open «{» brace' }", "no partner"),
    ] {
        assert_effect_fault(effect, phrase);
    }
}

#[test]
fn a_faulty_effect_is_explained() {
    for (effect, phrase) in [
        ("{ say = 'Hi', «wander» = 'any' }", "does one thing"),
        ("«{ if = 'true' }»", "does not say what to do"),
        ("{ «spawn» = 'rat' }", "needs `at`"),
        ("{ wander = 'any', «blocked» = 'n' }", "does not go with"),
        ("{ say = 'Hi', «else» = [] }", "needs an `if` or a `chance`"),
        ("{ step = «'left'» }", "left is \"west\""),
        ("{ use = 'a' }\nroutines.a = { use = «'a'» }", "uses itself"),
    ] {
        assert_effect_fault(effect, phrase);
    }
}

#[test]
fn a_faulty_declaration_is_explained() {
    for (lines, phrase) in [
        ("counters.«wall» = 0", "already names the terrain on line 4"),
        ("counters.«hit-points» = 0", "join words with _"),
        ("counters.«d6» = 0", "does not look like dice"),
        (
            "counters.c = { value = «5», max = 3 }",
            "must start at 3 or less",
        ),
        (
            "counters.c = { value = «'1d6'», max = 'value' }",
            "must be a fixed number",
        ),
        (
            "defaults.stats.luck = { value = «0», min = 1 }",
            "must start at 1 or more",
        ),
        ("terrain.ice.glyph = «'~'»", "already the glyph"),
        ("creatures.rat.count = «3»", "`count` needs `start`"),
        (
            "creatures.imp = { glyph = '.', start = «'gold'» }",
            "and `shown`",
        ),
        (
            "rules = [{ on = «'meet'», who = 'rat', do = [] }]",
            "needs `with`",
        ),
    ] {
        assert_fault(lines, phrase);
    }
}

#[test]
fn a_title_cannot_be_empty() {
    assert_says(&refusal(&room::altered("title = ' '")), "cannot be empty");
}

#[test]
fn all_faults_come_in_one_pass_in_the_order_of_the_file() {
    let file = room::with(
        "measures.left = 'hero.helth'\n\
         creatures.ogre.turn = ['hero.health -= dmg + bonus', { step = 'up' }]\n\
         map.diagonal = false\n\
         counters.torch = '1 +'\n\
         endings = [{ name = 'rich', result = 'win', if = 'at(hero, glod)' }]",
    );
    let error = file.load().unwrap_err();
    let lines = error.diagnostics().iter().map(|d| d.position().unwrap().0);
    assert_eq!(
        Vec::from_iter(lines),
        [13, 14, 14, 14, 15, 16, 17],
        "{error}"
    );
}

#[test]
fn a_fault_has_no_echoes() {
    let uses = "creatures.ogre.turn = ['hero.health -= bite', 'hero.health -= bite']";
    assert_fault(&format!("params.bite = '«d»'\n{uses}"), "`d` is a name");
    assert_fault("defaults.turn = { chase = '«hreo»' }", "`hero`?");
    assert_effect_fault("['let x = «hreo»', 'x.health -= 1']", "`hero`?");
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let measures = (0..300).map(|index| format!("measures.m{index} = 'nothing'\n"));
    let error = room::with(&String::from_iter(measures)).load().unwrap_err();
    let (last, told) = error.diagnostics().split_last().unwrap();
    assert_eq!(told.len(), 100);
    assert_eq!(last.message(), "there are more faults than these");
}

#[test]
fn a_later_format_is_refused_for_that_alone() {
    let text = ROOM.replace("format = 1", "format = 2\nnovelty = true");
    let error = QuestFile::new("", &text).load().unwrap_err();
    let messages = Vec::from_iter(error.diagnostics().iter().map(|d| d.message()));
    assert_eq!(messages, ["this gridquest reads format 1, not format 2"]);
}

#[test]
fn a_faulty_setting_is_named() {
    let file = room::with(
        "params.rats = { value = 2, min = 1, max = 5 }\n\
         params.share = 1\n\
         counters.each = { value = 'share', min = 1 }\n\
         creatures.imp = { glyph = 'i', stats.health = { value = 3, max = 9 } }",
    );
    for (setting, phrase) in [
        ("rats=6", "`rats` must be a number that is 5 or less"),
        ("rat=1", "did you mean `rats`?"),
        ("share=0", "`each` must start at 1 or more"),
        ("hero.health=0", "must start at 1 or more, but this is 0"),
        ("hero.health=-1", "must start at 1 or more, but this is -1"),
        ("imp.health=10", "must start from 1 to 9, but this is 10"),
    ] {
        let settings: [Setting; 1] = [setting.parse().unwrap()];
        let error = file.load_with(&settings).unwrap_err().to_string();
        assert_says(&error, phrase);
        assert_says(&error, &format!("the setting `{setting}`"));
    }
}
