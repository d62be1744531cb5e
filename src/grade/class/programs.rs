//! Tells which of one student's files are programs, and for which problem.

use std::cmp::Reverse;
use std::path::Path;

use jiff::tz::TimeZone;

use super::outline::{self, Outline, is_header};
use super::{Doubt, FileRules, Skipped, StudentFile, StudentProgram, names, stem};

const MAX_ATTEMPTS: usize = 20;

/// For each problem its attempts, from first to last; and the programs that tell no problem.
/// The files that are in no attempt are added to `skipped`.
pub fn sort(
    mut files: Vec<StudentFile>,
    author: &str,
    search: &FileRules,
    skipped: &mut Vec<Skipped>,
) -> (Vec<Vec<StudentProgram>>, Vec<StudentProgram>) {
    files.sort_by_cached_key(|file| {
        let upload = (file.upload.attempt, file.upload.time.map(|it| it.in_zone(&TimeZone::UTC)));
        (upload, attempt(file), file.modified, file.shown.len())
    });
    let outlines = Outline::of_each(&files, search.languages);
    let parts = outline::parts(&outlines);
    let told: Vec<_> = files.iter().map(|file| problem_of(file, author, search)).collect();
    let named: Vec<Option<usize>> = told.iter().map(|it| it.map(|(problem, _)| problem)).collect();
    let is_chosen = |at: usize| files[at].choice.is_own_row && files[at].choice.problem.is_some();
    let is_test = |at: usize| !is_chosen(at) && is_test(&files[at].own, search);
    let mut is_part = vec![false; files.len()];
    for whole in (0..files.len()).filter(|&whole| !is_test(whole)) {
        // Of two files that bring each other in, either may be the start.
        parts[whole].iter().for_each(|&part| is_part[part] |= !parts[part].contains(&whole));
    }

    let mut starts: Vec<usize> = (0..files.len())
        .filter(|&at| !is_header(&files[at].own) && (!is_part[at] || named[at].is_some()))
        .collect();
    if !starts.iter().all(|&at| is_test(at)) {
        starts.retain(|&at| !is_test(at));
    }
    let mut chosen = vec![Vec::new(); search.problems.len()];
    let problem = |at: usize| named[at].or_else(|| parts[at].iter().find_map(|&it| named[it]));
    // A module is named for the problem as often as the program that uses it is.
    let is_module = |at: usize| {
        is_part[at]
            && named[at].is_some_and(|it| !search.problems[it].is_function)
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
    if let [only] = &mut chosen[..] {
        // A file that is renamed in a later upload is still an attempt.
        let version = |at: usize| &files[at].upload.version;
        let is_attempt =
            |&at: &usize| only.contains(&at) || only.iter().all(|&it| version(it) != version(at));
        *only = starts.iter().copied().filter(is_attempt).collect();
    }

    let is_unplaced =
        |at: usize| starts.contains(&at) && problem(at).is_none() && search.problems.len() > 1;
    let unused = |at: usize| {
        let reason = match search.problems {
            _ if is_unplaced(at) => {
                "its name does not tell the problem: say which with --map".into()
            }
            [only] if starts.contains(&at) => format!("another file is named for {}", only.id),
            _ => "no solution brings it in".into(),
        };
        Some(Skipped::new(&files[at].shown, reason))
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
            unused[at] = Some(Skipped::new(&files[at].shown, reason).with_doubt(doubt(problem)));
        }
    }
    for &start in chosen.iter().flatten() {
        parts[start].iter().chain([&start]).for_each(|&used| unused[used] = None);
    }
    let program = |start: usize| StudentProgram {
        main: files[start].clone(),
        parts: parts[start].iter().map(|&part| files[part].clone()).collect(),
        left_out: outline::left_out(&outlines, start, &parts[start])
            .map(|at| files[at].shown.clone()),
        is_guess: told[start].is_some_and(|(_, is_guess)| is_guess),
        submitted: None,
        days_late: 0,
    };
    skipped.extend(unused.into_iter().flatten());
    let work = chosen.into_iter().map(|starts| starts.into_iter().map(program).collect()).collect();
    (work, (0..files.len()).filter(|&at| is_unplaced(at)).take(MAX_ATTEMPTS).map(program).collect())
}

/// The number in `nim_v2.py`, in `attempt2/nim.py`, or in Canvas's `nim-2.py`.
fn attempt(file: &StudentFile) -> u32 {
    let folders = file.own.parent().into_iter().flatten();
    let marks = folders.map(|it| format!("_ {}", it.display())).chain([stem(&file.own)]);
    let marked = marks.map(|name| names::without_attempt(&name).1).max();
    marked.max(file.repeat().map(|(_, number)| number.into())).unwrap_or(0)
}

/// The problem, and whether that is a guess. The map decides, or else the file's name or its
/// folders', the nearest first. Names go before guesses, and a folder that is just a label goes
/// before a guess from the file: `a.c` is a name that anything may have.
pub fn problem_of(file: &StudentFile, author: &str, search: &FileRules) -> Option<(usize, bool)> {
    let (problems, steps) =
        (search.problems, file.own.with_file_name(file.name()).with_extension(""));
    let steps = || steps.iter().rev().map(|step| step.to_string_lossy());
    let by_name = || steps().find_map(|it| names::mention(&it, problems));
    let by_folder = || {
        let mut folders = steps().skip(1).filter(|it| names::names_no_student(it, problems));
        folders.find_map(|it| names::label(&it, problems))
    };
    // With one problem, a guess could only push the other files aside.
    let by_guess = || match problems {
        [_] => steps().find_map(|it| names::label(&it, problems)),
        _ => steps().find_map(|it| names::guess(&it, problems, author)),
    };
    let sure = file.choice.problem.or_else(|| Some(by_name()?.0));
    sure.map(|problem| (problem, false)).or_else(|| Some((by_folder().or_else(by_guess)?.0, true)))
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
