use encoding_rs::{BIG5, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};
use proptest::prelude::*;

use super::*;
use crate::records::Record;
use crate::records::syntax::{self, Item};
use crate::rules::Size;

fn note(number: usize, word: &str) -> Note {
    let moves = vec![(Color::Black, Size::NINE.point(8, 8).unwrap().into()), (Color::White, Move::Pass)];
    let comment = vec![format!("tengen: {word}."), "Try J1, pass.".into()];
    Note { number, comment, variation: Some((moves, "tengen: v.".into())) }
}

fn annotated(record: impl AsRef<[u8]>, notes: &[Note]) -> Vec<u8> {
    Record::new(record.as_ref().into()).unwrap().annotate(notes).unwrap()
}

fn annotated_text(record: &str, notes: &[Note]) -> String {
    String::from_utf8(annotated(record, notes)).unwrap()
}

#[test]
fn notes_join_what_a_node_holds_and_variations_become_siblings() {
    let record = "mail (;SZ[9];B[aa]C[own]LB[bb:x](;W[cc];B[dd])(;W[ee]))(;SZ[5])";
    let (comment, variation) = ("tengen: a\\].\nTry J1, pass.", "\n(;B[ii]C[tengen: v.];W[])");
    let expected = format!(
        "mail (;SZ[9](;B[aa]C[own\n\n{comment}]LB[bb:x][ii:A](;C[{comment}]LB[ii:A]W[cc];B[dd])(;W[ee])\
         {variation}){variation})(;SZ[5])"
    );
    let receipts = regex::Regex::new(r"TGN\[2 \w{8} \w{8} ii\]").unwrap();
    let annotated = annotated_text(record, &[note(1, "a]"), note(2, "a]")]);
    assert_eq!(receipts.find_iter(&annotated).count(), 2);
    assert_eq!(receipts.replace_all(&annotated, ""), expected);
}

#[test]
fn notes_are_written_in_the_encoding_of_the_file() {
    for (root, declared, word) in [
        (&b"CA[latin1]"[..], &b"(;CA[latin1]"[..], &b"f\xfchrt"[..]),
        (b"PB[x]", b"(;CA[UTF-8]PB", "führt".as_bytes()),
        (b"CA[latin1]PB[\xc3\xbc]", b"(;CA[latin1]PB[\xc3\xbc]", b"fuehrt"),
        (b"CA[Shift_JIS]", b"(;CA[Shift_JIS]", b"fuehrt"),
        (b"PB[M\xc3\xbcller \xff]", b"(;PB[M\xc3\xbcller \xff]", b"fuehrt"),
    ] {
        let record = annotated([b"(;", root, b"SZ[9];B[aa])"].concat(), &[note(1, "führt")]);
        assert!(record.starts_with(declared), "{}", record.escape_ascii());
        assert!(record.windows(word.len()).any(|part| part == word), "{}", record.escape_ascii());
    }
}

#[test]
fn what_people_have_added_to_a_review_stays() {
    let reviewed = annotated_text("(;SZ[9];B[aa])", &[note(1, "a")]);
    for (old, new, kept) in [
        ("Try J1, pass.", "Try J1, pass.\nMine.", "\nMine."),
        ("Try J1, pass.", "Try J1, or better H1, pass.", "tengen: a.\nTry J1, or better H1, pass."),
        ("tengen: v.", "tengen: v. No.", ";B[ii]C[tengen: v. No.];W[]"),
        ("TGN[", "XX[", "C[tengen: a.\nTry J1, pass.]LB[ii:A]"),
        (";W[]", ";W[];", ";B[ii]C[tengen: v.];W[];"),
        ("tengen: a.", "tengen: a. Really?", "tengen: a. Really?"),
        (";W[]", ";W[];B[cc]", ";B[ii]C[tengen: v.];W[];B[cc]"),
        (";W[]", ";W[]C[why?]", ";W[]C[why?]"),
        (";W[]", "(;W[])(;W[])", "(;W[])(;W[])"),
    ] {
        assert!(annotated_text(&reviewed.replace(old, new), &[]).contains(kept), "{new}");
    }
}

#[test]
fn notes_go_even_after_an_editor_has_saved_them() {
    let reviewed = annotated_text("(;SZ[9];B[aa]C[own])", &[note(1, "a")]);
    let saved =
        reviewed.replace(";B[ii]C[tengen: v.];W[]", ";C[tengen: v.]B[ii]\n;W[tt]").replace("\n(", "(");
    assert_ne!(saved, reviewed);
    let saved = saved.replace("tengen:", "tengen\\:").replace('\n', "\r\n");
    assert_eq!(annotated_text(&saved, &[]), "(;SZ[9](;B[aa]C[own]))");
}

/// Game trees with `@` for a text, and every move a pass so that any order is legal.
fn tree() -> impl Strategy<Value = String> {
    let nodes = r"(;([BW]\[\])?(C\[@?\]|XY\[@\]\[\]| |\r\n){0,2}(LB\[aa:@\](\[ii:A\])?|LB\[ii:A\])?){1,3}";
    nodes.prop_recursive(3, 12, 3, move |inner| {
        (nodes, prop::collection::vec(inner, 1..3))
            .prop_map(|(nodes, trees)| format!("{nodes}({})", trees.join(")(")))
    })
}

