//! A static server on loopback, for looking at the page.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(site: &Path, port: Option<u16>) -> Result<()> {
    let bind = |port: u16| Server::http(("127.0.0.1", port));
    let server = port
        .map_or_else(|| bind(8080).or_else(|_| bind(0)), bind)
        .map_err(|error| anyhow!("cannot listen: {error}"))?;
    println!("Quadlife is at http://{}/  (Ctrl+C stops it)", server.server_addr());
    for request in server.incoming_requests() {
        let name = file_name(request.url());
        let (status, kind, body) = match name.and_then(|name| fs::read(site.join(name)).ok()) {
            Some(body) => (200, media_type(name.unwrap_or_default()), body),
            None => (404, "text/plain", b"Not found".to_vec()),
        };
        // Any origin, so that a blog being written on another port can embed from here.
        let headers = [("Content-Type", kind), ("Access-Control-Allow-Origin", "*"), ("Cache-Control", "no-cache")];
        let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
        // A browser that has gone away is no reason to stop.
        let _ =
            request.respond(headers.fold(Response::from_data(body).with_status_code(status), Response::with_header));
    }
    Ok(())
}

/// The site is one flat folder, so a name with a separator is not in it.
fn file_name(url: &str) -> Option<&str> {
    match url.split('?').next()?.strip_prefix('/')? {
        "" => Some("index.html"),
        name => (!name.contains(['/', '\\', ':'])).then_some(name),
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

#[test]
fn only_the_sites_own_files_are_served() {
    assert_eq!(
        ["/", "/page.js?v=2", "/../Cargo.toml", "//etc"].map(file_name),
        [Some("index.html"), Some("page.js"), None, None]
    );
}
