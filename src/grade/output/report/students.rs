//! Every mark, and each student's programs with what went wrong in them.

use maud::{Markup, html};
use sprague_base::printable::printable_line;
use sprague_judge::view::html::failure;

use super::similar::listing;
use crate::class::StudentProgram;
use crate::output::page::{comment, counterexample, text_block, verdict};
use crate::similarity::Listing;
use crate::{Class, Grades, Mark, Marks};

/// The name of the student at this position, which leads to their work.
pub fn link(grades: &Grades, at: usize) -> Markup {
    html! { a href={ "#work-" (at) } { (printable_line(grades.students[at].shown_name())) } }
}

pub fn every_mark(grades: &Grades) -> Markup {
    html! {
        h2 { "Every mark" }
        div.wide { table {
            tr { th { "Student" } @for problem in &grades.problems { th { (problem.id) } } th { "Total" } th { "Notes" } }
            @for (at, marks) in grades.students.iter().enumerate() {
                tr {
                    td { (link(grades, at)) }
                    @for (mark, problem) in marks.results.iter().zip(&grades.problems) {
                        @let attempt = &mark.attempt;
                        td.good[mark.passes(problem)].quiet[attempt.score.is_none()] {
                            @if let Some(score) = attempt.score { (score.rounded()) " " }
                            (attempt.outcome())
                        }
                    }
                    td { @if let Some(total) = marks.total { strong { (total.rounded()) } } }
                    td.quiet.notes { (printable_line(&marks.notes())) }
                }
            }
        } }
    }
}

pub fn work(grades: &Grades, class: &Class) -> Markup {
    html! {
        h2 { "Each student's work" }
        @for (at, (marks, student)) in grades.students.iter().zip(&class.students).enumerate() {
            details.card.student {
                summary { (heading(marks)) }
                // A link to what is inside unfolds it.
                div id={ "work-" (at) } {
                    (comment(&marks.comment))
                    @for (mark, programs) in marks.results.iter().zip(&student.work) {
                        (problem(mark, mark.counted.map(|at| &programs[at])))
                    }
                }
            }
        }
    }
}

fn heading(marks: &Marks) -> Markup {
    html! {
        strong { (printable_line(marks.shown_name())) }
        @if let Some(total) = marks.total { " · " (total.rounded()) }
    }
}

fn problem(mark: &Mark, program: Option<&StudentProgram>) -> Markup {
    let attempt = &mark.attempt;
    let files = program.into_iter().flat_map(|it| it.files()).filter(|file| !file.is_output);
    html! {
        h3 {
            (mark.problem) ": "
            @match attempt.verdict { Some(it) => (verdict(it)), None => (attempt.outcome()) }
            @if let Some(mistake) = mark.mistake { " · " (mistake.title) }
        }
        @if let (true, Some(score)) = (mark.overruled, attempt.score) {
            p {
                "You gave " (score.rounded())
                @if let Some(old) = mark.judged_score { " in place of " (old.rounded()) } "."
            }
        }
        (comment(&mark.comment))
        div.sides {
            div { @for file in files { (listing(&Listing::of(file))) } }
            div {
                @if let Some(test) = mark.failures.as_ref().and_then(|it| it.first.as_ref()) {
                    p.quiet { "First fails " (test.name) }
                    (failure(test, text_block))
                } @else if !attempt.message.is_empty() {
                    (text_block("Message", &attempt.message))
                }
                @if let Some(found) = &mark.counterexample { (counterexample(found)) }
            }
        }
    }
}
