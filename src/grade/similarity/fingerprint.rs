//! Reduces source code to hashes that survive renaming, reformatting and new comments.

use std::hash::{DefaultHasher, Hash, Hasher};

use sprague_source::{Code, Syntax, TokenKind};

/// How many tokens in a row one hash covers.
const RUN: usize = 10;
/// One hash is kept of every so many in a row, which is known as winnowing.
const WINDOW: usize = 4;
/// Words that give a program its shape. Every other word may have been renamed.
const KEYWORDS: [&str; 12] = [
    "if", "else", "elif", "for", "while", "do", "return", "break", "continue", "switch", "def",
    "class",
];

#[derive(Clone, Copy, PartialEq, Hash)]
enum Token<'a> {
    Name(&'a str),
    Text,
    Other(&'a str),
}

/// The hash of every run of tokens. `extension` tells its language.
pub fn runs(source: &str, extension: &str) -> Vec<u32> {
    tokens(source, extension).0.windows(RUN).map(hash).collect()
}

/// For each line, whether most of its tokens are in runs whose hashes are `wanted`.
pub fn lines_within(source: &str, extension: &str, wanted: impl Fn(u32) -> bool) -> Vec<bool> {
    let (tokens, offsets) = tokens(source, extension);
    let mut is_within = vec![false; tokens.len()];
    for (at, _) in tokens.windows(RUN).enumerate().filter(|(_, run)| wanted(hash(run))) {
        is_within[at..at + RUN].fill(true);
    }
    let (mut first, mut end) = (0, 0);
    let line = |line: &str| {
        end += line.len();
        let own = &is_within[first..offsets.partition_point(|&offset| offset < end)];
        first += own.len();
        2 * own.iter().filter(|&&it| it).count() > own.len()
    };
    source.split_inclusive('\n').map(line).collect()
}

/// The least hash of each window, so that shared code keeps the same hashes wherever it is moved.
pub fn winnow(runs: &[u32]) -> Vec<u32> {
    let mut kept: Vec<u32> = runs.windows(WINDOW).flat_map(|it| it.iter().min()).copied().collect();
    kept.dedup();
    kept
}

/// A name counts only by where it first stands in the run.
fn hash(run: &[Token]) -> u32 {
    let mut hasher = DefaultHasher::new();
    for token in run {
        match token {
            Token::Name(_) => run.iter().position(|it| it == token).hash(&mut hasher),
            _ => token.hash(&mut hasher),
        }
    }
    hasher.finish() as u32
}

/// The tokens, and where each starts.
fn tokens<'a>(source: &'a str, extension: &str) -> (Vec<Token<'a>>, Vec<usize>) {
    let code = Code::new(Syntax::named(extension), source);
    let (mut kept, mut in_include) = ((Vec::new(), Vec::new()), false);
    for (at, (token, tail)) in code.tokens().iter().zip(code.tails()).enumerate() {
        if code.starts_line(at) {
            in_include = matches!(tail, ["#", "include", ..]);
        }
        let shape = match (token.kind, token.text) {
            _ if in_include => continue,
            // A formatter adds and removes these.
            (_, "{" | "}" | ";" | "\\") => continue,
            // Python's comments of several lines.
            (_, text) if text.starts_with("\"\"\"") || text.starts_with("'''") => continue,
            (TokenKind::Text, _) => Token::Text,
            (TokenKind::Word, word) if !KEYWORDS.contains(&word) => Token::Name(word),
            (_, other) => Token::Other(other),
        };
        kept.extend([(shape, token.start)]);
    }
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn renaming_and_reformatting_change_nothing(
            words in prop::collection::vec("v[0-5]|if|while|[0-9]|[-+=()<]|\"é[a-z/]{0,3}\"", 10..60),
            gap in r"\n|\t+| /\* é \*/ | // if\r\n| \{ | ; ",
        ) {
            let disguised = words.join(&gap).replace('v', "count_");
            let original = runs(&words.join(" "), "c");
            prop_assert_eq!(original.len(), words.len() - RUN + 1);
            prop_assert_eq!(original, runs(&disguised, "c"));
        }

        #[test]
        fn another_operator_changes_the_hashes(words in prop::collection::vec("v[0-5]|[=()]", 10..30)) {
            let with = |operator| runs(&format!("{operator} {}", words.join(" ")), "py");
            prop_assert_ne!(with('+'), with('-'));
        }
    }
}
