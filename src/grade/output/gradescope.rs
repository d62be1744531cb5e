//! One judgement as the `results.json` of a Gradescope autograder, which the student reads.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use sprague_base::cache::Stage;
use sprague_base::output;
use sprague_base::verdict::{Score, Verdict};
use sprague_judge::view::failure;
use sprague_judge::{GroupResult, JudgeContext, JudgeError, Judgement, TestResult};
use sprague_problem::{Neighbours, Problem, Source};

use super::feedback::disclosed;
use crate::mistakes::Mistake;
use crate::{Assignment, Class, Guide};

/// A student's program, and the temporary files that it may be made of.
pub struct Chosen {
    pub source: Source,
    /// Why a file that may be better was not looked at.
    dropped: Option<String>,
    _files: (Class, Option<Stage>),
}

/// The best of the programs that `grade` would find at `path`, if it finds any.
pub async fn choose(
    problem: &Problem,
    context: &Arc<JudgeContext>,
    path: &Path,
) -> Result<Option<Chosen>> {
    let assignment = Assignment::of(problem.clone());
    let guide = Guide { is_one_student: true, ..Guide::default() };
    let Ok(class) = assignment.class(path, &[], guide, context.languages()) else {
        return Ok(None);
    };
    let (tasks, programs) = (assignment.tasks(context).await?, &class.students[0].work[0]);
    let mut best = (None, programs.last());
    for program in programs.iter().filter(|_| programs.len() > 1) {
        let judged = tasks[0].judge(program, &Default::default()).await?;
        let merit = Some((judged.score, judged.passed()));
        if merit >= best.0 {
            best = (merit, Some(program));
        }
    }
    let dropped = class.students[0].skipped.iter().find(|it| it.doubt.is_some());
    let dropped = dropped.map(|it| format!("not judged: {}: {}", it.file, it.reason));
    let Some((source, stage)) = best.1.map(|it| tasks[0].source(it)).transpose()? else {
        return dropped.map_or(Ok(None), |reason| bail!(reason));
    };
    Ok(Some(Chosen { source, dropped, _files: (class, stage) }))
}

impl Chosen {
    /// Only a full score stands where a limit dropped a file.
    pub fn ensure_stands(&self, judgement: &Judgement) -> Result<()> {
        match &self.dropped {
            Some(reason) if judgement.score < judgement.max_score => bail!("{reason}"),
            _ => Ok(()),
        }
    }
}

/// Where no program is chosen, a student's folder is read with the headers in it, and no others.
pub fn source(path: &Path) -> Source {
    Source { neighbours: Neighbours::Headers, ..Source::submission(path) }
}

pub fn is_results(path: &Path) -> bool {
    output::starts_with(path, "{\n  \"score\": ")
}

/// Tells the student why the files are no solution. Any other `error` is not theirs, and writes nothing.
pub fn write_refusal(path: &Path, error: &anyhow::Error) -> Result<()> {
    let Some(JudgeError::UnreadableSolution(why)) = error.downcast_ref() else { return Ok(()) };
    let results = json!({"score": 0, "output": format!("{why:#}"), "output_format": "text"});
    output::write(path, &serde_json::to_vec_pretty(&results)?)
}

/// A judge error writes nothing, so that Gradescope reports a failed autograder and not a zero.
pub fn write(path: &Path, problem: &Problem, judgement: &Judgement) -> Result<()> {
    if crate::task::fault(judgement).is_some() {
        return Ok(());
    }
    let shown = disclosed(judgement, problem, false);
    let summary = match shown.verdict {
        Verdict::CompileError => format!("compile error\n\n{}", shown.message),
        verdict => {
            format!("{}: {} of {} tests passed", verdict.words(), shown.passed(), shown.tests.len())
        }
    };
    let explanation =
        Mistake::of(judgement).map(|it| format!("\n\n{} {}", it.sentence(), it.advice));
    let whole = GroupResult {
        name: problem.title.clone(),
        verdict: shown.verdict,
        score: shown.score,
        max_score: shown.max_score,
    };
    // A package may take the least of its groups, and then they are not parts of the score.
    let adds_up = !shown.groups.is_empty()
        && shown.groups.iter().map(|it| it.score).sum::<Score>() == shown.score;
    let parts = if adds_up { &shown.groups[..] } else { &[whole] };
    let scored = |group: &GroupResult| {
        let mut entry = entry(&group.name, group.verdict, group.verdict.words());
        (entry["score"], entry["max_score"]) = (json!(group.score), json!(group.max_score));
        entry
    };
    let run = |test: &TestResult| {
        let details = anstream::adapter::strip_str(&failure::details(test)).to_string();
        entry(&test.name, test.verdict, format!("{}\n{details}", test.verdict.words()).trim_end())
    };
    let tests = shown.tests.iter().filter(|test| test.verdict != Verdict::Skipped).map(run);
    let results = json!({
        "score": shown.score,
        "output": summary + &explanation.unwrap_or_default(),
        "output_format": "text",
        "test_output_format": "text",
        // What `judge` prints there quotes hidden tests.
        "stdout_visibility": "hidden",
        "tests": parts.iter().map(scored).chain(tests).collect::<Vec<_>>(),
    });
    output::write(path, &serde_json::to_vec_pretty(&results)?)
}

fn entry(name: &str, verdict: Verdict, output: &str) -> Value {
    let status = if verdict.is_accepted() { "passed" } else { "failed" };
    json!({"name": name, "status": status, "output": output})
}
