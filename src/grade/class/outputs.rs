//! Makes attempts of the files that answer an output-only problem.

use super::placement::{self, Placed};
use super::{ProblemNames, ProblemRule, Skipped, StudentFile, StudentProgram};

/// Adds to `work`. The files that tell no problem are added to `skipped`.
pub fn sort(
    mut files: Vec<StudentFile>,
    author: &str,
    problems: &[ProblemNames],
    work: &mut [Vec<StudentProgram>],
    skipped: &mut Vec<Skipped>,
) {
    files.sort_by_cached_key(|file| (file.order(), file.own.clone()));
    let only = placement::only_problem(problems, true).map(|at| (at, ProblemRule::OnlyProblem));
    let mut placed: Vec<(Placed, StudentFile)> = Vec::new();
    for file in files {
        match placement::place(&file, author, problems).or(only) {
            Some(place) => placed.push((place, file)),
            None => skipped.push(Skipped::unplaced(&file)),
        }
    }
    for ((problem, rule), file) in placed {
        let (names, attempts) = (&problems[problem], &mut work[problem]);
        let place = names.place_of_output(&file);
        // One upload is one attempt, in however many folders, until it answers a test twice.
        let has_room = |attempt: &&mut StudentProgram| {
            !names.outputs().is_empty()
                && attempt.main.upload.version == file.upload.version
                && attempt.main.order() == file.order()
                && attempt.files().all(|it| names.place_of_output(it) != place)
        };
        let folder = file.own.parent();
        let open = attempts
            .iter_mut()
            .filter(|it| has_room(it))
            .max_by_key(|attempt| attempt.files().any(|it| it.own.parent() == folder));
        match open {
            Some(attempt) => attempt.parts.push(file),
            None => attempts.push(StudentProgram::new(file, Some(rule))),
        }
    }
    for (attempts, _) in work.iter_mut().zip(problems).filter(|(_, it)| !it.outputs().is_empty()) {
        add_earlier(attempts);
    }
}

/// An attempt gains nothing from what came after it, since that may have been late.
fn add_earlier(attempts: &mut [StudentProgram]) {
    let is_late = |file: &StudentFile| file.upload.is_marked_late == Some(true);
    let mut seen: Vec<StudentFile> = Vec::new();
    for attempt in attempts {
        let (order, was_late) = (attempt.main.order(), attempt.files().any(is_late));
        let came_before = |file: &&StudentFile| file.order() <= order && is_late(file) <= was_late;
        attempt.earlier = seen.iter().rev().filter(came_before).cloned().collect();
        seen.extend(attempt.files().cloned());
    }
}
