//! Where guessing fails, the teacher decides.

use super::*;

fn mapped(workspace: &Workspace, map: &str) -> Finished {
    grade(workspace.write("map.csv", map), &["contest.yaml", "class", "--map", "map.csv"])
}

#[test]
fn a_dry_run_writes_a_map_with_its_suggestions() {
    let workspace = workspace(&[
        ("=ada/double.py", "from helper import n\nprint(2 * n)"),
        ("=ada/helper.py", "n = int(input())"),
        ("=ada/untitled3.py", SQUARES),
        ("Li Wei_12_assignsubmission_file/A.py", RIGHT),
        ("Li Wei_13_assignsubmission_file/mine.py", WRONG),
        ("notes.txt", ""),
    ]);
    let dry_run = ["grade", "contest.yaml", "class", "--dry-run", "--csv", "map.csv"];
    insta::assert_snapshot!(workspace.run(&dry_run).exits(0).stdout);
    let grades = grade(&workspace, &["contest.yaml", "class"]).json();
    assert_eq!(
        (&*table(&grades)[0], &grades["skipped"][0]["suggested"]),
        ("=ada: 100 missing", &"square".into())
    );

    let map = workspace.read("map.csv");
    assert!(map.contains("\r\n'=ada/untitled3.py,'=ada,square,"), "{map}");
    let corrected = map.replace("Li Wei (13),,", "Li Wei (13),A,");
    let expected = ["=ada: 100 100", "Li Wei (12): 100 missing", "Li Wei (13): 0 missing"];
    assert_eq!(table(&mapped(&workspace, &corrected).json()), expected);
    workspace.run(&dry_run).exits(2).says("may hold your corrections");
    assert_eq!(workspace.read("map.csv"), corrected);
}

#[test]
fn a_map_wins_over_every_guess() {
    let workspace = workspace(&[
        ("all/ada/double.py", SQUARES),
        ("all/odd/main.py", "from helper import n\nprint(2 * n)"),
        ("all/odd/helper.py", "n = int(input())"),
        ("all/odd/notes.pdf", ""),
        ("all/bo/target/test_it.py", RIGHT),
        ("all/answer.txt", SQUARES),
        ("all/pair/double.py", SMALL_ONLY),
        ("all/starter.py", WRONG),
    ]);
    let map = "Corrections;;\n\nStudent;File;Problem;Language\n\
        ;all/ada/double.py;Square\nADA;.\\odd\\main.py;double\n;bo/target/test_it.py;a\n\
        bo;class/all/answer.txt;square;Python\ncy;pair/;\ndi;pair/;\n;starter.py;-\n";
    let grades = mapped(&workspace, map).json();
    assert_eq!(
        table(&grades),
        ["ada: 100 100", "bo: 100 100", "cy: 33.33 missing", "di: 33.33 missing"]
    );
    assert_eq!(skipped(&grades), ["odd/notes.pdf", "starter.py"]);
}

#[test]
fn a_guess_that_another_problems_samples_contradict_gives_no_mark() {
    let workspace = workspace(&[
        ("ada/a.py", "print(int(input()) ** 2 if True else 0)"),
        ("bo/double.py", RIGHT),
    ]);
    workspace.write("problems/double/spec.yaml", "title: Double\ntests: [{input: 5, output: 10}]");
    workspace
        .run(&["grade", "contest.yaml", "class"])
        .exits(2)
        .says("ada/a.py passes the samples of square");
    let grades = grade(&workspace, &["contest.yaml", "class"]).json();
    assert_eq!(totals(&grades), ["ada: null", "bo: 100"]);
}

#[test]
fn a_mistake_in_a_map_names_its_line() {
    let workspace = workspace(&[
        ("Li_12_assignsubmission_file/mine.py", RIGHT),
        ("Li_13_assignsubmission_file/mine.py", RIGHT),
        ("stray.py", RIGHT),
        ("answer.txt", RIGHT),
    ]);
    for (row, fix) in [
        ("strey.py,ada,double", "did you mean `stray.py`"),
        ("stray.py,ada,triple", "write one of double, square"),
        ("stray.py,Li,double", "`Li (12)` or `Li (13)`"),
        ("answer.txt,,double", "write its student"),
        (",ada,double", "names no file"),
    ] {
        mapped(&workspace, &format!("file,student,problem\n{row}"))
            .exits(2)
            .says("map.csv:2")
            .says(fix);
    }
    let finished = mapped(&workspace, "file,student,problem,mark\nanswer.txt,ada,double,5");
    finished.says("the column `mark` is ignored").says("give it a `language`");
    assert_eq!(table(&finished.json())[0], "ada: unjudged missing");
}
