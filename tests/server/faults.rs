//! An acknowledged submission is judged and counts once, whatever is killed.

use std::collections::BTreeMap;

use super::support::*;
use crate::harness::have;

/// Takes long enough to be caught in the middle.
fn slow(source: &str) -> String {
    format!("import time\ntime.sleep(0.15)\n{source}")
}

#[test]
fn a_server_killed_while_judging_carries_on() {
    if !have("python3") {
        return;
    }
    let flags = ["--languages", "python", "--sandbox", "none"];
    let (mut contest, gate) =
        (TestContest::at(workspace_with(Gate::CONTEST), &flags), Gate::closed());
    let (_, mut ada) = (contest.start(), contest.join("Ada"));
    let code = contest.told("join_code").to_owned();
    let ids = [WRONG, WRONG, RIGHT].map(|source| ada.submit("double", &gate.before(source)));
    gate.is_reached();
    contest.restart();
    gate.open();
    assert_eq!((contest.told("join_code"), &contest.said["resumed"]), (&*code, &true.into()));
    ada.url = contest.told("url").to_owned();
    assert_eq!(ids.map(|id| ada.result(id)["verdict"].take()), ["WA", "WA", "AC"]);
    assert_eq!(ada.json(&format!("{API}/scoreboard"))["rows"][0]["problems"][0]["num_judged"], 3);
}

#[test]
fn three_workers_killed_while_judging_judge_everything_once() {
    let Some(mut postgres) = have("python3").then(Postgres::start).flatten() else { return };
    let url = postgres.url.clone();
    let mut contest = TestContest::at(workspace_with(PLAIN), &["--no-worker", "--database", &url]);
    let mut organiser = contest.start();
    let mut teams: Vec<Person> =
        (0..12).map(|number| contest.join(&format!("Team {number}"))).collect();
    let start_worker = |contest: &TestContest, slot: usize| {
        contest.worker(&url, "python", &format!("cache-{slot}"))
    };
    let mut workers: Vec<_> = (0..3).map(|slot| Some(start_worker(&contest, slot))).collect();

    let mut expected = BTreeMap::new();
    for round in 0..9 {
        let (source, verdict) = if round < 6 { (WRONG_WHEN_HIDDEN, "WA") } else { (RIGHT, "AC") };
        let senders = teams.iter().skip(round % 3).step_by(3);
        let ids: Vec<i64> = senders.map(|team| team.submit("double", &slow(source))).collect();
        expected.extend(ids.iter().map(|id| (id.to_string(), verdict)));
        let busiest = format!(
            "SELECT worker FROM judgements WHERE submission_id >= {} AND worker IS NOT NULL
             ORDER BY finished_at NULLS FIRST LIMIT 1",
            ids[0]
        );
        let mut slot = None;
        eventually("a worker has one of them", || {
            let name = postgres.ask(&busiest);
            let is_it = |worker: &Process| name.ends_with(&format!("-{}", worker.id()));
            slot = workers.iter().flatten().position(is_it);
            slot.is_some()
        });
        let slot = slot.unwrap();
        workers[slot] = None;
        if round == 3 {
            postgres.crash();
            teams[0].offer("again", "a.py", RIGHT).is(503);
            teams[0].page("/scoreboard");
            postgres.resume();
        } else if round == 6 {
            contest.restart();
            let people = teams.iter_mut().chain([&mut organiser]);
            people.for_each(|person| person.url = contest.told("url").to_owned());
        }
        workers[slot] = Some(start_worker(&contest, slot));
    }

    let judgements = || organiser.json(&format!("{API}/judgements")).as_array().unwrap().clone();
    eventually("everything is judged", || judgements().len() >= expected.len());
    let gist = |it: &serde_json::Value| {
        ["submission_id", "judgement_type_id"].map(|key| it[key].as_str().unwrap().to_owned())
    };
    let mut judged: Vec<_> = judgements().iter().map(gist).collect();
    judged.sort();
    assert_eq!(
        judged,
        expected.iter().map(|(id, it)| [id.clone(), it.to_string()]).collect::<Vec<_>>()
    );
    for row in organiser.json(&format!("{API}/scoreboard"))["rows"].as_array().unwrap() {
        let (cell, minute) = (&row["problems"][0], row["problems"][0]["time"].as_u64().unwrap());
        assert_eq!([&cell["num_judged"], &cell["num_pending"]], [3, 0], "{row}");
        assert_eq!(row["score"]["total_time"], minute + 40, "{row}");
    }
    assert_eq!(postgres.ask("SELECT COUNT(*), COUNT(result) FROM judgements"), "36|36");
    // Or the kills missed, and the test has shown nothing.
    assert_ne!(postgres.ask("SELECT COUNT(*) FROM apalis.jobs WHERE attempts > 1"), "0");

    // The rest of the store's queries, on this database too.
    teams[0].act("/clarifications", &[("text", "a\u{0}b")]);
    organiser.act("/organiser/clarifications", &[("reply_to", "1"), ("text", "No.")]);
    organiser.act("/account/password", &[("password", "long enough")]);
    organiser.act("/organiser/rejudge", &[("subject", "submission:1")]);
    organiser.awaits("/organiser/rejudge", "1 of 1 judged again");
    organiser.act("/organiser/rejudge/apply", &[]);
    teams[0].get("/clarifications").says("No.");
    teams[0].act("/sign-out", &[]);

    postgres.ask("UPDATE sprague_migrations SET version = 999 WHERE version = 2");
    contest.workspace.run(&["worker", "--database", &url]).exits(2).says("newer release");
}
