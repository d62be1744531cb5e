//! The server's messages.

use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::Message;
use serde_json::{Value, json};

use super::{NEARLY, round};
use crate::harness::{Finished, Workspace};
use crate::server::support::WAIT_LIMIT;

struct Editor<'a> {
    workspace: &'a Workspace,
    server: Child,
    messages: Receiver<Value>,
    /// The latest that were published.
    diagnostics: Value,
}

impl<'a> Editor<'a> {
    fn start(workspace: &'a Workspace) -> Self {
        let mut command = workspace.command(&["lsp"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(json!(message));
            }
        });
        let mut editor = Self { workspace, server, messages, diagnostics: Value::Null };
        editor.ask("initialize", json!({"capabilities": {"window": {"workDoneProgress": true}}}));
        editor
    }

    fn send(&mut self, message: Value) {
        let message: Message = serde_json::from_value(message).unwrap();
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn until(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(WAIT_LIMIT).unwrap();
            if message["method"] == "textDocument/publishDiagnostics" {
                self.diagnostics = message["params"]["diagnostics"].clone();
            }
            if is_it(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"id": "mine", "method": method, "params": params}));
        self.until(|message| message["id"] == "mine")
    }

    fn uri(&self, file: &str) -> String {
        format!("file://{}", self.workspace.path(file).display()).replace(' ', "%20")
    }

    fn save(&mut self, file: &str, text: &str) -> &mut Self {
        self.workspace.write(file, text);
        let params = json!({"textDocument": {"uri": self.uri(file), "text": text}});
        for method in ["textDocument/didOpen", "textDocument/didSave"] {
            self.send(json!({"method": method, "params": params}));
        }
        self
    }

    fn run(&mut self, command: &str, file: &str) -> Value {
        let params =
            json!({"command": format!("sprague.{command}"), "arguments": [self.uri(file)]});
        self.ask("workspace/executeCommand", params)
    }

    fn progress(&mut self, kind: &str) -> Value {
        self.until(|message| message["params"]["value"]["kind"] == kind)["params"].take()
    }

    /// Waits for the action to end. Its diagnostics must be these: a line from 1, and some words.
    #[track_caller]
    fn finds(&mut self, expected: &[(u64, &str)]) -> String {
        let ending = self.progress("end")["value"]["message"].to_string();
        let all = self.diagnostics.as_array().unwrap();
        let fits = |(found, (line, words)): (&Value, &(u64, &str))| {
            found["range"]["start"]["line"] == line - 1
                && found["message"].as_str().unwrap().contains(words)
        };
        assert!(all.len() == expected.len() && all.iter().zip(expected).all(fits), "{all:#?}");
        ending
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.server.wait();
    }
}

#[test]
fn a_save_marks_the_line_at_fault() {
    let workspace = round();
    let mut editor = Editor::start(&workspace);
    editor.save("my src/b.py", "print(5)").finds(&[(1, "WA on sample/1")]);
    editor.save("b.py", "def f():\n    return [][1]\nf()").finds(&[(2, "IndexError")]);
    editor.save("b.py", "n = 1\nprint(n").finds(&[(2, "CE: SyntaxError")]);
    editor.save("b.c", "int main(void) {\n  x;\n  y;\n}").finds(&[(2, "CE: "), (3, "CE: ")]);
    let crash = "int main(void) {\n  int *volatile p = 0;\n  return *p;\n}";
    editor.save("b.c", crash).finds(&[(3, "RTE on sample/1: load of null pointer")]);
    assert!(editor.save("b.py", NEARLY).finds(&[]).contains("samples only"));
}

#[test]
fn a_counterexample_is_kept_and_judged_on_each_save() {
    let workspace = round();
    let mut editor = Editor::start(&workspace);
    editor.save("b.py", NEARLY).finds(&[]);
    editor.run("stress", "b.py");
    editor.finds(&[(1, "stress found WA on 5\ninput      5\nexpected   10\ngot        0")]);
    editor.run("keep", "b.py");
    editor.finds(&[(1, "WA on mine-1")]);
    assert_eq!(workspace.read("problems/b-double/mine-1.ans"), "10\n");
    editor.save("b.py", NEARLY).finds(&[(1, "WA on mine-1")]);

    editor
        .save("b-double.py", "import sys\nprint('seen', file=sys.stderr)\nprint(2 * int(input()))")
        .finds(&[]);
    editor.run("debug", "b-double.py");
    editor.finds(&[(1, "seen"), (1, "seen")]);
    editor.run("stress", "b-double.py");
    editor.finds(&[(1, "seen"), (1, "seen"), (1, "b-double_brute.py")]);
}

#[test]
fn a_save_leaves_hidden_tests_to_the_lens() {
    let workspace = Workspace::new();
    let spec = "title: A\nlimits: {time: 20s}\ninput: 'n: int(1, 50), a: list(n, int(1, 9))'\n\
        samples: [{input: 1 1, output: 1}]\ntests: [{name: hidden, input: 2 1 1, output: 2}]";
    let mut editor = Editor::start(workspace.write("problems/a/spec.yaml", spec));
    editor.save("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }").finds(&[]);
    editor.run("judge", "a.c");
    editor.finds(&[(1, "WA on hidden")]);
    editor.run("growth", "a.c");
    editor.finds(&[(1, "WA on hidden"), (1, "at n = 50")]);
}

#[test]
fn only_an_open_solution_runs_and_it_can_be_stopped() {
    let workspace = round();
    let mut editor = Editor::start(&workspace);
    let notes = json!({"textDocument": {"uri": editor.uri("notes.py")}});
    assert_eq!(
        editor.save("notes.py", "print(1)").ask("textDocument/codeLens", notes)["result"],
        json!([])
    );
    assert_eq!(editor.run("judge", "b_brute.py")["error"]["code"], -32602);

    let begun = editor.save("b.py", "import time\ntime.sleep(999)").progress("begin");
    assert_eq!(begun["value"]["title"], "Samples b.py");
    editor.send(
        json!({"method": "window/workDoneProgress/cancel", "params": {"token": begun["token"]}}),
    );
    assert_eq!(editor.progress("end")["value"]["message"], "stopped");
    assert_eq!(editor.diagnostics, Value::Null);

    workspace.write("b.py", NEARLY);
    editor.run("judge", "b.py");
    editor.ask("shutdown", Value::Null);
    editor.send(json!({"method": "exit"}));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
    Finished::of(workspace.command(&["lsp"]), "hello\n").exits(2).says("for an editor to start");
}
