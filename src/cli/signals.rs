//! Ctrl-C, `SIGTERM` and a closed terminal, heard on a thread of their own so that no computation delays them.

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use sprague_base::interrupt;
use tokio::runtime::Builder;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Notify;

/// A command that waits for its programs stops at once. One that takes this long is computing.
const PATIENCE: Duration = Duration::from_millis(500);

static EXIT_CODE: OnceLock<u8> = OnceLock::new();
static RECEIVED: Notify = Notify::const_new();
static STOPPING: Notify = Notify::const_new();

/// From now on a signal ends [`received`], or else the process.
pub fn watch() -> Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let _context = runtime.enter();
    let mut interrupts = signal(SignalKind::interrupt())?;
    let mut terminations = signal(SignalKind::terminate())?;
    // Under `nohup` it stays ignored.
    let hears_hangups = !sprague_sandbox::is_ignored(libc::SIGHUP);
    let mut hangups = hears_hangups.then(|| signal(SignalKind::hangup())).transpose()?;
    // With a handler, a write past `ulimit -f` fails and can be reported, and does not kill us.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let watch = async move {
        let mut next = async || {
            tokio::select! {
                _ = interrupts.recv() => libc::SIGINT,
                _ = terminations.recv() => libc::SIGTERM,
                Some(()) = async { hangups.as_mut()?.recv().await } => libc::SIGHUP,
            }
        };
        let code = 128 + next().await as u8;
        EXIT_CODE.get_or_init(|| code);
        interrupt::request();
        RECEIVED.notify_one();
        if tokio::time::timeout(PATIENCE, STOPPING.notified()).await.is_ok() {
            // It is ending its programs, and only a second signal cuts that short.
            next().await;
        }
        exit(code)
    };
    std::thread::Builder::new().name("signals".into()).spawn(move || runtime.block_on(watch))?;
    Ok(())
}

pub async fn received() {
    RECEIVED.notified().await;
    STOPPING.notify_one();
}

/// The status that tells of a signal, if one came.
pub fn exit_code() -> Option<u8> {
    EXIT_CODE.get().copied()
}

/// Each sandbox sees the judge go, and ends its programs and removes its folder by itself.
fn exit(code: u8) -> ! {
    // Held to the end, so that no spinner is drawn again. Anywhere else, a writer may be stuck with it.
    let mut terminal = std::io::stderr().is_terminal().then(|| std::io::stderr().lock());
    if let Some(terminal) = &mut terminal {
        let _ = terminal.write_all(b"\r\x1b[2K");
    }
    interrupt::clean_up();
    std::process::exit(code.into())
}
