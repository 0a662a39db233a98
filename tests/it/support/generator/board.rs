//! The map of a random quest, and who stands on it.

use serde_json::{Value, json};

use super::expressions::Scope;
use super::{Author, Size};

impl Author {
    pub(super) fn board(&mut self) -> Value {
        let (last_row, last_col) = (self.height - 1, self.width - 1);
        let den_from = self.rng.usize(..self.width);
        let mut board = json!({
            "about": "Made at random.",
            "story": "Anything may happen.",
            "farewell": "It did.",
            "show": ["score"],
            "params": {
                "luck": self.pick(&[json!(0.5), json!("30%"), json!("2/3")]),
                "harm": self.pick(&["1d2", "d3", "2"]),
                "reach": { "value": self.rng.u8(1..=3), "min": 1, "max": 3 },
                "hard": self.rng.bool(),
            },
            "counters": {
                "score": { "value": self.pick(&["0", "1d2"]), "min": -2, "max": 9 },
                "sky": { "value": 0, "words": ["day", "night"] },
                "alarm": false,
                "fuel": self.by_size([1, 12, 40]),
            },
            "map": { "diagonals": self.diagonals, "numbers": self.rng.bool() },
            "terrain": {
                "wall": { "glyph": "#", "blocks": true },
                "water": { "glyph": "~", "shown": "≈", "name": "the moat", "colour": "blue" },
                "gold": { "glyph": "$" },
            },
            "regions": {
                "den": {
                    "rows": format!("0..{}", self.rng.usize(..self.height)),
                    "cols": format!("{den_from}..{last_col}"),
                    "mark": ":",
                    "colour": "#804020",
                    "name": "the den",
                },
                "rim": { "parts": [{ "rows": last_row }, { "cols": 0 }] },
                "top": { "rows": 0 },
                "field": { "cols": format!("0..{last_col}") },
            },
        });
        let mut rows = self.rows();
        if self.one_in(4) {
            rows.insert(0, "#".repeat(self.width));
            rows.iter_mut().for_each(|row| row.insert(0, '#'));
            board["map"]["origin"] = json!([1, 1]);
        }
        board["map"]["rows"] = self.pick(&[json!(rows), json!(rows.join("\n"))]);
        board
    }

    /// The top row has no walls, and at most a fifth of the others are, so all can start.
    fn rows(&mut self) -> Vec<String> {
        let squares = self.height * self.width;
        let mut glyphs = vec!['.'; squares];
        for _ in 0..self.rng.usize(..=squares / 5) {
            glyphs[self.rng.usize(self.width..squares)] = '#';
        }
        for _ in 0..squares / 4 {
            glyphs[self.rng.usize(..squares)] = self.pick(&['~', '~', '$']);
        }
        let mut free = Vec::from_iter(0..squares);
        self.rng.shuffle(&mut free);
        let rats = self.by_size([0, 3, 40]);
        for (square, glyph) in free
            .into_iter()
            .zip(format!("@{}", "r".repeat(rats)).chars())
        {
            glyphs[square] = glyph;
        }
        glyphs.chunks(self.width).map(String::from_iter).collect()
    }

    /// `hero` and `boss` are single creatures, and the other kinds are groups.
    pub(super) fn cast(&mut self) -> Value {
        let most_bats = self.by_size([1, 4, 24]);
        let bats = self.rng.usize(most_bats / 2..=most_bats);
        let mut cast = json!({
            "defaults": {
                "solid": self.one_in(3),
                "looks": [{ "while": "alarm", "shown": "!", "colour": "red", "name": "alarmed" }],
                "stats": {
                    "health": self.pick(&[json!(2), json!({ "value": 3, "max": "value + 1" })]),
                    "power": { "value": 1, "min": -2, "max": 5 },
                    "mood": { "value": 0, "words": ["calm", "wary", "wild"] },
                    "bite": { "roll": "harm" },
                },
            },
            "tags": {
                "vermin": { "turn": self.simple_move(), "grave": "+", "colour": "brown", "show": ["health"] },
                "folk": { "stats": { "power": { "value": "1d2", "min": 0, "max": 3 } } },
            },
            "creatures": {
                "hero": { "glyph": "@", "name": "the hero", "tags": "folk" },
                "rat": { "glyph": "r", "tags": ["vermin"] },
                "boss": { "glyph": "B", "shown": "👹", "tags": ["folk"], "start": "field" },
                "bat": { "glyph": "b", "tags": "vermin", "start": "field", "count": format!("{bats} + 0") },
                "imp": { "glyph": "i", "tags": ["vermin", "folk"] },
            },
            "reinforcements": [{ "kind": "imp", "most": 2, "at": "top", "turns": "1..3" }],
        });
        if self.size == Size::Tiny {
            cast["creatures"]["rat"]["start"] = json!("field");
            cast["creatures"]["rat"]["count"] = json!(0);
        }
        let bat = &mut cast["creatures"]["bat"];
        self.maybe(4, bat, "count", |_| format!("{bats} + 1 - 1d2"));
        self.maybe(5, &mut cast, "order_by", |a| a.pick(&["power", "health"]));
        for name in ["hero", "rat", "boss", "bat", "imp"] {
            let kind = &mut cast["creatures"][name];
            self.maybe(4, kind, "solid", |a| a.rng.bool());
            self.maybe(6, kind, "grave", |_| "x");
            match self.rng.u8(..6) {
                0 => {}
                1..=3 => kind["turn"] = self.simple_move(),
                _ => kind["turn"] = self.effects(&Scope::of(&["self"]), 2),
            }
        }
        cast
    }
}
