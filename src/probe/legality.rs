//! Whether an input that no test has is legal for a problem.

use sprague_judge::{JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Problem, Test};

/// A package's groups give the validators different arguments. An input is legal if one group would take it.
pub struct Legality {
    /// A test for each set of arguments. The one that last took an input is first.
    groups: Vec<Test>,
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
                    ..blank.clone()
                });
            }
        }
        if groups.is_empty() {
            groups.push(blank);
        }
        Self { groups, unchecked: None }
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
        for at in 0..self.groups.len() {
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
            self.groups[..=at].rotate_right(1);
            return Ok(None);
        }
        Ok(first)
    }
}
