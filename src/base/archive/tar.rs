//! The entries of a tar, compressed with gzip or not.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use flate2::bufread::MultiGzDecoder;
use tar::EntryType;

use super::allowance::Allowance;
use super::{Metadata, TooLarge, Writer, quoted};
use crate::units::Size;

/// Headers and unwanted entries are read too, so the stream may be this many times the limit.
const OVERHEAD: u64 = 4;
/// For all that describes one entry: its long name and link, PAX records and map of holes.
const MAX_HEADER: Size = Size::mib(1);

pub fn read(file: File, writer: &mut Writer) -> Result<()> {
    // A browser may decompress a download and keep its name, so the content decides.
    let mut file = BufReader::new(file);
    let stream: Box<dyn Read> = match file.fill_buf()?.starts_with(b"\x1f\x8b") {
        true => Box::new(MultiGzDecoder::new(file)),
        false => Box::new(file),
    };
    let most = writer.options.max_size;
    let (mut stream, allowance) = (stream.take(OVERHEAD * most.0), Allowance::default());
    let written = write_all(tar::Archive::new(allowance.reader(&mut stream)), &allowance, writer);
    ensure!(stream.limit() > 0, TooLarge(most.to_string()));
    written
}

fn write_all(
    mut archive: tar::Archive<impl Read>,
    allowance: &Allowance,
    writer: &mut Writer,
) -> Result<()> {
    let mut entries = archive.entries()?;
    while let Some(entry) =
        allowance.within(MAX_HEADER, "for a file's header", || entries.next())?
    {
        let mut entry = entry.context("it is not a whole tar file")?;
        let kind = entry.header().entry_type();
        if kind != EntryType::XGlobalHeader {
            match writer.admit(&entry.path()?, entry.size())? {
                Some(name) => write(&mut entry, name, writer)?,
                // Its holes are not in the stream, but take time to pass over.
                None if kind.is_gnu_sparse() => writer.count(entry.size())?,
                None => {}
            }
        }
        // What is left unread must not count as part of the next header.
        io::copy(&mut entry, &mut io::sink())?;
    }
    Ok(())
}

fn write(entry: &mut tar::Entry<impl Read>, name: PathBuf, writer: &mut Writer) -> Result<()> {
    // The library would give such a file's map of holes as its content.
    let mut records = entry.pax_extensions()?.into_iter().flatten().flatten();
    ensure!(
        !records.any(|record| record.key_bytes().starts_with(b"GNU.sparse.")),
        "{} is stored with holes: unpack the archive yourself",
        quoted(&name)
    );
    let (header, size) = (entry.header(), entry.size());
    let kind = header.entry_type();
    let about = Metadata { size, mode: header.mode().unwrap_or(0) };
    let target = entry.link_name()?.unwrap_or_default().into_owned();
    if !kind.is_dir() && fs::remove_file(writer.unpacked.root.join(&name)).is_ok() {
        writer.unpacked.has_repeated_names = true;
    }
    match kind {
        EntryType::Directory => writer.folder(&name),
        EntryType::Symlink => writer.link(name, target),
        EntryType::Link => {
            let Some(target) = writer.admit(&target, 0)? else { return Ok(()) };
            let earlier = File::open(writer.unpacked.root.join(target));
            let earlier = earlier.with_context(|| quoted(&name))?;
            let size = earlier.metadata()?.len();
            writer.count(size)?;
            writer.file(&name, earlier, Metadata { size, ..about })
        }
        _ => writer.file(&name, entry, about),
    }
}
