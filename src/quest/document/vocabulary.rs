//! Every key of a quest file, with its sort of value and its description.
//! The shape check, the JSON Schema and the words for completion all come from here.

use crate::movement::{MOVEMENTS, Takes};
use crate::quest::model::Trigger;

/// The version of the format that this loader reads.
pub(super) const FORMAT: u32 = 1;

/// A sort of value.
pub(super) enum Form {
    Text,
    /// Text that may be as long as a map.
    Drawing,
    Word(&'static [&'static str]),
    Flag,
    Whole,
    /// A number, a flag, or an expression in a string.
    Expression,
    List(&'static Form),
    Table(&'static Shape),
    /// A table whose keys are the author's own names.
    Named(&'static Form),
    Either(&'static [&'static Form]),
}

/// The keys that one sort of table may have.
pub(super) struct Shape {
    /// Its name in the schema.
    pub id: &'static str,
    /// Its name in a message.
    pub what: &'static str,
    key_sets: &'static [&'static [Key]],
}

/// One key of a table.
#[derive(Clone, Copy)]
pub(in crate::quest) struct Key {
    pub name: &'static str,
    pub(super) form: &'static Form,
    pub(super) required: bool,
    pub about: &'static str,
}

impl Shape {
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = self.key_sets.concat();
        if std::ptr::eq(self, &EFFECT) {
            keys.extend(MOVEMENTS.iter().map(|movement| {
                let form = match movement.takes {
                    Takes::Target | Takes::Walk => &PLACE,
                    Takes::Offset => &OFFSET,
                    Takes::Directions | Takes::DirectionsAndFallback => &WEIGHTED,
                    Takes::Legs => &TEXTS,
                };
                may(movement.word, form, movement.about)
            }));
        }
        keys
    }
}

/// The keys of the table that these keys lead to from the top of a file.
pub(in crate::quest) fn keys_at(path: &[&str]) -> Vec<Key> {
    Table(&FILE).keys_at(path).unwrap_or_default()
}

impl Form {
    fn keys_at(&self, path: &[&str]) -> Option<Vec<Key>> {
        match (self, path) {
            (Table(shape), []) => Some(shape.keys()),
            (Table(shape), [name, rest @ ..]) => {
                let key = shape.keys().into_iter().find(|key| key.name == *name)?;
                key.form.keys_at(rest)
            }
            (Named(value), [_, rest @ ..]) => value.keys_at(rest),
            (List(item), _) => item.keys_at(path),
            (Either(forms), _) => forms.iter().find_map(|form| form.keys_at(path)),
            (Named(_) | Text | Drawing | Word(_) | Flag | Whole | Expression, _) => None,
        }
    }
}

/// The words of a table that gives each its meaning.
const fn words<M, W: Copy, const N: usize>(table: &[(M, W); N]) -> [W; N] {
    let (mut words, mut index) = ([table[0].1; N], 1);
    while index < N {
        words[index] = table[index].1;
        index += 1;
    }
    words
}

pub(in crate::quest) static TRIGGERS: [(Trigger, &str); 9] = [
    (Trigger::Start, "start"),
    (Trigger::Turn, "turn"),
    (Trigger::TurnEnd, "turn-end"),
    (Trigger::Leave, "leave"),
    (Trigger::Enter, "enter"),
    (Trigger::Meet, "meet"),
    (Trigger::Bump, "bump"),
    (Trigger::Hurt, "hurt"),
    (Trigger::Death, "death"),
];

pub(in crate::quest) fn about_trigger(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Start => "Once, when the opening board is set.",
        Trigger::Turn => "In each turn, before the creatures act.",
        Trigger::TurnEnd => "In each turn, after the creatures have acted.",
        Trigger::Leave => "When `who` is about to move to the square `there`.",
        Trigger::Bump => {
            "When `who` has aimed at the closed square `there`, and stayed. With `with`, only if such a creature is in the way."
        }
        Trigger::Enter => "When `who` has moved to another square.",
        Trigger::Meet => "When either of `who` and `with` has moved onto the other's square.",
        Trigger::Hurt => {
            "When `who` is about to lose `damage` health, other than by a plain `=`. With `with`, only from such a creature."
        }
        Trigger::Death => "When `who` has died. With `with`, only if such a creature is blamed.",
    }
}

