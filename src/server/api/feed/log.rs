//! One audience's feed, kept in the database. A line is stored before anyone is sent it.

use std::sync::Arc;

use anyhow::Result;
use serde_json::Value;

use super::events::{FeedEvent, SentObjects};
use crate::App;
use crate::api::objects::ApiView;
use crate::http::secrets;
use crate::state::{Audience, BoardVersion};
use crate::store::{FeedId, FeedPart, ServerStore};

/// A part ends after this many lines, but never between a judgement and its runs.
const PART_LINES: usize = 200;

pub struct Log {
    store: ServerStore,
    id: FeedId,
    audience: Audience,
    /// Starts each new token, so that a line of another feed, or one that a restored backup lacks,
    /// is not taken for the line that has its number here.
    mark: String,
    /// The mark of its first line, which changes only when the feed begins again.
    pub first_mark: String,
    lines: i64,
    said: SentObjects,
    version: Option<BoardVersion>,
}

impl Log {
    pub async fn load(app: &App, audience: Audience) -> Result<Self> {
        let id = FeedId { contest: app.state.snapshot().served.id, audience: audience as i64 };
        let (store, mut said, mut lines) = (app.state.store.clone(), SentObjects::default(), 0);
        let mark = secrets::join_code();
        let mut first_mark = mark.clone();
        while let Some(part) = store.feed_part_after(id, lines).await? {
            if lines == 0 {
                let first: Value =
                    serde_json::from_str(part.lines.lines().next().unwrap_or_default())?;
                let token = first["token"].as_str().unwrap_or_default();
                token.strip_suffix("-1").unwrap_or(token).clone_into(&mut first_mark);
            }
            for line in part.lines.lines() {
                said.note(&FeedEvent::read(line)?);
            }
            lines = part.last_line;
        }
        Ok(Self { store, id, audience, mark, first_mark, lines, said, version: None })
    }

    pub fn has_ended(&self) -> bool {
        self.said.has_ended
    }

    pub fn lines(&self) -> i64 {
        self.lines
    }

    /// Takes itself, since after a failure only the database knows what was added.
    pub async fn updated(self, app: &Arc<App>) -> Result<Self> {
        let version = |view: &ApiView| Some(view.snapshot.version(view.audience, view.now));
        let view = ApiView::new(app, self.audience);
        if self.version == version(&view) {
            return Ok(self);
        }
        let compare = move |view: &ApiView| {
            let events = self.said.events_until(view);
            let begins_again = match self.has_ended() {
                // Nothing may follow the end, but a team can still be renamed.
                true => events.iter().any(FeedEvent::is_of_team),
                // Anyone could still read it in the old lines.
                false => {
                    self.audience != Audience::Organiser
                        && FeedEvent::any_withdraws(&events, &view.snapshot)
                }
            };
            (events, begins_again, Self { version: version(view), ..self })
        };
        let (events, begins_again, mut log) = view.run_limited(compare).await?;
        if begins_again {
            log.store.clear_feed(log.id).await?;
            return Box::pin(Self::load(app, log.audience).await?.updated(app)).await;
        } else if log.has_ended() {
            return Ok(log);
        }
        let (mut events, mut part) = (events.into_iter().peekable(), Vec::new());
        while let Some(event) = events.next() {
            part.extend(event.with_runs(&log.store, log.audience).await?);
            if part.len() >= PART_LINES || events.peek().is_none() {
                log.append(std::mem::take(&mut part)).await?;
            }
        }
        Ok(log)
    }

    async fn append(&mut self, events: Vec<FeedEvent>) -> Result<()> {
        let mut lines = String::new();
        for event in events {
            self.lines += 1;
            self.said.note(&event);
            lines += &event.line(Some(&format!("{}-{}", self.mark, self.lines)));
        }
        self.store.add_feed_part(self.id, FeedPart { last_line: self.lines, lines }).await
    }

    /// Some of the lines that follow the first `line`, or none if there are no more.
    pub async fn after(&self, line: i64) -> Result<Vec<String>> {
        let part =
            if line < self.lines { self.store.feed_part_after(self.id, line).await? } else { None };
        let Some(FeedPart { last_line, lines }) = part else { return Ok(Vec::new()) };
        let mut lines: Vec<String> = lines.split_inclusive('\n').map(str::to_owned).collect();
        Ok(lines.split_off(lines.len().saturating_sub((last_line - line) as usize)))
    }

    /// The number of the line that has this token.
    pub async fn line_of(&self, token: &str) -> Result<Option<i64>> {
        let Some(number @ 1..) = token.rsplit('-').next().and_then(|it| it.parse().ok()) else {
            return Ok(None);
        };
        let has_it = |line: &String| {
            serde_json::from_str::<Value>(line).is_ok_and(|it| it["token"] == token)
        };
        Ok(self.after(number - 1).await?.first().is_some_and(has_it).then_some(number))
    }
}
