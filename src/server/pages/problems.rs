//! The list of problems, and one problem with the form that submits to it.

use axum::extract::{Multipart, Path};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};

use super::layout::{countdown, page};
use super::parts::{alert, download, label, text_block, verdict, when};
use super::{account, result};
use crate::base::terminal::count;
use crate::base::units::show_duration;
use crate::contest::store::{Files, Purpose};
use crate::contest::{Style, standings};
use crate::problem::statement::figures::image_type;
use crate::server::http::{Refusal, Reply, RequestContext, limits};
use crate::server::state::{Audience, Phase, Sample, ServedProblem, SubmissionState};
use crate::server::submit::{NewSubmission, submit};

pub async fn home(context: RequestContext, cookies: CookieJar) -> Response {
    let Some(me) = context.account_id() else { return account::welcome(&context, cookies) };
    let board = context.app.state.board(Audience::Public);
    let solvers = |column: usize| {
        board.rows.iter().filter(|row| row.cells.get(column).is_some_and(|it| it.solved)).count()
    };
    let content = html! {
        div #problems data-live="contest board submissions" {
            @if context.problems().is_empty() {
                section.card.narrow.lobby {
                    h1 { "You're in" }
                    (countdown(&context))
                    p.quiet {
                        "The problems will appear here when the contest starts. "
                        (count(board.teams.len(), "team")) " so far."
                    }
                }
            } @else {
                h1 { "Problems" }
                ul.problems {
                    @for (column, problem) in context.problems().iter().enumerate() {
                        li { a.card href=(problem.address()) {
                            (label(problem))
                            h2 { (problem.title) }
                            span.quiet { "Solved by " (solvers(column)) }
                            (standing(&context, me, problem))
                        } }
                    }
                }
            }
            p.quiet.rules { (rules(&context)) }
        }
    };
    page(&context, "Problems", "/", content).into_response()
}

fn rules(context: &RequestContext) -> String {
    let rules = context.snapshot.rules();
    let mut text = match rules.scoring {
        Style::Icpc => format!(
            "Most problems solved wins, then least time. Each rejected attempt at a problem that \
             you go on to solve adds {}; compile errors and trials are free.",
            count(rules.penalty_minutes as usize, "minute")
        ),
        Style::Ioi => "Most points wins. Your best score on each group of tests counts.".to_owned(),
    };
    if let Some(freeze_at) = rules.freezes_at() {
        text += &format!(" The scoreboard freezes at {}.", crate::contest::clics::clock(freeze_at));
    }
    text
}

/// How one is doing on a problem, freeze or no freeze.
fn standing(context: &RequestContext, me: i64, problem: &ServedProblem) -> Markup {
    let snapshot = &context.snapshot;
    let mine = snapshot.submissions_of(me).filter(|entry| {
        entry.submission.problem == problem.id && snapshot.is_scored(&entry.submission)
    });
    let attempts: Vec<_> = mine.map(|entry| snapshot.attempt(entry, 0, 0)).collect();
    let team = [crate::contest::Team { id: String::new(), name: String::new() }];
    let rows = standings(&snapshot.rules(), &team, 1, &attempts, |_| false);
    let cell = &rows[0].cells[0];
    html! {
        @if cell.solved { span.verdict.good { "Solved" } }
        @else if cell.pending > 0 { span.verdict.waiting { "Judging" } }
        @else if cell.score.points() > 0.0 { span.verdict.odd { (cell.score) "/" (problem.max_score()) } }
        @else if cell.judged > 0 { span.verdict.bad { (count(cell.judged as usize, "attempt")) } }
    }
}

pub async fn show(context: RequestContext, Path(id): Path<String>) -> Reply {
    let (problem, me) = (context.problem(&id)?, context.me()?.id);
    let is_here = |entry: &&SubmissionState| entry.submission.problem == id;
    let mine: Vec<&SubmissionState> =
        context.snapshot.submissions_of(me).rev().filter(is_here).take(11).collect();
    let latest = match mine.first() {
        Some(entry) => result::card(&context, entry, false).await?,
        None => html! {},
    };
    let content = html! {
        nav.siblings aria-label="Problems" {
            @for other in context.problems() {
                a href=(other.address()) title=(other.title)
                    aria-current=[(other.id == id).then_some("page")] { (label(other)) }
            }
        }
        div.split {
            article #statement .card.statement data-live="contest" {
                h1 { (problem.title) }
                p.quiet {
                    "Problem " (problem.label) " · " (show_duration(problem.model.limits.time))
                    " · " (problem.model.limits.memory)
                }
                (problem.statement)
                @for (sample, number) in problem.samples.iter().zip(1..) { (show_sample(sample, number)) }
            }
            div.stack {
                (editor(&context, problem, me))
                div #result .stack data-live="contest submissions" {
                    (latest)
                    @if mine.len() > 1 { (earlier(&context, &mine[1..])) }
                }
            }
        }
    };
    Ok(page(&context, &problem.title, "/", content))
}

