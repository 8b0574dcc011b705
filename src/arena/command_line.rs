//! Splits an engine's command into its program and arguments, by the customs of the system.

/// Returns `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(command) } else { shlex::split(command) }
}

/// On Windows a backslash separates folders, so it never escapes anything. Double quotes keep words together.
/// So do single quotes, which are easier to nest in `cmd` and PowerShell, but only at the start of a word or
/// after `=`. Elsewhere they are apostrophes, as in `C:\Users\O'Neill`.
fn split_for_windows(command: &str) -> Option<Vec<String>> {
    let (mut words, mut rest) = (Vec::new(), command.trim_ascii_start());
    while !rest.is_empty() {
        let mut word = String::new();
        while let Some(next) = rest.chars().next().filter(|next| !next.is_ascii_whitespace()) {
            rest = &rest[next.len_utf8()..];
            if next == '"' || next == '\'' && (word.is_empty() || word.ends_with('=')) {
                let (quoted, after) = rest.split_once(next)?;
                word.push_str(quoted);
                rest = after;
            } else {
                word.push(next);
            }
        }
        words.push(word);
        rest = rest.trim_ascii_start();
    }
    Some(words)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        for (command, words) in [
            (r"C:\engines\gnugo.exe --mode  gtp ", &[r"C:\engines\gnugo.exe", "--mode", "gtp"][..]),
            (r#""C:\Program Files\go.exe" -d "D:\nets\""#, &[r"C:\Program Files\go.exe", "-d", r"D:\nets\"]),
            (r"'C:\My Go\go.exe' --net='a b' ''", &[r"C:\My Go\go.exe", "--net=a b", ""]),
            (r"\\server\O'Neill\囲碁.exe #1", &[r"\\server\O'Neill\囲碁.exe", "#1"]),
            (r#".\go --say='"hi"' C:\"a b"\c"#, &[r".\go", r#"--say="hi""#, r"C:\a b\c"]),
        ] {
            assert_eq!(split_for_windows(command).unwrap(), words, "{command}");
        }
        assert_eq!(split_for_windows(r#""C:\Program Files\go.exe"#), None);
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn quoted_words_come_back_as_they_were(words in prop::collection::vec(r"[a-cü\\' =:]{0,6}", 0..5)) {
            let command: String = words.iter().map(|word| format!("\"{word}\" ")).collect();
            prop_assert_eq!(split_for_windows(&command), Some(words));
        }
    }
}
