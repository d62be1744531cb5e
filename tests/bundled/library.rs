//! What holds for every bundled problem. Each runs from an empty folder, so it is the copy inside the binary.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;
use walkdir::WalkDir;

use crate::harness::{Finished, Workspace, have, repo};

fn names() -> BTreeSet<String> {
    let folders = repo("problems").read_dir().unwrap().flatten();
    let folders = folders.filter(|folder| folder.path().join("spec.yaml").exists());
    folders.map(|folder| folder.file_name().into_string().unwrap()).collect()
}

fn takes_programs(problem: &str) -> bool {
    let spec = std::fs::read_to_string(repo(&format!("problems/{problem}/spec.yaml")));
    !spec.unwrap().contains("output_only: true")
}

fn solutions(problem: &str) -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new(repo(&format!("solutions/{problem}"))).min_depth(2).max_depth(2);
    files.sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path())
}

fn accepted_python(problem: &str) -> String {
    let mut found = solutions(problem).filter(|it| it.parent().unwrap().ends_with("accepted"));
    found
        .find(|it| it.extension().unwrap() == "py" && !it.ends_with("brute.py"))
        .expect(problem)
        .display()
        .to_string()
}

#[test]
fn each_folder_is_bundled_with_tags_a_difficulty_and_an_editorial() {
    let workspace = Workspace::new();
    let listed = workspace.run(&["list", "--format", "json"]).exits(0).json();
    let listed = listed["problems"].as_array().unwrap();
    let name = |problem: &Value| problem["name"].as_str().unwrap().to_owned();
    assert_eq!(listed.iter().map(name).collect::<BTreeSet<_>>(), names());
    for problem in listed {
        assert!(problem["difficulty"].is_u64() && problem["tags"][0].is_string(), "{problem}");
        workspace.run(&["show", &name(problem), "--editorial"]).exits(0);
    }
}

#[test]
fn each_works_without_rustc_until_it_is_edited() {
    let workspace = Workspace::with_empty_cache();
    let python = std::process::Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    std::fs::create_dir(workspace.path("bin")).unwrap();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    std::os::unix::fs::symlink(python.trim(), workspace.path("bin/python3")).unwrap();
    let judge = |problem: &str, more: &[&str]| {
        let mut command =
            workspace.command(&[&["judge", problem, &accepted_python(problem)], more].concat());
        command.env("PATH", workspace.path("bin")).env("HOME", workspace.path(""));
        Finished::of(command, "")
    };
    for problem in names().iter().filter(|it| takes_programs(it)) {
        judge(problem, &["--samples"]).exits(0);
    }
    let outputs = repo("solutions/quiet-queens/wrong_answer/by-hand").display().to_string();
    let mut command = workspace.command(&["judge", "quiet-queens", &outputs]);
    command.env("PATH", workspace.path("bin")).env("HOME", workspace.path(""));
    Finished::of(command, "").exits(1).says("two queens attack each other");
    judge("grab-bag-referee", &[]).exits(0);

    let own = |file: &str| {
        std::fs::read_to_string(repo(&format!("problems/grab-bag-referee/{file}"))).unwrap()
    };
    for file in repo("problems/grab-bag-referee").read_dir().unwrap() {
        let file = file.unwrap().file_name().into_string().unwrap();
        workspace.write(&format!("problems/grab-bag-referee/{file}"), own(&file));
    }
    judge("grab-bag-referee", &["--samples"]).exits(0);
    workspace.write("problems/grab-bag-referee/game.rs", own("game.rs") + "// edited\n");
    judge("grab-bag-referee", &["--samples"]).exits(2).says("Rust is not available");
}

#[test]
fn each_is_sound_and_each_solution_gets_the_verdict_of_its_folder() {
    let has_all =
        ["gcc", "g++", "javac", "pypy3", "node", "tsc", "mcs", "go"].into_iter().all(have);
    let workspace = Workspace::new();
    for problem in names() {
        let verified = workspace.run(&["verify", &problem, "--format", "json"]).exits(0).json();
        let judged = verified["problems"][0]["solutions"].as_array().unwrap().len();
        assert!(!has_all || judged >= solutions(&problem).count(), "{verified:#}");
    }
}

#[test]
fn each_reference_agrees_with_a_brute_force() {
    let workspace = Workspace::new();
    for problem in names().into_iter().filter(|it| takes_programs(it)) {
        let Some(brute) = solutions(&problem).find(|it| it.ends_with("brute.py")) else {
            // Then `verify` holds it to the solver.
            assert!(repo(&format!("problems/{problem}/rules.rs")).exists(), "{problem}");
            continue;
        };
        let source = std::fs::read_to_string(&brute).unwrap();
        let mut args = vec!["stress", &problem, brute.to_str().unwrap()];
        args.extend(["--seed", "1", "--iterations", "40"]);
        // A short input can have a number that is too large for a brute force.
        if let Some((_, rest)) = source.split_once("--where \"") {
            args.extend(["--where", rest.split_once('"').unwrap().0]);
        }
        workspace.run(&args).exits(0);
    }
}

#[test]
fn the_referee_gives_points_for_small_games() {
    let solution = repo("solutions/grab-bag-referee/wrong_answer/one_word.c");
    if have("gcc") {
        let result = Workspace::new().judge(&["grab-bag-referee", solution.to_str().unwrap()]);
        assert_eq!(result["score"], 40, "{result:#}");
    }
}

#[test]
fn an_interactive_problem_says_what_only_its_judge_uses() {
    let workspace = Workspace::new();
    workspace.run(&["show", "runaway-raft"]).exits(0).says("This is what the judge reads");
    let solution = accepted_python("runaway-raft");
    let stress = ["stress", "runaway-raft", &solution, "--against", &solution, "--iterations", "1"];
    workspace.run(&stress).exits(0).says("--against is not used");
}
