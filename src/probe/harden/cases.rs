//! Inputs with their answers, and whether one may become a test.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sprague_base::printable::printable_bytes;
use sprague_judge::build::Profile;
use sprague_judge::program::{Forks, Program};
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Data, Input, Test};
use tokio::time::timeout;

use super::mutants::Original;
use super::runs::MutantRunner;
use crate::answers;
use crate::legality::{Legality, judged_like};
use crate::pool::{SHORT, hash};

/// Sanitizers make a program this much slower, at most.
const SANITIZED_SLOWDOWN: u32 = 10;
/// How long the reference may run on an input that may not be legal.
const UNVALIDATED_RUN: Duration = Duration::from_millis(250);

/// One of the problem's tests, or an input that could be one.
pub struct Case {
    pub input: Data,
    pub answer: Data,
    /// It has both, and the settings of the group that takes the input.
    pub(super) test: Test,
    pub(super) hash: u64,
    pub(super) length: usize,
    /// The position of the widening that it needs. Such a case is never saved.
    pub(super) assumes: Option<usize>,
    /// What [`CaseMaker::is_legal`] and [`CaseMaker::is_sound`] have found.
    is_legal: Cell<Option<bool>>,
    is_sound: Cell<Option<bool>>,
}

impl Case {
    fn new(test: Test, input: Data, answer: Data, hash: u64) -> Self {
        let test =
            Test { input: Input::Given(input.clone()), answer: Some(answer.clone()), ..test };
        let length = input.size().0 as usize;
        let (is_legal, is_sound) = (Some(true).into(), None.into());
        Self { input, answer, test, hash, length, assumes: None, is_legal, is_sound }
    }

    /// The problem's tests, from the shortest on.
    pub(super) async fn of_tests(judge: &Judge) -> Result<Vec<Rc<Self>>> {
        let (mut programs, mut cases) = (ProblemPrograms::new(judge), Vec::new());
        for test in &judge.problem.tests {
            let input = programs.input(test).await?;
            let answer = programs.answer(test, &input).await?;
            // Two tests may differ only in their arguments or their files.
            let name = hash(format!("the test {}", test.name).as_bytes());
            cases.push(Rc::new(Self::new(test.clone(), input, answer, name)));
        }
        cases.sort_by_key(|case| case.length);
        Ok(cases)
    }

    pub(super) fn is_short(&self) -> bool {
        self.length <= SHORT
    }

    /// Whether it has been found to be illegal, or to fail a right solution.
    pub(super) fn is_set_aside(&self) -> bool {
        [&self.is_legal, &self.is_sound].iter().any(|known| known.get() == Some(false))
    }
}

/// The programs that must all pass a new test.
pub struct Referees {
    pub originals: Vec<Rc<Original>>,
    /// Only a guessed grammar says that the inputs are legal.
    pub are_inputs_guessed: bool,
    /// The reference with sanitizers, where the inputs are guessed and its language has them.
    sanitized: Option<Arc<Program>>,
    /// Why each input was set aside that one of them failed on.
    pub objections: RefCell<Vec<String>>,
    /// How many inputs the validators have rejected, and how many they have taken.
    validated: [Cell<usize>; 2],
}

impl Referees {
    pub async fn new(
        judge: &Judge,
        originals: Vec<Rc<Original>>,
        are_inputs_guessed: bool,
        tests: &[Rc<Case>],
    ) -> Result<Self> {
        let has_sanitizers = |it: &&Rc<Original>| !it.program.toolchain.language.debug.0.is_empty();
        let mut sanitized = None;
        if let Some(original) = originals.iter().find(has_sanitizers).filter(|_| are_inputs_guessed)
            && let Ok(Ok(program)) = judge.context.builder.build(&original.program.sources, Profile::Debug).await
            // One that trips them on a legal input tells nothing of others.
            && MutantRunner::new(judge).usual_time(&program, tests).await?.is_some()
        {
            sanitized = Some(program);
        }
        let (objections, validated) = Default::default();
        Ok(Self { originals, are_inputs_guessed, sanitized, objections, validated })
    }

    /// Then the validators need only be asked about the inputs that turn out to matter.
    pub fn are_most_inputs_legal(&self) -> bool {
        let [rejected, taken] = self.validated.each_ref().map(Cell::get);
        taken >= 3 * (rejected + 2)
    }

    fn object(&self, cause: &str, input: &Data) -> Result<()> {
        let (cause, head) = (cause.lines().next().unwrap_or_default(), input.head(200)?);
        self.objections
            .borrow_mut()
            .push(format!("{cause}, on\n{}", printable_bytes(&head).trim_end()));
        Ok(())
    }
}

