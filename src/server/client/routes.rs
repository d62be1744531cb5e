//! The JSON routes behind `sprague submit --server`.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::HeaderMap;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use sprague_contest::store::{Purpose, SubmittedFiles};

use super::{SignIn, SignedIn, SubmissionStatus, Submit};
use crate::http::{Refusal, Reply, RequestContext, ensure_that, repeats};
use crate::sign_in;
use crate::state::{Phase, SubmissionState};
use crate::submit::{NewSubmission, result_of, submit};

/// Short enough for any proxy.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub struct StatusQuery {
    /// Waits while no more than this many tests are done.
    tested: Option<usize>,
}

pub async fn sign_in(
    context: RequestContext,
    headers: HeaderMap,
    Json(asked): Json<SignIn>,
) -> Reply<Json<SignedIn>> {
    let request_id = headers.get(repeats::ID_HEADER).and_then(|id| id.to_str().ok());
    let token = match asked.code {
        Some(code) => sign_in::join(&context, &asked.name, &code, request_id).await?,
        None => {
            sign_in::sign_in(&context, &asked.name, &asked.password.unwrap_or_default()).await?
        }
    };
    Ok(Json(SignedIn { token }))
}

pub async fn post(
    context: RequestContext,
    Json(asked): Json<Submit>,
) -> Reply<Json<SubmissionStatus>> {
    let early = match context.snapshot.phase(context.now) {
        Phase::Running => "Your clock has not started. Start it in the browser first.",
        _ => "The contest has not started.",
    };
    ensure_that(!context.problems().is_empty(), early)?;
    let labelled =
        || context.problems().iter().find(|it| it.label.eq_ignore_ascii_case(&asked.problem));
    let problem = context.problem(&asked.problem).ok().or_else(labelled).ok_or_else(|| {
        let names = context.problems().iter().map(|it| format!("{} ({})", it.label, it.id));
        Refusal::invalid(format!("The problems are {}.", names.collect::<Vec<_>>().join(", ")))
    })?;
    let source = STANDARD.decode(asked.source).map_err(|_| Refusal::invalid("Send base64."))?;
    let new = NewSubmission {
        problem: problem.id.clone(),
        language: asked.language.unwrap_or_default(),
        file_name: asked.file_name,
        purpose: if asked.samples { Purpose::Samples } else { Purpose::Score },
        files: SubmittedFiles { source, input: None },
    };
    let id = submit(&context, new, |id| format!("/client/submissions/{id}")).await?;
    Ok(Json(SubmissionStatus {
        id,
        problem: problem.id.clone(),
        tested: 0,
        total: 0,
        result: None,
    }))
}

pub async fn status(
    mut context: RequestContext,
    Path(id): Path<i64>,
    Query(seen): Query<StatusQuery>,
) -> Reply<Json<SubmissionStatus>> {
    let tested = |entry: &SubmissionState| entry.judgement.progress.iter().flatten().count();
    let _place = context.app.limits.stream(context.account_id())?;
    let mut listener = context.app.state.signals.listen(context.account.as_deref());
    let deadline = tokio::time::Instant::now() + LONGEST_WAIT;
    loop {
        context = context.refreshed();
        let entry = context.submission(id)?;
        let is_news = entry.verdict().is_some() || seen.tested != Some(tested(entry));
        if is_news || tokio::time::timeout_at(deadline, listener.next()).await.is_err() {
            return Ok(Json(SubmissionStatus {
                id,
                problem: entry.submission.problem.clone(),
                tested: tested(entry),
                total: entry.judgement.progress.len(),
                result: result_of(&context, entry).await?,
            }));
        }
    }
}
