use super::workspace;
use crate::harness::{Workspace, have, skip};

#[test]
fn the_ten_languages_pass_their_self_tests() {
    let ten =
        ["rust", "c", "cpp", "java", "python", "javascript", "typescript", "csharp", "go", "pypy"];
    let report = Workspace::new().run(&[&["doctor", "--format", "json"], &ten[..]].concat()).json();
    let languages = report["languages"].as_array().unwrap();
    assert_eq!(languages.len(), ten.len());
    for language in languages {
        match language["status"].as_str().unwrap() {
            "missing" => skip(&format!("{} is not installed", language["id"])),
            status => assert_eq!(status, "ok", "{language}"),
        }
    }
}

#[test]
fn users_add_languages_and_doctor_tests_them() {
    let workspace = workspace();
    let table = "../config/sprague/languages.yaml";
    let row = "shell:\n  extensions: [sh]\n  run: sh {dir}/{source}\n  self_test: read a b; echo $((a + b))\n";
    workspace.write(table, row).write("a.sh", "echo 3");
    assert_eq!(workspace.judge(&["sum", "a.sh"])["language"], "shell");
    workspace.run(&["doctor", "shell"]).exits(0).says("✓ shell");
    workspace
        .write(table, row.replace("a + b", "a - b"))
        .run(&["doctor", "shell"])
        .exits(2)
        .says("printed -2");
    workspace
        .write(table, row.replace("sh {dir}", "no-such-shell {dir}"))
        .run(&["doctor", "shell"])
        .exits(2)
        .says("missing");
    workspace
        .write(table, row.replace("run:", "rnu:"))
        .run(&["doctor"])
        .exits(2)
        .says("languages.yaml:3:")
        .says("did you mean `run`?");
    workspace
        .write(table, "pyhton: {time_factor: 2}")
        .run(&["doctor"])
        .says("did you mean `python`?");
    let finished = workspace.write(table, "cpp: {build: no-such-clang}").run(&["doctor", "cpp"]);
    assert!(!finished.exits(2).says("no-such-clang").stdout.contains("G++"));
}

#[test]
fn a_time_factor_stretches_the_limit() {
    let workspace = workspace();
    workspace.write("a.c", "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 4); puts(\"3\"); }");
    let verdict = || workspace.judge(&["sum", "a.c", "--time-limit", "100ms"])["verdict"].clone();
    assert_eq!(verdict(), "TLE");
    workspace.write("../config/sprague/languages.yaml", "c: {time_factor: 10}");
    assert_eq!(verdict(), "AC");
}

#[test]
fn python_starts_as_a_plain_script_would() {
    if !have("python3") {
        return;
    }
    let workspace = workspace();
    let unflushed = "out = open(1, 'w', closefd=False)\nif __name__ == '__main__': out.write('3')";
    workspace.write("a.py", unflushed).write("b.py", "print(3)\nexit()\nprint(4)");
    workspace.run(&["judge", "sum", "a.py", "b.py"]).exits(0);
    let result = workspace.write("c.py", "sys.stdout.write('3')").judge(&["sum", "c.py"]);
    let stderr = result["tests"][0]["evidence"]["stderr"].as_str().unwrap();
    assert!(stderr.contains("NameError") && stderr.matches("File ").count() == 1, "{stderr}");
}

#[test]
fn node_reads_input_in_the_usual_ways() {
    let sum = "console.log(text.trim().split(' ').map(Number).reduce((a, b) => a + b))";
    let sources = [
        (
            "node",
            "a.js",
            format!("const text = require('fs').readFileSync('/dev/stdin', 'utf8'); {sum}"),
        ),
        (
            "node",
            "b.mjs",
            format!("import fs from 'fs'; const text = fs.readFileSync(0, 'utf8'); {sum}"),
        ),
        (
            "tsc",
            "c.ts",
            format!(
                "import {{ createInterface }} from 'readline';\ncreateInterface({{ input: process.stdin }}).on('line', (text: string) => {sum});"
            ),
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|(tool, ..)| have(tool)) {
        workspace().write(name, source).run(&["judge", "sum", name]).exits(0);
    }
}

#[test]
fn solutions_as_people_write_them() {
    let csharp = r#"using System; using System.Globalization; using System.Threading;
        class A { static void Main() {
            Thread.CurrentThread.CurrentCulture = new CultureInfo("en-US");
            var kept = new byte[100 << 20];
            for (int i = 0; i < kept.Length; i += 4096) kept[i] = 1;
            for (int i = 0; i < 300; i++) { var garbage = new byte[4 << 20]; for (int k = 0; k < garbage.Length; k += 4096) garbage[k] = 1; }
            Console.WriteLine(2 + kept[0]);
        } }"#;
    let xml = "class A { static void Main() { Interlocked.MemoryBarrier(); Console.WriteLine(System.Xml.Linq.XElement.Parse(\"<a>3</a>\").Value); } }";
    let sources = [
        (
            "g++",
            "a.cpp",
            "#include <bits/stdc++.h>\nint main() { std::cout << 3 * std::string(\"yes\").contains('e'); }",
        ),
        ("python3", "a.py", "import os\nprint(3 * ('ONLINE_JUDGE' in os.environ))"),
        ("node", "a.js", "if (process.env.ONLINE_JUDGE) console.log(3)"),
        (
            "go",
            "a.go",
            "package main\nimport (\"container/ring\"; \"fmt\"; \"os\")\nfunc main() { if os.Getenv(\"ONLINE_JUDGE\") != \"\" { fmt.Println(ring.New(3).Len()) } }",
        ),
        ("mcs", "a.cs", csharp),
    ];
    // Mono has no implicit `using`.
    let dotnet = which::which("dotnet").is_ok().then_some(("dotnet", "b.cs", xml));
    for (_, name, source) in sources.into_iter().chain(dotnet).filter(|(tool, ..)| have(tool)) {
        workspace()
            .write(name, source)
            .run(&["judge", "sum", name, "--memory-limit", "256MiB"])
            .exits(0);
    }
}

#[test]
fn go_builds_share_a_cache_that_they_leave_as_it_was() {
    if !have("go") {
        return;
    }
    let workspace = workspace();
    let source = |package: &str| {
        format!("package main\nimport (\"fmt\"; _ \"{package}\")\nfunc main() {{ fmt.Println(3) }}")
    };
    workspace.write("a.go", source("sort")).run(&["judge", "sum", "a.go"]).exits(0);
    let shared = || {
        let files =
            walkdir::WalkDir::new(crate::harness::build_folder().join("cache/sprague/headers"))
                .sort_by_file_name();
        files
            .into_iter()
            .flatten()
            .map(|file| file.into_path())
            .filter(|path| path.iter().any(|part| part == "go-cache"))
            .collect::<Vec<_>>()
    };
    let before = shared();
    workspace.write("b.go", source("encoding/csv")).run(&["judge", "sum", "b.go"]).exits(0);
    assert!(before.len() > 256 && shared() == before);
}
