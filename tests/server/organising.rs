//! The clock, scoring, rejudging and the teams.

use serde_json::json;

use super::support::*;
use crate::harness::have;

#[test]
fn only_rejections_before_a_solve_cost_time() {
    if !have("python3") {
        return;
    }
    let start = jiff::Timestamp::now() - jiff::SignedDuration::from_mins(10);
    let contest = TestContest::open(&format!("{PLAIN}start_time: {start:.0}\n"));
    let (organiser, ada) = (contest.organiser(), contest.join("Ada"));
    for purpose in ["samples", "input"] {
        let fields = [("file\"; filename=\"a.py", WRONG), ("purpose", purpose), ("input", "1")];
        ada.upload("double", &fields).is(303);
    }
    for (source, verdict) in [("(", "CE"), (WRONG, "WA"), (RIGHT, "AC"), (WRONG, "WA")] {
        ada.judged("double", source, verdict);
    }
    let row = &contest.rows()[0];
    let minute = row["problems"][0]["time"].as_u64().unwrap();
    assert!(minute >= 10, "{row}");
    assert_eq!(row["score"]["total_time"], minute + 20, "{row}");

    organiser.act("/organiser/end", &[]);
    ada.offer("again", "a.py", RIGHT).is(409).says("over");
    organiser.act("/organiser/extend", &[("minutes", "5")]);
    ada.judged("again", RIGHT, "AC");
    assert_eq!(contest.rows()[0]["score"]["num_solved"], 2);
}

#[test]
fn an_extension_does_not_move_a_freeze_that_has_begun() {
    let contest = TestContest::at(workspace_with(FROZEN), &["--no-worker"]);
    let organiser = contest.start();
    let frozen = || organiser.json(&format!("{API}/state"))["frozen"].take();
    let since = frozen();
    organiser.act("/organiser/extend", &[("minutes", "30")]);
    assert!(since.is_string() && frozen() == since);
    organiser.post("/organiser/reveal", &[]).is(409).says("not over");
    contest.join("Ada").submit("double", RIGHT);
    organiser.act("/organiser/end", &[]);
    assert_eq!(frozen(), since);
    organiser.post("/organiser/reveal", &[]).is(409).says("still being judged");
    organiser.get("/organiser").says("No worker can run");
}

#[test]
fn ioi_scoring_adds_the_best_of_each_group() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with("name: Club\nduration: 1h\nscoring: ioi\nproblems: [parts]\n");
    let spec = "title: Parts\ngroups: {one: {points: 33.33}, two: {points: 66.67}}\ntests:\n\
        - {name: a, input: 1, output: 1, group: one}\n- {name: b, input: 2, output: 2, group: two}\n";
    workspace.write("problems/parts/spec.yaml", spec);
    let contest = TestContest::at(workspace, &["--languages", "python"]);
    let (organiser, ada) = (contest.start(), contest.join("Ada"));
    ada.judged("parts", "print(1)", "WA");
    ada.get("/problems/parts").says("33.33/100");
    ada.judged("parts", "print(2)", "WA");
    assert_eq!(contest.rows()[0]["score"]["score"], 100);

    // The ICPC resolver takes the best score among the types that are `solved`.
    let judgements = ada.json(&format!("{API}/judgements"));
    let gist = |at: usize| json!([judgements[at]["judgement_type_id"], judgements[at]["score"]]);
    assert_eq!([gist(0), gist(1)], [json!(["APE", 33.33]), json!(["APE", 100])]);
    assert_eq!(ada.json(&format!("{API}/judgement-types/APE"))["solved"], true);
    assert_eq!(ada.json(&format!("{API}/awards/first-to-solve-parts"))["team_ids"], json!(["2"]));
    contest.workspace.write("feed", ada.page(&format!("{API}/event-feed?stream=false")));
    let ranked = contest.workspace.run(&["standings", "--feed", "feed", "--format", "json"]);
    assert_eq!(ranked.json()["rows"], contest.rows());

    // Scores from before and after a change of points must never be added together.
    let swapped = spec.replace("33.33}, two: {points: 66.67", "66.67}, two: {points: 33.33");
    contest.workspace.write("problems/parts/spec.yaml", swapped);
    organiser.act("/organiser/changes/read", &[]);
    organiser.post("/organiser/changes/accept", &[]).is(409).says("rejudge that whole problem");
    organiser.post("/organiser/rejudge", &[("subject", "submission:1")]).is(409);
    organiser.act("/organiser/rejudge", &[("subject", "problem:parts")]);
    organiser.awaits("/organiser/rejudge", "2 of 2 judged again");
    organiser.act("/organiser/rejudge/apply", &[]);
    ada.judged("parts", "print(1)", "WA");
    assert_eq!(contest.rows()[0]["score"]["score"], 100);

    // Nor when the problem is taken out in between.
    let list = |problem: &str| {
        let file = format!("name: Club\nduration: 1h\nscoring: ioi\nproblems: [{problem}]\n");
        contest.workspace.write("contest.yaml", file);
        organiser.act("/organiser/changes/read", &[]);
    };
    for problem in ["double", "{id: parts, points: 30}"] {
        list(problem);
        let preview = organiser.page("/organiser/changes");
        assert_eq!(preview.contains("3 submissions would be judged again"), problem != "double");
        organiser.act("/organiser/changes/accept", &[]);
    }
    (1..=3).for_each(|id| drop(ada.result(id)));
    assert_eq!(contest.rows()[0]["score"]["score"], 30);

    list("{id: parts, points: 60}");
    organiser.act("/organiser/rejudge", &[("subject", "all")]);
    organiser.awaits("/organiser/rejudge", "3 of 3 judged again");
    organiser.get("/organiser/rejudge").says("20.001/30").says("40.002/60");
}

