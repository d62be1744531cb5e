//! `sprague grade`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::flags::{LimitFlags, RunFlags};
use super::{Output, Status};
use crate::base::printable::printable_line;
use crate::base::terminal;
use crate::base::terminal::progress::count_to;
use crate::base::terminal::progress::spinner;
use crate::base::terminal::style::warn;
use crate::contest::{Contest, ProblemSet};
use crate::grade::output::{csv, feedback, junit, table};
use crate::grade::similarity::{self, Template};
use crate::grade::{self, Class, Counting, Grader, Grades, Names, Search, Task};
use crate::judge::Judge;
use crate::judge::language::Languages;
use crate::problem::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// One problem, or a contest file that lists several
    problem: PathBuf,
    /// A folder or a zip, with a file or a folder for each student
    class: PathBuf,
    /// Write a row per student, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a page per student, which keeps hidden tests hidden
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Which of a student's several attempts counts
    #[arg(long, value_enum, value_name = "WHICH", default_value_t = Counting::Best)]
    attempt: Counting,
    /// Score a problem that has no groups by its share of tests passed
    #[arg(long)]
    per_test: bool,
    /// List pairs of solutions that are suspiciously close
    #[arg(long)]
    similarity: bool,
    /// Starter code for --similarity to ignore: a file or a folder; may be repeated
    #[arg(long, value_name = "PATH")]
    template: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

struct Assignment {
    name: String,
    problems: Vec<Problem>,
    names: Vec<Names>,
}

pub async fn run(args: Args) -> Result<Status> {
    let assignment = args.assignment()?;
    let template = Template::read(&args.template)?;
    let context = args.run_flags.sandboxed_context().await?;
    let progress = spinner("reading the class");
    let class = args.class(&assignment, context.languages())?;
    let Assignment { name, problems, names } = assignment;

    let mut tasks = Vec::new();
    progress.set_message("preparing the problems");
    for problem in problems {
        tasks.push(Task::new(Judge::prepare(context.clone(), problem).await?).await?);
    }
    let pages = |folder: &PathBuf| feedback::Pages::create(folder, &name, &class);
    let grader = Grader {
        tasks,
        counting: args.attempt,
        per_test: args.per_test,
        feedback: args.feedback.as_ref().map(pages).transpose()?,
        width: context.jobs + 1,
    };
    count_to(&progress, class.students.iter().flat_map(|it| &it.work).map(Vec::len).sum());
    let mut grades = grader.grade(&name, &class, &|| progress.inc(1)).await?;
    if args.similarity {
        let pairs =
            |(at, names): (usize, &Names)| similarity::pairs(&class, at, &names.id, &template);
        grades.similar = Some(names.iter().enumerate().flat_map(pairs).collect());
    }
    progress.finish_and_clear();

    // Files first: whoever reads standard output may stop reading.
    let csv = write(args.csv.as_deref(), || csv::render(&grades));
    let junit = write(args.junit.as_deref(), || junit::render(&grades));
    match args.output.json() {
        true => terminal::json(&grades)?,
        false => anstream::print!("{}", table::render(&grades)),
    }
    csv.and(junit).map(|()| status(&grades))
}

impl Args {
    fn assignment(&self) -> Result<Assignment> {
        let names = |problem: &Problem, label| Names {
            id: problem.name.clone(),
            title: problem.title.clone(),
            label,
            is_function: problem.function.is_some(),
        };
        if !Contest::is_at(&self.problem) {
            let problem = self.limits.load(&self.problem)?;
            let (name, names) = (problem.name.clone(), vec![names(&problem, None)]);
            return Ok(Assignment { name, names, problems: vec![problem] });
        }
        let set = ProblemSet::read(&self.problem)?;
        set.warnings.iter().for_each(warn);
        let mut assignment = Assignment { name: set.name, problems: Vec::new(), names: Vec::new() };
        for listed in set.problems {
            let mut problem = listed.load()?;
            problem.warnings.iter().for_each(warn);
            self.limits.apply(&mut problem);
            assignment.names.push(names(&problem, Some(listed.label)));
            assignment.problems.push(problem);
        }
        Ok(assignment)
    }

    fn class(
        &self,
        Assignment { problems, names, .. }: &Assignment,
        languages: &Languages,
    ) -> Result<Class> {
        let outputs = [&self.csv, &self.junit, &self.feedback].into_iter().flatten();
        let spec = Some(&self.problem).filter(|path| path.is_file());
        let own = (outputs.chain(&self.template).chain(spec))
            .chain(problems.iter().map(|problem| &problem.root));
        let excluded: Vec<PathBuf> = own.filter_map(|path| path.canonicalize().ok()).collect();
        let takes_answers = problems.iter().any(|problem| problem.submit_answer);
        let is_source = |path: &Path| {
            let is_answer =
                ["txt", "out", "ans"].iter().any(|it| path.extension() == Some(it.as_ref()));
            languages.of_file(path).is_ok() || takes_answers && is_answer
        };
        let search = Search { problems: names, is_source: &is_source, excluded: &excluded };
        let class = Class::read(&self.class, &search)?;
        if class.students.is_empty() {
            let seen =
                class.skipped.iter().take(10).map(|it| format!("\n  {}: {}", it.file, it.reason));
            bail!(
                "{} holds no student's work: give it a source file or a folder for each student{}",
                self.class.display(),
                seen.collect::<String>()
            );
        }
        if let [only] = &class.students[..]
            && only.work.iter().any(|attempts| attempts.len() > 1)
        {
            warn(printable_line(&format!(
                "all the work was taken as attempts by one student, {}: if it is a class, name \
                 the folder that has a file or a folder for each student",
                only.name
            )));
        }
        Ok(class)
    }
}

fn write(path: Option<&Path>, render: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let bytes = render()?;
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn status(grades: &Grades) -> Status {
    let statuses = grades.marks().map(|(_, mark)| match mark.attempt.status {
        grade::Status::Unjudged => Status::Trouble,
        _ if mark.attempt.is_accepted() => Status::Success,
        _ => Status::Failure,
    });
    statuses.max().unwrap_or(Status::Success)
}
