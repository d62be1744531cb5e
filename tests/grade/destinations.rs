//! Where outputs may go, and what is left of them when the disk fills or the user interrupts.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

fn run(workspace: &Workspace, line: &str) -> Finished {
    workspace.run(&line.split(' ').collect::<Vec<_>>())
}

fn fifo(workspace: &Workspace, name: &str) {
    assert!(Command::new("mkfifo").arg(workspace.path(name)).status().unwrap().success());
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let workspace = workspace(&[
        ("ada.py", RIGHT),
        ("bo/main.py", RIGHT),
        ("bo/bo.html", "<!DOCTYPE html>\n<p>Mine"),
    ]);
    workspace
        .write("class/cy.zip", zip(&[("main.py", RIGHT.as_bytes())]))
        .write("problems/packed.zip", zip(&[("spec.yaml", SQUARE.as_bytes())]))
        .write("problems/double/figure.svg", "<svg/>")
        .write("listed/contest.yaml", "name: L")
        .write("listed/problems.yaml", "[nim]")
        .write("map.csv", "File;Student\nada.py;Ada\n")
        .write("own.c", "#include \"own.h\"\n")
        .write("own.h", "int main() {}\n");
    symlink("class/ada.py", workspace.path("link")).unwrap();
    fs::hard_link(workspace.path("class/bo/main.py"), workspace.path("hard")).unwrap();
    workspace.write("elsewhere/di.py", RIGHT).write("roster.csv", "name,id,Lab\nada,1,\n");
    symlink("../elsewhere/di.py", workspace.path("class/di.py")).unwrap();
    workspace.write("class/names.csv", "name,id\nada,1\n");
    workspace.write("excel.csv", b"file,student\r\nada.py,Jos\xe9\r\nbo,Byron, Ada\r\n");
    let before = workspace.files("");
    for line in [
        "grade double class --csv class/di.py",
        "grade double class --csv elsewhere/di.py",
        "grade double class --roster roster.csv --column Lab --gradebook class/names.csv",
        "grade double class --csv class/ada.py",
        "grade double class --csv link",
        "grade double class --junit hard",
        "grade double class --report ./class/bo/../bo/bo.html",
        "grade double class --feedback class/bo",
        "grade double class --feedback class/cy.zip",
        "grade double class --dry-run --csv class/ada.py",
        "grade contest.yaml class --csv problems/square/spec.yaml",
        "grade packed class --feedback problems/packed.zip",
        "booklet contest.yaml --out contest.yaml",
        "booklet listed/contest.yaml --out listed/problems.yaml",
        "growth double own.c --plot own.c",
        "growth double own.c --plot own.h",
        "growth double own.c --plot problems/double/figure.svg",
        "judge double own.c --gradescope own.c",
        "judge double class/bo --gradescope class/bo/main.py",
    ] {
        run(&workspace, line).exits(2).says("files to read");
    }
    for outputs in [
        "--csv new/a --junit new/./a",
        "--feedback new --report new/ada.html",
        "--feedback new --csv new",
    ] {
        run(&workspace, &format!("grade double class {outputs}")).exits(2).says("two outputs");
    }
    for map in ["map.csv", "excel.csv"] {
        run(&workspace, &format!("grade double class --csv {map}"))
            .exits(2)
            .says("your corrections");
    }
    run(&workspace, "grade double class --csv new/").exits(2).says("name a file");
    assert_eq!(workspace.files(""), before);
}

#[test]
fn outputs_among_the_inputs_are_known_again() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    workspace.write("roster.csv", "name,Lab\nada,\n");
    for line in [
        "grade double class --roster roster.csv --column Lab --gradebook class/up.csv --csv class/all.csv \
         --junit class/all.xml --report class/all.html --feedback class/back.zip",
        "booklet double --out problems/double/print.html",
        "judge double class/ada.py --gradescope problems/double/results.json",
    ] {
        for _ in 0..2 {
            run(&workspace, line).exits(0);
        }
    }
    fs::remove_file(workspace.path("class/back.zip")).unwrap();
    workspace.write("problems/double/empty.csv", "");
    for outputs in [
        "--csv problems/double/empty.csv",
        "--feedback class/out --csv class/out/m.csv",
        "--feedback class/out",
    ] {
        run(&workspace, &format!("grade double class {outputs}")).exits(0);
    }
    // An earlier result must not stand for a run that cannot start.
    run(&workspace, "judge gone class/ada.py --gradescope problems/double/results.json").exits(2);
    assert!(!workspace.path("problems/double/results.json").exists());
}

#[test]
fn links_permissions_pipes_and_standard_output_are_kept() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    workspace.write("kept/marks.csv", "old");
    fs::set_permissions(workspace.path("kept/marks.csv"), Permissions::from_mode(0o640)).unwrap();
    symlink("kept/marks.csv", workspace.path("link")).unwrap();
    symlink("kept/new.html", workspace.path("dangling")).unwrap();
    fifo(&workspace, "pipe");
    let pipe = workspace.path("pipe");
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    run(&workspace, "grade double class --csv link --report dangling --junit pipe").exits(0);
    assert!(reader.join().unwrap().contains("<testsuites"));
    assert!(workspace.read("kept/marks.csv").contains("ada,,100"));
    assert!(workspace.read("kept/new.html").ends_with("</html>"));
    assert_eq!(workspace.path("link").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    let mut command = workspace.command(&["grade", "double", "class", "--csv", "/dev/stdout"]);
    command.stdout(File::create(workspace.path("printed")).unwrap());
    assert!(command.status().unwrap().success());
    let printed = workspace.read("printed");
    assert!(printed.contains("ada,,100") && printed.contains("1 accepted"), "{printed}");
}

#[test]
fn on_a_full_disk_the_last_runs_outputs_stay() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    let absent: String = (0..1000).map(|number| format!("student{number},\n")).collect();
    workspace.write("roster.csv", format!("name,Lab\nada,\n{absent}"));
    workspace.write("out/upload.csv", "last time").write("out/pages/ada.html", "last time");
    let before = workspace.files("out");
    for (outputs, room) in [
        ("--column Lab --gradebook out/upload.csv", 2),
        ("--feedback out/pages", 2),
        ("--feedback out/new/pages", 2),
        ("--feedback out/pages.zip", 0),
    ] {
        let line = format!("grade double class --roster roster.csv {outputs}");
        let Some(finished) = workspace.run_with_room("out", room, &line) else { return };
        finished.exits(2).says("No space left");
        assert_eq!(workspace.files("out"), before, "{outputs}");
    }
}

#[test]
fn a_signal_ends_a_command_that_is_busy_and_leaves_nothing() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    workspace.write("p.zip", zip(&[("spec.yaml", SQUARE.as_bytes())]));
    fs::create_dir(workspace.path("tmp")).unwrap();
    fifo(&workspace, "roster.csv");
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)] {
        // The tests may have been started with a signal ignored, as by `nohup`.
        let line = [
            "--default-signal",
            crate::harness::BINARY,
            "grade",
            "p.zip",
            "class",
            "--roster",
            "roster.csv",
        ];
        let mut command = workspace.command_of("env".as_ref(), &line);
        let mut child = command.env("TMPDIR", workspace.path("tmp")).spawn().unwrap();
        // Reading this holds its thread, as a computation does.
        let _roster = File::create(workspace.path("roster.csv")).unwrap();
        let unpacked = workspace.path("tmp").read_dir().unwrap().next().unwrap().unwrap();
        assert_eq!(unpacked.metadata().unwrap().permissions().mode() & 0o077, 0);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert_eq!(workspace.files("tmp").len(), 0);
    }
}
