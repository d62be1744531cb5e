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
    slots: Semaphore,
}

impl JudgeContext {
    pub fn new(sandbox: Sandbox, jobs: usize) -> Result<Arc<Self>> {
        tracing::debug!("judging with {jobs} jobs in the `{}` sandbox", sandbox.mode().name());
        Ok(Arc::new(Self { builder: Builder::new(sandbox)?, jobs, slots: Semaphore::new(jobs) }))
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
        self.slots.acquire().await.expect("never closed")
    }

    pub(super) async fn alone(&self) -> SemaphorePermit<'_> {
        self.slots.acquire_many(self.jobs as u32).await.expect("never closed")
    }
}
