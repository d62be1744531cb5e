//! Nothing outlives its run, whatever becomes of the judge.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::json;

use super::fixture::{self, Fixture};

/// The children that `load.c` leaves under a name of this test's choosing.
struct Daemons(u32);

impl Daemons {
    fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        Self(std::process::id() * 100 + COUNT.fetch_add(1, Ordering::Relaxed))
    }

    fn order(&self, milliseconds: u32) -> String {
        format!("daemons {} {milliseconds}", self.0)
    }

    fn alive(&self) -> usize {
        let name = format!("left{}", self.0);
        processes().filter(|process| process.name == name && process.state != "Z").count()
    }
}

struct Process {
    id: i32,
    name: String,
    state: String,
    parent: u32,
}

fn processes() -> impl Iterator<Item = Process> {
    fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let (id, rest) = stat.split_once(" (")?;
        let (name, rest) = rest.rsplit_once(") ")?;
        let mut fields = rest.split(' ');
        let (state, parent) = (fields.next()?.to_owned(), fields.next()?.parse().ok()?);
        Some(Process { id: id.parse().ok()?, name: name.to_owned(), state, parent })
    })
}

/// Gives up well before the daemons would end by themselves.
#[track_caller]
fn eventually(fixture: &Fixture, what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "{fixture}: never true that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn is_tidy(fixture: &Fixture) -> bool {
    fs::read_dir(fixture.path("tmp")).unwrap().count() == 0
}

/// A judge in a process group of its own, whose solution has left children and is still running.
fn in_mid_run(fixture: &Fixture) -> (Child, Daemons) {
    let daemons = Daemons::new();
    fixture.problem(json!({"time": "60s"}), &[daemons.order(60_000)], "done");
    let mut command = fixture.judging(&[], &[fixture.program("load.c")]);
    command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    let judge = command.spawn().unwrap();
    eventually(fixture, "the children started", || daemons.alive() == 3);
    (judge, daemons)
}

#[test]
fn children_end_with_their_run() {
    for fixture in fixture::confined() {
        let daemons = Daemons::new();
        fixture.load(json!({}), &[&daemons.order(100), &daemons.order(0)]).is("AC");
        assert_eq!(daemons.alive(), 0, "{fixture}");
    }
}

#[test]
fn a_program_may_exit_or_execute_while_its_threads_are_being_born() {
    for fixture in fixture::confined() {
        let orders = ["exit-while-breeding", "execute-while-breeding"].repeat(200);
        fixture.problem(json!({}), &orders, "done");
        // A thread that is left stopped hangs the judge.
        let launcher = ["timeout", "--signal=KILL", "120"];
        fixture.judged(fixture.judging(&launcher, &[fixture.program("load.c")])).is("AC");
    }
}

#[test]
fn threads_that_have_ended_do_not_count_against_the_limit() {
    for fixture in fixture::confined() {
        fixture.load(json!({"time": "20s"}), &["brief-threads 0 3000"]).is("AC");
    }
}

#[test]
fn any_thread_may_execute_another_program() {
    for fixture in fixture::confined() {
        fixture.load(json!({}), &["execute-from-thread 0 1", "execute-from-thread 0 8"]).is("AC");
    }
}

#[test]
fn ctrl_c_leaves_no_process_and_no_folder() {
    for fixture in fixture::confined() {
        let (mut judge, daemons) = in_mid_run(&fixture);
        kill_process_group(Pid::from_child(&judge), Signal::INT).unwrap();
        assert!(!judge.wait().unwrap().success());
        assert_eq!((daemons.alive(), is_tidy(&fixture)), (0, true), "{fixture}");
    }
}

#[test]
fn nor_does_killing_the_judge() {
    for fixture in fixture::confined() {
        let (mut judge, daemons) = in_mid_run(&fixture);
        kill_process_group(Pid::from_child(&judge), Signal::KILL).unwrap();
        judge.wait().unwrap();
        eventually(&fixture, "all was gone", || daemons.alive() == 0 && is_tidy(&fixture));
    }
}

#[test]
fn nor_does_killing_the_supervisor_which_is_the_judges_fault() {
    for fixture in fixture::confined() {
        let (mut judge, daemons) = in_mid_run(&fixture);
        // The judge tries again, in a new sandbox.
        while judge.try_wait().unwrap().is_none() {
            let id = judge.id();
            for supervisor in processes().filter(|process| process.parent == id) {
                let _ = kill_process(Pid::from_raw(supervisor.id).unwrap(), Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(300));
        }
        eventually(&fixture, "all was gone", || daemons.alive() == 0 && is_tidy(&fixture));
        assert_eq!(judge.wait().unwrap().code(), Some(2), "{fixture}");
    }
}
