use super::{each, verdicts, workspace};
use crate::harness::Workspace;

#[test]
fn a_broken_spec_shows_its_line_and_the_fix() {
    let sample = "samples: [{input: 1, output: 1}]";
    let cases = [
        ("limts: {time: 1s}", "did you mean `limits`?"),
        ("limits: {tme: 1s}", "did you mean `time`?"),
        ("limits: {time: 2}", "as in 1.5s"),
        ("limits: {memory: 256}", "as in 256MiB"),
        ("checker: token", "did you mean `tokens`?"),
        ("checker: {tolerance: -1}", "from 0 up"),
        ("checker: {tolerence: 1}", "did you mean `tolerance`?"),
        ("checker: {program: echo.cc}", "did you mean `echo.c`?"),
        ("reference: ../../../../../../../../bin/sh", "outside"),
        ("\tstatement: x", "spaces, not tabs"),
        ("statement: a: b", "in quotes"),
        ("tests: [{input: 1, files: x}]", "exactly one of"),
        ("tests: [{input: 1, output: 1, count: 2}]", "goes with `generator`"),
        ("tests: [{files: 'none/*.in'}]", "no input file matches"),
        ("tests: [{random: 3}]", "need a grammar"),
        ("tests: [{generator: echo.c, count: 4000000000}]", "limit of 100000"),
        ("tests: [{input: 1, output: 1, group: a}]", "there is no group `a`"),
        ("tests: [{name: sample/1, input: 1, output: 1}]", "two tests are named"),
        ("groups: {a: {points: 1}}", "has no tests"),
        ("groups: {a: {points: .nan}}", "out of range"),
        ("groups: {a: {points: 1}, a: {points: 2}}", "twice"),
        ("groups: {a: {points: 1, after: [b]}, b: {points: 1, after: [a]}}", "wait for each other"),
        ("input: 'n: itn(1, 9)'", "int"),
        ("function: 'f(n: int'", "error"),
    ];
    let workspace = workspace();
    for (line, advice) in cases {
        workspace.write("p.yaml", format!("title: T\n{sample}\n{line}\n"));
        workspace
            .run(&["judge", "p.yaml", "echo.c"])
            .exits(2)
            .says("p.yaml:3:")
            .says(line.trim())
            .says(advice);
    }
    workspace.write("p.yaml", sample).run(&["show", "p.yaml"]).exits(2).says("`title` is missing");
    workspace
        .write("p.yaml", "title: T")
        .run(&["show", "p.yaml"])
        .exits(2)
        .says("no samples and no tests");
    workspace
        .write("p.yaml", b"title: T\nstatement: caf\xe9")
        .run(&["show", "p.yaml"])
        .exits(2)
        .says("p.yaml:2:")
        .says("UTF-8");
    workspace
        .write("p.yaml", format!("title: T\ninput: |\n  n: int(1, 9)\n  k: int(1, m)\n{sample}"));
    workspace.run(&["show", "p.yaml"]).exits(2).says("p.yaml:4:13");
}

