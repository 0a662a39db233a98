//! Lists, decks, formulas and rewards, and the effects and expressions that use them.

use serde_json::{Value, json};

use super::Author;
use super::expressions::Scope;

impl Author {
    pub(super) fn tables(&mut self) -> Value {
        json!({
            "lists": { "scale": [2, "reach", 0], "stakes": [1, "harm"] },
            "formulas": { "weak": "anyone where it.power < 1", "odds": "1 - luck" },
            "decks": { "cards": [0, 1, 1], "omens": { "good": 1, "ill": "reach" } },
            "defaults": { "stats": {
                "bulk": "self.power + 1",
                "guard": { "formula": "self.mood + beside(weak)" },
            } },
        })
    }

    pub(super) fn looked_up(&mut self, scope: &Scope) -> String {
        let who = self.creature(scope, 0);
        match self.rng.u8(..8) {
            0 | 1 if scope.allows_dice() => {
                let dice = [
                    "2d2kh1",
                    "2d2dl1",
                    "dF",
                    "(1d2)d2",
                    "count(2d2 > 1)",
                    "random(stakes)",
                    "random(cards)",
                ];
                self.pick(&dice).into()
            }
            2 if scope.allows_dice() && !self.is_tiny() => self.pick(&["d3!", "d% / 50"]).into(),
            6 if self.has_facing => format!("faces({who}, boss)"),
            3 => format!("scale[{who}.mood]"),
            4 => format!("{who}.{}", self.pick(&["bulk", "guard"])),
            5 => format!("({who}.mood == wary)"),
            _ => self
                .pick(&["count(cards)", "count(weak)", "nearest(boss, weak).guard"])
                .into(),
        }
    }

    /// An effect with none inside it.
    pub(super) fn table_effect(&mut self, scope: &Scope) -> Value {
        match self.rng.u8(..8) {
            0 => json!({ "do": "score += draw(cards)" }),
            1 => json!({ "do": ["let omen = draw(omens)", "sky = if(omen == ill, night, day)"] }),
            2 => json!({ "shuffle": self.pick(&["cards", "omens"]) }),
            3 | 4 if !scope.in_routine => {
                let (foe, blow) = (self.creature(scope, 1), self.pick(&["1", "harm"]));
                json!({ "use": format!("strike({foe}, {blow})") })
            }
            _ if self.pays => {
                let changing = format!("{}.power / 4 - odds", self.creature(scope, 0));
                json!({ "reward": self.pick(&[json!(-0.04), json!(1), json!(changing)]) })
            }
            _ => json!({ "do": "hero.health -= 1", "by": self.creature(scope, 1) }),
        }
    }

    pub(super) fn weighted(&mut self, scope: &Scope, depth: u8) -> Value {
        let entries = self.several(3, |a| {
            let mut entry = json!({ "do": a.effects(scope, depth) });
            a.maybe(2, &mut entry, "weight", |a| {
                a.pick(&["odds", "2", "hero.power"])
            });
            a.maybe(3, &mut entry, "if", |a| a.test(scope, 1));
            entry
        });
        json!({ "pick": entries })
    }

    pub(super) fn each_square(&mut self, scope: &Scope, depth: u8) -> Value {
        let place = format!("around({}) where it.row == 0", self.creature(scope, 0));
        // An inner `it` hides any outer one.
        let mut scope = scope.clone();
        scope.creatures.retain(|name| name != "it");
        scope.squares.push("it".into());
        json!({ "do": { "each": place, "do": self.effects(&scope, depth) } })
    }
}
