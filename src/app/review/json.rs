//! A review's findings as JSON, whose fields docs/review.md lists. Scripts rely on them, so a field may
//! be added but never changed.

use serde_json::{Map, Value, json};

use super::{Report, words};
use crate::rules::{Color, Move};
use crate::study::review::{Cause, Find, Grade, Mistake, Phase, Turn};

fn rounded(number: f32, steps: f64) -> f64 {
    (f64::from(number) * steps).round() / steps
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Opening => "opening",
        Phase::Middle => "middle_game",
        Phase::End => "endgame",
    }
}

fn by_color(value: impl Fn(Color) -> Value) -> Value {
    Color::BOTH.map(|color| (color.name().to_owned(), value(color))).into_iter().collect::<Map<_, _>>().into()
}

/// An object with a field for each phase, and `all` for the whole game.
fn by_phase(value: impl Fn(Option<Phase>) -> Value) -> Value {
    let mut fields = json!({ "all": value(None) });
    Phase::ALL.into_iter().for_each(|phase| fields[phase_name(phase)] = value(Some(phase)));
    fields
}

impl Report {
    fn names(&self, moves: impl IntoIterator<Item = impl Into<Move>>) -> Value {
        moves.into_iter().map(|mv| self.subject.stages.last().size().name(mv)).collect()
    }

    fn turn_json(&self, index: usize) -> Value {
        let (size, findings) = (self.subject.stages.last().size(), &self.findings);
        let (Turn { color, played, loss, phase, .. }, value) =
            (findings.turns[index], findings.after(index + 1).value);
        json!({
            "number": self.number(index),
            "color": color.name(),
            "move": size.name(played),
            "best": size.name(findings.before(index).line[0]),
            "phase": phase_name(phase),
            "points_lost": rounded(loss, 10.0),
            "grade": words::grade_json_name(Grade::of(loss)),
            "black_lead": rounded(value.lead, 10.0),
            "black_win_rate": rounded(value.win, 1000.0),
        })
    }

    fn mistake_json(&self, mistake: &Mistake) -> Value {
        let size = self.subject.stages.last().size();
        let reason = |(cause, text): (&Cause, String)| {
            json!({
                "cause": words::json_name(cause.kind),
                "stones": self.names(cause.stones().iter()),
                "point": size.name(cause.point),
                "text": text,
            })
        };
        let mut fields = self.turn_json(mistake.index);
        fields["better"] = size.name(mistake.line[0]).into();
        fields["continuation"] = self.names(mistake.line[1..].iter().copied());
        fields["good_moves"] = self.names(mistake.good_moves.iter().copied());
        fields["reply"] = size.name(mistake.reply).into();
        fields["causes"] = mistake.causes.iter().map(|cause| words::json_name(cause.kind)).collect();
        fields["reasons"] = mistake.causes.iter().zip(self.causes(mistake)).map(reason).collect();
        fields["territory_lost"] = self.names(self.findings.given_away(mistake.index).iter());
        fields["episode"] = mistake.episode.iter().map(|&index| self.number(index)).collect();
        fields["decided"] = mistake.is_decided.into();
        fields["text"] = self.sentences(mistake).join(" ").into();
        fields
    }

    fn find_json(&self, find: &Find) -> Value {
        let mut fields = self.turn_json(find.index);
        fields["next_best"] = self.subject.stages.last().size().name(find.next_best).into();
        fields["margin"] = rounded(find.margin, 10.0).into();
        fields["text"] = self.praise(find).into();
        fields
    }

    pub fn json(&self) -> Value {
        let (game, info, findings) = (self.subject.stages.last(), &self.subject.info, &self.findings);
        let text = |text: &String| json!(Some(text).filter(|text| !text.is_empty()));
        let hundredths = |figure: Option<f32>| json!(figure.map(|figure| rounded(figure, 100.0)));
        let grades = |color, phase| {
            let count = |grade| (words::grade_json_name(grade), findings.count(color, phase, grade));
            Grade::ALL.map(count).into_iter().collect::<Value>()
        };
        json!({
            "size": game.size(),
            "komi": game.komi.points(),
            "rules": game.rules.name,
            "players": by_color(|color| text(&info.players[color])),
            "result": text(&info.result),
            "mean_loss": by_color(|color| by_phase(|phase| hundredths(findings.mean_loss(color, phase)))),
            "grades": by_color(|color| by_phase(|phase| grades(color, phase))),
            "best_move_share": by_color(|color| by_phase(|phase| hundredths(findings.best_share(color, phase)))),
            "good_finds": findings.finds.iter().map(|find| self.find_json(find)).collect::<Value>(),
            "network": self.network.as_deref().unwrap_or("built-in"),
            "moves": (0..findings.turns.len()).map(|index| self.turn_json(index)).collect::<Value>(),
            "mistakes": findings.mistakes.iter().map(|mistake| self.mistake_json(mistake)).collect::<Value>(),
        })
    }
}
