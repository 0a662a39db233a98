//! Random expressions of each type. None can overflow or divide by zero.

use super::Author;

/// What an effect or an expression may mention.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub creatures: Vec<String>,
    pub numbers: Vec<String>,
    pub squares: Vec<String>,
    pub has_ahead: bool,
    pub in_routine: bool,
    /// Whether a move here could set off the same rule again.
    pub is_set_off: bool,
    forbids_dice: bool,
}

impl Scope {
    pub fn of(creatures: &[&str]) -> Self {
        Self {
            creatures: creatures.iter().map(|&name| name.into()).collect(),
            ..Self::default()
        }
    }

    pub fn has(&self, creature: &str) -> bool {
        self.creatures.iter().any(|name| name == creature)
    }

    pub fn set_off(mut self) -> Self {
        self.is_set_off = true;
        self
    }

    pub fn without_dice(&self) -> Self {
        Self {
            forbids_dice: true,
            ..self.clone()
        }
    }

    pub fn allows_dice(&self) -> bool {
        !self.forbids_dice
    }

    fn with_member(&self) -> Self {
        let mut scope = self.without_dice();
        scope.creatures.extend(["it".into(), "it".into()]);
        scope
    }
}

impl Author {
    pub(super) fn number(&mut self, scope: &Scope, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.plain_number(scope);
        };
        let (a, b) = (self.number(scope, depth), self.number(scope, depth));
        match self.rng.u8(..16) {
            0 => format!("({a} {} {b})", self.pick(&["+", "-"])),
            1 => format!("({a} * 2)"),
            2 => format!("((score + {a}) / 2)"),
            3 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            4 => format!("abs(-{a})"),
            5 => format!("mod({a}, {})", self.pick(&["3", "-2", "reach"])),
            6 => format!("if({}, {a}, {b})", self.test(scope, depth)),
            7 => format!("count({})", self.group(scope, 1)),
            8 => format!("count({})", self.area(scope, depth)),
            9 => format!("sum({}, it.power)", self.group(scope, 1)),
            10 | 11 => format!("distance({})", self.subject_and_place(scope, depth)),
            14 => format!("walk({})", self.subject_and_place(scope, depth)),
            12 => format!("{}.{}", self.square(scope, 1), self.pick(&["row", "col"])),
            13 => format!("{}.health", self.creature(scope, 1)),
            _ => a,
        }
    }

    fn plain_number(&mut self, scope: &Scope) -> String {
        let who = self.creature(scope, 0);
        match self.rng.u8(..9) {
            8 => self.looked_up(scope),
            0 | 1 => self.rng.u8(..4).to_string(),
            2 if !scope.forbids_dice => {
                (self.pick(&["1d2", "harm", "roll(1, reach)", "random(0, 1)"])).into()
            }
            3 if !scope.forbids_dice => format!("{who}.bite"),
            4 if !scope.numbers.is_empty() => self.pick(&scope.numbers),
            5 => self.pick(&["score", "turn", "reach", "sky"]).into(),
            _ => format!("{who}.{}", self.pick(&["health", "power", "mood", "row"])),
        }
    }

    pub(super) fn test(&mut self, scope: &Scope, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..14) {
            0 | 1 if depth > 0 => {
                let (a, b) = (self.test(scope, inner), self.test(scope, inner));
                format!("({a} {} {b})", self.pick(&["and", "or"]))
            }
            2 if depth > 0 => format!("(not {})", self.test(scope, inner)),
            3 => format!("alive({})", self.creature(scope, depth)),
            4 => format!("alive({})", self.group(scope, depth)),
            5 => format!(
                "is({}, {})",
                self.creature(scope, depth),
                self.group(scope, 0)
            ),
            6 | 7 => {
                let function = self.pick(&["at", "beside", "sees"]);
                format!("{function}({})", self.subject_and_place(scope, inner))
            }
            8 => {
                let (function, group) =
                    (self.pick(&["at", "beside", "sees"]), self.group(scope, 0));
                format!("{function}({group}, {})", self.place(scope, inner))
            }
            9 => format!("free({})", self.square(scope, depth)),
            10 => {
                let (a, b) = (self.creature(scope, inner), self.creature(scope, inner));
                format!("({a} {} {b})", self.pick(&["==", "!="]))
            }
            11 => self.pick(&["hard", "alarm", "true", "false"]).into(),
            _ => {
                let (a, b) = (self.number(scope, depth), self.number(scope, 0));
                format!(
                    "({a} {} {b})",
                    self.pick(&["<", "<=", ">", ">=", "==", "!="])
                )
            }
        }
    }

    pub(super) fn creature(&mut self, scope: &Scope, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..10) {
            0 | 1 if depth > 0 => {
                let from = self.creature(scope, 0);
                format!("nearest({from}, {})", self.group(scope, depth))
            }
            2 if depth > 0 => {
                let (function, group) =
                    (self.pick(&["lowest", "highest"]), self.group(scope, inner));
                format!(
                    "{function}({group}, {})",
                    self.number(&scope.with_member(), 0)
                )
            }
            3 if depth > 0 && !scope.forbids_dice => {
                format!("random({})", self.group(scope, inner))
            }
            4.. if !scope.creatures.is_empty() => self.pick(&scope.creatures),
            _ => self.pick(&["hero", "boss"]).into(),
        }
    }

    pub(super) fn group(&mut self, scope: &Scope, depth: u8) -> String {
        let name = self.pick(&["rat", "bat", "imp", "vermin", "folk", "anyone"]);
        if depth > 0 && self.one_in(3) {
            return format!("({name} where {})", self.test(&scope.with_member(), 0));
        }
        name.into()
    }

    pub(super) fn square(&mut self, scope: &Scope, depth: u8) -> String {
        let who = self.creature(scope, 0);
        match self.rng.u8(..6) {
            0 if scope.has("self") => "here".into(),
            1 | 2 if self.has_ahead(scope) => "ahead".into(),
            3 if !scope.squares.is_empty() => match self.pick(&scope.squares) {
                // It is a creature, where a group lies inside a loop over squares.
                it if it == "it" => "square(it.row, it.col)".into(),
                name => name,
            },
            5 if depth > 0 && scope.allows_dice() && self.one_in(3) => "random(top)".into(),
            4 if depth > 0 => format!("nearest({who}, {})", self.area(scope, depth - 1)),
            _ => format!("square({who}.row + {}, {who}.col - 1)", self.rng.u8(..2)),
        }
    }

    pub(super) fn zone(&mut self) -> String {
        (self.pick(&["floor", "water", "gold", "den", "rim"])).into()
    }

    fn area(&mut self, scope: &Scope, depth: u8) -> String {
        match self.rng.u8(..4) {
            0 => format!("around({})", self.place(scope, depth.saturating_sub(1))),
            1 if depth > 0 => format!(
                "between({}, {})",
                self.creature(scope, 0),
                self.square(scope, 0)
            ),
            2 if self.one_in(2) => {
                let place = self.pick(&["anywhere", "floor", "den"]);
                format!(
                    "({place} where distance(it, {}) <= 1)",
                    self.pick(&["hero", "boss"])
                )
            }
            _ => self.zone(),
        }
    }

    pub(super) fn place(&mut self, scope: &Scope, depth: u8) -> String {
        match self.rng.u8(..7) {
            0 | 1 => self.creature(scope, depth),
            2 | 3 => self.group(scope, depth),
            4 => self.square(scope, depth),
            _ if depth > 0 => self.area(scope, depth),
            _ => self.zone(),
        }
    }

    /// The arguments of a function that starts from `self` unless it is told otherwise.
    fn subject_and_place(&mut self, scope: &Scope, depth: u8) -> String {
        let place = self.place(scope, depth);
        if scope.has("self") && self.rng.bool() {
            return place;
        }
        format!("{}, {place}", self.creature(scope, 0))
    }
}
