//! `sprague lsp`.

use anyhow::{Result, ensure};
use sprague_sandbox::Mode;

use super::Status;
use super::flags::{RunFlags, SandboxChoice};

#[derive(clap::Args)]
pub struct Args {
    /// Some editors add this. The standard streams are always used
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    run_flags: RunFlags,
}

pub async fn run(Args { run_flags, .. }: Args) -> Result<Status> {
    let mode = run_flags.context().await?.sandbox().mode();
    // No one sees the warning that a terminal would show.
    ensure!(
        mode != Mode::None || run_flags.sandbox == SandboxChoice::None,
        "no sandbox works here, and each save runs a program: see `sprague doctor`, or pass \
         `--sandbox none` to run it with all of your rights"
    );
    let jobs = run_flags.jobs.map(|jobs| format!("--jobs={jobs}"));
    let flags = [format!("--sandbox={}", mode.name())].into_iter().chain(jobs).collect();
    Ok(if sprague_editor::serve(flags).await? { Status::Success } else { Status::Failure })
}
