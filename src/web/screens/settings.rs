//! The language, the theme and the network.

use axum::response::{IntoResponse, Redirect};
use maud::html;

use crate::app::store::Theme;
use crate::app::text::{Language, say};
use crate::web::layout::{self, choices, field};
use crate::web::visit::{Answer, Visit};

/// KataGo's largest networks take about 800 MB.
pub const MAX_NETWORK_BYTES: usize = 1 << 30;
/// Each theme with its value in the form and the id of its name.
const THEMES: [(Theme, &str, &str); 3] = [
    (Theme::System, "system", "web-system"),
    (Theme::Light, "light", "web-light"),
    (Theme::Dark, "dark", "web-dark"),
];

pub fn show(visit: &mut Visit) -> Answer {
    let (language, theme) = (visit.language, visit.site.preferences().theme);
    let languages = Language::BOTH.map(|language| (language.code(), say!(language, "web-own-language")));
    let themes = THEMES.map(|(_, value, id)| (value, language.text(id)));
    let chosen = THEMES.iter().find(|(listed, ..)| *listed == theme).map_or("", |(_, value, _)| value);
    let file = html! {
        input type="file" name="network" data-limit=(MAX_NETWORK_BYTES)
            data-too-large=(layout::too_large(language, MAX_NETWORK_BYTES));
    };
    let content = html! {
        form.card method="post" action="settings" {
            (choices(say!(language, "web-language"), "language", language.code(), &languages))
            (choices(say!(language, "web-theme"), "theme", chosen, &themes))
            .fields { (layout::network_field(visit, "")) }
            button.primary { (say!(language, "web-save")) }
        }
        section.card {
            h2 { (say!(language, "web-add-network")) }
            p { (say!(language, "web-add-network-text")) }
            (field(language, "web-network-file", "", file))
        }
    };
    layout::screen(visit, "settings", "web-settings", content)
}

pub fn change(visit: &mut Visit) -> Answer {
    let language = visit.require("language", "web-language", |code| {
        Language::BOTH.into_iter().find(|it| it.code() == code)
    })?;
    let (theme, ..) =
        visit.require("theme", "web-theme", |value| THEMES.into_iter().find(|theme| theme.1 == value))?;
    let network = visit.network();
    if network.as_ref().is_some_and(|name| !visit.store.network_names().contains(name)) {
        return Err(say!(visit.language, "network-missing"));
    }
    visit.site.prefer(&mut visit.store, |preferences| {
        (preferences.language, preferences.theme, preferences.network) =
            (Some(language), theme, network.clone());
    });
    match &visit.store.take_warnings()[..] {
        [] => Ok(Redirect::to("settings").into_response()),
        warnings => Err(warnings.join(" ")),
    }
}
