//! A contest in which each team starts its own clock.

use jiff::{SignedDuration, Timestamp};

use super::secrecy::{assert_unseen, everything};
use super::support::*;
use crate::harness::have;

/// It opened ten hours ago.
fn homework(more: &str) -> TestContest {
    let start = Timestamp::now() - SignedDuration::from_hours(10);
    let rest = format!("personal_duration: 3:00:00\nstart_time: {start:.0}\n{more}");
    TestContest::open(&(PLAIN.replace("1:00:00", "72:00:00") + &rest))
}

/// Edits the contest's file, and gives the preview.
fn propose(contest: &TestContest, organiser: &Person, old: &str, new: &str) -> String {
    let workspace = &contest.workspace;
    workspace.write("contest.yaml", workspace.read("contest.yaml").replace(old, new));
    organiser.act("/organiser/changes/read", &[]);
    organiser.page("/organiser/changes")
}

fn solved(person: &Person) -> u64 {
    let rows = person.json(&format!("{API}/scoreboard"))["rows"].take();
    rows.as_array().unwrap().iter().map(|row| row["score"]["num_solved"].as_u64().unwrap()).sum()
}

#[test]
fn a_team_is_timed_from_its_own_start_and_learns_nothing_before() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let mut contest = homework("");
    let (mut organiser, mut waiting) = (contest.organiser(), contest.join("Waiting"));
    let ada = chrome.window();
    ada.join(contest.told("url"), &contest, "Ada").sees("main", "You have 3:00:00");
    ada.sees(".clock", "Closes in 61:5").click("Start my clock").confirm();
    ada.sees(".clock", "Time left 2:5").click("ATwice as Much").fill("[name=source]", RIGHT);
    ada.click("Submit").sees("#result h2", "Accepted").sees("#result", "· 0:0");
    ada.click("Clarifications").fill("#write [name=text]", "question-marker").click("Ask");
    organiser.awaits("/clarifications", "question-marker");
    waiting.act("/clarifications", &[("text", "May I start tomorrow?")]);
    for (question, text) in [("1", "answer-marker"), ("2", "Yes, any day.")] {
        let answer = [("reply_to", question), ("text", text), ("to", "everyone")];
        organiser.act("/organiser/clarifications", &answer);
    }
    organiser.act("/organiser/clarifications", &[("text", "news-marker")]);
    ada.sees("#threads", "answer-marker").sees("#threads", "news-marker");
    ada.click("Scoreboard").sees(".board tbody tr", "1 Ada 1");

    contest.restart();
    (organiser.url, waiting.url) = (contest.told("url").into(), contest.told("url").into());
    ada.go(contest.told("url")).sees(".clock", "Time left 2:5");
    let secrets = ["double", "Twice", "-marker", "\"num_solved\":1", "submission_id", "★"];
    for person in [&waiting, &contest.stranger()] {
        assert_unseen(&everything(person), &secrets);
    }
    waiting.get("/clarifications").says("Yes, any day.");
    waiting.get("/scoreboard").says("only teams that have started");
    waiting.get("/problems/double/files/0").is(404);
    waiting.offer("A", "a.py", RIGHT).is(409).says("Your clock has not started");
    waiting.upload("double", &[("source", RIGHT), ("purpose", "samples")]).is(404);

    // Ten hours into the contest, Ada's time is that of her own clock, in the feed too.
    let row = organiser.json(&format!("{API}/scoreboard"))["rows"][0].take();
    assert!(row["score"]["total_time"].as_u64().unwrap() < 10, "{row}");
    organiser.act("/organiser/end", &[]);
    let seen = everything(&contest.stranger()).into_values().collect::<String>();
    assert_eq!(secrets.iter().find(|secret| !seen.contains(*secret)), None);
    contest.workspace.write("feed", waiting.page(&format!("{API}/event-feed?stream=false")));
    let ranked = contest.workspace.run(&["standings", "--feed", "feed", "--format", "json"]).json();
    assert_eq!(ranked["rows"][0], row);

    // The stored feed must not go on telling what the undo hides again.
    organiser.act("/organiser/undo", &[]);
    assert_unseen(&everything(&contest.stranger()), &secrets);
}

