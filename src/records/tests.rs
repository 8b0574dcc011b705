use encoding_rs::{BIG5, EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};
use proptest::prelude::*;

use super::*;
use crate::rules::{ByColor, Color, Game, Komi, Move, Rules, Size, diagram, handicap};

pub(super) fn read(record: impl AsRef<[u8]>) -> Result<Game, Error> {
    Record::new(record.as_ref().into())?.game(None, Komi::STANDARD)
}

/// Black's stones, White's, and who is to move.
pub(super) fn outline(record: impl AsRef<[u8]>) -> String {
    let game = read(record).unwrap();
    let [black, white] = Color::BOTH.map(|color| game.size().names(game.board().stones(color)));
    format!("{black} / {white} / {}", game.to_move().letter())
}

#[test]
fn loose_and_old_forms_give_the_same_game() {
    for record in [
        "(;SZ[5];B[aa];W[bb];B[tt])",
        "Hi (see below) ;-) (;\n\n> (;SZ[5]\n> ;B[aa];W[bb]\n> ;B[])\nBye (really)",
        "(SZ[5];Black[aa];White[bb];Black[pass])",
        "( ; sz [5] \r; b [aa] ; w [ bb ] ; b [] )",
        "(;B[aa]SZ[5:5]C[a \\] ;W[cc\\] (];W[bb]C[kim [3k]: hi];B[])",
        "(;SZ[5](;B[aa](;W[bb];B[])(;W[cc]))(;B[dd]))(;SZ[9];B[ee])",
        "(;SZ[5];B[aa]C[good game (bob [5k]) thanks];W[bb];B[])",
        "(;SZ[5](;B[aa]C[(bob [5k]) and (al [3k]); [a [b] c] ;) bye](;W[bb];B[]))) [1] ;W[cc] was better",
        "(;SZ[5]\u{a0};B[aa]C[:[];W[bb]\u{3000};B[]C[é\\];W[cc\\]])",
        "(;SZ[5]AB[aa:ba]AW[cc];AE[ba][cc]AW[bb]PL[W])",
    ] {
        assert_eq!(outline(record), "A5 / B4 / W", "{record}");
    }
}

#[test]
fn second_bytes_that_look_like_syntax_swallow_no_move() {
    for (encoding, name) in [
        (SHIFT_JIS, "表"),
        (SHIFT_JIS, "江戸"),
        (SHIFT_JIS, "(松江) ゾーン 表"),
        (SHIFT_JIS, "江;W[cc\\] [表\\]: 江"),
        (EUC_KR, "(kim [3급\\])"),
        (UTF_8, "黑"),
        (BIG5, "許"),
        (GBK, "玕"),
        (WINDOWS_1252, "René"),
        (ISO_2022_JP, "本因坊"),
    ] {
        for declared in [encoding.name(), "", "UTF-8", "GB2312", "ISO-8859-1"]
            .iter()
            .take(if encoding == ISO_2022_JP { 2 } else { 5 })
        {
            let record = format!("(;CA[{declared}]SZ[5]PB[{name}];B[aa];W[bb])");
            assert_eq!(outline(encoding.encode(&record).0), "A5 / B4 / B", "{record}");
        }
    }
}

#[test]
fn utf16_needs_its_byte_order_mark() {
    for order in [u16::to_be_bytes, u16::to_le_bytes] {
        let utf16: Vec<u8> = "\u{feff}(;SZ[5];B[aa])".encode_utf16().flat_map(order).collect();
        assert_eq!(outline(&utf16), "A5 /  / W");
        assert!(read(&utf16[2..]).err().unwrap().to_string().contains("UTF-16 without a byte-order mark"));
    }
}

