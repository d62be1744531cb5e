//! Files by the hash of their content.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use blake3::{Hash, Hasher};

use super::Store;
use crate::problem::Data;

const PART_BYTES: u64 = 1 << 20;

impl Store {
    /// Saves those of `blobs` that are new: all of them, or none.
    pub async fn add_blobs(&self, blobs: &[(Hash, Data)]) -> Result<()> {
        let mut transaction = self.write().await?;
        for (hash, data) in blobs {
            let sql = "SELECT part FROM blobs WHERE hash = $1 AND part = 0";
            let known = sqlx::query(sql).bind(hash.to_string());
            if known.fetch_optional(&mut *transaction).await?.is_some() {
                continue;
            }
            let (mut reader, mut hasher) = (data.open()?, Hasher::new());
            for part in 0i64.. {
                let mut bytes = Vec::new();
                let length = reader.by_ref().take(PART_BYTES).read_to_end(&mut bytes)?;
                hasher.update(&bytes);
                let sql = "INSERT INTO blobs (hash, part, bytes) VALUES ($1, $2, $3)
                           ON CONFLICT DO NOTHING";
                let query = sqlx::query(sql).bind(hash.to_string()).bind(part).bind(bytes);
                query.execute(&mut *transaction).await?;
                if (length as u64) < PART_BYTES {
                    break;
                }
            }
            ensure!(hasher.finalize() == *hash, "a file changed while it was being read");
        }
        Ok(transaction.commit().await?)
    }

    pub async fn copy_blob(&self, hash: &str, to: &mut (impl Write + Send)) -> Result<()> {
        let mut hasher = Hasher::new();
        for part in 0i64.. {
            let sql = "SELECT bytes FROM blobs WHERE hash = $1 AND part = $2";
            let query = sqlx::query_scalar::<_, Vec<u8>>(sql).bind(hash).bind(part);
            let Some(bytes) = query.fetch_optional(&self.pool).await? else { break };
            hasher.update(&bytes);
            to.write_all(&bytes)?;
        }
        ensure!(hasher.finalize().to_string() == hash, "the stored file {hash} is damaged");
        Ok(())
    }
}
