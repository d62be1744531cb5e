//! Polygon packages. Their programs here speak testlib's protocol without testlib.

use super::{DOUBLE, SMALL, column};
use crate::harness::Workspace;

const XML: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="twice">
  <names><name language="russian" value="Дважды"/><name language="english" value="Twice"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="0"/>
        <test method="generated" cmd="gen 2" group="1"/>
        <test method="generated" cmd="gen 30" group="1"/>
        <test method="generated" cmd="gen 40" group="2"/>
        <test method="generated" cmd="gen 5 files" from-file="7" group="2"/>
        <test method="generated" cmd="gen 6" group="3"/>
      </tests>
      <groups>
        <group name="1" points-policy="each-test"/>
        <group name="2" points-policy="complete-group"/>
        <group name="3" points-policy="complete-group">
          <dependencies><dependency group="2"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources><file path="files/shared.h" type="h.g++"/></resources>
    <executables><executable><source path="files/gen.py" type="python.3"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="check.c" type="c.gcc"/></checker>
    <validators><validator><source path="files/valid.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/ok.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/small.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>"#;

/// Gives half a point for one too many and none for two, and fails on a negative number.
const CHECKER: &str = r#"#include "shared.h"
int main(int count, char **args) {
    int got, wanted;
    if (fscanf(fopen(args[2], "r"), "%d", &got) != 1) return 2;
    if (fscanf(fopen(args[3], "r"), "%d", &wanted) != 1 || got < 0) return 3;
    if (got == wanted + 1) return fputs("points 0.5", stderr), 7;
    if (got == wanted + 2) return fputs("points 0", stderr), 7;
    return got != wanted;
}"#;

/// A standard package `p`, with `edits` made to its `problem.xml`.
fn package(edits: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    let xml = edits.iter().fold(XML.to_owned(), |xml, (from, to)| xml.replace(from, to));
    let generator = "import sys\nprint(sys.argv[1], file=open('7', 'w') if sys.argv[2:] else None)";
    let validator = "import sys\nsys.exit(int(input()) > 9 and sys.argv[-1] == '3')";
    workspace
        .write("p/problem.xml", xml)
        .write("p/tests/01", "1\r\n")
        .write("p/files/gen.py", generator);
    workspace.write("p/check.c", CHECKER).write("p/files/shared.h", "#include <stdio.h>\n");
    workspace.write("p/files/valid.py", validator);
    workspace.write("p/solutions/ok.py", DOUBLE).write("p/solutions/small.py", SMALL);
    workspace
}

#[test]
fn missing_tests_are_generated_and_the_checker_is_obeyed() {
    let workspace = package(&[]);
    assert_eq!(workspace.run(&["show", "p", "--answer", "tests/5"]).stdout, "10\n");
    assert_eq!(workspace.verdict("p/solutions/ok.py"), "AC");
    for (printed, verdict) in [("0", "WA"), ("'x'", "WA"), ("-1", "JE"), ("3", "JE")] {
        assert_eq!(workspace.write("s.py", format!("print({printed})")).verdict("s.py"), verdict);
    }
}

