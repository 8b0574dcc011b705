//! `tengen completions` and `tengen man`, both made from the definition of the command line.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::system::Outcome;

pub fn completions(shell: Shell, mut command: Command) -> Outcome {
    // Collected first, as the generator panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tengen", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each subcommand.
pub fn man_page(command: Command) -> Outcome {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (out, page) = (&mut io::stdout().lock(), Man::new(command.clone()));
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        writeln!(out, ".SH \"TENGEN {}\"", subcommand.get_name().to_uppercase())?;
        let (page, mut text) = (Man::new(subcommand.clone()), Vec::new());
        page.render_description_section(&mut text)?;
        page.render_synopsis_section(&mut text)?;
        page.render_options_section(&mut text)?;
        out.write_all(String::from_utf8(text)?.replace(".SH ", ".SS ").as_bytes())?;
    }
    Ok(page.render_extra_section(out)?)
}
