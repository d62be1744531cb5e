//! Tells which of one student's files are programs, and for which problem.

use std::cmp::Reverse;
use std::path::Path;

use super::outline::{self, Outline, is_header};
use super::{
    Doubt, FileRules, ProblemRule, Skipped, StudentFile, StudentProgram, names, placement, stem,
};

const MAX_ATTEMPTS: usize = 20;

/// For each problem its attempts, from first to last; and the programs that tell no problem.
/// The files that are in no attempt are added to `skipped`.
pub fn sort(
    mut files: Vec<StudentFile>,
    author: &str,
    search: &FileRules,
    skipped: &mut Vec<Skipped>,
) -> (Vec<Vec<StudentProgram>>, Vec<StudentProgram>) {
    files.sort_by_cached_key(|file| (file.order(), file.shown.len()));
    let problems = search.problems;
    let only = placement::only_problem(problems, false);
    let outlines = Outline::of_each(&files, search.languages);
    let parts = outline::parts(&outlines);
    let told: Vec<_> = files.iter().map(|file| placement::place(file, author, problems)).collect();
    let named: Vec<Option<usize>> = told.iter().map(|it| it.map(|(problem, _)| problem)).collect();
    let is_chosen = |at: usize| files[at].choice.is_own_row && files[at].choice.problem.is_some();
    let is_test = |at: usize| !is_chosen(at) && is_test(&files[at].own, search);
    let mut is_part = vec![false; files.len()];
    for whole in (0..files.len()).filter(|&whole| !is_test(whole)) {
        // Of two files that bring each other in, either may be the start.
        parts[whole].iter().for_each(|&part| is_part[part] |= !parts[part].contains(&whole));
    }

    // Where a solution has no `main`, a file that has one is the student's way to try it.
    let wants_no_main = only.is_some_and(|at| problems[at].is_function());
    let is_start = |&at: &usize| {
        !is_header(&files[at].own)
            && (!is_part[at] || named[at].is_some() || wants_no_main && !outlines[at].has_main)
    };
    let mut starts: Vec<usize> = (0..files.len()).filter(is_start).collect();
    if !starts.iter().all(|&at| is_test(at)) {
        starts.retain(|&at| !is_test(at));
    }
    let mut chosen = vec![Vec::new(); search.problems.len()];
    let problem = |at: usize| named[at].or_else(|| parts[at].iter().find_map(|&it| named[it]));
    // A module is named for the problem as often as the program that uses it is.
    let is_module = |at: usize| {
        is_part[at]
            && named[at].is_some_and(|it| !problems[it].is_function())
            && (starts.iter())
                .any(|&it| !is_part[it] && parts[it].contains(&at) && problem(it) == named[at])
    };
    let (modules, programs): (Vec<usize>, Vec<usize>) =
        starts.iter().copied().partition(|&at| is_module(at));
    // One that may be a program too is tried, but never as the last attempt.
    let starts: Vec<usize> =
        modules.into_iter().filter(|&at| outlines[at].may_run).chain(programs).collect();
    for &start in &starts {
        if let Some(problem) = problem(start) {
            chosen[problem].push(start);
        }
    }
    if let Some(only) = only.map(|at| &mut chosen[at]) {
        // A file that is renamed in a later upload is still an attempt.
        let version = |at: usize| &files[at].upload.version;
        let is_attempt =
            |&at: &usize| only.contains(&at) || only.iter().all(|&it| version(it) != version(at));
        *only = starts.iter().copied().filter(is_attempt).collect();
    }

    let takes_programs = problems.iter().any(|it| !it.takes_outputs());
    let is_unplaced = |at: usize| {
        starts.contains(&at) && problem(at).is_none() && only.is_none() && takes_programs
    };
    let unused = |at: usize| {
        let reason = match only {
            _ if is_unplaced(at) => return Some(Skipped::unplaced(&files[at])),
            _ if !takes_programs => "only outputs are graded, and this is a program".into(),
            Some(only) if starts.contains(&at) => {
                format!("another file is named for {}", problems[only].id)
            }
            _ => "no solution brings it in".into(),
        };
        Some(Skipped::of(&files[at], reason))
    };
    let mut unused: Vec<Option<Skipped>> = (0..files.len()).map(unused).collect();
    for (problem, attempts) in chosen.iter_mut().enumerate() {
        // A library that is taken for many attempts must not push the program out.
        let mut dropped = attempts.clone();
        dropped.sort_by_key(|&at| (outlines[at].may_run, Reverse(files[at].own.iter().count())));
        dropped.truncate(attempts.len().saturating_sub(MAX_ATTEMPTS));
        attempts.retain(|at| !dropped.contains(at));
        for at in dropped {
            let reason =
                format!("only {MAX_ATTEMPTS} attempts are judged: choose among them with --map");
            let doubt = if Some(&at) < attempts.last() { Doubt::Earlier } else { Doubt::Problem };
            unused[at] = Some(Skipped::of(&files[at], reason).with_doubt(doubt(problem)));
        }
    }
    for &start in chosen.iter().flatten() {
        parts[start].iter().chain([&start]).for_each(|&used| unused[used] = None);
    }
    let rule = |start: usize| {
        let told = [&start].into_iter().chain(&parts[start]).find_map(|&at| Some(told[at]?.1));
        // With one problem, a label can have misled nobody.
        let is_sure = |rule: &ProblemRule| only.is_none() || rule.grounds().is_known();
        told.filter(is_sure).or(only.map(|_| ProblemRule::OnlyProblem))
    };
    let program = |start: usize| StudentProgram {
        parts: parts[start].iter().map(|&part| files[part].clone()).collect(),
        left_out: outline::left_out(&outlines, start, &parts[start])
            .map(|at| files[at].shown.clone()),
        ..StudentProgram::new(files[start].clone(), rule(start))
    };
    skipped.extend(unused.into_iter().flatten());
    let work = chosen.into_iter().map(|starts| starts.into_iter().map(program).collect()).collect();
    (work, (0..files.len()).filter(|&at| is_unplaced(at)).take(MAX_ATTEMPTS).map(program).collect())
}

/// Unit tests, as an assignment's starter code has them.
fn is_test(own: &Path, search: &FileRules) -> bool {
    let stem = stem(own);
    let in_tests = own.parent().into_iter().flatten().any(|it| it == "test" || it == "tests");
    !names::names_no_student(&stem, search.problems)
        && (in_tests
            || stem.starts_with("test_")
            || ["_test", "Test", ".test", "conftest"].iter().any(|end| stem.ends_with(end)))
}
