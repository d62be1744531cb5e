//! What each viewer may see of a contest and its results. Every page, file and route asks here.

use sprague_base::verdict::Verdict;
use sprague_judge::{Judgement, TestResult};
use sprague_problem::{Checker, Origin, Problem, Test};

use super::store::Purpose;

/// Who is looking at a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Organiser,
    /// Its owner, in a practice or as homework.
    Student,
    /// Its owner, in a contest against others.
    Contestant,
    Public,
}

impl Viewer {
    pub fn sees_problems(self, has_started: bool) -> bool {
        has_started || self == Self::Organiser
    }

    pub fn sees_verdict(self, is_behind_freeze: bool) -> bool {
        !is_behind_freeze || self != Self::Public
    }

    /// Whether it sees the source, and the result test by test.
    pub fn sees_details(self) -> bool {
        self != Self::Public
    }

    /// Whether it sees the time of the slowest test. A rejected solution could spell out a hidden
    /// input in the time that it takes.
    pub fn sees_time(self, purpose: Purpose, verdict: Option<Verdict>) -> bool {
        match self {
            Self::Organiser | Self::Student => true,
            Self::Contestant => purpose != Purpose::Score || verdict == Some(Verdict::Accepted),
            Self::Public => false,
        }
    }

    /// As [`Self::judgement`], where a run on the owner's own input has nothing to hide.
    pub fn result(self, purpose: Purpose, full: Judgement, problem: &Problem) -> Judgement {
        let is_own_input = purpose == Purpose::Input && full.verdict != Verdict::JudgeError;
        if is_own_input && self.sees_details() { full } else { self.judgement(&full, problem) }
    }

    /// An owner gets none of the judge's messages. Of a hidden test it gets the number, the verdict
    /// and what the checker wrote for contestants, and a student the time and memory too.
    pub fn judgement(self, full: &Judgement, problem: &Problem) -> Judgement {
        let mut shown = full.clone();
        match self {
            Self::Organiser => return shown,
            Self::Public => {
                return Judgement { tests: Vec::new(), message: String::new(), ..shown };
            }
            Self::Student | Self::Contestant => {}
        }
        for (at, result) in shown.tests.iter_mut().enumerate() {
            match problem.tests.get(at).filter(|test| test.sample && test.name == result.name) {
                Some(sample) => redact_sample(result, sample, problem),
                None => {
                    if !hands_out_inputs(problem) {
                        result.name = format!("hidden test {}", at + 1);
                    }
                    self.redact_hidden(result);
                }
            }
        }
        if full.verdict != Verdict::CompileError {
            shown.message =
                shown.first_failure().map(|test| test.message.clone()).unwrap_or_default();
        }
        shown
    }

    fn redact_hidden(self, result: &mut TestResult) {
        (result.message, result.evidence) = (result.feedback.clone(), None);
        if self == Self::Contestant {
            (result.cpu_ms, result.wall_ms, result.memory_kib) = Default::default();
        }
    }
}

/// Whether contestants get the inputs and the names of all its tests. A Kattis package that takes an
/// answer hands out only its attachments.
pub fn hands_out_inputs(problem: &Problem) -> bool {
    problem.mode.is_submit_answer() && problem.origin != Origin::Kattis
}

fn redact_sample(result: &mut TestResult, sample: &Test, problem: &Problem) {
    let is_interactive = problem.mode.interactor().is_some();
    let has_program = is_interactive || matches!(problem.checker_of(sample), Checker::Program(_));
    match result.verdict {
        Verdict::JudgeError => (result.message, result.evidence) = (result.feedback.clone(), None),
        Verdict::Accepted | Verdict::WrongAnswer if has_program => {
            result.message = result.feedback.clone()
        }
        // A crash's message may go on with the manager's.
        Verdict::RunTimeError if problem.mode.communication().is_some() => {
            result.message = result.message.lines().next().unwrap_or_default().to_owned();
        }
        _ => {}
    }
    // A sample's real files are secret where the statement shows something else, or an
    // interactor reads them.
    if let Some(evidence) =
        result.evidence.as_mut().filter(|_| is_interactive || sample.shown.is_some())
    {
        (evidence.input, evidence.input_bytes) = Default::default();
        if evidence.mismatch.take().is_some() {
            result.message.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use sprague_judge::Evidence;
    use sprague_problem::{Data, Input, Source};

    use super::*;

    #[test]
    fn each_viewer_gets_only_its_part_of_a_hidden_test() {
        let test = Test::new("secret-name", Input::Given(Data::inline("")), None);
        let problem = Problem { tests: vec![test], ..Problem::default() };
        let evidence = Evidence { input: "secret-input".into(), ..Evidence::default() };
        let result = TestResult {
            cpu_ms: 4242.0,
            feedback: "for-teams".into(),
            evidence: Some(evidence.into()),
            ..TestResult::unrun("secret-name", Verdict::WrongAnswer, "secret-answer")
        };
        let summary = Judgement::unjudged(
            &Source::default(),
            &problem,
            result.verdict,
            result.message.clone(),
        );
        let full = Judgement { tests: vec![result], ..summary };
        for (viewer, expected) in [
            (Viewer::Organiser, [true, true, true]),
            (Viewer::Student, [false, true, true]),
            (Viewer::Contestant, [false, false, true]),
            (Viewer::Public, [false, false, false]),
        ] {
            let shown =
                serde_json::to_string(&viewer.result(Purpose::Score, full.clone(), &problem))
                    .unwrap();
            assert_eq!(
                ["secret", "4242", "for-teams"].map(|part| shown.contains(part)),
                expected,
                "{viewer:?}"
            );
        }
    }
}
