//! The effects of nudging each setting.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::distribution::Change;
use super::odds::{Point, Shared};
use super::parts::{Aim, setting_value};
use crate::SettingEffects;

#[derive(Serialize)]
struct SensitivityJson<'a> {
    #[serde(flatten)]
    shared: Shared<'a>,
    #[serde(flatten)]
    aim: Aim<'a>,
    runs: u64,
    partial: bool,
    effects: Vec<EffectJson<'a>>,
    skipped: Vec<SkippedJson<'a>>,
    baseline: Point<'a>,
}

#[derive(Serialize)]
struct EffectJson<'a> {
    setting: &'a str,
    from: Option<Value>,
    to: Option<Value>,
    nudge: String,
    change: Change,
}

#[derive(Serialize)]
struct SkippedJson<'a> {
    setting: &'a str,
    reason: &'a str,
}

/// As `sensitivity --json` prints it.
impl Serialize for SettingEffects {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let effects = self.effects.iter().map(|effect| {
            let value = |text| (!effect.from.is_empty()).then(|| setting_value(text));
            EffectJson {
                setting: effect.setting.name(),
                from: value(&effect.from),
                to: value(&effect.to),
                nudge: effect.setting.to_string(),
                change: effect.change.into(),
            }
        });
        let skipped = self.skipped.iter().map(|skipped| SkippedJson {
            setting: &skipped.setting,
            reason: &skipped.reason,
        });
        let json = SensitivityJson {
            shared: Shared::from(&self.baseline.basis),
            aim: (&self.objective).into(),
            runs: self.baseline.runs,
            partial: self.partial,
            effects: effects.collect(),
            skipped: skipped.collect(),
            baseline: Point::new(&[], &self.baseline),
        };
        json.serialize(serializer)
    }
}
