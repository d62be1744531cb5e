//! `harden`, on problems with weak tests.

use serde_json::Value;

use crate::harness::{Workspace, have, repo};

/// Every mutant that survives is run on each input, so few are legal.
const SPEC: &str = "title: T\ninput: |\n  n: int(1, 4)\n  a: list(n, oneof(-3, 1, 2))\n";
const WEAK: &str = "tests:\n  - {input: \"2\\n1 2\"}\n";
const PYTHON: &str = "input()\na = list(map(int, input().split()))\nbest = a[0]\nfor x in a:\n    best = max(best, x)\nprint(best)\n";
const FROM_ZERO: &str = "input()\nprint(max([0, *map(int, input().split())]))";

fn harden(workspace: &Workspace, args: &[&str]) -> Value {
    workspace
        .run(&[&["harden", "p", "--seed", "1", "--for", "10m", "--format", "json"], args].concat())
        .json()
}

fn changes(report: &Value) -> Vec<&str> {
    report["exposures"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|one| one["diff"]["after"].as_str())
        .collect()
}

#[test]
fn saved_tests_reject_every_exposed_mutant() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let groups =
        "groups:\n  small: {points: 40, where: n <= 3}\n  large: {points: 60, where: n > 3}\n";
    let tests = "tests:\n  - {input: \"2\\n1 2\", group: small}\n  - {input: \"4\\n1 1 1 2\", group: large}\n";
    workspace
        .write("p/spec.yaml", format!("{SPEC}reference: right.py\n{groups}{tests}"))
        .write("p/right.py", PYTHON)
        .write("zero.py", FROM_ZERO);
    workspace.run(&["judge", "p", "zero.py"]).exits(0);
    let (first, again) = (harden(&workspace, &[]), harden(&workspace, &["--save"]));
    assert!(changes(&first).contains(&"best = 0"), "{first}");
    assert_eq!(first["exposures"][0]["source"], "the constant output `2`");
    assert_eq!(changes(&first), changes(&again));
    assert_eq!(
        first["mutants"],
        ["caught", "exposed", "undecided"]
            .iter()
            .map(|key| first[key].as_u64().unwrap())
            .sum::<u64>()
    );
    workspace.run(&["judge", "p", "zero.py"]).exits(1);
    workspace.run(&["verify", "p"]).exits(0);
    workspace.run(&["harden", "p", "--seed", "1", "--for", "10m"]).exits(0).says("0 exposed");
}

#[test]
fn compiled_languages_are_mutated() {
    let c = "#include <stdio.h>\nint main() {\n  int n, x;\n  long long s = 0;\n  scanf(\"%d\", &n);\n  while (n--) scanf(\"%d\", &x), s = s + x;\n  printf(\"%lld\\n\", s + 0LL);\n}\n";
    let rust = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    let sum: i64 = text.split_whitespace().skip(1).map(|x| x.parse::<i64>().unwrap()).sum();\n    println!(\"{sum}\");\n}\n";
    let java = "public class Main {\n  public static void main(String[] args) {\n    var in = new java.util.Scanner(System.in);\n    in.nextInt();\n    long s = 0;\n    while (in.hasNext()) s += in.nextInt();\n    System.out.println(s);\n  }\n}\n";
    for (compiler, file, source, narrowed) in [
        ("gcc", "r.c", c, "int s = 0;"),
        ("rustc", "r.rs", rust, "sum: i32"),
        ("javac", "Main.java", java, "s = (int) (s + "),
    ] {
        if !have(compiler) {
            continue;
        }
        let workspace = Workspace::new();
        // Few inputs are legal, so the pool is small.
        let spec = "title: T\ninput: |\n  n: int(2, 3)\n  a: list(n, oneof(1, 1000000000))\ntests: [{input: \"2\\n1 1\"}]\n";
        workspace
            .write("p/spec.yaml", format!("{spec}reference: {file}"))
            .write(&format!("p/{file}"), source);
        let report = harden(&workspace, &[]);
        assert!(changes(&report).iter().any(|line| line.contains(narrowed)), "{report}");
    }
}

#[test]
fn a_package_gets_tests_that_its_validator_takes() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace
        .write("p/problem.yaml", "name: P\n")
        .write("p/.timelimit", "2")
        .write("p/submissions/accepted/right.py", PYTHON)
        .write("zero.py", FROM_ZERO);
    workspace.write("p/input_validators/odd.py", "exit(42 if int(input()) % 2 else 43)");
    for (name, input, answer) in [
        ("sample/1", "3\n-1 1 0\n", "1\n"),
        ("secret/1", "3\n0 -1 -1\n", "0\n"),
        ("secret/2", "1\n1\n", "1\n"),
    ] {
        workspace
            .write(&format!("p/data/{name}.in"), input)
            .write(&format!("p/data/{name}.ans"), answer);
    }
    assert!(
        harden(&workspace, &["--save"])["saved"][0].as_str().unwrap().starts_with("secret/harden-")
    );
    workspace.run(&["judge", "p", "zero.py"]).exits(1);
    workspace.run(&["verify", "p"]).exits(0);
}

