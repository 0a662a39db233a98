//! The benchmark behind `make bench`. docs/performance.md explains its method.

mod agreement;
mod memory;
mod peer;
mod quests;
mod report;
mod sections;
mod solving;
mod timing;
mod yardstick;

use anyhow::{Context, Result};

use sections::{SECTIONS, Section};

fn main() -> Result<()> {
    let mut arguments = Vec::from_iter(std::env::args().skip(1));
    if let [flag, runs] = &arguments[..]
        && flag == memory::PROBE_FLAG
    {
        return memory::probe(runs.parse()?);
    }
    if let [flag, task @ ..] = &arguments[..]
        && flag == solving::PROBE_FLAG
    {
        return solving::probe(task);
    }
    // Only `cargo bench` passes this flag: `cargo test --all-targets` must not wait for minutes.
    if arguments.extract_if(.., |word| word == "--bench").count() == 0 {
        return Ok(());
    }
    let mut chosen: Vec<&Section> = arguments
        .iter()
        .map(|name| named(name))
        .collect::<Result<_>>()?;
    if chosen.is_empty() {
        chosen.extend(SECTIONS);
    }
    for section in chosen {
        println!("\n{}: {}", section.name, section.about);
        (section.run)()?;
    }
    Ok(())
}

fn named(name: &str) -> Result<&'static Section> {
    let section = SECTIONS.iter().find(|section| section.name == name);
    section.with_context(|| {
        let names = Vec::from_iter(SECTIONS.iter().map(|section| section.name)).join(", ");
        format!("there is no section `{name}`; the sections are: {names}")
    })
}