#[test]
fn komi_is_read_as_people_and_servers_write_it() {
    for (properties, komi) in [
        ("KM[6,50]", "6.5"),
        ("KM[-3]", "-3"),
        ("KM[5.5 points]", "5.5"),
        ("KM[]", "7.5"),
        ("KM[325]RU[Chinese]AP[foxwq]", "6.5"),
        ("KM[650]AP[foxwq]", "6.5"),
        ("KM[50]RU[Japanese]AP[foxwq]", "0.5"),
        ("KM[50]", "50"),
        ("KM[650]", "6.5"),
        ("KM[375]", "7.5"),
        ("KM[650]AP[tengen:0.1.0]", "650"),
        ("KM[6½]", "6.5"),
        ("KM[-6 1/2]", "-6.5"),
        ("KM[6目半]", "6.5"),
        ("KM[六目半]", "6.5"),
        ("KM[半目]", "0.5"),
        ("KM[6집반]", "6.5"),
        ("KM[６．５]", "6.5"),
        ("KM[3.75]RU[Chinese]", "7.5"),
        ("KM[2.75]", "5.5"),
        ("KM[3又3/4子]", "7.5"),
        ("KM[3.5]RU[Chinese]", "3.5"),
        ("KM[none]", "0"),
        ("KM[?]", "7.5"),
    ] {
        assert_eq!(read(format!("(;{properties})")).unwrap().komi.to_string(), komi, "{properties}");
    }
}

#[test]
fn a_broken_record_names_the_cause() {
    for (record, cause) in [
        ("", "no game"),
        ("<script>for(;;){}</script>", "no game"),
        ("(;SZ[9];B[aa](;W[bb])(;W[c", "cut off"),
        ("(;SZ[9]\n;B[aa] 12 ;W[bb])", "'1' on line 2"),
        ("(;GM[2]SZ[8])", "not a Go game"),
        ("(;SZ[9:20])", "2 to 19"),
        ("(;SZ[9]KM[5000])", "komi"),
        ("(;KM[6 or 7])", "komi \"6 or 7\""),
        ("(;KM[61/2])", "komi"),
        ("(;KM[6.5½])", "komi"),
        ("(;KM[nan])", "komi"),
        ("(;KM[\x1b[2J])", "komi \"\\u{1b}[2J\""),
        ("(;HA[2-3]AB[dd][pp])", "handicap \"2-3\""),
        ("(;SZ[5]HA[2];W[cc])", "no fixed places on 5x5"),
        ("(;SZ[5]PL[red])", "neither B nor W"),
        ("(;SZ[9];B[ee]C[smile :]) thanks]\n;W[cc];B[gg])", "move on line 2 stands outside"),
        ("(;SZ[9];B[ee]C[:]) thanks](;W[cc])(;W[dd]))", "outside"),
        ("(;SZ[9];B[ee]);W[cc])", "outside"),
        ("(;SZ[9](;B[ee]);W[cc])", "outside"),
        (";SZ[9];B[ee](;W[cc])", "outside"),
        ("(;SZ[9];B[ee]C[hello;W[cc];B[gg])", "lacks its ]"),
        ("(;SZ[9];B[ee]C[c:\\go\\];W[cc])", "lacks its ]"),
        ("(;SZ[9]; b [ee] c [hello ; w [ cc ] ; b [gg])", "lacks its ]"),
        ("(;PB[bob SZ[9];B[ee])", "lacks its ]"),
        ("(;SZ[9];B[jj])", "off the board"),
        ("(;SZ[9];B[é])", "no point"),
        ("(;SZ[9];B[aa];W[aa])", "move 2, at A9: occupied"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "no liberty"),
    ] {
        let error = read(record).err().unwrap().to_string();
        assert!(error.contains(cause), "{record}: {error}");
    }
}

#[test]
fn repetitions_and_any_depth_load() {
    let ko =
        "(;SZ[5]AB[ba][ab]AW[ca][bb]".to_owned() + &"(;W[aa](;B[ba]".repeat(150_000) + &")".repeat(300_001);
    assert_eq!(read(ko).unwrap().moves().len(), 300_000);
}

#[test]
fn a_handicap_counts_only_if_its_stones_are_there() {
    let handicap = |record| read(record).unwrap().handicap;
    assert_eq!(
        ["(;HA[2]AB[dd][pp])", "(;HA[2];B[dd];B[pp])", "(;HA[2];B[dd];W[pp])", "(;AB[dd][pp])"].map(handicap),
        [2, 2, 0, 0]
    );
    assert_eq!(outline("(;HA[2]AB[dd][pp])"), "D16 Q4 /  / W");
}

