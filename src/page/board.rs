//! Draws a board as SVG. Its colours and line widths are in the style sheet.

use maud::{Markup, html};

use crate::app::text::Language;
use crate::app::view::{Mark, View};
use crate::rules::{Color, Point, Size, handicap};

/// The distance between two lines.
pub const STEP: usize = 40;

/// The margin holds the coordinates. On a large board it is wider in steps, so that they stay legible.
fn margin(size: Size) -> usize {
    if size.longer_side() > 13 { 50 } else { 44 }
}

/// The gradients and stones to which every board refers. A document needs them once.
pub fn definitions() -> Markup {
    let gradient = |id: &str, centre: (&str, &str), radius: &str, stops: &[(&str, &str)]| {
        html! {
            radialGradient id=(id) cx=(centre.0) cy=(centre.1) r=(radius) {
                @for (offset, color) in stops { stop offset=(offset) stop-color=(color) {} }
            }
        }
    };
    let (lit, middle) = ((".34", ".28"), (".5", ".5"));
    html! {
        svg.definitions aria-hidden="true" { defs {
            (gradient("wood", (".3", ".2"), "1.1", &[("0", "#edc87e"), ("1", "#d6a44e")]))
            (gradient("slate", lit, ".75", &[("0", "#777b85"), (".28", "#303238"), ("1", "#08090b")]))
            (gradient("shell", lit, ".85", &[("0", "#fff"), (".5", "#f1efea"), ("1", "#b3b0a8")]))
            (gradient("shade", middle, ".5", &[(".72", "#2a180080"), ("1", "#2a180000")]))
            (gradient("shadow-black", middle, ".5", &[(".93", "#111"), (".96", "#1110")]))
            (gradient("shadow-white", middle, ".5", &[(".93", "#fff"), (".96", "#fff0")]))
            @for (id, fill) in [("black", "url(#slate)"), ("white", "url(#shell)")] {
                g id=(id) {
                    circle cx="1.6" cy="2.4" r="21.5" fill="url(#shade)" {}
                    circle r="19.3" fill=(fill) {}
                }
            }
        } }
    }
}

/// The wood with its lines, star points and coordinates, and `content` on top. A board with a `label` is a
/// picture to a screen reader; without one, the content must speak for itself.
pub fn surface(size: Size, label: Option<&str>, content: Markup) -> Markup {
    let (right, bottom, margin) = (STEP * (size.columns() - 1), STEP * (size.rows() - 1), margin(size));
    let (width, height, aside) = (right + 2 * margin, bottom + 2 * margin, (margin + STEP / 2) as isize / 2);
    let across = (1..size.rows() - 1).map(|row| format!("M0 {}H{right}", STEP * row));
    let down = (1..size.columns() - 1).map(|column| format!("M{} 0V{bottom}", STEP * column));
    html! {
        svg.board.large[size.longer_side() > 13] viewBox={"-"(margin)" -"(margin)" "(width)" "(height)}
            role=(if label.is_some() { "img" } else { "none" }) aria-label=[label] {
            g aria-hidden="true" {
                rect x={"-"(margin)} y={"-"(margin)} width=(width) height=(height) rx="6" fill="url(#wood)" {}
                path.lines d=(across.chain(down).collect::<String>()) {}
                rect.lines.edge width=(right) height=(bottom) {}
                // On a smaller board, a beginner would take them for marks.
                @for star in handicap::star_points(size).into_iter().filter(|_| size.shorter_side() >= 9) {
                    circle.star cx=(STEP * star.column()) cy=(STEP * star.row()) r="3.4" {}
                }
                g.coordinates {
                    @for column in 0..size.columns() { @for y in [-aside, bottom as isize + aside] {
                        text x=(STEP * column) y=(y) { (Size::column_name(column)) }
                    } }
                    @for row in 0..size.rows() { @for x in [-aside, right as isize + aside] {
                        text x=(x) y=(STEP * row) { (size.rows() - row) }
                    } }
                }
            }
            (content)
        }
    }
}

fn stone(color: Color, class: Option<&str>) -> Markup {
    html! { use href={"#"(color.name())} class=[class] {} }
}

