//! Which language a source is in, where its name does not say.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::syntax::SCRIPT;
use crate::{Code, Syntax, TokenKind};

/// A source shows what it is early on, and matching takes time.
const HEAD_BYTES: usize = 8 << 10;

/// What only a source in these languages would hold. The first row that matches decides, so
/// Python's comes last: many languages have a `print(`.
const MARKS: [(&[&str], &str); 15] = [
    (&["php"], r"\A\s*<\?php"),
    (&["cpp"], r"^\s*(#\s*include\s*[<\x22](\w+|bits/\S+)[>\x22]|using namespace |public:)"),
    (&["c", "cpp"], r"^\s*#\s*include\s*[<\x22]"),
    (&["go"], r"^(package main\s*$|func \w+\()"),
    (&["rust"], r"^\s*((pub )?fn \w+\s*[(<]|use std::)"),
    (&["kotlin"], r"^\s*fun \w+\s*\("),
    (&["csharp"], r"^using System\b|\bConsole\.(Read|Write)"),
    (&["java"], r"^import java|\bSystem\.(in|out)\b"),
    (&["typescript"], r"^\s*(const|let|function)\b.*[\w)]: (number|string|bigint|boolean)\b"),
    (
        &["javascript", "typescript"],
        r"\bconsole\.log\(|\bprocess\.std|\breadFileSync\(|^function .*\{",
    ),
    (&["pascal"], r"(?is)\bbegin\b.*\bend\.\s*\z"),
    (&["haskell"], r"^main (::|= do\b|= interact\b|=.*>>=)"),
    (&["ocaml"], r"^let \(\) =|\bScanf\.s?scanf\b"),
    (&["ruby"], r"^\s*puts [^=]|\bgets\.\w|^\s*end\s*$"),
    (&["python", "pypy"], r"\b(print|input)\(|\bsys\.std|^\s*def \w+\(.*:\s*$"),
];

/// Has the comments and strings of most languages.
static ANY: Syntax = Syntax {
    comments: &[("#", "\n"), ("//", "\n"), ("/*", "*/")],
    long_quotes: &["\"\"\""],
    ..SCRIPT
};

/// The ids of the languages that `source` could be run as, best first. None if it does not show.
pub fn languages_of(source: &[u8]) -> &'static [&'static str] {
    static PATTERNS: LazyLock<[Regex; MARKS.len()]> = LazyLock::new(|| {
        MARKS.map(|(_, mark)| Regex::new(&format!("(?m){mark}")).expect("a valid pattern"))
    });
    let head = &*String::from_utf8_lossy(&source[..source.len().min(HEAD_BYTES)]);
    // A comment or a string may say anything. But C's `#include "x"` and Python's `//` are neither.
    let hiding = |syntax, kinds| Code::unparsed(syntax, head).hiding(kinds, b' ');
    let prose = &[TokenKind::Comment, TokenKind::Text][..];
    let usual = hiding(&ANY, prose);
    let fits = |((ids, _), mark): &(&(&[&str], _), &Regex)| match ids[0] {
        "c" | "cpp" => mark.is_match(&hiding(Syntax::named("c"), &[TokenKind::Comment])),
        "python" => mark.is_match(&hiding(Syntax::named("python"), prose)),
        _ => mark.is_match(&usual),
    };
    MARKS.iter().zip(&*PATTERNS).find(fits).map_or(&[], |((ids, _), _)| ids)
}

/// Whether Python source has a `print` statement or reads with `raw_input`, and does not adapt to
/// the version that runs it.
pub fn is_python2(source: &str) -> bool {
    const OPERATORS: [&str; 7] = ["and", "else", "for", "if", "in", "is", "or"];
    let code = Code::new(Syntax::named("python"), source);
    let is_old = |(at, tail): (usize, &[&str])| match tail {
        ["print", ">" | ">>", ..] => code.starts_line(at),
        ["print", next, ..] => {
            let is_value = code.tokens()[at + 1].kind != TokenKind::Symbol;
            is_value
                && !OPERATORS.contains(next)
                && code.starts_line(at)
                && !code.starts_line(at + 1)
        }
        ["=" | "(", "raw_input", ..] | ["in", "xrange", "(", ..] => true,
        _ => false,
    };
    let adapts = code.tails().any(|tail| {
        matches!(
            tail,
            ["NameError" | "version_info", ..] | ["xrange", "=", ..] | ["import", "xrange", ..]
        )
    });
    !adapts && code.tails().enumerate().any(is_old)
}
