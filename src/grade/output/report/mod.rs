//! The teacher's page: the spread of marks, what the class got wrong, the similar pairs, and each
//! student's work.

mod problem;
mod similar;
mod students;

use maud::{Markup, html};
use sprague_base::verdict::Score;

use super::page::page;
use crate::similarity::Template;
use crate::task::GradedProblem;
use crate::{Class, Grades, Marks};

const BARS: usize = 10;

pub fn render(
    grades: &Grades,
    class: &Class,
    tasks: &[GradedProblem],
    template: &Template,
) -> String {
    let body = html! {
        h1 { (grades.name) }
        p.quiet { "For the teacher: this page shows hidden tests and students' code." }
        (score_distribution(grades))
        @for (at, task) in tasks.iter().enumerate() { (problem::section(grades, at, task)) }
        @if let Some(pairs) = &grades.similar { (similar::pairs(pairs, template)) }
        (students::every_mark(grades))
        (students::work(grades, class))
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
    let counts = [
        ("Late", with(&|it| it.late)),
        ("No work found", with(&|it| it.total.is_none() && !it.is_undecided())),
        ("Not judged", with(&Marks::is_undecided)),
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
