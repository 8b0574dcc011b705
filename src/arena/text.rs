//! Helps to show the user what engines and files have said.

/// Logs a warning only the first time, for one that would otherwise come with every game or file.
macro_rules! warn_once {
    ($($message:tt)*) => {{
        static SAID: std::sync::Once = std::sync::Once::new();
        SAID.call_once(|| log::warn!("{}", crate::system::printable(format_args!($($message)*))));
    }};
}
pub(super) use warn_once;

/// The start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(80).collect()
}
