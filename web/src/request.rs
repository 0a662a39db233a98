//! What the page can ask, and what a worker keeps between requests.

use gridquest::{QuestFile, Record};
use serde::{Deserialize, Serialize};

use crate::board::At;
use crate::bridge::reply;
use crate::draft::Draft;
use crate::hints::Hints;
use crate::problem::{Problem, Result};
use crate::table::{Move, Position, Table};
use crate::words::{Place, words};
use crate::work::{Job, Question, Work};
use crate::{check, rescue, solving};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Bundled {},
    /// The text of the file that comes with the request.
    Decode {
        name: String,
    },
    Check {
        draft: Draft,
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
        effort: Option<u64>,
    },
    SavedRun {
        draft: Draft,
        first: u64,
    },
    Hint {
        from: Position,
    },
    /// What the saved game that comes with the request is a game of.
    ReadSave {},
    Start {
        draft: Draft,
        run: u64,
        players: Vec<String>,
    },
    /// Goes on with the saved game that comes with the request.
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
    /// The latest work, since its shards come one after another.
    job: Option<(Work, Job)>,
    table: Option<Table>,
    hints: Hints,
}

#[derive(Serialize)]
struct Bundled {
    name: &'static str,
    title: String,
    about: String,
    text: String,
}

#[derive(Serialize)]
struct Saved {
    draft: Draft,
    run: u64,
    players: Vec<String>,
}

impl Worker {
    pub fn answer(&mut self, request: Request, file: &[u8]) -> Result<()> {
        match request {
            Request::Bundled {} => reply(bundled()?),
            Request::Decode { name } => reply(QuestFile::from_bytes(&name, file)?.text()),
            Request::Check { draft } => reply(check::check(draft)),
            Request::Words { place } => reply(words(&place)),
            Request::Redraw { text, rows } => {
                let redrawn = QuestFile::new("", &text).with_map_rows(&rows);
                reply(redrawn.as_ref().map(QuestFile::text));
            }
            Request::Shard {
                work,
                runs: [from, to],
            } => reply(self.job(work)?.shard(from..to)?),
            Request::Merge { work, shards } => reply(self.job(work)?.merge(&shards)?),
            Request::Solve { question, within } => reply(solving::solve(&question, within)?),
            Request::Opening { draft, centre } => reply(rescue::opening(&draft, centre)?),
            Request::Plan {
                draft,
                count,
                effort,
            } => reply(rescue::plan(&draft, count, effort)?),
            Request::SavedRun { draft, first } => reply(rescue::saved_run(&draft, first)?),
            Request::Hint { from } => reply(self.hints.advise(&from)?),
            Request::ReadSave {} => reply(saved(&Record::from_bytes(file)?)),
            Request::Start {
                draft,
                run,
                players,
            } => {
                reply(
                    self.table
                        .insert(Table::start(&draft, run, &players)?)
                        .frame(),
                );
            }
            Request::Resume {} => {
                reply(
                    self.table
                        .insert(Table::resume(Record::from_bytes(file)?)?)
                        .frame(),
                );
            }
            Request::Play { step } => reply(self.table()?.play(step)?),
            Request::Point { at } => reply(self.table()?.point(at)),
            Request::Record {} => reply(self.table()?.record().to_string()),
        }
        Ok(())
    }

    fn job(&mut self, work: Work) -> Result<&Job> {
        self.job.take_if(|(known, _)| *known != work);
        let (_, job) = match &mut self.job {
            Some(known) => known,
            none => none.insert((work.clone(), Job::new(work)?)),
        };
        Ok(job)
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
