//! A problem as a contestant reads it.

use anyhow::Result;
use serde::Serialize;

use crate::base::printable::{printable_bytes, printable_line};
use crate::base::terminal::Block;
use crate::base::terminal::style::{BOLD, DIM, paint};
use crate::base::units::{Size, milliseconds, show_duration};
use crate::base::verdict::Score;
use crate::judge::{Judge, ProblemPrograms};
use crate::problem::statement;
use crate::problem::{Data, Problem, Shown};

/// How much of one sample's text a statement shows.
const SAMPLE_LIMIT: Size = Size::kib(64);

/// What `list` tells of a problem.
#[derive(Serialize)]
pub struct Summary {
    pub name: String,
    pub title: String,
    pub kind: &'static str,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub tests: usize,
    pub max_score: Score,
    #[serde(skip)]
    pub limits: [String; 2],
}

impl Summary {
    pub fn of(problem: &Problem) -> Self {
        let kinds = [
            (problem.interactor.is_some(), "interactive"),
            (problem.function.is_some(), "function"),
            (problem.submit_answer, "submit-answer"),
            (problem.passes.is_some(), "multi-pass"),
            (!problem.scoring.is_pass_fail(), "scored"),
        ];
        let limits = &problem.limits;
        let inferred = if limits.inference.is_some() { " (inferred)" } else { "" };
        Self {
            name: problem.name.clone(),
            title: problem.title.clone(),
            kind: kinds.into_iter().find(|(is, _)| *is).map_or("standard", |(_, kind)| kind),
            time_limit_ms: milliseconds(limits.time),
            memory_limit_kib: limits.memory.in_kib(),
            tests: problem.tests.len(),
            max_score: problem.scoring.max_score(),
            limits: [show_duration(limits.time) + inferred, limits.memory.to_string()],
        }
    }
}

#[derive(Serialize)]
pub struct Page {
    #[serde(flatten)]
    pub summary: Summary,
    /// Markdown, with the sections that are derived from the spec.
    pub statement: String,
    pub samples: Vec<Sample>,
}

/// Every text is printable.
#[derive(Serialize)]
pub struct Sample {
    pub name: String,
    pub input: Option<String>,
    pub output: Option<String>,
    pub dialogue: Option<String>,
    pub note: Option<String>,
}

impl Page {
    /// The reference runs only for a sample that has no output of its own.
    pub async fn of(judge: &Judge) -> Result<Self> {
        let problem = &judge.problem;
        let text = |data: &Data| anyhow::Ok(Some(printable_bytes(&data.head(SAMPLE_LIMIT.0)?)));
        let (mut programs, mut samples) = (ProblemPrograms::new(judge), Vec::new());
        for test in problem.samples() {
            let (input, output, dialogue) = match &test.shown {
                Some(Shown::Pair { input, output }) => (text(input)?, text(output)?, None),
                Some(Shown::Dialogue(lines)) => (None, None, text(lines)?),
                None if problem.interactor.is_some() => {
                    (text(&programs.input(test).await?)?, None, None)
                }
                None => {
                    let input = programs.input(test).await?;
                    (text(&input)?, text(&programs.answer(test, &input).await?)?, None)
                }
            };
            samples.push(Sample {
                name: test.name.clone(),
                input,
                output,
                dialogue,
                note: test.note.clone(),
            });
        }
        Ok(Self {
            summary: Summary::of(problem),
            statement: statement::with_derived_sections(problem),
            samples,
        })
    }

    pub fn for_terminal(&self, width: usize) -> String {
        let Summary { title, kind, limits: [time, memory], .. } = &self.summary;
        let kind = if *kind == "standard" { String::new() } else { format!(" · {kind}") };
        let mut parts = vec![
            format!(
                "{}\n{}",
                paint(BOLD, printable_line(title)),
                paint(DIM, format!("{time} · {memory}{kind}"))
            ),
            statement::to_terminal(&self.statement, width),
        ];
        for (number, sample) in (1..).zip(&self.samples) {
            let mut block = Block::default();
            for (label, text) in [
                ("input", &sample.input),
                ("output", &sample.output),
                ("dialogue", &sample.dialogue),
            ] {
                block.lines(label, text.iter().flat_map(|text| text.lines()).map(str::to_owned));
            }
            let note =
                statement::to_terminal(sample.note.as_deref().unwrap_or_default(), width - 16);
            block.lines("note", note.lines().map(str::to_owned));
            parts.push(format!("{}\n{}", paint(BOLD, format!("Sample {number}")), block.finish()));
        }
        let parts = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("\n\n")
    }
}
