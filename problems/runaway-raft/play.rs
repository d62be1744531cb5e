//! The interactor, which answers the calls.

use std::io::{Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;

const MAX_CALLS: u32 = 40;
const MAX_TIME: u64 = 10u64.pow(9);
const MAX_PLACE: u64 = 10u64.pow(18);
/// A longer word is refused, so that endless output cannot fill the memory.
const MAX_WORD: usize = 30;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let input = std::fs::read_to_string(&args[1]).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, start, speed) = (numbers[0], numbers[1], numbers[2]);

    let Err(fault) = play(n, start, speed) else { std::process::exit(42) };
    let for_judges = format!("{fault} (p = {start}, v = {speed})");
    for (file, message) in [("teammessage.txt", fault), ("judgemessage.txt", for_judges)] {
        std::fs::write(Path::new(&args[3]).join(file), message + "\n").unwrap();
    }
    std::process::exit(43);
}

/// The team reads a fault, so it quotes neither the test nor the output, which could carry the test.
fn play(n: u64, start: u64, speed: u64) -> Result<(), String> {
    send(&n.to_string());
    let (mut calls, mut now) = (0, 0);
    loop {
        match &read_word()[..] {
            b"!" => break,
            b"?" if calls == MAX_CALLS => return Err(format!("more than {MAX_CALLS} calls")),
            b"?" => calls += 1,
            b"" => return Err("your output ended before `! p v`".to_owned()),
            _ => return Err("expected `? t x` or `! p v`".to_owned()),
        }
        let time = read_number(1..=MAX_TIME).ok_or("t must be an integer from 1 to 10^9")?;
        let place = read_number(0..=MAX_PLACE).ok_or("x must be an integer from 0 to 10^18")?;
        if time <= now {
            return Err("each call must be later than the one before".to_owned());
        }
        now = time;
        send(if start + speed * time >= place { "yes" } else { "no" });
    }
    let read_value = || read_number(1..=n).ok_or("p and v must be integers from 1 to n");
    if (read_value()?, read_value()?) != (start, speed) {
        return Err("that is not the raft's start and speed".to_owned());
    }
    Ok(())
}

fn read_word() -> Vec<u8> {
    let bytes = std::io::stdin().lock().bytes().map_while(Result::ok);
    let rest = bytes.skip_while(u8::is_ascii_whitespace);
    rest.take_while(|byte| !byte.is_ascii_whitespace()).take(MAX_WORD + 1).collect()
}

fn read_number(range: RangeInclusive<u64>) -> Option<u64> {
    let word = String::from_utf8(read_word()).ok().filter(|word| word.len() <= MAX_WORD)?;
    word.parse().ok().filter(|number| range.contains(number))
}

/// If the solution has gone, the next read says so.
fn send(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
