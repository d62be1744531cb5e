//! Adds inputs to a problem's tests, all of them or none, and leaves all else as it was.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sprague_base::output::{self, Batch};
use sprague_judge::ProblemPrograms;
use sprague_problem::{Data, Input, Origin, Problem, Test, format};

use crate::legality::{Legality, judging};
use crate::spec_edit::SpecText;

/// A longer input goes in a file of its own.
const MAX_INLINE: usize = 1024;

/// A test to add.
pub struct NewTest<'a> {
    pub input: &'a [u8],
    pub answer: &'a [u8],
    pub group: Group,
}

/// The test that an input has become.
pub struct Saved {
    pub test: String,
    /// The file that holds it. `None` if it was a test already.
    pub path: Option<PathBuf>,
}

/// Where a problem's new tests go.
pub enum Place {
    Spec(PathBuf),
    /// For a test in no group.
    Folder(PathBuf),
}

/// The name of a spec's group, or the folder of a package's.
#[derive(Default)]
pub struct Group {
    name: Option<String>,
    folder: Option<PathBuf>,
}

impl Place {
    pub fn of(problem: &Problem) -> Result<Self> {
        if let Some(spec) = &problem.spec {
            output::ensure_writable(spec)?;
            return Ok(Self::Spec(spec.clone()));
        }
        let root = &problem.root;
        let listed = !matches!(problem.origin, Origin::Kattis | Origin::Loose);
        let last = problem.tests.last().filter(|_| !listed && problem.unpacked.is_none());
        match last.and_then(|test| Some((file_of(test)?.parent()?, test.sample))) {
            Some((_, true)) if problem.origin == Origin::Kattis => {
                Ok(Self::Folder(root.join("data/secret")))
            }
            Some((_, true)) => Ok(Self::Folder(root.clone())),
            Some((folder, false)) => Ok(Self::Folder(folder.to_owned())),
            None => bail!(
                "--save cannot add to {}: it needs a spec, a Kattis package or a folder of tests \
                 of your own. Leave it out, and take the input from --format json",
                problem.name
            ),
        }
    }

    /// The last group that takes `input`, and that judges it as the search did.
    /// `None` if the problem has groups and none does.
    pub async fn group_for(
        &self,
        programs: &mut ProblemPrograms<'_>,
        input: &[u8],
    ) -> Result<Option<Group>> {
        let (problem, input) = (&programs.judge.problem, Data::inline(input));
        let mut legality = Legality::new(problem);
        legality.objection(programs, &input).await?;
        if let Some(why) = &legality.unchecked {
            bail!("no test is saved, as a validator cannot be run: {why}");
        }
        let groups = self.groups(problem)?;
        if groups.is_empty() {
            return Ok(Some(Group::default()));
        }
        let searched = judging(problem, legality.group());
        for (group, test) in groups.into_iter().filter(|it| judging(problem, &it.1) == searched) {
            if programs.rejection_reason(&test, &input).await?.is_none() {
                return Ok(Some(group));
            }
        }
        Ok(None)
    }

    /// From the last to the first, each with a test that has its settings.
    fn groups(&self, problem: &Problem) -> Result<Vec<(Group, Test)>> {
        let mut groups = Vec::new();
        if let Self::Spec(_) = self {
            for group in problem.scoring.groups().iter().rev() {
                let narrowing = group.condition.as_ref().zip(problem.grammar.as_ref());
                let narrowed = narrowing.map(|(condition, grammar)| grammar.narrow(condition));
                let test = Test {
                    group: Some(group.name.clone()),
                    grammar: narrowed.transpose()?.map(Into::into),
                    ..problem.like_last_test(Data::inline(""), None)
                };
                groups.push((Group { name: test.group.clone(), folder: None }, test));
            }
        } else if problem.origin == Origin::Kattis {
            let mut seen = HashSet::new();
            let secret = problem.tests.iter().rev().filter(|test| !test.sample);
            let mut files: Vec<_> =
                secret.filter_map(|test| Some((file_of(test)?, test))).collect();
            // A test with settings of its own tells least about its folder's.
            files.sort_by_cached_key(|(file, _)| file.with_extension("yaml").exists());
            for (file, test) in files.into_iter().filter(|(file, _)| seen.insert(file.parent())) {
                groups.push((
                    Group { name: None, folder: file.parent().map(Into::into) },
                    test.clone(),
                ));
            }
        }
        Ok(groups)
    }

