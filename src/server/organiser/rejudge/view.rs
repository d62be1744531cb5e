//! The choice of what to rejudge, what a rejudge would change, and why.

use std::collections::HashMap;

use axum::extract::{Path, Query};
use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_base::verdict::Verdict;
use sprague_judge::{Judgement, TestResult};

use super::HERE;
use crate::http::{Refusal, Reply, RequestContext};
use crate::organiser::effects::{MOST_SHOWN, moves, table};
use crate::organiser::preview::{Previewed, as_previewed};
use crate::pages::layout::page;
use crate::pages::parts::{action, alert, problem_link, verdict, verdict_class, when};
use crate::pages::result;
use crate::state::{Differences, Rejudge, Snapshot};
use crate::store::JudgementRow;

pub async fn show(context: RequestContext, Query(previewed): Query<Previewed>) -> Markup {
    let content = html! {
        h1 { "Rejudge" }
        (previewed.notice(&context))
        div #rejudge .stack data-live="contest jury" {
            @match &context.snapshot.rejudge {
                Some(rejudge) => (preview(&context, rejudge)),
                None if context.snapshot.is_final() => p.card.empty { "The results are final." },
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
                "Fix the problem's files, or its entry in the contest's file, first. They are read again. "
                "Nothing changes for the teams until you have seen what would change, and apply it."
            }
            ul.plain { @for problem in &snapshot.problems {
                @let its = || snapshot.scored().filter(|entry| entry.submission.problem == problem.id);
                @let outdated = its().filter(|entry| snapshot.is_outdated(entry)).count();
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

/// Of one problem, or of all that the rejudge read.
fn differences(snapshot: &Snapshot, rejudge: &Rejudge, only: Option<&str>) -> Markup {
    let mut found = Differences::default();
    for new in rejudge.problems.iter().filter(|new| only.is_none_or(|id| new.id == id)) {
        snapshot.problem(&new.id).into_iter().for_each(|old| found.note_problem(old, new));
    }
    html! {
        @if found.0.is_empty() { p.quiet { "It uses the files and limits that are in force." } }
        (table(&found))
    }
}

fn preview(context: &RequestContext, rejudge: &Rejudge) -> Markup {
    let snapshot = &context.snapshot;
    let (total, waiting) = (rejudge.judgements.len(), rejudge.waiting());
    let gist = |it: &JudgementRow| {
        it.summary.clone().map(|it| (it.verdict, it.score, it.points, it.values))
    };
    let judged = rejudge.judgements.values().filter(|new| new.summary.is_some());
    let pairs = judged.filter_map(|new| Some((snapshot.submissions.get(&new.submission_id)?, new)));
    let changes: Vec<_> = pairs.filter(|(old, new)| gist(&old.judgement) != gist(new)).collect();
    let late = snapshot.late_for(rejudge).count();
    let then = context.supposing(snapshot.with_verdicts_of(rejudge));
    html! {
        section #preview .card {
            h2 { "Rejudge of " (rejudge.subject) }
            progress max=(total) value=(total - waiting) aria-label="Judged again" {}
            p role="status" {
                (total - waiting) " of " (total) " judged again. "
                b { (count(changes.len(), "verdict")) " would change." }
            }
            (differences(snapshot, rejudge, None))
            @if late > 0 {
                p.notice { "Applying it also judges again the " (count(late, "submission")) " made since it began." }
            }
            div.row {
                @if waiting == 0 { (action(&as_previewed("/organiser/rejudge/apply", snapshot, context.now), "primary", "Apply", None)) }
                (action("/organiser/rejudge/discard", "", "Discard", None))
            }
        }
        @if !changes.is_empty() {
            div #changes .card.scroll { table {
                thead { tr {
                    th { "Submission" } th { "Time" } th { "Team" } th { "Problem" } th { "Now" } th { "Would be" } td {}
                } }
                tbody { @for (entry, _) in changes.iter().take(MOST_SHOWN) { tr {
                    td { a href=(entry.address()) { "#" (entry.submission.id) } }
                    td { (when(context, entry.submission.submitted_at)) }
                    td { bdi { (snapshot.name_of(entry.submission.account_id)) } }
                    td { (problem_link(context, &entry.submission.problem)) }
                    td { (verdict(context, entry)) }
                    td { (verdict(&then, &then.snapshot.submissions[&entry.submission.id])) }
                    td { a href={ (HERE) (entry.address()) } { "Why" } }
                } } }
            } }
            @if waiting == 0 { div.card { (moves(context, &then.snapshot)) } }
        }
    }
}

/// One submission's two judgements, test by test.
pub async fn why(context: RequestContext, Path(id): Path<i64>) -> Reply {
    let (snapshot, old) = (&context.snapshot, context.submission(id)?);
    let rejudge = snapshot.rejudge.as_deref().ok_or_else(Refusal::not_found)?;
    rejudge.judgements.get(&id).filter(|it| it.summary.is_some()).ok_or_else(Refusal::not_found)?;
    let then = context.supposing(snapshot.with_verdicts_of(rejudge));
    let new = then.submission(id)?;
    let store = &context.app.state.store;
    let before = store.result(old.judgement.id).await?.map(|it| it.tests).unwrap_or_default();
    let after = store.result(new.judgement.id).await?.ok_or_else(Refusal::not_found)?;
    // Of the two, the one that failed has something to show.
    let is_mended = new.verdict() == Some(Verdict::Accepted) && old.verdict().is_some();
    let (heading, whose, shown) =
        if is_mended { ("Now", &context, old) } else { ("Would be", &then, new) };
    let content = html! {
        div.stack {
            div.row {
                h1.grow { a href=(old.address()) { "#" (id) } " " (problem_link(&context, &old.submission.problem)) }
                a href=(HERE) { "Back to the rejudge" }
            }
            section #comparison .card {
                p {
                    bdi { (snapshot.name_of(old.submission.account_id)) } ": "
                    (verdict(&context, old)) " → " (verdict(&then, new))
                }
                (differences(snapshot, rejudge, Some(&old.submission.problem)))
            }
            (differing_tests(&before, &after))
            h2 { (heading) }
            (result::card(whose, shown, true).await?)
        }
    };
    Ok(page(&context, &format!("Rejudge of submission {id}"), "/organiser/submissions", content))
}

