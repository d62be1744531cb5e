//! The checks before every route, and the headers after it.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{IsPage, Refusal, Reply, RequestContext, limits};
use crate::{App, pages, sign_in};

/// Scripts come only from our own file, whatever gets into a page. MathML needs style attributes.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    style-src-attr 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; form-action 'self'; \
    base-uri 'none'; frame-ancestors 'none'";

pub async fn guard(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let mut context = RequestContext::new(app, peer, request.headers());
    let section = request.uri().path().split('/').nth(1);
    let (is_api, is_client) = (section == Some("api"), section == Some("client"));
    // Our script sends this with a form, so that it can show a refusal beside what was typed.
    let is_script = request.headers().contains_key("x-sprague-form");
    let reads = matches!(*request.method(), Method::GET | Method::HEAD);

    let answered = if reads {
        read(&mut context, is_api, request, next).await
    } else {
        write(&context, request, next).await
    };
    let mut response = answered.into_response();
    let is_refusal = response.status().is_client_error() || response.status().is_server_error();
    if is_refusal && response.extensions().get::<IsPage>().is_none() {
        let refusal = refusal_in(response).await;
        let status = refusal.status;
        response = if is_api || is_client || is_script {
            let body = serde_json::json!({"code": status.as_u16(), "message": refusal.message});
            (status, Json(body)).into_response()
        } else if reads && status == StatusCode::UNAUTHORIZED {
            Redirect::to("/").into_response()
        } else {
            (status, pages::refusal(&context, &refusal)).into_response()
        };
    } else if is_script && response.status() == StatusCode::SEE_OTHER {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    add_headers(&mut response, is_api);
    response
}

async fn read(
    context: &mut RequestContext,
    is_api: bool,
    mut request: Request,
    next: Next,
) -> Reply<Response> {
    // A browser repeats Basic credentials for any site that asks, so they only ever read the API.
    if is_api && let Some(account) = sign_in::by_basic_auth(context, request.headers()).await? {
        context.account = Some(account);
    }
    request.extensions_mut().insert(context.clone());
    Ok(next.run(request).await)
}

async fn write(context: &RequestContext, request: Request, next: Next) -> Reply<Response> {
    if is_cross_site(request.headers()) {
        return Err(Refusal::forbidden("This form was sent from another site."));
    }
    let (mut parts, body) = request.into_parts();
    let may_be_outputs = parts.uri.path().ends_with("/submissions")
        && context.problems().iter().any(|problem| problem.model.mode.is_submit_answer());
    let (limit, _place) = match context.account_id() {
        None => (limits::STRANGERS_BODY, None),
        me if may_be_outputs => (limits::OUTPUTS_BODY, Some(context.app.limits.upload(me)?)),
        Some(_) => (limits::BODY, None),
    };
    let body = tokio::time::timeout(limits::BODY_TIME, to_bytes(body, limit.0 as usize)).await;
    let body =
        body.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "That took too long."))?;
    let body = body.map_err(|_| {
        let message = match context.account {
            Some(_) if may_be_outputs => {
                format!("That is too large. Outputs may be up to {}: zip them.", limits::OUTPUTS)
            }
            Some(_) => format!("That is too large. A source may be up to {}.", limits::SOURCE),
            None => "That is too large for someone who is not signed in.".to_owned(),
        };
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    })?;
    // A submission's time is when its last byte came, or one could be held open past the end.
    let state = &context.app.state;
    parts.extensions.insert(context.clone().refreshed());

    // A task of its own, so that a visitor who hangs up cannot leave a change half made.
    let handled = tokio::spawn(next.run(Request::from_parts(parts, Body::from(body)))).await;
    let response = handled.map_err(anyhow::Error::from);
    if !response.as_ref().is_ok_and(|response| !response.status().is_server_error()) {
        state.mark_stale();
    }
    Ok(response?)
}

/// Browsers say where a form came from. What says nothing is no browser, and has no cookie to abuse.
fn is_cross_site(headers: &HeaderMap) -> bool {
    if let Some(site) = headers.get("sec-fetch-site") {
        return site != "same-origin" && site != "none";
    }
    let Some(origin) = headers.get(header::ORIGIN) else { return false };
    let host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    host.is_none_or(|host| headers.get(header::HOST).is_none_or(|ours| ours != host))
}

/// Ours as it is; axum's own from its text.
async fn refusal_in(response: Response) -> Refusal {
    let (mut parts, body) = response.into_parts();
    if let Some(refusal) = parts.extensions.remove() {
        return refusal;
    }
    match to_bytes(body, 1000).await {
        Ok(text) if !text.is_empty() => Refusal::new(parts.status, String::from_utf8_lossy(&text)),
        _ => Refusal::new(parts.status, parts.status.canonical_reason().unwrap_or_default()),
    }
}

fn add_headers(response: &mut Response, is_api: bool) {
    let challenge = is_api && response.status() == StatusCode::UNAUTHORIZED;
    let defaults = [
        (header::CONTENT_SECURITY_POLICY, POLICY, true),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff", true),
        (header::REFERRER_POLICY, "same-origin", true),
        (header::CACHE_CONTROL, "no-store", true),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*", is_api),
        (header::WWW_AUTHENTICATE, "Basic realm=\"Sprague\", charset=\"UTF-8\"", challenge),
    ];
    for (name, value, _) in defaults.into_iter().filter(|default| default.2) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
}

pub async fn members_only(
    context: RequestContext,
    request: Request,
    next: Next,
) -> Reply<Response> {
    context.me()?;
    Ok(next.run(request).await)
}

pub async fn organiser_only(
    context: RequestContext,
    request: Request,
    next: Next,
) -> Reply<Response> {
    context.me()?;
    if !context.is_organiser() {
        return Err(Refusal::forbidden("This is for the organiser."));
    }
    Ok(next.run(request).await)
}
