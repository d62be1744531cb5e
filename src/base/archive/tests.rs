//! Small archives whose descriptions of their files are huge.

use std::io::{Cursor, Write};

use ::tar::{Builder, EntryType, GnuExtSparseHeader, Header};
use ::zip::ZipWriter;
use ::zip::write::SimpleFileOptions;

use super::*;

fn unpacked(name: &str, bytes: &[u8]) -> Result<Unpacked, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    unpack(&folder.path().join(name)).map_err(|error| format!("{error:#}"))
}

#[track_caller]
fn is_refused(name: &str, bytes: &[u8], cause: &str) {
    let error = unpacked(name, bytes).unwrap_err();
    assert!(error.contains(cause) && error.len() < 1000, "{error}");
}

fn header(kind: EntryType, size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header
}

#[test]
fn a_tars_header_is_read_only_up_to_the_limit() {
    for kind in [EntryType::GNULongName, EntryType::GNULongLink, EntryType::XHeader] {
        let tar = [header(kind, 1 << 30).as_bytes(), &vec![b'a'; 2 << 20][..]].concat();
        is_refused("a.tar", &tar, "1 MiB for a file's header");
    }
    let (mut sparse, mut more) = (header(EntryType::GNUSparse, 0), GnuExtSparseHeader::new());
    sparse.as_gnu_mut().unwrap().set_is_extended(true);
    sparse.set_cksum();
    more.set_is_extended(true);
    let tar = [sparse.as_bytes(), &more.as_bytes().repeat(4096)[..]].concat();
    is_refused("a.tar", &tar, "1 MiB for a file's header");
}

#[test]
fn a_large_file_that_is_passed_over_is_no_part_of_the_next_header() {
    let (mut tar, large, long) = (Builder::new(Vec::new()), vec![0; 2 << 20], "n".repeat(200));
    for name in ["__MACOSX/large", &long] {
        tar.append_data(&mut header(EntryType::Regular, 2 << 20), name, &large[..]).unwrap();
    }
    let unpacked = unpacked("a.tar", &tar.into_inner().unwrap()).unwrap();
    assert!(unpacked.root.join(long).is_file());
}

#[test]
fn a_map_of_holes_is_never_taken_for_content() {
    let mut tar = Builder::new(Vec::new());
    tar.append_pax_extensions([("GNU.sparse.major", &b"1"[..])]).unwrap();
    tar.append_data(&mut header(EntryType::Regular, 2), "1.in", &b"0\n"[..]).unwrap();
    is_refused("a.tar", &tar.into_inner().unwrap(), "stored with holes");
}

#[test]
fn links_and_names_are_kept_only_up_to_the_limit() {
    let mut tar = Builder::new(Vec::new());
    tar.append_link(&mut header(EntryType::Symlink, 0), "link", "a".repeat(5000)).unwrap();
    is_refused("a.tar", &tar.into_inner().unwrap(), "4096 bytes for a name");

    let zip = |count: usize, ending: &str| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for number in 0..count {
            zip.start_file(format!("{number}{ending}"), SimpleFileOptions::default()).unwrap();
            zip.write_all(b"1").unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    is_refused("a.zip", &zip(1, &"/aaaaaaaaa".repeat(6000)), "4096 bytes for a name");
    is_refused("a.zip", &zip(100, &"/aaaaaaaaa".repeat(400)), "32 MiB for its names");
}
