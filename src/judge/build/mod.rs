//! From source to a cached program.

mod compile;
mod java_class;
mod sources;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

pub use sources::Sources;

use crate::base::cache::{Cache, Key};
use crate::judge::error::{JudgeError, Result};
use crate::judge::language::{Language, Languages, MissingToolchain, Toolchain, Values, Words};
use crate::judge::program::Program;
use crate::sandbox::Sandbox;
use compile::Compilation;

/// What the compiler said, safe to print.
#[derive(Clone, Debug)]
pub struct CompileError(pub String);

/// A program, or the solution's own failure to become one.
pub type Built = Result<Arc<Program>, CompileError>;

/// Which of a language's build commands to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Judging,
    /// With sanitizers and assertions.
    Debug,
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
    pub fn new(sandbox: Sandbox) -> anyhow::Result<Self> {
        let (languages, cache) = (Languages::load()?, Cache::open()?);
        Ok(Self { sandbox, languages, cache, found: Mutex::default() })
    }

    /// The variants of a language that are installed, best first.
    pub async fn toolchains(
        &self,
        language: &Language,
    ) -> Result<Vec<Arc<Toolchain>>, MissingToolchain> {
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
                Err(missing) => reasons.push(missing.reason),
            }
        }
        if toolchains.is_empty() {
            return Err(MissingToolchain::new(language, reasons.join(", and ")));
        }
        found.insert(id.to_owned(), (Instant::now(), toolchains.clone()));
        Ok(toolchains)
    }

    pub async fn toolchains_for(&self, sources: &Sources) -> Result<Vec<Arc<Toolchain>>> {
        let language =
            self.languages.named(&sources.language).map_err(JudgeError::UnreadableSolution)?;
        Ok(self.toolchains(language).await?)
    }

    pub async fn build(&self, sources: &Sources, profile: Profile) -> Result<Built> {
        let toolchains = self.toolchains_for(sources).await?;
        if let Some(refusal) = &sources.refusal {
            return Ok(Err(CompileError(crate::base::printable::printable(refusal))));
        }
        for toolchain in &toolchains {
            if let Some(dir) = self.cache.get("programs", key(toolchain, sources, profile)) {
                return Ok(Ok(Arc::new(program(toolchain, sources, profile, dir))));
            }
        }
        let mut reason = String::new();
        for toolchain in &toolchains {
            let built = self.build_with(toolchain, sources, profile).await?;
            if built.is_ok() {
                return Ok(built);
            }
            // A compiler that refuses everything must not be taken for a compile error.
            let Some(self_test) = self_test(&toolchain.language) else { return Ok(built) };
            match self.build_with(toolchain, &self_test, profile).await? {
                Ok(_) => return Ok(built),
                Err(CompileError(said)) => {
                    reason = format!("its self-test does not build:\n{said}")
                }
            }
        }
        Err(MissingToolchain::new(&toolchains[0].language, reason).into())
    }

    /// The folder of a language's precompiled header, which is built if need be.
    pub async fn precompile(&self, toolchain: &Toolchain) -> Result<Option<PathBuf>> {
        let Some(step) = &toolchain.language.precompile else { return Ok(None) };
        let key = toolchain.key();
        let _claim = self.cache.claim(key).await;
        if let Some(folder) = self.cache.get("headers", key) {
            return Ok(Some(folder));
        }
        let stage = self.cache.stage()?;
        let folder = stage.path().join("entry");
        write_texts(&folder, &step.files)?;
        let (command, values) = (&step.build, Values::new());
        let compilation =
            Compilation { toolchain, command, values, folder: &folder, precompiled: None };
        if compilation.run(&self.sandbox).await?.is_err() {
            // An empty entry: builds go without it, and it is not tried again.
            std::fs::remove_dir_all(&folder)?;
            std::fs::create_dir(&folder)?;
        }
        Ok(Some(self.cache.commit("headers", key, &folder).await?))
    }

    async fn build_with(
        &self,
        toolchain: &Arc<Toolchain>,
        sources: &Sources,
        profile: Profile,
    ) -> Result<Built> {
        let key = key(toolchain, sources, profile);
        let _claim = self.cache.claim(key).await;
        if let Some(dir) = self.cache.get("programs", key) {
            return Ok(Ok(Arc::new(program(toolchain, sources, profile, dir))));
        }
        let language = &toolchain.language;
        let stage = self.cache.stage()?;
        let folder = stage.path().join("entry");
        sources.write(&folder)?;
        write_texts(&folder, &language.files)?;
        let wanted = language.precompile.as_ref().is_some_and(|step| {
            profile == Profile::Judging && step.when.0.is_match(&sources.entry_text())
        });
        let script = sources.files.contains_key(Path::new("build")).then_some("{dir}/build");
        let script = Words(script.into_iter().map(str::to_owned).collect());
        let compilation = Compilation {
            toolchain,
            command: match profile {
                _ if sources.scripted => &script,
                Profile::Judging => &language.build,
                Profile::Debug => &language.debug,
            },
            values: Values::from([
                ("source", vec![argument(&sources.entry)]),
                ("sources", sources.compiled.iter().map(|name| argument(name)).collect()),
            ]),
            folder: &folder,
            precompiled: if wanted { self.precompile(toolchain).await? } else { None },
        };
        tracing::debug!("building {} with {}", sources.name, toolchain.title());
        Ok(match compilation.run(&self.sandbox).await? {
            Ok(()) => {
                let dir = self.cache.commit("programs", key, &folder).await?;
                Ok(Arc::new(program(toolchain, sources, profile, dir)))
            }
            Err(said) => {
                let said = program(toolchain, sources, profile, folder).restore(&said);
                let fatal = said.lines().find_map(|line| Some(line.split_once("fatal error")?.1));
                let withheld = (sources.withheld.iter())
                    .find(|name| fatal.is_some_and(|fatal| fatal.contains(*name)));
                let note = withheld.map(|name| {
                    format!(
                        "\n\nA build sees only the headers in the solution's folder and below, so \
                         not {name}.\nTo judge several files, put them in one folder and name that."
                    )
                });
                Err(CompileError(said.trim_end().to_owned() + &note.unwrap_or_default()))
            }
        })
    }
}

