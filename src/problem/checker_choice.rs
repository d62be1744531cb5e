//! A checker that the user names in place of a problem's own.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;
use sprague_base::diagnostic::nearest;
use sprague_base::files;

use crate::signature::Leeway;
use crate::{Checker, Comparison, Data, Problem, ProblemProgram, Protocol, Source};

/// As a spec spells them.
const BUILT_IN: [(&str, Checker); 5] = [
    ("tokens", Checker::Compare(Comparison::TOKENS)),
    ("lines", Checker::Lines),
    ("exact", Checker::Compare(Comparison::EXACT)),
    ("unordered", Checker::UnorderedLines),
    ("prompts", Checker::Prompts(Comparison::TOKENS)),
];

#[derive(Clone, Debug)]
pub enum CheckerChoice {
    Named(&'static str),
    /// Absolute or relative.
    Tolerance(f64),
    Program(PathBuf, Protocol),
}

impl CheckerChoice {
    pub fn tolerance(text: &str) -> Result<Self, String> {
        let error = text.trim().parse().ok().filter(|it: &f64| *it >= 0.0);
        let error = error.ok_or("write a number from 0 up, as in 1e-6")?;
        match Comparison::too_wide(error) {
            Some((message, help)) => Err(format!("{message}: {help}")),
            None => Ok(Self::Tolerance(error)),
        }
    }

    pub fn name_or_file(text: &str) -> Result<Self, String> {
        let names = BUILT_IN.map(|(name, _)| name);
        if let Some(name) = names.into_iter().find(|name| name.eq_ignore_ascii_case(text)) {
            return Ok(Self::Named(name));
        }
        match nearest(text, names).filter(|_| !text.contains(['.', '/'])) {
            _ if Path::new(text).exists() => {
                Ok(Self::Program(text.into(), protocol(text.as_ref())))
            }
            _ if text == "tolerance" || text.parse::<f64>().is_ok() => {
                Err("a tolerance has a flag of its own, as in --tolerance 1e-6".into())
            }
            Some(near) => Err(format!("did you mean `{near}`?")),
            None => Err(format!("there is no such file: name one, or {}", names.join(", "))),
        }
    }

    /// The flag that makes this choice.
    pub fn flag(&self) -> [String; 2] {
        match self {
            Self::Named(name) => ["--checker".into(), (*name).into()],
            Self::Tolerance(error) => ["--tolerance".into(), format!("{error:e}")],
            Self::Program(path, _) => ["--checker".into(), path.to_string_lossy().into()],
        }
    }

    pub fn checker_for(&self, problem: &Problem) -> Result<Checker> {
        let (name, [flag, _]) = (&problem.name, self.flag());
        ensure!(
            !problem.mode.is_interactive() && problem.mode.max_passes() == 1,
            "{name} is judged by a program that the solution talks to: leave out {flag}"
        );
        let leeway = match problem.checker {
            Checker::Value(_, leeway) => leeway,
            _ => Leeway::default(),
        };
        let value = |leeway| problem.mode.signature().map(|it| Checker::Value(it.clone(), leeway));
        Ok(match *self {
            Self::Program(ref path, protocol) => {
                let source = Source::problem_program(path);
                Checker::Program(ProblemProgram { source, protocol, args: Vec::new() })
            }
            Self::Tolerance(error) => {
                let (absolute, relative) = (Some(error), Some(error));
                let numbers = Comparison { absolute, relative, ..Comparison::TOKENS };
                value(Leeway { tolerance: Some(error), ..leeway })
                    .unwrap_or(Checker::Compare(numbers))
            }
            Self::Named(chosen) => {
                let leeway = match chosen {
                    "tokens" => Some(Leeway::default()),
                    "exact" => Some(Leeway { tolerance: Some(0.0), unordered: 0 }),
                    "unordered" => Some(Leeway { unordered: leeway.unordered.max(1), ..leeway }),
                    _ => None,
                };
                let for_text = BUILT_IN.into_iter().find(|(name, _)| *name == chosen);
                match (leeway.and_then(value), for_text) {
                    (Some(checker), _) => checker,
                    (_, Some((_, Checker::Prompts(_)))) if problem.mode.signature().is_none() => {
                        Checker::Prompts(problem.checker.rules_with_prompts())
                    }
                    (_, Some((_, checker))) if problem.mode.signature().is_none() => checker,
                    _ => {
                        bail!("the function of {name} returns a value, so `{chosen}` does not fit")
                    }
                }
            }
        })
    }

    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        problem.checker = self.checker_for(problem)?;
        problem.tests.iter_mut().chain(&mut problem.unanswered).for_each(|it| it.checker = None);
        if problem.scoring.is_pass_fail() && problem.gives_shares() {
            problem.score_by_mean_share();
        }
        Ok(())
    }
}

/// A program that follows Kattis must name its statuses, or take them from `validate.h`.
fn protocol(program: &Path) -> Protocol {
    let texts = files::walk(program, program).unwrap_or_default().into_iter();
    let text: Vec<u8> = texts.flat_map(|it| Data::Text(it).head(1 << 20)).flatten().collect();
    let has = |pattern| {
        Regex::new(pattern).expect("a valid pattern").is_match(&String::from_utf8_lossy(&text))
    };
    match !has("registerTestlibCmd") && has(r"\b42\b|validate\.h") {
        true => Protocol::Kattis,
        false => Protocol::Testlib,
    }
}
