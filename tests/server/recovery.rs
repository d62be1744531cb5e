//! A second server, a database that goes away, and workers that vanish or fail.

use rustix::process::Signal;
use sqlx::{Connection, PgConnection};

use super::support::*;
use crate::harness::{Finished, have};

#[track_caller]
fn assert_refuses_a_second(contest: &TestContest) {
    Finished::of(contest.command(), "").exits(2).says("another server is running this contest");
}

#[test]
fn a_second_server_is_refused_but_another_contest_shares_the_database() {
    let mut contest =
        TestContest::at(workspace_with(PLAIN), &["--no-worker", "--database", "a.db"]);
    assert_refuses_a_second(&contest);
    let (_, ada) = (contest.start(), contest.join("Ada"));

    let _first = contest.server.take();
    contest.workspace.write("contest.yaml", PLAIN.replace("Club", "Other"));
    contest.restart();
    contest.join("Ada");
    ada.submit("double", RIGHT);
}

#[test]
fn the_database_goes_away_and_comes_back() {
    let Some(chrome) = have("python3").then(Chrome::start).flatten() else { return };
    let Some(mut postgres) = Postgres::start() else { return };
    let flags = ["--languages", "python", "--sandbox", "none", "--database", &postgres.url];
    let (mut contest, gate) =
        (TestContest::at(workspace_with(Gate::CONTEST), &flags), Gate::closed());
    let (organiser, bob, ada) = (contest.start(), contest.join("Bob"), chrome.window());
    ada.join(contest.told("url"), &contest, "Ada").click("ATwice as Much");
    ada.fill("[name=source]", RIGHT);
    let under_way = bob.submit("double", &gate.before(RIGHT));

    gate.is_reached();
    postgres.crash();
    gate.open();
    ada.click("Submit").sees("#editor .alert", "try again").has_typed(RIGHT);
    organiser.post("/organiser/end", &[]).is(503);
    bob.get("/scoreboard").is(200).says("Ada");
    bob.get("/problems/again").is(200).says("statement-marker");

    postgres.resume();
    ada.click("Submit").sees("#result h2", "Accepted");
    assert_eq!(bob.result(under_way)["verdict"], "AC");
    assert_eq!(postgres.ask("SELECT COUNT(*), COUNT(result) FROM judgements"), "2|2");
    let locks = "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory'";
    eventually("the server has its lock again", || postgres.ask(locks) == "1");
    assert_refuses_a_second(&contest);

    // A server that is out of touch for long enough loses the contest, and stops when it learns so.
    let mut first = contest.server.take().unwrap();
    first.stop();
    postgres.crash();
    postgres.resume();
    contest.restart();
    first.signal(Signal::CONT);
    eventually("the first server stops", || first.exit_code() == Some(2));
    assert_eq!(contest.rows().as_array().unwrap().len(), 2);
}

#[test]
fn separate_workers_carry_a_contest_through_a_kill_a_rejudge_and_its_archive() {
    let Some(postgres) = have("python3").then(Postgres::start).flatten() else { return };
    let workspace = workspace_with(PLAIN);
    workspace.write("problems/double/spec.yaml", DOUBLE.replace("output: 0", "output: 1"));
    let mut contest = TestContest::at(workspace, &["--no-worker", "--database", &postgres.url]);
    let (organiser, ada, bob) = (contest.start(), contest.join("Ada"), contest.join("Bob"));
    let waiting = [(&ada, "double"), (&ada, "again"), (&bob, "double")];
    let ids = waiting.map(|(team, problem)| team.submit(problem, RIGHT));

    contest.server = None;
    let [first, _second] =
        ["one", "two"].map(|cache| contest.worker(&postgres.url, "python", cache));
    contest.restart();
    let organiser = organiser.at(&contest);
    let verdicts = || ids.map(|id| organiser.result(id)["verdict"].take());
    assert_eq!(verdicts(), ["WA", "AC", "WA"]);

    contest.workspace.write("problems/double/spec.yaml", DOUBLE);
    organiser.act("/organiser/rejudge", &[("subject", "problem:double")]);
    drop(first);
    organiser.awaits("/organiser/rejudge", "2 verdicts would change");
    organiser.act("/organiser/rejudge/apply", &[]);
    assert_eq!(verdicts(), ["AC"; 3]);
    assert_eq!(postgres.ask("SELECT COUNT(*), SUM(counts) FROM judgements"), "5|3");

    organiser.act("/organiser/end", &[]);
    let (workspace, downloaded) = (&contest.workspace, organiser.unzip("/organiser/archive"));
    workspace.run(&["archive", "contest.yaml", "kept", "--database", &postgres.url]).exits(0);
    assert_eq!(downloaded["club/standings.csv"], workspace.read("kept/standings.csv"));
    assert_eq!(workspace.read("kept/submissions/bob-3/double/3/a.py"), RIGHT);
    let feed = ["standings", "--feed", "kept/event-feed.ndjson", "--format", "json"];
    assert_eq!(workspace.run(&feed).json()["rows"], contest.rows());
}

