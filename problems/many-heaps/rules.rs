//! A position is the heaps, as in `3 4 5`. The move `1 2` takes two stones from the first.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let heaps: Vec<&str> = line.split_whitespace().collect();
        let (mut moves, mut picture) = (Vec::new(), String::new());
        for (at, heap) in heaps.iter().enumerate() {
            let stones: usize = heap.parse().expect("a number of stones");
            picture += &format!("{}  {}\n", at + 1, "o".repeat(stones.min(60)));
            for taken in 1..=stones {
                let left = (stones - taken).to_string();
                let after = [&heaps[..at], &[&left], &heaps[at + 1..]].concat().join(" ");
                moves.push(format!(r#""{} {taken}": "{after}""#, at + 1));
            }
        }
        let sum = if heaps.len() > 1 { format!("{heaps:?}") } else { "null".into() };
        println!(r#"{{"moves": {{{}}}, "sum": {sum}, "picture": {picture:?}}}"#, moves.join(", "));
    }
}
