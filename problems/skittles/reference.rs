//! The row is a sum of runs, and a throw wins if it makes the nim-sum of their Grundy values 0.

fn winning_throws(row: String) -> i32 {
    let mut values: Vec<usize> = Vec::new();
    for run in 0..=row.len() {
        let mut seen = vec![false; 2 * run + 1];
        for (left, right) in throws(run) {
            seen[values[left] ^ values[right]] = true;
        }
        values.push(seen.iter().position(|&flag| !flag).unwrap());
    }
    let runs: Vec<usize> = row.split('.').map(str::len).collect();
    let sum = runs.iter().fold(0, |sum, &run| sum ^ values[run]);
    let winning = |&run: &usize| {
        throws(run)
            .filter(|&(left, right)| values[left] ^ values[right] == sum ^ values[run])
            .count()
    };
    runs.iter().map(winning).sum::<usize>() as i32
}

/// What each throw leaves of a run, on its left and on its right.
fn throws(run: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=run.min(2)).flat_map(move |hit| (0..=run - hit).map(move |left| (left, run - hit - left)))
}
