//! Files as people really save them give the same game as a clean one, or a message with the cause.

use gridquest::{Event, Game, Player, Quest, QuestFile, Scenario, printable};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use super::room::{self, assert_says, play, refusal};
use crate::support::{Ran, feed, gridquest, load};

const CLEAN: &str = r##"format = 1
title = "La Forêt"
story = """
Il était une fois
森の中で."""

[params]
luck = 0.6
harm = "1d6"

[map]
rows = '''
#####
#é.T#
#...#
#####
'''

[terrain]
wall = { glyph = "#", blocks = true }

[creatures."fée"]
name = "Éowyn"
glyph = "é"
stats = { health = 12 }
turn = { wander = "any" }

[creatures."тролль"]
glyph = "T"
turn = { chance = "luck", do = ["fée.health -= harm", { say = "{self} frappe {fée}." }] }

[[endings]]
name = "défaite"
result = "loss"
if = "not alive(fée)"
say = "Ça finit au tour {turn}."
"##;

const MAP: &str = "#####\n#é.T#\n#...#\n#####\n";

/// All that a player could see of a few games.
fn transcript(quest: &Quest) -> Vec<String> {
    let mut seen = vec![quest.title().into(), quest.story().into()];
    for run in 0..5 {
        let mut game = Game::new(&Scenario::new(quest).with_max_turns(Some(20)), 1, run);
        let mut listen = |event: Event<'_>| seen.push(format!("{event:?}"));
        Player::Random.finish(&mut game, &mut listen).unwrap();
        seen.extend([game.board().to_string(), game.epilogue()]);
    }
    seen
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Quest, String> {
    let file = QuestFile::from_bytes("saved.toml", bytes.as_ref());
    (file.and_then(|file| file.load())).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_same_game(bytes: impl AsRef<[u8]>) {
    let saved = read(bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(transcript(&saved), transcript(&read(CLEAN).unwrap()));
}

#[track_caller]
fn assert_cause(bytes: impl AsRef<[u8]>, cause: &str) {
    assert_says(&read(bytes).map(drop).expect_err(cause), cause);
}

#[track_caller]
fn changed(old: &str, new: &str) -> String {
    assert!(CLEAN.contains(old), "{old}");
    CLEAN.replace(old, new)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn run_on(text: &str, command: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    std::fs::write(&path, text).unwrap();
    feed(
        gridquest(&[command, &[path.to_str().unwrap()]].concat()),
        "",
    )
}

#[test]
fn encodings_and_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{FEFF}"] {
            let text = format!("{mark}{}", changed("\n", line_end));
            assert_same_game(&text);
            assert_same_game(utf16(&text, u16::to_le_bytes));
            assert_same_game(utf16(&text, u16::to_be_bytes));
        }
    }
    assert_same_game(CLEAN.trim_end());
    assert_same_game(format!("{CLEAN}\u{1A}"));
}

#[test]
fn other_encodings_are_named() {
    let latin1 = Vec::from_iter(CLEAN.chars().filter_map(|c| u8::try_from(c).ok()));
    assert_cause(latin1, "line 2 is not UTF-8");
    let marked = format!("\u{FEFF}{CLEAN}");
    let utf32 = marked.chars().flat_map(|c| u32::from(c).to_le_bytes());
    assert_cause(Vec::from_iter(utf32), "UTF-32");
    assert_cause(&utf16(&marked, u16::to_le_bytes)[..99], "damaged UTF-16");
}

#[test]
fn tabs_indents_and_trailing_spaces() {
    assert_same_game(changed(" = ", "\t=\t"));
    assert_same_game(changed(" -= ", "\t-=\t"));
    for line_break in ["  \n", "\t\n", "\n    ", "\n\t", " \r\n  "] {
        assert_same_game(changed("\n", line_break));
    }
}

#[test]
fn a_map_however_it_is_laid_out() {
    assert_same_game(changed(MAP, &format!("\n  \n{MAP}\n\t\n")));
    assert_same_game(changed(MAP, "  #####\n  #é.T#  \n  #...#\t\n  #####"));
    assert_same_game(changed("'''\n#####", "'''#####"));
    assert_same_game(changed("'''", "\"\"\""));
    let list = "['#####', '#é.T#', '#...#', '#####']";
    assert_same_game(changed(&format!("'''\n{MAP}'''"), list));
}

#[test]
fn a_doubtful_map_is_refused_with_its_cause() {
    for (row, cause) in [
        ("#..#", "ragged: this row has 4 squares, and most have 5"),
        ("#....#", "ragged: this row has 6 squares"),
        ("  #...#", "not indented as those above"),
        ("#. .#", "a space or a tab cannot stand inside a row"),
        ("#.\t.#", "a space or a tab cannot stand inside a row"),
        ("\n#...#", "a blank line cannot stand inside the map"),
        ("#.\u{200B}..#", "unseen character U+200B"),
        ("#…#", "has the glyph `…`"),
    ] {
        assert_cause(changed("#...#", row), cause);
    }
}

#[test]
fn accents_as_one_character_or_two() {
    assert_same_game(String::from_iter(CLEAN.nfd()));
    assert_same_game(changed("alive(fée)", "alive(fe\u{301}e)"));
    let (_, said) = play(&load(&QuestFile::new("", CLEAN), &["luck=1"]), 1, 0).unwrap();
    assert_eq!(said, ["Тролль frappe Éowyn."]);
}

#[test]
fn chances_and_dice_in_each_spelling() {
    for chance in [
        "'60%'", "'60 %'", "'3/5'", "'6 / 10'", "'0.6'", "0.60", "6e-1",
    ] {
        assert_same_game(changed("0.6", chance));
    }
    for dice in ["d6", "D6", "1D6", " 1d6 "] {
        assert_same_game(changed("1d6", dice));
    }
}

#[test]
fn what_is_not_toml_or_is_ambiguous_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("\"La Forêt\"", "“La Forêt”", "curly quotes"),
        ("\"any\"", "‘any’", "curly quotes"),
        ("0.6", "0,6", "decimal comma"),
        ("0.6", "'0,6'", "decimal comma"),
        ("\"luck\"", "0,6", "decimal comma"),
        ("format", "```toml\nformat", "a Markdown fence"),
        (
            "= harm",
            "= ｈａｒｍ",
            "full-width or styled letters: write `harm`",
        ),
        ("0.6", ".6", "a 0 before the decimal point"),
        ("0.6", "60%", "luck = \"60%\""),
        ("0.6", "3/5", "luck = \"3/5\""),
        ("0.6", "60", "60%"),
        ("\"1d6\"", "1d6", "harm = \"1d6\""),
        ("title", "Title", "`title`"),
        ("[terrain]", "[Terrain]", "`terrain`"),
        ("\"loss\"", "\"Loss\"", "`loss`"),
        ("true", "True", "in lower case"),
        ("luck = ", "luck\u{A0}= ", "no-break space"),
        ("luck = ", "luck: ", "with an equals sign"),
        ("\"fée\"]", "fée]", "goes in quotes"),
        ("-= harm", "–= harm", "minus"),
        ("#####\n'''", "#####\n", "never closed"),
    ] {
        assert_cause(changed(old, new), cause);
    }
}

