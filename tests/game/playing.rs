//! `play`.

use super::{TAKE, bot, bot_game};
use crate::harness::{Finished, Workspace};

fn play(workspace: &Workspace, args: &[&str], typed: &str) -> Finished {
    Finished::of(workspace.command(&[&["play"], args].concat()), typed)
}

#[test]
fn the_review_marks_the_move_that_lost_and_forgets_what_was_undone() {
    let played = play(&Workspace::new(), &["nim", "7"], "undo\nhint\n9\n1\nundo\n2\n1\n");
    played.exits(0).says("no move yet").says("`3` wins in 3 moves").says("`9` is no move here");
    played.says("  ooooooo\n").says("moves    1, 2, 3").says("You lose.");
    let marked: Vec<_> = played.stdout.lines().filter(|line| line.contains('←')).collect();
    let words = marked.iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    assert_eq!(
        words.collect::<Vec<_>>(),
        ["1 7 you 2 ← throws away the win; `3` would have kept it"]
    );
}

#[test]
fn a_bot_may_move_first_and_may_forfeit() {
    let workspace = bot_game(TAKE, &["6"]);
    workspace.write("one.py", bot("1")).write("cheat.py", bot("p"));
    let against = |bot| play(&workspace, &["game", "--second", "--against", bot], "1\n3\n");
    against("one.py").exits(0).says("You win.").says("You made no mistake.");
    against("cheat.py").exits(0).says("cheat.py forfeits: `6` is an illegal move");
}

#[test]
fn a_large_game_is_played_against_its_own_opponent() {
    let played = play(&Workspace::new(), &["sushi-belt", "--limit", "200"], "hint\n1\n");
    played.exits(0).says("too large to solve").says("careful.rs plays").says("You left the game.");
}
