//! The texts of a problem's samples, which may have to be made first.

use sprague_base::printable::printable_bytes;
use sprague_base::units::Size;
use sprague_problem::drawing::draws_with_spaces;
use sprague_problem::statement::page::Sample;
use sprague_problem::{Checker, Data, Shown};

use crate::check::lines;
use crate::{Judge, JudgeError, ProblemPrograms};

/// How much of one sample's text a statement shows.
const SAMPLE_LIMIT: Size = Size::kib(64);

impl Judge {
    /// Lets the samples that the reference answers have their say in the default checker.
    pub async fn settle_checker(&mut self) -> Result<(), JudgeError> {
        if let Checker::ByAnswers { draws: false } = self.problem.checker {
            let draws = match self.reference_draws_a_sample().await {
                // Each test that needs the broken program reports it.
                Err(JudgeError::BrokenProblem(_)) => false,
                draws => draws?,
            };
            self.problem.checker = Checker::ByAnswers { draws };
        }
        Ok(())
    }

    async fn reference_draws_a_sample(&self) -> Result<bool, JudgeError> {
        let (mut programs, mut draws) = (ProblemPrograms::new(self), false);
        for test in self.problem.samples().filter(|test| test.answer.is_none()) {
            let input = programs.input(test).await?;
            draws |= draws_with_spaces(&programs.answer(test, &input).await?)?;
        }
        if !draws {
            return Ok(false);
        }
        // An author who spaces an answer unlike the reference shows that spaces do not count.
        for test in &self.problem.tests {
            let Some(written) = &test.answer else { continue };
            let input = programs.input(test).await?;
            let solved = programs.reference_answer(test, &input).await?;
            if lines(written.open()?, &mut solved.open()?)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The reference runs only for a sample that has no output of its own.
    pub async fn samples(&self) -> Result<Vec<Sample>, JudgeError> {
        let text = |data: &Data| anyhow::Ok(Some(printable_bytes(&data.head(SAMPLE_LIMIT.0)?)));
        let (mut programs, mut samples) = (ProblemPrograms::new(self), Vec::new());
        for test in self.problem.samples() {
            let (input, output, dialogue) = match &test.shown {
                Some(Shown::Pair { input, output }) => (text(input)?, text(output)?, None),
                Some(Shown::Dialogue(lines)) => (None, None, text(lines)?),
                None if self.problem.mode.is_interactive() => {
                    (text(&programs.input(test).await?)?, None, None)
                }
                None => {
                    let input = programs.input(test).await?;
                    (text(&input)?, text(&programs.answer(test, &input).await?)?, None)
                }
            };
            let (name, note) = (test.name.clone(), test.note.clone());
            samples.push(Sample { name, input, output, dialogue, note });
        }
        Ok(samples)
    }
}