/// The names that an expression has without any being declared, each with its description.
#[rustfmt::skip]
pub(in crate::quest) const BUILT_IN: [(&str, &str); 13] = [
    ("self", "The creature whose turn, action or script this is, or that a rule's `who` names."),
    ("other", "The creature under a rule's `with`, or an action's `target`."),
    ("it", "The member or square in hand: after `where`, under `each`, and in `sum`, `lowest` and `highest`."),
    ("here", "The square of `self`."),
    ("ahead", "The next square in the chosen direction, in an action with `directions`, or else in the one that `self` faces."),
    ("there", "The square that an action with `at` is aimed at, or the move in a rule on \"leave\" or \"bump\"."),
    ("turn", "The turn, from 1. It is 0 while the board is set up."),
    ("anyone", "The group of all creatures."),
    ("anywhere", "The place that is every square of the map."),
    ("damage", "The size of the blow, in a rule on \"hurt\". The rule may change it."),
    ("floor", "The plain terrain."),
    ("true", "The condition that always holds. As a number it is 1."),
    ("false", "The condition that never holds. As a number it is 0."),
];

const fn may(name: &'static str, form: &'static Form, about: &'static str) -> Key {
    Key {
        name,
        form,
        required: false,
        about,
    }
}

const fn must(name: &'static str, form: &'static Form, about: &'static str) -> Key {
    Key {
        required: true,
        ..may(name, form, about)
    }
}

use Form::{Drawing, Either, Expression, Flag, List, Named, Table, Text, Whole, Word};

static TEXTS: Form = Either(&[&Text, &List(&Text)]);
static PLACE: Form = Either(&[&Text, &List(&Expression)]);
static WEIGHTED: Form = Either(&[&Text, &List(&Text), &Named(&Expression)]);
static OFFSET: Form = List(&Expression);
static SPAN: Form = Either(&[&Whole, &Text]);
static ONE_EFFECT: Form = Either(&[&Text, &Table(&EFFECT)]);
static EFFECTS: Form = Either(&[&Text, &Table(&EFFECT), &List(&ONE_EFFECT)]);

#[rustfmt::skip]
pub(super) static FILE: Shape = Shape { id: "file", what: "a quest", key_sets: &[&[
    must("format", &Whole, "The version of the quest language. Start the file with `format = 1`."),
    must("title", &Text, "The name of the game."),
    may("about", &Text, "One line that says what the game is."),
    may("story", &Text, "Told as the game opens."),
    may("farewell", &Text, "Told when the player quits."),
    may("order_by", &Text, "A stat that orders each turn, highest first."),
    may("ties", &Word(&["first", "random"]), "Whether a tie between creatures, squares or steps goes to the first (the default), or is drawn wherever dice are allowed."),
    may("show", &List(&Text), "The counters that are shown beside the board (default: all)."),
    may("params", &Named(&Either(&[&Expression, &Table(&PARAM)])), "Named numbers, chances and dice, which --set can change."),
    may("lists", &Named(&List(&Expression)), "Named lists of numbers or dice. The first entry of `wind` is wind[0]."),
    may("formulas", &Named(&Expression), "Named expressions. Each means what it would if it were written where its name is."),
    may("decks", &Named(&Either(&[&List(&Whole), &Named(&Expression)])), "Cards to draw: a list of numbers, or a table of how many there are of each number or word."),
    may("counters", &Named(&Either(&[&Expression, &Table(&COUNTER)])), "Numbers that belong to the whole game and change as it goes."),
    must("map", &Table(&MAP), "The board, as a [map] table with its `rows`."),
    may("terrain", &Named(&Table(&TERRAIN)), "What the glyphs of the map stand for."),
    may("regions", &Named(&Table(&REGION)), "Named sets of squares."),
    may("defaults", &Table(&SHARED), "What every creature has, unless its kind or a tag says otherwise."),
    may("tags", &Named(&Table(&SHARED)), "What the creatures with a tag share."),
    may("creatures", &Named(&Table(&CREATURE)), "The kinds of creature, in the order in which they act."),
    may("routines", &Named(&EFFECTS), "Named lists of effects, for `use`."),
    may("rules", &List(&Table(&RULE)), "What happens, and what sets it off."),
    may("player", &Table(&PLAYER), "Who is steered, and the script that can steer."),
    may("opponent", &Table(&PLAYER), "A second side, which wins when the result is a loss, and is paid the opposite."),
    may("actions", &List(&Table(&ACTION)), "What the player can do."),
    may("cheats", &Table(&CHEATS), "A hidden menu."),
    may("reinforcements", &List(&Table(&REINFORCEMENT)), "The help that --send may bring."),
    may("endings", &List(&Table(&ENDING)), "The ways that a game can end. The first that holds counts."),
    may("measures", &Named(&Expression), "Figures taken as each game ends, which `simulate` averages."),
]]};