#[test]
fn a_worker_that_vanishes_inside_a_transaction_blocks_nothing_for_good() {
    let Some(postgres) = have("python3").then(Postgres::start).flatten() else { return };
    let contest =
        TestContest::at(workspace_with(PLAIN), &["--no-worker", "--database", &postgres.url]);
    let (_, ada) = (contest.start(), contest.join("Ada"));
    let id = ada.submit("double", RIGHT);
    let awaits = |state: &str| {
        let sql = format!(
            "SELECT COUNT(*) FROM pg_stat_activity WHERE query LIKE 'UPDATE judgements%' AND {state}"
        );
        // A report of progress may be waiting beside the result.
        eventually(state, || postgres.ask(&sql) != "0");
    };

    // A lock of the test's own keeps the worker in its transaction until it is stopped there.
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut locker = runtime.block_on(PgConnection::connect(&postgres.url)).unwrap();
    let lock = sqlx::raw_sql("BEGIN; SELECT id FROM judgements FOR UPDATE");
    runtime.block_on(lock.execute(&mut locker)).unwrap();
    let vanished = contest.worker(&postgres.url, "python", "cache");
    awaits("wait_event_type = 'Lock'");
    vanished.stop();
    runtime.block_on(locker.close()).unwrap();
    awaits("state = 'idle in transaction'");

    let _other = contest.worker(&postgres.url, "python", "cache-2");
    assert_eq!(ada.result(id)["verdict"], "AC");
}

#[test]
fn a_judge_error_from_a_failing_machine_is_retried_by_itself() {
    if !(have("python3") && have("gcc")) {
        return;
    }
    let workspace = workspace_with(PLAIN);
    workspace
        .write("problems/double/spec.yaml", format!("{DOUBLE}checker: {{program: check.c}}\n"));
    workspace.write("problems/double/check.c", "int main() { return 42; }\n");
    let mut contest = TestContest::at(workspace, &["--no-worker"]);
    let (organiser, mut ada) = (contest.start(), contest.join("Ada"));
    contest.workspace.write("../config/sprague/languages.yaml", "c: {build: 'no-such-compiler'}\n");
    let failing = contest.worker(contest.told("database"), "python", "cache");
    let id = ada.judged("double", RIGHT, "JE");
    drop(failing);
    // The first failures were retried at once, and shown to nobody.
    assert_eq!(contest.sql("SELECT retries, retry_at > finished_at FROM judgements"), "[(3, 1)]");
    ada.get(&format!("/submissions/{id}")).says("will be judged again");
    organiser.get("/organiser").says("will keep trying");

    contest.workspace.write("../config/sprague/languages.yaml", "");
    contest.server = None;
    contest.sql("UPDATE judgements SET retry_at = finished_at");
    contest.restart();
    ada.url = contest.told("url").into();
    let _mended = contest.worker(contest.told("database"), "python", "cache");
    eventually("it is accepted", || ada.result(id)["verdict"] == "AC");
    assert_eq!(contest.rows()[0]["problems"][0]["num_judged"], 1);
}

