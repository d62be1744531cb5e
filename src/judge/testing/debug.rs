//! Runs with sanitizers or assertions: their limits, and the line that they blame.

use sprague_base::printable::printable;
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_problem::Limits;

use super::traceback;
use crate::build::{Built, Profile, Sources};
use crate::error::{JudgeError, Result};
use crate::program::{FinishedRun, Program};
use crate::{Evidence, Finding, Judge};

/// How many times its limit an unoptimised build with sanitizers may take.
const SLOWER: u32 = 10;
const MOST_SHOWN: usize = 8 << 10;

impl Judge {
    /// It is a compile error only if it is one without `--debug` too.
    pub(crate) async fn build_for_debugging(&self, sources: &Sources) -> Result<Built> {
        let slot = self.context.slot().await;
        let built = self.context.builder.build(sources, Profile::Debug).await?;
        drop(slot);
        let Err(said) = built else { return Ok(built) };
        match self.build(sources).await? {
            Ok(_) => Err(JudgeError::UnreadableSolution(anyhow::anyhow!(
                "{} compiles, but not for --debug, which defines LOCAL:\n{}",
                sources.name,
                said.0
            ))),
            refused => Ok(refused),
        }
    }
}

/// Other runtimes check bounds anyway, and are no slower for it.
fn is_instrumented(program: &Program) -> bool {
    program.profile == Profile::Debug && !program.toolchain.language.debug.0.is_empty()
}

pub fn limits(mut limits: Limits, program: &Program) -> Limits {
    if is_instrumented(program) {
        limits.time *= SLOWER;
        limits.memory = Size(limits.memory.0 * 3 + Size::mib(512).0);
    }
    limits
}

/// Parts standard error into the program's own lines and the report of its crash.
pub fn describe(evidence: &mut Evidence, verdict: Verdict, run: &FinishedRun, program: &Program) {
    const STARTS: [&str; 6] = [
        "Sanitizer",
        ": runtime error: ",
        "Assertion ",
        " panicked at ",
        "most recent call last",
        "Exception in ",
    ];
    let stderr = traceback::fold(&program.restore(&run.stderr.bytes()));
    let lines: Vec<&str> = without_shadow_memory(&stderr).lines().collect();
    let is_start = |line: &&str| STARTS.iter().any(|start| line.contains(start));
    let start = lines.iter().position(is_start).filter(|_| verdict == Verdict::RunTimeError);
    let (own, report) = lines.split_at(start.unwrap_or(lines.len()));
    let own = own.join("\n");
    // AddressSanitizer draws a rule above its report.
    let own = if start.is_some() { own.trim_end_matches('=') } else { &own };
    evidence.stderr = sprague_base::terminal::first_chars(own, MOST_SHOWN);
    if verdict == Verdict::RunTimeError {
        let report = report.join("\n").trim().to_owned();
        let line = blamed_line(if start.is_some() { &report } else { own }, &program.name);
        let text = program.sources.own_text();
        let source = line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
        let (line, source) = (source.and(line), printable(source.unwrap_or_default()));
        evidence.debug = Some(Finding { report, line, source });
    }
}

/// AddressSanitizer ends with a dump that helps no contestant.
pub fn without_shadow_memory(stderr: &str) -> &str {
    stderr.split("\nShadow bytes").next().unwrap_or(stderr)
}

/// The line of the innermost call in `file` that a crash's report names.
pub fn blamed_line(report: &str, file: &str) -> Option<usize> {
    let blame = format!(r#"{}(?::|", line )(\d+)"#, regex_lite::escape(file));
    let blame = regex_lite::Regex::new(&blame).expect("the name is escaped");
    let mut lines = blame.captures_iter(report).filter_map(|found| found[1].parse().ok());
    // Python lists the innermost call last, and everyone else first.
    if report.contains("most recent call last") { lines.last() } else { lines.next() }
}
