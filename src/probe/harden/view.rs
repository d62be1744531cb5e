//! What `harden` found, for a terminal.

use std::fmt;

use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, mark, paint};
use sprague_base::terminal::{self, Block, count, first_chars};

use super::{Exposure, Report};

impl fmt::Display for Exposure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self
            .diff
            .as_ref()
            .map(|diff| format!(":{} · {}", diff.line, diff.kind))
            .unwrap_or_default();
        writeln!(out, "  {} {}{place}", mark(false), printable_line(&self.source))?;
        let mut block = Block::default();
        if let Some(diff) = &self.diff {
            let line = |sign, text| {
                first_chars(&format!("{sign} {}", printable_line(text)), terminal::width() - 16)
            };
            block.lines(
                "change",
                [paint(GOOD, line('-', &diff.before)), paint(BAD, line('+', &diff.after))],
            );
        }
        block.text("input", &printable(&self.input), 6);
        block.lines(
            "expected",
            printable(&self.expected).lines().take(3).map(|line| first_chars(line, 60)),
        );
        block.lines("verdict", [self.verdict.words().to_owned()]);
        write!(out, "{}", block.finish())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", paint(BOLD, printable_line(&self.problem)))?;
        self.exposures.iter().try_for_each(|exposure| writeln!(out, "{exposure}"))?;
        let Self { caught, exposed, undecided, untried, seed, .. } = *self;
        let style = if exposed == 0 { GOOD } else { BAD }.bold();
        let (exposed, mutants) =
            (paint(style, format!("{exposed} exposed")), count(self.mutants, "mutant"));
        writeln!(
            out,
            "{exposed} of {mutants} · {caught} caught · {undecided} undecided on {} · --seed {seed}",
            count(self.inputs, "input")
        )?;
        if untried > 0 {
            writeln!(
                out,
                "{}",
                paint(DIM, format!("{untried} more were not tried: give more time with --for"))
            )?;
        }
        match (self.saved.len(), self.new_tests.len()) {
            (0, 0) => Ok(()),
            (0, new) => writeln!(
                out,
                "{}",
                paint(DIM, format!("--save adds {} that reject them all", count(new, "test")))
            ),
            (saved, _) => writeln!(out, "added {}", count(saved, "test")),
        }
    }
}
