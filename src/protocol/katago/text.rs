//! Small conversions of the text that hosts send.

use serde_json::Value;

/// Quotes the start of a host's text for a message, so that the message stays short and printable.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

pub fn boolean(text: &str) -> Result<bool, String> {
    text.to_lowercase().parse().map_err(|_| "give true or false".into())
}

/// A JSON value as a configuration file would spell it. KataGo takes `5` and `"5"` alike.
pub fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
