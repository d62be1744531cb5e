//! Accepts any order of the houses, and gives the length of the round as its cost.

use std::io::Read;
use std::path::Path;
use std::{fs, process};

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let write = |name: &str, text: String| fs::write(Path::new(&args[3]).join(name), text).unwrap();
    let file = |at: usize| numbers(&fs::read_to_string(&args[at]).unwrap()).unwrap();
    let mut output = Vec::new();
    std::io::stdin().read_to_end(&mut output).unwrap();
    let output = numbers(&String::from_utf8_lossy(&output)).ok_or("expected only integers from 0 up");
    match output.and_then(|round| length(&file(1), &round)) {
        Ok(cost) => write("score.txt", cost.to_string()),
        Err(fault) => {
            write("judgemessage.txt", fault.into());
            write("teammessage.txt", fault.into());
            process::exit(43)
        }
    }
    process::exit(42)
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn length(input: &[usize], round: &[usize]) -> Result<usize, &'static str> {
    let mut sorted = round.to_vec();
    sorted.sort_unstable();
    if !sorted.into_iter().eq(1..=input[0]) {
        return Err("expected each house from 1 to n once");
    }
    let way = |(from, to): (&usize, &usize)| {
        input[2 * from - 1].abs_diff(input[2 * to - 1]) + input[2 * from].abs_diff(input[2 * to])
    };
    Ok(round.iter().zip(round.iter().cycle().skip(1)).map(way).sum())
}
