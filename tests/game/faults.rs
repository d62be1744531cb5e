//! Broken rules and wrong specs are named, and blame no solution.

use super::{TAKE, bot, bot_game, game};

#[test]
fn broken_rules_are_named_with_the_position() {
    for (fault, said) in [
        ("1 // 0", "exited with status 1: ZeroDivisionError"),
        ("sys.exit()", "ended with no reply"),
        ("'oops'", "printed `\"oops\"`: expected `{`"),
        ("{'moves': {str(random.random()): '0'}}", "gave two different answers"),
        ("{'sum': ['2', '2']}", "gave a sum whose part `2` has no Grundy value"),
    ] {
        let workspace = bot_game(&format!("{fault} if p == '2' else {TAKE}"), &["9"]);
        workspace.write("bot.py", bot("int(p) % 4"));
        for command in [["solve", "game", "9"], ["judge", "game", "bot.py"]] {
            let finished = workspace.run(&command);
            let all = format!("{}{}", finished.exits(2).stdout, finished.stderr);
            let all = all.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(
                all.contains(&format!("on the position `2`, the rules program rules.py {said}")),
                "{all}"
            );
        }
    }
}

#[test]
fn rules_that_hang_are_named_with_the_position() {
    let workspace = bot_game(&format!("time.sleep(999) if p == '2' else {TAKE}"), &["9"]);
    workspace
        .run(&["solve", "game"])
        .exits(2)
        .says("`2`, the rules program rules.py gave no reply");
}

#[test]
fn keys_that_would_be_ignored_are_refused() {
    let answers = "answers: {win: 1, loss: 0}";
    for (spec, said) in [
        ("game: {rules: absent.py}".into(), "there is no file `absent.py`"),
        ("game: {rules: rules.py}\nchecker: exact".into(), "`checker` does not go with"),
        ("game: {rules: rules.py}\nsamples: [{input: 1, output: 1}]".into(), "has no `output`"),
        ("game: {rules: rules.py, may_draw: true}".into(), "the solver says which"),
        (format!("game: {{rules: rules.py, {answers}, opponents: [rules.py]}}"), "only a bot has"),
        (format!("game: {{rules: rules.py, {answers}, input: x}}"), "holds no position"),
        (format!("game: {{rules: rules.py, {answers}, positions: ['9..1']}}"), "write 1..9"),
    ] {
        let workspace = game(TAKE, &format!("{spec}\ntests: [{{input: 5}}]"));
        workspace.run(&["show", "game"]).exits(2).says(said).says("spec.yaml:");
    }
}

#[test]
fn what_cannot_take_a_game_says_so() {
    let workspace = bot_game(TAKE, &["5"]);
    workspace.run(&["export", "game", "package"]).exits(2).says("are bots");
    workspace.run(&["solve", "knitting", "1"]).exits(2).says("knitting has no rules");
    let large = game(TAKE, "game: {rules: rules.py, limit: 10}\ntests: [{input: 987654}]");
    large
        .write("bot.py", bot("1"))
        .run(&["judge", "game", "bot.py"])
        .exits(2)
        .says("too large to solve");
}
