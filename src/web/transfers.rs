//! The files that go in and out: records, networks, and the page of a review.

use axum::body::Bytes;
use axum::http::header;
use axum::response::IntoResponse;

use super::screens::scenes;
use super::visit::{Answer, Visit};
use crate::app::games::{self, Which};
use crate::app::import::{self, Me};
use crate::app::text::say;
use crate::page::share;
use crate::rules::Color;

fn download(number: usize, extension: &str, kind: &str, content: Vec<u8>) -> Answer {
    let disposition = format!("attachment; filename=\"tengen-{number}.{extension}\"");
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], content).into_response())
}

pub fn record(visit: &mut Visit) -> Answer {
    let number = visit.number()?;
    let (_, record) = games::export(&mut visit.store, Which::Number(number), visit.language)?;
    download(number, "sgf", "application/x-go-sgf", record)
}

/// Waits for the game's review, which it starts if need be.
pub fn page(visit: &mut Visit) -> Answer {
    let mut door = scenes::enter_review(visit)?;
    let shown =
        tokio::runtime::Handle::current().block_on(door.shown.wait_for(|shown| shown.report.is_some()));
    let report = shown.ok().and_then(|shown| shown.report.clone());
    let report = report.ok_or_else(|| say!(visit.language, "web-review-stopped"))?;
    download(visit.number()?, "html", "text/html; charset=utf-8", share::draw(&report).into())
}

/// Stores the games of a record. A single one opens for review, and several are listed.
pub fn import(visit: &mut Visit, file: Bytes) -> Result<String, String> {
    let (language, color) = (visit.language, visit.read("side", "web-side", Color::parse)?);
    let me = Me { names: Vec::new(), color };
    let summary =
        import::from_bytes(&say!(language, "web-the-record"), file.into(), &me, &mut visit.store, language)?;
    match (&summary.games[..], &summary.failures[..]) {
        ([game], []) => Ok(format!("review?number={}", game.number)),
        (_, []) => Ok("games".into()),
        ([], failures) => Err(failures[0].clone()),
        (_, failures) => Err([&summary.lines(language)[..1], &failures[..1]].concat().join(" ")),
    }
}

/// Stores a network, and makes it the preferred one.
pub fn network(visit: &mut Visit, file: Bytes) -> Result<String, String> {
    let name = visit.store.add_network(&file)?;
    visit.site.prefer(&mut visit.store, |preferences| preferences.network = Some(name.clone()));
    Ok("settings".into())
}