#[test]
fn a_handicap_without_stones_stands_on_the_fixed_points_if_white_begins() {
    let record = "(;SZ[9]HA[2];W[ee];B[ec])";
    assert_eq!((outline(record).as_str(), read(record).unwrap().handicap), ("E7 G7 C3 / E5 / W", 2));
    let start = Record::new(record.into()).unwrap().game(Some(1), Komi::STANDARD).unwrap();
    assert_eq!((start.setup().len(), start.to_move()), (2, Color::White));
    assert_eq!(outline("(;SZ[9]HA[2 stones])"), "G7 C3 /  / W");
    assert_eq!(outline("(;SZ[9]HA[2];W[ee]AB[aa][ba])"), "A9 B9 / E5 / B");
    assert_eq!(outline("(;SZ[9]HA[2];B[aa];W[];B[ba])"), "A9 B9 /  / W");
    assert_eq!(outline("(;SZ[9]HA[B-W-B];B[aa])"), "A9 /  / W");
}

#[test]
fn a_handicap_record_without_komi_has_half_a_point() {
    for (record, komi) in [
        ("(;HA[4]AB[dd][pd][dp][pp];W[qf])", "0.5"),
        ("(;HA[2]KM[];W[qf])", "0.5"),
        ("(;HA[1];B[qf])", "0.5"),
        ("(;AB[dd][pp];W[qf])", "0.5"),
        ("(;B[dd];B[pp];W[qf])", "0.5"),
        ("(;HA[2]KM[6.5];W[qf])", "6.5"),
        ("(;HA[0];B[qf])", "7.5"),
        ("(;AB[dd]AW[pp];W[qf])", "7.5"),
    ] {
        assert_eq!(read(record).unwrap().komi.to_string(), komi, "{record}");
    }
}

#[test]
fn set_up_stones_keep_the_prisoners_and_the_handicap() {
    let game = read("(;SZ[9]HA[2]AB[ba][gg];W[aa];B[ab];AE[gg][ba]AW[ii];W[cc])").unwrap();
    for game in [read(write(&game, &Info::default())).unwrap(), game.clone()] {
        assert_eq!((game.prisoners(), game.moves().len()), (ByColor([1, 0]), 1));
    }
    assert_eq!(game.handicap, 2);
    // A node that changes nothing does not interrupt the game.
    assert_eq!(read("(;SZ[9];B[aa];AE[ii];W[bb])").unwrap().moves().len(), 2);
}

/// Loads a record up to a move, takes moves back, plays Black on J1 if asked to, and saves the record.
fn saved(record: &[u8], before: usize, undone: usize, plays: bool) -> (Game, Vec<u8>) {
    let record = Record::new(record.into()).unwrap();
    let mut game = record.game(Some(before), Komi::STANDARD).unwrap();
    let loaded = Loaded::new(record, before, game.clone());
    (0..undone).for_each(|_| _ = game.undo());
    if plays {
        game.play(Color::Black, Size::NINE.parse_move("J1").unwrap()).unwrap();
    }
    let file = loaded.file(&game).unwrap();
    (game, file)
}

