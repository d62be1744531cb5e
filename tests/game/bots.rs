//! Bots as solutions.

use serde_json::json;

use super::{RING, TAKE, bot, bot_game, column, game};
use crate::harness::Workspace;

#[test]
fn a_failure_shows_the_game_and_the_move_that_lost_it() {
    let workspace = bot_game(TAKE, &["11", "8"]);
    workspace
        .write("perfect.py", bot("int(p) % 4 or 1"))
        .write("late.py", bot("3 if p == '11' else 1 + (int(p) % 4 == 1 and p != '1')"));
    workspace.run(&["judge", "game", "perfect.py"]).exits(0);
    let test = workspace.judge(&["game", "late.py"])["tests"][0].take();
    let record = &test["evidence"]["game"];
    let position: u32 = record["steps"][2]["position"].as_str().unwrap().parse().unwrap();
    let better = (position % 4).to_string();
    assert_eq!(
        record["mistake"],
        json!({"number": 3, "was": "win", "became": "loss", "better": [better]})
    );
    assert_eq!((&test["verdict"], &record["outcome"]), (&json!("WA"), &json!("loss")));
    workspace.run(&["judge", "game", "late.py"]).exits(1).says("← throws away the win");
}

#[test]
fn each_way_to_forfeit_has_its_verdict() {
    let workspace = game(
        TAKE,
        "game: {rules: rules.py}\nlimits: {time: 500ms, memory: 64MiB}\ntests: [{input: 8}]",
    );
    for (choice, verdict, said) in [
        ("9", "WA", "`9` is an illegal move in `8`, which allows `1`, `2` or `3`"),
        ("sys.exit()", "WA", "ended before the game did"),
        ("1 // 0", "RTE", "ZeroDivisionError"),
        ("sum(range(10**12))", "TLE", "CPU time"),
        ("time.sleep(999)", "TLE", "Flush the output"),
        ("len(b'x' * 10**9)", "MLE", "64 MiB"),
        ("'1' * 3 * 10**6", "OLE", "too long for a move"),
        ("'\\n 1 \\r'", "AC", ""),
    ] {
        // Filling memory can take long in a virtual machine.
        let limit: &[&str] = if verdict == "MLE" { &["--time-limit", "20s"] } else { &[] };
        workspace.write("bot.py", bot(choice));
        let result = workspace.judge(&[&["game", "bot.py"], limit].concat());
        assert!(
            result["verdict"] == verdict && result["message"].as_str().unwrap().contains(said),
            "{result:#}"
        );
    }
}

#[test]
fn the_solver_resists_longest() {
    let reply = "{'moves': {'s': {'go': 't'}, 't': {'short': '1', 'long': '5', 'middle': '3'}}[p] \
                 if p in 'st' else {'on': str(int(p) - 1)} if int(p) else {}}";
    let workspace = bot_game(reply, &["s"]);
    let result = workspace
        .write("bot.py", bot("{'s': 'go', '1': 'no'}.get(p, 'on')"))
        .judge(&["game", "bot.py"]);
    let steps = &result["tests"][0]["evidence"]["game"]["steps"];
    assert_eq!(column(steps, "position"), json!(["s", "t", "5", "4", "3", "2", "1"]));
}

#[test]
fn a_drawn_position_must_be_held_and_a_won_one_won() {
    let workspace = bot_game(RING, &["b"]);
    workspace.write("holds.py", bot("'back'")).write("leaves.py", bot("'out'"));
    workspace.run(&["judge", "game", "holds.py"]).exits(0);
    workspace.run(&["judge", "game", "leaves.py"]).exits(1).says("throws away the draw");
    let waits = bot_game(
        "{'moves': {'a': {'wait': 'b', 'win': 'c'}, 'b': {'back': 'a'}, 'c': {}}[p]}",
        &["a"],
    );
    waits
        .write("bot.py", bot("'wait'"))
        .run(&["judge", "game", "bot.py"])
        .exits(1)
        .says("had to win");
}

#[test]
fn a_bot_moves_in_one_part_of_a_sum() {
    let reply =
        "{'sum': p.split()} if ' ' in p else {'moves': {str(k): str(k) for k in range(int(p))}}";
    let workspace = bot_game(reply, &["3 4 5"]);
    let nim = "import sys\nfor line in sys.stdin:\n    heaps = [int(it) for it in line.split('+')]\n    \
               x = eval(line.replace('+', '^'))\n    heap = next(it for it in heaps if it ^ x < it)\n    \
               print(f'{heap}: {heap ^ x}' if len(heaps) > 1 else 0, flush=True)";
    workspace.write("nim.py", nim).run(&["judge", "game", "nim.py"]).exits(0);
}

#[test]
fn named_opponents_stand_in_for_the_solver() {
    let workspace = game(
        TAKE,
        "game: {rules: rules.py, opponents: [one.py, best.py], limit: 1}\ntests: [{input: 9}]",
    );
    workspace.write("game/one.py", bot("1")).write("game/best.py", bot("int(p) % 4 or 1"));
    workspace.run(&["judge", "game", "game/best.py"]).exits(0);
    workspace.run(&["judge", "game", "game/one.py"]).exits(1).says("it lost to best.py");
    workspace.write("game/one.py", bot("7"));
    workspace.run(&["judge", "game", "game/best.py"]).exits(2).says("the opponent one.py fails");
}

#[test]
fn a_class_is_graded_again_when_the_rules_change() {
    let workspace = bot_game(TAKE, &["7"]);
    workspace.write("class/ann.py", bot("int(p) % 4 or 1")).write("class/bob.py", bot("1"));
    let totals = || {
        column(
            &workspace.run(&["grade", "game", "class", "--format", "json"]).json()["students"],
            "total",
        )
    };
    assert_eq!(totals(), json!([100, 0]));
    workspace.write("game/rules.py", workspace.read("game/rules.py").replace("(1, 2, 3)", "(1,)"));
    assert_eq!(totals(), json!([0, 100]));
}

#[test]
fn a_new_game_is_sound() {
    for language in ["python", "rust"] {
        let workspace = Workspace::new();
        workspace.run(&["new", "heap", "--kind", "game", "--lang", language]).exits(0);
        workspace.run(&["verify", "heap"]).exits(0).says("5 won, 0 drawn and 0 lost");
    }
}

#[test]
fn stress_needs_no_brute_force_and_passes_over_what_is_too_large() {
    let wrong = "n % 4 + (n == 13)";
    for (answers, solution) in [
        ("", bot(&format!("(lambda n: {wrong})(int(p)) or 1"))),
        (", answers: {win: '{move}', loss: 0}", format!("n = int(input())\nprint({wrong})")),
    ] {
        let spec =
            format!("game: {{rules: rules.py, limit: 99{answers}}}\ninput: 'n: int(1, 10^9)'");
        let workspace = game(TAKE, &format!("{spec}\nsamples: [{{input: 5}}]"));
        workspace.write("wrong.py", &solution).write("right.py", solution.replace("13", "0"));
        let stress = |args: &[&str]| {
            workspace.run(&[&["stress", "game", "--seed", "1", "--for", "10m"], args].concat())
        };
        assert_eq!(stress(&["wrong.py", "--format", "json"]).exits(1).json()["input"], "13\n");
        stress(&["right.py", "--iterations", "10", "--where", "n <= 60"]).exits(0);
    }
}
