//! The machine's fault is never the solution's.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{SUM_C, message, with_sum_problem, workspace};
use crate::harness::{BINARY, Finished, Workspace, have, skip};

const TABLE: &str = "../config/sprague/languages.yaml";

/// The processes below `parent`, with their names.
fn descendants(parent: u32) -> Vec<(u32, String)> {
    let threads = std::fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children")));
    let children: Vec<u32> =
        lists.collect::<String>().split_whitespace().flat_map(str::parse).collect();
    let family = |child: u32| {
        let name = std::fs::read_to_string(format!("/proc/{child}/comm")).unwrap_or_default();
        [vec![(child, name.trim().to_owned())], descendants(child)].concat()
    };
    children.into_iter().flat_map(family).collect()
}

/// The id of the judge's process of this name, once there is one.
fn wait_for(judge: &mut Child, name: &str) -> Option<u32> {
    wait_for_another(judge, name, None)
}

fn wait_for_another(judge: &mut Child, name: &str, known: Option<u32>) -> Option<u32> {
    while judge.try_wait().unwrap().is_none() {
        let is_it = |(id, own): &(u32, String)| own == name && Some(*id) != known;
        if let Some((id, _)) = descendants(judge.id()).into_iter().find(is_it) {
            return Some(id);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    None
}

fn signal(process: u32, signal: Signal) {
    let _ = kill_process(Pid::from_raw(process as i32).unwrap(), signal);
}

fn start(workspace: &Workspace, args: &[&str]) -> Child {
    let mut command = workspace.command(&[args, &["--format", "json"]].concat());
    command.stdout(Stdio::piped()).spawn().unwrap()
}

fn finish(judge: Child) -> Value {
    serde_json::from_slice(&judge.wait_with_output().unwrap().stdout).unwrap()
}

/// Runs `script` in a shell in which `$0` is the judge.
fn shell(workspace: &Workspace, launcher: &[&str], script: &str) -> Finished {
    let line = [launcher, &["sh", "-c", script, BINARY]].concat();
    Finished::of(workspace.command_of(line[0].as_ref(), &line[1..]), "")
}

/// Takes the name `waiting` until it gets `SIGUSR1`, so that a test cannot miss its run. Then it
/// prints the answer in more than a pipe holds, so a judge that is stopped blocks it.
const WAITS_C: &str = r#"#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
int main(void) {
    sigset_t go;
    int got;
    sigemptyset(&go), sigaddset(&go, SIGUSR1), sigprocmask(SIG_BLOCK, &go, NULL);
    prctl(PR_SET_NAME, "waiting");
    sigwait(&go, &got);
    printf("%2000000d", 3);
}"#;

/// Lets the run after `first` finish, and gives the verdict.
fn verdict_of_second_run(mut judge: Child, first: u32) -> Value {
    let second = wait_for_another(&mut judge, "waiting", Some(first));
    signal(second.expect("it was not run again"), Signal::USR1);
    finish(judge)["results"][0]["verdict"].take()
}

#[test]
fn a_run_that_was_held_up_is_run_again() {
    let workspace = workspace();
    workspace.write("a.c", WAITS_C);
    let [mut alone, mut with_children] =
        [(); 2].map(|()| start(&workspace, &["judge", "sum", "a.c", "--time-limit", "300ms"]));
    let blocked = wait_for(&mut alone, "waiting").unwrap();
    let mut stopped = vec![alone.id()];
    signal(alone.id(), Signal::STOP);
    signal(blocked, Signal::USR1);
    let held = wait_for(&mut with_children, "waiting").unwrap();
    stopped.push(with_children.id());
    stopped.extend(descendants(with_children.id()).into_iter().map(|(id, _)| id));
    stopped.iter().for_each(|&id| signal(id, Signal::STOP));
    // The hold-up itself, which outlasts the wall limit.
    std::thread::sleep(Duration::from_millis(2500));
    stopped.iter().for_each(|&id| signal(id, Signal::CONT));
    std::thread::scope(|scope| {
        for (judge, first) in [(alone, blocked), (with_children, held)] {
            scope.spawn(move || assert_eq!(verdict_of_second_run(judge, first), "AC"));
        }
    });
}

#[test]
fn a_solution_that_is_killed_from_outside_is_run_again() {
    let workspace = workspace();
    let mut judge = start(workspace.write("a.c", WAITS_C), &["judge", "sum", "a.c"]);
    let first = wait_for(&mut judge, "waiting").unwrap();
    signal(first, Signal::KILL);
    assert_eq!(verdict_of_second_run(judge, first), "AC");
}

/// Its compiler waits in a child, as `gcc` does in `cc1`. Ada's solution is both that child and,
/// with the wait left out, the program.
fn with_waiting_compiler() -> Workspace {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    let build =
        "gcc -o waits solution.c && ./waits > /dev/null && gcc -DQUICK -o program solution.c";
    workspace.write(TABLE, format!("c: {{build: \"sh -c '{build}'\"}}"));
    workspace.write("class/ada.c", format!("#ifdef QUICK\n{SUM_C}\n#else\n{WAITS_C}\n#endif\n"));
    workspace
}

#[test]
fn a_killed_compiler_is_tried_again_and_then_is_no_verdict() {
    let workspace = with_waiting_compiler();
    let mut judge = start(&workspace, &["grade", "sum", "class"]);
    while let Some(compiler) = wait_for(&mut judge, "waiting") {
        signal(compiler, Signal::KILL);
    }
    let result = finish(judge)["students"][0]["results"][0].take();
    assert!(
        result["score"].is_null() && message(&result).contains("killed from outside"),
        "{result}"
    );

    let mut judge = start(&workspace, &["grade", "sum", "class"]);
    let first = wait_for(&mut judge, "waiting").unwrap();
    signal(first, Signal::KILL);
    signal(wait_for_another(&mut judge, "waiting", Some(first)).unwrap(), Signal::USR1);
    assert_eq!(finish(judge)["students"][0]["total"], 100);
}

#[test]
fn the_cache_may_be_deleted_during_a_build_or_a_run() {
    let delete_once = |workspace: &Workspace, solution| {
        let mut judge = start(workspace, &["judge", "sum", solution]);
        let first = wait_for(&mut judge, "waiting").unwrap();
        std::fs::remove_dir_all(workspace.path("../cache")).unwrap();
        signal(first, Signal::USR1);
        assert_eq!(verdict_of_second_run(judge, first), "AC", "{solution}");
    };
    delete_once(&with_waiting_compiler(), "class/ada.c");

    // This solution needs its own file after the wait.
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    let checks = "sigwait(&go, &got); if (!fopen(argv[0], \"r\")) return 1;";
    let source = WAITS_C.replace("void", "int argc, char **argv");
    delete_once(workspace.write("a.c", source.replace("sigwait(&go, &got);", checks)), "a.c");
}

#[test]
fn a_solution_cannot_blame_the_machine() {
    let workspace = workspace();
    workspace
        .write("says.c", "#error No space left on device; Killed signal terminated program cc1");
    workspace.write("dies.c", "#include <signal.h>\nint main(void) { raise(SIGKILL); }");
    workspace
        .write(TABLE, "shell: {extensions: [sh], build: 'sh {source}', run: 'true'}")
        .write("dies.sh", "kill -9 $$");
    for (name, verdict) in [("says.c", "CE"), ("dies.c", "RTE"), ("dies.sh", "CE")] {
        assert_eq!(workspace.judge(&["sum", name])["verdict"], verdict, "{name}");
    }
}

#[test]
fn a_damaged_entry_is_made_again() {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    workspace
        .write(
            "p/spec.yaml",
            "title: T\nreference: r.c\ninput: 'a, b: int(1000, 9000)'\ntests: [{random: 2}]",
        )
        .write("p/r.c", SUM_C);
    let judge = || workspace.run(&["judge", "p", "sum.c"]).exits(0).stdout.len();
    judge();
    for (section, keep_size) in
        [("answers", false), ("answers", true), ("inputs", false), ("programs", false)]
    {
        let files = walkdir::WalkDir::new(workspace.path("../cache/sprague").join(section))
            .into_iter()
            .flatten();
        let files: Vec<_> =
            files.filter(|file| file.file_type().is_file() && file.file_name() != "seal").collect();
        assert!(!files.is_empty());
        for file in files {
            let size = file.metadata().unwrap().len() as usize;
            std::fs::write(file.path(), vec![0; if keep_size { size } else { 2 }]).unwrap();
        }
        judge();
    }
    shell(&workspace, &[], "find ../cache/sprague/programs -type f -exec chmod a-x {} +").exits(0);
    judge();
}

#[test]
fn a_full_disk_is_named() {
    let launcher = ["unshare", "-Urm"];
    if !Command::new("unshare").args(["-Urm", "true"]).status().is_ok_and(|it| it.success()) {
        return skip("this host has no user namespaces in which to mount a small disk");
    }
    let workspace = workspace();
    for size in ["4k", "40k", "300k"] {
        let script = format!(
            "mkdir -p small && mount -t tmpfs -o size={size} none small && XDG_CACHE_HOME=$PWD/small $0 judge sum sum.c"
        );
        let finished = shell(&workspace, &launcher, &script);
        let said = format!("{}{}", finished.exits(2).stdout, finished.stderr).to_lowercase();
        assert!(said.contains("no space") && !said.contains("install"), "{size}: {said}");
    }
    shell(&workspace, &[], "$0 show sum --input sample/1 > /dev/full").exits(2).says("No space");
}

#[test]
fn a_low_ulimit_is_lifted_or_named() {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    for flag in ["-f 100", "-v 300000"] {
        let source = if flag == "-f 100" { "sum.c" } else { "big.c" };
        workspace.write("big.c", "#include <stdio.h>\nvolatile char a[500 << 20]; int main(void) { printf(\"%d\", 3 + a[1]); }");
        let finished = shell(&workspace, &[], &format!("ulimit {flag}; $0 judge sum {source} -j1"));
        assert!(
            !finished.exits(2).says(&format!("ulimit {}", &flag[..2])).stderr.contains("install")
        );
        shell(&workspace, &[], &format!("ulimit -S {flag}; $0 judge sum {source}")).exits(0);
    }
}

#[test]
fn a_hard_stack_limit_is_named_when_it_may_be_why_a_solution_crashed() {
    let workspace = workspace();
    let deep = "#include <stdio.h>\nint down(int n) { volatile char a[200]; a[0] = 0; return n ? down(n - 1) + a[0] : 3; }
        int main(void) { printf(\"%d\", down(400000)); }";
    workspace
        .write("deep.c", deep)
        .write("null.c", "int main(void) { return *(volatile int *)0; }");
    let judge =
        |limit, file| shell(&workspace, &[], &format!("ulimit {limit}; $0 judge sum {file}"));
    judge("-s 16384", "deep.c").exits(2).says("`ulimit -s` is lower");
    judge("-s 16384", "null.c").exits(1).says("16 MiB");
    let aborts = "#include <stdlib.h>\nvolatile char a[20 << 20];
        int main(void) { for (int i = 0; i < sizeof a; i++) a[i] = 1; abort(); }";
    workspace.write("aborts.c", aborts);
    judge("-s 16384", "aborts.c").exits(1).says("SIGABRT");
    workspace.write("deep.rs", "fn main() { main(); std::hint::black_box([0; 99]); }");
    judge("-s 16384", "deep.rs").exits(2).says("`ulimit -s` is lower");
    judge("-S -s 16384", "deep.c").exits(0);
}

#[test]
fn root_can_judge_with_another_users_home() {
    if !rustix::process::geteuid().is_root() || !have("chown") {
        return skip("the tests do not run as root");
    }
    let script = "mkdir -p tmp ada/.cache && chmod 750 ada && chown -R 54321:54321 ada && TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/ada/.cache $0 judge sum sum.c";
    shell(&workspace(), &[], script).exits(0);
}
