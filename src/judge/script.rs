//! Runs the script that lists a task's tests, for a reader that waits for its output.

use anyhow::{Result, anyhow, ensure};
use sprague_problem::{Input, Problem, Source, Test};
use sprague_sandbox::{Mode, Sandbox};

use crate::language::Languages;
use crate::{Judge, JudgeContext, ProblemPrograms};

/// It runs as a generator does, and is cached as one. Nobody has yet been asked whether other
/// people's code may run unconfined, so it never does.
pub fn output(script: &Source) -> Result<Vec<u8>> {
    let run = async {
        let sandbox = Sandbox::choose(None).await?;
        ensure!(sandbox.mode() != Mode::None, "no sandbox works here");
        let judge =
            Judge::new(JudgeContext::new(sandbox, Languages::load()?, 1)?, Problem::default());
        let input = Input::Generated { generator: script.clone().into(), args: Vec::new() };
        let test = Test::new("the list of tests", input, None);
        ProblemPrograms::new(&judge).input(&test).await?.read()
    };
    // The reader may have been called in a runtime, which cannot be waited for on its own thread.
    let wait = || {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(Box::pin(run))
    };
    std::thread::scope(|scope| scope.spawn(wait).join())
        .map_err(|_| anyhow!("the script's runner failed"))?
}
