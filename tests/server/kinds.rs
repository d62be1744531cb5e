//! Graders, communication, output-only problems and objectives, on a worker that has only the database.

use serde_json::json;

use super::secrecy::{assert_unseen, everything};
use super::support::*;
use crate::harness::{Finished, Workspace, have};

const OUTPUT_ONLY: &str = "title: Outputs\noutput_only: true\nsamples: [{input: 1, output: 2}]
tests: [{name: one, input: 2, output: 4}, {name: two, input: 3, output: 6}]\n";
/// The output is its own cost, and the answers cost 10.
const COSTS: &str = "title: Costs\nobjective: min\nchecker: {program: check.py}
tests: [{name: a, input: 0, output: 10}, {name: b, input: 1, output: 10}]\n";
const COST_CHECKER: &str =
    "import sys\nopen(sys.argv[3] + '/score.txt', 'w').write(input())\nsys.exit(42)\n";

fn costing(a: u32, b: u32) -> String {
    format!("print([{a}, {b}][int(input())])")
}

fn with_problem(files: &[(&str, &str)]) -> Workspace {
    let workspace = workspace_with("name: Club\nduration: 1h\nscoring: ioi\nproblems: [double]\n");
    for (name, text) in files {
        workspace.write(&format!("problems/double/{name}"), text);
    }
    workspace
}

/// The problem's files are gone before the worker starts.
fn serve(workspace: Workspace, languages: &str) -> (TestContest, Process) {
    let contest = TestContest::at(workspace, &["--no-worker"]);
    std::fs::remove_dir_all(contest.workspace.path("problems")).unwrap();
    let worker = contest.worker(contest.told("database"), languages, "cache");
    (contest, worker)
}

#[test]
fn a_graders_stub_and_headers_are_handed_out_but_never_the_grader() {
    if !have("gcc") {
        return;
    }
    let grader = "#include <stdio.h>\n#include \"task.h\"\n#include \"inner.h\"\n// real-marker\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";
    let keys =
        "grader: {c: [grader.c, task.h, inner.h]}\nsample_grader: {c: [try.c]}\nstub: {c: start.c}";
    let files = [
        ("spec.yaml", &*format!("{DOUBLE}{keys}")),
        ("grader.c", grader),
        ("task.h", "int twice(int n); // header-marker\n"),
        ("inner.h", "// real-marker\n"),
        ("try.c", "// sample-marker\n"),
        ("start.c", "#include \"task.h\"\nint twice(int n) { return 0; } // stub-marker\n"),
    ];
    let (contest, _worker) = serve(with_problem(&files), "c");
    let (_, ada) = (contest.start(), contest.join("Ada"));
    ada.get("/problems/double").says("data-template=\"#include &quot;task.h").lacks("\"python\"");
    let handouts = (0..9).map(|number| ada.get(&format!("/problems/double/files/{number}")).text);
    let handouts: String = handouts.collect();
    let seen =
        ["stub", "header", "sample", "real"].map(|it| handouts.contains(&format!("{it}-marker")));
    assert_eq!(seen, [true, true, true, false]);
    for (body, verdict) in [("2 * n", "AC"), ("n", "WA")] {
        let source = format!("int twice(int n) {{ return {body}; }}");
        let id = ada.offer("double", "mine.c", &source).is(200).json()["id"].as_i64().unwrap();
        assert_eq!(ada.result(id)["verdict"], verdict);
    }
    assert_unseen(&everything(&ada), &["real-marker"]);
    let samples = ada.unzip("/problems/double/samples.zip");
    assert_eq!(json!(samples), json!({"1.in": "2\n", "1.ans": "4\n"}));
}

