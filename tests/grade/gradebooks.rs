//! Rosters, and the exports of course systems with one column filled.

use super::*;

pub fn fill(workspace: &Workspace, roster: impl AsRef<[u8]>, column: &str) -> Finished {
    fill_with(workspace, roster, column, &[])
}

pub fn fill_with(
    workspace: &Workspace,
    roster: impl AsRef<[u8]>,
    column: &str,
    more: &[&str],
) -> Finished {
    workspace.write("roster.csv", roster);
    let args = ["--roster", "roster.csv", "--column", column, "--gradebook", "upload.csv"];
    grade(workspace, &[&["double", "class"], &args[..], more].concat())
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
    fill_with(&workspace, export("-", "-"), "Lab 1", &["--out-of", "30"]).exits(1);
    assert_eq!(workspace.read("upload.csv"), export("30", "10"));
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
        fill_with(&workspace, roster, column, &["--out-of", "5"]).exits(2).says(fix);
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

#[test]
fn no_mark_is_written_on_a_scale_that_is_unknown() {
    let workspace = workspace(&[("Ada_1_assignsubmission_file/a.py", RIGHT)]);
    for (roster, column, fix) in [
        ("First name,Assignment: Lab (Percentage)\nAda,-", "Lab", "imports that column as points"),
        ("First name,Assignment: Lab (Real)\nAda,-", "Lab", "--out-of 20"),
        (
            "Identifier,Full name,Grade,Scale\nParticipant 1,Ada,,\"Fail\nPass\"",
            "Grade",
            "--out-of",
        ),
        ("Name,Punkte,Maximum\nAda,,15", "Punkte", "--out-of"),
        ("Student,ID,Lab (5)\nPoints Possible,,0\nAda,1,", "Lab", "--out-of"),
    ] {
        fill(&workspace, roster, column).exits(2).says(fix);
        assert!(!workspace.path("upload.csv").exists());
    }
    let both = |mark| {
        format!("First name,Assignment: Lab (Percentage),Assignment: Lab (Real)\nAda,-,{mark}")
    };
    workspace
        .write("week.yaml", "problems: [{id: double, points: 15}]")
        .write("roster.csv", both("-"));
    let args = ["--roster", "roster.csv", "--column", "Lab", "--gradebook", "upload.csv"];
    grade(&workspace, &[&["week.yaml", "class"], &args[..]].concat()).exits(0);
    assert_eq!(workspace.read("upload.csv"), both("15"));
}

#[test]
fn canvas_in_another_language_keeps_who_is_excused() {
    let workspace = workspace(&[("ada_101_901_a.py", WRONG), ("bo_102_902_a.py", RIGHT)]);
    let export = |mark| {
        format!(
            "Estudiante,Identificación,Lab (5)\nPuntos posibles,,20\nAda,101,EX\nBo,102,{mark}\n"
        )
    };
    fill(&workspace, export(""), "Lab").says("excused in `Lab (5)`, and stay so: Ada");
    assert_eq!(workspace.read("upload.csv"), export("20"));
}

#[test]
fn the_teacher_may_name_the_columns_of_a_roster_in_a_code_page() {
    let workspace = workspace(&[("Zoë Müller.py", RIGHT)]);
    let roster =
        |mark: &[u8]| [&b"El\xe8ve;Note;Bar\xe8me\nZo\xeb M\xfcller;"[..], mark, b";15\n"].concat();
    fill(&workspace, roster(b""), "Note").exits(2).says("--roster-column");
    let named = ["--roster-column", "name=Elève", "--roster-column", "maximum=Barème"];
    fill_with(&workspace, roster(b""), "Note", &named).exits(0).says("is read as windows-125");
    assert_eq!(std::fs::read(workspace.path("upload.csv")).unwrap(), roster(b"15"));
}

/// A workbook with one sheet. The style 1 is a date's.
fn workbook(rows: &str) -> Vec<u8> {
    let relation = |target, kind| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zip(&[
        ("_rels/.rels", relation("xl/workbook.xml", "officeDocument").as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheets/sheet1.xml", "worksheet").as_bytes()),
        ("xl/workbook.xml", br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Class" sheetId="1" r:id="a"/></sheets></workbook>"#),
        ("xl/styles.xml", br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

#[test]
fn a_roster_may_be_a_workbook() {
    let workspace = workspace(&[("20231.py", RIGHT)]);
    let text = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let header = ["Name", "ID", "Submitted", "Lab"].map(text).concat();
    let rows = format!(
        r#"<row r="2">{header}</row><row r="3">{}<c><v>20231</v></c><c s="1"><v>47489.25</v></c></row>"#,
        text("Zoë")
    );
    let late = ["--out-of", "10", "--due", "2030-01-05", "--late-penalty", "10%"];
    fill_with(&workspace, workbook(&rows), "Lab", &late).exits(0);
    assert!(workspace.read("upload.csv").ends_with("\r\nZoë,20231,2030-01-06 06:00:00,9\r\n"));

    let stray = format!(r#"{rows}<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>"#);
    fill_with(&workspace, workbook(&stray), "Lab", &late).exits(2).says("over the limit");
}
