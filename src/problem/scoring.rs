//! How the results of tests add up to a score.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sprague_base::verdict::Score;

use super::{Objective, ProblemProgram};

/// A tree of groups over the tests. The default, with no tree, is pass-fail.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scoring {
    groups: Vec<Group>,
    tree: Option<Node>,
    /// Its tests may have points of their own. Otherwise they only give shares.
    takes_points: bool,
    /// A test's share is then the ratio of the checker's number to the best known.
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Objective>,
    /// What a contest makes a full score worth. `groups` are scaled to it, and `tree` is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Score>,
}

/// Points for some tests, times what `shares` makes of theirs. A test that fails has a share of 0.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Group {
    pub name: String,
    pub points: Score,
    /// Positions in the problem's tests. A test may be in several groups.
    pub tests: Vec<usize>,
    /// Positions of the groups that must pass too. They form no cycle.
    pub after: Vec<usize>,
    /// The `where` that its inputs meet, as its author wrote it.
    pub condition: Option<String>,
    pub shares: ShareRule,
}

/// How the shares of a group's tests make the group's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ShareRule {
    /// The least, among those of the groups that it comes after too.
    #[default]
    #[serde(alias = "min")]
    Least,
    Product,
    /// Each test earns an equal part of the points by itself.
    #[serde(rename = "sum")]
    Mean,
}

/// A group in general: it makes one verdict and one score from those of its parts.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Node {
    pub name: String,
    pub parts: Vec<Part>,
    pub combine: Combine,
    pub passing: Passing,
    /// The parts after the first failing one do not count.
    pub stops: bool,
    /// It scores nothing unless it passes.
    pub forfeits: bool,
    /// Positions of the tests that must pass before it counts.
    pub after: Vec<usize>,
    /// `None` means that there is no bound.
    pub max: Option<f64>,
}

/// A member of a group.
#[derive(Clone, Debug, Serialize)]
pub enum Part {
    Test { index: usize, worth: Worth },
    Group(Node),
}

/// What a test scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Worth {
    /// It only passes or fails.
    Nothing,
    /// This much, or the part of it that the checker awards.
    UpTo(f64),
    /// As `UpTo`, with the checker's points read as a percentage.
    Percent(f64),
    /// Whatever the checker awards, which it must.
    Awarded,
    /// Whatever the checker awards, and else these.
    Usually { accepted: f64, rejected: f64 },
}

/// How a group's score follows from those of its parts.
#[derive(Clone, Debug, Default, Serialize)]
pub enum Combine {
    #[default]
    Sum,
    Mean,
    Min,
    Max,
    /// The group's `max`, whatever its parts score.
    Whole,
    /// The group's `max`, times what this makes of its tests' shares.
    Shares(ShareRule),
    /// A program reads the parts' verdicts and scores, and prints the group's.
    Grader(Box<ProblemProgram>),
}

/// Which verdict a group takes from its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Passing {
    /// The gravest failure, rather than the first.
    pub worst: bool,
    /// One accepted part is enough.
    pub any: bool,
    pub always: bool,
}

impl Scoring {
    pub fn from_groups(groups: Vec<Group>) -> Self {
        let node = |(position, group): (usize, &Group)| Node {
            name: group.name.clone(),
            after: (prerequisites(position, |group| &groups[group].after).into_iter())
                .flat_map(|earlier| groups[earlier].tests.clone())
                .collect(),
            ..Node::by_shares(group.points, group.shares, group.tests.clone())
        };
        let nodes = groups.iter().enumerate().map(node).collect();
        Self { tree: (!groups.is_empty()).then(|| Node::total(nodes)), groups, ..Self::default() }
    }

    /// With no groups: 100 times the mean share of the tests at these positions.
    pub fn from_shares(tests: impl IntoIterator<Item = usize>) -> Self {
        let tree =
            Node { name: "all".into(), ..Node::by_shares(Score::FULL, ShareRule::Mean, tests) };
        Self { tree: Some(tree), ..Self::default() }
    }

    /// For a scoring that goes by shares.
    pub fn with_objective(self, objective: Option<Objective>) -> Self {
        Self { objective, ..self }
    }

    pub fn objective(&self) -> Option<Objective> {
        self.objective
    }