/// A test that was skipped on either side says nothing of why.
fn differing_tests(before: &[TestResult], after: &Judgement) -> Markup {
    fn by_name(tests: &[TestResult]) -> HashMap<&str, &TestResult> {
        tests.iter().map(|test| (&*test.name, test)).collect()
    }
    let (old, new) = (by_name(before), by_name(&after.tests));
    let removed = before.iter().filter(|test| !new.contains_key(&*test.name));
    let names = after.tests.iter().chain(removed).map(|test| &*test.name);
    let rows = names.map(|name| (name, [old.get(name).copied(), new.get(name).copied()]));
    let differs = |(_, pair): &(_, [Option<&TestResult>; 2])| {
        let [now, then] = pair.map(|test| test.map(|test| test.verdict));
        now != then && [now, then].into_iter().flatten().any(Verdict::is_failure)
    };
    let rows: Vec<_> = rows.filter(differs).take(MOST_SHOWN).collect();
    html! {
        @if !rows.is_empty() {
            div #tests .card.scroll { table {
                thead { tr { th { "Test" } th { "Now" } th { "Would be" } } }
                tbody { @for (name, pair) in rows { tr {
                    td { (name) }
                    @for test in pair { td { @match test {
                        None => span.quiet { "No such test" },
                        Some(test) => {
                            span.verdict.(verdict_class(Some(test.verdict))) { (test.verdict) }
                            @if test.verdict != Verdict::Skipped { span.quiet { " " (test.cpu_ms.ceil()) " ms" } }
                        },
                    } } }
                } } }
            } }
        }
    }
}