#[test]
fn a_teams_time_runs_out_and_only_the_organiser_gives_it_back() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let contest = homework("");
    let (organiser, bob, ada) = (contest.organiser(), contest.join("Bob"), chrome.window());
    bob.act("/start", &[]);
    bob.submit("double", RIGHT);
    ada.join(contest.told("url"), &contest, "Ada").click("Start my clock").confirm();
    ada.sees(".clock", "Time left");
    propose(&contest, &organiser, "duration: 3:00:00", "duration: 4s");
    organiser.act("/organiser/changes/accept", &[]);
    ada.sees(".clock", "Time is up").sees("main", "Twice as Much");
    bob.act("/start", &[]);
    bob.offer("again", "a.py", RIGHT).is(409).says("Your time is up");

    let reset = |at: usize| {
        let teams = organiser.json(&format!("{API}/teams"));
        let id = teams[at]["id"].as_str().unwrap();
        organiser.post(&format!("/organiser/teams/{id}/reset-clock"), &[])
    };
    reset(0).is(409).says("has submitted");
    reset(1).is(303);
    ada.sees("main", "Start my clock");
}

#[test]
fn moving_the_start_past_a_teams_own_loses_nothing_once_it_is_undone() {
    if !have("python3") {
        return;
    }
    let contest = homework("");
    let (organiser, ada) = (contest.organiser(), contest.join("Ada"));
    ada.act("/start", &[]);
    ada.judged("double", RIGHT, "AC");
    organiser.act("/organiser/move-start", &[("time", "now")]);
    ada.get("/").lacks("Start my clock");
    ada.act("/start", &[]);
    organiser.post("/organiser/teams/2/reset-clock", &[]).is(409);
    organiser.act("/organiser/undo", &[]);
    assert_eq!(organiser.json(&format!("{API}/scoreboard"))["rows"][0]["score"]["num_solved"], 1);
}

#[test]
fn what_is_said_after_the_start_stays_hidden_wherever_the_start_is_moved() {
    if !have("python3") {
        return;
    }
    let contest = homework("");
    let (organiser, ada, waiting) = (contest.organiser(), contest.join("Ada"), contest.join("Bob"));
    let say = |fields: &[(&str, &str)]| organiser.post("/organiser/clarifications", fields);
    ada.act("/start", &[]);
    ada.judged("double", RIGHT, "AC");
    ada.act("/clarifications", &[("text", "question-marker")]);
    say(&[("reply_to", "1"), ("text", "answer-marker"), ("to", "everyone")]).is(303);
    say(&[("text", "A hint."), ("problem", "double"), ("to", "anyone")]).is(409);
    say(&[("text", "We close early."), ("to", "anyone")]).is(303);
    waiting.get("/clarifications").says("We close early.");

    organiser.act("/organiser/move-start", &[("time", "2220-01-01T10:00:00Z")]);
    say(&[("reply_to", "1"), ("text", "later-marker"), ("to", "everyone")]).is(303);
    assert_unseen(&everything(&waiting), &["-marker"]);
    organiser.act("/organiser/undo", &[]);
    assert_unseen(&everything(&waiting), &["-marker"]);

    let preview = propose(&contest, &organiser, "personal_duration: 3:00:00\n", "");
    for sentence in [
        "1 team yet to start would newly see 2 problems, 1 verdict, 2 clarifications.",
        "Spectators would newly see 2 problem titles, 1 verdict, 2 clarifications.",
    ] {
        assert!(preview.contains(sentence), "{preview}");
    }
    assert_eq!(preview.matches("newly see").count(), 2);
}

