//! Results that can be made again, kept on disk under a hash of all that decides them.

mod folder;
mod seal;

use std::collections::HashMap;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::temporary::TempDir;
use crate::units::Size;

/// An entry's time of last use is kept to within this.
const TOUCH_EVERY: Duration = Duration::from_secs(600);
/// What was used this recently may be in use still, by this judge or another.
const IN_USE: Duration = Duration::from_secs(3600);
const STAGING: &str = "staging";
/// The file or folder in an entry that holds what was made.
const CONTENT: &str = "entry";

static BUILD: OnceLock<&str> = OnceLock::new();

/// Names this build of Sprague, before any entry is used.
pub fn set_build(name: &'static str) {
    BUILD.get_or_init(|| name);
}

/// A hash of values alone: the names of their types and fields do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(blake3::Hash);

impl Key {
    /// `parts` is everything that decides the entry.
    pub fn of(parts: &impl Serialize) -> Self {
        let mut hasher = blake3::Hasher::new();

        // Paths, which may not be text, are passed as `OsStr`. All else always serialises.
        postcard::to_io(parts, &mut hasher).expect("a key's parts are plain data");
        Self(hasher.finalize())
    }

    /// Another build of Sprague may judge differently, so it gives the same key another name.
    fn file_name(self) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(BUILD.get().unwrap_or(&"").as_bytes()).update(self.0.as_bytes());
        hasher.finalize().to_hex()[..32].to_owned()
    }
}

impl Serialize for Key {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

/// Changes whenever a file is rewritten or replaced: nobody can set `ctime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    device: u64,
    inode: u64,
    size: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        let changed = (file.ctime(), file.ctime_nsec());
        Some(Self { device: file.dev(), inode: file.ino(), size: file.size(), changed })
    }

    /// How long ago the file last changed.
    pub fn age(self) -> Duration {
        let changed = Duration::new(self.changed.0.max(0) as u64, self.changed.1 as u32);
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(changed)
    }
}

/// Entries are files or folders named `<section>/<key>`. One appears whole, by a rename, or not at all.
#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
    pub limit: Size,
    makers: Mutex<HashMap<Key, Weak<tokio::sync::Mutex<()>>>>,
}

/// A temporary folder on the cache's file system, in which an entry is made.
pub struct Stage(TempDir);

