//! From source to a cached program.

mod cargo;
mod commands;
mod compile;
pub mod prebuilt;
mod precompile;
mod sources;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use sources::ABOVE;
pub use sources::{LibraryKind, Sources, normalise};
use sprague_base::cache::{Cache, Key};
use sprague_sandbox::{Sandbox, low_ulimits};
use tokio::sync::Mutex;

use crate::error::{JudgeError, Result, Tries};
use crate::language::{Language, Languages, MissingToolchain, Toolchain, Words};
use crate::program::Program;

/// What the compiler said, safe to print.
#[derive(Clone, Debug)]
pub struct CompileError(pub String);

/// A program, or the solution's own failure to become one.
pub type Built = Result<Arc<Program>, CompileError>;

/// Which of a language's build commands to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Profile {
    Judging,
    /// With sanitizers and assertions.
    Debug,
    /// It reports the branches that it takes.
    Trace,
    /// Only to learn whether a language that the problem prefers suits the program.
    Preferred,
}

/// A language's toolchains, and when they were looked for.
type Found = (Instant, Vec<Arc<Toolchain>>);

/// Finds toolchains, and builds each program once.
pub struct Builder {
    pub sandbox: Sandbox,
    pub languages: Languages,
    pub cache: Cache,
    found: Mutex<HashMap<String, Found>>,
}

impl Builder {
    pub fn new(sandbox: Sandbox, languages: Languages) -> anyhow::Result<Self> {
        let cache = Cache::open()?;
        Ok(Self { sandbox, languages, cache, found: Mutex::default() })
    }

    /// The variants of a language that are installed, best first.
    pub async fn toolchains(&self, language: &Language) -> Result<Vec<Arc<Toolchain>>> {
        // A server or a watch outlives an upgrade of the compiler.
        const FRESH: Duration = Duration::from_secs(5);
        let id = &language.id;
        let mut found = self.found.lock().await;
        if let Some((_, known)) = found.get(id).filter(|(when, _)| when.elapsed() < FRESH) {
            return Ok(known.clone());
        }
        let (mut toolchains, mut reasons) = (Vec::new(), Vec::new());
        for variant in language.variants() {
            match Toolchain::find(variant, &self.cache).await {
                Ok(toolchain) => toolchains.push(Arc::new(toolchain)),
                Err(JudgeError::MissingToolchain(missing)) => reasons.push(missing.reason),
                Err(error) => return Err(error),
            }
        }
        if toolchains.is_empty() {
            let is_absent = reasons.iter().all(|reason| reason.ends_with("is not on PATH"));
            let reason = reasons.join(", and ");
            return Err(if is_absent {
                MissingToolchain::new(language, reason).into()
            } else {
                unusable(language, reason)
            });
        }
        found.insert(id.to_owned(), (Instant::now(), toolchains.clone()));
        Ok(toolchains)
    }

    pub async fn toolchains_for(&self, sources: &Sources) -> Result<Vec<Arc<Toolchain>>> {
        let language =
            self.languages.named(&sources.language).map_err(JudgeError::UnreadableSolution)?;
        self.toolchains(language).await
    }

