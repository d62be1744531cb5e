//! Builds one binary of a Cargo project. Fetching runs none of the project's code, so it is done
//! outside the sandbox, with the user's own Cargo settings. Compiling is done inside, offline.

use std::fs::{
    File, {self},
};
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use anyhow::{Context, anyhow};
use serde_json::Value;
use sprague_base::cache::Key;
use walkdir::WalkDir;

use super::compile::{Compilation, LIBRARY_LIMITS};
use super::{Builder, Profile, Sources};
use crate::error::{JudgeError, Result};
use crate::language::{MissingToolchain, Tool, Toolchain, Words};

const CRATES: &str = "crates";
const TARGETS: &str = "cargo-targets";

impl Builder {
    /// The inner error is what Cargo said.
    pub(super) async fn build_project(
        &self,
        rust: &Toolchain,
        sources: &Sources,
        profile: Profile,
        folder: &Path,
    ) -> Result<Result<(), Vec<u8>>> {
        let toolchain = self.with_cargo(rust).await?;
        let cargo = &toolchain.argv(&Words(vec!["cargo".into()]), &Default::default())[0];
        write_project(sources, folder)?;
        let metadata =
            ask(cargo.as_ref(), folder, "metadata --no-deps --offline --format-version 1").await?;
        if !metadata.status.success() {
            return Err(unreadable("read the Cargo project", sources, folder, &metadata.stderr));
        }
        let binary = binary_name(&metadata.stdout, &folder.join(&sources.entry))?;
        let manifests = sources
            .files
            .iter()
            .filter(|(name, _)| name.ends_with("Cargo.toml") || name.ends_with("Cargo.lock"));
        let manifests =
            Key::of(&manifests.map(|(name, text)| (name.as_os_str(), text)).collect::<Vec<_>>());
        let crates = self.fetch(cargo.as_ref(), manifests, sources).await?;
        fs::copy(crates.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        let settings = fs::read_to_string(crates.join("settings.toml"))?;
        let vendor = Value::from(crates.join("vendor").to_string_lossy());
        fs::write(
            folder.join("settings.toml"),
            settings.replace("\"vendor\"", &vendor.to_string()),
        )?;

        let key = Key::of(&(manifests, toolchain.key(), profile, self.sandbox.confines()));
        let target = folder.join("target");
        let warm = self.cache.get(TARGETS, key);
        warm.iter().try_for_each(|warm| copy_with_times(warm, &target))?;
        // Cargo reads settings in every folder above its own, which the sandbox would refuse.
        let mut compilation = Compilation {
            dir: None,
            read: vec![crates],
            limits: LIBRARY_LIMITS,
            ..Compilation::new(&toolchain, folder)
        };
        let local = if profile == Profile::Debug { " --cfg LOCAL" } else { "" };
        compilation.env.push(("RUSTFLAGS".into(), format!("--cfg ONLINE_JUDGE{local}").into()));
        let (name, output) =
            if profile == Profile::Debug { ("dev", "debug") } else { ("release", "release") };
        let command = "cargo build --quiet --frozen --manifest-path {dir}/Cargo.toml --config {dir}/settings.toml --profile";
        let command =
            Words(command.split(' ').chain([name, "--bin", &binary]).map(Into::into).collect());
        let built = compilation.run(&command, &self.sandbox).await?;
        if built.is_ok() {
            // A build script may have left anything there, so it is moved and never read.
            fs::rename(target.join(output).join(&binary), folder.join("program"))
                .context("Cargo built no program")?;
        }
        if warm.is_none() && target.exists() {
            let stage = self.cache.stage()?;
            fs::rename(&target, stage.content())?;
            self.cache.commit(TARGETS, key, stage).await?;
        } else if target.exists() {
            fs::remove_dir_all(target)?;
        }
        Ok(built)
    }

    /// The `cargo` beside the real `rustc` is no shim, and is of the same release.
    async fn with_cargo(&self, rust: &Toolchain) -> Result<Toolchain> {
        let rustc = PathBuf::from(&rust.argv(&Words(vec!["rustc".into()]), &Default::default())[0]);
        let beside = Some(rustc.with_file_name("cargo")).filter(|cargo| cargo.exists());
        let name = beside.as_deref().and_then(Path::to_str).unwrap_or("cargo");
        let cargo = Tool::find(name, &self.cache).await;
        Ok(rust.with(
            "cargo",
            cargo.map_err(|error| MissingToolchain::new(&rust.language, error.to_string()))?,
        ))
    }

    /// A folder with the project's dependencies, its lock file, and settings that point Cargo at them.
    async fn fetch(&self, cargo: &Path, key: Key, sources: &Sources) -> Result<PathBuf> {
        let _claim = self.cache.claim(key).await;
        if let Some(folder) = self.cache.get(CRATES, key) {
            return Ok(folder);
        }
        let stage = self.cache.stage()?;
        let folder = stage.content();
        write_project(sources, &folder)?;
        let fetched = ask(cargo, &folder, "vendor --respect-source-config vendor").await?;
        if !fetched.status.success() {
            return Err(unreadable("fetch the crates", sources, &folder, &fetched.stderr));
        }
        fs::write(folder.join("settings.toml"), fetched.stdout)?;
        Ok(self.cache.commit(CRATES, key, stage).await?)
    }
}

fn unreadable(step: &str, sources: &Sources, folder: &Path, said: &[u8]) -> JudgeError {
    let said = String::from_utf8_lossy(said).replace(&*folder.to_string_lossy(), ".");
    JudgeError::UnreadableSolution(anyhow!(
        "cannot {step} of {}:\n{said}\nA `path` dependency must be inside the project's folder or workspace.",
        sources.name
    ))
}

/// Makes it a workspace, or Cargo would look for one in the folders above the cache.
fn write_project(sources: &Sources, folder: &Path) -> Result<()> {
    sources.write(folder)?;
    let manifest = sources.text_of("Cargo.toml".as_ref());
    if !manifest.lines().any(|line| line.trim_start().starts_with("[workspace")) {
        fs::write(folder.join("Cargo.toml"), format!("{manifest}\n[workspace]\n"))?;
    }
    Ok(())
}

async fn ask(cargo: &Path, folder: &Path, args: &str) -> anyhow::Result<Output> {
    let mut command = tokio::process::Command::new(cargo);
    command.args(args.split(' ')).current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
    command.output().await.with_context(|| format!("cannot run {}", cargo.display()))
}

/// The binary that starts from `entry`, or else the only one.
fn binary_name(metadata: &[u8], entry: &Path) -> Result<String> {
    let metadata: Value =
        serde_json::from_slice(metadata).context("cannot read Cargo's metadata")?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut binaries: Vec<Value> =
        list(&metadata["packages"]).iter().flat_map(|package| list(&package["targets"])).collect();
    binaries.retain(|target| target["kind"][0] == "bin");
    let named = binaries.iter().find(|target| target["src_path"].as_str() == entry.to_str());
    let only = binaries.first().filter(|_| binaries.len() == 1 && entry.ends_with("Cargo.toml"));
    let name = named.or(only).and_then(|target| target["name"].as_str());
    name.map(Into::into).ok_or_else(|| {
        JudgeError::UnreadableSolution(anyhow!("cannot tell which of the Cargo project's {} binaries to judge: name its source, as in src/bin/a.rs", binaries.len()))
    })
}

/// Cargo tells by the times of files what it need not build again.
fn copy_with_times(from: &Path, to: &Path) -> anyhow::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy)?;
            File::open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
