//! Lists of submissions, and one submission with its source.

use axum::extract::{Path, Query};
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::archive;
use sprague_contest::store::{ANSWER, Purpose};

use super::layout::page;
use super::parts::{Paging, alert, download, problem_link, text_block, verdict, when};
use super::result;
use crate::http::{Reply, RequestContext, limits};
use crate::state::SubmissionState;
use crate::store::Task;
use crate::text;

/// An error can lead to each of this many lines. More would make a huge page of a source of blank ones.
const MOST_ANCHORS: usize = 10_000;

pub const NONE_YET: &str = "Nothing has been submitted.";

#[derive(Deserialize)]
pub struct PageQuery {
    pub page: Option<usize>,
}

pub async fn mine(context: RequestContext, Query(query): Query<PageQuery>) -> Reply {
    let entries: Vec<&SubmissionState> =
        context.snapshot.submissions_of(context.me()?.id).rev().collect();
    let content = html! {
        h1 { "Your submissions" }
        div #list data-live="contest submissions" { (list(&context, &entries, query.page, "", NONE_YET)) }
    };
    Ok(page(&context, "Submissions", "/submissions", content))
}

pub fn list(
    context: &RequestContext,
    entries: &[&SubmissionState],
    wanted: Option<usize>,
    query: &str,
    if_empty: &str,
) -> Markup {
    let paging = Paging::new(wanted, entries.len());
    html! {
        @if entries.is_empty() { p.card.empty { (if_empty) } } @else {
            div.card.scroll { table.list {
                thead { tr {
                    th { "#" } th.roomy { "Time" }
                    @if context.is_organiser() { th { "Team" } }
                    th { "Problem" } th { "Verdict" } th.roomy { "Language" }
                } }
                tbody { @for entry in entries.iter().skip(paging.range().start).take(Paging::ROWS) {
                    @let it = &entry.submission;
                    tr id={ "submission-" (it.id) } {
                        td {
                            a href=(entry.address()) { "#" (it.id) }
                            @if it.purpose != Purpose::Score { span.quiet { " trial" } }
                        }
                        td.roomy { (when(context, it.submitted_at)) }
                        @if context.is_organiser() { td { bdi { (context.snapshot.name_of(it.account_id)) } } }
                        td { (problem_link(context, &it.problem)) }
                        td { a href=(entry.address()) { (verdict(context, entry)) } }
                        td.quiet.roomy { (language_name(context, &it.language)) }
                    }
                } }
            } }
            (paging.links(query))
        }
    }
}

pub(super) fn language_name<'a>(context: &'a RequestContext, id: &'a str) -> &'a str {
    let unknown = if id == ANSWER { "Outputs" } else { id };
    context.app.languages().named(id).map_or(unknown, |language| &language.name)
}

pub async fn show(context: RequestContext, Path(id): Path<i64>) -> Reply {
    let entry = context.submission(id)?;
    let (it, store) = (&entry.submission, &context.app.state.store);
    let files = store.files(id).await?;
    let source = shown_text(entry, &files.source);
    // The page is fetched again for each test until then.
    let is_judged = entry.verdict().is_some();
    let language = context.app.languages().named(&it.language).ok().filter(|_| is_judged);
    let text = source.as_deref().unwrap_or_default();
    let coloured = text::highlighted(text, language.map(|it| it.syntax())).await;

    let previous = context.snapshot.submissions_of(it.account_id).rev().find(|other| {
        let other = &other.submission;
        other.id < id && other.problem == it.problem && other.purpose == Purpose::Score
    });
    let mut changes = None;
    if let Some(previous) = previous.filter(|_| is_judged && source.is_some()) {
        let old = shown_text(previous, &store.files(previous.submission.id).await?.source);
        changes = old.map(|old| (previous, text::changes(&old, text)));
    }

    let search = context.snapshot.background_job(Task::Search(id));
    let is_searched = search.is_some_and(|job| job.outcome.is_none());
    // The organiser's pages are signalled each second.
    let topics = if !context.is_organiser() {
        "contest submissions"
    } else if is_judged && !is_searched {
        "contest"
    } else {
        "contest submissions jury"
    };
    let content = html! {
        div #submission .stack data-live=(topics) {
            div.row {
                h1.grow { "#" (id) " " (problem_link(&context, &it.problem)) }
                @if context.is_organiser() {
                    a href={ "/organiser/submissions?team=" (it.account_id) } {
                        bdi { (context.snapshot.name_of(it.account_id)) }
                    }
                    @if it.purpose == Purpose::Score {
                        form method="post" action="/organiser/rejudge" {
                            button name="subject" value={ "submission:" (id) } { "Rejudge" } (alert())
                        }
                    }
                }
            }
            (result::card(&context, entry, true).await?)
            @if let Some(input) = &files.input { (text_block("Input", &text::plain(input))) }
            figure #source .block.source {
                figcaption {
                    span.grow { (it.file_name) " · " (language_name(&context, &it.language)) }
                    a href={ (entry.address()) "/source" } { "Download" }
                    @if source.is_some() { button.copy type="button" { "Copy" } }
                }
                div.numbered tabindex="0" hidden[source.is_none()] {
                    div.numbers aria-hidden="true" {
                        @for line in 1..=text.lines().count() {
                            @if line <= MOST_ANCHORS { span id={ "line-" (line) } { (line) } } @else { (line) }
                            "\n"
                        }
                    }
                    pre { "\n" (coloured) }
                }
            }
            @if let Some((previous, changes)) = changes {
                section #changes .card {
                    h2 { "Changes since " a href=(previous.address()) { "#" (previous.submission.id) } }
                    (changes.unwrap_or_else(|| html! { p.quiet { "None." } }))
                }
            }
        }
    };
    let tab = if context.is_organiser() { "/organiser/submissions" } else { "/submissions" };
    Ok(page(&context, &format!("Submission {id}"), tab, content))
}

/// `None` for an archive, and for an output that is longer than any source.
fn shown_text(entry: &SubmissionState, bytes: &[u8]) -> Option<String> {
    let is_archive = archive::stem(&entry.submission.file_name).is_some();
    (!is_archive && bytes.len() as u64 <= limits::SOURCE.0).then(|| text::plain(bytes))
}

pub async fn source(context: RequestContext, Path(id): Path<i64>) -> Reply<Response> {
    let name = &context.submission(id)?.submission.file_name;
    Ok(download(name, context.app.state.store.files(id).await?.source))
}
