//! The problems inside the binary. They are unpacked into the cache, and read like any other.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::base::cache::{Cache, Key};
use crate::problem::Problem;

struct Bundled {
    name: &'static str,
    /// By their paths under `problems/` and `solutions/`.
    files: &'static [(&'static str, &'static [u8])],
}

/// The build script lists them.
static BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub fn names() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().map(|bundled| bundled.name)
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
    BUNDLED.iter().find(|bundled| bundled.name == name)
}
