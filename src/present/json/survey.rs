//! A survey's findings.

use serde::{Serialize, Serializer};

use super::parts::ByName;
use crate::{Findings, KindFindings};

#[derive(Serialize)]
struct SurveyJson<'a> {
    runs: u64,
    partial: bool,
    span: u32,
    block: usize,
    kinds: ByName<'a, KindJson<'a>>,
    lengths: ByName<'a, &'a [u64]>,
}

#[derive(Serialize)]
struct KindJson<'a> {
    appeared: u64,
    died: u64,
    visits: Vec<&'a [u64]>,
    deaths: Vec<&'a [u64]>,
    causes: Vec<CauseJson<'a>>,
    survivors_by_turn: &'a [u64],
}

#[derive(Serialize)]
struct CauseJson<'a> {
    killer: Option<&'a str>,
    count: u64,
    by_turn: &'a [u64],
}

impl<'a> From<&'a KindFindings> for KindJson<'a> {
    fn from(kind: &'a KindFindings) -> Self {
        let causes = kind.causes.iter().map(|cause| CauseJson {
            killer: cause.killer.as_deref(),
            count: cause.count,
            by_turn: &cause.by_turn,
        });
        Self {
            appeared: kind.appeared,
            died: kind.died,
            visits: kind.visits.rows().collect(),
            deaths: kind.deaths.rows().collect(),
            causes: causes.collect(),
            survivors_by_turn: &kind.survivors_by_turn,
        }
    }
}

/// As the `survey` of `simulate --heat --json`.
impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lengths = self.lengths.iter().map(|l| (&*l.ending, &*l.by_turn));
        let json = SurveyJson {
            runs: self.runs,
            partial: self.partial,
            span: self.span,
            block: self.block,
            kinds: self.kinds.iter().map(|k| (&*k.kind, k.into())).collect(),
            lengths: lengths.collect(),
        };
        json.serialize(serializer)
    }
}
