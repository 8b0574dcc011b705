//! The flags of the GTP engine, which runs as `tengen` or as `tengen gtp`.

use std::io;

use super::engine::EngineOptions;
use super::katago;
use crate::engine::Profile;
use crate::protocol::gtp::{self, Identity, Start};
use crate::protocol::katago::Config;
use crate::rules::Rules;
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
pub struct Serve {
    /// easy, medium or hard (or leicht, mittel, schwer)
    #[arg(long, value_name = "NAME", default_value = "hard", value_parser = Profile::named)]
    level: Profile,
    /// A strength from 200 to 3400 in place of a level. GNU Go is 1800
    #[arg(long, value_name = "N", value_parser = Profile::rated, conflicts_with = "level")]
    elo: Option<Profile>,
    /// A rank from 20k to 3d in place of a level, such as 5k or 1d
    #[arg(long, value_parser = Profile::ranked, conflicts_with_all = ["level", "elo"])]
    rank: Option<Profile>,
    #[command(flatten)]
    engine: EngineOptions,
    /// chinese, japanese, korean, aga, aga-button, stone-scoring, ancient-territory, new-zealand or tromp-taylor [default: a record's own, or else chinese]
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

impl ServeAsKataGo {
    pub fn run(&self) -> Outcome {
        self.own.run(self.katago.read(&self.own.engine.network)?)
    }
}

impl Serve {
    /// Speaks GTP on stdin and stdout. The flags overrule `config`.
    pub fn run(&self, config: Config) -> Outcome {
        let identity = Identity::new(&self.name, config.expects_katago);
        let load = || {
            let networks = self.engine.network.load()?;
            let start = Start::read(self.rules, config, &networks)?;
            let mut engine = self.engine.start_with(
                self.rank.or(self.elo).unwrap_or(self.level),
                start.threads(),
                networks,
            )?;
            engine.settings.ponder = self.ponder;
            engine.settings.capture_all_dead = self.capture_all_dead;
            engine.settings.handicap_compensation = !self.no_handicap_compensation;
            engine.settings.host_referees = self.host_referees;
            Ok((start, engine))
        };
        gtp::serve(&identity, load, io::BufReader::new(io::stdin()), &mut io::stdout())
    }
}
