//! The stated limits, and bad input.

use super::support::*;
use crate::harness::have;

#[test]
fn guessing_a_password_is_cut_short_but_locks_nobody_else_out() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    contest.join("Ada").act("/account/password", &[("password", "long enough")]);
    let guesser = contest.stranger().with("X-Forwarded-For", "127.0.0.2");
    let guess = |password| guesser.post("/sign-in", &[("name", "ada"), ("password", password)]);
    let guesses = (0..30).take_while(|_| guess("a guess").status == 401).count();
    assert!((10..30).contains(&guesses), "{guesses}");
    contest.stranger().act("/sign-in", &[("name", "ada"), ("password", "long enough")]);
}

#[test]
fn what_is_too_large_or_malformed_is_refused_and_nothing_is_saved() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (organiser, ada) = (contest.start(), contest.join("Ada"));
    let code = contest.told("join_code");
    for name in ["", "  ", &"n".repeat(61), "a\u{0}b", "a\u{202e}b"] {
        contest.stranger().post("/join", &[("name", name), ("code", code)]).is(400).says("A name");
    }
    contest.stranger().post("/join", &[("name", " aDA "), ("code", code)]).is(409).says("taken");
    contest.stranger().post("/join", &[("name", &"n".repeat(6000))]).is(413);
    ada.post("/account/password", &[("password", "short")]).is(400);
    ada.post("/clarifications", &[("text", &"?".repeat(2001))]).is(400).says("2000");
    ada.offer("double", "a.py", &"#".repeat((256 << 10) + 1)).is(413).says("256 KiB");
    ada.offer("double", "a.py", " \n").is(400);
    ada.offer("double", "a.docx", RIGHT).is(400).says("python");
    ada.offer("nothing", "a.py", RIGHT).is(400).says("A (double)");
    ada.upload("double", &[("source", RIGHT), ("purpose", "win")]).is(400);
    ada.with("Content-Type", "application/json").send("POST", "/client/submissions", b"{").is(400);
    ada.get("/submissions/99999999999999999999").is(400);
    ada.get("/scoreboard?page=18446744073709551615").is(200);
    for minutes in ["0", "-5", "9223372036854775807"] {
        organiser.post("/organiser/extend", &[("minutes", minutes)]).is(400);
    }
    ada.get("/submissions").says("Nothing has been submitted");

    let id = ada.offer("double", "../../x.py", &"#".repeat(256 << 10)).is(200).json()["id"].take();
    ada.get(&format!("/submissions/{id}")).says("solution.py");
}

#[test]
fn a_flood_delays_only_its_sender() {
    if !have("python3") {
        return;
    }
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (_, flooder, ada) = (contest.start(), contest.join("Flooder"), contest.join("Ada"));
    let flood: Vec<i64> = (0..5).map(|_| flooder.submit("double", WRONG)).collect();
    flooder.offer("double", "a.py", WRONG).is(429).says("5 submissions waiting");
    assert!((0..40).any(|_| flooder.offer("double", "a.py", WRONG).text.contains("20 a minute")));
    let hers = ada.submit("double", RIGHT);

    let _worker = contest.worker(contest.told("database"), "python", "cache");
    flood.iter().for_each(|&id| drop(flooder.result(id)));
    ada.result(hers);
    let mut judgements = ada.json(&format!("{API}/judgements")).as_array().unwrap().clone();
    judgements.sort_by_key(|judgement| judgement["start_time"].to_string());
    let id = hers.to_string();
    let place = judgements.iter().position(|it| it["submission_id"] == *id);
    assert!(matches!(place, Some(0 | 1)) && judgements.len() == 6, "{judgements:?}");
}

#[test]
fn accounts_come_from_a_spreadsheets_file() {
    let workspace = workspace_with(PLAIN);
    let saved = "\u{feff}Name,Username,Password\r\n\r\n\"Lovelace, Ada\",ada, secret one \r\n,bob,two\r\n,,\r\n";
    workspace.write("teams.csv", saved);
    let mut contest = TestContest::at(workspace, &["--no-worker", "--accounts", "teams.csv"]);
    assert!(contest.said["join_code"].is_null());
    contest.stranger().post("/join", &[("name", "Eve"), ("code", "")]).is(403).says("closed");
    let ada = contest.stranger().enter("/sign-in", &[("name", "ADA"), ("password", "secret one")]);
    ada.get("/account").says("Lovelace, Ada");
    contest.workspace.write("teams.csv", format!("{saved}Late,cy,three\r\n"));
    contest.restart();
    assert_eq!(contest.stranger().json(&format!("{API}/teams")).as_array().unwrap().len(), 3);

    for (text, place, words) in [
        ("name;password\n", "bad.csv:1", "username,password,name"),
        ("username,password\na,1\n\n\nA,2\n", "bad.csv:5", "is taken"),
        ("username,password\na\n", "bad.csv:2", "no password"),
        ("username,password,name\na,1,Lovelace, Ada\n", "bad.csv:2", "double quotes"),
    ] {
        contest.workspace.write("bad.csv", text);
        contest
            .workspace
            .run(&["serve", "contest.yaml", "--accounts", "bad.csv"])
            .exits(2)
            .says(place)
            .says(words);
    }
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let serve =
        |flags: &[&str]| contest.workspace.run(&[&["serve", "contest.yaml"], flags].concat());
    serve(&["--listen", contest.told("url").trim_start_matches("http://")])
        .exits(2)
        .says("--listen");
    serve(&["--database", "mysql://x"]).exits(2).says("postgres://");
    contest.workspace.write("notes.txt", "not a database, but someone's work");
    serve(&["--listen", "0", "--database", "notes.txt"]).exits(2).says("notes.txt");
    assert_eq!(contest.workspace.read("notes.txt"), "not a database, but someone's work");
    contest
        .workspace
        .write("problems/again/spec.yaml", "title: No Answers\ntests: [{name: a, input: 1}]\n");
    serve(&["--listen", "0", "--no-worker", "--database", "other.db"])
        .exits(2)
        .says("problem B (again)");
    contest
        .workspace
        .run(&["worker", "--database", "absent.db"])
        .exits(2)
        .says("there is no absent.db");
    contest.stranger().page("/");
}

#[test]
fn one_team_is_never_judged_twice_at_once() {
    if !have("python3") {
        return;
    }
    let flags = ["--languages", "python", "--sandbox", "none", "--jobs", "5"];
    let contest = TestContest::at(workspace_with(Gate::CONTEST), &flags);
    let (_, flooder, gate) = (contest.start(), contest.join("Flooder"), Gate::closed());
    // The worker has room for two, and each of these would keep its place.
    let ids = [(); 2].map(|()| flooder.submit("double", &gate.before(WRONG)));
    gate.is_reached();
    contest.join("Ada").judged("double", "(", "CE");
    gate.open();
    assert_eq!(ids.map(|id| flooder.result(id)["verdict"].take()), ["WA"; 2]);
}
