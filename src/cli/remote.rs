//! The client side of `sprague submit --server`.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::{eprint, eprintln, println};
use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Output, Status};
use crate::base::printable::{printable, printable_line};
use crate::base::terminal;
use crate::base::terminal::progress::count_to;
use crate::base::terminal::progress::spinner;
use crate::base::verdict::Verdict;
use crate::judge::Judgement;
use crate::judge::view::failure;
use crate::judge::view::judgement;
use crate::server::client::{self, SignIn, SignedIn, Submit};

/// While waiting for a verdict, the server may be away for this many tries, two seconds apart.
const RETRIES: usize = 30;

#[derive(clap::Args)]
#[group(id = "remote")]
pub struct Args {
    /// Submit to this contest server
    #[arg(long, value_name = "URL")]
    pub server: Option<String>,
    /// Sign in under this name, with a password that is asked for or in $SPRAGUE_PASSWORD
    #[arg(long, requires = "server")]
    pub name: Option<String>,
    /// Join the server's contest with this code, as a new team
    #[arg(long, requires = "server")]
    pub code: Option<String>,
    /// Try only the samples on the server, at no penalty
    #[arg(long, requires = "server")]
    pub samples: bool,
}

pub async fn submit(
    args: Args,
    problem: String,
    solution: PathBuf,
    language: Option<String>,
    output: Output,
) -> Result<Status> {
    tokio::task::spawn_blocking(move || {
        let source = read_source(&solution)?;
        let file_name = solution.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let asked = Submit { problem, language, file_name, source, samples: args.samples };
        let mut server = Server::new(args.server.as_deref().unwrap_or_default());
        let status = server.submit(&args, &asked)?;
        let (id, problem) = (status.id, status.problem.clone());
        let result = server.wait_for(status)?;
        match output.json() {
            true => {
                terminal::json(&json!({"problem": problem, "submission": id, "results": [result]}))?
            }
            false => print(&problem, id, result.clone()),
        }
        Ok(Status::of(result.verdict))
    })
    .await?
}

fn read_source(path: &Path) -> Result<String> {
    let unreadable = || format!("cannot read {}", path.display());
    let limit = crate::server::SOURCE_LIMIT;
    let size = path.metadata().with_context(unreadable)?.len();
    ensure!(size <= limit.0, "{} is too large: a server takes up to {limit}", path.display());
    Ok(STANDARD.encode(std::fs::read(path).with_context(unreadable)?))
}

fn print(problem: &str, id: i64, mut result: Judgement) {
    // Only the samples are measured for a contestant, and their peaks would mislead.
    result.tests.iter_mut().for_each(|test| test.memory_kib = 0);
    println!("{}", printable_line(&format!("{problem} · {} · submission {id}", result.solution)));
    let details = match result.first_failure() {
        _ if result.verdict == Verdict::CompileError => result.message.clone(),
        _ if result.verdict == Verdict::JudgeError => {
            "The judge failed. It costs you nothing.".into()
        }
        Some(test) => failure::details(test),
        None => String::new(),
    };
    if !details.trim().is_empty() {
        println!("\n{}", details.trim_matches('\n'));
    }
    if !result.groups.is_empty() {
        anstream::print!("\n{}", judgement::groups(&result));
    }
    println!("\n{}", judgement::summary(&result));
}

struct Server {
    url: String,
    token: String,
    agent: ureq::Agent,
}

/// The server's answer to a request that it did not carry out.
#[derive(Debug)]
struct Refused(u16, String);

impl std::fmt::Display for Refused {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "the server says: {}", self.1)
    }
}

impl std::error::Error for Refused {}

