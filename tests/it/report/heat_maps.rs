//! Heat maps as text and as JSON.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{CORRIDOR, diagonal, folder_with, run_in};

/// What follows the odds.
fn maps(quest: &str, flags: &str) -> String {
    let command = format!("simulate quest.toml --seed 1 --runs 10 {flags}");
    let output = run_in(folder_with(quest), &command).success();
    output[output.find("From a survey").unwrap()..].into()
}

#[test]
fn they_lie_over_the_map_with_a_legend() {
    let expected = "\
From a survey of the first 10 runs of the seed.

Where walker goes, in visits per 100 games
     0
   0 1 1 1 1 .
   1 # # # # #
  [1] 100
  Most: 100 at (0, 0).

Where walker dies, in deaths per 100 games
     0
   0 . . . 1 .
   1 # # # # #
  [1] 100
  Most: 100 at (0, 3).

On the map:
  # wall

victim  killed by  per 100 games  median turn  80% in turns
walker  wolf                 100            3             3
";
    assert_eq!(maps(CORRIDOR, "--heat walker --deaths"), expected);
}

#[test]
fn wide_glyphs_keep_the_columns_in_line() {
    let maps = maps(&CORRIDOR.replace('#', "木"), "--deaths");
    assert!(maps.contains("   0 . . . 1 .\n   1 木木木木木\n"), "{maps}");
}

#[test]
fn marks_differ_from_the_maps_own_glyphs() {
    let maps = maps(&CORRIDOR.replace('#', "1"), "--deaths");
    assert!(maps.contains("   0 . . . a .\n   1 1 1 1 1 1\n"), "{maps}");
}

#[test]
fn a_wide_map_is_scaled_down_and_loses_no_count() {
    let maps = maps(&diagonal(200), "--heat --deaths");
    assert!(maps.lines().all(|line| line.width() <= 80), "{maps}");
    assert!(
        maps.contains("Most: 600 at the block from (0, 0)."),
        "{maps}"
    );
    assert!(
        maps.contains("Most: 100 at the block from (198, 198)."),
        "{maps}"
    );
    assert!(
        maps.contains("Each cell stands for 6 by 6 squares."),
        "{maps}"
    );
}

#[test]
fn json_has_the_counts_and_the_same_odds() {
    let folder = folder_with(CORRIDOR);
    let command = "simulate quest.toml --seed 1 --runs 10 --json";
    let mut surveyed = run_in(&folder, &format!("{command} --deaths --survey-runs 4")).json();
    let survey = surveyed.as_object_mut().unwrap().remove("survey").unwrap();
    assert_eq!(surveyed, run_in(&folder, command).json());
    assert_eq!(survey["lengths"]["eaten"], json!([0, 0, 0, 4]));
    let walker = json!({
        "appeared": 4,
        "died": 4,
        "visits": [[4, 4, 4, 4, 0], [0, 0, 0, 0, 0]],
        "deaths": [[0, 0, 0, 4, 0], [0, 0, 0, 0, 0]],
        "causes": [{ "killer": "wolf", "count": 4, "by_turn": [0, 0, 0, 4] }],
        "survivors_by_turn": [4, 4, 4, 0],
    });
    assert_eq!(survey["kinds"]["walker"], walker);
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let refusal = |flags| {
        run_in(
            folder_with(CORRIDOR),
            &format!("simulate quest.toml {flags}"),
        )
        .refusal()
    };
    assert!(refusal("--heat wlof").contains("no kind `wlof`; the kinds are: walker, wolf"));
    assert!(refusal("--survey-runs 5").contains("needs --heat, --deaths or --report"));
}