#[test]
fn a_judge_error_costs_nothing_and_a_rejudge_counts_only_when_applied() {
    if !have("python3") {
        return;
    }
    let workspace = workspace_with(PLAIN);
    workspace
        .write("problems/double/spec.yaml", format!("{DOUBLE}checker: {{program: check.py}}\n"));
    workspace.write("problems/double/check.py", "raise SystemExit('crash-marker')\n");
    let mut contest = TestContest::at(workspace, &["--languages", "python"]);
    let (mut organiser, mut ada) = (contest.start(), contest.join("Ada"));
    let id = ada.judged("double", RIGHT, "JE");
    let page = format!("/submissions/{id}");
    ada.get(&page).says("no fault").lacks("crash-marker");
    organiser.get(&page).says("crash-marker");
    organiser.get("/organiser").says("1 submission ended in a judge error");
    let unchanged =
        json!({"problem_id": "double", "num_judged": 0, "num_pending": 1, "solved": false});

    contest.workspace.write("problems/double/spec.yaml", "title: [");
    organiser.post("/organiser/rejudge", &[("subject", "errors")]).is(400).says("spec.yaml");
    contest.workspace.write("problems/double/spec.yaml", DOUBLE);
    for ending in ["discard", "apply"] {
        organiser.act("/organiser/rejudge", &[("subject", "errors")]);
        organiser.post("/organiser/rejudge", &[("subject", "all")]).is(409);
        contest.restart();
        (organiser.url, ada.url) = (contest.told("url").into(), contest.told("url").into());
        organiser.awaits("/organiser/rejudge", "1 verdict would change");
        assert_eq!(
            (&contest.rows()[0]["problems"][0], &ada.result(id)["verdict"]),
            (&unchanged, &json!("JE"))
        );
        organiser.act(&format!("/organiser/rejudge/{ending}"), &[]);
    }
    assert_eq!(ada.result(id)["verdict"], "AC");
    assert_eq!(contest.rows()[0]["problems"][0]["num_judged"], 1);
}

#[test]
fn the_organiser_closes_joining_renames_a_team_and_lets_it_back_in() {
    let contest = TestContest::at(workspace_with(PLAIN), &["--no-worker"]);
    let (organiser, rude) = (contest.organiser(), contest.join("Rude"));
    organiser.act("/organiser/joining", &[("open", "true")]);
    contest
        .stranger()
        .post("/join", &[("name", "Eve"), ("code", contest.told("join_code"))])
        .is(403);
    let id = organiser.json(&format!("{API}/teams"))[0]["id"].as_str().unwrap().to_owned();
    let save = |password| {
        organiser
            .post(&format!("/organiser/teams/{id}"), &[("name", "Polite"), ("password", password)])
    };
    save("short").is(400);
    contest.stranger().get("/scoreboard").lacks("Polite");
    save("long enough").is(303);
    rude.get("/account").is(303);
    contest.stranger().get("/scoreboard").says("Polite").lacks("Rude");
    for name in ["Rude", "polite"] {
        contest.stranger().act("/sign-in", &[("name", name), ("password", "long enough")]);
    }

    let feed = || organiser.page(&format!("{API}/event-feed?stream=false"));
    for step in ["start", "end", "finalise"] {
        organiser.act(&format!("/organiser/{step}"), &[]);
    }
    assert_eq!(feed(), feed());
    organiser.act(&format!("/organiser/teams/{id}"), &[("name", "Courteous")]);
    let last: serde_json::Value = serde_json::from_str(feed().lines().last().unwrap()).unwrap();
    assert!(feed().contains("Courteous") && last["data"]["end_of_updates"].is_string(), "{last}");
}