impl Stage {
    /// Where to make the entry's file or folder.
    pub fn content(&self) -> PathBuf {
        self.0.path().join(CONTENT)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

/// An entry as it is found on disk.
pub struct CacheEntry {
    pub section: String,
    pub size: Size,
    path: PathBuf,
    age: Duration,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let limit = match std::env::var("SPRAGUE_CACHE_LIMIT") {
            Ok(text) => text.parse().map_err(anyhow::Error::msg).context("SPRAGUE_CACHE_LIMIT")?,
            Err(_) => Size::mib(4096),
        };
        let root = folder::find()?;
        crate::private::hide(&root);
        Ok(Self { root, limit, makers: Mutex::default() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What was committed under `key`, unless it has been damaged since.
    pub fn get(&self, section: &str, key: Key) -> Option<PathBuf> {
        Some(self.find(section, key)?.join(CONTENT)).filter(|content| Self::keep_if_intact(content))
    }

    /// Whether a path that `get` or `commit` gave is still as it was made. If not, it is removed.
    pub fn keep_if_intact(content: &Path) -> bool {
        let entry = content.parent().unwrap_or(content);
        let intact = seal::holds(entry);
        if !intact && let Err(error) = fs::remove_dir_all(entry) {
            tracing::debug!("cannot remove {}: {error}", entry.display());
        }
        intact
    }

    fn find(&self, section: &str, key: Key) -> Option<PathBuf> {
        let path = self.root.join(section).join(key.file_name());
        if age(&path.metadata().ok()?) > TOUCH_EVERY
            && let Err(error) =
                File::open(&path).and_then(|entry| entry.set_modified(SystemTime::now()))
        {
            tracing::debug!("cannot mark {} as used: {error}", path.display());
        }
        Some(path)
    }

    pub fn stage(&self) -> Result<Stage> {
        let staging = self.root.join(STAGING);
        fs::create_dir_all(&staging)
            .and_then(|()| TempDir::with_prefix_in("", &staging).map(Stage))
            .with_context(|| format!("cannot write in {}", staging.display()))
    }

    /// Moves a stage into place, and gives its content. Other tests' output is read while the disk works.
    pub async fn commit(&self, section: &str, key: Key, stage: Stage) -> Result<PathBuf> {
        let entry = stage.path().to_owned();
        tokio::task::spawn_blocking(move || seal::write(&entry)).await??;
        Ok(self.place(section, key, stage.path())?.join(CONTENT))
    }

    /// As [`Self::commit`], for when no program is running.
    pub fn commit_blocking(&self, section: &str, key: Key, stage: Stage) -> Result<PathBuf> {
        seal::write(stage.path())?;
        Ok(self.place(section, key, stage.path())?.join(CONTENT))
    }

    fn place(&self, section: &str, key: Key, staged: &Path) -> Result<PathBuf> {
        let path = self.root.join(section).join(key.file_name());
        match fs::create_dir_all(self.root.join(section)).and_then(|()| fs::rename(staged, &path)) {
            // Another judge made the same folder first.
            Err(_) if path.exists() => {}
            moved => moved.with_context(|| format!("cannot write {}", path.display()))?,
        }
        self.trim_now_and_then();
        Ok(path)
    }

    pub fn load<T: serde::de::DeserializeOwned>(&self, section: &str, key: Key) -> Option<T> {
        serde_json::from_slice(&self.load_bytes(section, key)?).ok()
    }

    /// The caller must know whole bytes from damaged ones.
    pub fn load_bytes(&self, section: &str, key: Key) -> Option<Vec<u8>> {
        fs::read(self.find(section, key)?).ok()
    }

    pub fn save(&self, section: &str, key: Key, value: &impl Serialize) -> Result<()> {
        self.save_bytes(section, key, &serde_json::to_vec(value)?)
    }

    /// Replaces what was saved under `key`.
    pub fn save_bytes(&self, section: &str, key: Key, bytes: &[u8]) -> Result<()> {
        let stage = self.stage()?;
        let staged = stage.content();
        fs::write(&staged, bytes).with_context(|| format!("cannot write {}", staged.display()))?;
        // It needs no flush: what a power cut empties does not load.
        self.place(section, key, &staged).map(drop)
    }

    /// Held while making an entry, so that others in this process wait for it and do not repeat it.
    pub async fn claim(&self, key: Key) -> tokio::sync::OwnedMutexGuard<()> {
        let lock = {
            let mut makers = self.makers.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            makers.retain(|_, lock| lock.strong_count() > 0);
            let lock = makers.get(&key).and_then(Weak::upgrade).unwrap_or_default();
            makers.insert(key, Arc::downgrade(&lock));
            lock
        };
        lock.lock_owned().await
    }

    pub fn entries(&self) -> Vec<CacheEntry> {
        let found = WalkDir::new(&self.root).min_depth(2).max_depth(2).into_iter().flatten();
        found
            .filter_map(|entry| {
                let files = WalkDir::new(entry.path()).into_iter().flatten();
                let sizes = files.filter_map(|file| file.metadata().ok()).map(|file| file.len());
                Some(CacheEntry {
                    section: entry.path().parent()?.file_name()?.to_string_lossy().into_owned(),
                    size: Size(sizes.sum()),
                    age: age(&entry.path().symlink_metadata().ok()?),
                    path: entry.into_path(),
                })
            })
            .collect()
    }

    /// An entry leaves as it came, by a rename, so that nobody finds half of it.
    pub fn remove(&self, entry: &CacheEntry) -> Result<()> {
        fs::rename(&entry.path, self.stage()?.content())
            .with_context(|| format!("cannot remove {}", entry.path.display()))
    }

    /// Removes what killed judges left behind, then the least recently used entries over the limit.
    fn trim_now_and_then(&self) {
        let mark = self.root.join("trimmed");
        if mark.metadata().is_ok_and(|mark| age(&mark) < TOUCH_EVERY) {
            return;
        }
        if let Err(error) = fs::write(&mark, "\n") {
            tracing::warn!("cannot write {}: {error}", mark.display());
        }
        let mut entries = self.entries();
        entries.sort_by_key(|entry| entry.age);
        let mut total = 0;
        for entry in entries {
            total += entry.size.0;
            if entry.age > IN_USE
                && (total > self.limit.0 || entry.section == STAGING)
                && let Err(error) = self.remove(&entry)
            {
                // Another judge may have removed it first.
                tracing::debug!("cannot trim the cache: {error:#}");
            }
        }
    }
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_follows_values_and_not_their_names() {
        #[derive(Serialize)]
        struct Before {
            limit: u64,
        }
        #[derive(Serialize)]
        struct After {
            time_limit: u64,
        }
        assert_eq!(Key::of(&Before { limit: 1 }), Key::of(&After { time_limit: 1 }));
        assert_ne!(Key::of(&Before { limit: 1 }), Key::of(&Before { limit: 2 }));
    }
}
