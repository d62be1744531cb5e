//! `sprague run`.

use std::cell::RefCell;
use std::sync::Arc;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use serde_json::json;
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::{self, BOLD, DIM, mark, paint};
use sprague_base::units::show_duration;
use sprague_base::verdict::Verdict;
use sprague_contest::lookup::{self, own_tests};
use sprague_judge::build::CompileError;
use sprague_judge::check::Award;
use sprague_judge::program::Program;
use sprague_judge::view::judgement::percentage;
use sprague_judge::{Judge, ProblemPrograms, TestRunner, Trial, fold_tracebacks, play, play_judge};
use sprague_problem::{Data, Input, Problem, Source, Test};

use super::flags::{ProblemFlags, RunFlags};
use super::target::TargetArgs;
use super::{Output, Status, input};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// Only run the solution, even if its name tells a problem
    #[arg(long, requires = "problem", conflicts_with_all = ["solution", "test"])]
    alone: bool,
    /// Play the judge's side yourself: the solution reads each line as you type it
    #[arg(long, conflicts_with = "test")]
    as_judge: bool,
    /// Take the input from the test of this name, and not from standard input
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let (mut problem, source) = args.find().await?;
    let is_alone = problem.tests.is_empty();
    ensure!(
        !is_alone || args.test.is_none(),
        "--test needs a problem: name it before the solution"
    );
    own_tests::load(&mut problem)?;
    let chosen = args.test.as_ref().map(|name| problem.test(name).cloned()).transpose()?;
    let preparing = spinner("building");
    let judge = Judge::new(args.run_flags.context().await?, problem).settled().await?;
    let tests = &judge.problem.tests;
    let Some(source) = source else {
        drop(preparing);
        return person(&judge, chosen.as_ref().unwrap_or(&tests[0]), args.output).await;
    };
    ensure!(
        !judge.problem.mode.is_submit_answer()
            || judge.context.languages().of_file(&source.path).is_ok()
            || source.language.is_some(),
        "{} takes answers, and `run` takes a program that prints one: use `sprague judge`",
        judge.problem.name
    );
    let built = judge.build(&judge.sources(&source)?).await?;
    drop(preparing);
    let trial = match built {
        Err(CompileError(said)) => Trial::unrun(Verdict::CompileError, said),
        Ok(program) if args.as_judge || judge.has_unwritten_interactor().await? => {
            ensure!(
                chosen.is_none(),
                "only an interactor can play a test: fill it in, or leave out --test"
            );
            return as_judge(&judge, &source, program, args.output).await;
        }
        Ok(program) => {
            let test = match chosen {
                Some(test) => test,
                None => Test {
                    checker: tests.first().and_then(|test| test.checker.clone()),
                    ..Test::new(
                        "input",
                        Input::Given(Data::inline(
                            input::read("type the input, then Ctrl-D").await?,
                        )),
                        None,
                    )
                },
            };
            let mut programs = ProblemPrograms::new(&judge);
            let input = programs.input(&test).await?;
            if let Ok(Some(reason)) = programs.rejection_reason(&test, &input).await {
                style::warn(format!("the input is not legal: {reason}"));
            }
            let mut trial = TestRunner::new(&judge, program).await?.trial(&test).await?;
            let is_unanswered = judge.problem.unanswered.iter().any(|it| it.name == test.name);
            if is_unanswered && trial.expected.is_none() && trial.result.verdict.is_accepted() {
                trial.result.verdict = Verdict::Skipped;
            }
            trial
        }
    };
    if args.output.json() {
        terminal::json(
            &json!({"problem": (!is_alone).then_some(&judge.problem.name), "solution": source.path.to_string_lossy(), "result": trial}),
        )?;
    } else {
        show(&judge.problem, &source, &trial);
    }
    Ok(Status::of(trial.result.verdict))
}

impl Args {
    /// With no solution, a person plays.
    async fn find(&self) -> Result<(Problem, Option<Source>)> {
        let Self { target, problem_flags: flags, .. } = self;
        if let (Some(first), None) = (&target.problem, &target.solution) {
            if self.alone {
                return Ok((flags.adjust(Problem::default())?, Some(target.source(first))));
            }
            if !self.as_judge
                && target.lone_solution()?.is_none()
                && let found = lookup::problem_named(first).await?
                && found.problem.mode.is_interactive()
            {
                return Ok((flags.adjust(found.problem)?, None));
            }
        }
        let (problem, source) = target.find_or(flags, false, |_| Ok(Problem::default())).await?;
        Ok((problem, Some(source)))
    }
}

