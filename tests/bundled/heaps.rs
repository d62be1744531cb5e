//! The checker of `many-heaps` and the interactor of `moore-duel`: what they accept, and whom they
//! tell what.

use std::path::Path;
use std::process::Command;

use super::compile;
use crate::harness::{Finished, Workspace};

/// The jury's message if `program` rejects `output`. The team's may hold no number of the test.
fn rejection(program: &Path, input: &str, output: &str) -> Option<String> {
    let (workspace, mut command) = (Workspace::new(), Command::new(program));
    command.args(["input", "input", "."]).current_dir(workspace.write("input", input).path(""));
    let finished = Finished::of(command, output);
    if finished.code == Some(42) {
        return None;
    }
    finished.exits(43);
    let team = workspace.read("teammessage.txt");
    assert!(team.len() > 1 && !team.contains(char::is_numeric), "{team}");
    Some(workspace.read("judgemessage.txt"))
}

#[test]
fn many_heaps_accepts_every_winning_move_and_nothing_else() {
    let checker = compile("many-heaps", "check");
    let moves = (0..=4).flat_map(|heap| (-1..=4).map(move |take| format!("{heap} {take}")));
    let others = ["lose", "", "1 1 1", "1 18446744073709551617"].map(str::to_owned);
    let accepted = |input: &str| -> Vec<String> {
        let outputs = moves.clone().chain(others.clone());
        outputs.filter(|output| rejection(&checker, input, output).is_none()).collect()
    };
    assert_eq!(accepted("3\n2 3 2\n"), ["1 1", "2 3", "3 1"]);
    assert_eq!(accepted("3\n1 2 3\n"), ["lose"]);
}

#[test]
fn moore_duel_names_each_fault() {
    let interactor = compile("moore-duel", "play");
    assert_eq!(rejection(&interactor, "3 2\n1 3 1\n", "First\n1 1 1\n0 0 0\n"), None);
    for (output, message) in [
        ("start", "expected `first` or `second`, got \"start\""),
        ("second", "you chose to move second, and the judge can then force a win"),
        ("first 1 1", "your output ended before the game did"),
        ("first 1 1 1", "your output ended before the game did"),
        ("first 1 4 1", "expected the size of heap 2, from 0 to 3, got \"4\""),
        ("first -1 3 1", "expected the size of heap 1, from 0 to 1, got \"-1\""),
        ("first 1 3 1", "a move takes no stones: from 1 3 1 to 1 3 1"),
        ("first 0 0 0", "a move takes from too many heaps: from 1 3 1 to 0 0 0"),
        ("first 1 0 1", "a move lets the judge force a win: from 1 3 1 to 1 0 1"),
    ] {
        assert_eq!(rejection(&interactor, "3 2\n1 3 1\n", output), Some(format!("{message}\n")));
    }
}
