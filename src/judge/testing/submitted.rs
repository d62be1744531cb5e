//! Problems whose submissions are the outputs themselves.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use sprague_base::archive::{self, Unpacked};
use sprague_base::files;
use sprague_base::printable::printable_line;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Problem, Source, Test};

use crate::check::CheckResult;
use crate::error::{JudgeError, Result};
use crate::{Event, Judge, Options, ProblemPrograms, TestResult};

/// Of the files that may be outputs. A folder often holds the inputs and a program too.
pub const OUTPUT_EXTENSIONS: [&str; 4] = ["out", "txt", "ans", "output"];

/// An output that was handed in before.
#[derive(Clone, Debug)]
pub struct EarlierOutput {
    pub path: PathBuf,
    /// As in `submission 3`.
    pub origin: String,
}

/// What was handed in: a folder, an archive or one file.
pub struct Outputs {
    files: Vec<PathBuf>,
    /// For each test, the file that is named for it.
    pub named: Vec<Option<PathBuf>>,
    _unpacked: Option<Unpacked>,
}

impl Outputs {
    pub fn at(path: &Path, problem: &Problem) -> anyhow::Result<Self> {
        let (files, _unpacked) = files_at(path, problem)?;
        Ok(Self { named: match_to_tests(&files, &problem.tests)?, files, _unpacked })
    }

    /// A lone file that is named for no test answers them all. The only test's file may have any
    /// name, such as the student's number.
    fn for_all(&self, problem: &Problem) -> Option<&PathBuf> {
        let [only] = &self.files[..] else { return None };
        (self.named.iter().all(Option::is_none) || !problem.takes_several_outputs()).then_some(only)
    }
}

impl Judge {
    /// Whether `source` is outputs. The authors' own solution may be the program that prints them.
    pub fn takes_as_outputs(&self, source: &Source) -> bool {
        self.problem.mode.is_submit_answer()
            && !(self.problem.is_jurys(source) && self.is_program(source))
    }

    fn is_program(&self, source: &Source) -> bool {
        source.path.is_file() && self.context.languages().of_file(&source.path).is_ok()
    }
}

pub async fn check(
    judge: &Judge,
    source: &Source,
    options: &Options,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Vec<TestResult>> {
    let (problem, chosen) = (&judge.problem, &options.chosen(&judge.problem));
    if problem.takes_several_outputs() && judge.is_program(source) {
        return Err(JudgeError::UnreadableSolution(anyhow!(
            "{} takes outputs, and {} is a program: run it on the inputs, which `sprague show --out` \
             writes, and hand in a folder with what it prints",
            problem.name,
            source.file_name()
        )));
    }
    let outputs = Outputs::at(&source.path, problem).map_err(JudgeError::UnreadableSolution)?;
    let is_used = |file: &PathBuf| outputs.named.iter().flatten().any(|it| it == file);
    let unused = outputs.files.iter().find(|file| may_be_output(file) && !is_used(file));
    let stray = unused.and_then(|file| file.file_name()).map_or(String::new(), |name| {
        printable_line(&format!(", and {} is named for no test", name.display()))
    });
    let for_all = outputs.for_all(problem).filter(|_| options.earlier_outputs.is_empty());
    on_event(Event::Testing { total: chosen.len() });
    let (mut programs, mut results) = (ProblemPrograms::new(judge), Vec::new());
    for &index in chosen {
        let test = &problem.tests[index];
        let is_optional = test.sample && chosen.iter().any(|&other| !problem.tests[other].sample);
        let own = for_all.or(outputs.named[index].as_ref());
        let result = match (own, options.earlier_outputs.get(&index)) {
            (Some(file), _) => check_one(&mut programs, test, Data::Text(file.clone())).await,
            (None, Some(EarlierOutput { path, origin })) => {
                check_one(&mut programs, test, Data::Text(path.clone())).await.map(|result| {
                    let feedback =
                        format!("{}\nthe output is that of {origin}{stray}", result.feedback);
                    TestResult { feedback: feedback.trim().into(), ..result }
                })
            }
            (None, None) if is_optional => Ok(TestResult::skipped(&test.name)),
            (None, None) => Ok(missing(test, &stray)),
        };
        let result = result.or_else(|error| TestResult::of_error(&test.name, error))?;
        on_event(Event::Tested { index, result: result.clone() });
        results.push(result);
    }
    Ok(results)
}

fn missing(test: &Test, stray: &str) -> TestResult {
    let message =
        format!("no file is named for this test, as {}.out would be{stray}", test.file_stem());
    // Such a problem hides no test's name from whoever hands in its outputs.
    let message = printable_line(&message);
    TestResult {
        feedback: message.clone(),
        ..TestResult::unrun(&test.name, Verdict::WrongAnswer, message)
    }
}

fn files_at(path: &Path, problem: &Problem) -> anyhow::Result<(Vec<PathBuf>, Option<Unpacked>)> {
    let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    if metadata.is_dir() {
        return Ok((files::walk(path, path)?, None));
    }
    if archive::stem(&path.to_string_lossy()).is_none() {
        return Ok((vec![path.to_owned()], None));
    }
    let all = problem.limits.output.0.saturating_mul(problem.tests.len() as u64);
    let max_size = Size(all).min(archive::MAX_SIZE);
    let options = archive::Options {
        max_size,
        keeps_links: false,
        emptied: &["__MACOSX"],
        ..Default::default()
    };
    let unpacked = archive::unpack_with(path, options)?;
    Ok((files::walk(&unpacked.root, &unpacked.root)?, Some(unpacked)))
}

/// For each test, the file that has its name, or else its number, as CMS's `output_003.txt` does.
fn match_to_tests(files: &[PathBuf], tests: &[Test]) -> anyhow::Result<Vec<Option<PathBuf>>> {
    let mut outputs = vec![None; tests.len()];
    for file in files {
        let Some(at) = test_named_by(file, tests) else { continue };
        if let Some(other) = outputs[at].replace(file.clone())
            && Data::Text(other.clone()).hash()? != Data::Text(file.clone()).hash()?
        {
            let [one, other] =
                [&other, file].map(|it| it.file_name().unwrap_or_default().display());
            bail!("{one} and {other} differ, and both are named for {}: keep one", tests[at].name);
        }
    }
    Ok(outputs)
}

pub fn may_be_output(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "out"));
    let is_input =
        stem.split(|c: char| !c.is_alphabetic()).any(|word| word == "in" || word == "input");
    OUTPUT_EXTENSIONS.contains(&extension) && (!is_input || extension != "txt")
}

