use super::*;

#[test]
fn the_table_shows_every_student_and_every_file_left_out() {
    let workspace = with_sum_problem(
        Workspace::with_empty_cache(),
        &[
            ("Ada Byron_1_assignsubmission_file/double.py", RIGHT),
            ("Ada Byron_1_assignsubmission_file/square.py", SQUARES),
            ("李伟/double.py", WRONG),
            ("李伟/double (2).py", SMALL_ONLY),
            ("李伟/mystery.py", SQUARES),
            ("mo\u{1b}[2J_square.py", "print("),
            ("notes.txt", ""),
        ],
    );
    insta::assert_snapshot!(workspace.run(&["grade", "contest.yaml", "class"]).exits(1).stdout);
}

#[test]
fn names_stay_text_in_csv_xml_and_html() {
    let workspace = workspace(&[
        ("=1+1.py", RIGHT),
        ("<script>&\u{1}.py", "print('<script>')"),
        ("Zoë, \"Z\";@x.py", SMALL_ONLY),
    ]);
    let outputs = ["--csv", "out.csv", "--junit", "out.xml", "--feedback", "pages"];
    grade(&workspace, &[&["double", "class"], &outputs[..]].concat()).exits(1);
    let csv = "\u{feff}student,id,double,total,double verdict,notes\r\n\
        <script>&\\x01,,0,0,WA,\r\n\
        '=1+1,,100,100,AC,\r\n\
        \"Zoë, \"\"Z\"\";'@x\",,33.33,33.33,WA,\r\n";
    assert_eq!(workspace.read("out.csv"), csv);

    let script = "import xml.etree.ElementTree as E\nr = E.parse('out.xml').getroot()\n\
        print(r.get('tests'), r.get('failures'), r[0].get('name'), r[0][0][0].tag)";
    let mut python = std::process::Command::new("python3");
    python.args(["-c", script]).current_dir(workspace.path(""));
    assert_eq!(Finished::of(python, "").exits(0).stdout, "3 2 <script>&\\x01 failure\n");

    let pages = std::fs::read_dir(workspace.path("pages")).unwrap();
    let pages: Vec<String> =
        pages.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    assert_eq!(pages.len(), 3);
    assert!(!pages.concat().contains("<script") && pages.concat().contains("&lt;script&gt;"));
}

#[test]
fn feedback_shows_samples_and_keeps_hidden_tests_hidden() {
    let leaky =
        "import sys\nn = int(input())\nif n > 9: print(n); raise ValueError(n)\nprint(2 * n)";
    let files = [
        ("ada.py", leaky),
        ("bo.py", SMALL_ONLY),
        ("cy.py", "print('oops' * 2)"),
        ("di.py", "def ("),
    ];
    let workspace = workspace(&files);
    grade(&workspace, &["double", "class", "--feedback", "pages"]).exits(1);
    for student in ["ada", "bo"] {
        let page = workspace.read(&format!("pages/{student}.html"));
        assert!(page.contains("33.33"), "{page}");
        for secret in ["777123", "1554246", "secret-name", "cy.py"] {
            assert!(!page.contains(secret), "{secret} in {page}");
        }
    }
    assert!(workspace.read("pages/cy.html").contains("oopsoops"));
    assert!(workspace.read("pages/di.html").contains("SyntaxError"));
}

#[test]
fn feedback_has_the_checkers_words_for_the_student_and_not_those_for_the_judge() {
    let workspace = workspace(&[("ada.py", WRONG)]);
    let checker = "import sys\nfor who in 'team', 'judge':\n  \
        open(f'{sys.argv[3]}/{who}message.txt', 'w').write(f'for the {who}')\nsys.exit(43)";
    workspace
        .write("problems/double/spec.yaml", format!("{DOUBLE}checker: {{program: check.py}}\n"))
        .write("problems/double/check.py", checker);
    grade(&workspace, &["double", "class", "--feedback", "pages"]).exits(1).says("for the judge");
    let page = workspace.read("pages/ada.html");
    assert!(page.contains("for the team") && !page.contains("for the judge"), "{page}");
}

#[test]
fn the_first_failing_hidden_test_is_shown_when_asked_for() {
    let workspace = workspace(&[("ada.py", WRONG)]);
    grade(&workspace, &["double", "class", "--feedback", "pages", "--show-failing-test"]).exits(1);
    let page = workspace.read("pages/ada.html");
    assert!(page.contains("<h3>easy: ") && page.contains("<mark>10</mark>"), "{page}");
    assert!(!page.contains("777123") && !page.contains("secret-name"), "{page}");
}

#[test]
fn a_feedback_zip_has_the_folders_that_moodle_takes_back() {
    let workspace = workspace(&[
        ("Li Wei_12_assignsubmission_file/double.py", RIGHT),
        ("Li Wei_13_assignsubmission_file_double.py", WRONG),
        ("by_mail.py", RIGHT),
    ]);
    grade(&workspace, &["double", "class", "--feedback", "out/back.zip"])
        .exits(1)
        .says("did not name: by_mail");
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(workspace.path("out/back.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 3);
    for (folder, total) in
        [("Li Wei_12_assignsubmission_file", 100), ("Li Wei_13_assignsubmission_file_", 0)]
    {
        let page =
            std::io::read_to_string(zip.by_name(&format!("{folder}/feedback.html")).unwrap());
        assert!(page.unwrap().contains(&format!("· {total} of 100 points")));
    }
}

#[test]
fn the_teachers_page_groups_mistakes_and_shows_copies() {
    let copied = "import sys  # <script>\nn = int(sys.stdin.readline())\ntotal = 0\nfor step in range(2):\n    \
        if step >= 0 and n != -1:\n        total = total + n\n    else:\n        total -= 1\nprint(str(total).strip())\n";
    let workspace = workspace(&[
        ("ada.py", copied),
        ("bo.py", &copied.replace("total", "sum_")),
        ("cy.py", SMALL_ONLY),
        ("<di>.py", "print(2 * (int(input()) % 100))"),
        ("ed.py", WRONG),
    ]);
    grade(&workspace, &["double", "class", "--report", "report.html"]).exits(1);
    let page = workspace.read("report.html");
    for part in [
        "<dt>Median</dt><dd>33.33 / 100</dd>",
        "<table><tr><td>secret-name</td><td>3 of 5</td>",
        "<strong>2 students</strong> · wrong on secret-name</p><p><a href=\"#work-0\">&lt;di&gt;</a> · <a href=\"#work-3\">cy</a></p>",
        "<strong>1 student</strong> · wrong on every test",
        "ada and bo",
        "<mark>        total = total + n</mark>",
        "<mark>        sum_ = sum_ + n</mark>",
    ] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(!page.contains("<script"));
}

#[test]
fn the_teachers_own_files_are_not_students() {
    let workspace =
        workspace(&[("ada.py", RIGHT), ("starter.py", WRONG), ("double/spec.yaml", DOUBLE)]);
    let args = [
        ["class/double", "class"],
        ["--csv", "class/out.csv"],
        ["--feedback", "class/pages"],
        ["--template", "class/starter.py"],
    ];
    for _ in 0..2 {
        let grades = grade(&workspace, args.as_flattened()).exits(0).json();
        assert_eq!((table(&grades), skipped(&grades).len()), (vec!["ada: 100".to_owned()], 0));
    }
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    grade(&workspace, &["double", "class", "--csv", "contest.yaml/out.csv"])
        .exits(2)
        .says("out.csv");
}
