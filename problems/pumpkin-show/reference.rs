//! In sorted order, the closest weight is a neighbour's.

use std::cmp::Reverse;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let weights = input.split_whitespace().skip(1).map(|word| word.parse::<u32>().unwrap());
    let mut pumpkins: Vec<(u32, usize)> = weights.zip(0..).collect();
    pumpkins.sort_unstable();

    let mut margins = vec![u32::MAX; pumpkins.len()];
    for pair in pumpkins.windows(2) {
        for &(_, pumpkin) in pair {
            margins[pumpkin] = margins[pumpkin].min(pair[1].0 - pair[0].0);
        }
    }
    let winner = (0..margins.len()).min_by_key(|&pumpkin| Reverse(margins[pumpkin])).unwrap();
    println!("{} {}", winner + 1, margins[winner]);
}
