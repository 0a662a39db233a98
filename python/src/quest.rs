//! Finding and checking quests.

use std::path::PathBuf;

use gridquest::{QuestFile, Setting, find_quest};
use pyo3::prelude::*;

use crate::errors::{DiagnosticFields, bad_quest, fields};
use crate::request::settings;

/// The arguments of `gridquest.Quest`.
#[derive(IntoPyObject)]
pub struct Description {
    name: String,
    text: String,
    title: String,
    about: String,
    story: String,
    settings: Vec<(String, String)>,
    objectives: Vec<String>,
    kinds: Vec<String>,
    has_player: bool,
    has_opponent: bool,
    warnings: Vec<DiagnosticFields>,
}

#[pyfunction]
pub fn bundled() -> Vec<&'static str> {
    QuestFile::bundled_names().collect()
}

/// The name and the text of a bundled quest or a file.
#[pyfunction]
pub fn find(py: Python<'_>, quest: PathBuf, is_path: bool) -> PyResult<(String, String)> {
    let file = py.detach(|| match is_path {
        true => QuestFile::read(&quest),
        false => find_quest(&quest),
    });
    let file = file.map_err(bad_quest)?;
    Ok((file.name().into(), file.text().into()))
}

#[pyfunction]
pub fn describe(
    py: Python<'_>,
    name: &str,
    text: &str,
    given: Vec<(String, String)>,
) -> PyResult<Description> {
    let file = QuestFile::new(name, text);
    let quest = (py.detach(|| file.load_with(&settings(&given)))).map_err(bad_quest)?;
    let pair = |setting: &Setting| (setting.name().into(), setting.value().into());
    Ok(Description {
        name: file.name().into(),
        text: file.text().into(),
        title: quest.title().into(),
        about: quest.about().into(),
        story: quest.story().into(),
        settings: quest.settings().iter().map(pair).collect(),
        objectives: quest.objectives().iter().map(ToString::to_string).collect(),
        kinds: quest.kinds().map(String::from).collect(),
        has_player: quest.has_player(),
        has_opponent: quest.has_opponent(),
        warnings: quest.warnings().iter().map(fields).collect(),
    })
}