#[test]
fn a_freeze_follows_each_teams_clock_and_outlasts_any_change() {
    if !have("python3") {
        return;
    }
    let mut contest = homework("scoreboard_freeze_duration: 1:00:00\n");
    let (organiser, ada, bob) = (contest.organiser(), contest.join("Ada"), contest.join("Bob"));
    ada.act("/start", &[]);
    contest.server = None;
    contest.sql("UPDATE accounts SET started_at = started_at - 150 * 60000");
    contest.restart();
    let [organiser, ada, bob] = [organiser, ada, bob].map(|it| it.at(&contest));
    bob.act("/start", &[]);
    ada.judged("double", RIGHT, "AC");
    bob.judged("again", RIGHT, "AC");
    bob.get("/scoreboard").says("1 pending").says("1 try").says("last 1:00:00 of a team");

    organiser.act("/organiser/teams/2/extra-time", &[("minutes", "120")]);
    ada.judged("again", RIGHT, "AC");
    assert_eq!(bob.page("/scoreboard").matches("1 pending").count(), 2);
    organiser.act("/organiser/teams/2/extra-time", &[("minutes", "0")]);
    organiser.act("/organiser/end", &[]);
    assert_eq!([solved(&bob), solved(&organiser)], [1, 3]);
    (0..2).for_each(|_| drop(organiser.act("/organiser/reveal", &[])));
    assert_eq!(solved(&bob), 3);
}

#[test]
fn a_longer_contest_keeps_a_freeze_that_has_begun() {
    if !have("python3") {
        return;
    }
    let contest = TestContest::open(FROZEN);
    let (organiser, ada) = (contest.start(), contest.join("Ada"));
    ada.judged("double", RIGHT, "AC");
    let preview = propose(&contest, &organiser, "\nduration: 1:00:00", "\nduration: 5:00:00");
    assert!(preview.contains("stays so until you reveal") && !preview.contains("newly see"));
    organiser.act("/organiser/changes/accept", &[]);
    assert_eq!((solved(&ada), ada.json(API)["duration"].as_str()), (0, Some("5:00:00.000")));

    // What an undo hides again leaves the stored feed too.
    let feed = || ada.page(&format!("{API}/event-feed?stream=false"));
    organiser.act("/organiser/extend", &[("minutes", "60"), ("unfreeze", "true")]);
    assert!(feed().contains("submission_id"));
    organiser.act("/organiser/undo", &[]);
    assert!(!feed().contains("submission_id"));
}

#[test]
fn extra_time_is_for_one_team_and_holds_the_results_back() {
    if !have("python3") {
        return;
    }
    let mut contest = TestContest::open(FROZEN);
    let (organiser, ada, bob) = (contest.start(), contest.join("Ada"), contest.join("Bob"));
    organiser.get("/organiser/teams/2/extra-time?minutes=-1").is(400).says("Give from 0");
    organiser.act("/organiser/teams/2/extra-time", &[("minutes", "30")]);
    organiser.act("/organiser/end", &[]);
    contest.restart();
    let [organiser, ada, bob] = [organiser, ada, bob].map(|it| it.at(&contest));
    bob.offer("double", "a.py", RIGHT).is(409).says("Your time is up");
    ada.judged("double", RIGHT, "AC");
    ada.get("/").says("Time left").says("Solved<");
    for step in ["end", "reveal", "unfreeze", "finalise"] {
        organiser.post(&format!("/organiser/{step}"), &[]).is(409);
    }
    assert_eq!([solved(&bob), solved(&organiser)], [0, 1]);
    contest.workspace.write("feed", organiser.page(&format!("{API}/event-feed?stream=false")));
    let ranked = contest.workspace.run(&["standings", "--feed", "feed", "--format", "json"]).json();
    assert_eq!(ranked["rows"][0]["score"]["num_solved"], 1);
    organiser
        .get("/organiser/teams/2/extra-time?minutes=0")
        .says("1 submission would no longer count");
}
