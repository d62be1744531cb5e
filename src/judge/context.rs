//! What every judge in a process shares: the builder, and the machine's cores.

use std::sync::Arc;

use anyhow::Result;
use sprague_base::cache::Cache;
use sprague_sandbox::Sandbox;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::build::Builder;
use crate::language::Languages;

/// The languages, the cache, the sandbox, and the right to run a program.
pub struct JudgeContext {
    pub builder: Builder,
    /// How many programs run at once, across all solutions and problems.
    pub jobs: usize,
    pub(super) slots: Slots,
}

/// The right to run a program, for each of the jobs.
#[derive(Clone, Debug)]
pub struct Slots {
    pub(super) free: Arc<Semaphore>,
    /// A core is left on which to load a program while it waits for its slot.
    pub(super) leave_a_core: bool,
}

impl Slots {
    pub(super) async fn take(&self) -> SemaphorePermit<'_> {
        self.free.acquire().await.expect("never closed")
    }
}

impl JudgeContext {
    pub fn new(sandbox: Sandbox, languages: Languages, jobs: usize) -> Result<Arc<Self>> {
        tracing::debug!("judging with {jobs} jobs in the `{}` sandbox", sandbox.mode().name());
        let leave_a_core =
            std::thread::available_parallelism().is_ok_and(|cores| jobs < cores.get());
        let slots = Slots { free: Arc::new(Semaphore::new(jobs)), leave_a_core };
        Ok(Arc::new(Self { builder: Builder::new(sandbox, languages)?, jobs, slots }))
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.builder.sandbox
    }

    pub fn languages(&self) -> &Languages {
        &self.builder.languages
    }

    pub fn cache(&self) -> &Cache {
        &self.builder.cache
    }

    /// Never ask for a slot while holding one: whoever waits to run alone is ahead in the queue.
    pub(super) async fn slot(&self) -> SemaphorePermit<'_> {
        self.slots.take().await
    }

    pub(super) async fn alone(&self) -> SemaphorePermit<'_> {
        self.slots.free.acquire_many(self.jobs as u32).await.expect("never closed")
    }
}
