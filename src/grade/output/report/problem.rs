//! What the class got wrong in one problem, and who made each kind of mistake.

use std::cmp::Reverse;

use indexmap::IndexMap;
use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_base::verdict::Verdict;
use sprague_judge::view::html::failure;

use super::students::link;
use crate::marks::FailedTests;
use crate::mistakes::Mistake;
use crate::output::extra_text_note;
use crate::output::new_tests::Hardened;
use crate::output::page::{text_block, with_code};
use crate::task::GradedProblem;
use crate::{AttemptStatus, Grades, Mark};

const MAX_TESTS: usize = 10;

/// Wrong answers of which no more is known are alike if they fail the same tests.
#[derive(PartialEq, Eq, Hash)]
enum Kind<'a> {
    Known(Mistake),
    Verdict(Verdict),
    Tests(&'a [usize]),
}

pub fn section(grades: &Grades, at: usize, task: &GradedProblem) -> Markup {
    let marks = || grades.students.iter().map(|marks| &marks.results[at]);
    let mut outcomes: IndexMap<&str, usize> = IndexMap::new();
    for Mark { attempt, .. } in marks() {
        let verdict = attempt.verdict.filter(|_| attempt.status == AttemptStatus::Judged);
        *outcomes.entry(verdict.map_or(attempt.outcome(), |it| it.words())).or_default() += 1;
    }
    outcomes.sort_by_cached_key(|_, count| Reverse(*count));
    let outcomes: Vec<String> =
        outcomes.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
    let failures: Vec<&FailedTests> = marks().filter_map(|it| it.failures.as_ref()).collect();
    html! {
        h2 { span { (task.problem().title) } span.quiet { (task.max_score) " points" } }
        p { (outcomes.join(" · ")) }
        @for (problem, students) in grades.with_extra_text().filter(|it| it.0.id == task.problem().name) {
            p.explanation { (with_code(&extra_text_note(problem, students))) "." }
        }
        (hardest(&failures, task))
        (by_kind(grades, at, task))
        @if let Some(found) = Hardened::of(grades, at) { (new_tests(grades, &found)) }
    }
}

fn new_tests(grades: &Grades, found: &Hardened) -> Markup {
    html! {
        h3 { "New tests that would tell students apart" }
        p {
            (found.summary()) "."
            @if !found.new_tests.is_empty() { (with_code(" To add them, run `sprague harden PROBLEM --class CLASS --save`.")) }
        }
        @for test in found.new_tests.iter().take(MAX_TESTS) {
            div.card {
                p { strong { (count(test.positions.len(), "student")) } " · " (links(grades, &test.positions)) }
                div.pair { (text_block("Input", &test.input)) (text_block("Answer", &test.expected)) }
            }
        }
    }
}

fn links(grades: &Grades, students: &[usize]) -> Markup {
    html! { @for (place, &student) in students.iter().enumerate() { @if place > 0 { " · " } (link(grades, student)) } }
}

fn hardest(failures: &[&FailedTests], task: &GradedProblem) -> Markup {
    let mut failing: Vec<(usize, usize)> =
        (0..task.problem().tests.len()).map(|at| (at, 0)).collect();
    failures.iter().flat_map(|it| &it.tests).for_each(|&test| failing[test].1 += 1);
    failing.retain(|&(_, students)| students > 0);
    failing.sort_by_key(|&(_, students)| Reverse(students));
    html! {
        @if !failing.is_empty() {
            h3 { "Tests that most students fail" }
            table {
                @for &(test, students) in failing.iter().take(MAX_TESTS) {
                    tr {
                        td { (task.problem().tests[test].name) }
                        td { (students) " of " (failures.len()) }
                        td.share { div { span.bar style={ "width:" (100 * students / failures.len()) "%" } {} } }
                    }
                }
            }
        }
    }
}

fn by_kind(grades: &Grades, at: usize, task: &GradedProblem) -> Markup {
    let mut groups: IndexMap<Kind, Vec<usize>> = IndexMap::new();
    for (student, mark) in grades.students.iter().map(|it| &it.results[at]).enumerate() {
        let kind = match (mark.mistake, mark.attempt.verdict, &mark.failures) {
            (Some(mistake), ..) => Kind::Known(mistake),
            (_, Some(Verdict::WrongAnswer), Some(failures)) => Kind::Tests(&failures.tests),
            (_, Some(verdict), Some(_)) if verdict.is_failure() => Kind::Verdict(verdict),
            _ => continue,
        };
        groups.entry(kind).or_default().push(student);
    }
    groups.sort_by_cached_key(|_, students| Reverse(students.len()));
    html! {
        @if !groups.is_empty() { h3 { "Students by kind of mistake" } }
        @for (kind, students) in &groups {
            @let example = &grades.students[students[0]].results[at];
            div.card {
                p { strong { (count(students.len(), "student")) } " · " (title(kind, task)) }
                p { (links(grades, students)) }
                details {
                    summary.quiet { "The first one's failure" }
                    @match example.failures.as_ref().and_then(|it| it.first.as_ref()) {
                        Some(test) => (failure(test, text_block)),
                        None => (text_block("Message", &example.attempt.message)),
                    }
                }
            }
        }
    }
}

fn title(kind: &Kind, task: &GradedProblem) -> String {
    let all = &task.problem().tests;
    match kind {
        Kind::Known(mistake) => mistake.title.into(),
        Kind::Verdict(verdict) => verdict.words().into(),
        Kind::Tests(tests) if tests.len() == all.len() => "wrong on every test".into(),
        Kind::Tests(tests) => {
            let names: Vec<String> = tests.iter().map(|&at| all[at].name.clone()).collect();
            format!("wrong on {}", crate::first_few(&names))
        }
    }
}