#[test]
fn a_reference_that_contradicts_itself_saves_nothing() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let spec = "title: T\ninput: 'n: int(1, 3)'\nreference: r.py\ntests: [{input: 1, output: 1}]\n";
    let reference = "from os import urandom\nprint({'1': 1}.get(input(), urandom(8).hex()))";
    workspace.write("p/spec.yaml", spec).write("p/r.py", reference);
    workspace.run(&["harden", "p", "--for", "10m", "--save"]).exits(2).says("gives two answers");
    assert_eq!(workspace.read("p/spec.yaml"), spec);
}

#[test]
fn what_is_missing_is_named() {
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", format!("{SPEC}{}", WEAK.replace('}', ", output: 2}")));
    workspace.run(&["harden", "p"]).exits(2).says("has no reference");
}

#[test]
fn a_mutant_is_judged_by_the_checker_of_the_group_that_its_test_joins() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace
        .write("p/problem.yaml", "name: P\n")
        .write("p/.timelimit", "5")
        .write("p/submissions/accepted/right.py", "print(float(input()))")
        .write("p/input_validators/v.py", "import sys\nexit(42 if input() in sys.argv else 43)");
    // Only the lenient group takes 2, so there this is not wrong. It is on 3.
    workspace.write(
        "p/submissions/wrong_answer/off.py",
        "n = input()\nprint({'2': 2.1, '3': 4}.get(n, n))",
    );
    for (group, inputs, tolerance) in [("lenient", "1 2 3", "0.5"), ("strict", "4", "0.001")] {
        let flags = format!(
            "input_validator_flags: '{inputs}'\noutput_validator_flags: float_absolute_tolerance {tolerance}"
        );
        workspace
            .write(&format!("p/data/secret/{group}/testdata.yaml"), flags)
            .write(&format!("p/data/secret/{group}/1.in"), format!("{}\n", &inputs[..1]))
            .write(&format!("p/data/secret/{group}/1.ans"), format!("{}.0\n", &inputs[..1]));
    }
    let report = harden(&workspace, &["--save"]);
    let exposures = report["exposures"].as_array().unwrap();
    let off = exposures.iter().find(|it| it["source"].as_str().unwrap().contains("off.py"));
    assert_eq!(off.map(|it| &it["input"]), Some(&"3\n".into()), "{report}");
    workspace.run(&["judge", "p", "p/submissions/wrong_answer/off.py"]).exits(1);
}

