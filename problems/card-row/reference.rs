//! A move is worth its cards, less the lead that the opponent gains from the stretch that it leaves.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let cards: Vec<i64> =
        input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let n = cards.len();
    // By a stretch's length, then by its start.
    let mut leads = vec![vec![0; n + 1]];
    for length in 1..=n {
        let lead = |(start, stretch): (usize, &[i64])| {
            let taking = |count: usize| {
                let rest = &leads[length - count];
                let left = stretch[..count].iter().sum::<i64>() - rest[start + count];
                let right = stretch[length - count..].iter().sum::<i64>() - rest[start];
                left.max(right)
            };
            (1..=length.min(2)).map(taking).max().unwrap()
        };
        leads.push(cards.windows(length).enumerate().map(lead).collect());
    }
    println!("{}", leads[n][0]);
}
