//! Answers each position with its moves, and the position that each move leaves to the opponent.

fn main() {
    for line in std::io::stdin().lines() {
        let stones: usize = line.unwrap().trim().parse().expect("a number of stones");
        let takes = [1, 3, 4].into_iter().filter(|&take| take <= stones);
        let moves: Vec<_> = takes.map(|take| format!(r#""{take}": "{}""#, stones - take)).collect();
        let picture = "o".repeat(stones.min(60));
        println!(r#"{{"moves": {{{}}}, "picture": "{picture}"}}"#, moves.join(", "));
    }
}
