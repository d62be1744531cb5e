//! A problem as a contestant reads it.

use serde::Serialize;
use sprague_base::printable::printable_line;
use sprague_base::terminal::Block;
use sprague_base::terminal::style::{BOLD, DIM, paint};
use sprague_base::units::{milliseconds, show_duration};
use sprague_base::verdict::Score;

use crate::{Difficulty, Mode, Problem, statement};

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
    pub tags: Vec<String>,
    pub difficulty: Option<Difficulty>,
    #[serde(skip)]
    pub limits: [String; 2],
}

impl Summary {
    pub fn of(problem: &Problem) -> Self {
        let kind = match &problem.mode {
            Mode::Interactive(_) | Mode::MultiPass { interactor: Some(_), .. } => "interactive",
            Mode::MultiPass { .. } | Mode::RunTwice { .. } => "multi-pass",
            Mode::Communication(_) => "communication",
            Mode::Function(_) => "function",
            Mode::Bot => "game",
            Mode::SubmitAnswer => "submit-answer",
            Mode::Batch(_) if problem.scoring.objective().is_some() => "optimisation",
            Mode::Batch(_) if !problem.graders.is_empty() => "grader",
            Mode::Batch(_) if problem.scoring.is_pass_fail() => "standard",
            Mode::Batch(_) => "scored",
        };
        let limits = &problem.limits;
        let inferred = if limits.inference.is_some() { " (inferred)" } else { "" };
        Self {
            name: problem.name.clone(),
            title: problem.title.clone(),
            kind,
            time_limit_ms: milliseconds(limits.time),
            memory_limit_kib: limits.memory.in_kib(),
            tests: problem.tests.len(),
            max_score: problem.scoring.max_score(),
            tags: problem.tags.clone(),
            difficulty: problem.difficulty,
            limits: [show_duration(limits.time) + inferred, limits.memory.to_string()],
        }
    }
}

/// What `show` tells of a problem.
#[derive(Serialize)]
pub struct Page {
    #[serde(flatten)]
    pub summary: Summary,
    /// Markdown, with the sections that are derived from the spec.
    pub statement: String,
    /// As [`Checker::name`](crate::Checker::name) gives it, or `interactor`.
    pub checker: &'static str,
    /// The only ones that it takes, as they were written. Empty allows all.
    pub languages: Vec<String>,
    pub samples: Vec<Sample>,
}

/// A sample as a statement shows it. Every text is printable.
#[derive(Serialize)]
pub struct Sample {
    pub name: String,
    pub input: Option<String>,
    pub output: Option<String>,
    pub dialogue: Option<String>,
    pub note: Option<String>,
}

impl Page {
    pub fn new(problem: &Problem, samples: Vec<Sample>) -> Self {
        Self {
            summary: Summary::of(problem),
            statement: statement::with_derived_sections(problem),
            checker: problem.mode.interactor().map_or(problem.checker.name(), |_| "interactor"),
            languages: match problem.languages.last() {
                Some(list) => list.names.clone(),
                None => problem.graders.iter().map(|grader| grader.language.clone()).collect(),
            },
            samples,
        }
    }

    pub fn for_terminal(&self, width: usize) -> String {
        let Summary { title, kind, limits: [time, memory], .. } = &self.summary;
        let mut facts = vec![time.clone(), memory.clone()];
        facts.extend((*kind != "standard").then(|| kind.to_string()));
        if !matches!(self.checker, "interactor" | "value") {
            facts.push(format!("checker: {}", self.checker));
        }
        if !self.languages.is_empty() {
            facts.push(format!("only {}", printable_line(&self.languages.join(", "))));
        }
        let mut parts = vec![
            format!("{}\n{}", paint(BOLD, printable_line(title)), paint(DIM, facts.join(" · "))),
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
