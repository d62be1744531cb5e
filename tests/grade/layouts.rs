use super::*;

#[test]
fn one_file_or_one_folder_per_student() {
    let workspace = workspace(&[
        ("ada.py", RIGHT),
        ("bo_double.py", SMALL_ONLY),
        ("Cé line/src/main.py", RIGHT),
        ("Cé line/report.pdf", "%PDF"),
        ("dan/double.py.txt", RIGHT),
        ("student_2.py", WRONG),
        ("student_10.py", RIGHT),
        ("README.md", "Due on Friday"),
        (".DS_Store", ""),
    ]);
    std::fs::create_dir(workspace.path("class/eve")).unwrap();
    let grades = grade(&workspace, &["double", "class"]).exits(1).json();
    let expected = [
        "ada: 100",
        "bo: 33.33",
        "Cé line: 100",
        "dan: 100",
        "eve: missing",
        "student_2: 0",
        "student_10: 100",
    ];
    assert_eq!(table(&grades), expected);
    assert_eq!(skipped(&grades), ["Cé line/report.pdf", "README.md"]);
    assert_eq!(grades["students"][4]["total"], Value::Null);
}

#[test]
fn a_moodle_zip_with_namesakes_and_a_zip_inside() {
    let workspace = workspace(&[]);
    let inner = zip(&[("week1/double.py", RIGHT.as_bytes()), ("week1/B.py", SQUARES.as_bytes())]);
    let class = zip(&[
        ("CS1/Ada Byron_11_assignsubmission_file_/Double.py", RIGHT.as_bytes()),
        ("CS1/Ada Byron_11_assignsubmission_onlinetext_/onlinetext.html", b"Sorry"),
        ("CS1/Li Wei_12_assignsubmission_file/work.zip", &inner),
        ("CS1/Li Wei_13_assignsubmission_file_square.py", SQUARES.as_bytes()),
        ("CS1/Mo Ali_14_assignsubmission_file/work.zip", b"not a zip"),
        ("CS1/.DS_Store", b""),
        ("__MACOSX/CS1/._double.py", b"\0"),
    ]);
    workspace.write("class.zip", class);
    let grades = grade(&workspace, &["contest.yaml", "class.zip"]).exits(1).json();
    let expected = [
        "Ada Byron: 100 missing",
        "Li Wei (12): 100 100",
        "Li Wei (13): missing 100",
        "Mo Ali: missing missing",
    ];
    assert_eq!(table(&grades), expected);
    assert_eq!(skipped(&grades).len(), 2);
}

#[test]
fn canvas_names_with_late_work_and_a_renamed_module() {
    let workspace = workspace(&[
        ("byronada_101_9001_double-1.py", "from twice import twice\nprint(twice(int(input())))\n"),
        ("byronada_101_9002_twice-1.py", "def twice(n): return n * 2\n"),
        ("weili_LATE_102_9003_problem_b.py", SQUARES),
        ("weili_LATE_102_9004_homework.py", RIGHT),
        ("alimo_103_text.html", "I was ill"),
    ]);
    let grades = grade(&workspace, &["contest.yaml", "class"]).json();
    let expected = ["alimo: missing missing", "byronada: 100 missing", "weili: missing 100"];
    assert_eq!(table(&grades), expected);
    assert_eq!(skipped(&grades), ["alimo_103_text.html", "weili_LATE_102_9004_homework.py"]);
    let late = &grades["students"][2];
    assert_eq!((&late["id"], &late["late"]), (&"102".into(), &true.into()));
}

#[test]
fn github_classroom_clones_with_starter_tests() {
    let workspace = workspace(&[
        ("week-1-submissions/week-1-ada-b/.git/hooks/x.py", WRONG),
        ("week-1-submissions/week-1-ada-b/solution.py", RIGHT),
        ("week-1-submissions/week-1-ada-b/test_solution.py", "import solution\n"),
        ("week-1-submissions/week-1-ada-c/solution.py", SMALL_ONLY),
        ("week-1-submissions/week-1-ada-c/venv/lib/double.py", RIGHT),
    ]);
    let grades = grade(&workspace, &["double", "class"]).json();
    assert_eq!(table(&grades), ["ada-b: 100", "ada-c: 33.33"]);
    assert_eq!(skipped(&grades), ["week-1-ada-b/test_solution.py", "week-1-ada-c/venv/lib"]);
}