#[rustfmt::skip]
static VALUES: [Key; 3] = [
    may("min", &Expression, "The least that it can become. `value` here is its starting value."),
    may("max", &Expression, "The most that it can become. \"value\" keeps it from rising above its start."),
    may("words", &List(&Text), "What to show for 0, 1, 2 and so on. It can hold no other value."),
];

#[rustfmt::skip]
static PARAM: Shape = Shape { id: "param", what: "a parameter", key_sets: &[&[
    must("value", &Expression, "Its value, unless --set gives another."),
    may("min", &Expression, "The least that it can be set to."),
    may("max", &Expression, "The most that it can be set to."),
]]};

#[rustfmt::skip]
static COUNTER: Shape = Shape { id: "counter", what: "a counter", key_sets: &[&[
    must("value", &Expression, "Its value as the game starts."),
], &VALUES]};

#[rustfmt::skip]
static STAT: Shape = Shape { id: "stat", what: "a stat", key_sets: &[&[
    may("value", &Expression, "Its value as the creature appears. Dice here are rolled once."),
    may("roll", &Expression, "Dice that are rolled afresh each time the stat is read."),
    may("formula", &Expression, "An expression that is worked out each time the stat is read, with its owner as `self`."),
], &VALUES]};

#[rustfmt::skip]
static MAP: Shape = Shape { id: "map", what: "the map", key_sets: &[&[
    must("rows", &Either(&[&Drawing, &List(&Text)]), "The board: one line for each row, one glyph for each square."),
    may("diagonals", &Flag, "Whether squares that touch at a corner are beside each other (default: true)."),
    may("corners", &Flag, "Whether a diagonal step may pass the corner of a square that blocks (default: true)."),
    may("walls", &List(&Table(&WALL)), "Thin walls between squares, which stop steps and sight."),
    may("spaces", &Text, "The terrain that a space in `rows` stands for, and that fills out a short row."),
    may("numbers", &Flag, "Whether the board is drawn with row and column numbers (default: false)."),
    may("origin", &List(&Whole), "The [row, column] of the drawing that is square (0, 0). What lies above or left of it is scenery."),
]]};

#[rustfmt::skip]
static TERRAIN: Shape = Shape { id: "terrain", what: "a terrain", key_sets: &[&[
    must("glyph", &Text, "The one character that stands for it in the map's rows."),
    may("shown", &Text, "The character that is drawn for it (default: its glyph)."),
    may("name", &Text, "What messages and the legend call it."),
    may("colour", &Text, "The colour of its glyph: a name such as \"green\", or \"#rrggbb\"."),
    may("blocks", &Flag, "Whether it keeps every creature out (default: false)."),
    may("opaque", &Flag, "Whether it hides what lies behind it (default: as `blocks`)."),
]]};

#[rustfmt::skip]
static RECTANGLE: [Key; 2] = [
    may("rows", &SPAN, "One row, or a range such as \"1..3\" with both ends included (default: all)."),
    may("cols", &SPAN, "One column, or a range such as \"1..3\" with both ends included (default: all)."),
];

