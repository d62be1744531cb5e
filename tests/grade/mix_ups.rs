//! Classes that could be sorted wrongly, and so give someone a mark that is not theirs.

use super::*;

fn marks(problem: &str, files: &[(&str, &str)]) -> Vec<String> {
    table(&grade(&workspace(files), &[problem, "class", "--attempt", "last"]).json())
}

#[test]
fn a_stray_file_does_not_hide_a_wrapping_folder_or_zip() {
    let workspace = workspace(&[("all/ada.py", RIGHT), ("all/bo.py", WRONG), ("grades.csv", "")]);
    let class = zip(&[("ada.py", RIGHT.as_bytes()), ("bo.py", WRONG.as_bytes())]);
    workspace.write("zipped/moodle.zip", class).write("zipped/grades.csv", "");
    for class in ["class", "zipped"] {
        let grades = grade(&workspace, &["double", class]).json();
        assert_eq!(table(&grades), ["ada: 100", "bo: 0"]);
        assert_eq!(skipped(&grades), ["grades.csv"]);
    }
    workspace.write("lone/ada.zip", zip(&[("main.py", RIGHT.as_bytes())]));
    assert_eq!(table(&grade(&workspace, &["double", "lone"]).json()), ["ada: 100"]);
}

#[test]
fn a_lone_student_with_several_attempts_is_pointed_out() {
    let workspace = workspace(&[("ada.py", RIGHT), ("ada_v2.py", WRONG)]);
    grade(&workspace, &["double", "class"]).says("attempts by one student, ada");
}

#[test]
fn modules_are_found_in_folders_and_are_not_attempts() {
    let user = |module| format!("from {module} import twice\nprint(twice(int(input())))\n");
    let twice = "def twice(n): return 2 * n\n";
    let files = [
        ("ada/main.py", &*user("double")),
        ("ada/double.py", twice),
        ("bo/v1/main.py", &user("lib.calc")),
        ("bo/v1/lib/calc.py", "def twice(n): return 0\n"),
        ("bo/v2/main.py", &user("lib.calc")),
        ("bo/v2/lib/calc.py", twice),
        ("cy/double.py", &user("calc")),
        ("cy/elsewhere/calc.py", twice),
    ];
    assert_eq!(marks("double", &files), ["ada: 100", "bo: 100", "cy: unjudged"]);
}

#[test]
fn c_files_are_joined_with_no_header_or_across_folders() {
    if !crate::harness::have("gcc") {
        return;
    }
    let main = |head| {
        let body = r#"int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }"#;
        format!("#include <stdio.h>\n{head}\n{body}")
    };
    let twice = "int twice(int n) { return 2 * n; }";
    let files = [
        ("ada/main.c", &*main("int twice(int);")),
        ("ada/util.c", twice),
        ("bo/src/main.c", &main("#include \"../include/f.h\"")),
        ("bo/include/f.h", twice),
        ("cy/main.c", &main("#include \"double.h\"")),
        ("cy/double.h", "int twice(int);"),
        ("cy/double.c", twice),
    ];
    assert_eq!(marks("double", &files), ["ada: 100", "bo: 100", "cy: 100"]);
}

#[test]
fn a_folder_tells_the_problem_before_a_files_label_does() {
    let files = [("ada/square/a.py", SQUARES), ("bo/B/a.py", SQUARES)];
    assert_eq!(marks("contest.yaml", &files), ["ada: missing 100", "bo: missing 100"]);
}

#[test]
fn a_shortened_name_goes_before_a_digit_but_a_students_name_tells_nothing() {
    let workspace = workspace(&[
        ("ada/hw1_squ.py", SQUARES),
        ("ada/hw1_doubel.py", RIGHT),
        ("bo_squ.py", SQUARES),
        ("doub_2.py", SQUARES),
    ]);
    workspace.write("week.yaml", "problems: [{id: double, label: 1}, {id: square, label: 2}]");
    let expected = ["ada: 100 100", "bo: missing 100", "doub: missing 100"];
    assert_eq!(table(&grade(&workspace, &["week.yaml", "class"]).json()), expected);
}

#[test]
fn different_students_stay_apart() {
    for [one, other] in [
        ["lab_1_2025_ada", "lab_1_2025_bo"],
        ["cs_101_2025_ada", "cs_101_2025_bo"],
        ["main", "main (1)"],
        ["hw_1_2_ada", "hw_1_3_bo"],
        ["2030_11_5_ada", "2030_12_6_bo"],
    ] {
        let files = [(&*format!("{one}.py"), RIGHT), (&format!("{other}.py"), WRONG)];
        assert_eq!(marks("double", &files), [format!("{one}: 100"), format!("{other}: 0")]);
    }
    let files = [("double/jo_a.py", RIGHT), ("double/jo_b.py", WRONG)];
    assert_eq!(marks("contest.yaml", &files), ["jo_a: 100 missing", "jo_b: 0 missing"]);
}

#[test]
fn one_student_may_spell_a_name_in_two_ways() {
    let files = [("Mary Ann-double.py", RIGHT), ("mary_ann_square.py", SQUARES)];
    assert_eq!(marks("contest.yaml", &files), ["Mary Ann: 100 100"]);
}

#[test]
fn folders_named_by_label_are_problems() {
    let files = [("A/ada.py", RIGHT), ("A/bo.py", WRONG), ("B/ada.py", SQUARES)];
    assert_eq!(marks("contest.yaml", &files), ["ada: 100 100", "bo: 0 missing"]);
}

#[test]
fn a_mistake_in_a_contest_file_names_its_line() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    for (line, fix) in [
        ("problems: [double, sqare]", "there is no problem `sqare`"),
        ("problems: [{id: double, timelimit: 2}]", "did you mean `time_limit`"),
        ("problems: [{id: double, lable: X}]", "did you mean `label`"),
        ("problems: [{id: double, points: -1}]", "as in `points: 3`"),
        ("problems: [{id: double, points: 1, max_score: 2}]", "keep one"),
        ("problms: [double]", "did you mean `problems`"),
    ] {
        workspace.write("week.yaml", format!("duration: 1h30m\n{line}\n"));
        workspace.run(&["grade", "week.yaml", "class"]).exits(2).says("week.yaml:2").says(fix);
    }
    workspace.write("week.yaml", "problems: [{id: double, label: 1, mascot: owl}]\n");
    grade(&workspace, &["week.yaml", "class"]).exits(0).says("`mascot` is ignored");
}

#[test]
fn the_words_around_a_problems_number_are_no_part_of_a_name() {
    let files = [
        ("ada_q1.py", RIGHT),
        ("ada_hw1_square.py", SQUARES),
        ("kim1.py", RIGHT),
        ("kim2.py", SQUARES),
    ];
    let workspace = workspace(&files);
    workspace.write("week.yaml", "problems: [{id: double, label: 1}, {id: square, label: 2}]");
    let expected = ["ada: 100 100", "kim1: 100 missing", "kim2: missing 100"];
    assert_eq!(table(&grade(&workspace, &["week.yaml", "class"]).json()), expected);
}
