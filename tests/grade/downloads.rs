//! What course systems and students' own tools make of the files.

use std::os::unix::ffi::OsStrExt;

use serde_json::json;

use super::*;

const USES_HELPER: &str = "from helper import twice\nprint(twice(int(input())))\n";

fn last(files: &[(&str, &str)]) -> Value {
    grade(&workspace(files), &["double", "class", "--attempt", "last"]).json()
}

fn tar_gz(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        // Written directly, because the builder refuses a name with `..`.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        if let Some(target) = bytes.strip_prefix(b"->") {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_link_name_literal(target).unwrap();
        }
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn blackboard_keeps_attempts_and_usernames_with_underscores_apart() {
    let grades = last(&[
        ("Lab_1_a_li_attempt_2030-01-05-09-00-00_double.py", USES_HELPER),
        ("Lab_1_a_li_attempt_2030-01-05-09-00-00_helper.py", "def twice(n): return 0\n"),
        ("Lab_1_a_li_attempt_2030-01-05-10-00-00_main.py", USES_HELPER),
        ("Lab_1_a_li_attempt_2030-01-05-10-00-00_helper.py", "def twice(n): return 2 * n\n"),
        ("Lab_1_a_wu_attempt_2030-01-05-10-00-00_main.py", WRONG),
        ("Lab_1_a_xu_attempt_2030-01-05-10-00-00.txt", "Name: An Xu (a_xu)\nAssignment: Lab_1\n"),
    ]);
    assert_eq!(table(&grades), ["a_li: 100", "a_wu: 0", "a_xu: missing"]);
    assert_eq!(grades["students"][0]["results"][0]["other_attempts"][0]["score"], 0);
    assert_eq!(skipped(&grades), [""; 0]);
}

#[test]
fn autolab_counts_versions_and_takes_tars() {
    let workspace = workspace(&[
        ("ada@example.org_9_handin.py", WRONG),
        ("ada@example.org_10_handin.py", RIGHT),
        ("1_bo@example.org_hand_in.py", SMALL_ONLY),
    ]);
    let own = [("./main.py", RIGHT.as_bytes()), ("venv/bin/python", b"->/usr/bin/python3")];
    workspace.write("class/cy@example.org_1_handin.tar.gz", tar_gz(&own));
    let grades = grade(&workspace, &["double", "class", "--attempt", "last"]).json();
    assert_eq!(
        table(&grades),
        ["ada@example.org: 100", "bo@example.org: 33.33", "cy@example.org: 100"]
    );
}

#[test]
fn gradescope_names_each_of_a_group_and_tells_namesakes_apart() {
    let metadata = "---
submission_1:
  :submitters:
  - {':name': Li Wei, ':sid': '007', ':email': li@example.org}
  - :name: Ada Byron
    :sid:
  :created_at: 2030-01-05 10:00:00.123456000 Z
  :results:
    output: 'done

'
  :history: []
...
submission_2:
  :submitters:
  - :name: Li Wei
    :sid: 8
";
    let grades = last(&[
        ("assignment_5_export/submission_metadata.yml", metadata),
        ("assignment_5_export/submission_1/main.py", RIGHT),
        ("assignment_5_export/submission_2/main.py", WRONG),
    ]);
    assert_eq!(table(&grades), ["Ada Byron: 100", "Li Wei (007): 100", "Li Wei (8): 0"]);
    assert_eq!(skipped(&grades), [""; 0]);
}

#[test]
fn canvas_with_small_ids_or_no_names() {
    for (one, other, expected) in [
        ("ada_1_", "bo_LATE_22_", ["ada: 100", "bo: 0"]),
        ("anon_aB3dE_", "LATE_anon_ab3de_", ["anon_aB3dE: 100", "anon_ab3de: 0"]),
        ("101_", "LATE_102_", ["101: 100", "102: 0"]),
    ] {
        let grades = last(&[
            (&format!("{one}7_work.py"), USES_HELPER),
            (&format!("{one}8_helper.py-1.txt"), "def twice(n): return 2 * n\n"),
            (&format!("{other}9_work.py"), WRONG),
        ]);
        assert_eq!(table(&grades), expected);
        assert_eq!(grades["students"][1]["late"], true);
    }
}

