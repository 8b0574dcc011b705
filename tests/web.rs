//! `tengen web` as a server: what it refuses, and what goes in and out. `browser-tests/` has its screens.

#![cfg(feature = "web")]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command};

use common::{SEEDED, at_home, expect_all, expect_refusal, stdout};
use tempfile::tempdir;

const MARKUP: &str = "(;SZ[9]PB[<script>alert(1)</script>]PW[\"><img src=x>]RE[<b>]C[</blockquote><i>first]
    ;B[ee];W[aa]C[<iframe src=y> &amp; so\\\n on];B[cc];W[ia])";
const SOCKET: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: dGVuZ2VuIHRlc3Qga2V5IQ==\r\n";

struct Server {
    process: Child,
    host: String,
    token: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(folder: &Path) -> Self {
        Self::of(&mut common::command(&[&at_home(folder, "web --no-open"), SEEDED].concat()))
    }

    fn of(command: &mut Command) -> Self {
        let mut process = command.spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = address.split('/').collect::<Vec<_>>()[..] else {
            panic!("{address}")
        };
        Self { host: host.into(), token: token.into(), process }
    }

    /// Sends a request as it is given. `head` ends with the line break of its last header.
    fn send(&self, head: &str, body: &[u8]) -> (Reply, BufReader<TcpStream>) {
        let mut stream = BufReader::new(TcpStream::connect(&self.host).unwrap());
        stream.get_mut().write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
        let lines = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let head = lines.collect::<Vec<_>>().join("\n");
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = String::new();
        stream
            .by_ref()
            .take(length.map_or(0, |length| length.parse().unwrap()))
            .read_to_string(&mut body)
            .unwrap();
        (Reply { status: head[9..12].parse().unwrap(), head, body }, stream)
    }

    fn head(&self, method: &str, address: &str, headers: &str) -> String {
        format!("{method} /{}/{address} HTTP/1.1\r\nHost: {}\r\n{headers}", self.token, self.host)
    }

    fn get(&self, address: &str) -> Reply {
        self.send(&self.head("GET", address, ""), b"").0
    }

    fn post(&self, address: &str, body: impl AsRef<[u8]>) -> Reply {
        let length = body.as_ref().len();
        let headers =
            format!("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {length}\r\n");
        self.send(&self.head("POST", address, &headers), body.as_ref()).0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[track_caller]
fn expect_no_markup(page: &str) {
    for markup in ["<script>", "<img src=x", "<iframe", "<b>", "<i>"] {
        assert!(!page.contains(markup), "{markup} is markup in:\n{page}");
    }
    expect_all(page, &["&lt;script&gt;alert(1)"]);
}

#[test]
fn nothing_is_served_without_the_token() {
    let folder = tempdir().unwrap();
    let (server, other) = (Server::start(folder.path()), Server::start(folder.path()));
    assert!(server.host.starts_with("127.0.0.1:") && server.token.len() == 32);
    assert_eq!(server.get("").status, 200);
    let wrong = [
        "/",
        &format!("/{}/", other.token),
        &format!("/{}/", &server.token[..31]),
        &format!("/{}0/", server.token),
    ];
    for start in wrong {
        for (method, address) in
            [("GET", ""), ("GET", "icon.svg"), ("GET", "socket"), ("POST", "import"), ("POST", "new")]
        {
            let head = format!(
                "{method} {start}{address} HTTP/1.1\r\nHost: {}\r\nContent-Length: {}\r\n",
                server.host,
                MARKUP.len()
            );
            let (reply, _) = server.send(&head, MARKUP.as_bytes());
            assert_eq!(reply.status, 403, "{head}");
            assert!(!reply.head.contains(&server.token) && !reply.body.contains(&server.token));
        }
    }
    assert!(!folder.path().join("games").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_given_an_address_that_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let (launcher, opened) = (folder.path().join("xdg-open"), folder.path().join("opened"));
    std::fs::write(&launcher, format!("#!/bin/sh\necho \"$1\" > {opened:?}\n")).unwrap();
    std::fs::set_permissions(&launcher, std::fs::Permissions::from_mode(0o755)).unwrap();
    let server = Server::of(common::command(&at_home(folder.path(), "web")).env("PATH", folder.path()));
    let address = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_to_string(&opened).ok().filter(|line| line.ends_with('\n'))
    });
    let ticket = address.unwrap().trim().strip_prefix(&format!("http://{}", server.host)).unwrap().to_owned();
    assert!(!ticket.contains(&server.token));
    let follow = || server.send(&format!("GET {ticket} HTTP/1.1\r\nHost: {}\r\n", server.host), b"").0;
    expect_all(&follow().head, &[&format!("location: /{}/", server.token)]);
    assert_eq!(follow().status, 403);
}

#[test]
fn a_foreign_host_or_origin_is_refused_even_with_the_token() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path());
    let (host, port) = (&server.host, server.host.split_once(':').unwrap().1);
    let with_host = |name: &str| server.send(&server.head("GET", "", "").replace(host, name), b"").0.status;
    assert_eq!(with_host(&format!("localhost:{port}")), 200);
    for name in [
        &format!("example.test:{port}"),
        &format!("127.0.0.1.example.test:{port}"),
        "127.0.0.1:1",
        "127.0.0.1",
        "",
    ] {
        assert_eq!(with_host(name), 403, "{name}");
    }
    for (address, headers, accepted) in [("games", "", 200), ("socket", SOCKET, 101)] {
        let from = |origin: &str| {
            server.send(&server.head("GET", address, &format!("Origin: {origin}\r\n{headers}")), b"").0.status
        };
        assert_eq!(from(&format!("http://{host}")), accepted);
        for origin in ["http://example.test", "null", "http://127.0.0.1:1", &format!("https://{host}")] {
            assert_eq!(from(origin), 403, "{origin}");
        }
    }
}

