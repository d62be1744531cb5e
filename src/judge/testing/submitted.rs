//! Problems whose submissions are the answers themselves.

use std::path::{Path, PathBuf};

use anyhow::Context;
use sprague_base::files;
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Source, Test};

use crate::check::CheckResult;
use crate::error::{JudgeError, Result};
use crate::{Event, Judge, ProblemPrograms, TestResult};

/// One file answers every test. A folder has a file named for each.
pub async fn check(
    judge: &Judge,
    source: &Source,
    chosen: &[usize],
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Vec<TestResult>> {
    let path = &source.path;
    let handed_in = files_at(path).map_err(JudgeError::UnreadableSolution)?;
    on_event(Event::Testing { total: chosen.len() });
    let (mut programs, mut results) = (ProblemPrograms::new(judge), Vec::new());
    for &index in chosen {
        let test = &judge.problem.tests[index];
        let stem = Path::new(&test.name).file_name();
        let file = handed_in.iter().find(|file| handed_in.len() == 1 || file.file_stem() == stem);
        let result = check_one(&mut programs, test, file.cloned().map(Data::Text)).await;
        let result = result.or_else(|error| TestResult::of_error(&test.name, error))?;
        on_event(Event::Tested { index, result: result.clone() });
        results.push(result);
    }
    Ok(results)
}

fn files_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    if metadata.is_dir() { files::walk(path, path) } else { Ok(vec![path.to_owned()]) }
}

async fn check_one(
    programs: &mut ProblemPrograms<'_>,
    test: &Test,
    output: Option<Data>,
) -> Result<TestResult> {
    let limit = programs.judge.problem.limits.output;
    let checked = match output {
        None => CheckResult::rejected("no file is named for this test"),
        Some(output) if output.size() > limit => {
            let message = format!("the file is over the limit of {limit}");
            return Ok(TestResult::unrun(&test.name, Verdict::OutputLimit, message));
        }
        Some(output) => {
            let input = programs.input(test).await?;
            let answer = programs.answer(test, &input).await?;
            programs.check(test, &input, &answer, &output).await?
        }
    };
    let verdict = if checked.accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
    let CheckResult { message, feedback, award, .. } = checked;
    Ok(TestResult { feedback, award, ..TestResult::unrun(&test.name, verdict, message) })
}
