//! Random effects.

use serde_json::{Value, json};

use super::Author;
use super::expressions::Scope;

impl Author {
    /// One effect or a list, with others inside to this `depth`.
    pub(super) fn effects(&mut self, scope: &Scope, depth: u8) -> Value {
        let mut scope = scope.clone();
        let mut effects = self.several(self.by_size([2, 3, 2]), |a| match a.rng.u8(..8) {
            0 => a.binding(&mut scope).into(),
            1 | 2 => a.assignment(&scope).into(),
            _ => a.table(&scope, depth),
        });
        match effects.len() {
            1 => effects.remove(0),
            _ => effects.into(),
        }
    }

    fn binding(&mut self, scope: &mut Scope) -> String {
        self.lets += 1;
        let name = format!("v{}", self.lets);
        let (value, names) = match self.rng.u8(..3) {
            0 => (self.number(scope, 1), &mut scope.numbers),
            1 => (self.creature(scope, 1), &mut scope.creatures),
            _ => (self.square(scope, 1), &mut scope.squares),
        };
        names.push(name.clone());
        format!("let {name} = {value}")
    }

    fn assignment(&mut self, scope: &Scope) -> String {
        let (who, amount) = (self.creature(scope, 1), self.number(scope, 1));
        let target = match self.rng.u8(..7) {
            0 | 1 => return format!("{who}.health -= {}", self.pick(&["1", "harm", "0"])),
            2 | 3 => format!("{who}.{}", self.pick(&["health", "power", "mood"])),
            4 if !scope.numbers.is_empty() => return format!("{} /= 2", self.pick(&scope.numbers)),
            _ => self.pick(&["score", "score", "sky", "alarm"]).into(),
        };
        match self.pick(&["=", "+=", "-=", "*=", "/="]) {
            // Health may have no `max`, and doubling it turn after turn would overflow.
            "*=" if target.ends_with("health") => format!("{target} += 1"),
            scaling @ ("*=" | "/=") => format!("{target} {scaling} 2"),
            operator => format!("{target} {operator} max(-2, min(4, {amount}))"),
        }
    }

    fn table(&mut self, scope: &Scope, depth: u8) -> Value {
        let mut scope = scope.clone();
        let group = self.one_in(8).then(|| self.group(&scope, 1));
        if group.is_some() {
            scope.creatures.push("it".into());
        }
        let mut table = self.guarded(&scope, depth);
        match group {
            Some(group) => table["each"] = group.into(),
            None => self.maybe(8, &mut table, "times", |a| {
                a.pick(&["2", "1d2", "reach", "0"])
            }),
        }
        if depth > 0 && table.get("if").or(table.get("chance")).is_some() {
            self.maybe(2, &mut table, "else", |a| a.effects(&scope, depth - 1));
        }
        table
    }

    fn guarded(&mut self, scope: &Scope, depth: u8) -> Value {
        let mut table = self.verb(scope, depth);
        self.guard(&mut table, scope);
        table
    }

    pub(super) fn guard(&mut self, table: &mut Value, scope: &Scope) {
        let chances = ["luck", "1/2", "75%", "1 - luck / 2", "hero.health / 4"];
        self.maybe(3, table, "if", |a| a.test(scope, 2));
        self.maybe(4, table, "chance", |a| a.pick(&chances));
    }

