//! Each reference against a brute force that plays the game.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use super::grab_bag::{Game, RULES, outcome};
use super::{SeededRng, brute_force, compile};
use crate::harness::{Finished, Workspace, repo};

fn answer(program: &Path, input: &str) -> String {
    Finished::of(Command::new(program), input).exits(0).stdout.trim().to_owned()
}

#[test]
fn nim() {
    let reference = compile("nim", "reference");
    for (n, wins) in brute_force::nim(100).iter().enumerate().skip(1) {
        assert_eq!(answer(&reference, &format!("{n}\n")), wins.to_string(), "{n}");
    }
}

#[test]
fn nim_function() {
    let mut spec = "title: Nim\nfunction: \"canWinNim(n: int) -> bool\"\ntests:\n".to_owned();
    for (n, wins) in brute_force::nim(40).iter().enumerate().skip(1) {
        spec += &format!("  - {{input: {n}, output: {wins}}}\n");
    }
    let reference = repo("problems/nim-function/reference.rs");
    let workspace = Workspace::new();
    workspace
        .write("played/spec.yaml", spec)
        .run(&["judge", "played", reference.to_str().unwrap()])
        .exits(0);
}

#[test]
fn sprouts() {
    let (reference, mut rng) = (compile("sprouts", "reference"), SeededRng::new());
    for n in 1..=20 {
        let winner = answer(&reference, &format!("{n}\n"));
        for _ in 0..20 {
            let last_mover = 2 - brute_force::sprouts(n, &mut rng) % 2;
            assert_eq!(winner, format!("player {last_mover}"), "{n}");
        }
    }
}

/// Larger bags are settled in `duel`, where A's strategy beats every reply.
#[test]
fn grab_bag() {
    let reference = compile("grab-bag", "reference");
    for (n, rules) in (1..=8).flat_map(|n| RULES.map(|rules| (n, rules))) {
        let input = format!("{n} {rules}\n");
        assert_eq!(answer(&reference, &input), outcome(Game::new(n, rules).value()), "{input}");
    }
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
