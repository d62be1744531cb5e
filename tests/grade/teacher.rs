//! The teacher's own marks, and what a class's mistakes are called.

use super::*;

#[test]
fn the_teachers_word_wins_in_every_output() {
    let workspace = workspace(&[
        ("ada/double.py", WRONG),
        ("bo/double.py", RIGHT),
        ("cy/double.ipynb", "{"),
        ("di/double.py", WRONG),
    ]);
    let marks = "Student;Problem;Score;Comment\nADA;double;60%;Right <idea>\nada;B;7,5;\nbo;double;;Neat\ncy;A;100;\ndi;;12;Oral exam";
    workspace.write("marks.csv", marks).write("roster.csv", "name,Lab\nada,\nbo,\ncy,\ndi,\n");
    let args = "contest.yaml class --marks marks.csv --roster roster.csv --column Lab --out-of 200 --gradebook up.csv \
                --feedback pages --report report.html --csv out.csv --junit out.xml";
    let grades = grade(&workspace, &args.split_whitespace().collect::<Vec<_>>()).exits(1).json();
    assert_eq!(totals(&grades), ["ada: 67.5", "bo: 100", "cy: 100", "di: 12"]);
    assert_eq!(grades["students"][0]["results"][0]["judged_score"], 0);
    assert_eq!(workspace.read("up.csv"), "name,Lab\nada,67.5\nbo,100\ncy,100\ndi,12\n");
    for (file, part) in [
        ("pages/ada.html", "67.5 of 200 points"),
        ("pages/ada.html", "Right &lt;idea&gt;"),
        ("pages/di.html", "Oral exam"),
        ("report.html", "You gave 60 in place of 0."),
        ("out.csv", "\nada,,60,7.5,67.5,"),
        ("out.xml", "score 60, from the teacher"),
        ("out.xml", "errors=\"0\""),
    ] {
        assert!(workspace.read(file).contains(part), "no {part} in {file}");
    }
    grade(&workspace, &["contest.yaml", "class", "--csv", "marks.csv"])
        .exits(2)
        .says("your own marks");
    assert_eq!(workspace.read("marks.csv"), marks);
}

#[test]
fn a_mistake_in_the_marks_names_its_line() {
    let workspace = workspace(&[("ada.py", RIGHT)]);
    for (rows, fix) in [
        ("adda,double,5", "did you mean `ada`"),
        ("ada,triple,5", "write one of double"),
        ("ada,double,-5", "the whole score"),
        ("ada,double,B+", "from 0 to 100"),
        ("ada,double,5\nada,,6", "two scores"),
    ] {
        workspace.write("marks.csv", format!("student,problem,score\n{rows}"));
        grade(&workspace, &["double", "class", "--marks", "marks.csv"])
            .exits(2)
            .says("marks.csv:")
            .says(fix);
    }
}

#[test]
fn mistakes_are_named_in_plain_words() {
    let prompt =
        "Please type any whole number that you like, and then press the key marked Enter: ";
    let asks = format!("print('Twice that is', int(input('{prompt}')) * 2)");
    let workspace = workspace(&[
        ("ada.py", &asks),
        ("bo.py", &asks.replace("* 2", "% 100 * 2")),
        ("cy.py", "exit(int(input()) * 2)"),
        ("di.py", "print(float(input()) * 2)"),
        ("ed.py", "input(); input()"),
    ]);
    let finished = workspace.run(&["grade", "double", "class", "--feedback", "pages"]);
    finished
        .says("double: 1 student has the right answer, with extra text")
        .says("`checker: prompts`");
    for (student, part) in [
        ("ada", "Yours is the right answer, with extra text."),
        ("ada", "marked Enter: Twice that is 2"),
        ("cy", "<code>return 0;</code>"),
        ("di", "writes a number in another way"),
        ("ed", "reads more input than there is"),
    ] {
        assert!(
            workspace.read(&format!("pages/{student}.html")).contains(part),
            "no {part} for {student}"
        );
    }
    assert!(!workspace.read("pages/bo.html").contains("Yours is"));
    workspace.write("problems/double/spec.yaml", format!("{DOUBLE}checker: prompts"));
    assert_eq!(
        table(&grade(&workspace, &["double", "class"]).json())[..2],
        ["ada: 100", "bo: 33.33"]
    );
}
