//! Rosters, and the exports of course systems with one column filled.

use super::*;

fn fill(workspace: &Workspace, roster: impl AsRef<[u8]>, column: &str) -> Finished {
    workspace.write("roster.csv", roster);
    let args = ["--roster", "roster.csv", "--column", column, "--gradebook", "upload.csv"];
    grade(workspace, &[&["double", "class"], &args[..]].concat())
}

#[test]
fn a_roster_shows_who_sent_nothing_and_whose_files_are_nobodys() {
    let workspace = workspace(&[
        ("abyron.py", RIGHT),
        ("Zoe Ng.py", WRONG),
        ("hw_20231.py", RIGHT),
        ("li@example.org_1_handin.py", RIGHT),
        ("stranger.py", RIGHT),
    ]);
    let roster = "Last name,First name,Username,Student ID\nByron,Ada,abyron,\nNg,Zoë,zn,\nAli,Mo,mo,020231\nWei,Li,li,\nDay,Di,dd,";
    workspace.write("roster.csv", roster);
    let finished = grade(&workspace, &["double", "class", "--roster", "roster.csv"]);
    let grades = finished.says("not on the roster: stranger with stranger.py.").json();
    let expected = [
        "abyron: 100",
        "dd: null",
        "li@example.org: 100",
        "hw_20231: 100",
        "stranger: 100",
        "Zoe Ng: 0",
    ];
    assert_eq!(totals(&grades), expected);
    assert_eq!(grades["students"][3]["roster_name"], "Mo Ali");
}

#[test]
fn canvas_goes_by_id_and_keeps_every_other_byte() {
    let workspace = workspace(&[
        ("weili_101_901_a.py", SMALL_ONLY),
        ("weili_102_902_a.py", RIGHT),
        ("daydi_999_903_a.py", RIGHT),
        ("alimo_104_904_a.ipynb", "{"),
    ]);
    let export = |one, two| {
        format!(
            "\u{feff}Student;ID;Section;Lab 1 (501);Lab 10 (502);Final Score\r\n;;;Manual Posting;;\r\n    \
             Points Possible;;;20,00;5,00;(read only)\r\n\"Wei; Li\";101;A;{one};=1;\r\n\r\nWei, Li;102;A{two}\r\n\
             Day, Di;103;A;;;\r\nAli, Mo;104;A;;EX; 7 "
        )
    };
    fill(&workspace, export("3,00", ""), "lab 1")
        .exits(2)
        .says("Wei; Li had 3,00")
        .says("daydi (999) with");
    assert_eq!(workspace.read("upload.csv"), export("6,67", ";20"));
    fill(&workspace, export("", ""), "Final Score")
        .exits(2)
        .says("roster.csv:3")
        .says("takes marks");
}

#[test]
fn rows_about_the_columns_are_not_students() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    for label in ["Points\u{a0}Possible", "Puntos posibles"] {
        let export = |mark| {
            format!("Student,SIS Login ID,Lab\u{a0}1 (5)\n{label},,20\nAda,ada,{mark}\nTotal,,0\n")
        };
        fill(&workspace, export(""), "Lab 1").exits(0).says("roster.csv:4: `Total` is not");
        assert_eq!(workspace.read("upload.csv"), export("20"));
    }
}

#[test]
fn moodles_worksheet_and_its_grade_export() {
    let workspace = workspace(&[
        ("Li Wei_12_assignsubmission_file/a.py", RIGHT),
        ("Ada Byron_13_assignsubmission_file/a.py", SMALL_ONLY),
    ]);
    let worksheet = |one, two| {
        format!(
            "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Grade can be changed\"\n\"Participant 11\",\"Li Wei\",,6.00,Yes\n\
             \"Participant 12\",\"Li Wei\",{one},6.00,Yes\n\"Participant 13\",\"Ada Byron\",{two},6.00,Yes\n"
        )
    };
    fill(&workspace, worksheet("", ""), "Grade").exits(1);
    assert_eq!(workspace.read("upload.csv"), worksheet("6", "2"));

    let export = |one, two| {
        format!(
            "First name,Last name,ID number,Assignment: Lab 1 (Real)\nLi,Wei,13,{one}\nAda,Byron,12,{two}\n"
        )
    };
    fill(&workspace, export("-", "-"), "Lab 1").exits(1);
    assert_eq!(workspace.read("upload.csv"), export("100", "33.33"));
}

#[test]
fn blackboards_tabs_in_utf16() {
    let workspace = workspace(&[("Lab 1_ada_attempt_2030-01-05-10-00-00_a.py", RIGHT)]);
    let export = |mark| -> Vec<u8> {
        let text = format!(
            "\u{feff}\"Last Name\"\t\"Username\"\t\"Lab 1 [Total Pts: 7.5 Score] |501\"\n\"Byron\"\t\"ada\"\t\"{mark}\"\n\"Wei\"\t\"li\"\t\"\"\n"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    fill(&workspace, export("Needs Grading"), "Lab 1").exits(1);
    assert_eq!(std::fs::read(workspace.path("upload.csv")).unwrap(), export("7.5"));
}

#[test]
fn what_is_ambiguous_is_refused_and_nothing_is_written() {
    let workspace = workspace(&[
        ("Li Wei/a.py", RIGHT),
        ("ada_101_901_a.py", RIGHT),
        ("ada_102_902_a.py", RIGHT),
    ]);
    for (roster, column, fix) in [
        (
            "name,Lab\nLi Wei,\n\"Wei, Li\",",
            "Lab",
            "`Li Wei` matches two rows: this one, and line 2",
        ),
        ("name,Lab\nAda,", "Lab", "`ada (101)` and `ada (102)` both match roster.csv:2"),
        ("name,Lab (1),Lab (2)\nLi Wei,,", "Lab", "write `Lab (1)` or `Lab (2)` in full"),
        ("name,Lab 1\nLi Wei,", "Lap 1", "did you mean `Lab 1`"),
        ("name,Lab\nLi Wei,", "Name", "says who each student is"),
        ("Li Wei\nAda", "Lab", "no header"),
    ] {
        fill(&workspace, roster, column).exits(2).says(fix);
        assert!(!workspace.path("upload.csv").exists());
    }
    workspace.write("roster.csv", "name\nLi Wei");
    grade(&workspace, &["double", "class", "--roster", "roster.csv", "--csv", "./roster.csv"])
        .exits(2)
        .says("files to read");
}

#[test]
fn other_columns_give_no_student_and_no_decimal_comma() {
    let workspace = workspace(&[("123_901_a.py", SMALL_ONLY), ("555_902_a.py", RIGHT)]);
    let export = |mark| {
        format!(
            "Student,ID,SIS User ID,Section,Lab\nPoints Possible,,,,10\nA,123,900,\"1,2\",{mark}\nC,125,555,1,\n"
        )
    };
    fill(&workspace, export("A-"), "Lab").says("A had A-").says("not on the roster: 555");
    assert_eq!(workspace.read("upload.csv"), export("3.33"));
    grade(&workspace, &["double", "class", "--csv", "o", "--junit", "./o"])
        .exits(2)
        .says("two outputs");
}
