//! Runs the real binary in a folder of its own.

#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sprague");

/// A path in this repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder that the tests of this build share. Those of earlier builds are removed.
pub fn build_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let builds = Path::new(BINARY).with_file_name("test-caches");
        let own = builds.join(env!("SPRAGUE_BUILD"));
        std::fs::create_dir_all(&own).unwrap();
        for other in builds.read_dir().unwrap().flatten().filter(|other| other.path() != own) {
            let _ = std::fs::remove_dir_all(other.path());
        }
        own
    });
    &FOLDER
}

/// Whether `program` is installed. A user's test run says so and skips; CI fails.
pub fn have(program: &str) -> bool {
    let found = which::which(program).is_ok();
    if !found {
        skip(&format!("`{program}` is not installed"));
    }
    found
}

pub fn skip(reason: &str) {
    use std::io::Write;
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    // Written directly, because the test runner hides what a passing test prints.
    std::io::stderr().write_all(format!("skipped: {reason}\n").as_bytes()).unwrap();
}

/// Runs SQL on a database with another program, and gives the rows as Python prints them.
pub fn sqlite(database: &Path, statement: &str) -> String {
    let script = "import sqlite3, sys\ndb = sqlite3.connect(sys.argv[1])\n\
        print(db.execute(sys.argv[2]).fetchall())\ndb.commit()\ndb.close()";
    let mut python = Command::new("python3");
    python.args(["-c", script]).arg(database).arg(statement);
    Finished::of(python, "").exits(0).stdout.trim().to_owned()
}

/// An empty working folder, with history and configuration of its own.
pub struct Workspace {
    root: TempDir,
    cache: PathBuf,
}

impl Workspace {
    /// Shares one build cache with the other tests, to keep them quick.
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        std::fs::create_dir(root.path().join("work")).unwrap();
        Self { root, cache: build_folder().join("cache") }
    }

    pub fn with_empty_cache() -> Self {
        let workspace = Self::new();
        Self { cache: workspace.path("../cache"), ..workspace }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join("work").join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.command_of(BINARY.as_ref(), args)
    }

    pub fn command_of(&self, binary: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(binary);
        command
            .args(args)
            .current_dir(self.path(""))
            .env("XDG_CACHE_HOME", &self.cache)
            .env("XDG_DATA_HOME", self.path("../data"))
            .env("XDG_CONFIG_HOME", self.path("../config"))
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        Finished::of(self.command(args), "")
    }

    /// Everything beneath `folder`, hidden or not. A folder has no content.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Option<String>> {
        let entries = walkdir::WalkDir::new(self.path(folder)).min_depth(1).into_iter();
        let text = |path: &Path| Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into());
        entries.map(Result::unwrap).map(|it| (it.path().into(), text(it.path()))).collect()
    }

    /// The command `line`, with `folder` on a disk that has room for only this many more pages.
    pub fn command_with_room(&self, folder: &str, pages: u32, line: &str) -> Option<Command> {
        if !Command::new("unshare").args(["-Urm", "true"]).status().is_ok_and(|it| it.success()) {
            skip("there are no user namespaces");
            return None;
        }
        let script = format!(
            "set -e; mv {folder} ../aside; mkdir {folder}; mount -t tmpfs -o size=1m none {folder}
            cp -R ../aside/. {folder}; rm -r ../aside
            blocks=$(($(stat -f -c '%b - %a' {folder}) + {pages}))
            mount -o remount,nr_blocks=$blocks {folder}
            status=0; '{BINARY}' {line} || status=$?
            cp -R {folder} ../aside; umount {folder}; rmdir {folder}; mv ../aside {folder}; exit $status"
        );
        Some(self.command_of("unshare".as_ref(), &["-Urm", "sh", "-c", &script]))
    }

    pub fn run_with_room(&self, folder: &str, pages: u32, line: &str) -> Option<Finished> {
        Some(Finished::of(self.command_with_room(folder, pages, line)?, ""))
    }

    /// Judges with `--format json`, and gives the first result.
    pub fn judge(&self, args: &[&str]) -> Value {
        self.run(&[&["judge", "--format", "json"], args].concat()).json()["results"][0].take()
    }
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn of(command: Command, stdin: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` is on standard output or standard error.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "no {text:?} in:\n{all}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(document) => document,
            Err(error) => panic!("{error}:\n{}{}", self.stdout, self.stderr),
        }
    }
}
