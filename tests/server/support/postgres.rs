//! A PostgreSQL cluster of the test's own.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

use super::{eventually, free_port};
use crate::harness::skip;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

/// What `initdb` made, as a tar archive: it is slow, and makes the same each time.
static NEW_CLUSTER: OnceLock<Vec<u8>> = OnceLock::new();

pub struct Postgres {
    pub url: String,
    programs: PathBuf,
    port: u16,
    postmaster: Option<Child>,
    folder: TempDir,
}

impl Postgres {
    pub fn start() -> Option<Self> {
        let debian = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let on_path = which::which("initdb").map(|it| it.canonicalize().unwrap_or(it));
        let mut found = on_path.into_iter().chain(debian.map(|it| it.path().join("bin/initdb")));
        let Some(initdb) = found.find(|initdb| initdb.exists()) else {
            skip("PostgreSQL's server is not installed");
            return None;
        };
        let (folder, port) = (TempDir::new_in("/tmp").unwrap(), free_port());
        if geteuid().is_root() {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let url = format!("postgres://sprague@127.0.0.1:{port}/postgres");
        let programs = initdb.parent().unwrap().to_owned();
        let mut cluster = Self { url, programs, port, postmaster: None, folder };
        let options = [
            "-D",
            "data",
            "-U",
            "sprague",
            "--auth=trust",
            "--no-sync",
            "-E",
            "UTF8",
            "--no-locale",
            "--wal-segsize=1",
        ];
        let run = |command: &mut Command| {
            let done = command.output().unwrap();
            assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
            done.stdout
        };
        let mut is_new = false;
        let archive = NEW_CLUSTER.get_or_init(|| {
            is_new = true;
            run(cluster.command("initdb").args(options));
            run(Command::new("tar").args(["-c", "data"]).current_dir(&cluster.folder))
        });
        if !is_new {
            let mut archive = tar::Archive::new(&archive[..]);
            archive.set_preserve_ownerships(geteuid().is_root());
            archive.unpack(&cluster.folder).unwrap();
        }
        cluster.resume();
        Some(cluster)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.current_dir(self.folder.path());
        command
    }

    pub fn resume(&mut self) {
        let mut server = self.command("postgres");
        server.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
        // Only PostgreSQL crashes, never the machine.
        server.args(["-c", "fsync=off", "-c", "shared_buffers=8MB"]);
        self.postmaster = Some(server.stderr(Stdio::null()).spawn().unwrap());
        // Its own word that it has the port, before anything is sent there.
        let (file, postmaster) =
            (self.folder.path().join("data/postmaster.pid"), self.postmaster.as_mut().unwrap());
        eventually("PostgreSQL is up", || {
            assert_eq!(postmaster.try_wait().unwrap(), None, "PostgreSQL ended");
            let said = std::fs::read_to_string(&file).unwrap_or_default();
            said.starts_with(&format!("{}\n", postmaster.id()))
                && said.trim_end().ends_with("ready")
        });
    }

    /// Stops with no checkpoint, so that the next start is a recovery from a crash.
    pub fn crash(&mut self) {
        if let Some(mut postmaster) = self.postmaster.take() {
            kill_process(Pid::from_child(&postmaster), Signal::QUIT).unwrap();
            postmaster.wait().unwrap();
        }
    }

    pub fn ask(&self, sql: &str) -> String {
        let answer =
            self.command("psql").args(["-XAt", "-d", &self.url, "-c", sql]).output().unwrap();
        assert!(answer.status.success(), "{}", String::from_utf8_lossy(&answer.stderr));
        String::from_utf8(answer.stdout).unwrap().trim().to_owned()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
