//! A contest in which each team starts its own clock.

use jiff::{SignedDuration, Timestamp};

use super::secrecy::{assert_unseen, everything};
use super::support::*;
use crate::harness::have;

/// It opened ten hours ago.
fn homework(personal: &str) -> TestContest {
    let start = Timestamp::now() - SignedDuration::from_hours(10);
    let rest = format!("personal_duration: {personal}\nstart_time: {start:.0}\n");
    TestContest::open(&(PLAIN.replace("1:00:00", "72:00:00") + &rest))
}

#[test]
fn a_team_is_timed_from_its_own_start_and_learns_nothing_before() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let mut contest = homework("3:00:00");
    let (mut organiser, mut waiting) = (contest.organiser(), contest.join("Waiting"));
    let ada = chrome.window();
    ada.join(contest.told("url"), &contest, "Ada").sees("main", "You have 3:00:00");
    ada.sees(".clock", "Closes in 61:5").click("Start my clock").confirm();
    ada.sees(".clock", "Time left 2:59").click("ATwice as Much").fill("[name=source]", RIGHT);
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
    let contest = homework("4s");
    let (organiser, bob, ada) = (contest.organiser(), contest.join("Bob"), chrome.window());
    bob.act("/start", &[]);
    bob.submit("double", RIGHT);
    ada.join(contest.told("url"), &contest, "Ada").click("Start my clock").confirm();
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
    let contest = homework("3:00:00");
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
