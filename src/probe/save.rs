//! Adds an input to a problem's tests, and leaves all else as it was.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sprague_base::diagnostic::Document;
use sprague_base::yaml;
use sprague_judge::{JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Origin, Problem, Test, format};

use crate::spec_edit;

/// A longer input goes in a file of its own.
const MAX_INLINE: usize = 1024;

/// A test to add.
pub struct NewTest<'a> {
    /// The command that found it, which names it.
    pub stem: &'static str,
    pub input: &'a [u8],
    pub answer: &'a [u8],
}

/// The test that an input has become.
pub struct Saved {
    pub test: String,
    /// The file that holds it. `None` if it was a test already.
    pub path: Option<PathBuf>,
}

/// Where a problem's new tests go.
#[derive(Clone, PartialEq)]
pub enum Place {
    /// With the name of a group.
    Spec(PathBuf, Option<String>),
    Folder(PathBuf),
}

impl Place {
    pub fn of(problem: &Problem) -> Result<Self> {
        if let Some(spec) = &problem.spec {
            return Ok(Self::Spec(spec.clone(), None));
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

    /// This place, in the last group that takes `input`. `None` if the problem has groups and none does.
    pub async fn in_group(
        &self,
        programs: &mut ProblemPrograms<'_>,
        input: &[u8],
    ) -> Result<Option<Self>> {
        let problem = &programs.judge.problem;
        let blank = Test::new("this input", Input::Given(Data::inline("")), None);
        let mut places = Vec::new();
        match self {
            Self::Spec(spec, _) => {
                for group in problem.scoring.groups().iter().rev() {
                    let narrowed = group
                        .condition
                        .as_ref()
                        .zip(problem.grammar.as_ref())
                        .map(|(condition, grammar)| grammar.narrow(condition));
                    let test = Test {
                        group: Some(group.name.clone()),
                        grammar: narrowed.transpose()?.map(Into::into),
                        ..blank.clone()
                    };
                    places.push((Self::Spec(spec.clone(), test.group.clone()), test));
                }
            }
            Self::Folder(_) => {
                for test in problem
                    .tests
                    .iter()
                    .rev()
                    .filter(|test| !test.sample && problem.origin == Origin::Kattis)
                {
                    let place = file_of(test)
                        .and_then(Path::parent)
                        .map(|folder| Self::Folder(folder.to_owned()));
                    let place =
                        place.filter(|place| places.iter().all(|(known, _)| known != place));
                    places.extend(place.map(|place| {
                        (place, Test { validators: test.validators.clone(), ..blank.clone() })
                    }));
                }
            }
        }
        if places.is_empty() {
            return Ok(Some(self.clone()));
        }
        for (place, test) in places {
            match programs.rejection_reason(&test, &Data::inline(input)).await {
                Ok(None) | Err(JudgeError::MissingToolchain(_)) => return Ok(Some(place)),
                Ok(Some(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    /// The problem as it is now.
    pub fn reread(&self, problem: &Problem) -> Result<Problem> {
        match self {
            Self::Spec(spec, _) => format::native::read(spec),
            Self::Folder(_) => format::load(&problem.root),
        }
    }

    /// `problem` is as it was read, without what the command line changed.
    pub fn save(&self, problem: &Problem, new: &NewTest) -> Result<Saved> {
        if let Some(known) = find(problem, new.input) {
            return Ok(Saved { test: known.name.clone(), path: None });
        }
        let (test, path) = match self {
            Self::Spec(spec, group) => {
                (into_spec(spec, group.as_deref(), problem, new)?, spec.clone())
            }
            Self::Folder(folder) => {
                let path = write_files(folder, &format!("{}-", new.stem), new, true)?;
                let read = self.reread(problem)?;
                let test =
                    find(&read, new.input).context("the new test is not among the problem's")?;
                (test.name.clone(), path)
            }
        };
        Ok(Saved { test, path: Some(path) })
    }
}

fn file_of(test: &Test) -> Option<&Path> {
    if let Input::Given(data) = &test.input { data.path() } else { None }
}

fn find<'a>(problem: &'a Problem, input: &[u8]) -> Option<&'a Test> {
    problem.tests.iter().find(|test| match &test.input {
        Input::Given(data) => data.head(input.len() as u64 + 1).is_ok_and(|head| head == input),
        _ => false,
    })
}

/// Gives the path of the input. No file is overwritten.
fn write_files(folder: &Path, prefix: &str, new: &NewTest, answer: bool) -> Result<PathBuf> {
    let paths = (1..).map(|number| folder.join(format!("{prefix}{number}.in")));
    let mut free = paths
        .filter(|path| ["in", "ans", "out"].iter().all(|end| !path.with_extension(end).exists()));
    let path = free.next().context("no name is free")?;
    let write = || {
        std::fs::create_dir_all(folder)?;
        if answer {
            std::fs::File::create_new(path.with_extension("ans"))?.write_all(new.answer)?;
        }
        std::fs::File::create_new(&path)?.write_all(new.input)
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// Gives the name of the new test.
fn into_spec(spec: &Path, group: Option<&str>, problem: &Problem, new: &NewTest) -> Result<String> {
    let needs_answer = problem.reference.is_none() && !problem.mode.is_interactive();
    let quoted = |bytes: &[u8]| {
        let text =
            str::from_utf8(bytes).ok().filter(|text| text.is_ascii() && !text.contains('\x7f'))?;
        (text.len() <= MAX_INLINE && text.ends_with('\n'))
            .then(|| serde_json::Value::from(text).to_string())
    };
    let output = match needs_answer {
        true => quoted(new.answer).map(|answer| format!(", output: {answer}")),
        false => Some(String::new()),
    };
    let source = match quoted(new.input).zip(output) {
        Some((input, output)) => {
            let names = (1..).map(|number| format!("{}-{number}", new.stem));
            let mut free = names.filter(|name| problem.tests.iter().all(|test| test.name != *name));
            format!("name: {}, input: {input}{output}", free.next().unwrap_or_default())
        }
        None => {
            let path = write_files(&problem.root.join(new.stem), "", new, needs_answer)?;
            // One of the spec's own patterns may match the file.
            if let Some(test) = find(&format::native::read(spec)?, new.input) {
                return Ok(test.name.clone());
            }
            format!("files: {}/{}", new.stem, path.file_name().unwrap_or_default().display())
        }
    };
    let group = group.map(|name| format!(", group: {}", serde_json::Value::from(name)));
    let entry = format!("{{{source}{}}}", group.unwrap_or_default());
    let text =
        std::fs::read_to_string(spec).with_context(|| format!("cannot read {}", spec.display()))?;
    for edited in insertions(&text, &entry) {
        if let Some(name) = replace_if_sound(spec, &edited, problem, new.input)? {
            return Ok(name);
        }
    }
    bail!("cannot edit {} safely: add this to its `tests` yourself:\n  - {entry}", spec.display())
}

/// A spec that is written as JSON, with `entry` as its last test.
fn into_json(text: &str, entry: &str) -> Option<String> {
    let mut spec: serde_json::Value = serde_json::from_str(text).ok()?;
    let tests = spec.as_object_mut()?.entry("tests").or_insert(serde_json::json!([]));
    tests.as_array_mut()?.push(serde_yaml::from_str(entry).ok()?);
    Some(if text.trim().contains('\n') { format!("{spec:#}\n") } else { format!("{spec}\n") })
}

/// The texts that may be `text` with `entry` as its last test.
fn insertions(text: &str, entry: &str) -> Vec<String> {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let body = text.trim_start_matches('\u{feff}');
    if body.trim_start().starts_with('{')
        && let Some(edited) = into_json(body, entry)
    {
        return vec![edited];
    }
    let lines: Vec<_> = body.split_inclusive('\n').collect();
    let offset =
        |line: usize| text.len() - lines[line..].iter().map(|line| line.len()).sum::<usize>();
    let insert = |at: usize, new: &str| [&text[..at], new, &text[at..]].concat();
    let as_line = |line: usize, new: &str| {
        let open = !text[..offset(line)].ends_with('\n');
        insert(offset(line), &format!("{}{new}{newline}", if open { newline } else { "" }))
    };
    let Some(key) =
        lines.iter().position(|line| line.trim_start_matches(['"', '\'']).starts_with("tests"))
    else {
        let end = lines.iter().position(|line| line.trim_end() == "...").unwrap_or(lines.len());
        return vec![as_line(end, &format!("tests:{newline}  - {entry}"))];
    };
    let next_key = |line: &&str| !line.starts_with([' ', '\t', '-', '#', ']', '\r', '\n']);
    let end = lines[key + 1..].iter().position(next_key).map_or(lines.len(), |skip| key + 1 + skip);
    let is_content = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let last = lines[..end].iter().rposition(is_content).unwrap_or(key);
    let (line, column) = yaml::locate(&Document::new("", body), &["tests"]);
    let dash = lines.get(line - 1).filter(|_| line - 1 > key).map_or(2, |_| column - 1);
    let item = format!("{}- {entry}", " ".repeat(dash));
    let brackets =
        text[offset(key)..offset(end)].rmatch_indices(']').take(4).flat_map(|(at, _)| {
            let at = offset(key) + at;
            [insert(at, entry), insert(text[..at].trim_end().len(), &format!(", {entry}"))]
        });
    [as_line(last + 1, &item), as_line(end, &item)].into_iter().chain(brackets).collect()
}

/// Replaces the spec if `edited` has all its tests and one more, and gives that one's name.
fn replace_if_sound(
    spec: &Path,
    edited: &str,
    old: &Problem,
    input: &[u8],
) -> Result<Option<String>> {
    let told = |test: &Test| {
        let given = if let Input::Given(data) = &test.input { data.hash().ok() } else { None };
        (test.name.clone(), given, test.answer.as_ref().and_then(|answer| answer.hash().ok()))
    };
    let has_one_more = |new: &Problem| {
        new.tests.split_last().is_some_and(|(added, kept)| {
            kept.iter().map(told).eq(old.tests.iter().map(told))
                && told(added).1 == Some(blake3::hash(input))
        })
    };
    Ok(spec_edit::replace_if(spec, edited, has_one_more)?
        .and_then(|mut new| Some(new.tests.pop()?.name)))
}
