//! Joining, signing in and out, and one's own password.

use axum::Form;
use axum::extract::Query;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::page;
use super::parts::{action, alert};
use crate::http::{Reply, RequestContext, limits, secrets};
use crate::sign_in;

/// Stands for the id of a request to join, because it is still the same after a reload.
const BROWSER_COOKIE: &str = "sprague.browser";

type Entered = Reply<(CookieJar, Redirect)>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Credentials {
    pub name: String,
    pub code: String,
    pub password: String,
    request_id: Option<String>,
}

#[derive(Deserialize)]
pub struct LinkQuery {
    key: String,
    request_id: Option<String>,
}

pub fn welcome(context: &RequestContext, mut cookies: CookieJar) -> Response {
    let can_join = context.snapshot.served.settings.join_code.is_some();
    let sign_in = html! {
        form #sign-in method="post" action="/sign-in" {
            label { "Name" input name="name" required autocomplete="username" autofocus[!can_join]; }
            label {
                "Password"
                input name="password" type="password" required autocomplete="current-password";
            }
            (alert())
            button.primary[!can_join] { "Sign in" }
        }
    };
    let content = html! {
        section.card.narrow {
            h1 { (context.snapshot.served.name) }
            @if can_join {
                p.quiet { "Choose the name that the scoreboard will show, and enter the organiser's code." }
                form #join method="post" action="/join" {
                    label {
                        "Name"
                        input name="name" required maxlength=(limits::NAME_CHARS)
                            autocomplete="nickname" autofocus;
                    }
                    label {
                        "Join code"
                        input.code name="code" required autocomplete="off" spellcheck="false"
                            autocapitalize="characters" placeholder="XXXX-XXXX";
                    }
                    (alert())
                    button.primary { "Join the contest" }
                }
                details { summary { "I have a password" } (sign_in) }
            } @else {
                p.quiet { "Sign in with the account that the organiser gave you." }
                (sign_in)
            }
        }
    };
    if can_join && cookies.get(BROWSER_COOKIE).is_none() {
        let cookie = Cookie::build((BROWSER_COOKIE, secrets::token())).http_only(true);
        cookies = cookies.add(cookie.same_site(SameSite::Lax).secure(context.secure));
    }
    (cookies, page(context, "Welcome", "/", content)).into_response()
}

pub async fn join(
    context: RequestContext,
    cookies: CookieJar,
    Form(form): Form<Credentials>,
) -> Entered {
    let id = cookies.get(BROWSER_COOKIE).map(Cookie::value).or(form.request_id.as_deref());
    let token = sign_in::join(&context, &form.name, &form.code, id).await?;
    Ok((context.cookie(token), Redirect::to("/")))
}

pub async fn sign_in(context: RequestContext, Form(form): Form<Credentials>) -> Entered {
    Ok((
        context.cookie(sign_in::sign_in(&context, &form.name, &form.password).await?),
        Redirect::to("/"),
    ))
}

pub async fn sign_out(context: RequestContext) -> Entered {
    if context.account.is_some() {
        sign_in::sign_out(&context).await?;
    }
    Ok((context.cookie(String::new()), Redirect::to("/")))
}

/// Asks for a click, so that a chat program's preview of the link does not use it up.
pub async fn link(
    context: RequestContext,
    Query(LinkQuery { key, .. }): Query<LinkQuery>,
) -> Markup {
    let content = html! {
        section.card.narrow {
            h1 { "Run the contest" }
            p.quiet { "This link signs one browser in as the organiser, and then stops working." }
            form method="post" action="/organiser/enter" {
                input type="hidden" name="key" value=(key);
                (alert())
                button.primary autofocus { "Sign in as the organiser" }
            }
        }
    };
    page(&context, "Organiser", "", content)
}

pub async fn use_link(context: RequestContext, Form(link): Form<LinkQuery>) -> Entered {
    let token = sign_in::by_link(&context, &link.key, link.request_id.as_deref()).await?;
    Ok((context.cookie(token), Redirect::to("/organiser")))
}

pub async fn show(context: RequestContext) -> Reply {
    let me = context.me()?;
    let content = html! {
        section #account .card.narrow data-live="contest" {
            h1 { bdi { (me.name) } }
            p.quiet {
                @if me.password_hash.is_some() { "Your password is set. It lets you" }
                @else { "You have no password yet. Set one to" }
                " sign in as " b { bdi { (me.login) } } " on another device, or from a terminal with "
                code { "sprague submit --server" } "."
            }
            form method="post" action="/account/password" data-done="Saved. Your other devices are signed out." {
                label {
                    "New password"
                    input name="password" type="password" required autocomplete="new-password"
                        minlength=(limits::PASSWORD_CHARS.start());
                }
                (alert())
                button.primary { "Set the password" }
            }
            hr;
            p.quiet { "Signing out removes your drafts from this browser." }
            @let warning = "You have no password, so you cannot sign in again by yourself. Sign out?";
            (action("/sign-out", "", "Sign out", me.password_hash.is_none().then_some(warning)))
        }
    };
    Ok(page(&context, "Account", "/account", content))
}

pub async fn set_password(
    context: RequestContext,
    Form(form): Form<Credentials>,
) -> Reply<Redirect> {
    let me = context.me()?.id;
    context.app.limits.writes.spend(me)?;
    sign_in::set_password(&context, me, form.password).await?;
    Ok(Redirect::to("/account"))
}