#[test]
fn a_class_sorted_by_problem_or_by_label() {
    let workspace = workspace(&[
        ("double/ada.py", RIGHT),
        ("square/ada.py", SQUARES),
        ("bo_A.py", RIGHT),
        ("cy/B/main.py", SQUARES),
    ]);
    let expected = ["ada: 100 100", "bo: 100 missing", "cy: missing 100"];
    assert_eq!(table(&grade(&workspace, &["contest.yaml", "class"]).json()), expected);
}

#[test]
fn a_lone_student_is_not_a_wrapping_folder() {
    let workspace = workspace(&[("ada/double.py", RIGHT)]);
    workspace.write("one.zip", zip(&[("ada/main.py", RIGHT.as_bytes())]));
    for class in ["class", "one.zip"] {
        assert_eq!(table(&grade(&workspace, &["double", class]).exits(0).json()), ["ada: 100"]);
    }
}

#[test]
fn students_and_folders_may_be_called_what_problems_are() {
    let files = [("all/a/square.py", SQUARES), ("all/b/double.py", RIGHT)];
    let grades = grade(&workspace(&files), &["contest.yaml", "class"]).json();
    assert_eq!(table(&grades), ["a: missing 100", "b: 100 missing"]);

    let workspace = workspace(&[]);
    workspace.write("double/ada.py", RIGHT).write("double/ada_v2_double.py", WRONG);
    assert_eq!(table(&grade(&workspace, &["double", "."]).json())[0], "ada: 100");
}

#[test]
fn what_is_past_a_limit_is_listed_and_not_judged() {
    let workspace = workspace(&[("ada/huge.py", &"#".repeat(2 << 20)), ("bo.py", RIGHT)]);
    let mut bomb = zip(&[("double.py", RIGHT.as_bytes())]);
    let index = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[index + 24..][..4].copy_from_slice(&(65u32 << 20).to_le_bytes());
    workspace.write("class/cy.zip", bomb);
    for number in 0..=200 {
        workspace.write(&format!("class/di/{number:03}.h"), "");
    }
    let finished = grade(&workspace, &["double", "class"]);
    finished.says("limit of 1 MiB").says("limit of 64 MiB").says("limit of 200 source files");
    assert_eq!(
        table(&finished.json()),
        ["ada: unjudged", "bo: 100", "cy: unjudged", "di: unjudged"]
    );
}

#[test]
fn programs_of_several_files() {
    if !crate::harness::have("gcc") || !crate::harness::have("javac") {
        return;
    }
    let main = "#include <stdio.h>\n#include \"twice.h\"\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
    let java = "public class Run { public static void main(String[] a) {\n\
        System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }";
    let workspace = workspace(&[
        ("ada/work.c", main),
        ("ada/twice.h", "int twice(int);"),
        (
            "ada/twice.c",
            "int domain(int n) { return n; } /* main() */ int twice(int n) { return 2 * n; }",
        ),
        ("bo/Run.java", java),
        ("bo/Twice.java", "class Twice { static int of(int n) { return 2 * n; } }"),
    ]);
    let grades = grade(&workspace, &["double", "class"]).exits(0).json();
    assert_eq!(table(&grades), ["ada: 100", "bo: 100"]);
    assert_eq!(skipped(&grades), [""; 0]);
}

#[test]
fn nobody_borrows_a_classmates_file() {
    let workspace =
        workspace(&[("ada.py", RIGHT), ("bo.py", "import ada\n"), ("cy/notes.txt", "")]);
    std::os::unix::fs::symlink("../ada.py", workspace.path("class/cy/double.py")).unwrap();
    let grades = grade(&workspace, &["double", "class"]).json();
    assert_eq!(table(&grades), ["ada: 100", "bo: 0", "cy: missing"]);
    assert_eq!(skipped(&grades), ["cy/double.py", "cy/notes.txt"]);
}

#[test]
fn a_zip_that_leads_outside_is_refused() {
    let workspace = workspace(&[("bo.py", RIGHT)]);
    let bad = zip(&[("ada.py", RIGHT.as_bytes()), ("../escaped.py", b"")]);
    workspace.write("bad.zip", &bad).write("class/ada.zip", &bad);
    grade(&workspace, &["double", "bad.zip", "--csv", "out.csv"]).exits(2).says("leads outside");
    assert!(!workspace.path("out.csv").exists());

    let finished = grade(&workspace, &["double", "class"]);
    assert_eq!(table(&finished.says("leads outside").json()), ["ada: missing", "bo: 100"]);
}

#[test]
fn a_folder_with_no_work_is_an_error() {
    let workspace = workspace(&[("notes.txt", "")]);
    grade(&workspace, &["double", "class"]).exits(2).says("notes.txt");
    grade(&workspace, &["double", "nowhere"]).exits(2).says("nowhere");
}
