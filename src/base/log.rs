//! The log, on standard error: a line for each event, with no control characters.

use std::fmt;

use anyhow::{Context, Result};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::{LevelFilter, Targets, filter_fn};
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use super::printable::printable_line;

const VARIABLE: &str = "SPRAGUE_LOG";

/// `SPRAGUE_LOG` takes the place of `usual`. `verbosity` counts `-v`, which outranks both.
pub fn start(usual: LevelFilter, verbosity: u8) -> Result<()> {
    let setting = std::env::var(VARIABLE).ok().filter(|setting| !setting.is_empty());
    let targets = match (verbosity, setting) {
        (0, Some(setting)) => parse(&setting, usual)?,
        (0, None) => Targets::new().with_default(usual),
        (1, _) => Targets::new().with_default(Level::DEBUG),
        _ => Targets::new().with_default(Level::TRACE),
    };
    // Libraries log what they are given, such as the parameters of a database's URL.
    let own = filter_fn(|event| is_own(event.target()));
    let lines = tracing_subscriber::fmt::layer().event_format(Line).with_writer(std::io::stderr);
    let lines = lines.log_internal_errors(false);
    Ok(tracing_subscriber::registry().with(lines).with(targets).with(own).try_init()?)
}

fn parse(setting: &str, usual: LevelFilter) -> Result<Targets> {
    // Users name a part as `sprague::server`. Each part but the command line is a crate.
    let by_crate = setting.replace("sprague::", "sprague_").replace("sprague_cli", "sprague::cli");
    let targets = by_crate.parse::<Targets>().ok();
    let targets = targets.filter(|targets| targets.iter().all(|(target, _)| is_own(target)));
    let targets = targets.with_context(|| {
        format!(
            "{VARIABLE} is `{setting}`: use off, error, warn, info, debug or trace, alone or for \
             one part, as in sprague::server=debug"
        )
    })?;
    let default = targets.default_level().unwrap_or(usual);
    Ok(targets.with_default(default))
}

fn is_own(target: &str) -> bool {
    target.split([':', '_']).next() == Some("sprague")
}

struct Line;

impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, DefaultFields> for Line {
    fn format_event(
        &self,
        context: &FmtContext<'_, S, DefaultFields>,
        mut out: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut message = String::new();
        context.format_fields(Writer::new(&mut message), event)?;
        let (time, level) = (jiff::Timestamp::now(), event.metadata().level());
        writeln!(out, "{time:.3} {level:>5} {}", printable_line(&message))
    }
}
