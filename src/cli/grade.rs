//! `sprague grade`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::flags::{LimitFlags, RunFlags};
use super::{Output, Status};

use crate::base::terminal;
use crate::base::terminal::progress::{count_to, spinner};

use crate::grade::output::{csv, feedback, junit, table};
use crate::grade::similarity::{self, Template};
use crate::grade::{self, Assignment, Counting, Grader, Grades, Names, Task};
use crate::judge::Judge;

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

pub async fn run(args: Args) -> Result<Status> {
    let mut assignment = Assignment::read(&args.problem)?;
    assignment.problems.iter_mut().for_each(|problem| args.limits.apply(problem));
    let template = Template::read(&args.template)?;
    let context = args.run_flags.sandboxed_context().await?;
    let progress = spinner("reading the class");
    let outputs = [&args.csv, &args.junit, &args.feedback].into_iter().flatten();
    let spec = Some(&args.problem).filter(|path| path.is_file());
    let own: Vec<_> = outputs.chain(&args.template).chain(spec).collect();
    let class = assignment.class(&args.class, &own, context.languages())?;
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
