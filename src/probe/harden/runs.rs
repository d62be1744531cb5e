//! Runs one mutant on one input, unless the input never comes to its mistake.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_judge::build::Profile;
use sprague_judge::program::{Forked, Forks, Program, RunOptions};
use sprague_judge::{Judge, JudgeError, ProblemPrograms, TestRunner};
use sprague_problem::{Data, Limits, Mode, Test};
use sprague_source::mutate::{Choice, SWITCH_VARIABLE, take_marks};

use super::cases::Case;
use super::mutants::{Mutant, SharedBuild};

/// A mutant seems to hang once it takes this many times as long as with no mistake, and the margin.
const SLOWDOWN: u32 = 4;
const MARGIN: Duration = Duration::from_millis(30);
/// How many sandboxes one job keeps ready.
const MOST_RUNNERS: usize = 12;
/// How many of the shortest tests show that a program works.
const TESTS_TO_PASS: usize = 3;

/// What a shared build does on one input, with no mistake on.
pub struct Baseline {
    time: Duration,
    /// For each mistake, whether it could have changed the run.
    reached: Vec<bool>,
}

impl Baseline {
    /// The positions of the mistakes that could have changed the run.
    pub fn marks(&self) -> impl Iterator<Item = usize> {
        (0..self.reached.len()).filter(|&position| self.reached[position])
    }
}

/// How long a mutant may run.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// On a short input, only until it seems to hang.
    Brief,
    WholeLimit,
}

/// One job's means to run programs.
pub struct MutantRunner<'a> {
    pub judge: &'a Judge,
    programs: ProblemPrograms<'a>,
    /// By their program's folder.
    runners: HashMap<PathBuf, TestRunner<'a>>,
}

