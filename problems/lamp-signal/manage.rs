//! The manager. After the usual three arguments come two pipes for each copy: from it, and to it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

/// A longer reply is refused, so that endless output cannot fill the memory.
const MAX_REPLY: u64 = 100;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let input = fs::read_to_string(&args[1]).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let open = |pipes: &[String]| {
        (File::open(&pipes[0]).unwrap(), File::options().write(true).open(&pipes[1]).unwrap())
    };
    let (spy, friend) = (open(&args[4..6]), open(&args[6..8]));
    let Err(fault) = play(words[1].parse().unwrap(), words[2], spy, friend) else {
        std::process::exit(42)
    };
    for file in ["teammessage.txt", "judgemessage.txt"] {
        fs::write(Path::new(&args[3]).join(file), fault).unwrap();
    }
    std::process::exit(43);
}

fn play(secret: usize, row: &str, spy: (File, File), friend: (File, File)) -> Result<(), &str> {
    let window = ask(spy, &format!("spy\n{secret}\n{row}\n")).filter(|&it| it < row.len());
    let mut row = row.as_bytes().to_vec();
    row[window.ok_or("the spy named no window")?] ^= 1;
    match ask(friend, &format!("friend\n{}\n", String::from_utf8_lossy(&row))) {
        Some(named) if named == secret => Ok(()),
        _ => Err("the friend did not name the secret"),
    }
}

/// The copy's input ends after the question, so it may read all of it at once.
fn ask((from, mut to): (File, File), question: &str) -> Option<usize> {
    // If the copy has gone, the read says so.
    let _ = to.write_all(question.as_bytes());
    drop(to);
    let mut reply = String::new();
    BufReader::new(from.take(MAX_REPLY)).read_line(&mut reply).ok()?;
    reply.trim().parse().ok()
}
