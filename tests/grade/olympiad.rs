//! Output-only problems, objectives and graders in a class.

use super::*;

const OUTPUTS: &str = "title: Outputs\noutput_only: true\ntests:
  - {name: '01', input: 1, output: a}
  - {name: '02', input: 1, output: b}
  - {name: '03', input: 1, output: c}
  - {name: '04', input: 1, output: d}
";

#[test]
fn a_students_outputs_together_are_one_attempt() {
    let large = format!("d{}", " ".repeat(2 << 20));
    let workspace = workspace(&[
        ("ada/01.out", "a"),
        ("ada/02.out", "b"),
        ("ada/more/03.txt", "c"),
        ("ada/more/04.out", &large),
        ("ada/maker.py", RIGHT),
        ("bo_01.out", "a"),
        ("bo_02.out", "x"),
        ("bo_03.out", "c"),
        ("di/try1/01.out", "a"),
        ("di/try1/02.out", "b"),
        ("di/try1/03.out", "c"),
        ("di/try2/01.out", "x"),
        ("di/try2/04.out", "d"),
        ("ed_101_901_03-1.out", "c"),
        ("ed_101_902_04-1.out", "d"),
    ]);
    workspace
        .write("class/cy.zip", zip(&[("output_2.txt", b"b")]))
        .write("problems/outputs/spec.yaml", OUTPUTS);
    let grades = grade(&workspace, &["outputs", "class"]).json();
    assert_eq!(table(&grades), ["ada: 100", "bo: 50", "cy: 25", "di: 75", "ed: 50"]);
    assert_eq!(skipped(&grades), ["ada/maker.py"]);

    workspace.write("week.yaml", "problems: [{id: double, label: 1}, {id: outputs, label: 2}]");
    assert_eq!(table(&grade(&workspace, &["week.yaml", "class"]).json())[0], "ada: 100 100");
}

#[test]
fn an_attempt_keeps_the_earlier_outputs_that_it_lacks() {
    let workspace = workspace(&[
        ("ada/attempt1/01.out", "a"),
        ("ada/attempt1/02.out", "x"),
        ("ada/attempt1/03.out", "c"),
        ("ada/attempt1/04.out", "x"),
        ("ada/attempt2/02.out", "b"),
        ("ada/attempt2/output_4.txt", "d"),
        ("bo/attempt1/01.out", "a"),
        ("bo/attempt1/02.out", "b"),
        ("bo/attempt2/01.out", "x"),
    ]);
    workspace.write("problems/outputs/spec.yaml", OUTPUTS);
    for (counted, marks) in [("best", ["ada: 100", "bo: 50"]), ("last", ["ada: 100", "bo: 25"])] {
        let grades = grade(&workspace, &["outputs", "class", "--attempt", counted]).json();
        assert_eq!(table(&grades), marks);
    }
}

#[test]
fn a_share_is_against_the_best_of_the_answer_and_the_class() {
    let files = [("ada.py", "print(10 * int(input()))"), ("bo.py", "print(40)")];
    let workspace = with_sum_problem(Workspace::with_empty_cache(), &files);
    let spec = "title: Tour\nobjective: min\nchecker: {program: check.py}\ntests: [{input: 1, output: 20}, {input: 4, output: 20}]";
    let checker = "import sys\nopen(sys.argv[3] + '/score.txt', 'w').write(input())\nsys.exit(42)";
    workspace.write("problems/tour/spec.yaml", spec).write("problems/tour/check.py", checker);
    let grades = grade(&workspace, &["tour", "class", "--feedback", "pages"]).json();
    assert_eq!(table(&grades), ["ada: 75", "bo: 37.5"]);
    assert_eq!((&grades["judged"], &grades["cached"]), (&2.into(), &0.into()));
    assert!(workspace.read("pages/bo.html").contains("37.5 of 100"));
}

#[test]
fn a_solution_for_a_grader_has_no_main() {
    if !crate::harness::have("gcc") {
        return;
    }
    let grader = "#include <stdio.h>\n#include \"task.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
    let (header, own) =
        ("int twice(int);", "#include \"task.h\"\nint twice(int n) { return 2 * n; }");
    let workspace = workspace(&[
        ("ada/grader.c", grader),
        ("ada/task.h", header),
        ("ada/mine.c", own),
        ("bo/try.c", "int twice(int); int main() { return twice(0); }"),
        ("bo/mine.c", own),
    ]);
    workspace.write("problems/double/grader.c", grader).write("problems/double/task.h", header);
    workspace
        .write("problems/double/spec.yaml", format!("{DOUBLE}grader: {{c: [grader.c, task.h]}}"));
    assert_eq!(
        table(&grade(&workspace, &["double", "class", "--attempt", "last"]).json()),
        ["ada: 100", "bo: 100"]
    );
}
