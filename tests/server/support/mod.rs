//! Servers, workers, databases and browsers that a test starts on loopback, and ends by their ids.

mod browsers;
mod contest;
mod gate;
mod nginx;
mod person;
mod postgres;
mod relay;
mod window;

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub use browsers::{Chrome, Firefox};
pub use contest::*;
pub use gate::Gate;
pub use nginx::Nginx;
pub use person::Person;
pub use postgres::Postgres;
pub use relay::{Relay, Replies};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use serde_json::Value;
pub use window::{CONTROL, ENTER, Window};

/// Is killed when dropped, as by `kill -9`.
pub struct Process(Child);

impl Process {
    /// Waits for the JSON document that the command prints when it is ready.
    pub fn announced(mut command: Command) -> (Self, Value) {
        let mut process = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        (process, serde_json::from_str(&line).expect("it ended before it was ready"))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// Its threads run on for a while after the signal, so this waits for them.
    pub fn stop(&self) {
        self.signal(Signal::STOP);
        waitid(WaitId::Pid(Pid::from_child(&self.0)), WaitIdOptions::STOPPED).unwrap();
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.0.try_wait().unwrap()?.code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Long enough for a machine that is busy with other tests.
pub const WAIT_LIMIT: Duration = Duration::from_secs(120);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < WAIT_LIMIT, "gave up waiting until {what}");
        // Soon at first, and less often the longer it takes.
        let pauses = [10, 200].map(Duration::from_millis);
        std::thread::sleep((began.elapsed() / 8).clamp(pauses[0], pauses[1]));
    }
}
