//! Proves a problem sound: its tests, its programs, its solutions and its time limit.

mod checker;
mod data;
mod game;
mod self_tests;
mod solutions;
mod spread;
mod timing;
pub mod view;

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sprague_base::units::milliseconds;
use sprague_judge::{Judge, JudgeContext, JudgeError, Judgement};
use sprague_problem::Problem;

/// What `verify` found in one problem.
#[derive(Serialize)]
pub struct Verification {
    pub problem: String,
    pub sound: bool,
    pub faults: Vec<Finding>,
    pub warnings: Vec<Finding>,
    pub time_limit_ms: f64,
    pub suggested_time_limit_ms: Option<f64>,
    pub answers: Vec<spread::Spread>,
    pub solutions: Vec<Judged>,
    /// What was looked into, in order.
    #[serde(skip)]
    pub checks: Vec<(Check, String)>,
}

/// A fault or a warning.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub check: Check,
    pub message: String,
}

/// The kinds of thing that `verify` looks into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Inputs,
    Duplicates,
    Bounds,
    Answers,
    Game,
    Hashes,
    Strength,
    Checker,
    Solutions,
    TimeLimit,
    Determinism,
}

/// One of the authors' solutions, with its result.
#[derive(Serialize)]
pub struct Judged {
    /// As in `accepted/modulo.rs`.
    pub name: String,
    pub as_expected: bool,
    /// Whether the problem says what must happen to it.
    pub filed: bool,
    #[serde(flatten)]
    pub judgement: Judgement,
    #[serde(skip)]
    must_pass: bool,
}

impl Verification {
    fn looked(&mut self, check: Check, finding: impl Into<String>) {
        self.checks.push((check, finding.into()));
    }

    fn warn(&mut self, check: Check, message: impl Into<String>) {
        self.note(false, check, message.into());
    }

    fn fault(&mut self, check: Check, message: impl Into<String>) {
        self.note(true, check, message.into());
    }

    fn note(&mut self, fault: bool, check: Check, message: String) {
        let findings = if fault { &mut self.faults } else { &mut self.warnings };
        // A broken program fails every test in the same words.
        if !findings.iter().rev().take(100).any(|known| known.message == message) {
            findings.push(Finding { check, message });
        }
        self.sound &= !fault;
    }

    /// A broken problem is a fault. A missing toolchain or a failing machine is not the problem's.
    fn failed(&mut self, check: Check, error: JudgeError) -> Result<()> {
        let JudgeError::BrokenProblem(cause) = error else { return Err(error.into()) };
        self.fault(check, cause);
        Ok(())
    }
}

/// How much to do.
#[derive(Default)]
pub struct Settings {
    /// Fills in the whole matrix, however slow.
    pub all_tests: bool,
    /// Judges only the solutions whose names hold one of these, unless there are none.
    pub solutions: Vec<String>,
    /// Takes nothing from an earlier run.
    pub fresh: bool,
}

impl Settings {
    /// Another tool's task is large and seldom edited whole, so what passed is remembered. An author
    /// who works on a spec wants new timings, and each run is a new chance to catch what varies.
    fn reuses_results(&self, problem: &Problem) -> bool {
        !self.fresh && !problem.is_native()
    }
}

const CACHE_SECTION: &str = "verified";

/// `progress` hears what is being done.
pub async fn verify(
    context: Arc<JudgeContext>,
    problem: Problem,
    settings: &Settings,
    progress: &(dyn Fn(String) + Sync),
) -> Result<Verification> {
    let mut found = Verification {
        problem: problem.name.clone(),
        sound: true,
        faults: Vec::new(),
        warnings: Vec::new(),
        time_limit_ms: milliseconds(problem.limits.time),
        suggested_time_limit_ms: None,
        answers: Vec::new(),
        solutions: Vec::new(),
        checks: Vec::new(),
    };
    solutions::check_names(&problem, settings)?;
    let judge = Judge::new(context.clone(), problem);
    // A problem that has no key is broken, and the checks say how.
    let key = if judge.problem.is_native() { None } else { judge.soundness_key().await.ok() };
    let earlier = key.filter(|_| settings.reuses_results(&judge.problem));
    let mut made = None;
    if let Some(earlier) = earlier.and_then(|key| context.cache().load(CACHE_SECTION, key)) {
        (found.checks, found.warnings, found.answers) = earlier;
    } else {
        progress("checking the tests".into());
        if !data::inspect(&judge, &mut found).await? {
            return Ok(found);
        }
        made = Some(std::time::Instant::now());
        game::inspect(&judge, &mut found).await?;
        spread::weigh(&judge, &mut found).await?;
        progress("checking the checker".into());
        checker::probe(&judge, &mut found).await?;
        self_tests::run(&judge, &mut found).await?;
    }
    let (mut checks, mut warnings) = (found.checks.clone(), found.warnings.clone());
    progress("settling the time limit".into());
    let judge = match judge.settled().await {
        Ok(judge) => judge,
        Err(error) => return found.failed(Check::TimeLimit, error).map(|()| found),
    };
    found.time_limit_ms = milliseconds(judge.problem.limits.time);
    solutions::judge_all(&judge, settings, &mut found, progress).await?;
    timing::weigh(&judge, &mut found);
    let Some(made) = made else { return Ok(found) };
    progress("making the tests again".into());
    data::remake(&judge, made, &mut found).await?;
    let is_whole = found.faults.iter().all(|fault| fault.check == Check::Solutions)
        && warnings.iter().all(|warning| !warning.message.starts_with(data::NOT_CHECKED));
    if let Some(key) = key.filter(|_| is_whole) {
        checks.extend(found.checks.last().filter(|(it, _)| *it == Check::Determinism).cloned());
        warnings.extend(found.warnings.iter().filter(|it| it.check == Check::Determinism).cloned());
        context.cache().save(CACHE_SECTION, key, &(checks, warnings, &found.answers))?;
    }
    Ok(found)
}
