//! The machine's fault is never the solution's.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::harness::{BINARY, Finished, Workspace, have, skip};
use crate::{SUM_C, message, with_sum_problem, workspace};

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
    while judge.try_wait().unwrap().is_none() {
        if let Some((id, _)) = descendants(judge.id()).into_iter().find(|(_, own)| own == name) {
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

#[test]
fn a_run_that_was_held_up_is_run_again() {
    // It prints more than a pipe holds, so a judge that is stopped alone blocks it too.
    let source = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(400000); printf(\"%2000000d\", 3); }";
    for with_children in [true, false] {
        let workspace = workspace();
        let mut judge = start(
            workspace.write("a.c", source),
            &["judge", "sum", "a.c", "--time-limit", "300ms"],
        );
        wait_for(&mut judge, "program").unwrap();
        let children =
            descendants(judge.id()).into_iter().map(|(id, _)| id).filter(|_| with_children);
        let family: Vec<u32> = [judge.id()].into_iter().chain(children).collect();
        family.iter().for_each(|&id| signal(id, Signal::STOP));
        std::thread::sleep(Duration::from_millis(2500));
        family.iter().for_each(|&id| signal(id, Signal::CONT));
        assert_eq!(
            finish(judge)["results"][0]["verdict"],
            "AC",
            "with its children: {with_children}"
        );
    }
}

#[test]
fn a_solution_that_is_killed_from_outside_is_run_again() {
    let workspace = workspace();
    workspace.write(
        "a.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) { sleep(1); puts(\"3\"); }",
    );
    let mut judge = start(&workspace, &["judge", "sum", "a.c"]);
    signal(wait_for(&mut judge, "program").unwrap(), Signal::KILL);
    assert_eq!(finish(judge)["results"][0]["verdict"], "AC");
}

/// A compiler with a slow part, as `gcc` has in `cc1`.
fn with_slow_compiler() -> Workspace {
    let workspace = with_sum_problem(Workspace::with_empty_cache());
    workspace.write(TABLE, "c: {build: \"sh -c 'sleep 0.7 && gcc -o program solution.c'\"}");
    workspace.write("class/ada.c", SUM_C);
    workspace
}

#[test]
fn a_killed_compiler_is_tried_again_and_then_is_no_verdict() {
    let workspace = with_slow_compiler();
    let mut judge = start(&workspace, &["grade", "sum", "class"]);
    while let Some(compiler) = wait_for(&mut judge, "sleep") {
        signal(compiler, Signal::KILL);
    }
    let result = finish(judge)["students"][0]["results"][0].take();
    assert!(
        result["score"].is_null() && message(&result).contains("killed from outside"),
        "{result}"
    );

    let mut judge = start(&workspace, &["grade", "sum", "class"]);
    signal(wait_for(&mut judge, "sleep").unwrap(), Signal::KILL);
    assert_eq!(finish(judge)["students"][0]["total"], 100);
}

#[test]
fn the_cache_may_be_deleted_during_a_build_or_a_run() {
    let workspace = with_slow_compiler();
    let mut judge = start(&workspace, &["judge", "sum", "sum.c"]);
    wait_for(&mut judge, "sleep").unwrap();
    std::fs::remove_dir_all(workspace.path("../cache")).unwrap();
    assert_eq!(finish(judge)["results"][0]["verdict"], "AC");

    workspace.write(TABLE, "shell: {extensions: [sh], run: 'sh {dir}/{source}'}");
    let mut judge = start(
        workspace.write("a.sh", "sleep 0.7; test -f $0 && echo 3"),
        &["judge", "sum", "a.sh"],
    );
    wait_for(&mut judge, "sleep").unwrap();
    std::fs::remove_dir_all(workspace.path("../cache")).unwrap();
    assert_eq!(finish(judge)["results"][0]["verdict"], "AC");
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
