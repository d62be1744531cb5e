//! Runs one of the binary's own commands.

use std::ffi::OsStr;
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process};
use serde::de::DeserializeOwned;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, Command};

/// Is told to stop when it is dropped, so that it removes its temporary files.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It has an id only until it is waited for, so the id is never another process's.
        if let Some(id) = self.0.id().and_then(|id| Pid::from_raw(id as i32)) {
            let _ = kill_process(id, Signal::TERM);
        }
    }
}

/// Its standard output, and whether it exited with 0. Any status but 0 and 1 is an error.
pub async fn text(arguments: &[&OsStr]) -> Result<(String, bool)> {
    // This works even after an upgrade has replaced the file.
    let mut command = Command::new("/proc/self/exe");
    command.arg0("sprague").args(arguments).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = Running(command.spawn().context("cannot start sprague")?);
    let (mut out, mut err) = running.0.stdout.take().zip(running.0.stderr.take()).expect("pipes");
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    tokio::try_join!(out.read_to_end(&mut stdout), err.read_to_end(&mut stderr))?;
    let status = running.0.wait().await?;
    let [stdout, stderr] = [stdout, stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    if let Some(code @ (0 | 1)) = status.code() {
        return Ok((stdout, code == 0));
    }
    let document: serde_json::Value = serde_json::from_str(&stdout).unwrap_or_default();
    let told = document["message"].as_str().or(document["results"][0]["message"].as_str());
    match told.or(stderr.split_once("error: ").map(|(_, message)| message)) {
        Some(message) => bail!("{}", message.trim_end()),
        None => bail!("sprague ended with {status}: {}", stderr.trim_end()),
    }
}

pub async fn json<T: DeserializeOwned>(arguments: &[&OsStr]) -> Result<T> {
    let (stdout, _) = text(&[arguments, &["--format=json".as_ref()]].concat()).await?;
    Ok(serde_json::from_str(&stdout)?)
}
