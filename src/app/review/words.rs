//! Puts a lead, a grade, and the cause of a mistake, into words.

use crate::app::text::{Language, Value, say};
use crate::eval;
use crate::rules::{Color, Point, Size};
use crate::study::review::{Cause, Grade, Kind, Zone};

/// A group of more stones than this is described by their number instead of a list.
const MOST_LISTED: usize = 5;

/// Each kind of cause, with its name in JSON and stored reviews, which must never change, and the id of
/// its message.
const KINDS: [(Kind, &str, &str); 32] = [
    (Kind::LeftInAtari, "left_in_atari", "cause-left-in-atari"),
    (Kind::MissedCapture, "missed_capture", "cause-missed-capture"),
    (Kind::SelfAtari, "self_atari", "cause-self-atari"),
    (Kind::RanInLadder, "ran_in_ladder", "cause-ran-in-ladder"),
    (Kind::AllowedLadder, "allowed_ladder", "cause-allowed-ladder"),
    (Kind::MissedLadder, "missed_ladder", "cause-missed-ladder"),
    (Kind::BrokenLadder, "broken_ladder", "cause-broken-ladder"),
    (Kind::AllowedCapture, "allowed_capture", "cause-allowed-capture"),
    (Kind::MissedAtari, "missed_atari", "cause-missed-atari"),
    (Kind::AllowedDoubleAtari, "allowed_double_atari", "cause-allowed-double-atari"),
    (Kind::AllowedCut, "allowed_cut", "cause-allowed-cut"),
    (Kind::MissedCut, "missed_cut", "cause-missed-cut"),
    (Kind::GroupDied, "group_died", "cause-group-died"),
    (Kind::MissedKill, "missed_kill", "cause-missed-kill"),
    (Kind::GroupInDanger, "group_in_danger", "cause-group-in-danger"),
    (Kind::MissedAttack, "missed_attack", "cause-missed-attack"),
    (Kind::FilledEye, "filled_own_eye", "cause-filled-eye"),
    (Kind::AddedToDead, "added_to_dead_group", "cause-added-to-dead"),
    (Kind::OwnTerritory, "inside_own_territory", "cause-own-territory"),
    (Kind::OpposingTerritory, "inside_opposing_territory", "cause-opposing-territory"),
    (Kind::TooLow, "too_low", "cause-too-low"),
    (Kind::SmallMove, "small_move", "cause-small-move"),
    (Kind::OpenBorder, "open_border", "cause-open-border"),
    (Kind::PassedEarly, "passed_with_points_open", "cause-passed-early"),
    (Kind::MissedConnection, "missed_connection", "cause-missed-connection"),
    (Kind::MissedDefence, "missed_defence", "cause-missed-defence"),
    (Kind::MissedPressure, "missed_pressure", "cause-missed-pressure"),
    (Kind::MissedCorner, "missed_corner", "cause-missed-corner"),
    (Kind::MissedTerritory, "missed_territory", "cause-missed-territory"),
    (Kind::MissedReduction, "missed_reduction", "cause-missed-reduction"),
    (Kind::LostSente, "lost_sente", "cause-lost-sente"),
    (Kind::LostArea, "lost_area", "cause-lost-area"),
];

/// For each grade from the best, its name in JSON, which must never change, and the id of its message.
const GRADES: [(&str, &str); 6] = [
    ("excellent", "move-excellent"),
    ("good", "move-good"),
    ("inaccuracy", "move-inaccuracy"),
    ("mistake", "move-mistake"),
    ("big_mistake", "move-big-mistake"),
    ("blunder", "move-blunder"),
];

/// The ids of the messages that name the zones, in reading order.
const ZONES: [&str; 9] = [
    "zone-upper-left",
    "zone-top",
    "zone-upper-right",
    "zone-left",
    "zone-centre",
    "zone-right",
    "zone-lower-left",
    "zone-bottom",
    "zone-lower-right",
];

fn names(kind: Kind) -> (&'static str, &'static str) {
    let &(_, json, message) = KINDS.iter().find(|(own, ..)| *own == kind).expect("every kind has a row");
    (json, message)
}

pub fn json_name(kind: Kind) -> &'static str {
    names(kind).0
}

pub fn kind_named(json: &str) -> Option<Kind> {
    KINDS.iter().find(|(_, own, _)| *own == json).map(|&(kind, ..)| kind)
}

pub fn grade_json_name(grade: Grade) -> &'static str {
    GRADES[grade as usize].0
}

pub fn grade(language: Language, grade: Grade) -> String {
    language.text(GRADES[grade as usize].1)
}

/// The losses that get a grade, as in `< 1.5` or `12+`.
pub fn grade_range(language: Language, grade: Grade) -> String {
    match Grade::ALL.get(grade as usize + 1) {
        Some(worse) => format!("< {}", language.number(worse.least_loss())),
        None => format!("{}+", language.number(grade.least_loss())),
    }
}

/// Rounds points to tenths, as they are shown.
pub fn tenths(points: f32) -> f32 {
    (points * 10.0).round() / 10.0
}

pub fn lead(language: Language, value: eval::Value) -> String {
    let leader = if value.lead > 0.0 { Color::Black } else { Color::White };
    say!(language, "leads", color = language.color(leader), points = tenths(value.lead.abs()))
}

/// Explains why a move of `color` was a mistake.
pub fn cause(language: Language, size: Size, color: Color, cause: &Cause) -> String {
    // A group is named by its stone that is closest to the point in question.
    let distance = |stone: &Point| stone.distance(cause.point);
    let nearest_stone = |group: usize| {
        size.names(cause.groups.get(group).and_then(|stones| stones.iter().min_by_key(distance)))
    };
    let stones = cause.stones();
    let stones = match stones.len() {
        2..=MOST_LISTED => size.names(stones.iter()),
        count => say!(language, "stone-count", count = count),
    };
    let values: [(&str, &dyn Value); 7] = [
        ("color", &language.color(color)),
        ("opponent", &language.color(!color)),
        ("at", &nearest_stone(0)),
        ("other", &nearest_stone(1)),
        ("stones", &stones),
        ("where", &language.text(ZONES[Zone::of(size, cause.point).ordinal()])),
        ("point", &size.name(cause.point)),
    ];
    language.message(names(cause.kind).1, &values)
}
