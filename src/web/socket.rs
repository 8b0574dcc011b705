//! Connects a tab to its room: actions go in, and each new drawing comes out.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;

use super::place::Place;
use super::room::Order;
use super::rooms::Door;
use super::site::Site;

/// A message is a stamp and one word.
const MAX_MESSAGE_BYTES: usize = 256;

#[derive(serde::Deserialize)]
pub struct Wanted {
    room: Option<u64>,
}

pub async fn open(
    State(site): State<Arc<Site>>,
    Query(wanted): Query<Wanted>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(move |mut socket| async move {
        match wanted.room.map(|id| site.rooms.find(&Place::Room(id))) {
            Some(Some(door)) => relay(&mut socket, door).await,
            // The room has closed. The end of the socket makes the tab open its place anew.
            Some(None) => {}
            // A screen without a scene keeps a socket only to learn when the server is gone.
            None => while let Some(Ok(_)) = socket.recv().await {},
        }
        _ = socket.send(Message::Close(None)).await;
    })
}

async fn relay(socket: &mut WebSocket, mut door: Door) {
    door.shown.mark_changed();
    loop {
        let goes_on = tokio::select! {
            changed = door.shown.changed() => {
                let html = door.shown.borrow_and_update().html.0.clone();
                changed.is_ok() && socket.send(Message::text(html)).await.is_ok()
            }
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => text.split_once(' ').is_none_or(|(stamp, word)| {
                    door.orders.send(Order::Act { stamp: stamp.into(), word: word.into() }).is_ok()
                }),
                other => matches!(other, Some(Ok(_))),
            },
        };
        if !goes_on {
            return;
        }
    }
}
