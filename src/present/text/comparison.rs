//! A comparison's result, for people.

use std::fmt::{self, Write};

use super::distribution::{all, caveats};
use super::table::{Table, wrapped};
use crate::present::figures::{change_figures, counted, reading_figures};
use crate::present::objective::{Judgement, in_words, of_note, reading, short_name};
use crate::{ComparisonOdds, Differences, Objective, Odds, Reading, VariantOdds};

/// How to read the tables.
pub const KEY: &str = "A difference is taken run for run, so the luck that both had cancels. One \
    between chances is in percentage points. It is a tie if its interval includes 0.";

pub fn write(out: &mut impl Write, compared: &ComparisonOdds) -> fmt::Result {
    let first = &compared.variants[0].odds;
    let (title, seed) = (title(compared), first.basis.seed);
    writeln!(out, "{title}: {}, seed {seed}", work(compared))?;
    if !compared.in_common.is_empty() {
        writeln!(out, "With {}", compared.in_common.join(", "))?;
    }
    if compared.partial {
        writeln!(
            out,
            "These odds are partial: the comparison was interrupted."
        )?;
    }
    if compared.variants.len() == 1 {
        return writeln!(out, "There was no time to compare anything.");
    }
    writeln!(out)?;
    for place in 0..compared.variants.len() {
        writeln!(out, "{}", name(compared, place))?;
    }
    for place in 1..compared.variants.len() {
        writeln!(out, "\n{}", table(compared, place))?;
        write!(out, "{}", wrapped(&verdict(compared, place)))?;
    }
    let notes = doubts(compared).into_iter().chain([KEY.into()]);
    notes
        .into_iter()
        .try_for_each(|note| write!(out, "\n{}", wrapped(&note)))
}

/// Those of all the quests.
pub fn title(compared: &ComparisonOdds) -> String {
    let mut titles = Vec::new();
    for VariantOdds { odds, .. } in &compared.variants {
        titles.extend(Some(&*odds.basis.title).filter(|title| !titles.contains(title)));
    }
    titles.join(" versus ")
}

/// Such as `2 variants of 2,000 runs`.
pub fn work(compared: &ComparisonOdds) -> String {
    let variants = counted(compared.variants.len() as u64, "variant");
    format!(
        "{variants} of {}",
        counted(compared.variants[0].odds.runs, "run")
    )
}

/// Such as `#2 goblins=5`.
pub fn name(compared: &ComparisonOdds, place: usize) -> String {
    format!("#{} {}", place + 1, compared.variants[place].label)
}

pub fn doubts(compared: &ComparisonOdds) -> Vec<String> {
    caveats((compared.variants.iter()).flat_map(|variant| all(&variant.odds)))
}

/// The first variant beside that at `place`.
pub fn table(compared: &ComparisonOdds, place: usize) -> Table {
    let (first, other) = (&compared.variants[0], &compared.variants[place]);
    let (number, odds) = (format!("#{}", place + 1), [&first.odds, &other.odds]);
    differences(
        ["#1", &number],
        odds,
        &other.differences,
        &compared.objective,
    )
}

/// Each objective of note in two `odds`, and the second less the first.
pub fn differences(
    headings: [&str; 2],
    odds: [&Odds; 2],
    differences: &Differences,
    objective: &Objective,
) -> Table {
    let mut table = Table::new("lrrrrl");
    table.row(["", headings[0], headings[1], "difference", "95% interval"]);
    for name in of_note(differences, &odds, objective) {
        let (readings, difference) = (odds.map(|odds| reading(odds, name)), differences[name]);
        let is_share = readings.iter().all(|each| each.is_share);
        let [[first, _], [second, _]] =
            readings.map(|each| reading_figures(&Reading { is_share, ..each }));
        let [change, interval] = change_figures(&difference, is_share);
        let word = match difference.share > 0.0 {
            _ if !difference.is_clear() => "tie",
            true => "higher",
            false => "lower",
        };
        table.row([short_name(name), &first, &second, &change, &interval, word]);
    }
    table
}

/// Whether the objective is a share in both the first variant and that at `place`.
pub fn is_share(compared: &ComparisonOdds, place: usize, objective: &str) -> bool {
    [0, place]
        .iter()
        .all(|&at| reading(&compared.variants[at].odds, objective).is_share)
}

/// A sentence on whether the variant at `place` is better than the first.
pub fn verdict(compared: &ComparisonOdds, place: usize) -> String {
    let (objective, number) = (&compared.objective, place + 1);
    let difference = compared.variants[place].differences[objective.name()];
    let is_share = is_share(compared, place, objective.name());
    let ([change, interval], figure) = (
        change_figures(&difference, is_share),
        in_words(objective.name(), is_share),
    );
    let (points, wanted) = (
        if is_share { " points" } else { "" },
        if objective.is_minimised() {
            "less"
        } else {
            "more"
        },
    );
    match Judgement::of(&difference, objective) {
        Judgement::Tie if difference.gained + difference.lost == 0 => {
            format!("#{number} and #1 tie on the {figure}: no run differed in it.")
        }
        Judgement::Tie => format!(
            "#{number} and #1 tie on the {figure}: these runs cannot tell them apart ({interval}{points})."
        ),
        judgement => format!(
            "#{number} is {} than #1 on the {figure}, where {wanted} is better: {change}{points} ({interval}).",
            judgement.word()
        ),
    }
}
