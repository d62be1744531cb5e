//! One page per student, which keeps hidden tests hidden.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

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
use crate::class::Student;
use crate::marks::GradedAttempt;
use crate::task::GradedProblem;
use crate::{AttemptStatus, Class, Grades, Mark, Marks, first_few};

/// The folder or the zip of feedback pages.
pub struct Pages {
    title: String,
    shows_failing_test: bool,
    path: PathBuf,
    is_zip: bool,
    /// Within `path`, in the class's order of students.
    names: Vec<Option<String>>,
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
        let is_zip = is_zip(path);
        let (mut taken, mut names, mut not_moodles) = (HashMap::new(), Vec::new(), Vec::new());
        for student in &class.students {
            names.push(match &student.identity.feedback_folder {
                Some(folder) if is_zip => Some(format!("{folder}/feedback.html")),
                None if is_zip && !student.has_files() => None,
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
        match is_zip {
            true => inputs.admit(path, is_zip_of_pages)?,
            false => {
                names.iter().flatten().try_for_each(|it| inputs.admit(&path.join(it), is_page))?
            }
        }
        Ok(Self { title: title.into(), shows_failing_test, path: path.into(), is_zip, names })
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

    /// The pages, ready to be put in place. Each judgement is read from the cache as it is needed.
    pub async fn render(
        &self,
        class: &Class,
        grades: &Grades,
        tasks: &[GradedProblem],
    ) -> Result<Batch> {
        let (mut batch, mut zip) = (Batch::default(), ZipWriter::new(Cursor::new(Vec::new())));
        for (at, file) in self.authors(grades) {
            let page = self.page(&class.students[at], &grades.students[at], tasks).await?;
            if self.is_zip {
                zip.start_file(file, SimpleFileOptions::default())?;
                zip.write_all(page.as_bytes())?;
            } else {
                batch.write(&self.path.join(file), page.as_bytes())?;
            }
        }
        if self.is_zip {
            batch.write(&self.path, zip.finish()?.get_ref())?;
        }
        Ok(batch)
    }

    /// Whose marks each page shows. Moodle gives a team one page, so it is that of a member of
    /// whom the teacher wrote nothing apart.
    fn authors(&self, grades: &Grades) -> Vec<(usize, &str)> {
        let named =
            || self.names.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_deref()?)));
        let mut readers: HashMap<&str, usize> = HashMap::new();
        named().for_each(|(_, file)| *readers.entry(file).or_default() += 1);
        let mut done = HashSet::new();
        let is_for_all = |&(at, file): &(usize, &str)| {
            readers[file] == 1 || !grades.students[at].has_personal_changes
        };
        let authors = named().filter(is_for_all).filter(|(_, file)| done.insert(*file)).collect();
        let without = named().filter(|(_, file)| !done.contains(file));
        let without: Vec<String> =
            without.map(|(at, _)| grades.students[at].name.clone()).collect();
        if !without.is_empty() {
            warn(format!(
                "these share a team's page and each have marks of their own, so it is not written: {}",
                first_few(&without)
            ));
        }
        authors
    }

    async fn page(
        &self,
        student: &Student,
        marks: &Marks,
        tasks: &[GradedProblem],
    ) -> Result<String> {
        let mut sections = Vec::new();
        for ((mark, task), programs) in marks.results.iter().zip(tasks).zip(&student.work) {
            let judged = mark.counted.filter(|_| mark.attempt.status == AttemptStatus::Judged);
            let judgement = match judged {
                Some(at) => Some(task.judge(&programs[at], &Default::default()).await?),
                None => None,
            };
            sections.push(self.problem(mark, task, judgement.as_ref()));
        }
        let team = marks.team.as_deref().filter(|_| self.is_zip);
        let name = printable_line(team.unwrap_or(marks.shown_name()));
        let most: Score = tasks.iter().map(|it| it.max_score).sum();
        let body = html! {
            h1 { (name) }
            p.quiet {
                (self.title)
                @if let Some(total) = marks.total { " · " (total.rounded()) " of " (most) " points" }
            }
            @if marks.teachers_total.is_some() { p { "Your teacher set this total." } }
            (page::comment(&marks.comment))
            @for section in sections { (section) }
            @if !student.skipped.is_empty() {
                h2 { "Files that were not graded" }
                ul { @for it in &student.skipped { li { code { (printable_line(&it.file)) } ": " (cause(&it.reason)) } } }
            }
        };
        Ok(page(&format!("{name} · {}", self.title), "", body))
    }

