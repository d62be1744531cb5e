//! BAPCtools' `generators.yaml`, and a package's invalid inputs and outputs.

use super::{DOUBLE, column, package};
use crate::harness::Workspace;

fn declaring(data: &str) -> Workspace {
    let workspace =
        package("problem_format_version: 2025-09\nlimits: {time_limit: 5}", &[("sample/1", 1)]);
    workspace
        .write("p/submissions/accepted/ok.py", DOUBLE)
        .write("p/generators/echo.py", "import sys\nprint(sys.argv[1])");
    workspace.write(
        "p/generators/generators.yaml",
        format!("solution: /submissions/accepted/ok.py\ndata:\n{data}"),
    );
    workspace
}

#[test]
fn declared_tests_are_made_with_their_names_and_their_checker_arguments() {
    let workspace = declaring(
        "  secret:
    data:
    - a: {generate: 'echo.py {count}', count: 9..=10}
    - '': {copy: manual/x}
    - own: {in: '7', ans: '15'}
    - both: both.py
    - other: {generate: echo.py 4, solution: /generators/echo_input.py}
    - near:
        test_group.yaml: {output_validator_args: [float_absolute_tolerance, 1]}
        include: [own]",
    );
    workspace
        .write("p/generators/manual/x.in", "3\n")
        .write("p/generators/echo_input.py", "print(input())");
    workspace.write(
        "p/generators/both.py",
        "open('testcase.in', 'w').write('5')\nopen('testcase.ans', 'w').write('0')",
    );
    let before = workspace.files("p");
    let result = workspace.judge(&["p", "ok.py", "--all-tests"]);
    let names = "sample/1 1-a-09 1-near/4-own 2-a-10 3 4-own 5-both 6-other";
    assert_eq!(column(&result, "tests", "name").replace("secret/", ""), names);
    assert_eq!(column(&result, "tests", "verdict"), "AC AC AC AC AC WA WA WA");
    assert_eq!(workspace.files("p"), before);
}

#[test]
fn seeds_are_those_of_bapctools_and_rise_with_each_retry() {
    let workspace = declaring(
        "  secret:\n    random_salt: s\n    retries: 2\n    data: {a: {generate: 'g.py {seed}', count: [3]}}",
    );
    let generator = "import hashlib, sys
first = int(hashlib.sha512(b's:2g.py {seed}').hexdigest(), 16) % 2**31
assert int(sys.argv[1]) == first + 1
print(50)";
    workspace.write("p/generators/g.py", generator);
    assert_eq!([workspace.verdict("ok.py"), workspace.verdict("small.py")], ["AC", "WA"]);
}

#[test]
fn tests_on_disk_are_used_only_if_they_are_all_there() {
    let workspace = declaring("  secret: {data: [{a: echo.py 20}, {b: echo.py 30}]}");
    workspace.write("p/data/secret/01-a.in", "1\n").write("p/data/secret/01-a.ans", "2\n");
    workspace.run(&["judge", "p", "small.py"]).exits(1).says("data/secret/01-a.in is not used");
    workspace.write("p/data/secret/02-b.in", "2\n").write("p/data/secret/02-b.ans", "4\n");
    assert_eq!(workspace.verdict("small.py"), "AC");
}

#[test]
fn verify_tries_the_invalid_inputs_and_outputs() {
    let workspace = declaring(
        "  secret: {data: {a: echo.py 2}}\n  invalid_output: {data: {odd: {in: '1', ans: '2', out: '3'}}}",
    );
    workspace.write(
        "p/input_validators/v.py",
        "import sys\nsys.exit(42 if sys.stdin.buffer.read()[:-1].isdigit() else 43)",
    );
    workspace.write("p/data/invalid_input/crlf.in", "1\r\n");
    let sound = workspace.run(&["verify", "p"]);
    sound
        .exits(0)
        .says("the validators reject 1 invalid input")
        .says("right about 1 valid or invalid output");
    workspace.write("p/data/invalid_input/fine.in", "1\n");
    for (folder, output) in [("invalid_output/odd", " 2"), ("valid_output/x", "3")] {
        workspace
            .write(&format!("p/data/{folder}.in"), "1\n")
            .write(&format!("p/data/{folder}.out"), output);
    }
    let unsound = workspace.run(&["verify", "p"]);
    unsound
        .exits(1)
        .says("no validator rejects invalid_input/fine")
        .says("the checker accepts invalid_output/odd");
    unsound.says("the checker rejects valid_output/x");
}

#[test]
fn a_broken_entry_is_refused_at_its_line() {
    for (entry, cause) in [
        ("a: gone.py 1", "generators/gone.py"),
        ("a: {copy: gone}", "has no input"),
        ("a: {generate: echo.py, count: 0}", "`count` must be"),
        ("a: {include: [b]}", "`b` must be the key"),
        ("a: ../../ok.py", "leads outside"),
    ] {
        let workspace =
            declaring(&format!("  secret:\n    data:\n    - x: echo.py 1\n    - {entry}"));
        workspace.run(&["show", "p"]).exits(2).says("generators.yaml:6").says(cause);
    }
}
