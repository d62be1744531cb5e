//! Dijkstra's algorithm on a hut and whether the skins are on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut read = || numbers.next().unwrap();
    let (n, m, change) = (read(), read(), read() as u64);
    let heights: Vec<usize> = (0..n).map(|_| read()).collect();
    let mut trails = vec![Vec::new(); n];
    for _ in 0..m {
        let (from, to, seconds) = (read() - 1, read() - 1, read() as u64);
        trails[from].push((to, seconds));
        trails[to].push((from, seconds));
    }

    let mut times = vec![[None; 2]; n];
    let mut queue = BinaryHeap::from([(Reverse(0), 0, false)]);
    while let Some((Reverse(time), hut, skins)) = queue.pop() {
        if times[hut][usize::from(skins)].is_some() {
            continue;
        }
        times[hut][usize::from(skins)] = Some(time);
        queue.push((Reverse(time + change), hut, !skins));
        for &(next, seconds) in &trails[hut] {
            if heights[next] == heights[hut] || skins == (heights[next] > heights[hut]) {
                queue.push((Reverse(time + seconds), next, skins));
            }
        }
    }
    let soonest = times[1..].iter().map(|[off, on]| off.min(on).unwrap().to_string());
    println!("{}", soonest.collect::<Vec<_>>().join(" "));
}
