//! What a save, a lens or a code action does.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use sprague_base::printable::printable;
use sprague_base::terminal::{Block, count, first_chars};
use sprague_base::verdict::Verdict;
use sprague_contest::lookup::own_tests;
use sprague_judge::language::Languages;
use sprague_judge::{Judgement, TestResult};
use sprague_problem::Problem;

use crate::child;
use crate::client::Progress;
use crate::document::Document;
use crate::findings::{Finding, Severity};

/// More would bury the first.
const MOST_TESTS_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// The samples and the user's own tests, after a save.
    Samples,
    Judge,
    Debug,
    Stress,
    Growth,
    Keep,
}

/// An input that `stress` found, or that it offers as a lead.
#[derive(Clone, Default, Deserialize)]
pub struct Counterexample {
    input: Option<String>,
    expected: Option<String>,
    output: Option<String>,
    verdict: Option<Verdict>,
    message: Option<String>,
    /// What makes it only a lead.
    assumes: Option<String>,
    /// Why it is undecided.
    reason: Option<String>,
}

#[derive(Deserialize)]
struct Searched {
    found: bool,
    iterations: usize,
    lead: Option<Counterexample>,
    undecided: Option<Counterexample>,
    #[serde(flatten)]
    failure: Counterexample,
}

#[derive(Deserialize)]
struct Judged {
    results: [serde_json::Value; 1],
}

/// How an action ended, in one line.
type Summary = (Severity, String);

impl Action {
    pub const OFFERED: [Self; 5] =
        [Self::Judge, Self::Debug, Self::Stress, Self::Growth, Self::Keep];

    fn name(self) -> &'static str {
        ["samples", "judge", "debug", "stress", "growth", "keep"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Samples", "Judge", "Debug", "Stress", "Growth", "Keep as a test"][self as usize]
    }

    pub fn command(self) -> String {
        format!("sprague.{}", self.name())
    }

    /// `token` names its progress.
    pub async fn run(self, document: Rc<Document>, token: i32) {
        let problem = match document.problem().await.transpose() {
            Some(problem) => problem,
            None if self == Self::Samples => return,
            None => Err(anyhow::anyhow!("the name {} tells no problem", document.name())),
        };
        let title = format!("{} {}", self.title(), document.name());
        let mut progress = Progress::begin(document.client.clone(), token, &title);
        let clock = async {
            for seconds in 1.. {
                tokio::time::sleep(Duration::from_secs(1)).await;
                progress.report(&format!("{seconds} s"));
            }
        };
        let work = async { self.on(&document, &problem?).await };
        let outcome = tokio::select! {
            outcome = work => outcome,
            () = clock => return,
        };
        let (severity, summary) = outcome.unwrap_or_else(|error| {
            let message = printable(&format!("{error:#}"));
            document.show(self.shown_as(), vec![Finding::new(Severity::Warning, message.clone())]);
            (Severity::Warning, message)
        });
        progress.ending = first_chars(summary.lines().next().unwrap_or_default(), 100);
        document.state.borrow_mut().status = progress.ending.clone();
        document.client.refresh_lenses();
        if self != Self::Samples {
            document.client.show(severity, &format!("{}: {summary}", document.name()));
        }
    }

    /// All that judge tests replace each other's findings.
    fn shown_as(self) -> Self {
        if matches!(self, Self::Stress | Self::Growth) { self } else { Self::Samples }
    }

    async fn on(self, document: &Document, problem: &Problem) -> Result<Summary> {
        match self {
            Self::Samples => judge(document, problem, samples(problem)).await,
            Self::Judge => judge(document, problem, Vec::new()).await,
            Self::Debug => {
                // A hidden test that `Judge` failed is what there is to debug.
                let failed =
                    document.state.borrow().failed.clone().map(|it| format!("--test={it}"));
                let failed = failed.filter(|_| !problem.has_only_samples());
                let flags = samples(problem).into_iter().chain(failed).chain(["--debug".into()]);
                judge(document, problem, flags.collect()).await
            }
            Self::Stress => stress(document, problem).await,
            Self::Growth => growth(document).await,
            Self::Keep => keep(document, problem).await,
        }
    }
}