#[test]
fn a_worker_takes_only_its_languages_and_needs_none_of_the_problems() {
    if !(have("python3") && have("gcc")) {
        return;
    }
    let workspace = workspace_with(PLAIN);
    let reference =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";
    let spec = "title: Drawn\ninput: 'n: int(1, 1000)'\nreference: twice.c\ntests: [{random: 3}]\n";
    workspace.write("problems/double/spec.yaml", spec).write("problems/double/twice.c", reference);
    let contest = TestContest::at(workspace, &["--no-worker"]);
    let (organiser, ada) = (contest.start(), contest.join("Ada"));
    let in_c = ada.offer("double", "a.c", reference).json()["id"].as_i64().unwrap();
    std::fs::remove_dir_all(contest.workspace.path("problems")).unwrap();
    contest.workspace.write("../config/sprague/languages.yaml", "c: {build: 'no-such-compiler'}\n");

    let _python = contest.worker(contest.told("database"), "python", "cache");
    ada.judged("double", RIGHT, "AC");
    assert!(ada.json(&format!("/client/submissions/{in_c}"))["result"].is_null());
    organiser.awaits("/organiser", "No worker can run <code>c</code>");
    eventually("C is off the list", || !ada.page("/problems/double").contains("value=\"c\""));
    ada.offer("double", "a.c", reference).is(400).says("languages: python.");

    contest.workspace.write("../config/sprague/languages.yaml", "");
    let _c = contest.worker(contest.told("database"), "c", "cache");
    assert_eq!(ada.result(in_c)["verdict"], "AC");
}

#[test]
fn a_package_an_answer_and_a_function_reach_the_worker_whole() {
    if !have("python3") {
        return;
    }
    let workspace =
        workspace_with("name: Club\nduration: 1h\nproblems: [package, answer, function]\n");
    let answer = "problem_format_version: 2025-09\nname: Say It\ntype: submit-answer\n";
    for (name, metadata) in [("package", "name: Packaged\n"), ("answer", answer)] {
        workspace.write(&format!("{name}/problem.yaml"), metadata);
        workspace.write(&format!("{name}/data/secret/1.in"), "\u{feff}21\r\n");
        workspace.write(&format!("{name}/data/secret/1.ans"), "42\r\n");
    }
    workspace.write("package/submissions/accepted/twice.py", RIGHT);
    let function =
        "title: Twice\nfunction: 'twice(n: int) -> int'\nsamples: [{input: 2, output: 4}]\n";
    workspace.write("function/spec.yaml", function);
    let mut contest = TestContest::at(workspace, &["--languages", "python"]);
    let (_, mut ada) = (contest.start(), contest.join("Ada"));
    ada.judged("package", RIGHT, "AC");
    // From here on, the server too has them only from the database.
    contest.workspace.write("contest.yaml", PLAIN);
    contest.restart();
    ada.url = contest.told("url").into();
    ada.get("/problems/package").says("Packaged");
    ada.judged("answer", "41\n", "WA");
    ada.judged("answer", "42\n", "AC");
    ada.get("/problems/function").says("def twice");
    ada.judged("function", "def twice(n):\n    return 2 * n\n", "AC");
}

#[test]
fn extending_after_an_early_end_brings_the_freeze_back() {
    let contest = format!("{PLAIN}scoreboard_freeze_duration: 0:30:00\n");
    let contest = TestContest::at(workspace_with(&contest), &["--no-worker"]);
    let organiser = contest.start();
    organiser.act("/organiser/end", &[]);
    assert!(organiser.json(&format!("{API}/state"))["frozen"].is_null());
    organiser.act("/organiser/extend", &[("minutes", "120")]);
    assert_eq!(organiser.json(API)["scoreboard_freeze_duration"], "0:30:00.000");
}
