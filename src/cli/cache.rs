//! `sprague cache`.

use std::collections::BTreeMap;

use anstream::{print, println};
use anyhow::Result;
use serde_json::json;
use sprague_base::cache::Cache;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::table::Table;
use sprague_base::units::Size;

use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value_t = Action::Show)]
    action: Action,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    Show,
    Clear,
}

pub fn run(args: Args) -> Result<Status> {
    let cache = Cache::open()?;
    let mut freed = 0;
    if args.action == Action::Clear {
        for entry in cache.entries() {
            cache.remove(&entry)?;
            freed += entry.size.0;
        }
    }
    let mut sections = BTreeMap::<String, (usize, u64)>::new();
    for entry in cache.entries() {
        let (count, bytes) = sections.entry(entry.section).or_default();
        *count += 1;
        *bytes += entry.size.0;
    }
    let total: u64 = sections.values().map(|(_, bytes)| bytes).sum();
    let path = cache.root().to_string_lossy();
    if args.output.json() {
        let kinds = sections.iter().map(
            |(kind, (entries, bytes))| json!({"kind": kind, "entries": entries, "bytes": bytes}),
        );
        let kinds: Vec<_> = kinds.collect();
        terminal::json(
            &json!({"path": path, "bytes": total, "limit_bytes": cache.limit.0, "freed_bytes": freed, "kinds": kinds}),
        )?;
    } else if args.action == Action::Clear {
        println!("freed {} in {}", Size(freed), printable_line(&path));
    } else {
        println!("{}: {} of {}", printable_line(&path), Size(total), cache.limit);
        let mut table = Table::default().align_right(1..3);
        for (section, (count, bytes)) in sections {
            table.row([printable_line(&section), count.to_string(), Size(bytes).to_string()]);
        }
        print!("{table}");
    }
    Ok(Status::Success)
}
