//! KataGo's commands that read and change the settings and the rules.

use serde_json::{Map, Value};

use super::setup;
use crate::protocol::gtp::{Args, Failure, Reply, Session};
use crate::protocol::katago::{self, describe_networks, excerpt, parse_rules, rules_to_json, unquoted};

pub fn get_models(session: &mut Session, _: &mut Args) -> Reply {
    Ok(describe_networks(&session.engine.resources().networks).to_string())
}

pub fn list(session: &mut Session, _: &mut Args) -> Reply {
    Ok(Vec::from_iter(session.params.names()).join(" "))
}

pub fn get(session: &mut Session, args: &mut Args) -> Reply {
    let name = args.last(|args| args.word("parameter"))?;
    session.params.get(name).ok_or_else(|| format!("unknown parameter {}", excerpt(name)).into())
}

pub fn get_all(session: &mut Session, _: &mut Args) -> Reply {
    let pairs = session.params.names().filter_map(|name| Some((name, session.params.get(name)?)));
    Ok(Value::from_iter(pairs).to_string())
}

/// Changes several settings. If one is refused, none is changed.
fn change<'a>(session: &mut Session, pairs: impl IntoIterator<Item = (&'a str, String)>) -> Reply {
    let mut params = session.params.clone();
    for (name, value) in pairs {
        params.set(name, &value).map_err(|cause| format!("cannot set {}: {cause}", excerpt(name)))?;
    }
    session.set_params(params);
    Ok(String::new())
}

pub fn set(session: &mut Session, args: &mut Args) -> Reply {
    change(session, [(args.word("parameter")?, args.last(|args| args.word("value"))?.into())])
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
