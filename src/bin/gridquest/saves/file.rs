//! A file that only this game may write, and that reads as a whole record at every moment.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gridquest::{Record, RecordError};
use same_file::Handle;
use tempfile::NamedTempFile;

/// How far old states may swell a small file before it is written anew.
const SLACK: u64 = 256 << 10;

/// Why a file is not this game's to write.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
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
    pub fn create(path: &Path) -> Result<Self, OpenError> {
        if fs::metadata(path).is_ok_and(|found| !is_vacant(&found)) {
            return Err(OpenError::Exists);
        }
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(path);
        let mut created = Self::hold(path, file?)?;
        // Another game may have filled it and left before the lock was taken.
        if !is_vacant(&created.file().metadata()?) {
            return Err(OpenError::Exists);
        }
        created.end = Some(0);
        Ok(created)
    }

    /// Takes a file in order to read it. It does not change until there is something new to save.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::hold(path, File::open(path)?)
    }

    fn hold(path: &Path, file: File) -> Result<Self, OpenError> {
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
            false => Err(OpenError::InUse),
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

    /// The next save is of another record, and so writes the file anew.
    pub fn start_over(&mut self) {
        (self.steps, self.end) = (None, None);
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
        if !self.is_ordinary() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let text = record.to_string();
        let length = within_limit(0, &text)?;
        let draft = draft_beside(&self.path)?;
        let mut file = draft.as_file();
        lock(file).map_err(io::Error::other)?;
        // Some file systems keep no permissions.
        file.set_permissions(permissions).ok();
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        self.replace_with(draft, |from, to| fs::rename(from, to))?;
        (self.steps, self.end) = (Some(record.steps()), Some(length));
        (self.bloated, self.is_tidy) = (2 * length + SLACK, true);
        Ok(())
    }

    /// Moves `draft` into this file's place. `NamedTempFile::persist` will not do: on Windows it
    /// cannot replace a file that is open, as `fs::rename` can on most file systems.
    fn replace_with(
        &mut self,
        draft: NamedTempFile,
        rename: impl Fn(&Path, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let (file, mut draft) = draft.into_parts();
        let handle = Handle::from_file(file)?;
        let first_try = rename(&draft, &self.path);
        // This closes the old file, which the other file systems need.
        self.handle = handle;
        if let Err(error) = first_try.or_else(|_| rename(&draft, &self.path)) {
            self.reopen().ok();
            return Err(error);
        }
        draft.disable_cleanup(true);
        Ok(())
    }

    /// Takes the file at its path again, to go on where it left off.
    fn reopen(&mut self) -> Result<(), OpenError> {
        let mut options = File::options();
        let mut file = (options.read(true).write(self.end.is_some())).open(&self.path)?;
        file.seek(SeekFrom::End(0))?;
        self.handle = Self::hold(&self.path, file)?.handle;
        Ok(())
    }

    fn file(&self) -> &File {
        self.handle.as_file()
    }

    fn is_ordinary(&self) -> bool {
        self.file().metadata().is_ok_and(|found| found.is_file())
    }
}

/// A hidden file that can take the place of `path` in one move, and is deleted unless it does.
pub fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Unlike tempfile's own, this file gets the permissions of any new one.
    tempfile::Builder::new()
        .prefix(".gridquest-")
        .make_in(path.parent().unwrap_or(path), |draft| {
            File::create_new(draft)
        })
}

/// Opens a file that no game has open, and leaves it free for one to take.
pub fn open_idle(path: &Path) -> Result<File, OpenError> {
    let file = File::open(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock_shared() {
        return Err(OpenError::InUse);
    }
    file.unlock().ok();
    Ok(file)
}

/// A file system that has no locks is no reason not to save.
fn lock(file: &File) -> Result<(), OpenError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A file in play that holds `old`, and a locked draft beside it that holds `new`.
    fn file_and_draft(path: &Path) -> (RecordFile, NamedTempFile) {
        let held = RecordFile::create(path).unwrap();
        held.file().write_all(b"old").unwrap();
        let mut draft = NamedTempFile::new_in(path.parent().unwrap()).unwrap();
        lock(draft.as_file()).unwrap();
        draft.write_all(b"new").unwrap();
        (held, draft)
    }

    /// What the file holds after a further write. It must still be held, and alone in its folder.
    fn text_after_more(held: RecordFile, path: &Path) -> String {
        assert!(held.is_at(path) && matches!(open_idle(path), Err(OpenError::InUse)));
        held.file().write_all(b", more").unwrap();
        drop(held);
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn it_is_replaced_even_where_an_open_file_cannot_be() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("game");
        let (mut held, draft) = file_and_draft(path);
        let unless_open = |from: &Path, to: &Path| {
            open_idle(to).map_err(|_| ErrorKind::PermissionDenied)?;
            fs::rename(from, to)
        };
        held.replace_with(draft, unless_open).unwrap();
        assert_eq!(text_after_more(held, path), "new, more");
    }

    #[test]
    fn if_it_cannot_be_replaced_it_goes_on_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("game");
        let (mut held, draft) = file_and_draft(path);
        let refuse = |_: &Path, _: &Path| Err(ErrorKind::PermissionDenied.into());
        assert!(held.replace_with(draft, refuse).is_err());
        assert_eq!(text_after_more(held, path), "old, more");
    }
}
