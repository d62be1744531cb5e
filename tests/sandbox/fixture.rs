//! A folder, a sandbox mode and a user with which to judge.

use std::fmt;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{self, BINARY, Finished};

/// A user with no account, so it owns nothing else.
const ORDINARY: u32 = 54321;
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

pub struct Fixture {
    pub mode: &'static str,
    /// Who to become, if the tests run as root.
    user: Option<u32>,
    root: TempDir,
}

/// Both confining modes, for each available user. None if there is no C compiler.
pub fn confined() -> Vec<Fixture> {
    ["namespaces", "landlock"].into_iter().flat_map(in_mode).collect()
}

pub fn in_mode(mode: &'static str) -> Vec<Fixture> {
    if !harness::have("gcc") {
        return Vec::new();
    }
    let is_root = rustix::process::geteuid().is_root();
    let users = [None].into_iter().chain(is_root.then_some(Some(ORDINARY)));
    users.map(|user| Fixture::new(mode, user)).filter(Fixture::mode_works).collect()
}

impl Fixture {
    fn new(mode: &'static str, user: Option<u32>) -> Self {
        let root = tempfile::Builder::new().permissions(Permissions::from_mode(0o755)).tempdir();
        let fixture = Self { mode, user, root: root.unwrap() };
        for folder in ["tmp", "home", "problem"] {
            fs::create_dir(fixture.path(folder)).unwrap();
        }
        // The other user may not be able to reach the build folder.
        if fs::hard_link(BINARY, fixture.path("sprague")).is_err() {
            assert!(
                Command::new("cp")
                    .arg(BINARY)
                    .arg(fixture.path("sprague"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        fixture
    }

    /// Asks the kernel, not the judge: a mode that the judge has broken must not be skipped.
    fn mode_works(&self) -> bool {
        let works = self.mode != "namespaces" || {
            let mut probe = self.as_user("unshare");
            probe.args(["-Urpf", "--mount-proc", "true"]);
            probe.output().is_ok_and(|output| output.status.success())
        };
        if !works {
            harness::skip(&format!("this host has no user namespaces for {self}"));
        }
        works
    }

    pub fn is_root(&self) -> bool {
        self.user.is_none() && rustix::process::geteuid().is_root()
    }

    /// Whether this user can run `program`. Root's own toolchains are out of the other's reach.
    pub fn has(&self, program: &str) -> bool {
        harness::have(program)
            && (self.user.is_none() || which::which_in(program, Some(SYSTEM_PATH), "/").is_ok())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join(relative)
    }

    /// Writes a file that belongs to the user, and returns its path.
    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(relative);
        fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// Copies a file from `programs/`.
    pub fn program(&self, name: &'static str) -> &'static str {
        self.write(name, fs::read(harness::repo("tests/sandbox/programs").join(name)).unwrap());
        name
    }

    /// Writes the problem: a test for each input, all with the same answer.
    pub fn problem(&self, limits: Value, inputs: &[impl AsRef<str>], answer: &str) -> &Self {
        let test = |(index, input): (usize, &_)| {
            let input: &str = AsRef::as_ref(input);
            json!({"name": format!("t{index}"), "input": input, "output": answer})
        };
        let tests: Vec<Value> = inputs.iter().enumerate().map(test).collect();
        let spec = json!({"title": "Probe", "limits": limits, "tests": tests});
        self.write("problem/spec.yaml", serde_json::to_string_pretty(&spec).unwrap());
        self
    }

    pub fn as_user(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path(""));
        if let Some(user) = self.user {
            let entries = walkdir::WalkDir::new(self.path("")).into_iter().flatten();
            for entry in entries.filter(|entry| entry.file_name() != "sprague") {
                lchown(entry.path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user).env_clear();
            command.env("PATH", SYSTEM_PATH).env("HOME", self.path("home"));
        }
        command
    }

    /// The judge with these arguments, started through `launcher` if that is not empty.
    pub fn sprague(&self, launcher: &[&str], args: &[&str]) -> Command {
        let binary = self.path("sprague");
        let line = [launcher, &[binary.to_str().unwrap()], args].concat();
        let mut command = self.as_user(line[0]);
        command.args(&line[1..]).env("TMPDIR", self.path("tmp"));
        for (name, folder) in [("CACHE", "cache"), ("DATA", "data"), ("CONFIG", "config")] {
            command.env(format!("XDG_{name}_HOME"), self.path("home").join(folder));
        }
        command
    }

    pub fn judging(&self, launcher: &[&str], args: &[&str]) -> Command {
        let judge =
            ["judge", "./problem", "--sandbox", self.mode, "--all-tests", "--format", "json"];
        self.sprague(launcher, &[&judge, args].concat())
    }

    pub fn judge(&self, solution: &str) -> Judged {
        self.judged(self.judging(&[], &[solution]))
    }

    pub fn judged(&self, command: Command) -> Judged {
        let finished = Finished::of(command, "");
        let spec = fs::read_to_string(self.path("problem/spec.yaml")).unwrap();
        let context = format!("{self}\n{spec:.4000}\n{}{}", finished.stdout, finished.stderr);
        Judged { result: finished.json()["results"][0].take(), context }
    }

    /// Judges `load.c` on these orders, to each of which it answers "done".
    pub fn load(&self, limits: Value, orders: &[&str]) -> Judged {
        self.problem(limits, orders, "done").judge(self.program("load.c"))
    }

    /// Builds `host.c`, which starts the judge as some other host would.
    pub fn host(&self) -> String {
        let built = Command::new("gcc")
            .args([self.program("host.c"), "-o", "host"])
            .current_dir(self.path(""))
            .status();
        assert!(built.unwrap().success());
        self.path("host").to_str().unwrap().to_owned()
    }
}

impl fmt::Display for Fixture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let user = if self.is_root() { "root" } else { "an ordinary user" };
        write!(out, "--sandbox {} as {user}", self.mode)
    }
}

pub struct Judged {
    pub result: Value,
    context: String,
}

impl Judged {
    pub fn verdicts(&self) -> Vec<&str> {
        let tests = self.result["tests"].as_array().into_iter().flatten();
        tests.map(|test| test["verdict"].as_str().unwrap()).collect()
    }

    /// Asserts the verdict of the solution, and of every test that ran.
    #[track_caller]
    pub fn is(&self, verdict: &str) -> &Self {
        assert_eq!(self.result["verdict"], verdict, "{}", self.context);
        let others = self.verdicts().into_iter().filter(|&other| other != verdict);
        assert!(verdict == "CE" || others.count() == 0, "not all {verdict}: {}", self.context);
        self
    }

    #[track_caller]
    pub fn are(&self, verdicts: &[&str]) -> &Self {
        assert_eq!(self.verdicts(), verdicts, "{}", self.context);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.result.to_string().contains(text), "no {text:?}: {}", self.context);
        self
    }

    /// Asserts that a figure of every test is in a range.
    #[track_caller]
    pub fn measures(&self, figure: &str, range: std::ops::Range<f64>) -> &Self {
        for test in self.result["tests"].as_array().unwrap() {
            let value = test[figure].as_f64().unwrap();
            assert!(
                range.contains(&value),
                "{figure} {value} is not in {range:?}: {}",
                self.context
            );
        }
        self
    }
}
