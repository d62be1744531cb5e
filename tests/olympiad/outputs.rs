//! Problems that take outputs, not programs.

use std::io::Write;

use super::started;

#[test]
fn outputs_come_in_a_folder_or_an_archive_as_people_save_them() {
    let workspace = started("output-only");
    workspace.run(&["show", "p", "--out", "mine"]).exits(0);
    assert_eq!(workspace.read("mine/large.in"), "10403\n");
    workspace.write("mine/SMALL.txt", "\u{feff}7\r\n").write("mine/solve.py", "print(1)");
    workspace.run(&["judge", "p", "mine"]).exits(1).says("large.out").says("50");
    workspace.write("mine/more/large.out", "101");
    assert_eq!(workspace.judge(&["p", "mine"])["score"], 100);

    let mut zip = zip::ZipWriter::new(std::fs::File::create(workspace.path("mine.zip")).unwrap());
    for (name, text) in
        [("out/small.out", "7"), ("out/large.out", "103"), ("__MACOSX/out/._large.out", "?")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(workspace.judge(&["p", "mine.zip"])["score"], 50);
}

#[test]
fn what_is_unclear_gets_no_verdict() {
    let workspace = started("output-only");
    workspace.write("mine/small.out", "7").write("mine/small.txt", "13");
    workspace.run(&["judge", "p", "mine"]).exits(2).says("keep one");
    workspace.write("a.py", "print(7)").run(&["judge", "p", "a.py"]).exits(2).says("is a program");
    workspace.run(&["run", "p", "a.py", "--test", "small"]).exits(0).says("agree");
    assert_eq!(workspace.write("small.out", "7").judge(&["p", "small.out"])["score"], 50);
}
