//! Kattis packages: their tests, validators, types and statements.

use super::{DOUBLE, column, package};

const NEW: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n";
/// Accepts any output that is at least the answer plus its argument.
const AT_LEAST: &str = "import sys
margin = int(sys.argv[4]) if sys.argv[4:] else 0
if int(input()) >= int(open(sys.argv[2]).read()) + margin:
    sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('too small')
sys.exit(43)";

#[test]
fn tests_run_in_byte_order_of_their_names() {
    let names = ["secret/2", "secret/10", "secret/a-1", "secret/a", "secret/B/1", "sample/1"];
    let workspace = package("", &names.map(|name| (name, 1)));
    let result = workspace.judge(&["p", "ok.py"]);
    let order = "sample/1 secret/10 secret/2 secret/B/1 secret/a secret/a-1";
    assert_eq!(column(&result, "tests", "name"), order);
    assert_eq!(result["verdict"], "AC");
}

#[test]
fn flags_of_the_default_validator_are_inherited() {
    let tests = [("secret/loose/1", 100), ("secret/strict/1", 100)];
    let workspace = package("validator_flags: case_sensitive", &tests);
    workspace
        .write("p/data/secret/loose/testdata.yaml", "output_validator_flags: float_tolerance 1e-2");
    workspace.write("near.py", "print(2 * int(input()) + 0.5)");
    assert_eq!(column(&workspace.judge(&["p", "near.py"]), "tests", "verdict"), "AC WA");

    workspace.write("p/problem.yaml", "name: X\nvalidator_flags: float_tolerence 1");
    workspace.run(&["judge", "p", "ok.py"]).exits(2).says("problem.yaml:2").says("float_tolerence");
}

#[test]
fn a_package_saved_on_windows_is_judged_alike() {
    let workspace = package("\u{feff}name: 2048\r\n\r\nlimits:\r\n  memory: 300\r\n", &[]);
    workspace
        .write("p/data/sample/1.in", "\u{feff}3\r\n")
        .write("p/data/sample/1.ans", "\u{feff}6\r\n");
    workspace.write("p/domjudge-problem.ini", "\u{feff}timelimit = '1.5'\r\n");
    assert_eq!(workspace.verdict("ok.py"), "AC");
    workspace.run(&["show", "p"]).says("2048").says("1.5 s · 300 MiB");
}

