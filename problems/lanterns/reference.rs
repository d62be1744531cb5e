//! The lantern that lasts longest from the moment that you pick it up goes first.

use std::cmp::Reverse;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let lanterns: Vec<(i64, i64)> = numbers[1..].chunks(2).map(|pair| (pair[0], pair[1])).collect();
    let mut order: Vec<usize> = (0..lanterns.len()).collect();
    order.sort_by_key(|&lantern| Reverse(lanterns[lantern].0 + lanterns[lantern].1));

    let (mut now, mut first_out) = (0, i64::MAX);
    for &lantern in &order {
        let (hanging, burning) = lanterns[lantern];
        now += hanging;
        first_out = first_out.min(now + burning);
    }
    if first_out > now {
        let order: Vec<String> = order.iter().map(|lantern| (lantern + 1).to_string()).collect();
        println!("{}\n{}", first_out - now, order.join(" "));
    } else {
        println!("impossible");
    }
}
