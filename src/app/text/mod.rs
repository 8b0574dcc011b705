//! Everything that tengen says to a person, in English and German.

mod errors;
mod language;
mod messages;
mod terms;
#[cfg(test)]
mod tests;

pub use self::language::{Language, Phrase};
pub use self::messages::Value;
pub(crate) use self::messages::say;
