//! A terminal's connection to a contest server. Its calls block.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{SignIn, SignedIn, Status, Submit, tokens};
use crate::base::printable::printable;
use crate::judge::Judgement;

/// While waiting for a verdict, the server may be away for this many tries, two seconds apart.
const RETRIES: usize = 30;

/// One server, and the session in use there.
pub struct Connection {
    url: String,
    token: String,
    agent: ureq::Agent,
}

#[derive(Debug, thiserror::Error)]
enum CallError {
    #[error("cannot reach {0}")]
    Unreachable(String, #[source] ureq::Error),
    #[error("{0} does not answer as a Sprague server does ({1})")]
    Foreign(String, ureq::http::StatusCode),
    #[error("the server says: {message}")]
    Refused { status: u16, message: String },
}

impl Connection {
    pub fn new(url: &str) -> Self {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let url = format!("{scheme}{}", url.trim_end_matches('/'));
        // The database driver brings `ring`, which spares building a second library of ciphers.
        #[expect(deprecated, reason = "it lacks only post-quantum key exchange")]
        let _already_set = rustls::crypto::ring::default_provider().install_default();
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(Duration::from_secs(60)));
        Self { url, token: String::new(), agent: config.build().new_agent() }
    }

    /// Posts `body` if there is one.
    fn call<T: DeserializeOwned>(&self, path: &str, body: Option<Value>) -> Result<T, CallError> {
        let (url, bearer) =
            (format!("{}/client/{path}", self.url), format!("Bearer {}", self.token));
        let sent = match body {
            Some(body) => self.agent.post(url).header("Authorization", bearer).send_json(body),
            None => self.agent.get(url).header("Authorization", bearer).call(),
        };
        let mut response = sent.map_err(|error| CallError::Unreachable(self.url.clone(), error))?;
        let status = response.status();
        let foreign = || CallError::Foreign(self.url.clone(), status);
        let answer: Value = response.body_mut().read_json().map_err(|_| foreign())?;
        match answer["message"].as_str().filter(|_| !status.is_success()) {
            Some(message) => {
                Err(CallError::Refused { status: status.as_u16(), message: message.to_owned() })
            }
            None => serde_json::from_value(harmless(answer)).map_err(|_| foreign()),
        }
    }

    /// Takes up the saved session of the team `name`, or else the one that was last opened.
    pub fn resume(&mut self, name: Option<&str>) {
        self.token = tokens::load().remove(&self.key(name)).unwrap_or_default();
    }

    /// Signs in with `credentials` if there is no session, or if it has ended.
    pub fn submit(
        &mut self,
        asked: &Submit,
        credentials: impl FnOnce(&str) -> Result<SignIn>,
    ) -> Result<Status> {
        if !self.token.is_empty() {
            match self.call("submissions", Some(json!(asked))) {
                Err(CallError::Refused { status: 401, .. }) => {}
                answered => return Ok(answered?),
            }
        }
        self.sign_in(&credentials(&self.url)?)?;
        Ok(self.call("submissions", Some(json!(asked)))?)
    }

    /// A token is saved under the server alone, as the latest used, and with its team's name.
    fn key(&self, name: Option<&str>) -> String {
        name.map_or(self.url.clone(), |name| format!("{} {}", self.url, name.to_lowercase()))
    }

    fn sign_in(&mut self, asked: &SignIn) -> Result<()> {
        self.token = self.call::<SignedIn>("sessions", Some(json!(asked)))?.token;
        let mut saved = tokens::load();
        saved.extend([None, Some(&*asked.name)].map(|name| (self.key(name), self.token.clone())));
        tokens::save(&saved).context("cannot remember the sign-in")
    }

    pub fn wait_for(&self, mut status: Status, on_progress: impl Fn(&Status)) -> Result<Judgement> {
        let (id, mut failures) = (status.id, 0);
        loop {
            if let Some(result) = status.result {
                return Ok(result);
            }
            on_progress(&status);
            match self.call(&format!("submissions/{id}?tested={}", status.tested), None) {
                Ok(newer) => (status, failures) = (newer, 0),
                Err(_) if failures < RETRIES => {
                    failures += 1;
                    std::thread::sleep(Duration::from_secs(2));
                }
                Err(error) => bail!(
                    "submission {id} is saved, but its verdict did not come: {:#}",
                    anyhow::Error::from(error)
                ),
            }
        }
    }
}

/// A server's text must not drive the terminal.
fn harmless(value: Value) -> Value {
    match value {
        Value::String(text) => printable(&text).into(),
        Value::Array(items) => items.into_iter().map(harmless).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, it)| (key, harmless(it))).collect(),
        other => other,
    }
}
