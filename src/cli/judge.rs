//! `sprague judge`.

use std::collections::{BTreeSet, HashMap};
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
use sprague_contest::lookup::own_tests;
use sprague_contest::practice::Solved;
use sprague_grade::output::gradescope;
use sprague_judge::relative::{self, RelativeScore};
use sprague_judge::view::live::Live;
use sprague_judge::view::{self, judgement};
use sprague_judge::{Judge, JudgeContext, JudgeError, Judgement, Options, UnansweredRun};
use sprague_problem::{Problem, Source};

use super::advice::Invocation;
use super::flags::{ProblemFlags, RunFlags};
use super::target::{PROBLEM_HELP, Target, TargetArgs};
use super::{Output, Status, protect_solution};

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
    /// Under an objective, compare the solutions on N new tests of the problem's own kinds
    #[arg(long, value_name = "N", conflicts_with_all = ["samples", "test", "gradescope"], value_parser = clap::value_parser!(u32).range(1..=100_000))]
    random: Option<u32>,
    /// Also run the tests that can no longer change the verdict or the score
    #[arg(long)]
    all_tests: bool,
    /// Judge again on every save, last failure first
    #[arg(long, short)]
    watch: bool,
    /// Run every test with sanitizers (C, C++) or assertions (Rust) and LOCAL defined, and show standard error
    #[arg(long)]
    debug: bool,
    /// Write Gradescope's results.json for one student's solution, with hidden tests kept hidden
    #[arg(long, value_name = "FILE", requires = "solutions", conflicts_with_all = ["samples", "test", "watch", "debug"])]
    gradescope: Option<PathBuf>,
    /// What a full score is worth in Gradescope
    #[arg(long, value_name = "N", requires = "gradescope", value_parser = points)]
    points: Option<Score>,
    /// What names the problem in a hint.
    #[arg(skip)]
    problem_argument: String,
    /// The solution's name told the problem.
    #[arg(skip)]
    is_short: bool,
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
        args.is_short = true;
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
        mut problem: Problem,
        failures: &mut Failures,
    ) -> Result<Status> {
        if self.gradescope.is_none() {
            own_tests::load(&mut problem)?;
        }
        if let Some(count) = self.random {
            problem.use_fresh_tests(count)?;
        }
        let options = self.options(&mut problem)?;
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
        let mut unanswered = Vec::new();
        for (source, result) in self.sources().zip(&mut results) {
            let options = Options { first: failures.remove(&source.path), ..options.clone() };
            let (judged, runs) = self.judge_one(&judge, &source, &options).await?;
            *result = judged;
            unanswered.push(runs);
            if self.problem_flags.flags().is_empty()
                && !self.debug
                && self.random.is_none()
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
        let relative = match results.len() {
            1 => Vec::new(),
            _ => relative::compare(&judge.problem.scoring, &results),
        };
        if self.output.json() {
            let time = sprague_base::units::milliseconds(time);
            let all = results.iter().zip(&unanswered);
            let results = all.map(|(judged, unanswered)| Reported { judged, unanswered }).collect();
            let samples_only = judge.problem.has_only_samples();
            terminal::json(&Report {
                problem: &name,
                time_limit_ms: time,
                samples_only,
                results,
                relative,
            })?;
        } else if !relative.is_empty() {
            print!(
                "{}\n{}",
                judgement::comparison(&results),
                view::relative::comparison(&relative)
            );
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
    ) -> Result<(Judgement, Vec<UnansweredRun>)> {
        let several = self.solutions.len() > 1;
        let live = (!self.output.json())
            .then(|| Mutex::new(Live::new(&judge.problem, &source.file_name(), options, several)));
        let show = |event| {
            if let Some(Ok(mut live)) = live.as_ref().map(Mutex::lock) {
                live.event(event);
            }
        };
        let mut judged = judge.judge_or_report(source, options, &show).await?;
        let unanswered = match judged.verdict {
            Verdict::CompileError | Verdict::JudgeError => Vec::new(),
            _ => judge.run_unanswered(source, &judge.problem.unanswered, self.debug).await?,
        };
        if judged.verdict.is_accepted() && judged.tests.is_empty() {
            (judged.verdict, judged.score) = (Verdict::Skipped, Score::ZERO);
        }
        if let Some(Ok(live)) = live.map(Mutex::into_inner) {
            let language = self.lang.iter().flat_map(|id| ["--lang".to_owned(), id.clone()]);
            let invocation = Invocation {
                problem: &self.problem_argument,
                is_short: self.is_short,
                flags: language.chain(self.problem_flags.flags()).collect(),
                is_debugging: self.debug,
            };
            live.finish(&judged, &unanswered, &invocation.advice(judge, &judged));
            if several {
                println!();
            }
        }
        Ok((judged, unanswered))
    }

    /// Leaves `problem` only the inputs with no answer that are chosen.
    fn options(&self, problem: &mut Problem) -> Result<Options> {
        let is_own = self.gradescope.is_none();
        let only = if self.samples {
            ensure!(
                problem.samples().next().is_some(),
                "{} has no samples: leave out --samples",
                problem.name
            );
            Options::samples(problem).only
        } else if self.test.is_empty() {
            None
        } else {
            let has_answer = |name: &&String| problem.unanswered.iter().all(|it| it.name != **name);
            let chosen: Result<BTreeSet<usize>> =
                self.test.iter().filter(has_answer).map(|name| problem.position(name)).collect();
            Some(chosen?.into_iter().collect())
        };
        problem.unanswered.retain(|it| is_own && only.is_none() || self.test.contains(&it.name));
        Ok(Options {
            only,
            all_tests: self.all_tests || !is_own || self.debug || problem.has_only_samples(),
            debug: self.debug,
            explain: is_own,
            find_case: Some(sprague_probe::learn::layout_of_cases),
            ..Options::default()
        })
    }
}

#[derive(serde::Serialize)]
struct Report<'a> {
    problem: &'a str,
    time_limit_ms: f64,
    samples_only: bool,
    results: Vec<Reported<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    relative: Vec<RelativeScore>,
}

#[derive(serde::Serialize)]
struct Reported<'a> {
    #[serde(flatten)]
    judged: &'a Judgement,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unanswered: &'a [UnansweredRun],
}
