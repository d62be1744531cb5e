//! A position is the matches in the box and the most that a move takes, as in `14 4`.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        let [left, most] = numbers[..] else { panic!("a position is two numbers, as in `14 4`") };
        let take = |taken| format!(r#""{taken}": "{} {most}""#, left - taken);
        let moves: Vec<_> = (1..=left.min(most)).map(take).collect();
        match left {
            0 => println!(r#"{{"result": "win"}}"#),
            _ => println!(r#"{{"moves": {{{}}}}}"#, moves.join(", ")),
        }
    }
}
