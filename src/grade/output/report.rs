//! The teacher's page: the spread of marks, what the class got wrong, and the similar pairs.

use std::cmp::Reverse;

use indexmap::IndexMap;
use maud::{Markup, html};
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::count;
use sprague_base::verdict::Score;
use sprague_judge::TestResult;
use sprague_judge::view::html::failure;

use super::page::{page, text_block};
use crate::similarity::{Listing, Pair, Template};
use crate::task::GradedProblem;
use crate::{AttemptStatus, Grades, Mark, Marks};

const BARS: usize = 10;
const MAX_TESTS: usize = 10;
const MAX_PAIRS: usize = 500;
/// So many pairs start unfolded.
const OPEN_PAIRS: usize = 3;
const MAX_LINES: usize = 400;
const MAX_LINE_CHARS: usize = 200;

pub fn render(grades: &Grades, tasks: &[GradedProblem], template: &Template) -> String {
    let body = html! {
        h1 { (grades.name) }
        p.quiet { "For the teacher: this page shows hidden tests and students' code." }
        (score_distribution(grades))
        @for (at, task) in tasks.iter().enumerate() { (problem(grades, at, task)) }
        @if let Some(pairs) = &grades.similar { (similar(pairs, template)) }
        (every_mark(grades))
    };
    page(&grades.name, include_str!("report.css"), body)
}

fn score_distribution(grades: &Grades) -> Markup {
    let mut totals: Vec<f64> =
        grades.students.iter().filter_map(|it| Some(it.total?.points())).collect();
    totals.sort_by(f64::total_cmp);
    let number = |points: f64| Score::new(points).rounded();
    let most = totals.last().map_or(0.0, |&best| best.max(grades.max_total().points()));
    // Full marks have a bar of their own.
    let mut bars = [0usize; BARS + 1];
    for total in &totals {
        bars[((total / most * BARS as f64 + 1e-9) as usize).min(BARS)] += 1;
    }
    let tallest = bars.into_iter().max().unwrap_or(0).max(1);
    let with = |test: &dyn Fn(&Marks) -> bool| grades.students.iter().filter(|it| test(it)).count();
    let is_unjudged =
        |marks: &Marks| marks.results.iter().any(|it| it.attempt.status == AttemptStatus::Unjudged);
    let counts = [
        ("Late", with(&|it| it.late)),
        ("No work found", with(&|it| it.total.is_none() && !is_unjudged(it))),
        ("Not judged", with(&is_unjudged)),
    ];
    html! {
        dl.figures {
            div { dt { "Students" } dd { (grades.students.len()) } }
            @if !totals.is_empty() {
                @let median = totals[totals.len() / 2].midpoint(totals[(totals.len() - 1) / 2]);
                div { dt { "Median" } dd { (number(median)) " / " (grades.max_total()) } }
                div { dt { "Mean" } dd { (number(totals.iter().sum::<f64>() / totals.len() as f64)) } }
            }
            @for (title, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
                div { dt { (title) } dd { (count) } }
            }
        }
        @if most > 0.0 {
            h3 { "Students by total" }
            ol.score_distribution {
                @for (at, students) in bars.into_iter().enumerate() {
                    li {
                        @if students > 0 { (students) }
                        span.bar style={ "height:" (144 * students / tallest) "px" } {}
                        small.quiet { (number(most * at as f64 / BARS as f64)) @if at < BARS { "+" } }
                    }
                }
            }
        }
    }
}

