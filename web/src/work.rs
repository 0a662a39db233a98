//! Work that many workers share: each plays some runs as a shard, and one merges the shards.

use std::ops::Range;

use gridquest::present::{CommandLine, Report};
use gridquest::{
    Comparison, Objective, Odds, Player, Quest, Request, Scenario, Sensitivity, Shard, Simulation,
    Surveyor, Sweep, Variation, Workbench,
};
use serde::{Deserialize, Serialize};

use crate::draft::{Draft, Sending, orders};
use crate::problem::{Problem, Result};
use crate::summary::{Figure, Summary};
use crate::table::Position;

#[derive(Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Work {
    /// The quest's odds in brief.
    Odds {
        draft: Draft,
    },
    /// The same, from a position in a game.
    Onward {
        from: Position,
    },
    /// The chance of a win with each of some plans, in place of the draft's own orders.
    Plans {
        draft: Draft,
        plans: Vec<Vec<Sending>>,
    },
    Simulation {
        question: Question,
    },
    /// A survey, to add to the report of the simulation that these shards hold.
    Survey {
        question: Question,
        simulated: Vec<String>,
    },
    Sweep {
        question: Question,
        vary: Vec<String>,
    },
    Sensitivity {
        question: Question,
    },
}

/// A draft, with who plays it and what they are judged by.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Question {
    pub draft: Draft,
    /// A name for each side that there is.
    players: Vec<String>,
    objective: String,
    minimise: bool,
}

impl Question {
    pub fn objective(&self) -> Objective {
        Objective::new(&self.objective).minimised(self.minimise)
    }

    pub fn request(&self) -> Result<Request> {
        let mut request = self.draft.request(&self.players)?;
        (request.objective, request.is_measuring) = (Some(self.objective()), true);
        Ok(request)
    }

    /// Its scenario, and its players with the best one solved.
    fn games(&self) -> Result<(Scenario, Player)> {
        let request = self.request()?;
        let scenario = request.scenario()?;
        let solver = request.effort.solver(&scenario);
        let players = solver.solve_for(&request.players(&scenario)?)?;
        Ok((scenario, players))
    }

    fn workbench(&self) -> Result<Workbench> {
        workbench(&self.request()?, &self.draft)
    }

    /// The flags that name the objective.
    pub fn aim(&self, command: CommandLine) -> CommandLine {
        let objective = Some(&self.objective).filter(|name| *name != "win");
        (command.flag("--objective", objective)).args(self.minimise.then_some("--minimise"))
    }

    fn command(&self, verb: &str, runs: u64) -> CommandLine {
        (self.draft.command(verb))
            .flag("--player", self.players.first())
            .flag("--opponent", self.players.get(1))
            .flag("--seed", [&self.draft.seed])
            .flag("--runs", [runs])
    }
}