#[test]
fn a_tar_is_a_class_unless_it_leads_outside() {
    let workspace = workspace(&[]);
    let class = [("all/ada.py", RIGHT.as_bytes()), ("all/bo/main.py", b"->../ada.py")];
    let whole = tar_gz(&class);
    workspace.write("class.tgz", &whole).write("cut.tar.gz", &whole[..whole.len() / 2]);
    assert_eq!(
        table(&grade(&workspace, &["double", "class.tgz"]).json()),
        ["ada: 100", "bo: missing"]
    );
    grade(&workspace, &["double", "cut.tar.gz"]).exits(2).says("cannot unpack cut.tar.gz");
    workspace.write("bad.tar.gz", tar_gz(&[("../ada.py", b"")]));
    grade(&workspace, &["double", "bad.tar.gz"]).exits(2).says("leads outside");
    workspace.write("twice.tar.gz", tar_gz(&[("ada.py", b""), ("ada.py", b"")]));
    grade(&workspace, &["double", "twice.tar.gz"]).exits(2).says("two files of one name");
}

/// A zip with a student for each of these names of two bytes or more. The first is right.
fn zip_with_names(names: &[&[u8]], ending: &str) -> Vec<u8> {
    let stand_ins: Vec<String> = (names.iter().zip('Q'..))
        .map(|(name, letter)| format!("{}{ending}", letter.to_string().repeat(name.len())))
        .collect();
    let source = |at| if at == 0 { RIGHT } else { WRONG }.as_bytes();
    let files: Vec<_> =
        stand_ins.iter().enumerate().map(|(at, name)| (&**name, source(at))).collect();
    let mut bytes = zip(&files);
    for (name, stand_in) in names.iter().zip(&stand_ins) {
        while let Some(at) = bytes.windows(stand_in.len()).position(|it| it == stand_in.as_bytes())
        {
            bytes[at..][..name.len()].copy_from_slice(name);
        }
    }
    bytes
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let workspace = workspace(&[]);
    let pairs: [[&[u8]; 2]; 3] = [
        // Shift JIS, with a backslash as a second byte; another case in code page 437; and two encodings.
        [b"\x95\\\x93c", b"\x95\\\x96{"],
        [b"\x90\x90", b"\x82\x82"],
        [b"Zo\x89", "Zoë".as_bytes()],
    ];
    for names in pairs {
        for ending in ["_double.py", "/main.py"] {
            workspace.write("class.zip", zip_with_names(&names, ending));
            let grades = grade(&workspace, &["double", "class.zip"]).says("--zip-encoding").json();
            let mut totals = [0, 1].map(|at| grades["students"][at]["total"].as_u64());
            totals.sort();
            assert_eq!(totals, [Some(0), Some(100)], "{grades}");
        }
    }
    workspace.write("class.zip", zip_with_names(&pairs[0], ".py"));
    let grades = grade(&workspace, &["double", "class.zip", "--zip-encoding", "shift_jis"]).json();
    assert_eq!(table(&grades), ["表本: 0", "表田: 100"]);

    std::fs::create_dir(workspace.path("class")).unwrap();
    for (name, text) in [(b"Zo\xe9.py", RIGHT), (b"Zo\xeb.py", WRONG)] {
        std::fs::write(workspace.path("class").join(std::ffi::OsStr::from_bytes(name)), text)
            .unwrap();
    }
    assert_eq!(table(&grade(&workspace, &["double", "class"]).json()), ["Zo%E9: 100", "Zo%EB: 0"]);
}

#[test]
fn a_notebook_is_its_code_cells() {
    let cell = |kind, source| json!({"cell_type": kind, "source": source});
    let notebook = json!({"metadata": {"kernelspec": {"language": "python"}}, "cells": [
        cell("markdown", json!(["print(0)"])),
        cell("code", json!(["!pip install numpy\n", "%matplotlib inline\n", "n = (int(input())\n", "%1000000)"])),
        cell("code", json!("%%bash\nls")),
        cell("code", json!("%%writefile input.txt\n1 2")),
        cell("code", json!("pip install numpy\nx = !ls\nprint?\nstr('#')\n%pwd")),
        cell("code", json!("%%time\nprint(2 * n)")),
    ]});
    let text = notebook.to_string();
    let grades = last(&[
        ("ada.ipynb", &text),
        ("bo/Untitled.ipynb", &text.replace("python", "julia")),
        ("cy.ipynb", &text[..20]),
    ]);
    assert_eq!(table(&grades), ["ada: 100", "bo: unjudged", "cy: unjudged"]);
}

