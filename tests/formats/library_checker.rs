//! The Library Checker's layout, on a problem and headers written here.

use super::{DOUBLE, SMALL, column};
use crate::harness::{Workspace, have};

const PROBLEM: &str = "repo/maths/double";
const INFO: &str = r#"title = 'Double'
timelimit = 1.5

[[tests]]
    name = "spread.cpp"
    number = 2
[[tests]]
    name = "example.in"
    number = 1

[[solutions]]
    name = "same.cpp"
    expect = "WA"
[[solutions]]
    name = "inner.cpp"
    function = true

[params]
    N_MAX = 500_000
"#;
const TASK: &str = "## @{keyword.statement}

@{lang.en}
Print $2N$.
@{lang.ja}
倍にせよ。
@{lang.end}

## @{keyword.constraints}

- $N \\leq @{param.N_MAX}$

## @{keyword.sample}

@{example.example_00}
";
/// What `printf '3\n' | sha256sum` prints.
const HASH_OF_3: &str = "1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2";

fn repository() -> Workspace {
    let workspace = Workspace::new();
    let hashes = format!(r#"{{"example_00.in": "{HASH_OF_3}"}}"#);
    let main =
        |includes: &str, body: &str| format!("{includes}\nint main(int, char **v) {{ {body} }}\n");
    let files: [(&str, &str); 14] = [
        (
            "../../common/testlib.h",
            "#pragma once\n#include <cstdio>\n#include <cstdlib>\ninline long next(FILE *f) { long n = -1; return fscanf(f, \"%ld\", &n) == 1 ? n : -1; }\n",
        ),
        (
            "../../common/random.h",
            "#pragma once\n#include \"testlib.h\"\ninline long part(long n, char *seed) { return n / (atol(seed) + 1); }\n",
        ),
        ("info.toml", INFO),
        ("task.md", TASK),
        ("hash.json", &hashes),
        ("gen/example_00.in", "3\n"),
        (
            "lib/print.hpp",
            "#include \"random.h\"\ninline void show(long n) { printf(\"%ld\\n\", n); }\n",
        ),
        (
            "gen/spread.cpp",
            &main(
                "#include \"random.h\"\n#include \"../params.h\"\n#include \"../lib/print.hpp\"",
                "show(part(N_MAX, v[1]));",
            ),
        ),
        (
            "verifier.cpp",
            &main("#include \"testlib.h\"\n#include \"params.h\"", "return next(stdin) > N_MAX;"),
        ),
        (
            "checker.cpp",
            &main(
                "#include \"testlib.h\"",
                "return next(fopen(v[2], \"r\")) != next(fopen(v[3], \"r\"));",
            ),
        ),
        ("sol/correct.cpp", &main("#include \"../lib/print.hpp\"", "show(2 * next(stdin));")),
        ("sol/same.cpp", &main("#include \"../lib/print.hpp\"", "show(next(stdin));")),
        ("sol/inner.cpp", "long twice(long n) { return n + n; }\n"),
        (
            "grader/grader.cpp",
            &main("#include \"../lib/print.hpp\"\nlong twice(long);", "show(twice(next(stdin)));"),
        ),
    ];
    for (name, text) in files {
        workspace.write(&format!("{PROBLEM}/{name}"), text);
    }
    workspace.write("ok.py", DOUBLE).write("small.py", SMALL);
    workspace
}

#[test]
fn a_problem_is_judged_and_verified_where_it_lies() {
    if !have("g++") {
        return;
    }
    let workspace = repository();
    let result = workspace.judge(&[PROBLEM, "ok.py"]);
    assert_eq!(column(&result, "tests", "name"), "example_00 spread_00 spread_01");
    assert_eq!(result["verdict"], "AC");
    assert_eq!(column(&workspace.judge(&[PROBLEM, "small.py"]), "tests", "verdict"), "AC WA SKIP");
    assert_eq!(workspace.run(&["show", PROBLEM, "--input", "spread_01"]).stdout, "250000\n");
    let verified = workspace.run(&["verify", PROBLEM]);
    verified.exits(0).says("as their authors made them").says("inner.cpp").says("same.cpp");
    assert!(!workspace.path(PROBLEM).join("params.h").exists());

    workspace.write(&format!("{PROBLEM}/gen/example_00.in"), "600000\n");
    workspace
        .run(&["verify", PROBLEM])
        .exits(1)
        .says("example_00 is not legal")
        .says("its hash differs");

    let page = workspace.run(&["show", PROBLEM, "--format", "json"]).json();
    let statement = page["statement"].as_str().unwrap();
    assert!(
        statement.starts_with("Print $2N$.") && statement.contains(r"5 \times 10^{5}"),
        "{statement}"
    );
    assert!(!statement.contains(['@', '倍']), "{statement}");
    assert_eq!(
        (&page["time_limit_ms"], &page["samples"][0]["output"]),
        (&1500.0.into(), &"1200000\n".into())
    );
}

#[test]
fn a_fault_in_the_layout_is_named() {
    let workspace = repository();
    let with = |from: &str, to: &str| {
        workspace.write(&format!("{PROBLEM}/info.toml"), INFO.replace(from, to));
        workspace.run(&["judge", PROBLEM, "missing.py"])
    };
    with("1.5", "-1.0").exits(2).says("info.toml:2").says("in seconds");
    with("number = 1", "number = 2").exits(2).says("info.toml:8").says("example_01.in");
    with("spread.cpp", "../../../common/random.h").exits(2).says("info.toml:5");
    with("500_000", "[1]").exits(2).says("a number or a string");
    with("expect", "expects").says("`expects` in info.toml is not known");
    std::fs::remove_dir_all(workspace.path("repo/common")).unwrap();
    with("1.5", "1").exits(2).says("needs the `common` folder");
}
