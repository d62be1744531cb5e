//! Runs one solution on one test at a time.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Crew, Evidence, Judge, TestResult, assess, interact, named_files};
use crate::check::{Award, Ruling, compare};
use crate::format::files;
use crate::problem::{Checker, Data, JuryProgram, Limits, NamedFiles, Node, Protocol, Test};
use crate::program::{Call, Program, Ran, Runner};
use crate::sandbox::{Ending, Resource, View};
use crate::units::milliseconds;
use crate::verdict::Verdict;

pub struct Tester<'a> {
    pub crew: Crew<'a>,
    pub limits: Limits,
    pub runner: Runner,
    /// The test files that the runner's cell can see.
    seen: Option<PathBuf>,
}

/// One run of the solution, and what became of it.
pub(super) struct Attempt {
    pub ran: Ran,
    verdict: Verdict,
    ruling: Ruling,
    pub output: String,
    pub transcript: String,
    /// It was over time, and might not be with the machine to itself.
    doubtful: bool,
}

impl<'a> Tester<'a> {
    pub async fn new(judge: &'a Judge, program: Arc<Program>) -> Result<Self> {
        let runner = Runner::new(judge.toolbox.sandbox(), program).await?;
        Ok(Self { crew: Crew::new(judge), limits: judge.problem.limits, runner, seen: None })
    }

    /// Any fault that is not the solution's gives `JE`.
    pub async fn test(&mut self, test: &Test) -> TestResult {
        let failed =
            |error| TestResult::unrun(&test.name, Verdict::JudgeError, format!("{error:#}"));
        self.try_test(test).await.unwrap_or_else(failed)
    }

    async fn try_test(&mut self, test: &Test) -> Result<TestResult> {
        let toolbox = &self.crew.judge.toolbox;
        let slot = toolbox.slot().await;
        let input = self.crew.input(test).await?;
        let answer = self.crew.answer(test, &input).await?;
        let mut call = self.call(test).await?;
        let mut attempt = self.passes(test, &call, &input, &answer).await?;
        drop(slot);
        if attempt.doubtful {
            let _alone = toolbox.alone().await;
            if self.crew.judge.problem.interactor.is_some() {
                call.wall += Call::jury(&self.limits).cpu;
            }
            attempt = self.passes(test, &call, &input, &answer).await?;
        }
        self.weigh_points(test, &mut attempt)?;
        let failed = attempt.verdict.is_failure();
        self.result(test, &input, attempt, failed)
    }

    /// A testlib checker's points may stand for anything from a wrong answer to a right one.
    fn weigh_points(&self, test: &Test, attempt: &mut Attempt) -> Result<()> {
        let problem = &self.crew.judge.problem;
        let (
            Checker::Program(JuryProgram { protocol: Protocol::Testlib, .. }),
            Some(Award::Points(points)),
        ) = (&problem.checker, attempt.ruling.award)
        else {
            return Ok(());
        };
        let is_free = |tree: &Node| problem.position(&test.name).is_ok_and(|at| !tree.pays_for(at));
        if points <= 0.0 && !problem.scoring.tree().is_some_and(is_free) {
            (attempt.verdict, attempt.ruling.award) = (Verdict::WrongAnswer, None);
            return Ok(());
        }
        ensure!(
            !problem.scoring.is_pass_fail(),
            "the checker awards points, but no test is worth any: enable points in Polygon"
        );
        Ok(())
    }

    /// The call for `test`, with the runner made ready for it.
    pub(super) async fn call(&mut self, test: &Test) -> Result<Call> {
        let sandbox = self.crew.judge.toolbox.sandbox();
        let call = assess::call(&self.limits, &self.runner.program, test)?;
        if self.seen != test.files {
            let view = View { read: call.links.clone(), write: None };
            self.runner = Runner::seeing(sandbox, self.runner.program.clone(), view).await?;
            self.seen.clone_from(&test.files);
        }
        Ok(call)
    }

    /// Runs the solution as often as the checker asks. Time and memory are those of the worst pass.
    pub(super) async fn passes(
        &mut self,
        test: &Test,
        call: &Call,
        input: &Data,
        answer: &Data,
    ) -> Result<Attempt> {
        let mut attempt = self.attempt(test, call, input, answer, true).await?;
        let mut passes = 1;
        while let Some(input) = attempt.ruling.next_input.take() {
            passes += 1;
            let allowed = self.crew.judge.problem.passes.unwrap_or(1);
            ensure!(
                passes <= allowed,
                "the checker asks for pass {passes}, and the limit is {allowed}"
            );
            let earlier = attempt.ran.outcome;
            attempt = self.attempt(test, call, &input, answer, false).await?;
            let outcome = &mut attempt.ran.outcome;
            outcome.cpu = outcome.cpu.max(earlier.cpu);
            outcome.wall = outcome.wall.max(earlier.wall);
            outcome.memory = outcome.memory.max(earlier.memory);
        }
        Ok(attempt)
    }

