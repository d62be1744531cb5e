//! A problem as it was at one time: its files and its finished tests, stored under one hash.
//!
//! A server finishes every test at once, so all workers judge on the same bytes, and need no
//! toolchain for a generator or the reference. A practice must start quickly, and finishes few.

mod contents;

use std::fs::{self, File};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blake3::Hash;
use serde::{Deserialize, Serialize};
use sprague_base::archive;
use sprague_base::cache::{Cache, Key};
use sprague_base::verdict::Score;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Checker, Data, Input, Problem, format};
use tokio::task::spawn_blocking;

pub use self::contents::downloads;
use crate::store::{FetchError, Store};

const CACHE_SECTION: &str = "packages";
const MANIFEST: &str = "manifest.json";

/// Its hash names the package.
#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    /// Among the files, the spec or the folder to read.
    entry: PathBuf,
    time_limit_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<Score>,
    /// It names no checker, and its answers chose lines. Else they chose tokens.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    draws: bool,
    files: Vec<PackageFile>,
    /// The hashes of each finished test's input and answer. The others are made from the files.
    pub tests: Vec<Option<[String; 2]>>,
}

#[derive(Serialize, Deserialize)]
struct PackageFile {
    path: PathBuf,
    hash: String,
    executable: bool,
}

/// Files that have been hashed, and are yet to be stored.
#[derive(Default)]
struct NewBlobs(Vec<(Hash, Data)>);

impl NewBlobs {
    fn add(&mut self, data: Data) -> Result<String> {
        let hash = data.hash()?;
        self.0.push((hash, data));
        Ok(hash.to_string())
    }
}

impl Manifest {
    /// Stores the files of a prepared judge's problem. No test is finished yet.
    pub async fn of(judge: &Judge, store: &Store) -> Result<Self> {
        let (problem, context) = (judge.problem.clone(), judge.context.clone());
        ensure!(
            !problem.limits.is_time_guessed || problem.mode.is_submit_answer(),
            "{} has no time limit, and no accepted solution runs here to infer one from: give it a \
             `time_limit` in the contest file, or under `limits` in its problem.yaml",
            problem.name
        );
        let secrets = store.secrets.clone();
        let pack = move || {
            let files = contents::list(&problem, context.languages(), &secrets)?;
            Self::of_files(&problem, files)
        };
        let (manifest, blobs) = spawn_blocking(pack).await??;
        store.add_blobs(blobs.0).await?;
        Ok(manifest)
    }

    fn of_files(problem: &Problem, files: Vec<contents::Entry>) -> Result<(Self, NewBlobs)> {
        let (mut blobs, mut listed, mut size) = (NewBlobs::default(), Vec::new(), 0);
        for contents::Entry { name, data } in files {
            let metadata = data.path().map(Path::metadata).transpose()?;
            size += data.size().0;
            ensure!(
                size <= archive::MAX_SIZE.0,
                "the files of {} are over the limit of {}",
                problem.root.display(),
                archive::MAX_SIZE
            );
            listed.push(PackageFile {
                path: Path::new("problem").join(name),
                executable: metadata.is_some_and(|it| it.permissions().mode() & 0o100 != 0),
                hash: blobs.add(data)?,
            });
        }
        let spec = problem.spec.as_deref().and_then(Path::file_name);
        let manifest = Self {
            entry: Path::new("problem").iter().chain(spec).collect(),
            time_limit_ms: problem.limits.time.as_millis().try_into()?,
            points: problem.scoring.points(),
            draws: matches!(problem.checker, Checker::ByAnswers { draws: true }),
            files: listed,
            tests: vec![None; problem.tests.len()],
        };
        Ok((manifest, blobs))
    }

    /// Makes and stores the input and the answer of the tests at these positions.
    pub async fn finish_tests(
        &mut self,
        positions: Vec<usize>,
        judge: &Judge,
        store: &Store,
    ) -> Result<()> {
        let (mut programs, mut blobs) = (ProblemPrograms::new(judge), NewBlobs::default());
        for position in positions {
            let test = &judge.problem.tests[position];
            let input = programs.input(test).await?;
            let answer = programs.answer(test, &input).await?;
            let hash = move || anyhow::Ok(([blobs.add(input)?, blobs.add(answer)?], blobs));
            let (hashes, more) = spawn_blocking(hash).await??;
            (self.tests[position], blobs) = (Some(hashes), more);
        }
        store.add_blobs(blobs.0).await
    }

