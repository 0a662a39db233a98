//! Shell completions and the manual page, both made from the command line's own description.

use std::io::{self, Write};

use clap_mangen::Man;

pub fn completions(
    shell: clap_complete::Shell,
    mut cli: clap::Command,
    out: &mut impl Write,
) -> io::Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "gridquest", &mut script);
    out.write_all(&script)
}

const DESCRIPTION: &str = "\
.SH DESCRIPTION
A quest is one TOML file that holds a game's map, creatures, rules and endings.
Wherever a command takes a QUEST, give the name of a bundled one or the path of a file.
.PP
Results go to standard output; progress, timings and errors go to standard error.
Equal arguments with a seed give equal output, on any number of threads.
Ctrl-C stops a simulation and prints the odds so far.
";

const CLOSING_SECTIONS: &str = r#".SH EXAMPLES
Start a quest of your own, play it, and measure its odds:
.PP
.RS
.nf
gridquest new mine.toml
gridquest play mine.toml
gridquest simulate mine.toml \-\-seed 7 \-\-precision 0.1%
.fi
.RE
.SH "EXIT STATUS"
0 when the command did its job (a lost game too), 2 for bad arguments or a bad file,
and 1 for any other failure.
"#;

/// One page, with a section for each command.
pub fn man_page(cli: clap::Command, out: &mut impl Write) -> io::Result<()> {
    let cli = cli.disable_help_subcommand(true);
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    out.write_all(DESCRIPTION.as_bytes())?;
    for command in cli.get_subcommands() {
        command_section(command.clone(), out)?;
    }
    out.write_all(CLOSING_SECTIONS.as_bytes())
}

fn command_section(command: clap::Command, out: &mut impl Write) -> io::Result<()> {
    let name = format!("gridquest {}", command.get_name());
    writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
    // Every command takes --help, which the synopsis has said once.
    let mut command = command.bin_name(name).disable_help_flag(true);
    writeln!(out, "{}\n.PP", command.render_usage())?;
    writeln!(out, "{}.", command.get_about().unwrap_or_default())?;
    let mut options = Vec::new();
    Man::new(command).render_options_section(&mut options)?;
    let options = String::from_utf8_lossy(&options);
    let mut lines = options.lines().filter(|line| !line.starts_with(".SH"));
    lines.try_for_each(|line| writeln!(out, "{line}"))
}