#[test]
fn mutants_share_a_build_in_each_language() {
    let cpp = "#include <cstdio>\nint main() {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n  if (a < b) a = b - a;\n  printf(\"%d\\n\", a + 1);\n}\n";
    let rust = "fn main() {\n  let text = std::io::read_to_string(std::io::stdin()).unwrap();\n  let v: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect();\n  let (mut a, b) = (v[0], v[1]);\n  if a < b { a = b - a; }\n  println!(\"{}\", a + 1);\n}\n";
    let go = "package main\nimport \"fmt\"\nfunc main() {\n  var a, b int\n  fmt.Scan(&a, &b)\n  if a < b { a = b - a }\n  fmt.Println(a)\n}\n";
    let java = "public class Main { public static void main(String[] args) {\n  var in = new java.util.Scanner(System.in);\n  int a = in.nextInt(), b = in.nextInt();\n  if (a < b) a = b - a;\n  System.out.println(a + 1);\n} }\n";
    let csharp = "class P { static void Main() {\n  var v = System.Array.ConvertAll(System.Console.ReadLine().Split(), int.Parse);\n  int a = v[0], b = v[1];\n  if (a < b) a = b - a;\n  System.Console.WriteLine(a + 1);\n} }\n";
    let javascript = "let [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number)\nif (a < b) a = b - a\nconsole.log(a + 1)\n";
    for (tool, file, source, builds) in [
        ("g++", "r.cpp", cpp, 1),
        ("rustc", "r.rs", rust, 1),
        // No expression of Go's chooses between values.
        ("go", "r.go", go, 2),
        ("javac", "Main.java", java, 1),
        ("mcs", "r.cs", csharp, 1),
        ("node", "r.js", javascript, 1),
    ] {
        if !have(tool) {
            continue;
        }
        let workspace = Workspace::new();
        let spec = "title: T\ninput: 'a, b: int(1, 2)'\ntests: [{input: 1 2}, {input: 2 1}]\n";
        workspace.write("p/spec.yaml", format!("{spec}reference: {file}"));
        workspace.write(&format!("p/{file}"), source);
        let report = harden(&workspace, &[]);
        assert!(changes(&report).iter().any(|line| line.contains("a <= b")), "{report}");
        assert!(report["mutants"].as_u64() >= Some(4), "{report}");
        assert_eq!(
            (&report["builds"], &report["untried"]),
            (&builds.into(), &0.into()),
            "{report}"
        );
    }
}

#[test]
fn edge_cases_are_saved_where_no_mutant_is_exposed() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let tests = "tests: [{input: 1 2 3}, {input: 3 2 1}, {input: -1 2 1}]";
    workspace
        .write("p/spec.yaml", format!("title: T\ninput: 'a, b, c: int(-3, 3)'\nreference: r.py\n{tests}"))
        .write("p/r.py", "print(max(map(int, input().split())))")
        .write("ties.py", "a, b, c = map(int, input().split())\nprint(a if a > max(b, c) else b if b > max(a, c) else c)");
    workspace.run(&["judge", "p", "ties.py"]).exits(0);
    assert_eq!(harden(&workspace, &["--save"])["exposed"], 0);
    workspace.run(&["judge", "p", "ties.py"]).exits(1);
}

#[test]
fn a_slow_solution_meets_its_slowest_input() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    // Only sorted input is slow.
    let slow = "#include <stdio.h>\nint main() {\n  long n = 0, last = -1, x, falls = 0;\n  while (scanf(\"%ld\", &x) > 0) falls += n++ && x >= last, last = x;\n  for (volatile long i = 0; !falls && i < n * n * n;) i++;\n}\n";
    let spec = "title: T\ninput: 'a: list(9000, int(0, 10^9))'\nlimits: {time: 300ms}\nreference: r.c\ntests: [{files: 1.in}]\n";
    workspace
        .write("problems/p/spec.yaml", spec)
        .write("problems/p/1.in", "1 ".repeat(8999) + "1\n");
    workspace
        .write("problems/p/r.c", "int main() {}")
        .write("solutions/p/time_limit_exceeded/slow.c", slow);
    let report = harden(&workspace, &["--save"]);
    let exposures = report["exposures"].as_array().unwrap();
    assert!(exposures.iter().any(|it| it["verdict"] == "TLE"), "{report}");
    workspace.run(&["judge", "p", "solutions/p/time_limit_exceeded/slow.c"]).exits(1).says("TLE");
}

