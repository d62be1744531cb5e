//! Accepts any board on which no two queens attack each other.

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
    match output.and_then(|columns| check(&file(1), &columns)) {
        Ok(()) => {}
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

fn check(input: &[usize], columns: &[usize]) -> Result<(), &'static str> {
    let (n, row, column) = (input[0], input[1], input[2]);
    if columns.len() != n || columns.iter().any(|it| !(1..=n).contains(it)) {
        return Err("expected n columns, each from 1 to n");
    }
    if columns[row - 1] != column {
        return Err("the given queen has moved");
    }
    let attacks = |one: usize, other: usize| [0, one - other].contains(&columns[one].abs_diff(columns[other]));
    match (0..n).any(|one| (0..one).any(|other| attacks(one, other))) {
        true => Err("two queens attack each other"),
        false => Ok(()),
    }
}
