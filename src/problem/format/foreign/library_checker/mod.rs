//! Problems of the Library Checker, as they lie in its repository.

mod info;
mod statement;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict::{
    Accepted as AC, MemoryLimit as MLE, RunTimeError as RTE, TimeLimit as TLE, WrongAnswer as WA,
};

use self::info::{Info, Solution};
use super::{optional, prose};
use crate::{
    Checker, Data, Expectation, Input, JurySolution, Neighbours, Problem, ProblemProgram, Protocol,
    Rule, Source, SourceTree, Test,
};

const MOST_TESTS: usize = 10_000;

struct Package {
    document: Document,
    info: Info,
    tree: Arc<SourceTree>,
}

pub fn read(problem: &mut Problem) -> Result<()> {
    let root = problem.root.clone();
    let document = Document::read(&files::inside(&root, "info.toml".as_ref())?)?;
    let (info, warnings) = Info::parse(&document)?;
    let common = common_headers(&root)?;
    let written = [("params.h".into(), info.header(&document)?)].into();
    let tree =
        SourceTree { root: root.clone(), headers: vec![common.clone()], written, built_with: None };
    let package = Package { document, info, tree: Arc::new(tree) };
    let Package { document, info, .. } = &package;

    problem.title = info.title.replace('$', "");
    problem.warnings = warnings;
    problem.shared = Some(common);
    let seconds =
        Some(*info.timelimit.get_ref()).filter(|seconds| (0.001..=3600.0).contains(seconds));
    problem.limits.time = Duration::from_secs_f64(seconds.ok_or_else(|| {
        document.error_at_offset(
            info.timelimit.span().start,
            "give the time limit in seconds, up to 3600",
        )
    })?);
    // Some answers are far longer than a contest's.
    problem.limits.output = Size::mib(512);
    problem.limits.program_time = Duration::from_secs(60);
    problem.checker = Checker::Program(package.testlib(info.checker.as_deref(), "checker.cpp")?);
    problem.validators.push(package.testlib(info.verifier.as_deref(), "verifier.cpp")?);
    let reference = package.source("sol/correct.cpp".as_ref())?;
    problem.reference = Some(reference.clone());
    let expected = Expectation::Verdict(AC);
    problem.solutions.push(JurySolution {
        name: "correct.cpp".into(),
        source: reference,
        expected,
    });
    for solution in info.solutions.iter().filter(|it| it.name != "correct.cpp") {
        match package.solution(solution) {
            Ok(solution) => problem.solutions.push(solution),
            Err(error) => {
                problem.warnings.push(format!("{} is not checked: {error:#}", solution.name))
            }
        }
    }

    let task = optional(&root, "task.md")?.map(|path| prose(&path)).transpose()?;
    let samples;
    (problem.statement, samples) = statement::read(&task.unwrap_or_default(), info);
    problem.tests = package.tests()?;
    let mut hashes = hashes(&root)?;
    for test in &mut problem.tests {
        test.sample = samples.contains(&test.name) || test.name.starts_with("example_");
        test.sha256 = ["in", "out"].map(|part| hashes.remove(&format!("{}.{part}", test.name)));
    }
    problem.tests.sort_by_key(|test| !test.sample);
    Ok(())
}

/// The repository keeps `testlib.h` and `random.h` two folders above each problem.
fn common_headers(root: &Path) -> Result<PathBuf> {
    let root = root.canonicalize()?;
    let mut places = root.ancestors().take(3).map(|folder| folder.join("common"));
    let common = places.find(|common| common.join("testlib.h").is_file()).with_context(|| {
        format!("{} needs the `common` folder of the Library Checker's repository: copy that into it, or use it in a clone", root.display())
    })?;
    files::inside(common.parent().unwrap_or(&root), "common".as_ref())
}

/// By the name of a test's input or answer.
fn hashes(root: &Path) -> Result<BTreeMap<String, String>> {
    let Some(path) = optional(root, "hash.json")? else { return Ok(BTreeMap::new()) };
    let document = Document::read(&path)?;
    serde_json::from_str(&document.text)
        .map_err(|error| document.error_at(error.line(), error.column(), error.to_string()).into())
}

impl Package {
    fn source(&self, path: &Path) -> Result<Source> {
        Ok(Source {
            neighbours: Neighbours::Modules,
            package: Some(self.tree.root.clone()),
            tree: Some(self.tree.clone()),
            ..Source::submission(files::inside(&self.tree.root, path)?)
        })
    }

    fn testlib(&self, path: Option<&Path>, usual: &str) -> Result<ProblemProgram> {
        let source = self.source(path.unwrap_or(usual.as_ref()))?;
        Ok(ProblemProgram { source, protocol: Protocol::Testlib, args: Vec::new() })
    }

    fn tests(&self) -> Result<Vec<Test>> {
        let mut tests: Vec<Test> = Vec::new();
        for generator in &self.info.tests {
            let path = Path::new("gen").join(generator.name.get_ref());
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let mut add = |number: u16| {
                let name = format!("{stem}_{number:02}");
                ensure!(tests.len() < MOST_TESTS, "this passes the limit of {MOST_TESTS} tests");
                ensure!(
                    tests.iter().all(|test| test.name != name),
                    "{name} is made twice: rename one generator"
                );
                let input = if path.extension().is_some_and(|extension| extension == "in") {
                    let file = path.with_file_name(format!("{name}.in"));
                    Input::Given(Data::Text(files::inside(&self.tree.root, &file)?))
                } else {
                    Input::Generated {
                        generator: Arc::new(self.source(&path)?),
                        args: vec![number.to_string()],
                    }
                };
                tests.push(Test::new(name, input, None));
                Ok(())
            };
            (0..generator.number).try_for_each(&mut add).map_err(|error| {
                self.document.error_at_offset(generator.name.span().start, format!("{error:#}"))
            })?;
        }
        Ok(tests)
    }

    fn solution(&self, solution: &Solution) -> Result<JurySolution> {
        let mut source = self.source(&Path::new("sol").join(&solution.name))?;
        if solution.function {
            let mut tree = SourceTree::clone(&self.tree);
            tree.headers.push(files::inside(&tree.root, "grader".as_ref())?);
            tree.built_with = Some("grader/grader.cpp".into());
            source.tree = Some(Arc::new(tree));
        }
        // Their own check has no memory limit, under which such a solution crashes or crawls.
        let required: &[_] = match solution.expect.as_deref() {
            None if solution.wrong => &[WA],
            None | Some("AC") => &[],
            Some("WA") => &[WA],
            Some("RE") => &[RTE, MLE],
            Some("TLE") => &[TLE, MLE],
            Some(other) => bail!("`expect` is `{other}`: write WA, RE or TLE"),
        };
        let allowed = [
            (true, AC),
            (solution.allow_wa, WA),
            (solution.allow_re, RTE),
            (solution.allow_tle, TLE),
            (solution.allow_re || solution.allow_tle, MLE),
        ];
        let allowed =
            allowed.into_iter().filter_map(|(is_allowed, verdict)| is_allowed.then_some(verdict));
        let permitted: Vec<_> = allowed.chain(required.iter().copied()).collect();
        let expected = match permitted[..] {
            [AC] => Expectation::Verdict(AC),
            _ => Expectation::Loosely(Rule::new(&permitted, required)),
        };
        Ok(JurySolution { name: solution.name.clone(), source, expected })
    }
}
