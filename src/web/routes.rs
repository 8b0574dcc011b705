//! The table of addresses.

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, Form, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, get, on, post};
use axum::{Router, middleware};
use maud::html;

use super::guard::{self, Guard};
use super::screens::{games, home, learn, new_game, problems, progress, scenes, settings};
use super::site::Site;
use super::visit::{Answer, Visit};
use super::{layout, socket, transfers};
use crate::app::text::say;
use crate::{page, records};

const MAX_FORM_BYTES: usize = 4 << 10;
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The files that are built into the binary: the address, the type and the content.
const ASSETS: [(&str, &str, &str); 8] = [
    ("/page.css", CSS, page::STYLE),
    ("/web.css", CSS, include_str!("assets/web.css")),
    ("/steps.js", SCRIPT, page::STEPS_SCRIPT),
    ("/patch.js", SCRIPT, include_str!("assets/patch.js")),
    ("/points.js", SCRIPT, include_str!("assets/points.js")),
    ("/link.js", SCRIPT, include_str!("assets/link.js")),
    ("/uploads.js", SCRIPT, include_str!("assets/uploads.js")),
    ("/icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
];

type Fields = HashMap<String, String>;
type Route = MethodRouter<Arc<Site>>;

/// Reading the store and starting an engine take time, which the thread that serves the sockets must not spend.
async fn aside(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    tokio::task::spawn_blocking(work)
        .await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn refusal(visit: &mut Visit, status: StatusCode, cause: &str) -> Response {
    let content = html! { p.trouble { (cause) } a.button href="./" { (say!(visit.language, "web-home")) } };
    (status, layout::screen(visit, "", "web-refused", content)).into_response()
}

/// A route whose refusal is a screen of its own.
fn screen(method: MethodFilter, answer: fn(&mut Visit) -> Answer) -> Route {
    on(method, move |State(site), Form(fields): Form<Fields>| {
        aside(move || {
            let visit = &mut Visit::new(site, fields);
            answer(visit).unwrap_or_else(|cause| refusal(visit, StatusCode::BAD_REQUEST, &cause))
        })
    })
}

/// A route that takes a file. It answers with the address to go to, or with a sentence.
fn upload(max_bytes: usize, take: fn(&mut Visit, Bytes) -> Result<String, String>) -> Route {
    post(move |State(site): State<Arc<Site>>, Query(fields): Query<Fields>, body: Body| async move {
        let too_large = (StatusCode::PAYLOAD_TOO_LARGE, layout::too_large(site.language(), max_bytes));
        if body.size_hint().lower() > max_bytes as u64 {
            return too_large.into_response();
        }
        let Ok(file) = axum::body::to_bytes(body, max_bytes).await else { return too_large.into_response() };
        let take = move || take(&mut Visit::new(site, fields), file);
        aside(|| take().map_err(|cause| (StatusCode::BAD_REQUEST, cause)).into_response()).await
    })
}

pub fn router(site: Arc<Site>, guard: Arc<Guard>) -> Router {
    let (show, send) =
        (|answer| screen(MethodFilter::GET, answer), |answer| screen(MethodFilter::POST, answer));
    let mut routes = Router::new()
        .route("/", show(home::show))
        .route("/learn", show(learn::show))
        .route("/problems", show(problems::show))
        .route("/new", show(new_game::show).merge(send(new_game::start)))
        .route("/games", show(games::show))
        .route("/progress", show(progress::show))
        .route("/settings", show(settings::show).merge(send(settings::change)))
        .route("/game", show(scenes::game))
        .route("/review", show(scenes::review))
        .route("/lesson", show(scenes::lesson))
        .route("/problem", show(scenes::problem))
        .route("/room", show(scenes::room))
        .route("/record", show(transfers::record))
        .route("/page", show(transfers::page))
        .route("/import", upload(records::MAX_BYTES, transfers::import))
        .route("/network", upload(settings::MAX_NETWORK_BYTES, transfers::network))
        .route("/socket", get(socket::open));
    for (address, kind, content) in ASSETS {
        routes = routes.route(address, get(([(header::CONTENT_TYPE, kind)], content)));
    }
    let routes =
        routes.fallback(StatusCode::NOT_FOUND).layer(DefaultBodyLimit::max(MAX_FORM_BYTES)).with_state(site);
    // The guard takes the token off the path, so it must run before the routes are looked up.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(guard, guard::check))
}
