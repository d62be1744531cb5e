//! One run on a person's own input, with everything shown.

use serde::{Deserialize, Serialize};
use sprague_base::printable::{printable, printable_bytes};
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Test};

use crate::check::CheckResult;
use crate::error::Result;
use crate::testing::named_files::FileRunner;
use crate::{TestResult, TestRunner};

const SHOWN: Size = Size::mib(1);

/// Every text is printable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    #[serde(flatten)]
    pub result: TestResult,
    pub output: String,
    pub stderr: String,
    pub transcript: String,
    /// `None` where there was nothing to compare with: `AC` then says only that the run ended well.
    pub expected: Option<String>,
}

impl Trial {
    pub fn unrun(verdict: Verdict, message: String) -> Self {
        let result = TestResult::unrun("input", verdict, message);
        Self {
            result,
            output: String::new(),
            stderr: String::new(),
            transcript: String::new(),
            expected: None,
        }
    }
}

impl TestRunner<'_> {
    /// Runs beside the test's answer or the reference, if there is either.
    pub async fn trial(&mut self, test: &Test) -> Result<Trial> {
        let problem = &self.programs.judge.problem;
        let comparable = test.answer.is_some() || problem.can_answer() || !problem.needs_answers();
        self.run_trial(test, comparable).await
    }

    /// Runs without the reference, which would tell a contestant the answer.
    pub async fn blind_trial(&mut self, test: &Test) -> Result<Trial> {
        self.run_trial(test, false).await
    }

    async fn run_trial(&mut self, test: &Test, compare: bool) -> Result<Trial> {
        let judge = self.programs.judge;
        let _slot = judge.context.slot().await;
        let input = self.programs.input(test).await?;
        let options = self.run_options(test).await?;
        let (mut output, mut expected) = (String::new(), None);
        // The reference may well fail on a person's input, and they still want their output.
        let mut unanswered = None;
        let attempt = if judge.problem.mode.is_interactive()
            || compare && judge.problem.mode.max_passes() > 1
        {
            let answer = self.programs.answer(test, &input).await?;
            let attempt = self.passes(test, &options, &input, &answer).await?;
            output.clone_from(&attempt.output);
            attempt
        } else {
            let (run, printed) = match judge.problem.mode.named_files() {
                Some(files) => {
                    let (run, written) = FileRunner::default()
                        .run(judge, &self.runner.program, &options, &input, files)
                        .await?;
                    (run, written.data.head(options.output.0)?)
                }
                None => self.runner.capture(&options, &input).await?,
            };
            let printed = Data::inline(printed);
            output = shown(&printed)?;
            let mut checked =
                CheckResult { accepted: !run.lost_a_thread, ..CheckResult::default() };
            if compare {
                match self.programs.answer(test, &input).await {
                    Ok(answer) => {
                        let is_known = test.answer.is_some() || judge.problem.can_answer();
                        expected = is_known.then(|| shown(&answer)).transpose()?;
                        checked = self.programs.check(test, &input, &answer, &printed).await?;
                    }
                    Err(error) => unanswered = Some(printable(&error.cause())),
                }
            }
            self.assess(run, checked)
        };
        let stderr = self.runner.program.restore(&attempt.run.stderr.bytes());
        let transcript = attempt.transcript.clone();
        let mut result = self.result(test, &input, attempt, false)?;
        if let Some(message) = unanswered {
            result = TestResult { verdict: Verdict::JudgeError, message, ..result };
        }
        Ok(Trial { result, output, stderr, transcript, expected })
    }
}

fn shown(data: &Data) -> Result<String> {
    let more = if data.size() > SHOWN { "…" } else { "" };
    Ok(printable_bytes(&data.head(SHOWN.0)?) + more)
}
