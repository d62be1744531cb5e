//! What `stress` found. As JSON, this is the document that it prints.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::style::{self, BOLD, DIM, GOOD, mark, paint};
use sprague_base::terminal::{self, Block, count};
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_judge::TestResult;
use sprague_judge::view::failure::{case, details};

use crate::save::Saved;
use crate::stress::{Repeats, Report};

/// Outputs of more lines than this are shown only around their first difference.
const WHOLE_LINES: usize = 12;

/// The outcome of one search.
#[derive(Default, Serialize)]
pub struct Summary {
    found: bool,
    seed: u64,
    iterations: u64,
    verdict: Option<Verdict>,
    input: Option<String>,
    expected: Option<String>,
    output: Option<String>,
    message: Option<String>,
    minimal: bool,
    /// The solution has passed this input too.
    intermittent: bool,
    repeats: Option<Repeats>,
    /// The name of the test that `--save` added, or found to be there.
    saved: Option<String>,
    /// The grammar that the inputs came from, if it was learned.
    pub learned_grammar: Option<String>,
    /// The case of a many-case input that is wrong.
    case: Option<usize>,
    problem: String,
    solution: String,
    #[serde(skip)]
    result: Option<TestResult>,
    #[serde(skip)]
    notes: Vec<String>,
    #[serde(skip)]
    is_doubtful: bool,
}

impl Summary {
    pub fn new(problem: &str, solution: &Path, seed: u64) -> Self {
        Self {
            seed,
            problem: problem.into(),
            solution: solution.to_string_lossy().into(),
            ..Self::default()
        }
    }

    pub fn does_not_compile(&mut self, message: String) {
        (self.verdict, self.message) = (Some(Verdict::CompileError), Some(message));
    }

    pub fn searched(&mut self, report: &Report, saved: Option<&Saved>) {
        self.iterations = report.iterations;
        let Some(found) = &report.counterexample else { return };
        let (failure, text) = (&found.failure, |bytes| Some(String::from_utf8_lossy(bytes).into()));
        (self.found, self.minimal) = (true, found.minimal);
        (self.input, self.expected) = (text(&failure.input), text(&failure.answer));
        (self.intermittent, self.repeats) = (found.repeats.is_intermittent(), Some(found.repeats));
        self.output = Some(found.output.clone());
        self.verdict = Some(failure.result.verdict);
        self.message = Some(failure.result.message.clone());
        self.result = Some(failure.result.clone());
        self.is_doubtful = found.is_doubtful;
        self.case =
            failure.result.evidence.as_ref().and_then(|seen| Some(seen.case.as_ref()?.number));
        if found.found_bytes > failure.input.len() {
            let (from, to) = (Size(found.found_bytes as u64), Size(failure.input.len() as u64));
            let how = if found.minimal { "shrunk" } else { "partly shrunk" };
            self.notes.push(format!("{how} from {from} to {to}"));
        }
        if found.out_of_time {
            self.notes.push("shrinking ran out of time, so a smaller input may fail too".into());
        }
        if let Some(Saved { test, path }) = saved {
            self.saved = Some(test.clone());
            self.notes.push(match path {
                Some(path) => format!("saved as {test} in {}", path.display()),
                None => format!("it is already the test {test}"),
            });
        }
    }

    fn evidence(&self, result: &TestResult) -> String {
        let [input, expected, output] = [&self.input, &self.expected, &self.output]
            .map(|text| printable(text.as_deref().unwrap_or_default()));
        let width = terminal::width() - 16;
        let fits = |text: &str| {
            text.lines().count() <= WHOLE_LINES && text.lines().all(|line| line.len() < width)
        };
        let mut block = Block::default();
        let (mut shown, mut cut) = (String::new(), input.lines().count() > 8 || !fits(&input));
        if fits(&expected) && fits(&output) {
            if result.evidence.as_ref().is_none_or(|seen| seen.mismatch.is_none()) {
                block.lines(
                    "reason",
                    textwrap::fill(&result.message, width).lines().take(12).map(str::to_owned),
                );
            }
            cut = block.text("input", &input, 2 * WHOLE_LINES);
            result.evidence.iter().for_each(|seen| case(seen, &mut block));
            block.text("expected", &expected, WHOLE_LINES);
            block.text("got", &output, WHOLE_LINES);
            if let Some(seen) = &result.evidence {
                if output.trim().is_empty() && seen.mismatch.is_some() {
                    block.lines("got", [paint(DIM, "nothing")]);
                }
                block.text("dialogue", &seen.transcript, 2 * WHOLE_LINES);
                block.text("stderr", &seen.stderr, WHOLE_LINES);
            }
        } else {
            shown = details(result);
        }
        if cut && self.saved.is_none() {
            block.lines("", [paint(DIM, "--save and --format json give the whole input")]);
        }
        if let Some(Repeats { runs, failures }) = self.repeats.filter(|_| self.intermittent) {
            let note = format!(
                "this failure comes and goes: it came back in {failures} of {runs} more runs. Look \
                 for chance, the order of a hash table, or memory that is never set"
            );
            block.lines("note", textwrap::fill(&note, width).lines().map(str::to_owned));
        }
        if self.is_doubtful {
            block.lines(
                "note",
                ["this input comes from a learned grammar: check that the statement allows it"
                    .into()],
            );
        }
        shown + &block.finish()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "{}",
            paint(BOLD, printable_line(&format!("{} · {}", self.problem, self.solution)))
        )?;
        let (inputs, seed) = (count(self.iterations as usize, "input"), self.seed);
        let Some(verdict) = self.verdict else {
            return writeln!(
                out,
                "{} in {inputs} · --seed {seed}",
                paint(GOOD.bold(), "nothing found")
            );
        };
        writeln!(out, "  {} {}\n", mark(false), verdict.words())?;
        let Some(result) = &self.result else {
            let mut said = self.message.iter().flat_map(|message| message.lines()).take(60);
            said.try_for_each(|line| writeln!(out, "    {line}"))?;
            return writeln!(out, "\n{}", style::verdict(verdict));
        };
        let notes: String =
            self.notes.iter().map(|note| format!(" · {}", printable_line(note))).collect();
        writeln!(
            out,
            "{}\n{} after {inputs} · --seed {seed}{notes}",
            self.evidence(result),
            style::verdict(verdict)
        )
    }
}
