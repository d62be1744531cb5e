//! Files by the hash of their content.
//!
//! A file is stored in parts, of which only the last is short. Part 0 is written last, so a file
//! that has one is whole, and no transaction need last for a whole file.

use std::collections::{HashMap, HashSet};
use std::io::{Read, Write};

use anyhow::{Result, anyhow, ensure};
use blake3::{Hash, Hasher};
use futures_util::{Stream, TryStreamExt, stream};
use sprague_problem::Data;
use tokio::sync::mpsc;

use super::Store;

const PART_BYTES: usize = 1 << 20;
const PARTS_PER_TRANSACTION: usize = 16;

/// Why a stored file could not be copied to this machine.
#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// The copy could not be written, or is not what was stored.
    #[error(transparent)]
    Copy(#[from] anyhow::Error),
}

struct BlobPart {
    hash: Hash,
    number: i64,
    bytes: Vec<u8>,
}

impl Store {
    /// Saves those of `blobs` that are new. Other writers may write in between.
    pub(crate) async fn add_blobs(&self, blobs: Vec<(Hash, Data)>) -> Result<()> {
        let mut new = Vec::new();
        for (hash, data) in HashMap::<_, _>::from_iter(blobs) {
            let known = sqlx::query("SELECT part FROM blobs WHERE hash = $1 AND part = 0");
            if known.bind(hash.to_string()).fetch_optional(&self.pool).await?.is_none() {
                new.push((hash, data));
            }
        }
        let (sender, mut parts) = mpsc::channel(PARTS_PER_TRANSACTION);
        let reading = tokio::task::spawn_blocking(move || {
            new.iter().try_for_each(|(hash, data)| split(*hash, data, &sender))
        });
        let mut batch = Vec::new();
        while parts.recv_many(&mut batch, PARTS_PER_TRANSACTION).await > 0 {
            let mut transaction = self.begin_write().await?;
            for BlobPart { hash, number, bytes } in batch.drain(..) {
                let sql = "INSERT INTO blobs (hash, part, bytes) VALUES ($1, $2, $3)
                           ON CONFLICT (hash, part) DO UPDATE SET bytes = $3";
                let query = sqlx::query(sql).bind(hash.to_string()).bind(number).bind(bytes);
                query.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }
        reading.await?
    }

    /// Deletes all others. Nobody may be adding any meanwhile.
    pub(crate) async fn retain_blobs(&self, wanted: &HashSet<String>) -> Result<()> {
        let mut transaction = self.begin_write().await?;
        let all = sqlx::query_scalar::<_, String>("SELECT DISTINCT hash FROM blobs");
        for hash in all.fetch_all(&mut *transaction).await? {
            if !wanted.contains(&hash) {
                let delete = sqlx::query("DELETE FROM blobs WHERE hash = $1");
                delete.bind(hash).execute(&mut *transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    /// A file in pieces that fit in memory.
    pub fn blob_parts(&self, hash: String) -> impl Stream<Item = sqlx::Result<Vec<u8>>> + use<> {
        let next = async |(pool, hash, part): (sqlx::AnyPool, String, Option<i64>)| {
            let Some(part) = part else { return Ok(None) };
            let sql = "SELECT bytes FROM blobs WHERE hash = $1 AND part = $2";
            let query = sqlx::query_scalar::<_, Vec<u8>>(sql).bind(&hash).bind(part);
            let bytes = query.fetch_optional(&pool).await?.unwrap_or_default();
            let following = (bytes.len() == PART_BYTES).then_some(part + 1);
            Ok(Some((bytes, (pool, hash, following))))
        };
        stream::try_unfold((self.pool.clone(), hash, Some(0)), next)
    }

    pub(crate) async fn copy_blob(
        &self,
        hash: &str,
        to: &mut (impl Write + Send),
    ) -> Result<(), FetchError> {
        let (mut hasher, mut parts) = (Hasher::new(), std::pin::pin!(self.blob_parts(hash.into())));
        while let Some(bytes) = parts.try_next().await? {
            hasher.update(&bytes);
            to.write_all(&bytes).map_err(anyhow::Error::from)?;
        }
        if hasher.finalize().to_string() != hash {
            return Err(anyhow!("the stored file {hash} is damaged").into());
        }
        Ok(())
    }
}

fn split(hash: Hash, data: &Data, parts: &mpsc::Sender<BlobPart>) -> Result<()> {
    let send = |number, bytes| {
        parts
            .blocking_send(BlobPart { hash, number, bytes })
            .map_err(|_| anyhow!("the writer stopped"))
    };
    let (mut reader, mut hasher, mut first) = (data.open()?, Hasher::new(), Vec::new());
    for number in 0.. {
        let mut bytes = Vec::new();
        let length = reader.by_ref().take(PART_BYTES as u64).read_to_end(&mut bytes)?;
        hasher.update(&bytes);
        match number {
            0 => first = bytes,
            _ => send(number, bytes)?,
        }
        if length < PART_BYTES {
            break;
        }
    }
    ensure!(hasher.finalize() == hash, "a file changed while it was being read");
    send(0, first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[tokio::test]
    async fn a_file_that_changed_while_it_was_stored_leaves_no_trace_in_the_next_try() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Location::Sqlite(folder.path().join("a.db"))).await.unwrap();
        for length in [0, 1, PART_BYTES, 2 * PART_BYTES + 1] {
            let (right, changed) = (vec![1; length], vec![2; length + 2 * PART_BYTES]);
            let hash = blake3::hash(&right);
            assert!(store.add_blobs(vec![(hash, Data::inline(changed))]).await.is_err());
            store.add_blobs(vec![(hash, Data::inline(&right))]).await.unwrap();
            let mut copy = Vec::new();
            store.copy_blob(&hash.to_string(), &mut copy).await.unwrap();
            assert!(copy == right, "{length}");
        }
    }
}
