//! `sprague grade`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;
use sprague_base::output::{Batch, Inputs};
use sprague_base::terminal;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::warn;
use sprague_grade::output::plan::DryRun;
use sprague_grade::output::{csv, feedback, is_page, junit, report, table};
use sprague_grade::similarity::{self, Template};
use sprague_grade::stress::ClassStress;
use sprague_grade::{
    self, Assignment, Class, CountedAttempt, DateOrder, Deadline, Gradebook, Grader, Grades, Guide,
    LatePenalty, Map, NamedColumn, Roster, TeacherMarks, WrittenTime, suggestions,
};
use sprague_judge::language::Languages;

use super::flags::{ProblemFlags, RunFlags};
use super::{Output, Status};

const FILES: &str = "Whose file is it";
const MARKS: &str = "Marks";
const OUTPUTS: &str = "Outputs";

#[derive(clap::Args)]
pub struct Args {
    /// One problem, or a contest file that lists several
    problem: PathBuf,
    /// A course system's download, or any folder, zip or tar.gz with a file or a folder for each student
    class: PathBuf,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,

    /// Show whose file goes to which problem, and mark nothing; --csv then writes that as a map
    #[arg(long, help_heading = FILES)]
    dry_run: bool,
    /// A table with the columns file, student and problem, which wins over every guess
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    map: Option<PathBuf>,
    /// The list of the class, or a gradebook exported from Canvas, Moodle or Blackboard
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    roster: Option<PathBuf>,
    /// Say what a column of the roster holds, as in name=Nom; may be repeated
    ///
    /// The roles are name, first-name, last-name, id, team, submitted, due, maximum and feedback.
    #[arg(long, value_name = "ROLE=HEADING", requires = "roster", help_heading = FILES)]
    roster_column: Vec<NamedColumn>,
    /// The encoding of a zip's names that are not UTF-8, as in gbk or shift_jis
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = FILES)]
    zip_encoding: Option<&'static Encoding>,

    /// Which of a student's several attempts counts
    #[arg(long, value_enum, value_name = "WHICH", default_value_t = CountedAttempt::Best, help_heading = MARKS)]
    attempt: CountedAttempt,
    /// Score a problem that has no groups by its share of tests passed
    #[arg(long, help_heading = MARKS)]
    per_test: bool,
    /// The deadline, as in 2030-01-05T10:30
    #[arg(long, value_name = "TIME", help_heading = MARKS)]
    due: Option<String>,
    /// How to read a date such as 1/6/2030, in --due and in every table
    #[arg(long, value_enum, value_name = "ORDER", help_heading = MARKS)]
    dates: Option<DateOrder>,
    /// What each day begun after the deadline takes off a score, as in 10%
    #[arg(long, value_name = "SHARE", requires = "due", help_heading = MARKS)]
    late_penalty: Option<LatePenalty>,
    /// A table with the columns student and due, for those who have more time
    #[arg(long, value_name = "FILE", requires = "due", help_heading = MARKS)]
    extensions: Option<PathBuf>,
    /// A table with the columns student, problem, score and comment, which wins over the judge
    #[arg(long, value_name = "FILE", help_heading = MARKS)]
    marks: Option<PathBuf>,

    /// Write the roster back with the marks in --column, ready to upload
    #[arg(long, value_name = "FILE", requires_all = ["roster", "column"], help_heading = OUTPUTS)]
    gradebook: Option<PathBuf>,
    /// The roster's column for this assignment
    #[arg(long, value_name = "NAME", requires = "gradebook", help_heading = OUTPUTS)]
    column: Option<String>,
    /// What a full mark is in that column, if the roster does not say
    #[arg(long, value_name = "POINTS", requires = "gradebook", value_parser = maximum, help_heading = OUTPUTS)]
    out_of: Option<f64>,
    /// Write a row per student, for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    csv: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    junit: Option<PathBuf>,
    /// Write a page per student, in a folder or in a .zip that Moodle takes back
    #[arg(long, value_name = "PATH", help_heading = OUTPUTS)]
    feedback: Option<PathBuf>,
    /// Show each student the first hidden test that they fail
    #[arg(long, requires = "feedback", help_heading = OUTPUTS)]
    show_failing_test: bool,
    /// Find a small failing input for each student, and new tests; no mark changes
    #[arg(long, help_heading = OUTPUTS)]
    stress: bool,
    /// Write one page for the teacher: the marks, who made each kind of mistake, and similar pairs
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    report: Option<PathBuf>,
    /// List pairs of solutions that are suspiciously close
    #[arg(long, help_heading = OUTPUTS)]
    similarity: bool,
    /// An earlier year's download, to compare with too; may be repeated
    #[arg(long, value_name = "PATH", help_heading = OUTPUTS)]
    earlier: Vec<PathBuf>,
    /// Starter code for --similarity to ignore: a file or a folder; may be repeated
    #[arg(long, value_name = "PATH", help_heading = OUTPUTS)]
    template: Vec<PathBuf>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let found = Encoding::for_label_no_replacement(name.as_bytes());
    found.ok_or("write a name such as gbk, big5, shift_jis, euc-kr, cp866 or windows-1252")
}

