//! Finds a program's problem by the samples that it passes. The teacher has the last word.

use futures_util::{StreamExt, stream};

use super::class::{Class, Student, StudentProgram};
use super::task::GradedProblem;

/// Notes the match, if there is one, beside each program whose name tells nothing.
pub async fn add(class: &mut Class, tasks: &[GradedProblem], width: usize) {
    let suggest = async |Student { unplaced, skipped, .. }: &mut Student| {
        for program in unplaced {
            let listed = skipped.iter_mut().find(|it| it.file == program.main.shown);
            if let (Some(listed), Some(problem)) = (listed, only_match(tasks, program).await) {
                listed.reason = format!(
                    "its name does not tell the problem, but it passes the samples of {problem}: \
                     confirm that with --map"
                );
                listed.suggested = Some(problem);
            }
        }
    };
    stream::iter(&mut class.students).for_each_concurrent(width, suggest).await;
}

/// The id of the problem whose samples `program` passes, unless there are several.
pub async fn only_match<'a>(
    tasks: impl IntoIterator<Item = &'a GradedProblem>,
    program: &StudentProgram,
) -> Option<String> {
    let mut found = None;
    for task in tasks {
        if task.passes_samples(program).await
            && found.replace(task.problem().name.clone()).is_some()
        {
            return None;
        }
    }
    found
}
