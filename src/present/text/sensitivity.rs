//! The settings that matter most, for people.

use std::fmt::{self, Write};

use super::heading::write_heading;
use super::table::{Table, wrapped};
use crate::present::figures::{change_figures, counted, reading_figures};
use crate::present::objective::{in_words, reading};
use crate::{SettingEffect, SettingEffects, Skipped};

/// The nudges of one setting, the largest first.
pub type Group<'a> = Vec<&'a SettingEffect>;

pub fn write(out: &mut impl Write, found: &SettingEffects) -> fmt::Result {
    write_heading(out, &found.baseline.basis, &work(found))?;
    if found.partial {
        writeln!(out, "These effects are partial: the work was interrupted.")?;
    }
    if found.effects.is_empty() {
        writeln!(out, "No nudge was measured.")?;
    } else {
        let [value, interval] = reading_figures(&reading(&found.baseline, found.objective.name()));
        writeln!(
            out,
            "As written, the {} is {value} ({interval}).",
            figure(found)
        )?;
        match table(found, &clear(found)) {
            Some(table) => write!(out, "\n{table}\n{}", wrapped(&key(found)))?,
            None => writeln!(out, "\n{NOTHING_CLEAR}")?,
        }
    }
    let notes = unclear(found).into_iter().chain(skipped(found));
    notes
        .into_iter()
        .try_for_each(|note| write!(out, "\n{}", wrapped(&note)))
}

pub const NOTHING_CLEAR: &str = "No setting has an effect that these runs can tell from luck.";

/// Such as `12 nudges of 2,000 runs`.
pub fn work(found: &SettingEffects) -> String {
    let nudges = counted(found.effects.len() as u64, "nudge");
    format!("{nudges} of {}", counted(found.baseline.runs, "run"))
}

pub fn is_share(found: &SettingEffects) -> bool {
    reading(&found.baseline, found.objective.name()).is_share
}

/// Such as `chance of a win`.
pub fn figure(found: &SettingEffects) -> String {
    in_words(found.objective.name(), is_share(found))
}

/// How to read the changes.
pub fn key(found: &SettingEffects) -> String {
    let points = if is_share(found) {
        ", in percentage points"
    } else {
        ""
    };
    format!(
        "A change is in the {}{points}, run for run. The intervals are wide enough for all {} to \
        hold at once 95% of the time.",
        figure(found),
        found.effects.len()
    )
}

/// Each setting's nudges, in the order of their largest effects.
pub fn groups(found: &SettingEffects) -> Vec<Group<'_>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for effect in &found.effects {
        let is_its = |group: &&mut Group<'_>| group[0].setting.name() == effect.setting.name();
        match groups.iter_mut().find(is_its) {
            Some(group) => group.push(effect),
            None => groups.push(vec![effect]),
        }
    }
    groups
}

fn is_clear(group: &Group<'_>) -> bool {
    group.iter().any(|effect| effect.change.is_clear())
}

/// The settings that surely matter.
pub fn clear(found: &SettingEffects) -> Vec<Group<'_>> {
    groups(found).into_iter().filter(is_clear).collect()
}

/// Such as `4 to 5`, or only `+1` where the value is long or there is no one value.
pub fn step(effect: &SettingEffect) -> String {
    match effect.from.is_empty() {
        true => format!("each {}", effect.to),
        false if effect.from.contains('(') => effect.setting.value().replace('=', ""),
        false => format!("{} to {}", effect.from, effect.to),
    }
}

/// A row for each nudge of `groups`, unless there are none.
pub fn table(found: &SettingEffects, groups: &[Group<'_>]) -> Option<Table> {
    let mut table = Table::new("llrrl");
    table.row(["setting", "nudge", "change", "interval", ""]);
    for (index, effect) in groups.iter().flat_map(|group| group.iter().enumerate()) {
        let name = if index == 0 {
            effect.setting.name()
        } else {
            ""
        };
        let [change, interval] = change_figures(&effect.change, is_share(found));
        let doubt = if effect.change.is_clear() {
            ""
        } else {
            "may be luck"
        };
        table.row([name, &step(effect), &change, &interval, doubt]);
    }
    (!groups.is_empty()).then_some(table)
}

/// Sentences that name the settings with no clear effect.
pub fn unclear(found: &SettingEffects) -> Vec<String> {
    let is_idle =
        |group: &Group<'_>| (group.iter()).all(|it| it.change.gained + it.change.lost == 0);
    let others = groups(found).into_iter().filter(|group| !is_clear(group));
    let (idle, noisy): (Vec<_>, Vec<_>) = others.partition(is_idle);
    let sentence = |opening: &str, groups: Vec<Group<'_>>| {
        let names = Vec::from_iter(groups.iter().map(|group| group[0].setting.name()));
        (!names.is_empty()).then(|| format!("{opening}: {}.", names.join(", ")))
    };
    let sentences = [
        sentence("No effect that can be told from luck", noisy),
        sentence("No effect in any run", idle),
    ];
    sentences.into_iter().flatten().collect()
}

/// A sentence for each reason to skip.
pub fn skipped(found: &SettingEffects) -> Vec<String> {
    let mut reasons: Vec<(&str, Vec<&str>)> = Vec::new();
    for Skipped { setting, reason } in &found.skipped {
        match reasons.iter_mut().find(|(known, _)| known == reason) {
            Some((_, settings)) => settings.push(setting),
            None => reasons.push((reason, vec![setting])),
        }
    }
    let sentence = |(reason, settings): (&str, Vec<&str>)| match reason {
        Skipped::COUNT => format!(
            "Skipped unless you name them, since the rules count in them from 0 or false: {}.",
            settings.join(", ")
        ),
        _ => format!("Skipped {}: {reason}.", settings.join(", ")),
    };
    reasons.into_iter().map(sentence).collect()
}
