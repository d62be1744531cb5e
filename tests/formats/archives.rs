//! Packages that come as zips.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::DOUBLE;
use crate::harness::{Finished, Workspace};

/// A package in a wrapping folder, with `more` files. Text after `->` is the target of a link.
fn zip(more: &[(&str, &str)]) -> Vec<u8> {
    let package = [
        ("p/problem.yaml", "name: Twice"),
        ("p/data/secret/1.in", "1\n"),
        ("p/data/secret/1.ans", "2\n"),
    ];
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in package.iter().chain(more) {
        match text.strip_prefix("->") {
            Some(target) => writer.add_symlink(name, target, SimpleFileOptions::default()).unwrap(),
            None => {
                writer.start_file(name, SimpleFileOptions::default()).unwrap();
                writer.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    writer.finish().unwrap().into_inner()
}

/// Judges a right solution, and checks that nothing of the archive is left on disk.
fn judge(archive: &[u8]) -> Finished {
    let workspace = Workspace::new();
    workspace.write("p.zip", archive).write("ok.py", DOUBLE);
    std::fs::create_dir(workspace.path("tmp")).unwrap();
    let mut command = workspace.command(&["judge", "p.zip", "ok.py"]);
    command.env("TMPDIR", workspace.path("tmp"));
    let finished = Finished::of(command, "");
    assert_eq!(workspace.path("tmp").read_dir().unwrap().count(), 0);
    assert_eq!(workspace.path("").read_dir().unwrap().count(), 3);
    finished
}

#[test]
fn litter_and_a_wrapping_folder_are_as_if_not_there() {
    let archive = zip(&[
        ("__MACOSX/p/data/secret/._1.in", "junk"),
        (".DS_Store", "junk"),
        ("p/data/secret/2.in", "->1.in"),
        ("p\\data\\secret\\2.ans", "2\n"),
    ]);
    judge(&archive).exits(0).says("2 of 2 tests");
}

#[test]
fn entries_cannot_leave_the_archive() {
    for more in [
        &[("p/../../../../escaped", "x")][..],
        &[("..\\..\\..\\escaped", "x")],
        &[("p/data/secret/2.in", "->../../../../../../ok.py")],
        &[("p/here", "->."), ("p/up", "->here/../..")],
    ] {
        judge(&zip(more)).exits(2).says("outside the archive");
    }
    judge(&zip(&[("p/out", "->../../../.."), ("p/out/escaped", "x")])).exits(2).says("p/out");
}

#[test]
fn sizes_are_held_to_the_limit_and_to_the_index() {
    for (size, said) in [(0xf000_0000u32, "over the limit of 2 GiB"), (1, "p/problem.yaml")] {
        let mut archive = zip(&[]);
        let index = archive.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        archive[index + 24..index + 28].copy_from_slice(&size.to_le_bytes());
        judge(&archive).exits(2).says("cannot unpack p.zip").says(said);
    }
    judge(b"not a zip").exits(2).says("cannot unpack p.zip");
}
