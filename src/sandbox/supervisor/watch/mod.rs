//! Watches one run from its start until its last process is gone, and holds it to its limits.

mod file_calls;
mod memory;
mod process_tree;
mod procfs;
mod syscalls;
mod time_budget;
mod trace;

use std::collections::BTreeMap;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::net::RecvFlags;
use sprague_base::units::Size;

use self::memory::Memory;
pub use self::process_tree::MAX_TASKS;
use self::process_tree::ProcessTree;
use self::syscalls::{Decision, SyscallPolicy};
use self::time_budget::TimeBudget;
pub use self::trace::can_trace;
use self::trace::{Event, Task};
use super::scratch::{Scratch, size_on_disk};
use super::seccomp::pass;
use super::spawn::Child;
use crate::wire::{self, Job, Request};
use crate::{Ending, Outcome, Resource, ResourceLimits, failed_to, stall};

const TICK: Duration = Duration::from_millis(10);
/// However busy the machine, a run ends after this many times its wall limit.
const MAX_WALL_FACTOR: u32 = 5;
/// A wait for a core that is not worth the cost of asking about.
const NEGLIGIBLE: Duration = Duration::from_millis(2);

/// What a person, or a kernel that is out of memory, ends a process with.
const KILLING: [i32; 4] = [libc::SIGKILL, libc::SIGTERM, libc::SIGINT, libc::SIGHUP];

pub struct Watch<'a> {
    child: &'a Child,
    limits: ResourceLimits,
    scratch: &'a mut Scratch,
    tree: ProcessTree,
    memory: Memory,
    syscalls: SyscallPolicy,
    disk_budget: TimeBudget,
    /// The judge has yet to let the program begin.
    is_held: bool,
    started: Instant,
    cpu: Duration,
    /// The kernel refused it a huge amount of memory.
    refused_memory: bool,
    stalled: Duration,
    killed_by: Option<i32>,
    was_alone: bool,
    /// Tasks that wait to spawn more until we have caught up with their earlier children.
    throttled: Vec<Task>,
    /// Set when we cannot trace: the CPU time of the children that we reaped in earlier runs.
    untraced: Option<Duration>,
}

impl<'a> Watch<'a> {
    pub fn new(
        child: &'a Child,
        job: &Job,
        scratch: &'a mut Scratch,
        traced: bool,
    ) -> io::Result<Self> {
        let (first, Job { limits, is_held, .. }) = (Task(child.id()), job);
        let (limits, is_held) = (*limits, *is_held);
        if traced {
            first.attach(is_held).map_err(failed_to("trace the program"))?;
        }
        Ok(Self {
            child,
            limits,
            scratch,
            tree: ProcessTree::of(first),
            memory: Memory::new(limits.memory.0),
            syscalls: SyscallPolicy::default(),
            disk_budget: TimeBudget::new(),
            is_held,
            started: Instant::now(),
            cpu: Duration::ZERO,
            refused_memory: false,
            stalled: Duration::ZERO,
            killed_by: None,
            was_alone: traced,
            throttled: Vec::new(),
            untraced: (!traced).then(process_tree::reaped_cpu),
        })
    }

    /// `children` is readable when a task has news, and `judge` when the run is no longer wanted.
    pub fn run(mut self, children: BorrowedFd, judge: BorrowedFd) -> Outcome {
        let ending = self.follow(children, judge);
        let wall = self.started.elapsed();
        let ending = match (ending, self.end_all()) {
            (Ending::Exited(_) | Ending::Signalled(_), Some(reaped)) => reaped,
            _ => ending,
        };
        let cpu = match self.untraced {
            Some(earlier) => self.cpu.max(process_tree::reaped_cpu() - earlier),
            None => self.tree.cpu(),
        };
        let memory = Size(self.memory.peak());
        let disk = self.scratch.used(self.limits.disk);
        let ending = match ending {
            Ending::Stopped | Ending::Exceeded(_) => ending,
            _ if disk > self.limits.disk => Ending::Exceeded(Resource::Disk),
            Ending::Signalled(libc::SIGXFSZ) => Ending::Exceeded(Resource::Disk),
            Ending::Exited(0) => ending,
            _ if self.refused_memory => Ending::Exceeded(Resource::Memory),
            _ => ending,
        };
        let (starved, Self { stalled, killed_by, was_alone, .. }) =
            (self.tree.starved().min(wall), self);
        Outcome { ending, cpu, wall, starved, stalled, killed_by, memory, was_alone }
    }

