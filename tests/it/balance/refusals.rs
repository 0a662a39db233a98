//! Bad requests are refused before any game is played.

use gridquest::{Progress, Sweep, Tuning};

use super::{assert_says, bench, run};

#[test]
fn both_commands_refuse_a_bad_vary() {
    for (flags, phrase) in [
        ("aim", "write NAME=A..B"),
        ("aim=", "write NAME=A..B"),
        ("aimm=0..1", "did you mean `aim`?"),
        ("aim=0..2", "from 0 to 1"),
        ("aim=0.5,1.5,1", "aim=1.5"),
        ("aim=1..0", "backward: write 0..1"),
        ("aim=1..1", "empty"),
        ("aim=0..", "has no end"),
        ("aim=0..1:0", "above 0"),
        ("aim=0..1:-0.1", "above 0"),
        ("aim=0..1:2", "longer than"),
        ("aim=0..1/0", "`1/0`"),
        ("aim=0,,1", "no value"),
        ("bonus=1d4..1d8", "go in a list"),
        ("skill=0..100:0.5", "a whole number is needed"),
        ("spare=0..99999999999999999999", "up to 9 digits"),
        ("spare=0..999999999999:0.000000001", "too many values"),
        ("aim=0..1 --set aim=1", "both set and varied"),
        ("aim=0..1 --runs 100000001", "from 1 to 100000000"),
        ("aim=0..1 --send 1,0,0", "no reinforcements"),
    ] {
        for command in ["sweep --csv", "tune --target 0.5"] {
            let ran = run(&format!("{command} archery.toml --vary {flags}"));
            assert_says(&ran.refusal(), phrase);
        }
    }
}

#[test]
fn each_refuses_what_it_alone_is_given() {
    for (line, phrase) in [
        ("sweep --vary aim=0,1 --vary aim=0.5", "varied twice"),
        (
            "sweep --vary aim=0..1:0.001 --vary skill=1..20",
            "1001 x 20",
        ),
        ("sweep --vary aim=0..1 --csv --json", "cannot be used with"),
        ("tune --vary aim=0..1 --target 50", "0.5 or 50%"),
        ("tune --vary aim=0..1 --target NaN", "0.5 or 50%"),
        (
            "tune --vary aim=0..1 --target 1 --ending x",
            "prize, one-hit",
        ),
    ] {
        assert_says(&run(&format!("{line} archery.toml")).refusal(), phrase);
    }
}

#[test]
fn the_library_plays_no_game_before_it_refuses() {
    let progress = Progress::default();
    let bench = bench(1).progress(&progress);
    let [good, bad] = ["aim=0,1", "aim=0,2,1"].map(|text| text.parse().unwrap());
    assert!(Tuning::new(&bench, &bad, 0.5).is_err());
    assert!(Tuning::new(&bench, &good, f64::NAN).is_err());
    assert!(Sweep::new(&bench, &[bad]).is_err());
    assert!(Sweep::new(&bench, &[good]).unwrap().runs(0).run().is_err());
    assert_eq!(progress.done(), 0);
}
