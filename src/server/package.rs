//! A problem as workers get it: its files and its finished tests, under one hash.
//!
//! Tests are made once, by the server. So every worker judges on the same bytes, and needs no
//! toolchain for a generator or the reference.

use std::fs::{self, File};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blake3::Hash;
use serde::{Deserialize, Serialize};
use sprague_base::cache::{Cache, Key};
use sprague_base::verdict::Score;
use sprague_base::{archive, files};
use sprague_contest::store::{FetchError, Store};
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Data, Input, Problem, Test, format};

const CACHE_SECTION: &str = "packages";

/// Its hash names the package.
#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    /// Among the files, the spec or the folder to read.
    entry: PathBuf,
    time_limit_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<Score>,
    files: Vec<PackageFile>,
    /// The hashes of each test's input and answer.
    pub tests: Vec<[String; 2]>,
}

#[derive(Serialize, Deserialize)]
struct PackageFile {
    path: PathBuf,
    hash: String,
    executable: bool,
}

/// Saves the problem of a prepared judge, and gives the package's hash.
pub async fn add_package(store: &Store, judge: &Judge) -> Result<String> {
    let (mut programs, mut tests) = (ProblemPrograms::new(judge), Vec::new());
    for test in &judge.problem.tests {
        let input = programs.input(test).await?;
        let answer = programs.answer(test, &input).await?;
        tests.push([input, answer]);
    }
    let (problem, secrets) = (judge.problem.clone(), store.secrets.clone());
    let (hash, blobs) =
        tokio::task::spawn_blocking(move || pack(&problem, tests, &secrets)).await??;
    store.add_blobs(blobs).await?;
    Ok(hash)
}

pub async fn fetch_manifest(store: &Store, package: &str) -> Result<Manifest, FetchError> {
    let mut json = Vec::new();
    store.copy_blob(package, &mut json).await?;
    Ok(Manifest::parse(&json)?)
}

/// The folder of a package in the cache, which it is fetched into if need be.
pub async fn fetch_package(
    store: &Store,
    hash: &str,
    cache: &Cache,
) -> Result<PathBuf, FetchError> {
    let key = Key::of(&hash);
    let _claim = cache.claim(key).await;
    if let Some(folder) = cache.get(CACHE_SECTION, key) {
        return Ok(folder);
    }
    let stage = cache.stage()?;
    let folder = stage.content();
    let fetch = async |path: &Path, hash: &str, executable: bool| {
        store.copy_blob(hash, &mut create(&folder, path, executable)?).await
    };
    fetch(Path::new("manifest.json"), hash, false).await?;
    let manifest = Manifest::read(&folder)?;
    for PackageFile { path, hash, executable } in &manifest.files {
        fetch(path, hash, *executable).await?;
    }
    for hash in manifest.tests.iter().flatten() {
        fetch(&Path::new("tests").join(hash), hash, false).await?;
    }
    Ok(cache.commit(CACHE_SECTION, key, stage).await?)
}

/// Hashes a problem's files and its tests' inputs and answers. Gives the package's hash, and its blobs.
fn pack(
    problem: &Problem,
    tests: Vec<[Data; 2]>,
    secrets: &[PathBuf],
) -> Result<(String, Vec<(Hash, Data)>)> {
    let mut blobs = Vec::new();
    let mut add = |data: Data| {
        let hash = data.hash()?;
        blobs.push((hash, data));
        anyhow::Ok(hash.to_string())
    };
    let (mut listed, mut size) = (Vec::new(), 0);
    let secrets: Vec<_> = secrets.iter().flat_map(|path| path.canonicalize()).collect();
    let root = &problem.root;
    let mut paths: Vec<_> =
        files::walk(root, root)?.into_iter().map(|path| (root.as_path(), path)).collect();
    if let Some(shared) = &problem.shared
        && !shared.starts_with(root.canonicalize()?)
    {
        let above = shared.parent().unwrap_or(shared);
        paths.extend(files::walk(shared, shared)?.into_iter().map(|path| (above, path)));
    }
    for (base, path) in paths {
        if secrets.contains(&path.canonicalize()?) || is_stray_table(problem, &path) {
            continue;
        }
        let metadata = path.metadata()?;
        size += metadata.len();
        ensure!(
            size <= archive::MAX_SIZE.0,
            "{} holds more than {}: give the problem a folder of its own",
            problem.root.display(),
            archive::MAX_SIZE
        );
        listed.push(PackageFile {
            path: Path::new("problem").join(path.strip_prefix(base)?),
            executable: metadata.permissions().mode() & 0o100 != 0,
            hash: add(Data::Raw(path))?,
        });
    }
    let tests = tests
        .into_iter()
        .map(|[input, answer]| Ok([add(input)?, add(answer)?]))
        .collect::<Result<_>>()?;
    let spec = problem.spec.as_deref().and_then(Path::file_name);
    let manifest = Manifest {
        entry: Path::new("problem").iter().chain(spec).collect(),
        time_limit_ms: problem.limits.time.as_millis().try_into()?,
        points: problem.scoring.points(),
        files: listed,
        tests,
    };
    let hash = add(Data::inline(serde_json::to_vec(&manifest)?))?;
    Ok((hash, blobs))
}

/// Creates the file `path` of a package in `folder`.
fn create(folder: &Path, path: &Path, executable: bool) -> Result<File> {
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(is_inside, "a package names the file {}", path.display());
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    let mode = if executable { 0o700 } else { 0o600 };
    Ok(File::options().write(true).create(true).truncate(true).mode(mode).open(path)?)
}

/// A spec that has no folder of its own may lie beside a list of passwords.
fn is_stray_table(problem: &Problem, path: &Path) -> bool {
    let is_it = |data: &Data| data.path().is_some_and(|own| own.file_name() == path.file_name());
    let uses_it = |test: &Test| {
        matches!(&test.input, Input::Given(data) if is_it(data)) || test.answer.iter().any(is_it)
    };
    problem.spec.as_ref().is_some_and(|spec| !spec.ends_with("spec.yaml"))
        && path.extension().is_some_and(|extension| {
            ["csv", "tsv"].iter().any(|it| extension.eq_ignore_ascii_case(it))
        })
        && !problem.tests.iter().any(uses_it)
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self> {
        Self::parse(&fs::read(folder.join("manifest.json"))?)
    }

    fn parse(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json)
            .context("cannot read a package: run the same release of Sprague as the server")
    }

    /// Each file's path in the problem's folder, and its hash.
    pub fn file_hashes(&self) -> impl Iterator<Item = (String, &str)> {
        self.files.iter().map(|PackageFile { path, hash, .. }| {
            (path.strip_prefix("problem").unwrap_or(path).display().to_string(), &**hash)
        })
    }
}

/// The problem in a fetched package.
pub fn open_package(folder: &Path) -> Result<Problem> {
    let manifest = Manifest::read(folder)?;
    let mut problem = format::load(&folder.join(&manifest.entry))?;
    ensure!(
        problem.tests.len() == manifest.tests.len(),
        "the server found other tests in this problem: run the same release of Sprague as it does"
    );
    for (test, hashes) in problem.tests.iter_mut().zip(manifest.tests) {
        let [input, answer] = hashes.map(|hash| Data::Raw(folder.join("tests").join(hash)));
        (test.input, test.answer) = (Input::Given(input), Some(answer));
    }
    problem.limits.time = Duration::from_millis(manifest.time_limit_ms);
    if let Some(points) = manifest.points {
        problem.scoring.set_points(points);
    }
    (problem.limits.inference, problem.check_samples) = (None, false);
    Ok(problem)
}
