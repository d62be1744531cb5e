//! Whether an input is legal.

use sprague_problem::{Data, Protocol, Source, Test};
use sprague_sandbox::Ending;

use super::ProblemPrograms;
use crate::error::{JudgeError, Result};
use crate::language::MissingToolchain;
use crate::program::RunOptions;

impl ProblemPrograms<'_> {
    /// Why `input` is not legal for `test`, if the grammar or a validator says so.
    pub async fn rejection_reason(&mut self, test: &Test, input: &Data) -> Result<Option<String>> {
        let problem = &self.judge.problem;
        if let Some(grammar) = test.grammar.as_ref().or(problem.grammar.as_ref())
            && let Err(fault) = grammar.validate(&input.read()?)
        {
            let message = sprague_base::printable::printable(&fault.message);
            return Ok(Some(format!("line {}, column {}: {message}", fault.line, fault.column)));
        }
        if let Some(signature) = problem.mode.signature()
            && let Err(fault) = signature.check_input(&input.read()?)
        {
            return Ok(Some(sprague_base::printable::printable(&fault)));
        }
        self.validator_objection(test, input).await
    }

    /// Why `input` is not legal for `test`, if a validator says so.
    pub(super) async fn validator_objection(
        &mut self,
        test: &Test,
        input: &Data,
    ) -> Result<Option<String>> {
        let problem = &self.judge.problem;
        let mut missing = None;
        for validator in test.validators.as_deref().unwrap_or(&problem.validators) {
            // A package's validator may be in any language, and must not keep the others from running.
            if test.validators.is_some()
                && let Some(toolchain) = self.missing_toolchain(&validator.source).await
            {
                missing = Some(toolchain);
                continue;
            }
            let variables = validator.args.iter().filter(|_| validator.protocol == Protocol::Cms);
            let variables = variables.map_while(|arg| arg.split_once('='));
            let env: Vec<_> = variables.map(|(name, value)| (name.into(), value.into())).collect();
            let args = validator.args[env.len()..]
                .iter()
                .map(|arg| arg.replace("{group}", test.group.as_deref().unwrap_or_default()));
            let mut options = RunOptions::problem_program(&problem.limits).with_args(args);
            options.env = env;
            let runner = self.runner(&validator.source, "validator", test, &mut options).await?;
            let (run, said) = runner.capture(&options, input).await?;
            let program = &runner.program;
            match (validator.protocol, run.outcome.ending) {
                (Protocol::Kattis, Ending::Exited(42))
                | (Protocol::Testlib, Ending::Exited(0 | 42))
                | (Protocol::Cms, Ending::Exited(0))
                    if !run.lost_a_thread => {}
                (_, Ending::Exceeded(_)) => {
                    let cause = format!("the validator {} {}", program.name, run.ending(program));
                    return Err(JudgeError::broken(cause));
                }
                _ => {
                    let said = program.restore(&[said, run.stderr.bytes()].concat());
                    let last =
                        said.trim().lines().last().map(|line| line.chars().take(300).collect());
                    let reason: String =
                        last.unwrap_or_else(|| format!("it {}", run.ending(program)));
                    return Ok(Some(format!(
                        "the validator {} rejects it: {reason}",
                        program.name
                    )));
                }
            }
        }
        missing.map_or(Ok(None), |missing| Err(missing.into()))
    }

    async fn missing_toolchain(&self, source: &Source) -> Option<MissingToolchain> {
        let found = async {
            let sources = self.judge.program_sources(source).await?;
            self.judge.context.builder.toolchains_for(&sources).await
        };
        Some(match found.await.err()? {
            JudgeError::MissingToolchain(missing) => missing,
            unknown => MissingToolchain {
                language: format!("the language of {}", source.file_name()),
                reason: unknown.cause(),
                install: "add its row to languages.yaml".into(),
                step: None,
            },
        })
    }
}
