//! Keeps the server to its user. Every request passes through here, and every response.
//!
//! Other programs and other users on the machine can reach the loopback address, and any web page can make the
//! browser send requests to it. The token keeps them out. It is a part of the path and not a cookie, because a
//! browser gives its cookies to every port of a host.

use std::sync::{Arc, Mutex};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

pub struct Guard {
    port: u16,
    token: String,
    /// A second secret, which leads to the token once. The browser is started with it, because other users
    /// can read a program's arguments.
    ticket: Mutex<Option<String>>,
}

fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Takes as long wherever the two differ, so that its time gives nothing away.
fn is_same(given: &str, secret: &str) -> bool {
    let difference = given.bytes().zip(secret.bytes()).fold(0, |difference, (a, b)| difference | a ^ b);
    given.len() == secret.len() && difference == 0
}

fn refuse(reason: &'static str) -> Response {
    (StatusCode::FORBIDDEN, reason).into_response()
}

impl Guard {
    pub fn new(port: u16) -> Self {
        Self { port, token: secret(), ticket: Mutex::new(None) }
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// An address that works a single time.
    pub fn ticket(&self) -> String {
        format!("http://127.0.0.1:{}/{}", self.port, self.ticket.lock().unwrap().insert(secret()))
    }

    /// A foreign name that resolves to this machine would let its pages read the answers.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }

    /// Takes the token off a request that may pass, or returns the answer to one that may not.
    fn admit(&self, request: &mut Request) -> Option<Response> {
        let values =
            |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        let hosts: Vec<&str> = values(header::HOST).collect();
        if !matches!(hosts[..], [host] if self.is_own(host)) || request.uri().authority().is_some() {
            return Some(refuse("tengen refuses a request for another host.\n"));
        }
        if values(header::ORIGIN).any(|origin| origin.strip_prefix("http://") != Some(hosts[0])) {
            return Some(refuse("tengen refuses a request from another origin.\n"));
        }
        let target = request.uri().path_and_query().and_then(|target| target.as_str().strip_prefix('/'));
        let target = target.unwrap_or_default();
        let (given, rest) = target.split_at(target.find('/').unwrap_or(target.len()));
        let has_token = is_same(given, &self.token);
        if has_token && let Ok(rest) = rest.parse() {
            *request.uri_mut() = rest;
            return None;
        }
        if has_token || self.ticket.lock().unwrap().take_if(|ticket| is_same(given, ticket)).is_some() {
            return Some(Redirect::to(&format!("/{}/", self.token)).into_response());
        }
        Some(refuse("The token is missing or out of date. Open the address that `tengen web` has printed.\n"))
    }

    /// Allows the page its own files and its own socket, and nothing else: no inline script or style either.
    fn policy(&self) -> String {
        let port = self.port;
        format!(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
             connect-src 'self' ws://127.0.0.1:{port} ws://localhost:{port}; \
             form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        )
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, mut request: Request, next: Next) -> Response {
    let mut response = match guard.admit(&mut request) {
        Some(answer) => answer,
        None => next.run(request).await,
    };
    let headers = [
        ("content-security-policy", guard.policy().as_str()),
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        // With `no-referrer`, a browser would also hide the origin of the page's own forms.
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("cache-control", "no-store"),
    ]
    .map(|(name, value)| (name, HeaderValue::from_str(value).expect("these are plain ASCII")));
    for (name, value) in headers {
        response.headers_mut().insert(name, value);
    }
    response
}
