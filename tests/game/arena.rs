//! `arena`.

use serde_json::{Value, json};

use super::{RING, TAKE, bot, bot_game, column};
use crate::harness::Workspace;

fn arena(workspace: &Workspace, args: &[&str]) -> Value {
    workspace.run(&[&["arena", "game", "--format", "json"], args].concat()).exits(0).json()
}

#[test]
fn every_pair_plays_every_test_from_both_sides_and_a_fault_loses_one_game() {
    let workspace = bot_game(TAKE, &["5", "10", "23"]);
    workspace.write("perfect.py", bot("int(p) % 4 or 1")).write("unparsed.py", "print(");
    workspace.write("frail.py", bot("1 // 0 if p == '23' else int(p) % 4 or 1"));
    let found = arena(&workspace, &["unparsed.py", "frail.py", "perfect.py"]);
    assert_eq!(column(&found["bots"], "name"), json!(["perfect.py", "frail.py", "unparsed.py"]));
    assert_eq!(column(&found["bots"], "wins"), json!([10, 8, 0]));
    assert_eq!(column(&found["bots"], "forfeits"), json!([0, 1, 12]));
    assert_eq!(found["undecided"], json!([["perfect.py", "frail.py"]]));
    let ratings: Vec<f64> = serde_json::from_value(column(&found["bots"], "rating")).unwrap();
    assert!(ratings.is_sorted_by(|a, b| a > b), "{ratings:?}");
}

#[test]
fn a_seed_repeats_a_tournament_with_any_number_of_jobs() {
    let workspace = bot_game(TAKE, &["60"]);
    workspace.write("chance.py", bot("random.randint(1, min(3, int(p)))"));
    let games = |seed, jobs| {
        let args = [
            "chance.py",
            "chance.py",
            "--rounds",
            "4",
            "--opening",
            "2",
            "--seed",
            seed,
            "-j",
            jobs,
        ];
        arena(&workspace, &args)["games"].take()
    };
    assert_eq!(games("1", "1"), games("1", "2"));
    assert_ne!(games("1", "1"), games("2", "1"));
}

#[test]
fn endless_games_are_drawn() {
    let workspace = bot_game(RING, &["a"]);
    let found = arena(
        workspace.write("bot.py", bot("'on' if p == 'a' else 'back'")),
        &["bot.py", "bot.py"],
    );
    assert_eq!(column(&found["bots"], "draws"), json!([2, 2]));
    let counts = super::game(
        "{'moves': {'up': p + '1'}}",
        "game: {rules: rules.py, max_moves: 9}\ntests: [{input: 1}]",
    );
    let found = arena(counts.write("bot.py", bot("'up'")), &["bot.py", "bot.py"]);
    assert_eq!(column(&found["games"], "moves"), json!([9, 9]));
}

#[test]
fn what_rules_and_bots_say_stays_text_in_the_replays() {
    let workspace = bot_game(&format!("{TAKE} | {{'picture': '<b>\\x1b[2J'}}"), &["5"]);
    workspace.write("one.py", bot("1")).write("<i>.py", bot("'</script>\\x1b[2J'"));
    let finished = workspace.run(&["arena", "game", "one.py", "<i>.py", "--replays", "games.html"]);
    let page = workspace.read("games.html");
    assert!(!finished.exits(0).stdout.contains('\x1b') && !page.contains(['\x1b']));
    assert_eq!([page.matches("</script>").count(), page.matches("<i>").count()], [1, 0]);
    assert!(page.contains("&lt;b&gt;\\x1b[2J"));
    workspace.run(&["arena", "game", "one.py", "<i>.py", "--replays", "one.py"]).exits(2);
}

#[test]
fn a_class_plays_under_its_students_names() {
    let workspace = bot_game(TAKE, &["7"]);
    workspace.write("class/Ann Lee_101_assignsubmission_file/game.py", bot("1"));
    workspace.write("class/Bob Roy_102_assignsubmission_file/game.py", bot("int(p) % 4 or 1"));
    assert_eq!(
        column(&arena(&workspace, &["class"])["bots"], "name"),
        json!(["Bob Roy", "Ann Lee"])
    );
}
