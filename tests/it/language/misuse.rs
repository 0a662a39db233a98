//! Dice, tables, formulas, routines and sides that are written wrongly, and the way that is shown.

use super::room::{self, Marked, assert_says, refusal};
use crate::support::load;

#[track_caller]
fn assert_faults(setting: &str, cases: &[(&str, &str)]) {
    for (lines, phrase) in cases {
        let marked = Marked::new(&setting.replace("...", lines));
        let error = marked.file.load().map(drop).expect_err(lines);
        marked.assert_is_only(error.diagnostics(), phrase);
    }
}

#[test]
fn dice_of_other_tools_get_help() {
    let cases = [
        ("'x = «1d6x10»'", "write 1d6 * 10"),
        ("'x = «d6x10»'", "write d6 * 10"),
        ("'x = «2d6r1»'", "4d6kh3"),
        ("'x = «2d»(x)'", "roll(2, sides)"),
        ("'x = «round»(x / 2)'", "(2 * a + b) / (2 * b)"),
        ("'let «d1» = 1d6'", "write die1"),
        ("'x = count(«3d6!» >= 5)'", "only plain dice"),
        ("'x = «2d6kh3»'", "keeps more dice than it rolls"),
        ("'x = «2d6dl2»'", "keeps none"),
        ("'x = «3d1!»'", "cannot explode"),
        ("'x = «1001d6!»'", "the limit of a roll"),
        ("{ say = '{«4dF»}' }", "may roll no dice"),
    ];
    assert_faults("counters.x = 0\ncreatures.ogre.turn = ...", &cases);
}

#[test]
fn lists_picks_and_decks() {
    let cases = [
        ("'x = «cost»'", "write cost[0]"),
        ("'x = cost[«2»]'", "has the entries 0 to 1"),
        ("'x = «cots»[0]'", "did you mean `cost`?"),
        ("'x = «[»1, 2][0]'", "goes under [lists]"),
        ("'x = «cards»'", "write draw(cards)"),
        ("'x = draw(«cost»)'", "is a list, not a deck"),
        ("'x = if(x, «draw(cards)», 0)'", "let card = draw(deck)"),
        ("{ if = '«draw(cards)» > 1', do = [] }", "cannot stand here"),
        ("{ shuffle = «'crads'» }", "did you mean `cards`?"),
        ("{ «weight» = 2, do = [] }", "only in an entry of `pick`"),
        ("{ pick = [{ «chance» = 0.5, do = [] }] }", "has a `weight`"),
        ("{ pick = [{ weight = '«-1»', do = [] }] }", "below 0"),
        (
            "{ pick = [{ weight = '«x / 2»', do = [] }] }",
            "would round down",
        ),
        (
            "{ pick = «[{ weight = 1e-10, do = [] }, 'x = 1']» }",
            "9 digits",
        ),
    ];
    let names = "counters.x = 0\nlists.cost = [1, 2]\ndecks.cards = [1, 2]";
    assert_faults(&format!("{names}\ncreatures.ogre.turn = ..."), &cases);
    let declarations = [
        ("lists.cost = «[]»", "at least one entry"),
        ("lists.cost = ['«turn»']", "only parameters"),
        ("decks.«cards» = []", "a deck has from 1"),
        (
            "decks.«cards» = { 1 = 2, joker = 1 }",
            "all numbers, or all words",
        ),
        ("decks.cards = { ace = «-1» }", "below 0"),
    ];
    assert_faults("...", &declarations);
}

#[test]
fn formulas_stats_and_words() {
    let cases = [
        (
            "formulas = { a = 'b', b = '1 + «a»' }\nmeasures.m = 'a'",
            "worked out from itself",
        ),
        (
            "formulas.a = '«self».health'\nmeasures.m = 'a'",
            "no `self` here",
        ),
        (
            "creatures.ogre.stats.a = 'self.«a» + 1'",
            "worked out from itself",
        ),
        (
            "creatures.ogre.stats.a.formula = 'self.«a»'",
            "worked out from itself",
        ),
        (
            "creatures.ogre.stats.a.formula = '«1d6»'\nmeasures.m = 'ogre.a'",
            "may roll no dice",
        ),
        (
            "creatures.ogre.stats.a.formula = 1\ncreatures.ogre.turn = 'self.«a» = 2'",
            "is a `formula`",
        ),
        (
            "counters.sky = { value = 0, words = ['day', 'night'] }\nmeasures.m = 'sky == «nihgt»'",
            "did you mean `night`?",
        ),
        (
            "counters.x = 0\ncreatures.ogre.turn.say = '{«x.word»}'",
            "has no `words`",
        ),
        (
            "creatures.imp = { glyph = 'i', start = 'gold', count = '«turn»' }",
            "only parameters",
        ),
        (
            "creatures.imp = { glyph = 'i', start = 'gold', count = «'1d30000'» }",
            "too many creatures",
        ),
        (
            "creatures.ogre.turn.reward = 'sum(rat, «it.health / 4»)'",
            "would round down",
        ),
    ];
    assert_faults("...", &cases);
}