/// One job's means to tell whether an input is legal, and what its answer is.
pub struct CaseMaker<'a> {
    pub runner: MutantRunner<'a>,
    pub programs: ProblemPrograms<'a>,
    pub legality: Legality,
    referees: &'a Referees,
}

impl<'a> CaseMaker<'a> {
    pub fn new(judge: &'a Judge, referees: &'a Referees) -> Self {
        let mut programs = ProblemPrograms::new(judge);
        programs.forks = Some(Forks::default());
        Self {
            runner: MutantRunner::new(judge),
            programs,
            legality: Legality::new(&judge.problem),
            referees,
        }
    }

    /// `None` if it is not legal, or the reference fails on it.
    pub async fn case(
        &mut self,
        input: Arc<[u8]>,
        assumes: Option<usize>,
    ) -> Result<Option<Rc<Case>>> {
        let data = Data::Inline(input.clone());
        if !self.validate(&data).await? {
            return Ok(None);
        }
        // A reference may never end on an input that is not legal.
        let wait = match self.referees.are_inputs_guessed && input.len() <= SHORT {
            true => self.programs.judge.problem.limits.time,
            false => Duration::MAX,
        };
        let Ok(answered) = timeout(wait, self.answered(input)).await else { return Ok(None) };
        match answered {
            Err(JudgeError::BrokenProblem(cause)) => {
                if assumes.is_none() {
                    self.referees.object(cause.trim_start_matches("on this input, "), &data)?;
                }
                Ok(None)
            }
            case => Ok(Some(Rc::new(Case { assumes, ..case? }))),
        }
    }

    /// As [`Self::case`], but the validators may not have been asked: they often take a hundred
    /// times as long as the reference does.
    pub async fn unvalidated_case(
        &mut self,
        input: Arc<[u8]>,
        assumes: Option<usize>,
    ) -> Result<Option<Rc<Case>>> {
        if self.legality.are_alike
            && input.len() <= SHORT
            && let Ok(Ok(case)) = timeout(UNVALIDATED_RUN, self.answered(input.clone())).await
        {
            return Ok(Some(Rc::new(Case { assumes, is_legal: None.into(), ..case })));
        }
        self.case(input, assumes).await
    }

    async fn answered(&mut self, input: Arc<[u8]>) -> Result<Case, JudgeError> {
        let (hash, input) = (hash(&input), Data::Inline(input));
        let test = judged_like(self.legality.group(), input.clone(), None);
        let answer = answers::solve(&mut self.programs, &test, &input).await?;
        Ok(Case::new(test, input, answer, hash))
    }

    async fn validate(&mut self, input: &Data) -> Result<bool> {
        let is_legal = self.legality.objection(&mut self.programs, input).await?.is_none();
        self.referees.validated[usize::from(is_legal)].update(|count| count + 1);
        Ok(is_legal)
    }

    pub async fn is_legal(&mut self, case: &Case) -> Result<bool> {
        if case.is_legal.get().is_none() {
            case.is_legal.set(Some(self.validate(&case.input).await?));
        }
        Ok(case.is_legal.get() == Some(true))
    }

    /// Whether it is legal, and every right solution passes it. A wrong answer would expose a harmless mutant, and
    /// once saved, would fail right solutions. This is asked only of the cases that are used.
    pub async fn is_sound(&mut self, case: &Case) -> Result<bool> {
        if let Some(known) = case.is_sound.get() {
            return Ok(known);
        }
        if !self.is_legal(case).await? {
            return Ok(false);
        }
        let objection = self.objection(case).await?;
        if let (None, Some(cause), None) =
            (case.is_sound.replace(Some(objection.is_none())), &objection, case.assumes)
        {
            self.referees.object(cause, &case.input)?;
        }
        Ok(objection.is_none())
    }

    async fn objection(&mut self, case: &Case) -> Result<Option<String>> {
        let (referees, limit) = (self.referees, self.programs.judge.problem.limits.time);
        match answers::confirm(&mut self.programs, &case.test).await {
            Err(JudgeError::BrokenProblem(cause)) if referees.are_inputs_guessed => {
                return Ok(Some(cause));
            }
            confirmed => confirmed?,
        }
        let plain = referees.originals.iter().map(|it| (&it.program, limit, ""));
        let sanitized = referees
            .sanitized
            .iter()
            .map(|it| (it, limit * SANITIZED_SLOWDOWN, " with sanitizers"));
        for (program, time, how) in plain.chain(sanitized) {
            if let Some(cause) = self.runner.objection_of(program, &case.test, time).await? {
                return Ok(Some(format!("{}{how} {cause}", program.name)));
            }
        }
        Ok(None)
    }
}
