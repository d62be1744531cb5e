use std::io::Write;
use std::process::{Child, Stdio};
use std::time::Duration;

use super::*;

fn spawn(workspace: &Workspace, args: &[&str]) -> Child {
    workspace.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_submission_killed_before_its_verdict_counts_from_when_it_was_made() {
    let workspace = started();
    // With its output full, it gets no further than saying that the submission is saved.
    let (_unread, mut output) = std::io::pipe().unwrap();
    output.write_all(&vec![0; rustix::pipe::fcntl_getpipe_size(&output).unwrap()]).unwrap();
    let mut submit =
        workspace.command(&["submit", "double", "right.py"]).stdout(output).spawn().unwrap();
    while verdicts(&workspace).is_empty() {
        assert!(submit.try_wait().unwrap().is_none());
    }
    submit.kill().unwrap();
    submit.wait().unwrap();
    assert_eq!(verdicts(&workspace), ["pending"]);

    std::fs::remove_file(workspace.path("right.py")).unwrap();
    pass_minutes(&workspace, 200);
    assert_eq!(ranks(&json(&workspace, &["standings"])), ["1 you 1 0"]);
}

#[test]
fn a_kill_at_any_moment_loses_nothing() {
    let workspace = workspace();
    let kill_after = |millis, args: &[&str]| {
        let mut child = spawn(&workspace, args);
        std::thread::sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_ne!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    for millis in (0..40).step_by(4) {
        kill_after(millis, &["history"]);
    }
    workspace.run(&["practice", "double", "--for", "1h"]).exits(0);
    let mut acknowledged = vec![workspace.run(&["submit", "double", "wrong.py"]).stdout];
    acknowledged
        .extend((0..14).map(|step| kill_after(2 * step * step, &["submit", "double", "wrong.py"])));
    acknowledged.retain(|said| said.contains("Saved"));

    let review = json(&workspace, &["finish"]);
    let verdicts = verdicts(&workspace);
    assert!(!acknowledged.is_empty() && verdicts.len() >= acknowledged.len());
    assert!(verdicts.iter().all(|verdict| verdict == "WA"), "{verdicts:?}");
    assert_eq!(review["timeline"].as_array().unwrap().len(), verdicts.len());
    assert_eq!(sql(&workspace, "PRAGMA integrity_check"), "[('ok',)]");
}

#[test]
fn many_terminals_start_and_submit_at_once() {
    let workspace = workspace();
    let at_once = |args: &[&str]| {
        let children: Vec<Child> = (0..4).map(|_| spawn(&workspace, args)).collect();
        let code = |child: Child| child.wait_with_output().unwrap().status.code().unwrap();
        let mut codes: Vec<i32> = children.into_iter().map(code).collect();
        codes.sort_unstable();
        codes
    };
    assert_eq!(at_once(&["practice", "double", "--for", "1h"]), [0, 2, 2, 2]);
    assert_eq!(at_once(&["submit", "double", "small.py"]), [1; 4]);
    assert_eq!(verdicts(&workspace), ["WA"; 4]);
    assert_eq!(json(&workspace, &["standings"])["rows"][0]["problems"][0]["num_judged"], 4);
}

#[test]
fn a_fault_of_the_judge_costs_no_penalty_and_is_judged_again() {
    let workspace = workspace();
    workspace
        .write("problems/double/spec.yaml", format!("{DOUBLE}checker: {{program: check.py}}\n"))
        .write(
            "problems/double/check.py",
            "import sys\nassert int(input()) < 9, 'hush'\nsys.exit(42)",
        )
        .run(&["practice", "double", "square", "--for", "1h"])
        .exits(0);
    let finished = workspace.run(&["submit", "double", "right.py"]);
    assert!(!format!("{:?}", finished.exits(2).says("JE")).contains("hush"));
    let cell = json(&workspace, &["standings"])["rows"][0]["problems"][0].take();
    assert_eq!((&cell["num_judged"], &cell["num_pending"]), (&0.into(), &1.into()));

    // As if the machine had failed on another problem.
    sql(&workspace, "UPDATE submissions SET problem = 'square', source = CAST('print(9)' AS BLOB)");
    assert_eq!(json(&workspace, &["finish"])["solved"], 1);
}

#[test]
fn a_practice_of_schema_5_reads_its_problems_from_where_they_were() {
    let workspace = started();
    sql(&workspace, "DROP TABLE practice_problems");
    sql(&workspace, "DELETE FROM sprague_migrations WHERE version = 6");
    std::fs::rename(workspace.path("problems"), workspace.path("away")).unwrap();
    workspace.run(&["submit", "double", "right.py"]).exits(2).says("stays pending");
    workspace.run(&["standings"]).exits(0).says("stays pending");
    std::fs::rename(workspace.path("away"), workspace.path("problems")).unwrap();
    assert_eq!(ranks(&json(&workspace, &["standings"])), ["1 you 1 0"]);
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let workspace = started();
    sql(&workspace, "UPDATE sprague_migrations SET version = 999 WHERE version = 1");
    let before = std::fs::read(workspace.path(DATABASE)).unwrap();
    for command in [
        &["practice", "double", "--for", "1h"][..],
        &["submit", "double", "right.py"],
        &["standings"],
        &["finish"],
        &["history"],
    ] {
        workspace.run(command).exits(2).says("newer release");
    }
    assert!(std::fs::read(workspace.path(DATABASE)).unwrap() == before);
}

#[test]
fn settings_as_the_first_release_stored_them_still_read() {
    let workspace = started();
    let minutes = |count: u64| json!({"secs": count * 60, "nanos": 0});
    let solved = json!({"judged": {"solved": true, "penalty": false, "score": 100, "groups": []}});
    let settings = json!({
        "rules": {"scoring": "icpc", "duration": minutes(90), "freeze": minutes(0), "penalty_minutes": 20},
        "problems": [{
            "id": "double", "label": "Z", "reference": "double", "folder": workspace.path(""),
            "name": "Double", "color": null, "rgb": null, "time_limit": minutes(1),
        }],
        "ghosts": {
            "teams": [{"id": "t1", "name": "Owls"}],
            "attempts": [{"id": 0, "team": 0, "problem": 0, "time": minutes(3), "outcome": solved}],
        },
    });
    sql(&workspace, &format!("UPDATE contests SET settings = '{settings}'"));
    sql(&workspace, "DELETE FROM practice_problems");
    pass_minutes(&workspace, 5);
    workspace.run(&["submit", "Z", "right.py"]).exits(0);
    assert_eq!(ranks(&json(&workspace, &["standings"])), ["1 t1 1 3", "2 you 1 5"]);
}
