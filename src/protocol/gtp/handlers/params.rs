//! KataGo's commands that read and change the settings and the rules.

use serde_json::{Map, Value};

use super::setup;
use crate::engine::Settings;
use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::protocol::katago::{
    self, Unfit, boolean, describe_networks, excerpt, parse_rules, rules_to_json, unquoted,
};

pub fn get_models(session: &mut Session, _: &mut Args) -> Reply {
    Ok(describe_networks(&session.engine.resources().networks).to_string())
}

/// The settings that only a game has, and no query. They belong to the engine, since tengen's own flags set them too.
fn switches(settings: &mut Settings) -> [(&'static str, &mut bool); 2] {
    [("allowResignation", &mut settings.resign), ("ponderingEnabled", &mut settings.ponder)]
}

fn values(session: &mut Session) -> impl Iterator<Item = (&'static str, String)> {
    let params = &session.params;
    let switches = switches(&mut session.engine.settings).map(|(name, is_on)| (name, is_on.to_string()));
    params.names().filter_map(|name| Some((name, params.get(name)?))).chain(switches)
}

pub fn list(session: &mut Session, _: &mut Args) -> Reply {
    Ok(Vec::from_iter(values(session).map(|(name, _)| name)).join(" "))
}

pub fn get(session: &mut Session, args: &mut Args) -> Reply {
    let name = args.last(|args| args.word("parameter"))?;
    let listed = values(session).find(|&(known, _)| known == name).map(|(_, value)| value);
    listed.or(session.params.get(name)).ok_or_else(|| format!("unknown parameter {}", excerpt(name)).into())
}

pub fn get_all(session: &mut Session, _: &mut Args) -> Reply {
    Ok(Value::from_iter(values(session)).to_string())
}

/// Changes several settings. If one is refused, none is changed.
fn change<'a>(session: &mut Session, pairs: impl IntoIterator<Item = (&'a str, String)>) -> Reply {
    let (mut params, mut settings) = (session.params.clone(), session.engine.settings.clone());
    for (name, value) in pairs {
        let outcome = match switches(&mut settings).into_iter().find(|&(known, _)| known == name) {
            Some((_, switch)) => boolean(&value).map(|is_on| *switch = is_on).map_err(Unfit::from),
            None => params.set(name, &value),
        };
        outcome.map_err(|cause| format!("cannot set {}: {cause}", excerpt(name)))?;
    }
    session.engine.settings = settings;
    session.set_params(params);
    Ok(String::new())
}

/// As in KataGo, a missing value is an empty one, which clears `humanSLProfile`.
pub fn set(session: &mut Session, args: &mut Args) -> Reply {
    change(session, [(args.word("parameter")?, args.last(|args| Ok(args.take(Some)))?.unwrap_or("").into())])
}

pub fn set_all(session: &mut Session, args: &mut Args) -> Reply {
    let fields: Map<String, Value> =
        serde_json::from_str(args.rest()).map_err(|_| "syntax error: the parameters are no JSON object")?;
    change(session, fields.iter().map(|(name, value)| (name.as_str(), unquoted(value))))
}

pub fn get_rules(session: &mut Session, _: &mut Args) -> Reply {
    Ok(rules_to_json(session.engine.game().rules).to_string())
}

fn refused(cause: impl std::fmt::Display) -> Failure {
    format!("cannot set the rules: {cause}").into()
}

pub fn set_rules(session: &mut Session, args: &mut Args) -> Reply {
    setup::set_rules(session, parse_rules(args.rest()).map_err(refused)?)
}

pub fn set_rule(session: &mut Session, args: &mut Args) -> Reply {
    let mut rules = session.engine.game().rules;
    katago::set_rule(&mut rules, args.word("rule")?, args.last(|args| args.word("value"))?)
        .map_err(refused)?;
    setup::set_rules(session, rules)
}
