use std::time::SystemTime;

use super::*;

fn due(workspace: &Workspace, more: &[&str]) -> Finished {
    let args = ["double", "class", "--due", "2030-01-05T10:30+01:00", "--late-penalty", "10%"];
    grade(workspace, &[&args, more].concat())
}

fn blackboard() -> Workspace {
    workspace(&[
        ("Lab_ada_attempt_2030-01-05-10-30-00_main.py", RIGHT),
        ("Lab_bo_attempt_2030-01-05-10-30-01_main.py", RIGHT),
        ("Lab_cy_attempt_2030-01-06-10-30-01_main.py", RIGHT),
        ("Lab_di_attempt_2030-01-05-09-00-00_main.py", SMALL_ONLY),
        ("Lab_di_attempt_2030-01-13-09-00-00_main.py", RIGHT),
        ("Lab_ed_attempt_2030-03-01-09-00-00_main.py", RIGHT),
    ])
}

#[test]
fn each_day_begun_counts_before_the_best_attempt_is_chosen() {
    let workspace = blackboard();
    let grades = due(&workspace, &["--feedback", "pages"]).json();
    assert_eq!(totals(&grades), ["ada: 100", "bo: 90", "cy: 80", "di: 33.33", "ed: 0"]);
    assert_eq!([0, 1, 3].map(|at| grades["students"][at]["late"] == true), [false, true, false]);
    assert!(
        workspace.read("pages/cy.html").contains("2 days late. On time it would have had 100.")
    );
}

#[test]
fn an_extension_is_a_date_or_a_number_of_days() {
    let workspace = blackboard();
    let extended = |rows: &str| {
        due(
            workspace.write("more.csv", format!("Student;Due\n{rows}")),
            &["--extensions", "more.csv"],
        )
    };
    let finished = extended("BO;5.1.2030\ncy;1 day\ndi;2030-01-13 08:00Z\nzed;2\n");
    assert_eq!(totals(&finished.json()), ["ada: 100", "bo: 100", "cy: 90", "di: 100", "ed: 0"]);
    finished.says("more.csv:5: `zed` has an extension, but no work");
    for (rows, fix) in
        [("bo;1/6/2030", "year first"), ("bo;47488", "366 days"), ("bo;1\nbo;2", "two extensions")]
    {
        extended(rows).exits(2).says("more.csv:").says(fix);
    }
}

#[test]
fn gradescopes_time_is_in_utc() {
    let entry = |name, time| {
        format!(
            "submission_{name}:\n  :submitters:\n  - :name: s{name}\n  :created_at: 2030-01-05 {time} Z\n"
        )
    };
    let metadata = entry(1, "09:29:59.9") + &entry(2, "09:31:00.0");
    let files = [
        ("submission_1/a.py", RIGHT),
        ("submission_2/a.py", RIGHT),
        ("submission_metadata.yml", &metadata),
    ];
    assert_eq!(totals(&due(&workspace(&files), &[]).json()), ["s1: 100", "s2: 90"]);
}

fn date(workspace: &Workspace, file: &str, time: &str) {
    let time: SystemTime = time.parse::<jiff::Timestamp>().unwrap().try_into().unwrap();
    std::fs::File::open(workspace.path(&format!("class/{file}")))
        .unwrap()
        .set_modified(time)
        .unwrap();
}

#[test]
fn a_files_date_never_takes_marks_away() {
    let [ada, bo] = ["Ada_1_assignsubmission_file/a.py", "Bo_2_assignsubmission_file/a.py"];
    let older = "Bo_2_assignsubmission_file/b.py";
    let workspace = workspace(&[(ada, RIGHT), (bo, RIGHT), (older, WRONG)]);
    date(&workspace, ada, "2030-01-05T09:00Z");
    date(&workspace, bo, "2030-01-08T09:00Z");
    date(&workspace, older, "2030-01-09T09:00Z");
    let grades = due(&workspace, &["--attempt", "last"]).says("records no time").json();
    assert_eq!(totals(&grades), ["Ada: 100", "Bo: 100"]);

    let worksheet = "Identifier,Last modified (submission)\nParticipant 1,\"Sunday, 6 January 2030, 9:00 PM\"\nParticipant 2,-";
    workspace.write("sheet.csv", worksheet);
    assert_eq!(totals(&due(&workspace, &["--roster", "sheet.csv"]).json()), ["Ada: 80", "Bo: 100"]);
}

#[test]
fn canvas_says_only_who_was_late() {
    let files = [
        ("ada_101_901_a.py", RIGHT),
        ("bo_LATE_102_902_a.py", RIGHT),
        ("cy_LATE_103_903_a.py", RIGHT),
    ];
    let workspace = workspace(&files);
    files.iter().for_each(|(file, _)| date(&workspace, file, "2030-02-01T09:00Z"));
    workspace.write("map.csv", "file,submitted\ncy_LATE_103_903_a.py,2030-01-07 11:00");
    let grades = due(&workspace, &["--map", "map.csv"]).says("one day late: bo.").json();
    assert_eq!(totals(&grades), ["ada: 100", "bo: 90", "cy: 70"]);
}

#[test]
fn canvas_and_the_map_overrule_other_times() {
    let workspace = workspace(&[
        ("ada_LATE_101_901_a.py", RIGHT),
        ("Lab_bo_attempt_2030-01-09-10-00-00_main.py", "from half import n\nprint(2 * n)"),
        ("Lab_bo_attempt_2030-01-09-10-00-00_half.py", "n = int(input())"),
        ("Lab_bo_attempt_2030-01-09-10-00-00_huge.h", &" ".repeat(2 << 20)),
    ]);
    date(&workspace, "ada_LATE_101_901_a.py", "2030-01-01T09:00Z");
    workspace.write(
        "map.csv",
        "file,submitted\nLab_bo_attempt_2030-01-09-10-00-00_main.py,2030-01-05 11:00",
    );
    assert_eq!(totals(&due(&workspace, &["--map", "map.csv"]).json()), ["ada: 90", "bo: 90"]);
    grade(&workspace, &["double", "class", "--map", "map.csv"]).says("without --due");
}

#[test]
fn dates_may_be_said_to_be_day_first() {
    let workspace = workspace(&[("ada.py", RIGHT), ("bo.py", RIGHT)]);
    workspace.write("roster.csv", "name,submitted\nada,06/01/2030 09:00\nbo,06/01/2030 09:00");
    workspace.write("more.csv", "student,due\nbo,07/01/2030");
    let tables = ["--roster", "roster.csv", "--extensions", "more.csv"];
    due(&workspace, &tables).exits(2).says("--dates day-first");
    let grades = due(&workspace, &[&tables[..], &["--dates", "day-first"]].concat()).json();
    assert_eq!(totals(&grades), ["ada: 90", "bo: 100"]);
}
