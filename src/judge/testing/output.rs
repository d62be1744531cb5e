//! An output on its way to a checker.

use std::io::{
    Read, {self},
};

use anyhow::Context;
use sprague_problem::{Data, Limits};

use crate::error::Result;
use crate::program::{FinishedRun, RunOptions, Runner};
use crate::testing::assess;

pub enum Output<'a> {
    Saved(&'a Data),
    /// What a solution prints, which is read as it comes.
    Live {
        runner: &'a mut Runner,
        options: &'a RunOptions,
        input: &'a Data,
        limits: &'a Limits,
        /// Gets the run, and the head of its output.
        finished: &'a mut Option<(FinishedRun, Vec<u8>)>,
    },
}

impl Output<'_> {
    /// What `reader` makes of it. `None` means that there is nothing to check: the run failed.
    pub async fn read_with<T: Send + 'static>(
        self,
        reader: impl FnOnce(&mut dyn Read) -> io::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        match self {
            Self::Saved(data) => {
                Ok(Some(reader(&mut data.open()?).context("cannot check the output")?))
            }
            Self::Live { runner, options, input, limits, finished } => {
                let keep_head = |output: &mut dyn Read| {
                    let mut head = Vec::new();
                    output.take(assess::EVIDENCE as u64 + 1).read_to_end(&mut head)?;
                    io::Result::Ok((reader(&mut head.chain(output))?, head))
                };
                let (run, read) = runner.run(options, input, keep_head).await?;
                let (value, head) = read.context("cannot check the output")?;
                let ended_well = assess::failure(&run, &runner.program, limits).is_none();
                *finished = Some((run, head));
                Ok(ended_well.then_some(value))
            }
        }
    }
}
