//! `tengen web`: the second front end on `app`, which serves pages to the user's browser.
//!
//! The server draws every screen as HTML. A game, a lesson, a run of problems or a review is a scene in a
//! room, which sends each new drawing to its tabs through a socket, and takes their actions back.

mod activity;
mod guard;
mod layout;
mod place;
mod points;
mod room;
mod rooms;
mod routes;
mod scene;
mod screens;
mod site;
mod socket;
mod transfers;
mod visit;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::serve::ListenerExt;

use self::guard::Guard;
pub use self::site::Setup;
use self::site::Site;
use crate::app::text::say;
use crate::system::Outcome;

/// Serves until the process is ended. Nothing is lost by that, as every move is saved before it is shown.
pub fn serve(setup: Setup, port: u16, opens_browser: bool) -> Outcome {
    let site = Arc::new(Site::new(setup));
    let language = site.language();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        say!(language, "web-cannot-listen", port = port, cause = language.io_error(&cause))
    })?;
    listener.set_nonblocking(true)?;
    let guard = Arc::new(Guard::new(listener.local_addr()?.port()));
    writeln!(io::stdout(), "{}", guard.address())?;
    _ = writeln!(io::stderr(), "{}", say!(language, "web-running"));
    if opens_browser {
        let ticket = guard.ticket();
        // Some launchers return only when the browser closes.
        std::thread::spawn(move || {
            if open::that(ticket).is_err() {
                _ = writeln!(io::stderr(), "{}", say!(language, "web-no-browser"));
            }
        });
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Without this, a small message may wait 40 ms for the one before it to be acknowledged.
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
        Ok(axum::serve(listener, routes::router(site, guard)).await?)
    })
}