/// The first of these that tells just one test: its whole name, its last part, and its number.
/// A sample yields to a test that counts.
pub fn test_named_by(file: &Path, tests: &[Test]) -> Option<usize> {
    let stem = file.file_stem().filter(|_| may_be_output(file))?.to_string_lossy().to_lowercase();
    let path = file.with_extension("");
    let number = |name: &str| {
        name.rsplit(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?.parse::<u64>().ok()
    };
    let rules: [&dyn Fn(&Test) -> bool; 3] = [
        &|test| test.file_stem().to_lowercase() == stem || path.ends_with(&test.name),
        &|test| {
            !test.sample && test.name.rsplit('/').next().is_some_and(|it| it.to_lowercase() == stem)
        },
        &|test| !test.sample && number(&stem).is_some() && number(&test.name) == number(&stem),
    ];
    rules.iter().find_map(|fits| {
        let mut fitting = (0..tests.len()).filter(|&at| fits(&tests[at]));
        fitting.next().filter(|_| fitting.next().is_none())
    })
}

async fn check_one(
    programs: &mut ProblemPrograms<'_>,
    test: &Test,
    output: Data,
) -> Result<TestResult> {
    let limit = programs.judge.problem.limits.output;
    if output.size() > limit {
        let message = format!("the file is over the limit of {limit}");
        return Ok(TestResult::unrun(&test.name, Verdict::OutputLimit, message));
    }
    let input = programs.input(test).await?;
    let answer = programs.answer(test, &input).await?;
    let checked = programs.check(test, &input, &answer, &output).await?;
    let verdict = if checked.accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
    let CheckResult { message, feedback, award, value, .. } = checked;
    Ok(TestResult { feedback, award, value, ..TestResult::unrun(&test.name, verdict, message) })
}

#[cfg(test)]
mod tests {
    use sprague_problem::Input;

    use super::*;

    #[test]
    fn a_file_is_for_the_test_that_it_names() {
        let test = |name: &str| Test {
            sample: name.starts_with("sample"),
            ..Test::new(name, Input::Given(Data::inline("")), None)
        };
        let tests = ["sample/1", "random/1", "random/2", "big/2", "Final", "007"].map(test);
        for (file, expected) in [
            ("1.out", Some("random/1")),
            ("sample-1.out", Some("sample/1")),
            ("2.out", None),
            ("mine/big/2.out", Some("big/2")),
            ("random-2.txt", Some("random/2")),
            ("final.OUT", Some("Final")),
            ("output_7.txt", Some("007")),
            ("input_7.txt", None),
            ("007.in", None),
            ("7.cpp", None),
        ] {
            let found = test_named_by(file.as_ref(), &tests);
            assert_eq!(found.map(|at| &*tests[at].name), expected, "{file}");
        }
    }
}
