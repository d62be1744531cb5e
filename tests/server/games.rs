//! Playing a game on its page, and a tournament of bots.

use serde_json::json;

use super::support::*;
use crate::harness::have;

/// Take one or two stones. Whoever takes the last wins.
const RULES: &str = "import json, sys
for line in sys.stdin:
    n = int(line)
    print(json.dumps({'moves': {str(k): str(n - k) for k in (1, 2) if k <= n}}), flush=True)
";
const SPEC: &str =
    "title: Twice or Once\ngame: {rules: rules.py}\nsamples: [{input: 5}]\ntests: [{input: 44}]\n";
const BEST: &str = "import sys\nfor line in sys.stdin: print(int(line) % 3 or 1, flush=True)\n";
const TIMID: &str = "import sys\nfor line in sys.stdin: print(1, flush=True)\n";

#[test]
fn a_person_plays_a_game_and_bots_climb_a_ladder() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let workspace =
        workspace_with("name: Club\nduration: 1h\ntournament: true\nproblems: [double]\n");
    workspace.write("problems/double/spec.yaml", SPEC).write("problems/double/rules.py", RULES);
    let mut contest = TestContest::at(workspace, &["--no-worker"]);
    let _worker = contest.worker(contest.told("database"), "python", "cache");
    let (organiser, bob, ada) = (contest.start(), contest.join("Bob"), chrome.window());
    ada.join(contest.told("url"), &contest, "Ada").click("ATwice").click("Play it");
    ada.click_on("button[value='2']").sees("#play", "The computer played");
    let last = ada.text("#position");
    ada.click_on(&format!("button[value='{last}']")).sees("#play", "You win.");
    ada.click("Move second").sees("#play", "The computer played 2");
    bob.get("/problems/double/play?move=7").says("There is no move");

    ada.click("ATwice")
        .fill("#typed", TIMID)
        .click("Submit")
        .sees(".replay", "throws away the win");
    ada.click_on("[data-by='1']").sees(".replay", "Move 2").click("Ladder");
    bob.judged("double", BEST, "AC");
    bob.judged("double", "(", "CE");
    ada.sees(".ladder", "1 Bob 100.0% 4 0 0").sees(".matches", "Bob 0 0 4").click("Replay");
    ada.sees("#replays", "2 games from hidden tests").sees(".replay", "Move 1: Ada plays 1");
    let scores = |person: &Person| {
        let rows = person.json(&format!("{API}/scoreboard"))["rows"].take();
        json!([rows[0]["score"]["score"], rows[1]["score"]["score"]])
    };
    assert_eq!(scores(&bob), json!([100, 0]));
    bob.get("/ladder/1/2").lacks("<code>44");

    // A bot that comes during the freeze moves only the organiser's standings.
    contest.freeze_from_now();
    let [organiser, bob] = [organiser, bob].map(|it| it.at(&contest));
    bob.judged("double", TIMID, "WA");
    eventually("the new match is played", || scores(&organiser) == json!([50, 50]));
    assert_eq!(scores(&bob), json!([100, 0]));
    bob.get("/ladder/1/4").is(404);
    organiser.act("/organiser/end", &[]);
    organiser.act("/organiser/reveal", &[]);
    assert_eq!(scores(&bob), json!([50, 50]));
    bob.get("/ladder/1/4").says("<code>44");
}

#[test]
fn a_tournament_needs_a_game() {
    let workspace = workspace_with(&format!("{PLAIN}tournament: true"));
    let serve = ["serve", "contest.yaml", "--listen", "127.0.0.1:0", "--no-worker"];
    workspace.run(&serve).exits(2).says("no problem that takes bots");
}
