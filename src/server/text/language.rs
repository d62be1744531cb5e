//! Which language a pasted source is in.

use std::sync::LazyLock;

use regex_lite::Regex;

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

/// The ids of the languages that `source` could be run as, best first. None if it does not show.
pub fn languages_of(source: &[u8]) -> &'static [&'static str] {
    static PATTERNS: LazyLock<[Regex; MARKS.len()]> = LazyLock::new(|| {
        MARKS.map(|(_, mark)| Regex::new(&format!("(?m){mark}")).expect("a valid pattern"))
    });
    let head = String::from_utf8_lossy(&source[..source.len().min(HEAD_BYTES)]);
    // A comment may say anything. `# include <x>` is none.
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^(\s*#\s*include\s*[<\x22].*)$|(?:^|[ \t])#.*$|^\s*//.*$")
            .expect("a valid pattern")
    });
    let head = &*COMMENT.replace_all(head.trim_start_matches('\u{feff}'), "$1");
    PATTERNS.iter().position(|pattern| pattern.is_match(head)).map_or(&[], |row| MARKS[row].0)
}

#[cfg(test)]
mod tests {
    use sprague_judge::language::Languages;

    use super::*;

    #[test]
    fn each_languages_self_test_is_told_apart() {
        let table = Languages::load().unwrap();
        for id in MARKS.iter().flat_map(|row| row.0) {
            let source = table.named(id).unwrap().self_test.clone();
            assert!(languages_of(source.as_bytes()).contains(id), "{id}");
        }
        assert_eq!(languages_of(b"# include the last\nprint(1)"), ["python", "pypy"]);
        assert_eq!(languages_of(b"#include <stdio.h>\n#include <vector>\n"), ["cpp"]);
        for comment in ["what Alice gets.to_i", "from begin to the end.", "use console.log(x)"] {
            let source = format!("print(input())  # {comment}\n# {comment}");
            assert_eq!(languages_of(source.as_bytes()), ["python", "pypy"], "{comment}");
        }
        assert!(languages_of(b"42 \xff").is_empty());
    }
}
