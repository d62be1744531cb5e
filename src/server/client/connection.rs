//! A terminal's connection to a contest server. Its calls block.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sprague_base::printable::printable;
use sprague_base::terminal::style::warn;
use sprague_judge::Judgement;
use ureq::http::header::LOCATION;
use ureq::http::{Response, StatusCode};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::unanswered::RequestId;
use super::{SignIn, SignedIn, SubmissionStatus, Submit, tokens};
use crate::http::{limits, repeats};

/// Longer than the server holds back the answer to one who waits for a verdict.
const TIMEOUT: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_secs(2);
/// How often a submission or a sign-in is sent again when it gets no answer.
const RESENDS: usize = 2;
/// While waiting for a verdict, the server may be away for this many tries.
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
    #[error(
        "{0} has a certificate that this machine does not trust ({1}): add its authority to the \
             system's certificates, or name its file in $SSL_CERT_FILE"
    )]
    Untrusted(String, rustls::Error),
    #[error("{0} does not answer as a Sprague server does ({1})")]
    Foreign(String, StatusCode),
    #[error("the server says: {message}")]
    Refused { status: u16, message: String },
}

impl CallError {
    fn unreachable(url: &str, error: ureq::Error) -> Self {
        let cause = match &error {
            ureq::Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
            _ => None,
        };
        match cause {
            Some(cause @ rustls::Error::InvalidCertificate(_)) => {
                Self::Untrusted(url.to_owned(), cause.clone())
            }
            _ => Self::Unreachable(url.to_owned(), error),
        }
    }

    /// Whether the request may have been carried out all the same.
    fn leaves_doubt(&self) -> bool {
        match self {
            Self::Unreachable(..) => true,
            Self::Untrusted(..) => false,
            Self::Foreign(_, status) => status.is_server_error(),
            Self::Refused { status, .. } => *status >= 500,
        }
    }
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
            .tls_config(TlsConfig::builder().root_certs(authorities(&url)).build())
            .timeout_global(Some(TIMEOUT));
        Self { url, token: String::new(), agent: config.build().new_agent() }
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, CallError> {
        let request = self.agent.get(format!("{}{path}", self.url));
        self.read(request.header("Authorization", format!("Bearer {}", self.token)).call())
    }

    /// Sends `body` again while it is in doubt. `identity` is what makes two commands the same one.
    fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &Value,
        identity: &str,
    ) -> Result<T, CallError> {
        let url = format!("{}{path}", self.url);
        let (request_id, mut resends) = (RequestId::of(&format!("{url} {identity}")), 0);
        loop {
            let request = self.agent.post(&url).header(repeats::ID_HEADER, &request_id.id);
            let request = request.header("Authorization", format!("Bearer {}", self.token));
            // Outputs may be large, and the server gives a body this long to arrive.
            let request = request.config().timeout_global(Some(limits::BODY_TIME)).build();
            let sent = request.send_json(body);
            let answer = match sent.as_ref().ok().and_then(location_of_first) {
                Some(path) => self.get(path),
                None => self.read(sent),
            };
            let is_in_doubt = answer.as_ref().is_err_and(CallError::leaves_doubt);
            if !is_in_doubt || resends == RESENDS {
                // A refusal of this try says nothing of an earlier one.
                if answer.is_ok() || !(is_in_doubt || resends > 0 || request_id.is_old) {
                    request_id.answered();
                }
                return answer;
            }
            resends += 1;
            std::thread::sleep(PAUSE);
        }
    }

    fn read<T: DeserializeOwned>(
        &self,
        sent: Result<Response<ureq::Body>, ureq::Error>,
    ) -> Result<T, CallError> {
        let unreachable = |error| CallError::unreachable(&self.url, error);
        let mut response = sent.map_err(unreachable)?;
        let (status, body) = (response.status(), response.body_mut().read_to_vec());
        let foreign = || CallError::Foreign(self.url.clone(), status);
        let answer: Value =
            serde_json::from_slice(&body.map_err(unreachable)?).map_err(|_| foreign())?;
        match answer["message"].as_str().filter(|_| !status.is_success()) {
            Some(message) => {
                Err(CallError::Refused { status: status.as_u16(), message: message.to_owned() })
            }
            None => serde_json::from_value(printable_json(answer)).map_err(|_| foreign()),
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
    ) -> Result<SubmissionStatus> {
        let body = json!(asked);
        let send = |server: &Self| server.post("/client/submissions", &body, &body.to_string());
        if !self.token.is_empty() {
            match send(self) {
                Err(CallError::Refused { status: 401, .. }) => {}
                answered => return answered.map_err(advise),
            }
        }
        self.sign_in(&credentials(&self.url)?)?;
        send(self).map_err(advise)
    }

    /// A token is saved under the server alone, as the latest used, and with its team's name.
    fn key(&self, name: Option<&str>) -> String {
        name.map_or(self.url.clone(), |name| format!("{} {}", self.url, name.to_lowercase()))
    }

    fn sign_in(&mut self, asked: &SignIn) -> Result<()> {
        let answer =
            self.post::<SignedIn>("/client/sessions", &json!(asked), &asked.name.to_lowercase());
        self.token = answer.map_err(advise)?.token;
        let mut saved = tokens::load();
        saved.extend([None, Some(&*asked.name)].map(|name| (self.key(name), self.token.clone())));
        tokens::save(&saved).context("cannot remember the sign-in")
    }

    pub fn wait_for(
        &self,
        mut status: SubmissionStatus,
        on_progress: impl Fn(&SubmissionStatus),
    ) -> Result<Judgement> {
        let (id, mut failures) = (status.id, 0);
        loop {
            if let Some(result) = status.result {
                return Ok(result);
            }
            on_progress(&status);
            match self.get(&format!("/client/submissions/{id}?tested={}", status.tested)) {
                Ok(newer) => (status, failures) = (newer, 0),
                Err(_) if failures < RETRIES => {
                    failures += 1;
                    std::thread::sleep(PAUSE);
                }
                Err(error) => bail!(
                    "submission {id} is saved, but its verdict did not come: {:#}",
                    anyhow::Error::from(error)
                ),
            }
        }
    }
}

/// Those that the system trusts, or on a system that has none, the public ones that are built in.
fn authorities(url: &str) -> RootCerts {
    let found =
        url.to_lowercase().starts_with("https:").then(rustls_native_certs::load_native_certs);
    let found = found.unwrap_or_default();
    found.errors.iter().for_each(warn);
    let found: Vec<_> = found.certs.iter().map(|it| Certificate::from_der(it).to_owned()).collect();
    if found.is_empty() { RootCerts::WebPki } else { RootCerts::new_with_certs(&found) }
}

/// Where the result of a request is, if this was a repeat of it.
fn location_of_first(response: &Response<ureq::Body>) -> Option<&str> {
    let location = response.headers().get(LOCATION)?.to_str().ok()?;
    (response.status() == StatusCode::SEE_OTHER && location.starts_with("/client/"))
        .then_some(location)
}

fn advise(error: CallError) -> anyhow::Error {
    match error.leaves_doubt() {
        true => {
            anyhow!("{:#}\nIt is safe to run this command again: it counts once.", anyhow!(error))
        }
        false => error.into(),
    }
}

/// A server's text must not drive the terminal.
fn printable_json(value: Value) -> Value {
    match value {
        Value::String(text) => printable(&text).into(),
        Value::Array(items) => items.into_iter().map(printable_json).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, it)| (key, printable_json(it))).collect()
        }
        other => other,
    }
}
