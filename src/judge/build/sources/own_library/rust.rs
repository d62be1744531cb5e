//! Follows `mod`, with or without `#[path]`, and `include!`.

use std::path::PathBuf;

use anyhow::Result;
use sprague_source::ModuleFolder;

use super::{ABOVE, Search, real_file};

/// Stands for the `/` that starts an absolute path.
const ROOT: &str = "sprague-root/";

impl Search<'_> {
    pub(super) fn follow_modules(&mut self) -> Result<()> {
        // With each file, the real paths of those that lead to it.
        let mut unread = vec![(self.sources.entry.clone(), ModuleFolder::default(), Vec::new())];
        while let Some((file, folder, outer)) = unread.pop() {
            let text = self.sources.aligned_text(&file).into_owned();
            if !text.contains("mod") && !text.contains("include") {
                continue;
            }
            let paths = self.language.code(&text).module_paths().into_iter();
            self.rewrite(&file, paths.map(|it| (it.clone(), in_build(&text[it]))).collect());
            let text = self.sources.aligned_text(&file).into_owned();
            let uses = self.language.code(&text).module_uses(&file, &folder);
            for (name, folder) in uses.into_iter().flat_map(|it| it.files) {
                let written = on_disk(&name.to_string_lossy());
                let Some(real) = real_file(&self.home.join(&written), "rs") else { continue };
                if self.is_private(&real) {
                    self.withhold(&written.to_string_lossy());
                } else if !self.sources.files.contains_key(&name) && !outer.contains(&real) {
                    self.take(&name, &real)?;
                    unread.push((name, folder, [&outer[..], &[real]].concat()));
                }
            }
        }
        Ok(())
    }
}

/// A path that never leaves the folder that it starts in.
fn in_build(path: &str) -> String {
    let step = |step| if step == ".." { ABOVE.trim_end_matches('/') } else { step };
    let path = path.split('/').map(step).collect::<Vec<_>>().join("/");
    path.strip_prefix('/').map_or_else(|| path.clone(), |rest| [ROOT, rest].concat())
}

fn on_disk(name: &str) -> PathBuf {
    let name = name.replace(ABOVE, "../");
    name.rsplit_once(ROOT).map_or_else(|| name.clone(), |(_, rest)| format!("/{rest}")).into()
}
