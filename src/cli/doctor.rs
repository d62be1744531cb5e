//! `sprague doctor`.

use anstream::{print, println};
use anyhow::Result;
use futures_util::{StreamExt, stream};
use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::{BOLD, DIM, WARN, mark, paint};
use sprague_base::terminal::table::Table;
use sprague_judge::doctor::{Health, State, examine};
use sprague_judge::language::Language;
use sprague_sandbox::Mode;

use super::flags::RunFlags;
use super::{Output, Status};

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
