//! The teams: their names, their passwords, their own clocks, and whether they are ranked.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::terminal::count;
use sprague_contest::store::Purpose;
use sprague_contest::team_name;

use super::extra_time;
use crate::http::{Refusal, Reply, RequestContext, ensure_that, limits};
use crate::pages::account::Credentials;
use crate::pages::layout::page;
use crate::pages::parts::{Paging, action, alert, when};
use crate::pages::submissions::PageQuery;
use crate::sign_in;
use crate::state::{Phase, Snapshot, names_of};
use crate::store::{Account, AccountRole, TeamStatus};

pub const HERE: &str = "/organiser/teams";

/// Each status that takes a team off the scoreboard, with its button and what else it does.
const SANCTIONS: [(TeamStatus, &str, &str); 3] = [
    (TeamStatus::Hidden, "Hide", "It can still submit."),
    (TeamStatus::Disqualified, "Disqualify", "It can no longer submit."),
    (TeamStatus::Removed, "Remove", "It can no longer sign in."),
];

pub async fn show(context: RequestContext, Query(query): Query<PageQuery>) -> Markup {
    let mut teams: Vec<_> = context.snapshot.all_teams().collect();
    teams.sort_by(|a, b| natord::compare(&a.login, &b.login));
    let paging = Paging::new(query.page, teams.len());
    let content = html! {
        h1 { "Teams" }
        p.quiet {
            "A new password signs the team out everywhere. A team that is renamed signs in by either name. "
            "A team that is hidden, disqualified or removed keeps its submissions, and can be restored."
        }
        div #teams data-live="contest board" {
            @if teams.is_empty() { p.card.empty { "Nobody has joined yet." } } @else {
                ul.card.plain { @for team in teams.iter().skip(paging.range().start).take(Paging::ROWS) {
                    li.row id={ "account-" (team.id) } { (row(&context, team)) }
                } }
                (paging.links(""))
            }
        }
    };
    page(&context, "Teams", HERE, content)
}

fn row(context: &RequestContext, team: &Account) -> Markup {
    let (snapshot, address) = (&context.snapshot, format!("{HERE}/{}", team.id));
    let set = |status: TeamStatus| format!("{address}/status/{}", status.text());
    let own_time = snapshot.terms().personal_ms.map(|_| snapshot.time_of(team));
    html! {
        div.row.grow {
            a href={ "/organiser/submissions?team=" (team.id) } { bdi { (team.login) } }
            @if team.status != TeamStatus::Active { span.verdict.odd { (team.status.text()) } }
            @match &own_time {
                Some(Some(own)) if context.now < own.end => span.quiet { "started at " (when(context, own.start)) },
                Some(Some(_)) => span.quiet { "time is up" },
                Some(None) => span.quiet { "not started" },
                None => {},
            }
            @if !snapshot.are_results_out() {
                a.extra href=(extra_time::address(team.id)) {
                    @if team.extra_ms > 0 { (count(team.extra_ms as usize / 60_000, "extra minute")) } @else { "Extra time…" }
                }
            }
        }
        form.row method="post" action=(address) data-done="Saved." {
            input name="name" value=(team.name) required maxlength=(limits::NAME_CHARS)
                aria-label={ "Name of " (team.login) };
            input name="password" placeholder="New password" autocomplete="off" size="14"
                aria-label={ "New password of " (team.login) };
            button { "Save" }
            (alert())
        }
        @if !snapshot.is_final() { div.row.sanctions {
            @if team.status == TeamStatus::Active {
                @for (status, verb, effect) in SANCTIONS {
                    @let question = format!("{verb} {}? It leaves the scoreboard. {effect}", team.name);
                    (action(&set(status), "", verb, Some(&question)))
                }
            } @else {
                (action(&set(TeamStatus::Active), "", "Restore", None))
            }
            @if own_time.flatten().is_some() && context.phase() == Phase::Running {
                @let question = format!("Let {} start again, with all of its time?", team.name);
                (action(&format!("{address}/reset-clock"), "", "Reset clock", Some(&question)))
            }
        } }
    }
}

pub fn team(snapshot: &Snapshot, id: i64) -> Reply<&Account> {
    let account = snapshot.accounts.get(&id).filter(|account| account.role == AccountRole::Team);
    Ok(account.ok_or_else(Refusal::not_found)?)
}

pub async fn edit(
    context: RequestContext,
    Path(id): Path<i64>,
    Form(form): Form<Credentials>,
) -> Reply<Redirect> {
    if !form.password.is_empty() {
        sign_in::ensure_fit_password(&form.password)?;
    }
    if team_name::single_spaced(&form.name) != team(&context.snapshot, id)?.name {
        rename(&context, id, team_name::tidy(&form.name).map_err(Refusal::invalid)?).await?;
    }
    if !form.password.is_empty() {
        sign_in::set_password(&context, id, form.password).await?;
    }
    Ok(Redirect::to(HERE))
}

async fn rename(context: &RequestContext, id: i64, name: String) -> Reply<()> {
    let mut change = context.app.state.change().await;
    let others = names_of(change.accounts.values().filter(|other| other.id != id));
    let owner = others.like(&name).map(|&other| change.name_of(other));
    ensure_that(
        owner.is_none(),
        format!("That is too like the name {}.", owner.unwrap_or_default()),
    )?;
    context.app.state.store.rename_account(id, &name).await?;
    change.publish(|snapshot| snapshot.edit_account(id, |team| team.name = name));
    Ok(())
}

#[derive(Deserialize)]
pub struct NewStatus {
    id: i64,
    status: String,
}

pub async fn set_status(
    context: RequestContext,
    Path(NewStatus { id, status }): Path<NewStatus>,
) -> Reply<Redirect> {
    let status = TeamStatus::try_from(status).map_err(|_| Refusal::not_found())?;
    let mut change = context.app.state.change().await;
    team(&change, id)?;
    ensure_that(!change.is_final(), "The results are final.")?;
    context.app.state.store.set_status(id, status).await?;
    change.publish(|snapshot| snapshot.edit_account(id, |team| team.status = status));
    Ok(Redirect::to(HERE))
}

/// For a team that started its clock by mistake.
pub async fn reset_clock(context: RequestContext, Path(id): Path<i64>) -> Reply<Redirect> {
    let mut change = context.app.state.change().await;
    team(&change, id)?;
    ensure_that(!change.is_final(), "The results are final.")?;
    let has_submitted =
        change.submissions_of(id).any(|entry| entry.submission.purpose == Purpose::Score);
    ensure_that(!has_submitted, "This team has submitted, so its clock cannot be reset.")?;
    context.app.state.store.set_started_at(id, None).await?;
    change.publish(|snapshot| snapshot.edit_account(id, |team| team.started_at = None));
    Ok(Redirect::to(HERE))
}
