//! The hash of a test's data. That of a large file is kept for as long as the file stays as it is.

use std::fs::File;
use std::time::Duration;

use anyhow::Result;
use blake3::Hash;
use sprague_base::cache::{Cache, Key, Stamp};
use sprague_base::units::Size;
use sprague_problem::Data;

const CACHE_SECTION: &str = "hashes";
/// Below this, hashing costs little more than looking a hash up.
const LARGE: Size = Size::kib(256);
/// File times are coarse: a write that follows another sooner than this may get the same one.
const SETTLED: Duration = Duration::from_secs(2);

pub async fn digest(data: &Data, cache: &Cache) -> Result<Hash> {
    let Some(path) = data.path().filter(|_| data.size() >= LARGE) else { return data.hash() };
    let stamp = Stamp::of(path);
    let key = Key::of(&(stamp, matches!(data, Data::Text(_))));
    if let Some(known) = cache.load(CACHE_SECTION, key) {
        return Ok(Hash::from_bytes(known));
    }
    let settled = stamp.is_some_and(|stamp| stamp.age() > SETTLED);
    let (data, file) = (data.clone(), File::open(path));
    let hashing = tokio::task::spawn_blocking(move || {
        let lasting = settled && file.is_ok_and(|file| sprague_sandbox::dates_next_write(&file));
        (lasting, data.hash())
    });
    let (lasting, hash) = hashing.await?;
    let hash = hash?;
    if lasting
        && Stamp::of(path) == stamp
        && let Err(error) = cache.save(CACHE_SECTION, key, hash.as_bytes())
    {
        // Keeping it only saves time.
        tracing::debug!("cannot keep the hash of {}: {error:#}", path.display());
    }
    Ok(hash)
}
