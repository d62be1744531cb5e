//! `sprague grade`, on classes as they are really handed in.

mod autograders;
mod deadlines;
mod destinations;
mod downloads;
mod gradebooks;
mod layouts;
mod maps;
mod marks;
mod mix_ups;
mod moodle;
mod olympiad;
mod outputs;
mod similarity;
mod stress;
mod teacher;

use std::io::{Cursor, Write};

use crate::harness::{Finished, Workspace};
use serde_json::Value;

const DOUBLE: &str = "title: Double
samples: [{input: 1, output: 2}]
tests:
  - {name: easy, input: 2, output: 4, group: small}
  - {name: secret-name, input: 777123, output: 1554246, group: large}
groups: {small: {points: 33.33}, large: {points: 66.67}}
";
const SQUARE: &str = "title: Square\ntests: [{input: 3, output: 9}, {input: 2, output: 4}]\n";

const RIGHT: &str = "print(int(input()) * 2)\n";
const SMALL_ONLY: &str = "print(int(input()) % 100 * 2)\n";
const WRONG: &str = "print(int(input()) * 5)\n";
const SQUARES: &str = "print(int(input()) ** 2)\n";

/// The problems `double` and `square`, a contest of both, and `files` under `class/`.
fn workspace(files: &[(&str, &str)]) -> Workspace {
    with_sum_problem(Workspace::new(), files)
}

fn with_sum_problem(workspace: Workspace, files: &[(&str, &str)]) -> Workspace {
    workspace
        .write("problems/double/spec.yaml", DOUBLE)
        .write("problems/square/spec.yaml", SQUARE)
        .write("contest.yaml", "name: Week 1\nproblems: [double, square]\n");
    for (name, text) in files {
        workspace.write(&format!("class/{name}"), text);
    }
    workspace
}

fn grade(workspace: &Workspace, args: &[&str]) -> Finished {
    workspace.run(&[&["grade", "--format", "json"], args].concat())
}

/// A line per student: the name, then each score or why there is none.
fn table(grades: &Value) -> Vec<String> {
    let cell = |mark: &Value| match &mark["score"] {
        Value::Null => format!(" {}", mark["status"].as_str().unwrap()),
        score => format!(" {score}"),
    };
    let line = |student: &Value| {
        let cells: String = student["results"].as_array().unwrap().iter().map(cell).collect();
        format!("{}:{cells}", student["name"].as_str().unwrap())
    };
    grades["students"].as_array().unwrap().iter().map(line).collect()
}

/// A line per student: the name and the total.
fn totals(grades: &Value) -> Vec<String> {
    let line =
        |student: &Value| format!("{}: {}", student["name"].as_str().unwrap(), student["total"]);
    grades["students"].as_array().unwrap().iter().map(line).collect()
}

fn skipped(grades: &Value) -> Vec<&str> {
    grades["skipped"].as_array().unwrap().iter().map(|it| it["file"].as_str().unwrap()).collect()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
