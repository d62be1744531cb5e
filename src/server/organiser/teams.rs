//! The teams, and help for one that has lost its way in or needs another name.

use std::sync::Arc;

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Redirect;
use maud::{Markup, html};

use crate::contest::store::Role;
use crate::contest::team_name;
use crate::server::http::{Refusal, Reply, RequestContext, limits};
use crate::server::pages::account::Credentials;
use crate::server::pages::layout::page;
use crate::server::pages::parts::{Paging, alert};
use crate::server::pages::submissions::Paged;
use crate::server::sign_in;

pub async fn show(context: RequestContext, Query(query): Query<Paged>) -> Markup {
    let mut teams: Vec<_> = context.snapshot.teams().collect();
    teams.sort_by_key(|team| &team.login);
    let paging = Paging::new(query.page, teams.len());
    let content = html! {
        h1 { "Teams" }
        p.quiet { "A new password signs the team out everywhere. A new name changes only what the scoreboard shows." }
        div #teams data-live="contest board" {
            @if teams.is_empty() { p.card.empty { "Nobody has joined yet." } } @else {
                ul.card.plain { @for team in teams.iter().skip(paging.range().start).take(Paging::ROWS) {
                    li id={ "account-" (team.id) } {
                        form.row method="post" action={ "/organiser/teams/" (team.id) } data-done="Saved." {
                            a.grow href={ "/organiser/submissions?team=" (team.id) } { bdi { (team.login) } }
                            input name="name" value=(team.name) required maxlength=(limits::NAME_CHARS)
                                aria-label={ "Name of " (team.login) };
                            input name="password" placeholder="New password" autocomplete="off"
                                aria-label={ "New password of " (team.login) };
                            button { "Save" }
                            (alert())
                        }
                    }
                } }
                (paging.links(""))
            }
        }
    };
    page(&context, "Teams", "/organiser/teams", content)
}

pub async fn edit(
    context: RequestContext,
    Path(id): Path<i64>,
    Form(form): Form<Credentials>,
) -> Reply<Redirect> {
    let team = context.snapshot.accounts.get(&id).filter(|account| account.role == Role::Team);
    let team = team.ok_or_else(Refusal::not_found)?;
    let name = team_name::tidy(&form.name).map_err(Refusal::invalid)?;
    if !form.password.is_empty() {
        sign_in::set_password(&context, id, form.password).await?;
    }
    if name != team.name {
        let mut change = context.app.state.change().await;
        context.app.state.store.rename_account(id, &name).await?;
        change.publish(|snapshot| {
            snapshot.accounts.entry(id).and_modify(|team| Arc::make_mut(team).name = name);
        });
    }
    Ok(Redirect::to("/organiser/teams"))
}
