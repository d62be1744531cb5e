//! The tests that a contestant adds: `mine-1.in`, with or without `mine-1.ans`.
//!
//! They lie beside a `spec.yaml`, where its reader finds them. Any other problem is not the
//! contestant's to change, so its own tests are kept with their history.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sprague_base::output::Batch;
use sprague_problem::{Data, Input, Problem, Test};

use crate::store::data_folder;

/// A test that [`save`] wrote.
pub struct SavedTest {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Its input was there already.
    pub existed: bool,
}

/// Gives `problem` those of its own tests that its reader does not find.
pub fn load(problem: &mut Problem) -> Result<()> {
    let Some(folder) = folder(problem).ok().filter(|folder| *folder != problem.root) else {
        return Ok(());
    };
    // Groups know their tests by position.
    let start = match problem.scoring.is_pass_fail() {
        true => problem.samples().count(),
        false => problem.tests.len(),
    };
    let mut answered = Vec::new();
    for (name, input) in inputs_in(&folder) {
        let answer = Some(input.with_extension("ans")).filter(|it| it.exists()).map(Data::Text);
        let test = Test { name, ..problem.like_last_test(Data::Text(input), answer) };
        match test.answer {
            Some(_) => answered.push(test),
            None => problem.unanswered.push(test),
        }
    }
    problem.tests.splice(start..start, answered);
    Ok(())
}

/// Adds a test. For an input that was added before, it only sets the answer.
pub fn save(problem: &Problem, input: &[u8], answer: Option<&[u8]>) -> Result<SavedTest> {
    let folder = folder(problem)?;
    let known = inputs_in(&folder);
    let is_same = |data: &Data| data.head(input.len() as u64 + 1).is_ok_and(|head| head == input);
    let same = known.iter().find(|(_, path)| is_same(&Data::Text(path.clone())));
    let is_given = |test: &&Test| matches!(&test.input, Input::Given(data) if is_same(data));
    let theirs = problem.tests.iter().find(is_given).filter(|_| same.is_none());
    ensure!(
        theirs.is_none(),
        "{} has this input already, as {}",
        problem.name,
        theirs.map_or("", |test| &test.name)
    );
    let is_free = |name: &String| {
        let is_taken = |end| folder.join(name).with_extension(end).symlink_metadata().is_ok();
        !["in", "ans", "out"].into_iter().any(is_taken) && problem.position(name).is_err()
    };
    let name = match same {
        Some((name, _)) => name.clone(),
        None => {
            (1..).map(|n| format!("{}{n}", Test::OWN)).find(is_free).context("no name is free")?
        }
    };
    let path = |end| folder.join(&name).with_extension(end);
    let mut batch = Batch::default();
    answer.iter().try_for_each(|answer| batch.write(&path("ans"), answer))?;
    if same.is_none() {
        batch.create(&path("in"), input)?;
    }
    batch.commit()?;
    let answer = Some(path("ans")).filter(|path| path.exists());
    Ok(SavedTest { input: path("in"), answer, existed: same.is_some(), name })
}

/// With their tests' names, in the order that they were added.
fn inputs_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let named = |entry: std::fs::DirEntry| {
        let name = entry.file_name().to_str()?.strip_suffix(".in")?.to_owned();
        name.starts_with(Test::OWN).then(|| (name, entry.path()))
    };
    let mut inputs: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().filter_map(named).collect();
    inputs.sort_by_key(|(name, _)| (name.len(), name.clone()));
    inputs
}

fn folder(problem: &Problem) -> Result<PathBuf> {
    let has_own_folder =
        problem.spec.as_ref().and_then(|it| it.file_stem()) == Some("spec".as_ref());
    if has_own_folder && problem.scoring.is_pass_fail() {
        return Ok(problem.root.clone());
    }
    // Many contests have a problem `a`, and one folder may hold them in turn.
    let mut hasher = blake3::Hasher::new();
    if let Some(Test { input: Input::Given(input), answer, .. }) = problem.tests.first() {
        for data in [input].into_iter().chain(answer) {
            hasher.update(&data.head(4096)?);
        }
    }
    let name = problem.name.replace('/', "-");
    Ok(data_folder()?.join("tests").join(format!("{name}-{}", &hasher.finalize().to_hex()[..12])))
}
