//! Gives a worker a thread and an event loop of its own, so that workers never wake each other.

use anyhow::Result;
use tokio::runtime::Builder;
use tokio::sync::oneshot;

/// Runs `work` as number `job` of `jobs`. Dropping the result drops `work`.
pub async fn run(
    job: usize,
    jobs: usize,
    work: impl Future<Output = Result<()>> + Send + 'static,
) -> Result<()> {
    let (_wanted, unwanted) = oneshot::channel::<()>();
    let thread = tokio::task::spawn_blocking(move || {
        let _pinned = sprague_sandbox::pin(job, jobs);
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let worked = runtime.block_on(async {
            tokio::select! {
                worked = work => worked,
                _ = unwanted => Ok(()),
            }
        });
        // An input that is still being drawn is no longer needed.
        runtime.shutdown_background();
        worked
    });
    thread.await?
}
