//! Finds one program of a toolchain: the real one behind any shim, its version, and what it reads.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sprague_base::cache::{Cache, Key, Stamp};
use sprague_base::diagnostic::Document;
use sprague_base::yaml;

use super::row::Pattern;

static KNOWN: LazyLock<BTreeMap<String, ToolRow>> = LazyLock::new(|| {
    yaml::parse(&Document::new("tools.yaml", include_str!("tools.yaml"))).expect("built in")
});

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ToolRow {
    version: Option<Vec<String>>,
    locate: Option<Locate>,
    parts: Vec<String>,
    sysroot: Option<Vec<String>>,
    paths: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Locate {
    args: Vec<String>,
    pattern: Option<Pattern>,
    program: Option<String>,
}

/// One program of a toolchain, as it was found on this machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tool {
    pub program: PathBuf,
    /// All that it printed when asked.
    pub version: String,
    pub read: Vec<PathBuf>,
    pub paths: BTreeMap<String, Vec<PathBuf>>,
    stamp: Option<Stamp>,
}

/// Why a tool cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error("{0}")]
    Missing(String),
    #[error(transparent)]
    Machine(#[from] anyhow::Error),
}

impl Tool {
    pub async fn find(name: &str, cache: &Cache) -> Result<Self, ToolError> {
        let hit = which::which(name)
            .map_err(|_| ToolError::Missing(format!("`{name}` is not on PATH")))?;
        let row = KNOWN.get(name);
        let selection = selection(&hit);
        let key = Key::of(&(hit.as_os_str(), Stamp::of(&hit), &selection));
        let mut tool = match cache.load::<Self>("tools", key) {
            Some(tool) if tool.stamp == Stamp::of(&tool.program) => tool,
            _ => {
                let tool = Self::ask(&hit, row.unwrap_or(&ToolRow::default())).await?;
                if selection.is_some() || same_file(&hit, &tool.program) && !is_wrapper(&hit) {
                    cache.save("tools", key, &tool)?;
                }
                tool
            }
        };
        tracing::debug!("`{name}` is {}", tool.program.display());
        let folder = tool.program.parent().unwrap_or(Path::new("/")).to_owned();
        for (placeholder, pattern) in row.iter().flat_map(|row| &row.paths) {
            let paths = newest(&folder, pattern).ok_or_else(|| {
                ToolError::Missing(format!("there is no {pattern} in {}", folder.display()))
            })?;
            // Several are files of one folder, which another placeholder names.
            tool.read.extend(paths.first().filter(|_| paths.len() == 1).cloned());
            tool.paths.insert(placeholder.clone(), paths);
        }
        Ok(tool)
    }

    pub fn key(&self) -> Key {
        let paths =
            [&self.program].into_iter().chain(&self.read).chain(self.paths.values().flatten());
        let paths: Vec<_> = paths.map(|path| path.as_os_str()).collect();
        Key::of(&(paths, &self.version, self.stamp))
    }

    async fn ask(hit: &Path, row: &ToolRow) -> Result<Self, ToolError> {
        let mut found = match &row.locate {
            Some(locate) => locate.ask(hit).await?,
            None => {
                // A link under another name, as clang++ is to clang, says how to behave.
                let real = real_path(hit)?;
                vec![if real.file_name() == hit.file_name() { real } else { hit.to_owned() }]
            }
        };
        let program = found[0].clone();
        found.push(real_path(&program)?);
        let mut read: Vec<PathBuf> =
            found.iter().flat_map(|path| reach(path, &row.parts)).collect();
        if let Some(args) = &row.sysroot {
            let said = output(&program, args).await?.1;
            // The assembler and the C++ headers of such a compiler are beside its sysroot.
            let sysroot =
                real_path(said.trim().as_ref()).ok().filter(|path| path.components().count() > 3);
            read.extend(sysroot.map(|path| {
                if path.ends_with("sysroot") { path.with_file_name("") } else { path }
            }));
        }
        read.sort();
        read.dedup();
        let default = ["--version".to_owned()];
        // Not every program that a user's row names has a version to print.
        let version = output(&program, row.version.as_deref().unwrap_or(&default)).await?.1;
        Ok(Self { stamp: Stamp::of(&program), program, version, read, paths: BTreeMap::new() })
    }
}

impl Locate {
    async fn ask(&self, hit: &Path) -> Result<Vec<PathBuf>, ToolError> {
        let (succeeded, text) = output(hit, &self.args).await?;
        let mut found: Vec<PathBuf> = match &self.pattern {
            Some(pattern) => pattern.0.captures_iter(&text).map(|found| found[1].into()).collect(),
            None => text.lines().filter(|line| line.starts_with('/')).map(Into::into).collect(),
        };
        if let (Some(first), Some(program)) = (found.first_mut(), &self.program) {
            first.push(program);
        }
        let located = succeeded && found.first().is_some_and(|program| program.is_file());
        if !located {
            return Err(ToolError::Missing(format!(
                "{} does not run: {}",
                hit.display(),
                text.trim()
            )));
        }
        Ok(found)
    }
}