/// A mark around the origin. `on` is the stone beneath it.
fn symbol(mark: Mark, on: Option<Color>) -> Markup {
    const CROSS: &str = "M-9-9 9 9M9-9-9 9";
    html! {
        @match mark {
            Mark::InAtari => circle.ring.danger r="17.5" {},
            Mark::Dead => @if let Some(dead) = on { (symbol(Mark::Territory(!dead), None)) },
            Mark::Concerned => path.outline.danger d="M0-11 10 6.5H-10Z" {},
            Mark::Spot => circle.dot.danger r="7.5" {},
            Mark::Territory(owner) => {
                rect class={"owned "(owner.name())} x="-7" y="-7" width="14" height="14" rx="2" {}
            },
            Mark::Hint => { circle.glow r="17" {} circle.dot.good r="9" {} },
            Mark::Numbered(color, number) => {
                @if on.is_none() { (stone(color, Some("imagined"))) }
                text class={"number on-"(on.unwrap_or(color).name())} { (number) }
            },
            Mark::Candidate(_) => circle.candidate.best r="18" {},
            Mark::Liberty => circle.dot.liberty r="7.5" {},
            Mark::Captured(color) => circle class={"taken "(color.name())} r="14" {},
            Mark::Ko => rect.outline.danger x="-10" y="-10" width="20" height="20" {},
            Mark::Suicide => path.outline.danger d=(CROSS) {},
            Mark::Eye => { circle.outline.good r="12" {} circle.dot.good r="5" {} },
            Mark::FalseEye => { circle.outline.danger r="12" {} path.outline.danger d="M-8 8 8-8" {} },
            Mark::Cut => path.dot.danger d="M0-12 12 0 0 12-12 0Z" {},
        }
    }
}

/// A stone or a mark by itself, to stand in a line of text.
pub fn icon(stone_color: Option<Color>, mark: Option<Mark>) -> Markup {
    let on = match mark {
        Some(Mark::Dead) => Some(Color::Black),
        Some(Mark::InAtari | Mark::Concerned) => Some(Color::White),
        _ => stone_color,
    };
    html! {
        svg.icon viewBox="-23 -23 46 46" aria-hidden="true" {
            @if mark.is_some() { rect x="-23" y="-23" width="46" height="46" rx="9" fill="url(#wood)" {} }
            @if let Some(color) = on { (stone(color, (mark == Some(Mark::Dead)).then_some("dead"))) }
            @if let Some(mark) = mark { (symbol(mark, on)) }
        }
    }
}

/// A candidate with the points that it loses, or for the best one the lead that it gives.
fn candidate(view: &View, index: u8, language: Language) -> Option<Markup> {
    let candidate = view.analysis.as_ref()?.candidates.get(usize::from(index))?;
    Some(html! {
        circle.candidate.best[index == 0] r="18.5" {}
        text.figure { (language.signed(if index == 0 { candidate.lead } else { -candidate.loss })) }
    })
}

/// The ring on the last stone. In a review it has the colour of the move's grade.
fn last_move(view: &View, color: Color) -> Markup {
    let timeline = view.timeline.as_ref().filter(|timeline| timeline.at == view.game.moves().len());
    let graded = timeline.and_then(|timeline| timeline.grades.get(timeline.at.checked_sub(1)?));
    html! {
        @if let Some(graded) = graded { circle class={"grade-"(graded.step)} r="9.5" {} }
        circle class={"last on-"(color.name())} r="9.5" {}
    }
}

/// All that is on one point, or `None` if that is nothing.
pub fn piece(view: &View, point: Point, language: Language) -> Option<Markup> {
    let (on, mark) = (view.game.board().stone(point), view.marks[point]);
    let is_last = view.game.last_move().is_some_and(|(_, mv)| mv == point.into());
    (on.is_some() || mark.is_some()).then(|| {
        html! {
            g transform={"translate("(STEP * point.column())" "(STEP * point.row())")"} {
                @if let Some(color) = on {
                    (stone(color, (mark == Some(Mark::Dead)).then_some("dead")))
                    @if is_last && matches!(mark, None | Some(Mark::InAtari)) { (last_move(view, color)) }
                }
                @match mark {
                    Some(Mark::Candidate(index)) => (candidate(view, index, language).unwrap_or_default()),
                    Some(mark) => (symbol(mark, on)),
                    None => {},
                }
            }
        }
    })
}

/// The stones and marks of a view.
pub fn pieces(view: &View, language: Language) -> Markup {
    html! {
        g.pieces aria-hidden="true" {
            @for point in view.game.size().points() { (piece(view, point, language).unwrap_or_default()) }
        }
    }
}
