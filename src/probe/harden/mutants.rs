//! The programs that `harden` starts from, and the wrong ones that it tries.

use std::sync::Arc;

use anyhow::Result;
use sprague_base::printable::printable_line;
use sprague_base::terminal::first_chars;
use sprague_base::verdict::Verdict;
use sprague_judge::build::Sources;
use sprague_judge::program::Program;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Data, Source};

use super::mutate::{Diff, mutations};
use crate::answers;

const MOST_ORIGINALS: usize = 4;

/// A right solution.
pub struct Original {
    pub name: String,
    source: Source,
    pub program: Arc<Program>,
}

/// A program that is probably wrong.
pub struct Mutant {
    pub name: String,
    pub diff: Option<Diff>,
    pub body: Body,
}

pub enum Body {
    Program(Source),
    Constant(Data),
}

/// The reference and some accepted solutions, in as many languages as there are.
pub async fn originals(judge: &Judge, warnings: &mut Vec<String>) -> Result<Vec<Original>> {
    let problem = &judge.problem;
    let accepted = problem.solutions.iter().filter(|solution| {
        solution.must_be_accepted() && problem.reference.as_ref() != Some(&solution.source)
    });
    let mut named: Vec<_> =
        problem.reference.iter().map(|source| (source.file_name(), source)).collect();
    named.extend(accepted.map(|solution| (solution.name.clone(), &solution.source)));
    let mut kinds = Vec::new();
    named.sort_by_cached_key(|(_, source)| {
        kinds.push(source.path.extension());
        kinds.iter().filter(|&&kind| kind == source.path.extension()).count()
    });
    let mut originals = Vec::new();
    for (name, source) in named.into_iter().take(MOST_ORIGINALS) {
        match async { judge.build(&judge.sources(source)?).await }.await {
            Ok(Ok(program)) => originals.push(Original { name, source: source.clone(), program }),
            Ok(Err(_)) => warnings.push(format!("{name} is not used: it does not compile")),
            Err(error) => warnings.push(format!("{name} is not used: {}", error.cause())),
        }
    }
    Ok(originals)
}

/// How far apart the mutants of a program are tried. Those that need no compiler come sooner.
fn spacing(program: &Program) -> usize {
    if program.toolchain.language.forks.0.is_empty() { 3 } else { 1 }
}

/// A constant output, the filed wrong solutions, and then the originals' mutations in turn.
pub async fn all(judge: &Judge, originals: &[Original], seed: u64) -> Result<Vec<Mutant>> {
    let (problem, mut mutants) = (&judge.problem, Vec::new());
    if let Some(output) = answers::constant(
        &mut ProblemPrograms::new(judge),
        &problem.tests.iter().collect::<Vec<_>>(),
    )
    .await?
    {
        let shown =
            first_chars(&printable_line(String::from_utf8_lossy(&output.head(100)?).trim()), 30);
        mutants.push(Mutant {
            name: format!("the constant output `{shown}`"),
            diff: None,
            body: Body::Constant(output),
        });
    }
    for solution in problem.solutions.iter().filter(|solution| {
        matches!(solution.verdict(), Some(Verdict::WrongAnswer | Verdict::RunTimeError))
    }) {
        mutants.push(Mutant {
            name: solution.name.clone(),
            diff: None,
            body: Body::Program(solution.source.clone()),
        });
    }
    let mut ranked = Vec::new();
    for Original { name, source, program } in originals {
        let language = Some(program.sources.language.clone());
        let plain = Source {
            language,
            is_language_usual: false,
            substitutions: Arc::default(),
            ..source.clone()
        };
        let own_text = |source: &Source| {
            anyhow::Ok(
                Sources::load(source, judge.context.languages(), |_| None)?.own_text().into_owned(),
            )
        };
        let written = own_text(&plain)?;
        let text =
            own_text(&Source { substitutions: source.substitutions.clone(), ..plain.clone() })?;
        for (rank, mutation) in
            mutations(&program.sources.language, &text, seed).into_iter().flatten().enumerate()
        {
            let source = Source {
                substitutions: Arc::new([(written.clone(), mutation.text)].into()),
                ..plain.clone()
            };
            ranked.push((
                rank * spacing(program),
                Mutant {
                    name: name.clone(),
                    diff: Some(mutation.diff),
                    body: Body::Program(source),
                },
            ));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    mutants.extend(ranked.into_iter().map(|(_, mutant)| mutant));
    Ok(mutants)
}
