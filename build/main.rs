//! Bundles `problems/`, and names this build by a hash of its source, so that it never takes
//! another build's cached results.

mod bundle;
mod prebuild;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for path in ["src", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={path}");
        for file in files(Path::new(path))? {
            (&file, fs::read(&file)?).hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=SPRAGUE_BUILD={:016x}", hasher.finish());

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let problems = bundle::problems()?;
    bundle::write(&problems, &out)?;
    prebuild::write(&problems, &out)
}

/// The files at or under `path`, in order, without what editors and Python leave behind.
fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(path.is_file().then(|| path.to_owned()).into_iter().collect());
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(|it| !it.starts_with('.') && it != "__pycache__")
        {
            found.extend(files(&entry.path())?);
        }
    }
    found.sort();
    Ok(found)
}
