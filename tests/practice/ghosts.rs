use super::*;

fn haunted(args: &[&str]) -> (Workspace, Finished) {
    let (workspace, mut feed) = (workspace(), Feed::new());
    feed.submit("1", "t1", "double", "0:10:00", "AC")
        .submit("2", "t2", "double", "0:30:00", "AC")
        .submit("3", "t2", "square", "1:40:00", "AC");
    workspace.write("feed.ndjson", feed.text());
    let finished = workspace.run(&[&["practice", "--ghosts", "feed.ndjson"], args].concat());
    finished.exits(0);
    std::fs::remove_file(workspace.path("feed.ndjson")).unwrap();
    (workspace, finished)
}

#[test]
fn ghosts_submit_as_the_clock_runs_and_freeze_until_the_finish() {
    let (workspace, _) = haunted(&[]);
    let board = |args: &[&str]| ranks(&json(&workspace, &[&["standings"], args].concat()));
    assert_eq!(board(&["--at", "2h"]), ["1 t2 0 0", "1 t3 0 0", "1 t1 0 0", "1 you 0 0"]);

    pass_minutes(&workspace, 20);
    workspace.run(&["submit", "A", "right.py"]).exits(0).says("2 of 4");
    assert_eq!(board(&[]), ["1 t1 1 10", "2 you 1 20", "3 t2 0 0", "3 t3 0 0"]);

    pass_minutes(&workspace, 85);
    workspace.write("square.py", "print(9)").run(&["submit", "B", "square.py"]).exits(0);
    assert_eq!(board(&[]), ["1 you 2 125", "2 t1 1 10", "3 t2 1 30", "4 t3 0 0"]);
    workspace.run(&["standings"]).says("frozen");

    assert_eq!(json(&workspace, &["finish"])["rank"], 1);
    assert_eq!(board(&[]), ["1 you 2 125", "2 t2 2 130", "3 t1 1 10", "4 t3 0 0"]);
    assert_eq!(board(&["--at", "0:15:00"])[0], "1 t1 1 10");
}

#[test]
fn problems_are_matched_by_name_or_else_by_label() {
    let (workspace, _) = haunted(&["square"]);
    pass_minutes(&workspace, 120);
    workspace.run(&["finish"]).exits(0);
    assert_eq!(ranks(&json(&workspace, &["standings"]))[..2], ["1 t2 1 100", "2 t3 0 0"]);

    let (workspace, finished) = haunted(&["nim", "--for", "20m"]);
    finished.says("matched by label");
    pass_minutes(&workspace, 60);
    assert_eq!(ranks(&json(&workspace, &["standings"]))[..2], ["1 t1 1 10", "2 t2 0 0"]);
}

#[test]
fn a_long_table_shows_the_top_and_those_around_you() {
    let (workspace, mut feed) = (workspace(), Feed::new());
    for team in 10..40 {
        feed.put("teams", json!({"id": team.to_string(), "name": format!("Team {team}")}));
    }
    workspace.write("feed.ndjson", feed.text());
    workspace.run(&["practice", "--ghosts", "feed.ndjson", "--scoring", "ioi"]).exits(0);
    let short = workspace.run(&["standings"]);
    short.says("score").says("Team 10").says("Team 39").says("You");
    assert!(!short.stdout.contains("Team 25"), "{}", short.stdout);
    workspace.run(&["standings", "--all"]).says("Team 25");
}
