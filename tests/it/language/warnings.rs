//! The likely slips that `check` points out, and the sound quests that it leaves alone.

use gridquest::{Diagnostic, QuestFile};

use super::room::{self, Marked, assert_says};
use crate::support::{bundled, feed, gridquest, load};

const WIN: &str = "\n[[endings]]\nname = 'late'\nresult = 'win'\nif = 'turn > 3'";
const WALKER: &str = "player.who = 'hero'\n[[actions]]\ndirections = 'any'\ndo.step = 'ahead'\n";

#[track_caller]
fn assert_warning(lines: &str, phrase: &str) {
    let marked = Marked::new(&format!("{lines}{WIN}"));
    marked.assert_is_only(load(&marked.file, &[]).warnings(), phrase);
}

fn warnings(lines: &str) -> Vec<String> {
    let quest = load(&room::with(lines), &[]);
    quest.warnings().iter().map(Diagnostic::to_string).collect()
}

#[test]
fn no_bundled_quest_has_a_warning() {
    for name in QuestFile::bundled_names() {
        assert_eq!(bundled(name, &[]).warnings(), [], "{name}");
    }
}

#[test]
fn a_name_that_is_never_used() {
    for (lines, sort) in [
        ("params.«spare» = 1", "parameter"),
        ("counters.«spare» = 1", "counter"),
        ("regions.«spare».rows = 1", "region"),
        ("terrain.«spare».glyph = '_'", "terrain"),
        ("creatures.«spare».glyph = 's'", "kind"),
        ("routines.«spare» = []", "routine"),
    ] {
        assert_warning(lines, &format!("the {sort} `spare` is never used"));
    }
}

#[test]
fn a_tag_that_is_nearly_another() {
    let lines = "creatures.ogre.tags = 'monster'\ncreatures.rat.tags = ['small', «'monstr'»]\n\
        measures.left = 'count(monster)'";
    assert_warning(lines, "did you mean `monster`?");
}

#[test]
fn a_rule_that_can_never_fire() {
    let roaming = "defaults = { solid = true, turn = { wander = 'any' } }\n";
    for (setting, rule, reason) in [
        (
            "",
            "on = 'enter', who = 'ogre'",
            "no creature that it names moves",
        ),
        (
            "",
            "on = 'death', who = 'ogre'",
            "nothing changes the `health`",
        ),
        ("", "on = 'turn', if = '1 > 2'", "its `if` cannot hold"),
        ("", "on = 'turn', chance = 0", "its chance is 0"),
        (
            roaming,
            "on = 'enter', who = 'rat', where = 'wall'",
            "no creature can stand",
        ),
        (
            roaming,
            "on = 'meet', who = 'rat', with = 'ogre'",
            "solid creatures never share",
        ),
    ] {
        let lines = format!("{setting}rules = [«{{ {rule}, do.say = 'Hi' }}»]");
        assert_warning(&lines, &format!("this rule can never fire: {reason}"));
    }
}

#[test]
fn a_rule_for_a_kind_that_never_appears() {
    let rule = "rules = [{ on = 'turn', who = 'imp', do.say = 'Hi' }]";
    let told = warnings(&format!("creatures.imp.glyph = 'i'\n{rule}{WIN}"));
    assert_eq!(told.len(), 2, "{told:#?}");
    assert_says(&told[1], "no creature that it names ever appears");
}

#[test]
fn an_action_or_an_ending_that_can_never_happen() {
    let action = "player.who = 'hero'\nactions = [«{ name = 'fly', if = 'false' }»]";
    assert_warning(action, "this action is never on offer");
    let ending = "«[[endings]]»\nname = 'lost'\nresult = 'loss'";
    assert_warning(ending, "it has no `if`, and no `end` names it");
    let immortal = format!("{ending}\nif = 'not alive(hero)'");
    assert_warning(&immortal, "can never happen: its `if` cannot hold");
}

#[test]
fn solid_among_the_stats() {
    assert_warning("creatures.rat.stats.«solid» = true", "makes nobody solid");
}

#[test]
fn a_key_or_a_name_that_hides_a_direction() {
    for (lines, way) in [
        ("[[actions]]\nname = 'shoot'\nkey = «'S'»", "south"),
        ("[[actions]]\nname = «'ne'»", "north-east"),
        ("[cheats]\nkey = «'w'»\nmenu = []", "west"),
    ] {
        assert_warning(&format!("{WALKER}{lines}"), &format!("not the move {way}"));
    }
}

#[test]
fn a_key_hides_nothing_where_there_is_no_such_move() {
    let sideways = WALKER.replace("'any'", "['east', 'west']");
    let lines = format!("{sideways}[[actions]]\nname = 'shoot'\nkey = 'S'{WIN}");
    assert_eq!(warnings(&lines), [""; 0]);
}

#[test]
fn no_way_to_win() {
    let rich = "[[endings]]\nname = 'rich'\nresult = 'win'\nif = 'at(hero, gold)'\n";
    let by_cheating = format!(
        "player.who = 'hero'\nactions = [{{ name = 'wait' }}]\n{rich}[cheats]\nkey = 'X'\n\
         menu = [{{ name = 'win', key = 'W', do = {{ who = 'hero', teleport = 'gold' }} }}]"
    );
    for lines in ["", &WIN.replace("'win'", "'loss'"), rich, &by_cheating] {
        assert_says(&warnings(lines).concat(), "there is no way to win");
    }
    assert_eq!(warnings(&format!("{WALKER}{rich}")), [""; 0]);
}

#[test]
fn a_rule_that_a_parameter_switches_off_is_no_slip() {
    let rules = "params = { hard = false, luck = 0 }\n\
        rules = [{ on = 'turn', if = 'hard', do = [] }, { on = 'turn', chance = 'luck', do = [] }]";
    assert_eq!(warnings(&format!("{rules}{WIN}")), [""; 0]);
}

#[test]
fn check_shows_a_warning_and_still_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.toml");
    std::fs::write(&path, room::with(&format!("params.spare = 7{WIN}")).text()).unwrap();
    let ran = feed(gridquest(&["check", path.to_str().unwrap()]), "");
    let told = format!("{}{}", ran.stderr, ran.stdout);
    assert_eq!(ran.status, Some(0), "{told}");
    assert_says(&told, "warning: the parameter `spare` is never used");
}
