//! The files beside a source that belong to it.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use sprague_base::files;
use sprague_problem::{Data, Neighbours, Source};
use sprague_source::{Code, Syntax, TokenKind, words};

use super::{Sources, add, has_extension};
use crate::language::Language;

impl Sources {
    /// Follows the source's imports to the files beside it that it is allowed to have.
    pub(super) fn add_neighbours(&mut self, source: &Source, language: &Language) -> Result<()> {
        let may_have_any = language.imports_files() && source.neighbours != Neighbours::None;
        let Some(parent) = source.path.parent().filter(|_| may_have_any) else {
            return Ok(());
        };
        let home = std::path::absolute(Path::new(".").join(parent))?;
        let bound = source.package.clone().unwrap_or(home.clone());
        let allowed = |name: &Path, real: &Path| match source.neighbours {
            Neighbours::None => false,
            // A program built from `queue.cpp` must not stand in for `<queue>`.
            _ if !language.headers.is_empty() && name.extension().is_none() => is_code(real),
            Neighbours::Headers | Neighbours::Library => has_extension(name, &language.headers),
            Neighbours::Modules => true,
        };
        let mut unread = vec![self.entry.clone()];
        while let Some(file) = unread.pop() {
            let text = String::from_utf8_lossy(&self.files[&file]).into_owned();
            for named in language.imports(&text).into_iter().flat_map(|import| import.files) {
                let places = [file.with_file_name(&named), PathBuf::from(&named)];
                let mut is_given = false;
                for name in places.iter().filter_map(|place| normalise(place)) {
                    // A link named as a header must not bring in an answer.
                    let real = files::inside(&bound, &home.join(&name))
                        .and_then(|path| Ok(path.canonicalize()?));
                    if let Ok(real) = real
                        && real.is_file()
                        && allowed(&name, &real)
                        && allowed(&real, &real)
                        && !self.files.contains_key(&name)
                    {
                        add(&mut self.files, name.clone(), &real)?;
                        unread.push(name.clone());
                    }
                    is_given |= self.files.contains_key(&name);
                }
                if source.neighbours != Neighbours::Modules
                    && !is_given
                    && home.join(&places[0]).is_file()
                {
                    let note = format!(
                        "A build sees only the headers in the solution's folder and below, so not \
                         {named}.\nTo judge several files, put them in one folder and name that."
                    );
                    self.withheld.push((named, note));
                }
            }
        }
        Ok(())
    }
}

/// Tells a header with no extension from a test or a built program.
pub(super) fn is_code(path: &Path) -> bool {
    const DIRECTIVES: [&str; 5] = ["include", "pragma", "define", "ifdef", "ifndef"];
    let head = Data::Text(path.to_owned()).head(64 << 10).unwrap_or_default();
    let text = String::from_utf8_lossy(&head);
    let code = Code::unparsed(Syntax::named("cpp"), &text).hiding(&[TokenKind::Comment], b' ');
    let is_code = |line: &str| match line.strip_prefix('#') {
        Some(directive) => words(directive).next().is_some_and(|it| DIRECTIVES.contains(&it)),
        None => line.ends_with([';', '{', '}']) && line.contains(char::is_alphanumeric),
    };
    !head.contains(&0) && !head.starts_with(b"#!") && code.lines().map(str::trim).any(is_code)
}

/// `path` without `.` and `..`, unless it leaves the folder that it starts in.
pub fn normalise(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut plain, step| {
        match step {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
        Some(plain)
    })
}
