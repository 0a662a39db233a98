//! Any text, in every place of a quest that takes an expression.

#![no_main]

use gridquest::{QuestFile, Setting};

const QUEST: &str = r#"
format = 1
title = "Fuzz"
params = { luck = "3/5", size = 2, harm = "1d6" }
lists = { wind = [0, "size", "1d2"] }
formulas = { near = "anyone where beside(it)" }
decks = { cards = [1, 1, 2], omens = { good = 1, ill = 2 } }
counters = { score = 0, sky = { value = "good", words = ["ill", "good"] } }
routines = { hit = { takes = ["who", "blow"], do = "who.health -= blow" } }
map = { rows = ["@.#g", "..~g"] }
terrain = { wall = { glyph = '#', blocks = true }, water = { glyph = "~" } }
regions = { den = { cols = 3 } }
defaults = { facing = "east", stats = { health = 5, guard = { formula = "self.health + 1" }, damage = { roll = "harm" } } }
creatures = { hero = { glyph = "@" }, goblin = { glyph = "g", tags = "foe" } }
player = { who = "hero" }
"#;

/// Actions with `$` where the expression goes.
const PLACES: [&str; 11] = [
    r#"{ directions = "any", do = ["let foe_1 = nearest(goblin)", $] }"#,
    r#"{ directions = "any", if = $ }"#,
    r#"{ name = "hit", target = "foe", do = { each = "anyone", chance = $, remove = "it" } }"#,
    r#"{ name = "go", do = { seek = $ } }"#,
    r#"{ name = "all", do = { each = $, do = "it.health -= 1" } }"#,
    r#"{ name = "tell", do = { say = $ } }"#,
    r#"{ name = "earn", do = { reward = $ } }"#,
    r#"{ name = "cast", at = $, do = { teleport = "there" } }"#,
    r#"{ name = "dare", do = { pick = [{ weight = $, shuffle = "cards" }] } }"#,
    r#"{ name = "call", do = { use = $ } }"#,
    r#"{ name = "look", do = { face = $ } }"#,
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let quoted = format!("'''{text}'''");
    let bound = format!("'''let value = {text}'''");
    let actions = PLACES.iter().map(|place| place.replace('$', &quoted));
    for action in actions.chain([PLACES[0].replace('$', &bound)]) {
        let file = QuestFile::new("fuzz.toml", &format!("{QUEST}actions = [{action}]"));
        gridquest_fuzz::check(file.load());
    }
    let plain = format!("{QUEST}actions = [{{ name = 'wait', do = 'score += harm' }}]");
    let plain = QuestFile::new("fuzz.toml", &plain);
    for name in ["harm", "hero.health"] {
        gridquest_fuzz::check(plain.load_with(&[Setting::new(name, text)]));
    }
});
