//! Small failing inputs for students, and new tests for the teacher.

use super::*;

const LARGEST: &str = "title: Largest\ninput: 'a, b, c: int(-9, 9)'\nreference: reference.py\ntests:\n  - {input: 1 2 3}\n  - {input: 6 2 1}\n  - {input: 1 4 2}\n";
const READ: &str = "a, b, c = map(int, input().split())\n";

fn class() -> Workspace {
    let ties = format!("{READ}print(a if a > b and a > c else b if b > a and b > c else c)");
    let workspace = workspace(&[
        ("ada.py", &format!("{READ}print(max(a, b, c))")),
        ("bo.py", &ties),
        ("cy.py", &format!("{ties}  # Mine")),
        ("di.py", &format!("{READ}print(max(0, a, b, c))")),
        ("ed.py", &format!("{READ}print(max(a, b) + 0 // c)")),
        ("flo.py", "def ("),
    ]);
    workspace.write("problems/largest/spec.yaml", LARGEST);
    workspace.write("problems/largest/reference.py", format!("{READ}print(sorted([a, b, c])[2])"));
    workspace
}

#[test]
fn each_student_gets_a_small_failing_input_and_keeps_the_mark() {
    let workspace = class();
    let grades = grade(
        &workspace,
        &["largest", "class", "--stress", "--feedback", "pages", "--report", "report.html"],
    )
    .exits(1)
    .json();
    assert_eq!(totals(&grades), ["ada: 100", "bo: 100", "cy: 100", "di: 100", "ed: 0", "flo: 0"]);
    let found = |at: usize| &grades["students"][at]["results"][0]["counterexample"];
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|at| found(at).is_object()),
        [false, true, true, true, true, false]
    );
    assert_eq!((&found(3)["input"], &found(3)["output"]), (&"-1 -1 -1\n".into(), &"0\n".into()));
    assert!(workspace.read("pages/di.html").contains("-1 -1 -1"));
    assert!(workspace.read("report.html").contains("would fail 3 of the 4 who pass every test"));
    grade(&workspace, &["double", "class", "--stress"]).exits(2).says("has no reference");
}

#[test]
fn harden_saves_the_tests_that_tell_a_class_apart() {
    let workspace = class();
    workspace.run(&["harden", "largest", "--class", "class"]).exits(1).says("bo; cy");
    assert_eq!(workspace.read("problems/largest/spec.yaml"), LARGEST);
    workspace
        .run(&["harden", "largest", "--class", "class", "--save"])
        .exits(1)
        .says("Saved class-1");
    let grades = grade(&workspace, &["largest", "class"]).json();
    assert_eq!(totals(&grades)[..4], ["ada: 100", "bo: 0", "cy: 0", "di: 0"]);
    workspace.run(&["harden", "largest", "--class", "class"]).exits(0);
}
