//! The commands that reproduce a failure of `sprague judge`, and that look further into it.

use sprague_base::verdict::Verdict;
use sprague_judge::{Judge, Judgement, NearMiss, driver};
use sprague_problem::{Checker, CheckerChoice};

use super::command_line;

/// How the command was given.
pub struct Invocation<'a> {
    /// What names the problem.
    pub problem: &'a str,
    /// The solution's name told the problem.
    pub is_short: bool,
    /// Those that a rerun needs too.
    pub flags: Vec<String>,
    pub is_debugging: bool,
}

impl Invocation<'_> {
    /// Labelled notes and commands.
    pub fn advice(&self, judge: &Judge, judged: &Judgement) -> Vec<(&'static str, String)> {
        if let Some(meant) = driver::meant_problem(&judge.problem, judged) {
            let (own, other) = (&judge.problem.name, &meant);
            let note = format!("{own} takes a whole program, and {other} takes just a function");
            return vec![("note", note), ("try", command_line(["judge", other, &judged.solution]))];
        }
        let Some(failed) = judged.first_failure() else { return Vec::new() };
        let with = |command: &str, flags: &[String], more: &[&str]| {
            let names =
                (!self.is_short).then_some(self.problem).into_iter().chain([&*judged.solution]);
            let flags = flags.iter().map(String::as_str).chain(more.iter().copied());
            command_line([command].into_iter().chain(names).chain(flags))
        };
        let line = |command: &str, more: &[&str]| with(command, &self.flags, more);
        let evidence = failed.evidence.as_deref().cloned().unwrap_or_default();
        let mut advice = Vec::new();
        let mismatch = evidence.mismatch.as_ref().filter(|_| evidence.cause.is_none());
        let silent = mismatch.is_some_and(|it| it.got.before.is_empty() && it.got.token.is_empty());
        if silent && judge.problem.mode.named_files().is_none() {
            advice.push((
                "note",
                "a solution reads standard input and writes standard output".into(),
            ));
        }
        if mismatch.is_some() && matches!(judge.problem.checker, Checker::ByAnswers { draws: true })
        {
            let note = "the answers draw with spaces, so the checker is `lines`: spaces count";
            advice.push(("note", note.into()));
        }
        if let Some(near_miss) = evidence.near_miss {
            let (note, flag) = match near_miss {
                NearMiss::LastDigits { tolerance } => {
                    ("only the last digits differ", CheckerChoice::Tolerance(tolerance).flag())
                }
                NearMiss::Order => {
                    ("only the order differs", CheckerChoice::Named("unordered").flag())
                }
                NearMiss::ExtraText => {
                    ("only prompts or other words differ", CheckerChoice::Named("prompts").flag())
                }
                NearMiss::OrderOfWords => {
                    ("only the order within lines differs", ["--checker".into(), "FILE".into()])
                }
            };
            advice.push((
                "note",
                format!("{note}: if the statement allows that, use {}", flag.join(" ")),
            ));
            if near_miss != NearMiss::OrderOfWords {
                let others = self
                    .flags
                    .chunks(2)
                    .filter(|it| !matches!(&*it[0], "--checker" | "--tolerance"));
                let flags: Vec<String> = others.flatten().cloned().chain(flag).collect();
                advice.push(("try", with("judge", &flags, &[])));
            }
        }
        let again = ["--test", &failed.name, "--debug"];
        advice.push(("rerun", line("judge", &again[..2 + usize::from(self.is_debugging)])));
        let language = judge.context.languages().named(&judged.language);
        let has_sanitizers = language.is_ok_and(|row| !row.debug.0.is_empty());
        let is_unexplained = failed.verdict == Verdict::RunTimeError && evidence.cause.is_none();
        if is_unexplained && has_sanitizers && !self.is_debugging {
            advice.push(("debug", line("judge", &again)));
        }
        let large = evidence.input_bytes > 80 || evidence.input.lines().count() > 8;
        if large {
            advice
                .push(("get input", command_line(["show", self.problem, "--input", &failed.name])));
        }
        if large && (judge.problem.grammar.is_some() || judge.problem.reference.is_some()) {
            advice.push(("shrink", line("stress", &[])));
        }
        if failed.verdict == Verdict::TimeLimit && evidence.cause.is_none() {
            advice.push(("growth", line("growth", &[])));
        }
        advice
    }
}
