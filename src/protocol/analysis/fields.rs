//! Takes typed values out of a JSON object, and names the field that has a bad one.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::protocol::katago::excerpt;
use crate::rules::{Color, Move, Size};

/// An error or a warning about one field.
#[derive(Debug, PartialEq)]
pub struct Complaint {
    pub field: String,
    pub text: String,
}

impl Complaint {
    pub fn new(field: &str, text: impl Into<String>) -> Self {
        Self { field: field.into(), text: text.into() }
    }

    /// The reply that carries the complaint. `kind` is `error` or `warning`.
    pub fn to_json(&self, kind: &str, id: &str) -> Value {
        json!({"id": id, "field": self.field, kind: self.text})
    }
}

/// A function that parses a JSON value. Its error says what the value must be.
pub trait Reader<T>: Fn(&Value) -> Result<T, String> {}
impl<T, F: Fn(&Value) -> Result<T, String>> Reader<T> for F {}

/// The fields that have not been read yet.
pub struct Fields(pub Map<String, Value>);

impl Fields {
    pub fn optional<T>(&mut self, name: &str, read: impl Reader<T>) -> Result<Option<T>, Complaint> {
        self.0.remove(name).map(|value| read(&value).map_err(|text| Complaint::new(name, text))).transpose()
    }

    /// Takes a field that must be there. A missing one is read as null, so the error says what it must be.
    pub fn required<T>(&mut self, name: &str, read: impl Reader<T>) -> Result<T, Complaint> {
        read(&self.0.remove(name).unwrap_or_default()).map_err(|text| Complaint::new(name, text))
    }

    pub fn switch(&mut self, name: &str) -> Result<bool, Complaint> {
        let read = |value: &Value| value.as_bool().ok_or("Must be true or false".into());
        Ok(self.optional(name, read)?.unwrap_or(false))
    }
}

fn within<T: PartialOrd + Debug>(
    value: Option<T>,
    kind: &str,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    let value = value.filter(|value| range.contains(value));
    value.ok_or_else(|| format!("Must be {kind} from {:?} to {:?}", range.start(), range.end()))
}

pub fn integer(range: RangeInclusive<i64>) -> impl Reader<i64> {
    move |value: &Value| within(value.as_i64(), "an integer", &range)
}

pub fn number(range: RangeInclusive<f64>) -> impl Reader<f64> {
    move |value: &Value| within(value.as_f64(), "a number", &range)
}

pub fn text(value: &Value) -> Result<String, String> {
    value.as_str().map(String::from).ok_or("Must be a string".into())
}

pub fn list<T>(read: impl Reader<T>) -> impl Reader<Vec<T>> {
    move |value: &Value| {
        let items = value.as_array().ok_or("Must be a list")?.iter().enumerate();
        items.map(|(index, item)| read(item).map_err(|text| format!("Item {index}: {text}"))).collect()
    }
}

pub fn player(value: &Value) -> Result<Color, String> {
    value.as_str().and_then(Color::parse).ok_or("Must be \"B\" or \"W\"".into())
}

/// Reads a vertex as GTP writes it, or as `(column,row)` counted from the top left.
pub fn vertex(size: Size) -> impl Reader<Move> {
    move |value: &Value| {
        let word = value.as_str().ok_or("Must be a vertex such as \"D4\"")?.trim();
        let by_numbers = || {
            let (column, row) = word.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
            size.point(row.trim().parse().ok()?, column.trim().parse().ok()?).map(Move::Play)
        };
        size.parse_move(word)
            .or_else(|cause| by_numbers().ok_or_else(|| format!("{} is {cause}", excerpt(word))))
    }
}

pub fn colored_move(size: Size) -> impl Reader<(Color, Move)> {
    move |value: &Value| match value.as_array().map(Vec::as_slice) {
        Some([color, mv]) => Ok((player(color)?, vertex(size)(mv)?)),
        _ => Err("Must be a pair such as [\"B\",\"D4\"]".into()),
    }
}
