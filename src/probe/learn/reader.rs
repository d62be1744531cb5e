//! Asks a program about a guess, by what it does on inputs drawn from it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sprague_grammar::Grammar;
use sprague_grammar::learn::{GrammarRange, WideningKind};
use sprague_judge::Judge;
use sprague_judge::program::{Program, RunOptions, Runner};
use sprague_problem::{Data, Mode};
use sprague_sandbox::Ending;

/// The sizes of the inputs that ask one question. One may be illegal by a rule that no sample shows.
const SIZES: [u32; 3] = [3, 5, 4];
/// A brute force may take long even on these, and then tells nothing.
const TIME: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
enum Outcome {
    Printed(Vec<u8>),
    Crashed,
    TooSlow,
}

/// A program that knows the format.
pub struct Reader {
    runner: Runner,
    options: RunOptions,
    /// It minds what follows a sample, so that more text tells nothing.
    reads_to_end: bool,
    is_too_slow: bool,
}

/// With more lines of the kinds that it has.
fn extended(input: &[u8]) -> Vec<u8> {
    [input.trim_ascii_end(), b"\n", input].concat()
}

/// Without its last word.
fn shortened(input: &[u8]) -> &[u8] {
    &input
        [..input.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace).map_or(0, |at| at + 1)]
}

/// How surely a program reads what a layout has, from the least on.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// It mostly wants more than there is.
    Beyond,
    /// It crashes, or never needs the last word.
    Unconfirmed,
    /// On some inputs the last word changes nothing, or it crashes on one.
    Mostly,
    Whole,
}

impl Reader {
    /// `None` unless the program reads standard input by itself, and gets through `sample`.
    pub async fn new(judge: &Judge, program: Arc<Program>, sample: &[u8]) -> Result<Option<Self>> {
        let mode = &judge.problem.mode;
        if !matches!(mode, Mode::Batch(_)) || mode.named_files().is_some() {
            return Ok(None);
        }
        let cpu = program.time_allowed(TIME);
        let options = RunOptions::problem_program(&judge.problem.limits);
        let options = RunOptions { cpu, output: judge.problem.limits.output, ..options };
        let runner = Runner::new(judge.context.sandbox(), program).await?;
        let mut reader = Self { runner, options, reads_to_end: false, is_too_slow: false };
        let plain @ Outcome::Printed(_) = reader.run(sample).await? else { return Ok(None) };
        reader.reads_to_end = reader.run(&extended(sample)).await? != plain;
        Ok(Some(reader))
    }

    async fn run(&mut self, input: &[u8]) -> Result<Outcome> {
        if self.is_too_slow {
            return Ok(Outcome::TooSlow);
        }
        let (run, output) = self.runner.capture(&self.options, &Data::inline(input)).await?;
        self.is_too_slow = matches!(run.outcome.ending, Ending::Exceeded(_));
        Ok(match () {
            _ if self.is_too_slow => Outcome::TooSlow,
            _ if run.succeeded() => Outcome::Printed(output),
            _ => Outcome::Crashed,
        })
    }

    pub async fn reading(&mut self, range: &GrammarRange) -> Result<Reading> {
        let grammar = range.with_other_counts();
        let (mut crashes, mut reads_on, mut needs_last_word) = (0, 0, 0);
        self.is_too_slow = false;
        for (index, size) in (0..).zip(SIZES) {
            let Ok(input) = grammar.explore_near_zero(1, index, Some(size), 20) else { continue };
            let outcome = self.run(&input).await?;
            let differs = |other: Outcome| other != outcome && other != Outcome::TooSlow;
            if outcome == Outcome::Crashed {
                crashes += 1;
            } else if !self.reads_to_end && differs(self.run(&extended(&input)).await?) {
                // A program that uses chance, or memory that it never set, differs from itself.
                reads_on += usize::from(!differs(self.run(&input).await?));
            } else {
                needs_last_word += usize::from(differs(self.run(shortened(&input)).await?));
            }
        }
        Ok(match needs_last_word {
            all if all == SIZES.len() => Reading::Whole,
            _ if reads_on * 2 > SIZES.len() => Reading::Beyond,
            1.. if (crashes + reads_on) * 2 < SIZES.len() => Reading::Mostly,
            _ => Reading::Unconfirmed,
        })
    }

    /// Denies each widening of a pattern whose inputs all crash it.
    pub async fn deny_crashes(&mut self, range: &mut GrammarRange) -> Result<()> {
        let narrowest = range.narrowest();
        for (widening, grammar) in range.widenings() {
            if widening.kind == WideningKind::Pattern && self.crashes(&grammar, &narrowest).await? {
                range.deny(&widening.id);
            }
        }
        Ok(())
    }

    async fn crashes(&mut self, wide: &Grammar, narrow: &Grammar) -> Result<bool> {
        const DRAWS: u64 = 40;
        let sizes = SIZES.into_iter().cycle();
        let drawn =
            (0..DRAWS).zip(sizes).filter_map(|(at, size)| wide.explore(1, at, Some(size)).ok());
        let mut crashes = 0;
        for input in drawn.filter(|input| narrow.validate(input).is_err()).take(SIZES.len()) {
            if self.run(&input).await? != Outcome::Crashed {
                return Ok(false);
            }
            crashes += 1;
        }
        Ok(crashes == SIZES.len())
    }
}