/// A record in any encoding, rightly labelled or not, or with texts that are in none.
fn record() -> impl Strategy<Value = Vec<u8>> {
    let labels = r"(CA\[(UTF-8|GBK|Shift_JIS|latin1|nonsense|)\])?";
    let words = r"(表|江|許|玕|é|ー|tengen: hi|\\\]|\\\\|[ ()\n\[;x]){0,5}";
    let noise = prop::collection::vec(128..=255_u8, 1..4);
    (tree(), labels, words, noise, 0..10_usize).prop_map(|(tree, label, words, noise, form)| {
        let label = if form == 5 { "CA[ISO-2022-JP]" } else { &label };
        let frame = format!("(;{label}SZ[9]{tree})\n(;PB[@])");
        let text = frame.replace('@', &words);
        match form {
            0..=5 => [UTF_8, SHIFT_JIS, GBK, BIG5, WINDOWS_1252, ISO_2022_JP][form].encode(&text).0.into(),
            6 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            7 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            8 => format!("\u{feff}{text}").into(),
            _ => frame.split('@').map(str::as_bytes).collect::<Vec<_>>().join(&noise[..]),
        }
    })
}

/// The nodes and values of the first game in their order, and whether each is on the main line.
fn properties(record: &[u8]) -> Vec<(Vec<u8>, bool)> {
    let (text, mut found) = (Text::new(record.into()), Vec::new());
    let walked = syntax::walk(&text, |item, is_main| {
        match item {
            Item::Node(_) => found.push((b";".into(), is_main)),
            Item::Value(value) => found.push(([&value.name, &text.bytes()[value.range]].concat(), is_main)),
            _ => {}
        }
        Ok(())
    });
    walked.map(|()| found).unwrap()
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(1024))]

    #[test]
    fn every_byte_of_the_users_survives_two_reviews(
        tree in tree(),
        words in "[a-z :\n]{0,8}",
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..4_usize), 0..5),
    ) {
        let notes = |word| (0..6).map(|number| note(number, word)).collect::<Vec<_>>();
        let original = format!("(;SZ[9]{})", tree.replace('@', &words));
        let (mut record, mut written) = (annotated_text(&original, &notes("first")), Vec::new());
        for (number, (place, offset, kind)) in edits.into_iter().enumerate() {
            // The user writes into a note's line, before it or after it, or adds a move to a variation.
            let found = ["tengen: first.", "tengen: v.", "Try J1, pass."].map(|line| record.match_indices(line));
            let lines: Vec<_> = found.into_iter().flatten().map(|(at, line)| at..at + line.len()).collect();
            if lines.is_empty() {
                break;
            }
            let line = place.get(&lines).clone();
            let (at, own) = match kind {
                0 => (line.start + 1 + offset.index(line.len() - 1), format!("<{number}>")),
                1 => (line.start, format!("<{number}>\n")),
                2 => (line.end, format!("\n<{number}>")),
                _ => match record[line.end..].find(";W[])") {
                    Some(at) => (line.end + at + 4, format!(";C[<{number}>]")),
                    None => continue,
                },
            };
            record.insert_str(at, &own);
            written.push(if kind == 0 { record[line.start..line.end + own.len()].into() } else { own });
        }
        let twice = annotated_text(&annotated_text(&record, &notes("second")), &notes("third"));
        for own in &written {
            prop_assert!(twice.contains(own), "{own:?} is missing from {twice}");
        }
        let mut rest = twice.bytes();
        prop_assert!(original.bytes().all(|byte| rest.any(|kept| kept == byte)));
        prop_assert!(!twice.contains("second") && (!written.is_empty() || !twice.contains("first")), "{twice}");
    }

    #[test]
    fn stripping_the_notes_gives_back_every_property_byte_for_byte(
        record in record(),
        numbers in prop::collection::vec(0..5_usize, 1..5),
        word in "a\\]|führt",
    ) {
        let notes: Vec<Note> = numbers.iter().map(|&number| note(number, &word)).collect();
        let once = annotated(&record, &notes);
        let moves = crate::records::tests::read(&record).unwrap().moves().len();
        prop_assert_eq!(crate::records::tests::read(&once).unwrap().moves().len(), moves);
        prop_assert_eq!(once != record, numbers.iter().any(|number| (0..=moves).contains(number)));
        prop_assert_eq!(&annotated(&once, &notes), &once);

        let stripped = annotated(&once, &[]);
        let (before, mut after) = (properties(&record), properties(&stripped));
        if !word.is_ascii() && !before.iter().any(|(value, _)| value.starts_with(b"CA ")) {
            after.retain(|(value, _)| value != b"CA UTF-8");
        }
        prop_assert_eq!(after, before);
        // Neither parser nor decoder has a say in this: only brackets may be left over.
        if word.is_ascii() {
            let bare = |bytes: Vec<u8>| bytes.into_iter().filter(|byte| !b"()\0".contains(byte)).collect::<Vec<_>>();
            prop_assert_eq!(bare(stripped), bare(record));
        }
    }
}
