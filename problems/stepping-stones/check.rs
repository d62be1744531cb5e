//! Half a share for the number of jumps, and the rest for a route that takes that many.

use std::io::Read;
use std::path::Path;
use std::{fs, process};

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let write = |name: &str, text: &str| fs::write(Path::new(&args[3]).join(name), text).unwrap();
    let file = |at: usize| numbers(&fs::read_to_string(&args[at]).unwrap());
    let (input, fewest) = (file(1), file(2)[0]);
    let mut output = Vec::new();
    std::io::stdin().read_to_end(&mut output).unwrap();
    let output = numbers(&String::from_utf8_lossy(&output));

    if output.first() != Some(&fewest) {
        write("judgemessage.txt", &format!("the fewest jumps are {fewest}"));
        process::exit(43);
    }
    let (n, route) = (input[0], &output[1..]);
    let jump = |from: usize, &to: &usize| (from < to && to <= n.min(from + input[from])).then_some(to);
    if route.len() != fewest || route.iter().try_fold(1, jump) != Some(n) {
        write("teammessage.txt", "the number of jumps is right, and the route is not");
        write("score_multiplier.txt", "0.5");
    }
    process::exit(42);
}

/// A word that is no number counts as 0, which is no stone.
fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(|word| word.parse().unwrap_or(0)).collect()
}
