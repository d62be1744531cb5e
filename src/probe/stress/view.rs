//! What `stress` found. As JSON, this is the document that it prints.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::style::{self, BOLD, DIM, GOOD, WARN, mark, paint};
use sprague_base::terminal::{self, Block, count};
use sprague_base::units::Size;
use sprague_base::verdict::Verdict;
use sprague_judge::TestResult;
use sprague_judge::view::failure::{case, details};

use crate::save::Saved;
use crate::stress::{Counterexample, Inputs, Repeats, Report};

/// Outputs of more lines than this are shown only around their first difference.
const WHOLE_LINES: usize = 12;

/// The outcome of one search.
#[derive(Default, Serialize)]
pub struct Summary {
    found: bool,
    seed: u64,
    iterations: u64,
    distinct_inputs: u64,
    skipped: u64,
    /// It is empty unless there is a counterexample or a compile error.
    #[serde(flatten)]
    example: Example,
    lead: Option<LeadView>,
    undecided: Option<UndecidedView>,
    /// The name of the test that `--save` added, or found to be there.
    saved: Option<String>,
    /// The narrowest grammar that the inputs came from, if it was learned.
    learned_grammar: Option<String>,
    /// The range of inputs, in words.
    searched: Option<String>,
    problem: String,
    solution: String,
    /// How to make a guess more than that.
    #[serde(skip)]
    advice: Option<String>,
    #[serde(skip)]
    saving: Option<String>,
}

/// An input that the solution fails, or may fail.
#[derive(Default, Serialize)]
struct Example {
    verdict: Option<Verdict>,
    input: Option<String>,
    expected: Option<String>,
    output: Option<String>,
    message: Option<String>,
    minimal: bool,
    /// The solution has passed this input too.
    intermittent: bool,
    repeats: Option<Repeats>,
    /// The case of a many-case input that is wrong.
    case: Option<usize>,
    #[serde(skip)]
    result: Option<TestResult>,
    #[serde(skip)]
    shrinking: Vec<String>,
    #[serde(skip)]
    is_guessed: bool,
}

#[derive(Serialize)]
struct LeadView {
    #[serde(flatten)]
    example: Example,
    assumes: String,
    id: String,
    #[serde(skip)]
    how_to_settle: String,
}

#[derive(Serialize)]
struct UndecidedView {
    #[serde(flatten)]
    example: Example,
    reason: String,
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
        self.example.verdict = Some(Verdict::CompileError);
        self.example.message = Some(message);
    }

    pub fn searched(&mut self, inputs: &Inputs, report: &Report, saved: Option<&Saved>) {
        (self.iterations, self.skipped) = (report.iterations, report.skipped);
        self.distinct_inputs = report.distinct_inputs;
        if let Some(range) = inputs.range.as_ref().filter(|_| inputs.drawn) {
            self.learned_grammar = range.is_learned.then(|| range.narrowest.text().into());
            (self.searched, self.advice) = (report.searched.clone(), range.advice());
        }
        self.found = report.counterexample.is_some();
        self.example = report.counterexample.as_ref().map(Example::of).unwrap_or_default();
        self.lead = report.lead.as_ref().map(|lead| LeadView {
            example: Example::of(&lead.example),
            assumes: lead.assumes.clone(),
            id: lead.id.clone(),
            how_to_settle: lead.how_to_settle.clone(),
        });
        self.undecided = report.undecided.as_ref().map(|it| UndecidedView {
            example: Example::of(&it.example),
            reason: it.reason.clone(),
        });
        if let Some(Saved { test, path }) = saved {
            self.saved = Some(test.clone());
            self.saving = Some(match path {
                Some(path) => format!("saved as {test} in {}", path.display()),
                None => format!("it is already the test {test}"),
            });
        }
    }

    /// As in `90 inputs (41 different) · --seed 1`.
    fn effort(&self) -> String {
        let different = match self.distinct_inputs {
            fewer if fewer < self.iterations && !self.found => format!(" ({fewer} different)"),
            _ => String::new(),
        };
        format!("{}{different} · --seed {}", count(self.iterations as usize, "input"), self.seed)
    }
}