#[test]
fn libraries_are_passed_over_and_a_limit_never_gives_a_zero() {
    let workspace = workspace(&[
        ("ada/myenv/pyvenv.cfg", ""),
        ("ada/myenv/main.py", RIGHT),
        ("cy/z/z/mine.py", RIGHT),
    ]);
    let mut zipped = vec![("work/main.py".to_owned(), SMALL_ONLY)];
    for number in 0..1100 {
        workspace.write(&format!("class/ada/myenv/Lib/p{number}.py"), "");
        zipped.push((format!("work/node_modules/p{number}.js"), ""));
    }
    let zipped: Vec<_> = zipped.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
    workspace.write("class/bo.zip", zip(&zipped)).write("class/cy/old.py", WRONG);
    for number in 0..200 {
        workspace.write(&format!("class/cy/lib/p{number}.h"), "");
    }
    workspace.write("class/di/src/work.py", RIGHT);
    for number in 0..30 {
        workspace.write(&format!("class/di/vendor/p{number}.py"), "");
    }
    let grades = grade(&workspace, &["double", "class"]).exits(2).json();
    assert_eq!(table(&grades), ["ada: 100", "bo: 33.33", "cy: unjudged", "di: 100"]);
    assert_eq!(skipped(&grades)[..2], ["ada/myenv/Lib", "bo.zip/node_modules"]);
}

#[test]
fn a_students_own_file_name_makes_no_new_student() {
    let grades = last(&[
        ("ada_123_4567_a.py", RIGHT),
        ("bo_124_4567_a.py", RIGHT),
        ("bo_LATE_124_4569_hw1_question_1_2_a.py", RIGHT),
        ("bo_LATE_124_4570_ada@example.org_1_a.py", RIGHT),
    ]);
    assert_eq!(table(&grades), ["ada: 100", "bo: 100"]);
    let again = "Lab_bo_attempt_2030-01-06-10-00-00_Lab_bo_attempt_2030-01-05-10-00-00_a.py";
    let grades = last(&[("Lab_bo_attempt_2030-01-05-10-00-00_a.py", WRONG), (again, RIGHT)]);
    assert_eq!(table(&grades), ["bo: 100"]);
}

#[test]
fn canvas_renames_repeats_but_a_students_own_number_stays() {
    let uuid = "3f2a9c1e-77d0-4e5f-9a68-0cde4471fe90";
    let workspace = workspace(&[
        (&format!("ada_101_901_double-{uuid}.py"), USES_HELPER),
        (&format!("ada_101_902_helper-{uuid}.py"), "def twice(n): return 2 * n\n"),
        ("cy_103_904_hw1-1.py", RIGHT),
        ("cy_103_905_hw1-2.py", SQUARES),
        ("di_104_906_hw1-2.py", SQUARES),
        ("ed_105_907_q1-2.py", RIGHT),
    ]);
    workspace.write("class/bo_102_903_lab.tar-1.gz", tar_gz(&[("double.py", RIGHT.as_bytes())]));
    workspace.write("week.yaml", "problems: [{id: double, label: 1}, {id: square, label: 2}]");
    let expected = [
        "ada: 100 missing",
        "bo: 100 missing",
        "cy: 100 100",
        "di: missing 100",
        "ed: 100 missing",
    ];
    assert_eq!(table(&grade(&workspace, &["week.yaml", "class"]).json()), expected);
}

#[test]
fn autolab_puts_the_address_inside_a_name_with_underscores() {
    let grades = last(&[
        ("1_hw_ada_b@example.org_1_a.py", WRONG),
        ("2_hw_ada_b@example.org_1_a.py", RIGHT),
        ("1_hw_bo@example.org_1_a.py", SMALL_ONLY),
    ]);
    assert_eq!(table(&grades), ["ada_b@example.org: 100", "bo@example.org: 33.33"]);
}
