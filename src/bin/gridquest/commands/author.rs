//! `list`, `new` and `check`: the commands for finding and writing quests.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use gridquest::present::{CommandLine, counted};
use gridquest::{QuestFile, find_quest, printable};
use unicode_width::UnicodeWidthStr;

use crate::args::QuestArgs;
use crate::error::UsageError;

pub fn list(out: &mut impl Write) -> anyhow::Result<()> {
    let mut rows = Vec::new();
    for name in QuestFile::bundled_names() {
        rows.push((name, QuestFile::bundled(name)?.load()?.about().into()));
    }
    Ok(write_columns(out, "", &rows)?)
}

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
    let is_shadowed = QuestFile::bundled(&name).is_ok();
    let path = format!("{}{name}", if is_shadowed { "./" } else { "" });
    writeln!(
        out,
        "Wrote {name}, a copy of {}. Edit it, and try:",
        template.name()
    )?;
    for command in ["check", "play", "simulate"] {
        writeln!(out, "  {}", CommandLine::new(command).path(&path))?;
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
    writeln!(out, "\n--set accepts:")?;
    let settings = quest.settings().iter();
    let rows = settings.map(|setting| (setting.name(), setting.value().replace(['\n', '\t'], " ")));
    Ok(write_columns(out, "  ", &Vec::from_iter(rows))?)
}

/// Names, each with its text beside it.
fn write_columns(out: &mut impl Write, indent: &str, rows: &[(&str, String)]) -> io::Result<()> {
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    rows.iter().try_for_each(|(name, text)| {
        let padding = " ".repeat(width - name.width());
        writeln!(out, "{indent}{name}{padding}  {}", text.trim_end())
    })
}
