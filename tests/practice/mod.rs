//! `practice`, `submit`, `standings`, `finish` and `history`.

mod durability;
mod feed;
mod ghosts;
mod kept;
mod library;
mod session;

use crate::harness::{Finished, Workspace};
use serde_json::{Value, json};

const DOUBLE: &str = "title: Double
samples: [{input: 1, output: 2}]
tests:
  - {name: easy, input: 2, output: 4, group: small}
  - {name: secret-name, input: 777123, output: 1554246, group: large}
groups: {small: {points: 33.33}, large: {points: 66.67}}
";

/// The problems `double` and `square`, and some solutions of `double`.
fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/double/spec.yaml", DOUBLE)
        .write("problems/square/spec.yaml", "title: Square\ntests: [{input: 3, output: 9}]\n")
        .write("right.py", "print(int(input()) * 2)\n")
        .write("small.py", "print(int(input()) % 100 * 2)\n")
        .write("large.py", "n = int(input())\nprint(0 if n == 2 else n * 2)\n")
        .write("wrong.py", "print('oops')\n")
        .write("broken.py", "print(\n");
    workspace
}

fn started() -> Workspace {
    let workspace = workspace();
    workspace.run(&["practice", "double", "square", "--for", "90m"]).exits(0);
    workspace
}

fn json(workspace: &Workspace, args: &[&str]) -> Value {
    workspace.run(&[args, &["--format", "json"]].concat()).json()
}

const DATABASE: &str = "../data/sprague/history.db";

fn sql(workspace: &Workspace, statement: &str) -> String {
    crate::harness::sqlite(&workspace.path(DATABASE), statement)
}

/// Moves all that is stored into the past.
fn pass_minutes(workspace: &Workspace, minutes: u64) {
    let by = minutes * 60_000;
    sql(
        workspace,
        &format!(
            "UPDATE contests SET start_at = start_at - {by}, finished_at = finished_at - {by}"
        ),
    );
    sql(workspace, &format!("UPDATE submissions SET submitted_at = submitted_at - {by}"));
}

/// A line per team: rank, id, solved and time.
fn ranks(scoreboard: &Value) -> Vec<String> {
    let line = |row: &Value| {
        let (team, score) = (row["team_id"].as_str().unwrap(), &row["score"]);
        format!("{} {team} {} {}", row["rank"], score["num_solved"], score["total_time"])
    };
    scoreboard["rows"].as_array().unwrap().iter().map(line).collect()
}

fn verdicts(workspace: &Workspace) -> Vec<String> {
    let history = json(workspace, &["history"]);
    let all = history["submissions"].as_array().unwrap().iter();
    all.map(|it| it["verdict"].as_str().unwrap_or("pending").to_owned()).collect()
}

/// A CLICS event feed.
struct Feed(Vec<Value>);

impl Feed {
    /// Two hours with the last half hour frozen, the problems `double` and `square`, and three teams.
    fn new() -> Self {
        let mut feed = Self(Vec::new());
        let contest = json!({
            "id": "cup", "name": "Spring Cup", "start_time": "2024-03-01T10:00:00+01",
            "duration": "2:00:00", "scoreboard_freeze_duration": "0:30:00.000",
            "scoreboard_type": "pass-fail", "penalty_time": 20,
        });
        feed.event("contest", None, contest);
        let problems = json!([
            {"id": "square", "label": "B", "ordinal": 2},
            {"id": "double", "label": "A", "ordinal": 1},
        ]);
        feed.event("problems", None, problems);
        for (id, name) in [("t1", "Owls"), ("t2", "ants"), ("t3", "Bees")] {
            feed.put("teams", json!({"id": id, "name": name}));
        }
        feed
    }

    fn event(&mut self, kind: &str, id: Option<&str>, data: Value) -> &mut Self {
        self.0.push(json!({"type": kind, "id": id, "data": data}));
        self
    }

    fn put(&mut self, kind: &str, data: Value) -> &mut Self {
        self.event(kind, data["id"].as_str(), data.clone())
    }

    /// Submission `id`, with judgement `j<id>` unless `verdict` is empty.
    fn submit(
        &mut self,
        id: &str,
        team: &str,
        problem: &str,
        time: &str,
        verdict: &str,
    ) -> &mut Self {
        let submission =
            json!({"id": id, "team_id": team, "problem_id": problem, "contest_time": time});
        self.put("submissions", submission);
        if !verdict.is_empty() {
            let judgement = json!({
                "id": format!("j{id}"), "submission_id": id,
                "judgement_type_id": verdict, "start_contest_time": time,
            });
            self.put("judgements", judgement);
        }
        self
    }

    fn text(&self) -> String {
        self.0.iter().map(|event| format!("{event}\n")).collect()
    }

    fn rank(&self, args: &[&str]) -> Value {
        let workspace = Workspace::new();
        workspace.write("feed.ndjson", self.text());
        json(&workspace, &[&["standings", "--feed", "feed.ndjson"], args].concat())
    }
}