impl<'a> MutantRunner<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, programs: ProblemPrograms::new(judge), runners: HashMap::new() }
    }

    async fn runner(
        &mut self,
        program: &Arc<Program>,
        time: Duration,
    ) -> Result<&mut TestRunner<'a>> {
        if !self.runners.contains_key(&program.dir) {
            if self.runners.len() >= MOST_RUNNERS {
                self.runners.clear();
            }
            let mut runner = TestRunner::new(self.judge, program.clone()).await?;
            runner.programs.forks = Some(Forks::default());
            self.runners.insert(program.dir.clone(), runner);
        }
        let runner = self.runners.get_mut(&program.dir).expect("just inserted");
        runner.limits = Limits { time, is_time_guessed: false, ..self.judge.problem.limits };
        runner.runner.program = program.clone();
        Ok(runner)
    }

    /// The verdict, unless it is `AC`. `None` too where the checker cannot cope with the output.
    async fn failure_of(
        &mut self,
        program: &Arc<Program>,
        test: &Test,
        time: Duration,
    ) -> Result<Option<Verdict>> {
        match self.runner(program, time).await?.failure(test).await {
            Err(JudgeError::BrokenProblem(_)) => Ok(None),
            judged => Ok(judged?.map(|result| result.verdict)),
        }
    }

    /// Why a right solution does not pass `test`, if it does not.
    pub async fn objection_of(
        &mut self,
        program: &Arc<Program>,
        test: &Test,
        time: Duration,
    ) -> Result<Option<String>> {
        let runner = self.runner(program, time).await?;
        if program.profile == Profile::Debug {
            runner.limits.memory = Size(runner.limits.memory.0 * 3 + Size::mib(512).0);
        }
        match runner.failure(test).await {
            Err(JudgeError::BrokenProblem(cause)) => Ok(Some(format!("cannot be judged: {cause}"))),
            judged => Ok(judged?.map(|result| format!("gets {}", result.verdict))),
        }
    }

    /// The longest that a right solution takes on the shortest tests. `None` if it fails one.
    pub async fn usual_time(
        &mut self,
        program: &Arc<Program>,
        tests: &[Rc<Case>],
    ) -> Result<Option<Duration>> {
        let (time, mut longest) = (self.judge.problem.limits.time, Duration::ZERO);
        for case in shortest(tests) {
            let result = self.runner(program, time * SLOWDOWN).await?.test(&case.test).await?;
            if result.verdict.is_failure() {
                return Ok(None);
            }
            longest = longest.max(result.cpu());
        }
        Ok(Some(longest))
    }

    pub async fn passes_with_no_mistake(
        &mut self,
        build: &SharedBuild,
        tests: &[Rc<Case>],
    ) -> Result<bool> {
        for case in shortest(tests) {
            if self.baseline(build, case).await?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if the build fails even with no mistake on, so that the input says nothing of one.
    pub async fn baseline(
        &mut self,
        build: &SharedBuild,
        case: &Case,
    ) -> Result<Option<Rc<Baseline>>> {
        if let Some(known) = build.baselines.borrow().get(&case.hash) {
            return Ok(known.clone());
        }
        let marked = match self.marks_from_fork(build, case).await? {
            Some(marked) => Some(marked),
            None => self.marks_from_process(build, case).await?,
        };
        let baseline = marked.map(|(time, marks)| {
            let is_reached = |position| marks.is_empty() || marks.binary_search(&position).is_ok();
            Rc::new(Baseline { time, reached: (0..build.numbers.len()).map(is_reached).collect() })
        });
        build.baselines.borrow_mut().insert(case.hash, baseline.clone());
        Ok(baseline)
    }

    /// A fork's standard error is not kept, so its marks are taken out of its output.
    async fn marks_from_fork(
        &mut self,
        build: &SharedBuild,
        case: &Case,
    ) -> Result<Option<(Duration, Vec<usize>)>> {
        let (judge, limits) = (self.judge, self.judge.problem.limits);
        let is_plain = matches!(judge.problem.mode, Mode::Batch(_) | Mode::Function(_))
            && judge.problem.mode.named_files().is_none()
            && case.test.files.is_none();
        if !is_plain || !build.choice_is_argument {
            return Ok(None);
        }
        let (program, test) = choose(build, Choice::MarksOnStdout, case);
        let options = RunOptions::problem_program(&limits).with_args(&test.args);
        let options = RunOptions { cpu: limits.time * SLOWDOWN, memory: limits.memory, ..options };
        let programs = &mut self.runner(&program, limits.time).await?.programs;
        let (forks, began) = (programs.forks.get_or_insert_default(), Instant::now());
        let Forked::Printed(printed) =
            forks.run(judge.context.sandbox(), &program, &options, &case.input).await
        else {
            return Ok(None);
        };
        let (time, (marks, output)) = (began.elapsed(), take_marks(&printed.read()?));
        let checked =
            programs.check(&case.test, &case.input, &case.answer, &Data::inline(output)).await;
        Ok(checked.is_ok_and(|it| it.accepted).then(|| (time, marks.into_iter().collect())))
    }

    /// With no marks if some may be lost.
    async fn marks_from_process(
        &mut self,
        build: &SharedBuild,
        case: &Case,
    ) -> Result<Option<(Duration, Vec<usize>)>> {
        let (problem, (program, test)) =
            (&self.judge.problem, choose(build, Choice::MarksOnStderr, case));
        let trial =
            match self.runner(&program, problem.limits.time * SLOWDOWN).await?.trial(&test).await {
                Err(JudgeError::BrokenProblem(_)) => return Ok(None),
                trial => trial?,
            };
        let is_one_run =
            problem.mode.max_passes() == 1 && !matches!(problem.mode, Mode::Communication(_));
        let is_whole = is_one_run && !trial.stderr.contains('…');
        let marks = take_marks(trial.stderr.as_bytes()).0.into_iter().filter(|_| is_whole);
        Ok(trial.result.verdict.is_accepted().then(|| (trial.result.cpu(), marks.collect())))
    }

    /// How `mutant` fails on the case, if it does.
    pub async fn failure(
        &mut self,
        mutant: &Mutant,
        case: &Case,
        patience: Patience,
    ) -> Result<Option<Verdict>> {
        let limit = self.judge.problem.limits.time;
        let allowed = |usual: Duration| match usual * SLOWDOWN + MARGIN {
            hang if patience == Patience::Brief && case.is_short() => hang,
            hang => hang.max(limit),
        };
        match mutant {
            Mutant::Switched(build, position) => {
                let baseline = self.baseline(build, case).await?;
                let Some(baseline) = baseline.filter(|it| it.reached[*position]) else {
                    return Ok(None);
                };
                let (program, test) = choose(build, Choice::Mutation(*position), case);
                self.failure_of(
                    &program,
                    &test,
                    allowed(baseline.time.max(build.original.usual_time)),
                )
                .await
            }
            Mutant::Alone { original, program, .. } => {
                self.failure_of(program, &case.test, allowed(original.usual_time)).await
            }
            Mutant::Suspect { program, .. } => self.failure_of(program, &case.test, limit).await,
            Mutant::Constant { output, .. } => {
                let checked =
                    self.programs.check(&case.test, &case.input, &case.answer, output).await;
                Ok(checked.is_ok_and(|it| !it.is_full()).then_some(Verdict::WrongAnswer))
            }
        }
    }
}

/// `tests` are in order of size.
fn shortest(tests: &[Rc<Case>]) -> impl Iterator<Item = &Rc<Case>> {
    let short = tests.iter().take(TESTS_TO_PASS).filter(|it| it.is_short()).count();
    tests.iter().take(short.max(1))
}

/// The program and the test for a run that makes this choice.
fn choose(build: &SharedBuild, choice: Choice, case: &Case) -> (Arc<Program>, Test) {
    let (mut program, mut test) = (Program::clone(&build.program), case.test.clone());
    match build.choice_is_argument {
        true => test.args.push(choice.to_string()),
        false => program.env.push((SWITCH_VARIABLE.into(), choice.to_string().into())),
    }
    (program.into(), test)
}
