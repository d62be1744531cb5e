//! The bundled problems' Rust programs, which the build script compiles, so that they need no `rustc`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use super::{Builder, Profile, Sources, program};
use crate::base::cache::Key;
use crate::judge::error::Result;
use crate::judge::language::{Language, Toolchain, Words};
use crate::judge::program::Program;
use crate::problem::format::bundled;

struct Prebuilt {
    problem: &'static str,
    file: &'static str,
    /// It has a driver around it.
    is_function: bool,
}

/// In the order of their numbers in [`EXECUTABLE`].
static PREBUILT: &[Prebuilt] = include!(concat!(env!("OUT_DIR"), "/prebuilt.rs"));
/// Runs the program whose number is in `SPRAGUE_PROGRAM`.
static EXECUTABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/prebuilt"));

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
        let is_it = |it: &Prebuilt| it.is_function == is_function && it.is_built_from(sources);
        let Some(number) = PREBUILT.iter().position(is_it) else { return Ok(None) };
        let key = Key::of(blake3::hash(EXECUTABLE).as_bytes());
        let _claim = self.cache.claim(key).await;
        let dir = match self.cache.get("programs", key) {
            Some(dir) => dir,
            None => {
                let stage = self.cache.stage()?;
                let path = stage.content().join("program");
                fs::create_dir(stage.content())?;
                fs::write(&path, EXECUTABLE)?;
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
