//! `sprague show`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use sprague_base::output::Batch;
use sprague_base::printable::{printable_bytes, printable_line};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style;
use sprague_contest::ContestProblem;
use sprague_contest::lookup::{self, Address, own_tests};
use sprague_contest::practice::PracticeHistory;
use sprague_judge::driver::{no_driver, template};
use sprague_judge::language::Language;
use sprague_judge::stub::Stub;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::Problem;
use sprague_problem::format::{self, bundled};
use sprague_problem::statement::page::Page;
use sprague_problem::statement::{self};

use super::flags::{ProblemFlags, RunFlags};
use super::{Output, Status, command_line, input};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a name under problems/, or a bundled name; or a name or label in the practice
    problem: PathBuf,
    /// Print a starting file in this language: a function's signature, a grader's stub, or else your own template
    #[arg(long, value_name = "LANG", group = "part")]
    template: Option<String>,
    /// Write what a contestant gets into this folder: a grader's stub, headers and sample grader, or the inputs of an output-only problem
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["editorial", "hint", "input", "answer"])]
    out: Option<PathBuf>,
    /// Show how to solve it
    #[arg(long, group = "part")]
    editorial: bool,
    /// Show only the editorial's first step, or its first N
    #[arg(long, value_name = "N", group = "part", num_args = 0..=1, default_missing_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    hint: Option<u16>,
    /// Show it during a practice without asking
    #[arg(long, short)]
    yes: bool,
    /// Print the input of the test of this name
    #[arg(long, value_name = "NAME", group = "part")]
    input: Option<String>,
    /// Print the answer of the test of this name
    #[arg(long, value_name = "NAME", group = "part")]
    answer: Option<String>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let mut problem = find(&args.problem).await?;
    if args.editorial || args.hint.is_some() {
        return editorial(&problem, &args).await;
    }
    if args.input.is_some() || args.answer.is_some() {
        own_tests::load(&mut problem)?;
    }
    let mut judge = Judge::new(args.run_flags.context().await?, problem);
    if let Some(folder) = &args.out {
        return hand_out(&args, &judge, folder).await;
    }
    if let Some((key, bytes)) = part(&args, &judge).await? {
        if args.output.json() {
            terminal::json(
                &json!({"problem": judge.problem.name, key: String::from_utf8_lossy(&bytes)}),
            )?;
        } else if std::io::stdout().is_terminal() {
            anstream::print!("{}", printable_bytes(&bytes));
        } else {
            terminal::write(&bytes)?;
        }
        return Ok(Status::Success);
    }
    judge.settle_checker().await?;
    let inference = judge.problem.limits.inference;
    if inference.is_some() {
        let _waiting = spinner("inferring the time limit");
        match Judge::new(judge.context.clone(), judge.problem.clone()).settled().await {
            Ok(settled) => {
                settled.problem.warnings[judge.problem.warnings.len()..]
                    .iter()
                    .for_each(style::warn);
                judge.problem.limits = settled.problem.limits;
            }
            Err(error) => style::warn(format!("the time limit shown is a guess: {error:#}")),
        }
    }
    let page = Page::new(&judge.problem, judge.samples().await?);
    match args.output.json() {
        true => terminal::json(&page)?,
        false => anstream::println!("{}", page.for_terminal(terminal::width())),
    }
    Ok(Status::Success)
}

async fn editorial(problem: &Problem, args: &Args) -> Result<Status> {
    let name = &problem.name;
    let whole = problem.editorial.as_ref().with_context(|| format!("{name} has no editorial"))?;
    let practice = if args.yes { None } else { lookup::running_practice().await };
    let is_listed =
        |it: &ContestProblem| it.id == *name || it.name.as_ref() == Some(&problem.title);
    if practice.is_some_and(|it| it.settings.problems.iter().any(is_listed)) {
        let part = if args.editorial { "its editorial" } else { "a hint" };
        let question =
            format!("{name} is in your practice, and the clock is running. Show {part}?");
        ensure!(
            input::agrees(&printable_line(&question)).await?,
            "nothing is shown during the practice: answer y, pass --yes, or `sprague finish` first"
        );
    }
    let all = statement::hints(whole);
    let shown = &all[..args.hint.map_or(all.len(), usize::from).min(all.len())];
    if args.output.json() {
        terminal::json(&match args.hint {
            Some(_) => json!({"problem": name, "hints": shown, "total": all.len()}),
            None => json!({"problem": name, "editorial": whole}),
        })?;
        return Ok(Status::Success);
    }
    anstream::println!("{}", statement::to_terminal(&shown.concat(), terminal::width()).trim_end());
    if args.hint.is_some() {
        let next = (shown.len() + 1).to_string();
        let rest = match shown.len() < all.len() {
            true => command_line(["show", &args.problem.to_string_lossy(), "--hint", &next]),
            false => "that is the whole editorial".into(),
        };
        let footer = printable_line(&format!("hint {} of {} · {rest}", shown.len(), all.len()));
        anstream::println!("\n{}", style::paint(style::DIM, footer));
    }
    Ok(Status::Success)
}

