//! Accepts any move that makes the nim-sum 0.

use std::io::Read;
use std::path::Path;

/// Why an output is rejected. The team's message is fixed text, so it tells nothing of a hidden test.
struct Fault {
    team: &'static str,
    jury: String,
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let input = std::fs::read_to_string(&args[1]).unwrap();
    let heaps: Vec<u64> =
        input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let mut output = Vec::new();
    std::io::stdin().read_to_end(&mut output).unwrap();
    if let Err(Fault { team, jury }) = check(&heaps, &String::from_utf8_lossy(&output)) {
        for (file, message) in [("judgemessage.txt", jury.as_str()), ("teammessage.txt", team)] {
            std::fs::write(Path::new(&args[3]).join(file), format!("{message}\n")).unwrap();
        }
        std::process::exit(43);
    }
    std::process::exit(42);
}

fn check(heaps: &[u64], output: &str) -> Result<(), Fault> {
    let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    let words: Vec<&str> = output.split_ascii_whitespace().take(3).collect();
    let team = match words[..] {
        [heap, take] => return check_move(heaps, sum, heap, take),
        [word] if word.eq_ignore_ascii_case("lose") && sum == 0 => return Ok(()),
        [word] if word.eq_ignore_ascii_case("lose") => "got `lose`, but a move wins",
        _ => "expected a heap and a number of stones, or `lose`",
    };
    Err(Fault { team, jury: team.to_owned() })
}

fn check_move(heaps: &[u64], sum: u64, heap: &str, take: &str) -> Result<(), Fault> {
    let heap = number(heap, "a heap", heaps.len() as u64)?;
    let stones = heaps[heap as usize - 1];
    let take = number(take, "a number of stones", stones)?;
    if sum ^ stones ^ (stones - take) != 0 {
        let jury = format!("after you take {take} from heap {heap}, your opponent can win");
        return Err(Fault { team: "after your move, your opponent can win", jury });
    }
    Ok(())
}

fn number(word: &str, what: &str, most: u64) -> Result<u64, Fault> {
    word.parse().ok().filter(|number| (1..=most).contains(number)).ok_or_else(|| Fault {
        team: "your move is not legal",
        jury: format!("expected {what} from 1 to {most}, got `{word:.30}`"),
    })
}
