//! Shell completions and the manual page, both made from the command line's own description.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::args::Cli;

pub fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> io::Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridquest", &mut script);
    out.write_all(&script)
}

/// One page, with a section for each command.
pub fn man_page(out: &mut impl Write) -> io::Result<()> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    for command in cli.get_subcommands() {
        let about = command.get_about().unwrap_or_default();
        writeln!(
            out,
            ".SH \"GRIDQUEST {}\"\n{about}.",
            command.get_name().to_uppercase()
        )?;
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        for line in String::from_utf8_lossy(&options).lines() {
            if !line.starts_with(".SH") {
                writeln!(out, "{line}")?;
            }
        }
    }
    writeln!(out, ".SH \"EXIT STATUS\"")?;
    writeln!(
        out,
        "0 when the command did its job (a lost game too), 2 for bad arguments"
    )?;
    writeln!(out, "or a bad file, and 1 for any other failure.")
}
