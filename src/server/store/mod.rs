//! The tables that only a server and its workers use. Their schema is with the rest, in
//! [`sprague_contest::store`].

mod accounts;
mod background;
mod feeds;
mod hold;
mod judgements;
mod rejudges;
mod requests;
mod served;
mod terms;
mod work;

use std::ops::Deref;
use std::sync::Arc;

use anyhow::Result;
use sprague_contest::store::Store;
use sqlx::any::AnyArguments;
use sqlx::query::{Query, QueryScalar};
use sqlx::{Any, Transaction};

pub use self::accounts::{Account, AccountRole, Session, TeamStatus};
pub use self::background::{BackgroundJob, FailingInput, JobOutcome, Task};
pub use self::feeds::{FeedId, FeedPart};
pub use self::hold::Hold;
pub use self::judgements::JudgementRow;
#[cfg(test)]
pub use self::judgements::JudgementSummary;
pub use self::rejudges::StoredRejudge;
pub use self::requests::Receipt;
pub use self::served::{Clarification, Readers, ServedContest, ServedSettings, Undo};
pub use self::terms::{Clock, ProblemTerms, Terms};
pub use self::work::{Claim, JobDetails, WorkerStatus};

/// A [`Store`], with the server's queries and the checks that go with each of its writes.
#[derive(Clone)]
pub struct ServerStore {
    store: Store,
    /// Goes into the transaction that writes.
    receipt: Option<Receipt>,
    /// The server that this writes for, if any.
    run: Option<Arc<hold::Run>>,
}

impl ServerStore {
    pub fn new(store: Store) -> Self {
        Self { store, receipt: None, run: None }
    }

    async fn write(&self) -> Result<Transaction<'static, Any>> {
        let mut transaction = self.begin_write().await?;
        if let Some(run) = &self.run {
            run.ensure_latest(&self.location, &mut transaction).await?;
        }
        if let Some(receipt) = &self.receipt {
            receipt.insert(&mut transaction).await?;
        }
        Ok(transaction)
    }

    async fn execute(&self, query: Query<'_, Any, AnyArguments>) -> Result<()> {
        let mut transaction = self.write().await?;
        query.execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Runs a query that ends in `RETURNING id`.
    async fn insert(&self, query: QueryScalar<'_, Any, i64, AnyArguments>) -> Result<i64> {
        let mut transaction = self.write().await?;
        let id = query.fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }
}

impl Deref for ServerStore {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}
