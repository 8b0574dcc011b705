//! The state in which a GTP session starts, from the flags and KataGo's configuration.

use crate::engine::{Engine, Networks};
use crate::protocol::katago::{Config, Params, boolean, parse_rules, set_rule};
use crate::rules::{Komi, Rules, Size};
use crate::system::{Outcome, cores};

/// Each rule's name in a configuration file, and its name in `kata-set-rule`.
const RULE_SETTINGS: [(&str, &str); 7] = [
    ("koRule", "ko"),
    ("scoringRule", "scoring"),
    ("taxRule", "tax"),
    ("multiStoneSuicideLegal", "suicide"),
    ("hasButton", "hasButton"),
    ("whiteHandicapBonus", "whiteHandicapBonus"),
    ("friendlyPassOk", "friendlyPassOk"),
];

pub struct Start {
    pub(super) rules: Option<Rules>,
    pub(super) size: Size,
    pub(super) params: Params,
    komi: Komi,
    ponder: bool,
    resign: bool,
    host_referees: bool,
}

fn take_rules(config: &mut Config) -> Outcome<Option<Rules>> {
    let mut rules = config.take("rules", parse_rules)?;
    for (setting, rule) in RULE_SETTINGS {
        config.take(setting, |value| set_rule(rules.get_or_insert(Rules::CHINESE), rule, value))?;
    }
    Ok(rules)
}

fn take_size(config: &mut Config) -> Outcome<Size> {
    let both = config.take("defaultBoardSize", str::parse)?.unwrap_or(Size::NINE);
    let columns = config.take("defaultBoardXSize", str::parse)?.unwrap_or(both).columns();
    let rows = config.take("defaultBoardYSize", str::parse)?.unwrap_or(both).rows();
    Ok(Size::of(columns, rows).expect("each is the side of a size"))
}

impl Start {
    /// `rules` are those of the command line, which overrule the configuration's.
    pub fn read(rules: Option<Rules>, mut config: Config, networks: &Networks) -> Outcome<Self> {
        let params = config.take_params(Params::new(networks.into()))?;
        let rules = rules.or(take_rules(&mut config)?);
        let start = Self {
            rules,
            size: take_size(&mut config)?,
            params,
            komi: config
                .take("defaultKomi", str::parse)?
                .unwrap_or(rules.unwrap_or(Rules::CHINESE).usual_komi),
            ponder: config.take("ponderingEnabled", boolean)?.unwrap_or(false),
            resign: config.take("allowResignation", boolean)?.unwrap_or(true),
            // KataGo takes any recorded move, and q5Go quits an engine that refuses one.
            host_referees: config.expects_katago,
        };
        config.tell_what_is_ignored();
        Ok(start)
    }

    /// The number of threads to use if no flag gives one. A configuration that was made for a graphics card asks
    /// for more threads than there are cores.
    pub fn threads(&self) -> usize {
        self.params.threads.map_or(cores(), |threads| threads.min(cores()))
    }

    /// Merges the configuration with the flags that `engine` was started with. The flags win.
    pub(super) fn merge_with(&mut self, engine: &mut Engine) {
        let (params, settings) = (&mut self.params, &mut engine.settings);
        if settings.playouts.is_some() || settings.time_per_move.is_some() {
            (params.max_visits, params.max_playouts, params.max_time) =
                (None, settings.playouts, settings.time_per_move);
        }
        params.threads = Some(settings.threads);
        settings.ponder |= self.ponder;
        settings.resign &= self.resign;
        settings.host_referees |= self.host_referees;
        engine.set_komi(self.komi);
    }
}