#[test]
fn trials_hold_up_no_submission() {
    if !have("python3") {
        return;
    }
    let file = "name: Club\nduration: 1h\nproblems: [{id: double, time_limit: 300}]\n";
    let contest = TestContest::at(workspace_with(file), &["--languages", "python", "--jobs", "1"]);
    let (_, ada) = (contest.start(), contest.join("Ada"));
    let endless = [("source", "import time\ntime.sleep(900)"), ("purpose", "samples")];
    (0..5).for_each(|_| drop(ada.upload("double", &endless).is(303)));
    ada.upload("double", &endless).is(429).says("5 trials waiting");
    contest.join("Bob").upload("double", &endless).is(303);
    ada.awaits("/submissions", "Test 0 of 1");
    ada.judged("double", RIGHT, "AC");
    assert!(ada.json("/client/submissions/1")["result"].is_null());
}

#[test]
fn a_restart_outlasts_a_half_edited_problem_and_takes_new_groups() {
    let workspace = workspace_with(PLAIN);
    workspace.write("teams.csv", "username,password\nada,long enough\n");
    let mut contest = TestContest::at(workspace, &["--no-worker", "--accounts", "teams.csv"]);
    let sign_in = [("name", "ada"), ("password", "long enough")];
    let (_, mut ada) = (contest.start(), contest.stranger().enter("/sign-in", &sign_in));
    ada.submit("double", RIGHT);
    contest.workspace.write("problems/double/spec.yaml", "title: [");
    contest.workspace.write("teams.csv", "username,password,group\nada,long enough,Juniors\n");
    contest.restart();
    ada.url = contest.told("url").into();
    ada.get("/problems/double").is(200).says("statement-marker");
    ada.get(&format!("{API}/groups")).says("Juniors");
}

#[test]
fn a_contest_outlasts_a_stored_problem_that_is_now_refused() {
    if !have("python3") {
        return;
    }
    let mut contest = TestContest::open(PLAIN);
    let (_, mut ada) = (contest.start(), contest.join("Ada"));
    ada.judged("double", RIGHT, "AC");
    contest.server = None;
    // A manifest whose problem no reader takes, as if an earlier reader had.
    let manifest = r#"{"entry":"problem/spec.yaml","time_limit_ms":1000,"files":[],"tests":[]}"#;
    let hash = blake3::hash(manifest.as_bytes());
    contest.sql(&format!("INSERT INTO blobs VALUES ('{hash}', 0, CAST('{manifest}' AS BLOB))"));
    contest.sql(&format!(
        "UPDATE contests SET settings = json_set(settings, '$.terms.problems[0].package', '{hash}')"
    ));
    contest.restart();
    ada.url = contest.told("url").into();
    assert_eq!(contest.rows()[0]["score"]["num_solved"], 1);
    ada.get("/problems/double").is(200).says("Twice as Much");
    ada.judged("double", RIGHT, "JE");
    contest.workspace.run(&["archive", "contest.yaml", "kept"]).exits(0).says("mend its files");

    let organiser = contest.organiser();
    organiser.act("/organiser/rejudge", &[("subject", "all")]);
    organiser.awaits("/organiser/rejudge", "2 of 2 judged again");
    organiser.act("/organiser/rejudge/apply", &[]);
    ada.judged("double", RIGHT, "AC");
}

#[test]
fn the_file_of_a_stopped_server_is_the_whole_contest() {
    let flags = ["--no-worker", "--database", "a.db"];
    let mut contest = TestContest::at(workspace_with(PLAIN), &flags);
    contest.start();
    contest.join("Ada").submit("double", RIGHT);
    let mut server = contest.server.take().unwrap();
    server.signal(Signal::INT);
    eventually("it stops", || server.has_ended());

    let elsewhere = workspace_with(PLAIN);
    std::fs::copy(contest.workspace.path("a.db"), elsewhere.path("a.db")).unwrap();
    assert_eq!(TestContest::at(elsewhere, &flags).rows()[0]["problems"][0]["num_pending"], 1);
}
