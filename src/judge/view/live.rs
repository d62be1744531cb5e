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
use sprague_problem::Problem;

use super::{failure, judgement};
use crate::{Event, Judgement, Options, TestResult};

/// With more tests than this, a terminal shows only those that fail.
const LISTED: usize = 60;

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
    stop_early: bool,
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
            stop_early: !options.all_tests && problem.scoring.is_pass_fail(),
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
                while let Some(result) = self.due.front().and_then(|next| self.early.remove(next)) {
                    self.due.pop_front();
                    self.tested(&result);
                }
                if !self.bar.is_hidden() || self.flushed.elapsed() > Duration::from_millis(20) {
                    self.flush();
                }
            }
        }
    }

    /// `hints` are labelled commands and notes that help with a failure.
    pub fn finish(mut self, judged: &Judgement, hints: &[(&str, String)]) {
        self.bar.finish_and_clear();
        self.head("");
        let mut sections = vec![match judged.first_failure() {
            Some(test) => failure::details(test),
            None => judged.message.lines().take(60).map(|line| format!("    {line}\n")).collect(),
        }];
        let mut block = Block::default();
        for (label, command) in hints.iter().filter(|_| judged.verdict != Verdict::JudgeError) {
            block.lines(label, [printable_line(command)]);
        }
        sections.push(block.finish());
        if !judged.groups.is_empty() {
            sections.push(judgement::groups(judged).to_string());
        }
        sections.push(judgement::summary(judged) + "\n");
        sections.retain(|section| !section.is_empty());
        let gap = if self.list_passes || sections.len() > 1 { "\n" } else { "" };
        print!("{}{gap}{}", self.pending, sections.join("\n"));
    }

    fn tested(&mut self, result: &TestResult) {
        if self.list_passes || result.verdict.is_failure() {
            self.pending += &judgement::test_line(result, self.names);
            self.pending.push('\n');
        }
        if self.stop_early && result.verdict.is_failure() {
            self.due.clear();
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
