//! `import`, with posts such as Competitive Companion sends.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

use serde_json::{Value, json};

use super::DOUBLE;
use crate::harness::{Finished, Workspace};

const EXTENSION: &str =
    "Host: localhost\r\nOrigin: moz-extension://1234\r\nContent-Type: application/json";

struct Listener {
    child: Child,
    address: String,
    _stderr: BufReader<ChildStderr>,
}

impl Listener {
    fn start(workspace: &Workspace, more: &[&str]) -> Self {
        Self::of(workspace.command(&[&["import", "--port", "0"], more].concat()))
    }

    fn of(mut command: std::process::Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let mut lines = stderr.by_ref().lines().map(Result::unwrap);
        let line = lines.find(|line| line.starts_with("listening on")).expect("it has ended");
        let address = line.split(' ').nth(2).unwrap().trim_end_matches(':').to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { child, address, _stderr: stderr }
    }

    /// Gives the status of the response.
    fn post(&self, headers: &str, body: &Value) -> u16 {
        let (mut stream, body) = (TcpStream::connect(&self.address).unwrap(), body.to_string());
        let request =
            format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        // A refusal may come before the whole body is sent.
        let _ = stream.write_all(request.as_bytes());
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn problem(name: &str, number: u32) -> Value {
    json!({
        "name": name,
        "url": format!("https://judge.example/{number}"),
        "memoryLimit": 256,
        "timeLimit": 1500,
        "tests": [{"input": "007\n", "output": "14\n"}, {"input": "  2\r\n\n", "output": "4"}],
        "batch": {"id": "b", "size": 2},
    })
}

#[test]
fn a_batch_becomes_problems_that_can_be_judged() {
    let workspace = Workspace::new();
    let mut listener = Listener::start(&workspace, &["--format", "json"]);
    assert_eq!(listener.post(EXTENSION, &problem("A. Twice: #1", 1)), 200);
    assert_eq!(listener.post(EXTENSION, &problem("../../B", 2)), 200);
    let report: Value = serde_json::from_reader(listener.child.stdout.take().unwrap()).unwrap();
    assert!(listener.child.wait().unwrap().success());
    assert_eq!(report["problems"][1]["spec"], "problems/b/spec.yaml");

    workspace.write("ok.py", DOUBLE).run(&["judge", "a-twice-1", "ok.py"]).exits(0).says("2 of 2");
    workspace.run(&["show", "a-twice-1"]).says("A. Twice: #1").says("1.5 s · 256 MiB").says("007");
}

#[test]
fn edits_are_kept_and_namesakes_kept_apart() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace, &[]);
    listener.post(EXTENSION, &problem("A", 1));
    let edited = workspace.read("problems/a/spec.yaml") + "checker: exact\n";
    workspace.write("problems/a/spec.yaml", &edited);
    listener.post(EXTENSION, &problem("A", 1));
    listener.post(EXTENSION, &problem("A", 10));
    assert_eq!(workspace.read("problems/a/spec.yaml"), edited);
    assert!(workspace.read("problems/a-2/spec.yaml").contains("judge.example/10"));
    assert!(!workspace.path("problems/a-3").exists());
}

#[test]
fn an_interactive_problem_gives_no_verdict_until_it_has_an_interactor() {
    let (workspace, mut post) = (Workspace::new(), problem("A", 1));
    post["interactive"] = true.into();
    Listener::start(&workspace, &[]).post(EXTENSION, &post);
    workspace.run(&["show", "a"]).exits(0).says("007").says("14");
    for solution in ["exit(1)", DOUBLE] {
        workspace.write("a.py", solution).run(&["judge", "a.py"]).exits(2).says("interactor.py");
    }
    let by_hand = Finished::of(workspace.command(&["run", "a.py", "--format", "json"]), "21\n");
    let result = &by_hand.exits(0).says("You are the judge").json()["result"];
    assert_eq!((&result["verdict"], &result["output"]), (&"SKIP".into(), &"42\n".into()));

    let play = "say(test[0])\n    if number(hear()[0]) != 2 * int(test[0]): reject('odd') #";
    let filled = workspace.read("problems/a/interactor.py").replace("TO BE FILLED IN", "");
    workspace.write("problems/a/interactor.py", filled.replace("raise NotImplementedError", play));
    workspace.run(&["judge", "a.py"]).exits(0);
    workspace.write("a.py", "print(3)").run(&["judge", "a.py"]).exits(1).says("odd");
}

