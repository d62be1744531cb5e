//! A position is a row such as `II.III`, where a move names the places that it knocks down.
//! It may also be the lengths of runs, as in `2 3`. Either way, the runs are a sum.

/// The first place and the size of each throw.
fn throws(length: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..length).flat_map(move |at| (1..=2.min(length - at)).map(move |hit| (at, hit)))
}

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let row = line.trim();
        let name = |at, hit| {
            if hit == 1 {
                format!("{}", at + 1)
            } else {
                format!("{} {}", at + 1, at + 2)
            }
        };
        let (moves, sum): (Vec<String>, Vec<String>) = if let Ok(run) = row.parse::<usize>() {
            let throw = |(at, hit)| format!(r#""{}": "{at} {}""#, name(at, hit), run - at - hit);
            (throws(run).map(throw).collect(), Vec::new())
        } else if row.contains(' ') {
            (Vec::new(), row.split_whitespace().map(String::from).collect())
        } else {
            assert!(row.chars().all(|place| "I.".contains(place)), "a row has only `I` and `.`");
            let possible = throws(row.len()).filter(|&(at, hit)| !row[at..at + hit].contains('.'));
            let throw = |(at, hit)| {
                format!(
                    r#""{}": "{}{}{}""#,
                    name(at, hit),
                    &row[..at],
                    ".".repeat(hit),
                    &row[at + hit..]
                )
            };
            (
                possible.map(throw).collect(),
                row.split('.').map(|run| run.len().to_string()).collect(),
            )
        };
        let sum = if sum.is_empty() { "null".into() } else { format!("{sum:?}") };
        println!(r#"{{"moves": {{{}}}, "sum": {sum}}}"#, moves.join(", "));
    }
}
