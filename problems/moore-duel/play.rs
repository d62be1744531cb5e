//! The interactor. It moves only in lost positions, since it stops the game in any other.

use std::io::{Read, Write};
use std::path::Path;

/// Why a solution is rejected. The team's message is fixed text, so it tells nothing of a hidden test.
struct Fault {
    team: &'static str,
    jury: String,
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let input = std::fs::read_to_string(&args[1]).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    if let Err(Fault { team, jury }) = play(numbers[2..].to_vec(), numbers[1] as usize) {
        for (file, message) in [("judgemessage.txt", jury.as_str()), ("teammessage.txt", team)] {
            std::fs::write(Path::new(&args[3]).join(file), format!("{message}\n")).unwrap();
        }
        std::process::exit(43);
    }
    std::process::exit(42);
}

fn play(mut heaps: Vec<u64>, k: usize) -> Result<(), Fault> {
    send(&format!("{} {k}\n{}", heaps.len(), listed(&heaps)));
    let choice = read_word()?.to_ascii_lowercase();
    let mut judge_moves = choice == "second";
    if !judge_moves && choice != "first" {
        let jury = format!("expected `first` or `second`, got {choice:?}");
        return Err(Fault { team: "expected `first` or `second`", jury });
    }
    if judge_moves != is_lost(&heaps, k) {
        let jury = format!("you chose to move {choice}, and the judge can then force a win");
        return Err(Fault { team: "the judge can force a win after your choice of turn", jury });
    }
    // Seeded by the test, so that the same play always meets the same replies.
    let mut state = heaps.iter().sum::<u64>();
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) % bound
    };
    while heaps.iter().any(|&heap| heap > 0) {
        if judge_moves {
            make_move(&mut heaps, k, &mut below);
            send(&listed(&heaps));
        } else {
            heaps = read_move(&heaps, k)?;
        }
        judge_moves = !judge_moves;
    }
    Ok(())
}

fn is_lost(heaps: &[u64], k: usize) -> bool {
    let ones = |bit: u32| heaps.iter().filter(|&&heap| (heap >> bit) & 1 == 1).count();
    (0..u64::BITS).map(|bit| ones(bit) % (k + 1)).all(|remainder| remainder == 0)
}

/// One heap is at least halved, so ten heaps of 30 bits last for at most 300 of these moves.
/// A lost position has more than `k` heaps with stones in them.
fn make_move(heaps: &mut [u64], k: usize, below: &mut impl FnMut(u64) -> u64) {
    let mut unchosen: Vec<usize> = (0..heaps.len()).filter(|&at| heaps[at] > 0).collect();
    for chosen in 0..=below(k as u64) {
        let heap = &mut heaps[unchosen.swap_remove(below(unchosen.len() as u64) as usize)];
        *heap = if chosen == 0 { *heap / 2 - below(*heap / 4 + 1) } else { below(*heap) };
    }
}

fn read_move(before: &[u64], k: usize) -> Result<Vec<u64>, Fault> {
    let mut after = Vec::new();
    for (number, &heap) in (1..).zip(before) {
        let word = read_word()?;
        after.push(word.parse().ok().filter(|&left: &u64| left <= heap).ok_or_else(|| Fault {
            team: "expected a heap's size, no larger than it was",
            jury: format!("expected the size of heap {number}, from 0 to {heap}, got {word:?}"),
        })?);
    }
    let changed = before.iter().zip(&after).filter(|(before, after)| before != after).count();
    let team = match changed {
        0 => "a move takes no stones",
        _ if changed > k => "a move takes from too many heaps",
        _ if !is_lost(&after, k) => "a move lets the judge force a win",
        _ => return Ok(after),
    };
    Err(Fault { team, jury: format!("{team}: from {} to {}", listed(before), listed(&after)) })
}

fn read_word() -> Result<String, Fault> {
    let bytes = std::io::stdin().lock().bytes().map_while(Result::ok);
    let word = bytes.skip_while(u8::is_ascii_whitespace).take(20);
    let word: Vec<u8> = word.take_while(|byte| !byte.is_ascii_whitespace()).collect();
    if word.is_empty() {
        let team = "your output ended before the game did";
        return Err(Fault { team, jury: team.to_owned() });
    }
    Ok(String::from_utf8_lossy(&word).into_owned())
}

/// A solution that has gone is found out by the next read.
fn send(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn listed(heaps: &[u64]) -> String {
    heaps.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}
