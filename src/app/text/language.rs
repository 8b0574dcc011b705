//! The two languages, and the choice between them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    De,
}

/// A text in both languages, as the lessons have it. A lesson that lacks one of them fails to load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Phrase<T> {
    pub en: T,
    pub de: T,
}

impl Language {
    pub const BOTH: [Self; 2] = [Self::En, Self::De];

    pub fn from_locale() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default().to_lowercase();
        if locale.split(['-', '_', '.']).next() == Some("de") { Self::De } else { Self::En }
    }

    pub fn say(self, phrase: &Phrase<impl AsRef<str>>) -> String {
        match self {
            Self::En => phrase.en.as_ref().into(),
            Self::De => phrase.de.as_ref().into(),
        }
    }

    /// The code that `--lang` takes, which also names the folder of the messages.
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::De => "de",
        }
    }
}
