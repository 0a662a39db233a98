//! Where a report goes.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use askama::Template;
use atomic_write_file::AtomicWriteFile;
use clap::Args;

use super::page::Page;
use crate::args::{QuestArgs, UsageError};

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
    pub fn file(&self, source: &QuestArgs) -> Result<Option<ReportFile>, UsageError> {
        let checked = self.report.as_deref().map(|path| {
            let file = writable(path, &source.quest).map(ReportFile);
            file.map_err(|cause| UsageError(format!("{}: {cause}", cannot_write(path))))
        });
        checked.transpose()
    }
}

impl ReportFile {
    /// Replaces the file at one stroke, so that it never holds half a page.
    fn write(&self, page: &Page) -> anyhow::Result<()> {
        let write = || {
            let mut file = AtomicWriteFile::open(&self.0)?;
            io::Write::write_all(
                &mut file,
                page.render().map_err(io::Error::other)?.as_bytes(),
            )?;
            file.commit()
        };
        write().with_context(|| cannot_write(&self.0))
    }
}

/// Writes the report, if there is one, and prints. Neither a closed pipe nor a full disk costs the
/// other result.
pub fn write_and_print(
    report: Option<(ReportFile, Page)>,
    print: impl FnOnce() -> io::Result<()>,
) -> anyhow::Result<()> {
    let written = report.map_or(Ok(()), |(file, page)| file.write(&page));
    let printed = print();
    written.and(printed.map_err(Into::into))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}

/// The path with its links followed, so that a link is written through and not replaced.
fn writable(path: &Path, quest: &Path) -> io::Result<PathBuf> {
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
        if fs::canonicalize(quest).is_ok_and(|quest| quest == path) {
            return refuse("it is the quest file");
        }
        OpenOptions::new().append(true).open(&path)?;
    }
    AtomicWriteFile::open(&path)?.discard()?;
    Ok(path)
}
