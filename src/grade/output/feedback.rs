//! One page per student, which keeps hidden tests hidden.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use maud::{Markup, html};
use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::terminal::style::warn;
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::Viewer;
use sprague_judge::Judgement;
use sprague_judge::view::html::failure;
use sprague_problem::Problem;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::page::{page, text_block, verdict};
use crate::marks::Attempt;
use crate::task::Task;
use crate::{Class, Mark, Marks, Skipped, Status, first_few};

/// The folder or the zip of feedback pages.
pub struct Pages {
    title: String,
    shows_failing_test: bool,
    path: PathBuf,
    zip: Option<Mutex<ZipWriter<File>>>,
    /// Within `path`, in the class's order of students.
    names: Vec<Option<String>>,
}

pub struct Section<'a> {
    pub task: &'a Task,
    pub judgement: Option<Judgement>,
}

impl Pages {
    /// A `path` that ends in `.zip` gets the folders of Moodle's download.
    pub fn create(
        path: &Path,
        title: &str,
        class: &Class,
        shows_failing_test: bool,
    ) -> Result<Self> {
        let is_zip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let create = || {
            fs::create_dir_all(path.parent().filter(|_| is_zip).unwrap_or(path))?;
            is_zip.then(|| File::create(path)).transpose()
        };
        let zip = create().with_context(|| format!("cannot create {}", path.display()))?;
        let (mut taken, mut names, mut not_moodles) = (HashSet::new(), Vec::new(), Vec::new());
        for student in &class.students {
            let has_files =
                !student.skipped.is_empty() || student.work.iter().any(|it| !it.is_empty());
            names.push(match &student.identity.feedback_folder {
                Some(folder) if is_zip => Some(format!("{folder}/feedback.html")),
                None if is_zip && !has_files => None,
                _ => {
                    not_moodles.extend(is_zip.then(|| student.name.clone()));
                    Some(file_name(&student.name, &mut taken))
                }
            });
        }
        if !not_moodles.is_empty() {
            let names = first_few(&not_moodles);
            warn(format!(
                "Moodle will not take the pages of these, whose files it did not name: {names}"
            ));
        }
        let zip = zip.map(|file| Mutex::new(ZipWriter::new(file)));
        Ok(Self { title: title.into(), shows_failing_test, path: path.into(), zip, names })
    }

    pub fn write(
        &self,
        at: usize,
        marks: &Marks,
        sections: &[Section],
        skipped: &[Skipped],
    ) -> Result<()> {
        let Some(file) = &self.names[at] else { return Ok(()) };
        let name = printable_line(marks.shown_name());
        let most: Score = sections.iter().map(|it| it.task.max_score).sum();
        let body = html! {
            h1 { (name) }
            p.quiet {
                (self.title)
                @if let Some(total) = marks.total { " · " (total.rounded()) " of " (most) " points" }
            }
            @for (mark, section) in marks.results.iter().zip(sections) { (self.problem(mark, section)) }
            @if !skipped.is_empty() {
                h2 { "Files that were not graded" }
                ul { @for it in skipped { li { code { (printable_line(&it.file)) } ": " (cause(&it.reason)) } } }
            }
        };
        let page = page(&format!("{name} · {}", self.title), "", body);
        let write = || match &self.zip {
            Some(zip) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                zip.start_file(file, SimpleFileOptions::default())?;
                zip.write_all(page.as_bytes())
            }
            None => fs::write(self.path.join(file), &page),
        };
        write().with_context(|| format!("cannot write {}", self.path.join(file).display()))
    }

    pub fn finish(self) -> Result<()> {
        let Some(zip) = self.zip else { return Ok(()) };
        let finished = zip.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
        finished.map(drop).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn problem(&self, mark: &Mark, Section { task, judgement }: &Section) -> Markup {
        let Attempt { status, file, score, score_on_time, days_late, passed, tests, .. } =
            &mark.attempt;
        let file = html! { code { (printable_line(file.as_deref().unwrap_or_default())) } };
        html! {
            h2 {
                span { (task.problem().title) }
                @if let Some(score) = score { span { (score.rounded()) " / " (task.max_score) } }
            }
            @if let Some(judgement) = judgement {
                p { strong { (verdict(judgement.verdict)) } " · " (passed) " of " (tests) " tests passed · " (file) }
                @if let Some(earned) = score_on_time.filter(|&it| Some(it) != *score) {
                    p { "It was " (count(*days_late as usize, "day")) " late. On time it would have had " (earned.rounded()) "." }
                }
                @if !mark.other_attempts.is_empty() {
                    p.quiet { "This is the one that counts, of your " (mark.other_attempts.len() + 1) " attempts." }
                }
                (details(&disclosed(judgement, task.problem(), self.shows_failing_test), task))
            } @else if *status == Status::Missing {
                p { "No file was found for this problem. If you handed one in, tell your teacher." }
            } @else {
                p { (file) " has not been judged yet, so this is not a zero." }
            }
        }
    }
}

/// What a student may see. The first hidden test that fails may be shown as a sample is.
pub fn disclosed(judgement: &Judgement, problem: &Problem, shows_failing_test: bool) -> Judgement {
    let mut tests = judgement.tests.iter().zip(&problem.tests);
    match tests.position(|(result, test)| result.verdict.is_failure() && !test.sample) {
        Some(at) if shows_failing_test => {
            let mut problem = problem.clone();
            problem.tests[at].sample = true;
            Viewer::Student.judgement(judgement, &problem)
        }
        _ => Viewer::Student.judgement(judgement, problem),
    }
}

/// A reason, without the advice to the teacher that follows it.
fn cause(reason: &str) -> &str {
    reason.split(": ").next().unwrap_or(reason)
}

fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let plain = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
    let plain: String = student.chars().take(60).map(plain).collect();
    let mut stem = plain.clone();
    // The pages may be copied to a disk that ignores case.
    for number in 2.. {
        if taken.insert(stem.to_lowercase()) {
            break;
        }
        stem = format!("{plain}~{number}");
    }
    stem + ".html"
}

fn details(shown: &Judgement, task: &Task) -> Markup {
    let points = |score| task.weighed(score).rounded();
    html! {
        @if shown.verdict == Verdict::CompileError {
            pre { (shown.message) }
        } @else {
            @if !shown.groups.is_empty() {
                table {
                    tr { th { "Group" } th { "Result" } th { "Points" } }
                    @for group in &shown.groups {
                        tr { td { (group.name) } td { (verdict(group.verdict)) } td { (points(group.score)) " / " (points(group.max_score)) } }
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