#[test]
fn mutants_are_built_with_the_grader() {
    let c = (
        "gcc",
        "c",
        "int top(int a, int b) {\n  if (a < b) return b - a;\n  return a;\n}\n",
        "#include <stdio.h>\nint top(int, int);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", top(a, b)); }\n",
    );
    let python = (
        "python3",
        "py",
        "def top(a, b):\n    if a < b:\n        return b - a\n    return a\n",
        "from p import top\nprint(top(*map(int, input().split())))\n",
    );
    for (tool, end, reference, grader) in [c, python] {
        if !have(tool) {
            continue;
        }
        let (workspace, language) = (Workspace::new(), if end == "py" { "python" } else { end });
        let spec = format!(
            "title: T\ninput: 'a, b: int(1, 2)'\ntests: [{{input: 1 2}}, {{input: 2 1}}]\n\
             reference: r.{end}\ngrader: {{{language}: [grader.{end}]}}"
        );
        workspace.write("p/spec.yaml", spec).write(&format!("p/r.{end}"), reference);
        workspace.write(&format!("p/grader.{end}"), grader);
        let report = harden(&workspace, &[]);
        assert!(changes(&report).iter().any(|line| line.contains("a <= b")), "{report}");
        assert_eq!(report["builds"], 1, "{report}");
    }
}

#[test]
fn nothing_is_saved_that_may_break_a_stated_rule() {
    let workspace = Workspace::new();
    workspace
        .write("p/spec.yaml", "title: T\nreference: right.py\nsamples: [{input: 7, output: 14}]\n");
    workspace.write("p/right.py", "print(2 * int(input()))");
    let before = workspace.files("p");
    let stated = "1 <= n <= 9. It is guaranteed that n is prime.";
    let args = ["harden", "p", "--seed", "1", "--for", "10m", "--save", "--constraints", stated];
    workspace.run(&args).exits(2).says("n is prime").says("--confirm rules");
    assert_eq!(workspace.files("p"), before);
    workspace.run(&[&args[..], &["--confirm", "rules"]].concat());
    assert!(workspace.read("p/spec.yaml").contains("harden"));
}

#[test]
fn a_broken_pattern_is_a_lead_unless_a_whole_input_section_leaves_it_open() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let spec = "title: T\nreference: right.py\nsamples: [{input: \"3\\n1 2 4\", output: 4}]\n";
    workspace.write("p/spec.yaml", spec).write("p/right.py", PYTHON);
    workspace.write("last.py", "input()\nprint(input().split()[-1])");
    let report = harden(&workspace, &["--save", "--constraints", "1 <= n <= 4, 1 <= a_i <= 4"]);
    assert!(report["leads"].to_string().contains("need not be in order"), "{report}");
    workspace.run(&["judge", "p", "last.py"]).exits(0);

    workspace.write("p/spec.yaml", spec);
    let section =
        "The first line has n (1 <= n <= 4). The second has n integers a_i (1 <= a_i <= 4).";
    harden(&workspace, &["--save", "--constraints", section]);
    workspace.run(&["judge", "p", "last.py"]).exits(1);
}

#[test]
fn a_solution_that_earns_only_a_share_is_not_taken_as_right() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let solutions =
        ["accepted", "time_limit_exceeded"].map(|it| format!("solutions/stepping-stones/{it}"));
    for folder in solutions.into_iter().chain(["problems/stepping-stones".into()]) {
        for file in std::fs::read_dir(repo(&folder)).unwrap().map(Result::unwrap) {
            let path = format!("{folder}/{}", file.file_name().display());
            workspace.write(&path, std::fs::read_to_string(file.path()).unwrap());
        }
    }
    let args = ["harden", "stepping-stones", "--seed", "1", "--for", "20s", "--format", "json"];
    let report = workspace.run(&args).json();
    assert!(
        report["caught"].as_u64() > Some(0) && !report.to_string().contains("count_only"),
        "{report}"
    );
}
