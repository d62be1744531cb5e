//! The other files and the libraries that a source names.

use std::ops::Range;

use crate::grammar::Topic;
use crate::{Code, TokenKind};

/// One thing that a source imports.
#[derive(Debug, Default, PartialEq)]
pub struct Import {
    /// The folders and the file, or the modules, without an extension: `lib` and `calc`.
    pub names: Vec<String>,
    /// The paths that it may stand for, in a language whose imports tell.
    pub files: Vec<String>,
    /// What it takes from there, which may be files too, as in `from lib import calc`.
    pub members: Vec<String>,
    /// It is written as for a library, as in `#include <stack>`.
    pub is_library: bool,
    /// The bytes that name it, with any quotes.
    pub place: Range<usize>,
}

impl Import {
    pub fn of_files(files: Vec<String>) -> Self {
        let names = files.iter().flat_map(|file| words(without_extension(file)));
        Self { names: names.map(Into::into).collect(), files, ..Self::default() }
    }
}

/// The parts of a text that could each be a file's name.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|word| !word.is_empty())
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, last)| !last.contains('/')).map_or(path, |(stem, _)| stem)
}

/// The bytes that name what is imported, with any quotes, and those that name its members.
type Statement = (Range<usize>, Option<Range<usize>>);

impl<'a> Code<'a> {
    pub fn imports(&self) -> Vec<Import> {
        let head = self.head();
        let statements = if head.text.is_empty() {
            Vec::new()
        } else if self.syntax.has_preprocessor {
            head.includes()
        } else if let Some(matches) = self.matches(Topic::Imports) {
            let each = matches.iter().filter_map(|it| Some((it.get("name")?, it.get("member"))));
            // A statement matches once for each of its members.
            let whole = |same: &[Statement]| {
                let ends = same[0].1.as_ref().zip(same[same.len() - 1].1.as_ref());
                (same[0].0.clone(), ends.map(|(first, last)| first.start..last.end))
            };
            each.collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0).map(whole).collect()
        } else {
            head.plain_imports()
        };
        statements.into_iter().map(|statement| self.import(statement)).collect()
    }

    fn import(&self, (place, members): Statement) -> Import {
        const QUOTES: [char; 5] = ['"', '\'', '`', '<', '>'];
        let written = &self.text[place.clone()];
        let name = written.trim_matches(QUOTES);
        let names = if name == written { name } else { without_extension(name) };
        let members = members.and_then(|range| self.text.get(range)).unwrap_or_default();
        Import {
            names: words(names).map(Into::into).collect(),
            files: self.syntax.files.map(|files| files(name)).unwrap_or_default(),
            members: words(members).map(Into::into).collect(),
            is_library: written.starts_with('<'),
            place,
        }
    }

    /// Up to the last line that may import something, which is seldom far down.
    fn head(&self) -> Self {
        let (mut end, mut read, mut goes_on) = (0, 0, false);
        for line in self.text.split_inclusive('\n') {
            read += line.len();
            if goes_on || self.syntax.import_words.iter().any(|word| line.contains(word)) {
                (end, goes_on) = (read, line.trim_end().ends_with('\\'));
            }
        }
        Self::new(self.syntax, &self.text[..end])
    }

    fn includes(&self) -> Vec<Statement> {
        let include = |(at, tail): (usize, &[&str])| {
            let ["#", "include", first, ..] = tail else { return None };
            let start = self.tokens()[at + 2].start;
            let length = match *first {
                "<" => self.text[start..].find(['>', '\n'])? + 1,
                quoted => quoted.starts_with('"').then_some(quoted.len())?,
            };
            Some((start..start + length, None))
        };
        self.tails().enumerate().filter_map(include).collect()
    }

    /// The ways in which most languages import.
    fn plain_imports(&self) -> Vec<Statement> {
        let (tokens, mut found) = (self.tokens(), Vec::new());
        let span = |run: Range<usize>| {
            (!run.is_empty()).then(|| tokens[run.start].start..tokens[run.end - 1].range().end)
        };
        let kind = |at: usize| tokens.get(at).map(|token| token.kind);
        // The words, dots and commas from one token on, as in `a.b, c as d`.
        let list = |start: usize| {
            let ends = |&at: &usize| {
                let is_listed =
                    kind(at) == Some(TokenKind::Word) || ".,(\\".contains(tokens[at].text);
                !is_listed || ["import", "from"].contains(&tokens[at].text) || self.starts_line(at)
            };
            start..(start..tokens.len()).find(ends).unwrap_or(tokens.len())
        };
        let mut members_at = None;
        for (at, tail) in self.tails().enumerate() {
            let path = at + 1 + usize::from(tail.get(1) == Some(&"("));
            let takes_path =
                ["from", "import"].contains(&tail[0]) || tail[0].starts_with("require");
            match tail {
                _ if takes_path && kind(path) == Some(TokenKind::Text) => {
                    found.push((tokens[path].range(), None));
                }
                ["mod", _, ";", ..] => found.push((tokens[at + 1].range(), None)),
                ["from", ..] => {
                    let module = list(at + 1);
                    if tail.get(module.end - at) == Some(&"import") {
                        members_at = Some(module.end);
                        found.extend(
                            span(module.clone()).map(|it| (it, span(list(module.end + 1)))),
                        );
                    }
                }
                ["import", rest @ ..] if members_at != Some(at) => {
                    let modules = list(at + 1 + usize::from(rest.first() == Some(&"qualified")));
                    // `import a from "b"` and `import a = require("b")` name their files later.
                    let names_later = matches!(tail.get(modules.end - at), Some(&("from" | "=")));
                    if !names_later || self.starts_line(modules.end) {
                        found.extend(span(modules).map(|it| (it, None)));
                    }
                }
                _ => {}
            }
        }
        found
    }
}
