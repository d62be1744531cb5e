//! The style sheet, the script and the icon, built into the binary.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use sprague_game::replay;

use super::http::{Refusal, Reply};

const STYLE: &str =
    concat!(include_str!("base.css"), include_str!("pages.css"), include_str!("board.css"));
const SCRIPT: &str = concat!(
    include_str!("storage.js"),
    include_str!("live.js"),
    include_str!("board.js"),
    include_str!("forms.js"),
    include_str!("editor.js"),
);
/// Each with its type and its parts.
const ASSETS: [(&str, &str, &[&str]); 3] = [
    ("style.css", "text/css; charset=utf-8", &[STYLE, replay::STYLE]),
    ("app.js", "text/javascript; charset=utf-8", &[SCRIPT, replay::SCRIPT]),
    ("icon.svg", "image/svg+xml", &[include_str!("icon.svg")]),
];

/// Changes with the content, so that browsers may keep an asset for good.
pub fn address(name: &str) -> String {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        blake3::hash(ASSETS.map(|asset| asset.2.concat()).concat().as_bytes()).to_hex()[..8]
            .to_owned()
    });
    format!("/assets/{name}?v={}", *VERSION)
}

pub async fn serve(Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let found = ASSETS.into_iter().find(|asset| asset.0 == name);
    let (_, kind, content) = found.ok_or_else(Refusal::not_found)?;
    Ok((
        [(CONTENT_TYPE, kind), (CACHE_CONTROL, "public, max-age=31536000, immutable")],
        content.concat(),
    ))
}