/// Work whose quests have been loaded.
pub enum Job {
    Odds(Simulation, Quest),
    Plans(Comparison),
    Simulation(Simulation, Question),
    Survey(Surveyor, Box<Odds>, Quest, Question),
    Sweep(Sweep, Question, Vec<String>),
    Sensitivity(Sensitivity, Question),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Merged {
    Summary(Box<Summary>),
    Plans(Vec<Worth>),
    Report(String),
}

/// A plan's chance of a win, and its gain on the first plan.
#[derive(Serialize)]
pub struct Worth {
    win: Figure,
    gain: Option<Figure>,
}

impl Job {
    pub fn new(work: Work) -> Result<Self> {
        Ok(match work {
            Work::Odds { draft } => {
                let scenario = draft.scenario()?;
                Self::Odds(
                    Simulation::new(&scenario, draft.seed()?),
                    scenario.quest().clone(),
                )
            }
            Work::Onward { from } => {
                let replay = from.replay()?;
                let (record, game) = (replay.record(), replay.game());
                let simulation = Simulation::from_game(game).player(from.stand_ins(record)?);
                Self::Odds(simulation, game.scenario().quest().clone())
            }
            Work::Plans { draft, plans } => {
                let bench = workbench(&draft.request(&[])?, &draft)?;
                let benches = plans.iter().map(|plan| bench.clone().orders(&orders(plan)));
                Self::Plans(Comparison::new(&Vec::from_iter(benches))?)
            }
            Work::Simulation { question } => {
                let (scenario, players) = question.games()?;
                let simulation = Simulation::new(&scenario, question.draft.seed()?);
                Self::Simulation(simulation.player(players), question)
            }
            Work::Survey {
                question,
                simulated,
            } => {
                let ((scenario, players), seed) = (question.games()?, question.draft.seed()?);
                let simulation = Simulation::new(&scenario, seed).player(players.clone());
                let odds = simulation.merge(&read(&simulated)?)?;
                let surveyor = Surveyor::new(&scenario, seed).player(players);
                Self::Survey(surveyor, odds.into(), scenario.quest().clone(), question)
            }
            Work::Sweep { question, vary } => {
                let variations = vary.iter().map(|text| Ok(text.parse()?));
                let variations: Vec<Variation> = variations.collect::<Result<_>>()?;
                Self::Sweep(
                    Sweep::new(&question.workbench()?, &variations)?,
                    question,
                    vary,
                )
            }
            Work::Sensitivity { question } => {
                let (bench, step) = (question.workbench()?, Sensitivity::DEFAULT_STEP);
                Self::Sensitivity(Sensitivity::new(&bench, &[], step)?, question)
            }
        })
    }

    /// As text, since JavaScript would round its large counts.
    pub fn shard(&self, runs: Range<u64>) -> Result<String> {
        let shard = match self {
            Self::Odds(simulation, _) | Self::Simulation(simulation, _) => simulation.shard(runs),
            Self::Plans(comparison) => comparison.shard(runs),
            Self::Survey(surveyor, ..) => surveyor.shard(runs),
            Self::Sweep(sweep, ..) => sweep.shard(runs),
            Self::Sensitivity(sensitivity, _) => sensitivity.shard(runs),
        };
        Ok(serde_json::to_string(&shard?)?)
    }

    pub fn merge(&self, shards: &[String]) -> Result<Merged> {
        let shards = &read(shards)?;
        let page = |report: Report<'_>, command| Merged::Report(report.made_by(command).html());
        Ok(match self {
            Self::Odds(simulation, quest) => {
                let odds = simulation.merge(shards).map_err(Problem::in_a_run)?;
                Merged::Summary(Summary::new(&odds, quest).into())
            }
            Self::Plans(comparison) => {
                let variants = comparison.merge(shards)?.variants.into_iter();
                Merged::Plans(Vec::from_iter(variants.map(|variant| {
                    Worth {
                        win: Figure::of(variant.odds.win),
                        gain: variant
                            .differences
                            .get("win")
                            .as_ref()
                            .map(Figure::of_change),
                    }
                })))
            }
            Self::Simulation(simulation, question) => {
                let odds = simulation.merge(shards).map_err(Problem::in_a_run)?;
                page(Report::from(&odds), question.command("simulate", odds.runs))
            }
            Self::Survey(surveyor, odds, quest, question) => {
                let findings = surveyor.merge(shards)?;
                let command = question.command("simulate", odds.runs);
                let command = command.flag("--survey-runs", [findings.runs]);
                let command = command.args(["--report", "report.html"]);
                page(Report::from(&**odds).survey(quest, &findings), command)
            }
            Self::Sweep(sweep, question, vary) => {
                let swept = sweep.merge(shards)?;
                let command = question.command("sweep", swept.runs).flag("--vary", vary);
                page(Report::from(&swept), question.aim(command))
            }
            Self::Sensitivity(sensitivity, question) => {
                let found = sensitivity.merge(shards)?;
                let command = question.command("sensitivity", found.baseline.runs);
                page(Report::from(&found), question.aim(command))
            }
        })
    }
}

fn workbench(request: &Request, draft: &Draft) -> Result<Workbench> {
    Ok(request.workbench(&request.scenario()?, draft.seed()?)?)
}

fn read(shards: &[String]) -> Result<Vec<Shard>> {
    let shard = |text: &String| Ok(serde_json::from_str(text)?);
    shards.iter().map(shard).collect()
}
