//! The problems inside the binary. They are unpacked into the cache, and read like any other.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::Result;
use sprague_base::cache::{Cache, Key};

use crate::Problem;

pub struct Bundled {
    pub name: &'static str,
    /// By their paths under `problems/` and `solutions/`.
    pub files: &'static [(&'static str, &'static [u8])],
}

static BUNDLED: OnceLock<&[Bundled]> = OnceLock::new();

/// The binary calls this as it starts, with what its build script listed.
pub fn register(problems: &'static [Bundled]) {
    BUNDLED.get_or_init(|| problems);
}

fn all() -> impl Iterator<Item = &'static Bundled> {
    BUNDLED.get().copied().into_iter().flatten()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|bundled| bundled.name)
}

/// A file in the folder of the problem `name`.
pub fn file(name: &str, file: &Path) -> Option<&'static [u8]> {
    let wanted = Path::new("problems").join(name).join(file);
    find(name)?.files.iter().find(|(path, _)| wanted == Path::new(path)).map(|(_, bytes)| *bytes)
}

pub fn load(name: &str) -> Result<Option<Problem>> {
    let Some(Bundled { files, .. }) = find(name) else { return Ok(None) };
    let cache = Cache::open()?;
    let hashes = files.iter().map(|(path, bytes)| (path, *blake3::hash(bytes).as_bytes()));
    let key = Key::of(&hashes.collect::<Vec<_>>());
    let home = match cache.get("bundled", key) {
        Some(home) => home,
        None => {
            let stage = cache.stage()?;
            for (path, bytes) in *files {
                let path = stage.content().join(path);
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                fs::write(path, bytes)?;
            }
            cache.commit_blocking("bundled", key, stage)?
        }
    };
    let problem = super::native::read(&home.join("problems").join(name).join("spec.yaml"))?;
    Ok(Some(Problem { spec: None, ..problem }))
}

fn find(name: &str) -> Option<&'static Bundled> {
    all().find(|bundled| bundled.name == name)
}
