//! Tasks for CMS and task-maker.

use super::{DOUBLE, SMALL, column};
use crate::harness::Workspace;

const SETTINGS: &str =
    "name: twice\ntitle: Twice\ntime_limit: 5\nmemory_limit: 256\ninfile: ''\noutfile: ''\n";
/// Gives half for one too many.
const CHECKER: &str = "import sys
answer, output = (int(open(path).read()) for path in sys.argv[2:4])
print({0: 1.0, 1: 0.5}.get(output - answer, 0.0))";

fn task(plan: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("p/task.yaml", SETTINGS)
        .write("p/gen/GEN", plan)
        .write("p/testo/example.txt", "1\n");
    workspace.write("p/gen/generator.py", "import sys\nprint(sys.argv[1])");
    workspace.write("p/sol/solution.py", DOUBLE).write("small.py", SMALL);
    workspace
}

#[test]
fn tests_are_generated_outside_the_task_and_scored_by_subtask() {
    let workspace =
        task("#ST: 0\n#COPY: testo/example.txt\n\n# ST: 30 # easy\r\n2 # two\r#ST: 70\n30\n4\n");
    let before = workspace.files("p");
    let result = workspace.judge(&["p/task.yaml", "small.py"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC AC WA SKIP");
    assert_eq!(column(&result, "groups", "score"), "0 30 0");
    assert_eq!(column(&workspace.judge(&["p", "small.py", "--samples"]), "tests", "name"), "000");
    workspace.run(&["verify", "p"]).exits(0).says("1 solution judged as filed");
    assert_eq!(workspace.files("p"), before);
}

#[test]
fn with_no_checker_lines_and_letter_case_count() {
    let workspace = task("1");
    workspace.write("p/input/input0.txt", "1\n").write("p/output/output0.txt", "a b\nc\n");
    for (output, verdict) in
        [(" a   b \\nc\\n\\n", "AC"), ("a b c", "WA"), ("a b\\n\\nc", "WA"), ("A b\\nc", "WA")]
    {
        workspace.write("s.py", format!("print('{output}')"));
        assert_eq!(workspace.verdict("s.py"), verdict, "{output}");
    }
}

#[test]
fn each_score_type_combines_the_checkers_shares() {
    let workspace = task("1\n2\n3\n4");
    workspace
        .write("p/check/checker.py", CHECKER)
        .write("s.py", "n = int(input())\nprint(2 * n + (n < 3))");
    for (settings, score) in [
        ("", 75),
        ("total_value: 200", 150),
        ("score_type: Sum\nscore_type_parameters: 2", 6),
        ("score_type: GroupMin\nscore_type_parameters: [[40, 3], [60, 1]]", 80),
        ("score_type: GroupMul\nscore_type_parameters: [[40, '00[01]'], [60, '001|002']]", 40),
    ] {
        workspace.write("p/task.yaml", format!("{SETTINGS}{settings}"));
        assert_eq!(workspace.judge(&["p", "s.py"])["score"], score, "{settings}");
    }
}

#[test]
fn verify_holds_solutions_to_their_checks_and_inputs_to_their_subtasks() {
    let workspace =
        task("#ST: 40\n#STNAME: small\n2\n#ST: 60\n#STNAME: large\n#STDEP: small\n20\n30");
    let validator = "import os, sys
is_small = sys.argv[2] == '1' and os.environ['TM_SUBTASK_NAME'] == 'small'
sys.exit(is_small and int(open(sys.argv[1]).read()) > 9)";
    workspace.write("p/gen/validator.py", validator).write("p/sol/unfiled.py", "print(0)");
    // Its crash comes only after a wrong answer.
    let checks = "# @check-accepted: small\n# @check-runtime-error: l*\n";
    workspace.write("p/sol/small.py", format!("{checks}{SMALL}\nassert n < 30"));
    workspace
        .run(&["verify", "p"])
        .exits(0)
        .says("2 solutions judged as filed")
        .says("· unfiled.py");

    workspace.write("p/sol/small.py", format!("{checks}{SMALL}"));
    workspace
        .run(&["verify", "p"])
        .exits(1)
        .says("small.py: expected RTE or OLE in large, got WA on 001");
    workspace.run(&["verify", "p", "--solution", "solution"]).exits(0);
    workspace.run(&["verify", "p", "--solution", "none"]).exits(2).says("has `none` in its name");
    workspace.write("p/gen/GEN", "#ST: 100\n#STNAME: small\n20");
    workspace.run(&["verify", "p"]).exits(1).says("000 is not legal");
}

#[test]
fn verify_runs_again_only_what_has_changed() {
    let workspace = task("1\n2");
    workspace.write("p/sol/other.py", SMALL);
    let times = |flags: &[&str]| {
        let found =
            workspace.run(&[&["verify", "p", "--format", "json"], flags].concat()).exits(0).json();
        [0, 1].map(|at| column(&found["problems"][0]["solutions"][at], "tests", "wall_ms"))
    };
    let first = times(&[]);
    workspace.write("p/sol/other.py", "print(0)");
    let second = times(&[]);
    assert!(first[0] != second[0] && first[1] == second[1]);
    assert_ne!(times(&["--fresh"])[1], second[1]);
    workspace.write("p/gen/validator.py", "exit(1)").run(&["verify", "p"]).exits(1);
}

#[test]
fn cases_gen_names_its_generators_and_validators() {
    let workspace = task("");
    let plan = ": GEN default gen/generator.py N\n: GEN ten gen/ten.sh\n: VAL default gen/v.py $INPUT $ST_NAME
: CONSTRAINT 1 <= $N < 5\n: SUBTASK 12.5 a\n5\n: SUBTASK 87.5 b\n: GEN ten\n1\n: RUN default 3\n";
    workspace.write("p/gen/cases.gen", plan).write("p/gen/ten.sh", "echo ${1}0");
    workspace.write("p/gen/v.py", "import sys\nsys.exit(sys.argv[2] not in 'ab')");
    assert_eq!(column(&workspace.judge(&["p", "small.py"]), "groups", "score"), "12.5 0");
    workspace.run(&["verify", "p"]).exits(0).says("cases.gen:6: this test breaks the constraint");
}

#[test]
fn a_manager_talks_with_a_stub_through_named_pipes() {
    let workspace = task("3\n30");
    let manager = "import sys
n, to_them, from_them = int(input()), open(sys.argv[2], 'w'), open(sys.argv[1])
print(n, file=to_them, flush=True)
print(float(from_them.readline() == f'{2 * n}\\n'))";
    let stub = "import sys, twice
from_it, to_it = open(sys.argv[1]), open(sys.argv[2], 'w')
print(twice.twice(int(from_it.readline())), file=to_it, flush=True)";
    workspace.write("p/check/manager.py", manager).write("p/sol/stub.py", stub);
    workspace
        .write("p/sol/solution.py", "def twice(n): return 2 * n")
        .write("six.py", "def twice(n): return 6");
    workspace.run(&["verify", "p"]).exits(0);
    assert_eq!(workspace.judge(&["p", "six.py"])["score"], 50);
}

#[test]
fn c_is_built_with_the_macro_that_cms_defines() {
    let workspace = task("1");
    workspace.write("s.c", "#include <stdio.h>\n#ifdef EVAL\nint main() { puts(\"2\"); }\n#endif");
    assert_eq!(workspace.verdict("s.c"), "AC");
}

#[test]
fn an_old_generator_reads_the_tasks_files_and_an_old_solution_builds() {
    let workspace = task("gen/digit.txt");
    workspace.write("p/gen/digit.txt", "7").write("p/sol/solution.py", "print(input())");
    let generator =
        "import sys\nprint(open(sys.argv[1]).read() + open('testo/example.txt').read())";
    workspace.write("p/gen/generator.py", generator).write("s.py", "print(71)");
    assert_eq!(workspace.verdict("s.py"), "AC");
    let old =
        "#include <iostream>\nchar s[9];\nint main() { std::cin >> s + 1; std::cout << s + 1; }";
    assert_eq!(workspace.write("s.cpp", old).verdict("s.cpp"), "AC");
}

#[test]
fn outputs_are_handed_in_under_the_names_that_cms_gives_them() {
    let workspace = task("1\n2");
    workspace.write("p/task.yaml", "name: twice\noutput_only: True");
    workspace.write("sent/output_000.txt", "2\n").write("sent/output_001.txt", "5\n");
    assert_eq!(workspace.judge(&["p", "sent"])["score"], 50);
}

#[test]
fn a_link_may_lead_only_to_code_in_the_same_repository() {
    let workspace = task("1");
    workspace
        .write("p/gen/generator.py", "import shared")
        .write("shared.py", "print(4)")
        .write("key.txt", "print(4)");
    workspace.link("p/gen/shared.py", "../../shared.py").write(".git/HEAD", "");
    assert_eq!(workspace.verdict("small.py"), "AC");
    std::fs::remove_file(workspace.path("p/gen/shared.py")).unwrap();
    workspace.link("p/gen/shared.py", "../../key.txt");
    workspace.run(&["show", "p"]).exits(2).says("p/gen/shared.py leads outside");
    workspace.write("p/gen/GEN", "#COPY: ../shared.py");
    workspace.run(&["show", "p"]).exits(2).says("GEN:1").says("leads outside");
}

#[test]
fn a_broken_task_is_refused_with_the_file_and_the_cause() {
    let settings = |more: &str| ("task.yaml", format!("{SETTINGS}{more}"));
    let file = |name, text: &str| (name, text.to_owned());
    for ((name, text), place, cause) in [
        (settings("n_input: 3"), "task.yaml:7", "lists 1 tests"),
        (settings("score_type: GroupThreshold"), "task.yaml:7", "not supported"),
        (settings("output_only_testcases: 0"), "task.yaml:7", "not supported"),
        (settings("num_proceses: 2"), "task.yaml:7", "is it `num_processes`"),
        (file("gen/GEN", "1\n#ST: 100\n2"), "GEN:1", "in no subtask"),
        (file("gen/GEN", "#ST: all\n2"), "GEN:1", "needs its points"),
        (file("gen/GEN", "#ST: 5\n#STDEP: x\n2"), "GEN:2", "no subtask `x`"),
        (file("gen/cases.gen", ": RUN x 1"), "cases.gen:1", "no generator `x`"),
        (file("check/checker", "\x7fELF"), "check/checker", "has no source"),
        (file("managers/checker.py", ""), "managers/", "Terry"),
    ] {
        task("1")
            .write(&format!("p/{name}"), text)
            .run(&["judge", "p", "small.py"])
            .exits(2)
            .says(place)
            .says(cause);
    }
}

#[test]
fn a_generator_finds_the_statement_by_the_name_of_its_folder() {
    let workspace = task("3");
    let generator = "import os
name = os.path.basename(os.getcwd())
open('notes', 'w').close()
print(open(os.path.join('testo', name + '.tex')).read())";
    workspace.write("p/gen/generator.py", generator).write("p/testo/twice.tex", "21");
    assert_eq!(workspace.write("s.py", "print(42)").verdict("s.py"), "AC");
    assert_eq!(workspace.write("p/testo/twice.tex", "22").verdict("s.py"), "WA");
}

#[test]
fn verify_stops_looking_once_a_subtask_has_failed_as_expected() {
    let workspace = task("#ST: 100\n#STNAME: all\n1\n2\n3\n4\n5");
    let text = "# @check-runtime-error: all\nprint(0 if int(input()) == 1 else 1 / 0)";
    workspace.write("p/sol/crashes.py", text);
    let args = ["verify", "p", "--solution", "crashes", "--jobs", "1", "--format", "json"];
    let found = workspace.run(&args).exits(0).json();
    let solution = &found["problems"][0]["solutions"][0];
    assert_eq!(column(solution, "tests", "verdict"), "WA SKIP SKIP SKIP RTE");
}

#[test]
fn nothing_that_a_solution_writes_beside_its_files_reaches_the_next_test() {
    let workspace = task("1\n2\n3\n4");
    workspace.write("p/task.yaml", "name: twice\ntime_limit: 5\n");
    let text = "import os
folder, n = os.path.dirname(os.path.realpath('input.txt')), int(open('input.txt').read())
assert sorted(os.listdir(folder)) == ['input.txt', 'output.txt'] and not open('output.txt').read()
os.mkdir(folder + '/note') if n == 2 else open(folder + '/note', 'w')
print(2 * n, file=open('output.txt', 'w') if n < 4 else None)";
    let result = workspace.write("s.py", text).judge(&["p", "s.py", "--jobs", "1"]);
    assert_eq!(column(&result, "tests", "verdict"), "AC AC AC AC");
}
