//! `sprague harden --class`.

use std::path::Path;

use anyhow::{Context, Result};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_grade::output::new_tests::Hardened;
use sprague_grade::stress::{self, ClassStress};
use sprague_grade::{Assignment, CountedAttempt, Grader, Guide};
use sprague_probe::save::Place;
use sprague_problem::Problem;

use super::Args;
use crate::cli::Status;

pub async fn run(
    args: &Args,
    problem: Problem,
    class: &Path,
    place: Option<Place>,
) -> Result<Status> {
    ClassStress::admits(&problem)?;
    let (assignment, context) =
        (Assignment::of(problem), args.run_flags.sandboxed_context().await?);
    let class = assignment.class(class, &[], Guide::default(), context.languages())?;
    let bar = spinner("grading");
    let tasks = assignment.tasks(&context).await?;
    let grader = Grader {
        tasks: &tasks,
        counting: CountedAttempt::Best,
        per_test: false,
        penalty: Default::default(),
        keeps_failures: false,
        width: context.jobs + 1,
        on_attempt: &|| (),
    };
    let mut grades = grader.grade(&assignment.name, &class).await;
    let on_progress = &|done, total| bar.set_message(format!("searching: {done} of {total}"));
    let hints = &args.evidence.hints()?;
    let seed = args.seed.unwrap_or(ClassStress::SEED);
    let search =
        ClassStress { class: &class, tasks: &tasks, seed, hints, only_accepted: true, on_progress };
    search.run(0, &mut grades).await?;
    bar.finish_and_clear();
    let mut found = Hardened::of(&grades, 0).context("the class was not searched")?;
    if let Some(place) = place.filter(|_| !found.new_tests.is_empty()) {
        found.saved = stress::save(&tasks[0], &place, found.new_tests).await?;
    }
    match args.output.json() {
        true => terminal::json(&found)?,
        false => anstream::print!("{}", found.render()),
    }
    Ok(if found.new_tests.is_empty() { Status::Success } else { Status::Failure })
}