#[rustfmt::skip]
static WALL: Shape = Shape { id: "wall", what: "a thin wall", key_sets: &[&RECTANGLE, &[
    must("side", &TEXTS, "The side of each of these squares that has a wall: north, east, south or west, or a list of them."),
]]};

#[rustfmt::skip]
static PART: Shape = Shape { id: "part", what: "a part of a region", key_sets: &[&RECTANGLE] };

#[rustfmt::skip]
static REGION: Shape = Shape { id: "region", what: "a region", key_sets: &[&RECTANGLE, &[
    may("parts", &List(&Table(&PART)), "Several rectangles, in place of `rows` and `cols`."),
    may("mark", &Text, "A character that is drawn on its floor."),
    may("colour", &Text, "The colour that tints its squares: a name such as \"purple\", or \"#rrggbb\"."),
    may("name", &Text, "What the legend calls it."),
]]};

#[rustfmt::skip]
static LOOK: Shape = Shape { id: "look", what: "a look", key_sets: &[&[
    must("while", &Text, "The counter that gives the creature this look, while it is not 0."),
    may("shown", &Text, "The character that is drawn (default: the usual one)."),
    may("colour", &Text, "The colour that it is drawn in (default: the usual one)."),
    may("name", &Text, "What the legend calls it."),
]]};

#[rustfmt::skip]
static TRAITS: [Key; 9] = [
    may("stats", &Named(&Either(&[&Expression, &Table(&STAT)])), "The creature's numbers. It dies when `health` reaches 0."),
    may("turn", &EFFECTS, "What the creature does in each turn."),
    may("solid", &Flag, "Whether it keeps other solid creatures off its square (default: false)."),
    may("facing", &TEXTS, "The direction that it faces as it appears, or one of these at random (\"any\" for all)."),
    may("arrows", &Text, "The 4 or 8 characters that show its facing, clockwise from north, as in \"^>v<\"."),
    may("colour", &Text, "The colour that the creature is drawn in: a name such as \"red\", or \"#rrggbb\"."),
    may("looks", &List(&Table(&LOOK)), "Other ways to draw the creature. The first whose counter is not 0 counts."),
    may("grave", &Text, "A character that is drawn where it died."),
    may("show", &List(&Text), "The stats shown beside the board (default: all, if it is on the opening board)."),
];

#[rustfmt::skip]
static SHARED: Shape = Shape { id: "shared", what: "a tag or [defaults]", key_sets: &[&TRAITS] };

#[rustfmt::skip]
static CREATURE: Shape = Shape { id: "creature", what: "a creature", key_sets: &[&[
    must("glyph", &Text, "The one character that stands for it. Put it on the map to start it there."),
    may("shown", &Text, "The character that is drawn for it (default: its glyph)."),
    may("name", &Text, "What messages call it."),
    may("tags", &TEXTS, "The groups that it belongs to."),
    may("start", &PLACE, "Where it starts: a [row, column], a region or a terrain."),
    may("count", &Expression, "How many start there, which may be dice (default: 1)."),
], &TRAITS]};

#[rustfmt::skip]
static RULE: Shape = Shape { id: "rule", what: "a rule", key_sets: &[&[
    may("name", &Text, "What a fault in it is reported under."),
    must("on", &Word(&words(&TRIGGERS)), "What sets it off: start, turn, turn-end, leave, enter, meet, bump, hurt or death."),
    may("who", &TEXTS, "The kinds or tags that it is for. The creature is `self`."),
    may("with", &TEXTS, "The kinds or tags that are met or bumped into, or that dealt the blow or the death. That creature is `other`."),
    may("where", &Text, "The region or terrain that `self` must be on."),
    may("if", &Expression, "A condition that must hold."),
    may("chance", &Expression, "The chance that it then happens, such as 0.6, \"60%\" or \"3/5\"."),
    must("do", &EFFECTS, "Its effects, in order."),
]]};

