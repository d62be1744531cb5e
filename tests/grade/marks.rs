use std::process::Stdio;
use std::time::Duration;

use super::*;

#[test]
fn the_best_attempt_counts_unless_the_last_is_asked_for() {
    let workspace = workspace(&[
        ("ada_v10.py", SMALL_ONLY),
        ("ada_v2.py", RIGHT),
        ("bo/attempt2/double.py", WRONG),
        ("bo/attempt1/double.py", SMALL_ONLY),
    ]);
    let best = grade(&workspace, &["double", "class"]).json();
    assert_eq!(table(&best), ["ada: 100", "bo: 33.33"]);
    assert_eq!(best["students"][0]["results"][0]["other_attempts"][0]["file"], "ada_v10.py");
    let last = grade(&workspace, &["double", "class", "--attempt", "last"]).json();
    assert_eq!(table(&last), ["ada: 33.33", "bo: 0"]);
}

#[test]
fn per_test_gives_a_share_where_there_are_no_groups() {
    let workspace = workspace(&[("ada/square.py", RIGHT), ("ada/double.py", SMALL_ONLY)]);
    assert_eq!(table(&grade(&workspace, &["contest.yaml", "class"]).json()), ["ada: 33.33 0"]);
    let shares = grade(&workspace, &["contest.yaml", "class", "--per-test"]).json();
    assert_eq!(table(&shares), ["ada: 33.33 50"]);
    assert_eq!(shares["students"][0]["total"], 83.33);
}

fn counts(workspace: &Workspace) -> (u64, u64) {
    let grades = grade(workspace, &["double", "class"]).json();
    (grades["judged"].as_u64().unwrap(), grades["cached"].as_u64().unwrap())
}

#[test]
fn only_what_has_changed_is_judged_again() {
    let workspace =
        with_sum_problem(Workspace::with_empty_cache(), &[("ada.py", RIGHT), ("bo.py", WRONG)]);
    assert_eq!(counts(&workspace), (2, 0));
    workspace.write("class/late.py", SMALL_ONLY);
    assert_eq!(counts(&workspace), (1, 2));
    workspace.write("class/bo.py", format!("# Fixed\n{RIGHT}"));
    assert_eq!(counts(&workspace), (1, 2));

    workspace.write("problems/double/spec.yaml", DOUBLE.replace("1554246", "46"));
    let grades = grade(&workspace, &["double", "class"]).json();
    assert_eq!(table(&grades), ["ada: 33.33", "bo: 33.33", "late: 100"]);
}

#[test]
fn other_weights_and_dates_judge_nothing_again() {
    let workspace = with_sum_problem(
        Workspace::with_empty_cache(),
        &[
            ("Lab_ada_attempt_2030-01-05-10-00-00_double.py", SMALL_ONLY),
            ("Lab_ada_attempt_2030-01-05-10-00-00_square.py", SQUARES),
        ],
    );
    for (problems, due, total, judged) in [
        ("double, square", "2030-01-06", "133.33", 2),
        ("{id: double, points: 3}, {id: square, max_score: 7}", "2030-01-06", "7.9999", 0),
        ("{id: double, points: 0}, {id: square, points: 2.5}", "2030-01-04", "1.25", 0),
    ] {
        workspace.write("week.yaml", format!("problems: [{problems}]"));
        let grades =
            grade(&workspace, &["week.yaml", "class", "--due", due, "--late-penalty", "50%"])
                .json();
        assert_eq!(
            (totals(&grades), &grades["judged"]),
            (vec![format!("ada: {total}")], &judged.into())
        );
    }
}

#[test]
fn a_practice_counts_the_same_points() {
    let workspace = workspace(&[("ada.py", SMALL_ONLY)]);
    workspace
        .write("week.yaml", "duration: 1h\nscoring: ioi\nproblems: [{id: double, points: 30}]");
    workspace.run(&["practice", "week.yaml"]).exits(0);
    let result =
        &workspace.run(&["submit", "A", "class/ada.py", "--format", "json"]).json()["results"][0];
    let scores = [&result["score"], &result["max_score"], &result["groups"][1]["max_score"]];
    assert_eq!(scores.map(Value::to_string), ["9.999", "30", "20.001"]);
}