/// A practice works from any folder, so its problems must be readable from any folder too.
async fn find(reference: &Path) -> Result<Problem> {
    let name = reference.to_string_lossy();
    if reference.components().count() == 1
        && let Ok(Some(history)) = PracticeHistory::existing().await
        && let Ok(practice) = history.practice(None).await
        && let Ok(listed) = practice.problem(&name)
        && (practice.finished.is_none() || bundled::names().all(|bundled| bundled != name))
    {
        // While the clock runs, a problem's name means what `submit` would judge.
        let own = match practice.time_left().is_some() && listed.id == name {
            true => None,
            false => format::load_own(Path::new(""), reference)?,
        };
        // Once it is over, its labels give way to the short names of the problems here.
        let own = match own {
            None if practice.time_left().is_none() && listed.id != name => {
                let found = lookup::problem_named(reference).await.ok();
                found.filter(|it| matches!(it.address, Address::Reference(_))).map(|it| it.problem)
            }
            own => own,
        };
        let problem = match own {
            Some(own) => own,
            None => history.problem(&practice, listed).await?,
        };
        history.close().await;
        problem.warnings.iter().for_each(style::warn);
        return Ok(problem);
    }
    ProblemFlags::default().load(reference).await
}

/// The one part that was asked for, if any, and its key in JSON.
async fn part(args: &Args, judge: &Judge) -> Result<Option<(&'static str, Vec<u8>)>> {
    let problem = &judge.problem;
    if let Some(id) = &args.template {
        let language = judge.context.languages().named(id)?;
        let template = match problem.mode.signature() {
            _ if !problem.graders.is_empty() => stub(judge, language)?.in_one_file(language).into(),
            Some(signature) => template(signature, &language.id)
                .with_context(|| no_driver(signature, &language.name))?
                .into(),
            None => language.own_template()?.with_context(|| language.template_advice())?,
        };
        return Ok(Some(("template", template)));
    }
    let Some(name) = args.input.as_ref().or(args.answer.as_ref()) else { return Ok(None) };
    let test = problem.test(name)?;
    let mut programs = ProblemPrograms::new(judge);
    let input = programs.input(test).await?;
    Ok(Some(match args.input {
        Some(_) => ("input", input.read()?),
        None => ("answer", programs.answer(test, &input).await?.read()?),
    }))
}

fn stub(judge: &Judge, language: &Language) -> Result<Stub> {
    let problem = &judge.problem;
    Stub::of(problem, judge.context.languages(), language)?.with_context(|| {
        let taken: Vec<_> = problem.graders.iter().map(|grader| &*grader.language).collect();
        format!("{} has no grader in {}: use {}", problem.name, language.name, taken.join(", "))
    })
}

async fn hand_out(args: &Args, judge: &Judge, folder: &Path) -> Result<Status> {
    let problem = &judge.problem;
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    if let Some(first) = problem.graders.first() {
        let language = args.template.as_ref().unwrap_or(&first.language);
        let Stub { start, handouts } = stub(judge, judge.context.languages().named(language)?)?;
        files.extend([start].into_iter().chain(handouts).map(|it| (it.name, it.text.into())));
    } else if problem.mode.is_submit_answer() {
        let mut programs = ProblemPrograms::new(judge);
        for test in &problem.tests {
            files.push((test.file_stem() + ".in", programs.input(test).await?.read()?));
        }
    } else {
        bail!(
            "{} has no grader and is not output-only, so it has no files to hand out",
            problem.name
        );
    }
    let mut batch = Batch::default();
    files.iter().try_for_each(|(name, bytes)| batch.create(&folder.join(name), bytes))?;
    batch.commit()?;
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if args.output.json() {
        terminal::json(&json!({"problem": problem.name, "files": paths}))?;
    } else {
        for path in paths {
            anstream::println!(
                "  {} {}",
                style::mark(true),
                printable_line(&path.to_string_lossy())
            );
        }
    }
    Ok(Status::Success)
}
