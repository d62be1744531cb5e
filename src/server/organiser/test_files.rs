//! A test's input and answer, as the very bytes that a submission was judged on.

use axum::body::Body;
use axum::extract::Path;
use axum::response::Response;
use maud::{Markup, html};
use sprague_contest::package::Manifest;
use sprague_contest::store::{FetchError, Purpose};
use sprague_judge::Judgement;

use crate::http::{Refusal, Reply, RequestContext};
use crate::pages::parts::{download, escaped};
use crate::state::SubmissionState;

const PARTS: [(&str, &str); 2] = [("input", ".in"), ("answer", ".ans")];

/// To the files of the test that gave the verdict, if one did.
pub fn failure_links(entry: &SubmissionState, result: &Judgement) -> Markup {
    let failed = result.tests.iter().position(|test| test.verdict.is_failure());
    html! {
        @if let Some(at) = failed.filter(|_| entry.submission.purpose == Purpose::Score) {
            p.row { @for (part, address) in addresses(entry, result, at) {
                a.button href=(address) { "Download the " (part) }
            } }
        }
    }
}

/// To the files of the test at `at`.
pub fn links(entry: &SubmissionState, result: &Judgement, at: usize) -> Markup {
    html! {
        @if entry.submission.purpose == Purpose::Score {
            @for (part, address) in addresses(entry, result, at) { a href=(address) { (part) } " " }
        }
    }
}

/// A trial runs only some of the tests, so `at` is a test's place only in a scored judgement.
fn addresses(
    entry: &SubmissionState,
    result: &Judgement,
    at: usize,
) -> [(&'static str, String); 2] {
    let name = format!("{}-{}", entry.submission.problem, result.tests[at].name).replace('/', "-");
    let (package, name) = (&entry.judgement.package, escaped(&name));
    PARTS.map(|(part, end)| (part, format!("/organiser/tests/{package}/{at}/{name}{end}")))
}

/// The file is saved as `name`, whose end says which part it is.
pub async fn serve(
    context: RequestContext,
    Path((package, at, name)): Path<(String, usize, String)>,
) -> Reply<Response> {
    let store = &context.app.state.store;
    let manifest = Manifest::fetch(store, &package).await.map_err(|error| match error {
        FetchError::Database(error) => anyhow::Error::from(error).into(),
        FetchError::Copy(_) => Refusal::not_found(),
    })?;
    let part = PARTS.iter().position(|(_, end)| name.ends_with(end));
    let hash = manifest.tests.get(at).and_then(|hashes| Some(hashes.as_ref()?[part?].clone()));
    let parts = store.blob_parts(hash.ok_or_else(Refusal::not_found)?);
    Ok(download(&name, Body::from_stream(parts)))
}
