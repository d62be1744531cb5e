//! Carries a request out once, however often it is sent.
//!
//! A request is a repeat if its sender, its address, its id and all that it says are the same. It
//! is then sent where the first was sent. One without an id is never a repeat.
//!
//! The receipt is stored after the route has answered. A route that would do harm if it ran twice
//! also stores it in its own transaction, so that no crash can come between the two.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use axum::Form;
use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::Method;
use axum::http::header::LOCATION;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{Reply, RequestContext};
use crate::state::lock;
use crate::store::Receipt;

/// Where a form has its id.
pub const ID_FIELD: &str = "request_id";
/// Where any other request has it.
pub const ID_HEADER: &str = "idempotency-key";

/// The requests that are being carried out, by fingerprint.
#[derive(Default)]
pub struct UnderWay(Mutex<HashMap<String, Weak<tokio::sync::Mutex<()>>>>);

impl UnderWay {
    /// Waits until no other copy of the request is being carried out.
    async fn lock(&self, fingerprint: &str) -> tokio::sync::OwnedMutexGuard<()> {
        let shared = {
            let mut requests = lock(&self.0);
            requests.retain(|_, request| request.strong_count() > 0);
            let shared = requests.get(fingerprint).and_then(Weak::upgrade).unwrap_or_default();
            requests.insert(fingerprint.to_owned(), Arc::downgrade(&shared));
            shared
        };
        shared.lock_owned().await
    }
}

impl RequestContext {
    /// For a route that is about to send its visitor to `location`.
    pub fn receipt(&self, location: &str) -> Option<Receipt> {
        Some(Receipt { fingerprint: self.fingerprint.clone()?, location: location.to_owned() })
    }
}

pub async fn once(mut context: RequestContext, request: Request, next: Next) -> Reply<Response> {
    if request.method() != Method::POST {
        return Ok(next.run(request).await);
    }
    let (mut parts, body) = request.into_parts();
    // The guard has read it already, within its limit.
    let body = axum::body::to_bytes(body, usize::MAX).await.map_err(anyhow::Error::from)?;
    let Some(fingerprint) = fingerprint(context.me()?.id, &parts, &body).await else {
        return Ok(next.run(Request::from_parts(parts, body.into())).await);
    };
    let app = context.app.clone();
    let _lock = app.under_way.lock(&fingerprint).await;
    if let Some(location) = app.state.store.location_after(&fingerprint).await? {
        return Ok(([("x-sprague-repeat", "1")], Redirect::to(&location)).into_response());
    }
    context.fingerprint = Some(fingerprint);
    parts.extensions.insert(context.clone());
    let response = next.run(Request::from_parts(parts, body.into())).await;
    let location = response.headers().get(LOCATION).and_then(|value| value.to_str().ok());
    if let Some(receipt) = location.and_then(|location| context.receipt(location))
        && let Err(error) = app.state.store.add_receipt(&receipt).await
    {
        tracing::warn!("cannot note that a request was carried out: {error:#}");
    }
    Ok(response)
}

/// `None` if the request has no id. The id is random and is not stored, so the fingerprint does not
/// give away a password.
async fn fingerprint(account: i64, parts: &Parts, body: &Bytes) -> Option<String> {
    let said = match parts.headers.get(ID_HEADER) {
        Some(id) => vec![(String::from_utf8_lossy(id.as_bytes()).into_owned(), body.clone())],
        None => {
            fields(parts, body).await.filter(|all| all.iter().any(|(name, _)| name == ID_FIELD))?
        }
    };
    let mut hasher = blake3::Hasher::new();
    hasher.update(format!("{account} {}", parts.uri).as_bytes());
    for part in said.iter().flat_map(|(name, value)| [name.as_bytes(), value]) {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    Some(hasher.finalize().to_string())
}

/// A browser picks a new boundary each time that it sends a file, so the body itself will not do.
async fn fields(parts: &Parts, body: &Bytes) -> Option<Vec<(String, Bytes)>> {
    let request = || Request::from_parts(parts.clone(), Body::from(body.clone()));
    let Ok(mut form) = Multipart::from_request(request(), &()).await else {
        let Form(fields) =
            Form::<Vec<(String, String)>>::from_request(request(), &()).await.ok()?;
        return Some(fields.into_iter().map(|(name, value)| (name, value.into())).collect());
    };
    let mut fields = Vec::new();
    while let Some(field) = form.next_field().await.ok()? {
        let name = [field.name()?, field.file_name().unwrap_or_default()].concat();
        fields.push((name, field.bytes().await.ok()?));
    }
    Some(fields)
}
