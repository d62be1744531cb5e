//! What the user gives in place of a problem's own reference, grammar and generators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::Inputs;
use crate::base::diagnostic::Document;
use crate::grammar::{Fault, Grammar};
use crate::problem::{Problem, Protocol, Source};

/// Each is a flag of `stress`.
pub struct Overrides {
    pub against: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// A grammar, or the path of one.
    pub input: Option<String>,
    pub condition: Option<String>,
}

impl Overrides {
    /// The problem with the reference and the grammar that the flags give it.
    pub fn problem(&self, original: &Problem, inputs: &Inputs) -> Result<Problem> {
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
        ensure!(
            problem.reference.is_some() || self_checking,
            "{name} has no reference: name a solution that you trust, as in --against brute.py"
        );
        // With two grammars, inputs are drawn from the flag's and must also fit the problem's.
        if self.input.is_none() || problem.grammar.is_none() {
            problem.grammar.clone_from(&inputs.grammar);
        }
        Ok(problem)
    }

    pub fn inputs(&self, problem: &Problem, seed: u64) -> Result<Inputs> {
        let mut inputs = Inputs::of(problem, seed);
        if self.input.is_some() || self.generator.is_some() || self.condition.is_some() {
            inputs = Inputs { seed, grammar: inputs.grammar, ..Inputs::default() };
        }
        if self.against.is_some() {
            inputs.tests.clear();
            inputs.gentle = true;
        }
        if let Some(given) = &self.input {
            inputs.grammar = Some(Arc::new(read_grammar(given, problem)?));
        }
        if let Some(condition) = &self.condition {
            let grammar =
                inputs.grammar.as_ref().context("--where needs a grammar: add --input")?;
            let at = |fault| locate(&Document::new("--where", condition), fault);
            inputs.grammar = Some(Arc::new(grammar.narrow(condition).map_err(at)?));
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

fn read_grammar(given: &str, problem: &Problem) -> Result<Grammar> {
    // Every grammar has a colon.
    let document = match Path::new(given) {
        path if path.is_file() || !given.contains(':') => Document::read(path)?,
        _ => Document::new("--input", given),
    };
    let grammar =
        Grammar::parse(&document.text).and_then(|grammar| match problem.mode.signature() {
            Some(signature) => grammar.for_function(&signature.parameter_names()),
            None => Ok(grammar),
        });
    grammar.map_err(|fault| locate(&document, fault))
}

fn locate(document: &Document, fault: Fault) -> anyhow::Error {
    document.error_at(fault.line, fault.column, fault.message).into()
}