#[test]
fn a_spec_past_its_limits_is_refused() {
    let mut bomb = "title: &a0 xxxxxxxxxx\n".to_owned();
    for level in 1..12 {
        bomb +=
            &format!("k{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 10].join(","));
    }
    let wide =
        format!("title: &a {}\ntests: [{}]", "x".repeat(1 << 20), "{input: *a},".repeat(2000));
    let deep = format!("title: {}", "[".repeat(200_000));
    let workspace = Workspace::new();
    for spec in [bomb, wide, deep, "#".repeat(9 << 20)] {
        let finished = workspace.write("p.yaml", spec).run(&["show", "p.yaml"]);
        assert!(finished.exits(2).says("limit").stderr.len() < 2000);
    }
}

#[test]
fn no_mangled_spec_causes_a_panic() {
    let spec = std::fs::read_to_string(crate::harness::repo("problems/grab-bag-referee/spec.yaml"))
        .unwrap();
    let tail: Vec<char> = spec[spec.find("\ninput:").unwrap()..].chars().take(900).collect();
    let workspace = Workspace::new();
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    for case in 0..200 {
        let mut text = tail.clone();
        for _ in 0..=below(3) {
            let at = below(text.len());
            text[at] = "\n\t :{}[]\"'|>&*!é界\r0-".chars().nth(below(20)).unwrap();
        }
        workspace.write(
            &format!("problems/{case}.yaml"),
            format!("title: T{}", String::from_iter(text)),
        );
    }
    assert!(workspace.run(&["list"]).exits(0).stderr.matches("is left out").count() > 100);
}

#[test]
fn scalars_are_the_text_as_typed() {
    let scalars = [
        "1.50",
        "007",
        "1e3",
        "null",
        "~",
        "true",
        "0x1F",
        "123456789012345678901234567890123456789012",
    ];
    let samples = scalars.map(|text| format!("  - {{input: '{text}', output: {text}}}\n")).concat();
    workspace()
        .write("p.yaml", format!("title: 1\nchecker: exact\nsamples:\n{samples}"))
        .run(&["judge", "p.yaml", "echo.c"])
        .exits(0);
}

#[test]
fn text_that_yaml_would_change_is_refused() {
    let workspace = workspace();
    let judge = |output: &str| {
        workspace
            .write("p.yaml", format!("title: T\nsamples:\n  - input: é 5\n    output: {output}\n"));
        workspace.run(&["judge", "p.yaml", "echo.c"])
    };
    for output in ["Case #1: 5", "! 5", "#..#", "1\n      2", "[1, 2]"] {
        judge(output).exits(2).says("p.yaml:4:").says("in quotes");
    }
    judge("é 5   # a comment").exits(0);
}

#[test]
fn an_answer_with_no_input_is_named() {
    let workspace = workspace();
    workspace
        .write("p/1.in", "1")
        .write("p/1.ans", "1")
        .write("p/2.in.txt", "2")
        .write("p/2.ans", "2");
    workspace.run(&["judge", "p", "echo.c"]).exits(0).says("2 of 2 tests passed");
    std::fs::remove_file(workspace.path("p/2.in.txt")).unwrap();
    workspace.run(&["judge", "p", "echo.c"]).exits(2).says("2.ans is an answer with no input");
}

#[test]
fn samples_come_first_and_files_sort_naturally() {
    let workspace = workspace();
    for name in ["10", "2", "1", "sample1"] {
        workspace.write(&format!("p/t/{name}.in"), name).write(&format!("p/t/{name}.out"), name);
    }
    assert_eq!(each(&workspace.judge(&["p/t", "echo.c"]), "name"), ["sample1", "1", "2", "10"]);
    workspace.write("p/spec.yaml", "title: T\ntests: [{name: z, input: 1, output: 1}, {files: 't/[0-9]*.in'}]\nsamples: [{input: 1, output: 1}]");
    assert_eq!(
        each(&workspace.judge(&["p", "echo.c"]), "name"),
        ["sample/1", "z", "t/1", "t/2", "t/10"]
    );
}

#[test]
fn groups_score_exactly_and_wait_for_each_other() {
    let workspace = workspace();
    workspace.write(
        "p.yaml",
        "title: T
groups:
  a: {points: 33.33}
  b: {points: 10}
  c: {points: 23.34, after: [b]}
  d: {points: 33.33, after: [a]}
tests:
  - {input: 1, output: 1, group: a}
  - {input: 2, output: wrong, group: b}
  - {input: 3, output: 3, group: c}
  - {input: 4, output: 4, group: d}",
    );
    let result = workspace.judge(&["p.yaml", "echo.c"]);
    assert_eq!(verdicts(&result), ["AC", "WA", "SKIP", "AC"]);
    assert_eq!((&result["verdict"], &result["score"]), (&"WA".into(), &66.66.into()));
}

#[test]
fn the_published_schema_is_current() {
    let published = std::fs::read_to_string(crate::harness::repo("docs/spec.schema.json")).unwrap();
    assert_eq!(
        Workspace::new().run(&["schema"]).stdout,
        published,
        "run `sprague schema > docs/spec.schema.json`"
    );
}

#[test]
fn a_solution_may_use_the_named_files_or_the_standard_streams() {
    let workspace = super::workspace();
    let spec = "title: T\nio: {input: sum.in, output: sum.out}\nsamples: [{input: 1 2, output: 3}]";
    let files = super::SUM_C.replace(
        "long a, b;",
        "long a, b; freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout);",
    );
    workspace
        .write("p/spec.yaml", spec)
        .write("files.c", &files)
        .write("wrong.c", files.replace("a + b", "a - b"));
    workspace.run(&["judge", "p", "files.c", "sum.c"]).exits(0);
    workspace.run(&["judge", "p", "wrong.c"]).exits(1);
    workspace.run(&["run", "p", "files.c", "--test", "sample/1"]).exits(0).says("agree");
    workspace.run(&["show", "p"]).says("sum.out");
    workspace
        .write("p/spec.yaml", spec.replace("sum.in", "../sum.in"))
        .run(&["show", "p"])
        .exits(2)
        .says("spec.yaml:2");
}

#[test]
fn a_testlib_checker_is_obeyed_in_each_of_its_results() {
    let workspace = super::workspace();
    // The output is an exit status, and then what to say.
    let checker = "#include <stdio.h>\nint main(int n, char **a) { int status; char said[99] = \"\"; fscanf(fopen(a[2], \"r\"), \"%d %98[^\\n]\", &status, said); fputs(said, stderr); return status; }";
    let cases = [
        ("0 ok fine", "AC"),
        ("1 wrong answer no", "WA"),
        ("2", "WA"),
        ("3 FAIL oops", "JE"),
        ("4", "WA"),
        ("8", "WA"),
        ("0 partially correct (0) no", "WA"),
        ("3 partially correct (3) so so", "WA"),
        ("50 partially correct (50) half", "WA"),
        ("7 points 0", "WA"),
        ("7 points 2", "JE"),
    ];
    let tests = cases.map(|(input, _)| serde_json::json!({"input": input, "output": ""}));
    let spec = serde_json::json!({"title": "T", "checker": {"testlib": "check.c"}, "tests": tests});
    workspace.write("p/spec.yaml", spec.to_string()).write("p/check.c", checker);
    assert_eq!(
        super::verdicts(&workspace.judge(&["p", "echo.c", "--all-tests"])),
        cases.map(|(_, verdict)| verdict)
    );
}

#[test]
fn loose_tests_pair_under_other_names_and_strays_are_named() {
    let workspace = super::workspace();
    workspace.write("p/in/1.txt", "1 2").write("p/out/1.txt", "3").write("p/out/mine.txt", "0");
    workspace.run(&["judge", "p", "sum.c"]).exits(0).says("in/1").says("out/mine.txt is no test");
    workspace
        .write("p/in/3.txt", "1 1")
        .run(&["judge", "p", "sum.c"])
        .exits(2)
        .says("in/3 has no answer");
    // What a solution read and wrote last is no test.
    workspace
        .write("q/1.in", "1 2")
        .write("q/1.ans", "3")
        .write("q/input.txt", "1 1")
        .write("q/output.txt", "0");
    workspace.run(&["judge", "q", "sum.c"]).exits(0).says("input.txt is no test");
}
