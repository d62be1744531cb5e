//! Notices when a solution or its problem changes on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use sprague_base::cache::Key;
use sprague_problem::{Input, Source, format};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::build::Sources;
use crate::{Judge, JudgeContext};

/// One save is often several events.
const SETTLE: Duration = Duration::from_millis(30);

/// Watches the files of one problem and some solutions.
pub struct FileWatch {
    context: Arc<JudgeContext>,
    /// As the user named it.
    problem: PathBuf,
    solutions: Vec<Source>,
    real_paths: Vec<PathBuf>,
    changes: UnboundedReceiver<PathBuf>,
    _watcher: RecommendedWatcher,
}

impl FileWatch {
    /// `root` is the folder that holds the problem's files.
    pub fn new(
        context: Arc<JudgeContext>,
        problem: &Path,
        root: &Path,
        solutions: Vec<Source>,
    ) -> Result<Self> {
        let (sender, changes) = unbounded_channel();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let writes = event.into_iter().filter(|event| !event.kind.is_access());
                for path in writes.flat_map(|event| event.paths) {
                    let _ = sender.send(path);
                }
            })?;
        let mut real_paths = Vec::new();
        for Source { path, .. } in &solutions {
            let real =
                path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
            // Editors save by renaming a new file over the old, which only its folder sees.
            match real.parent().filter(|_| real.is_file()) {
                Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive)?,
                None => watcher.watch(&real, RecursiveMode::Recursive)?,
            }
            real_paths.push(real);
        }
        let sources = solutions
            .iter()
            .flat_map(|source| Sources::load(source, context.languages(), |_| None));
        for sources in sources {
            for folder in sources.origins.values().filter_map(|file| file.parent()) {
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
            for folder in sources.libraries.folders.iter().chain(&sources.project) {
                watcher.watch(folder, RecursiveMode::Recursive)?;
            }
        }
        watcher.watch(&root.canonicalize()?, RecursiveMode::Recursive)?;
        Ok(Self {
            context,
            problem: problem.into(),
            solutions,
            real_paths,
            changes,
            _watcher: watcher,
        })
    }

    /// Changes with all that a verdict depends on, and not with other files in the same folders.
    pub async fn state(&self) -> Key {
        let keys = async {
            let judge = Judge::new(self.context.clone(), format::load(&self.problem)?);
            let key = |source| judge.sources(source).ok().map(|sources| sources.key());
            let solutions: Vec<_> = self.solutions.iter().map(key).collect();
            let unanswered = judge.problem.unanswered.iter().map(|test| match &test.input {
                Input::Given(data) => data.hash().ok().map(|hash| *hash.as_bytes()),
                _ => None,
            });
            anyhow::Ok((solutions, Vec::from_iter(unanswered), judge.problem_key().await?))
        };
        Key::of(&keys.await.map_err(|error| error.to_string()))
    }

    /// Returns once a solution is saved, or the state is no longer `known`.
    pub async fn changed_from(&mut self, known: Key) {
        while !self.next_save().await && self.state().await == known {}
    }

    /// Waits for changes to settle, and says whether a solution itself was among them.
    async fn next_save(&mut self) -> bool {
        let mut saved =
            self.changes.recv().await.is_some_and(|path| self.real_paths.contains(&path));
        let deadline = tokio::time::Instant::now() + SETTLE * 10;
        while let Ok(Some(path)) = tokio::time::timeout(SETTLE, self.changes.recv()).await {
            saved |= self.real_paths.contains(&path);
            if tokio::time::Instant::now() > deadline {
                break;
            }
        }
        saved
    }
}
