//! Judging again on the problems' files as they are now, with a look before anything counts.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use axum::Form;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use crate::base::terminal::count;
use crate::base::verdict::Verdict;
use crate::contest::store::{Judging, Purpose};
use crate::server::http::{Refusal, Reply, RequestContext, ensure_that};
use crate::server::pages::layout::page;
use crate::server::pages::parts::{action, alert, problem_link, verdict, when};
use crate::server::state::{Audience, Board, Rejudge, ServedProblem, Snapshot, SubmissionState};

const HERE: &str = "/organiser/rejudge";
const MOST_SHOWN: usize = 500;

#[derive(Deserialize)]
pub struct Wanted {
    /// `all`, `errors`, `problem:ID` or `submission:ID`.
    subject: String,
}

impl Wanted {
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

pub async fn start(context: RequestContext, Form(wanted): Form<Wanted>) -> Reply<Redirect> {
    let (state, snapshot) = (&context.app.state, &context.snapshot);
    ensure_free(snapshot)?;
    let covered = snapshot.all_submissions().filter(|entry| wanted.covers(entry));
    let touched: BTreeSet<&str> = covered.map(|entry| &*entry.submission.problem).collect();
    let mut fresh = Vec::new();
    for (position, written) in state.contest.problems.iter().enumerate() {
        if touched.contains(&*written.id) || wanted.names(&written.id) {
            let problem =
                ServedProblem::prepare(written, position, &state.judge_context, &state.store).await;
            fresh
                .push((position, problem.map_err(|error| Refusal::invalid(format!("{error:#}")))?));
        }
    }
    ensure_that(!fresh.is_empty(), "There is nothing to rejudge.")?;

    let mut change = state.change().await;
    ensure_free(&change)?;
    change.publish(|snapshot| {
        fresh
            .into_iter()
            .for_each(|(position, problem)| snapshot.problems[position] = Arc::new(problem));
    });
    let package = |entry: &SubmissionState| {
        Some((entry.submission.id, change.problem(&entry.submission.problem)?.package.clone()))
    };
    let again: Vec<_> =
        change.all_submissions().filter(|it| wanted.covers(it)).filter_map(package).collect();
    state.store.add_rejudge(change.served.id, &wanted.words(), &again).await?;
    change.reload().await?;
    Ok(Redirect::to(HERE))
}

fn ensure_free(snapshot: &Snapshot) -> Reply<()> {
    ensure_that(!snapshot.is_final(), "The results are final.")?;
    ensure_that(snapshot.rejudge.is_none(), "Apply or discard the last rejudge first.")
}

fn open(snapshot: &Snapshot) -> Reply<&Rejudge> {
    snapshot.rejudge.as_deref().ok_or_else(|| Refusal::invalid("No rejudge is under way."))
}

pub async fn apply(context: RequestContext) -> Reply<Redirect> {
    let mut change = context.app.state.change().await;
    ensure_that(open(&change)?.waiting() == 0, "The rejudge has not finished.")?;
    context.app.state.store.apply_rejudge(open(&change)?.round).await?;
    change.reload().await?;
    Ok(Redirect::to(HERE))
}

pub async fn discard(context: RequestContext) -> Reply<Redirect> {
    let mut change = context.app.state.change().await;
    context.app.state.store.discard_rejudge(open(&change)?.round).await?;
    change.apply(|snapshot| snapshot.rejudge = None);
    Ok(Redirect::to(HERE))
}

pub async fn show(context: RequestContext) -> Markup {
    let content = html! {
        div #rejudge .stack data-live="contest jury" {
            h1 { "Rejudge" }
            @match &context.snapshot.rejudge {
                Some(rejudge) => (preview(&context, rejudge)),
                None => (choices(&context)),
            }
        }
    };
    page(&context, "Rejudge", "/organiser/submissions", content)
}

