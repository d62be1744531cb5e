//! A position is the number of stones, and a move is how many it takes.

fn main() {
    for line in std::io::stdin().lines() {
        let stones: usize = line.unwrap().trim().parse().expect("a number of stones");
        let take = |taken| format!(r#""{taken}": "{}""#, stones - taken);
        let moves: Vec<_> = (1..=stones.min(3)).map(take).collect();
        let picture = "o".repeat(if stones <= 60 { stones } else { 0 });
        println!(r#"{{"moves": {{{}}}, "picture": "{picture}"}}"#, moves.join(", "));
    }
}
