//! Why a request was not carried out. The guard turns it into a page, or into JSON.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub type Reply<T = maud::Markup> = Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
    /// Is shown again to a browser without script, which may have forgotten it.
    pub typed: String,
}

/// Marks a refusal that is a page already.
#[derive(Clone)]
pub struct IsPage;

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), typed: String::new() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub fn unknown(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    /// Also stands for what exists but is someone else's.
    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is nothing here.")
    }
}

/// Refuses what the contest's present state does not allow.
pub fn ensure_that(allowed: bool, otherwise: impl Into<String>) -> Reply<()> {
    if allowed { Ok(()) } else { Err(Refusal::new(StatusCode::CONFLICT, otherwise)) }
}

/// The cause goes to the server's log, because it may name the database or a hidden test.
impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        tracing::warn!("a request failed: {error:#}");
        let message = "The server could not do that just now. Please try again.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}