    /// `sources` in the language that their problem prefers, if that is installed and suits them.
    pub async fn settle_language(&self, mut sources: Sources) -> Result<Sources> {
        if let Some(language) = sources.preferred.take() {
            let preferred = Sources { language, ..sources.clone() };
            match self.build(&preferred, Profile::Preferred).await {
                Ok(Ok(_)) => return Ok(preferred),
                Ok(Err(_)) | Err(JudgeError::MissingToolchain(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(sources)
    }

    pub async fn build(&self, sources: &Sources, profile: Profile) -> Result<Built> {
        let mut tries = Tries::default();
        loop {
            let built = self.try_to_build(sources, profile).await;
            if !tries.allow_another(&built) {
                return built;
            }
        }
    }

    async fn try_to_build(&self, sources: &Sources, profile: Profile) -> Result<Built> {
        let toolchains = self.toolchains_for(sources).await?;
        if let Some(refusal) = &sources.refusal {
            return Ok(Err(CompileError(sprague_base::printable::printable(refusal))));
        }
        for toolchain in &toolchains {
            if let Some(dir) = self.cache.get("programs", self.key(toolchain, sources, profile)) {
                return Ok(Ok(Arc::new(program(toolchain, sources, profile, dir))));
            }
        }
        let mut reason = String::new();
        for toolchain in &toolchains {
            let built = self.build_with(toolchain, sources, profile).await?;
            // A compiler that refuses everything must not be taken for a compile error.
            let Some(mut self_test) = self_test(&toolchain.language).filter(|_| built.is_err())
            else {
                return Ok(built);
            };
            if let Some(flags) = low_ulimits() {
                // That it built under other limits proves nothing.
                self_test
                    .files
                    .insert("ulimits".into(), format!("{flags} {}", std::process::id()).into());
            }
            match self.build_with(toolchain, &self_test, profile).await? {
                Ok(_) => {
                    self.check_flags(toolchain, self_test, &sources.flags, profile).await?;
                    return Ok(built);
                }
                Err(CompileError(said)) => {
                    reason = format!("its self-test does not build:\n{said}")
                }
            }
        }
        Err(unusable(&toolchains[0].language, reason))
    }

    /// Strict flags may find fault with the self-test. A compiler that never comes to read it has
    /// refused the flags themselves, which is no solution's error.
    async fn check_flags(
        &self,
        toolchain: &Arc<Toolchain>,
        self_test: Sources,
        flags: &[String],
        profile: Profile,
    ) -> Result<()> {
        let self_test = Sources { flags: flags.into(), ..self_test };
        match self.build_with(toolchain, &self_test, profile).await? {
            Err(CompileError(said)) if !said.contains(&self_test.name) => {
                Err(JudgeError::broken(format!(
                    "the problem's `flags` for {} do not work:\n{said}",
                    toolchain.language.name
                )))
            }
            _ => Ok(()),
        }
    }

    fn key(&self, toolchain: &Toolchain, sources: &Sources, profile: Profile) -> Key {
        Key::of(&(toolchain.key(), sources.key(), profile, self.sandbox.confines()))
    }

    async fn build_with(
        &self,
        toolchain: &Arc<Toolchain>,
        sources: &Sources,
        profile: Profile,
    ) -> Result<Built> {
        let key = self.key(toolchain, sources, profile);
        let _claim = self.cache.claim(key).await;
        if let Some(dir) = self.cache.get("programs", key) {
            return Ok(Ok(Arc::new(program(toolchain, sources, profile, dir))));
        }
        let stage = self.cache.stage()?;
        let folder = stage.content();
        tracing::debug!("building {} with {}", sources.name, toolchain.title());
        let built = match sources.project {
            Some(_) => self.build_project(toolchain, sources, profile, &folder).await?,
            None => self.compile(toolchain, sources, profile, &folder).await?,
        };
        Ok(match built {
            Ok(()) => {
                let dir = self.cache.commit("programs", key, stage).await?;
                Ok(Arc::new(program(toolchain, sources, profile, dir)))
            }
            Err(said) => {
                let said = program(toolchain, sources, profile, folder).restore(&said);
                let is_fatal =
                    |it: &&str| it.contains("fatal error") || it.contains("couldn't read");
                let fatal =
                    said.lines().find(is_fatal).and_then(|it| Some(it.split_once("error")?.1));
                let withheld = (sources.withheld.iter())
                    .find(|(name, _)| fatal.is_some_and(|fatal| fatal.contains(name)));
                let note = withheld.map(|(_, note)| format!("\n\n{note}"));
                Err(CompileError(said.trim_end().to_owned() + &note.unwrap_or_default()))
            }
        })
    }
}

/// The error for a toolchain that is installed and does not work.
fn unusable(language: &Language, reason: String) -> JudgeError {
    match low_ulimits() {
        Some(flags) => anyhow::anyhow!(
            "{} does not work under this {flags}, so raise that: {reason}",
            language.name
        )
        .into(),
        None => MissingToolchain::new(language, reason).into(),
    }
}

/// The program with which a language proves itself: it adds two numbers.
pub fn self_test(language: &Language) -> Option<Sources> {
    let text = Some(language.self_test.clone()).filter(|text| !text.is_empty())?;
    let name = format!("self-test.{}", language.extensions[0]);
    Some(Sources::of_text(name, language, text.into_bytes()))
}

fn program(
    toolchain: &Arc<Toolchain>,
    sources: &Sources,
    profile: Profile,
    dir: PathBuf,
) -> Program {
    let script = Words(vec!["{dir}/run".to_owned()]);
    let beside = (sources.files.len() > 1 && sources.project.is_none() || sources.scripted)
        .then(|| dir.read_dir().ok())
        .flatten();
    let links = beside.into_iter().flatten().flatten().map(|entry| entry.path());
    Program {
        name: sprague_base::printable::printable_line(&sources.name),
        toolchain: toolchain.clone(),
        run: if sources.scripted { script } else { toolchain.language.run.clone() },
        env: Vec::new(),
        links: links.collect(),
        dir,
        profile,
        sources: Arc::new(sources.clone()),
    }
}

fn write_texts(folder: &Path, texts: &std::collections::BTreeMap<String, String>) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    for (name, text) in texts {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, text)?;
    }
    Ok(())
}
