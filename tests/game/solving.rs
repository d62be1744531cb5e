//! `solve` against the published values of well-known games.

use serde_json::json;

use super::{RING, TAKE, bot_game, column, game, solve};
use crate::harness::Workspace;

#[test]
fn it_gives_outcomes_moves_and_lengths_at_any_depth() {
    let found = solve(&bot_game(TAKE, &["5"]), &["game", "4", "7", "30000"])["positions"].take();
    assert_eq!(column(&found, "outcome"), json!(["loss", "win", "loss"]));
    assert_eq!(column(&found, "winning_moves"), json!([[], ["3"], []]));
    assert_eq!(column(&found, "length"), json!([2, 3, 15000]));
    assert_eq!(column(&found, "grundy"), json!([0, 3, 0]));
}

#[test]
fn endless_play_is_a_draw() {
    let found =
        solve(&bot_game(RING, &["c"]), &["game/rules.py", "a", "b", "c"])["positions"].take();
    assert_eq!(column(&found, "outcome"), json!(["draw", "draw", "win"]));
    assert_eq!(column(&found, "drawing_moves"), json!([["on"], ["back"], null]));
    assert_eq!(column(&found, "grundy"), json!([null, null, 1]));
}

#[test]
fn kayles_repeats_from_71_with_fourteen_exceptions() {
    let workspace = Workspace::new();
    let found = solve(&workspace, &["skittles", "--range", "0..200"]);
    assert_eq!(found["period"], json!({"from": 71, "length": 12}));
    assert_eq!(found["exceptions"], json!([0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70]));
    let plot = ["solve", "skittles", "--range", "0..200", "--plot", "plot.svg"];
    workspace.run(&plot).exits(0).says("every 12 from 71: seen up to 200, and not proved");
    assert_eq!(workspace.read("plot.svg").matches("fill=\"none\"").count(), 14);
}

#[test]
fn wythoffs_losses_lie_on_two_rays() {
    let found = solve(&Workspace::new(), &["corner-queen", "--range", "0..20", "--range", "0..20"]);
    let lost = found["positions"].as_array().unwrap().iter().filter(|it| it["outcome"] == "loss");
    let lost: Vec<_> = lost.map(|it| it["position"].as_str().unwrap()).collect();
    let rays = "0 0,1 2,2 1,3 5,4 7,5 3,6 10,7 4,8 13,9 15,10 6,11 18,12 20,13 8,15 9,18 11,20 12";
    assert_eq!((lost.join(","), &found["periods"]), (rays.into(), &json!([null, null])));
}

#[test]
fn past_a_limit_it_says_how_far_it_got() {
    let workspace = bot_game("{'moves': {'up': str(int(p) + 1)}}", &["0"]);
    let limited = workspace.run(&["solve", "game", "0", "--limit", "500"]);
    limited.exits(1).says("its limit of 500 positions, with 0 of them");
    workspace.run(&["solve", "game", "0", "--memory", "64KiB"]).exits(1).says("limit of memory");
    workspace.run(&["solve", "game", "--range", "0..9999999999"]).exits(2).says("the limit is");
}

#[test]
fn what_took_long_is_kept_until_the_rules_change() {
    // Its own text, so that no earlier run has left it in the cache.
    let slow = |mark| format!("(time.sleep(0.001), {mark:?}, {TAKE})[2]");
    let here = Workspace::new();
    let searched = |folder| {
        solve(&bot_game(&slow(here.path(folder)), &["5"]), &["game", "60"])["searched"].take()
    };
    assert_eq!([searched("a"), searched("a"), searched("b")], [61, 1, 61]);
}

#[test]
fn the_solver_answers_where_there_is_no_reference() {
    let spec = "game: {rules: rules.py, answers: {win: 'take {move}', loss: none}}\ninput: 'n: int(1, 40)'";
    let workspace = game(TAKE, &format!("{spec}\ntests: [{{input: 4}}, {{input: 7}}]"));
    let says =
        |modulus| format!("n = int(input()) % {modulus}\nprint(f'take {{n}}' if n else 'none')");
    workspace.write("right.py", says(4)).write("wrong.py", says(3));
    workspace.run(&["judge", "game", "right.py"]).exits(0);
    workspace.run(&["judge", "game", "wrong.py"]).exits(1).says("none");
    workspace.write(
        "game/spec.yaml",
        format!("title: A\n{spec}\nsamples: [{{input: 5, output: none}}]"),
    );
    workspace.run(&["judge", "game", "right.py"]).exits(2).says("disagrees with the solver");
}

#[test]
fn verify_holds_the_reference_to_the_solver_beyond_the_tests() {
    let spec = "game: {rules: rules.py, answers: {win: 1, loss: 0}}\nreference: solve.py\ntests: [{input: 9}]";
    let workspace = game(TAKE, spec);
    workspace.write("game/solve.py", "n = int(input())\nprint(int(n % 4 > 0 and n != 6))");
    let differs = "on `6`, the reference says `0` and the solver `1`";
    workspace.run(&["verify", "game"]).exits(0).says(differs);
    workspace.write("game/spec.yaml", format!("title: A\n{spec}\ninput: 'n: int(1, 9)'"));
    workspace.run(&["verify", "game"]).exits(1).says(differs);
    workspace.write("game/spec.yaml", format!("title: A\n{spec}\ninput: 'n: int(7, 9)'"));
    workspace.run(&["verify", "game"]).exits(0).says("agree with the solver on 3 small positions");
}
