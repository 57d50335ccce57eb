//! The page of `play`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::context;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::input::to_value;
use crate::render::html;
use crate::render::replay::{DrawnLevel, TerrainStyle};
use crate::world::Level;

/// A page that holds nothing of the experiment, which reaches it over the socket.
#[derive(Debug)]
pub struct LivePage {
    pub html: String,
    /// A Content-Security-Policy that allows the page's own style and script, and nothing else.
    pub policy: String,
}

impl LivePage {
    pub fn new() -> Self {
        let html = html::render("play/live.html", context! {});
        let digest = |opening: &str, closing: &str| {
            let inside = html.split_once(opening).and_then(|(_, rest)| rest.split_once(closing));
            // A browser hashes the text after it has made every line end in `\n`.
            STANDARD.encode(Sha256::digest(inside.expect("the page has one of each").0.replace("\r\n", "\n")))
        };
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; img-src data:; connect-src 'self'; \
             base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            digest("<style>", "</style>"),
            digest("<script type=\"module\">", "</script>"),
        );
        Self { html, policy }
    }
}

/// As much of a level as the page draws, and how to paint it.
pub fn live_level(level: &Level) -> Value {
    json!({"level": to_value(&DrawnLevel::of(level)), "terrains": TerrainStyle::all()})
}
