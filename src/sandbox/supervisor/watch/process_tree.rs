//! The threads and processes of one run, and the time that they have used.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;
use std::time::Duration;

use rustix::process::Pid;

use super::procfs;
use super::trace::Task;
use crate::supervisor::seccomp::pass;

pub const MAX_TASKS: usize = 1024;
const MAX_PROCESSES: usize = 256;

struct TaskState {
    process: Task,
    /// It waits at its first stop until its parent has said whether the two share their memory.
    held: bool,
    exiting: bool,
    /// The process whose memory it uses: its own, or after `vfork` its parent's.
    space: Task,
}

/// A traced task is a member from its first stop until we reap it, so its id is never stale.
pub struct ProcessTree {
    members: BTreeMap<Task, TaskState>,
    /// New tasks that their parents have reported, and that have not yet stopped themselves,
    /// each with the process whose memory it borrows.
    expected: BTreeMap<Task, Option<Task>>,
    /// Those that were held at the last tick.
    long_held: Vec<Task>,
    /// Dead processes whose parents may not have waited for them. They still take up an id.
    zombies: Vec<Task>,
    cpu_of_the_dead: Duration,
    starvation_of_the_dead: Duration,
}

impl ProcessTree {
    pub fn of(first: Task) -> Self {
        Self {
            members: BTreeMap::from([(first, TaskState::of(first))]),
            expected: BTreeMap::new(),
            long_held: Vec::new(),
            zombies: Vec::new(),
            cpu_of_the_dead: Duration::ZERO,
            starvation_of_the_dead: Duration::ZERO,
        }
    }

    pub fn contains(&self, task: Task) -> bool {
        self.members.contains_key(&task)
    }

    pub fn add(&mut self, task: Task) {
        let process = task.status().and_then(|status| status.number("Tgid"));
        self.members.insert(task, TaskState::of(process.map_or(task, |id| Task(id as i32))));
    }

    /// Holds a task that we have just met, unless its parent has reported it. Says whether it did.
    pub fn hold_if_unexpected(&mut self, task: Task) -> bool {
        let reported = self.expected.remove(&task);
        self.members.entry(task).and_modify(|member| {
            member.held = reported.is_none();
            member.space = reported.flatten().unwrap_or(member.space);
        });
        reported.is_none()
    }

    /// Takes a parent's report of a new task, and says whether that was being held.
    pub fn expect(&mut self, task: Task, lender: Option<Task>) -> bool {
        let lent =
            lender.map(|lender| self.members.get(&lender).map_or(lender, |member| member.space));
        let Some(member) = self.members.get_mut(&task) else {
            self.expected.insert(task, lent);
            return false;
        };
        if member.held {
            member.space = lent.unwrap_or(member.space);
        }
        std::mem::take(&mut member.held)
    }

    /// Gives up on the tasks that were held at the last call too. A parent that is killed never reports.
    pub fn release_abandoned(&mut self) -> Vec<Task> {
        let held = self.members.iter().filter(|(_, member)| member.held).map(|(task, _)| *task);
        let (abandoned, recent): (Vec<_>, _) = held.partition(|task| self.long_held.contains(task));
        self.long_held = recent;
        for task in &abandoned {
            self.members.entry(*task).and_modify(|member| member.held = false);
        }
        abandoned
    }

    pub fn set_exiting(&mut self, task: Task) {
        self.members.entry(task).and_modify(|member| member.exiting = true);
    }

    pub fn is_dying(&self, process: Task) -> bool {
        self.members.values().all(|member| member.process != process || member.exiting)
    }

    /// A thread that executes a program takes over the id of its process.
    pub fn rename(&mut self, former: Task, task: Task) {
        // A task that was killed meanwhile reports its exit status in place of that id.
        if self.process_of(former) == task {
            self.members.remove(&former);
        }
        self.members.insert(task, TaskState::of(task));
    }

    /// Takes the last readings of a zombie. Each process is charged for itself alone, so it does
    /// not matter who waits for it, or whether anyone does.
    pub fn record_death(&mut self, task: Task, may_have_starved: impl FnOnce(Duration) -> bool) {
        let Some(member) = self.members.remove(&task) else { return };
        if member.process == task {
            self.cpu_of_the_dead += cpu_clock(task).unwrap_or_default();
            self.zombies.push(task);
        }
        if may_have_starved(self.cpu_of_the_dead) {
            self.starvation_of_the_dead += task.starved().unwrap_or_default();
        }
    }

