//! The entries of a zip, under names that stay apart whatever their encoding.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::PathBuf;

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::allowance::Allowance;
use super::{MAX_INDEX, Metadata, Writer, quoted};

pub fn read(file: File, writer: &mut Writer) -> Result<()> {
    let allowance = Allowance::default();
    let open = || ZipArchive::new(allowance.reader(BufReader::new(file)));
    // The index is at the end, so looking for one that is missing reads as much.
    let mut archive = allowance.within(MAX_INDEX, "for its index, or is cut short", open)??;
    writer.unpacked.has_repeated_names = archive.has_duplicate_names();
    // No file is written until the index shows that all of them are safe.
    let mut entries = Vec::new();
    for (index, name) in names(&archive, writer)?.into_iter().enumerate() {
        let size = archive.by_index_data(index)?.size();
        entries.extend(writer.admit(&name, size)?.map(|name| (index, name)));
    }
    for (index, name) in entries {
        let entry = archive.by_index(index).with_context(|| quoted(&name))?;
        if entry.is_dir() {
            writer.folder(&name)?;
        } else if entry.is_symlink() {
            writer.link(name, io::read_to_string(entry.take(4096))?.into())?;
        } else {
            let mode = entry.unix_mode().unwrap_or(0);
            let about = Metadata { size: entry.size(), mode };
            writer.file(&name, entry, about)?;
        }
    }
    Ok(())
}

fn names(archive: &ZipArchive<impl Read + Seek>, writer: &mut Writer) -> Result<Vec<PathBuf>> {
    let entries = (0..archive.len()).map(|index| archive.by_index_data(index));
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    // Some Windows tools separate folders with backslashes. But in Shift JIS, GBK and Big5 the
    // same byte may be the second half of a character.
    let has_backslashes = entries.iter().any(|entry| {
        let is_separator = |bytes: &[u8]| bytes[0].is_ascii() && bytes[1] == b'\\';
        entry.name_raw().windows(2).any(is_separator)
    }) && entries.iter().all(|entry| !entry.name_raw().contains(&b'/'));

    let mut spellings: HashMap<PathBuf, &[u8]> = HashMap::new();
    let mut paths = Vec::new();
    for entry in &entries {
        let raw = entry.name_raw();
        let encoding = writer.options.encoding.filter(|_| str::from_utf8(raw).is_err());
        let is_guessed = encoding.is_none() && str::from_utf8(raw).is_err();
        writer.unpacked.has_guessed_names |= is_guessed;
        let name = match encoding {
            Some(encoding) => encoding.decode_without_bom_handling(raw).0,
            None => entry.name()?,
        };
        let name = name.replace('\\', if is_guessed && !has_backslashes { "_" } else { "/" });
        // The two line up unless backslashes were separators.
        let raw_parts: Vec<&[u8]> = raw.split(|&byte| byte == b'/').collect();
        if name.starts_with('/') || name.split('/').count() != raw_parts.len() {
            paths.push(name.into());
            continue;
        }
        let mut path = PathBuf::new();
        for (part, raw) in name.split('/').zip(raw_parts).filter(|(part, _)| !part.is_empty()) {
            // Different bytes may read as the same name.
            let mut place = path.join(part);
            for number in 2.. {
                let first = spellings.get(&place).copied();
                if first == Some(raw) {
                    break;
                }
                // Each number that is tried counts, so that the search ends soon.
                writer.remember(&place)?;
                if first.is_none() {
                    spellings.insert(place.clone(), raw);
                    break;
                }
                let (stem, ending) = part.split_at(part.find('.').unwrap_or(part.len()));
                place = path.join(format!("{stem}~{number}{ending}"));
            }
            path = place;
        }
        paths.push(path);
    }
    Ok(paths)
}
