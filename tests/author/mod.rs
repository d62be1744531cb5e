//! Writing a problem: `new`, `verify`, and the tutorial.

mod booklet;
mod faults;
mod growth;
mod harden;
mod strength;
mod tutorial;

use crate::harness::{Workspace, have};

#[test]
fn every_kind_of_new_problem_is_sound_as_it_is() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    for kind in ["standard", "checker", "interactive", "function"] {
        workspace.run(&["new", kind, "--kind", kind]).exits(0);
        let report = workspace.run(&["verify", kind, "--format", "json"]).exits(0).json();
        let solutions = report["problems"][0]["solutions"].as_array().unwrap();
        assert!(solutions.iter().any(|solution| solution["verdict"] == "WA"), "{report}");
        let warnings = report["problems"][0]["warnings"].as_array().unwrap();
        assert!(warnings.iter().all(|warning| warning["check"] == "time_limit"), "{report}");
    }
}

#[test]
fn new_overwrites_nothing_and_stays_in_its_folder() {
    let workspace = Workspace::new();
    workspace.write("solutions/mine/accepted/sum.py", "precious");
    workspace.run(&["new", "mine"]).exits(2).says("already there");
    assert_eq!(workspace.read("solutions/mine/accepted/sum.py"), "precious");
    workspace.run(&["new", "../out"]).exits(2).says("cannot name a problem");
    assert!(!workspace.path("problems").exists());
}

#[test]
fn on_a_full_disk_a_folder_appears_whole_or_not_at_all() {
    let workspace = Workspace::new();
    workspace.write("problems/p/spec.yaml", "title: P\ntests: [{input: 1, output: 2}]");
    std::fs::create_dir(workspace.path("problems/empty")).unwrap();
    let before = workspace.files("");
    for line in
        ["new mine", "export p problems/new/out", "export p problems/empty", "man problems/man"]
    {
        let Some(finished) = workspace.run_with_room("problems", 1, line) else { return };
        finished.exits(2).says("No space left");
        assert_eq!(workspace.files(""), before, "{line}");
    }
    workspace.run(&["export", "p", "problems/empty"]).exits(0);
    assert!(workspace.read("problems/empty/problem.yaml").contains("name: P"));
}
