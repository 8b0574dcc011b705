//! Draws the lead through a game for the printed review: bars go up while Black leads, and down while
//! White does.

use crate::study::review::Findings;

const ROWS_A_SIDE: usize = 5;
const MOST_COLUMNS: usize = 70;
const MARGIN: usize = 7;

/// Each mistake's rank stands under its move.
pub fn draw(findings: &Findings) -> String {
    let turns = &findings.turns;
    let per_column = turns.len().div_ceil(MOST_COLUMNS);
    let leads: Vec<f32> =
        findings.leads()[1..].chunks(per_column).map(|leads| leads[leads.len() - 1]).collect();
    let widest = leads.iter().fold(1.0, |widest: f32, lead| widest.max(lead.abs()));
    let per_row = (widest / ROWS_A_SIDE as f32).ceil();
    let bars = |row: usize, sign: f32, letter: char, half: char| {
        let cell = |lead: &f32| match sign * lead / per_row - (row - 1) as f32 {
            0.75.. => '█',
            0.25.. => half,
            _ => ' ',
        };
        let label = format!("{letter}+{}", row as f32 * per_row);
        format!("{label:>MARGIN$} │{}", leads.iter().map(cell).collect::<String>())
    };

    let mut ranks = vec![' '; leads.len()];
    for (rank, mistake) in findings.mistakes.iter().enumerate().rev() {
        ranks[mistake.index / per_column] = char::from_digit(rank as u32 + 1, 10).unwrap_or('+');
    }
    let axis: String = ranks.iter().map(|&rank| if rank == ' ' { '─' } else { rank }).collect();
    let numbers: String =
        (0..leads.len()).step_by(10).map(|column| format!("{:<10}", 1 + column * per_column)).collect();
    let lines = ((1..=ROWS_A_SIDE).rev().map(|row| bars(row, 1.0, 'B', '▄')))
        .chain([format!("{:>MARGIN$} ┼{axis}", 0)])
        .chain((1..=ROWS_A_SIDE).map(|row| bars(row, -1.0, 'W', '▀')))
        .chain([format!("{:MARGIN$}  {numbers}", "")]);
    lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