#[test]
fn a_custom_validator_gets_each_tests_arguments() {
    let workspace = package(NEW, &[("secret/1", 1), ("secret/2", 2)]);
    workspace.write("p/output_validator/check.py", AT_LEAST);
    workspace.write("p/data/secret/2.yaml", "output_validator_args: ['1']");
    let result = workspace.judge(&["p", "ok.py"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC WA");
    assert_eq!(result["message"], "too small");
}

#[test]
fn a_validator_may_bring_a_build_script_and_link_within_its_package() {
    let workspace = package("validation: custom", &[("secret/1", 1)]);
    workspace.write("p/shared/check.py", AT_LEAST).write("more.py", "print(99)");
    workspace.link("p/output_validators/v/check.py", "../../shared/check.py");
    let build = "#!/bin/sh\n{ echo '#!/usr/bin/env python3'; cat check.py; } > run\nchmod +x run\n";
    workspace.write("p/output_validators/v/build", build);
    assert_eq!(workspace.verdict("more.py"), "AC");
}

#[test]
fn an_interactors_input_is_never_shown() {
    let workspace = package("validation: custom interactive", &[("sample/1", 4), ("secret/1", 70)]);
    let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)
sys.exit(42 if int(input()) == 2 * n else 43)";
    workspace.write("p/output_validators/play.py", interactor);
    workspace.write("p/data/sample/2.interaction", "<21\n>42\n");
    assert_eq!((&*workspace.verdict("ok.py"), &*workspace.verdict("small.py")), ("AC", "WA"));
    let page = workspace.run(&["show", "p", "--format", "json"]).json();
    assert!(page["samples"][0]["input"].is_null());
    assert!(page["statement"].as_str().unwrap().contains(">42"));
}

#[test]
fn closing_the_output_does_not_hide_a_crash() {
    let workspace = package("validation: custom interactive", &[("secret/1", 1)]);
    workspace.write("p/output_validators/play.py", "import sys\nsys.stdin.read()\nsys.exit(43)");
    workspace.write("late.py", "import os, time\nos.close(1)\ntime.sleep(1)\nos._exit(1)");
    assert_eq!(workspace.verdict("late.py"), "RTE");
}

#[test]
fn passes_go_on_up_to_their_limit() {
    let metadata =
        "problem_format_version: 2025-09\ntype: [multi-pass]\nlimits: {validation_passes: 3}";
    let workspace = package(metadata, &[("secret/1", 2)]);
    let again = "import sys\nn = int(input())
if 0 < n < 16:\n    open(sys.argv[3] + 'nextpass.in', 'w').write(str(n))
sys.exit(42 if n else 43)";
    workspace.write("p/output_validator/again.py", again).write("same.py", "print(input())");
    assert_eq!((&*workspace.verdict("ok.py"), &*workspace.verdict("same.py")), ("AC", "JE"));
}

#[test]
fn answers_may_be_the_submission() {
    let workspace =
        package(&format!("{NEW}type: submit-answer"), &[("secret/a", 1), ("secret/b", 2)]);
    workspace.write("answers/a.out", "2").write("answers/b.out", "5");
    assert_eq!(column(&workspace.judge(&["p", "answers"]), "tests", "verdict"), "AC WA");
}

#[test]
fn solutions_get_included_files_constants_arguments_and_test_files() {
    let workspace =
        package(&format!("{NEW}constants: {{k: {{value: 2, tex: two}}}}"), &[("secret/1", 9)]);
    workspace.write("p/include/python3/given.py", "FACTOR = {{k}}");
    workspace
        .write("p/data/secret/1.files/part.txt", "4")
        .write("p/data/secret/1.yaml", "args: ['5']");
    let solution = "import sys, given\nprint(given.FACTOR * (int(open('part.txt').read()) + int(sys.argv[1])))";
    workspace
        .write("uses.py", solution)
        .write("p/statement/problem.en.md", "Times {{k.tex}}.{{nextsample}}");
    assert_eq!(workspace.verdict("uses.py"), "AC");
    workspace.run(&["show", "p"]).says("Times two.");
}

#[test]
fn a_latex_statement_is_shown_in_english() {
    let workspace = package("", &[("sample/1", 4)]);
    workspace.write("p/problem_statement/problem.de.tex", "\\problemname{Doppelt}");
    workspace.write("p/problem_statement/rules.tex", "One $n \\le 10^3$. % unseen");
    let statement = "\\problemname{Twice}\nPrint \\emph{twice} it.\\section*{Input}\\input{rules}";
    workspace.write("p/problem_statement/problem.en.tex", statement);
    let page = workspace.run(&["show", "p", "--format", "json"]).json();
    assert_eq!(page["title"], "Twice");
    assert_eq!(page["statement"], "Print *twice* it.\n\n## Input\n\nOne $n \\le 10^3$.\n");
}

#[test]
fn run_holds_a_solution_against_an_accepted_one() {
    let workspace = package("", &[("secret/1", 1)]);
    workspace.write("p/submissions/accepted/a.py", DOUBLE);
    crate::harness::Finished::of(workspace.command(&["run", "p", "small.py"]), "21\n")
        .exits(1)
        .says("42");
}

#[test]
fn stress_finds_a_failing_input() {
    let workspace = package("", &[("secret/1", 1), ("secret/2", 21)]);
    workspace.write("p/submissions/accepted/a.py", DOUBLE);
    let found = workspace
        .run(&["stress", "p", "small.py", "--input", "n: int(1, 99)", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!(found["input"], "10\n");
}

#[test]
fn what_is_not_supported_is_named() {
    let workspace = package("name: X\nauther: Ada", &[("secret/1", 1)]);
    workspace.write("p/input_validators/v.viva", "<x>").write("p/data/invalid_answer/1.in", "");
    workspace.write("p/data/sample/2.ans", "").write("p/submissions/odd/a.py", DOUBLE);
    let finished = workspace.run(&["judge", "p", "ok.py"]);
    finished.exits(0).says("problem.yaml:2: the unknown key `auther`").says("v.viva is not used");
    finished.says("invalid_answer").says("2.ans has no .in").says("odd/a.py is not checked");
}

#[test]
fn what_would_change_a_verdict_is_refused() {
    for (file, text, said) in [
        ("problem.yaml", "problem_format_version: 2031-01", "problem.yaml:1"),
        ("problem.yaml", "limts: {memory: 8}", "is it `limits`?"),
        ("problem.yaml", "time_limit: 1", "`time_limit` means nothing here"),
        ("problem.yaml", "validator_flags: float_tolerance 1e6", "did you mean 1e-6?"),
        ("problem.yaml", "validator_flags: float_absolute_tolerance 1e4", "did you mean 1e-4?"),
        ("problem.yaml", "type: scoring\ngrading: {objective: min}", "lowest score is the best"),
        ("data/secret/testdata.yaml", "accept_score: 30", "`type: scoring`"),
        ("data/secret/lost.ans", "1", "lost.ans has no .in"),
        ("output_validators/v.py", "", "`validation: custom`"),
        ("domjudge-problem.ini", "special_run='mine'", "`special_run`"),
        ("problem.yaml", "type: two-step", "`two-step` is not supported"),
        ("problem.yaml", "validation: custom", "output_validators/"),
        ("problem.yaml", "limits:\n  memory: lots", "problem.yaml:2"),
        ("problem.yaml", "limits: {time_limit: 1e300}", "must be a number from"),
        ("problem.yaml", "- a list", "key: value"),
        (".timelimit", "soon", "not a time limit"),
        ("data/secret/test_group.yaml", "static_validation_score: 5", "static validators"),
        ("data/secret/2.in", "5", "secret/2 has no answer"),
    ] {
        let workspace = package("", &[("secret/1", 1)]);
        workspace.write(&format!("p/{file}"), text);
        workspace.run(&["judge", "p", "ok.py"]).exits(2).says(said);
    }
}

#[test]
fn links_cannot_leave_the_package() {
    for (link, target, said) in [
        ("p/data/secret/2.in", "../../../ok.py", "leads outside"),
        ("p/data/sample", "../../elsewhere", "leads outside"),
        ("p/include/default/x.py", "../../../ok.py", "leads outside"),
        ("p/.timelimit", "../ok.py", "leads outside"),
        ("p/data/secret/again", ".", "circle"),
    ] {
        let workspace = package("", &[("secret/1", 1)]);
        workspace.write("elsewhere/1.in", "").link(link, target);
        workspace.run(&["judge", "p", "ok.py"]).exits(2).says(said);
    }
    let workspace = package("", &[("secret/1", 1)]);
    workspace.write("private.tex", "CONFIDENTIAL");
    workspace.write("p/problem_statement/problem.tex", "\\input{../../private}");
    assert!(!workspace.run(&["show", "p"]).exits(0).stdout.contains("CONFIDENTIAL"));
}

#[test]
fn a_domjudge_package_needs_no_problem_yaml() {
    let workspace = package("", &[("secret/1", 1)]);
    std::fs::remove_file(workspace.path("p/problem.yaml")).unwrap();
    workspace.write("p/domjudge-problem.ini", "timelimit=3\nspecial_compare='more'");
    workspace.run(&["judge", "p", "ok.py"]).exits(2).says("needs an output validator");
    workspace.write("p/output_validators/more.py", AT_LEAST).write("more.py", "print(99)");
    assert_eq!(workspace.verdict("more.py"), "AC");
}

#[test]
fn a_long_interaction_is_not_taken_for_idleness() {
    let workspace = package("validation: custom interactive", &[("secret/1", 1)]);
    // The pauses stand for the turns of a busy machine: no clock of either program shows them.
    let interactor = "import sys, time
for _ in range(300):\n    time.sleep(0.01)\n    print(flush=True)\n    input()\nsys.exit(42)";
    workspace.write("p/output_validators/slow.py", interactor).write("p/.timelimit", "0.5");
    workspace.write("echo.py", "for _ in range(300): print(input(), flush=True)");
    assert_eq!(workspace.verdict("echo.py"), "AC");
}

#[test]
fn validators_are_built_as_their_authors_meant() {
    let c = "int main(void) { return 42; }";
    let docstring = "\"\"\"Solutions must\nprint one integer.\n\"\"\"\nexit(int(f'{42}'))";
    let module = "from . import codes\nimport codes as same\nexit(codes.RIGHT)";
    for files in [
        &[("a.c", c), ("gen.py", "")][..],
        &[("v.py", docstring)],
        &[("__init__.py", ""), ("codes.py", "RIGHT = 42"), ("__main__.py", module)],
    ] {
        let workspace = package("validation: custom", &[("secret/1", 1)]);
        for (name, text) in files {
            workspace.write(&format!("p/output_validators/v/{name}"), text);
        }
        assert_eq!(workspace.verdict("ok.py"), "AC", "{files:?}");
    }
}

#[test]
fn numbers_arrive_as_typed_and_an_included_library_is_no_driver() {
    let workspace = package(NEW, &[("secret/1", 1)]);
    workspace
        .write("p/data/secret/1.yaml", "args: [1.50, 1e3]")
        .write("p/data/secret/1.ans", "1.50 1e3");
    workspace
        .write("p/include/python3/solution.py", "")
        .write("z.py", "import sys\nprint(*sys.argv[1:])");
    assert_eq!(workspace.verdict("z.py"), "AC");
}

#[test]
fn python_runs_on_pypy_unless_it_cannot_or_is_told_not_to() {
    if !crate::harness::have("pypy3") {
        return;
    }
    let workspace = package("limits: {time_limit: 0.3}", &[("secret/1", 1)]);
    workspace
        .write("own.py", format!("import _symtable\n{DOUBLE}"))
        .write("optional.py", format!("try: import _symtable\nexcept ImportError: pass\n{DOUBLE}"));
    let language = |args: &[&str]| {
        workspace.judge(&[&["p", "--time-limit", "9s"], args].concat())["language"].take()
    };
    assert_eq!([language(&["ok.py"]), language(&["optional.py"])], ["pypy", "pypy"]);
    assert_eq!(
        [language(&["own.py"]), language(&["ok.py", "--lang", "python"])],
        ["python", "python"]
    );
    workspace.run(&["practice", "p", "--for", "1h"]).exits(0);
    workspace.write("which.py", format!("import sys\nassert 'PyPy' in sys.version\n{DOUBLE}"));
    workspace.run(&["submit", "A", "which.py", "--lang", "python"]).exits(1);
    workspace.run(&["submit", "A", "which.py"]).exits(0);
    workspace.write("../config/sprague/languages.yaml", "pypy: {needs: [no-such-program]}");
    workspace
        .write("slow.py", "while True: pass")
        .run(&["judge", "p", "slow.py"])
        .exits(1)
        .says("install PyPy");
}

#[test]
fn a_build_script_may_copy_and_link_beside_a_leftover() {
    let workspace = package(
        "validation: custom\nlimits: {time_limit: 5}",
        &[("secret/1", 1), ("secret/2", 20)],
    );
    workspace.write("p/output_validators/validate.ctd.template", "");
    workspace.write(
        "p/output_validators/v/check.sh",
        "#!/bin/sh\n[ $(cat) = $(cat $2) ] && exit 42\nexit 43",
    );
    for (mode, target) in [("namespaces", "copy.sh"), ("landlock", "$PWD/copy.sh")] {
        workspace.write(
            "p/output_validators/v/build",
            format!("#!/bin/sh\nset -e\ncp -p check.sh copy.sh\nln -s {target} run"),
        );
        workspace
            .run(&["judge", "p", "ok.py", "--sandbox", mode])
            .exits(0)
            .says("template is not used");
        assert_eq!(workspace.verdict("small.py"), "WA");
    }
}

#[test]
fn a_checktestdata_validator_is_run() {
    let workspace = package("limits: {time_limit: 5}", &[("secret/1", 1), ("secret/2", 20)]);
    workspace.write("p/input_validators/v.ctd", "INT(1, 10) NEWLINE EOF");
    if which::which("checktestdata").is_ok() || crate::harness::have("pyctd") {
        let finished = workspace.run(&["verify", "p"]);
        assert!(
            !finished.exits(1).says("secret/2 is not legal").stdout.contains("secret/1 is not")
        );
    }
    workspace
        .write("../config/sprague/languages.yaml", "checktestdata: {needs: [no-such-program]}");
    workspace.run(&["verify", "p"]).exits(0).says("DOMjudge/checktestdata");
}

#[test]
fn generators_with_no_list_of_tests_are_refused() {
    let workspace = package("limits: {time_limit: 5}", &[("sample/1", 1)]);
    workspace.write("p/generators/gen.py", "");
    workspace.run(&["show", "p"]).exits(2).says("takes none from p/generators/gen.py");
}

#[test]
fn languages_and_the_size_of_code_are_obeyed() {
    let metadata = "languages: [ada, python3]\nlimits: {time_limit: 5, code: 1}";
    let workspace = package(metadata, &[("secret/1", 1)]);
    workspace.write("long.py", format!("{DOUBLE}\n#{}", "-".repeat(1024))).write("a.c", "");
    assert_eq!(workspace.verdict("ok.py"), "AC");
    workspace.run(&["judge", "p", "long.py"]).exits(1).says("over the problem's limit of 1");
    workspace.run(&["judge", "p", "a.c"]).exits(1).says("takes only Python");
}

#[test]
fn a_guessed_time_limit_blames_no_solution() {
    let workspace = package("name: X", &[("secret/1", 1)]);
    workspace.write("slow.py", "while True: pass");
    workspace.run(&["judge", "p", "slow.py"]).exits(2).says("only a guess").says("--time-limit");
}
