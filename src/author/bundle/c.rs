//! Pastes each header in place of its `#include`.
//!
//! No condition is evaluated, since the online judge defines its own macros. A guarded header is
//! left out only where it is certain to have been read already, and otherwise its guard decides.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sprague_judge::build::{Sources, normalise};
use sprague_judge::language::Language;
use sprague_source::{Code, Directive};

pub fn bundle(sources: &Sources, language: &Language) -> Result<Vec<u8>> {
    let mut bundler = Bundler {
        sources,
        language,
        text: Vec::new(),
        branches: vec![HashSet::new()],
        open: Vec::new(),
        macros: HashMap::new(),
        once: HashMap::new(),
    };
    bundler.paste(&sources.entry)?;
    Ok(bundler.text)
}

struct Bundler<'a> {
    sources: &'a Sources,
    language: &'a Language,
    text: Vec<u8>,
    /// For the whole text and each open branch of a conditional, the guarded headers read in it.
    branches: Vec<HashSet<&'a Path>>,
    /// The files that are being pasted.
    open: Vec<&'a Path>,
    /// Each macro so far, with the header whose guard it is if nothing else touches it.
    macros: HashMap<String, Option<&'a Path>>,
    /// The macro that stands in for the `#pragma once` of a header that was read under a condition.
    once: HashMap<&'a Path, String>,
}

impl<'a> Bundler<'a> {
    fn paste(&mut self, file: &'a Path) -> Result<()> {
        let (bytes, text) = (&self.sources.files[file], self.sources.aligned_text(file));
        // Only a raw string takes a parser to read.
        let read = if text.contains("R\"") { Code::new } else { Code::unparsed };
        let code = read(self.language.syntax(), &text);
        let (directives, guard) = (code.directives(), code.include_guard());
        let is_once = directives.iter().any(|it| it.words == ["pragma", "once"]);
        if self.open.contains(&file) {
            let name = self.sources.origins.get(file).map_or(file, PathBuf::as_path).display();
            ensure!(is_once || guard.is_some(), "{name} includes itself: add `#pragma once` to it");
            return Ok(());
        }
        let has_own_guard = guard.is_some_and(|name| {
            *self.macros.entry(name.into()).or_insert(Some(file)) == Some(file)
        });
        let stand_in =
            (is_once && (self.branches.len() > 1 || self.once.contains_key(file))).then(|| {
                let name = format!("BUNDLED_HEADER_{}", self.once.len() + 1);
                self.once.entry(file).or_insert(name).clone()
            });
        if let Some(name) = &stand_in {
            self.text.extend(format!("#ifndef {name}\n#define {name}\n").bytes());
        }
        if is_once || has_own_guard {
            self.branches.last_mut().expect("the whole text is one").insert(file);
        }
        // What such a guard holds has been read once it is passed, now or earlier.
        let inner = if has_own_guard { &directives[2..directives.len() - 1] } else { &directives };
        self.open.push(file);
        let mut copied = 0;
        for directive in inner {
            let header = self.header(file, &text[directive.range.clone()], directive);
            if header.is_none() && directive.words != ["pragma", "once"] {
                self.note(directive);
                continue;
            }
            self.text.extend(&bytes[copied..directive.range.start]);
            copied = directive.range.end;
            match header.filter(|header| !self.branches.iter().any(|it| it.contains(header))) {
                Some(header) => self.paste(header)?,
                None => copied += usize::from(bytes.get(copied) == Some(&b'\n')),
            }
        }
        self.open.pop();
        self.text.extend(&bytes[copied..]);
        if !self.text.ends_with(b"\n") {
            self.text.push(b'\n');
        }
        self.text.extend(stand_in.map_or("", |_| "#endif\n").bytes());
        super::ensure_fits(&self.text)
    }

    /// The file of the user's own that `directive`, written as `line`, includes.
    fn header(&self, from: &Path, line: &str, directive: &Directive) -> Option<&'a Path> {
        let import =
            self.language.imports(line).pop().filter(|_| directive.words[0] == "include")?;
        let named = Path::new(import.files.first()?);
        let beside = (!import.is_library).then(|| from.with_file_name(named));
        let mut names = beside.into_iter().chain([named.into()]).filter_map(|it| normalise(&it));
        names.find_map(|name| Some(&**self.sources.origins.get_key_value(&name)?.0))
    }

    /// Follows what a directive does to that which is certain.
    fn note(&mut self, directive: &Directive) {
        if let ["define" | "undef", name, ..] = directive.words[..]
            && let Some(Some(guarded)) = self.macros.insert(name.into(), None)
            && directive.words[0] == "undef"
        {
            self.branches.iter_mut().for_each(|branch| branch.retain(|it| *it != guarded));
        }
        if (directive.nesting() < 0 || directive.starts_branch()) && self.branches.len() > 1 {
            self.branches.pop();
        }
        if directive.nesting() > 0 || directive.starts_branch() {
            self.branches.push(HashSet::new());
        }
    }
}
