//! Applies a feed's events in order, keeping the latest state of the objects that scoring needs.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail};
use jiff::{SignedDuration, Timestamp};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use sprague_base::verdict::Score;

use crate::{Style, clics};

#[derive(Deserialize)]
#[serde(expecting = "an event, with a `type` and `data`")]
pub struct FeedLine {
    #[serde(rename = "type")]
    kind: String,
    id: Option<String>,
    /// Only before version 2022-07, where `id` names the event and not the object.
    op: Option<String>,
    #[serde(default)]
    data: Value,
}

#[derive(Default)]
pub struct Objects {
    pub contest: Option<ContestObject>,
    pub state: clics::ContestState,
    pub judgement_types: Collection<JudgementType>,
    pub problems: Collection<ProblemObject>,
    pub groups: Collection<GroupObject>,
    pub teams: Collection<TeamObject>,
    pub submissions: Collection<SubmissionObject>,
    pub judgements: Collection<JudgementObject>,
}

impl Objects {
    pub fn apply(&mut self, event: FeedLine) -> Result<()> {
        match event.kind.as_str() {
            "contest" | "contests" if event.op.as_deref() == Some("delete") => self.contest = None,
            "contest" | "contests" => self.contest = serde_json::from_value(event.data)?,
            "state" => {
                self.state = serde_json::from_value::<Option<_>>(event.data)?.unwrap_or_default();
            }
            "judgement-types" => self.judgement_types.apply(event)?,
            "problems" => self.problems.apply(event)?,
            "groups" => self.groups.apply(event)?,
            "teams" => self.teams.apply(event)?,
            "submissions" => self.submissions.apply(event)?,
            "judgements" => self.judgements.apply(event)?,
            _ => {}
        }
        Ok(())
    }
}

/// Objects by id, each with a number that tells when it first appeared.
pub struct Collection<T> {
    objects: HashMap<String, (usize, T)>,
    arrivals: usize,
}

impl<T> Default for Collection<T> {
    fn default() -> Self {
        Self { objects: HashMap::new(), arrivals: 0 }
    }
}

impl<T: DeserializeOwned> Collection<T> {
    const MAX_OBJECTS: usize = 2_000_000;

    pub fn get(&self, id: &str) -> Option<&T> {
        self.objects.get(id).map(|(_, object)| object)
    }

    /// In order of first appearance.
    pub fn list(&self) -> Vec<(&str, &T)> {
        let mut all: Vec<_> = self.objects.iter().collect();
        all.sort_by_key(|(_, (arrival, _))| arrival);
        all.into_iter().map(|(id, (_, object))| (id.as_str(), object)).collect()
    }

    fn apply(&mut self, FeedLine { id, op, data, .. }: FeedLine) -> Result<()> {
        let id = id.filter(|_| op.is_none());
        match (data, id) {
            (data, _) if op.as_deref() == Some("delete") => {
                drop(self.objects.remove(id_of(&data)?))
            }
            (Value::Null, Some(id)) => drop(self.objects.remove(&id)),
            (Value::Null, None) => self.objects.clear(),
            (Value::Array(all), _) => {
                self.objects.clear();
                for data in all {
                    self.put(id_of(&data)?.into(), data)?;
                }
            }
            (data, id) => self.put(id_of(&data).map(Into::into).or_else(|e| id.ok_or(e))?, data)?,
        }
        Ok(())
    }

    fn put(&mut self, id: String, data: Value) -> Result<()> {
        if self.objects.len() == Self::MAX_OBJECTS {
            bail!("the feed is over the limit of {} objects of one type", Self::MAX_OBJECTS);
        }
        let object =
            serde_json::from_value(data).with_context(|| anyhow!("in the object `{id}`"))?;
        self.arrivals += 1;
        let arrival = self.objects.get(&id).map_or(self.arrivals, |(first, _)| *first);
        self.objects.insert(id, (arrival, object));
        Ok(())
    }
}

fn id_of(data: &Value) -> Result<&str> {
    data["id"].as_str().context("the object has no `id` that is a string")
}

#[derive(Clone, Copy)]
pub struct RelTime(pub SignedDuration);

impl<'de> Deserialize<'de> for RelTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        clics::parse_reltime(&String::deserialize(deserializer)?).map(Self).map_err(Error::custom)
    }
}

pub struct PenaltyTime(pub u32);

impl<'de> Deserialize<'de> for PenaltyTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Value::deserialize(deserializer)?.to_string();
        clics::parse_penalty(text.trim_matches('"')).map(Self).map_err(Error::custom)
    }
}

#[derive(Deserialize)]
pub struct ContestObject {
    pub name: Option<String>,
    pub start_time: Option<Timestamp>,
    pub duration: RelTime,
    pub scoreboard_freeze_duration: Option<RelTime>,
    pub scoreboard_type: Option<Style>,
    pub penalty_time: Option<PenaltyTime>,
    pub main_scoreboard_group_id: Option<String>,
}

#[derive(Deserialize)]
pub struct JudgementType {
    pub solved: bool,
    pub penalty: Option<bool>,
}

#[derive(Deserialize)]
pub struct ProblemObject {
    pub label: Option<String>,
    pub ordinal: Option<i64>,
    pub max_score: Option<Score>,
}

#[derive(Deserialize)]
pub struct GroupObject {
    pub hidden: Option<bool>,
}

#[derive(Deserialize)]
pub struct TeamObject {
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub hidden: Option<bool>,
    pub group_ids: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct SubmissionObject {
    /// The jury's own submissions have none.
    pub team_id: Option<String>,
    pub problem_id: String,
    pub time: Option<Timestamp>,
    pub contest_time: RelTime,
}

#[derive(Deserialize)]
pub struct JudgementObject {
    pub submission_id: String,
    pub judgement_type_id: Option<String>,
    pub score: Option<Score>,
    pub start_contest_time: Option<RelTime>,
    /// `valid` is DOMjudge's word for what later versions of CLICS call `current`.
    pub current: Option<bool>,
    pub valid: Option<bool>,
}