/// What an effect does, other than move someone.
#[derive(Clone, Copy)]
pub(in crate::quest) enum Verb {
    Do,
    First,
    Use,
    Say,
    Spawn,
    Remove,
    Change,
    Face,
    End,
    Reward,
    Pick,
    Shuffle,
}

/// The keys that say what an effect does, besides the movements. An effect has exactly one.
#[rustfmt::skip]
pub(in crate::quest) static VERBS: [(Verb, Key); 12] = [
    (Verb::Do, may("do", &EFFECTS, "Do these effects, in order.")),
    (Verb::First, may("first", &List(&ONE_EFFECT), "Do the first of these whose `if` and `chance` pass.")),
    (Verb::Pick, may("pick", &List(&ONE_EFFECT), "Do one of these at random, by their `weight`, among those whose `if` holds.")),
    (Verb::Use, may("use", &Text, "Do the effects of this routine. Any arguments go in brackets after its name.")),
    (Verb::Shuffle, may("shuffle", &Text, "Put every card back in this deck.")),
    (Verb::Say, may("say", &Text, "Tell this. An expression in {braces} is filled in.")),
    (Verb::Spawn, may("spawn", &TEXTS, "Add a creature of this kind, or of one of these kinds or this tag at random. A kind named twice is twice as likely.")),
    (Verb::Remove, may("remove", &Text, "Take this creature off the board, without a death.")),
    (Verb::Change, may("change", &PLACE, "Change the terrain of this place.")),
    (Verb::Face, may("face", &TEXTS, "Turn to this direction, or to one of these at random, or toward this creature or square.")),
    (Verb::End, may("end", &Text, "End the game with the ending of this name.")),
    (Verb::Reward, may("reward", &Expression, "Pay the player this much. It may be a fraction, or below 0.")),
];

/// The keys that only some verbs take.
#[rustfmt::skip]
pub(in crate::quest) static OPTIONS: [Key; 11] = [
    may("at", &PLACE, "With `spawn`: where the creature appears."),
    may("weight", &Expression, "In an entry of `pick`: how likely it is, beside the others (default: 1)."),
    may("takes", &TEXTS, "At the top of a routine: the names of its arguments."),
    may("into", &Text, "With `change`: the new terrain."),
    may("who", &Text, "With a movement or `face`: the creature that moves or turns (default: self)."),
    may("blocked", &TEXTS, "With `step`: the directions to try, in order, if the way is closed."),
    may("plus", &WEIGHTED, "With `jump`: a direction, or one of these at random, whose step is added to the offset."),
    may("within", &Text, "With a movement: a region or terrain that it does not leave."),
    may("avoid", &Text, "With a movement: a region or terrain that it does not enter."),
    may("detour", &Flag, "With `seek`: whether it goes round solid creatures. With `flee`: whether it makes for a way out (default: false)."),
    may("share", &Flag, "With a movement: whether it may enter the square of a solid creature (default: false)."),
];

#[rustfmt::skip]
static EFFECT: Shape = Shape { id: "effect", what: "an effect", key_sets: &[&[
    may("each", &Text, "Repeat the effect for each member of this group, or each square of this place, as `it`."),
    may("times", &Expression, "Repeat the effect this many times."),
    may("if", &Expression, "A condition that must hold, tested at each repeat."),
    may("chance", &Expression, "The chance that it then happens, such as 0.6, \"60%\" or \"3/5\"."),
    may("else", &EFFECTS, "What happens when `if` or `chance` fails."),
    may("by", &Text, "The creature to blame for the blows of this effect."),
], &words(&VERBS), &OPTIONS]};

#[rustfmt::skip]
static PLAYER: Shape = Shape { id: "player", what: "a side", key_sets: &[&[
    must("who", &TEXTS, "The kind or tag that this side steers."),
    may("sight", &Either(&[&Expression, &Table(&SIGHT)]), "How many steps its creatures see. Whoever plays is shown only what they see, or have seen (default: everything)."),
    may("script", &List(&Table(&TACTIC)), "How --player script plays: by the first line that finds an action on offer."),
]]};

