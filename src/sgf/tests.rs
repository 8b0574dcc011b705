use encoding_rs::{BIG5, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1252};
use proptest::prelude::*;

use super::*;
use crate::rules::{ByColor, Color, Move, Rules, Size, diagram, handicap};

fn read(record: impl AsRef<[u8]>) -> Result<Game, Error> {
    parse(&charset::decode(record.as_ref()), None, Komi::STANDARD)
}

/// Black's stones, White's, and who is to move.
fn outline(record: impl AsRef<[u8]>) -> String {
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
        (BIG5, "許"),
        (GBK, "玕"),
        (WINDOWS_1252, "René"),
        (ISO_2022_JP, "本因坊"),
    ] {
        for declared in
            [encoding.name(), "", "UTF-8"].iter().take(if encoding == ISO_2022_JP { 1 } else { 3 })
        {
            let record = format!("(;CA[{declared}]SZ[5]PB[{name}];B[aa];W[bb])");
            assert_eq!(outline(encoding.encode(&record).0), "A5 / B4 / B", "{record}");
        }
    }
    for bom in ["\u{feff}", ""] {
        let utf16: Vec<u8> =
            format!("{bom}(;SZ[5];B[aa])").encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(outline(utf16), "A5 /  / W");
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
        ("(;SZ[9:7])", "square"),
        ("(;SZ[9]KM[5000])", "komi"),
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

proptest! {
    #![proptest_config(diagram::seeded(256))]

    #[test]
    fn a_written_game_reads_back_whatever_its_texts(
        lines in 2..=19_usize,
        stones in 0..4_usize,
        moves in prop::collection::vec((any::<bool>(), 0..400_usize), 0..60),
        white_to_move: bool,
        text in "[\\[\\]\\\\;()B\n é]{0,12}",
    ) {
        let (size, komi) = (Size::new(lines).unwrap(), Komi::STANDARD.plus(-20));
        let start = handicap::free(size, stones).and_then(|points| handicap::game(size, komi, &points.into_iter().collect()));
        let mut game = start.unwrap_or_else(|| Game::new(size, komi));
        for (white, index) in moves {
            let mv = size.points().nth(index % (size.area() + 1)).map_or(Move::Pass, Move::Play);
            _ = game.play_under(Rules::LENIENT, Color::BOTH[usize::from(white)], mv);
        }
        game.set_to_move(Color::BOTH[usize::from(white_to_move)]);
        let info = Info { players: ByColor([text.clone(), text.clone()]), result: String::new(), comment: text };
        let record = write(&game, &info);
        let loaded = read(&record).unwrap();
        prop_assert_eq!(write(&loaded, &info), record);
        prop_assert_eq!((loaded.board().hash(), loaded.to_move()), (game.board().hash(), game.to_move()));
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
