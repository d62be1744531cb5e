//! What `harden` found.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;
use sprague_base::verdict::Verdict;
use sprague_problem::Data;
use sprague_source::mutate::ChangedLines;

use super::cases::Case;
use super::search::{Failure, Tally};
use crate::learn::InputRange;
use crate::pool::SHORT;

/// As JSON, this is the document that `harden` prints.
#[derive(Default, Serialize)]
pub struct Report {
    pub problem: String,
    pub seed: u64,
    /// Those that compile and were run on the tests: the sum of the next three.
    pub mutants: usize,
    pub caught: usize,
    pub exposed: usize,
    pub undecided: usize,
    /// Those for which no time was left.
    pub untried: usize,
    /// Of the undecided, those that time kept from some of the inputs.
    pub unfinished: usize,
    /// How many programs were compiled for them all.
    pub builds: usize,
    pub inputs: usize,
    pub exposures: Vec<Exposure>,
    pub leads: Vec<Lead>,
    /// The names of the tests that were added.
    pub saved: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) new_tests: Vec<Rc<Case>>,
    /// A rule of the statement that the new tests may break.
    #[serde(skip)]
    pub(super) unkept_rule: Option<String>,
}

/// A wrong program that the tests accept, and an input on which it fails.
#[derive(Serialize)]
pub struct Exposure {
    pub source: String,
    pub diff: Option<Diff>,
    pub verdict: Verdict,
    /// The heads of the input and its answer.
    pub input: String,
    pub expected: String,
}

/// The lines that make a mutant differ from the right solution.
#[derive(Serialize)]
pub struct Diff {
    pub kind: &'static str,
    pub line: usize,
    pub before: String,
    pub after: String,
}

/// A mutant that fails only on an input which may not be legal.
#[derive(Serialize)]
pub struct Lead {
    #[serde(flatten)]
    pub exposure: Exposure,
    pub assumes: String,
    pub remedy: String,
}

/// Exposures on different inputs come first, as each shows another gap in the tests. One lead is
/// kept for each assumption.
pub(super) fn put_in_order(Tally { exposed, leads, .. }: &mut Tally) {
    let (mut inputs, mut assumptions) = (HashSet::new(), HashSet::new());
    exposed.sort_by_cached_key(|it| it.mutant.rank());
    exposed.sort_by_cached_key(|it| !inputs.insert(it.case.hash) && it.mutant.origin().is_some());
    let ranks: HashSet<_> = exposed.iter().map(|it| it.mutant.rank()).collect();
    leads.sort_by_cached_key(|it| (it.case.assumes, it.mutant.rank()));
    leads.retain(|it| !ranks.contains(&it.mutant.rank()) && assumptions.insert(it.case.assumes));
}

impl Report {
    pub(super) fn take_tally(&mut self, tally: &Tally, range: Option<&InputRange>) -> Result<()> {
        (self.caught, self.exposed, self.builds) =
            (tally.caught, tally.exposed.len(), tally.builds);
        self.mutants = tally.caught + tally.passed_tests;
        self.undecided = tally.passed_tests - self.exposed;
        self.unfinished = self.undecided - tally.passed_all;
        self.untried = tally.total - self.mutants;
        self.exposures = tally.exposed.iter().map(Exposure::of).collect::<Result<_>>()?;
        for failure in &tally.leads {
            let Some((range, at)) = range.zip(failure.case.assumes) else { continue };
            let widening = &range.widenings[at];
            let (assumes, remedy) = (widening.assumes.clone(), widening.how_to_settle());
            self.leads.push(Lead { exposure: Exposure::of(failure)?, assumes, remedy });
        }
        Ok(())
    }
}

impl Exposure {
    fn of(Failure { mutant, case, verdict }: &Failure) -> Result<Self> {
        let head =
            |data: &Data| anyhow::Ok(String::from_utf8_lossy(&data.head(SHORT as u64)?).into());
        let diff = mutant.origin().and_then(|(original, number)| {
            let mutations = original.mutations.as_ref()?;
            let ChangedLines { line, before, after } = mutations.changed_lines(number);
            Some(Diff { kind: mutations.all[number].mistake.words(), line, before, after })
        });
        let (input, expected) = (head(&case.input)?, head(&case.answer)?);
        Ok(Self { source: mutant.name().into(), diff, verdict: *verdict, input, expected })
    }
}