#[test]
fn a_key_in_the_wrong_case_is_told_so() {
    assert_cause(changed("glyph = \"T\"", "GLYPH = \"T\""), "case");
}

#[test]
fn wide_glyphs_keep_the_board_aligned() {
    for glyph in ["🧌", "鬼", "🐉\u{FE0F}"] {
        let text = changed("T#", &format!("{glyph}#")).replace("\"T\"", &format!("\"{glyph}\""));
        let shown = run_on(&text, &["play", "--max-turns", "1"]).success();
        let rows = shown
            .lines()
            .filter(|line| line.starts_with("# ") && line.ends_with('#'));
        let widths = Vec::from_iter(rows.map(UnicodeWidthStr::width));
        assert_eq!(widths, [9; 8], "\n{shown}");
    }
}

#[test]
fn a_glyph_of_several_characters_is_refused_with_its_cause() {
    for glyph in ["🇫🇷", "👍🏽", "👩\u{200D}🚀"] {
        let file = room::with(&format!("creatures.imp.glyph = '{glyph}'"));
        assert_says(&refusal(&file), "flags, skin tones and joined emoji");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let raw = ["\u{1B}[2J", "\u{7}", "\u{9B}", "\u{202E}"];
    for control in raw
        .into_iter()
        .chain(["\\u001B[2J", "\\r", "\\b", "\\u202E"])
    {
        for text in [
            "La Forêt",
            "une fois",
            "Éowyn",
            "frappe",
            "défaite",
            "тролль",
            "1d6",
        ] {
            let error = read(changed(text, &format!("{text}{control}"))).map(drop);
            let error = error.expect_err(text);
            assert_says(&error, "control character");
            assert_eq!(error, printable(&error));
        }
    }
    let shown = run_on(&changed("Forêt", "\u{1B}[2J"), &["play"]).refusal();
    assert!(!shown.contains('\u{1B}'), "{shown:?}");
}
