//! The event feed. Each audience has a log, which grows by the difference between what the API
//! said last and what it says now, so the feed cannot tell more than the API does.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Path, Query};
use axum::http::header::{CONTENT_TYPE, HeaderName};
use axum::response::IntoResponse;
use futures_util::stream;
use serde::Deserialize;
use serde_json::{Value, json};

use super::objects::{COLLECTIONS, View};
use crate::server::App;
use crate::server::http::limits::StreamPlace;
use crate::server::http::{Refusal, Reply, RequestContext, secrets};
use crate::server::state::{Audience, BoardVersion, lock};

const POLL: Duration = Duration::from_millis(500);
/// A newline goes out after this many polls without an event.
const QUIET_POLLS: u32 = 30;
const LINES_AT_ONCE: usize = 100;

pub struct Feeds([Mutex<Log>; 2]);

#[derive(Default)]
struct Log {
    /// Starts each token, so that one from another log or an earlier run is refused.
    name: String,
    version: Option<BoardVersion>,
    lines: Vec<Bytes>,
    /// By type and id, the hash of what was last said of an object.
    said: HashMap<(&'static str, Option<String>), blake3::Hash>,
    has_ended: bool,
}

impl Feeds {
    pub fn new() -> Self {
        let log = || Log { name: secrets::join_code(), ..Log::default() };
        Self([log().into(), log().into()])
    }
}

impl Log {
    fn catch_up(&mut self, view: &View) {
        let version = view.snapshot.version(view.audience, view.now);
        if self.has_ended || self.version.replace(version) == Some(version) {
            return;
        }
        let mut before = std::mem::take(&mut self.said);
        let mut tell = |log: &mut Self, kind, id: Option<String>, data: Value| {
            let (key, hash) = ((kind, id), blake3::hash(data.to_string().as_bytes()));
            if before.remove(&key) != Some(hash) {
                log.append(kind, key.1.as_deref(), &data);
            }
            log.said.insert(key, hash);
        };
        // The start must come before any submission, and the end of updates after everything.
        let state = view.state();
        tell(self, "contest", None, view.contest());
        tell(
            self,
            "state",
            None,
            json!(crate::contest::clics::State { end_of_updates: None, ..state }),
        );
        for (kind, _) in COLLECTIONS {
            for object in view.collection(kind).into_iter().flatten() {
                tell(self, kind, object["id"].as_str().map(str::to_owned), object);
            }
        }
        for (kind, _) in COLLECTIONS.iter().rev() {
            for (_, id) in before.keys().filter(|key| key.0 == *kind) {
                self.append(kind, id.as_deref(), &Value::Null);
            }
        }
        if state.end_of_updates.is_some() {
            self.append("state", None, &json!(state));
            self.has_ended = true;
        }
    }

    fn append(&mut self, kind: &str, id: Option<&str>, data: &Value) {
        let token = format!("{}-{}", self.name, self.lines.len() + 1);
        let event = json!({"type": kind, "id": id, "data": data, "token": token});
        self.lines.push(format!("{event}\n").into_bytes().into_boxed_slice().into());
    }

    fn position_after(&self, token: &str) -> Option<usize> {
        let position = token.strip_prefix(&self.name)?.strip_prefix('-')?.parse().ok()?;
        (position <= self.lines.len()).then_some(position)
    }
}

#[derive(Deserialize)]
pub struct Wanted {
    since_token: Option<String>,
    /// `false` ends the response at the present, for saving to a file.
    stream: Option<bool>,
}

struct Reader {
    app: Arc<App>,
    audience: Audience,
    position: usize,
    follows: bool,
    /// Whether it has caught up, and so waits before it looks again.
    rests: bool,
    _place: StreamPlace,
}

impl Reader {
    /// Runs `read` on the log, brought up to the present if the reader has reached its end.
    async fn with_log<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Log) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (app, position) = (self.app.clone(), self.position);
        let update = move |view: &View| {
            let mut log = lock(&app.feeds.0[view.audience as usize]);
            if position == 0 || position == log.lines.len() {
                log.catch_up(view);
            }
            read(&log)
        };
        View::new(&self.app, self.audience).in_turn(update).await
    }

    async fn next(&mut self) -> Option<Bytes> {
        for _ in 0..QUIET_POLLS {
            if self.rests && self.follows {
                tokio::time::sleep(POLL).await;
            }
            let from = self.position;
            let read = move |log: &Log| {
                let lines = log.lines[from..].iter().take(LINES_AT_ONCE).cloned();
                (lines.collect::<Vec<_>>(), log.has_ended)
            };
            let (lines, has_ended) = self.with_log(read).await.ok()?;
            self.position += lines.len();
            if !lines.is_empty() {
                self.rests = lines.len() < LINES_AT_ONCE;
                return Some(lines.concat().into());
            } else if has_ended || !self.follows {
                return None;
            }
            self.rests = true;
        }
        Some("\n".into())
    }
}

pub async fn event_feed(
    context: RequestContext,
    Path(contest): Path<String>,
    Query(wanted): Query<Wanted>,
) -> Reply<impl IntoResponse> {
    let audience = super::view(&context, &contest)?.audience;
    let _place = context.app.limits.stream(context.account_id())?;
    let follows = wanted.stream != Some(false);
    let mut reader =
        Reader { app: context.app, audience, position: 0, follows, rests: false, _place };
    if let Some(token) = wanted.since_token {
        let position = reader.with_log(move |log| log.position_after(&token)).await?;
        let unknown = "That token is unknown, or from before a restart. Read from the beginning.";
        reader.position = position.ok_or(Refusal::invalid(unknown))?;
    }
    let events = stream::unfold(reader, async |mut reader| {
        Some((Ok::<_, Infallible>(reader.next().await?), reader))
    });
    let unbuffered = (HeaderName::from_static("x-accel-buffering"), "no");
    Ok(([(CONTENT_TYPE, "application/x-ndjson"), unbuffered], Body::from_stream(events)))
}
