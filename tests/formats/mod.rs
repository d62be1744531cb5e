//! Other people's formats, on small packages written here.

mod archives;
mod cms;
mod export;
mod generators;
mod import;
#[path = "../harness/formats.rs"]
mod input_formats;
mod kattis;
mod library_checker;
mod online_judges;
mod polygon;
mod scoring;
mod submissions;
mod terry;
mod tps;

use crate::harness::Workspace;
use serde_json::Value;

/// The problem in most of these tests: print twice the number.
const DOUBLE: &str = "print(2 * int(input()))";
/// Right only below 10.
const SMALL: &str = "n = int(input())\nprint(2 * n if n < 10 else 0)";

/// A Kattis package `p` with one test for each name and number, beside `ok.py` and `small.py`.
fn package(metadata: &str, tests: &[(&str, i32)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("p/problem.yaml", metadata).write("ok.py", DOUBLE).write("small.py", SMALL);
    for (name, number) in tests {
        workspace.write(&format!("p/data/{name}.in"), format!("{number}\n"));
        workspace.write(&format!("p/data/{name}.ans"), format!("{}\n", 2 * number));
    }
    workspace
}

/// One field of each test or group of a result, joined by spaces.
fn column(result: &Value, list: &str, field: &str) -> String {
    let text = |item: &Value| item[field].as_str().map_or(item[field].to_string(), Into::into);
    result[list].as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}

impl Workspace {
    fn link(&self, relative: &str, target: &str) -> &Self {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(relative)).unwrap();
        self
    }

    #[track_caller]
    fn verdict(&self, solution: &str) -> String {
        self.judge(&["p", solution])["verdict"].as_str().unwrap().to_owned()
    }
}