    /// For a scoring that goes by shares: each group's score, or the one score if it has no groups.
    /// `of_test` gives `None` for a test that was not accepted.
    pub fn of_shares(&self, of_test: impl Fn(usize) -> Option<f64>) -> Vec<Score> {
        let score = |(at, node): (usize, &Node)| {
            let points = self.groups.get(at).map_or(self.max_score(), |group| group.points);
            match node.after.iter().all(|&test| of_test(test).is_some()) {
                true => Score::new(points.points() * node.share(|it| of_test(it).unwrap_or(0.0))),
                false => Score::ZERO,
            }
        };
        self.tree.iter().flat_map(Node::listed).enumerate().map(score).collect()
    }

    pub fn from_tree(tree: Node) -> Self {
        let listed = tree.listed();
        let tests: Vec<_> = listed.iter().map(|node| node.tests()).collect();
        let group = |(position, node): (usize, &&Node)| Group {
            name: node.name.clone(),
            points: Score::new(node.max.unwrap_or(0.0)),
            tests: tests[position].clone(),
            after: (0..position)
                .filter(|&other| tests[other].first().is_some_and(|t| node.after.contains(t)))
                .collect(),
            ..Group::default()
        };
        Self {
            groups: listed.iter().enumerate().map(group).collect(),
            tree: Some(tree),
            takes_points: true,
            ..Self::default()
        }
    }

    /// The groups that a statement lists and a scoreboard counts.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn tree(&self) -> Option<&Node> {
        self.tree.as_ref()
    }

    pub fn is_pass_fail(&self) -> bool {
        self.tree.is_none()
    }

    /// Whether a checker's points can count. A spec's tests take only shares.
    pub fn takes_points(&self) -> bool {
        self.takes_points
    }

    /// Which tests need not run, given which are known to fail. Only a failure earlier in the
    /// test order makes a test skippable, so the result does not depend on which finishes first.
    pub fn skippable(&self, failed: &[bool]) -> Vec<bool> {
        let first = failed.iter().position(|&failed| failed).unwrap_or(usize::MAX);
        let Some(tree) = &self.tree else {
            return (0..failed.len()).map(|test| test > first).collect();
        };
        let mut skippable = vec![false; failed.len()];
        tree.tests().into_iter().for_each(|test| skippable[test] = true);
        tree.keep_needed(failed, usize::MAX, &mut skippable);
        skippable
    }

    /// Zero where the score has no bound.
    pub fn max_score(&self) -> Score {
        self.points.unwrap_or_else(|| self.own_max_score())
    }

    pub fn points(&self) -> Option<Score> {
        self.points
    }

    /// Makes a full score worth `points`, unless the score has no bound.
    pub fn set_points(&mut self, points: Score) {
        let before = self.max_score();
        if before == Score::ZERO {
            return;
        }
        // Running sums are rounded, so that the groups still add up to the whole.
        let mut sum = Score::ZERO;
        for group in &mut self.groups {
            let start = sum.rescaled(before, points);
            sum = [sum, group.points].into_iter().sum();
            group.points = Score::new(sum.rescaled(before, points).points() - start.points());
        }
        self.points = Some(points);
    }

    /// As [`Self::max_score`], before any contest's `points`.
    pub fn own_max_score(&self) -> Score {
        self.tree.as_ref().map_or(Score::FULL, |tree| Score::new(tree.max.unwrap_or(0.0)))
    }
}

impl Node {
    pub fn all_or_nothing(points: f64) -> Self {
        Self {
            combine: Combine::Whole,
            stops: true,
            forfeits: true,
            max: Some(points),
            ..Self::default()
        }
    }

    /// The sum of some groups.
    pub fn total(groups: Vec<Node>) -> Self {
        let max = groups.iter().map(|group| group.max).sum();
        Self { parts: groups.into_iter().map(Part::Group).collect(), max, ..Self::default() }
    }

    /// Its points go by the shares of `tests`.
    fn by_shares(points: Score, rule: ShareRule, tests: impl IntoIterator<Item = usize>) -> Self {
        let needs_all = rule != ShareRule::Mean;
        // A failure must come before the tests that it makes needless.
        let tests = BTreeSet::from_iter(tests).into_iter();
        Self {
            parts: tests.map(|index| Part::Test { index, worth: Worth::Nothing }).collect(),
            combine: Combine::Shares(rule),
            stops: needs_all,
            forfeits: needs_all,
            max: Some(points.points()),
            ..Self::default()
        }
    }

