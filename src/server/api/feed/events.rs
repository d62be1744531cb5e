//! Events are the difference between what the API said last and what it says now, so a feed cannot
//! tell more than the API does.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde_json::{Value, json};
use sprague_contest::clics::ContestState;

use crate::api::objects::{ApiView, COLLECTIONS};
use crate::api::runs;
use crate::state::{Audience, Snapshot};
use crate::store::ServerStore;

pub struct FeedEvent {
    kind: String,
    id: Option<String>,
    /// As JSON, which takes far less memory than a `Value`.
    data: String,
}

impl FeedEvent {
    fn new(kind: &str, id: Option<&str>, data: &Value) -> Self {
        Self { kind: kind.to_owned(), id: id.map(str::to_owned), data: data.to_string() }
    }

    pub fn read(line: &str) -> Result<Self> {
        let event: Value = serde_json::from_str(line)?;
        Ok(Self::new(
            event["type"].as_str().unwrap_or_default(),
            event["id"].as_str(),
            &event["data"],
        ))
    }

    pub fn line(&self, token: Option<&str>) -> String {
        let (kind, id, data) = (json!(self.kind), json!(self.id), &self.data);
        let token = token.map(|token| format!(r#","token":"{token}""#)).unwrap_or_default();
        format!("{{\"type\":{kind},\"id\":{id},\"data\":{data}{token}}}\n")
    }

    fn is_deletion(&self) -> bool {
        self.data == "null"
    }

    pub fn is_of_team(&self) -> bool {
        self.kind == "teams"
    }

    /// Whether any of `events` takes back what earlier lines gave away. A judgement that is gone
    /// though it still counts has been hidden, and not replaced.
    pub fn any_withdraws(events: &[Self], snapshot: &Snapshot) -> bool {
        let ids = || snapshot.all_submissions().map(|entry| entry.judgement.id.to_string());
        let counted = LazyCell::new(|| ids().collect::<HashSet<_>>());
        events.iter().filter(|event| event.is_deletion()).any(|event| match &*event.kind {
            "judgements" => event.id.as_ref().is_some_and(|id| counted.contains(id)),
            kind => matches!(kind, "problems" | "teams" | "clarifications"),
        })
    }

    /// A judgement's runs are told after it, and deleted before it.
    pub async fn with_runs(self, store: &ServerStore, audience: Audience) -> Result<Vec<Self>> {
        let Some(id) = self.id.as_deref().filter(|_| self.kind == "judgements") else {
            return Ok(vec![self]);
        };
        let mut events = Vec::new();
        for run in runs::of(store, audience, id, &serde_json::from_str(&self.data)?).await? {
            let data = if self.is_deletion() { &Value::Null } else { &run };
            events.push(Self::new("runs", run["id"].as_str(), data));
        }
        events.insert(if self.is_deletion() { events.len() } else { 0 }, self);
        Ok(events)
    }
}

/// What a feed has said so far. Runs are left out, since they follow from their judgements.
#[derive(Default)]
pub struct SentObjects {
    /// By type and id.
    hashes: HashMap<(String, Option<String>), blake3::Hash>,
    pub has_ended: bool,
}

impl SentObjects {
    pub fn note(&mut self, event: &FeedEvent) {
        let key = (event.kind.clone(), event.id.clone());
        if event.kind == "state" {
            let state = serde_json::from_str::<ContestState>(&event.data);
            self.has_ended = state.is_ok_and(|state| state.end_of_updates.is_some());
        }
        if event.is_deletion() {
            self.hashes.remove(&key);
        } else if event.kind != "runs" {
            self.hashes.insert(key, blake3::hash(event.data.as_bytes()));
        }
    }

    /// What brings a reader from here to `view`.
    pub fn events_until(&self, view: &ApiView) -> Vec<FeedEvent> {
        let (mut events, mut gone) = (Vec::new(), self.hashes.clone());
        let mut tell = |kind: &str, id: Option<&str>, data: &Value| {
            let event = FeedEvent::new(kind, id, data);
            let before = gone.remove(&(event.kind.clone(), event.id.clone()));
            if before != Some(blake3::hash(event.data.as_bytes())) {
                events.push(event);
            }
        };
        // The start must come before any submission, and the end of updates after everything.
        let state = view.state();
        tell("contest", None, &view.contest());
        tell("state", None, &json!(ContestState { end_of_updates: None, ..state }));
        for (kind, _) in COLLECTIONS {
            for object in view.collection(kind).into_iter().flatten() {
                tell(kind, object["id"].as_str(), &object);
            }
        }
        for (kind, _) in COLLECTIONS.iter().rev() {
            let ids = gone.keys().filter(|key| key.0 == *kind).map(|key| key.1.as_deref());
            events.extend(ids.map(|id| FeedEvent::new(kind, id, &Value::Null)));
        }
        events.extend(state.end_of_updates.map(|_| FeedEvent::new("state", None, &json!(state))));
        events
    }
}
