//! Errors that point at a line of the user's file.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Context, Result, ensure};

use crate::printable::printable;
use crate::text::{Decoded, decode};
use crate::units::Size;

/// A text file that the user wrote, with no byte-order mark and Unix line ends.
#[derive(Clone, Debug)]
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub const MAX_SIZE: Size = Size::mib(8);

    /// The file as it is, if it is within the limit.
    pub fn bytes(path: &Path) -> Result<Vec<u8>> {
        crate::private::hide(path);
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(Self::MAX_SIZE.0 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            bytes.len() as u64 <= Self::MAX_SIZE.0,
            "{} is over the limit of {}: move large parts into files of their own",
            path.display(),
            Self::MAX_SIZE
        );
        Ok(bytes)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = Self::bytes(path)?;
        let Decoded { text, is_malformed } = decode(&bytes);
        let document = Self::new(path, &text);
        match document.text.find(char::REPLACEMENT_CHARACTER) {
            Some(offset) if is_malformed => {
                let error = document.error_at_offset(offset, "this is not UTF-8 text");
                Err(error.help("save the file as UTF-8").into())
            }
            _ => Ok(document),
        }
    }

    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: path.into(), text: text.replace("\r\n", "\n") }
    }

    /// `line` and `column` count from 1, the column in characters.
    pub fn error_at(&self, line: usize, column: usize, message: impl Into<String>) -> Diagnostic {
        const REACH: usize = 60;
        let line = line.clamp(1, self.text.lines().count().max(1));
        let text = self.text.lines().nth(line - 1).unwrap_or_default();
        let before = column.saturating_sub(1).min(text.chars().count());
        let part = |skip, take| printable(&text.chars().skip(skip).take(take).collect::<String>());
        let lead = part(0, before);
        let rest = part(before, REACH);
        let word = rest.find([' ', ':', ',', '}', ']']).unwrap_or(rest.len());
        Diagnostic(Box::new(Parts {
            message: printable(&message.into()),
            help: None,
            path: printable(&self.path.to_string_lossy()),
            line,
            span: lead.len()..lead.len() + word,
            text: lead + &rest,
        }))
    }

    pub fn error_at_offset(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        self.error_at(before.matches('\n').count() + 1, column, message)
    }
}

/// An error with the line that it is about, and how to mend it.
#[derive(Debug)]
pub struct Diagnostic(Box<Parts>);

#[derive(Debug)]
struct Parts {
    message: String,
    help: Option<String>,
    path: String,
    line: usize,
    text: String,
    span: std::ops::Range<usize>,
}

impl Diagnostic {
    /// The one that `error` is or wraps. It decides only how the error is shown.
    pub fn within(error: &anyhow::Error) -> Option<&Self> {
        error.downcast_ref()
    }

    pub fn help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(printable(help.as_ref()));
        self
    }

    /// The whole report in colour, starting with `error:`.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let Parts { message, help, path, line, text, span } = &*self.0;
        let snippet = Snippet::source(text)
            .path(path)
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(span.clone()));
        let group = Group::with_title(Level::ERROR.primary_title(message))
            .element(snippet)
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.render(&Renderer::plain()).trim_start_matches("error: "))
    }
}

impl std::error::Error for Diagnostic {}

/// The known name that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    // Jaro-Winkler misses one slip in a short word.
    let slip = |name| if strsim::osa_distance(&word, name) <= 1 { 0.9 } else { 0.0 };
    known
        .into_iter()
        // It also finds one letter like any word that has it.
        .filter(|name| word.len() > 1 || name.starts_with(&word) || name.len() <= 2)
        .map(|name| (strsim::jaro_winkler(&word, name).max(slip(name)), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
