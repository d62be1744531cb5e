//! The list of problems, and one problem with the form that submits to it.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_base::units::show_duration;
use sprague_contest::clics::clock;
use sprague_contest::{Style, standings};
use sprague_problem::statement::figures::image_type;

use super::layout::page;
use super::parts::{download, label, text_block, verdict, when};
use super::standings::short;
use super::{account, editor, lobby, play, result};
use crate::http::{Refusal, Reply, RequestContext};
use crate::state::{RenderedSample, ServedProblem, SubmissionState, length};

pub async fn home(context: RequestContext, cookies: CookieJar) -> Response {
    let Some(me) = context.account_id() else { return account::welcome(&context, cookies) };
    let board = context.app.state.board(context.page_audience());
    let solvers = |column: usize| {
        board.rows.iter().filter(|row| row.cells.get(column).is_some_and(|it| it.solved)).count()
    };
    let content = html! {
        div #problems data-live="contest board submissions" {
            (lobby::status_notice(&context))
            @if context.problems().is_empty() {
                (lobby::lobby(&context, board.teams.len()))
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
    if context.snapshot.terms().is_tournament {
        text += " In a game, your latest bot plays every other team's, and earns the share that it wins.";
    }
    if let Some(ms) = context.snapshot.own_freeze_ms() {
        text +=
            &format!(" The scoreboard hides the last {} of each team's time.", clock(length(ms)));
    } else if let Some(freeze_at) = rules.freezes_at() {
        text += &format!(" The scoreboard freezes at {}.", clock(freeze_at));
    }
    text
}

/// How one is doing on a problem, freeze or no freeze.
fn standing(context: &RequestContext, me: i64, problem: &ServedProblem) -> Markup {
    let snapshot = &context.snapshot;
    let mine = snapshot.submissions_of(me).filter(|entry| {
        entry.submission.problem == problem.id && snapshot.is_scored(&entry.submission)
    });
    let attempts: Vec<_> = mine.map(|entry| snapshot.attempt(entry, context.bests())).collect();
    let team = [sprague_contest::Team { id: String::new(), name: String::new() }];
    let rows = standings(&snapshot.rules_with_extra_time(), &team, 1, &attempts, |_| false);
    let cell = &rows[0].cells[0];
    html! {
        @if cell.solved { span.verdict.good { "Solved" } }
        @else if cell.pending > 0 { span.verdict.waiting { "Judging" } }
        @else if cell.score.points() > 0.0 { span.verdict.odd { (short(cell.score)) "/" (problem.max_score()) } }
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
    // A new best of another team's changes the scores.
    let is_relative =
        problem.model.scoring.objective().is_some() || context.snapshot.terms().is_tournament;
    let topics = if is_relative { "contest submissions board" } else { "contest submissions" };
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
                    "Problem " (problem.label) " · "
                    @if problem.model.mode.is_submit_answer() { "output only" }
                    @else { (show_duration(problem.model.limits.time)) " · " (problem.model.limits.memory) }
                }
                @if play::has_start(&problem.model) {
                    p { a.button href={ (problem.address()) "/play" } { "Play it" } }
                }
                (problem.statement)
                @for (sample, number) in problem.samples.iter().zip(1..) { (show_sample(sample, number)) }
                @if !problem.samples.is_empty() {
                    p { a href={ (problem.address()) "/samples.zip" } { "Download the samples" } }
                }
            }
            div.stack {
                (editor::form(&context, problem, me))
                div #result .stack data-live=(topics) {
                    (latest)
                    @if mine.len() > 1 { (earlier(&context, &mine[1..])) }
                }
            }
        }
    };
    Ok(page(&context, &problem.title, "/", content))
}

fn show_sample(sample: &RenderedSample, number: usize) -> Markup {
    html! {
        h2 { "Sample " (number) }
        div.pair { @for (title, text) in &sample.blocks { (text_block(title, text)) } }
        (sample.note)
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
                        (verdict(context, entry))
                    }
                }
            }
        }
    }
}

pub async fn samples(context: RequestContext, Path(id): Path<String>) -> Reply<Response> {
    Ok(download(&format!("{id}-samples.zip"), context.problem(&id)?.zipped_samples.clone()))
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