/// The flags that choose the samples and the user's own tests, or else the first test.
fn samples(problem: &Problem) -> Vec<String> {
    if problem.has_only_samples() {
        return Vec::new();
    }
    let mut tests: Vec<_> = problem.tests.iter().filter(|it| it.sample || it.is_own()).collect();
    tests.extend(problem.tests.first().filter(|_| problem.samples().next().is_none()));
    let tests = tests.into_iter().chain(&problem.unanswered);
    tests.map(|test| format!("--test={}", test.name)).chain(["--all-tests".into()]).collect()
}

fn arguments<'a>(command: &'a str, document: &'a Document, flags: &'a [String]) -> Vec<&'a OsStr> {
    let flags = document.flags.iter().chain(flags).map(OsStr::new);
    [command.as_ref(), document.path.as_os_str()].into_iter().chain(flags).collect()
}

async fn judge(document: &Document, problem: &Problem, flags: Vec<String>) -> Result<Summary> {
    let Judged { results: [result] } = child::json(&arguments("judge", document, &flags)).await?;
    let mut judged = Judgement::deserialize(&result)?;
    let show = |judged: &Judgement| {
        let (mut tests, path) = (Vec::from_iter(&judged.tests), &document.path);
        tests.sort_by_key(|test| !test.verdict.is_failure());
        let tests = tests.into_iter().filter_map(|test| Finding::of_test(test, path));
        let mut findings: Vec<_> = tests.take(MOST_TESTS_SHOWN).collect();
        if judged.verdict == Verdict::CompileError {
            findings = Finding::of_compiler(&judged.message, path);
        }
        for run in result["unanswered"].as_array().into_iter().flatten() {
            let [name, output, ending] =
                ["name", "output", "message"].map(|it| run[it].as_str().unwrap_or_default());
            let message = format!("{name} has no answer, and the output is: {output}{ending}");
            findings.push(Finding::new(Severity::Information, message));
        }
        document.show(Action::Samples, findings);
    };
    show(&judged);
    document.state.borrow_mut().failed = judged.first_failure().map(|test| test.name.clone());

    // An optimised program does not say where it crashed. The verdict is shown while that is sought.
    let is_unplaced = |test: &&mut TestResult| {
        test.verdict == Verdict::RunTimeError
            && test.evidence.as_ref().is_some_and(|it| it.cause.is_none() && it.debug.is_none())
            && Finding::of_test(test, &document.path).is_some_and(|it| it.line.is_none())
    };
    if let Some(crashed) = judged.tests.iter_mut().find(is_unplaced) {
        let flags = [format!("--test={}", crashed.name), "--debug".into()];
        let again = child::json::<Judged>(&arguments("judge", document, &flags)).await.ok();
        let again = again.and_then(|it| TestResult::deserialize(&it.results[0]["tests"][0]).ok());
        if let Some(again) = again.filter(|it| it.verdict == crashed.verdict) {
            *crashed = again;
            show(&judged);
        }
    }
    let (verdict, name) = (judged.verdict.code(), &problem.name);
    let passed = format!("{} of {} passed", judged.passed(), count(judged.tests.len(), "test"));
    Ok(match judged.first_failure() {
        Some(test) => (Severity::Error, format!("{verdict} on {} of {name} · {passed}", test.name)),
        None if judged.verdict.is_failure() => (Severity::Error, judged.verdict.words().into()),
        None => {
            let is_part = problem.has_only_samples() || judged.tests.len() < problem.tests.len();
            let note = if is_part { " · samples only" } else { "" };
            (Severity::Information, format!("{verdict} on {name} · {passed}{note}"))
        }
    })
}

