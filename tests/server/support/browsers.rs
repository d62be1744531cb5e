//! Headless Chromium and Firefox, each through its WebDriver program.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use fantoccini::ClientBuilder;
use hyper_util::client::legacy::connect::HttpConnector;
use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{Process, Window};
use crate::harness::have;

pub struct Chrome(Driver);

/// Has room for one window.
pub struct Firefox(Driver);

struct Driver {
    process: Process,
    port: u16,
    runtime: Runtime,
    scratch: TempDir,
}

impl Chrome {
    pub fn start() -> Option<Self> {
        (have("chromium") && have("chromedriver")).then_some(())?;
        Some(Self(Driver::start("chromedriver", &["--port=0"], "successfully on port ")))
    }

    pub fn window(&self) -> Window<'_> {
        self.open(json!({}))
    }

    pub fn phone(&self) -> Window<'_> {
        self.open(json!({"mobileEmulation": {"deviceMetrics": {"width": 360, "height": 720}}}))
    }

    pub fn projector(&self) -> Window<'_> {
        let screen = json!({"width": 1920, "height": 1080, "mobile": false, "touch": false});
        self.open(json!({"mobileEmulation": {"deviceMetrics": screen}}))
    }

    pub fn without_script(&self) -> Window<'_> {
        self.open(json!({"prefs": {"profile.managed_default_content_settings.javascript": 2}}))
    }

    fn open(&self, mut options: Value) -> Window<'_> {
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--no-first-run",
            "--no-proxy-server",
            // Proves that the pages need nothing but their server.
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--force-prefers-reduced-motion",
            "--window-size=1280,900",
        ];
        flags.extend(geteuid().is_root().then_some("--no-sandbox"));
        options["binary"] = json!(which::which("chromium").unwrap());
        options["args"] = json!(flags);
        self.0.open("goog:chromeOptions", options)
    }
}

impl Firefox {
    pub fn start() -> Option<Self> {
        (have(Self::program()) && have("geckodriver")).then_some(())?;
        let flags = ["--port=0", "--websocket-port=0"];
        Some(Self(Driver::start("geckodriver", &flags, "Listening on 127.0.0.1:")))
    }

    fn program() -> &'static str {
        if which::which("firefox-esr").is_ok() { "firefox-esr" } else { "firefox" }
    }

    pub fn window(&self) -> Window<'_> {
        let options = json!({
            "binary": which::which(Self::program()).unwrap(),
            "args": ["--headless", "--width=1280", "--height=900"],
            "prefs": {"network.dns.disabled": true, "network.proxy.type": 0, "ui.prefersReducedMotion": 1},
        });
        self.0.open("moz:firefoxOptions", options)
    }
}

impl Driver {
    /// The program prints its port after `announcement`.
    fn start(program: &str, flags: &[&str], announcement: &str) -> Self {
        let (scratch, mut command) = (TempDir::new().unwrap(), Command::new(program));
        // A process group of its own, which the browsers that it starts share.
        command
            .args(flags)
            .env("TMPDIR", scratch.path())
            .env("HOME", scratch.path())
            .process_group(0);
        let mut process =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut lines =
            BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = lines
            .find_map(|line| line.split_once(announcement)?.1.trim_end_matches('.').parse().ok());
        std::thread::spawn(|| lines.for_each(drop));
        let port = port.unwrap_or_else(|| panic!("{program} did not start"));
        Self { process, port, runtime: Runtime::new().unwrap(), scratch }
    }

    fn open(&self, browser: &str, options: Value) -> Window<'_> {
        let mut builder = ClientBuilder::new(HttpConnector::new());
        // The tests make their own certificates.
        let wanted = json!({browser: options, "acceptInsecureCerts": true});
        builder.capabilities(serde_json::from_value(wanted).unwrap());
        let client =
            self.runtime.block_on(builder.connect(&format!("http://127.0.0.1:{}", self.port)));
        Window { client: client.unwrap(), runtime: &self.runtime }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.process.0), Signal::KILL);
        let _ = std::fs::remove_dir_all(self.scratch.path());
    }
}
