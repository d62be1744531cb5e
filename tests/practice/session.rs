use super::*;

#[test]
fn a_whole_practice_under_icpc_rules() {
    let workspace = started();
    workspace.run(&["submit", "double", "broken.py"]).exits(1).says("SyntaxError");
    pass_minutes(&workspace, 5);
    workspace.run(&["submit", "a", "wrong.py"]).exits(1).says("oops");
    workspace.run(&["submit", "problems/double", "small.py"]).exits(1).says("WA");
    pass_minutes(&workspace, 7);
    workspace.run(&["submit", "A", "right.py"]).exits(0);
    workspace.run(&["submit", "A", "wrong.py"]).exits(1);
    assert_eq!(ranks(&json(&workspace, &["standings"])), ["1 you 1 52"]);

    let review = workspace.run(&["finish"]);
    review.exits(0).says("secret-name").says("777123").says("1554246");
    assert!(review.stdout.split_once("Left to solve").unwrap().1.contains("square"));
    let review = json(&workspace, &["finish"]);
    assert_eq!((&review["solved"], &review["total_time"]), (&1.into(), &52.into()));
    assert_eq!(review["unsolved"], json!(["square"]));
    assert_eq!(review["timeline"][2]["failing_test"]["name"], "secret-name");
}

#[test]
fn hidden_tests_stay_hidden_until_the_finish() {
    let workspace = started();
    workspace.write(
        "leak.py",
        "n = int(input())\nif n > 9: print(n); raise ValueError(n)\nprint(2 * n)",
    );
    let commands: [&[&str]; 5] = [
        &["submit", "double", "leak.py"],
        &["submit", "double", "small.py"],
        &["standings"],
        &["history"],
        &["practice"],
    ];
    for minutes in [0, 100] {
        pass_minutes(&workspace, minutes);
        for (command, format) in
            commands.iter().flat_map(|it| [(it, &[][..]), (it, &["--format", "json"])])
        {
            let finished = workspace.run(&[command, format].concat());
            assert_ne!(finished.code, Some(2), "{finished:?}");
            for secret in ["777123", "1554246", "secret-name"] {
                assert!(!format!("{finished:?}").contains(secret), "{secret} in {finished:?}");
            }
        }
    }
    workspace.run(&["finish"]).exits(0);
    workspace.run(&["submit", "double", "small.py"]).exits(1).says("777123");
}

#[test]
fn submissions_after_the_end_are_recorded_apart() {
    for end in [
        |workspace: &Workspace| pass_minutes(workspace, 90),
        |workspace: &Workspace| drop(workspace.run(&["finish"])),
    ] {
        let workspace = started();
        end(&workspace);
        workspace.run(&["submit", "double", "right.py"]).exits(0).says("does not count");
        assert_eq!(ranks(&json(&workspace, &["standings"])), ["1 you 0 0"]);
        assert_eq!(json(&workspace, &["history"])["submissions"][0]["contest_time"], Value::Null);
        let review = json(&workspace, &["finish"]);
        assert_eq!(
            (&review["timeline"], &review["afterwards"][0]["verdict"]),
            (&json!([]), &"AC".into())
        );
        assert_eq!(review["unsolved"], json!(["square"]));
    }
}

#[test]
fn ioi_rules_keep_the_best_of_each_group() {
    let workspace = workspace();
    workspace.write(
        "contest.yaml",
        "name: Olympiad\nduration: 5:00:00\nscoring: ioi\nproblems: [double]\n",
    );
    workspace.run(&["practice", "contest.yaml"]).exits(0).says("Olympiad");
    for (solution, score) in
        [("small.py", json!(33.33)), ("wrong.py", json!(33.33)), ("large.py", json!(100))]
    {
        workspace.run(&["submit", "A", solution]).exits(1);
        assert_eq!(json(&workspace, &["standings"])["rows"][0]["score"]["score"], score);
    }
    assert_eq!(json(&workspace, &["finish"])["unsolved"], json!([]));
}