#[test]
fn a_full_packages_files_come_before_its_generators() {
    let workspace = package(&[]);
    workspace.write("p/tests/02", "8\n").write("p/tests/02.a", "0\n");
    let result = workspace.judge(&["p", "p/solutions/ok.py"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC WA SKIP SKIP SKIP SKIP");
}

#[test]
fn groups_score_by_their_policies() {
    let workspace = package(&[(r#"method="generated""#, r#"points="20""#)]);
    let result = workspace.judge(&["p", "p/solutions/small.py"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC AC WA WA SKIP SKIP");
    assert_eq!(column(&result, "groups", "score"), "0 20 0 0");
    assert_eq!(workspace.judge(&["p", "p/solutions/ok.py"])["score"], 100);
    workspace.write("over.py", "print(2 * int(input()) + 1)");
    assert_eq!(workspace.judge(&["p", "over.py"])["score"], 2.5);
    workspace.write("over.py", "print(2 * int(input()) + 2)");
    let result = workspace.judge(&["p", "over.py"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC WA WA WA SKIP SKIP");
}

#[test]
fn verify_holds_solutions_to_their_tags_and_tests_to_their_groups() {
    package(&[]).run(&["verify", "p"]).exits(0).says("small.py");
    let mistagged = package(&[("wrong-answer", "time-limit-exceeded")]);
    mistagged.run(&["verify", "p"]).exits(1).says("got WA");
    package(&[("gen 6", "gen 60")]).run(&["verify", "p"]).exits(1).says("tests/6");
}

#[test]
fn solutions_may_use_the_named_files() {
    let named = r#"input-file="in.txt" output-file="out.txt""#;
    let workspace = package(&[(r#"input-file="" output-file="""#, named)]);
    let with_files = "print(2 * int(open('in.txt').read()), file=open('out.txt', 'w'))";
    workspace.write("p/solutions/ok.py", with_files).write("streams.py", DOUBLE);
    assert_eq!(workspace.verdict("p/solutions/ok.py"), "AC");
    assert_eq!(workspace.verdict("streams.py"), "AC");
    assert_eq!(workspace.verdict("p/solutions/small.py"), "WA");
}

#[test]
fn the_checker_reads_what_the_interactor_wrote() {
    let interactor = r#"<assets><interactor><source path="files/play.py"/></interactor>"#;
    let workspace = package(&[("<assets>", interactor)]);
    let play = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], 'w').write(input())";
    workspace.write("p/files/play.py", play);
    assert_eq!(workspace.verdict("p/solutions/ok.py"), "AC");
    assert_eq!(workspace.verdict("p/solutions/small.py"), "WA");
}

#[test]
fn the_statement_is_put_together_from_its_sections() {
    let workspace = package(&[]);
    workspace.write("p/statement-sections/english/legend.tex", "Print \\t{2n}.\r\n");
    workspace.write("p/statement-sections/english/input.tex", "Just $n$.");
    let page = workspace.run(&["show", "p", "--format", "json"]).json();
    assert_eq!(page["statement"], "Print `2n`.\n\n## Input\n\nJust $n$.\n");
    assert_eq!((&page["title"], &page["time_limit_ms"]), (&"Twice".into(), &1500.0.into()));
    assert_eq!(page["samples"][0]["output"], "2\n");
}

#[test]
fn bad_packages_are_refused_at_their_line() {
    for (from, to, said) in [
        ("1500", "soon", "problem.xml:6"),
        ("<judging", r#"<judging run-count="2""#, "run a solution twice"),
        ("gen 2", "make 2", "there is no generator `make`"),
        ("tests/%02d<", "gone/%02d<", "gone/01 is missing"),
        ("tests/%02d<", "../%d<", "leads outside"),
        ("\"check.c", "\"../1", "leads outside"),
        (r#"input-file="""#, r#"input-file="../1""#, "not the name of a file"),
        ("</assets>", "", "problem.xml:"),
    ] {
        let workspace = package(&[(from, to)]);
        workspace.write("1", "").run(&["judge", "p", "p/solutions/ok.py"]).exits(2).says(said);
    }
}

#[test]
fn the_checker_is_told_the_group_unless_its_testlib_is_too_old() {
    let workspace = package(&[]);
    let checker = "#include <string.h>\nint main(int n, char **a) { return n == 8 && !strcmp(a[5], \"tests\") && !strcmp(a[7], \"2\"); }";
    let verdicts =
        || column(&workspace.judge(&["p", "p/solutions/ok.py", "--all-tests"]), "tests", "verdict");
    workspace.write("p/check.c", checker);
    assert_eq!(verdicts(), "AC AC AC WA WA AC");
    workspace.write("p/testlib.h", "void registerTestlibCmd();");
    assert_eq!(verdicts(), "AC AC AC AC AC AC");
}

#[test]
fn a_grader_is_built_with_solutions_in_its_language() {
    let marks =
        r#"<stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>"#;
    let grader =
        format!(r#"<file for-types="python.*" path="grader.py">{marks}</file></resources>"#);
    let workspace = package(&[("</resources>", &grader)]);
    workspace.write("p/grader.py", "import solution\nprint(solution.twice(int(input())))");
    workspace.write("p/solutions/ok.py", "def twice(n): return 2 * n");
    workspace.write("p/solutions/small.py", "def twice(n): return 2 * n % 20").write("a.c", "");
    workspace.run(&["judge", "p", "p/solutions/ok.py"]).exits(0);
    assert_eq!(workspace.verdict("p/solutions/small.py"), "WA");
    workspace.run(&["judge", "p", "a.c"]).exits(1).says("takes only Python");
}

#[test]
fn a_second_run_reads_what_the_interactor_wrote_in_the_first() {
    // The checker wants the number that the test's own input holds.
    let checker = "import sys\nsys.exit(open(sys.argv[1]).read().split() != open(sys.argv[2]).read().split())";
    let interactor = "import sys
words = open(sys.argv[1]).read().split()
print(*(words if words[1:] else ['encode', *words]), flush=True)
print(*([] if words[1:] else ['decode']), input(), file=open(sys.argv[2], 'w'))";
    let solution = "task, n = input().split()\nprint(int(n) + (1 if task == 'encode' else -1))";
    for runs in ["", "<runs><run>1</run><run>2</run></runs>"] {
        let assets =
            format!(r#"<interactor><source path="talk.py"/>{runs}</interactor><validators>"#);
        let workspace = package(&[
            ("<judging", r#"<judging run-count="2""#),
            ("<validators>", &assets),
            ("check.c", "check.py"),
        ]);
        workspace.write("p/check.py", checker).write("p/talk.py", interactor);
        workspace.write("p/solutions/ok.py", solution).write("bad.py", solution.replace("-1", "0"));
        assert_eq!(
            [workspace.verdict("p/solutions/ok.py"), workspace.verdict("bad.py")],
            ["AC", "WA"]
        );
    }
}
