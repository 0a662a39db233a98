//! Saves a game as it goes, and keeps trying when it cannot.

use std::path::{Path, PathBuf};

use gridquest::Record;

use super::file::{OpenError, RecordFile};

/// After failures it waits for one step in this many of those that have failed, so that a long
/// game on a full disk is not written out again at every step.
const PATIENCE: usize = 64;

/// Where one game is saved, and how that is going.
pub struct Saver {
    path: PathBuf,
    file: Option<RecordFile>,
    failure: Option<SaveFailure>,
}

/// A time in which saving fails, counted in the record's steps.
#[derive(Clone, Copy)]
struct SaveFailure {
    began: usize,
    next_try: usize,
}

impl Saver {
    /// Without a `file`, it makes one at `path` as soon as it can.
    pub fn new(path: &Path, file: Option<RecordFile>) -> Self {
        Self {
            path: path.into(),
            file,
            failure: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `path` leads to the file that it holds.
    pub fn is_at(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_at(path))
    }

    /// Saves what is new. Returns a notice if saving has just stopped working, or started again.
    pub fn save(&mut self, record: &Record) -> Option<String> {
        let steps = record.steps();
        let is_saved = self.file.as_ref().and_then(RecordFile::steps) == Some(steps);
        if is_saved || self.failure.is_some_and(|failure| steps < failure.next_try) {
            return None;
        }
        self.attempt(record)
    }

    /// Saves a record that takes the place of the one so far.
    pub fn replace(&mut self, record: &Record) -> Option<String> {
        self.file.iter_mut().for_each(RecordFile::start_over);
        self.failure = None;
        self.attempt(record)
    }

    /// Saves for the last time, and leaves the file tidy.
    pub fn close(&mut self, record: &Record) -> Option<String> {
        let notice = self.attempt(record);
        if let (Some(file), None) = (&mut self.file, self.failure) {
            file.tidy(record);
        }
        notice
    }

    fn attempt(&mut self, record: &Record) -> Option<String> {
        let (written, path) = (self.write(record), self.path.display());
        let Err(cause) = written else {
            let recovery = |_| format!("the game is being saved to {path} again");
            return self.failure.take().map(recovery);
        };
        let (steps, earlier) = (record.steps(), self.failure);
        let began = earlier.map_or(steps, |failure| failure.began);
        let next_try = steps + 1 + (steps - began) / PATIENCE;
        self.failure = Some(SaveFailure { began, next_try });
        let warning = || format!("cannot save the game to {path}: {cause}; play goes on");
        earlier.is_none().then(warning)
    }

    fn write(&mut self, record: &Record) -> Result<(), OpenError> {
        // A file that was deleted or moved is made again. What took its place is left alone.
        let file = match self.file.take().filter(|file| file.is_at(&self.path)) {
            Some(file) => file,
            None => RecordFile::create(&self.path)?,
        };
        let file = self.file.insert(file);
        if file.steps() != Some(record.steps()) {
            file.save(record)?;
        }
        Ok(())
    }
}
