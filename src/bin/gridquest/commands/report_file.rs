//! Where a report goes.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use gridquest::present::{CommandLine, Report};

use crate::args::QuestArgs;
use crate::error::UsageError;
use crate::saves::draft_beside;

/// What every command that can write a report takes.
#[derive(Args)]
pub struct ReportArgs {
    /// Also write the results as one HTML page, with charts and maps
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

/// A path at which a report can be written.
pub struct ReportFile(PathBuf);

impl ReportArgs {
    /// The file, if one is asked for. Call it before the work: it leaves the disk as it was.
    pub fn file<'a>(
        &self,
        sources: impl IntoIterator<Item = &'a QuestArgs>,
    ) -> Result<Option<ReportFile>, UsageError> {
        self.file_apart_from(sources.into_iter().map(|source| &source.quest))
    }

    /// The same, given the paths of the quests, which it must not replace.
    pub fn file_apart_from<'a>(
        &self,
        quests: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<Option<ReportFile>, UsageError> {
        let quests = quests.map(PathBuf::as_path);
        let checked = self.report.as_deref().map(|path| {
            let file = writable(path, quests).map(ReportFile);
            file.map_err(|cause| UsageError(format!("{}: {cause}", cannot_write(path))))
        });
        checked.transpose()
    }
}

impl ReportFile {
    /// Replaces the file at one stroke, so that it never holds half a page.
    fn write(&self, page: &str) -> io::Result<()> {
        let draft = draft_beside(&self.0)?;
        let mut file = draft.as_file();
        if let Ok(old) = fs::metadata(&self.0) {
            // Some file systems keep no permissions.
            file.set_permissions(old.permissions()).ok();
        }
        file.write_all(page.as_bytes())?;
        file.sync_all()?;
        draft.persist(&self.0)?;
        Ok(())
    }
}

/// Writes the report's page, if there is a file for it, and prints. Neither a closed pipe nor a
/// full disk costs the other result.
pub fn write_and_print(
    file: Option<ReportFile>,
    report: &Report<'_>,
    seed: impl Into<Option<u64>>,
    print: impl FnOnce() -> io::Result<()>,
) -> anyhow::Result<()> {
    let written = file.map_or(Ok(()), |file| {
        let page = report.clone().made_by(this_command(seed.into())).html();
        file.write(&page).with_context(|| cannot_write(&file.0))
    });
    let printed = print();
    written.and(printed.map_err(Into::into))
}

/// The command that is running, with its seed even if that was drawn.
fn this_command(seed: Option<u64>) -> CommandLine {
    let args = std::env::args_os().skip(1);
    let words = Vec::from_iter(args.map(|arg| arg.to_string_lossy().into_owned()));
    let (flags, rest) = words.split_at(words.iter().take_while(|&word| word != "--").count());
    let is_seed = |word: &String| word.split('=').next() == Some("--seed");
    let drawn = seed.filter(|_| !flags.iter().any(is_seed));
    CommandLine::default()
        .args(["gridquest"])
        .args(flags)
        .flag("--seed", drawn)
        .args(rest)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}

/// The path with its links followed, so that a link is written through and not replaced.
fn writable<'a>(path: &Path, mut quests: impl Iterator<Item = &'a Path>) -> io::Result<PathBuf> {
    let refuse = |cause| Err(io::Error::other(cause));
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return refuse("it names a folder");
    }
    let mut path = path.to_owned();
    if path.try_exists()? {
        if !path.is_file() {
            return refuse("it is not an ordinary file");
        }
        path = fs::canonicalize(path)?;
        if quests.any(|quest| fs::canonicalize(quest).is_ok_and(|quest| quest == path)) {
            return refuse("it is the quest file");
        }
        OpenOptions::new().append(true).open(&path)?;
    }
    draft_beside(&path)?;
    Ok(path)
}
