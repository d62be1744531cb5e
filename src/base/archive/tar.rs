//! The entries of a tar, compressed with gzip or not.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use flate2::bufread::MultiGzDecoder;
use tar::EntryType;

use super::{Metadata, TooLarge, Writer, quoted};

/// Headers and unwanted entries are read too, so the stream may be this many times the limit.
const OVERHEAD: u64 = 4;

pub fn read(file: File, writer: &mut Writer) -> Result<()> {
    // A browser may decompress a download and keep its name, so the content decides.
    let mut file = BufReader::new(file);
    let stream: Box<dyn Read> = match file.fill_buf()?.starts_with(b"\x1f\x8b") {
        true => Box::new(MultiGzDecoder::new(file)),
        false => Box::new(file),
    };
    let most = writer.options.max_size;
    let mut archive = tar::Archive::new(stream.take(OVERHEAD * most.0));
    let written = write_all(&mut archive, writer);
    ensure!(archive.into_inner().limit() > 0, TooLarge(most.to_string()));
    written
}

fn write_all(archive: &mut tar::Archive<impl Read>, writer: &mut Writer) -> Result<()> {
    for entry in archive.entries()? {
        let entry = entry.context("it is not a whole tar file")?;
        let (header, size) = (entry.header(), entry.size());
        let kind = header.entry_type();
        if kind == EntryType::XGlobalHeader {
            continue;
        }
        let Some(name) = writer.admit(&entry.path()?, size)? else { continue };
        let since_epoch = header.mtime().ok().map(Duration::from_secs);
        let modified = since_epoch.and_then(|it| SystemTime::UNIX_EPOCH.checked_add(it));
        let about = Metadata { size, mode: header.mode().unwrap_or(0), modified };
        let target = entry.link_name()?.unwrap_or_default().into_owned();
        if !kind.is_dir() && fs::remove_file(writer.unpacked.root.join(&name)).is_ok() {
            writer.unpacked.has_repeated_names = true;
        }
        match kind {
            EntryType::Directory => writer.folder(&name)?,
            EntryType::Symlink => writer.link(name, target)?,
            EntryType::Link => {
                let Some(target) = writer.admit(&target, 0)? else { continue };
                let earlier = File::open(writer.unpacked.root.join(target));
                let earlier = earlier.with_context(|| quoted(&name))?;
                let size = earlier.metadata()?.len();
                writer.count(size)?;
                writer.file(&name, earlier, Metadata { size, ..about })?;
            }
            _ => writer.file(&name, entry, about)?,
        }
    }
    Ok(())
}