    fn verb(&mut self, scope: &Scope, depth: u8) -> Value {
        match self.rng.u8(..21) {
            16 if depth > 0 => self.weighted(scope, depth - 1),
            17 if depth > 0 => self.each_square(scope, depth - 1),
            18.. => self.table_effect(scope),
            0 | 1 if depth > 0 => json!({ "do": self.effects(scope, depth - 1) }),
            2 | 3 if depth > 0 => {
                json!({ "first": self.several(3, |a| a.guarded(scope, depth - 1)) })
            }
            4 if scope.has("self") && !scope.in_routine => json!({ "use": "habit" }),
            5 => json!({ "say": self.message(scope) }),
            6 | 7 => {
                let kinds =
                    self.pick(&[json!("imp"), json!("vermin"), json!(["rat", "rat", "imp"])]);
                fuelled(json!({ "spawn": kinds, "at": self.place_or_pair(scope) }))
            }
            8 => json!({ "remove": self.creature(scope, 1) }),
            9 | 10 if self.changes_terrain => json!({
                "change": self.place_or_pair(scope),
                "into": self.pick(&["floor", "water", "wall", "gold"]),
            }),
            11 => json!({ "do": { "if": "turn > 1", "chance": "1/3", "end": "sudden" } }),
            12 if self.has_facing => self.face(scope),
            _ if scope.is_set_off => fuelled(self.movement(scope)),
            _ => self.movement(scope),
        }
    }

    fn movement(&mut self, scope: &Scope) -> Value {
        let mut movement = if self.one_in(8) {
            self.jump(scope)
        } else if self.rng.bool() {
            self.stride(scope)
        } else {
            let word = self.pick(&["chase", "seek", "flee", "teleport"]);
            json!({ word: self.place_or_pair(scope) })
        };
        let times = if scope.has("self") { 4 } else { 1 };
        self.maybe(times, &mut movement, "who", |a| a.creature(scope, 1));
        self.maybe(6, &mut movement, "share", |a| a.rng.bool());
        self.bound(&mut movement);
        movement
    }

    /// A whole turn of the sort that the engine answers from a table.
    pub(super) fn simple_move(&mut self) -> Value {
        let mut movement = match self.rng.u8(..8) {
            0 => json!({ "chase": self.pick(&["hero", "vermin", "folk", "gold"]) }),
            1 => json!({ self.pick(&["teleport", "seek", "flee"]): self.zone() }),
            _ => self.stride(&Scope::of(&["self"])),
        };
        self.maybe(8, &mut movement, "share", |_| true);
        self.bound(&mut movement);
        movement
    }

    fn stride(&mut self, scope: &Scope) -> Value {
        let word = self.pick(&["step", "wander", "patrol"]);
        let mut movement = match word {
            "patrol" => json!({ word: self.directions(scope) }),
            _ => json!({ word: self.weighted_directions(scope) }),
        };
        if word == "step" {
            self.maybe(2, &mut movement, "blocked", |a| a.directions(scope));
        }
        movement
    }

    pub(super) fn bound(&mut self, table: &mut Value) {
        self.maybe(6, table, "within", Self::zone);
        self.maybe(6, table, "avoid", Self::zone);
        if ["seek", "flee", "toward", "away"]
            .iter()
            .any(|&walk| table.get(walk).is_some())
        {
            self.maybe(3, table, "detour", |_| true);
        }
    }

    pub(super) fn directions(&mut self, scope: &Scope) -> Value {
        let mut ways = vec!["north", "east", "south", "west", "n", "e", "s", "w"];
        if self.diagonals {
            ways.extend(["north-east", "south-east", "south-west", "north-west"]);
            ways.extend(["ne", "se", "sw", "nw"]);
        }
        if self.has_ahead(scope) {
            ways.extend(["ahead", "left", "right", "back"].repeat(3));
        }
        if self.one_in(3) {
            return "any".into();
        }
        self.several(4, |a| a.pick(&ways)).into()
    }

    fn place_or_pair(&mut self, scope: &Scope) -> Value {
        if self.one_in(8) {
            return json!([0, self.rng.usize(..self.width)]);
        }
        self.place(scope, 1).into()
    }

    pub(super) fn message(&mut self, scope: &Scope) -> String {
        let scope = &scope.without_dice();
        let (who, number) = (self.creature(scope, 1), self.number(scope, 1));
        format!(
            "{{{who}}} sees {{{number}}} on {{{}}}.",
            self.square(scope, 1)
        )
    }
}

/// Uses up `fuel`, so that neither creatures nor rules can breed without end.
pub(super) fn fuelled(effect: Value) -> Value {
    json!({ "do": { "if": "fuel > 0", "do": ["fuel -= 1", effect] } })
}