impl Server {
    fn new(url: &str) -> Self {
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
    fn call<T: DeserializeOwned>(&self, path: &str, body: Option<Value>) -> Result<T> {
        let (url, bearer) =
            (format!("{}/client/{path}", self.url), format!("Bearer {}", self.token));
        let sent = match body {
            Some(body) => self.agent.post(url).header("Authorization", bearer).send_json(body),
            None => self.agent.get(url).header("Authorization", bearer).call(),
        };
        let mut response = sent.with_context(|| format!("cannot reach {}", self.url))?;
        let status = response.status();
        let foreign =
            || anyhow!("{} does not answer as a Sprague server does ({status})", self.url);
        let answer: Value = response.body_mut().read_json().map_err(|_| foreign())?;
        match answer["message"].as_str().filter(|_| !status.is_success()) {
            Some(message) => Err(Refused(status.as_u16(), message.to_owned()).into()),
            None => serde_json::from_value(harmless(answer)).map_err(|_| foreign()),
        }
    }

    fn submit(&mut self, args: &Args, asked: &Submit) -> Result<client::Status> {
        let saved = saved_tokens().remove(&self.key(args.name.as_deref()));
        if let Some(token) = saved.filter(|_| args.name.is_some() || args.code.is_none()) {
            self.token = token;
            match self.call("submissions", Some(json!(asked))) {
                Err(error) if matches!(error.downcast_ref(), Some(Refused(401, _))) => {}
                answered => return answered,
            }
        }
        self.sign_in(args)?;
        self.call("submissions", Some(json!(asked)))
    }

    /// A token is saved under the server alone, as the latest used, and with its team's name.
    fn key(&self, name: Option<&str>) -> String {
        name.map_or(self.url.clone(), |name| format!("{} {}", self.url, name.to_lowercase()))
    }

    fn sign_in(&mut self, args: &Args) -> Result<()> {
        let mut password = std::env::var("SPRAGUE_PASSWORD").ok();
        let is_told = args.name.is_some() && (args.code.is_some() || password.is_some());
        if !is_told && !std::io::stdin().is_terminal() {
            bail!(
                "not signed in to {}: give --name and --code to join, or --name with the password \
                 in $SPRAGUE_PASSWORD",
                self.url
            );
        }
        let name = args.name.clone().map_or_else(ask_name, Ok)?;
        if args.code.is_none() && password.is_none() {
            eprintln!("Set a password on your account's page, or join as a new team with --code.");
            password = Some(rpassword::prompt_password("Password: ")?);
        }
        let keys = [self.key(None), self.key(Some(&name))];
        let asked = SignIn { name, code: args.code.clone(), password };
        self.token = self.call::<SignedIn>("sessions", Some(json!(asked)))?.token;
        let mut tokens = saved_tokens();
        tokens.extend(keys.map(|key| (key, self.token.clone())));
        save_tokens(&tokens).context("cannot remember the sign-in")
    }

    fn wait_for(&self, mut status: client::Status) -> Result<Judgement> {
        let (id, mut failures) = (status.id, 0);
        let bar = spinner(format!("submission {id} is saved; waiting for its verdict"));
        loop {
            if let Some(result) = status.result {
                return Ok(result);
            } else if status.total > 0 {
                count_to(&bar, status.total);
                bar.set_position(status.tested as u64);
            }
            match self.call(&format!("submissions/{id}?tested={}", status.tested), None) {
                Ok(newer) => (status, failures) = (newer, 0),
                Err(_) if failures < RETRIES => {
                    failures += 1;
                    std::thread::sleep(Duration::from_secs(2));
                }
                Err(error) => {
                    bail!("submission {id} is saved, but its verdict did not come: {error:#}")
                }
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

fn ask_name() -> Result<String> {
    eprint!("Name: ");
    Ok(std::io::stdin().lines().next().transpose()?.unwrap_or_default())
}

fn tokens_file() -> Result<PathBuf> {
    Ok(crate::contest::store::data_folder()?.join("servers.json"))
}

fn saved_tokens() -> BTreeMap<String, String> {
    let bytes = tokens_file().ok().and_then(|path| std::fs::read(path).ok());
    serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default()
}

fn save_tokens(tokens: &BTreeMap<String, String>) -> Result<()> {
    let path = tokens_file()?;
    let folder = path.parent().context("it has a folder")?;
    std::fs::create_dir_all(folder)?;
    // A temporary file is private from the start, and takes the old one's place whole.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec_pretty(tokens)?)?;
    file.persist(path)?;
    Ok(())
}
