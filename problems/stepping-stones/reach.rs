//! The longest row, with jumps of up to the first argument.

fn main() {
    let args: Vec<u64> = std::env::args().skip(1).map(|word| word.parse().unwrap()).collect();
    let (n, mut state) = (100_000, args[1]);
    let mut reach = || {
        state = (state + 1) * 48_271 % 2_147_483_647;
        (1 + state % args[0]).to_string()
    };
    println!("{n}\n{}", (0..n).map(|_| reach()).collect::<Vec<_>>().join(" "));
}