#[test]
fn routines_with_arguments() {
    let cases = [
        ("{ use = «'hit'» }", "is used as hit(foe, n)"),
        ("{ use = «'hit(hero)'» }", "is used as hit(foe, n)"),
        ("{ use = «'rest(1)'» }", "takes no arguments"),
        ("{ use = 'hit(«rat», 1)' }", "one creature or one square"),
        ("{ «takes» = 'n', do = [] }", "only at the top of a routine"),
    ];
    let routines =
        "routines = { hit = { takes = ['foe', 'n'], do = 'foe.health -= n' }, rest = [] }";
    assert_faults(&format!("{routines}\ncreatures.ogre.turn = ..."), &cases);
}

#[test]
fn sides_and_their_actions() {
    let cases = [
        (
            "opponent.who = «['ogre', 'hero']»",
            "on the player's side already",
        ),
        (
            "player.script = [{ action = «'sit\u{A0}down'» }]\n[[actions]]\nname = 'sit down'",
            "no-break space",
        ),
        ("player.sight = «-1»", "below 0"),
        ("player.sight.arc = «45»", "90, 180 or 360"),
        (
            "[[actions]]\nname = 'bite'\nwho = «'rat'»",
            "nobody steers these",
        ),
        (
            "[[actions]]\nname = 'cast'\nat = «'floor'»\ntarget = 'rat'",
            "no `target`",
        ),
        (
            "[[actions]]\nname = 'cast'\nat = '«random(floor)»'",
            "may roll no dice",
        ),
        (
            "[[actions]]\nname = 'cast'\ndo.teleport = '«there»'",
            "that has `at`",
        ),
        (
            "[[actions]]\nname = 'cast'\nends_turn = '«1d2» == 1'",
            "may roll no dice",
        ),
        (
            "opponent = { who = 'ogre', script = [{ action = «'pray'» }] }\n[[actions]]\nname = 'pray'\nwho = 'hero'",
            "nobody on this side",
        ),
    ];
    assert_faults(
        "player.who = 'hero'\n...\n[[actions]]\nname = 'wait'",
        &cases,
    );
    assert_faults(
        "...",
        &[("«opponent» = { who = 'ogre' }", "needs a player")],
    );
}

#[test]
fn formulas_and_decks_have_limits() {
    let chain = |length: usize, step: &str| {
        let links = (0..length).map(|n| {
            format!(
                "formulas.f{} = '{}'\n",
                n + 1,
                step.replace('#', &format!("f{n}"))
            )
        });
        room::with(&format!(
            "formulas.f0 = 'turn'\n{}measures.m = 'f{length}'",
            String::from_iter(links)
        ))
    };
    load(&chain(99, "# + 1"), &[]);
    assert_says(&refusal(&chain(100, "# + 1")), "the limit is 200");
    assert_says(&refusal(&chain(60, "# + #")), "the limit is 1000000");
    let deck =
        |name: &str, cards: usize| format!("decks.{name} = {:?}\n", Vec::from_iter(0..cards));
    load(&room::with(&(deck("a", 600) + &deck("b", 400))), &[]);
    let too_many = room::with(&(deck("a", 600) + &deck("b", 401)));
    assert_says(&refusal(&too_many), "the limit is 1000");
}

#[test]
fn likely_slips_get_a_warning() {
    for (lines, phrase) in [
        (
            "creatures.rat.turn = 'hero.health -= «5d6»>=5'",
            "write count(...)",
        ),
        (
            "rules = [«{ on = 'turn-end', do.reward = -1 }»]",
            "write on = \"turn\"",
        ),
        (
            "params.damage = 2\nrules = [«{ on = 'hurt', who = 'hero', if = 'damage > 1', do = [] }»]",
            "is the parameter",
        ),
    ] {
        let rest = "creatures.ogre.turn = 'hero.health -= 1'
            endings = [{ name = 'won', result = 'win', if = 'not alive(hero)' }]";
        let marked = Marked::new(&format!("{lines}\n{rest}"));
        marked.assert_is_only(load(&marked.file, &[]).warnings(), phrase);
    }
}