impl Example {
    fn of(found: &Counterexample) -> Self {
        let (failure, text) = (&found.failure, |bytes| Some(String::from_utf8_lossy(bytes).into()));
        let mut shrinking = Vec::new();
        if found.found_bytes > failure.input.len() {
            let (from, to) = (Size(found.found_bytes as u64), Size(failure.input.len() as u64));
            let how = if found.minimal { "shrunk" } else { "partly shrunk" };
            shrinking.push(format!("{how} from {from} to {to}"));
        }
        if found.out_of_time {
            shrinking.push("shrinking ran out of time, so a smaller input may fail too".into());
        }
        Self {
            verdict: Some(failure.result.verdict),
            input: text(&failure.input),
            expected: text(&failure.answer),
            output: Some(found.output.clone()),
            message: Some(failure.result.message.clone()),
            minimal: found.minimal,
            intermittent: found.repeats.is_intermittent(),
            repeats: Some(found.repeats),
            case: failure.result.evidence.as_ref().and_then(|it| Some(it.case.as_ref()?.number)),
            result: Some(failure.result.clone()),
            shrinking,
            is_guessed: found.is_guessed,
        }
    }

    /// `whole_in` says where an input that is too long to show can be had.
    fn evidence(&self, whole_in: Option<&str>) -> String {
        let Some(result) = &self.result else { return String::new() };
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
        if let Some(whole_in) = whole_in.filter(|_| cut) {
            block.lines("", [paint(DIM, whole_in)]);
        }
        if let Some(Repeats { runs, failures }) = self.repeats.filter(|_| self.intermittent) {
            let note = format!(
                "this failure comes and goes: it came back in {failures} of {runs} more runs. Look \
                 for chance, the order of a hash table, or memory that is never set"
            );
            shown = shown + &std::mem::take(&mut block).finish() + &labelled("note", &note);
        }
        shown + &block.finish()
    }
}

/// A wrapped paragraph in a block of its own.
fn labelled(label: &str, text: &str) -> String {
    let options = textwrap::Options::new(terminal::width() - 16)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut block = Block::default();
    block.lines(label, textwrap::fill(&printable(text), options).lines().map(str::to_owned));
    block.finish()
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = printable_line(&format!("{} · {}", self.problem, self.solution));
        writeln!(out, "{}", paint(BOLD, title))?;
        let (effort, in_json) = (self.effort(), Some("--format json gives the whole input"));
        let advice = self.advice.as_ref().map(|it| labelled("note", it)).unwrap_or_default();
        let unsure = paint(WARN, "?");
        if let Some(LeadView { example, assumes, how_to_settle, .. }) = &self.lead {
            let words = example.verdict.map(Verdict::words).unwrap_or_default();
            writeln!(out, "  {unsure} {words}, if this input is legal\n")?;
            write!(out, "{}{}", example.evidence(in_json), labelled("assumes", assumes))?;
            writeln!(out, "{}{advice}", labelled("settle", how_to_settle))?;
            return writeln!(out, "{}, and no counterexample, in {effort}", paint(WARN, "a lead"));
        }
        if let Some(UndecidedView { example, reason }) = &self.undecided {
            writeln!(out, "  {unsure} a different output, which may be right too\n")?;
            writeln!(out, "{}{}", example.evidence(in_json), labelled("settle", reason))?;
            return writeln!(out, "{} without --checker, after {effort}", paint(WARN, "undecided"));
        }
        let Some(verdict) = self.example.verdict else {
            if let Some(searched) = &self.searched {
                writeln!(out, "\n{}{advice}", labelled("searched", searched))?;
            }
            return writeln!(out, "{} in {effort}", paint(GOOD.bold(), "nothing found"));
        };
        writeln!(out, "  {} {}\n", mark(false), verdict.words())?;
        if !self.found {
            let mut said = self.example.message.iter().flat_map(|it| it.lines()).take(60);
            said.try_for_each(|line| writeln!(out, "    {line}"))?;
            return writeln!(out, "\n{}", style::verdict(verdict));
        }
        let whole_in =
            self.saved.is_none().then_some("--save and --format json give the whole input");
        write!(out, "{}", self.example.evidence(whole_in))?;
        if self.example.is_guessed {
            let note =
                "this input comes from a learned grammar: check that the statement allows it";
            write!(out, "{}{advice}", labelled("note", note))?;
        }
        let notes = self.example.shrinking.iter().chain(&self.saving);
        let notes: String = notes.map(|note| format!(" · {}", printable_line(note))).collect();
        writeln!(out, "\n{} after {effort}{notes}", style::verdict(verdict))
    }
}
