//! The tables of commands. Dispatch, `known_command` and `list_commands` all read them.

use super::analysis::Dialect::{Kata, Leela, Sabaki};
use super::handlers::moves::Request::{Cancellable, Play, Search};
use super::handlers::{board, clock, ending, moves, params, records, setup};
use super::{Args, Identity, Reply, Session, analysis, gogui};

type Introduction = fn(&Identity, &mut Args) -> Reply;
type Handler = fn(&mut Session, &mut Args) -> Reply;

/// The commands with which a host gets to know the engine. They get its identity in place of the session, so they can be
/// answered while a network is still loading.
pub const INTRODUCTIONS: &[(&str, Introduction)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |identity, _| Ok(identity.name.clone())),
    ("version", |identity, _| Ok(identity.version.clone())),
    ("known_command", known_command),
    ("list_commands", |_, _| Ok(names().collect::<Vec<_>>().join("\n"))),
];

/// All other commands. To add one, give it a row here and one in docs/commands.md.
pub const HANDLERS: &[(&str, Handler)] = &[
    ("quit", quit),
    ("boardsize", setup::boardsize),
    ("rectangular_boardsize", setup::boardsize),
    ("clear_board", setup::clear_board),
    ("komi", setup::komi),
    ("get_komi", |session, _| Ok(session.engine.game().komi.to_string())),
    ("fixed_handicap", setup::fixed_handicap),
    ("place_free_handicap", setup::place_free_handicap),
    ("set_free_handicap", setup::set_free_handicap),
    ("gogui-setup", setup::stones),
    ("gogui-setup_player", setup::player),
    ("set_position", setup::position),
    ("kgs-rules", setup::rules),
    ("kata-get-rules", params::get_rules),
    ("kata-set-rules", params::set_rules),
    ("kata-set-rule", params::set_rule),
    ("kata-get-models", params::get_models),
    ("kata-list-params", params::list),
    ("kata-get-param", params::get),
    ("kata-get-params", params::get_all),
    ("kata-set-param", params::set),
    ("kata-set-params", params::set_all),
    ("play", moves::play),
    ("gogui-play_sequence", moves::play_sequence),
    ("undo", moves::undo),
    ("genmove", |session, args| moves::genmove(session, args, Play)),
    ("kata-search", |session, args| moves::genmove(session, args, Search)),
    ("kata-search_cancellable", |session, args| moves::genmove(session, args, Cancellable)),
    ("kgs-genmove_cleanup", moves::genmove_cleanup),
    ("reg_genmove", moves::reg_genmove),
    ("tengen-hint", moves::hint),
    ("tengen-level", moves::level),
    ("showboard", board::showboard),
    ("is_legal", board::is_legal),
    ("all_legal", board::all_legal),
    ("list_stones", board::list_stones),
    ("tengen-why", board::why),
    ("final_score", ending::final_score),
    ("final_status_list", ending::final_status_list),
    ("tengen-count", ending::count),
    ("tengen-agree", ending::agree),
    ("kgs-game_over", moves::stop),
    ("stop", moves::stop),
    ("clear_cache", moves::clear_cache),
    ("time_settings", clock::time_settings),
    ("kgs-time_settings", clock::kgs_time_settings),
    ("kata-time_settings", clock::kata_time_settings),
    ("kata-list_time_settings", |_, _| Ok("none absolute byoyomi canadian fischer fischer-capped".into())),
    ("time_left", clock::time_left),
    ("cputime", clock::cputime),
    ("gomill-cpu_time", clock::cputime),
    ("loadsgf", records::loadsgf),
    ("printsgf", records::printsgf),
    ("lz-analyze", |session, args| analysis::analyze(session, args, Leela)),
    ("kata-analyze", |session, args| analysis::analyze(session, args, Kata)),
    ("analyze", |session, args| analysis::analyze(session, args, Sabaki)),
    ("lz-genmove_analyze", |session, args| analysis::genmove(session, args, Leela, Play)),
    ("kata-genmove_analyze", |session, args| analysis::genmove(session, args, Kata, Play)),
    ("genmove_analyze", |session, args| analysis::genmove(session, args, Sabaki, Play)),
    ("kata-search_analyze", |session, args| analysis::genmove(session, args, Kata, Search)),
    ("kata-search_analyze_cancellable", |session, args| analysis::genmove(session, args, Kata, Cancellable)),
    ("kata-benchmark", clock::benchmark),
    ("kata-raw-nn", analysis::raw::raw_nn),
    ("kata-raw-human-nn", analysis::raw::raw_human_nn),
    ("heatmap", analysis::raw::heatmap),
    ("gogui-interrupt", |_, _| Ok(String::new())),
    ("gogui-analyze_commands", gogui::analyze_commands),
    ("tengen-settings", gogui::settings),
    ("tengen-ownership", gogui::ownership),
    ("tengen-best_moves", gogui::best_moves),
    ("gomill-describe_engine", describe_engine),
    ("gomill-explain_last_move", |session, _| Ok(session.last_explanation.clone())),
];

pub fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, handler)| handler)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    INTRODUCTIONS.iter().map(|&(name, _)| name).chain(HANDLERS.iter().map(|&(name, _)| name))
}

fn known_command(_: &Identity, args: &mut Args) -> Reply {
    let name = args.word("command name")?;
    Ok(names().any(|known| known == name).to_string())
}

fn quit(session: &mut Session, _: &mut Args) -> Reply {
    session.done = true;
    Ok(String::new())
}

fn describe_engine(session: &mut Session, _: &mut Args) -> Reply {
    let settings = &session.engine.settings;
    let mut text = format!(
        "tengen {}, level {}, {} threads",
        env!("CARGO_PKG_VERSION"),
        settings.profile,
        settings.threads
    );
    let model = session.engine.resources().networks.model.as_ref();
    text.extend(model.map(|file| format!(", network {}", file.model().name)));
    text.extend(settings.playouts.map(|playouts| format!(", {playouts} playouts a move")));
    text.extend(settings.time_per_move.map(|time| format!(", {} s a move", time.as_secs_f64())));
    Ok(format!("{text}, seed {}", session.engine.seed()))
}
