//! What `harden` found, for a terminal.

use std::fmt;

use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, WARN, mark, paint};
use sprague_base::terminal::{self, Block, count, first_chars};

use super::{Exposure, Lead, Report};

/// How many exposures are shown, and how many lines of each side of a change.
pub(super) const MOST_SHOWN: usize = 8;
const MOST_LINES: usize = 4;

impl Exposure {
    fn title(&self) -> String {
        let place = self.diff.as_ref().map(|diff| format!(":{} · {}", diff.line, diff.kind));
        printable_line(&self.source) + &place.unwrap_or_default()
    }

    fn block(&self) -> Block {
        let mut block = Block::default();
        if let Some(diff) = &self.diff {
            let sides = [(GOOD, '-', &diff.before), (BAD, '+', &diff.after)];
            let lines = sides.into_iter().flat_map(|(style, sign, text)| {
                text.lines().take(MOST_LINES).map(move |line| {
                    let line = format!("{sign} {}", printable_line(line));
                    paint(style, first_chars(&line, terminal::width() - 16))
                })
            });
            block.lines("change", lines);
        }
        block.text("input", &printable(&self.input), 6);
        block.lines(
            "expected",
            printable(&self.expected).lines().take(3).map(|line| first_chars(line, 60)),
        );
        block.lines("verdict", [self.verdict.words().to_owned()]);
        block
    }
}

impl fmt::Display for Exposure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "  {} {}\n{}", mark(false), self.title(), self.block().finish())
    }
}

impl fmt::Display for Lead {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut block = self.exposure.block();
        block.lines("assumes", [&self.assumes, &self.remedy].map(|it| printable_line(it)));
        write!(out, "  {} {}\n{}", paint(WARN, "?"), self.exposure.title(), block.finish())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note =
            |out: &mut fmt::Formatter<'_>, text: String| writeln!(out, "{}", paint(DIM, text));
        writeln!(out, "{}", paint(BOLD, printable_line(&self.problem)))?;
        self.exposures.iter().take(MOST_SHOWN).try_for_each(|it| writeln!(out, "{it}"))?;
        if let Some(more @ 1..) = self.exposures.len().checked_sub(MOST_SHOWN) {
            note(out, format!("  and {more} more, which --format json lists\n"))?;
        }
        self.leads.iter().try_for_each(|lead| writeln!(out, "{lead}"))?;
        let Self { caught, exposed, undecided, untried, unfinished, seed, .. } = *self;
        let style = if exposed == 0 { GOOD } else { BAD }.bold();
        writeln!(
            out,
            "{} of {} · {caught} caught · {undecided} undecided on {} · --seed {seed}",
            paint(style, format!("{exposed} exposed")),
            count(self.mutants, "mutant"),
            count(self.inputs, "input")
        )?;
        if untried > 0 {
            note(out, format!("{untried} more were not tried: give more time with --for"))?;
        } else if unfinished > 0 {
            note(
                out,
                format!("{unfinished} did not get to every input: give more time with --for"),
            )?;
        }
        let rejecting = if exposed > 0 { "reject them all, and " } else { "" };
        match (self.saved.len(), self.new_tests.len()) {
            (0, 0) => Ok(()),
            (0, new) => note(
                out,
                format!("--save adds {} to {rejecting}cover edge cases", count(new, "test")),
            ),
            (saved, _) => writeln!(out, "added {}", count(saved, "test")),
        }
    }
}
