//! Judging again on the problems' files as they are now, with a look before anything counts.

pub mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Form;
use axum::extract::Query;
use axum::response::Redirect;
use serde::Deserialize;
use sprague_base::verdict::Verdict;
use sprague_contest::ContestProblem;
use sprague_contest::store::Purpose;

use super::preview::Previewed;
use crate::http::{Refusal, Reply, RequestContext, ensure_that};
use crate::state::{Rejudge, ServedProblem, ServerState, Snapshot, Standing, SubmissionState};

const HERE: &str = "/organiser/rejudge";

#[derive(Deserialize)]
pub struct RejudgeForm {
    /// `all`, `errors`, `problem:ID` or `submission:ID`.
    subject: String,
}

impl RejudgeForm {
    fn covers(&self, entry: &SubmissionState) -> bool {
        let it = &entry.submission;
        match self.subject.split_once(':').unwrap_or((&self.subject, "")) {
            ("errors", _) => entry.verdict() == Some(Verdict::JudgeError),
            _ if it.purpose != Purpose::Score => false,
            ("all", _) => true,
            ("problem", id) => it.problem == id,
            ("submission", id) => id.parse() == Ok(it.id),
            _ => false,
        }
    }

    /// Even a problem that has no submissions yet is read again, if it is asked for.
    fn names(&self, problem: &str) -> bool {
        self.subject == "all" || self.subject.strip_prefix("problem:") == Some(problem)
    }

    fn words(&self) -> String {
        match &*self.subject {
            "all" => "every problem".to_owned(),
            "errors" => "the judge errors".to_owned(),
            other => other.replacen(':', " ", 1),
        }
    }
}

pub async fn start(context: RequestContext, Form(wanted): Form<RejudgeForm>) -> Reply<Redirect> {
    let (state, snapshot) = (&context.app.state, &context.snapshot);
    ensure_free(snapshot)?;
    let covered = snapshot.all_submissions().filter(|entry| wanted.covers(entry));
    let touched: BTreeSet<&str> = covered.map(|entry| &*entry.submission.problem).collect();
    let is_read = |it: &&Arc<ServedProblem>| touched.contains(&*it.id) || wanted.names(&it.id);
    let fresh = read_again(state, snapshot.problems.iter().filter(is_read).collect()).await;
    let fresh = fresh.map_err(|error| Refusal::invalid(format!("{error:#}")))?;
    ensure_that(!fresh.is_empty(), "There is nothing to rejudge.")?;

    let mut change = state.change().await;
    ensure_free(&change)?;
    ensure_that(change.terms() == snapshot.terms(), "The contest has just changed. Try again.")?;
    ensure_one_scale(&change, &fresh, |entry| wanted.covers(entry))?;
    let package = |entry: &SubmissionState| {
        let problem = fresh.iter().find(|problem| problem.id == entry.submission.problem)?;
        Some((entry.submission.id, problem.package.clone()))
    };
    let again: Vec<_> =
        change.all_submissions().filter(|it| wanted.covers(it)).filter_map(package).collect();
    let terms: Vec<_> = fresh.iter().map(|problem| problem.terms.clone()).collect();
    state.store.add_rejudge(change.served.id, &wanted.words(), &terms, &again).await?;
    change.reload_with(fresh).await?;
    Ok(Redirect::to(HERE))
}

pub async fn start_for(context: &RequestContext, problem: &str) -> Reply<Redirect> {
    start(context.clone(), Form(RejudgeForm { subject: format!("problem:{problem}") })).await
}

/// Each as the contest's file now has it, in the place that it has among those in force. One that
/// the file no longer lists stays as it is.
async fn read_again(
    state: &ServerState,
    problems: Vec<&Arc<ServedProblem>>,
) -> anyhow::Result<Vec<Arc<ServedProblem>>> {
    let (contest, mut fresh) = (state.read_file().await?, Vec::new());
    for old in problems {
        let Some(written) = contest.problems.iter().find(|written| written.id == old.id) else {
            fresh.push(old.clone());
            continue;
        };
        let rgb = written.rgb.clone().or_else(|| Some(old.balloon.clone()));
        let written = ContestProblem { label: old.label.clone(), rgb, ..written.clone() };
        fresh.push(
            ServedProblem::prepare(&written, Standing::New, 0, &state.judge_context, &state.store)
                .await?
                .into(),
        );
    }
    Ok(fresh)
}

pub fn ensure_one_scale(
    snapshot: &Snapshot,
    new: &[Arc<ServedProblem>],
    rejudged: impl Fn(&SubmissionState) -> bool,
) -> Reply<()> {
    let Some(problem) = snapshot.left_on_two_scales(new, rejudged) else { return Ok(()) };
    let id = &problem.id;
    ensure_that(
        false,
        format!("The scoring of {id} has changed: rejudge that whole problem first."),
    )
}

pub fn ensure_free(snapshot: &Snapshot) -> Reply<()> {
    ensure_that(!snapshot.is_final(), "The results are final.")?;
    ensure_that(snapshot.rejudge.is_none(), "Apply or discard the last rejudge first.")
}

fn open(snapshot: &Snapshot) -> Reply<&Rejudge> {
    snapshot.rejudge.as_deref().ok_or_else(|| Refusal::invalid("No rejudge is under way."))
}

pub async fn apply(context: RequestContext, Query(previewed): Query<Previewed>) -> Reply<Redirect> {
    let state = &context.app.state;
    let mut change = state.change().await;
    if let Some(again) = previewed.again(&change, HERE) {
        return Ok(again);
    }
    let rejudge = open(&change)?;
    ensure_that(rejudge.waiting() == 0, "The rejudge has not finished.")?;
    let served = change.served.under(&change.edition_with(&rejudge.problems).terms);
    let late: Vec<_> = change.late_for(rejudge).collect();
    state.store.apply_rejudge(rejudge.round, &served, &late).await?;
    change.reload().await?;
    // A proposal may be older than the files that have just come into force.
    let proposal = change.apply(|snapshot| snapshot.proposal.take());
    drop(change);
    if proposal.is_some()
        && let Err(error) = state.read_proposal().await
    {
        tracing::warn!("cannot read the contest's files again: {error:#}");
    }
    Ok(Redirect::to(HERE))
}

pub async fn discard(context: RequestContext) -> Reply<Redirect> {
    let mut change = context.app.state.change().await;
    context.app.state.store.discard_rejudge(open(&change)?.round).await?;
    change.apply(|snapshot| snapshot.rejudge = None);
    Ok(Redirect::to(HERE))
}
