//! One page per student, which keeps hidden tests hidden.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use maud::{Markup, html};
use sprague_base::output::{Batch, Inputs};
use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::terminal::style::warn;
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::Viewer;
use sprague_judge::Judgement;
use sprague_judge::view::html::failure;
use sprague_problem::Problem;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::page::{self, is_page, page, text_block, verdict};
use crate::marks::GradedAttempt;
use crate::task::GradedProblem;
use crate::{AttemptStatus, Class, Mark, Marks, Skipped, first_few};

/// The folder or the zip of feedback pages.
pub struct Pages {
    title: String,
    shows_failing_test: bool,
    path: PathBuf,
    written: Mutex<Written>,
    /// Within `path`, in the class's order of students.
    names: Vec<Option<String>>,
}

/// The pages so far. None is in its place until all are made.
enum Written {
    Folder(Batch),
    Zip(Box<ZipWriter<Cursor<Vec<u8>>>>),
}

pub struct Section<'a> {
    pub task: &'a GradedProblem,
    pub judgement: Option<Judgement>,
}

impl Pages {
    /// A `path` that ends in `.zip` gets the folders of Moodle's download.
    pub fn create(
        path: &Path,
        title: &str,
        class: &Class,
        shows_failing_test: bool,
        inputs: &mut Inputs,
    ) -> Result<Self> {
        let is_zip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let (mut taken, mut names, mut not_moodles) = (HashMap::new(), Vec::new(), Vec::new());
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
        let written = if is_zip {
            inputs.admit(path, is_zip_of_pages)?;
            Written::Zip(ZipWriter::new(Cursor::default()).into())
        } else {
            names.iter().flatten().try_for_each(|name| inputs.admit(&path.join(name), is_page))?;
            Written::Folder(Batch::default())
        };
        let written = Mutex::new(written);
        Ok(Self { title: title.into(), shows_failing_test, path: path.into(), written, names })
    }

    /// The folder of pages is not searched for work, so within the class it must hold none.
    pub fn ensure_hides_no_work(path: &Path, class: &Path, own: &[&PathBuf]) -> Result<()> {
        let (Ok(folder), Ok(class)) = (path.canonicalize(), class.canonicalize()) else {
            return Ok(());
        };
        if folder == class || !folder.starts_with(class) {
            return Ok(());
        }
        let own: Vec<PathBuf> = own.iter().filter_map(|it| it.canonicalize().ok()).collect();
        let inside = sprague_base::files::children(&folder, &folder)?;
        let kinds = [is_page, super::csv::is_marks, super::junit::is_junit, crate::Map::is_at];
        let is_ours = |file: &PathBuf| {
            own.contains(file) || (file.is_file() && kinds.iter().any(|is| is(file)))
        };
        match inside.iter().find(|file| !is_ours(file)) {
            Some(file) => bail!(
                "{} is among the files to read, as it holds {}: give the pages a folder of their own",
                path.display(),
                file.file_name().unwrap_or_default().display()
            ),
            None => Ok(()),
        }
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
        match &mut *self.written.lock().unwrap_or_else(PoisonError::into_inner) {
            Written::Folder(pages) => pages.write(&self.path.join(file), page.as_bytes()),
            Written::Zip(zip) => {
                zip.start_file(file, SimpleFileOptions::default())?;
                Ok(zip.write_all(page.as_bytes())?)
            }
        }
    }

    /// The pages, ready to be put in place.
    pub fn finish(self) -> Result<Batch> {
        match self.written.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Written::Folder(pages) => Ok(pages),
            Written::Zip(zip) => {
                let mut batch = Batch::default();
                batch.write(&self.path, zip.finish()?.get_ref())?;
                Ok(batch)
            }
        }
    }

    fn problem(&self, mark: &Mark, Section { task, judgement }: &Section) -> Markup {
        let GradedAttempt { status, file, score, score_on_time, days_late, passed, tests, .. } =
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
            } @else if *status == AttemptStatus::Missing {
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

fn is_zip_of_pages(path: &Path) -> bool {
    let head = || {
        let mut head = [0; page::START.len()];
        ZipArchive::new(File::open(path)?)?.by_index(0)?.read_exact(&mut head)?;
        anyhow::Ok(head)
    };
    head().is_ok_and(|head| head == page::START.as_bytes())
}

/// `taken` counts the students who have each name.
fn file_name(student: &str, taken: &mut HashMap<String, usize>) -> String {
    let plain = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
    let plain: String = student.chars().take(60).map(plain).collect();
    // The pages may be copied to a disk that ignores case.
    match taken.entry(plain.to_lowercase()).and_modify(|count| *count += 1).or_insert(1) {
        1 => format!("{plain}.html"),
        number => format!("{plain}~{number}.html"),
    }
}

fn details(shown: &Judgement, task: &GradedProblem) -> Markup {
    let points = |score| task.in_points(score).rounded();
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
