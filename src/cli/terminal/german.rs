//! `--help` and the complaints about wrong flags in German, for the subcommands that have `--lang`. clap
//! itself speaks only English.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, ValueEnum};

use crate::app::text::{Language, say};
use crate::system::printable;

const DE: Language = Language::De;

/// Prints in German the help or the complaint with which clap has stopped. Returns false, having printed
/// nothing, if the `arguments` do not call for German.
pub fn answer(root: &Command, arguments: &[OsString], error: &clap::Error) -> bool {
    let words: Vec<String> = arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let name = words.iter().skip(1).find(|word| *word != "help");
    let command = name.and_then(|name| root.find_subcommand(name)).filter(|command| is_bilingual(command));
    let Some(command) = command.filter(|_| language(&words) == DE) else { return false };
    let inner = words.iter().skip(2).find_map(|word| command.find_subcommand(word));
    let path = [command].into_iter().chain(inner).map(Command::get_name).collect::<Vec<_>>().join(" ");
    let command = inner.unwrap_or(command);
    if error.use_stderr() {
        _ = writeln!(io::stderr(), "{}", refusal(command, error));
    } else {
        _ = translated(command, &path).print_help();
    }
    true
}

/// The word with which an error message begins.
pub fn error_label(language: Language) -> String {
    if language == DE { say!(DE, "error") } else { "error".into() }
}

fn is_bilingual(command: &Command) -> bool {
    command.get_arguments().any(|argument| argument.get_long() == Some("lang"))
}

/// Finds `--lang` among arguments that clap has not parsed, because it stops at `--help` and at the
/// first mistake.
fn language(words: &[String]) -> Language {
    let flags = words.windows(2).take_while(|pair| pair[0] != "--");
    let mut values =
        flags.filter_map(
            |pair| if pair[0] == "--lang" { Some(&*pair[1]) } else { pair[1].strip_prefix("--lang=") },
        );
    values.find_map(|value| Language::from_str(value, false).ok()).unwrap_or_else(Language::from_locale)
}

/// The German help of a flag. A text for this subcommand takes precedence over the shared one.
fn help(command: &Command, argument: &Arg) -> Option<String> {
    let flag = argument.get_long().unwrap_or(argument.get_id().as_str());
    DE.find(&format!("help-{}-{flag}", command.get_name()), &[])
        .or_else(|| DE.find(&format!("help-{flag}"), &[]))
}

fn about(command: &Command) -> String {
    DE.find(&format!("about-{}", command.get_name()), &[]).unwrap_or_default()
}

/// A copy of a subcommand whose help is in German. `path` is the words that call it.
fn translated(command: &Command, path: &str) -> Command {
    let argument = |argument: Arg| {
        let Some(mut text) = help(command, &argument) else { return argument };
        if let [value] = argument.get_default_values() {
            text += &format!(" {}", say!(DE, "usage-default", value = printable(value.display())));
        }
        let takes_values = argument.get_action().takes_values();
        argument
            .help(text)
            .long_help(None)
            .hide_default_value(takes_values)
            .hide_possible_values(takes_values)
    };
    let files: String = command.get_positionals().map(|file| format!(" {}", placeholder(file))).collect();
    let usage = say!(DE, "usage-line", name = path, files = files);
    let mut commands: String = command
        .get_subcommands()
        .map(|inner| format!("  {}  {}\n", inner.get_name(), about(inner)))
        .collect();
    if command.has_subcommands() {
        commands = format!("{}\n{commands}\n", say!(DE, "usage-commands"));
    }
    let about = about(command);
    let files = if files.is_empty() { "" } else { "{positionals}\n\n" };
    command
        .clone()
        .mut_args(argument)
        .disable_help_flag(true)
        .arg(Arg::new("help").short('h').long("help").action(ArgAction::Help).help(say!(DE, "help-help")))
        .help_template(format!(
            "{about}\n\n{usage}\n\n{commands}{files}{}\n{{options}}",
            say!(DE, "usage-options")
        ))
}

fn placeholder(file: &Arg) -> String {
    let name = file.get_value_names().and_then(<[_]>::first).map_or(file.get_id().as_str(), |name| name);
    if file.is_required_set() { format!("<{name}>") } else { format!("[{name}]") }
}

/// Says what is wrong, followed by the help of the flag concerned, which names the values that it
/// takes.
fn refusal(command: &Command, error: &clap::Error) -> String {
    let part = |kind| error.get(kind).map(printable).unwrap_or_default();
    let (flag, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let other = part(ContextKind::PriorArg);
    let cause = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => say!(DE, "usage-no-value", flag = flag),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            say!(DE, "usage-bad-value", flag = flag, value = value)
        }
        ErrorKind::UnknownArgument => say!(DE, "usage-unknown", flag = flag),
        ErrorKind::ArgumentConflict if flag == other => say!(DE, "usage-twice", flag = flag),
        ErrorKind::ArgumentConflict => say!(DE, "usage-conflict", flag = flag, other = other),
        ErrorKind::MissingRequiredArgument => say!(DE, "usage-missing", flag = flag),
        ErrorKind::InvalidUtf8 => say!(DE, "usage-not-text"),
        _ => say!(DE, "usage-other"),
    };
    let long = flag.strip_prefix("--").and_then(|flag| flag.split(' ').next());
    let concerned = command.get_arguments().find(|argument| long.is_some() && argument.get_long() == long);
    let meant =
        error.get(ContextKind::SuggestedArg).map(|flag| say!(DE, "usage-meant", flag = printable(flag)));
    let advice = concerned.and_then(|argument| help(command, argument)).or(meant);
    let advice = advice.map(|advice| format!("\n  {advice}")).unwrap_or_default();
    format!("{}: {cause}{advice}\n\n{}", say!(DE, "error"), say!(DE, "usage-more"))
}
