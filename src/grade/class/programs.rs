//! Tells which of one student's files are programs, and for which problem.

use std::path::Path;

use super::gather::Unused;
use super::outline::{self, Outline, is_header};
use super::{File, Program, Search, extension, names, stem};

const MAX_ATTEMPTS: usize = 20;

/// For each problem its attempts, from first to last; and the files that are in none.
pub fn sort(mut files: Vec<File>, search: &Search) -> (Vec<Vec<Program>>, Vec<Unused>) {
    files.sort_by_cached_key(|file| (attempt(file), file.modified, file.shown.len()));
    let outlines: Vec<Outline> =
        files.iter().map(|file| Outline::of(file, search.languages)).collect();
    let parts = outline::parts(&outlines);
    let named: Vec<Option<usize>> =
        files.iter().map(|file| problem_of(&file.own, search)).collect();
    let is_test = |at: usize| is_test(&files[at].own, search);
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
    if let [only] = &mut chosen[..]
        && only.is_empty()
    {
        only.clone_from(&starts);
    }

    let mut reasons: Vec<Option<String>> = (0..files.len())
        .map(|at| match search.problems {
            _ if !starts.contains(&at) => "no solution brings it in".into(),
            [only] => format!("another file is named for {}", only.id),
            many => format!(
                "its name does not tell the problem: rename it, as in {}.{}",
                many[0].id,
                extension(&files[at].own)
            ),
        })
        .map(Some)
        .collect();
    for attempts in &mut chosen {
        for early in attempts.drain(..attempts.len().saturating_sub(MAX_ATTEMPTS)) {
            reasons[early] = Some(format!("only the last {MAX_ATTEMPTS} attempts are judged"));
        }
    }
    let mut program = |start: usize| {
        parts[start].iter().chain([&start]).for_each(|&used| reasons[used] = None);
        let left_out = outline::left_out(&outlines, start, &parts[start]);
        let left_out = left_out.map(|at| files[at].shown.clone());
        let parts = parts[start].iter().map(|&part| files[part].clone()).collect();
        Program { main: files[start].clone(), parts, left_out }
    };
    let work =
        chosen.into_iter().map(|starts| starts.into_iter().map(&mut program).collect()).collect();
    let unused =
        files.iter().zip(reasons).filter_map(|(file, why)| Some((file.shown.clone(), why?)));
    (work, unused.collect())
}

/// The number in `nim_v2.py`, in `attempt2/nim.py`, or in Canvas's `nim-2.py`.
fn attempt(file: &File) -> u32 {
    let stem = stem(&file.own);
    let repeat = stem.rsplit_once('-').filter(|_| !file.own.ends_with(&file.name));
    let folders = file.own.parent().into_iter().flatten();
    let marks = folders.map(|it| format!("_ {}", it.display())).chain([stem.clone()]);
    let marked = marks.map(|name| names::without_attempt(&name).1).max();
    marked.max(repeat.and_then(|(_, number)| number.parse().ok())).unwrap_or(0)
}

/// By the file's name or else by its folders', the nearest first. Names go before labels, and a
/// folder that is just a label goes before a file's label: `a.c` is a name that anything may have.
fn problem_of(own: &Path, search: &Search) -> Option<usize> {
    let steps = own.with_extension("");
    let steps = || steps.iter().rev().map(|step| step.to_string_lossy());
    let label_folders = steps().skip(1).filter(|it| names::is_impersonal(it, search.problems));
    let by_name = steps().find_map(|it| names::mention(&it, search.problems));
    let by_label = || {
        label_folders.chain(steps()).find_map(|it| names::mention_or_label(&it, search.problems))
    };
    by_name.or_else(by_label).map(|(problem, _)| problem)
}

/// Unit tests, as an assignment's starter code has them.
fn is_test(own: &Path, search: &Search) -> bool {
    let stem = stem(own);
    let in_tests = own.parent().into_iter().flatten().any(|it| it == "test" || it == "tests");
    !names::is_impersonal(&stem, search.problems)
        && (in_tests
            || stem.starts_with("test_")
            || ["_test", "Test", ".test", "conftest"].iter().any(|end| stem.ends_with(end)))
}
