//! Prints a board with very long games: `track N M SEED`. The spots form one path, in a shuffled
//! order. The other arrows jump a few spots along it, or back from a won spot to anywhere.

fn main() {
    let args: Vec<usize> = std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect();
    let (n, m, mut state) = (args[0], args[1], args[2] as u64);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    // The path ends at 0, so the odd spots are won. No arrow joins two even ones, which keeps it so.
    let mut arrows: Vec<(usize, usize)> = (1..n).map(|spot| (spot, spot - 1)).collect();
    while arrows.len() < m {
        let from = 3 + below(n - 3);
        let back = from % 2 == 1 && below(2) == 0;
        arrows.push((from, if back { from + below(n - from) } else { from - 3 }));
    }
    let mut names: Vec<usize> = (1..=n).collect();
    (1..n).for_each(|at| names.swap(at, below(at + 1)));
    (1..m).for_each(|at| arrows.swap(at, below(at + 1)));
    let lines = arrows.iter().map(|&(from, to)| format!("{} {}", names[from], names[to]));
    println!("{n} {m}\n{}", lines.collect::<Vec<_>>().join("\n"));
}