    /// `stem` is the command that found the tests, which names them.
    pub fn save(&self, problem: &Problem, stem: &str, tests: &[NewTest]) -> Result<Vec<Saved>> {
        // It may have been edited during the search.
        let read = || match self {
            Self::Spec(spec) => format::native::read(spec),
            Self::Folder(_) => format::load(&problem.root),
        };
        let before = read()?;
        let needs_answer = !before.can_answer() && !before.mode.is_interactive();
        let mut files = NewFiles::default();
        let mut names = (1..)
            .map(|number| format!("{stem}-{number}"))
            .filter(|name| before.tests.iter().all(|test| test.name != *name));
        let (mut paths, mut entries) = (Vec::new(), Vec::new());
        for new in tests {
            paths.push(match self {
                _ if find(&before, new.input).is_some() => None,
                Self::Folder(usual) => {
                    let folder = new.group.folder.as_ref().unwrap_or(usual);
                    Some(files.add(folder, &format!("{stem}-"), new.input, Some(new.answer))?)
                }
                Self::Spec(spec) => {
                    let answer = needs_answer.then_some(new.answer);
                    let mut fields = match inline(new.input, answer) {
                        Some(fields) => {
                            [vec![("name", names.next().unwrap_or_default())], fields].concat()
                        }
                        None => {
                            let file = files.add(&before.root.join(stem), "", new.input, answer)?;
                            vec![("files", file.strip_prefix(&before.root)?.display().to_string())]
                        }
                    };
                    fields.extend(new.group.name.clone().map(|name| ("group", name)));
                    entries.push((new, fields));
                    Some(spec.clone())
                }
            });
        }
        let verify = |after: Problem| {
            let kept: HashSet<&str> = after.tests.iter().map(|test| &*test.name).collect();
            let lost = before.tests.iter().find(|test| !kept.contains(&*test.name));
            ensure!(lost.is_none(), "the problem would lose a test, so nothing is saved");
            let saved = |(new, path): (&NewTest, Option<PathBuf>)| {
                let test = find(&after, new.input);
                let test = test.filter(|test| path.is_none() || test.group == new.group.name);
                let test = test.context("the problem would not have the new test in its group")?;
                Ok(Saved { test: test.name.clone(), path })
            };
            tests.iter().zip(paths).map(saved).collect()
        };
        files.batch.commit_then(|| match self {
            Self::Spec(spec) => {
                // One of the spec's own patterns may match a new file.
                let now = read().ok();
                entries
                    .retain(|(new, _)| now.as_ref().and_then(|it| find(it, new.input)).is_none());
                if entries.is_empty() {
                    return verify(read()?);
                }
                let mut text = SpecText::read(spec)?;
                entries.iter().try_for_each(|(_, fields)| text.add_test(fields))?;
                text.save(spec, verify)
            }
            Self::Folder(_) => verify(read()?),
        })
    }
}

/// Whether [`Place::save`] gave a test this name, as in `secret/harden-2` or `growth/1`.
pub(crate) fn is_from_search(name: &str) -> bool {
    let mut parts = name.rsplit(['/', '-']);
    parts.next().is_some_and(|number| number.parse::<u32>().is_ok())
        && matches!(parts.next(), Some("stress" | "growth" | "harden"))
}

/// Whether its real tests are elsewhere, whatever a search has saved beside its samples.
pub(crate) fn lacks_real_tests(problem: &Problem) -> bool {
    problem.has_only_samples_and(|test| is_from_search(&test.name))
}

#[derive(Default)]
struct NewFiles {
    batch: Batch,
    inputs: HashSet<PathBuf>,
}

impl NewFiles {
    /// Gives the path of the input, which has the first number that is free.
    fn add(
        &mut self,
        folder: &Path,
        prefix: &str,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<PathBuf> {
        let is_free = |path: &PathBuf| {
            let is_taken = |end| path.with_extension(end).symlink_metadata().is_ok();
            !["in", "ans", "out"].into_iter().any(is_taken) && self.inputs.insert(path.clone())
        };
        let mut paths = (1..).map(|number| folder.join(format!("{prefix}{number}.in")));
        let path = paths.find(is_free).context("no name is free")?;
        // An answer with no input is no test, so it comes first.
        if let Some(answer) = answer {
            self.batch.create(&path.with_extension("ans"), answer)?;
        }
        self.batch.create(&path, input)?;
        Ok(path)
    }
}

/// The keys of a test that is short and plain enough to stand in the spec.
fn inline(input: &[u8], answer: Option<&[u8]>) -> Option<Vec<(&'static str, String)>> {
    let field = |(key, bytes): (&'static str, &[u8])| {
        let is_plain = bytes.is_ascii() && !bytes.contains(&0x7f) && bytes.ends_with(b"\n");
        (is_plain && bytes.len() <= MAX_INLINE)
            .then(|| (key, String::from_utf8_lossy(bytes).into()))
    };
    [("input", input)].into_iter().chain(answer.map(|it| ("output", it))).map(field).collect()
}

fn file_of(test: &Test) -> Option<&Path> {
    if let Input::Given(data) = &test.input { data.path() } else { None }
}

fn find<'a>(problem: &'a Problem, input: &[u8]) -> Option<&'a Test> {
    // A file is read as text, with its line ends mended.
    let as_text = sprague_base::text::to_unix(input);
    problem.tests.iter().find(|test| match &test.input {
        Input::Given(data) => {
            data.head(input.len() as u64 + 1).is_ok_and(|head| head == input || head == as_text)
        }
        _ => false,
    })
}
