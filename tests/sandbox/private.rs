//! Answers, classmates' work and Sprague's own files stay hidden inside a folder that programs read.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::fixture;
use crate::harness::{BINARY, Finished, Workspace, have, skip};

const MODES: [&str; 2] = ["namespaces", "landlock"];

/// Prints 42 if it can read a file of `SHOWN`, and no path of `HIDDEN`.
const PEEK: &str = "import os
def can_read(path):
    try:
        return bool(os.listdir(path) if os.path.isdir(path) else open(path, 'rb').read())
    except OSError:
        return False
wrong = [it for it in SHOWN if not can_read(it)] + [it for it in HIDDEN if can_read(it)]
print(wrong or 42)
";

/// Programs may read all of `course/lib`, as they would an active virtual environment's.
struct Course(Workspace);

impl Course {
    fn new() -> Option<Self> {
        have("python3").then_some(())?;
        let workspace = Workspace::new();
        let row = format!("python: {{read: [{}]}}", workspace.path("course/lib").display());
        workspace.write("../config/sprague/languages.yaml", row).write("course/lib/module", "x");
        Some(Self(workspace))
    }

    fn peek(&self, name: &str, hidden: &[&str]) {
        let list = |names: &[&str]| {
            let paths = names.iter().map(|name| self.0.path("course/lib").join(name));
            format!("{:?}", paths.collect::<Vec<_>>())
        };
        self.0.write(
            name,
            PEEK.replace("SHOWN", &list(&["module"])).replace("HIDDEN", &list(hidden)),
        );
    }

    fn tests_in(&self, folder: &str) -> &Self {
        self.0.write(&format!("{folder}/1.in"), "21\n").write(&format!("{folder}/1.ans"), "42\n");
        self
    }

    fn passes(&self, args: &[&str]) {
        for mode in MODES {
            self.0.run(&[args, &["--sandbox", mode]].concat()).exits(0);
        }
    }
}

#[test]
fn a_problem_is_hidden_however_it_is_named() {
    let Some(course) = Course::new() else { return };
    course.tests_in("course/lib/term/week1").0.write("course/lib/term/week1/notes", "x");
    symlink("course/lib/term/week1", course.0.path("outside")).unwrap();
    symlink("term/week1", course.0.path("course/lib/inside")).unwrap();
    course.peek("a.py", &["term/week1", "term/week1/1.ans", "term/week1/notes", "inside/1.ans"]);
    course.passes(&["judge", "./outside", "a.py"]);
    course.0.run(&["judge", "./outside", "a.py", "--sandbox", "none"]).exits(1);
}

#[test]
fn a_toolchain_in_a_problems_folder_is_shown_without_the_tests() {
    let Some(course) = Course::new() else { return };
    course.tests_in("course/lib").peek("a.py", &["1.ans", "1.in"]);
    course.passes(&["judge", "./course", "a.py"]);
    course.passes(&["judge", "./course/lib", "a.py"]);
}

#[test]
fn a_class_its_roster_the_cache_and_the_history_are_hidden() {
    let Some(course) = Course::new() else { return };
    let hidden =
        ["class/bo.py", "class", "roster.csv", "sprague/trimmed", "data/sprague/x", "tmp/x"];
    course.tests_in("week1").peek("course/lib/class/al.py", &hidden);
    course.0.write("course/lib/class/bo.py", "print(42)");
    course.0.write("course/lib/roster.csv", "name\nal\nbo\n");
    course.0.write("course/lib/data/sprague/x", "x").write("course/lib/tmp/x", "x");
    for mode in MODES {
        let args = ["grade", "./week1", "course/lib/class", "--roster", "course/lib/roster.csv"];
        let mut command = course.0.command(&[&args[..], &["--sandbox", mode]].concat());
        for (name, folder) in [("XDG_CACHE_HOME", ""), ("XDG_DATA_HOME", "data"), ("TMPDIR", "tmp")]
        {
            command.env(name, course.0.path("course/lib").join(folder));
        }
        Finished::of(command, "").exits(0);
    }
}

#[test]
fn a_practice_hides_all_of_its_problems() {
    let Some(course) = Course::new() else { return };
    course.tests_in("course/lib/a").tests_in("course/lib/b").peek("a.py", &["a/1.ans", "b/1.ans"]);
    course.0.run(&["practice", "course/lib/a", "course/lib/b", "--for", "1h"]).exits(0);
    course.0.run(&["submit", "A", "a.py"]).exits(0);
}

