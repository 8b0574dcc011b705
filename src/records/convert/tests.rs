use encoding_rs::SHIFT_JIS;
use proptest::prelude::*;

use super::{Text, to_sgf};
use crate::records::tests::{outline, read};

const GIB: &str = r"\HS
\[GAMEWHITENAME=Ann (2D)\]
\[GAMEDATE=2020- 6- 4- 1-26-14\]
\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:35,DUM:0,GONGJE:5,TCNT:3,LINE:9\]
\[BUSERINFO=BID:Bo] ,BLV:17\]
\HE
\GS
2 1 0
5 0 &4
INI 0 1 3 &4
STO 0 2 2 4 0
SKI 0 3
STO 0 4 2 0 1
REM 0 5 -1 -1 0 1
\GE
STO 0 2 1 8 8
";

const NGF: &str = "Rated game
9
Ann   2D*
Bo]   1K
www.example.com
3
0
0.5
20200604 [09:37]
5
White wins by 3.5 points! >> White(30):Black(27)
3
PMABWFBBF
PMACBAAAA
PMADWBCCB
";

const UGF: &str = "[Header]
Ver=UGF3,200
Lang=SJIS
Date=2020/06/04,22:09:00
Rule=JPN
Size=9
Hdcp=3,0.5
Winner=W,3.50
Moves=3
CoordinateType=IGS
PlayerB=Bo],1k,,
PlayerW=Ann,2d,,
[Data]
CC,B1,0,0
GG,B1,0,0
CG,B1,0,0
EI,W1,1,0
YA,B1,2,0
AH,W1,3,0
[Figure]
II,B1,1,0
";

fn sgf(record: impl AsRef<[u8]>) -> String {
    to_sgf(&Text::new(record.as_ref().into())).unwrap().unwrap()
}

#[test]
fn each_format_gives_the_same_game_however_it_is_saved() {
    let expected = "(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[0.5]RU[Korean]HA[3]PB[Bo\\]]BR[1k]PW[Ann]WR[2d]RE[W+3.5]\
                    DT[2020-06-04]\nAB[cg][gc][cc]\n;W[ea];B[];W[ab])";
    for record in [GIB, NGF, UGF] {
        let utf16 = format!("\u{feff}{record}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let line_ends = ["\n", "\r\n", "\r", " \n"].map(|end| record.replace('\n', end).into_bytes());
        for saved in line_ends.into_iter().chain([utf16, format!("\n{record}").into()]) {
            assert_eq!(sgf(saved).replace("2D", "2d").replace("Japanese", "Korean"), expected);
        }
        assert_eq!(outline(record), "C7 G7 C3 / E9 A8 / B");
    }
}

#[test]
fn variants_of_the_formats_are_understood() {
    let relayed = "GICup\nGIAnn 1P\nGIBo 5P\nGI\nGI\nGI2006-9-5\nGI9\nGI0\nGI0\nGI6\nGI1\nPMABBFBBF\nGI1\nIDB[1] 黑中盘胜";
    let result = |sentence| NGF.replace("White wins by 3.5 points!", sentence);
    for (record, part) in [
        (relayed.into(), "KM[6.5]RU[Korean]PB[Bo]BR[5p]PW[Ann]WR[1p]RE[B+R]DT[2006-09-05]\n;B[ea])"),
        (NGF.replace("3\n0\n0.5", "0\n0\n7"), "KM[7.5]RU[Chinese]PB"),
        (result("White loses on time"), "RE[B+T]"),
        (result("232手完、黒2目半勝ち"), "RE[B+2.5]"),
        (result("백 불계승"), "RE[W+R]"),
        (result("Progressing!"), "WR[2d]DT"),
        (GIB.replace("GAMEINFOMAIN=", "GAMETAG=S1,G65,W7,"), "SZ[19]KM[6.5]"),
        (GIB.replace("GRLT:1", "GRLT:3"), "RE[B+R]"),
        (UGF.replace("=IGS", "=JPN"), ";W[ei];B[];W[ah]"),
        (UGF.replace("Ann", "表"), "RU[Japanese]HA[3]PB[Bo\\]]BR[1k]PW[表]"),
        (UGF.replace("W,3.50", "B,C"), "RE[B+R]"),
    ] {
        assert!(sgf(&record).contains(part), "no {part} in {}", sgf(&record));
    }
    assert!(sgf(SHIFT_JIS.encode(&UGF.replace("Ann", "表")).0).contains("PW[表]"));
}

#[test]
fn a_broken_file_names_the_cause() {
    for (record, cause) in [
        (GIB.replace(r"\GE", ""), "cut off"),
        (GIB.replace("2 4 0", "2 9 0"), "line 11 is not a move: it is off the board"),
        (GIB.replace("2 4 0", "2 4"), "line 11 is not a move"),
        (GIB.replace("SKI", "WIT"), "takes moves back"),
        (GIB.replace("GONGJE:5", "GONGJE:5?"), "komi"),
        (GIB.replace("LINE:9", "LINE:21"), "size"),
        (GIB.replace("1 3 &4", "1 10 &4"), "no fixed places"),
        (NGF.replace("PMACBAAAA\n", ""), "2 of its 3 moves"),
        (NGF.replace("BCCB\n", "B"), "line 15 is not a move"),
        (NGF.replace("www.example.com\n", ""), "komi"),
        (NGF.replace("WBCCB", "WFBBF"), "occupied"),
        (UGF.replace("YA,B1,2,0\n", ""), "line 18 is not the next move"),
        (UGF.replace("AH,W1,3,0\n", ""), "2 of its 3 moves"),
        (UGF.replace("EI,", "EJ,"), "off the board"),
        (UGF.replace("[Data]", ""), "cut off"),
    ] {
        let error = read(&record).err().unwrap().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::rules::diagram::seeded(1024))]

    #[test]
    fn a_damaged_file_is_read_or_refused_in_plain_text(
        record in prop::sample::select(vec![GIB, NGF, UGF]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[0-9A-Z,\n\x1b-]{0,3}|\\PC"), 1..4),
    ) {
        let mut record = record.as_bytes().to_vec();
        for (place, len, text) in damage {
            let at = place.index(record.len());
            record.splice(at..record.len().min(at + len), text.bytes());
        }
        match read(&record) {
            Ok(game) => prop_assert!((1..=4).contains(&game.moves().len())),
            Err(cause) => prop_assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}
