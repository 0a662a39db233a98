//! The small steps up and down by which a setting is tested.

use super::Workbench;
use super::number::{self, Exact, Notation};
use crate::quest::{Quest, Setting};

/// One setting, a little changed.
#[derive(Clone, Debug)]
pub(super) struct Nudge {
    pub setting: Setting,
    pub from: String,
    pub to: String,
}

/// The steps down and up for the setting `name` of `quest`, each this `share` of its value. The quest
/// may refuse either.
pub(super) fn nudges(bench: &Workbench, quest: &Quest, name: &str, share: Exact) -> Vec<Nudge> {
    let (text, number) = value(quest, name);
    let nudge = |value: &str, from: &str, to: String| Nudge {
        setting: Setting::new(name, value),
        from: from.into(),
        to,
    };
    if let Ok(flag) = text.parse::<bool>() {
        return vec![nudge(&(!flag).to_string(), &text, (!flag).to_string())];
    }
    let Some(number) = number else {
        // Dice, or the stats of several kinds.
        let step = |sign| nudge(&format!("{sign}=1"), &text, format!("{text}{sign}1"));
        return vec![step('-'), step('+')];
    };
    let notation = match Notation::of(&text) {
        Notation::Percent if number::read(&text).is_some() => Notation::Percent,
        _ => Notation::Decimal,
    };
    let step = match number == Exact::ZERO {
        true => share,
        false => number.max(-number) * share,
    };
    let takes_fractions = |sign| {
        let fraction = Setting::new(name, &format!("{sign}=1/1000"));
        bench.load(&[fraction]).is_ok()
    };
    let step = match !number.is_integer() || ['-', '+'].into_iter().any(takes_fractions) {
        true => step,
        false => step.round().max(Exact::ONE),
    };
    let by_step = |(sign, to)| {
        let change = format!("{sign}={}", notation.write(step));
        nudge(&change, &notation.write(number), notation.write(to))
    };
    [('-', number - step), ('+', number + step)]
        .map(by_step)
        .into()
}

/// Whether the rules count something in it, from 0 or false. That is no choice of the designer's.
pub(super) fn is_running_count(quest: &Quest, name: &str) -> bool {
    let (text, number) = value(quest, name);
    quest.rules_change(name) && (text == "false" || number == Some(Exact::ZERO))
}

/// As it is written, and as a number if it is a fixed one. It is empty for a stat that each kind with
/// some tag has for itself.
fn value(quest: &Quest, name: &str) -> (String, Option<Exact>) {
    let listed = quest.settings().iter().find(|each| each.name() == name);
    let text = listed.map_or("", Setting::value);
    let start = || Some(i128::from(quest.fixed_start(name)?).into());
    (text.into(), number::read(text).or_else(start))
}
