//! `sprague judge`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anstream::{print, println};
use anyhow::{Result, ensure};
use serde_json::json;
use sprague_base::output::{self, Inputs};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::units::show_duration;
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::practice::Solved;
use sprague_grade::output::gradescope;
use sprague_judge::view::judgement;
use sprague_judge::view::live::Live;
use sprague_judge::{Judge, JudgeContext, JudgeError, Judgement, Options, driver};
use sprague_problem::{Checker, Problem, Source};

use super::flags::{ProblemFlags, RunFlags};
use super::target::{PROBLEM_HELP, Target, TargetArgs};
use super::{Output, Status, command_line, protect_solution};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: Option<PathBuf>,
    /// Source files, or folders that each hold one program [default: the newest file here whose name tells the problem]
    #[arg(value_name = "SOLUTION")]
    pub solutions: Vec<PathBuf>,
    /// The solutions' language, in place of the one that the extension tells
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    /// Run the samples only
    #[arg(long, conflicts_with = "test")]
    samples: bool,
    /// Run only the test of this name; may be repeated, but not joined with --samples
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Go on after a failing test
    #[arg(long)]
    all_tests: bool,
    /// Judge again on every save, last failure first
    #[arg(long, short)]
    watch: bool,
    /// Run the failing test again with sanitizers (C, C++) or assertions (Rust), and show the source line
    #[arg(long)]
    debug: bool,
    /// Write Gradescope's results.json for one student's solution, with hidden tests kept hidden
    #[arg(long, value_name = "FILE", requires = "solutions", conflicts_with_all = ["samples", "test", "watch"])]
    gradescope: Option<PathBuf>,
    /// What a full score is worth in Gradescope
    #[arg(long, value_name = "N", requires = "gradescope", value_parser = points)]
    points: Option<Score>,
    /// What names the problem in a hint.
    #[arg(skip)]
    problem_argument: String,
    #[arg(skip)]
    chosen: Option<gradescope::Chosen>,
    #[command(flatten)]
    pub problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    pub output: Output,
}

/// The test that each solution last failed.
pub type Failures = HashMap<PathBuf, String>;

fn points(text: &str) -> Result<Score, &'static str> {
    let points = text.parse().ok().filter(|it| (0.0..=1e9).contains(it));
    points.map(Score::new).ok_or("write a number from 0 up, as in 10")
}

pub async fn run(mut args: Args) -> Result<Status> {
    let named = TargetArgs {
        problem: args.problem.clone(),
        solution: args.solutions.first().cloned(),
        lang: args.lang.clone(),
    };
    let target = named.find(&args.problem_flags).await;
    if args.solutions.is_empty() {
        args.solutions.extend(target.iter().map(|target| target.source.path.clone()));
    }
    if let Some(path) = &args.gradescope {
        args.clear_results(path, target.as_ref().ok().map(|target| &target.problem))?;
    }
    let Target { mut problem, address, .. } = target?;
    args.problem_argument = address.argument();
    let context = match args.gradescope {
        Some(_) => args.run_flags.sandboxed_context().await?,
        None => args.run_flags.context().await?,
    };
    if args.watch {
        return super::watch::run(&args, &context, problem, &address).await;
    }
    if let Some(points) = args.points {
        ensure!(
            problem.scoring.max_score() > Score::ZERO,
            "{} has no full score: leave out --points",
            problem.name
        );
        problem.scoring.set_points(points);
    }
    if args.gradescope.is_some() {
        ensure!(
            args.solutions.len() == 1,
            "--gradescope takes one solution: name one file or folder"
        );
        if args.lang.is_none() && !problem.mode.is_submit_answer() {
            args.chosen = gradescope::choose(&problem, &context, &args.solutions[0]).await?;
        }
    }
    let judged = args.judge(&context, problem, &mut Failures::new()).await;
    if let (Some(path), Err(error)) = (&args.gradescope, &judged) {
        gradescope::write_refusal(path, error)?;
    }
    judged
}

