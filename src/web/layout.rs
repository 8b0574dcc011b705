//! The frame around every screen, and the form controls that several screens share.

use axum::response::{Html, IntoResponse};
use maud::{DOCTYPE, Markup, html};

use super::visit::{Answer, Visit};
use crate::app::store::Theme;
use crate::app::text::{Language, say};
use crate::page::board;
use crate::records;

/// The address of each screen in the menu, and the id of its name.
const MENU: [(&str, &str); 5] = [
    ("learn", "web-learn"),
    ("problems", "web-problems"),
    ("new", "web-play"),
    ("games", "web-games"),
    ("progress", "web-progress"),
];
const SLIDERS: &str = "M4 7h16M4 17h16M9 4v6M15 14v6";

pub fn too_large(language: Language, max_bytes: usize) -> String {
    say!(language, "web-too-large", megabytes = max_bytes >> 20)
}

fn menu(current: &str, language: Language) -> Markup {
    let mark = |address: &str| (address == current).then_some("page");
    let settings = say!(language, "web-settings");
    html! {
        nav {
            a.brand href="./" aria-current=[mark("./")] aria-label={"tengen: "(say!(language, "web-home"))} {
                img src="icon.svg" alt="" width="28" height="28";
                span { "tengen" }
            }
            @for (address, name) in MENU { a href=(address) aria-current=[mark(address)] { (language.text(name)) } }
            a href="settings" aria-current=[mark("settings")] aria-label=(settings) title=(settings) {
                svg.arrow viewBox="0 0 24 24" aria-hidden="true" { path d=(SLIDERS) {} }
            }
        }
    }
}

/// `current` is the address of the menu's entry that the screen belongs to.
pub fn document(visit: &mut Visit, current: &str, title: &str, is_wide: bool, content: Markup) -> Answer {
    let (language, warnings) = (visit.language, visit.store.take_warnings());
    let theme = match visit.site.preferences().theme {
        Theme::System => None,
        Theme::Light => Some("light"),
        Theme::Dark => Some("dark"),
    };
    let document = html! {
        (DOCTYPE)
        html lang=(language.code()) data-theme=[theme] {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " – tengen" }
                link rel="icon" href="icon.svg";
                @for style in ["page.css", "web.css"] { link rel="stylesheet" href=(style); }
                // A board that showed before its scripts had run would miss a quick tap.
                @for script in ["steps.js", "patch.js", "points.js", "link.js", "uploads.js"] {
                    script type="module" src=(script) blocking="render" {}
                }
            }
            body {
                (board::definitions())
                header { a.skip.button href="#main" { (say!(language, "web-skip")) } (menu(current, language)) }
                #gone role="alert" hidden { (say!(language, "web-gone")) }
                #notice role="alert" data-sending=(say!(language, "web-sending"))
                    data-failed=(say!(language, "web-not-sent"))
                    data-limit=(records::MAX_BYTES) data-too-large=(too_large(language, records::MAX_BYTES)) {}
                main #main .narrow[!is_wide] {
                    @for warning in warnings { p.trouble { (warning) } }
                    (content)
                }
            }
        }
    };
    Ok(Html(document.0).into_response())
}

/// A screen of the menu, under the heading with this id.
pub fn screen(visit: &mut Visit, current: &str, heading: &str, content: Markup) -> Answer {
    let title = visit.language.text(heading);
    document(visit, current, &title, false, html! { h1 { (title) } (content) })
}

/// A control under the text with this id, and above that text's `.hint`, if it has one.
pub fn field(language: Language, label: &str, class: &str, control: Markup) -> Markup {
    html! {
        label class={"field "(class)} {
            (language.text(label))
            (control)
            @if let Some(hint) = language.find(&format!("{label}.hint"), &[]) { small { (hint) } }
        }
    }
}

/// Each option is a value with its text.
pub fn select(name: &str, chosen: &str, options: impl IntoIterator<Item = (String, String)>) -> Markup {
    html! {
        select name=(name) {
            @for (value, text) in options { option value=(value) selected[value == chosen] { (text) } }
        }
    }
}

/// Radio buttons under a legend. Each option is a value with its text.
pub fn choices(legend: String, name: &str, chosen: &str, options: &[(&str, String)]) -> Markup {
    html! {
        fieldset {
            legend { (legend) }
            .choices { @for (value, text) in options {
                label.choice {
                    input type="radio" name=(name) value=(value) checked[*value == chosen];
                    span { (text) }
                }
            } }
        }
    }
}

/// The choice of a network, or nothing if the user has stored none.
pub fn network_field(visit: &Visit, class: &str) -> Markup {
    let (language, names) = (visit.language, visit.store.network_names());
    let usual = visit.site.usual_network().unwrap_or_else(|| say!(language, "web-built-in"));
    let options =
        [(String::new(), usual)].into_iter().chain(names.iter().map(|name| (name.clone(), name.clone())));
    let control = select("network", &visit.network().unwrap_or_default(), options);
    html! { @if !names.is_empty() { (field(language, "web-network", class, control)) } }
}
