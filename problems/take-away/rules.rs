//! A position is the numbers on the card and then the heap, as in `1 3 4 20`.

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (card, heap) =
            line.trim().rsplit_once(' ').expect("a card and a heap, as in `1 3 4 20`");
        let number = |word: &str| word.parse::<u64>().expect("a number");
        let moves = card.split_whitespace().filter_map(|taken| {
            let left = number(heap).checked_sub(number(taken))?;
            Some(format!(r#""{taken}": "{card} {left}""#))
        });
        println!(r#"{{"moves": {{{}}}}}"#, moves.collect::<Vec<_>>().join(", "));
    }
}
