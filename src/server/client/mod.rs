//! `sprague submit --server`: the JSON that it exchanges, the server's [`routes`] for that, and the
//! terminal's [`Connection`] to them.

mod connection;
pub(super) mod routes;
mod tokens;
mod unanswered;

use std::path::Path;

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use sprague_contest::outputs;
use sprague_judge::Judgement;
use sprague_judge::language::Languages;

pub use self::connection::Connection;
use super::http::limits;

/// With a `code` it joins, and otherwise it signs in.
#[derive(Serialize, Deserialize)]
pub struct SignIn {
    pub name: String,
    pub code: Option<String>,
    pub password: Option<String>,
}

/// A new session.
#[derive(Serialize, Deserialize)]
pub struct SignedIn {
    pub token: String,
}

/// A solution on its way to the server.
#[derive(Serialize, Deserialize)]
pub struct Submit {
    /// An id or a label.
    pub problem: String,
    pub language: Option<String>,
    pub file_name: String,
    /// In base64.
    pub source: String,
    #[serde(default)]
    pub samples: bool,
}

/// How far a submission has come.
#[derive(Serialize, Deserialize)]
pub struct SubmissionStatus {
    pub id: i64,
    pub problem: String,
    pub tested: usize,
    pub total: usize,
    pub result: Option<Judgement>,
}

impl Submit {
    pub fn read(
        problem: String,
        path: &Path,
        language: Option<String>,
        samples: bool,
    ) -> Result<Self> {
        let is_source = language.is_some() || Languages::load()?.of_file(path).is_ok();
        let (file_name, source) = outputs::read(path)?;
        let (fits, limit) = (source.len() as u64 <= limits::SOURCE.0, limits::SOURCE);
        ensure!(
            fits || !is_source,
            "{} is too large: a server takes up to {limit}",
            path.display()
        );
        let source = STANDARD.encode(source);
        Ok(Self { problem, language, file_name, source, samples })
    }
}