#[test]
fn every_answer_has_a_strict_policy() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path());
    let refused = server.send(&format!("GET / HTTP/1.1\r\nHost: {}\r\n", server.host), b"").0;
    for reply in ["", "link.js", "game?number=9", "missing"]
        .map(|address| server.get(address))
        .into_iter()
        .chain([refused])
    {
        expect_all(
            &reply.head,
            &["default-src 'none'; script-src 'self';", "frame-ancestors 'none'", "nosniff"],
        );
        assert!(!reply.head.contains("unsafe") && !reply.head.contains("access-control"));
    }
}

#[test]
fn no_request_names_a_path() {
    let folder = tempdir().unwrap();
    let (record, network) = (folder.path().join("own.sgf"), folder.path().join("outside.network"));
    std::fs::write(&record, MARKUP).unwrap();
    std::fs::copy("tests/fixtures/katago-small.bin.gz", &network).unwrap();
    std::fs::create_dir(folder.path().join("networks")).unwrap();
    let server = Server::start(folder.path());
    assert_eq!(server.post("import", MARKUP).body, "review?number=1");
    let record = record.to_str().unwrap().replace('\\', "/");
    for address in ["../own.sgf", "%2e%2e/own.sgf", "own.sgf", "games/", "Cargo.toml", "/etc/passwd"] {
        assert_eq!(server.get(address).status, 404, "{address}");
    }
    for address in [
        &format!("review?number={record}"),
        &format!("record?number={record}"),
        "review?number=1&network=../outside",
    ] {
        assert_eq!(server.get(address).status, 400, "{address}");
    }
    assert_eq!(server.post("new", format!("opponent=easy&size=9&from={record}")).status, 400);
    assert_eq!(server.post("settings", "language=en&theme=dark&network=../outside").status, 400);
}

#[test]
fn sizes_are_limited() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path());
    // The length alone is enough: no body follows.
    for (address, length, limit) in
        [("import", (16 << 20) + 1, "16 MiB"), ("network", (1 << 30) + 1, "1024 MiB")]
    {
        let (reply, _) =
            server.send(&server.head("POST", address, &format!("Content-Length: {length}\r\n")), b"");
        assert_eq!(reply.status, 413);
        expect_all(&reply.body, &[limit]);
    }
    assert_eq!(server.post("new", format!("opponent=easy&size=9&komi={}", "0".repeat(5000))).status, 413);

    // A masked text frame of 300 bytes is answered with the frame that closes the socket.
    let (reply, mut socket) = server.send(&server.head("GET", "socket", SOCKET), b"");
    assert_eq!(reply.status, 101);
    socket.get_mut().write_all(&[&[0x81, 0xfe, 1, 44, 0, 0, 0, 0][..], &[b'x'; 300]].concat()).unwrap();
    assert_eq!(socket.fill_buf().unwrap().first(), Some(&0x88));
}