fn show_sample(sample: &Sample, number: usize) -> Markup {
    html! {
        h2 { "Sample " (number) }
        div.pair { @for (title, text) in &sample.blocks { (text_block(title, text)) } }
        (sample.note)
    }
}

fn editor(context: &RequestContext, problem: &ServedProblem, me: i64) -> Markup {
    let last_used =
        context.snapshot.submissions_of(me).next_back().map(|it| &it.submission.language);
    let is_open = context.phase() == Phase::Running || context.is_organiser();
    html! {
        form #editor .card method="post" action={ (problem.address()) "/submissions" }
            enctype="multipart/form-data" data-keep {
            div.row {
                @if !problem.model.mode.is_submit_answer() {
                    label.grow {
                        "Language"
                        select name="language" {
                            option value="" { "By the file's name" }
                            @for language in context.languages() {
                                option value=(language.id) data-extensions=(language.extensions.join(" "))
                                    data-template=[problem.model.mode.signature().and_then(|it| it.template(&language.id))]
                                    selected[last_used == Some(&language.id)] { (language.name) }
                            }
                        }
                    }
                }
                label.grow { "File" input type="file" name="file" data-limit=(limits::SOURCE.0); }
            }
            input type="hidden" name="file_name";
            label {
                @if problem.model.mode.is_submit_answer() { "Or paste your answer" } @else { "Or paste your source" }
                textarea name="source" rows="14" wrap="off" spellcheck="false" autocapitalize="off" {}
            }
            (alert())
            div #buttons .row data-live="contest" {
                button.primary name="purpose" value="score" disabled[!is_open] title="Ctrl+Enter" {
                    @if is_open { "Submit" } @else { "The contest is over" }
                }
                @if !problem.samples.is_empty() {
                    button name="purpose" value="samples" { "Try the samples" }
                }
            }
            @if problem.takes_own_input() {
                details {
                    summary { "Try your own input" }
                    textarea name="input" rows="4" wrap="off" spellcheck="false" aria-label="Your input" {}
                    button name="purpose" value="input" { "Run on this input" }
                }
            }
        }
    }
}

fn earlier(context: &RequestContext, entries: &[&SubmissionState]) -> Markup {
    html! {
        section #earlier .card {
            h2 { "Earlier" }
            ul.plain {
                @for entry in entries {
                    li.row {
                        a href=(entry.address()) { (when(context, entry.submission.submitted_at)) }
                        span.quiet.grow { (result::purpose(entry)) }
                        (verdict(context, entry, &entry.judging))
                    }
                }
            }
        }
    }
}

pub async fn post(
    context: RequestContext,
    Path(id): Path<String>,
    mut form: Multipart,
) -> Reply<Redirect> {
    let address = context.problem(&id)?.address();
    let mut new = NewSubmission {
        problem: id,
        language: String::new(),
        file_name: String::new(),
        purpose: Purpose::Score,
        files: Files { source: Vec::new(), input: None },
    };
    let broken =
        |error: axum::extract::multipart::MultipartError| Refusal::invalid(error.body_text());
    let (mut upload, mut input) = (None, String::new());
    while let Some(field) = form.next_field().await.map_err(broken)? {
        let name = field.name().unwrap_or_default().to_owned();
        if name == "file" {
            let file_name = field.file_name().unwrap_or_default().to_owned();
            upload = Some((file_name, field.bytes().await.map_err(broken)?));
            continue;
        }
        // A browser sends every line of a text box with CRLF.
        let text = field.text().await.map_err(broken)?.replace("\r\n", "\n");
        match &*name {
            "language" => new.language = text,
            "file_name" => new.file_name = text,
            "source" => new.files.source = text.into_bytes(),
            "input" => input = text,
            "purpose" => {
                new.purpose =
                    Purpose::try_from(text).map_err(|it| Refusal::invalid(it.to_string()))?;
            }
            _ => {}
        }
    }
    let typed = String::from_utf8_lossy(&new.files.source).into_owned();
    if let Some((file_name, source)) = upload.filter(|(_, source)| !source.is_empty()) {
        (new.file_name, new.files.source) = (file_name, source.into());
    }
    if new.purpose == Purpose::Input {
        if !input.is_empty() && !input.ends_with('\n') {
            input.push('\n');
        }
        new.files.input = Some(input.into_bytes());
    }
    let location = format!("{address}#result");
    submit(&context, new, |_| location.clone()).await.map_err(|it| Refusal { typed, ..it })?;
    Ok(Redirect::to(&location))
}

pub async fn handout(
    context: RequestContext,
    Path((id, number)): Path<(String, usize)>,
) -> Reply<Response> {
    let handout = context.problem(&id)?.handouts.get(number).ok_or_else(Refusal::not_found)?;
    let Some(kind) = image_type(&handout.name) else {
        return Ok(download(&handout.name, handout.bytes.clone()));
    };
    // An SVG file that is opened by itself must not run as one of our pages.
    let policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, policy)];
    Ok((headers, handout.bytes.clone()).into_response())
}
