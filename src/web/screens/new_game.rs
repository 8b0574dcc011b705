//! The form for a new game, which has all that the flags of `tengen play` have.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use maud::{Markup, html};

use crate::app::games::Which;
use crate::app::play::{Assistance, GameScene, Level, Origin, Terms};
use crate::app::text::say;
use crate::engine::Profile;
use crate::rules::{Color, Rules};
use crate::web::activity::Activity;
use crate::web::layout::{self, choices, field, select};
use crate::web::visit::{Answer, Visit};

/// The fields that are folded away until one of them is filled in.
const FURTHER: [&str; 4] = ["komi", "rules", "from", "move"];

fn form(visit: &Visit, is_fresh: bool) -> Markup {
    let language = visit.language;
    let value = |name, usual| visit.text(name).unwrap_or(usual);
    let input = |name, usual, mode: &str| {
        html! { input name=(name) value=(value(name, usual)) inputmode=(mode) autocomplete="off"; }
    };
    let levels = Profile::NAMED.map(|level| (level.to_string(), language.level(level)));
    let others =
        [("auto", "web-auto"), ("rank", "web-by-rank"), ("elo", "web-by-elo"), ("person", "web-person")];
    let opponents = levels.iter().map(|(name, text)| (name.as_str(), text.clone()));
    let opponents: Vec<_> = opponents.chain(others.map(|(name, id)| (name, language.text(id)))).collect();
    let ranks = Profile::ranks().map(|rank| (rank.to_string(), language.level(rank)));
    let sizes = [
        ("9", "9×9".into()),
        ("13", "13×13".into()),
        ("19", "19×19".into()),
        ("other", say!(language, "web-other")),
    ];
    let has_record = visit.text("from").is_some();
    let colors = Color::BOTH.map(|color| (color.name(), language.color(color)));
    let to_move = has_record.then(|| ("", say!(language, "web-side-to-move")));
    let colors: Vec<_> = to_move.into_iter().chain(colors).collect();
    let rules = Rules::all().map(|rules| (rules.name.into(), language.rules(rules)));
    let rules = [(String::new(), say!(language, "web-usual-rules"))].into_iter().chain(rules);
    let check = |name, id, usual: bool| {
        html! {
            @let is_ticked = if is_fresh { usual } else { visit.text(name).is_some() };
            label.choice { input type="checkbox" name=(name) checked[is_ticked]; (language.text(id)) }
        }
    };
    html! {
        form.card method="post" action="new" {
            (choices(say!(language, "web-opponent"), "opponent", value("opponent", "easy"), &opponents))
            .fields {
                (field(language, "web-rank", "for-rank", select("rank", value("rank", "15k"), ranks)))
                (field(language, "web-elo", "for-elo", input("elo", "1200", "numeric")))
                (layout::network_field(visit, "for-hard"))
            }
            div hidden[has_record] {
                (choices(say!(language, "web-board-size"), "size", value("size", "9"), &sizes))
                .fields {
                    (field(language, "web-other-size", "for-other", input("other", "7", "text")))
                    (field(language, "web-handicap", "", input("handicap", "0", "numeric")))
                }
            }
            .for-computer {
                (choices(say!(language, "web-your-color"), "color", value("color", colors[0].0), &colors))
            }
            fieldset {
                legend { (say!(language, "web-help")) }
                .choices { (check("atari", "web-atari", true)) (check("warn", "web-warn", false)) }
            }
            details open[FURTHER.iter().any(|name| visit.text(name).is_some())] {
                summary { (say!(language, "web-further")) }
                .fields {
                    (field(language, "web-rules", "", select("rules", value("rules", ""), rules)))
                    (field(language, "web-komi", "", input("komi", "", "text")))
                    (field(language, "web-from", "", input("from", "", "numeric")))
                    (field(language, "web-move", "", input("move", "", "numeric")))
                }
            }
            button.primary { (say!(language, "web-start")) }
        }
    }
}

pub fn show(visit: &mut Visit) -> Answer {
    let form = form(visit, true);
    layout::screen(visit, "new", "web-new-game", form)
}

fn terms(visit: &Visit) -> Result<Terms, String> {
    let fixed = |level: Result<Profile, _>| level.ok().map(Level::Fixed);
    let level = match visit.text("opponent") {
        Some("person") => None,
        Some("rank") => Some(visit.require("rank", "web-rank", |text| fixed(Profile::ranked(text)))?),
        Some("elo") => Some(visit.require("elo", "web-elo", |text| fixed(Profile::rated(text)))?),
        _ => Some(visit.require("opponent", "web-opponent", |text| text.parse().ok())?),
    };
    let size = if visit.text("size") == Some("other") { "other" } else { "size" };
    Ok(Terms {
        level,
        color: visit.read("color", "web-your-color", Color::parse)?,
        size: visit.require(size, "web-other-size", |text| text.parse().ok())?,
        handicap: visit.parse("handicap", "web-handicap")?.unwrap_or(0),
        rules: visit.read("rules", "web-rules", |text| Rules::named(text).ok())?,
        komi: visit.read("komi", "web-komi", |text| text.replace(',', ".").parse().ok())?,
        from: visit.parse("from", "web-from")?.map(|number| Origin::Stored(Which::Number(number))),
        before_move: visit.parse("move", "web-move")?,
    })
}

/// Terms that cannot be met bring the form back as it was filled in, with the reason.
pub fn start(visit: &mut Visit) -> Answer {
    let (site, language) = (&visit.site, visit.language);
    let door = terms(visit).and_then(|terms| {
        site.rooms.enter(None, language, || {
            let network = visit.network().filter(|_| terms.level == Some(Level::Fixed(Profile::HARD)));
            let mut game =
                GameScene::start(&terms, site.engine(network.as_deref())?, site.store(), language)?;
            let is_ticked = |name| visit.text(name).is_some();
            game.assistance = Assistance { points_out_atari: is_ticked("atari"), warns: is_ticked("warn") };
            Ok(Activity::Game(game.into()))
        })
    });
    match door {
        Ok(door) => Ok(Redirect::to(&door.shown.borrow().place.address()).into_response()),
        Err(cause) => {
            let content = html! { p.trouble role="alert" { (cause) } (form(visit, false)) };
            Ok((StatusCode::BAD_REQUEST, layout::screen(visit, "new", "web-new-game", content))
                .into_response())
        }
    }
}
