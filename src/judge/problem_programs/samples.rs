//! The texts of a problem's samples, which may have to be made first.

use sprague_base::printable::printable_bytes;
use sprague_base::units::Size;
use sprague_problem::statement::page::Sample;
use sprague_problem::{Data, Shown};

use crate::{Judge, JudgeError, ProblemPrograms};

/// How much of one sample's text a statement shows.
const SAMPLE_LIMIT: Size = Size::kib(64);

impl Judge {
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
