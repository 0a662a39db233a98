//! A file that only this game may write, and that reads as a whole record at every moment.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gridquest::{Record, RecordError};
use same_file::Handle;

/// How far old states may swell a small file before it is written anew.
const SLACK: u64 = 256 << 10;

/// Why a file is not this game's to write.
#[derive(Debug, thiserror::Error)]
pub enum Denial {
    #[error("another game has it open")]
    InUse,
    #[error("it already exists, and is never replaced")]
    Exists,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// An open record, locked until it is dropped or the process ends in any way.
pub struct RecordFile {
    /// With no link in it, so that writing anew replaces the file and not a link to it.
    path: PathBuf,
    handle: Handle,
    /// How many steps it holds, once it holds a record.
    steps: Option<usize>,
    /// Where to append. It is unknown while the file may end in a save that was cut short.
    end: Option<u64>,
    /// The length past which it is written anew. Doubling it keeps the total work linear.
    bloated: u64,
    /// Whether it holds no state but the latest.
    is_tidy: bool,
}

impl RecordFile {
    /// Takes a file that is new or empty.
    pub fn create(path: &Path) -> Result<Self, Denial> {
        if fs::metadata(path).is_ok_and(|found| !is_vacant(&found)) {
            return Err(Denial::Exists);
        }
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(path);
        let mut created = Self::hold(path, file?)?;
        // Another game may have filled it and left before the lock was taken.
        if !is_vacant(&created.file().metadata()?) {
            return Err(Denial::Exists);
        }
        created.end = Some(0);
        Ok(created)
    }

    /// Takes a file in order to read it. It does not change until there is something new to save.
    pub fn open(path: &Path) -> Result<Self, Denial> {
        Self::hold(path, File::open(path)?)
    }

    fn hold(path: &Path, file: File) -> Result<Self, Denial> {
        if file.metadata()?.is_file() {
            lock(&file)?;
        }
        let held = Self {
            path: fs::canonicalize(path).unwrap_or_else(|_| path.into()),
            handle: Handle::from_file(file)?,
            steps: None,
            end: None,
            bloated: SLACK,
            is_tidy: true,
        };
        // Whoever had the lock may have written it anew in the meantime, and hold that one.
        match held.is_at(path) {
            true => Ok(held),
            false => Err(Denial::InUse),
        }
    }

    pub fn read(&mut self) -> Result<Record, RecordError> {
        let record = Record::read(self.file())?;
        self.steps = Some(record.steps());
        Ok(record)
    }

    /// Whether `path` leads to this very file.
    pub fn is_at(&self, path: &Path) -> bool {
        // Opening a pipe would wait for its other end.
        let is_alike = |found: Metadata| found.is_file() == self.is_ordinary();
        fs::metadata(path).is_ok_and(is_alike)
            && (!self.is_ordinary() || Handle::from_path(path).is_ok_and(|h| h == self.handle))
    }

    /// How many steps it holds, once it holds a record.
    pub fn steps(&self) -> Option<usize> {
        self.steps
    }

    /// Brings the file up to date. If that fails, it holds what it held before.
    pub fn save(&mut self, record: &Record) -> io::Result<()> {
        let Some(end) = self.end else {
            return self.rewrite(record);
        };
        if let Err(error) = self.append(record, end) {
            // Without its old states it may still fit.
            return self.rewrite(record).map_err(|_| error);
        }
        if end > self.bloated {
            self.bloated = 2 * end;
            self.tidy(record);
        }
        Ok(())
    }

    /// Drops the old states of a file that is up to date. Nothing is lost if that fails.
    pub fn tidy(&mut self, record: &Record) {
        if !self.is_tidy {
            self.rewrite(record).ok();
        }
    }

    fn append(&mut self, record: &Record, end: u64) -> io::Result<()> {
        let text = match self.steps {
            Some(steps) => record.text_after(steps),
            None => record.to_string(),
        };
        let (mut file, length) = (self.file(), within_limit(end, &text)?);
        if let Err(error) = file.write_all(text.as_bytes()) {
            let undone = file.set_len(end);
            self.end = undone.and(file.seek(SeekFrom::Start(end))).ok();
            return Err(error);
        }
        self.is_tidy = self.steps.is_none();
        (self.steps, self.end) = (Some(record.steps()), Some(length));
        Ok(())
    }

    /// Writes a new file beside this one, which takes its place, already locked, in one move.
    fn rewrite(&mut self, record: &Record) -> io::Result<()> {
        let permissions = self.file().metadata()?.permissions();
        let folder = self.path.parent().filter(|_| self.is_ordinary());
        let folder = folder.ok_or_else(|| io::Error::other("it is not an ordinary file"))?;
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let text = record.to_string();
        let length = within_limit(0, &text)?;
        let draft = tempfile::Builder::new()
            .prefix(".gridquest-")
            .make_in(folder, |path| File::create_new(path))?;
        let mut file = draft.as_file();
        lock(file).map_err(io::Error::other)?;
        // Some file systems keep no permissions.
        file.set_permissions(permissions).ok();
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        self.handle = Handle::from_file(draft.persist(&self.path)?)?;
        (self.steps, self.end) = (Some(record.steps()), Some(length));
        (self.bloated, self.is_tidy) = (2 * length + SLACK, true);
        Ok(())
    }

    fn file(&self) -> &File {
        self.handle.as_file()
    }

    fn is_ordinary(&self) -> bool {
        self.file().metadata().is_ok_and(|found| found.is_file())
    }
}

/// A file system that has no locks is no reason not to save.
fn lock(file: &File) -> Result<(), Denial> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Denial::InUse),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

/// Whether writing there loses nothing: it is an empty file, or a device such as `/dev/null`.
fn is_vacant(found: &Metadata) -> bool {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_char_device(&found.file_type()) {
        return true;
    }
    found.is_file() && found.len() == 0
}

/// The length of a file with `text` at `start`, unless it could then not be read again.
fn within_limit(start: u64, text: &str) -> io::Result<u64> {
    let length = Some(start + text.len() as u64).filter(|&length| length <= Record::MAX_BYTES);
    length.ok_or_else(|| io::Error::new(ErrorKind::FileTooLarge, RecordError::TooLarge))
}
