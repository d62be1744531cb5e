//! What a change would do, shown before the organiser makes it.

use std::collections::{HashMap, HashSet};

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_contest::{StandingsRow, Style};

use super::preview::{Previewed, as_previewed};
use super::visibility::newly_visible;
use crate::http::{IsPage, Refusal, RequestContext};
use crate::pages::layout::page;
use crate::pages::parts::alert;
use crate::state::{Audience, Differences, Phase, ServedBoard, Snapshot, SubmissionState};
use crate::store::Task;

pub const MOST_SHOWN: usize = 500;

/// A page whose one button, named as the page is, posts `fields` to `address`.
pub fn question(
    context: &RequestContext,
    previewed: &Previewed,
    title: &str,
    address: &str,
    fields: Markup,
) -> Markup {
    let content = html! {
        form #question .card.column method="post" action=(as_previewed(address, &context.snapshot, context.now)) {
            h1 { (title) "?" }
            (previewed.notice(context))
            (fields)
            (alert())
            div.row { button.primary { (title) } a href="/organiser" { "Cancel" } }
        }
    };
    page(context, title, "/organiser", content)
}

/// A page that asks for what a preview needs. `refusal` is of what was typed before.
pub fn prompt(
    context: &RequestContext,
    title: &str,
    fields: Markup,
    refusal: Option<Refusal>,
) -> Response {
    let content = html! {
        form #prompt .card.column {
            h1 { (title) }
            (fields)
            @if let Some(refusal) = &refusal { p.alert role="alert" { (refusal.message) } }
            div.row { button.primary { "Review" } a href="/organiser" { "Cancel" } }
        }
    };
    let status = refusal.map_or(StatusCode::OK, |refusal| refusal.status);
    (status, Extension(IsPage), page(context, title, "/organiser", content)).into_response()
}

/// How the contest would differ as `then`, in its settings and in its standings.
pub fn effects(context: &RequestContext, then: &Snapshot) -> Markup {
    let scored = |it: &Snapshot| it.scored().map(|it| it.submission.id).collect::<HashSet<_>>();
    let (before, after) = (scored(&context.snapshot), scored(then));
    let (lost, gained) = (before.difference(&after).count(), after.difference(&before).count());
    let becomes = |holds: &dyn Fn(&Snapshot) -> bool| !holds(&context.snapshot) && holds(then);
    let was_explained = |entry: &SubmissionState| {
        !entry.is_accepted() && then.background_job(Task::Search(entry.submission.id)).is_some()
    };
    let warnings = [
        (
            becomes(&|it| it.phase_for(None, context.now) == Phase::Before),
            "The problems would be hidden again, but anyone may have read them by now.",
        ),
        (
            becomes(&|it| it.phase(context.now) == Phase::Over),
            "The contest would be over at once, and teams could ask for the inputs that they failed.",
        ),
        (
            becomes(&|it| it.phase(context.now) != Phase::Over) && then.scored().any(was_explained),
            "Since the end, a team has asked for an input that it failed.",
        ),
    ];
    html! {
        (table(&Differences::between(&context.snapshot, then)))
        @for (holds, warning) in warnings { @if holds { p.notice.odd { (warning) } } }
        div #visible .stack {
            @for sentence in newly_visible(&context.snapshot, then, context.now) { p.notice.odd { (sentence) } }
        }
        @if lost > 0 { p.notice.bad { (count(lost, "submission")) " would no longer count." } }
        @if gained > 0 { p.notice.odd { (count(gained, "submission")) " would count again." } }
        @if !before.is_empty() || !after.is_empty() { (moves(context, then)) }
    }
}

pub fn table(Differences(differences): &Differences) -> Markup {
    html! {
        @if !differences.is_empty() {
            table #differences .differences {
                thead { tr { td {} th { "Now" } th { "Would be" } } }
                tbody { @for it in differences { tr {
                    th scope="row" { (it.subject) } td.quiet { (it.now) } td { (it.then) }
                } } }
            }
        }
    }
}

/// The teams whose rank or score would change.
pub fn moves(context: &RequestContext, then: &Snapshot) -> Markup {
    let [before, after] =
        [&*context.snapshot, then].map(|it| ServedBoard::new(it, Audience::Organiser, context.now));
    let old: HashMap<usize, String> =
        before.rows.iter().map(|row| (row.team, standing(&before, row))).collect();
    let moved: Vec<_> =
        after.rows.iter().filter(|row| old[&row.team] != standing(&after, row)).collect();
    html! {
        section #moves {
            @if moved.is_empty() { p.quiet { "No team's rank or score would change." } } @else {
                h2 { "The standings of " (count(moved.len(), "team")) " would change" }
                table.differences {
                    thead { tr { td {} th { "Now" } th { "Would be" } } }
                    tbody { @for row in moved.iter().take(MOST_SHOWN) { tr {
                        th scope="row" { bdi { (after.teams[row.team].name) } }
                        td.quiet { (old[&row.team]) } td { (standing(&after, row)) }
                    } } }
                }
            }
        }
    }
}

fn standing(
    board: &ServedBoard,
    StandingsRow { rank, solved, total_time, score, .. }: &StandingsRow,
) -> String {
    match board.rules.scoring {
        Style::Icpc => format!("place {rank}: {solved} solved, time {total_time}"),
        Style::Ioi => format!("place {rank}: {score} points"),
    }
}
