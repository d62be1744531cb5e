//! Both players of `grab-bag-duel`, each against the brute force.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::grab_bag::{Game, RULES};
use super::{SeededRng, compile};
use crate::harness::{Finished, Workspace};

struct Player(Child, BufReader<ChildStdout>);

impl Player {
    fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn tell(&mut self, line: impl std::fmt::Display) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line
    }

    fn moves_in(&mut self, game: &Game) -> Game {
        let seed = self.line().trim().parse().unwrap();
        assert!(game.legal().contains(&seed), "{seed} in {game:?}");
        game.after(seed)
    }

    /// Its exit status, once it has shown that it has no more to say.
    fn finish(mut self) -> Option<i32> {
        assert_eq!(self.line(), "");
        self.0.wait().unwrap().code()
    }
}

#[test]
fn the_reference_beats_every_reply() {
    let reference = compile("grab-bag-duel", "reference");
    for (n, rules) in (5..=100).filter(|&n| n != 6).flat_map(|n| RULES.map(|rules| (n, rules))) {
        // Each is a list of B's first replies.
        let mut untried: Vec<Vec<i32>> = vec![Vec::new()];
        while let Some(mut replies) = untried.pop() {
            let (mut a, mut game) = (Player::start(Command::new(&reference)), Game::new(n, rules));
            a.tell(format!("{n} {rules}"));
            while let [first, others @ ..] = &game.legal()[..] {
                if game.mover() == 0 {
                    game = a.moves_in(&game);
                    continue;
                }
                if game.seeds.len() / 2 == replies.len() {
                    untried.extend(others.iter().map(|&other| [&replies[..], &[other]].concat()));
                    replies.push(*first);
                }
                let reply = replies[game.seeds.len() / 2];
                a.tell(reply);
                game = game.after(reply);
            }
            assert_eq!((game.result(0), a.finish()), (Ordering::Greater, Some(0)), "{game:?}");
        }
    }
}

#[test]
fn the_interactor_plays_perfectly_and_gives_details_only_to_the_jury() {
    let (interactor, workspace) = (compile("grab-bag-duel", "play"), Workspace::new());
    let against = |input: &str| {
        let mut command = Command::new(&interactor);
        command.args(["input", "input", "."]).current_dir(workspace.write("input", input).path(""));
        command
    };
    plays_perfectly(against);
    tells_the_team_no_number(against, &workspace);
    for (input, seeds, code, message) in [
        ("5 standard", "5 3\n\n1\n", 42, "you won by 3 numbers to 2"),
        ("5 standard", "5\n", 43, "move 3: expected a seed, but your output ended"),
        ("5 standard", "five\n", 43, "move 1: expected a seed from -5 to 5, got \"five\""),
        ("5 signed", "-2147483648\n", 43, "move 1: expected a seed from -5 to 5"),
        ("5 standard", "-1\n", 43, "move 1: the first seed may not be negative"),
        ("5 standard", "5\n5\n", 43, "move 3: the seed 5 grabs nothing; the bag holds 1-4"),
        ("9 signed", "-9\n", 43, "you lost: move 1 left B no legal move"),
    ] {
        Finished::of(against(input), seeds).exits(code);
        let said = workspace.read("judgemessage.txt");
        assert!(said.starts_with(message), "{said}");
    }
}

/// A message with no digit in it cannot give away n, nor a count that follows from n.
fn tells_the_team_no_number(against: impl Fn(&str) -> Command, workspace: &Workspace) {
    for (input, seeds, message) in [
        ("5 standard", "5 3 1", "you won"),
        ("90 standard", "90", "expected a seed, but your output ended"),
        ("90 standard", "n=90", "expected a seed from -n to n"),
        ("90 standard", "1000", "expected a seed from -n to n"),
        ("90 standard", "-1", "a seed is negative where the rules forbid it"),
        ("90 standard", "90 90", "a seed grabs nothing"),
        ("90 signed", "-90", "you lost: you left B no legal move"),
    ] {
        Finished::of(against(input), seeds);
        assert_eq!(workspace.read("teammessage.txt").trim(), message);
    }
    let (mut rng, mut messages) = (SeededRng::new(), BTreeSet::new());
    for (n, rules) in (5..=8).flat_map(|n| RULES.map(|rules| (n, rules))).cycle().take(80) {
        let (mut b, mut game) =
            (Player::start(against(&format!("{n} {rules}"))), Game::new(n, rules));
        b.line();
        while let Some(seed) = rng.pick(&game.legal()) {
            game = if game.mover() == 0 {
                b.tell(seed);
                game.after(seed)
            } else {
                b.moves_in(&game)
            };
        }
        b.finish();
        messages.insert(workspace.read("teammessage.txt"));
    }
    assert!(messages.contains("you lost: B grabbed more numbers\n"), "{messages:?}");
    assert!(messages.contains("you drew, but you must win\n"), "{messages:?}");
    assert!(!messages.iter().any(|message| message.contains(char::is_numeric)), "{messages:?}");
}

/// No move of B's may be worse than its best, whatever A does.
fn plays_perfectly(against: impl Fn(&str) -> Command) {
    let mut rng = SeededRng::new();
    for (n, rules) in [5, 7, 8].into_iter().flat_map(|n| RULES.map(|rules| (n, rules))) {
        for opening in Game::new(n, rules).legal() {
            let mut b = Player::start(against(&format!("{n} {rules}\n")));
            assert_eq!(b.line(), format!("{n} {rules}\n"));
            let mut game = Game::new(n, rules);
            while let Some(seed) = rng.pick(&game.legal()) {
                if game.mover() == 0 {
                    let seed = if game.seeds.is_empty() { opening } else { seed };
                    b.tell(seed);
                    game = game.after(seed);
                } else {
                    let best = game.value();
                    game = b.moves_in(&game);
                    assert_eq!(game.value(), best, "{game:?}");
                }
            }
            let code = if game.result(0) == Ordering::Greater { 42 } else { 43 };
            assert_eq!(b.finish(), Some(code), "{game:?}");
        }
    }
}

#[test]
fn a_person_sees_each_move_explained() {
    let played = Finished::of(Workspace::new().command(&["run", "grab-bag-duel"]), "5\n3\n1\n");
    played.exits(0).says("\n0\nB plays 0 and grabs 5. A has 0, B has 1. In the bag: 1-4\n");
    played.says("you won by 3 numbers to 2");
}