#[test]
fn decimals_get_a_tolerance_and_a_flag_replaces_it() {
    let (workspace, mut post) = (Workspace::new(), problem("A. Half", 1));
    post["tests"] = json!([{"input": "5\n", "output": "2.500000000\n"}]);
    post["batch"]["size"] = 1.into();
    let import = |flags: &[&str]| {
        let flags = [&["--once", "--into", "../kept", "--lang", "py"], flags].concat();
        let mut listener = Listener::start(&workspace, &flags);
        listener.post(EXTENSION, &post);
        std::io::read_to_string(listener.child.stdout.take().unwrap()).unwrap()
    };
    assert!(import(&[]).contains("a tolerance of 1e-6"));
    let judge = |text| workspace.write("a-half.py", format!("print({text})")).run(&["judge"]);
    judge("2.5000001").exits(0);
    judge("2.501").exits(1);
    assert!(import(&["--tolerance", "0.01"]).contains("now has this checker"));
    judge("2.501").exits(0);
}

#[test]
fn pages_and_bad_posts_are_refused() {
    let workspace = Workspace::new();
    let listener = Listener::start(&workspace, &[]);
    for (from, to, status) in [
        ("moz-extension://1234", "https://page.example", 403),
        ("moz-extension://1234", "null", 403),
        ("localhost", "rebound.example", 403),
        ("application/json", "text/plain", 415),
    ] {
        assert_eq!(listener.post(&EXTENSION.replace(from, to), &problem("A", 1)), status, "{to}");
    }
    assert_eq!(listener.post(EXTENSION, &json!({"name": "A"})), 422);
    assert_eq!(listener.post(EXTENSION, &problem(&"A".repeat(4 << 20), 1)), 413);
    assert!(!workspace.path("problems").exists());
}

#[test]
fn a_problems_file_names_are_kept() {
    let workspace = Workspace::new();
    let importer = Listener::start(&workspace, &[]);
    let mut post = problem("Files", 1);
    post["input"] = json!({"type": "file", "fileName": "cow.in"});
    post["output"] = json!({"type": "file", "fileName": "cow.out"});
    assert_eq!(importer.post(EXTENSION, &post), 200);
    workspace.write("a.py", "print(2 * int(open('cow.in').read()), file=open('cow.out', 'w'))");
    workspace.run(&["judge", "files", "a.py"]).exits(0);
}

#[test]
fn a_solution_starts_from_the_users_template_and_is_never_overwritten() {
    let workspace = Workspace::new();
    workspace.write("../config/sprague/templates/python.py", DOUBLE).write("two.py", "# mine");
    let mut listener = Listener::start(&workspace, &["--lang", "py", "--once"]);
    for name in ["One", "Two"] {
        let tests = json!([{"input": "1\n", "output": "2\n"}]);
        let post = json!({"name": name, "tests": tests, "batch": {"id": "x", "size": 2}});
        assert_eq!(listener.post(EXTENSION, &post), 200);
    }
    assert!(listener.child.wait().unwrap().success());
    assert_eq!(workspace.judge(&["one", "one.py"])["verdict"], "AC");
    assert_eq!(workspace.read("two.py"), "# mine");
}

#[test]
fn on_a_full_disk_no_part_of_a_problem_is_left() {
    let workspace = Workspace::new();
    workspace.write("problems/other.txt", "other");
    let before = workspace.files("");
    let Some(command) = workspace.command_with_room("problems", 0, "import --port 0") else {
        return;
    };
    let mut listener = Listener::of(command);
    assert_eq!(listener.post(EXTENSION, &problem("Twice", 1)), 500);
    assert_eq!(listener.child.wait().unwrap().code(), Some(2));
    assert_eq!(workspace.files(""), before);
}