fn choices(context: &RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    html! {
        form #choices .card method="post" action=(HERE) {
            p {
                "Fix the problem's files first. They are read again, and new submissions use them at once. "
                "Earlier verdicts stay until you have seen what would change, and apply it."
            }
            ul.plain { @for problem in &snapshot.problems {
                @let its = || snapshot.scored().filter(|entry| entry.submission.problem == problem.id);
                @let outdated = its().filter(|entry| entry.judging.package != problem.package).count();
                li.row {
                    span.grow { (problem_link(context, &problem.id)) }
                    @if outdated > 0 { span.verdict.odd { (outdated) " judged on other files" } }
                    span.quiet { (count(its().count(), "submission")) }
                    button name="subject" value={ "problem:" (problem.id) } { "Rejudge " (problem.label) }
                }
            } }
            (alert())
            div.row {
                button name="subject" value="all" { "Rejudge everything" }
                button name="subject" value="errors" { "Rejudge the judge errors" }
            }
        }
    }
}

fn preview(context: &RequestContext, rejudge: &Rejudge) -> Markup {
    let (total, waiting) = (rejudge.judgings.len(), rejudge.waiting());
    let gist =
        |it: &Judging| it.summary.as_ref().map(|it| (it.verdict, it.score, it.points.clone()));
    let judged = rejudge.judgings.values().filter(|new| new.summary.is_some());
    let pairs =
        judged.filter_map(|new| Some((context.snapshot.submissions.get(&new.submission_id)?, new)));
    let changes: Vec<_> = pairs.filter(|(old, new)| gist(&old.judging) != gist(new)).collect();
    html! {
        section #preview .card {
            h2 { "Rejudge of " (rejudge.subject) }
            progress max=(total) value=(total - waiting) aria-label="Judged again" {}
            p role="status" {
                (total - waiting) " of " (total) " judged again. "
                b { (count(changes.len(), "verdict")) " would change." }
            }
            div.row {
                @if waiting == 0 { (action("/organiser/rejudge/apply", "primary", "Apply", None)) }
                (action("/organiser/rejudge/discard", "", "Discard", None))
            }
        }
        @if !changes.is_empty() {
            div #changes .card.scroll { table {
                thead { tr { th { "Submission" } th { "Time" } th { "Team" } th { "Problem" } th { "Now" } th { "Would be" } } }
                tbody { @for (entry, new) in changes.iter().take(MOST_SHOWN) { tr {
                    td { a href=(entry.address()) { "#" (entry.submission.id) } }
                    td { (when(context, entry.submission.submitted_at)) }
                    td { bdi { (context.snapshot.name_of(entry.submission.account_id)) } }
                    td { (problem_link(context, &entry.submission.problem)) }
                    td { (verdict(context, entry, &entry.judging)) }
                    td { (verdict(context, entry, new)) }
                } } }
            } }
            @if waiting == 0 { (moves(context, rejudge)) }
        }
    }
}

/// The teams whose rank would change.
fn moves(context: &RequestContext, rejudge: &Rejudge) -> Markup {
    let mut applied = Snapshot::clone(&context.snapshot);
    for (id, judging) in &rejudge.judgings {
        let count_it = |entry: &mut Arc<SubmissionState>| {
            Arc::make_mut(entry).judging = Judging::clone(judging)
        };
        applied.submissions.entry(*id).and_modify(count_it);
    }
    let [before, after] =
        [&context.snapshot, &applied].map(|it| Board::new(it, Audience::Organiser, context.now));
    let ranks: HashMap<usize, usize> = before.rows.iter().map(|row| (row.team, row.rank)).collect();
    let moved: Vec<_> = after.rows.iter().filter(|row| ranks[&row.team] != row.rank).collect();
    html! {
        section #moves .card {
            h2 { "Ranks" }
            @if moved.is_empty() { p.quiet { "No rank would change." } }
            ul.plain { @for row in moved.iter().take(MOST_SHOWN) {
                li.row { bdi.grow { (after.teams[row.team].name) } (ranks[&row.team]) " → " (row.rank) }
            } }
        }
    }
}