/// Toolchains are the user's own programs, and shims need the user's environment, so no sandbox.
async fn output(program: &Path, args: &[String]) -> Result<(bool, String), ToolError> {
    let mut command = tokio::process::Command::new(program);
    command.args(args).stdin(Stdio::null()).kill_on_drop(true);
    let output = tokio::time::timeout(Duration::from_secs(60), command.output())
        .await
        .with_context(|| format!("{} did not answer", program.display()))?
        .map_err(|error| {
            let cause = format!("cannot run {}: {error}", program.display());
            match error.kind() {
                ErrorKind::NotFound | ErrorKind::PermissionDenied => ToolError::Missing(cause),
                _ => ToolError::Machine(anyhow::Error::msg(cause)),
            }
        })?;
    let text = [output.stdout, output.stderr].join(&b'\n');
    Ok((output.status.success(), String::from_utf8_lossy(&text).into_owned()))
}

/// All that decides which version a rustup or pyenv shim picks. Other shims are asked every time.
fn selection(hit: &Path) -> Option<Key> {
    let folder = hit.parent()?;
    let (variable, local, global): (_, &[&str], _) = if same_file(hit, &folder.join("rustup")) {
        let home = std::env::var_os("RUSTUP_HOME").map(PathBuf::from);
        let settings = home.or(dirs::home_dir().map(|home| home.join(".rustup")))?;
        (
            "RUSTUP_TOOLCHAIN",
            &["rust-toolchain", "rust-toolchain.toml"],
            settings.join("settings.toml"),
        )
    } else if folder.ends_with(".pyenv/shims") && std::env::var_os("PYENV_DIR").is_none() {
        ("PYENV_VERSION", &[".python-version"], folder.with_file_name("version"))
    } else {
        return None;
    };
    let here = std::env::current_dir().ok()?;
    let files = here.ancestors().flat_map(|folder| local.iter().map(|name| folder.join(name)));
    let stamps: Vec<Stamp> = files
        .chain([folder.with_file_name("versions"), global.clone()])
        .filter_map(|file| Stamp::of(&file))
        .collect();
    // Only rustup's per-folder overrides make the folder itself matter.
    let overrides = std::fs::read_to_string(global).is_ok_and(|text| text.contains("\n\"/"));
    let variables: [Option<OsString>; 2] = [variable, "PATH"].map(std::env::var_os);
    Some(Key::of(&(stamps, variables, overrides.then_some(here.as_os_str()))))
}

fn real_path(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot find {}", path.display()))
}

fn same_file(a: &Path, b: &Path) -> bool {
    Stamp::of(a).is_some() && Stamp::of(a) == Stamp::of(b)
}

/// A script can start calling another version while staying as it is, unless a package holds both.
fn is_wrapper(path: &Path) -> bool {
    let mut magic = [0; 2];
    let script = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"#!";
    let packaged = path.canonicalize().is_ok_and(|real| {
        real.starts_with("/usr") && !real.starts_with("/usr/local") || package(&real).is_some()
    });
    script && !packaged
}

fn package(path: &Path) -> Option<&Path> {
    path.ancestors().filter(|folder| folder.ends_with("node_modules")).last()
}

/// The parts of an installation. Its prefix may be `~/.local` or a project, which hold much else.
fn reach(path: &Path, own_parts: &[String]) -> Vec<PathBuf> {
    const PARTS: [&str; 8] =
        ["bin", "lib", "lib64", "libexec", "include", "lib_pypy", "lib-python", "pyvenv.cfg"];
    let mut read = vec![path.to_owned()];
    let prefix = path.ancestors().take(2).find(|bin| bin.ends_with("bin")).and_then(Path::parent);
    if let Some(modules) = package(path) {
        read.push(modules.to_owned());
    } else if let Some(prefix) = prefix.filter(|prefix| prefix.components().count() > 2)
        && dirs::home_dir().as_deref() != Some(prefix)
    {
        let parts = PARTS.into_iter().chain(own_parts.iter().map(String::as_str));
        read.extend(parts.map(|part| prefix.join(part)));
    }
    read
}

/// A step `*` is the highest version. A last step with a `*` in it is every file that matches.
fn newest(folder: &Path, pattern: &str) -> Option<Vec<PathBuf>> {
    if let Some((above, files)) = pattern.rsplit_once('/').filter(|(_, last)| last.contains("*.")) {
        let files = globset::Glob::new(files).ok()?.compile_matcher();
        let entries = newest(folder, above)?[0].read_dir().ok()?.flatten();
        let mut paths: Vec<_> = entries
            .filter(|file| files.is_match(file.file_name()))
            .map(|file| file.path())
            .collect();
        paths.sort();
        return Some(paths);
    }
    let path = pattern.split('/').try_fold(folder.to_owned(), |path, step| {
        if step != "*" {
            return Some(path.join(step));
        }
        let versions = path.read_dir().ok()?.flatten().map(|entry| entry.path());
        versions
            .filter(|path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] <= b'9'))
            .max_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()))
    })?;
    path.exists().then(|| vec![path])
}
