//! The interactor, which plays B. A commentary goes to standard error, for a person who plays A.

mod game;
mod search;

use std::io::{Read, Write};
use std::path::Path;

use game::{Game, Numbers};

/// What is said of a game. The team's message is fixed text, since even a count of moves or of
/// numbers would tell it a hidden test's n.
struct Messages {
    team: &'static str,
    jury: String,
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let input = std::fs::read_to_string(&args[1]).unwrap();
    send(input.trim());
    let (code, Messages { team, jury }) = match play(Game::parse(&input)) {
        Ok(messages) => (42, messages),
        Err(messages) => (43, messages),
    };
    for (file, message) in [("judgemessage.txt", jury.as_str()), ("teammessage.txt", team)] {
        std::fs::write(Path::new(&args[3]).join(file), format!("{message}\n")).unwrap();
    }
    std::process::exit(code);
}

/// How the game ended, as `Ok` if A won.
fn play(mut game: Game) -> Result<Messages, Messages> {
    let mut counts = [0; 2];
    while !game.legal_seeds().is_empty() {
        let turn = game.moves % 2;
        let seed = match turn {
            0 => read_seed(&game)?,
            _ => search::best_seed(&game),
        };
        if turn == 1 {
            send(&seed.to_string());
        }
        let grabbed = game.grabs(seed);
        counts[turn] += grabbed.count_ones();
        game = game.after(seed);
        let (player, [a, b]) = (["A", "B"][turn], counts);
        let (grabbed, bag) = (listed(grabbed), listed(game.bag));
        eprintln!(
            "{player} plays {seed} and grabs {grabbed}. A has {a}, B has {b}. In the bag: {bag}"
        );
    }
    let (won, team, jury) = match (game.bag, game.moves % 2, counts) {
        (1.., 0, _) => (true, "you won", "you won: B left you no legal move".to_owned()),
        (1.., ..) => {
            let jury = format!("you lost: move {} left B no legal move", game.moves);
            (false, "you lost: you left B no legal move", jury)
        }
        (_, _, [a, b]) if a > b => (true, "you won", format!("you won by {a} numbers to {b}")),
        (_, _, [a, b]) if a < b => {
            let jury = format!("you lost: you grabbed {a} numbers, and B {b}");
            (false, "you lost: B grabbed more numbers", jury)
        }
        (_, _, [a, _]) => {
            let jury = format!("you drew, with {a} numbers each, but you must win");
            (false, "you drew, but you must win", jury)
        }
    };
    if won { Ok(Messages { team, jury }) } else { Err(Messages { team, jury }) }
}

fn read_seed(game: &Game) -> Result<i32, Messages> {
    let bytes = std::io::stdin().lock().bytes().map_while(Result::ok);
    let word = bytes.skip_while(u8::is_ascii_whitespace).take(20);
    let word: Vec<u8> = word.take_while(|byte| !byte.is_ascii_whitespace()).collect();
    let (word, legal, n) = (String::from_utf8_lossy(&word), game.legal_seeds(), game.n);
    let (team, fault) = match word.parse::<i32>() {
        Ok(seed) if legal.contains(&seed) => return Ok(seed),
        Err(_) if word.is_empty() => {
            let ended = "expected a seed, but your output ended";
            (ended, ended.to_owned())
        }
        Ok(seed) if seed < 0 && seed >= -n && game.moves == 0 => (
            "a seed is negative where the rules forbid it",
            format!("the first seed may not be negative under the standard rules, but is {seed}"),
        ),
        Ok(seed) if (-n..=n).contains(&seed) && game.grabs(seed) == 0 => (
            "a seed grabs nothing",
            format!("the seed {seed} grabs nothing; the bag holds {}", listed(game.bag)),
        ),
        Ok(seed) if (-n..0).contains(&seed) => (
            "a seed is negative where the rules forbid it",
            format!("the seed {seed} is negative, though {} would grab a number", legal[0]),
        ),
        _ => (
            "expected a seed from -n to n",
            format!("expected a seed from -{n} to {n}, got {word:?}"),
        ),
    };
    Err(Messages { team, jury: format!("move {}: {fault}", game.moves + 1) })
}

/// A solution that has gone is found out by the next read.
fn send(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// As in `1-4, 7`.
fn listed(mut numbers: Numbers) -> String {
    let mut runs = Vec::new();
    while numbers != 0 {
        let first = numbers.trailing_zeros();
        let last = first + (numbers >> first).trailing_ones() - 1;
        runs.push(if first == last { first.to_string() } else { format!("{first}-{last}") });
        numbers = numbers >> (last + 1) << (last + 1);
    }
    if runs.is_empty() { "nothing".to_owned() } else { runs.join(", ") }
}