    fn follow(&mut self, children: BorrowedFd, judge: BorrowedFd) -> Ending {
        // Untraced, it could not be stopped once it is loaded.
        if self.is_held && self.untraced.is_some() && !self.wait_for_start(judge) {
            return Ending::Stopped;
        }
        self.child.release();
        let mut next_tick = self.started + TICK;
        let (mut idle, mut unwanted) = (true, false);
        loop {
            let tick_is_due = Instant::now() >= next_tick;
            if idle || tick_is_due {
                unwanted |=
                    wait(children, (!unwanted && !self.is_held).then_some(judge), next_tick);
            }
            let event = trace::next_event(false).ok().flatten();
            if self.is_held && matches!(event, Some((_, Event::Executed))) {
                if !self.wait_for_start(judge) {
                    return Ending::Stopped;
                }
                next_tick = Instant::now() + TICK;
            }
            idle = event.is_none();
            if idle || tick_is_due {
                self.throttled.drain(..).for_each(|task| task.resume(0));
            }
            if let Some(ending) = event.and_then(|(task, event)| self.handle(task, event)) {
                return ending;
            }
            // A dying program closes its pipes before its death is reported. If that is why the
            // judge no longer wants it, the judge must still hear how it ended.
            if unwanted && !self.tree.is_dying(Task(self.child.id())) {
                return Ending::Stopped;
            }
            if tick_is_due {
                self.stalled += stall::lateness(next_tick);
                if idle {
                    self.tree.release_abandoned().into_iter().for_each(|task| task.resume(0));
                }
                if let Some(resource) = self.tick() {
                    return Ending::Exceeded(resource);
                }
                next_tick = Instant::now() + TICK;
            }
        }
    }

    /// Stops the wall clock until the judge speaks. Says whether it still wants the run.
    fn wait_for_start(&mut self, judge: BorrowedFd) -> bool {
        let waiting = Instant::now();
        let request = wire::receive(judge, RecvFlags::empty());
        self.started += waiting.elapsed();
        self.is_held = false;
        matches!(request, Ok((Request::Start, _)))
    }

    /// Returns the ending of the run, if this event is that.
    fn handle(&mut self, task: Task, event: Event) -> Option<Ending> {
        let exceeded = |resource| Some(Ending::Exceeded(resource));
        if !self.tree.contains(task) && !matches!(event, Event::Died(_)) {
            self.tree.add(task);
            if self.tree.is_too_large() {
                return exceeded(Resource::Processes);
            }
            task.report_executions();
            if event == Event::Paused && self.tree.hold_if_unexpected(task) {
                return if task.take_stop() { None } else { self.handle(task, Event::Exiting) };
            }
        }
        if let Event::Died(Ending::Signalled(signal)) = event
            && KILLING.contains(&signal)
            && !self.syscalls.signals_sent.contains(&signal)
        {
            self.killed_by = Some(signal);
        }
        match event {
            // Left unreaped, so that its id still names its group.
            Event::Died(ending) if task.0 == self.child.id() => return Some(ending),
            Event::Died(_) => drop(self.record_death(task)),
            Event::Exiting => {
                self.memory.read(&self.tree, Some(task));
                self.tree.set_exiting(task);
                task.resume(0);
            }
            Event::Spawned { lends } => {
                self.was_alone = false;
                if let Some(spawned) = task.other()
                    && self.tree.expect(spawned, lends.then_some(task))
                {
                    spawned.resume(0);
                }
                task.report_executions();
                // `waitid` serves the first thread first, so those that have ended could pile up.
                if !self.tree.is_crowded() {
                    task.resume(0);
                } else if task.take_stop() {
                    self.throttled.push(task);
                } else {
                    return self.handle(task, Event::Exiting);
                }
            }
            Event::Executed => {
                // The kernel refuses requests to a thread that has changed its id, until this.
                if !task.take_stop() {
                    return self.handle(task, Event::Exiting);
                }
                self.tree.rename(task.other().unwrap_or(task), task);
                task.resume(0);
            }
            Event::Calling => self.decide_syscall(task),
            Event::Returned => {
                match task.result() {
                    Some(error) if error == -i64::from(libc::ENOMEM) => self.refused_memory = true,
                    _ => self.memory.note_shared(task),
                }
                task.resume(0);
            }
            Event::Signal(libc::SIGXFSZ) => return exceeded(Resource::Disk),
            Event::Signal(signal) => task.resume(signal),
            Event::Suspended => task.stay_suspended(),
            Event::Paused => task.resume(0),
        }
        None
    }

