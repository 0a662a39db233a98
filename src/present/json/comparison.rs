//! The variants of a comparison.

use serde::{Serialize, Serializer};

use super::odds::OddsJson;
use super::parts::Aim;
use crate::present::objective::Judgement;
use crate::{ComparisonOdds, Differences};

#[derive(Serialize)]
struct ComparisonJson<'a> {
    seed: u64,
    runs: u64,
    partial: bool,
    #[serde(flatten)]
    aim: Aim<'a>,
    variants: Vec<VariantJson<'a>>,
}

#[derive(Serialize)]
struct VariantJson<'a> {
    label: &'a str,
    quest: &'a str,
    #[serde(flatten)]
    odds: OddsJson<'a>,
    #[serde(flatten)]
    against_first: Option<AgainstFirst<'a>>,
}

#[derive(Serialize)]
struct AgainstFirst<'a> {
    verdict: &'static str,
    differences: &'a Differences,
}

/// As `compare --json` prints it.
impl Serialize for ComparisonOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variants = self.variants.iter().map(|variant| {
            let differences = &variant.differences;
            VariantJson {
                label: &variant.label,
                quest: variant.odds.basis.file.name(),
                odds: (&variant.odds).into(),
                against_first: (differences.get(self.objective.name())).map(|it| AgainstFirst {
                    verdict: Judgement::of(&it, &self.objective).word(),
                    differences,
                }),
            }
        });
        let first = &self.variants[0].odds;
        let json = ComparisonJson {
            seed: first.basis.seed,
            runs: first.runs,
            partial: self.partial,
            aim: (&self.objective).into(),
            variants: variants.collect(),
        };
        json.serialize(serializer)
    }
}
