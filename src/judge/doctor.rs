//! Whether a language works on this machine.

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use sprague_base::units::Size;
use sprague_problem::{Data, Limits};

use crate::build::{
    CompileError, Profile, {self},
};
use crate::language::Language;
use crate::program::{RunOptions, Runner};
use crate::{JudgeContext, JudgeError};

/// What `doctor` found out about one language.
#[derive(Serialize)]
pub struct Health<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub extensions: &'a [String],
    pub status: State,
    pub toolchain: Option<String>,
    pub message: String,
}

/// `Broken` means that the toolchain is installed, and fails its self-test.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Ok,
    Missing,
    Broken,
}

pub async fn examine<'a>(context: &JudgeContext, language: &'a Language) -> Health<'a> {
    let (status, toolchain, message) = match context.builder.toolchains(language).await {
        Ok(toolchains) => match self_test(context, language).await {
            Ok(title) => (State::Ok, Some(title.unwrap_or(toolchains[0].title())), String::new()),
            Err(error) => (State::Broken, Some(toolchains[0].title()), format!("{error:#}")),
        },
        Err(JudgeError::MissingToolchain(missing)) => {
            let advice = if missing.install.is_empty() { missing.reason } else { missing.install };
            (State::Missing, None, format!("missing: {advice}"))
        }
        Err(error) => (State::Broken, None, error.cause()),
    };
    let Language { id, name, extensions, .. } = language;
    Health { id, name, extensions, status, toolchain, message }
}

/// Gives the title of the toolchain that passed, if the language has a self-test.
async fn self_test(context: &JudgeContext, language: &Language) -> Result<Option<String>> {
    let Some(sources) = build::self_test(language) else { return Ok(None) };
    let program = match context.builder.build(&sources, Profile::Judging).await? {
        Ok(program) => program,
        Err(CompileError(said)) => bail!("its self-test does not build:\n{said}"),
    };
    let options =
        RunOptions { memory: Size::mib(256), ..RunOptions::problem_program(&Limits::default()) };
    let mut runner = Runner::new(context.sandbox(), program.clone()).await?;
    let (run, output) = runner.capture(&options, &Data::inline("20 22\n")).await?;
    ensure!(
        run.succeeded(),
        "its self-test {}\n{}",
        run.ending(&program),
        program.restore(&run.stderr.bytes())
    );
    ensure!(
        output.trim_ascii() == b"42",
        "its self-test added 20 and 22, and printed {}",
        program.restore(&output)
    );
    context.builder.precompile(&program.toolchain).await?;
    Ok(Some(program.toolchain.title()))
}
