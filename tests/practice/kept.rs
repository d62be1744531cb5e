//! A practice has its problems as they were at its start.

use super::*;

fn is_stored(workspace: &Workspace, text: &str) -> bool {
    sql(workspace, &format!("SELECT 1 FROM blobs WHERE instr(CAST(bytes AS TEXT), '{text}')"))
        != "[]"
}

fn clear_cache(workspace: &Workspace) {
    std::fs::remove_dir_all(workspace.path("../cache")).unwrap();
}

#[test]
fn neither_an_edit_nor_a_deletion_changes_a_problem() {
    let workspace = Workspace::with_empty_cache();
    workspace.write("double/spec.yaml", format!("{DOUBLE}editorial: Add it to itself.\n"));
    workspace.write("loose/1.in", "1\r\n").write("loose/1.out", "2\r\n");
    workspace.write("loose/2.in", "500\n").write("loose/2.out", "1000\n");
    workspace.write("small.py", "print(int(input()) % 100 * 2)\n");
    workspace.run(&["practice", "double", "loose", "--for", "1h"]).exits(0);

    workspace.write("double/spec.yaml", "title: Edited\nsamples: [{input: 1, output: 2}]\n");
    std::fs::remove_dir_all(workspace.path("loose")).unwrap();
    workspace.run(&["show", "double"]).exits(0).says("Double");
    workspace.run(&["submit", "A", "small.py"]).exits(1).says("WA on hidden test 3");
    std::fs::remove_dir_all(workspace.path("double")).unwrap();
    clear_cache(&workspace);
    workspace.run(&["submit", "B", "small.py"]).exits(1).says("WA on hidden test 2");
    workspace.run(&["finish"]).exits(0).says("sprague show double --editorial");
    workspace.run(&["show", "double", "--editorial"]).exits(0).says("Add it to itself.");
}

#[test]
fn a_spec_among_other_files_keeps_its_own_and_the_tests_that_were_generated() {
    let workspace = Workspace::with_empty_cache();
    let spec = "title: Echo\nreference: echo.py\nchecker: {program: lib/check.py}\n\
                tests: [{files: data/*.in}, {generator: any.py}]\n";
    workspace.write("echo.yaml", spec).write("data/1.in", "1\n");
    workspace
        .write("echo.py", "print(input())")
        .write("any.py", "import os\nprint(os.urandom(8).hex())");
    workspace
        .write("lib/check.py", "import rule\nraise SystemExit(rule.STATUS)")
        .write("lib/rule.py", "STATUS = 42");
    workspace.write("diary.txt", "diary-marker");
    workspace.run(&["practice", "echo.yaml", "--for", "1h"]).exits(0);
    assert!(is_stored(&workspace, "STATUS = 42") && !is_stored(&workspace, "diary-marker"));

    workspace.write("lib/rule.py", "STATUS = 43");
    workspace.run(&["submit", "A", "echo.py"]).exits(0);
    let generated = || workspace.run(&["show", "A", "--input", "any/1"]).exits(0).stdout.clone();
    let before = generated();
    clear_cache(&workspace);
    assert_eq!(generated(), before);
}

#[test]
fn the_next_practice_deletes_the_problems_that_owe_no_verdict() {
    let workspace = started();
    workspace.run(&["submit", "double", "small.py"]).exits(1);
    workspace.run(&["finish"]).exits(0);
    sql(&workspace, "DELETE FROM judgements");
    std::fs::remove_dir_all(workspace.path("problems")).unwrap();
    workspace.write("next.yaml", "title: Next\ntests: [{input: 3, output: 9}]\n");
    let next = || workspace.run(&["practice", "next.yaml", "--for", "1h"]).exits(0).code;
    let stored = || ["Double", "Square", "Next"].map(|title| is_stored(&workspace, title));

    next();
    assert_eq!(stored(), [true, false, true]);
    assert_eq!(json(&workspace, &["finish", "--practice", "1"])["timeline"][0]["verdict"], "WA");
    workspace.run(&["finish"]).exits(0);
    next();
    assert_eq!(stored(), [false, false, true]);
}

#[test]
fn one_with_no_copy_goes_on_though_its_problem_is_now_refused() {
    let workspace = workspace();
    workspace.write("loose/1.in", "1\n").write("loose/1.out", "2\n");
    workspace.run(&["practice", "loose", "--for", "1h"]).exits(0);
    sql(&workspace, "DELETE FROM practice_problems");
    workspace.write("loose/metadata.json", r#"{"timeout_ms": 2000}"#);
    workspace.run(&["submit", "A", "right.py"]).exits(0);
}

#[test]
fn a_problem_that_was_stored_for_its_files_alone_keeps_those_tests() {
    let cases = "time: 1s\ncases: [{input: 1.in, output: 1.ans}]";
    let declared = "data: {secret: {data: {big: {in: '500', ans: '1000'}}}}";
    for (data, settings, text) in
        [("p", "config.yaml", cases), ("p/data/sample", "generators/generators.yaml", declared)]
    {
        let workspace = Workspace::with_empty_cache();
        for (name, text) in [("1.in", "1\n"), ("1.ans", "2\n"), ("2.in", "2\n"), ("2.ans", "4\n")] {
            workspace.write(&format!("{data}/{name}"), text);
        }
        if data != "p" {
            workspace.write("p/problem.yaml", "name: P").write("p/.timelimit", "1");
        }
        workspace.write("small.py", "print(int(input()) % 100 * 2)");
        workspace.run(&["practice", "./p", "--for", "1h"]).exits(0);
        // The stored copy gains a file that was passed over when it was stored.
        let mut cached = workspace.files("../cache").into_keys();
        let stored = cached.find(|path| path.ends_with("problem")).unwrap();
        workspace.write(stored.join(settings).to_str().unwrap(), text);
        workspace.run(&["submit", "A", "small.py"]).exits(0).says("2 of 2");
    }
}
