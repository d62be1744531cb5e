//! Failing inputs, found for a team after the end and for the organiser at any time.

use super::support::*;
use crate::harness::have;

/// Its tests miss a mistake on odd numbers, and its hidden test is no small input.
const WEAK: &str = "title: Twice\ninput: 'n: int(1, 10^7)'\nreference: right.py
samples: [{input: 2, output: 4}]\ntests: [{name: large, input: 7654320}]\n";
const WRONG_FROM_FIVE: &str = "n = int(input())\nprint(2 * n if n < 5 else 0)\n";
const WRONG_WHEN_ODD: &str = "print(int(input()) // 2 * 4)\n";

#[test]
fn a_team_learns_why_after_the_end_and_the_organiser_mends_weak_tests() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let workspace = workspace_with(PLAIN);
    workspace.write("problems/double/spec.yaml", WEAK).write("problems/double/right.py", RIGHT);
    let contest = TestContest::at(workspace, &["--no-worker"]);
    let _worker = contest.worker(contest.told("database"), "python", "cache");
    let (organiser, bob, ada) = (contest.start(), contest.join("Bob"), chrome.window());
    ada.join(contest.told("url"), &contest, "Ada").click("ATwice").fill("#typed", WRONG_FROM_FIVE);
    ada.click("Submit").sees("#result", "Wrong answer on hidden test");
    assert!(!ada.text("#result").contains("Why"));
    let rejected = bob.judged("double", WRONG, "WA");
    bob.post(&format!("/submissions/{rejected}/why"), &[]).is(409);

    let weak = bob.judged("double", WRONG_WHEN_ODD, "AC");
    let page = format!("/submissions/{weak}");
    organiser.act("/organiser/stress", &[("problem", "double")]);
    organiser.awaits("/organiser/stress", "1 failed an input");
    organiser.get(&page).says("the smallest that was found");

    organiser.act("/organiser/end", &[]);
    bob.get(&page).lacks("smallest");
    ada.click("Why was this wrong?").sees("#why", "Input Copy 5 Expected Copy 10 Got Copy 0");
    organiser.get("/organiser/undo").says("a team has asked for an input");

    organiser.act("/organiser/stress/add", &[("problem", "double")]);
    organiser.awaits("/organiser/rejudge", "3 of 3 judged again");
    assert!(contest.workspace.read("problems/double/spec.yaml").contains("stress"));
    assert_eq!(bob.result(weak)["verdict"], "AC");
    organiser.act("/organiser/rejudge/apply", &[]);
    assert_eq!(bob.result(weak)["verdict"], "WA");
}