    fn processes(&self) -> impl Iterator<Item = Task> {
        self.members.iter().filter(|(task, member)| member.process == **task).map(|(task, _)| *task)
    }

    /// One living thread for each address space, through which to read it.
    pub fn address_spaces(&self) -> Vec<Task> {
        let living = self.members.iter().filter(|(_, member)| !member.exiting && !member.held);
        let spaces: BTreeMap<Task, Task> =
            living.rev().map(|(task, member)| (member.space, *task)).collect();
        spaces.into_values().collect()
    }

    pub fn process_of(&self, task: Task) -> Task {
        self.members.get(&task).map_or(task, |member| member.process)
    }

    pub fn is_zombie(&self, task: Task) -> bool {
        self.zombies.contains(&task) && task.exists()
    }

    /// Whether one of its processes is in this group, which only its own processes can be.
    pub fn has_group(&self, group: i32) -> bool {
        let group_of = |task: Task| rustix::process::getpgid(Pid::from_raw(task.0));
        self.processes().any(|task| group_of(task).is_ok_and(|own| own.as_raw_pid() == group))
    }

    pub fn is_crowded(&self) -> bool {
        self.members.len() > MAX_TASKS / 4
    }

    pub fn cpu(&self) -> Duration {
        self.cpu_of_the_dead + self.processes().filter_map(cpu_clock).sum::<Duration>()
    }

    pub fn starved(&self) -> Duration {
        let living = self.members.keys().filter_map(|task| task.starved());
        self.starvation_of_the_dead + living.sum::<Duration>()
    }

    pub fn is_too_large(&mut self) -> bool {
        if self.members.len() + self.zombies.len() > MAX_TASKS {
            self.zombies.retain(|zombie| zombie.exists());
        }
        self.members.len() + self.zombies.len() > MAX_TASKS
            || self.processes().count() > MAX_PROCESSES
    }

    /// Only for a traced tree.
    pub fn kill(&self) {
        for process in self.processes() {
            let _ = pass::kill(process.0);
        }
    }

    /// Without tracing, finds the processes by searching for our descendants. Returns their CPU time,
    /// with that of the children for which they have waited, and the number of their threads.
    pub fn search(&mut self) -> (Duration, usize) {
        let mut others: Vec<_> =
            procfs::processes().filter_map(|task| Some((task, task.stat()?))).collect();
        let mut parents = vec![Task(std::process::id() as i32)];
        let (mut cpu, mut threads) = (Duration::ZERO, 0);
        self.members.clear();
        while let Some(parent) = parents.pop() {
            for (task, stat) in others.extract_if(.., |(_, stat)| stat.parent == parent) {
                self.members.insert(task, TaskState::of(task));
                parents.push(task);
                cpu += stat.cpu;
                threads += stat.threads;
            }
        }
        (cpu, threads)
    }
}

impl TaskState {
    fn of(process: Task) -> Self {
        Self { process, held: false, exiting: false, space: process }
    }
}

/// Without tracing, only our own children's ids are safe to signal. Theirs become ours in turn.
pub fn kill_children() {
    let us = Task(std::process::id() as i32);
    for task in procfs::processes().filter(|task| task.stat().is_some_and(|stat| stat.parent == us))
    {
        let _ = pass::kill(task.0);
    }
}

/// The CPU time of all the threads that a process has had, to the nanosecond.
fn cpu_clock(process: Task) -> Option<Duration> {
    let (mut clock, mut time) = (0, MaybeUninit::uninit());
    // SAFETY: each call writes only through its pointer, and `time` is read only if it was written.
    let time: libc::timespec = unsafe {
        let read = libc::clock_getcpuclockid(process.0, &mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0;
        read.then(|| time.assume_init())?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The CPU time of every child that we have reaped so far.
pub fn reaped_cpu() -> Duration {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the structure is valid when zeroed, and the call writes only to it.
    let usage = unsafe {
        libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
        usage.assume_init()
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}
