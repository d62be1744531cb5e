//! The problems inside the binary. They are unpacked into the cache, and read like any other.

use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, DirEntry, include_dir};

use crate::base::cache::{Cache, Key};
use crate::problem::Problem;

// Named one by one, so that adding a problem to `problems/` does not rebuild the judge.
static BUNDLED: &[(&str, Dir, Dir)] = &[
    (
        "sprouts",
        include_dir!("$CARGO_MANIFEST_DIR/problems/sprouts"),
        include_dir!("$CARGO_MANIFEST_DIR/solutions/sprouts"),
    ),
    (
        "nim",
        include_dir!("$CARGO_MANIFEST_DIR/problems/nim"),
        include_dir!("$CARGO_MANIFEST_DIR/solutions/nim"),
    ),
    (
        "nim-function",
        include_dir!("$CARGO_MANIFEST_DIR/problems/nim-function"),
        include_dir!("$CARGO_MANIFEST_DIR/solutions/nim-function"),
    ),
    (
        "grab-bag",
        include_dir!("$CARGO_MANIFEST_DIR/problems/grab-bag"),
        include_dir!("$CARGO_MANIFEST_DIR/solutions/grab-bag"),
    ),
    (
        "grab-bag-referee",
        include_dir!("$CARGO_MANIFEST_DIR/problems/grab-bag-referee"),
        include_dir!("$CARGO_MANIFEST_DIR/solutions/grab-bag-referee"),
    ),
    (
        "grab-bag-duel",
        include_dir!("$CARGO_MANIFEST_DIR/problems/grab-bag-duel"),
        include_dir!("$CARGO_MANIFEST_DIR/solutions/grab-bag-duel"),
    ),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().map(|(name, ..)| *name)
}

pub fn load(name: &str) -> Result<Option<Problem>> {
    let Some((_, problem, solutions)) = BUNDLED.iter().find(|(own, ..)| *own == name) else {
        return Ok(None);
    };
    let cache = Cache::open()?;
    let key = Key::of(&(name, digest(problem), digest(solutions)));
    let home = match cache.get("bundled", key) {
        Some(home) => home,
        None => {
            let stage = cache.stage()?;
            let home = stage.content();
            for (folder, files) in [("problems", problem), ("solutions", solutions)] {
                std::fs::create_dir_all(home.join(folder).join(name))?;
                files.extract(home.join(folder).join(name))?;
            }
            cache.commit_blocking("bundled", key, stage)?
        }
    };
    let problem =
        super::native::read(&home.join(Path::new("problems")).join(name).join("spec.yaml"))?;
    Ok(Some(Problem { spec: None, ..problem }))
}

fn digest(folder: &Dir) -> Key {
    let entries = folder.entries().iter().map(|entry| match entry {
        DirEntry::Dir(folder) => digest(folder),
        DirEntry::File(file) => {
            Key::of(&(file.path().as_os_str(), blake3::hash(file.contents()).as_bytes()))
        }
    });
    Key::of(&entries.collect::<Vec<_>>())
}