#[test]
fn an_icpc_folder_works_from_any_folder_and_time_zone() {
    let workspace = workspace();
    workspace
        .write("cup/contest.yaml", "name: Cup\nduration: 1:00:00\npenalty_time: 7\n")
        .write("cup/problems.yaml", "- {id: twice, label: X, time_limit: 3}\n")
        .write("cup/twice/problem.yaml", "name: Twice\n")
        .write("cup/twice/data/secret/1.in", "400\n")
        .write("cup/twice/data/secret/1.ans", "800\n")
        .write("elsewhere/note", "");
    workspace.run(&["practice", "cup"]).exits(0).says("3 s");
    for (solution, zone, code) in
        [("../small.py", "Asia/Tokyo", 1), ("../right.py", "America/Lima", 0)]
    {
        let mut command = workspace.command(&["submit", "X", solution]);
        command.current_dir(workspace.path("elsewhere")).env("TZ", zone);
        Finished::of(command, "").exits(code);
    }
    assert_eq!(ranks(&json(&workspace, &["standings"])), ["1 you 1 7"]);
}

#[test]
fn history_gives_back_the_source_byte_for_byte() {
    let workspace = started();
    let source = "\u{feff}# '); DROP TABLE submissions; --\r\nprint(int(input()) * 2)";
    workspace.write("my solution.py", source).run(&["submit", "double", "my solution.py"]).exits(0);
    workspace.write("my solution.py", "changed").run(&["finish"]).exits(0);
    workspace.run(&["practice", "square", "--for", "1:00:00"]).exits(0);
    workspace.run(&["submit", "square", "wrong.py"]).exits(1);

    assert_eq!(verdicts(&workspace), ["AC", "WA"]);
    workspace.run(&["history"]).exits(0).says("my solution.py");
    assert_eq!(workspace.run(&["history", "1"]).exits(0).stdout, source);
    assert_eq!(json(&workspace, &["history", "2"])["source"], "print('oops')\n");
    workspace.run(&["history", "3"]).exits(2).says("no submission 3");
    assert_eq!(json(&workspace, &["finish", "--practice", "1"])["solved"], 1);
    assert_eq!(json(&workspace, &["practice"])["state"], "running");
}

#[test]
fn mistakes_cost_nothing_and_say_what_to_do() {
    let workspace = workspace();
    for command in [&["submit", "double", "right.py"][..], &["standings"], &["finish"]] {
        workspace.run(command).exits(2).says("sprague practice");
    }
    assert_eq!(verdicts(&workspace), [""; 0]);
    workspace.run(&["practice", "double"]).exits(2).says("--for");
    workspace.run(&["practice", "double", "double", "--for", "1h"]).exits(2).says("twice");
    workspace.run(&["practice", "double", "nowhere", "--for", "1h"]).exits(2).says("nowhere");

    workspace.run(&["practice", "double", "--for", "1h"]).exits(0);
    workspace.run(&["practice", "square", "--for", "1h"]).exits(2).says("sprague finish");
    workspace.run(&["submit", "duoble", "right.py"]).exits(2).says("did you mean `double`");
    workspace.run(&["submit", "double", "absent.py"]).exits(2).says("absent.py");
    workspace
        .write("notes.docx", "")
        .run(&["submit", "double", "notes.docx"])
        .exits(2)
        .says("--lang");
    workspace
        .write("huge.py", "#".repeat(2 << 20))
        .run(&["submit", "double", "huge.py"])
        .exits(2)
        .says("limit");
    assert_eq!(verdicts(&workspace), [""; 0]);

    pass_minutes(&workspace, 60);
    workspace.run(&["practice", "square", "--for", "1h"]).exits(0);
}

#[test]
fn show_finds_the_practices_problems_from_any_folder() {
    let workspace = workspace();
    workspace.run(&["show", "B"]).exits(2).says("there is no problem `B`");
    assert!(!workspace.path(DATABASE).exists());
    workspace.run(&["practice", "double", "square", "--for", "90m"]).exits(0);
    for name in ["B", "square"] {
        let mut elsewhere = workspace.command(&["show", name]);
        elsewhere.current_dir("/");
        Finished::of(elsewhere, "").exits(0).says("Square");
    }
    workspace.run(&["show", "elsewhere/square"]).exits(2);
    workspace.write("B/spec.yaml", "titel: Mine").run(&["show", "B"]).exits(2).says("`title`");
}

#[test]
fn a_practices_problem_hides_a_bundled_namesake_until_the_finish() {
    let workspace = workspace();
    workspace
        .write("club/nim.yaml", DOUBLE)
        .run(&["practice", "club/nim.yaml", "--for", "1h"])
        .exits(0);
    workspace.run(&["show", "nim"]).exits(0).says("Double");
    workspace.run(&["finish"]).exits(0);
    workspace.run(&["show", "nim"]).exits(0).says("stones");
}