#[test]
fn new_moves_continue_a_loaded_record_or_become_its_first_variation() {
    let record = "(;SZ[9];B[aa]C[x];W[bb](;B[cc])(;B[dd]))";
    for (record, before, undone, plays, expected) in [
        (record, 9, 0, false, record),
        (record, 9, 0, true, "(;SZ[9];B[aa]C[x];W[bb](;B[cc];B[ii])(;B[dd]))"),
        (record, 9, 1, true, "(;SZ[9];B[aa]C[x];W[bb](;B[ii])\n(;B[cc])(;B[dd]))"),
        (record, 2, 0, true, "(;SZ[9]KM[7.5];B[aa]C[x](;B[ii])\n(;W[bb](;B[cc])(;B[dd])))"),
        (record, 9, 2, false, "(;SZ[9];B[aa]C[x](;PL[W])\n(;W[bb](;B[cc])(;B[dd])))"),
        ("(;SZ[9];B[ii]C[x])", 9, 1, true, "(;SZ[9];B[ii]C[x])"),
        ("(;SZ[9];B[aa];AW[bb];W[cc])", 9, 1, true, "(;SZ[9];B[aa];AW[bb](;B[ii])\n(;W[cc]))"),
    ] {
        assert_eq!(String::from_utf8(saved(record.as_bytes(), before, undone, plays).1).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(diagram::seeded(256))]

    #[test]
    fn a_written_game_reads_back_whatever_its_texts(
        size in crate::rules::diagram::sizes(2..=19),
        stones in 0..4_usize,
        moves in prop::collection::vec((any::<bool>(), 0..400_usize), 0..60),
        white_to_move: bool,
        text in "[\\[\\]\\\\;()B\n é]{0,12}",
    ) {
        let komi = Komi::STANDARD.plus(-20);
        let start = handicap::free_game(size, komi, stones);
        let mut game = start.unwrap_or_else(|| Game::new(size, komi));
        for (white, index) in moves {
            let mv = size.points().nth(index % (size.area() + 1)).map_or(Move::Pass, Move::Play);
            _ = game.play_under(Rules::LENIENT, Color::BOTH[usize::from(white)], mv);
        }
        game.set_to_move(Color::BOTH[usize::from(white_to_move)]);
        let info = Info { players: ByColor([text.clone(), text.clone()]), result: String::new(), comment: text };
        let record = write(&game, &info);
        let loaded = read(&record).unwrap();
        prop_assert_eq!(loaded.size(), size);
        prop_assert_eq!(write(&loaded, &info), record);
        prop_assert_eq!((loaded.board().hash(), loaded.to_move()), (game.board().hash(), game.to_move()));
    }

    #[test]
    fn a_loaded_record_is_saved_whole_and_reads_back_as_the_game(
        nodes in prop::collection::vec(r"(;([BW]\[\])?(C\[江\]|A[BWE]\[[ac]a\]|PL\[W\]){0,2}){1,3}", 3),
        root in r"(B\[\]|CA\[Shift_JIS\]|KM\[3\])?",
        (before, undone, plays) in (0..9_usize, 0..3_usize, any::<bool>()),
    ) {
        let record = format!("(;SZ[9]{root}{}({})({}))", nodes[0], nodes[1], nodes[2]);
        let record = SHIFT_JIS.encode(&record).0;
        let (game, file) = saved(&record, before, undone, plays);
        let mut rest = file.iter();
        prop_assert!(record.iter().all(|byte| rest.any(|kept| kept == byte)));
        prop_assert_eq!(write(&read(&file).unwrap(), &Info::default()), write(&game, &Info::default()));
    }

    #[test]
    fn a_misplaced_bracket_never_drops_a_move_silently(comment in r"([\[\]();\\ x]|\[5k\]){0,8}", lead: bool) {
        let lead: &[u8] = if lead { b"\x95" } else { b"" };
        if let Ok(game) = read([b"(;SZ[9];B[ee]C[", lead, comment.as_bytes(), b"];W[cc];B[gg])"].concat()) {
            prop_assert_eq!(game.moves().len(), 3);
        }
    }

    #[test]
    fn any_jumble_is_refused_or_is_a_game_that_can_be_saved(
        jumble in "(\\(|\\)|;|\\[|\\]|\\\\|B|W|AB|AE|PL|SZ\\[3\\]|HA\\[2\\]|\\[[a-d]{2}\\]|\\[aa:cc\\]|\\PC){0,30}",
        noise in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        match read([b"(;C[", &noise[..], b"]", jumble.as_bytes(), b")"].concat()) {
            Ok(game) => prop_assert_eq!(read(write(&game, &Info::default())).unwrap().board().hash(), game.board().hash()),
            Err(cause) => prop_assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}
