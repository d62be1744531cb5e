//! Moodle's teams and its grading worksheet.

use super::gradebooks::{fill, fill_with};
use super::*;

const HEADER: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n";

fn teams() -> Workspace {
    let long = format!("{}{}", similarity::TEMPLATE, similarity::ORIGINAL);
    let files = [
        ("Red_1_assignsubmission_file/a.py", &*long),
        ("Blue 1_2_assignsubmission_file/a.py", WRONG),
    ];
    with_sum_problem(Workspace::with_empty_cache(), &files)
}

fn worksheet([ana, ben, cai, di]: [&str; 4]) -> String {
    format!(
        "{HEADER}Participant 1,Ana One,,Blue_1,{ana},20\nParticipant 2,Ben Two,,Blue_1,{ben},20\n\
         Participant 3,Cai Three,,Red,{cai},20\nParticipant 4,Di Four,,Red,{di},20\n"
    )
}

#[test]
fn a_team_is_judged_once_and_marked_together() {
    let workspace = teams();
    let grades = fill_with(&workspace, worksheet([""; 4]), "Grade", &["--similarity"]).json();
    assert_eq!(workspace.read("upload.csv"), worksheet(["0", "0", "20", "20"]));
    assert_eq!((&grades["judged"], &grades["students"][3]["team"]), (&2.into(), &"Red".into()));
    assert_eq!(grades["similar"], serde_json::json!([]));

    workspace
        .write("marks.csv", "student,score,comment\nAna One,25,Only for Ana\nBlue_1,50,For both");
    let more = ["--marks", "marks.csv", "--feedback", "back.zip"];
    fill_with(&workspace, worksheet([""; 4]), "Grade", &more).exits(1);
    assert_eq!(workspace.read("upload.csv"), worksheet(["5", "10", "20", "20"]));
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(workspace.path("back.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 2);
    let page = zip.by_name("Blue 1_2_assignsubmission_file/feedback.html").unwrap();
    let page = std::io::read_to_string(page).unwrap();
    assert!(page.contains("For both") && !page.contains("Ana"), "{page}");
}

#[test]
fn a_teams_id_is_never_taken_for_a_participants() {
    let workspace = teams();
    let renamed = worksheet([""; 4]).replace("Blue_1", "").replace("Red", "");
    fill(&workspace, &renamed, "Grade").says("not on the roster: Blue 1 (2)");
    assert_eq!(workspace.read("upload.csv"), renamed);
}

#[test]
fn a_dry_runs_map_keeps_a_team_together() {
    let workspace = teams();
    workspace.write("roster.csv", worksheet([""; 4]));
    let plan = grade(
        &workspace,
        &["double", "class", "--roster", "roster.csv", "--dry-run", "--csv", "map.csv"],
    )
    .json();
    let record = ["role", "student", "student_by", "problem_by"]
        .map(|key| plan["files"][1][key].as_str().unwrap());
    assert_eq!(record, ["program", "Ben Two", "team", "only_problem"]);
    fill_with(&workspace, worksheet([""; 4]), "Grade", &["--map", "map.csv"]).exits(1);
    assert_eq!(workspace.read("upload.csv"), worksheet(["0", "0", "20", "20"]));
}

#[test]
fn a_worksheet_is_known_by_its_shape_in_any_language() {
    let workspace = workspace(&[
        ("Ana One_1_assignsubmission_file/a.py", RIGHT),
        ("Ben Two_2_assignsubmission_file/a.py", RIGHT),
    ]);
    for (header, person, extension, sent) in [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
            "Participant ",
            "Submitted for grading - Extension granted until: Friday, 11 January 2030, 11:59 PM",
            "Tuesday, 8 January 2030, 9:00 AM",
        ),
        (
            "Kennung,Vollständiger Name,Stand,Grade,Bestwertung,Änderbar,Abgabe,Bewertet,Rückmeldung",
            "Teilnehmer/in",
            "Zur Bewertung abgegeben - Verlängert bis Freitag, 11. Januar 2030, 23:59",
            "Dienstag, 8. Januar 2030, 09:00",
        ),
        (
            "Identifiant,Nom complet,Statut,Grade,Note maximale,Modifiable,Remise,Notation,Commentaires",
            "Participant",
            "Remis - Prolongation accordée jusqu’au\u{a0}: vendredi 11 janvier 2030, 23:59",
            "mardi 8 janvier 2030, 09:00",
        ),
    ] {
        let sheet = |[ana, ben, for_ana, for_ben]: [&str; 4]| {
            format!(
                "{header}\n{person}1,Ana One,\"{extension}\",{ana},\"15,00\",y,\"{sent}\",-,{for_ana}\n\
                 {person}2,Ben Two,,{ben},\"15,00\",y,\"{sent}\",-,{for_ben}\n"
            )
        };
        let late = ["--due", "2030-01-05T10:30", "--late-penalty", "10%"];
        fill_with(&workspace, sheet(["", "", "Neat<br>[Result] old", ""]), "Grade", &late).exits(0);
        let passed = "[Result] Double: 3 of 3 tests passed";
        let expected =
            ["15", "\"10,5\"", &format!("Neat<br>{passed}."), &format!("{passed} · 3 days late.")];
        assert_eq!(workspace.read("upload.csv"), sheet(expected));
    }
}

#[test]
fn an_extension_that_cannot_be_read_costs_no_marks() {
    let workspace = workspace(&[("Ana_1_assignsubmission_file/a.py", RIGHT)]);
    let sheet = format!("{HEADER}Participant 1,Ana,\"Lisäaika: 11. tammikuuta 2030, 23:59\",,,20");
    fill_with(&workspace, sheet, "Grade", &["--due", "2030-01-05"])
        .exits(2)
        .says("roster.csv:2")
        .says("--extensions");
}

#[test]
fn the_feedback_of_an_earlier_run_is_no_student() {
    let workspace = workspace(&[]);
    let download = zip(&[("Ana_1_assignsubmission_file/a.py", RIGHT.as_bytes())]);
    workspace.write("class/download.zip", download);
    for more in [&["--feedback", "class/back.zip"][..], &["--feedback", "class/pages"], &[]] {
        let grades = grade(&workspace, &[&["double", "class"], more].concat()).json();
        assert_eq!(table(&grades), ["Ana: 100"]);
    }
}
