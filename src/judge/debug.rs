//! Runs a failing test again with sanitizers or assertions, and finds the line that they blame.

use super::error::Result;
use super::{Finding, Judge, TestResult, TestRunner};
use crate::base::units::Size;
use crate::base::verdict::Verdict;
use crate::judge::build::{CompileError, Profile, Sources};
use crate::problem::Test;

pub async fn rerun(judge: &Judge, sources: &Sources, test: &Test) -> Result<Finding> {
    let nothing = |report: String| Ok(Finding { report, ..Finding::default() });
    let language = judge.context.languages().named(&sources.language)?;
    // Other runtimes check bounds anyway, and name the line in their own traceback.
    let profile = if language.debug.0.is_empty() { Profile::Judging } else { Profile::Debug };
    let program = match judge.context.builder.build(sources, profile).await {
        Ok(Ok(program)) => program,
        Ok(Err(CompileError(said))) => return nothing(format!("the debug build failed:\n{said}")),
        Err(error) => return nothing(format!("the debug build failed: {error:#}")),
    };
    let mut test_runner = TestRunner::new(judge, program.clone()).await?;
    test_runner.limits.time *= 4;
    test_runner.limits.memory = Size(test_runner.limits.memory.0 * 3 + Size::mib(512).0);
    let result =
        test_runner.test(test).await.or_else(|error| TestResult::of_error(&test.name, error))?;
    let stderr = match result.evidence {
        Some(evidence) if result.verdict == Verdict::RunTimeError => evidence.stderr,
        _ if profile == Profile::Judging => {
            return nothing(format!("{} has no debug build, and it did not crash", language.name));
        }
        _ => return nothing(format!("no fault was detected; this run got {}", result.verdict)),
    };
    let blame = format!(r#"{}(?::|", line )(\d+)"#, regex_lite::escape(&program.name));
    let blame = regex_lite::Regex::new(&blame).expect("the name is escaped");
    let mut lines = blame.captures_iter(&stderr).filter_map(|found| found[1].parse::<usize>().ok());
    // Python lists the innermost call last, and everyone else first.
    let line = if stderr.contains("most recent call last") { lines.last() } else { lines.next() };
    let text = sources.own_text();
    let source = line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
    let report = stderr.lines().skip_while(|line| line.trim_matches('=').is_empty());
    let report = report.take_while(|line| !line.starts_with("Shadow bytes")).take(16);
    Ok(Finding {
        report: report.collect::<Vec<_>>().join("\n"),
        line: source.and(line),
        source: crate::base::printable::printable(source.unwrap_or_default()),
    })
}
