//! The GTP engine's flags, and what it takes from KataGo's configuration.

use std::io;

use super::Start;
use crate::cli::engine::EngineOptions;
use crate::engine::Profile;
use crate::protocol::katago::{self, Config, Params, SpelledRules, boolean};
use crate::rules::{Rules, Size};
use crate::system::{Outcome, cores};

/// The names of single rules in a configuration, and in `kata-set-rule`.
const RULE_SETTINGS: [(&str, &str); 7] = [
    ("koRule", "ko"),
    ("scoringRule", "scoring"),
    ("taxRule", "tax"),
    ("multiStoneSuicideLegal", "suicide"),
    ("hasButton", "hasButton"),
    ("whiteHandicapBonus", "whiteHandicapBonus"),
    ("friendlyPassOk", "friendlyPassOk"),
];

#[derive(Debug, clap::Args)]
pub struct Serve {
    /// easy, medium or hard (or leicht, mittel, schwer)
    #[arg(long, value_name = "NAME", default_value = "hard", value_parser = Profile::named)]
    level: Profile,
    /// A strength from 200 to 3400 in place of a level. GNU Go is 1800
    #[arg(long, value_name = "N", value_parser = Profile::rated, conflicts_with = "level")]
    elo: Option<Profile>,
    #[command(flatten)]
    engine: EngineOptions,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor [default: a record's own, or else chinese]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    /// Let `play` take repetitions and suicides, for hosts that referee by themselves
    #[arg(long)]
    host_referees: bool,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Capture dead stones before passing, for servers that count every stone as alive
    #[arg(long)]
    capture_all_dead: bool,
    /// Give White no points for a handicap, whatever the rules
    #[arg(long)]
    no_handicap_compensation: bool,
    /// The reply to `name`. Lizzie and LizzieYzy show scores only if it starts with KataGo
    #[arg(long, value_name = "TEXT", default_value = "tengen", value_parser = name)]
    name: String,
}

#[derive(Debug, clap::Args)]
pub struct ServeAsKataGo {
    #[command(flatten)]
    own: Serve,
    #[command(flatten)]
    katago: katago::Flags,
}

fn name(text: &str) -> Result<String, &'static str> {
    let is_fit = !text.trim().is_empty() && !text.contains(char::is_control);
    is_fit.then(|| text.trim().into()).ok_or("give one line of text")
}

fn take_rules(config: &mut Config) -> Outcome<Option<Rules>> {
    let mut spelled = config.take("rules", SpelledRules::parse)?;
    for (setting, rule) in RULE_SETTINGS {
        config.take(setting, |value| spelled.get_or_insert(Rules::CHINESE.into()).set(rule, value))?;
    }
    let rules = spelled.map(SpelledRules::exactly).transpose();
    Ok(rules.map_err(|cause| format!("cannot use the configuration's rules: {cause}"))?)
}

impl ServeAsKataGo {
    pub fn run(&self) -> Outcome {
        self.own.run(self.katago.read()?)
    }
}

impl Serve {
    /// tengen's own flags overrule `config`.
    pub fn run(&self, config: Config) -> Outcome {
        Ok(super::run(self.start(config)?, io::BufReader::new(io::stdin()), &mut io::stdout())?)
    }

    pub(super) fn start(&self, mut config: Config) -> Outcome<Start> {
        let mut params = Params::default();
        config.take_params(&mut params)?;
        // A configuration made for a graphics card asks for more threads than there are cores.
        let threads = params.threads.map_or(cores(), |threads| threads.min(cores()));
        let mut engine = self.engine.start_with(self.elo.unwrap_or(self.level), threads)?;
        let settings = &mut engine.settings;
        if settings.playouts.is_some() || settings.time_per_move.is_some() {
            (params.max_visits, params.max_playouts, params.max_time) =
                (None, settings.playouts, settings.time_per_move);
        }
        params.threads = Some(settings.threads);
        settings.ponder = self.ponder | config.take("ponderingEnabled", boolean)?.unwrap_or(false);
        settings.resign &= config.take("allowResignation", boolean)?.unwrap_or(true);
        settings.capture_all_dead = self.capture_all_dead;
        settings.handicap_compensation = !self.no_handicap_compensation;
        // KataGo takes any recorded move, and q5Go quits an engine that refuses one.
        settings.host_referees = self.host_referees || config.expects_katago;
        let rules = self.rules.or(take_rules(&mut config)?);
        let size = config.take("defaultBoardSize", str::parse)?.unwrap_or(Size::NINE);
        engine.set_komi(
            config.take("defaultKomi", str::parse)?.unwrap_or(rules.unwrap_or(Rules::CHINESE).usual_komi),
        );
        config.tell_what_is_ignored();
        Ok(Start { engine, name: self.name.clone(), rules, size, params })
    }
}
