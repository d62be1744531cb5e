//! Finds the functions of a stub. It is read by its tokens, since its empty bodies may not parse.

use regex_lite::Regex;
use sprague_source::{Code, Syntax, TokenKind};

/// What stands before a function's body. A type is its tokens, with spaces between them.
pub struct Head {
    pub name: String,
    /// Each one's name and type.
    pub parameters: Vec<(String, String)>,
    /// Empty where the language says so for no result, and `None` where it is not told.
    pub result: Option<String>,
}

/// The class's name, which may be empty, and the functions.
pub fn find(text: &str, language: &str) -> (String, Vec<Head>) {
    // Comments in Python, and directives and attributes elsewhere.
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let text = lines.collect::<Vec<_>>().join("\n").replace(" r#", " ");
    let code = Code::unparsed(Syntax::named(language), &text);
    let (tokens, words) = (code.tokens(), code.tails().next().unwrap_or_default());
    let indent = |at: usize| text[..tokens[at].start].rsplit('\n').next().map_or(0, str::len);
    let (mut class, mut heads, mut is_in_node) = ("", Vec::new(), false);
    let (mut start, mut at, mut method_indent) = (0, 0, usize::MAX);
    while at < words.len() {
        match words[at..] {
            ["class" | "impl", name, ..]
            | ["type", name, "struct", ..]
            | ["struct", name, "{", ..]
            | ["}", name, ";", ..]
            | [name, ".", "prototype", ..] => {
                is_in_node = ["ListNode", "TreeNode"].contains(&name);
                class = if is_in_node { class } else { name };
            }
            _ => {}
        }
        match words[at] {
            "def" if language == "python" => start = at,
            ";" | "{" | "}" if language != "python" => start = at + 1,
            ":" if words[start..at] == ["public"] => start = at + 1,
            // Go's receiver.
            "(" if words[..at].ends_with(&["func"]) => at = closing(words, at),
            "(" if language != "python" || words[start] == "def" && at == start + 2 => {
                let close = closing(words, at);
                let ends: &[&str] = if language == "python" { &[":"] } else { &["{", ";"] };
                let end = (close..words.len()).find(|&end| ends.contains(&words[end]));
                let end = end.unwrap_or(words.len());
                let notes = match language {
                    "python" => tokens.get(end + 1).filter(|it| it.kind == TokenKind::Text),
                    _ => code.comments().iter().rfind(|it| it.start < tokens[at].start),
                };
                let after = words.get(close + 1..end).unwrap_or_default();
                let parts = [&words[start..at], &words[at + 1..close], after];
                let head = head(language, parts, notes.map_or("", |it| it.text));
                // The nodes' own constructors, and Python's inner functions, are not the problem's.
                let is_own = match language {
                    "python" => !is_in_node && indent(start) <= method_indent,
                    _ => !is_in_node || !["new", "constructor"].contains(&&*head.name),
                };
                if is_own && !["ListNode", "TreeNode"].contains(&&*head.name) {
                    method_indent = indent(start);
                    heads.push(head);
                }
                at = if words.get(end) == Some(&"{") { closing(words, end) } else { end };
                start = (at + 1).min(words.len() - 1);
            }
            _ => {}
        }
        at += 1;
    }
    (class.to_owned(), heads)
}

/// From the tokens before, inside and after the brackets, and the comment that describes them.
fn head(language: &str, [before, inside, after]: [&[&str]; 3], notes: &str) -> Head {
    let is_name = |word: &&str| !["function", "async", "="].contains(word);
    let name_at = before.iter().rposition(is_name).unwrap_or(0);
    let name = before.get(name_at).copied().unwrap_or_default().to_owned();
    let noted = |pattern: &str| {
        Some(Regex::new(pattern).ok()?.captures(notes)?.get(1)?.as_str().to_owned())
    };
    let mut parameters = Vec::new();
    for words in split(inside) {
        let words = words.split(|word| *word == "=").next().unwrap_or_default();
        let (name, kind) = match (language, words) {
            (_, [] | ["void"] | [.., "self"]) => continue,
            ("c" | "cpp" | "java" | "csharp", [kind @ .., name, "[", "]"]) => {
                (name, kind.join(" ") + " [ ]")
            }
            ("c" | "cpp" | "java" | "csharp", [kind @ .., name])
            | (_, ["mut", name, ":", kind @ ..] | [name, ":", kind @ ..] | [name, kind @ ..]) => {
                (name, kind.join(" "))
            }
        };
        let escaped = regex_lite::escape(name);
        let kind = Some(kind).filter(|kind| !kind.is_empty());
        let kind = kind.or_else(|| noted(&format!(r":type {escaped}: *(\S+)")));
        let kind = kind.or_else(|| noted(&format!(r"@param +\{{(.*)\}} +{escaped}\b")));
        parameters.push(((*name).to_owned(), kind.unwrap_or_default()));
    }
    // As in `func f(p, q *TreeNode)`.
    for at in (1..parameters.len()).rev().filter(|_| language == "go") {
        if parameters[at - 1].1.is_empty() {
            parameters[at - 1].1 = parameters[at].1.clone();
        }
    }
    let result = match (language, after) {
        ("c" | "cpp" | "java" | "csharp", _) => Some(before[..name_at].join(" ")),
        (_, ["-", ">", kind @ ..] | [":", kind @ ..]) | ("go" | "rust", kind) => {
            Some(kind.join(" "))
        }
        _ => noted(r":rtype: *(\S+)").or_else(|| noted(r"@returns? +\{(.*)\}")),
    };
    Head { name, parameters, result }
}

fn nesting(word: &str) -> i32 {
    i32::from(matches!(word, "(" | "[" | "{")) - i32::from(matches!(word, ")" | "]" | "}"))
}

/// Where the bracket at `open` is closed, or else the end.
fn closing(words: &[&str], open: usize) -> usize {
    let mut depth = 0;
    let closes = |&at: &usize| {
        depth += nesting(words[at]);
        depth == 0
    };
    (open..words.len()).find(closes).unwrap_or(words.len())
}

/// At the commas that are in no brackets.
fn split<'a>(words: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    let mut depth = 0;
    words.split(move |word| {
        depth += nesting(word) + i32::from(*word == "<") - i32::from(*word == ">");
        depth == 0 && *word == ","
    })
}