/// The program with which a language proves itself: it adds two numbers.
pub fn self_test(language: &Language) -> Option<Sources> {
    let text = Some(language.self_test.clone()).filter(|text| !text.is_empty())?;
    let name = format!("self-test.{}", language.extensions[0]);
    Some(Sources::of_text(name, language, text.into_bytes()))
}

fn key(toolchain: &Toolchain, sources: &Sources, profile: Profile) -> Key {
    Key::of(&(toolchain.key(), sources.key(), profile == Profile::Debug))
}

fn program(
    toolchain: &Arc<Toolchain>,
    sources: &Sources,
    profile: Profile,
    dir: PathBuf,
) -> Program {
    let script = Words(vec!["{dir}/run".to_owned()]);
    let beside =
        (sources.files.len() > 1 || sources.scripted).then(|| dir.read_dir().ok()).flatten();
    let links = beside.into_iter().flatten().flatten().map(|entry| entry.path());
    Program {
        name: crate::base::printable::printable_line(&sources.name),
        toolchain: toolchain.clone(),
        run: if sources.scripted { script } else { toolchain.language.run.clone() },
        links: links.collect(),
        dir,
        entry: sources.entry.clone(),
        own_file: sources.own_file().to_owned(),
        class: sources.class.clone(),
        debug: profile == Profile::Debug,
    }
}

/// A file's name that no compiler takes for a flag or a response file.
fn argument(name: &Path) -> OsString {
    let plain = name.as_os_str().as_encoded_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
    if plain { name.into() } else { Path::new(".").join(name).into() }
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
