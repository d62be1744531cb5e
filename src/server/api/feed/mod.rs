//! The event feed. Each audience has a `Log`, which grows whenever a reader has reached its end.

mod events;
mod log;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Path, Query};
use axum::http::header::{CONTENT_TYPE, HeaderName};
use axum::response::IntoResponse;
use futures_util::stream;
use serde::Deserialize;
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};

use self::events::SentObjects;
use self::log::Log;
use super::objects::ApiView;
use crate::App;
use crate::http::limits::Place;
use crate::http::{Refusal, Reply, RequestContext};
use crate::state::Audience;

const POLL: Duration = Duration::from_millis(500);
/// A newline goes out after this many polls without an event.
const QUIET_POLLS: u32 = 30;

/// One reader reads at a time, so however many there are, each feed uses one connection to the database.
#[derive(Default)]
pub struct Feeds([Mutex<Option<Log>>; 2]);

#[derive(Deserialize)]
pub struct FeedQuery {
    since_token: Option<String>,
    /// `false` ends the response at the present, for saving to a file.
    stream: Option<bool>,
}

struct FeedReader {
    app: Arc<App>,
    audience: Audience,
    /// How many lines it has had.
    line: i64,
    /// That of the log which those lines came from.
    first_mark: String,
    follows: bool,
    /// Whether it has had all that there was, and so waits before it looks again.
    rests: bool,
    _place: Place,
}

impl FeedReader {
    async fn catch_up(&self) -> Result<()> {
        let (app, audience) = (self.app.clone(), self.audience);
        // A task of its own, or a reader who hangs up would have the log read again.
        tokio::spawn(async move {
            let mut held = app.feeds.0[audience as usize].lock().await;
            let log = match held.take() {
                Some(log) => log,
                None => Log::load(&app, audience).await?,
            };
            *held = Some(log.updated(&app).await?);
            Ok(())
        })
        .await?
    }

    async fn log(&self) -> Result<MappedMutexGuard<'_, Log>> {
        loop {
            let held = self.app.feeds.0[self.audience as usize].lock().await;
            if let Ok(log) = MutexGuard::try_map(held, Option::as_mut) {
                return Ok(log);
            }
            self.catch_up().await?;
        }
    }

    /// Some of the lines that it has not had. `None` once there will be no more.
    async fn read(&mut self) -> Result<Option<Vec<String>>> {
        if self.rests && self.follows {
            tokio::time::sleep(POLL).await;
            self.catch_up().await?;
        }
        let log = self.log().await?;
        if self.line > 0 && log.first_mark != self.first_mark {
            return Ok(None);
        }
        let first_mark = log.first_mark.clone();
        let (lines, length, has_ended) =
            (log.after(self.line).await?, log.lines(), log.has_ended());
        drop(log);
        self.first_mark = first_mark;
        self.line += lines.len() as i64;
        self.rests = self.line >= length;
        Ok((!lines.is_empty() || self.follows && !has_ended).then_some(lines))
    }

    async fn next(&mut self) -> Result<Option<String>> {
        for _ in 0..QUIET_POLLS {
            match self.read().await {
                Ok(Some(lines)) if lines.is_empty() => {}
                Err(error) if self.follows => {
                    tracing::debug!("an event feed waits for the database: {error:#}");
                    self.rests = true;
                }
                read => return Ok(read?.map(|lines| lines.concat())),
            }
        }
        Ok(Some("\n".into()))
    }
}

pub async fn event_feed(
    context: RequestContext,
    Path(contest): Path<String>,
    Query(wanted): Query<FeedQuery>,
) -> Reply<impl IntoResponse> {
    let audience = super::view(&context, &contest)?.audience;
    let _place = context.app.limits.stream(context.account_id())?;
    let follows = wanted.stream != Some(false);
    let mut reader = FeedReader {
        app: context.app,
        audience,
        line: 0,
        first_mark: String::new(),
        follows,
        rests: false,
        _place,
    };
    reader.catch_up().await?;
    if let Some(token) = wanted.since_token {
        let log = reader.log().await?;
        let (line, first_mark) = (log.line_of(&token).await?, log.first_mark.clone());
        drop(log);
        reader.first_mark = first_mark;
        reader.line =
            line.ok_or(Refusal::invalid("That token is unknown. Read from the beginning."))?;
    }
    let events = stream::try_unfold(reader, async |mut reader| {
        anyhow::Ok(reader.next().await?.map(|lines| (lines, reader)))
    });
    let unbuffered = (HeaderName::from_static("x-accel-buffering"), "no");
    Ok(([(CONTENT_TYPE, "application/x-ndjson"), unbuffered], Body::from_stream(events)))
}

/// The organiser's feed as if it began now. It is not stored, and so has no tokens.
pub async fn whole_feed(app: &Arc<App>) -> Result<Vec<u8>> {
    let view = ApiView::new(app, Audience::Organiser);
    let mut feed = String::new();
    for event in view.run_limited(|view| SentObjects::default().events_until(view)).await? {
        let events = event.with_runs(&app.state.store, Audience::Organiser).await?;
        feed.extend(events.iter().map(|event| event.line(None)));
    }
    Ok(feed.into_bytes())
}
