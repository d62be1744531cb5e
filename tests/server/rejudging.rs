//! Which files are in force during a rejudge and after it, and why a verdict changes.

use super::support::*;
use crate::harness::have;

/// Takes a second of CPU time on the hidden test.
const SLOW: &str = "import time\nn = int(input())\n\
    while n > 2 and time.process_time() < 1: pass\nprint(2 * n)\n";

#[test]
fn a_changed_time_limit_is_explained_and_counts_only_once_applied() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let file = "name: Club\nduration: 1h\nproblems: [{id: double, time_limit: 5}]\n";
    let mut contest = TestContest::open(file);
    let organiser = chrome.window();
    organiser.organise(&contest).click("Start now").confirm().sees(".clock", "Time left");
    let (mut ada, mut bob) = (contest.join("Ada"), contest.join("Bob"));
    let first = ada.judged("double", SLOW, "AC");

    contest.workspace.write("contest.yaml", file.replace("5}", "0.5}"));
    organiser.click("Rejudge…").click("Rejudge A").sees("#preview", "1 verdict would change");
    organiser.sees("#differences", "double: time limit 5 s 500 ms").click("Why");
    organiser.sees("#tests", "name-marker AC").sees("#tests", "TLE").sees(".result", "7654321");
    let fetched = |text: &str| {
        let link = format!("[...document.links].find(link => link.text === '{text}').href");
        organiser.eval(&format!("fetch({link}).then(reply => reply.text())"))
    };
    assert_eq!(
        ["Download the input", "Download the answer"].map(fetched),
        ["7654321\n", "15308642\n"]
    );

    organiser.click("Back to the rejudge").click("Discard").sees("#choices", "Rejudge A");
    contest.restart();
    (ada.url, bob.url) = (contest.told("url").into(), contest.told("url").into());
    ada.get("/problems/double").says("5 s");

    // Bob submits while the organiser looks, and must not keep a verdict that Ada loses.
    organiser.go(&contest.address("/organiser/rejudge")).click("Rejudge A");
    organiser.sees("#preview", "1 verdict would change");
    let late = bob.judged("double", SLOW, "AC");
    organiser.sees("#preview", "the 1 submission made since").click("Apply");
    organiser.sees("#choices", "Rejudge A");
    assert_eq!([&ada.result(first)["verdict"], &bob.result(late)["verdict"]], ["TLE", "TLE"]);
    ada.get("/problems/double").says("500 ms");
    contest.restart();
    contest.organiser().get("/organiser").lacks("notice ");
}

#[test]
fn discarded_files_never_come_into_force() {
    if !have("python3") {
        return;
    }
    let mut contest = TestContest::open(PLAIN);
    let (organiser, mut ada) = (contest.start(), contest.join("Ada"));
    ada.judged("double", RIGHT, "AC");
    contest.workspace.write("problems/double/spec.yaml", DOUBLE.replace("output: 0", "output: 1"));
    organiser.act("/organiser/rejudge", &[("subject", "problem:double")]);
    organiser.awaits("/organiser/rejudge", "1 verdict would change");
    organiser.get("/organiser/rejudge").says("changed zero").says("changed spec.yaml");
    ada.judged("double", RIGHT, "AC");
    organiser.act("/organiser/rejudge/discard", &[]);
    ada.judged("double", RIGHT, "AC");
    contest.restart();
    ada.url = contest.told("url").into();
    ada.judged("double", RIGHT, "AC");
    contest.organiser().get("/organiser/changes").says("changed zero");
}

#[test]
fn a_failing_input_of_several_megabytes_downloads_whole() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with("name: Club\nduration: 1h\nproblems: [large]\n");
    let input: String = (0..400_000).map(|number| format!("{number}\n")).collect();
    workspace.write("large/problem.yaml", "name: Large\n").write("large/.timelimit", "2\n");
    workspace.write("large/data/secret/1.in", &input).write("large/data/secret/1.ans", "0\n");
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, ada) = (contest.start(), contest.join("Ada"));
    let page = format!("/submissions/{}", ada.judged("large", WRONG, "WA"));
    ada.get(&page).lacks("/organiser/tests");
    let page = organiser.page(&page);
    let link = page.split('"').find(|part| part.starts_with("/organiser/tests/")).unwrap();
    assert!(link.ends_with("/large-secret-1.in") && organiser.page(link) == input, "{link}");
    ada.get(link).is(403);
    organiser.get(&link.replace("/0/", "/1/")).is(404);
}
