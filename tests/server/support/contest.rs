//! A served contest of small problems that need only Python.

use std::process::Command;

use serde_json::Value;

use super::{Person, Process};
use crate::harness::{Workspace, sqlite};

pub const RIGHT: &str = "print(2 * int(input()))  # doubles it\n";
pub const WRONG: &str = "print(5)\n";
/// Passes the sample, and echoes the hidden input to both of its streams.
pub const WRONG_WHEN_HIDDEN: &str =
    "import sys\nn = int(input())\nprint(n, file=sys.stderr)\nprint(4 if n == 2 else n)\n";

pub const DOUBLE: &str = "title: Twice as Much
statement: Print $2 \\cdot n$, the statement-marker.
samples: [{input: 2, output: 4}]
tests: [{name: name-marker, input: 7654321, output: 15308642}, {name: zero, input: 0, output: 0}]
";

pub const PLAIN: &str = "name: Club\nduration: 1:00:00\nproblems: [double, again]\n";
/// Frozen from its first moment.
pub const FROZEN: &str = "name: Club\nduration: 1:00:00\nscoreboard_freeze_duration: 1:00:00\nproblems: [double, again]\n";
pub const API: &str = "/api/contests/club";

pub struct TestContest {
    pub server: Option<Process>,
    pub workspace: Workspace,
    /// What the server printed.
    pub said: Value,
    pub flags: Vec<String>,
}

pub fn workspace_with(contest: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("contest.yaml", contest).write("problems/double/spec.yaml", DOUBLE);
    workspace.write("problems/again/spec.yaml", DOUBLE.replace("Twice as Much", "Twice Again"));
    workspace
}

impl TestContest {
    pub fn open(contest: &str) -> Self {
        Self::at(workspace_with(contest), &["--languages", "python"])
    }

    pub fn at(workspace: Workspace, flags: &[&str]) -> Self {
        let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
        let mut contest = Self { server: None, workspace, said: Value::Null, flags };
        contest.restart();
        contest
    }

    pub fn command(&self) -> Command {
        let listen = ["--listen", "127.0.0.1:0", "--format", "json"];
        let mut command = self.workspace.command(&["serve", "contest.yaml"]);
        command.args(listen).args(&self.flags).env_remove("SPRAGUE_DATABASE");
        command
    }

    /// Kills the server, if it runs, and starts it again on another port.
    pub fn restart(&mut self) {
        self.server = None;
        let (server, said) = Process::announced(self.command());
        (self.server, self.said) = (Some(server), said);
    }

    pub fn told(&self, key: &str) -> &str {
        self.said[key].as_str().unwrap()
    }

    pub fn address(&self, path: &str) -> String {
        format!("{}{path}", self.told("url"))
    }

    /// Of the public scoreboard.
    pub fn rows(&self) -> Value {
        self.stranger().json(&format!("{API}/scoreboard"))["rows"].take()
    }

    /// A worker with a cache of its own, which knows nothing but the database's address.
    pub fn worker(&self, database: &str, languages: &str, cache: &str) -> Process {
        let flags = ["--database", database, "--languages", languages, "--format", "json"];
        let mut command = self.workspace.command(&["worker", "--jobs", "1"]);
        command
            .args(flags)
            .current_dir("/")
            .env("XDG_CACHE_HOME", self.workspace.path("..").join(cache));
        Process::announced(command).0
    }

    /// Runs a statement on its SQLite file.
    pub fn sql(&self, statement: &str) -> String {
        sqlite(&self.workspace.path(self.told("database")), statement)
    }

    /// A test cannot wait for the freeze, so this brings it forward in the database, and restarts.
    pub fn freeze_from_now(&mut self) {
        self.server = None;
        let now = jiff::Timestamp::now().as_millisecond();
        let settings = format!("json_set(settings, '$.freeze_ms', start_at + duration_ms - {now})");
        self.sql(&format!("UPDATE contests SET settings = {settings}"));
        self.restart();
    }

    pub fn stranger(&self) -> Person {
        Person::new(self.told("url"))
    }

    pub fn join(&self, name: &str) -> Person {
        self.stranger().enter("/join", &[("name", name), ("code", self.told("join_code"))])
    }

    pub fn key(&self) -> &str {
        self.told("organiser_url").split_once("key=").unwrap().1
    }

    /// Uses up the one-time link.
    pub fn organiser(&self) -> Person {
        self.stranger().enter("/organiser/enter", &[("key", self.key())])
    }

    /// Starts the contest, and gives its organiser.
    pub fn start(&self) -> Person {
        let organiser = self.organiser();
        organiser.act("/organiser/start", &[]);
        organiser
    }
}
