//! Searches a class's programs for small failing inputs, and for the tests that the problem lacks.
//!
//! One pool of inputs gets its answers once, and every program is tried on it. Nothing here
//! changes a mark.

mod new_tests;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, stream};
use indexmap::IndexMap;
use serde::Serialize;
use sprague_base::cache::Key;
use sprague_base::printable::printable_bytes;
use sprague_base::terminal::style::warn;
use sprague_base::verdict::Verdict;
use sprague_judge::TestResult;
use sprague_judge::program::Program;
use sprague_probe::learn::Hints;
use sprague_probe::stress::{Inputs, Overrides, Stress};
use sprague_problem::Problem;

pub use self::new_tests::{NewTest, save};
use crate::class::StudentProgram;
use crate::mistakes::Mistake;
use crate::task::GradedProblem;
use crate::{AttemptStatus, Class, Grades, first_few};

/// How many inputs a program is tried on. It is more where a run costs only a fork.
const INPUTS: u64 = 72;
const INPUTS_WITH_FORKS: u64 = 256;
const POOL_TIME: Duration = Duration::from_secs(30);
/// For one program. Only a slow one meets these.
const SEARCH_TIME: Duration = Duration::from_secs(20);
const SHRINK_TIME: Duration = Duration::from_secs(5);

/// A small input on which a student's program fails. Its texts are safe to show.
#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    pub output: String,
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<Mistake>,
    #[serde(skip)]
    pub stderr: String,
    /// The input and its answer, byte for byte.
    #[serde(skip)]
    case: [Arc<[u8]>; 2],
}

impl Counterexample {
    fn new(case: [Arc<[u8]>; 2], output: String, result: &TestResult) -> Self {
        let [input, expected] = case.each_ref().map(|it| printable_bytes(it));
        let stderr = result.evidence.as_ref().map(|it| it.stderr.clone()).unwrap_or_default();
        let (verdict, mistake) = (result.verdict, Mistake::in_test(result));
        Self { input, expected, output, verdict, mistake, stderr, case }
    }
}

/// A search of the attempts that count.
pub struct ClassStress<'a> {
    pub class: &'a Class,
    pub tasks: &'a [GradedProblem],
    pub seed: u64,
    /// For a problem whose inputs must be learned.
    pub hints: &'a Hints,
    /// Passes over the programs that fail a test already.
    pub only_accepted: bool,
    /// Hears how many of a problem's programs are done, and how many there are.
    pub on_progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// One program, and all who handed it in.
struct Subject<'a> {
    program: &'a StudentProgram,
    students: Vec<usize>,
    is_accepted: bool,
    found: Option<Counterexample>,
}

impl ClassStress<'_> {
    /// The same class gets the same inputs on every run.
    pub const SEED: u64 = 1;

    /// `Err` says why a problem cannot be searched.
    pub fn admits(problem: &Problem) -> Result<()> {
        let name = &problem.name;
        ensure!(!problem.mode.is_submit_answer(), "{name} takes answers, not programs");
        ensure!(
            problem.scoring.objective().is_none(),
            "{name} has an objective, so no answer is the right one"
        );
        ensure!(
            problem.reference.is_some(),
            "{name} has no reference to answer new inputs: add `reference: FILE` to its spec"
        );
        Ok(())
    }

    /// Adds what it finds in problem number `at` to `grades`.
    pub async fn run(&self, at: usize, grades: &mut Grades) -> Result<()> {
        let task = &self.tasks[at];
        Self::admits(task.problem())?;
        let overrides = Overrides { hints: self.hints.clone(), ..Overrides::default() };
        let inputs = Box::pin(overrides.inputs(&task.judge, &[], self.seed)).await?;
        let inputs =
            Box::pin(inputs.answered(&task.judge, INPUTS_WITH_FORKS as usize, POOL_TIME)).await?;
        if inputs.is_learned() {
            warn(format!(
                "the inputs for {} are learned from its tests: check them with `sprague grammar`, \
                 or describe them under `input` in its spec",
                task.problem().name
            ));
        }
        let mut subjects = self.subjects(at, grades).await?;
        let (total, mut troubles) = (subjects.len(), Vec::new());
        let search = async |subject: &mut Subject<'_>| {
            let found = search(task, subject.program, &inputs).await;
            let found = found.with_context(|| subject.program.main.shown.clone());
            found.map(|found| subject.found = found)
        };
        let width = task.judge.context.jobs;
        let mut searched =
            stream::iter(&mut subjects).map(&search).buffer_unordered(width).enumerate();
        while let Some((done, outcome)) = searched.next().await {
            troubles.extend(outcome.err().map(|error| format!("{error:#}")));
            (self.on_progress)(done + 1, total);
        }
        drop(searched);
        if !troubles.is_empty() {
            warn(format!("these could not be searched: {}", first_few(&troubles)));
        }
        grades.problems[at].new_tests = Some(new_tests::choose(task, &mut subjects, grades).await?);
        for Subject { students, found, .. } in subjects {
            for student in students {
                let own = &self.class.students[student].work[at];
                let mark = &mut grades.students[student].results[at];
                mark.counterexample =
                    found.clone().zip(mark.counted).map(|(mut found, counted)| {
                        found.stderr = crate::task::with_name_of(&own[counted], &found.stderr);
                        found
                    });
            }
        }
        Ok(())
    }

    async fn subjects(&self, at: usize, grades: &Grades) -> Result<Vec<Subject<'_>>> {
        let (task, mut all) = (&self.tasks[at], IndexMap::<Key, Subject>::new());
        for (student, marks) in grades.students.iter().enumerate() {
            let mark = &marks.results[at];
            let is_accepted = mark.attempt.is_accepted();
            let runs = mark.attempt.status == AttemptStatus::Judged
                && mark.attempt.verdict != Some(Verdict::CompileError);
            let Some(counted) =
                mark.counted.filter(|_| runs && (is_accepted || !self.only_accepted))
            else {
                continue;
            };
            let program = &self.class.students[student].work[at][counted];
            let (source, _staged) = task.source(program)?;
            let new = Subject { program, students: Vec::new(), is_accepted, found: None };
            all.entry(task.judge.solution_key(&source).await?)
                .or_insert(new)
                .students
                .push(student);
        }
        Ok(all.into_values().collect())
    }
}

async fn search(
    task: &GradedProblem,
    program: &StudentProgram,
    inputs: &Inputs,
) -> Result<Option<Counterexample>> {
    let built = build(task, program).await?;
    let has_forks = !built.toolchain.language.forks.0.is_empty();
    let mut stress = Stress::new(task.judge.clone(), built, inputs.clone());
    stress.iterations = if has_forks { INPUTS_WITH_FORKS } else { INPUTS };
    (stress.time, stress.shrink_time, stress.jobs) = (SEARCH_TIME, SHRINK_TIME, 1);
    let report = Arc::new(stress).run(Arc::new(|_| ())).await?;
    Ok(report.counterexample.map(|found| {
        let failure = found.failure;
        Counterexample::new([failure.input, failure.answer], found.output, &failure.result)
    }))
}

async fn build(task: &GradedProblem, program: &StudentProgram) -> Result<Arc<Program>> {
    let (source, _staged) = crate::task::copied(&task.judge, program)?;
    match task.judge.build(&task.judge.sources(&source)?).await? {
        Ok(built) => Ok(built),
        Err(_) => bail!("it no longer compiles"),
    }
}