#[test]
fn outputs_come_as_files_an_archive_or_a_folder() {
    if !have("python3") {
        return;
    }
    let (contest, _worker) = serve(with_problem(&[("spec.yaml", OUTPUT_ONLY)]), "python");
    let (organiser, ada) = (contest.organiser(), contest.join("Ada"));
    ada.get("/problems/double/files/0").is(404);
    organiser.act("/organiser/start", &[]);
    assert_eq!(
        json!(ada.unzip("/problems/double/files/0")),
        json!({"one.in": "2\n", "two.in": "3\n"})
    );

    let file = |name: &str| format!("file\"; filename=\"{name}");
    let padded = format!("4{}", " ".repeat(3 << 20));
    ada.upload("double", &[(&file("one.out"), &padded), (&file("two.out"), "7")]).is(303);
    let result = ada.result(1);
    assert_eq!(json!([result["score"], result["tests"][2]["name"]]), json!([50, "two"]));
    ada.get("/submissions/1").says("outputs.zip").says("Test by test");
    ada.upload("double", &[(&file("one.out"), "4"), (&file("more.zip"), "x")])
        .is(400)
        .says("by itself");

    ada.upload("double", &[(&file("mine.tar.gz"), "no archive")]).is(303);
    let result = ada.result(2);
    assert_eq!(result["verdict"], "CE", "{result}");
    assert!(
        result["message"].as_str().unwrap().starts_with("cannot unpack mine.tar.gz"),
        "{result}"
    );

    let own = Workspace::new();
    own.write("out/one.out", "4").write("out/two.txt", "6").write("out/solve.py", "private");
    let mut submit = own.command(&["submit", "--server", contest.told("url"), "A", "out"]);
    submit.args(["--name", "Bob", "--code", contest.told("join_code")]).env("NO_PROXY", "*");
    Finished::of(submit, "").exits(0);
    assert_eq!(
        json!(organiser.unzip("/submissions/3/source")),
        json!({"one.out": "4", "two.txt": "6"})
    );
    assert_eq!(contest.rows()[0]["score"]["score"], 100);

    let Some(chrome) = Chrome::start() else { return };
    let (cy, paths) = (chrome.window(), ["out/one.out", "out/two.txt"].map(|it| own.path(it)));
    cy.join(contest.told("url"), &contest, "Cy").click("AOutputs");
    cy.fill("[type=file]", &paths.map(|path| path.display().to_string()).join("\n"));
    cy.click("Submit").sees("#result h2", "Accepted · 100/100");
}

#[test]
fn a_test_with_no_file_keeps_its_senders_latest_one() {
    if !have("python3") {
        return;
    }
    let (contest, _worker) = serve(with_problem(&[("spec.yaml", OUTPUT_ONLY)]), "python");
    let (_, ada, bob) = (contest.start(), contest.join("Ada"), contest.join("Bob"));
    let uploads = [
        (&ada, "one.out", "4", 50),
        (&bob, "two.out", "6", 50),
        (&ada, "broken.zip", "x", 0),
        (&ada, "misnamed.txt", "x", 50),
        (&ada, "two.txt", "6", 100),
        (&ada, "one.ans", "5", 50),
        (&ada, "two.out", "6", 50),
    ];
    for (id, (person, name, text, score)) in (1..).zip(uploads) {
        person.upload("double", &[(&format!("file\"; filename=\"{name}"), text)]).is(303);
        assert_eq!(person.result(id)["score"], score, "submission {id}");
    }
    ada.get("/submissions/4").says("that of submission 1, and misnamed.txt is named for no test");
    ada.get("/submissions/5").says("the output is that of submission 1");
}

#[test]
fn a_partial_score_comes_with_the_checkers_words_for_contestants() {
    if !have("python3") {
        return;
    }
    let spec = "title: Half\nchecker: {program: check.py}\ntests: [{input: 1, output: 2}]";
    let checker = "import sys
for name, text in [('score_multiplier', '0.5'), ('teammessage', 'too long'), ('judgemessage', 'not 2')]:
    print(text, file=open(f'{sys.argv[3]}/{name}.txt', 'w'), flush=True)
sys.exit(42)";
    let (contest, _worker) =
        serve(with_problem(&[("spec.yaml", spec), ("check.py", checker)]), "python");
    let (_, ada) = (contest.start(), contest.join("Ada"));
    ada.upload("double", &[("file\"; filename=\"half.py", "print(3)")]).is(303);
    assert_eq!(ada.result(1)["score"], 50);
    ada.get("/submissions/1").says("Partly right on").says("too long").lacks("not 2");
}