    /// Gives the package's hash.
    pub async fn save(&self, store: &Store) -> Result<String> {
        let mut blobs = NewBlobs::default();
        let hash = blobs.add(Data::inline(serde_json::to_vec(self)?))?;
        store.add_blobs(blobs.0).await?;
        Ok(hash)
    }

    pub async fn fetch(store: &Store, package: &str) -> Result<Self, FetchError> {
        let mut json = Vec::new();
        store.copy_blob(package, &mut json).await?;
        Ok(Self::parse(&json)?)
    }

    fn read(folder: &Path) -> Result<Self> {
        Self::parse(&fs::read(folder.join(MANIFEST))?)
    }

    fn parse(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json)
            .context("cannot read a package: run the release of Sprague that stored it")
    }

    /// Each file's path in the problem's folder, and its hash.
    pub fn file_hashes(&self) -> impl Iterator<Item = (String, &str)> {
        self.files.iter().map(|PackageFile { path, hash, .. }| {
            (path.strip_prefix("problem").unwrap_or(path).display().to_string(), &**hash)
        })
    }

    /// The hash of each finished test's input.
    pub fn inputs(&self) -> impl Iterator<Item = &String> {
        self.tests.iter().flatten().map(|[input, _]| input)
    }

    fn test_hashes(&self) -> impl Iterator<Item = &String> {
        self.tests.iter().flatten().flatten()
    }

    /// Of every file and test.
    pub(crate) fn hashes(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|file| &file.hash).chain(self.test_hashes())
    }

    /// Gives `problem` the time limit and the points that were settled when it was stored.
    pub fn settle(&self, problem: &mut Problem) {
        problem.limits.set_time(Duration::from_millis(self.time_limit_ms));
        if let Some(points) = self.points {
            problem.scoring.set_points(points);
        }
        problem.check_samples = false;
    }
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
    fetch(Path::new(MANIFEST), hash, false).await?;
    let manifest = Manifest::read(&folder)?;
    for PackageFile { path, hash, executable } in &manifest.files {
        fetch(path, hash, *executable).await?;
    }
    for hash in Vec::from_iter(manifest.test_hashes()) {
        fetch(&Path::new("tests").join(hash), hash, false).await?;
    }
    Ok(cache.commit(CACHE_SECTION, key, stage).await?)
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

/// The problem in a fetched package.
pub fn open_package(folder: &Path) -> Result<Problem> {
    let manifest = Manifest::read(folder)?;
    let entry = folder.join(&manifest.entry);
    let is_as_stored = |problem: &Problem| problem.tests.len() == manifest.tests.len();
    let mut problem = match format::load_stored(&entry) {
        Ok(problem) if problem.is_native() || is_as_stored(&problem) => problem,
        other => match format::load_stored_tests(&entry) {
            Ok(Some(problem)) if is_as_stored(&problem) => problem,
            _ => other?,
        },
    };
    // It may have been stored by a release that left these tests out.
    if problem.tests.len() != manifest.tests.len() {
        problem.tests.drain(std::mem::take(&mut problem.unlisted));
        if problem.scoring.groups().is_empty() && !problem.scoring.is_pass_fail() {
            problem.score_by_mean_share();
        }
    }
    if let Checker::ByAnswers { .. } = problem.checker {
        problem.checker =
            if manifest.draws { Checker::ByAnswers { draws: true } } else { Checker::default() };
    }
    // A language that the server knows may be unknown to a worker.
    problem.languages.iter_mut().for_each(|list| list.written_at = None);
    ensure!(
        problem.tests.len() == manifest.tests.len(),
        "the release of Sprague that stored this problem found other tests in it"
    );
    for (test, hashes) in problem.tests.iter_mut().zip(&manifest.tests) {
        let Some(hashes) = hashes else { continue };
        let [input, answer] = hashes.each_ref().map(|it| Data::Raw(folder.join("tests").join(it)));
        (test.input, test.answer) = (Input::Given(input), Some(answer));
    }
    manifest.settle(&mut problem);
    Ok(problem)
}
