//! Whether a bundle, alone in its folder, does what its solution does.

use std::sync::Arc;

use anyhow::{Result, bail};
use futures_util::future::LocalBoxFuture;
use serde::Serialize;
use sprague_base::terminal::count;
use sprague_base::verdict::Verdict;
use sprague_judge::build::{CompileError, Profile, Sources};
use sprague_judge::{Judge, JudgeContext, JudgeError, Options};
use sprague_problem::{Problem, Source};

use super::Bundle;

/// What is known of a bundle. One that differs from its solution is an error.
#[derive(Serialize)]
#[serde(tag = "proof", rename_all = "snake_case")]
pub enum Proof {
    /// Both get the same verdict on each sample.
    Judged {
        problem: String,
        samples: usize,
        failed: Option<String>,
    },
    /// There are no samples to judge it on.
    Built,
    Unchecked {
        reason: String,
    },
    /// Nor does the solution itself.
    DoesNotCompile {
        message: String,
    },
}

impl Bundle {
    pub fn prove(
        &self,
        context: Arc<JudgeContext>,
        problem: Option<Problem>,
    ) -> LocalBoxFuture<'_, Result<Proof>> {
        Box::pin(async move {
            let own = Sources::load(&self.original, context.languages(), |_| None)?;
            let text = String::from_utf8_lossy(&self.text);
            let unchecked = |reason: &str| Ok(Proof::Unchecked { reason: reason.into() });
            if own.project.is_some() {
                super::rust::ensure_no_own_crate(&own, &text)?;
            }
            if let Err(JudgeError::MissingToolchain(it)) =
                context.builder.toolchains_for(&own).await
            {
                return unchecked(&it.to_string());
            }
            let alone = Source {
                language: self.original.language.clone(),
                ..Source::submission(&self.path)
            };
            let judge = match problem.filter(|it| it.samples().next().is_some()) {
                Some(problem) => Some(Judge::prepare(context.clone(), problem).await?),
                None => None,
            };
            let build = async |source: &Source| -> Result<_> {
                Ok(match &judge {
                    Some(judge) => judge.build(&judge.sources(source)?).await?,
                    None => {
                        let sources = Sources::load(source, context.languages(), |_| None)?;
                        context.builder.build(&sources, Profile::Judging).await?
                    }
                })
            };
            if let Err(CompileError(said)) = build(&alone).await? {
                return match build(&self.original).await? {
                    Err(_) if judge.is_none() && !text.contains("main") => {
                        unchecked("it has no `main`, and its problem is not known")
                    }
                    Err(CompileError(message)) => Ok(Proof::DoesNotCompile { message }),
                    Ok(_) if own.project.is_some() => unchecked("it builds only with Cargo"),
                    Ok(_) => {
                        bail!("the bundle does not compile, though the solution does:\n{said}")
                    }
                };
            }
            match &judge {
                Some(judge) => compare(judge, &self.original, &alone).await,
                None => Ok(Proof::Built),
            }
        })
    }
}

async fn compare(judge: &Judge, original: &Source, alone: &Source) -> Result<Proof> {
    let options = Options { all_tests: true, ..Options::samples(&judge.problem) };
    let before = judge.judge(original, &options, &|_| ()).await?;
    if before.verdict == Verdict::CompileError {
        return Ok(Proof::DoesNotCompile { message: before.message });
    }
    let after = judge.judge(alone, &options, &|_| ()).await?;
    for (old, new) in before.tests.iter().zip(&after.tests) {
        let is_wrong_otherwise = old.verdict == Verdict::WrongAnswer && old.message != new.message;
        if old.verdict != new.verdict || is_wrong_otherwise {
            bail!(
                "the bundle is not the same program: on {} it gets {} {}, and the solution gets {} {}. \
                 Look for chance, or for code that depends on which file it is in",
                old.name,
                new.verdict,
                new.message,
                old.verdict,
                old.message
            );
        }
    }
    Ok(Proof::Judged {
        problem: judge.problem.name.clone(),
        samples: after.tests.len(),
        failed: after.first_failure().map(|test| test.name.clone()),
    })
}

impl std::fmt::Display for Proof {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Judged { problem, samples, failed: None } => {
                write!(
                    out,
                    "it passes {} of {problem}, as the solution does",
                    count(*samples, "sample")
                )
            }
            Self::Judged { problem, failed: Some(test), .. } => {
                write!(out, "it fails {test} of {problem}, as the solution does")
            }
            Self::Built => write!(out, "it compiles alone. To judge it on samples, give --problem"),
            Self::Unchecked { reason } => write!(out, "it was not checked: {reason}"),
            Self::DoesNotCompile { message } => {
                write!(out, "the solution does not compile:\n{message}")
            }
        }
    }
}