    async fn attempt(
        &mut self,
        test: &Test,
        call: &Call,
        input: &Data,
        answer: &Data,
        first: bool,
    ) -> Result<Attempt> {
        let problem = &self.crew.judge.problem;
        if let Some(interactor) = &problem.interactor {
            return self.converse(interactor, test, call, input, answer, first).await;
        }
        if problem.named_files != NamedFiles::default() {
            let (judge, program) = (self.crew.judge, &self.runner.program);
            let (ran, output) =
                named_files::run(judge, program, call, input, &problem.named_files).await?;
            let (head, mut ruling) = (assess::head(&output.data)?, Ruling::default());
            if assess::failure(&ran, program, &self.limits).is_none() {
                ruling = self.crew.check(test, input, answer, &output.data).await?;
            }
            return Ok(Attempt { output: head, ..self.assess(ran, ruling) });
        }
        match problem.checker_of(test) {
            &Checker::Compare(rules) => {
                let expected = answer.open()?;
                let check = move |output: &mut dyn Read| {
                    let mut head = Vec::new();
                    output.take(assess::EVIDENCE as u64 + 1).read_to_end(&mut head)?;
                    let mismatch = compare(expected, head.chain(output), &rules)?;
                    std::io::Result::Ok((mismatch, head))
                };
                let (ran, checked) = self.runner.run(call, input, check).await?;
                let (mismatch, head) =
                    checked.context("cannot compare the output with the answer")?;
                let attempt = self.assess(ran, mismatch.into());
                let shown = attempt.verdict.is_failure() && attempt.ruling.mismatch.is_none();
                Ok(Attempt {
                    output: if shown { assess::clipped(&head) } else { String::new() },
                    ..attempt
                })
            }
            Checker::Value(..) => {
                let (ran, output) = self.runner.capture(call, input).await?;
                let ruling = self.crew.check(test, input, answer, &Data::inline(output)).await?;
                Ok(self.assess(ran, ruling))
            }
            Checker::Program(checker) => {
                let jury = self.crew.jury(checker, "checker").await?;
                if first {
                    jury.start_test()?;
                }
                let ran = self.runner.spool(call, input, jury.output_path()).await?;
                let output = assess::head(&Data::Raw(jury.output_path()))?;
                let mut ruling = Ruling::default();
                if assess::failure(&ran, &self.runner.program, &self.limits).is_none() {
                    let theirs =
                        jury.call(Call::jury(&self.limits), input, answer, false, &checker.args)?;
                    ruling = jury.check(&theirs).await?;
                }
                Ok(Attempt { output, ..self.assess(ran, ruling) })
            }
        }
    }

    async fn converse(
        &mut self,
        interactor: &JuryProgram,
        test: &Test,
        call: &Call,
        input: &Data,
        answer: &Data,
        first: bool,
    ) -> Result<Attempt> {
        let jury = self.crew.jury(interactor, "interactor").await?;
        if first {
            jury.start_test()?;
        }
        let args = test.args_for(interactor);
        let theirs = jury.call(Call::jury(&self.limits), input, answer, true, args)?;
        let talk = interact::talk(&mut self.runner, call, jury, theirs).await?;
        let (mut ruling, written) = (talk.ruling?, jury.interactor_output());
        let has_checker = matches!(self.crew.judge.problem.checker_of(test), Checker::Program(_));
        if interactor.protocol == Protocol::Testlib && ruling.accepted && has_checker {
            ruling = self.crew.check(test, input, answer, &written).await?;
        }
        let waited = talk.ran.outcome.ending == Ending::Exceeded(Resource::Wall);
        let slow_partner =
            waited && talk.interactor_busy + talk.ran.outcome.starved > talk.ran.outcome.wall / 4;
        let mut attempt = self.assess(talk.ran, ruling.clone());
        if talk.rejected_first && attempt.verdict != Verdict::OutputLimit {
            attempt = Attempt { verdict: Verdict::WrongAnswer, ruling, doubtful: false, ..attempt };
        } else if waited && attempt.verdict == Verdict::TimeLimit {
            if talk.lively {
                attempt.ruling.message = "still interacting when its wall time ran out".into();
            } else {
                attempt.ruling.message += ". Flush the output after every line";
            }
            attempt.doubtful |= slow_partner || talk.lively;
        }
        Ok(Attempt { transcript: talk.transcript, ..attempt })
    }

    /// `ruling` counts only if the run itself ended well.
    pub(super) fn assess(&self, ran: Ran, ruling: Ruling) -> Attempt {
        let (verdict, ruling) = match assess::failure(&ran, &self.runner.program, &self.limits) {
            Some((verdict, message)) => (verdict, Ruling::rejected(message)),
            None if ruling.accepted => (Verdict::Accepted, ruling),
            None if ran.lost_a_thread_to_memory(&self.runner.program) => {
                (Verdict::MemoryLimit, Ruling::rejected(assess::over_memory(&self.limits)))
            }
            None => (Verdict::WrongAnswer, ruling),
        };
        let doubtful = verdict == Verdict::TimeLimit && assess::doubtful(&ran);
        Attempt { ran, verdict, ruling, output: String::new(), transcript: String::new(), doubtful }
    }

    pub(super) fn result(
        &self,
        test: &Test,
        input: &Data,
        attempt: Attempt,
        evidence: bool,
    ) -> Result<TestResult> {
        let Attempt { ran, verdict, ruling, output, transcript, .. } = attempt;
        let evidence = match evidence {
            false => None,
            true => Some(Box::new(Evidence {
                input: assess::head(input)?,
                input_bytes: input.size().0,
                output,
                mismatch: ruling.mismatch,
                stderr: assess::stderr(&ran, &self.runner.program),
                transcript,
                debug: None,
            })),
        };
        Ok(TestResult {
            name: test.name.clone(),
            verdict,
            cpu_ms: milliseconds(ran.outcome.cpu),
            wall_ms: milliseconds(ran.outcome.wall),
            memory_kib: ran.outcome.memory.in_kib(),
            message: ruling.message,
            feedback: ruling.feedback,
            award: ruling.award,
            evidence,
        })
    }
}

pub(super) fn files_of(test: &Test) -> Result<Vec<PathBuf>> {
    let Some(folder) = &test.files else { return Ok(Vec::new()) };
    // The problem's reader has checked where the links in it lead.
    files::children("/".as_ref(), folder)?
        .iter()
        .map(|path| Ok(std::path::absolute(path)?))
        .collect()
}