#[rustfmt::skip]
static SIGHT: Shape = Shape { id: "sight", what: "a side's sight", key_sets: &[&[
    may("range", &Expression, "How many steps its creatures see (default: any number)."),
    may("arc", &Expression, "How wide they see, in degrees about their facing: 90, 180 or 360 (default: 360)."),
]]};

#[rustfmt::skip]
static TACTIC: Shape = Shape { id: "tactic", what: "a line of the script", key_sets: &[&[
    may("if", &Expression, "A condition that must hold."),
    may("action", &Text, "The action to take, if it is on offer."),
    may("target", &Text, "With `action`: the creature or group to take it against, or the place to aim it at."),
    may("toward", &PLACE, "Take the direction that starts the shortest walk to this."),
    may("away", &PLACE, "Take the direction that gives this the longest walk."),
    may("within", &Text, "With `toward` or `away`: a region or terrain that the walk does not leave."),
    may("avoid", &Text, "With `toward` or `away`: a region or terrain that the walk does not enter."),
    may("detour", &Flag, "With `toward`: whether it goes round solid creatures. With `away`: whether it makes for a way out (default: false)."),
]]};

#[rustfmt::skip]
static ACTION: Shape = Shape { id: "action", what: "an action", key_sets: &[&[
    may("name", &Text, "What bots and scripts call it. A move needs none: it is named by its direction."),
    may("key", &Text, "The letter that chooses it. I, M, O and Q are reserved."),
    may("label", &Text, "What the menu calls it (default: its name)."),
    may("who", &TEXTS, "The kinds or tags that can take it (default: all that are steered)."),
    may("directions", &TEXTS, "Offer it once for each of these directions (\"any\" for all), as `ahead`."),
    may("target", &TEXTS, "Offer it once for each other creature of these kinds or tags, as `other`."),
    may("at", &PLACE, "Offer it once for each square of this place, as `there`."),
    may("ends_turn", &Expression, "With false, or a condition that fails after its effects, the same creature chooses again (default: true)."),
    may("if", &Expression, "When it is on offer. It may roll no dice."),
    may("refusal", &Text, "Told when it is chosen but not on offer."),
    may("do", &EFFECTS, "Its effects, in order."),
]]};

#[rustfmt::skip]
static CHEATS: Shape = Shape { id: "cheats", what: "[cheats]", key_sets: &[&[
    must("key", &Text, "The letter that opens the menu. It is never listed."),
    must("menu", &List(&Table(&CHEAT)), "The cheats, as [[cheats.menu]] tables."),
]]};

#[rustfmt::skip]
static CHEAT: Shape = Shape { id: "cheat", what: "a cheat", key_sets: &[&[
    must("name", &Text, "What programs call it."),
    must("key", &Text, "The letter that chooses it. Q is reserved."),
    may("label", &Text, "What the menu calls it (default: its name)."),
    may("debug", &Flag, "Whether it switches debug mode on and off."),
    may("do", &EFFECTS, "Its effects, in order. They cost no turn."),
]]};

#[rustfmt::skip]
static REINFORCEMENT: Shape = Shape { id: "reinforcement", what: "a reinforcement", key_sets: &[&[
    must("kind", &Text, "The kind of creature that comes."),
    must("most", &Expression, "How many of them a plan may send."),
    must("at", &Text, "The region or terrain on which they may appear."),
    must("turns", &SPAN, "The turns in which they may come, such as \"1..25\"."),
]]};

#[rustfmt::skip]
static ENDING: Shape = Shape { id: "ending", what: "an ending", key_sets: &[&[
    must("name", &Text, "What the odds are listed under."),
    must("result", &Word(&["win", "loss", "draw"]), "Whether it is a win, a loss or a draw."),
    may("if", &Expression, "When it happens. It may roll no dice. Without it, only `end` brings it about."),
    may("say", &Text, "Told as the game ends."),
    may("reward", &Expression, "What it pays the player. It may be a fraction, or below 0."),
]]};