async fn stress(document: &Document, problem: &Problem) -> Result<Summary> {
    let mut flags = Vec::new();
    if problem.needs_answers() && !problem.can_answer() {
        flags.push(format!("--against={}", brute_force(document)?.display()));
    }
    let Searched { found, iterations, lead, undecided, failure } =
        child::json(&arguments("stress", document, &flags)).await?;
    if failure.verdict == Some(Verdict::CompileError) {
        let said = failure.message.unwrap_or_default();
        document.show(Action::Samples, Finding::of_compiler(&said, &document.path));
        return Ok((Severity::Error, Verdict::CompileError.words().into()));
    }
    let shown = if found { Some(failure) } else { lead };
    document.state.borrow_mut().counterexample = shown.clone();
    let Some(shown) = shown.or(undecided) else {
        document.show(Action::Stress, Vec::new());
        let tried = count(iterations, "input");
        return Ok((Severity::Information, format!("stress found nothing in {tried}")));
    };
    let text = |text: &Option<String>| printable(text.as_deref().unwrap_or_default());
    let verdict = shown.verdict.map_or("", Verdict::code);
    let input = first_chars(&text(&shown.input).trim().replace('\n', " ⏎ "), 60);
    let summary = match (&shown.assumes, &shown.reason) {
        (Some(assumes), _) => format!("stress has a lead, if {assumes}: {verdict} on {input}"),
        (_, Some(reason)) => format!("stress is undecided on {input}: {reason}"),
        _ => format!("stress found {verdict} on {input}"),
    };
    let severity = if found { Severity::Error } else { Severity::Warning };
    let mut block = Block::default();
    block.text("input", &text(&shown.input), 24);
    block.text("expected", &text(&shown.expected), 12);
    block.text("got", &text(&shown.output), 12);
    block.text("reason", &text(&shown.message), 12);
    let message = format!("{summary}\n{}", anstream::adapter::strip_str(&block.finish()));
    document.show(Action::Stress, vec![Finding::new(severity, message.replace("\n    ", "\n"))]);
    Ok((severity, summary))
}

/// It is named for the solution, since a plain `brute.py` may be left from another problem.
fn brute_force(document: &Document) -> Result<PathBuf> {
    let stem = document.path.file_stem().unwrap_or_default().to_string_lossy();
    let (wanted, languages) = (format!("{stem}_brute"), Languages::load()?);
    let is_it = |path: &PathBuf| {
        let name = |it: &str| it.to_lowercase().replace(['-', '.'], "_");
        path.file_stem().is_some_and(|it| name(&it.to_string_lossy()) == name(&wanted))
            && languages.of_file(path).is_ok()
    };
    let beside = document.path.with_file_name("").read_dir()?.flatten().map(|it| it.path());
    beside.filter(is_it).max_by_key(|path| path.metadata().and_then(|it| it.modified()).ok()).with_context(|| {
        format!("stress needs a solution to trust: write a slow one as {wanted}.py, or in any other language")
    })
}

async fn growth(document: &Document) -> Result<Summary> {
    let (text, fits) = child::text(&arguments("growth", document, &[])).await?;
    // Its last paragraph is the outcome, and its chart is for a terminal.
    let (figures, outcome) = text.trim_end().rsplit_once("\n\n").unwrap_or(("", &text));
    let mut rows = figures.lines().map(str::trim).skip_while(|line| !line.starts_with("time "));
    let time = rows.next().unwrap_or_default().trim_start_matches("time").trim();
    let mut outcome = outcome.lines();
    let summary = format!("{} · {time}", outcome.next().unwrap_or_default());
    let severity = if fits { Severity::Information } else { Severity::Warning };
    let message = format!("growth: {summary}\n{}", Vec::from_iter(rows.chain(outcome)).join("\n"));
    document.show(Action::Growth, vec![Finding::new(severity, message)]);
    Ok((severity, summary))
}

async fn keep(document: &Document, problem: &Problem) -> Result<Summary> {
    let kept = document.state.borrow().counterexample.clone();
    let Counterexample { input, expected, .. } =
        kept.context("stress has found nothing to keep")?;
    let (input, answer) = (input.unwrap_or_default(), expected.unwrap_or_default());
    let saved = own_tests::save(problem, input.as_bytes(), Some(answer.as_bytes()))?;
    document.state.borrow_mut().counterexample = None;
    document.show(Action::Stress, Vec::new());
    let problem = document.problem().await?.context("its problem is gone")?;
    let (_, judged) = judge(document, &problem, samples(&problem)).await?;
    Ok((Severity::Information, format!("kept as {} · {judged}", saved.name)))
}