#[test]
fn a_new_best_rescales_everyone_who_may_see_it() {
    if !have("python3") {
        return;
    }
    let files = [("spec.yaml", COSTS), ("check.py", COST_CHECKER)];
    let (mut contest, _worker) = serve(with_problem(&files), "python");
    let (organiser, ada, bob) = (contest.start(), contest.join("Ada"), contest.join("Bob"));
    let scores = |person: &Person| {
        let rows = person.json(&format!("{API}/scoreboard"))["rows"].take();
        let score = |id: &str| {
            rows.as_array().unwrap().iter().find(|row| row["team_id"] == id).unwrap()["score"]["score"].clone()
        };
        json!(["2", "3"].map(score))
    };
    let first = ada.judged("double", &costing(10, 20), "AC");
    organiser.judged("double", &costing(1, 1), "AC");
    assert_eq!(scores(&ada), json!([75, 0]));
    bob.judged("double", &costing(5, 10), "AC");
    assert_eq!(scores(&ada), json!([50, 100]));
    assert_eq!(ada.result(first)["score"], 50);
    ada.get("/problems/double").says("50/100").says("Of the best");
    organiser.act("/organiser/teams/3/status/hidden", &[]);
    assert_eq!(ada.result(first)["score"], 75);
    organiser.act("/organiser/teams/3/status/active", &[]);

    // Behind the freeze, a new best must not show in anyone else's score.
    contest.freeze_from_now();
    let [organiser, ada, bob] = [organiser, ada, bob].map(|it| it.at(&contest));
    bob.judged("double", &costing(1, 2), "AC");
    assert_eq!([scores(&ada), scores(&organiser)], [json!([50, 100]), json!([10, 100])]);
    assert_eq!([&ada.result(first)["score"], &bob.result(3)["score"]], [50, 20]);
    assert_eq!(ada.json(&format!("{API}/judgements"))[0]["score"], 50);
    assert_eq!(contest.sql("SELECT COUNT(*) FROM judgements"), "[(4,)]");
}

#[test]
fn a_manager_talks_with_its_copies() {
    if !have("python3") {
        return;
    }
    let manager = "import sys
number = open(sys.argv[1]).read()
for from_copy, to_copy in zip(sys.argv[4::2], sys.argv[5::2]):
    with open(to_copy, 'w') as out: out.write(number)
    number = open(from_copy).readline()
sys.exit(42 if int(number) == 20 else 43)";
    let spec = "title: Copies\nchecker: {manager: manage.py}\ncopies: 2\ntests: [{input: 5}]\n";
    let files = [("spec.yaml", spec), ("manage.py", manager)];
    let (contest, _worker) = serve(with_problem(&files), "python");
    let (_, ada) = (contest.start(), contest.join("Ada"));
    ada.judged("double", RIGHT, "AC");
    ada.judged("double", "input()\nprint(0)", "WA");
}

#[test]
fn a_practice_takes_a_folder_of_outputs_and_rescales_its_attempts() {
    if !have("python3") {
        return;
    }
    let workspace = with_problem(&[("spec.yaml", COSTS), ("check.py", COST_CHECKER)]);
    workspace.write("problems/again/spec.yaml", OUTPUT_ONLY).write("bad.zip", "no archive");
    workspace.write("out/one.out", "4").write("out/two.out", "6");
    workspace.run(&["practice", "double", "again", "--for", "1h", "--scoring", "ioi"]).exits(0);
    let submit = |problem: &str, path: &str| {
        workspace.run(&["submit", problem, path, "--format", "json"]).json()["results"][0].take()
    };
    assert_eq!([&submit("B", "bad.zip")["verdict"], &submit("B", "out")["verdict"]], ["CE", "AC"]);
    let attempt = |a, b| {
        workspace.write("a.py", costing(a, b));
        submit("A", "a.py")["score"].take()
    };
    assert_eq!([attempt(5, 10), attempt(10, 5)], [100, 75]);
    let review = || workspace.run(&["finish", "--practice", "1", "--format", "json"]).json();
    let finished = review();
    assert_eq!([&finished["score"], &finished["timeline"][2]["score"]], [175, 75]);
    assert_eq!([attempt(1, 1), review()["score"].take()], [100, 175]);
}

#[test]
fn a_practice_keeps_earlier_outputs() {
    let workspace = with_problem(&[("spec.yaml", OUTPUT_ONLY)]);
    workspace.write("one.out", "4").write("two.out", "6");
    workspace.run(&["practice", "double", "--for", "1h"]).exits(0);
    workspace.run(&["submit", "A", "one.out"]).exits(1);
    workspace.run(&["submit", "A", "two.out"]).exits(0);
}