fn show(problem: &Problem, source: &Source, trial: &Trial) {
    let (is_alone, has_manager) =
        (problem.tests.is_empty(), problem.mode.communication().is_some());
    let Trial { result, output, stderr, transcript, expected } = trial;
    let section =
        |title: String, text: &str| println!("{title}\n{}\n", text.trim_end_matches('\n'));
    let used = paint(DIM, format!("{} · {}", show_duration(result.cpu()), result.memory()));
    if result.verdict != Verdict::CompileError {
        let name = paint(BOLD, printable_line(&source.file_name()));
        section(format!("{name}  {used}"), if transcript.is_empty() { output } else { transcript });
    }
    if !stderr.is_empty() {
        section(paint(BOLD, "standard error"), &fold_tracebacks(stderr));
    }
    if let Some(expected) = expected {
        section(paint(BOLD, "reference"), expected);
    }
    let verdict = result.verdict;
    match (verdict, expected) {
        (Verdict::Accepted, _) if let Some((value, share)) = result.value.zip(result.share()) => {
            println!("the checker gives it {value}: {} of the best known", percentage(share))
        }
        (Verdict::Accepted, _) if let Some(Award::Fraction(share @ ..1.0)) = result.award => {
            println!("the output earns a share of only {share}")
        }
        (Verdict::Accepted, Some(_)) => println!("{} the outputs agree", mark(true)),
        (Verdict::Accepted, None) if is_alone => {}
        (Verdict::Accepted, None) if has_manager => println!("{} the manager accepts", mark(true)),
        (Verdict::Accepted | Verdict::Skipped, None) if transcript.is_empty() => {
            println!("there is no reference to compare with")
        }
        (Verdict::Accepted, None) if problem.mode.is_bot() => {
            println!("{} it did as well as it had to", mark(true))
        }
        (Verdict::Accepted, None) => println!("{} the interactor accepts", mark(true)),
        (Verdict::CompileError, _) => {
            println!("{}\n\n{} {}", result.message, mark(false), verdict.words())
        }
        _ => println!("{} {}: {}", mark(false), verdict.words(), result.message),
    }
}

/// No verdict is given but for a crash or a limit, as only the person knows what was right.
async fn as_judge(
    judge: &Judge,
    source: &Source,
    program: Arc<Program>,
    output: Output,
) -> Result<Status> {
    let intro = format!(
        "You are the judge: type what {} reads. Ctrl-D ends its input.",
        source.file_name()
    );
    eprintln!("{}", paint(DIM, printable(&intro)));
    let said = RefCell::new(String::new());
    let heard = |text: &str| {
        if output.json() {
            *said.borrow_mut() += &format!("{text}\n");
        }
        show_line(text, output);
    };
    let logged = |text: &str| eprintln!("{}", paint(DIM, text));
    let failure = play_judge(judge, program, std::io::stdin(), heard, logged).await?;
    let (verdict, message) = failure.unwrap_or((Verdict::Skipped, String::new()));
    if output.json() {
        let result = Trial { output: said.into_inner(), ..Trial::unrun(verdict, message) };
        let (problem, solution) = (&judge.problem.name, source.path.to_string_lossy());
        terminal::json(&json!({"problem": problem, "solution": solution, "result": result}))?;
    } else if verdict.is_failure() {
        println!("\n{} {}: {message}", mark(false), verdict.words());
    } else {
        println!("\n{}", paint(DIM, "it ended well; whether it was right is for you to say"));
    }
    Ok(Status::of(verdict))
}

/// One line from the other side of a conversation.
fn show_line(text: &str, output: Output) {
    match output.json() {
        true => eprintln!("{text}"),
        false => println!("{}", paint(BOLD, text)),
    }
}

async fn person(judge: &Judge, test: &Test, output: Output) -> Result<Status> {
    let intro = format!(
        "You are the solution on {}: answer the judge's lines. Ctrl-D gives up.",
        test.name
    );
    eprintln!("{}", paint(DIM, printable(&intro)));
    let heard = |text: &str| show_line(text, output);
    let checked = play(judge, test, std::io::stdin(), heard).await?;
    let verdict = if checked.accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
    if output.json() {
        let result = Trial::unrun(verdict, checked.message);
        terminal::json(
            &json!({"problem": judge.problem.name, "solution": null, "result": result}),
        )?;
    } else {
        println!("\n{} {} {}", mark(checked.accepted), style::verdict(verdict), checked.message);
    }
    Ok(Status::of(verdict))
}
