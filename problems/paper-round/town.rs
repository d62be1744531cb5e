//! Houses that are spread evenly over the town.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse::<u64>().unwrap() * 1_000_003;
    let mut random = |bound: u64| {
        state = state * 48_271 % 2_147_483_647;
        state % bound
    };
    let n = 100 + random(101);
    println!("{n}");
    (0..n).for_each(|_| println!("{} {}", random(10_001), random(10_001)));
}