fn maximum(text: &str) -> Result<f64, &'static str> {
    let points = text.replace(',', ".").parse().ok().filter(|it| (1e-3..1e9).contains(it));
    points.ok_or("write a number above 0, as in 20")
}

pub async fn run(args: Args) -> Result<Status> {
    // Feedback may show hidden tests, and a report shows students' code.
    sprague_base::private::hide_all(args.inputs().chain(args.outputs()));
    let mut assignment = Assignment::read(&sprague_contest::lookup::expand(&args.problem).await?)?;
    assignment.problems.iter_mut().try_for_each(|problem| args.problem_flags.apply(problem))?;
    if args.stress && assignment.problems.iter().all(|it| ClassStress::admits(it).is_err()) {
        assignment.problems.iter().try_for_each(ClassStress::admits).context("--stress")?;
    }
    let template = Template::read(&args.template)?;
    let roster = args.roster.as_ref().map(|it| Roster::read(it, &args.roster_column, args.dates));
    let roster = roster.transpose()?;
    let gradebook = roster.as_ref().zip(args.column.as_ref());
    let gradebook =
        gradebook.map(|(it, column)| Gradebook::new(it, column, args.out_of, &assignment));
    let gradebook = gradebook.transpose()?;
    let mut inputs = args.admit_outputs(&assignment, gradebook.as_ref())?;
    let mut class = args.class(&assignment, roster.as_ref())?;
    let teachers = args.marks.as_ref().map(|path| TeacherMarks::read(path, &assignment, &class));
    let teachers = teachers.transpose()?.unwrap_or_default();
    let earlier = args.earlier_classes(&assignment)?;
    if args.dry_run {
        return args.plan(&assignment, &mut class).await;
    }

    let pages = |path: &PathBuf| {
        feedback::Pages::create(path, &assignment.name, &class, args.show_failing_test, &mut inputs)
    };
    let pages = args.feedback.as_ref().map(pages).transpose()?;
    let context = args.run_flags.sandboxed_context().await?;
    let progress = spinner("preparing the problems");
    let (tasks, width) = (assignment.tasks(&context).await?, context.jobs + 1);
    suggestions::add(&mut class, &tasks, width).await;
    let grader = Grader {
        tasks: &tasks,
        counting: args.attempt,
        per_test: args.per_test,
        penalty: args.late_penalty.unwrap_or_default(),
        keeps_failures: args.report.is_some(),
        width,
        on_attempt: &|| progress.inc(1),
    };
    count_to(&progress, class.students.iter().flat_map(|it| &it.work).map(Vec::len).sum());
    let mut grades = grader.grade(&assignment.name, &class).await;
    teachers.apply(&mut grades);
    let on_progress = &|done, total| progress.set_message(format!("searching: {done} of {total}"));
    let (seed, hints, only_accepted) = (ClassStress::SEED, &Default::default(), false);
    let stress =
        ClassStress { class: &class, tasks: &tasks, seed, hints, only_accepted, on_progress };
    for at in (0..tasks.len()).filter(|_| args.stress) {
        // The marks stand, whatever becomes of the search.
        if let Err(error) = Box::pin(stress.run(at, &mut grades)).await {
            warn(format!("{} is not searched: {error:#}", assignment.problems[at].name));
        }
    }
    if args.similarity || args.report.is_some() || !earlier.is_empty() {
        grades.similar = Some(similarity::pairs(&class, &earlier, &assignment.names, &template));
    }
    let pages = match &pages {
        Some(pages) => pages.render(&class, &grades, &tasks).await,
        None => Ok(Batch::default()),
    };
    progress.finish_and_clear();

    // Files first: whoever reads standard output may stop reading.
    let (filled, said) = gradebook.map(|it| it.fill(&grades)).unwrap_or_default();
    let write = || {
        // Together, so that the pages and the gradebook are never of different runs.
        let mut batch = pages?;
        add(&mut batch, &args.gradebook, || Ok(filled))?;
        add(&mut batch, &args.csv, || csv::render(&grades))?;
        add(&mut batch, &args.junit, || junit::render(&grades))?;
        add(&mut batch, &args.report, || {
            Ok(report::render(&grades, &class, &tasks, &template).into())
        })?;
        batch.commit()
    };
    let written = write();
    match args.output.json() {
        true => terminal::json(&grades)?,
        false => anstream::print!("{}", table::render(&grades)),
    }
    written?;
    if let Some(path) = args.gradebook.filter(|_| !args.output.json()) {
        anstream::println!("Wrote {}: {said}", path.display());
    }
    Ok(status(&grades))
}

