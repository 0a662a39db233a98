//! What the page can ask, and what a worker keeps between calls.

use gridquest::{QuestFile, Record};
use serde::{Deserialize, Serialize};

use crate::board::{At, Look};
use crate::draft::Draft;
use crate::hints::Hints;
use crate::messages::reply;
use crate::problem::{Problem, Result};
use crate::table::{Move, Position, Table};
use crate::words::{Place, words};
use crate::work::{Job, Question, Work};
use crate::{check, rescue, solving};

/// As many as the page runs side by side.
const JOBS_KEPT: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    /// The build asks this, so that the page need not load them all as it opens.
    Bundled {},
    /// The text of the file that comes with the call.
    Decode {
        name: String,
    },
    Check {
        draft: Draft,
    },
    /// How many of each list of values the setting accepts, before the first that it refuses.
    Accepted {
        draft: Draft,
        name: String,
        lists: [Vec<String>; 2],
    },
    Words {
        place: Place,
    },
    Redraw {
        text: String,
        rows: Vec<String>,
    },
    Shard {
        work: Work,
        runs: [u64; 2],
    },
    Merge {
        work: Work,
        shards: Vec<String>,
    },
    Solve {
        question: Question,
        within: Option<u32>,
    },
    Opening {
        draft: Draft,
        centre: Option<At>,
    },
    Plan {
        draft: Draft,
        count: usize,
    },
    SavedRun {
        draft: Draft,
        first: u64,
    },
    Hint {
        from: Position,
    },
    /// What the saved game that comes with the call is a game of.
    ReadSave {},
    Start {
        draft: Draft,
        run: u64,
        players: Vec<String>,
    },
    /// Goes on with the saved game that comes with the call.
    Resume {},
    Play {
        step: Move,
    },
    Point {
        at: At,
    },
    Record {},
}

#[derive(Default)]
pub struct Worker {
    /// The latest work, oldest first, so that each shard need not load its quests again.
    jobs: Vec<(Work, Job)>,
    table: Option<Table>,
    hints: Hints,
}

#[derive(Serialize)]
struct Bundled {
    name: &'static str,
    title: String,
    about: String,
    emblem: Option<Look>,
    text: String,
}

#[derive(Serialize)]
struct Saved {
    draft: Draft,
    run: u64,
    players: Vec<String>,
}

impl Worker {
    pub fn answer(&mut self, call: Call, file: &[u8]) -> Result<()> {
        match call {
            Call::Bundled {} => reply(bundled()?),
            Call::Decode { name } => reply(QuestFile::from_bytes(&name, file)?.text()),
            Call::Check { draft } => reply(check::check(draft)),
            Call::Accepted { draft, name, lists } => {
                reply(lists.map(|values| check::accepted(&draft.file(), &name, &values)));
            }
            Call::Words { place } => reply(words(&place)),
            Call::Redraw { text, rows } => {
                let redrawn = QuestFile::new("", &text).with_map_rows(&rows);
                reply(redrawn.as_ref().map(QuestFile::text));
            }
            Call::Shard {
                work,
                runs: [from, to],
            } => reply(self.job(work)?.shard(from..to)?),
            Call::Merge { work, shards } => reply(self.job(work)?.merge(&shards)?),
            Call::Solve { question, within } => reply(solving::solve(&question, within)?),
            Call::Opening { draft, centre } => reply(rescue::opening(&draft, centre)?),
            Call::Plan { draft, count } => reply(rescue::plan(&draft, count)?),
            Call::SavedRun { draft, first } => reply(rescue::saved_run(&draft, first)?),
            Call::Hint { from } => reply(self.hints.advise(&from)?),
            Call::ReadSave {} => reply(saved(&Record::from_bytes(file)?)),
            Call::Start {
                draft,
                run,
                players,
            } => self.open(Table::start(&draft, run, &players)?),
            Call::Resume {} => self.open(Table::resume(Record::from_bytes(file)?)?),
            Call::Play { step } => reply(self.table()?.play(step)?),
            Call::Point { at } => reply(self.table()?.point(at)),
            Call::Record {} => reply(self.table()?.record().to_string()),
        }
        Ok(())
    }

    fn job(&mut self, work: Work) -> Result<&Job> {
        let known = match self.jobs.iter().position(|(known, _)| *known == work) {
            Some(place) => self.jobs.remove(place),
            None => {
                self.jobs
                    .drain(..self.jobs.len().saturating_sub(JOBS_KEPT - 1));
                (work.clone(), Job::new(work)?)
            }
        };
        self.jobs.push(known);
        Ok(&self.jobs[self.jobs.len() - 1].1)
    }

    fn open(&mut self, table: Table) {
        reply(self.table.insert(table).frame());
    }

    fn table(&mut self) -> Result<&mut Table> {
        (self.table.as_mut()).ok_or_else(|| Problem::new("no game is open: start a new one"))
    }
}

fn bundled() -> Result<Vec<Bundled>> {
    let describe = |name| {
        let file = QuestFile::bundled(name)?;
        let quest = file.load()?;
        Ok(Bundled {
            name,
            title: quest.title().into(),
            about: quest.about().into(),
            emblem: quest.legend().first().map(|entry| entry.tile.into()),
            text: file.text().into(),
        })
    };
    QuestFile::bundled_names().map(describe).collect()
}

fn saved(record: &Record) -> Saved {
    Saved {
        draft: Draft::of(record.setup(), record.scenario()),
        run: record.setup().run,
        players: crate::table::names(record),
    }
}
