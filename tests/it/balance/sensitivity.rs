//! Which settings are nudged, by how much, and what is made of the effects.

use gridquest::{Objective, Sensitivity, SettingEffects, Workbench};
use serde_json::json;

use super::{assert_says, bench, run, run_with, small};

fn found(bench: &Workbench, names: &[&str], runs: u64) -> SettingEffects {
    let sensitivity = Sensitivity::new(bench, names, Sensitivity::DEFAULT_STEP).unwrap();
    sensitivity.runs(runs).run().unwrap()
}

#[test]
fn the_effects_are_the_true_ones_with_the_largest_first() {
    let found = found(&bench(1), &[], 60_000);
    let truths = [
        ("aim+=0.05", 0.55 * 0.55 - 0.25),
        ("aim-=0.05", 0.45 * 0.45 - 0.25),
        ("skill-=2", -0.025),
        ("bonus-=1", -0.0125),
    ];
    for (effect, (nudge, truth)) in found.effects.iter().zip(truths) {
        assert_eq!(effect.setting.to_string(), nudge);
        assert!(
            (effect.change.low..effect.change.high).contains(&truth),
            "{effect:?}"
        );
    }
    assert!(found.effects[4..].iter().all(|it| !it.change.is_clear()));
    let skipped = Vec::from_iter(found.skipped.iter().map(|it| &*it.setting));
    assert_eq!(skipped, ["hits", "roll", "shots", "divisor-=1"]);
    assert_says(&found.skipped[3].reason, "zero");
}

#[test]
fn each_sort_of_value_has_its_own_nudge() {
    let file = small(
        "params = { size = 48, few = { value = 1, min = 1 }, luck = '100%', none = 0, axe = '2d6', hard = false }
        counters = { gold = 'if(hard, 5, 20)', n = 'size + few + axe' }
        rules = [{ on = 'start', do = [{ chance = 'luck', do = 'n = gold' }, { chance = 'none', do = 'n = 1' }] }]
        endings = [{ name = 'done', result = 'win', if = 'true' }]",
    );
    let found = found(
        &Workbench::new(&file, 1),
        &["size", "few", "luck", "none", "axe", "hard", "gold"],
        9,
    );
    let steps = found
        .effects
        .iter()
        .map(|it| format!("{}>{}", it.from, it.to));
    let expected = "48>43 48>53 1>2 100%>90% 0>0.1 2d6>2d6-1 2d6>2d6+1 false>true 20>18 20>22";
    assert_eq!(Vec::from_iter(steps).join(" "), expected);
    let skipped = Vec::from_iter(found.skipped.iter().map(|it| &*it.setting));
    assert_eq!(skipped, ["few-=1", "luck+=10%", "none-=0.1"]);
}

#[test]
fn the_largest_of_many_noises_is_not_taken_for_an_effect() {
    // Each setting turns a die to another face, which changes every run and no mean.
    let all = |part: &dyn Fn(u32) -> String, joint| Vec::from_iter((0..20).map(part)).join(joint);
    let file = small(&format!(
        "params = {{ {} }}\ncounters.n = '{}'\nmeasures.n = 'n'
        endings = [{{ name = 'done', result = 'win', if = 'true' }}]",
        all(&|i| format!("p{i} = 3"), ", "),
        all(&|i| format!("mod(1d6 + p{i}, 6)"), " + "),
    ));
    let names = all(&|i| format!("p{i}"), " ");
    let names = Vec::from_iter(names.split(' '));
    let is_fooled = |&seed: &u64| {
        let bench = Workbench::new(&file, seed).objective(Objective::new("measures.n"));
        let effects = found(&bench, &names, 200).effects;
        assert!(effects.iter().filter(|it| it.change.gained > 0).count() == 40);
        effects.iter().any(|it| it.change.is_clear())
    };
    // With an ordinary interval for each, about 35 would be.
    assert!((0..40).filter(is_fooled).count() <= 5);
}

#[test]
fn the_command_takes_names_and_a_step() {
    let line = "sensitivity archery.toml aim,spare hits --step 50% --seed 1 --runs 3000";
    let found = run(&format!("{line} --json")).json();
    let nudges = found["effects"].as_array().unwrap().iter();
    let aim = nudges
        .clone()
        .find(|it| it["nudge"] == "aim+=0.25")
        .unwrap();
    assert_eq!(
        [&aim["setting"], &aim["from"], &aim["to"]],
        [&json!("aim"), &json!(0.5), &json!(0.75)]
    );
    assert_eq!(nudges.count(), 6);
    let compared = run("compare archery.toml --versus aim=0.75 --seed 1 --runs 3000 --json").json();
    assert_eq!(
        aim["change"]["mean"],
        compared["variants"][1]["differences"]["win"]["mean"]
    );
    assert_says(&run(line).success(), "No effect in any run: spare.");
    let idle = run("sensitivity archery.toml spare --runs 50").success();
    assert_says(&idle, "No setting has an effect");
}

#[test]
fn what_cannot_be_nudged_is_refused() {
    for (line, phrase) in [
        ("archery.toml aimm", "did you mean `aim`?"),
        ("archery.toml aim aim", "named twice"),
        ("archery.toml --step 0", "a step is from"),
        ("archery.toml --objective gold", "win, reward, turns"),
        ("small.toml", "there is no setting to nudge"),
    ] {
        let line = format!("sensitivity {line} --runs 100000000");
        assert_says(&run_with(&[small("")], &line).refusal(), phrase);
    }
}
