//! Finds the cause of a failure by experiment: it supplies a file that the solution opens, or
//! tries its output on a more lenient checker. Neither changes the verdict.

use std::sync::Arc;

use regex_lite::Regex;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_problem::{Checker, CheckerChoice, Data, NamedFiles, Test};
use sprague_source::TokenKind;

use super::assess;
use super::named_files::FileRunner;
use crate::check::{CheckResult, Mismatch};
use crate::error::Result;
use crate::program::Program;
use crate::{Judge, NearMiss, TestResult, TestRunner};

/// Larger outputs are not held in memory for a hint.
const MAX_ANSWER: Size = Size::mib(4);

pub async fn add_causes(
    judge: &Judge,
    program: &Arc<Program>,
    test: &Test,
    failed: &mut TestResult,
) -> Result<()> {
    let is_explained = failed.evidence.as_ref().is_some_and(|it| it.near_miss.is_some());
    if is_explained || judge.problem.mode.is_interactive() || judge.problem.mode.max_passes() > 1 {
        return Ok(());
    }
    let cause = missing_file(judge, program, test, failed).await?;
    let near_miss = match cause {
        None if failed.verdict == Verdict::WrongAnswer => {
            near_miss(judge, program, test, failed).await?
        }
        _ => None,
    };
    if let Some(cause) = &cause {
        // The usual cause of its signal is not this one's.
        let known = failed.message.split(" (usually ").next().unwrap_or_default();
        failed.message = format!("{}: {cause}", known.split(": usually ").next().unwrap_or(known));
    }
    if let Some(evidence) = &mut failed.evidence {
        (evidence.cause, evidence.near_miss) = (cause, near_miss);
    }
    Ok(())
}

/// Says so if the solution behaves otherwise once it has the files that it names.
async fn missing_file(
    judge: &Judge,
    program: &Arc<Program>,
    test: &Test,
    failed: &TestResult,
) -> Result<Option<String>> {
    let files = opened_files(program);
    let given = judge.problem.mode.named_files().cloned().unwrap_or_default();
    let strange = [(&files.input, &given.input), (&files.output, &given.output)];
    let names: Vec<&str> = strange
        .into_iter()
        .filter(|(own, given)| own != given)
        .flat_map(|it| it.0.as_deref())
        .collect();
    if names.is_empty() || test.files.is_some() || files.input == files.output {
        return Ok(None);
    }
    let mut runner = TestRunner::new(judge, program.clone()).await?;
    let input = runner.programs.input(test).await?;
    let answer = runner.programs.answer(test, &input).await?;
    let options = runner.run_options(test).await?;
    let (run, output) = FileRunner::default().run(judge, program, &options, &input, &files).await?;
    let differs = match assess::failure(&run, program, &runner.limits) {
        Some((verdict, _)) => verdict != failed.verdict,
        None => {
            let checked = runner.programs.check(test, &input, &answer, &output.data).await?;
            // A run that was near the time limit may pass by chance, but then it has read its input.
            checked.accepted || checked.message != failed.message
        }
    };
    let streams = [(given.input, "standard input"), (given.output, "standard output")];
    let [reads, writes] = streams.map(|(file, stream)| file.unwrap_or(stream.into()));
    let guard = match program.toolchain.language.headers.is_empty() {
        true => "",
        false => ". Put `freopen` or the like between `#ifndef ONLINE_JUDGE` and `#endif`",
    };
    Ok(differs.then(|| {
        format!(
            "it opens {}, but a solution reads {reads} and writes {writes}{guard}",
            names.join(" and ")
        )
    }))
}

/// The first file that its source names for reading, and the first for writing.
fn opened_files(program: &Program) -> NamedFiles {
    let text = program.sources.own_text();
    let pattern = |text| Regex::new(text).expect("a valid pattern");
    let opening = pattern(
        r#"(\w*(?:[Oo]pen|stream|File|Writer)\w*(?: +\w+)?) *\( *["']([\w.-]{1,60})["']( *, *["'][wa])?"#,
    );
    let mut files = NamedFiles::default();
    if !opening.is_match(&text) {
        return files;
    }
    let code = program.toolchain.language.code(&text).hiding(&[TokenKind::Comment], b' ');
    let built = std::fs::read(program.dir.join("program")).ok();
    for found in opening.captures_iter(&code) {
        let (call, name) = (found[1].to_lowercase(), &found[2]);
        // What the preprocessor removed is not in the binary.
        let is_built =
            built.as_ref().is_none_or(|it| memchr::memmem::find(it, name.as_bytes()).is_some());
        let writes = found.get(3).is_some()
            || ["ofstream", "write", "out"].iter().any(|it| call.contains(it));
        if is_built && NamedFiles::is_plain(name) {
            let file = if writes { &mut files.output } else { &mut files.input };
            file.get_or_insert_with(|| name.to_owned());
        }
    }
    files
}

