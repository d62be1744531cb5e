//! The form that hands in the outputs of an output-only problem.

use std::collections::HashSet;

use axum::body::Bytes;
use maud::{Markup, html};
use sprague_base::archive;
use sprague_contest::outputs::{ARCHIVE_NAME, zipped};
use sprague_problem::Data;

use super::editor::submit_button;
use super::parts::alert;
use crate::http::{Refusal, Reply, RequestContext, limits};
use crate::state::ServedProblem;

pub fn form(context: &RequestContext, problem: &ServedProblem) -> Markup {
    let takes_several = problem.model.takes_several_outputs();
    html! {
        form #outputs .card method="post" action={ (problem.address()) "/submissions" } autocomplete="off"
            enctype="multipart/form-data" data-keep data-draft="source" data-timeout=(limits::BODY_TIME.as_millis()) {
            label {
                @if takes_several { "Your outputs, or one archive of them" } @else { "Your answer" }
                input type="file" name="file" multiple[takes_several] required[takes_several]
                    data-limit=(limits::OUTPUTS.0);
            }
            @if takes_several {
                p.quiet { "Up to " (limits::OUTPUTS) " in all. A test that you send no file for keeps your latest one." }
            } @else {
                label { "Or paste it" textarea name="source" rows="8" wrap="off" spellcheck="false" {} }
            }
            (alert())
            div #buttons .row data-live="contest" { (submit_button(context)) }
        }
    }
}

/// The name and the bytes of a lone file, or of an archive of several.
pub async fn as_one_file(mut files: Vec<(String, Bytes)>) -> Reply<Option<(String, Vec<u8>)>> {
    if files.len() < 2 {
        let only = files.pop().filter(|(_, bytes)| !bytes.is_empty());
        return Ok(only.map(|(name, bytes)| (name, bytes.into())));
    }
    let mut names = HashSet::new();
    for (name, _) in &files {
        if archive::stem(name).is_some() {
            return Err(Refusal::invalid(format!(
                "Send the archive {name} by itself, or unpack it."
            )));
        } else if !names.insert(name) {
            return Err(Refusal::invalid(format!("Two of the files are called {name}.")));
        }
    }
    let files = files.into_iter().map(|(name, bytes)| (name, Data::inline(bytes)));
    let zipping = tokio::task::spawn_blocking(|| zipped(files));
    Ok(Some((ARCHIVE_NAME.to_owned(), zipping.await.map_err(anyhow::Error::from)??)))
}
