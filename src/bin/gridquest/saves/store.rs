//! The games that are saved without asking, in the user's data folder.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io, thread};

use etcetera::BaseStrategy;
use gridquest::{Record, RecordSummary};

use super::file::{self, RecordFile};

/// Names a folder to use in place of the platform's.
const FOLDER_VARIABLE: &str = "GRIDQUEST_DATA";
/// Marks the files that the store named, which are the only ones that it ever deletes.
const SUFFIX: &str = ".auto.jsonl";
const FINISHED_KEPT: usize = 20;

/// A game that can be resumed, as a picker lists it.
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub path: PathBuf,
    pub title: String,
    pub turn: u32,
    pub seed: u64,
    pub player: String,
    pub modified: SystemTime,
}

/// Up to `most` unfinished games, newest first.
pub fn unfinished(most: usize) -> Vec<SavedGame> {
    folder().map_or_else(|_| Vec::new(), |folder| unfinished_in(&folder, most))
}

/// Where to save a new game. Older finished games are deleted in the background.
pub(super) fn new_path(record: &Record) -> io::Result<PathBuf> {
    let folder = folder()?;
    let path = new_path_in(&folder, record);
    thread::spawn(move || delete_old_games(&folder));
    Ok(path)
}

fn folder() -> io::Result<PathBuf> {
    let data = match env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) {
        Some(folder) => PathBuf::from(folder),
        None => {
            let platform = etcetera::choose_base_strategy().map_err(io::Error::other)?;
            platform.data_dir().join("gridquest")
        }
    };
    Ok(data.join("saves"))
}

fn unfinished_in(folder: &Path, most: usize) -> Vec<SavedGame> {
    let unfinished = entries(folder).filter(|entry| !entry.summary.is_finished);
    let games = unfinished.take(most).map(|entry| SavedGame {
        title: entry.summary.title,
        turn: entry.summary.turn,
        seed: entry.summary.seed,
        player: entry.summary.player,
        path: entry.path,
        modified: entry.modified,
    });
    games.collect()
}

fn delete_old_games(folder: &Path) {
    let is_ours = |entry: &Entry| entry.path.to_string_lossy().ends_with(SUFFIX);
    let finished = entries(folder).filter(|entry| is_ours(entry) && entry.summary.is_finished);
    for Entry { path, .. } in finished.skip(FINISHED_KEPT) {
        // A damaged game is kept, and only reading it all can tell.
        if RecordFile::open(&path).is_ok_and(|mut file| file.read().is_ok()) {
            fs::remove_file(path).ok();
        }
    }
}

fn new_path_in(folder: &Path, record: &Record) -> PathBuf {
    // If this fails so does the first save, which says why.
    fs::create_dir_all(folder).ok();
    let title = record.scenario().quest().title().to_lowercase();
    let words = title.split_whitespace().map(|word| {
        let letters = word.chars().filter(|letter| letter.is_alphanumeric());
        String::from_iter(letters.take(10)) + "-"
    });
    let stem = String::from_iter(words.take(4));
    let stem = stem.trim_start_matches('-');
    folder.join(format!("{stem}{:016x}{SUFFIX}", fastrand::u64(..)))
}

/// A record in the folder.
struct Entry {
    path: PathBuf,
    modified: SystemTime,
    summary: RecordSummary,
}

/// Newest first. Whatever is damaged at either end, or open in a game, is passed over.
fn entries(folder: &Path) -> impl Iterator<Item = Entry> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files = Vec::from_iter(listed.filter_map(|entry| {
        let (path, found) = (entry.path(), entry.metadata().ok()?);
        // An empty file may be one that a game is about to lock.
        let may_be_record = found.is_file() && found.len() > 0 && path.extension()? == "jsonl";
        may_be_record.then_some((Reverse(found.modified().ok()?), path))
    }));
    files.sort();
    files.into_iter().filter_map(|(Reverse(modified), path)| {
        let summary = RecordSummary::read(file::open_idle(&path).ok()?).ok()?;
        Some(Entry {
            path,
            modified,
            summary,
        })
    })
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::Write;
    use std::time::Duration;

    use gridquest::{QuestFile, Recording, Setup, Status};

    use super::*;

    fn record(seed: u64, is_finished: bool) -> Record {
        let setup = Setup::new(QuestFile::bundled("dragons-hollow").unwrap(), seed);
        let mut recording = Recording::new(setup).unwrap();
        while recording.advance(&mut ()).unwrap() != Status::Over && is_finished {}
        recording.record().clone()
    }

    /// Saves a game, which is the newer the higher its seed.
    fn keep(folder: &Path, seed: u64, is_finished: bool) -> PathBuf {
        let record = record(seed, is_finished);
        let path = new_path_in(folder, &record);
        fs::write(&path, record.to_string()).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + seed);
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(time).unwrap();
        path
    }

    #[test]
    fn the_list_has_the_unfinished_games_that_can_be_resumed_newest_first() {
        let folder = tempfile::tempdir().unwrap();
        let folder = &folder.path().join("saves");
        for (seed, is_finished) in [(2, false), (5, false), (4, true), (1, false)] {
            keep(folder, seed, is_finished);
        }
        fs::write(keep(folder, 6, false), "damaged").unwrap();
        let _in_play = RecordFile::open(&keep(folder, 7, false)).unwrap();
        let seeds = |most| Vec::from_iter(unfinished_in(folder, most).iter().map(|game| game.seed));
        assert_eq!(seeds(9), [5, 2, 1]);
        assert_eq!(seeds(2), [5, 2]);
    }

    #[test]
    fn only_the_oldest_finished_games_are_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let (unfinished, damaged) = (keep(folder, 0, false), keep(folder, 1, true));
        fs::write(&damaged, "damaged").unwrap();
        let damaged_within = keep(folder, 3, true);
        let text = fs::read_to_string(&damaged_within).unwrap();
        let mut file = File::create(&damaged_within).unwrap();
        write!(file, "{}", text.replace("\"check", "\"chock")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let renamed = folder.join("keepsake.jsonl");
        fs::rename(keep(folder, 2, true), &renamed).unwrap();
        let finished = Vec::from_iter((10..35).map(|seed| keep(folder, seed, true)));
        keep(folder, 40, false);
        delete_old_games(folder);
        let (old, new) = finished.split_at(finished.len() - FINISHED_KEPT);
        assert!(old.iter().all(|path| !path.exists()));
        assert!(new.iter().all(|path| path.exists()));
        assert!(unfinished.exists() && renamed.exists());
        assert!(damaged.exists() && damaged_within.exists());
    }
}
