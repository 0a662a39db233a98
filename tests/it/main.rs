//! Every integration test, in one binary so that it links once.

mod balance;
mod docs;
mod editors;
mod founding;
mod language;
mod plan;
mod present;
mod record;
mod released;
#[rustfmt::skip]
mod released_api;
mod report;
mod screen;
mod shards;
mod slices;
mod solve;
mod speed;
mod stepping;
mod support;
