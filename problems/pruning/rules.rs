//! A position is the bud that each of the branches 2, 3, … grows out of, or 0 once it has fallen.
//! A move is the number of a branch.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let parents: Vec<usize> =
            line.split_whitespace().map(|it| it.parse().expect("a bud")).collect();
        let moves = (0..parents.len()).filter(|&cut| parents[cut] != 0).map(|cut| {
            let mut after = parents.clone();
            for at in cut..after.len() {
                if at == cut || after[at] > 1 && after[after[at] - 2] == 0 {
                    after[at] = 0;
                }
            }
            format!(r#""{}": "{}""#, cut + 2, format!("{after:?}").replace(['[', ',', ']'], ""))
        });
        println!(r#"{{"moves": {{{}}}}}"#, moves.collect::<Vec<_>>().join(", "));
    }
}
