//! Headless Chromium and Firefox, each through its WebDriver program.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{Process, Window};
use crate::harness::have;

/// Starting a browser costs more than most tests do, so one that a test is done with is emptied,
/// and serves the next.
pub struct Chrome(&'static Driver);

static CHROME_DRIVER: LazyLock<Driver> =
    LazyLock::new(|| Driver::start("chromedriver", &["--port=0"], "successfully on port "));

/// Each with the options that it was started with.
static IDLE_CHROMES: Mutex<Vec<(Value, Client)>> = Mutex::new(Vec::new());

/// Runs its arguments, and ends their process group when its input does: a static is never dropped.
const UNTIL_THE_TESTS_END: &str =
    r#""$@" & read -r _; trap '' TERM; kill 0; wait; until rm -rf "$TMPDIR"; do :; done"#;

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
        Some(Self(&CHROME_DRIVER))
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
        let mut idle = IDLE_CHROMES.lock().unwrap();
        let found = idle.extract_if(.., |(own, _)| *own == options).next();
        drop(idle);
        let client = found.map_or_else(|| self.0.open("goog:chromeOptions", &options), |it| it.1);
        Window { client, runtime: &self.0.runtime, chrome_options: Some(options) }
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
        let client = self.0.open("moz:firefoxOptions", &options);
        Window { client, runtime: &self.0.runtime, chrome_options: None }
    }
}

impl Driver {
    /// The program prints its port after `announcement`.
    fn start(program: &str, flags: &[&str], announcement: &str) -> Self {
        let (scratch, mut command) = (TempDir::new().unwrap(), Command::new("sh"));
        // A process group of its own, which the browsers that it starts share.
        command
            .args(["-c", UNTIL_THE_TESTS_END, "sh", program])
            .args(flags)
            .stdin(Stdio::piped())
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

    fn open(&self, browser: &str, options: &Value) -> Client {
        let mut builder = ClientBuilder::new(HttpConnector::new());
        // The tests make their own certificates.
        let wanted = json!({browser: options, "acceptInsecureCerts": true});
        builder.capabilities(serde_json::from_value(wanted).unwrap());
        self.runtime.block_on(builder.connect(&format!("http://127.0.0.1:{}", self.port))).unwrap()
    }
}

impl Window<'_> {
    /// Leaves the page, and forgets its cookies and its storage.
    fn empty(&self) -> Option<()> {
        let origin = self.eval("location.origin");
        self.runtime.block_on(self.client.goto("about:blank")).ok()?;
        let session = self.runtime.block_on(self.client.session_id()).ok()??;
        let url =
            format!("http://127.0.0.1:{}/session/{session}/goog/cdp/execute", CHROME_DRIVER.port);
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let call = |command: &str, params: Value| {
            agent.post(&url).send_json(json!({"cmd": command, "params": params})).ok().map(drop)
        };
        call("Storage.clearDataForOrigin", json!({"origin": origin, "storageTypes": "all"}))?;
        call("Network.clearBrowserCookies", json!({}))
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        let Some(options) = self.chrome_options.take() else { return };
        match self.empty() {
            Some(()) => IDLE_CHROMES.lock().unwrap().push((options, self.client.clone())),
            None => drop(self.runtime.block_on(self.client.clone().close())),
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.process.0), Signal::KILL);
        let _ = std::fs::remove_dir_all(self.scratch.path());
    }
}
