use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{SUM_C, each, verdicts, workspace};
use crate::harness::{Finished, Workspace, repo};

#[test]
fn a_bundled_problem_works_from_an_empty_folder_and_leaves_it_empty() {
    let workspace = Workspace::new();
    let solution = repo("solutions/nim/accepted/modulo.rs");
    let document = workspace
        .run(&["judge", "nim", solution.to_str().unwrap(), "--format", "json"])
        .exits(0)
        .json();
    let result = &document["results"][0];
    assert_eq!((&document["problem"], &result["language"]), (&"nim".into(), &"rust".into()));
    assert_eq!((&result["verdict"], &result["score"]), (&"AC".into(), &100.into()));
    let first = &result["tests"][0];
    assert_eq!(first["name"], "sample/1");
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"].iter().all(|key| first[key].as_f64().unwrap() > 0.0)
    );
    assert_eq!(workspace.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_path_beats_a_local_name_which_beats_a_bundled_one() {
    let workspace = workspace();
    let title =
        || workspace.run(&["show", "nim", "--format", "json"]).exits(0).json()["title"].clone();
    let spec = |title| format!("title: {title}\nsamples: [{{input: 1, output: 1}}]");
    workspace.write("nim/mine.py", "");
    assert!(title().as_str().unwrap().contains("Nim"));
    workspace.write("problems/nim/spec.yaml", spec("Local"));
    assert_eq!(title(), "Local");
    workspace.write("nim/spec.yaml", spec("Path"));
    assert_eq!(title(), "Path");
    workspace.run(&["list"]).exits(0).says("Local").says("sprouts");
    workspace.run(&["show", "sprout"]).exits(2).says("did you mean `sprouts`?");
}

#[test]
fn the_verdict_is_that_of_the_first_failure_in_test_order() {
    let workspace = workspace();
    workspace.write("p.yaml", "title: T\nsamples: [{input: 0, output: 0}]\ntests: [{input: 1, output: x}, {input: 2, output: 2}, {input: 3, output: 3}]");
    workspace.write("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int n; scanf(\"%d\", &n); if (n == 1) usleep(300000); printf(\"%d\", n); return n == 2; }");
    for jobs in ["1", "4"] {
        let result = workspace.judge(&["p.yaml", "a.c", "--jobs", jobs]);
        assert_eq!(
            (verdicts(&result), &result["verdict"]),
            (vec!["AC", "WA", "SKIP", "SKIP"], &"WA".into())
        );
    }
    let all = workspace.judge(&["p.yaml", "a.c", "--all-tests"]);
    assert_eq!((verdicts(&all), &all["verdict"]), (vec!["AC", "WA", "RTE", "AC"], &"WA".into()));
    assert_eq!(verdicts(&workspace.judge(&["p.yaml", "a.c", "--samples"])), ["AC"]);
    assert_eq!(each(&workspace.judge(&["p.yaml", "a.c", "--test", "test/2"]), "name"), ["test/2"]);
}

#[test]
fn limits_can_be_overridden() {
    let workspace = workspace();
    workspace.write("a.c", "#include <stdio.h>\n#include <string.h>\n#include <time.h>\nvolatile char m[64 << 20];\nint main(void) { memset((char *)m, 1, sizeof m); while (clock() < CLOCKS_PER_SEC / 2); puts(\"3\"); }");
    assert_eq!(workspace.judge(&["sum", "a.c"])["verdict"], "AC");
    assert_eq!(workspace.judge(&["sum", "a.c", "--time-limit", "0.4s"])["verdict"], "TLE");
    assert_eq!(workspace.judge(&["sum", "a.c", "--memory-limit", "32MiB"])["verdict"], "MLE");
}

#[test]
fn wrong_usage_exits_2() {
    let workspace = workspace();
    workspace.write("a.txt", SUM_C).run(&["judge", "sum", "a.txt"]).exits(2).says("--lang");
    workspace.run(&["judge", "sum", "a.txt", "--lang", "c"]).exits(0);
    workspace
        .run(&["judge", "sum", "a.txt", "--lang", "pyton"])
        .exits(2)
        .says("did you mean `python`?");
    workspace.run(&["judge", "sum", "absent.c"]).exits(2).says("absent.c");
    workspace.run(&["judge", "sum", "sum.c", "--jobs", "0"]).exits(2);
    workspace.run(&["judge", "sum", "sum.c", "--time-limit", "fast"]).exits(2).says("1.5s");
}

#[test]
fn run_shows_the_output_beside_the_reference() {
    let workspace = workspace();
    workspace
        .write("sum/spec.yaml", format!("{}reference: r.c", super::SUM_SPEC))
        .write("sum/r.c", SUM_C);
    let run =
        |args: &[&str]| Finished::of(workspace.command(&[&["run", "sum"], args].concat()), "20 22");
    run(&["sum.c"]).exits(0).says("42").says("agree");
    let result = &run(&["echo.c", "--format", "json"]).exits(1).json()["result"];
    assert_eq!((&result["output"], &result["expected"]), (&"20 22\n".into(), &"42\n".into()));
    run(&[]).exits(2).says("name a solution");
    workspace.write("sum/r.c", "int main(void) { return 7; }");
    run(&["sum.c"]).exits(2).says("42").says("the reference r.c exited with status 7");
}

#[test]
fn a_file_under_problems_goes_by_the_name_that_list_gives_it() {
    let workspace = workspace();
    workspace.write("problems/flat.yaml", super::SUM_SPEC).run(&["list"]).says("flat");
    workspace.run(&["judge", "flat", "sum.c"]).exits(0);
    let contest = Workspace::new();
    contest.write("problems.yaml", "- id: a").run(&["verify", "."]).exits(2).says("not a problem");
}

#[test]
fn a_slip_on_the_command_line_gets_its_fix() {
    let workspace = workspace();
    for command in ["judge", "run", "stress"] {
        workspace.run(&[command, "sum.c", "sum"]).exits(2).says("write sum before sum.c");
    }
    workspace.run(&["judge", "sum", "smu.c"]).exits(2).says("Did you mean sum.c?");
    let grouped =
        "title: T\ntests: [{input: 1, output: 1, group: small}]\ngroups: {small: {points: 1}}";
    workspace.write("problems/p/spec.yaml", grouped);
    workspace.run(&["judge", "p", "sum.c", "--test", "small"]).exits(2).says("such as test/1");
    let mut inside = workspace.command(&["verify", "p"]);
    inside.current_dir(workspace.path("problems/p"));
    Finished::of(inside, "").exits(2).says("did you mean `.`?");
    workspace.run(&["new", "nim"]).exits(0).says("no longer means the bundled problem");
}

#[test]
fn watch_judges_each_save_and_starts_with_the_last_failure() {
    let workspace = workspace();
    workspace.write(
        "sum/spec.yaml",
        "title: T\nsamples: [{input: 2 2, output: 4}, {input: 1 2, output: 3}]",
    );
    workspace.write("a.c", SUM_C.replace("a + b", "a * b"));
    let mut command = workspace.command(&["judge", "sum", "a.c", "--watch", "--jobs", "1"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || {
        stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let round = || {
        let mut text = String::new();
        while !text.contains("tests passed")
            && let Ok(line) = lines.recv_timeout(std::time::Duration::from_secs(60))
        {
            text += &(line + "\n");
        }
        text
    };
    let first = round();
    std::fs::rename(workspace.path("sum.c"), workspace.path("a.c")).unwrap();
    let second = round();
    workspace.write(
        "sum/spec.yaml",
        "title: T\nsamples: [{input: 2 2, output: 5}, {input: 1 2, output: 3}]",
    );
    let third = round();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains("WA on sample/2"), "{first}");
    assert!(
        second.find("sample/2 now passes").unwrap() < second.find("✓ sample/1").unwrap(),
        "{second}"
    );
    assert!(third.contains("WA on sample/1"), "{third}");
}

#[test]
fn completions_and_manual_pages_cover_the_commands() {
    let workspace = Workspace::new();
    workspace.run(&["completions", "bash"]).exits(0).says("--time-limit");
    workspace.run(&["man"]).exits(0).says(".TH sprague");
    workspace.run(&["man", "man1"]).exits(0);
    assert!(workspace.read("man1/sprague-judge.1").contains(r"all\-tests"));
}

#[test]
fn the_log_is_silent_until_it_is_asked_for() {
    let workspace = workspace();
    let log = |flags: &[&str], setting: &str| {
        let mut command = workspace.command(&[&["judge", "sum", "sum.c"], flags].concat());
        command.env("SPRAGUE_LOG", setting);
        Finished::of(command, "")
    };
    assert_eq!(log(&[], "").exits(0).stderr, "");
    assert!(!log(&["-v"], "").says("DEBUG judging with").stderr.contains("TRACE"));
    log(&["-vv"], "off").says("TRACE sum.c on sample/1: AC");
    log(&[], "sprague::judge=debug").says("DEBUG judging with");
    log(&[], "loud").exits(2).says("SPRAGUE_LOG is `loud`");
}

#[test]
fn show_prints_the_users_template_for_any_problem_but_a_function() {
    let workspace = Workspace::new();
    workspace.run(&["show", "nim", "--template", "cpp"]).exits(2).says("sprague/templates/cpp.cpp");
    workspace.write("../config/sprague/templates/cpp.cpp", "// mine\n");
    assert_eq!(workspace.run(&["show", "nim", "--template", "c++"]).stdout, "// mine\n");
    workspace.run(&["show", "nim-function", "--template", "cpp"]).exits(0).says("canWinNim");
}

#[test]
fn run_takes_a_solution_with_no_problem() {
    let workspace = Workspace::new();
    workspace.write("a.py", "print(6 * int(input()))").write("loop.py", "while True: pass");
    let run =
        |args: &[&str], input| Finished::of(workspace.command(&[&["run"], args].concat()), input);
    let document = run(&["a.py", "--format", "json"], "7").exits(0).json();
    assert_eq!(
        (&document["result"]["output"], document["problem"].is_null()),
        (&"42\n".into(), true)
    );
    run(&["a.py"], "x").exits(1).says("ValueError");
    run(&["loop.py", "--time-limit", "0.1s"], "").exits(1).says("time limit");
    run(&["b.py"], "").exits(2).says("cannot read b.py");
}

#[test]
fn new_starts_a_sound_problem_in_the_language_asked_for() {
    let workspace = Workspace::new();
    for (tool, language, kind, file) in [
        ("python3", "python", "standard", "reference.py"),
        ("python3", "python", "checker", "check.py"),
        ("python3", "python", "interactive", "play.py"),
        ("python3", "python", "function", "reference.py"),
        ("g++", "cpp", "standard", "reference.cpp"),
        ("g++", "cpp", "checker", "reference.cpp"),
        ("g++", "cpp", "function", "reference.cpp"),
        ("javac", "java", "standard", "reference.java"),
    ] {
        let name = format!("{language}-{kind}");
        workspace.run(&["new", &name, "--lang", language, "--kind", kind]).exits(0).says(file);
        assert!(!workspace.path(&format!("problems/{name}/reference.rs")).exists());
        if crate::harness::have(tool) {
            workspace.run(&["verify", &name]).exits(0);
        }
    }
    workspace
        .run(&["new", "x", "--lang", "go", "--kind", "checker"])
        .exits(2)
        .says("rust, python or cpp");
}

#[test]
fn the_help_lists_every_command_once_under_who_uses_it() {
    let workspace = Workspace::new();
    workspace.run(&["man", "pages"]).exits(0);
    let help = workspace.run(&["--help"]);
    help.exits(0).says("Teach a class:\n  grade ");
    let pages = workspace.files("pages").into_keys();
    let stems: Vec<_> = pages.map(|page| page.file_stem().unwrap().display().to_string()).collect();
    let commands: Vec<_> = stems.iter().filter_map(|stem| stem.strip_prefix("sprague-")).collect();
    assert!(commands.len() > 30, "{stems:?}");
    for command in commands {
        assert_eq!(help.stdout.matches(&format!("\n  {command} ")).count(), 1, "{command}");
    }
}
