use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::rules::Rules;

const FIXTURE: &str = include_str!("../../../tests/fixtures/book-1.jsonl");

fn line(names: &str) -> Vec<Point> {
    names.split_whitespace().map(|name| Size::NINE.parse_point(name).unwrap()).collect()
}

fn choices(book: &Book, position: &Position) -> String {
    let chosen = (0..200).filter_map(|seed| book.choose(position, &mut Random::new(seed, 0)));
    Vec::from_iter(chosen.map(|point| Size::NINE.name(point)).collect::<BTreeSet<_>>()).join(" ")
}

#[test]
fn a_move_is_worth_what_the_best_reply_leaves_of_it() {
    let book = Book::parse(FIXTURE).unwrap();
    // The first search liked D6 best.
    assert_eq!(choices(&book, &start()), "E5");
    assert_eq!(book.text(), FIXTURE);
}

#[test]
fn equal_moves_vary_in_every_orientation() {
    let book = Book::parse(FIXTURE).unwrap();
    assert_eq!(choices(&book, &after(&line("E5"))), "C3 C5 C7 E3 E7 G3 G5 G7");
    assert_eq!(choices(&book, &after(&line("D6"))), "F4");
    assert_eq!(choices(&book, &after(&line("F6"))), "D4");
}

#[test]
fn it_knows_only_its_own_positions_komi_and_counting() {
    let book = Book::parse(FIXTURE).unwrap();
    let others = [
        after(&line("A1")),
        Position { to_move: Color::White, ..start() },
        Position { komi: Komi::STANDARD.plus(-1), ..start() },
        Position { rules: Rules::JAPANESE, ..start() },
        Game::new(Size::new(13).unwrap(), Komi::STANDARD).position(Color::Black),
    ];
    assert!(others.iter().all(|position| choices(&book, position).is_empty()));
}

#[test]
fn it_grows_along_good_moves_first() {
    assert_eq!(Book::default().most_wanted(), Some(Vec::new()));
    assert_eq!(Book::parse(FIXTURE).unwrap().most_wanted(), Some(line("E5 E7")));
    let firsts = |position: &Position| {
        position.legal_points().filter(|&at| is_first_of_its_twins(position, at)).count()
    };
    assert_eq!(
        [start(), after(&line("D6")), after(&line("C6"))].map(|position| firsts(&position)),
        [15, 44, 80]
    );
}

#[test]
fn the_built_in_book_opens_in_several_ways() {
    let book = Book::built_in();
    assert!(!choices(&book, &start()).is_empty() && choices(&book, &after(&line("E5"))).contains(' '));
}

#[test]
fn a_bad_line_is_named() {
    for (from, to, cause) in [
        (r#""format":1"#, r#""format":2"#, "line 1: its format is 2"),
        (r#""after":"E5""#, r#""after":"E5 E5""#, r#"line 3: "E5" is not a legal move"#),
        ("0.3,", "1.3,", "win rate from 0 to 1"),
        ("]]}", "]]", "line 1: it is not a position"),
    ] {
        let error = Book::parse(&FIXTURE.replacen(from, to, 1)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(256))]

    #[test]
    fn a_book_that_is_read_offers_legal_moves_and_reads_back(
        lines in prop::collection::vec(("([A-C][7-9] ){0,7}", "[A-CK][7-9]", -0.1_f32..1.1, 0_u64..9), 0..4)
    ) {
        let text = lines.iter().map(|(after, mv, win, visits)| {
            format!("{{\"format\":1,\"after\":\"{after}\",\"moves\":[[\"{mv}\",{win},{visits}]]}}\r\n")
        });
        if let Ok(book) = Book::parse(&text.collect::<String>()) {
            prop_assert_eq!(&Book::parse(&book.text()).unwrap().entries, &book.entries);
            for position in book.entries.iter().map(|entry| after(&entry.line)) {
                prop_assert!(book.choose(&position, &mut Random::new(1, 0)).is_none_or(|at| position.is_legal(at)));
            }
            prop_assert!(book.most_wanted().is_none_or(|line| book.find(&after(&line)).next().is_none()));
        }
    }
}
