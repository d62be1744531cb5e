//! Follows `#include`s.

use std::iter::repeat_n;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_problem::Data;
use sprague_source::Code;

use super::super::has_extension;
use super::super::neighbours::is_code;
use super::{ABOVE, Search};

impl Search<'_> {
    /// A header has one name in the build however it is reached, as `#pragma once` needs. An
    /// `#include` that would not find it there is rewritten.
    pub(super) fn follow_includes(&mut self, include_path: &[PathBuf]) -> Result<()> {
        let mut unread = vec![(self.sources.entry.clone(), self.home.clone())];
        while let Some((file, folder)) = unread.pop() {
            let text = self.sources.aligned_text(&file).into_owned();
            let mut edits = Vec::new();
            for import in self.language.imports(&text) {
                let named = &import.files[0];
                let beside = (!import.is_library).then_some(&folder);
                let folders = beside.into_iter().chain([&self.home]).chain(include_path);
                let places = folders.map(|it| it.join(named)).filter(|path| path.is_file());
                // The build sees the system's headers where they are.
                let places: Vec<_> = places.filter(|_| !named.starts_with("/usr/")).collect();
                let header = |path| Some((path, self.real_header(path)?));
                let Some((path, real)) = places.iter().map(PathBuf::as_path).find_map(header)
                else {
                    if !places.is_empty() {
                        self.withhold(named);
                    }
                    continue;
                };
                let name = self.name_in_build(&real);
                if !self.sources.files.contains_key(&name) {
                    self.take(&name, &real)?;
                    unread.push((name.clone(), path.with_file_name("")));
                }
                let way = way_between(file.parent().unwrap_or(&file), &name, "..");
                if name.as_os_str() != &**named && way.as_os_str() != &**named {
                    let (old, new) =
                        (&text[import.place.clone()], format!("\"{}\"", way.display()));
                    let asked = format!("__has_include({old})");
                    let starts = text.match_indices(&asked).map(|(at, _)| at + asked.len() - 1);
                    edits.extend(starts.map(|end| (end - old.len()..end, new.clone())));
                    edits.push((import.place, new));
                }
            }
            edits.sort_by_key(|(range, _)| range.start);
            edits.dedup();
            self.rewrite(&file, edits);
        }
        Ok(())
    }

    /// Its real path, if the build may have it. A link named as a header must not bring in an answer.
    fn real_header(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().ok().filter(|real| !self.is_private(real))?;
        let is_header = |name: &Path| match name.extension() {
            // A program built from `queue.cpp` must not stand in for `<queue>`.
            None => is_code(&real),
            _ if has_extension(name, &self.language.headers) => true,
            _ => has_extension(name, &self.language.extensions) && !self.is_program(&real),
        };
        (is_header(path) && is_header(&real)).then_some(real)
    }

    /// Some libraries keep a `main` for trying a file out, under an `#if`.
    fn is_program(&self, real: &Path) -> bool {
        let bytes = Data::Text(real.to_owned()).head(super::super::MAX_SIZE.0).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let code = Code::unparsed(self.language.syntax(), &text);
        let directives = code.directives();
        let is_unconditional = |start: usize| {
            let above = directives.iter().take_while(|it| it.range.start < start);
            above.map(|it| it.nesting()).sum::<i32>() == 0
        };
        let mut mains = code.tails().zip(code.tokens());
        mains.any(|(tail, token)| tail.starts_with(&["main", "("]) && is_unconditional(token.start))
    }

    fn name_in_build(&self, real: &Path) -> PathBuf {
        match way_between(&self.home, real, ABOVE) {
            // The solution has taken that name.
            name if name == self.sources.entry => {
                Path::new(ABOVE).join(self.home.file_name().unwrap_or("top".as_ref())).join(name)
            }
            name => name,
        }
    }
}

/// The path from `folder` to `file`, with `up` for each step up.
fn way_between(folder: &Path, file: &Path, up: &str) -> PathBuf {
    let shared = folder.iter().zip(file).take_while(|(a, b)| a == b).count();
    let ups = repeat_n(up.as_ref(), folder.iter().count() - shared);
    ups.chain(file.iter().skip(shared)).collect()
}
