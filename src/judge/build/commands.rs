//! Builds a program's files in a folder, by its language's commands or by its own script.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use sprague_base::cache::Cache;

use super::compile::Compilation;
use super::{Builder, Profile, Sources, precompile, write_texts};
use crate::error::{JudgeError, Result};
use crate::language::{Toolchain, Words};

impl Builder {
    /// The inner error is what the compiler said.
    pub(super) async fn compile(
        &self,
        toolchain: &Toolchain,
        sources: &Sources,
        profile: Profile,
        folder: &Path,
    ) -> Result<Result<(), Vec<u8>>> {
        let language = &toolchain.language;
        sources.write(folder)?;
        write_texts(folder, &language.files)?;
        let mut compilation = Compilation::new(toolchain, folder);
        if sources.scripted {
            return self.run_script(compilation).await;
        }
        let objects = self.add_objects(sources, profile, folder).await?;
        let compiled = sources.compiled.iter().chain(&objects);
        compilation.values.extend([
            ("source", vec![argument(&sources.entry)]),
            ("sources", compiled.map(|name| argument(name)).collect()),
        ]);
        compilation.read.extend(sources.libraries.read());
        compilation.env.extend(sources.libraries.variables.iter().cloned());
        let (command, fallbacks, precompiled) = match profile {
            Profile::Debug if !language.debug.0.is_empty() => (&language.debug, &[][..], None),
            Profile::Judging | Profile::Debug => (
                &language.build,
                &language.fallbacks[..],
                self.precompiled_for(toolchain, sources).await?,
            ),
            Profile::Trace => {
                (&language.trace, &[][..], self.precompiled_for(toolchain, sources).await?)
            }
            Profile::Preferred => (&language.suits, &[][..], None),
        };
        let shared = language.precompile.as_ref().and_then(|step| step.shares.as_ref());
        if let Some(precompiled) = &precompiled {
            compilation.values.insert("precompiled", vec![precompiled.into()]);
            compilation.read.push(precompiled.clone());
            shared.iter().try_for_each(|name| {
                precompile::share(&precompiled.join(name), &folder.join(name))
            })?;
        }
        // The tracer's own code keeps no course's rules.
        let flags = if profile == Profile::Trace { &[][..] } else { &sources.flags };
        let flags = &[flags, if sources.is_object { &language.object.0 } else { &[] }].concat();
        let mut built = compilation.run(&command.with_flags(flags), &self.sandbox).await?;
        for fallback in fallbacks {
            let applies = built
                .as_ref()
                .is_err_and(|said| fallback.when.0.is_match(&String::from_utf8_lossy(said)));
            if applies
                && compilation.run(&fallback.build.with_flags(flags), &self.sandbox).await?.is_ok()
            {
                built = Ok(());
            }
        }
        let written =
            sources.files.keys().map(PathBuf::as_path).chain(language.files.keys().map(Path::new));
        let has_sources = written.into_iter().all(|name| folder.join(name).exists());
        if !has_sources
            || built.is_err() && precompiled.is_some_and(|it| !Cache::keep_if_intact(&it))
        {
            return Err(anyhow!("the cache was emptied during the build").into());
        }
        if let Some(path) = shared.map(|name| folder.join(name)).filter(|path| path.exists()) {
            fs::remove_dir_all(path)?;
        }
        // A program can read its own folder.
        let secret = sources.secret.iter().filter(|_| !language.runs_its_sources());
        for name in secret.chain(&objects) {
            fs::remove_file(folder.join(name))?;
        }
        Ok(built)
    }

    /// Puts the grader's machine code in `folder`, and gives the names of those files.
    async fn add_objects(
        &self,
        sources: &Sources,
        profile: Profile,
        folder: &Path,
    ) -> Result<Vec<PathBuf>> {
        // Only the solution's branches are of interest.
        let profile = if profile == Profile::Trace { Profile::Judging } else { profile };
        let mut names = Vec::new();
        for object in &sources.objects {
            let built = Box::pin(self.build(object, profile)).await?.map_err(|said| {
                JudgeError::broken(format!("the grader does not build:\n{}", said.0))
            })?;
            let language = &built.toolchain.language;
            let has_own = profile == Profile::Debug && !language.debug.0.is_empty();
            let output = if has_own { &language.debug } else { &language.build }.output();
            let output = output.map_or(object.entry.with_extension("o"), PathBuf::from);
            let name = object.entry.with_added_extension("o");
            fs::copy(built.dir.join(output), folder.join(&name))?;
            names.push(name);
        }
        Ok(names)
    }

    async fn run_script(&self, compilation: Compilation<'_>) -> Result<Result<(), Vec<u8>>> {
        let folder = compilation.folder;
        let script = Words(
            folder.join("build").exists().then(|| "{dir}/build".into()).into_iter().collect(),
        );
        let built =
            Compilation { symlinks: true, ..compilation }.run(&script, &self.sandbox).await?;
        // The folder is about to move, which would break a link that names it.
        for link in walkdir::WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter(|file| file.path_is_symlink())
        {
            if let Ok(target) = fs::read_link(link.path())?.strip_prefix(folder) {
                fs::remove_file(link.path())?;
                let up = "../".repeat(link.depth() - 1);
                std::os::unix::fs::symlink(Path::new(".").join(up).join(target), link.path())?;
            }
        }
        Ok(built)
    }
}

/// A file's name that no compiler takes for a flag or a response file.
fn argument(name: &Path) -> OsString {
    let plain = name.as_os_str().as_encoded_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
    if plain { name.into() } else { Path::new(".").join(name).into() }
}
