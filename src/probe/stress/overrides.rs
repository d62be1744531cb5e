//! What the user gives in place of a problem's own reference, grammar and generators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sprague_base::diagnostic::Document;
use sprague_base::terminal::style::warn;
use sprague_grammar::{Fault, Grammar};
use sprague_judge::Judge;
use sprague_judge::program::Program;
use sprague_problem::{Checker, Input, Problem, Source, Test};

use super::Inputs;
use crate::learn::{Hints, InputRange, input_range};
use crate::save::lacks_real_tests;

/// Each is a flag of `stress`.
#[derive(Default)]
pub struct Overrides {
    pub against: Option<PathBuf>,
    /// With its arguments.
    pub generator: Option<(PathBuf, Vec<String>)>,
    /// A grammar, or the path of one.
    pub input: Option<String>,
    pub condition: Option<String>,
    pub hints: Hints,
    /// The user has said how outputs are compared.
    pub names_checker: bool,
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

    /// The grammars of the flags or of the problem, or else learned ones. An author's own
    /// generators, and the user's, need none.
    async fn range(&self, judge: &Judge, solutions: &[Arc<Program>]) -> Result<Option<InputRange>> {
        let problem = &judge.problem;
        let has_generators =
            problem.tests.iter().any(|test| matches!(test.input, Input::Generated { .. }));
        let is_generated = self.generator.is_some() || has_generators && problem.is_native();
        if self.input.is_some() || is_generated && problem.grammar.is_none() {
            if !self.hints.is_empty() {
                warn("--constraints, --confirm and --deny are not used, as no grammar is learned");
            }
            let stated = |given: &String| read_grammar(given, problem).map(Arc::new);
            return Ok(self.input.as_ref().map(stated).transpose()?.map(InputRange::stated));
        }
        match input_range(judge, &self.hints, solutions).await {
            Ok(range) => Ok(Some(range)),
            Err(error) if !self.hints.is_empty() => Err(error),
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
            problem.mode.is_bot() || crate::answers::has_deciding_interactor(&problem);
        if self_checking && self.against.is_some() {
            let decider = if problem.mode.is_bot() { "game" } else { "interactor" };
            warn(format!("--against is not used: the {decider} of {name} decides by itself"));
        }
        ensure!(
            problem.can_answer() || self_checking,
            "{name} has no reference: name a solution that you trust, as in --against brute.py"
        );
        Ok(problem)
    }

    /// `judge` has the problem that [`Self::problem`] gave. `solutions` may tell how it is read.
    pub async fn inputs(
        &self,
        judge: &Judge,
        solutions: &[Arc<Program>],
        seed: u64,
    ) -> Result<Inputs> {
        let problem = &judge.problem;
        let range = self.range(judge, solutions).await?;
        // An author who has written tests has chosen the checker too.
        let lacks_checker = range.as_ref().is_some_and(|range| range.several_answers)
            && (lacks_real_tests(problem) || !self.hints.is_empty())
            && !self.names_checker
            && !matches!(problem.checker, Checker::Program(_) | Checker::UnorderedLines);
        let mut inputs = Inputs { range, lacks_checker, ..Inputs::of(problem, seed) };
        if self.input.is_some() || self.generator.is_some() || self.condition.is_some() {
            inputs = Inputs { generators: Vec::new(), tests: Vec::new(), ..inputs };
        }
        if self.against.is_some() {
            inputs.tests.clear();
            inputs.small_values = true;
        }
        if let Some(condition) = &self.condition {
            let range = inputs.range.as_ref().context("--where needs a grammar: add --input")?;
            let at = |fault| locate(&Document::new("--where", condition), fault);
            let narrow = range.narrow(condition).map_err(at)?;
            let meets = |sample: &&Test| matches!(&sample.input, Input::Given(data) if data.read().is_ok_and(|input| narrow.narrowest.validate(&input).is_ok()));
            inputs.given = inputs.given.iter().filter(meets).cloned().collect();
            inputs.range = Some(narrow);
        }
        if let Some((path, args)) = &self.generator {
            inputs.generators.push((Arc::new(Source::problem_program(path)), args.clone()));
        }
        inputs.drawn = inputs.range.is_some() && self.generator.is_none();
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
