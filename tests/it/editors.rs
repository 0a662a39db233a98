//! What an editor is told: the place of each diagnostic, and the words to complete.

use gridquest::vocabulary::{self, Word};
use gridquest::{QuestFile, Setting, Severity};
use serde_json::Value;

use crate::support::{functions, load};

const HEAD: &str = "format = 1\ntitle = 'Cafe\u{301} 🎲'\nmap.rows = '.'\n";

fn names(words: Vec<Word>) -> Vec<&'static str> {
    assert!(words.iter().all(|word| word.about.ends_with('.')));
    words.iter().map(|word| word.name).collect()
}

#[test]
fn a_range_counts_bytes_of_the_files_own_text() {
    let text = format!("\u{FEFF}{HEAD}measures.m = \"\\u0031 +\\ttunr\"\n").replace('\n', "\r\n");
    let file = QuestFile::new("test.toml", &text);
    let error = file.load().unwrap_err();
    let [slip] = error.diagnostics() else {
        panic!("{error}");
    };
    assert_eq!(&file.text()[slip.range().unwrap()], "tunr");
    assert_eq!(slip.severity(), Severity::Error);
    assert_eq!(slip.help(), ["did you mean `turn`?"]);
}

#[test]
fn a_warning_has_a_range_and_a_bad_setting_has_none() {
    let file = QuestFile::new("test.toml", &format!("{HEAD}params.spare = 1"));
    let quest = load(&file, &[]);
    let mut warnings = quest.warnings().iter();
    let unused = warnings.find(|w| w.message().contains("spare")).unwrap();
    assert_eq!(unused.severity(), Severity::Warning);
    assert_eq!(&file.text()[unused.range().unwrap()], "spare");

    let error = file.load_with(&[Setting::new("spar", "2")]).unwrap_err();
    assert_eq!(error.diagnostics()[0].range(), None);
}

#[test]
fn every_range_of_a_half_typed_quest_lies_in_its_text() {
    let whole = QuestFile::bundled("starter")
        .unwrap()
        .text()
        .replace('o', "ö");
    let mut ranges = 0;
    for (end, _) in whole.char_indices().step_by(3) {
        let file = QuestFile::new("test.toml", &whole[..end]);
        for diagnostic in file.load().unwrap_err().diagnostics() {
            if let Some(range) = diagnostic.range() {
                let line = file.text()[..range.start].matches('\n').count() + 1;
                assert_eq!(diagnostic.position().unwrap().0, line);
                assert!(file.text().get(range).is_some(), "{diagnostic}");
                ranges += 1;
            }
        }
    }
    assert!(ranges > 100, "{ranges}");
}

#[test]
fn a_path_leads_to_the_keys_of_its_table() {
    let schema: Value = serde_json::from_str(&gridquest::schema()).unwrap();
    for (path, table) in [
        (&[][..], ""),
        (&["creatures", "rat"], "/definitions/creature"),
        (&["tags", "vermin", "stats", "health"], "/definitions/stat"),
        (&["rules", "do", "first", "else"], "/definitions/effect"),
        (&["routines", "bite"], "/definitions/effect"),
        (&["cheats", "menu"], "/definitions/cheat"),
    ] {
        let keys = schema.pointer(table).unwrap()["properties"].as_object();
        let expected = Vec::from_iter(keys.unwrap().keys());
        assert_eq!(expected, names(vocabulary::keys(path)), "{path:?}");
    }
    for path in [&["creatures"][..], &["title"], &["title", "x"], &["x"]] {
        assert_eq!(vocabulary::keys(path), []);
    }
}

#[test]
fn the_words_are_those_that_the_loader_knows() {
    assert_eq!(names(vocabulary::functions()), functions());
    for function in vocabulary::functions() {
        assert!(function.usage.unwrap().starts_with(function.name));
    }
    let effect = names(vocabulary::keys(&["rules", "do"]));
    for word in names([vocabulary::verbs(), vocabulary::movements()].concat()) {
        assert!(effect.contains(&word), "{word}");
    }
    let refusal = |line: &str| {
        let error = QuestFile::new("", &format!("{HEAD}{line}"))
            .load()
            .unwrap_err();
        error.diagnostics()[0].help().join("\n")
    };
    let choices = |words| format!("the choices are: {}", names(words).join(", "));
    let rule = "rules = [{ on = 'zzzzzzzz', do = { say = 'x' } }]";
    assert_eq!(refusal(rule), choices(vocabulary::triggers()));
    assert_eq!(
        refusal("measures.m = 'zzzzzzzz'"),
        choices(vocabulary::names())
    );
}
