//! A position is the marbles on each step from the bottom. The move `3 2` rolls two from step 3.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let steps: Vec<usize> =
            line.split_whitespace().map(|it| it.parse().expect("marbles")).collect();
        let mut moves = Vec::new();
        for step in 0..steps.len() {
            let mut after = steps.clone();
            for rolled in 1..=steps[step] {
                after[step] -= 1;
                after[..step].last_mut().into_iter().for_each(|below| *below += 1);
                let after: Vec<_> = after.iter().map(usize::to_string).collect();
                moves.push(format!(r#""{} {rolled}": "{}""#, step + 1, after.join(" ")));
            }
        }
        println!(r#"{{"moves": {{{}}}}}"#, moves.join(", "));
    }
}
