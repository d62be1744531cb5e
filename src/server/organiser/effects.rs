//! What a change would do, shown before the organiser makes it.

use std::collections::{HashMap, HashSet};

use maud::{Markup, html};

use crate::base::terminal::count;
use crate::server::http::RequestContext;
use crate::server::pages::layout::page;
use crate::server::pages::parts::alert;
use crate::server::state::{Audience, Board, Differences, Snapshot};

pub const MOST_SHOWN: usize = 500;

/// A page whose one button, named as the page is, posts `fields` to `address`.
pub fn question(context: &RequestContext, title: &str, address: &str, fields: Markup) -> Markup {
    let content = html! {
        form #question .card.column method="post" action=(address) {
            h1 { (title) "?" }
            (fields)
            (alert())
            div.row { button.primary { (title) } a href="/organiser" { "Cancel" } }
        }
    };
    page(context, title, "/organiser", content)
}

/// How the contest would differ as `then`, in its settings and in its standings.
pub fn effects(context: &RequestContext, then: &Snapshot) -> Markup {
    let scored = |it: &Snapshot| it.scored().map(|it| it.submission.id).collect::<HashSet<_>>();
    let (before, after) = (scored(&context.snapshot), scored(then));
    let (lost, gained) = (before.difference(&after).count(), after.difference(&before).count());
    html! {
        (table(&Differences::between(&context.snapshot, then)))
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

/// The teams whose rank would change.
pub fn moves(context: &RequestContext, then: &Snapshot) -> Markup {
    let [before, after] =
        [&*context.snapshot, then].map(|it| Board::new(it, Audience::Organiser, context.now));
    let ranks: HashMap<usize, usize> = before.rows.iter().map(|row| (row.team, row.rank)).collect();
    let moved: Vec<_> = after.rows.iter().filter(|row| ranks[&row.team] != row.rank).collect();
    html! {
        section #moves {
            @if moved.is_empty() { p.quiet { "No rank would change." } }
            @else { h2 { (count(moved.len(), "rank")) " would change" } }
            ul.plain { @for row in moved.iter().take(MOST_SHOWN) {
                li.row { bdi.grow { (after.teams[row.team].name) } (ranks[&row.team]) " → " (row.rank) }
            } }
        }
    }
}
