//! A position is the heaps, as in `3 4 5`. The move `1 2` takes two stones from the first.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let heaps: Vec<usize> =
            line.split_whitespace().map(|it| it.parse().expect("a heap")).collect();
        let takes = (0..heaps.len()).flat_map(|at| (1..=heaps[at]).map(move |taken| (at, taken)));
        let moves = takes.map(|(at, taken)| {
            let left =
                |other: usize| (heaps[other] - if other == at { taken } else { 0 }).to_string();
            let after: Vec<_> = (0..heaps.len()).map(left).collect();
            format!(r#""{} {taken}": "{}""#, at + 1, after.join(" "))
        });
        match moves.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => println!(r#"{{"result": "win"}}"#),
            moves => println!(r#"{{"moves": {{{moves}}}}}"#),
        }
    }
}
