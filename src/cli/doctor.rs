//! `sprague doctor`.

use anstream::{print, println};
use anyhow::{Result, bail, ensure};
use futures_util::{StreamExt, stream};
use serde::Serialize;

use super::flags::RunFlags;
use super::{Output, Status};
use crate::base::printable::{printable, printable_line};
use crate::base::terminal;
use crate::base::terminal::progress::count_to;
use crate::base::terminal::progress::spinner;
use crate::base::terminal::style::{BOLD, DIM, WARN, mark, paint};
use crate::base::terminal::table::Table;
use crate::base::units::Size;
use crate::judge::JudgeContext;
use crate::judge::build::{self, CompileError, Profile};
use crate::judge::language::{Language, MissingToolchain};
use crate::judge::program::{RunOptions, Runner};
use crate::problem::{Data, Limits};
use crate::sandbox::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// Test only these languages, and fail if one is missing
    #[arg(value_name = "ID")]
    languages: Vec<String>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Health<'a> {
    id: &'a str,
    name: &'a str,
    extensions: &'a [String],
    status: State,
    toolchain: Option<String>,
    message: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Ok,
    Missing,
    Broken,
}

pub async fn run(args: Args) -> Result<Status> {
    let context = args.run_flags.context().await?;
    let languages: Vec<&Language> = match &args.languages[..] {
        [] => context.languages().iter().collect(),
        ids => ids.iter().map(|id| context.languages().named(id)).collect::<Result<_>>()?,
    };
    let bar = spinner("");
    count_to(&bar, languages.len());
    let checks = stream::iter(languages).map(|language| examine(&context, language));
    let health: Vec<Health> = checks.buffered(context.jobs).inspect(|_| bar.inc(1)).collect().await;
    drop(bar);
    let (mode, gaps) = (context.sandbox().mode(), context.sandbox().gaps());
    if args.output.json() {
        terminal::json(
            &serde_json::json!({"sandbox": mode.name(), "gaps": gaps, "languages": health}),
        )?;
    } else {
        println!("{}\n  {} {}", paint(BOLD, "Sandbox"), mark(mode != Mode::None), mode.name());
        gaps.iter().for_each(|gap| println!("  {} {gap}", paint(WARN, "!")));
        show(&health);
    }
    let required =
        |state| state == State::Broken || state == State::Missing && !args.languages.is_empty();
    Ok(if health.iter().any(|language| required(language.status)) {
        Status::Trouble
    } else {
        Status::Success
    })
}

fn show(health: &[Health]) {
    let mut table = Table::default();
    for language in health {
        let extensions =
            paint(DIM, printable_line(&format!(".{}", language.extensions.join(" ."))));
        let (sign, text) = match language.status {
            State::Missing => (paint(DIM, "-"), paint(DIM, printable_line(&language.message))),
            status => (
                mark(status == State::Ok),
                printable_line(language.toolchain.as_deref().unwrap_or_default()),
            ),
        };
        table.row([format!("{sign} {}", printable_line(language.id)), extensions, text]);
    }
    print!("\n{}\n{table}", paint(BOLD, "Languages"));
    for language in health.iter().filter(|language| language.status == State::Broken) {
        println!(
            "\n{}: {}",
            paint(BOLD, printable_line(language.name)),
            printable(&language.message)
        );
    }
}

async fn examine<'a>(context: &JudgeContext, language: &'a Language) -> Health<'a> {
    let Language { id, name, extensions, .. } = language;
    let health =
        |status, toolchain, message| Health { id, name, extensions, status, toolchain, message };
    match context.builder.toolchains(id).await {
        Ok(toolchains) => match self_test(context, language).await {
            Ok(title) => {
                health(State::Ok, Some(title.unwrap_or(toolchains[0].title())), String::new())
            }
            Err(error) => health(State::Broken, Some(toolchains[0].title()), format!("{error:#}")),
        },
        Err(error) => {
            let advice = match error.downcast::<MissingToolchain>() {
                Ok(missing) if missing.install.is_empty() => missing.reason,
                Ok(missing) => missing.install,
                Err(error) => format!("{error:#}"),
            };
            health(State::Missing, None, format!("missing: {advice}"))
        }
    }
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