#[test]
fn names_and_comments_stay_text() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path());
    assert_eq!(server.post("import?side=white", MARKUP).status, 200);
    let page = server.get("page?number=1");
    expect_all(&page.head, &["attachment; filename=\"tengen-1.html\""]);
    expect_all(&page.body, &["&lt;iframe src=y&gt; &amp;amp; so on", "&lt;/blockquote&gt;&lt;i&gt;first"]);
    for reply in [page, server.get("games"), server.get("review?number=1")] {
        expect_no_markup(&reply.body);
    }
    expect_no_markup(&server.post("new", "opponent=easy&size=9&komi=%22><script>alert(1)</script>").body);
    assert_eq!(server.get("record?number=1").body, MARKUP);
}

#[test]
fn bad_input_gets_its_cause_and_stores_nothing() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path());
    for (reply, cause) in [
        (server.post("import", "(;SZ[25];B[aa])"), "25"),
        (server.post("network", "no network"), "not a network"),
        (server.post("new", "opponent=elo&elo=9&size=9"), "From 200 to 3400"),
        (server.post("new", "opponent=easy&size=other&other=20"), "From 2 to 19"),
        (server.post("new", "opponent=easy&size=9&handicap=50"), "at most 20"),
        (server.get("game?number=7"), "no stored game 7"),
        (server.get("lesson?number=0"), "is not possible"),
    ] {
        assert_eq!(reply.status, 400, "{cause}");
        expect_all(&reply.body, &[cause]);
    }
    expect_all(&server.get("games").body, &["No game is stored yet."]);
    assert!(!folder.path().join("networks").exists());

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    expect_refusal(&at_home(folder.path(), &format!("web --no-open --port {port}")), "cannot listen on port");
}

#[test]
fn a_network_is_stored_once_and_judges_reviews_after_a_restart() {
    let folder = tempdir().unwrap();
    let (server, file) =
        (Server::start(folder.path()), std::fs::read("tests/fixtures/katago-small.bin.gz").unwrap());
    assert_eq!([server.post("network", &file).status, server.post("network", &file).status], [200; 2]);
    let [stored] = &common::files(&folder.path().join("networks"), "network")[..] else {
        panic!("not one file")
    };
    let name = stored.file_stem().unwrap().to_str().unwrap();
    drop(server);
    let server = Server::start(folder.path());
    server.post("import", MARKUP);
    expect_all(&server.get("new").body, &[&format!("value=\"{name}\" selected")]);
    expect_all(&server.get("page?number=1").body, &[name]);
    assert!(!server.get("page?number=1&network=").body.contains(name));
}

#[test]
fn preferences_of_version_1_are_read_and_kept() {
    let folder = tempdir().unwrap();
    std::fs::copy("tests/fixtures/preferences-1.json", folder.path().join("preferences.json")).unwrap();
    let server = Server::start(folder.path());
    expect_all(&server.get("").body, &["<html lang=\"en\" data-theme=\"dark\">"]);
    assert_eq!(server.post("settings", "language=de&theme=light").status, 303);
    expect_all(&server.get("").body, &["<html lang=\"de\" data-theme=\"light\">", "Lerne Go"]);
    expect_all(&std::fs::read_to_string(folder.path().join("preferences.json")).unwrap(), &["\"light\""]);
}

#[test]
fn a_page_replaces_only_a_page_of_the_same_game() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [game, two, page] = ["game.sgf", "two.sgf", "review.html"].map(path);
    std::fs::write(&game, MARKUP).unwrap();
    std::fs::write(&two, "(;SZ[9];B[ee];W[cc])(;SZ[7:5];B[cc];W[bb])").unwrap();
    let review = |game| [at_home(folder.path(), "review --playouts 8"), vec![game, "-o", &page]].concat();
    stdout(&review(&game), "");
    stdout(&review(&game), "");
    let written = std::fs::read_to_string(&page).unwrap();
    expect_no_markup(&written);

    let output = common::run(&review(&two), "");
    expect_all(&String::from_utf8_lossy(&output.stderr), &["is not a page of this game"]);
    assert!(!output.status.success() && std::fs::read_to_string(&page).unwrap() == written);
    stdout(&[review(&two), vec!["--force"]].concat(), "");
    assert_eq!(
        common::files(folder.path(), "html"),
        ["review-2.html", "review.html"].map(|name| folder.path().join(name))
    );
}
