//! Whether an input that no test has is legal for a problem.

use sprague_base::cache::Key;
use sprague_judge::{JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Problem, Test};

/// A package's groups give the validators different arguments. An input is legal if one group would take it,
/// and is judged as the last such group judges.
pub struct Legality {
    /// A test for each set of arguments, from the last to the first.
    groups: Vec<Test>,
    /// The one that last took an input.
    latest: usize,
    /// They judge alike, so it does not matter which of them takes an input.
    pub are_alike: bool,
    /// Why a validator cannot be run.
    pub unchecked: Option<String>,
}

impl Legality {
    pub fn new(problem: &Problem) -> Self {
        let blank = Test::new("this input", Input::Given(Data::inline("")), None);
        let is_told_group = problem.validators.iter().any(|validator| !validator.args.is_empty());
        let arguments = |test: &Test| -> (Vec<_>, _) {
            (
                test.validators
                    .iter()
                    .flat_map(|all| all.iter().map(|one| one.args.clone()))
                    .collect(),
                test.group.clone().filter(|_| is_told_group),
            )
        };
        let mut groups = Vec::<Test>::new();
        for test in problem.tests.iter().rev() {
            // A group's validators may be the only ones that know the limits, so samples speak last.
            if (!test.sample || groups.is_empty())
                && groups.iter().all(|known| arguments(known) != arguments(test))
            {
                groups.push(Test {
                    validators: test.validators.clone(),
                    group: test.group.clone(),
                    ..judged_like(test, Data::inline(""), None)
                });
            }
        }
        if groups.is_empty() {
            groups.push(blank);
        }
        let are_alike =
            groups.iter().all(|it| judging(problem, it) == judging(problem, &groups[0]));
        Self { groups, latest: 0, are_alike, unchecked: None }
    }

    /// A test with the settings of the group that last took an input.
    pub fn group(&self) -> &Test {
        &self.groups[self.latest]
    }

    pub fn has_validators(&self, problem: &Problem) -> bool {
        self.groups
            .iter()
            .any(|group| !group.validators.as_deref().unwrap_or(&problem.validators).is_empty())
    }

    /// Why `input` is not legal, if it is not.
    pub async fn objection(
        &mut self,
        programs: &mut ProblemPrograms<'_>,
        input: &Data,
    ) -> Result<Option<String>, JudgeError> {
        let mut first = None;
        let likeliest = if self.are_alike { self.latest } else { 0 };
        for at in (likeliest..self.groups.len()).chain(0..likeliest) {
            match programs.rejection_reason(&self.groups[at], input).await {
                Ok(Some(reason)) => {
                    first.get_or_insert(reason);
                    continue;
                }
                Ok(None) => {}
                Err(JudgeError::MissingToolchain(missing)) => {
                    self.unchecked = Some(missing.to_string())
                }
                Err(error) => return Err(error),
            }
            self.latest = at;
            return Ok(None);
        }
        Ok(first)
    }
}

/// The same for two tests that would give an input the same verdict.
pub fn judging(problem: &Problem, test: &Test) -> Key {
    Key::of(&(problem.checker_of(test), &test.interactor_args, &test.args))
}

/// A test that the problem does not have, which is judged as `other` is.
pub fn judged_like(other: &Test, input: Data, answer: Option<Data>) -> Test {
    Test {
        checker: other.checker.clone(),
        interactor_args: other.interactor_args.clone(),
        args: other.args.clone(),
        ..Test::new("this input", Input::Given(input), answer)
    }
}