    /// How much of its `max` it earns, where its tests have no points of their own.
    pub fn share(&self, of_test: impl Fn(usize) -> f64) -> f64 {
        let own = self.tests();
        let shares = own.iter().copied().map(&of_test);
        match self.combine {
            Combine::Shares(ShareRule::Least) => {
                shares.chain(self.after.iter().copied().map(&of_test)).fold(1.0, f64::min)
            }
            Combine::Shares(ShareRule::Product) => shares.product(),
            Combine::Shares(ShareRule::Mean) => shares.sum::<f64>() / own.len().max(1) as f64,
            _ => 1.0,
        }
    }

    pub fn subgroups(&self) -> impl Iterator<Item = &Node> {
        self.parts.iter().filter_map(|part| match part {
            Part::Group(node) => Some(node),
            Part::Test { .. } => None,
        })
    }

    /// The programs that score it and the groups beneath it.
    pub fn graders(&self) -> Vec<&ProblemProgram> {
        let own = match &self.combine {
            Combine::Grader(program) => Some(&**program),
            _ => None,
        };
        own.into_iter().chain(self.subgroups().flat_map(Node::graders)).collect()
    }

    /// The positions of all the tests beneath it.
    pub fn tests(&self) -> Vec<usize> {
        self.parts.iter().flat_map(Part::tests).collect()
    }

    /// Whether any points hang on a test.
    pub fn pays_for(&self, test: usize) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Test { index, worth } => {
                let shares_points = self.forfeits || matches!(self.combine, Combine::Shares(_));
                *index == test
                    && (*worth != Worth::Nothing || (shares_points && self.max > Some(0.0)))
            }
            Part::Group(node) => node.pays_for(test),
        })
    }

    /// Whether a test has points of its own, of which a checker may award some.
    pub fn scores(&self, test: usize) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Test { index, worth } => *index == test && *worth != Worth::Nothing,
            Part::Group(node) => node.scores(test),
        })
    }

    /// The group of this name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Node> {
        if self.name == name {
            Some(self)
        } else {
            self.subgroups().find_map(|node| node.find(name))
        }
    }

    /// The smallest groups whose scores add up to this one's.
    pub fn listed(&self) -> Vec<&Node> {
        if self.adds_up_groups() {
            self.subgroups().flat_map(Node::listed).collect()
        } else {
            vec![self]
        }
    }

    pub fn adds_up_groups(&self) -> bool {
        matches!(self.combine, Combine::Sum)
            && !self.parts.is_empty()
            && self.subgroups().count() == self.parts.len()
    }

    /// Unmarks the tests that it still needs, none of which comes after the test `last`. Another
    /// group may need those that it does not. Says whether it is sure to fail.
    fn keep_needed(&self, failed: &[bool], last: usize, skippable: &mut [bool]) -> bool {
        let blocker = self.after.iter().copied().filter(|&test| failed[test]).min();
        let last = last.min(blocker.unwrap_or(usize::MAX));
        let mut failing = 0;
        for part in &self.parts {
            failing += usize::from(match part {
                _ if self.stops && failing > 0 => true,
                Part::Test { index, .. } => {
                    skippable[*index] &= *index > last;
                    failed[*index]
                }
                Part::Group(node) => node.keep_needed(failed, last, skippable),
            });
        }
        let needed = if self.passing.any { self.parts.len().max(1) } else { 1 };
        let may_pass = self.passing.always || matches!(self.combine, Combine::Grader(_));
        blocker.is_some() || (failing >= needed && !may_pass)
    }
}

impl Part {
    fn tests(&self) -> Vec<usize> {
        match self {
            Self::Test { index, .. } => vec![*index],
            Self::Group(node) => node.tests(),
        }
    }
}

impl Combine {
    /// `None` where the score does not follow from the parts' scores by arithmetic.
    pub fn apply(&self, scores: &[f64]) -> Option<f64> {
        let each = scores.iter().copied();
        Some(match self {
            Self::Whole | Self::Shares(_) | Self::Grader(_) => return None,
            _ if scores.is_empty() => 0.0,
            Self::Sum => each.sum(),
            Self::Mean => each.sum::<f64>() / scores.len() as f64,
            Self::Min => each.fold(f64::INFINITY, f64::min),
            Self::Max => each.fold(f64::NEG_INFINITY, f64::max),
        })
    }
}

/// The groups that `group` comes after, directly or through others.
pub fn prerequisites<'a>(group: usize, after: impl Fn(usize) -> &'a [usize]) -> BTreeSet<usize> {
    let (mut found, mut open) = (BTreeSet::new(), vec![group]);
    while let Some(next) = open.pop() {
        open.extend(after(next).iter().filter(|&&earlier| found.insert(earlier)));
    }
    found
}
