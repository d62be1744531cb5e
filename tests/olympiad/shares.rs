//! A checker's share of a test, and what groups make of it.

use super::verdicts;
use crate::harness::{Workspace, have};

/// The output is the share.
const CHECKER: &str = "import sys\nshare = input()\nif share == 'no': sys.exit(43)\n\
    open(sys.argv[3] + '/score_multiplier.txt', 'w').write(share)\nsys.exit(42)";

pub fn with_groups(groups: &str, tests: &[(&str, &str)]) -> Workspace {
    let test =
        |(group, share): &(&str, &str)| format!("{{input: '{share}', output: 1, group: {group}}}");
    let tests = tests.iter().map(test).collect::<Vec<_>>().join(", ");
    let spec =
        format!("title: T\nchecker: {{program: check.py}}\ngroups: {groups}\ntests: [{tests}]");
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", spec).write("p/check.py", CHECKER);
    workspace.write("echo.py", "print(input())");
    workspace
}

#[test]
fn a_group_goes_by_the_least_the_product_or_the_sum() {
    for (rule, score) in [("least", 20), ("product", 10), ("sum", 30)] {
        let groups = format!("{{a: {{points: 80, score: {rule}}}}}");
        let workspace = with_groups(&groups, &[("a", "0.5"), ("a", "0.25")]);
        assert_eq!(workspace.judge(&["./p", "echo.py"])["score"], score, "{rule}");
    }
}

#[test]
fn a_failed_group_skips_only_what_can_change_nothing() {
    let groups = "{a: {points: 10}, b: {points: 20, after: [a]}, c: {points: 40, score: sum}, d: {points: 30}}";
    let tests = [("a", "no"), ("a", "1"), ("b", "1"), ("c", "no"), ("c", "1"), ("d", "1")];
    let workspace = with_groups(groups, &tests);
    let (lazy, all) =
        (workspace.judge(&["./p", "echo.py"]), workspace.judge(&["./p", "echo.py", "--all-tests"]));
    assert_eq!(verdicts(&lazy), "WA SKIP SKIP WA AC AC");
    assert_eq!(verdicts(&all), "WA AC AC WA AC AC");
    assert_eq!([&lazy["score"], &all["score"]], [50, 50]);
}

/// It ends as testlib's `quitp` does.
pub const QUITP: &str = r#"#include <cstdio>
int quitp(double points) { fprintf(stderr, "points %g half right\n", points); return 7; }
int main(int, char **args) { double share; fscanf(fopen(args[2], "r"), "%lf", &share); return quitp(share); }
"#;

#[test]
fn testlibs_points_are_a_share() {
    if have("g++") {
        let workspace = with_groups("{a: {points: 80}}", &[("a", "0.5"), ("a", "1")]);
        let spec = workspace.read("p/spec.yaml").replace("program: check.py", "testlib: check.cpp");
        workspace.write("p/spec.yaml", spec).write("p/check.cpp", QUITP);
        assert_eq!(workspace.judge(&["./p", "echo.py"])["score"], 40);
        workspace
            .write("more.py", "print(2)")
            .run(&["judge", "./p", "more.py"])
            .says("from 0 to 1");
    }
}
