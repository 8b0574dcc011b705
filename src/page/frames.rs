//! Packs many frames into one piece of HTML, in which whatever they share is written once.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use maud::{Markup, PreEscaped, html};

/// The pieces of all frames. A frame has at most one piece in each slot, and slots are drawn in order.
#[derive(Default)]
pub struct Frames {
    /// For each slot and piece, the runs of frames that show it.
    runs: BTreeMap<(usize, String), Vec<RangeInclusive<usize>>>,
}

/// Says in which frames a piece belongs, for `share.js`.
pub struct Presence {
    /// The value of `data-in`, such as `3 7-12`.
    pub frames: String,
    /// Whether the piece is missing from the frame that shows before any script has run.
    pub is_hidden: bool,
}

impl Frames {
    /// Frames must be added in rising order.
    pub fn add(&mut self, frame: usize, slots: impl IntoIterator<Item = Markup>) {
        for (slot, PreEscaped(piece)) in
            slots.into_iter().enumerate().filter(|(_, piece)| !piece.0.is_empty())
        {
            let runs = self.runs.entry((slot, piece)).or_default();
            let start = runs.pop_if(|run| run.end() + 1 == frame).map_or(frame, |run| *run.start());
            runs.push(start..=frame);
        }
    }

    /// `wrap` puts each piece into an element that can be hidden.
    pub fn write(&self, first_shown: usize, wrap: impl Fn(Presence, PreEscaped<&str>) -> Markup) -> Markup {
        let name = |run: &RangeInclusive<usize>| match run.clone().into_inner() {
            (start, end) if start == end => start.to_string(),
            (start, end) => format!("{start}-{end}"),
        };
        let presence = |runs: &[RangeInclusive<usize>]| Presence {
            frames: runs.iter().map(name).collect::<Vec<_>>().join(" "),
            is_hidden: !runs.iter().any(|run| run.contains(&first_shown)),
        };
        html! { @for ((_, piece), runs) in &self.runs { (wrap(presence(runs), PreEscaped(piece))) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_written_once_with_all_its_frames() {
        let mut frames = Frames::default();
        for (frame, second) in ["b", "b", "", "b", "a"].into_iter().enumerate() {
            frames.add(frame, [html! { "z" }, html! { (second) }]);
        }
        let wrap = |presence: Presence, piece: PreEscaped<&str>| {
            html! { (piece) " in " (presence.frames) @if presence.is_hidden { " hidden" } ";" }
        };
        assert_eq!(frames.write(1, wrap).0, "z in 0-4;a in 4 hidden;b in 0-1 3;");
    }
}
