//! The organiser, in a real browser: edits of the contest's file, the clock, the teams and the end.

use serde_json::json;

use super::secrecy::{assert_unseen, everything};
use super::support::*;
use crate::harness::have;

#[test]
fn an_edited_file_changes_nothing_until_it_is_accepted_and_never_final_results() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let mut contest = TestContest::open(PLAIN);
    let organiser = chrome.window();
    organiser.organise(&contest).click("Start now").confirm().sees(".clock", "Time left");
    let (mut ada, bob) = (contest.join("Ada"), contest.join("Bob"));
    ada.judged("double", WRONG, "WA");
    ada.judged("double", RIGHT, "AC");
    bob.judged("again", RIGHT, "AC");
    let before = contest.rows();

    // The problem that Bob solved is gone from the file, and from the disk.
    let edited = "name: Club\nduration: 1:00:00\npenalty_time: 500\nproblems: [double]\n";
    contest.workspace.write("contest.yaml", edited);
    std::fs::remove_dir_all(contest.workspace.path("problems/again")).unwrap();
    contest.restart();
    ada.url = contest.told("url").into();
    assert_eq!(contest.rows(), before);
    assert_eq!(ada.json(API)["penalty_time"], 20);
    ada.get("/problems/again").says("Twice Again").says("statement-marker");
    ada.judged("again", WRONG_WHEN_HIDDEN, "WA");

    organiser.go(&contest.address("/organiser")).click("Review them");
    organiser.sees("#differences", "Penalty 20 minutes 500 minutes");
    organiser.sees("#differences", "Problems double, again double");
    organiser
        .sees("#changes", "2 submissions would no longer count")
        .sees("#moves", "place 2: 0 solved");
    organiser.click("Accept the changes").sees("h1", "Control");
    let accepted = contest.rows();
    assert!(accepted[0]["score"]["total_time"].as_u64().unwrap() >= 500, "{accepted}");
    assert_eq!(accepted[1]["score"]["num_solved"], 0);

    // No restart is needed to see an edit, and none to turn it down.
    contest.workspace.write("contest.yaml", format!("{edited}scoring: golf\n"));
    organiser.click("Changes to the files").click("Read the files again");
    organiser.sees("#changes", "contest.yaml:5");
    contest.workspace.write("contest.yaml", format!("{edited}scoring: ioi\n"));
    organiser.click("Read the files again").sees("#differences", "Scoring ICPC IOI");
    organiser.click("Keep the contest").click("End now").confirm().click("Make final…");
    organiser.sees("h1", "final?").click("Make final").sees(".clock", "Final");

    contest.restart();
    organiser.go(&contest.address("/organiser/changes")).sees("#changes", "The results are final");
    assert!(!organiser.text("#changes").contains("Accept the changes"));
    contest.organiser().post("/organiser/changes/accept", &[]).is(409);
    assert_eq!(contest.rows(), accepted);
}

#[test]
fn the_file_is_followed_until_a_team_has_something_at_stake() {
    let wrong_year = format!("{PLAIN}start_time: 2020-01-01T10:00:00Z\n");
    let mut contest = TestContest::at(workspace_with(&wrong_year), &["--no-worker"]);
    contest.join("Ada");
    contest.workspace.write("contest.yaml", wrong_year.replace("2020", "2220"));
    contest.restart();
    assert_eq!(contest.stranger().json(API)["start_time"], "2220-01-01T10:00:00.000Z");

    // What the organiser did to the clock is not undone by a file that says nothing new of it.
    contest.start().act("/organiser/extend", &[("minutes", "5")]);
    let clock = contest.stranger().json(API);
    contest.restart();
    assert_eq!(contest.stranger().json(API), clock);
    contest.organiser().get("/organiser").lacks("have changed");
}