    fn decide_syscall(&mut self, task: Task) {
        let decision = match task.call() {
            Some(call) => self.syscalls.decide(task, &call, &self.tree, self.scratch.writable()),
            None => Decision::Answer(Err(rustix::io::Errno::NOSYS.into())),
        };
        match decision {
            Decision::Allow => {}
            Decision::Shrinks => self.memory.read(&self.tree, Some(task)),
            Decision::Grows => return task.resume_until_return(),
            Decision::Answer(result) => {
                let errno =
                    result.err().map_or(0, |error| error.raw_os_error().unwrap_or(libc::EPERM));
                if let Err(error) = task.answer(-i64::from(errno)) {
                    // The call must not go ahead. Nor does it if the task has just been killed,
                    // perhaps by a sibling's `exec`, which the process should survive.
                    if error.raw_os_error() != Some(libc::ESRCH) {
                        let _ = pass::kill(self.tree.process_of(task).0);
                    }
                    return;
                }
            }
        }
        task.resume(0);
    }

    /// Takes the readings, and returns a limit that has been passed.
    fn tick(&mut self) -> Option<Resource> {
        let wall = self.started.elapsed();
        if !self.child.is_on_its_own() {
            return (wall / MAX_WALL_FACTOR > self.limits.wall).then_some(Resource::Wall);
        }
        if let Some(earlier) = self.untraced {
            let (living, threads) = self.tree.search();
            self.cpu = self.cpu.max(living + process_tree::reaped_cpu() - earlier);
            if threads > MAX_TASKS || self.tree.is_too_large() {
                return Some(Resource::Processes);
            }
        } else {
            self.cpu = self.tree.cpu();
        }
        self.memory.read(&self.tree, None);
        let unstarved = || wall.saturating_sub(self.tree.starved()).max(wall / MAX_WALL_FACTOR);
        if self.memory.peak() > self.limits.memory.0 {
            Some(Resource::Memory)
        } else if self.cpu > self.limits.cpu {
            Some(Resource::Cpu)
        } else if wall > self.limits.wall && unstarved() > self.limits.wall {
            Some(Resource::Wall)
        } else {
            (self.disk_budget.allows(5) && self.disk() > self.limits.disk).then_some(Resource::Disk)
        }
    }

    fn disk(&mut self) -> Size {
        let started = Instant::now();
        let files = self.tree.address_spaces().into_iter().flat_map(Task::nameless_files);
        let nameless: BTreeMap<_, _> =
            files.map(|file| ((file.st_dev, file.st_ino), size_on_disk(&file))).collect();
        let named = self.scratch.used(self.limits.disk);
        self.disk_budget.spend(started);
        Size(named.0.saturating_add(nameless.values().sum()))
    }

    fn record_death(&mut self, task: Task) -> Option<Ending> {
        let wall = self.started.elapsed();
        let is_first = task.0 == self.child.id();
        self.tree.record_death(task, |cpu| !is_first || wall > cpu + NEGLIGIBLE);
        task.reap()
    }

    /// Kills and reaps until we have no child and trace nothing. Gives the first process's ending.
    fn end_all(&mut self) -> Option<Ending> {
        if self.untraced.is_some() {
            let _ = pass::kill(-self.child.id());
            let _ = pass::kill(self.child.id());
        } else {
            self.tree.kill();
        }
        let (mut block, mut first) = (false, None);
        while let Ok(event) = trace::next_event(block) {
            block = event.is_none();
            match event {
                Some((task, Event::Died(_))) if task.0 == self.child.id() => {
                    first = self.record_death(task)
                }
                Some((task, Event::Died(_))) => drop(self.record_death(task)),
                // It may have been born since. To kill a thread is to kill its process.
                Some((task, _)) => {
                    let _ = pass::kill(task.0);
                    task.resume(0);
                }
                None if self.untraced.is_some() => process_tree::kill_children(),
                None => {}
            }
        }
        first
    }
}

/// Sleeps until a task has news, the judge speaks or time is up. Says whether the judge spoke.
fn wait(children: BorrowedFd, judge: Option<BorrowedFd>, until: Instant) -> bool {
    let sources = [children].into_iter().chain(judge);
    let mut sources: Vec<_> =
        sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    let left = Timespec::try_from(until.saturating_duration_since(Instant::now()));
    let _ = rustix::event::poll(&mut sources, left.ok().as_ref());
    let _ = rustix::io::read(children, &mut [0; size_of::<libc::signalfd_siginfo>()]);
    sources.get(1).is_some_and(|judge| !judge.revents().is_empty())
}
