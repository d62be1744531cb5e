//! The tests of every test set: from their files, or else from their generators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::{Package, programs, xml};
use crate::format::foreign::{optional, prose};
use crate::{Checker, Data, Input, Problem, ProblemProgram, Test};

/// A test as `problem.xml` lists it.
pub struct ListedTest<'a> {
    pub testset: &'a xml::Testset,
    pub xml: xml::Test,
    number: usize,
}

/// Gives the listings in the order of the problem's tests.
pub fn read<'a>(package: &'a Package, problem: &mut Problem) -> Result<Vec<ListedTest<'a>>> {
    let mut listed = Vec::new();
    for testset in &package.xml.judging.testsets {
        let mut tests = testset.tests.items.clone();
        tests.resize(tests.len().max(testset.test_count.unwrap_or(0).into()), Default::default());
        // Pretests repeat the samples, which a statement shows once.
        let has_samples = listed.iter().any(|test: &ListedTest| test.xml.sample);
        for (number, mut xml) in (1..).zip(tests) {
            xml.sample &= !has_samples;
            listed.push(ListedTest { testset, xml, number });
        }
    }
    if listed.is_empty() {
        let error = package.error("<testset", "the package has no tests");
        return Err(error.help("add tests in Polygon, and build the package again").into());
    }
    listed.sort_by_key(|test| !test.xml.sample);
    let names_groups = checker_takes_groups(&problem.checker);
    problem.tests =
        listed.iter().map(|l| test(package, l, problem, names_groups)).collect::<Result<_>>()?;
    Ok(listed)
}

/// An older testlib would take `--testset` for the name of a file to report in.
fn checker_takes_groups(checker: &Checker) -> bool {
    let Checker::Program(ProblemProgram { source, .. }) = checker else { return false };
    let beside = ["testlib.h", "testlib.pas"].map(|name| source.path.with_file_name(name));
    let mut copies = source
        .extra
        .iter()
        .chain(&beside)
        .filter(|path| path.file_stem() == Some("testlib".as_ref()));
    let is_old =
        |path: &PathBuf| prose(path).is_ok_and(|text| !text.contains("checker.setTestset"));
    !copies.any(is_old)
}

fn test(
    package: &Package,
    listed: &ListedTest,
    problem: &Problem,
    names_groups: bool,
) -> Result<Test> {
    let ListedTest { testset, xml, number } = listed;
    let path = |pattern: &str| {
        fill(pattern, *number).ok_or_else(|| {
            let error = package.error(pattern, "this pattern has no place for the test's number");
            error.help("write it as in tests/%02d")
        })
    };
    let input_path = path(&testset.input_path_pattern)?;
    let input = match (optional(&package.root, &input_path)?, &xml.command) {
        (Some(file), _) => Input::Given(Data::Text(file)),
        (None, Some(command)) => generated(package, command)?,
        (None, None) => {
            let error =
                package.error(&testset.input_path_pattern, format!("{input_path} is missing"));
            return Err(error.help("download the package from Polygon again").into());
        }
    };
    let answer = match &testset.answer_path_pattern {
        Some(pattern) => optional(&package.root, path(pattern)?)?.map(Data::Text),
        None => None,
    };
    let mut test = Test::new(format!("{}/{number}", testset.name), input, answer);
    test.sample = xml.sample;
    test.generated_file = package.file_name(xml.from_file.as_deref().unwrap_or_default())?;

    let mut args = vec!["--testset".to_owned(), testset.name.clone()];
    args.extend(xml.group.iter().flat_map(|group| ["--group".to_owned(), group.clone()]));
    let with_args =
        |program: &ProblemProgram| ProblemProgram { args: args.clone(), ..program.clone() };
    test.validators = Some(problem.validators.iter().map(with_args).collect());
    if let (Checker::Program(checker), true) = (&problem.checker, names_groups) {
        test.checker = Some(Arc::new(Checker::Program(with_args(checker))));
    }
    Ok(test)
}

fn generated(package: &Package, command: &str) -> Result<Input> {
    let mut words = shlex::split(command).unwrap_or_default().into_iter();
    let name = words.next().unwrap_or_default();
    let is_named = |program: &&xml::Program| {
        let path = Path::new(&program.source.path);
        [path.file_stem(), path.file_name()].contains(&Some(name.as_ref()))
    };
    let Some(generator) = package.xml.files.executables.items.iter().find(is_named) else {
        let error = package.error(command, format!("there is no generator `{name}`"));
        return Err(error.help("download the full package, which has every test").into());
    };
    let generator = Arc::new(programs::source(package, generator)?);
    Ok(Input::Generated { generator, args: words.collect() })
}

/// Puts a number in place of `%d` or `%02d`.
fn fill(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
    Some(format!("{before}{number:0width$}{after}"))
}