#[test]
fn each_change_of_the_clock_is_shown_first_and_can_be_undone() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let file =
        format!("{PLAIN}scoreboard_freeze_duration: 0:30:00\nstart_time: 2020-01-01T10:00:00Z\n");
    let contest = TestContest::open(&file);
    let (organiser, ada) = (chrome.window(), contest.join("Ada"));
    let state = || ada.json(&format!("{API}/state"));

    organiser.organise(&contest).sees(".clock", "Ended").click("Move the start");
    organiser.fill("[name=time]", "tomorow").click("Review").sees("#prompt", "write it as in");
    organiser.holds("document.querySelector('[name=time]').value === 'tomorow'");
    organiser.fill("[name=time]", "now").click("Review").sees("#differences", "Start 2020-01-01");
    organiser.click("Move the start").sees(".clock", "Time left");
    assert!(state()["frozen"].is_null());

    // A short extension after an early end must not bring the freeze forward.
    organiser.click("End now").confirm().sees(".clock", "Ended");
    organiser.click("Undo the end…").sees("#differences", "1:00:00").click("Undo the end");
    organiser.sees("#clock", "1:00:00 long").click("End now").confirm().sees(".clock", "Ended");
    organiser.click("Extend by").sees("h1", "Extend by 10 minutes?");
    ada.offer("double", "a.py", RIGHT).is(409);
    organiser.click("Extend by 10 minutes").sees(".clock", "Time left");
    ada.judged("double", RIGHT, "AC");
    assert_eq!(contest.rows()[0]["score"]["num_solved"], 1);

    organiser.click("Undo the extension…").sees("#question", "1 submission would no longer count");
    organiser.click("Undo the extension").sees(".clock", "Ended");
    assert_eq!(contest.rows()[0]["score"]["num_solved"], 0);
    assert_eq!(ada.json(&format!("{API}/submissions")), json!([]));
}

#[test]
fn two_organisers_do_not_get_in_each_others_way() {
    let Some(chrome) = Chrome::start() else { return };
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (colleague, organiser) = (contest.start(), chrome.window());
    colleague.act("/account/password", &[("password", "long enough")]);
    organiser
        .go(contest.told("url"))
        .click("I have a password")
        .fill("#sign-in [name=name]", "organiser");
    organiser.fill("[name=password]", "long enough").press(ENTER);
    let team = contest.join(&"W".repeat(60));
    team.submit("double", RIGHT);

    let is_in_sight = "((it) => it.getBoundingClientRect().right <= it.closest('.card').getBoundingClientRect().right)\
        (document.querySelector('td .verdict'))";
    organiser.click("Submissions").sees(".list", "Queued").holds(is_in_sight);
    organiser.choose("[name=verdict]", "AC").click("Filter").sees("#list", "No submission fits");
    organiser.click("Control").sees("#queue", "Queued").holds(is_in_sight);

    for question in ["First?", "Second?"] {
        team.act("/clarifications", &[("text", question)]);
    }
    organiser.click("Clarifications").fill("#clarification-2 textarea", "Half");
    for (question, answer) in [("1", "One."), ("2", "Two.")] {
        colleague.act("/organiser/clarifications", &[("reply_to", question), ("text", answer)]);
        organiser.sees("#threads", answer).holds("document.activeElement.value === 'Half'");
    }

    colleague.act("/organiser/extend", &[("minutes", "10")]);
    organiser.click("Control").click("Undo the extension…").sees("h1", "Undo the extension?");
    colleague.act("/organiser/end", &[]);
    organiser
        .click("Undo the extension")
        .sees("#stale", "Nothing was done")
        .sees("h1", "Undo the end?");
    assert!(team.json(&format!("{API}/state"))["ended"].is_string());

    let propose = |penalty: &str| {
        contest.workspace.write("contest.yaml", format!("{PLAIN}penalty_time: {penalty}"));
        colleague.act("/organiser/changes/read", &[]);
    };
    propose("5");
    organiser.go(&contest.address("/organiser/changes")).sees("#differences", "5 minutes");
    propose("7");
    organiser
        .click("Accept the")
        .sees("#stale", "Nothing was done")
        .sees("#differences", "7 minutes");
    assert_eq!(team.json(API)["penalty_time"], 20);

    organiser.click("Teams").click("Extra time").fill("[name=minutes]", "30").click("Review");
    organiser.click("Give WW").sees("#teams", "30 extra minutes");
    team.submit("double", RIGHT);
}

