//! What only some maps have, and the ways of moving that go with it.

use serde_json::{Value, json};

use super::Author;
use super::expressions::Scope;

impl Author {
    pub(super) fn vary_map(&mut self, file: &mut Value) {
        let map = &mut file["map"];
        self.maybe(4, map, "corners", |_| false);
        self.maybe(4, map, "walls", |a| a.several(4, Self::wall));
        if let Some(rows) = map["rows"].as_array().filter(|_| self.one_in(3)) {
            let rows = rows
                .iter()
                .map(|row| row.as_str().unwrap().replace('.', " "));
            map["rows"] = rows.collect();
            map["spaces"] = json!("floor");
        }
        self.maybe(4, &mut file["terrain"]["water"], "opaque", |_| true);
        self.maybe(3, file, "ties", |a| a.pick(&["random", "random", "first"]));
        if self.has_facing {
            file["defaults"]["facing"] = self.pick(&[json!("east"), json!("s"), json!("w")]);
            let hero = &mut file["creatures"]["hero"];
            self.maybe(2, hero, "facing", |_| json!(["n", "w"]));
            self.maybe(2, hero, "arrows", |_| "^>v<");
        }
    }

    fn wall(&mut self) -> Value {
        let sides = self.several(2, |a| a.pick(&["north", "east", "south", "w"]));
        let mut wall = json!({ "cols": self.rng.usize(..self.width), "side": sides });
        self.maybe(2, &mut wall, "rows", |a| {
            format!("0..{}", a.rng.usize(..a.height))
        });
        wall
    }

    /// Whether `ahead` means anything here.
    pub(super) fn has_ahead(&self, scope: &Scope) -> bool {
        scope.has_ahead || (self.has_facing && scope.has("self"))
    }

    pub(super) fn jump(&mut self, scope: &Scope) -> Value {
        let mut jump = json!({ "jump": [self.rng.i8(-2..=2), self.number(scope, 0)] });
        self.maybe(2, &mut jump, "plus", |a| a.weighted_directions(scope));
        jump
    }

    /// Directions, which now and then are a table of weights.
    pub(super) fn weighted_directions(&mut self, scope: &Scope) -> Value {
        let directions = self.directions(scope);
        let Some(ways) = directions.as_array().filter(|_| self.one_in(3)) else {
            return directions;
        };
        let weights = [json!(0.8), json!("luck / 2"), json!(3)];
        let weighted = |way: &Value| (way.as_str().unwrap().to_owned(), self.pick(&weights));
        Value::Object(ways.iter().map(weighted).collect())
    }

    pub(super) fn face(&mut self, scope: &Scope) -> Value {
        let mut face = json!({ "face": self.directions(scope) });
        self.maybe(4, &mut face, "face", |a| a.creature(scope, 1));
        let times = if scope.has("self") { 4 } else { 1 };
        self.maybe(times, &mut face, "who", |a| a.creature(scope, 1));
        face
    }
}
