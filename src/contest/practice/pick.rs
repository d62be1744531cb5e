//! Chooses a practice's problems for someone who named none.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use sprague_problem::{Catalog, CatalogEntry};

use super::Solved;

const PER_PROBLEM: Duration = Duration::from_secs(22 * 60);

/// Unsolved problems, evenly from the easiest level to the hardest, with as few tags in common as
/// can be. `seed` breaks ties.
pub fn pick(
    catalog: Catalog,
    solved: &Solved,
    duration: Duration,
    seed: u64,
) -> Result<Vec<PathBuf>> {
    let mut left = catalog.entries;
    left.retain(|entry| entry.problem.difficulty.is_some() && !solved.has(&entry.problem));
    ensure!(
        !left.is_empty(),
        "no unsolved problem is left to pick: see `sprague list`, and name some"
    );
    left.sort_by_cached_key(|entry| {
        *blake3::hash(format!("{seed} {}", entry.problem.name).as_bytes()).as_bytes()
    });
    let mut levels: Vec<_> = left.iter().map(|entry| entry.problem.difficulty).collect();
    levels.sort();
    levels.dedup();
    let count = (duration.div_duration_f64(PER_PROBLEM).round() as usize).clamp(2, 12);
    // A short practice has no time for the hardest.
    let hardest = levels.len().min(count + 1) - 1;
    let mut picked: Vec<CatalogEntry> = Vec::new();
    for place in 0..count.min(left.len()) {
        let wanted = (place * hardest + (count - 1) / 2) / (count - 1);
        let misfit = |CatalogEntry { problem, .. }: &CatalogEntry| {
            let taken = picked.iter().flat_map(|entry| &entry.problem.tags);
            let level = levels.partition_point(|&level| level < problem.difficulty);
            (level.abs_diff(wanted), taken.filter(|tag| problem.tags.contains(tag)).count())
        };
        let best = (0..left.len()).min_by_key(|&at| misfit(&left[at])).expect("some are left");
        picked.push(left.remove(best));
    }
    picked.sort_by_key(|entry| entry.problem.difficulty);
    Ok(picked.into_iter().map(|entry| entry.path.unwrap_or(entry.problem.name.into())).collect())
}
