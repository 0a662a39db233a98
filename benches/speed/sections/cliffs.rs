//! Does a rule cost much just by being there, say by turning off a fast path?

use anyhow::Result;

use super::Section;
use crate::report::Target;
use crate::timing::{Workload, best_rates};
use crate::{quests, report};

pub const SECTION: Section = Section {
    name: "cliffs",
    about: "Dragon's Hollow with one more rule, which never fires",
    run,
};

/// No game lasts so long. It is no constant, so the rule cannot be dropped when the quest loads.
const NEVER: &str = "if = 'turn > 5000'";

const CHANGE: &str = "{ change = 'entrance', into = 'cave' }";
const SPAWN: &str = "{ spawn = 'fighter', at = 'entrance' }";
const HEAL: &str = "'self.health += 1'";

/// Each rule's label, trigger and effect.
const RULES: [(&str, &str, &str); 9] = [
    ("turn, with change", "on = 'turn'", CHANGE),
    ("turn", "on = 'turn'", SPAWN),
    ("turn, with who", "on = 'turn'\nwho = 'hero'", HEAL),
    (
        "enter, with where",
        "on = 'enter'\nwho = 'hero'\nwhere = 'entrance'",
        HEAL,
    ),
    ("enter, for a hero", "on = 'enter'\nwho = 'hero'", HEAL),
    ("enter, for anyone", "on = 'enter'\nwho = 'anyone'", HEAL),
    ("meet", "on = 'meet'\nwho = 'hero'\nwith = 'fighter'", HEAL),
    ("death", "on = 'death'\nwho = 'fighter'", SPAWN),
    ("turn-end", "on = 'turn-end'", SPAWN),
];

fn run() -> Result<()> {
    let mut trials = vec![Workload::new(quests::hollow()?).counting_games()];
    for (_, trigger, effect) in RULES {
        let scenario = quests::hollow_with_rule(&format!("{trigger}\n{NEVER}\ndo = {effect}"))?;
        trials.push(Workload::new(scenario).counting_games());
    }
    let rates = best_rates(&mut trials)?;
    report::figure("plain", 1e6 / rates[0], "µs a game");
    for ((label, ..), rate) in RULES.into_iter().zip(&rates[1..]) {
        report::judged(label, rates[0] / rate, "times as long", Target::AtMost(1.2));
    }
    Ok(())
}
