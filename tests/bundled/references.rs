//! The reference of `grab-bag-referee` against a brute force. `verify` holds the games to their rules.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use super::grab_bag::{Game, RULES, outcome};
use super::{SeededRng, compile};
use crate::harness::Finished;

fn answer(program: &Path, input: &str) -> String {
    Finished::of(Command::new(program), input).exits(0).stdout.trim().to_owned()
}

#[test]
fn grab_bag_referee() {
    let (reference, mut rng) = (compile("grab-bag-referee", "reference"), SeededRng::new());
    let mut endings = BTreeSet::new();
    for round in 0..600 {
        let (n, rules) = (1 + rng.below(12) as i32, RULES[round % 2]);
        let mut game = Game::new(n, rules);
        let (ending, expected) = loop {
            let legal = game.legal();
            if !game.seeds.is_empty() && rng.below(if legal.is_empty() { 2 } else { 30 }) == 0 {
                let ending = if legal.is_empty() { outcome(game.result(0)) } else { "unfinished" };
                let expected = format!("{} {} {ending}", game.count(0), game.count(1));
                break (if game.is_blocked() { "blocked" } else { ending }, expected);
            }
            let wild = rng.below(2 * n as usize + 5) as i32 - n - 2;
            let seed = rng.pick(&legal).filter(|_| rng.below(12) > 0).unwrap_or(wild);
            let grabs = game.grabs(seed).next().is_some();
            game = game.after(seed);
            if !legal.contains(&seed) {
                let ending = if grabs { "out of range" } else { "idle" };
                break (ending, format!("illegal {}", game.seeds.len()));
            }
        };
        let seeds: Vec<_> = game.seeds.iter().map(i32::to_string).collect();
        let input = format!("{n} {rules}\n{}\n{}\n", seeds.len(), seeds.join(" "));
        assert_eq!(answer(&reference, &input), expected, "{input}");
        endings.insert(ending);
    }
    assert_eq!(endings.len(), 7, "the games reached only {endings:?}");
}
