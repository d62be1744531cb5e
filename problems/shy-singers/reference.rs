//! Union-find by size, where each choir has a heap of its silent members.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut read = || numbers.next().unwrap();
    let (n, days) = (read(), read() as i32);
    let mut silent: Vec<_> = (0..n).map(|i| BinaryHeap::from([(Reverse(read()), i)])).collect();
    let mut parents: Vec<usize> = (0..n).collect();
    let mut sizes = vec![1; n];

    let mut first_days = vec![-1; n];
    for day in 1..=days {
        let mut choirs = [root(&parents, read() - 1), root(&parents, read() - 1)];
        choirs.sort_by_key(|&choir| sizes[choir]);
        let [small, large] = choirs;
        if small == large {
            continue;
        }
        parents[small] = large;
        sizes[large] += sizes[small];
        let moved = std::mem::take(&mut silent[small]);
        silent[large].extend(moved);
        while silent[large].peek().is_some_and(|&(Reverse(needed), _)| needed <= sizes[large]) {
            let (_, singer) = silent[large].pop().unwrap();
            first_days[singer] = day;
        }
    }
    println!("{}", first_days.iter().map(i32::to_string).collect::<Vec<_>>().join(" "));
}

fn root(parents: &[usize], mut singer: usize) -> usize {
    while parents[singer] != singer {
        singer = parents[singer];
    }
    singer
}