    fn problem(&self, mark: &Mark, task: &GradedProblem, judgement: Option<&Judgement>) -> Markup {
        let GradedAttempt { status, file, score, score_on_time, days_late, passed, tests, .. } =
            &mark.attempt;
        let file = html! { code { (printable_line(file.as_deref().unwrap_or_default())) } };
        html! {
            h2 {
                span { (task.problem().title) }
                @if let Some(score) = score { span { (score.rounded()) " / " (task.max_score) } }
            }
            @if mark.overruled { p { "Your teacher set this score." } }
            (page::comment(&mark.comment))
            @if let Some(judgement) = judgement {
                p { strong { (verdict(judgement.verdict)) } " · " (passed) " of " (tests) " tests passed · " (file) }
                @if let Some(earned) = score_on_time.filter(|&it| Some(it) != *score && !mark.overruled) {
                    p { "It was " (count(*days_late as usize, "day")) " late. On time it would have had " (earned.rounded()) "." }
                }
                @if task.has_objective() {
                    p.quiet { "Each test's share is the ratio to the best result that is known, the class's included." }
                }
                @if !mark.other_attempts.is_empty() {
                    p.quiet { "This is the one that counts, of your " (mark.other_attempts.len() + 1) " attempts." }
                }
                @if let Some(mistake) = mark.mistake { (page::explanation(mistake)) }
                @if let Some(found) = &mark.counterexample {
                    @if mark.attempt.is_accepted() {
                        p { "Your program passes every test, but it is not right for every input. This does not change your score." }
                    }
                    (page::counterexample(found))
                    @if let Some(mistake) = found.mistake.filter(|_| mark.attempt.is_accepted()) { (page::explanation(mistake)) }
                }
                (details(&disclosed(judgement, task.problem(), self.shows_failing_test), task))
            } @else if mark.lacks_score(AttemptStatus::Missing) {
                p { "No file was found for this problem. If you handed one in, tell your teacher." }
            } @else if *status == AttemptStatus::Unjudged && !mark.overruled {
                p { (file) " has not been judged yet, so this is not a zero." }
            }
        }
    }
}

/// A few lines for a gradebook's cell: each problem's result, and the teacher's comments.
pub fn summary(marks: &Marks, grades: &Grades) -> Vec<String> {
    let mut lines = Vec::new();
    for (mark, problem) in marks.results.iter().zip(&grades.problems) {
        let GradedAttempt { score, passed, tests, days_late, .. } = &mark.attempt;
        // The gradebook may be on another scale, so no number of points is given.
        let mut parts = match (mark.attempt.status, score) {
            (_, Some(score)) if mark.overruled => {
                let share = score.rescaled(problem.max_score, Score::FULL).rounded();
                vec![format!("{share}%, set by your teacher")]
            }
            (AttemptStatus::Missing, _) => vec!["no file was found".into()],
            (AttemptStatus::Unjudged, _) => vec!["not judged yet".into()],
            _ if mark.attempt.verdict == Some(Verdict::CompileError) => {
                vec!["it does not compile".into()]
            }
            _ => vec![format!("{passed} of {tests} tests passed")],
        };
        if !mark.overruled {
            parts.extend(mark.mistake.map(|it| it.title.into()));
            parts.extend((*days_late > 0).then(|| count(*days_late as usize, "day") + " late"));
        }
        lines.push(format!("{}: {}.", problem.title, parts.join(" · ")));
        lines.extend(mark.comment.lines().map(Into::into));
    }
    lines.extend(marks.teachers_total.map(|_| "Your teacher set the total.".into()));
    lines.extend(marks.comment.lines().map(Into::into));
    lines
}

/// Whether it is the zip or the folder of pages that a run wrote.
pub fn is_feedback(path: &Path) -> bool {
    let is_file = |path: &Path| path.symlink_metadata().is_ok_and(|it| it.is_file());
    if is_file(path) {
        return is_zip(path) && is_zip_of_pages(path);
    }
    let mut inside = path.read_dir().into_iter().flatten().flatten().map(|it| it.path()).peekable();
    inside.peek().is_some() && inside.all(|it| is_file(&it) && is_page(&it))
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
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
    let all_are_pages = || {
        let mut zip = ZipArchive::new(File::open(path)?)?;
        for at in 0..zip.len().max(1) {
            let mut head = [0; page::START.len()];
            zip.by_index(at)?.read_exact(&mut head)?;
            anyhow::ensure!(head == page::START.as_bytes());
        }
        Ok(())
    };
    all_are_pages().is_ok()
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
