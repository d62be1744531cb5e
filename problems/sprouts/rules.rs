//! A position is a number of crosses, or the regions of a sheet, as in `[1 4] [3]`. A region lists
//! the free ends on each of its boundaries: which end is which makes no difference.
//! A move is named after what it makes of its region. No curve leaves a region, so they are a sum.

use std::collections::BTreeSet;

fn region(mut boundaries: Vec<u32>) -> String {
    boundaries.sort();
    format!("{boundaries:?}").replace(',', "")
}

fn moves(boundaries: &[u32]) -> BTreeSet<String> {
    let mut moves = BTreeSet::new();
    for (at, &ends) in boundaries.iter().enumerate() {
        let others = [&boundaries[..at], &boundaries[at + 1..]].concat();
        // A curve to another boundary joins the two, and the stroke gives back the two ends.
        for to in 0..others.len() {
            let mut joined = others.clone();
            joined[to] += ends;
            moves.insert(region(joined));
        }
        // A curve to the same boundary splits the region, and may go round any of the others.
        for inside in 1..ends {
            for chosen in 0..1u32 << others.len() {
                let mut sides = [vec![inside], vec![ends - inside]];
                for (place, &other) in others.iter().enumerate() {
                    sides[(chosen >> place & 1) as usize].push(other);
                }
                let mut sides = sides.map(region);
                sides.sort();
                moves.insert(sides.join(" "));
            }
        }
    }
    moves
}

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let regions: Vec<&str> = line.trim().split_inclusive(']').map(str::trim).collect();
        if regions.len() > 1 {
            println!(r#"{{"sum": {regions:?}}}"#);
            continue;
        }
        let numbers = line.split(['[', ' ', ']']).filter(|word| !word.is_empty());
        let mut boundaries: Vec<u32> =
            numbers.map(|word| word.parse().expect("a number")).collect();
        if !line.contains('[') {
            boundaries = vec![4; boundaries[0].min(99) as usize];
        }
        assert!(boundaries.len() <= 12, "these rules take at most 12 crosses");
        let moves: Vec<_> = moves(&boundaries).iter().map(|to| format!("{to:?}: {to:?}")).collect();
        println!(r#"{{"moves": {{{}}}}}"#, moves.join(", "));
    }
}