impl Args {
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        let source = |path: &PathBuf| Source {
            language: self.lang.clone(),
            ..match self.gradescope {
                Some(_) => gradescope::source(path),
                None => Source::solution(path),
            }
        };
        self.solutions.iter().map(move |path| {
            self.chosen.as_ref().map_or_else(|| source(path), |it| it.source.clone())
        })
    }

    /// An earlier result must not stand for a run that fails, even one that cannot read its problem.
    fn clear_results(&self, path: &Path, problem: Option<&Problem>) -> Result<()> {
        let mut inputs = Inputs::with_settings();
        problem.iter().for_each(|problem| problem.protect(&mut inputs));
        self.sources().try_for_each(|source| protect_solution(&source, &mut inputs))?;
        inputs.admit(path, gradescope::is_results)?;
        if problem.is_some() || path.is_file() && gradescope::is_results(path) {
            output::remove(path)?;
        }
        Ok(())
    }

    pub async fn judge(
        &self,
        context: &Arc<JudgeContext>,
        problem: Problem,
        failures: &mut Failures,
    ) -> Result<Status> {
        let options = self.options(&problem)?;
        let preparing = spinner("preparing the problem");
        let (name, warned) = (problem.name.clone(), problem.warnings.len());
        let judge = Judge::new(context.clone(), problem);
        // A slip in the last path should not wait for all the others to be judged.
        for source in self.sources().filter(|_| !judge.problem.mode.is_submit_answer()) {
            context.builder.toolchains_for(&judge.sources(&source)?).await?;
        }
        let blank = |source| {
            Judgement::unjudged(&source, &judge.problem, Verdict::JudgeError, String::new())
        };
        let mut results: Vec<Judgement> = self.sources().map(blank).collect();
        let judge = match Judge::prepare(context.clone(), judge.problem).await {
            Ok(judge) => judge,
            Err(error) => {
                if self.output.json()
                    && matches!(error, JudgeError::BrokenProblem(_) | JudgeError::Machine(_))
                {
                    results.iter_mut().for_each(|result| result.message = error.cause());
                    terminal::json(&json!({"problem": name, "results": results}))?;
                }
                return Err(error.into());
            }
        };
        drop(preparing);
        let time = judge.problem.limits.time;
        judge.problem.warnings[warned..].iter().for_each(terminal::style::warn);
        if judge.problem.limits.inference.is_some() && !self.output.json() {
            println!("time limit {}, inferred from the jury's solutions", show_duration(time));
        }
        for (source, result) in self.sources().zip(&mut results) {
            let options = Options { first: failures.remove(&source.path), ..options.clone() };
            *result = self.judge_one(&judge, &source, &options).await?;
            if self.problem_flags.flags().is_empty()
                && let Err(error) = Solved::record(&judge.problem, &source, result)
            {
                tracing::debug!("not marked as solved: {error:#}");
            }
            if let Some(path) = &self.gradescope {
                self.chosen.iter().try_for_each(|chosen| chosen.ensure_stands(result))?;
                gradescope::write(path, &judge.problem, result)?;
            }
            failures.extend(result.first_failure().map(|test| (source.path, test.name.clone())));
        }
        if self.output.json() {
            let time = sprague_base::units::milliseconds(time);
            terminal::json(&Report { problem: &name, time_limit_ms: time, results: &results })?;
        } else if results.len() > 1 {
            print!("{}", judgement::comparison(&results));
        }
        Ok(results.iter().map(|result| Status::of(result.verdict)).max().unwrap_or(Status::Success))
    }

    async fn judge_one(
        &self,
        judge: &Judge,
        source: &Source,
        options: &Options,
    ) -> Result<Judgement> {
        if self.output.json() {
            return Ok(judge.judge_or_report(source, options, &|_| ()).await?);
        }
        let several = self.solutions.len() > 1;
        let live = Mutex::new(Live::new(&judge.problem, &source.file_name(), options, several));
        let show = |event| live.lock().map(|mut live| live.event(event)).unwrap_or_default();
        let judged = judge.judge_or_report(source, options, &show).await?;
        if let Ok(live) = live.into_inner() {
            live.finish(&judged, &self.hints(judge, &judged));
        }
        if several {
            println!();
        }
        Ok(judged)
    }

    fn options(&self, problem: &Problem) -> Result<Options> {
        let all_tests = self.all_tests || self.gradescope.is_some();
        let mut options = Options { all_tests, debug: self.debug, ..Options::default() };
        if self.samples {
            ensure!(
                problem.samples().next().is_some(),
                "{} has no samples: leave out --samples",
                problem.name
            );
            options.only = Options::samples(problem).only;
        } else if !self.test.is_empty() {
            let chosen: Result<std::collections::BTreeSet<usize>> =
                self.test.iter().map(|name| problem.position(name)).collect();
            options.only = Some(chosen?.into_iter().collect());
        }
        Ok(Options { find_case: Some(sprague_probe::learn::layout_of_cases), ..options })
    }

    /// The commands that reproduce a failure, and that look further into it.
    fn hints(&self, judge: &Judge, judged: &Judgement) -> Vec<(&'static str, String)> {
        if let Some(meant) = driver::meant_problem(&judge.problem, judged) {
            let (own, other) = (&judge.problem.name, &meant);
            let note = format!("{own} takes a whole program, and {other} takes just a function");
            return vec![("note", note), ("try", command_line(["judge", other, &judged.solution]))];
        }
        let Some(failed) = judged.first_failure() else { return Vec::new() };
        let problem = &self.problem_argument;
        let language = self.lang.iter().flat_map(|id| ["--lang".to_owned(), id.clone()]);
        let flags: Vec<String> = language.chain(self.problem_flags.flags()).collect();
        let line = |command: &str, more: &[&str]| {
            let flags = flags.iter().map(String::as_str).chain(more.iter().copied());
            command_line([command, problem, &judged.solution].into_iter().chain(flags))
        };
        let mut hints = Vec::new();
        let mismatch = failed.evidence.as_ref().and_then(|shown| shown.mismatch.as_ref());
        let silent = mismatch.is_some_and(|it| it.got.before.is_empty() && it.got.token.is_empty());
        if silent && judge.problem.mode.named_files().is_none() {
            hints.push((
                "note",
                "a solution reads standard input and writes standard output".into(),
            ));
        }
        if mismatch.is_some() && matches!(judge.problem.checker, Checker::ByAnswers { draws: true })
        {
            let note = "the answers draw with spaces, so the checker is `lines`: spaces count";
            hints.push(("note", note.into()));
        }
        hints.push(("rerun", line("judge", &["--test", &failed.name])));
        let debuggable = judge
            .context
            .languages()
            .named(&judged.language)
            .is_ok_and(|row| !row.debug.0.is_empty());
        if failed.verdict == Verdict::RunTimeError && debuggable && !self.debug {
            hints.push(("debug", line("judge", &["--test", &failed.name, "--debug"])));
        }
        let large = failed
            .evidence
            .as_ref()
            .is_some_and(|shown| shown.input_bytes > 80 || shown.input.lines().count() > 8);
        if large {
            hints.push(("get input", command_line(["show", problem, "--input", &failed.name])));
        }
        if large && (judge.problem.grammar.is_some() || judge.problem.reference.is_some()) {
            hints.push(("shrink", line("stress", &[])));
        }
        if failed.verdict == Verdict::TimeLimit {
            hints.push(("growth", line("growth", &[])));
        }
        hints
    }
}

#[derive(serde::Serialize)]
struct Report<'a> {
    problem: &'a str,
    time_limit_ms: f64,
    results: &'a [Judgement],
}