#[test]
fn a_killed_run_resumes() {
    let workspace = with_sum_problem(Workspace::with_empty_cache(), &[("ada.py", RIGHT)]);
    workspace.write("class/bo.py", format!("import time\ntime.sleep(0.7)\n{RIGHT}"));
    let mut command = workspace.command(&["grade", "double", "class", "--feedback", "pages"]);
    let mut run = command.stdout(Stdio::null()).spawn().unwrap();
    while !workspace.path("pages/ada.html").exists() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let (judged, cached) = counts(&workspace);
    assert!(cached >= 1 && judged + cached == 2, "{judged} judged, {cached} cached");
}

#[test]
fn a_missing_toolchain_is_no_zero_and_is_not_cached() {
    let workspace = workspace(&[
        ("ada.snake", RIGHT),
        ("bo.py", RIGHT),
        ("cy/a.snake", RIGHT),
        ("cy/b.py", WRONG),
    ]);
    let language = |run| format!("snake: {{extensions: [snake], run: '{run} {{dir}}/{{source}}'}}");
    workspace.write("../config/sprague/languages.yaml", language("no-such-interpreter"));
    let finished = grade(&workspace, &["double", "class", "--csv", "out.csv"]);
    let grades = finished.exits(2).says("no-such-interpreter").json();
    assert_eq!(table(&grades), ["ada: unjudged", "bo: 100", "cy: unjudged"]);
    assert!(workspace.read("out.csv").contains("\nada,,,,not judged,"));

    workspace.write("../config/sprague/languages.yaml", language("python3"));
    let grades = grade(&workspace, &["double", "class"]).exits(0).json();
    assert_eq!(table(&grades), ["ada: 100", "bo: 100", "cy: 100"]);
}

#[test]
fn a_judge_error_is_no_zero_and_is_not_cached() {
    let workspace =
        workspace(&[("ada.py", RIGHT), ("bo.py", "print(0 if input() == '1' else 'boom')")]);
    let spec = format!("{DOUBLE}checker: {{program: check.py}}\n");
    let checker = "import sys\ngot = int(input())\nsys.exit(42 if got == int(open(sys.argv[2]).read()) else 43)";
    workspace.write("problems/double/spec.yaml", spec).write("problems/double/check.py", checker);
    for _ in 0..2 {
        let grades = grade(&workspace, &["double", "class"]).exits(2).says("check.py").json();
        assert_eq!(table(&grades), ["ada: 100", "bo: unjudged"]);
        assert!(grades["cached"].as_u64().unwrap() <= 1);
    }
}

#[test]
fn a_broken_problem_stops_the_run_before_anyone_is_marked() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    workspace
        .write("problems/double/spec.yaml", "title: Double\ntests: [{name: bare, input: 1}]\n");
    grade(&workspace, &["double", "class", "--csv", "out.csv"]).exits(2).says("bare");
    assert!(!workspace.path("out.csv").exists());
}

#[test]
fn a_program_is_judged_once_whatever_it_is_called() {
    let files = [("ada_101_901_one.py", "def ("), ("bo_102_902_other.py", "def (")];
    let workspace = with_sum_problem(Workspace::with_empty_cache(), &files);
    let grades = grade(&workspace, &["double", "class"]).json();
    assert_eq!(grades["judged"], 1);
    for (at, (own, classmates)) in
        [("one.py", "other"), ("other.py", "one.py")].into_iter().enumerate()
    {
        let message = grades["students"][at]["results"][0]["message"].as_str().unwrap();
        assert!(message.contains(own) && !message.contains(classmates), "{message}");
    }
}
