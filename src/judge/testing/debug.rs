//! Runs a failing test again with sanitizers or assertions, and finds the line that they blame.

use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_problem::Test;

use crate::build::{CompileError, Profile, Sources};
use crate::error::Result;
use crate::{Finding, Judge, TestRunner, Trial};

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
    let Trial { result, stderr, .. } = test_runner.blind_trial(test).await?;
    let stderr = match result.verdict {
        Verdict::RunTimeError => stderr,
        _ if profile == Profile::Judging => {
            return nothing(format!("{} has no debug build, and it did not crash", language.name));
        }
        Verdict::Accepted => return nothing("no fault was detected".into()),
        verdict => return nothing(format!("no fault was detected; this run got {verdict}")),
    };
    let stderr = message(&stderr);
    let blame = format!(r#"{}(?::|", line )(\d+)"#, regex_lite::escape(&program.name));
    let blame = regex_lite::Regex::new(&blame).expect("the name is escaped");
    let mut lines = blame.captures_iter(&stderr).filter_map(|found| found[1].parse::<usize>().ok());
    // Python lists the innermost call last, and everyone else first.
    let line = if stderr.contains("most recent call last") { lines.last() } else { lines.next() };
    let text = sources.own_text();
    let source = line.and_then(|line| text.lines().nth(line.checked_sub(1)?));

    Ok(Finding {
        report: stderr.clone(),
        line: source.and(line),
        source: sprague_base::printable::printable(source.unwrap_or_default()),
    })
}

/// All that the sanitizer or the runtime said, without what the program itself printed before it,
/// or the dump of shadow memory after it.
fn message(stderr: &str) -> String {
    const STARTS: [&str; 6] = [
        "Sanitizer",
        ": runtime error: ",
        "Assertion ",
        " panicked at ",
        "most recent call last",
        "Exception in ",
    ];
    let lines: Vec<&str> =
        stderr.lines().take_while(|line| !line.starts_with("Shadow bytes")).collect();
    let start = lines.iter().position(|line| STARTS.iter().any(|start| line.contains(start)));
    let start = start.unwrap_or(lines.len().saturating_sub(40));
    lines[start..].join("\n").trim().to_owned()
}
