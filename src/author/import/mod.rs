//! Receives problems from the Competitive Companion browser extension.

mod checker;
mod spec;
mod starter;

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, routing};
use sprague_base::units::Size;
use sprague_problem::CheckerChoice;
use tokio::net::TcpListener;
use tokio::sync::{Mutex, mpsc};

pub use self::spec::Imported;
pub use self::starter::Starter;

/// The extension posts each problem to all of these, so any one that is free will do.
const PORTS: [u16; 7] = [10043, 27121, 10045, 10042, 6174, 4244, 1327];
const MAX_POST: Size = Size::mib(4);
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub async fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = port {
        return bind(port).await.with_context(|| format!("cannot listen on port {port}"));
    }
    for port in PORTS {
        if let Ok(listener) = bind(port).await {
            return Ok(listener);
        }
    }
    anyhow::bail!(
        "other programs hold all of Competitive Companion's ports: add a custom port in its \
         options, and give it with --port"
    )
}

/// Writes each posted problem under `folder`, and tells `arrivals`, until that is closed.
pub async fn serve(
    listener: TcpListener,
    folder: PathBuf,
    checker: Option<CheckerChoice>,
    arrivals: mpsc::UnboundedSender<Result<Imported>>,
) -> Result<()> {
    let receiver = Receiver { folder: Mutex::new(folder), checker, arrivals: arrivals.clone() };
    let routes = Router::new()
        .route("/", routing::post(receive))
        .layer(DefaultBodyLimit::max(MAX_POST.0 as usize))
        .layer(middleware::from_fn(refuse_pages))
        .with_state(Arc::new(receiver));
    let closed = async move { arrivals.closed().await };
    Ok(axum::serve(listener, routes).with_graceful_shutdown(closed).await?)
}

struct Receiver {
    /// Locked so that two posts cannot race for one name.
    folder: Mutex<PathBuf>,
    checker: Option<CheckerChoice>,
    arrivals: mpsc::UnboundedSender<Result<Imported>>,
}

async fn receive(
    State(receiver): State<Arc<Receiver>>,
    Json(post): Json<spec::Post>,
) -> StatusCode {
    let imported = post.save(&receiver.folder.lock().await, receiver.checker.as_ref());
    let status = if imported.is_ok() { StatusCode::OK } else { StatusCode::INTERNAL_SERVER_ERROR };
    let _ = receiver.arrivals.send(imported);
    status
}

/// A browser names the page behind every post, and the host that the page believes it is calling.
async fn refuse_pages(headers: HeaderMap, request: Request, next: Next) -> Response {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let from_page = text(header::ORIGIN)
        .is_some_and(|origin| !EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme)));
    let host = text(header::HOST).and_then(|host| host.split(':').next());
    if from_page || !matches!(host, Some("localhost" | "127.0.0.1")) {
        return (StatusCode::FORBIDDEN, "web pages may not import problems\n").into_response();
    }
    next.run(request).await
}