fn problem(grades: &Grades, at: usize, task: &GradedProblem) -> Markup {
    let marks = || grades.students.iter().map(|marks| (marks, &marks.results[at]));
    let mut outcomes: IndexMap<&str, usize> = IndexMap::new();
    let mut failing = vec![0usize; task.problem().tests.len()];
    let mut by_output: IndexMap<_, (&TestResult, Vec<&Marks>)> = IndexMap::new();
    for (student, Mark { attempt, failures, .. }) in marks() {
        let verdict = attempt.verdict.filter(|_| attempt.status == AttemptStatus::Judged);
        *outcomes.entry(verdict.map_or(attempt.outcome(), |it| it.words())).or_default() += 1;
        let Some(failures) = failures else { continue };
        failures.tests.iter().for_each(|&test| failing[test] += 1);
        if let Some((test, evidence)) =
            failures.wrong_answer.as_ref().and_then(|it| Some((it, it.evidence.as_ref()?)))
        {
            let got = evidence
                .mismatch
                .as_ref()
                .map(|it| (it.got.line, &it.got.before, &it.got.token, &it.got.after));
            let key = (&test.name, got, &evidence.output, &evidence.transcript);
            by_output.entry(key).or_insert((test, Vec::new())).1.push(student);
        }
    }
    outcomes.sort_by_cached_key(|_, count| Reverse(*count));
    by_output.retain(|_, (_, students)| students.len() > 1);
    by_output.sort_by_cached_key(|_, (_, students)| Reverse(students.len()));
    let judged = marks().filter(|(_, mark)| mark.failures.is_some()).count();
    let mut hardest: Vec<(usize, usize)> =
        failing.into_iter().enumerate().filter(|(_, it)| *it > 0).collect();
    hardest.sort_by_key(|&(_, students)| Reverse(students));
    let outcomes: Vec<String> =
        outcomes.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
    html! {
        h2 { span { (task.problem().title) } span.quiet { (task.max_score) " points" } }
        p { (outcomes.join(" · ")) }
        @if !hardest.is_empty() {
            h3 { "Tests that most students fail" }
            table {
                @for &(test, students) in hardest.iter().take(MAX_TESTS) {
                    tr {
                        td { (task.problem().tests[test].name) }
                        td { (students) " of " (judged) }
                        td.share { div { span.bar style={ "width:" (100 * students / judged) "%" } {} } }
                    }
                }
            }
        }
        @if !by_output.is_empty() {
            h3 { "The same wrong output" }
            @for (test, students) in by_output.values() {
                div.card {
                    p { strong { (count(students.len(), "student")) } " first go wrong on " (test.name) }
                    p.quiet { (students.iter().map(|it| printable_line(it.shown_name())).collect::<Vec<_>>().join(" · ")) }
                    (failure(test, text_block))
                }
            }
        }
    }
}

fn similar(pairs: &[Pair], template: &Template) -> Markup {
    html! {
        h2 { "Similar solutions" }
        @if pairs.is_empty() {
            p { "No two solutions are suspiciously close." }
        } @else {
            p.quiet { "A lead to read, not proof. The marked lines have the same shape in both." }
        }
        @for (at, pair) in pairs.iter().enumerate() {
            details.card open[at < OPEN_PAIRS] {
                summary {
                    strong { (pair.percent) "%" } " · " (pair.problem) " · "
                    (printable_line(&pair.students.join(" and ")))
                }
                @if at < MAX_PAIRS {
                    div.sides { @for side in pair.listings(template) { div { @for file in &side { (listing(file)) } } } }
                } @else {
                    p { (printable_line(&pair.files.join(" and "))) }
                }
            }
        }
    }
}

fn listing(Listing { file, lines }: &Listing) -> Markup {
    html! {
        figure {
            figcaption { (printable_line(file)) }
            pre tabindex="0" {
                "\n"
                @for (line, is_shared) in lines.iter().take(MAX_LINES) {
                    @let line = printable(&sprague_base::terminal::first_chars(line, MAX_LINE_CHARS));
                    @if *is_shared { mark { (line) } } @else { (line) }
                    "\n"
                }
                @if lines.len() > MAX_LINES { i { "and " (count(lines.len() - MAX_LINES, "more line")) } }
            }
        }
    }
}

fn every_mark(grades: &Grades) -> Markup {
    html! {
        h2 { "Every mark" }
        div.wide { table {
            tr { th { "Student" } @for problem in &grades.problems { th { (problem.id) } } th { "Total" } th { "Notes" } }
            @for marks in &grades.students {
                tr {
                    td { (printable_line(marks.shown_name())) }
                    @for Mark { attempt, .. } in &marks.results {
                        td.good[attempt.is_accepted()].quiet[attempt.score.is_none()] {
                            @if let Some(score) = attempt.score { (score.rounded()) " " }
                            (attempt.outcome())
                        }
                    }
                    td { @if let Some(total) = marks.total { strong { (total.rounded()) } } }
                    td.quiet { (printable_line(&marks.notes())) }
                }
            }
        } }
    }
}
