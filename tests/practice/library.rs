//! Finding something to practise on, and what has been solved.

use serde_json::Value;

use super::json;
use crate::harness::{Workspace, repo};

/// Nine problems with the tag `mine`: `p<level><kind>`, on three levels and in three kinds.
fn library() -> Workspace {
    let workspace = Workspace::new();
    for (level, kind) in
        [1, 2, 3].into_iter().flat_map(|level| ["a", "b", "c"].map(|kind| (level, kind)))
    {
        let spec = format!(
            "title: P\ndifficulty: {level}\ntags: [mine, kind-{kind}]\neditorial: Just *double* it.\n\
             samples: [{{input: 1, output: 2}}]\ntests: [{{input: 4, output: 8}}]"
        );
        workspace.write(&format!("problems/p{level}{kind}/spec.yaml"), spec);
    }
    workspace.write("right.py", "print(int(input()) * 2)").write("two.py", "print(2)");
    workspace
}

fn each(document: &Value, key: &str) -> Vec<String> {
    document["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it[key].as_str().unwrap().into())
        .collect()
}

#[test]
fn list_filters_by_tag_and_difficulty() {
    let workspace = library();
    let names = |flags: &[&str]| each(&json(&workspace, &[&["list"], flags].concat()), "name");
    assert_eq!(names(&["--tag", "Kind-B", "--difficulty", "2-3"]), ["p2b", "p3b"]);
    assert_eq!(names(&["--tag", "mine", "--tag", "kind-a", "--difficulty", "1,3"]), ["p1a", "p3a"]);
    workspace.run(&["list", "--tag", "mien"]).exits(2).says("did you mean `mine`?");
    workspace.run(&["list", "--difficulty", "6"]).exits(2).says("from 1 (easy) to 5");
}

#[test]
fn only_a_whole_solution_of_ones_own_marks_a_problem_solved() {
    let workspace = library();
    workspace.run(&["judge", "p1a", "right.py"]).exits(0);
    workspace.run(&["judge", "p1b", "two.py", "--samples"]).exits(0);
    workspace.run(&["judge", "p1c", "two.py"]).exits(1);
    workspace.run(&["judge", "p2a", "right.py", "--time-limit", "9s"]).exits(0);
    workspace
        .run(&["judge", "nim", repo("solutions/nim/accepted/modulo.py").to_str().unwrap()])
        .exits(0);
    workspace.run(&["practice", "p3a", "p3b", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "p3a", "right.py"]).exits(0);
    workspace.run(&["submit", "p3b", "two.py"]).exits(1);
    let listed = json(&workspace, &["list"]);
    let solved = listed["problems"].as_array().unwrap().iter().filter(|it| it["solved"] == true);
    assert_eq!(solved.map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>(), ["p1a", "p3a"]);
    workspace.run(&["list"]).says("✓  p1a");
    assert_eq!(
        each(&json(&workspace, &["list", "--unsolved", "--tag", "kind-a"]), "name"),
        ["p2a"]
    );
}

#[test]
fn practice_picks_unsolved_problems_of_each_level_and_kind() {
    let workspace = library();
    workspace.run(&["judge", "p1a", "right.py"]).exits(0);
    workspace.run(&["judge", "p1b", "right.py"]).exits(0);
    let picked = each(&json(&workspace, &["practice", "--tag", "mine", "--for", "1h"]), "id");
    assert!(picked == ["p1c", "p2a", "p3b"] || picked == ["p1c", "p2b", "p3a"], "{picked:?}");
    workspace.run(&["submit", "A", "right.py"]).exits(0);
    workspace.run(&["finish"]).exits(0).says("sprague show p1c --editorial");
    assert_eq!(json(&workspace, &["practice"])["state"], "finished");
    workspace
        .run(&["practice", "--tag", "mine", "--difficulty", "1"])
        .exits(2)
        .says("no unsolved problem");
    workspace.run(&["practice", "p1a", "--tag", "mine"]).exits(2).says("name none");
}

#[test]
fn a_first_practice_needs_no_arguments() {
    let started = json(&Workspace::new(), &["practice"]);
    assert_eq!((each(&started, "id").len(), &started["duration"]), (4, &"1:30:00".into()));
}

#[test]
fn an_editorial_is_shown_only_when_asked_for() {
    let workspace = library();
    workspace.run(&["show", "p1a", "--editorial"]).exits(0).says("Just double it.");
    for command in
        [&["show", "p1a"][..], &["show", "p1a", "--format", "json"], &["list", "--format", "json"]]
    {
        assert!(!workspace.run(command).exits(0).stdout.contains("Just"));
    }
    workspace.write("bare.yaml", "title: B\nsamples: [{input: 1, output: 1}]");
    workspace.run(&["show", "bare.yaml", "--editorial"]).exits(2).says("has no editorial");
}
