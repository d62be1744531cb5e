//! A package's testlib programs and its tagged solutions.

use std::path::Path;

use anyhow::{Result, bail};
use sprague_base::files;
use sprague_base::verdict::Verdict::{
    Accepted as AC, MemoryLimit as MLE, OutputLimit as OLE, RunTimeError as RTE, TimeLimit as TLE,
    WrongAnswer as WA,
};

use super::cases::ListedTest;
use super::{Package, xml};
use crate::{
    Expectation, Grader, JurySolution, Neighbours, Problem, ProblemProgram, Protocol, Rule, Scope,
    Source,
};

pub fn testlib(package: &Package, program: &xml::Program) -> Result<ProblemProgram> {
    Ok(ProblemProgram {
        source: source(package, program)?,
        protocol: Protocol::Testlib,
        args: Vec::new(),
    })
}

/// One of the problem's programs, with the resources that it may include, such as `testlib.h`.
pub fn source(package: &Package, program: &xml::Program) -> Result<Source> {
    let mut source = bare(package, program)?;
    let own = source.path.extension().unwrap_or_default().to_owned();
    for file in &package.xml.files.resources.items {
        let path = Path::new(&file.path);
        let is_code = path.extension().is_some_and(|extension| {
            extension == "h" || extension == "hpp" || (extension == own && own != "cpp")
        });
        if is_code && package.root.join(path).exists() {
            source.extra.push(files::inside(&package.root, path)?);
        }
    }
    Ok(Source { neighbours: Neighbours::Headers, ..source })
}

fn bare(package: &Package, program: &xml::Program) -> Result<Source> {
    let file = &program.source;
    let path = files::inside(&package.root, file.path.as_ref())?;
    files::walk(&package.root, &path)?;
    let language = match &*file.kind {
        "python.2" | "python.pypy2" => Some("python2"),
        kind if kind.starts_with("python.pypy3") => Some("pypy"),
        kind if kind.starts_with("cpp.") => Some("cpp"),
        kind if kind.starts_with("pas") || kind.starts_with("delphi") => Some("pascal"),
        _ => None,
    };
    Ok(Source { language: language.map(Into::into), ..Source::submission(path) })
}

/// The resources that are built with solutions, for each language.
pub fn graders(package: &Package) -> Result<Vec<Grader>> {
    let has = |list: &xml::List<xml::Named>, name| list.items.iter().any(|it| it.name == name);
    let mut resources: Vec<&xml::File> = package.xml.files.resources.items.iter().collect();
    resources.retain(|file| has(&file.assets, "solution"));
    let is_header = |path: &Path| path.extension().is_some_and(|it| it == "h" || it == "hpp");
    resources.sort_by_key(|file| {
        (is_header(file.path.as_ref()), !file.main, !file.path.contains("grader"))
    });
    let mut graders: Vec<Grader> = Vec::new();
    for file in resources {
        let refuse = |what| package.error(&file.path, format!("{what} are not supported"));
        if !file.stages.items.is_empty() && !has(&file.stages, "compile") {
            bail!(refuse("files that a solution reads as it runs"));
        }
        let path = files::inside(&package.root, file.path.as_ref())?;
        for kind in file.for_types.split([';', ',']) {
            let language = match kind.trim().split(['.', '*']).next().unwrap_or_default() {
                "" => bail!(refuse("graders that name no language in `for-types`")),
                "delphi" => "pas",
                name => name.trim_end_matches(char::is_numeric),
            };
            match graders.iter_mut().find(|grader| grader.language == language) {
                Some(grader) if grader.files.contains(&path) => {}
                Some(grader) => grader.files.push(path.clone()),
                None if is_header(&path) => bail!(refuse("graders that are only headers")),
                None => graders.push(Grader {
                    language: language.into(),
                    files: vec![path.clone()],
                    shares_all_headers: true,
                    ..Grader::default()
                }),
            }
        }
    }
    Ok(graders)
}

pub fn solutions(package: &Package, listed: &[ListedTest], problem: &mut Problem) {
    for program in &package.xml.assets.solutions.items {
        let name = program.source.path.trim_start_matches("solutions/").to_owned();
        if program.tag == "do-not-run" {
            continue;
        }
        match bare(package, program).and_then(|source| Ok((source, expectation(program, listed)?)))
        {
            Ok((source, expected)) => {
                if program.tag == "main" {
                    problem.reference = Some(source.clone());
                }
                problem.solutions.push(JurySolution { name, source, expected });
            }
            Err(error) => problem.warnings.push(format!("{name} is not checked: {error:#}")),
        }
    }
}

fn expectation(program: &xml::Program, listed: &[ListedTest]) -> Result<Expectation> {
    let overall = rule(&program.tag)?;
    if overall.permitted == [AC] {
        return Ok(Expectation::Verdict(AC));
    }
    if program.extra_tags.items.is_empty() {
        return Ok(Expectation::Loosely(overall));
    }
    let mut rules = vec![Rule { permitted: Vec::new(), ..overall }];
    for extra in program.extra_tags.items.iter().filter(|extra| extra.tag != "do-not-run") {
        let is_covered = |test: &ListedTest| {
            extra.testset.as_ref().is_none_or(|name| *name == test.testset.name)
                && (extra.group.is_none() || extra.group == test.xml.group)
        };
        let scope = Scope {
            pattern: extra.group.clone().or(extra.testset.clone()).unwrap_or_default(),
            tests: (0..listed.len()).filter(|&index| is_covered(&listed[index])).collect(),
            groups: Vec::new(),
        };
        rules.push(Rule { scope: Some(scope), ..rule(&extra.tag)? });
    }
    Ok(Expectation::Rules(rules))
}

fn rule(tag: &str) -> Result<Rule> {
    Ok(match tag {
        "main" | "accepted" => Rule::new(&[AC], &[]),
        "wrong-answer" | "presentation-error" => Rule::new(&[AC, WA], &[WA]),
        "time-limit-exceeded" => Rule::new(&[AC, TLE], &[TLE]),
        "memory-limit-exceeded" => Rule::new(&[AC, MLE], &[MLE]),
        "time-limit-exceeded-or-accepted" => Rule::new(&[AC, TLE], &[]),
        "time-limit-exceeded-or-memory-limit-exceeded" => Rule::new(&[AC, TLE, MLE], &[TLE, MLE]),
        "runtime-error" => Rule::new(&[AC, RTE], &[RTE]),
        "rejected" | "failed" => Rule::new(&[], &[WA, TLE, RTE, MLE, OLE]),
        _ => bail!("the tag `{tag}` is not known"),
    })
}
