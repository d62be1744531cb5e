//! What a language builds once, so that each program builds sooner.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::compile::{Compilation, LIBRARY_LIMITS};
use super::{Builder, Sources, write_texts};
use crate::error::Result;
use crate::language::Toolchain;

const CACHE_SECTION: &str = "headers";

impl Builder {
    /// The folder of what a language precompiles, which is built if need be.
    pub async fn precompile(&self, toolchain: &Toolchain) -> Result<Option<PathBuf>> {
        let Some(step) = &toolchain.language.precompile else { return Ok(None) };
        let key = toolchain.key();
        let _claim = self.cache.claim(key).await;
        if let Some(folder) = self.cache.get(CACHE_SECTION, key) {
            return Ok(Some(folder));
        }
        let stage = self.cache.stage()?;
        let folder = stage.content();
        write_texts(&folder, &step.files)?;
        let compilation =
            Compilation { limits: LIBRARY_LIMITS, ..Compilation::new(toolchain, &folder) };
        let built = compilation.run(&step.build, &self.sandbox).await;
        if !matches!(built, Ok(Ok(()))) {
            if let Err(error) = built {
                // It may be that the program fits on the disk, and this does not.
                tracing::debug!("cannot precompile: {error:#}");
                return Ok(None);
            }
            // An empty entry: builds go without it, and it is not tried again.
            fs::remove_dir_all(&folder)?;
            fs::create_dir(&folder)?;
        }
        Ok(Some(self.cache.commit(CACHE_SECTION, key, stage).await?))
    }

    /// That folder, unless using it could change what `sources` mean.
    pub(super) async fn precompiled_for(
        &self,
        toolchain: &Toolchain,
        sources: &Sources,
    ) -> Result<Option<PathBuf>> {
        let Some(step) = &toolchain.language.precompile else { return Ok(None) };
        let fits = |name: &Path| step.when.0.is_match(&sources.text_of(name));
        // A header is precompiled for the row's own flags. The compiler sees to macros itself.
        let has_other_flags =
            sources.flags.iter().any(|flag| !flag.starts_with("-D")) && step.shares.is_none();
        let (fitting, others): (Vec<&Path>, Vec<_>) =
            sources.compiled.iter().map(PathBuf::as_path).partition(|name| fits(name));
        // A source that never includes it need not slow the build of the others.
        let is_unused_elsewhere = || {
            let mut rest = sources.files.keys().filter(|name| !fitting.contains(&name.as_path()));
            !rest.any(|name| step.files.keys().any(|own| sources.text_of(name).contains(own)))
        };
        let all_fit = others.is_empty() || !fitting.is_empty() && is_unused_elsewhere();
        if sources.scripted || has_other_flags || !all_fit {
            return Ok(None);
        }
        let is_unshadowed = |folder: &PathBuf| {
            step.depends.as_ref().is_none_or(|list| !shadows(sources, &folder.join(list)))
        };
        Ok(self.precompile(toolchain).await?.filter(is_unshadowed))
    }
}

/// Whether the user has a header of their own in place of one that the file `list` names.
fn shadows(sources: &Sources, list: &Path) -> bool {
    let own = sources.files.keys().filter(|name| **name != sources.entry);
    let own: HashSet<&Path> = own.chain(&sources.libraries.files).map(PathBuf::as_path).collect();
    let is_own = |path: &str| {
        path.match_indices('/').any(|(at, _)| own.contains(Path::new(&path[at + 1..])))
    };
    !own.is_empty()
        && fs::read_to_string(list).is_ok_and(|read| read.split_whitespace().any(is_own))
}

/// Links each subfolder of `from` into `to`. The sandbox keeps them read-only, so no build can
/// poison the next.
pub fn share(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir().into_iter().flatten() {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            std::os::unix::fs::symlink(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
