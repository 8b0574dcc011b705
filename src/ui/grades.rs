//! Lays out the table of a review's grades, by player and phase.

use crate::app::review::{Report, words};
use crate::app::text::say;
use crate::rules::Color;
use crate::study::review::{Grade, Phase};

const LABEL: usize = 24;
/// The widths of a player's columns: the three phases, and the whole game.
const COLUMNS: [usize; 4] = [9, 7, 6, 6];

fn row(label: &str, cell: impl Fn(Color, Option<Phase>) -> String) -> String {
    let columns = || Phase::ALL.map(Some).into_iter().chain([None]).zip(COLUMNS);
    let cells = Color::BOTH.into_iter().flat_map(|color| columns().map(move |column| (color, column)));
    cells.fold(format!("{label:LABEL$}"), |row, (color, (phase, width))| {
        format!("{row}{:>width$}", cell(color, phase))
    })
}

pub fn table(report: &Report) -> String {
    let (language, half) = (report.language, COLUMNS.iter().sum::<usize>());
    let [black, white] = Color::BOTH.map(|color| language.color(color));
    let names = say!(language, "grades-columns");
    let names: Vec<&str> = names.split('|').collect();
    let mut rows = vec![
        format!("{:LABEL$}  {black:half$}{white}", ""),
        row(names[0], |_, phase| names[phase.map_or(4, |phase| 1 + phase as usize)].into()),
    ];
    rows.extend(Grade::ALL.map(|grade| {
        let label = format!("{} ({})", words::grade(language, grade), words::grade_range(language, grade));
        row(&label, |color, phase| report.findings.count(color, phase, grade).to_string())
    }));
    rows.push(row(&say!(language, "grades-best"), |color, phase| report.best_share(color, phase)));
    rows.join("\n")
}
