//! Games: `solve`, `play`, `arena`, and bots or answers that the solver judges.

mod arena;
mod bots;
mod faults;
mod library;
mod playing;
mod solving;

use serde_json::Value;

use crate::harness::Workspace;

const TAKE: &str = "{'moves': {str(k): str(int(p) - k) for k in (1, 2, 3) if k <= int(p)}}";
const RING: &str =
    "{'moves': {'a': {'on': 'b'}, 'b': {'back': 'a', 'out': 'c'}, 'c': {'stop': 'd'}, 'd': {}}[p]}";

/// A workspace with the problem `game`. `reply` is Python for the position `p`, and `spec` has the rest.
fn game(reply: &str, spec: &str) -> Workspace {
    let rules = format!(
        "import json, random, sys, time\nfor line in sys.stdin:\n    p = line[:-1]\n    \
         print(json.dumps({reply}), flush=True)\n"
    );
    let workspace = Workspace::new();
    workspace
        .write("game/rules.py", rules)
        .write("game/spec.yaml", format!("title: Game\n{spec}\n"));
    workspace
}

/// A game for bots, with a test for each of `starts`.
fn bot_game(reply: &str, starts: &[&str]) -> Workspace {
    let tests: Vec<_> = starts.iter().map(|start| format!("{{input: '{start}'}}")).collect();
    game(reply, &format!("game: {{rules: rules.py}}\nsamples: [{}]", tests.join(", ")))
}

/// `choice` is Python for the move in the position `p`.
fn bot(choice: &str) -> String {
    format!(
        "import os, random, sys, time\nrandom.seed(os.environ['SPRAGUE_SEED'])\n\
         while True:\n    p = input()\n    print({choice}, flush=True)\n"
    )
}

fn solve(workspace: &Workspace, args: &[&str]) -> Value {
    workspace.run(&[&["solve", "--format", "json"], args].concat()).exits(0).json()
}

/// One key of each item of a list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
