//! The planner, and `plan`.

mod command;
mod search;

/// Two guards face three raiders, and an archer and a hound wait in reserve.
const OUTPOST: &str = r#"
format = 1
title = "Outpost"
map.rows = ["g.....r", "......r", "g.....r"]
regions = { gate = { cols = 0 }, flank = { rows = 0, cols = "2..5" } }
defaults = { solid = true }
reinforcements = [
  { kind = "archer", most = 1, at = "gate", turns = "1..6" },
  { kind = "hound", most = 1, at = "flank", turns = "1..6" },
]
endings = [
  { name = "held", result = "win", if = "not alive(raider)" },
  { name = "fallen", result = "loss", if = "not alive(guard)" },
]

[routines.fight]
first = [{ if = "beside(foe)", do = "foe.health -= 1d4" }, { chase = "foe" }]

[creatures.guard]
glyph = "g"
tags = "ours"
stats = { health = 4 }
turn = ["let foe = nearest(raider)", { if = "beside(foe)", use = "fight" }]

[creatures.raider]
glyph = "r"
stats = { health = 9 }
turn = ["let foe = nearest(ours)", { use = "fight" }]

[creatures.archer]
glyph = "a"
tags = "ours"
stats = { health = 2 }
turn = ["let foe = nearest(raider)", { if = "distance(foe) <= 3", do = "foe.health -= 1d3" }]

[creatures.hound]
glyph = "h"
tags = "ours"
stats = { health = 3 }
turn = ["let foe = nearest(raider)", { use = "fight" }]
"#;
