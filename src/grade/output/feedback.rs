//! One page per student, which keeps hidden tests hidden.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::printable::printable_line;
use crate::base::verdict::{Score, Verdict};
use crate::contest::Viewer;
use crate::grade::marks::Attempt;
use crate::grade::{Class, Mark, Marks, Skipped, Status};
use crate::judge::Judgement;
use crate::judge::view::html::failure;
use crate::problem::Problem;

/// The folder of feedback pages.
pub struct Pages {
    title: String,
    /// In the class's order of students.
    paths: Vec<PathBuf>,
}

pub struct Section<'a> {
    pub problem: &'a Problem,
    pub judgement: Option<Judgement>,
}

impl Pages {
    pub fn create(folder: &Path, title: &str, class: &Class) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let mut taken = HashSet::new();
        let mut path = |name: &str| {
            let plain = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
            let plain: String = name.chars().take(60).map(plain).collect();
            let mut stem = plain.clone();
            // The pages may be copied to a disk that ignores case.
            for number in 2.. {
                if taken.insert(stem.to_lowercase()) {
                    break;
                }
                stem = format!("{plain}~{number}");
            }
            folder.join(stem + ".html")
        };
        let paths = class.students.iter().map(|student| path(&student.name)).collect();
        Ok(Self { title: title.into(), paths })
    }

    pub fn write(
        &self,
        at: usize,
        marks: &Marks,
        sections: &[Section],
        skipped: &[Skipped],
    ) -> Result<()> {
        let name = printable_line(&marks.name);
        let most: Score = sections.iter().map(|it| it.problem.scoring.max_score()).sum();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (name) " · " (self.title) }
                    style { (PreEscaped(include_str!("feedback.css"))) }
                }
                body {
                    h1 { (name) }
                    p.quiet {
                        (self.title)
                        @if let Some(total) = marks.total { " · " (total) " of " (most) " points" }
                    }
                    @for (mark, section) in marks.results.iter().zip(sections) { (problem(mark, section)) }
                    @if !skipped.is_empty() {
                        h2 { "Files that were not graded" }
                        ul { @for it in skipped { li { code { (printable_line(&it.file)) } ": " (it.reason) } } }
                    }
                }
            }
        };
        let path = &self.paths[at];
        fs::write(path, page.into_string())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn problem(mark: &Mark, Section { problem, judgement }: &Section) -> Markup {
    let Attempt { status, file, score, passed, tests, .. } = &mark.attempt;
    let file = html! { code { (printable_line(file.as_deref().unwrap_or_default())) } };
    html! {
        h2 {
            span { (problem.title) }
            @if let Some(score) = score { span { (score) " / " (problem.scoring.max_score()) } }
        }
        @if let Some(judgement) = judgement {
            p { strong { (verdict(judgement.verdict)) } " · " (passed) " of " (tests) " tests passed · " (file) }
            @if !mark.other_attempts.is_empty() {
                p.quiet { "This is the one that counts, of your " (mark.other_attempts.len() + 1) " attempts." }
            }
            (details(&Viewer::Student.judgement(judgement, problem)))
        } @else if *status == Status::Missing {
            p { "No file was found for this problem. If you handed one in, tell your teacher." }
        } @else {
            p { (file) " has not been judged yet, through no fault of yours." }
        }
    }
}

fn details(shown: &Judgement) -> Markup {
    html! {
        @if shown.verdict == Verdict::CompileError {
            pre { (shown.message) }
        } @else {
            @if !shown.groups.is_empty() {
                table {
                    tr { th { "Group" } th { "Result" } th { "Points" } }
                    @for group in &shown.groups {
                        tr { td { (group.name) } td { (verdict(group.verdict)) } td { (group.score) " / " (group.max_score) } }
                    }
                }
            }
            @for test in shown.tests.iter().filter(|test| test.evidence.is_some()) {
                h3 { (test.name) ": " (verdict(test.verdict)) }
                (failure(test, text_block))
            }
            details {
                summary { "Every test" }
                table { @for test in &shown.tests { tr { td { (test.name) } td { (verdict(test.verdict)) } td { (test.feedback) } } } }
            }
        }
    }
}

fn text_block(title: &str, text: &str) -> Markup {
    html! { figure.block { figcaption { (title) } pre { "\n" (text) } } }
}

fn verdict(verdict: Verdict) -> Markup {
    html! { span.good[verdict.is_accepted()].bad[verdict.is_failure()] { (verdict.words()) } }
}