#[test]
fn among_pythons_modules_a_problem_is_hidden_or_refused() {
    let Some(course) = Course::new() else { return };
    let python = |args: &[&str]| {
        let said = Command::new("python3").args(args).current_dir(course.0.path("")).output();
        String::from_utf8(said.unwrap().stdout).unwrap()
    };
    python(&["-m", "venv", "--without-pip", "venv"]);
    let version = python(&["-c", "import sys; print('%d.%d' % sys.version_info[:2], end='')"]);
    let modules = format!("venv/lib/python{version}/site-packages");
    let problem = format!("{modules}/week1");
    course.tests_in(&problem).0.write(&format!("{modules}/answer.py"), "VALUE = 42");
    let answer = course.0.path(&problem).join("1.ans");
    course.0.write(
        "a.py",
        format!("import answer, os\nprint(answer.VALUE + os.path.exists({answer:?}))"),
    );
    let judge = |mode| {
        let mut command = course.0.command(&["judge", &problem, "a.py", "--sandbox", mode]);
        command.env("PATH", course.0.path("venv/bin"));
        Finished::of(command, "")
    };
    judge("namespaces").exits(0);
    judge("landlock").exits(2).says("cannot hide").says("week1").says("move it");
}

#[test]
fn a_problems_repository_and_its_history_are_hidden() {
    let Some(course) = Course::new() else { return };
    let copies = [".hg/store", "term/.git/objects/1", "term/week1.zip", "term/week2/1.ans"];
    for copy in copies {
        course.0.write(&format!("course/lib/{copy}"), "42");
    }
    course.tests_in("course/lib/term/week1").peek("a.py", &copies);
    course.passes(&["judge", "course/lib/term/week1", "a.py"]);
}

#[test]
fn a_folder_above_a_problem_need_not_be_listable() {
    for fixture in fixture::confined().iter().filter(|it| !it.is_root()) {
        for folder in ["lib/course/p", "home/config/sprague"] {
            fs::create_dir_all(fixture.path(folder)).unwrap();
        }
        let row = format!("c: {{read: [{}]}}", fixture.path("lib").display());
        fixture.write("home/config/sprague/languages.yaml", row);
        let answer = fixture.write("lib/course/p/1.ans", "denied");
        fixture.write("lib/course/p/1.in", format!("read {answer}"));
        let args = ["judge", "lib/course/p", fixture.program("probe.c"), "--sandbox", fixture.mode];
        let command = fixture.sprague(&[], &args);
        let permit =
            |mode| fs::set_permissions(fixture.path("lib/course"), Permissions::from_mode(mode));
        permit(0o111).unwrap();
        let finished = Finished::of(command, "");
        permit(0o755).unwrap();
        finished.exits(0);
    }
}

#[test]
fn what_was_won_without_a_sandbox_is_not_reused_in_one() {
    let Some(course) = Course::new().filter(|_| have("gcc")) else { return };
    let answer = course.tests_in("week1").0.path("week1/1.ans");
    let reads = format!("print(open({answer:?}).read())");
    let includes =
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {answer:?}\n); }}");
    course.0.write("class/al.py", &reads).write("class/bo.c", includes);
    course.0.write("p/spec.yaml", "title: P\nreference: a.py\ntests: [{input: '21'}]");
    course.0.write("p/a.py", reads).write("right.py", "print(42)");
    for (mode, total, code) in [("none", 100.0, 0), ("auto", 0.0, 2)] {
        let report = course
            .0
            .run(&["grade", "./week1", "class", "--format", "json", "--sandbox", mode])
            .json();
        for student in 0..2 {
            assert_eq!(report["students"][student]["total"], total, "{report}");
        }
        course.0.run(&["judge", "./p", "right.py", "--sandbox", mode]).exits(code);
    }
}

#[test]
fn usr_local_share_is_hidden_whole_if_a_problem_is_there() {
    let Some(course) = Course::new() else { return };
    course.tests_in("share/week1").tests_in("elsewhere").0.write("share/week1.zip", "42");
    course.0.write("a.py", "print(open('/usr/local/share/week1.zip').read())");
    // The mount is seen by this command alone.
    let with_share = |args: &[&str]| {
        let mount =
            ["-Urm", "sh", "-c", "mount --bind share /usr/local/share && exec \"$@\"", "sh"];
        course.0.command_of("unshare".as_ref(), &[&mount, args].concat())
    };
    if !with_share(&["true"]).output().is_ok_and(|it| it.status.success()) {
        return skip("this host has no user namespaces");
    }
    for (problem, code, verdict) in [("./elsewhere", 0, "AC"), ("/usr/local/share/week1", 1, "RTE")]
    {
        Finished::of(with_share(&[BINARY, "judge", problem, "a.py"]), "").exits(code).says(verdict);
    }
}
