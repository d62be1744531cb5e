//! Which requests have been carried out.

use anyhow::Result;
use sqlx::{Any, Transaction};

use super::ServerStore;

/// Says that a request was carried out, and where its sender was sent next.
#[derive(Clone)]
pub struct Receipt {
    pub fingerprint: String,
    pub location: String,
}

impl Receipt {
    /// Fails if the request has one already, and so stops its transaction.
    pub(super) async fn insert(&self, transaction: &mut Transaction<'_, Any>) -> Result<()> {
        let sql = "INSERT INTO requests (fingerprint, location) VALUES ($1, $2)";
        let query = sqlx::query(sql).bind(&self.fingerprint).bind(&self.location);
        Ok(query.execute(&mut **transaction).await.map(drop)?)
    }
}

impl ServerStore {
    /// A store for one write, which is committed together with `receipt` or not at all.
    pub fn with_receipt(&self, receipt: Option<Receipt>) -> Self {
        Self { receipt, ..self.clone() }
    }

    /// Keeps the receipt that the request has, if it has one.
    pub async fn add_receipt(&self, new: &Receipt) -> Result<()> {
        let sql = "INSERT INTO requests (fingerprint, location) VALUES ($1, $2)
                   ON CONFLICT (fingerprint) DO NOTHING";
        self.execute(sqlx::query(sql).bind(&new.fingerprint).bind(&new.location)).await
    }

    /// `None` if the request has not been carried out.
    pub async fn location_after(&self, fingerprint: &str) -> Result<Option<String>> {
        let sql = "SELECT location FROM requests WHERE fingerprint = $1";
        Ok(sqlx::query_scalar(sql).bind(fingerprint).fetch_optional(&self.pool).await?)
    }
}
