//! Lets a solution and an interactor talk, and keeps the end of what they said.
//!
//! The judge sits between them. That is how it knows who stopped first: each side sees the
//! other's end of file only when the judge passes it on.

mod blame;
mod transcript;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use sprague_base::units::Size;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::unix::pipe::{Receiver, Sender};
use tokio::sync::Notify;

use self::blame::Endings;
use self::transcript::Transcript;
use crate::check::{CheckResult, CheckerRunner};
use crate::error::{JudgeError, Result};
use crate::program::{FinishedRun, RunOptions, Runner, pipe_from, pipe_to};

/// An interactor that has rejected gets this long to exit before it hears that the solution died.
const GRACE: Duration = Duration::from_millis(300);
/// What an interactor may say to a solution that is gone, before its writes start to fail.
const UNHEARD: Size = Size::mib(16);

/// How one run of a solution against an interactor went.
pub struct Interaction {
    pub run: FinishedRun,

    pub checked: Result<CheckResult>,
    /// The interactor rejected before it could know that the solution had ended.
    pub rejected_first: bool,
    /// How long the interactor worked, or waited for a free core.
    pub interactor_busy: Duration,
    /// The solution was still replying when it ended. On a busy machine every turn waits for the
    /// judge too, which neither program's clocks show.
    pub lively: bool,
    pub transcript: String,
}

pub async fn run(
    solution: &mut Runner,
    ours: &RunOptions,
    interactor: &mut CheckerRunner,
    theirs: RunOptions,
) -> Result<Interaction> {
    let theirs = RunOptions { wall: theirs.wall + ours.wall, ignore_sigpipe: true, ..theirs };
    let ((our_input, to_solution), (our_output, from_solution)) = (pipe_to()?, pipe_from()?);
    let ((their_input, to_interactor), (their_output, from_interactor)) =
        (pipe_to()?, pipe_from()?);
    let transcript = Mutex::new(Transcript::default());
    let (stop, gone, may_hang_up) = (Notify::new(), Notify::new(), Notify::new());
    let hung_up = AtomicBool::new(false);

    let run_solution = async {
        let run = solution.run_between(ours, our_input, our_output, stop.notified()).await;
        gone.notify_one();
        if run.as_ref().is_ok_and(FinishedRun::succeeded) {
            may_hang_up.notify_one();
        }
        (run, transcript.lock().is_ok_and(|transcript| transcript.is_lively(ours.wall / 4)))
    };
    let run_interactor = async {
        let run = interactor.runner.run_between(
            &theirs,
            their_input,
            their_output,
            std::future::pending(),
        );
        let run = run.await;
        let first = !hung_up.load(Relaxed);
        let checked = run.map(|run| (interactor.result_of(&run, "interactor"), run.outcome));
        if !matches!(checked, Ok((Ok(CheckResult { accepted: true, .. }), _))) {
            stop.notify_one();
        }
        may_hang_up.notify_one();
        (checked, first)
    };
    let relay_solution = async {
        let mut relay = Relay { side: b'>', from: from_solution, to: to_interactor, unheard: 0 };
        let overflowed = relay.run(&transcript, ours.output, Size(u64::MAX)).await;
        if overflowed {
            stop.notify_one();
        }
        // A solution that closes its output may yet crash or run out of time, and that comes first.
        gone.notified().await;
        let _ = tokio::time::timeout(GRACE, may_hang_up.notified()).await;
        hung_up.store(true, Relaxed);
        overflowed
    };
    let relay_interactor = async {
        let mut relay = Relay { side: b'<', from: from_interactor, to: to_solution, unheard: 0 };
        let cut_off = relay.run(&transcript, Size(u64::MAX), UNHEARD).await;
        let unread = rustix::io::ioctl_fionread(&relay.to).unwrap_or(0);
        (cut_off, relay.unheard + unread)
    };
    let ((run, lively), (checked, first), overflowed, (cut_off, unheard)) =
        tokio::join!(run_solution, run_interactor, relay_solution, relay_interactor);

    let run = FinishedRun { overflowed, ..run? };
    let (mut checked, outcome) = checked?;
    let endings = Endings {
        solution: run.outcome.ending,
        solution_succeeded: run.succeeded(),
        interactor: outcome.ending,
        interactor_first: first,
        cut_off,
        unread: unheard,
    };
    if matches!(checked, Err(JudgeError::BrokenProblem(_))) && endings.excuses_the_interactor() {
        checked = Ok(CheckResult::rejected("the solution ended before the interaction did"));
    }
    let rejected = checked.as_ref().is_ok_and(|checked| !checked.accepted);
    let rejected_first = rejected && endings.rejection_comes_first();
    let transcript = transcript.into_inner().unwrap_or_default().text();
    Ok(Interaction {
        run,
        checked,
        rejected_first,
        interactor_busy: outcome.cpu + outcome.starved,
        lively,
        transcript,
    })
}

struct Relay {
    side: u8,
    from: Receiver,
    to: Sender,
    /// Bytes that came after their reader had gone.
    unheard: u64,
}

impl Relay {
    /// Copies until the end of file, or says that it stopped at a limit on all bytes or unheard ones.
    async fn run(
        &mut self,
        transcript: &Mutex<Transcript>,
        limit: Size,
        unheard_limit: Size,
    ) -> bool {
        let mut buffer = vec![0; 16 << 10];
        let mut total = 0;
        while let Ok(count @ 1..) = self.from.read(&mut buffer).await {
            if let Ok(mut transcript) = transcript.lock() {
                transcript.record(self.side, &buffer[..count]);
            }
            total += count as u64;
            if total > limit.0 || self.unheard > unheard_limit.0 {
                return true;
            }
            if self.to.write_all(&buffer[..count]).await.is_err() {
                self.unheard += count as u64;
            }
        }
        false
    }
}
