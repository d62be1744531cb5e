//! What the user gives in place of a problem's own reference, grammar and generators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sprague_base::diagnostic::Document;
use sprague_base::terminal::style::warn;
use sprague_grammar::{Fault, Grammar};
use sprague_judge::{Judge, JudgeContext};
use sprague_problem::{Input, Problem, Protocol, Source, Test};

use super::Inputs;
use crate::learn::{Learned, learn};

/// Each is a flag of `stress`.
pub struct Overrides {
    pub against: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// A grammar, or the path of one.
    pub input: Option<String>,
    pub condition: Option<String>,
}

impl Overrides {
    /// Stands in where there are only two programs.
    pub fn no_problem(&self, solution: &Path) -> Result<Problem> {
        ensure!(
            solution.exists() && sprague_problem::format::load(solution).is_err(),
            "name a solution after the problem, as in `sprague stress {} mine.cpp`",
            solution.display()
        );
        let against =
            self.against.as_ref().filter(|_| self.input.is_some() || self.generator.is_some());
        let against = against.context("with no problem, name a solution to trust and describe the input, as in --against brute.py --input 'n: int(1, 100)'")?;
        Ok(Problem {
            name: Source::solution(against).file_name(),
            root: ".".into(),
            ..Problem::default()
        })
    }

    /// A grammar from the problem's tests, if nothing else says what to try. An author's own generators do.
    pub async fn learn(
        &self,
        context: &Arc<JudgeContext>,
        problem: &Problem,
    ) -> Result<Option<Learned>> {
        let has_generators =
            problem.tests.iter().any(|test| matches!(test.input, Input::Generated { .. }));
        let is_told = problem.grammar.is_some() || self.input.is_some() || self.generator.is_some();
        if is_told || (has_generators && problem.is_native()) {
            return Ok(None);
        }
        match learn(&Judge::new(context.clone(), problem.clone())).await {
            Ok(learned) => Ok(Some(learned)),
            Err(error) if has_generators => {
                tracing::warn!("{error:#}");
                Ok(None)
            }
            Err(error) => bail!(
                "{error:#}\nDescribe the input, as in --input 'n: int(1, 100)', or name a program that prints one, as in --generator gen.py"
            ),
        }
    }

    /// The problem with the reference that the flags give it.
    pub fn problem(&self, original: &Problem) -> Result<Problem> {
        let mut problem = original.clone();
        let name = &problem.name;
        ensure!(
            !problem.mode.is_submit_answer(),
            "{name} takes answers, not programs: use `sprague judge`"
        );
        if let Some(against) = &self.against {
            problem.reference = Some(Source::solution(against));
            // A sample may be too large for a brute force.
            problem.check_samples = false;
        }
        let self_checking =
            problem.mode.interactor().is_some_and(|one| one.protocol == Protocol::Kattis);
        if self_checking && self.against.is_some() {
            warn(format!("--against is not used: the interactor of {name} decides by itself"));
        }
        ensure!(
            problem.reference.is_some() || self_checking,
            "{name} has no reference: name a solution that you trust, as in --against brute.py"
        );
        Ok(problem)
    }

    pub fn inputs(&self, problem: &Problem, learned: Option<Grammar>, seed: u64) -> Result<Inputs> {
        let mut inputs = Inputs::of(problem, seed);
        inputs.is_learned = learned.is_some();
        inputs.grammar = learned.map(Arc::new).or(inputs.grammar);
        if self.input.is_some() || self.generator.is_some() || self.condition.is_some() {
            inputs = Inputs { generators: Vec::new(), tests: Vec::new(), ..inputs };
        }
        if self.against.is_some() {
            inputs.tests.clear();
            inputs.small_values = true;
        }
        if let Some(given) = &self.input {
            inputs.grammar = Some(Arc::new(read_grammar(given, problem)?));
        }
        if let Some(condition) = &self.condition {
            let grammar =
                inputs.grammar.as_ref().context("--where needs a grammar: add --input")?;
            let at = |fault| locate(&Document::new("--where", condition), fault);
            let narrow = grammar.narrow(condition).map_err(at)?;
            let meets = |sample: &Test| matches!(&sample.input, Input::Given(data) if data.read().is_ok_and(|input| narrow.validate(&input).is_ok()));
            inputs.samples.retain(meets);
            inputs.grammar = Some(Arc::new(narrow));
        }
        inputs.generators.extend(
            self.generator.iter().map(|path| (Arc::new(Source::problem_program(path)), Vec::new())),
        );
        inputs.drawn = inputs.grammar.is_some() && self.generator.is_none();
        if !inputs.drawn && inputs.generators.is_empty() {
            bail!(
                "{} has no grammar: describe its input, as in --input 'n: int(1, 100)', or name a \
                 program that prints one, as in --generator gen.py",
                problem.name
            );
        }
        Ok(inputs)
    }
}

/// `given` is a grammar, or the path of one.
pub fn read_grammar(given: &str, problem: &Problem) -> Result<Grammar> {
    // Every grammar has a colon.
    let document = match Path::new(given) {
        path if path.is_file() || !given.contains(':') => Document::read(path)?,
        _ => Document::new("--input", &sprague_base::text::decode(given.as_bytes()).text),
    };
    problem.mode.grammar(&document.text).map_err(|fault| locate(&document, fault))
}

fn locate(document: &Document, fault: Fault) -> anyhow::Error {
    document.error_at(fault.line, fault.column, fault.message).into()
}
