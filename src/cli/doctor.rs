//! `sprague doctor`.

use anstream::{print, println};
use anyhow::{Result, bail, ensure};
use futures_util::{StreamExt, stream};
use serde::Serialize;

use super::engine::Engine;
use super::{Output, Status};
use crate::build::{self, CompileError, Profile};
use crate::judge::Toolbox;
use crate::language::{Language, Missing};
use crate::printable::{printable, printable_line};
use crate::problem::{Data, Limits};
use crate::program::{Call, Runner};
use crate::report;
use crate::report::live::{count_to, spinner};
use crate::report::style::{BOLD, DIM, WARN, mark, paint};
use crate::report::table::Table;
use crate::sandbox::Mode;
use crate::units::Size;

#[derive(clap::Args)]
pub struct Args {
    /// Test only these languages, and fail if one is missing
    #[arg(value_name = "ID")]
    languages: Vec<String>,
    #[command(flatten)]
    engine: Engine,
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
    let toolbox = args.engine.toolbox().await?;
    let languages: Vec<&Language> = match &args.languages[..] {
        [] => toolbox.languages().iter().collect(),
        ids => ids.iter().map(|id| toolbox.languages().named(id)).collect::<Result<_>>()?,
    };
    let bar = spinner("");
    count_to(&bar, languages.len());
    let checks = stream::iter(languages).map(|language| examine(&toolbox, language));
    let health: Vec<Health> = checks.buffered(toolbox.jobs).inspect(|_| bar.inc(1)).collect().await;
    drop(bar);
    let (mode, gaps) = (toolbox.sandbox().mode(), toolbox.sandbox().gaps());
    if args.output.json() {
        report::json(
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

async fn examine<'a>(toolbox: &Toolbox, language: &'a Language) -> Health<'a> {
    let Language { id, name, extensions, .. } = language;
    let health =
        |status, toolchain, message| Health { id, name, extensions, status, toolchain, message };
    match toolbox.builder.toolchains(id).await {
        Ok(toolchains) => match self_test(toolbox, language).await {
            Ok(title) => {
                health(State::Ok, Some(title.unwrap_or(toolchains[0].title())), String::new())
            }
            Err(error) => health(State::Broken, Some(toolchains[0].title()), format!("{error:#}")),
        },
        Err(error) => {
            let advice = match error.downcast::<Missing>() {
                Ok(missing) if missing.install.is_empty() => missing.reason,
                Ok(missing) => missing.install,
                Err(error) => format!("{error:#}"),
            };
            health(State::Missing, None, format!("missing: {advice}"))
        }
    }
}

/// Gives the title of the toolchain that passed, if the language has a self-test.
async fn self_test(toolbox: &Toolbox, language: &Language) -> Result<Option<String>> {
    let Some(sources) = build::self_test(language) else { return Ok(None) };
    let program = match toolbox.builder.build(&sources, Profile::Judging).await? {
        Ok(program) => program,
        Err(CompileError(said)) => bail!("its self-test does not build:\n{said}"),
    };
    let call = Call { memory: Size::mib(256), ..Call::jury(&Limits::default()) };
    let mut runner = Runner::new(toolbox.sandbox(), program.clone()).await?;
    let (ran, output) = runner.capture(&call, &Data::inline("20 22\n")).await?;
    ensure!(
        ran.succeeded(),
        "its self-test {}\n{}",
        ran.ending(&program),
        program.restore(&ran.stderr.bytes())
    );
    ensure!(
        output.trim_ascii() == b"42",
        "its self-test added 20 and 22, and printed {}",
        program.restore(&output)
    );
    toolbox.builder.precompile(&program.toolchain).await?;
    Ok(Some(program.toolchain.title()))
}
