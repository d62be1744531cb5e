//! Runs one mutant on the tests, and then on the pool.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sprague_base::verdict::Verdict;
use sprague_grammar::{Grammar, Oracle};
use sprague_judge::program::{Forks, Program};
use sprague_judge::{Judge, JudgeError, ProblemPrograms, TestRunner};
use sprague_problem::{Data, Test};
use tokio::time::Instant;

use super::mutants::{Body, Mutant, Original};
use super::pool::{Case, CaseMaker, SHORT};

/// A mutant that takes this long on a short sample never ends, and is not waited for.
/// It gets longer where the right solutions are slow.
const HANG: Duration = Duration::from_millis(250);
/// How long one mutant is run on short inputs, and how many inputs shrinking may try.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SHRINK_TRIALS: u32 = 150;
const SHRINK_TIME: Duration = Duration::from_millis(1500);

pub enum MutantResult {
    Unbuilt,
    Caught,
    Undecided,
    Exposed(Exposed),
}

/// A mutant with a small input on which it fails.
pub struct Exposed {
    pub built: Built,
    pub verdict: Verdict,
    pub case: Case,
}

#[derive(Clone)]
pub enum Built {
    Program(Arc<Program>),
    Constant(Data),
}

/// A mutant that is ready to run.
pub enum MutantRunner<'a> {
    Program(Box<TestRunner<'a>>),
    Constant(Box<ProblemPrograms<'a>>, Data),
}

pub struct Trials<'a> {
    pub judge: &'a Judge,
    grammar: Option<&'a Grammar>,
    /// The problem's tests from the shortest on, each with whether it is a short sample.
    tests: Vec<(&'a Test, bool)>,
    pool: &'a [Case],
    originals: &'a [Original],
    hang: Duration,
    deadline: Instant,
}

pub async fn runner(judge: &Judge, program: Arc<Program>) -> Result<TestRunner<'_>, JudgeError> {
    let mut runner = TestRunner::new(judge, program).await?;
    runner.programs.forks = Some(Forks::default());
    Ok(runner)
}

/// The verdict, unless it is `AC`. A checker that cannot cope with the output rejects nothing.
pub async fn failure(
    runner: &mut TestRunner<'_>,
    test: &Test,
) -> Result<Option<Verdict>, JudgeError> {
    match runner.failure(test).await {
        Err(JudgeError::BrokenProblem(_)) => Ok(None),
        judged => Ok(judged?.map(|result| result.verdict)),
    }
}

impl<'a> MutantRunner<'a> {
    pub async fn new(judge: &'a Judge, built: &Built) -> Result<Self> {
        Ok(match built {
            Built::Program(program) => Self::Program(runner(judge, program.clone()).await?.into()),
            Built::Constant(output) => {
                Self::Constant(ProblemPrograms::new(judge).into(), output.clone())
            }
        })
    }

    /// `time` replaces the time limit, if it is less.
    pub async fn failure(&mut self, test: &Test, time: Duration) -> Result<Option<Verdict>> {
        match self {
            Self::Program(runner) => {
                runner.limits.time = time.min(runner.programs.judge.problem.limits.time);
                Ok(failure(runner, test).await?)
            }
            Self::Constant(programs, output) => {
                let input = programs.input(test).await?;
                let answer = programs.answer(test, &input).await?;
                let is_rejected = programs
                    .check(test, &input, &answer, output)
                    .await
                    .is_ok_and(|checked| !checked.is_full());
                Ok(is_rejected.then_some(Verdict::WrongAnswer))
            }
        }
    }
}

impl<'a> Trials<'a> {
    pub async fn new(
        judge: &'a Judge,
        grammar: Option<&'a Grammar>,
        pool: &'a [Case],
        originals: &'a [Original],
        deadline: Instant,
    ) -> Result<Self> {
        let (mut programs, mut tests) = (ProblemPrograms::new(judge), Vec::new());
        for test in &judge.problem.tests {
            tests.push((programs.input(test).await?.size().0, test));
        }
        tests.sort_by_key(|(size, _)| *size);
        let tests: Vec<_> = tests
            .into_iter()
            .map(|(size, test)| (test, test.sample && size <= SHORT as u64))
            .collect();
        let mut hang = HANG;
        for original in originals {
            let mut runner = TestRunner::new(judge, original.program.clone()).await?;
            for (test, _) in tests.iter().filter(|(_, is_quick)| *is_quick).chain(tests.first()) {
                hang = hang.max(runner.test(test).await?.cpu() * 5);
            }
        }
        Ok(Self { judge, grammar, tests, pool, originals, hang, deadline })
    }

    pub async fn run(&self, mutant: &Mutant) -> Result<MutantResult> {
        let built = match &mutant.body {
            Body::Constant(output) => Built::Constant(output.clone()),
            Body::Program(source) => {
                match async { self.judge.build(&self.judge.sources(source)?).await }.await {
                    Ok(Ok(program)) => Built::Program(program),
                    Err(error @ JudgeError::Machine(_)) => return Err(error.into()),
                    _ => return Ok(MutantResult::Unbuilt),
                }
            }
        };
        let mut runner = MutantRunner::new(self.judge, &built).await?;
        let hang = self.hang;
        for &(test, is_quick) in &self.tests {
            if runner.failure(test, if is_quick { hang } else { Duration::MAX }).await?.is_some() {
                return Ok(MutantResult::Caught);
            }
        }
        let until = Instant::now() + SEARCH_TIME;
        for case in
            self.pool.iter().filter(|case| case.input.len() > SHORT || Instant::now() < until)
        {
            let Some(verdict) = runner.failure(&case.test(), Duration::MAX).await? else {
                continue;
            };
            let mut shrinker = Shrinker {
                case_maker: CaseMaker::new(self.judge, self.originals).await?,
                runner,
                found: Exposed { built, verdict, case: case.clone() },
                trials: 0,
                deadline: (Instant::now() + SHRINK_TIME).min(self.deadline - SHRINK_TIME / 5),
                hang,
            };
            // Each step on a slow mutant would cost the whole limit.
            if let Some(grammar) = self.grammar.filter(|_| verdict != Verdict::TimeLimit) {
                let _cut_short = grammar.shrink(&case.input, &mut shrinker).await;
            }
            return Ok(MutantResult::Exposed(shrinker.found));
        }
        Ok(MutantResult::Undecided)
    }
}

struct Shrinker<'a> {
    case_maker: CaseMaker<'a>,
    runner: MutantRunner<'a>,
    found: Exposed,
    trials: u32,
    deadline: Instant,
    hang: Duration,
}

impl Oracle for Shrinker<'_> {
    type Stop = ();

    async fn fails(&mut self, input: Vec<u8>) -> Result<bool, ()> {
        self.trials += 1;
        let Ok(case) = self.case_maker.case(input).await.map_err(drop)? else { return Ok(false) };
        let time = if case.input.len() <= SHORT { self.hang } else { Duration::MAX };
        let fails = self.runner.failure(&case.test(), time).await.map_err(drop)?
            == Some(self.found.verdict);
        if fails {
            self.found.case = case;
        }
        Ok(fails)
    }

    async fn pause(&mut self) -> Result<(), ()> {
        tokio::task::yield_now().await;
        if self.trials < SHRINK_TRIALS && Instant::now() < self.deadline { Ok(()) } else { Err(()) }
    }
}
