//! What must happen to the authors' own solutions.

use sprague_base::verdict::{Score, Verdict};

use super::Source;

/// A solution by the problem's authors.
#[derive(Clone, Debug)]
pub struct JurySolution {
    /// As in `accepted/modulo.rs`.
    pub name: String,
    pub source: Source,
    pub expected: Expectation,
}

impl JurySolution {
    /// The verdict that it is filed under, if that is just one.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.expected {
            Expectation::Verdict(verdict) | Expectation::Scored(verdict, _) => Some(*verdict),
            Expectation::Loosely(rule) => rule.required.first().copied(),
            Expectation::Rules(rules) => {
                rules.iter().find_map(|rule| rule.required.first().copied())
            }
            Expectation::Groups(outcomes) => outcomes.iter().find_map(|outcome| match outcome {
                Some(Outcome::Fails([only])) => Some(*only),
                _ => None,
            }),
            Expectation::Partial => None,
        }
    }

    pub fn must_be_accepted(&self) -> bool {
        match &self.expected {
            Expectation::Verdict(verdict) | Expectation::Scored(verdict, _) => {
                verdict.is_accepted()
            }
            Expectation::Rules(rules) => rules
                .iter()
                .any(|rule| rule.scope.is_none() && rule.permitted == [Verdict::Accepted]),
            Expectation::Groups(outcomes) => outcomes.iter().all(|it| *it == Some(Outcome::Full)),
            Expectation::Loosely(_) | Expectation::Partial => false,
        }
    }

    /// Whether anything is expected of it.
    pub fn is_filed(&self) -> bool {
        !matches!(&self.expected, Expectation::Groups(all) if all.iter().all(Option::is_none))
    }

    /// Whether an inferred time limit must leave this solution room on a test.
    pub fn bounds_time_limit(&self, test: usize) -> bool {
        match &self.expected {
            Expectation::Rules(rules) => rules.iter().any(|rule| rule.timed && rule.covers(test)),
            _ => self.must_be_accepted(),
        }
    }
}

/// What must happen to a solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    /// The solution's verdict is exactly this.
    Verdict(Verdict),
    /// Its verdict and its score are exactly these.
    Scored(Verdict, Score),
    /// Its verdict is a required one, or else its tests keep the rule.
    Loosely(Rule),
    /// It earns points, but not the best score.
    Partial,
    /// Its tests keep every rule.
    Rules(Vec<Rule>),
    /// It does thus on each of the problem's groups. `None` leaves a group open.
    Groups(Vec<Option<Outcome>>),
}

/// How a solution does on a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Every test gets a full share.
    Full,
    /// Every test passes, and some gets less.
    Partial,
    /// Anything but `Full`.
    Short,
    /// Some test has one of these verdicts.
    Fails(&'static [Verdict]),
}

/// A demand on a solution's results on some tests.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    /// `None` means the whole problem.
    pub scope: Option<Scope>,
    /// Every test has one of these verdicts, unless there are none.
    pub permitted: Vec<Verdict>,
    /// Some test has one of these verdicts, unless there are none.
    pub required: Vec<Verdict>,
    /// The least and the most that the problem, or each group of the scope, may score.
    pub score: Option<(Score, Score)>,
    /// Text that the checker says about some test.
    pub message: Option<String>,
    /// The solution's times on these tests bound the time limit from below.
    pub timed: bool,
}

/// The tests and groups that a rule is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    /// As the author wrote it.
    pub pattern: String,
    /// Positions in the problem's tests.
    pub tests: Vec<usize>,
    pub groups: Vec<String>,
}

impl Rule {
    pub fn new(permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self { permitted: permitted.to_vec(), required: required.to_vec(), ..Self::default() }
    }

    pub fn covers(&self, test: usize) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.tests.contains(&test))
    }
}
