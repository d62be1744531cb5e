//! Shows a judgement as it happens: tests in their order, and on a terminal a progress bar.

use std::collections::{BTreeMap, VecDeque};
use std::io::IsTerminal;
use std::time::Duration;

use anstream::print;
use indicatif::ProgressBar;
use sprague_base::printable::printable_line;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::{BOLD, DIM, paint};
use sprague_base::terminal::{Block, table};
use sprague_base::verdict::Verdict;
use sprague_problem::{Problem, Scoring};

use super::{failure, judgement};
use crate::{Event, Judgement, Options, TestResult, UnansweredRun};

/// With more tests than this, a terminal shows only those that fail.
const LISTED: usize = 60;
/// The most tests whose details are shown together.
const DETAILED: usize = 10;

/// Prints one solution's events as they come.
pub struct Live {
    /// Printed once the language is known.
    heading: Option<String>,
    bar: ProgressBar,
    /// The tests still to print, in order, and those of them that have finished.
    due: VecDeque<usize>,
    early: BTreeMap<usize, TestResult>,
    names: usize,
    list_passes: bool,
    has_only_samples: bool,
    is_debugging: bool,
    /// Tells which tests will never come. `None` if all of them run.
    scoring: Option<Scoring>,
    failed: Vec<bool>,
    first: Option<String>,
    /// Lines wait here in a pipe, to be written in few pieces.
    pending: String,
    flushed: std::time::Instant,
}

impl Live {
    /// `brief` leaves out the tests that pass.
    pub fn new(problem: &Problem, solution: &str, options: &Options, brief: bool) -> Self {
        let due = VecDeque::from(options.chosen(problem));
        let names = due.iter().map(|&index| table::width_of(&problem.tests[index].name)).max();
        let heading = format!("{} · {}", printable_line(&problem.name), printable_line(solution));
        Self {
            heading: Some(paint(BOLD, heading)),
            bar: spinner("starting"),
            names: names.unwrap_or(0).min(40),
            list_passes: !brief && (due.len() <= LISTED || !std::io::stdout().is_terminal()),
            due,
            early: BTreeMap::new(),
            has_only_samples: problem.has_only_samples(),
            is_debugging: options.debug,
            scoring: (!options.all_tests).then(|| problem.scoring.clone()),
            failed: vec![false; problem.tests.len()],
            first: options.first.clone(),
            pending: String::new(),
            flushed: std::time::Instant::now(),
        }
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::Building { toolchain } => {
                self.head(&paint(DIM, format!(" ({})", printable_line(&toolchain))));
                self.bar.set_message("building");
            }
            Event::Testing { total } => {
                self.head("");
                count_to(&self.bar, total);
            }
            Event::Tested { index, result } => {
                self.bar.inc(1);
                if self.first.as_ref() == Some(&result.name) {
                    let news =
                        if result.verdict.is_accepted() { "now passes" } else { "still fails" };
                    self.pending +=
                        &paint(DIM, format!("  {} {news}", printable_line(&result.name)));
                    self.pending.push('\n');
                }
                self.early.insert(index, result);
                while let Some((index, result)) =
                    self.due.front().and_then(|next| self.early.remove_entry(next))
                {
                    self.due.pop_front();
                    self.tested(index, &result);
                }
                if !self.bar.is_hidden() || self.flushed.elapsed() > Duration::from_millis(20) {
                    self.flush();
                }
            }
        }
    }

    /// `hints` are labelled commands and notes that help with a failure.
    pub fn finish(
        mut self,
        judged: &Judgement,
        unanswered: &[UnansweredRun],
        hints: &[(&str, String)],
    ) {
        self.bar.finish_and_clear();
        self.head("");
        for run in unanswered {
            let name = printable_line(&run.name);
            let space = " ".repeat(self.names.saturating_sub(table::width_of(&name)));
            self.pending +=
                &format!("  ? {name}{space}  {}\n", paint(DIM, "no answer, so no verdict"));
        }
        let mut sections = self.details(judged, unanswered);
        let mut block = Block::default();
        for (label, command) in hints.iter().filter(|_| judged.verdict != Verdict::JudgeError) {
            block.lines(label, [printable_line(command)]);
        }
        sections.push(block.finish());
        if !judged.groups.is_empty() {
            sections.push(judgement::groups(judged).to_string());
        }
        let notes = [(self.has_only_samples, "samples only"), (self.is_debugging, "debug build")];
        let notes = notes.into_iter().filter(|it| it.0 && judged.verdict.is_accepted());
        let notes: String = notes.map(|(_, note)| format!(" · {note}")).collect();
        if judged.verdict != Verdict::Skipped {
            sections.push(format!("{}{notes}\n", judgement::summary(judged)));
        }
        sections.retain(|section| !section.is_empty());
        let gap = if self.list_passes || sections.len() > 1 { "\n" } else { "" };
        print!("{}{gap}{}", self.pending, sections.join("\n"));
    }

    /// The first failure, or where there are few tests or the user is debugging, each one.
    fn details(&self, judged: &Judgement, unanswered: &[UnansweredRun]) -> Vec<String> {
        let most = if self.has_only_samples || self.is_debugging { DETAILED } else { 1 };
        let (failed, passed): (Vec<_>, Vec<_>) =
            judged.tests.iter().partition(|test| test.verdict.is_failure());
        let logged = passed.into_iter().filter(|test| test.evidence.is_some());
        let mut shown: Vec<&TestResult> = failed.iter().copied().chain(logged).collect();
        let left_out = shown.split_off(most.min(shown.len()));
        shown.sort_by_key(|it| judged.tests.iter().position(|test| test.name == it.name));
        let tests = shown.iter().map(|it| (&it.name, failure::details_for(it, self.is_debugging)));
        let parts: Vec<_> = tests
            .chain(unanswered.iter().map(|run| (&run.name, failure::unanswered(run))))
            .collect();
        let is_plain = parts.len() == 1 && !failed.is_empty();
        let titled = |(name, text): (&String, String)| match is_plain {
            true => text,
            false => format!("  {}\n{text}", paint(BOLD, printable_line(name))),
        };
        let mut sections: Vec<String> = parts.into_iter().map(titled).collect();
        if let Some(next) = left_out.first().filter(|_| most > 1) {
            let (more, name) = (left_out.len(), printable_line(&next.name));
            sections
                .push(paint(DIM, format!("  … {more} more: see one with --test {name}")) + "\n");
        }
        if failed.is_empty() {
            let message = judged.message.lines().take(60);
            sections.push(message.map(|line| format!("    {line}\n")).collect());
        }
        sections
    }

    fn tested(&mut self, index: usize, result: &TestResult) {
        if self.list_passes || result.verdict.is_failure() {
            self.pending += &judgement::test_line(result, self.names);
            self.pending.push('\n');
        }
        if let Some(scoring) = self.scoring.as_ref().filter(|_| result.verdict.is_failure()) {
            self.failed[index] = true;
            let skippable = scoring.skippable(&self.failed);
            self.due.retain(|&test| !skippable[test]);
        }
    }

    fn head(&mut self, suffix: &str) {
        if let Some(heading) = self.heading.take() {
            self.pending += &format!("{heading}{suffix}\n");
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            self.bar.suspend(|| print!("{}", std::mem::take(&mut self.pending)));
            self.flushed = std::time::Instant::now();
        }
    }
}
