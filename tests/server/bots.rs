//! Bots on a worker, and their games in a browser.

use super::support::*;
use crate::harness::Workspace;

#[test]
fn a_worker_judges_bots_and_their_owner_sees_only_a_samples_game() {
    let workspace = workspace_with(PLAIN);
    let rules = "import json, sys\nfor n in map(int, sys.stdin):\n    \
        print(json.dumps({'moves': {k: n - k for k in (1, 2, 3) if k <= n}}), flush=True)";
    let spec =
        "title: Heap\ngame: {rules: rules.py}\nsamples: [{input: 7}]\ntests: [{input: 4321}]";
    workspace.write("problems/double/spec.yaml", spec).write("problems/double/rules.py", rules);
    let contest = TestContest::at(workspace, &["--no-worker"]);
    let (_, ada) = (contest.start(), contest.join("Ada"));
    std::fs::remove_dir_all(contest.workspace.path("problems")).unwrap();
    let _worker = contest.worker(contest.told("database"), "python", "cache");
    let shown = |choice: &str, verdict| {
        let bot =
            format!("import sys\nfor n in map(int, sys.stdin):\n    print({choice}, flush=True)");
        ada.page(&format!("/submissions/{}", ada.judged("double", &bot, verdict)))
    };
    shown("n % 4", "AC");
    assert!(shown("1", "WA").contains("throws away the win"));
    assert!(!shown("n % 4 if n < 9 else 2", "WA").contains("throws away"));
}

#[test]
fn a_tournaments_page_steps_through_a_game() {
    let Some(chrome) = Chrome::start() else { return };
    let workspace = Workspace::new();
    workspace.run(&["arena", "hedges", "greedy", "wanderer", "--replays", "games.html"]).exits(0);
    let window = chrome.window();
    window.go(&format!("file://{}", workspace.path("games.html").display())).click_on("summary");
    window.sees(".replay", "Move 1: greedy plays").click_on("[data-by='1']");
    window.sees(".replay", "Move 2: wanderer plays").press("\u{e014}");
    assert!(!window.sees(".replay", "Move 3: greedy plays").text(".replay").contains("Move 2"));
}
