//! The command line. Each subcommand has a file here, which declares its flags and hands them as plain
//! values to the folder that does the work. This file lists the subcommands and reports their errors.

mod analysis;
mod bench;
mod book;
mod engine;
mod export;
mod gtp;
mod katago;
mod manual;
mod matches;
mod network;
mod selfplay;
#[cfg(feature = "terminal")]
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ContextValue;
use clap::{CommandFactory, Parser};

use crate::system::{Outcome, printable};

/// A Go engine. Without a subcommand it speaks GTP on stdin and stdout.
#[derive(Debug, Parser)]
#[command(name = "tengen", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Logs go to stderr. Set RUST_LOG=info for a line on each move.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    gtp: gtp::Serve,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    #[cfg(feature = "terminal")]
    #[command(flatten)]
    Terminal(Box<terminal::Command>),
    /// Speak GTP, as without a subcommand, but take KataGo's flags too
    Gtp(Box<gtp::ServeAsKataGo>),
    /// Answer KataGo's JSON analysis queries, for KaTrain, Ogatak and others
    Analysis(analysis::Analysis),
    /// Measure the speed of the playouts, the network and the search
    Bench(bench::Bench),
    /// Play GTP engines against each other, and rate them
    Match(Box<matches::Match>),
    /// Build an opening book for 9x9 from deep searches
    Book(book::Book),
    /// Play varied games against itself, and write them out for training
    Selfplay(selfplay::Selfplay),
    /// Write training data for the positions of games on stdin
    Export(export::Export),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

impl Cli {
    fn run(&self) -> Outcome {
        match &self.command {
            None => self.gtp.run(Default::default()),
            Some(Command::Gtp(gtp)) => gtp.run(),
            #[cfg(feature = "terminal")]
            Some(Command::Terminal(command)) => command.run(),
            Some(Command::Analysis(analysis)) => analysis.run(),
            Some(Command::Bench(bench)) => bench.run(),
            Some(Command::Match(games)) => games.run(),
            Some(Command::Book(book)) => book.run(),
            Some(Command::Selfplay(selfplay)) => selfplay.run(),
            Some(Command::Export(export)) => export.run(),
            Some(Command::Completions { shell }) => manual::completions(*shell, Self::command()),
            Some(Command::Man) => manual::man_page(Self::command()),
        }
    }

    /// The word with which an error message begins, in the subcommand's language.
    fn error_label(&self) -> String {
        match &self.command {
            #[cfg(feature = "terminal")]
            Some(Command::Terminal(command)) => command.error_label(),
            _ => "error".into(),
        }
    }
}

fn choose_kernel() -> Outcome {
    if let Some(isa) = network::kernel_of_variable()? {
        isa.choose();
    }
    Ok(())
}

/// Escapes the control characters in the arguments that an error quotes, which clap would print as
/// given.
fn with_printable_values(mut error: clap::Error) -> clap::Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        if let ContextValue::String(text) = value {
            error.insert(kind, ContextValue::String(printable(text)));
        }
    }
    error
}

/// Runs tengen with this process's arguments and standard streams, as the `tengen` binary does.
pub fn run() -> ExitCode {
    let arguments = katago::with_double_dashes(std::env::args_os());
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        #[cfg(feature = "terminal")]
        Err(error) if terminal::german::answer(&Cli::command(), &arguments, &error) => {
            std::process::exit(error.exit_code())
        }
        Err(error) => with_printable_values(error).exit(),
    };
    _ = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).try_init();
    #[cfg(feature = "terminal")]
    if arguments.len() == 1 {
        terminal::show_the_way();
    }
    match choose_kernel().and_then(|()| cli.run()) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader that has seen enough, such as `head`, is no error.
        Err(cause)
            if cause
                .downcast_ref()
                .is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(cause) => {
            let lines: Vec<String> = cause.to_string().lines().map(printable).collect();
            _ = writeln!(io::stderr(), "{}: {}", cli.error_label(), lines.join("\n"));
            ExitCode::FAILURE
        }
    }
}
