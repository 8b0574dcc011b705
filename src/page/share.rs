//! A review as one HTML file, which needs no network and no tengen.
//!
//! It drives the explorer to every move and overlay, and writes down what that shows. The mistakes also have
//! diagrams that stand still, for the previews of mail and chat programs, which run no script.

use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::frames::Frames;
use super::{STEPS_SCRIPT, STYLE, board, glance, panel, timeline};
use crate::app::action::Action;
use crate::app::explore::Explorer;
use crate::app::review::{PageFormat, Report, Subject};
use crate::app::text::say;
use crate::app::view::View;
use crate::rules::Color;
use crate::study::review::Mistake;

pub const FORMAT: PageFormat = PageFormat { draw, is_page_of };

/// The actions that lead from a move to each of its overlays.
const OVERLAYS: [&[Action]; 4] =
    [&[], &[Action::Line], &[Action::Territory], &[Action::Territory, Action::Territory]];
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// Tells the page of this game from any other file.
fn signature(subject: &Subject) -> Markup {
    let game = subject.stages.last();
    let moves = game.size().names(subject.stages.moves().map(|(_, mv)| mv));
    let play = format!("{} {moves} {}", game.size(), game.size().names(game.board().stones(Color::Black)));
    html! { meta name="tengen-game" content=(format!("{:08x}", crc32fast::hash(play.as_bytes()))); }
}

fn is_page_of(start: &[u8], subject: &Subject) -> bool {
    String::from_utf8_lossy(start).contains(&signature(subject).0)
}

fn view_at(report: &Arc<Report>, place: usize, overlay: &[Action]) -> View {
    let mut explorer = Explorer::new(report.clone());
    [Action::Number(place)].iter().chain(overlay).for_each(|&action| explorer.handle(action));
    explorer.view()
}

fn pictures(report: &Arc<Report>, mistake: &Mistake) -> Markup {
    let language = report.language;
    let captions = [say!(language, "page-given-away"), say!(language, "page-better-line")];
    html! {
        .pictures {
            @for (overlay, caption) in [OVERLAYS[2], OVERLAYS[1]].into_iter().zip(captions) {
                @let view = view_at(report, mistake.index + 1, overlay);
                figure {
                    (board::surface(view.game.size(), Some(&caption), board::pieces(&view, language)))
                    figcaption { (caption) }
                }
            }
        }
    }
}

/// The board and its panel, open at the first mistake.
fn viewer(report: &Arc<Report>) -> Markup {
    let (language, places) = (report.language, report.findings.turns.len() + 1);
    let mut mistakes: Vec<usize> = report.findings.mistakes.iter().map(|mistake| mistake.index + 1).collect();
    mistakes.sort();
    let first = mistakes.first().copied().unwrap_or(0);
    let [mut stones, mut players, mut words, mut legend] = <[Frames; 4]>::default();
    for frame in 0..OVERLAYS.len() * places {
        let view = &view_at(report, frame % places, OVERLAYS[frame / places]);
        stones.add(
            frame,
            view.game.size().points().map(|at| board::piece(view, at, language).unwrap_or_default()),
        );
        players.add(frame, [panel::players(view, language)]);
        let prompt = html! { p.prompt { (view.prompt) } };
        words.add(frame, [prompt].into_iter().chain(panel::facts(view)).chain([panel::comment(view)]));
        legend.add(frame, panel::legend(view, language));
    }
    let blocks = |frames: Frames, class: Option<&str>| {
        frames.write(first, |at, piece| {
            html! { div class=[class] data-in=(at.frames) hidden[at.is_hidden] { (piece) } }
        })
    };
    let stones =
        stones.write(first, |at, piece| html! { g data-in=(at.frames) hidden[at.is_hidden] { (piece) } });
    let view = &view_at(report, first, &[]);
    let overlays =
        OVERLAYS.map(|actions| actions.last().map_or("none".into(), |&last| panel::word(view, last)));
    let mistakes: Vec<String> = mistakes.iter().map(usize::to_string).collect();
    html! {
        .scene.reviewing data-overlays=(overlays.join(" ")) data-mistakes=(mistakes.join(" ")) {
            .stage { (board::surface(view.game.size(), Some(&say!(language, "page-board")), stones)) }
            .panel {
                h1 { (title(report)) }
                div { (blocks(players, Some("players"))) }
                (timeline::controls(view, language))
                .switches { @for action in [Action::Line, Action::Territory] {
                    (panel::button(view, action, false, language))
                } }
                div aria-live="polite" { (blocks(words, None)) }
                .legend { (blocks(legend, None)) }
                p.quiet { small { (say!(language, "page-keys")) } }
            }
        }
    }
}

fn title(report: &Report) -> String {
    let (language, players) = (report.language, &report.subject.info.players);
    let name =
        |color| Some(players[color].clone()).filter(|name| !name.is_empty()).unwrap_or(language.color(color));
    say!(language, "page-title", black = name(Color::Black), white = name(Color::White))
}

pub fn draw(report: &Arc<Report>) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(report.language.code()) {
            head {
                meta charset="utf-8";
                (signature(&report.subject))
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title(report)) }
                // Without an icon, a browser asks the page's server for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body {
                (board::definitions())
                main { (viewer(report)) (glance::glance(report, |mistake| pictures(report, mistake))) }
                @for script in [STEPS_SCRIPT, include_str!("assets/share.js")] {
                    script type="module" { (PreEscaped(script)) }
                }
            }
        }
    };
    page.0
}
