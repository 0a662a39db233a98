//! The library's errors, as the exceptions of `gridquest._errors`.

use std::fmt::Display;

use gridquest::env::EnvError;
use gridquest::present::CommandLine;
use gridquest::{ActionError, Diagnostic, Fault, LoadError, RecordError, RequestError, Severity};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};

import_exception!(gridquest._errors, QuestError);
import_exception!(gridquest._errors, FaultError);

/// The fields of a `gridquest.Diagnostic`.
pub type DiagnosticFields = (
    &'static str,
    String,
    Option<(usize, usize)>,
    Vec<String>,
    String,
);

pub fn fields(diagnostic: &Diagnostic) -> DiagnosticFields {
    (
        match diagnostic.severity() {
            Severity::Error => "error",
            _ => "warning",
        },
        diagnostic.message().into(),
        diagnostic.position(),
        diagnostic.help().into(),
        diagnostic.to_string(),
    )
}

pub fn refused(reason: impl Display) -> PyErr {
    PyValueError::new_err(gridquest::printable(&reason.to_string()))
}

/// `heading` goes before the diagnostics.
pub fn bad_quest_with(heading: &str, error: &LoadError) -> PyErr {
    let diagnostics = Vec::from_iter(error.diagnostics().iter().map(fields));
    QuestError::new_err((format!("{heading}{error}"), diagnostics))
}

pub fn bad_quest(error: LoadError) -> PyErr {
    bad_quest_with("", &error)
}

/// A fault, told as `message`, and the `command` that plays its game.
pub fn fault_shown_by(message: impl Display, fault: &Fault, command: Option<CommandLine>) -> PyErr {
    let command = command.map(|command| command.args(["--debug"]).to_string());
    let (seed, run, turn) = (fault.seed(), fault.run(), fault.turn());
    FaultError::new_err((message.to_string(), seed, run, turn, command))
}

pub fn fault(fault: Fault) -> PyErr {
    fault_shown_by(&fault, &fault, None)
}

/// A fault that the solver met, which no run need show.
pub fn explored_fault(error: impl Display) -> PyErr {
    FaultError::new_err((error.to_string(),))
}

/// With keywords, where the library names flags.
pub fn bad_request(error: RequestError) -> PyErr {
    match error {
        RequestError::Quest(error) => bad_quest(error),
        RequestError::Solve(error) => explored_fault(error),
        RequestError::NoScript(side) => refused(format!(
            "the {side} has no script: use {side}=\"random\", or add a `script` under [{side}]",
            side = side.name()
        )),
        RequestError::NeedsBest => refused("`within` and `states` go with the best player"),
        RequestError::NeedsSearch => refused("`search_effort` goes with the searching player"),
        other => refused(other),
    }
}

pub fn bad_record(error: RecordError) -> PyErr {
    refused(format!("cannot resume the game: {error}"))
}

pub fn bad_action(error: ActionError) -> PyErr {
    match error {
        ActionError::Fault(cause) => fault(cause),
        other => refused(other),
    }
}

pub fn bad_step(error: EnvError) -> PyErr {
    match error {
        EnvError::Fault(cause) => fault(cause),
        other => refused(other),
    }
}
