//! Looks up the messages, which are [Fluent](https://projectfluent.org) files built into the binary.
//!
//! There is a folder for each language, with a file for each area. Fluent chooses the plural forms.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::language::Language;

macro_rules! areas {
    ($($area:literal),* $(,)?) => {
        pub(super) const ENGLISH: &[&str] = &[$(include_str!(concat!("en/", $area, ".ftl"))),*];
        pub(super) const GERMAN: &[&str] = &[$(include_str!(concat!("de/", $area, ".ftl"))),*];
    };
}

areas!(
    "common", "explore", "games", "learn", "marks", "page", "play", "problems", "review", "stats",
    "terminal", "web"
);

/// These files have no English counterpart, because the English texts come from the errors' `Display`
/// and from clap.
pub(super) const GERMAN_ONLY: &[&str] = &[include_str!("de/errors.ftl"), include_str!("de/usage.ftl")];

/// `say!(language, "id", name = value, ...)` is a message with its values filled in.
macro_rules! say {
    ($language:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $language.message($id, &[$((stringify!($name), &$value)),*])
    };
}

pub(crate) use say;

/// A value that can fill a placeholder in a message. A number also selects the plural form.
pub trait Value {
    fn fluent(&self) -> FluentValue<'_>;
}

impl Value for str {
    fn fluent(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Value for String {
    fn fluent(&self) -> FluentValue<'_> {
        self.as_str().into()
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn fluent(&self) -> FluentValue<'_> {
        (**self).fluent()
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Value for $number {
            /// The number goes through its text, as a cast would turn `0.1_f32` into 0.10000000149.
            fn fluent(&self) -> FluentValue<'_> {
                FluentValue::try_number(&self.to_string()).into_owned()
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, usize, i32, f32, f64);

fn bundle(language: Language) -> &'static FluentBundle<FluentResource> {
    fn load(language: Language, files: &[&str]) -> FluentBundle<FluentResource> {
        let mut bundle =
            FluentBundle::new_concurrent(vec![language.code().parse().expect("a language code")]);
        // By default Fluent wraps values in invisible marks for right-to-left text, which terminals
        // show.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(files.join("\n")).expect("a test reads the messages");
        bundle.add_resource(resource).expect("a test finds ids that are taken twice");
        bundle
    }
    static EN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load(Language::En, ENGLISH));
    static DE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
        let mut bundle = load(Language::De, &[GERMAN, GERMAN_ONLY].concat());
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(number.as_string().replace('.', ",")),
            _ => None,
        }));
        bundle
    });
    match language {
        Language::En => &EN,
        Language::De => &DE,
    }
}

impl Language {
    /// Formats a message if it exists. `id` may name an attribute, as in `word-undo.also`.
    pub fn find(self, id: &str, values: &[(&str, &dyn Value)]) -> Option<String> {
        let bundle = bundle(self);
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        let values: FluentArgs = values.iter().map(|(name, value)| (*name, value.fluent())).collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text)
    }

    /// Formats a message whose id is chosen at run time. Otherwise prefer [`say!`], because a test
    /// checks its uses against the files.
    pub fn message(self, id: &str, values: &[(&str, &dyn Value)]) -> String {
        let text = self.find(id, values);
        debug_assert!(text.is_some(), "no message {id}");
        text.unwrap_or_else(|| id.into())
    }

    /// The same as [`message`](Self::message), for a message without placeholders.
    pub fn text(self, id: &str) -> String {
        self.message(id, &[])
    }
}
