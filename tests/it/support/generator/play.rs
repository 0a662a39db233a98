//! The rules, the player and the endings of a random quest.

use serde_json::{Value, json};

use super::Author;
use super::effects::fuelled;
use super::expressions::Scope;
use crate::support::lay_over;

impl Author {
    pub(super) fn play(&mut self) -> Value {
        let mut routine = Scope::of(&["self"]).set_off();
        routine.in_routine = true;
        let looking = Scope::of(&[]).without_dice();
        let mut play = json!({
            "routines": {
                "habit": self.effects(&routine, 1),
                "strike": { "takes": ["foe", "blow"], "do": "foe.health -= blow" },
            },
            "rules": self.several(self.by_size([2, 6, 5]), Self::rule),
            "endings": self.endings(),
            "measures": { "amount": self.number(&looking, 2), "share": self.test(&looking, 1) },
        });
        if self.rng.bool() {
            lay_over(&mut play, self.controls());
        }
        play
    }

    fn rule(&mut self) -> Value {
        let on = self.pick(&[
            "start", "turn", "turn-end", "enter", "enter", "meet", "meet", "meet", "death",
            "leave", "bump", "hurt",
        ]);
        let is_timed = matches!(on, "start" | "turn" | "turn-end");
        let mut rule = json!({ "on": on });
        let mut scope = Scope::of(&[]);
        if !is_timed || self.rng.bool() {
            rule["who"] = self.kinds();
            scope.creatures.push("self".into());
            let times = if on == "enter" { 1 } else { 4 };
            if !self.one_in(5) {
                self.maybe(times, &mut rule, "where", Self::zone);
            }
        }
        if on == "meet" || (matches!(on, "bump" | "hurt" | "death") && self.rng.bool()) {
            rule["with"] = self.kinds();
            scope.creatures.push("other".into());
        }
        if !is_timed {
            scope = scope.set_off();
        }
        match on {
            "leave" | "bump" => scope.squares.push("there".into()),
            "hurt" => scope.numbers.push("damage".into()),
            _ => {}
        }
        self.maybe(3, &mut rule, "name", |_| "a named rule");
        self.guard(&mut rule, &scope);
        rule["do"] = self.effects(&scope, 1);
        if on == "hurt" {
            let change = self.pick(&["damage -= 1", "damage = min(damage, self.health - 1)"]);
            rule["do"] = json!([change, fuelled(json!({ "do": rule["do"] }))]);
        }
        rule
    }

    fn kinds(&mut self) -> Value {
        let names = ["hero", "boss", "rat", "bat", "vermin", "folk", "anyone"];
        match self.rng.u8(..6) {
            0 => json!(["hero", "bat"]),
            _ => self.pick(&names).into(),
        }
    }

    /// The first has no condition, so that only `end` brings it about.
    fn endings(&mut self) -> Vec<Value> {
        let looking = Scope::of(&[]).without_dice();
        let mut endings = vec![json!({ "name": "sudden", "result": "draw" })];
        for index in 0..self.rng.usize(1..=3) {
            let (who, zone) = (self.pick(&["hero", "boss", "bat"]), self.zone());
            let condition = match self.rng.u8(..8) {
                0 | 1 => format!("at({who}, gold)"),
                2 => format!("at(hero, {zone}) and not at(boss, den) and at(boss, water)"),
                3 => format!("not alive({who})"),
                4 => "score >= 6".into(),
                5 => format!("turn > 1 and not at({who}, {zone})"),
                _ => format!("turn > 1 and {}", self.test(&looking, 1)),
            };
            let mut ending = json!({
                "name": format!("ending-{index}"),
                "result": self.pick(&["win", "loss", "draw"]),
                "if": condition,
            });
            self.maybe(2, &mut ending, "say", |a| a.message(&looking));
            if self.pays {
                self.maybe(2, &mut ending, "reward", |a| a.pick(&["-1", "score / 2"]));
            }
            endings.push(ending);
        }
        endings
    }

    fn controls(&mut self) -> Value {
        let chooser = Scope::of(&["self"]);
        let mut facing = chooser.clone();
        facing.has_ahead = true;
        let aiming = Scope::of(&["self", "other"]);
        let mut walk = json!({ "directions": "any" });
        self.maybe(2, &mut walk, "if", |_| "free(ahead)");
        walk["do"] = match self.rng.u8(..3) {
            0 => json!({ "step": ["ahead", "left", "right"], "blocked": "back" }),
            _ => json!({ "step": "ahead" }),
        };
        let mut actions = vec![
            walk,
            json!({ "name": "hit", "key": "H", "label": "Hit someone", "target": ["boss", "bat"] }),
            json!({ "name": "dig", "key": "D", "directions": self.directions(&Scope::of(&[])) }),
            json!({ "name": "wait" }),
        ];
        for (action, scope) in actions[1..].iter_mut().zip([&aiming, &facing, &chooser]) {
            self.maybe(2, action, "if", |a| a.test(&scope.without_dice(), 1));
            self.maybe(3, action, "refusal", |a| a.message(&chooser));
            action["do"] = self.effects(scope, 1);
        }
        actions.push(self.aimed_action());
        let cheat = self.effects(&Scope::of(&[]), 0);
        let mut controls = json!({
            "player": {
                "who": self.pick(&["hero", "hero", "folk"]),
                "script": self.several(3, Self::tactic),
            },
            "actions": actions,
            "cheats": {
                "key": "X",
                "menu": [
                    { "name": "meddle", "key": "C", "label": "Meddle", "do": cheat },
                    { "name": "debug", "key": "T", "debug": true },
                ],
            },
        });
        if controls["player"]["who"] == "hero" && self.rng.bool() {
            controls["opponent"] = json!({ "who": "boss", "script": [{ "action": "hit" }] });
        }
        self.maybe(4, &mut controls["player"], "sight", |a| {
            match a.has_facing {
                true => json!({ "range": 2, "arc": a.pick(&[90, 180]) }),
                false => json!("reach"),
            }
        });
        controls
    }

    /// It burns `fuel`, so that a turn cannot go on for ever.
    fn aimed_action(&mut self) -> Value {
        let mut scope = Scope::of(&["self"]);
        scope.squares.push("there".into());
        let mut action = json!({
            "name": "cast",
            "who": "hero",
            "at": "around(self)",
            "if": "fuel > 0",
            "do": ["fuel -= 1", { "do": self.effects(&scope, 0) }],
        });
        action["ends_turn"] = match self.rng.bool() {
            true => json!(false),
            false => self.test(&scope.without_dice(), 0).into(),
        };
        action
    }

    fn tactic(&mut self) -> Value {
        let scope = Scope::of(&["self"]).without_dice();
        let mut line = match self.rng.u8(..6) {
            5 => json!({ "action": "cast", "target": self.place(&scope, 1) }),
            0 => json!({ "action": self.pick(&["wait", "hit", "dig"]) }),
            1 => json!({ "action": "hit", "target": self.group(&scope, 1) }),
            _ => {
                let mut line = json!({ self.pick(&["toward", "away"]): self.place(&scope, 1) });
                self.bound(&mut line);
                line
            }
        };
        self.maybe(2, &mut line, "if", |a| a.test(&scope, 1));
        line
    }
}
