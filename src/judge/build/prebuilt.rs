//! The bundled problems' Rust programs, which the build script compiles, so that they need no `rustc`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use sprague_base::cache::Key;
use sprague_problem::format::bundled;

use super::{Builder, Profile, Sources, program};
use crate::error::Result;
use crate::language::{Language, Toolchain, Words};
use crate::program::Program;

pub struct Prebuilt {
    pub problem: &'static str,
    pub file: &'static str,
    /// It has a driver around it.
    pub is_function: bool,
}

static PREBUILT: OnceLock<(&[Prebuilt], &[u8])> = OnceLock::new();

/// The binary calls this as it starts. `executable` runs the one of `programs` whose number is in
/// `SPRAGUE_PROGRAM`.
pub fn register(programs: &'static [Prebuilt], executable: &'static [u8]) {
    PREBUILT.get_or_init(|| (programs, executable));
}

impl Prebuilt {
    /// An edited copy differs in some file.
    fn is_built_from(&self, sources: &Sources) -> bool {
        sources.files.iter().all(|(name, text)| {
            let name = if *name == sources.entry { Path::new(self.file) } else { name };
            bundled::file(self.problem, name) == Some(text)
        })
    }
}

impl Builder {
    /// The program that came built from just these files. `sources` has no driver yet.
    pub async fn prebuilt(
        &self,
        sources: &Sources,
        is_function: bool,
    ) -> Result<Option<Arc<Program>>> {
        let Some((programs, executable)) = PREBUILT.get() else { return Ok(None) };
        let is_it = |it: &Prebuilt| it.is_function == is_function && it.is_built_from(sources);
        let Some(number) = programs.iter().position(is_it) else { return Ok(None) };
        let key = Key::of(blake3::hash(executable).as_bytes());
        let _claim = self.cache.claim(key).await;
        let dir = match self.cache.get("programs", key) {
            Some(dir) => dir,
            None => {
                let stage = self.cache.stage()?;
                let path = stage.content().join("program");
                fs::create_dir(stage.content())?;
                fs::write(&path, executable)?;
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
                self.cache.commit("programs", key, stage).await?
            }
        };
        let toolchain = Toolchain::without_tools(Language {
            run: Words(vec!["{dir}/program".into()]),
            env: [("SPRAGUE_PROGRAM".into(), number.to_string())].into(),
            forks: Words::default(),
            ..self.languages.named("rust")?.clone()
        });
        Ok(Some(Arc::new(program(&Arc::new(toolchain), sources, Profile::Judging, dir))))
    }
}
