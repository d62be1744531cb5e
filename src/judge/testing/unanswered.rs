//! Runs a solution on the inputs that have no answer. They are shown, and get no verdict.

use futures_util::future::BoxFuture;
use serde::Serialize;
use sprague_base::verdict::Verdict;
use sprague_problem::{Source, Test};

use super::{assess, debug, traceback};
use crate::error::Result;
use crate::{Judge, TestRunner, Trial};

/// Every text is printable.
#[derive(Clone, Debug, Serialize)]
pub struct UnansweredRun {
    pub name: String,
    /// The head of the input.
    pub input: String,
    pub output: String,
    pub stderr: String,
    /// What the reference prints, if there is one.
    pub reference: Option<String>,
    /// How it ended, unless that was well.
    pub message: String,
    pub cpu_ms: f64,
}

impl Judge {
    /// There are none where `source` does not compile.
    pub fn run_unanswered<'a>(
        &'a self,
        source: &'a Source,
        tests: &'a [Test],
        is_debugging: bool,
    ) -> BoxFuture<'a, Result<Vec<UnansweredRun>>> {
        Box::pin(async move {
            let mut runs = Vec::new();
            if tests.is_empty() {
                return Ok(runs);
            }
            let sources = self.context.builder.settle_language(self.sources(source)?).await?;
            let built = match is_debugging {
                true => self.build_for_debugging(&sources).await?,
                false => self.build(&sources).await?,
            };
            let Ok(program) = built else { return Ok(runs) };
            let mut runner = TestRunner::new(self, program).await?;
            for test in tests {
                let Trial { result, output, stderr, expected, .. } = runner.trial(test).await?;
                let ended_well = matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer);
                runs.push(UnansweredRun {
                    name: result.name,
                    input: assess::head(&runner.programs.input(test).await?)?,
                    output,
                    stderr: traceback::fold(debug::without_shadow_memory(&stderr)),
                    reference: expected,
                    message: if ended_well { String::new() } else { result.message },
                    cpu_ms: result.cpu_ms,
                });
            }
            Ok(runs)
        })
    }
}