impl Args {
    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let spec = Some(&self.problem).filter(|path| path.is_file());
        [&self.map, &self.roster, &self.extensions, &self.marks]
            .into_iter()
            .flatten()
            .chain(&self.template)
            .chain(&self.earlier)
            .chain(spec)
    }

    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.gradebook, &self.junit, &self.feedback, &self.report]
            .into_iter()
            .flatten()
    }

    /// Refuses an output that would replace what is read, or a map.
    fn admit_outputs(
        &self,
        assignment: &Assignment,
        gradebook: Option<&Gradebook>,
    ) -> Result<Inputs> {
        let mut inputs = Inputs::with_settings();
        inputs.extend(self.inputs().chain([&self.class]).chain(&assignment.files));
        assignment.problems.iter().for_each(|problem| problem.protect(&mut inputs));
        if self.dry_run {
            self.csv.iter().try_for_each(|path| inputs.admit(path, Map::is_at))?;
            return Ok(inputs);
        }
        if let Some(path) = &self.gradebook {
            ensure!(
                path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("xlsx")),
                "the gradebook is written as CSV: name it {}",
                path.with_extension("csv").display()
            );
        }
        let is_gradebook = |path: &Path| gradebook.is_some_and(|it| it.resembles(path));
        let files = [
            (&self.gradebook, &is_gradebook as &dyn Fn(&Path) -> bool),
            (&self.csv, &csv::is_marks),
            (&self.junit, &junit::is_junit),
            (&self.report, &is_page),
        ];
        for (path, is_earlier_output) in files {
            let Some(path) = path else { continue };
            inputs.admit(path, is_earlier_output)?;
            ensure!(
                !Map::is_at(path) || is_earlier_output(path),
                "{0} is a map, and may hold your corrections: give it as --map {0}, and write to another name",
                path.display()
            );
            ensure!(
                !TeacherMarks::is_at(path) || is_earlier_output(path),
                "{0} holds your own marks: give it as --marks {0}, and write to another name",
                path.display()
            );
        }
        Ok(inputs)
    }

    fn class(&self, assignment: &Assignment, roster: Option<&Roster>) -> Result<Class> {
        let languages = Languages::load()?;
        let map = self
            .map
            .as_ref()
            .map(|path| Map::read(path, &assignment.names, &languages, self.dates));
        let map = map.transpose()?;
        let due = self.due.as_ref().map(|text| WrittenTime::parse(text, self.dates)).transpose();
        let due = due.map_err(|why| anyhow!("--due: {why}"))?;
        let encoding = self.zip_encoding;
        let guide = Guide { map: map.as_ref(), roster, encoding, is_one_student: false };
        let own: Vec<_> = self.inputs().chain(self.outputs()).collect();
        if let Some(path) = &self.feedback {
            feedback::Pages::ensure_hides_no_work(path, &self.class, &own)?;
        }
        let mut class = assignment.class(&self.class, &own, guide, &languages)?;
        if let Some(due) = due {
            Deadline::new(due, self.dates).apply(&mut class, self.extensions.as_deref(), roster)?;
        } else if map.is_some_and(|map| map.has_times()) {
            warn("the map's `submitted` changes nothing without --due");
        }
        Ok(class)
    }

    /// Each with its name.
    fn earlier_classes(&self, assignment: &Assignment) -> Result<Vec<(String, Class)>> {
        let read = |path: &PathBuf| {
            let guide = Guide { encoding: self.zip_encoding, ..Guide::default() };
            let own: Vec<_> = self.outputs().chain(&self.template).chain([&self.class]).collect();
            ensure!(
                path.canonicalize().ok() != self.class.canonicalize().ok(),
                "--earlier {} is the class itself: name another year's download",
                path.display()
            );
            let class = assignment.class(path, &own, guide, &Languages::load()?)?;
            Ok((path.to_string_lossy().trim_end_matches('/').to_owned(), class))
        };
        self.earlier.iter().map(read).collect()
    }

    async fn plan(&self, assignment: &Assignment, class: &mut Class) -> Result<Status> {
        for path in self.outputs().filter(|&path| Some(path) != self.csv.as_ref()) {
            warn(format!("{} is not written in a dry run", path.display()));
        }
        if class.students.iter().any(|student| !student.unplaced.is_empty()) {
            let context = self.run_flags.sandboxed_context().await?;
            let _progress = spinner("trying files on the samples");
            suggestions::add(class, &assignment.tasks(&context).await?, context.jobs + 1).await;
        }
        let plan = DryRun::of(assignment, class);
        if let Some(path) = &self.csv {
            plan.write_map(path)?;
        }
        let next = match &self.csv {
            Some(path) => {
                format!("Correct {0} where it is wrong, and grade with --map {0}", path.display())
            }
            None => {
                "To correct this, add --csv map.csv, edit that file, and grade with --map map.csv"
                    .into()
            }
        };
        match self.output.json() {
            true => terminal::json(&plan)?,
            false => anstream::println!("{}\nNothing was marked. {next}", plan.table()),
        }
        Ok(Status::Success)
    }
}

fn add(
    batch: &mut Batch,
    path: &Option<PathBuf>,
    render: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<()> {
    path.as_ref().map_or(Ok(()), |path| batch.write(path, &render()?))
}

fn status(grades: &Grades) -> Status {
    let statuses = grades.students.iter().map(|marks| {
        let mut results = marks.results.iter().zip(&grades.problems);
        match marks.teachers_total {
            _ if marks.is_undecided() => Status::Trouble,
            Some(total) if total >= grades.max_total() => Status::Success,
            None if results.all(|(mark, problem)| mark.passes(problem)) => Status::Success,
            _ => Status::Failure,
        }
    });
    statuses.max().unwrap_or(Status::Success)
}