#[test]
fn a_freeze_can_be_put_off_and_is_never_called_final() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let contest = TestContest::at(workspace_with(FROZEN), &["--no-worker"]);
    let (organiser, ada) = (chrome.window(), contest.join("Ada"));
    let solved = || contest.rows()[0]["score"]["num_solved"].take();
    organiser.organise(&contest).click("Start now").confirm().sees(".clock", "Time left");
    let id = ada.submit("double", RIGHT);
    ada.act("/clarifications", &[("text", "Is it judged?")]);

    organiser.click("End now").confirm().click("Make final…");
    organiser.sees("#finalise", "1 submission not judged yet").sees("#finalise", "Not yet.");
    let _worker = contest.worker(contest.told("database"), "python", "cache");
    ada.result(id);
    organiser.sees("#finalise", "1 question waiting").sees("#finalise", "1 result not revealed");

    organiser.click("Back to control").fill("[name=minutes]", "120").click("Extend by");
    organiser.sees("#question", "stays so until you reveal").click_on("[name=unfreeze]");
    assert_eq!(solved(), 0);
    organiser.click("Extend by 120 minutes").sees("#clock", "frozen from 1:0");
    assert_eq!(solved(), 1);
    organiser.click("Undo the extension…").sees("h1", "Undo").click("Undo the extension");

    organiser.click("Make final…").sees("h1", "final?").click("Make final").sees("h1", "Control");
    assert!(ada.json(&format!("{API}/state"))["finalized"].is_string());
    ada.get("/scoreboard").says("Ended").lacks("Final");
    organiser.click("Reveal the results").click("Reveal everything").confirm();
    organiser.sees(".clock", "Final");
    assert_eq!(solved(), 1);
}

#[test]
fn a_team_is_hidden_disqualified_or_removed_and_then_restored() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let mut contest = TestContest::open(PLAIN);
    let organiser = chrome.window();
    organiser.organise(&contest).click("Start now").confirm().sees(".clock", "Time left");
    let (mut ada, mut bob) = (contest.join("Ada-marker"), contest.join("Bob"));
    ada.act("/account/password", &[("password", "long enough")]);
    ada.judged("double", RIGHT, "AC");
    bob.judged("double", RIGHT, "AC");
    let before = contest.rows();
    let first_to_solve = |bob: &Person| bob.json(&format!("{API}/awards"))[1]["team_ids"].take();

    organiser.click("Teams").click("Hide").confirm().sees("#teams li", "hidden");
    assert_unseen(&everything(&bob), &["Ada-marker"]);
    assert_eq!(bob.json(&format!("{API}/submissions")).as_array().unwrap().len(), 1);
    assert_eq!(first_to_solve(&bob), json!([before[1]["team_id"]]));
    ada.get("/").says("not on the scoreboard").says("Solved<");
    ada.judged("double", WRONG, "WA");

    organiser.click("Restore").sees("#teams li", "Hide");
    organiser.click("Disqualify").confirm().sees("#teams li", "disqualified");
    ada.offer("again", "a.py", RIGHT).is(403).says("disqualified");
    organiser.click("Restore").sees("#teams li", "Hide");
    organiser.click("Remove").confirm().sees("#teams li", "removed");
    contest.restart();
    (ada.url, bob.url) = (contest.told("url").into(), contest.told("url").into());
    ada.get("/problems/double").is(303);
    ada.post("/sign-in", &[("name", "Ada-marker"), ("password", "long enough")]).is(403);
    assert_unseen(&everything(&bob), &["Ada-marker"]);

    organiser.go(&contest.address("/organiser/teams")).click("Restore").sees("#teams li", "Hide");
    assert_eq!(contest.rows(), before);
    ada.page("/problems/double");

    organiser.fill("#teams [name=name]", "B\u{43e}b").click("Save");
    organiser.sees("#teams", "too like the name Bob");
    for (name, status) in
        [("BOB", 409), ("B\u{43e}b", 409), ("Bob\u{200d}", 409), ("\u{3164}", 400)]
    {
        bob.post("/join", &[("name", name), ("code", contest.told("join_code"))]).is(status);
    }
}

#[test]
fn a_problem_takes_only_its_languages() {
    if !(have("python3") && have("gcc")) {
        return;
    }
    let file =
        "name: Club\nduration: 1h\nproblems:\n  - again\n  - {id: double, languages: [pyhton]}\n";
    let workspace = workspace_with(file);
    let refused =
        workspace.run(&["serve", "contest.yaml", "--listen", "127.0.0.1:0", "--no-worker"]);
    refused.exits(2).says("contest.yaml:5").says("did you mean `python`");

    workspace.write("contest.yaml", file.replace("pyhton", "py"));
    let contest = TestContest::at(workspace, &["--languages", "python,c"]);
    let (_, ada) = (contest.start(), contest.join("Ada"));
    ada.get("/problems/again").says("value=\"c\"");
    ada.get("/problems/double").says("value=\"python\"").lacks("value=\"c\"");
    ada.offer("double", "a.c", "int main() {}").is(400).says("languages: python.");
    ada.upload("double", &[("language", "c"), ("source", "x"), ("purpose", "samples")]).is(400);
    ada.offer("again", "a.c", "int main() {}").is(200);
    ada.judged("double", RIGHT, "AC");
}
