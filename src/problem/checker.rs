//! How a problem decides that an output is right.

use serde::Serialize;
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_source::{Code, Syntax, TokenKind};

use super::signature::{Leeway, Signature};
use super::{Data, Source, Test, drawing};

/// What compares an output with the answer.
#[derive(Clone, Debug, Serialize)]
pub enum Checker {
    Compare(Comparison),
    /// Compares what a function returned.
    Value(Signature, Leeway),
    Program(ProblemProgram),
    /// Compares lines as the default does, in any order.
    UnorderedLines,
    /// Compares line by line. Spaces count, but for those at a line's end.
    Lines,
    /// None was named, so the written answers and the samples' choose for the whole problem: lines
    /// if one of them draws with spaces, and else tokens.
    ByAnswers {
        draws: bool,
    },
    /// Compares tokens, without the words that a program prints around its input and its answer.
    Prompts(Comparison),
}

impl Checker {
    /// For tests whose problem names no checker.
    pub(crate) fn by_answers(tests: &[Test]) -> Self {
        // The judge reports an answer that it cannot read.
        let draws = |answer| drawing::draws_with_spaces(answer).unwrap_or(false);
        Self::ByAnswers { draws: tests.iter().flat_map(|test| &test.answer).any(draws) }
    }

    pub fn compares_lines(&self) -> bool {
        matches!(self, Self::Lines | Self::ByAnswers { draws: true })
    }

    /// Those of `checker: prompts` that keep this one's tolerance.
    pub fn rules_with_prompts(&self) -> Comparison {
        match *self {
            Self::Compare(Comparison { absolute, relative, .. })
            | Self::Prompts(Comparison { absolute, relative, .. }) => {
                Comparison { absolute, relative, ..Comparison::TOKENS }
            }
            _ => Comparison::TOKENS,
        }
    }

    /// The line of a spec that asks for those rules.
    pub fn with_prompts_in_a_spec(&self) -> String {
        let Comparison { absolute, relative, .. } = self.rules_with_prompts();
        let given = [("absolute", absolute), ("relative", relative)].into_iter();
        let keys: String =
            given.filter_map(|(key, it)| Some(format!(", {key}: {:?}", it?))).collect();
        match keys.is_empty() {
            true => "checker: prompts".into(),
            false => format!("checker: {{prompts: true{keys}}}"),
        }
    }

    /// Its name in a spec, or the kind of program that it is.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Lines | Self::ByAnswers { draws: true } => "lines",
            Self::Compare(rules) if rules.absolute.or(rules.relative).is_some() => "tolerance",
            Self::Compare(rules) if rules.space_sensitive => "exact",
            Self::Compare(_) | Self::ByAnswers { .. } => "tokens",
            Self::UnorderedLines => "unordered",
            Self::Prompts(_) => "prompts",
            Self::Value(..) => "value",
            Self::Program(_) => "program",
        }
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::Compare(Comparison::default())
    }
}

/// The default compares tokens, and ignores ASCII case and white space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Comparison {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
    /// A number that is within either tolerance is right.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    /// Where it is not `space_sensitive`.
    #[serde(skip_serializing_if = "Spacing::is_free")]
    pub spacing: Spacing,
}

/// What must be alike in the white space before a token. That after the last never counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Spacing {
    #[default]
    Free,
    /// Whether the token starts a line.
    FilledLines,
    /// The number of line breaks.
    Lines,
    /// That, and the spaces on the token's own line.
    Indented,
}

impl Spacing {
    pub fn is_free(&self) -> bool {
        *self == Self::Free
    }
}

impl Comparison {
    pub const TOKENS: Self = Self { case_sensitive: false, ..Self::strict(Spacing::Free) };
    pub const EXACT: Self = Self { space_sensitive: true, ..Self::strict(Spacing::Free) };

    /// Tokens must be the same bytes.
    pub const fn strict(spacing: Spacing) -> Self {
        Self {
            case_sensitive: true,
            space_sensitive: false,
            absolute: None,
            relative: None,
            spacing,
        }
    }

    /// What is wrong with a relative tolerance, if it is so wide that 0 passes for every number.
    pub(crate) fn too_wide(tolerance: f64) -> Option<(String, String)> {
        let meant = if tolerance >= 10.0 && tolerance.is_finite() { tolerance } else { 1e6 };
        let help = format!("did you mean {:.0e}?", meant.recip());
        (tolerance >= 1.0)
            .then(|| (format!("a tolerance of {tolerance} accepts almost any number"), help))
    }
}

/// A checker, interactor or validator.
#[derive(Clone, Debug, Serialize)]
pub struct ProblemProgram {
    #[serde(serialize_with = "by_name")]
    pub source: Source,
    pub protocol: Protocol,
    pub args: Vec<String>,
}

impl ProblemProgram {
    /// Whether its code, comments apart, names its protocol's way to give a share. That must be known
    /// before any test is skipped. A header may only offer it, so headers are not read.
    pub(crate) fn gives_shares(&self) -> bool {
        let name = match self.protocol {
            Protocol::Kattis => "score_multiplier",
            Protocol::Testlib => "quitp",
            Protocol::Cms | Protocol::Terry => return true,
        };
        let path = &self.source.path;
        let names_it = |file: &std::path::PathBuf| {
            let extension = crate::format::extension(file);
            let text = Data::Text(file.clone()).head(Document::MAX_SIZE.0).unwrap_or_default();
            let text = String::from_utf8_lossy(&text);
            let has_name = |text: &str| text.contains(name);
            let code = Code::new(Syntax::named(&extension), &text);
            !matches!(&*extension, "h" | "hpp")
                && has_name(&text)
                && has_name(&code.hiding(&[TokenKind::Comment], b' '))
        };
        files::walk(path, path).is_ok_and(|files| files.iter().any(names_it))
    }
}

/// How a problem's program is called, and what its exit status means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Protocol {
    /// `checker input answer feedback/ < output`; exit 42 accepts and 43 rejects.
    Kattis,
    /// `checker input output answer`; exit 0 accepts, and 1 and 2 reject.
    Testlib,
    /// `checker input answer output`; it prints a share, and a message on standard error.
    /// A validator exits 0 to accept, and its first arguments may set variables, as in a shell.
    Cms,
    /// `checker input output`; it prints JSON, with a share as its `score`.
    Terry,
}

/// Where a problem lies on disk must not change its fingerprint.
fn by_name<S: serde::Serializer>(source: &Source, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&source.file_name())
}
