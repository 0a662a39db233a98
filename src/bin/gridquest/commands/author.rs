//! `new` and `check`: the commands for writing quests.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use gridquest::printable;

use crate::args::{QuestArgs, UsageError, find_quest, path_word};
use crate::view::counted;
use crate::view::table::Table;

pub fn new(path: &Path, from: &Path, out: &mut impl Write) -> anyhow::Result<()> {
    let template = find_quest(from)?;
    let name = printable(&path.to_string_lossy());
    let mut file = File::create_new(path).map_err(|error| {
        UsageError(match error.kind() {
            io::ErrorKind::AlreadyExists => {
                format!("{name} already exists, and `new` never overwrites: choose another name")
            }
            _ => format!("cannot create {name}: {error}"),
        })
    })?;
    file.write_all(template.text().as_bytes())
        .inspect_err(|_| drop(fs::remove_file(path)))
        .with_context(|| format!("cannot write {name}"))?;
    // A bare bundled name would mean the bundled quest, not this file.
    let is_shadowed = gridquest::QuestFile::bundled(&name).is_ok();
    let word = path_word(format!("{}{name}", if is_shadowed { "./" } else { "" }));
    writeln!(
        out,
        "Wrote {name}, a copy of {}. Edit it, and try:",
        template.name()
    )?;
    for command in ["check", "play", "simulate"] {
        writeln!(out, "  gridquest {command} {word}")?;
    }
    Ok(())
}

pub fn check(args: &QuestArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let quest = args.load()?;
    let warnings = counted(quest.warnings().len() as u64, "warning");
    writeln!(out, "{}: no faults, {warnings}.", quest.title())?;
    if quest.settings().is_empty() {
        return Ok(writeln!(out, "It has nothing for --set to change.")?);
    }
    let mut table = Table::new("lll");
    for setting in quest.settings() {
        table.row([
            "",
            setting.name(),
            &setting.value().replace(['\n', '\t'], " "),
        ]);
    }
    Ok(write!(out, "\n--set accepts:\n{table}")?)
}
