//! Every file in `solutions/` gets the verdict that its folder names.

use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use crate::harness::{Workspace, have, repo};

const FOLDERS: [(&str, &str); 7] = [
    ("accepted", "AC"),
    ("wrong_answer", "WA"),
    ("time_limit_exceeded", "TLE"),
    ("memory_limit_exceeded", "MLE"),
    ("output_limit_exceeded", "OLE"),
    ("run_time_error", "RTE"),
    ("compile_error", "CE"),
];

fn has_toolchain(solution: &Path) -> bool {
    match solution.extension().unwrap().to_str().unwrap() {
        "rs" => have("rustc"),
        "c" => have("gcc"),
        "cpp" => have("g++"),
        "java" => have("javac"),
        "py" => have("python3"),
        "pypy" => have("pypy3"),
        "js" => have("node"),
        "ts" => have("tsc"),
        "cs" => which::which("dotnet").is_ok() || have("mcs"),
        "go" => have("go"),
        other => panic!("no toolchain is known for .{other}"),
    }
}

/// Judges from an empty folder, so the problem is the copy inside the binary.
fn judge_all(problem: &str) {
    let workspace = Workspace::new();
    let files =
        WalkDir::new(repo(&format!("solutions/{problem}"))).min_depth(2).sort_by_file_name();
    for solution in files.into_iter().map(|entry| entry.unwrap().into_path()) {
        let folder = solution.parent().unwrap();
        let (_, verdict) = FOLDERS.iter().find(|(name, _)| folder.ends_with(name)).unwrap();
        if has_toolchain(&solution) {
            let result: Value = workspace.judge(&[problem, solution.to_str().unwrap()]);
            assert_eq!(result["verdict"], *verdict, "{}: {result:#}", solution.display());
        }
    }
}

macro_rules! problems {
    ($($test:ident: $name:literal,)*) => {
        $(#[test]
        fn $test() {
            judge_all($name);
        })*

        #[test]
        fn no_problem_is_left_out() {
            for folder in ["problems", "solutions"] {
                let names = repo(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
                let mut names: Vec<_> = names.collect();
                names.sort();
                assert_eq!(names, [$($name),*]);
            }
        }
    };
}

problems! {
    grab_bag: "grab-bag",
    grab_bag_duel: "grab-bag-duel",
    grab_bag_referee: "grab-bag-referee",
    nim: "nim",
    nim_function: "nim-function",
    sprouts: "sprouts",
}

#[test]
fn the_referee_gives_points_for_small_games() {
    let solution = repo("solutions/grab-bag-referee/wrong_answer/one_word.c");
    if has_toolchain(&solution) {
        let result = Workspace::new().judge(&["grab-bag-referee", solution.to_str().unwrap()]);
        assert_eq!(result["score"], 40, "{result:#}");
    }
}
