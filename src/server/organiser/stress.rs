//! Searching every accepted submission for an input that it fails, and making tests of those.

use anyhow::{Context, Result};
use axum::Form;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::terminal::count;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_probe::save::{NewTest, Place};

use super::effects::MOST_SHOWN;
use super::rejudge;
use crate::http::{Refusal, Reply, RequestContext, ensure_that};
use crate::pages::layout::page;
use crate::pages::parts::{alert, problem_link};
use crate::pages::why::can_be_searched;
use crate::state::{ServedProblem, ServerState, Snapshot, SubmissionState};
use crate::store::{BackgroundJob, FailingInput, JobOutcome, Task};

const HERE: &str = "/organiser/stress";

#[derive(Deserialize)]
pub struct Chosen {
    problem: String,
}

/// A problem's accepted submissions, each with its search if it has one.
fn accepted<'a>(
    snapshot: &'a Snapshot,
    problem: &'a str,
) -> impl Iterator<Item = (&'a SubmissionState, Option<&'a BackgroundJob>)> {
    let is_wanted = move |entry: &&SubmissionState| {
        entry.submission.problem == problem
            && entry.is_accepted()
            && can_be_searched(snapshot, entry)
    };
    let with_job =
        |it: &'a SubmissionState| (it, snapshot.background_job(Task::Search(it.submission.id)));
    snapshot.scored().filter(is_wanted).map(with_job)
}

fn has_found(job: &BackgroundJob) -> bool {
    matches!(job.outcome, Some(JobOutcome::Found))
}

fn failure(job: Option<&BackgroundJob>) -> Option<&String> {
    if let Some(JobOutcome::Failed { cause, .. }) = &job?.outcome { Some(cause) } else { None }
}

pub async fn show(context: RequestContext) -> Markup {
    let content = html! {
        h1 { "Stress the accepted submissions" }
        p.quiet { "Workers look for inputs that they fail, behind all other judging. The teams are told nothing." }
        div #stress .stack data-live="contest jury" {
            @for problem in &context.snapshot.problems { (card(&context, problem)) }
        }
    };
    page(&context, "Stress", "/organiser/submissions", content)
}

fn card(context: &RequestContext, problem: &ServedProblem) -> Markup {
    let all: Vec<_> = accepted(&context.snapshot, &problem.id).collect();
    let waiting =
        all.iter().filter(|(_, job)| job.is_some_and(|job| job.outcome.is_none())).count();
    let unsearched = all.iter().filter(|(_, job)| job.is_none() || failure(*job).is_some()).count();
    let found: Vec<_> = all.iter().filter(|(_, job)| job.is_some_and(has_found)).collect();
    let button = |address: &str, class: &str, text: &str| {
        html! {
            form method="post" action=(address) id={ (class) "-" (problem.label) } {
                button.(class) name="problem" value=(problem.id) { (text) } (alert())
            }
        }
    };
    html! {
        section.card {
            div.row {
                h2.grow { (problem_link(context, &problem.id)) }
                span.quiet {
                    (all.len()) " accepted · " (all.len() - waiting - unsearched) " searched · "
                    (waiting) " waiting · " (found.len()) " failed an input"
                }
                @if unsearched > 0 { (button(HERE, "search", &format!("Stress {}", count(unsearched, "submission")))) }
                @if !found.is_empty() && !context.snapshot.is_final() {
                    (button("/organiser/stress/add", "primary", "Add as tests and rejudge…"))
                }
            }
            @if let Some(cause) = all.iter().find_map(|(_, job)| failure(*job)) {
                p.notice.odd { "A search failed " (cause) }
            }
            @if !found.is_empty() { ul.plain { @for (entry, _) in found.iter().take(MOST_SHOWN) { li {
                a href={ (entry.address()) "#why" } { "#" (entry.submission.id) } " "
                bdi { (context.snapshot.name_of(entry.submission.account_id)) }
            } } } }
        }
    }
}

pub async fn start(context: RequestContext, Form(chosen): Form<Chosen>) -> Reply<Redirect> {
    let mut change = context.app.state.change().await;
    let due = accepted(&change, &chosen.problem)
        .filter(|(_, job)| job.is_none() || failure(*job).is_some());
    let tasks = due.map(|(entry, _)| Task::Search(entry.submission.id)).collect();
    change.add_background_jobs(tasks).await?;
    Ok(Redirect::to(HERE))
}

/// The tests go into the problem's own files, and count once the rejudge is applied.
pub async fn add_tests(
    context: RequestContext,
    Form(Chosen { problem }): Form<Chosen>,
) -> Reply<Redirect> {
    let state = &context.app.state;
    rejudge::ensure_free(&context.snapshot)?;
    let jobs = accepted(&context.snapshot, &problem).filter_map(|(_, job)| job);
    let mut found: Vec<FailingInput> = Vec::new();
    for id in jobs.filter(|job| has_found(job)).map(|job| job.id).collect::<Vec<_>>() {
        let new: Option<FailingInput> = state.store.background_details(id).await?;
        let new = new.filter(|new| new.is_whole && found.iter().all(|it| it.input != new.input));
        found.extend(new);
    }
    ensure_that(!found.is_empty(), "No input was found that is text of up to 1 MiB.")?;
    save(state, &problem, &found).await.map_err(|error| Refusal::invalid(format!("{error:#}")))?;
    rejudge::start_for(&context, &problem).await
}

async fn save(state: &ServerState, id: &str, found: &[FailingInput]) -> Result<()> {
    let listed = state.read_file().await?.problems.into_iter().find(|listed| listed.id == id);
    let listed = listed.with_context(|| format!("the contest's file no longer lists {id}"))?;
    let problem = tokio::task::spawn_blocking(move || listed.load()).await??;
    let place = Place::of(&problem).with_context(|| format!("no test can be added to {id}"))?;
    let judge = Judge::prepare(state.judge_context.clone(), problem).await?;
    let (mut programs, mut tests) = (ProblemPrograms::new(&judge), Vec::new());
    for FailingInput { input, answer, .. } in found {
        // A test outside the groups would change no score.
        let group = place.group_for(&mut programs, input.as_bytes()).await?;
        let group = group.context("an input fits none of the groups, so no test is added")?;
        tests.push(NewTest { input: input.as_bytes(), answer: answer.as_bytes(), group });
    }
    place.save(&judge.problem, "stress", &tests).map(drop)
}