async fn near_miss(
    judge: &Judge,
    program: &Arc<Program>,
    test: &Test,
    failed: &TestResult,
) -> Result<Option<NearMiss>> {
    let mismatch = failed.evidence.as_ref().and_then(|it| it.mismatch.as_ref());
    let is_value = matches!(judge.problem.checker_of(test), Checker::Value(..));
    let mut programs = crate::ProblemPrograms::new(judge);
    let input = programs.input(test).await?;
    let answer = programs.answer(test, &input).await?;
    if answer.size() > MAX_ANSWER || mismatch.is_none() && !is_value {
        return Ok(None);
    }
    // Most wrong answers are neither, and cost no second run.
    let expected = answer.read()?;
    let widest = match mismatch {
        Some(mismatch) => last_digits(mismatch),
        None => expected.contains(&b'.').then_some(1e-4),
    };
    let is_misplaced = match mismatch {
        Some(it) => sorted_words(&expected).contains(&it.got.token.as_bytes()),
        None => expected.contains(&b','),
    };
    if widest.is_none() && !is_misplaced {
        return Ok(None);
    }
    let mut runner = TestRunner::new(judge, program.clone()).await?;
    let mut options = runner.run_options(test).await?;
    options.output = options.output.min(Size(4 * MAX_ANSWER.0));
    let files = judge.problem.mode.named_files().cloned().unwrap_or_default();
    let (run, output) = FileRunner::default().run(judge, program, &options, &input, &files).await?;
    if !run.succeeded() || programs.check(test, &input, &answer, &output.data).await?.accepted {
        return Ok(None);
    }
    let tolerances = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2].into_iter().filter(|it| Some(*it) <= widest);
    let choices =
        tolerances.map(CheckerChoice::Tolerance).chain([CheckerChoice::Named("unordered")]);
    for choice in choices {
        let Ok(checker) = choice.checker_for(&judge.problem) else { continue };
        let lenient = Test { checker: Some(Arc::new(checker)), ..test.clone() };
        let CheckResult { accepted: true, .. } =
            programs.check(&lenient, &input, &answer, &output.data).await?
        else {
            continue;
        };
        return Ok(match choice {
            CheckerChoice::Tolerance(tolerance) => Some(NearMiss::LastDigits { tolerance }),
            // `unordered` also forgives spaces and letter case.
            _ => is_reordered(&expected, &output.data)?.then_some(NearMiss::Order),
        });
    }
    Ok((!is_value && is_reordered(&expected, &output.data)?).then_some(NearMiss::OrderOfWords))
}

/// The widest tolerance that forgives only the last digits of these two numbers.
fn last_digits(Mismatch { expected, got, .. }: &Mismatch) -> Option<f64> {
    let [answer, output] = [expected, got].map(|it| it.token.parse::<f64>().ok());
    let error = (answer? - output?).abs();
    let (widest, allowed) = match expected.token.split_once('.').map(|it| it.1.len()) {
        None => (1e-6, 1e-6),
        Some(2) => (1e-2, 0.011),
        Some(3) => (1e-3, 0.0011),
        Some(_) => (1e-4, 0.0),
    };
    let is_decimal = expected.token.contains('.');
    (error <= allowed || is_decimal && error <= 1e-4 * answer?.abs().max(1.0)).then_some(widest)
}

fn is_reordered(answer: &[u8], output: &Data) -> Result<bool> {
    let output = output.read()?;
    Ok(sorted_words(answer) == sorted_words(&output) && !words(answer).eq(words(&output)))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b"[],".contains(byte);
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn sorted_words(text: &[u8]) -> Vec<&[u8]> {
    let mut words: Vec<_> = words(text).collect();
    words.sort_unstable();
    words
}
