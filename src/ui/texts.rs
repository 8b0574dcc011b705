//! What the full screen and the line mode both add to a view: the words to type, and its data as lines.

use super::marks;
use crate::app::action::Action;
use crate::app::problems::NothingToSolve;
use crate::app::text::{Language, say};
use crate::app::view::{Candidate, Place, View};
use crate::rules::Color;

/// A candidate's line is cut to so many moves, so that it fits beside the board.
const MOVES_SHOWN: usize = 6;

/// Whether the view is of a game that is being stepped through, so that the arrow keys and Enter do that.
pub fn is_stepped(view: &View) -> bool {
    view.actions.contains(&Action::Back)
}

/// Reads a typed line. In a game that is being stepped through, the name of a point looks for its move.
pub fn read(line: &str, view: &View, language: Language) -> Result<Action, String> {
    Action::read(line, view.game.size(), &view.actions, language).map(|action| match action {
        Action::Point(point) if is_stepped(view) => Action::Find(point),
        other => other,
    })
}

/// A sentence that lists what can be typed.
pub fn help(view: &View, language: Language) -> String {
    let size = view.game.size();
    let example = size.points().nth(size.area() / 2).filter(|_| view.takes_points && !is_stepped(view));
    let point = example.map(|point| say!(language, "a-point", point = size.name(point)));
    let word = |&action: &Action| match view.is_on(action) {
        Some(true) => say!(language, "switched-on", word = action.word(size, language)),
        _ => action.word(size, language),
    };
    let words: Vec<String> = point.into_iter().chain(view.actions.iter().map(word)).collect();
    say!(language, "you-can-type", words = words.join(", "))
}

pub fn title(view: &View) -> String {
    match view.place {
        Some(Place { step, steps, .. }) => format!("{} ({step}/{steps})", view.title),
        None => view.title.clone(),
    }
}

pub fn prompt(view: &View, language: Language) -> String {
    match view.actions.contains(&Action::Yes) {
        true => say!(language, "yes-or-no", question = view.prompt),
        false => view.prompt.clone(),
    }
}

/// The lines that are each about one colour. A game that has none shows its players' prisoners.
pub fn sides(view: &View, language: Language) -> Vec<(Color, String)> {
    let Some(players) = view.players.as_ref().filter(|_| view.sides.is_empty() && view.timeline.is_none())
    else {
        return view.sides.clone();
    };
    let line =
        |color| say!(language, "prisoners", side = players[color].name, count = players[color].prisoners);
    Color::BOTH.map(|color| (color, line(color))).into()
}

/// The candidates as a table, in which each row starts with the letter that the move has on the board.
pub fn candidates(view: &View, language: Language) -> Vec<String> {
    let Some(analysis) = view.analysis.as_ref().filter(|analysis| !analysis.candidates.is_empty()) else {
        return Vec::new();
    };
    let name = |mv| language.move_name(view.game.size(), mv);
    let row = |(index, candidate): (u8, &Candidate)| {
        let line: Vec<String> = candidate.line.iter().skip(1).take(MOVES_SHOWN).copied().map(name).collect();
        vec![
            format!("{} {}", marks::letter(index), name(candidate.mv)),
            candidate.visits.to_string(),
            language.number(candidate.lead),
            format!("{:.0}%", 100.0 * candidate.win_rate),
            language.number(candidate.loss),
            line.join(" "),
        ]
    };
    let rows: Vec<Vec<String>> =
        [analysis.columns.clone()].into_iter().chain((0..).zip(&analysis.candidates).map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| match column {
        1..=4 => format!("{text:>0$}", width(column)),
        _ => format!("{text:<0$}", width(column)),
    };
    let join = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<Vec<_>>().join(" ");
    rows.iter().map(|row| join(row).trim_end().into()).collect()
}

/// Names the commands with which to go on after the last lesson.
pub fn after_the_course(language: Language) -> String {
    say!(language, "commands-after-lessons")
}

/// Names the command or the flags that help when there is no problem to solve.
pub fn instead_of_problems(nothing: NothingToSolve, language: Language) -> String {
    language.text(match nothing {
        NothingToSolve::NoSuchProblem => "commands-no-such-problem",
        NothingToSolve::NoOwnMistakes => "commands-no-own-mistakes",
        NothingToSolve::NoneDue => "commands-none-due",
    })
}
