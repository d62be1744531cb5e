//! Adds to a spec's text at a place that the YAML scanner gives, and leaves every other byte as it was.
//!
//! The scanner is libyaml's, as in the reader of specs: a stricter one would refuse specs that load.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use libyaml_safer::{ScalarStyle, Scanner, Token, TokenData as T};
use regex_lite::{Captures, Regex};
use serde_json::Value;
use sprague_base::diagnostic::Document;
use sprague_base::output;
use sprague_base::text::{SavedAs, decode};
use sprague_problem::{Problem, format};

/// A spec as it was saved.
pub struct SpecText {
    text: String,
    mark: SavedAs,
}

impl SpecText {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = Document::bytes(path)?;
        Ok(Self { text: decode(&bytes).text.into_owned(), mark: SavedAs::of(&bytes) })
    }

    /// Adds a test with these keys after the last one.
    pub fn add_test(&mut self, fields: &[(&str, String)]) -> Result<()> {
        let edit = Layout::of(&self.text)?.test(fields)?;
        self.text.replace_range(edit.range, &edit.text);
        Ok(())
    }

    /// Adds `input`, which the spec must not have.
    pub fn add_grammar(&mut self, grammar: &str) -> Result<()> {
        let edit = Layout::of(&self.text)?.grammar(grammar)?;
        self.text.replace_range(edit.range, &edit.text);
        Ok(())
    }

    /// Replaces the spec, if the reader of specs takes this text and `verify` agrees with it.
    pub fn save<V>(&self, path: &Path, verify: impl FnOnce(Problem) -> Result<V>) -> Result<V> {
        let read = format::native::parse(Document::new(path, &self.text));
        let context = || format!("cannot add to {}, which is left as it was", path.display());
        let verified = read.and_then(verify).with_context(context)?;
        output::write(path, &self.mark.encode(&self.text)).map(|()| verified)
    }
}

struct Edit {
    range: Range<usize>,
    text: String,
}

/// A spec's tokens. Each `usize` that is not called an offset is a position among them.
struct Layout<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// The keys of the outermost mapping, and its end.
    keys: Vec<usize>,
    end: usize,
    /// That mapping is in braces, as in JSON.
    is_flow: bool,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str) -> Result<Self> {
        ensure!(
            !text.replace("\r\n", "").contains('\r'),
            "a line of the spec ends in CR alone: save it with LF or CRLF"
        );
        // The scanner panics at a tag before a comma, and expects a line end after a block of text.
        let tag = Regex::new(r"![^\s,\[\]{}\x22']*,").expect("a valid pattern");
        let untagged = tag.replace_all(text, |tag: &Captures| tag[0].replace('!', "_"));
        let (ended, mut scanner) = (format!("{untagged}\n"), Scanner::new());
        scanner.set_input(ended.as_bytes());
        let tokens: Vec<Token> = scanner.collect::<Result<_, _>>()?;
        let (mut depth, mut keys) = (0, Vec::new());
        for (at, Token { data: kind, .. }) in tokens.iter().enumerate() {
            match kind {
                T::Key if depth == 1 => keys.push(at),
                T::BlockMappingStart | T::BlockSequenceStart => depth += 1,
                T::FlowMappingStart | T::FlowSequenceStart => depth += 1,
                T::BlockEnd | T::FlowMappingEnd if depth == 1 && !keys.is_empty() => {
                    let is_flow = *kind == T::FlowMappingEnd;
                    return Ok(Self { text, tokens, keys, end: at, is_flow });
                }
                T::BlockEnd | T::FlowMappingEnd | T::FlowSequenceEnd => depth -= 1,
                _ => {}
            }
        }
        bail!("the spec has no keys")
    }

    fn test(&self, fields: &[(&str, String)]) -> Result<Edit> {
        let field = |(key, value): &(&str, String)| match *key {
            _ if self.is_flow => format!("\"{key}\": {}", Value::from(&**value)),
            // These are ours, and need no quotes.
            "name" | "files" => format!("{key}: {value}"),
            _ => format!("{key}: {}", Value::from(&**value)),
        };
        let entry = format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(", "));
        let Some(value) = self.value_of("tests") else {
            return Ok(match self.is_flow {
                true => self.in_brackets(self.end, &format!("\"tests\": [{entry}]")),
                false => self.lines(
                    self.after_content(self.end),
                    self.keys[0],
                    &format!("tests:\n  - {entry}"),
                ),
            });
        };
        let is_content = |&at: &usize| {
            !matches!(self.kind(at), T::Anchor { .. } | T::Tag { .. } | T::BlockSequenceStart)
        };
        let first = value.clone().find(is_content);
        let close = value.clone().rfind(|&at| *self.kind(at) == T::FlowSequenceEnd);
        Ok(match (first.map(|at| (at, self.kind(at))), close) {
            (Some((_, T::FlowSequenceStart)), Some(close)) => self.in_brackets(close, &entry),
            (Some((dash, T::BlockEntry)), _) => {
                self.lines(self.after_content(value.end), dash, &format!("- {entry}"))
            }
            // `~` or `null`.
            (Some((at, T::Scalar { .. })), _) => {
                Edit { range: self.span(at), text: format!("[{entry}]") }
            }
            (None, _) if !self.is_flow => {
                self.lines(self.after_content(value.end), self.keys[0], &format!("  - {entry}"))
            }
            _ => bail!("the spec's `tests` is not a list of its own: add this to it:\n  - {entry}"),
        })
    }

    fn grammar(&self, grammar: &str) -> Result<Edit> {
        ensure!(self.key("input").is_none(), "the spec has an `input`: remove it");
        if self.is_flow {
            return Ok(self.in_brackets(self.end, &format!("\"input\": {}", Value::from(grammar))));
        }
        let next = ["samples", "tests"].into_iter().filter_map(|name| self.key(name)).min();
        let block: String = grammar.lines().map(|line| format!("\n  {line}")).collect();
        let offset = self.line_offset(next.unwrap_or(self.end));
        Ok(self.lines(offset, self.keys[0], &format!("input: |{block}")))
    }

    fn kind(&self, at: usize) -> &T {
        &self.tokens[at].data
    }

    fn key(&self, name: &str) -> Option<usize> {
        let is_named =
            |&at: &usize| matches!(self.kind(at + 1), T::Scalar { value, .. } if value == name);
        self.keys.iter().copied().find(is_named)
    }

    /// The tokens after the key's colon, up to the next key.
    fn value_of(&self, name: &str) -> Option<Range<usize>> {
        let key = self.key(name)?;
        Some(key + 3..self.keys.iter().copied().find(|&at| at > key).unwrap_or(self.end))
    }

    fn span(&self, at: usize) -> Range<usize> {
        let Token { start_mark, end_mark, .. } = &self.tokens[at];
        let [start, end] = [start_mark, end_mark].map(|it| self.text.len().min(it.index as usize));
        start..end
    }

    /// The offset of the token's line, or of the text's end if the token is there.
    fn line_offset(&self, at: usize) -> usize {
        match self.span(at).start {
            end if end == self.text.len() => end,
            start => self.text[..start].rfind('\n').map_or(0, |newline| newline + 1),
        }
    }

    /// How many spaces start the token's line.
    fn indent(&self, at: usize) -> usize {
        self.text[self.line_offset(at)..].bytes().take_while(|&byte| byte == b' ').count()
    }

    /// The offset of the line after the value that `next` follows, and after its indented comments.
    fn after_content(&self, next: usize) -> usize {
        let last = (0..next).rfind(|&at| *self.kind(at) != T::BlockEnd).unwrap_or(0);
        let end = self.span(last).end;
        // Blank lines are part of a block that starts with `|+`.
        if matches!(self.kind(last), T::Scalar { value, style: ScalarStyle::Literal | ScalarStyle::Folded } if value.ends_with("\n\n"))
        {
            return end;
        }
        let end = self.text[..end].trim_end_matches(['\r', '\n']).len();
        let mut rest =
            self.text.get(end..self.line_offset(next)).unwrap_or_default().split_inclusive('\n');
        let margin = " ".repeat(self.indent(self.keys[0]) + 1);
        let own = rest.next().map_or(0, str::len);
        end + own + rest.take_while(|line| line.starts_with(&margin)).map(str::len).sum::<usize>()
    }

    /// Adds a last item to the list or mapping that `close` ends.
    fn in_brackets(&self, close: usize, item: &str) -> Edit {
        let comma = match self.kind(close - 1) {
            T::FlowSequenceStart => "",
            T::FlowEntry => " ",
            _ => ", ",
        };
        let offset = self.span(close - 1).end;
        Edit { range: offset..offset, text: format!("{comma}{item}") }
    }

    /// Adds `lines`, indented as the line of `like` is.
    fn lines(&self, offset: usize, like: usize, lines: &str) -> Edit {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let opening = if self.text[..offset].ends_with('\n') { "" } else { newline };
        let indent = " ".repeat(self.indent(like));
        let lines: String = lines.lines().map(|line| format!("{indent}{line}{newline}")).collect();
        Edit { range: offset..offset, text: format!("{opening}{lines}") }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    fn edited(text: &str, edit: impl FnOnce(&mut SpecText) -> Result<()>) -> String {
        let mut spec = SpecText { text: text.into(), mark: SavedAs::of(b"") };
        edit(&mut spec).unwrap();
        spec.text
    }

    fn with_test(text: &str) -> String {
        edited(text, |spec| spec.add_test(&[("input", "7".into())]))
    }

    #[test]
    fn a_test_follows_the_last_and_comments_stay_with_what_they_describe() {
        // Each `@` is what the edit adds, with the entry for `%`.
        for (text, added) in [
            ("tests:\n  - input: |   # typed\n      1\n      #\n@\n# Last words.\n", "  - %\n"),
            ("tests:\n- {random: 1}\n@# Limits.\nlimits: {time: 1s}\n", "- %\n"),
            ("tests: [ {random: 1}@ ]  # [sic]\n", ", %"),
            ("tests:\n- input: |\n    1@", "\n- %\n"),
            ("tests: [@]\n", "%"),
            ("tags: [!a, b]\ntests: [@]\n", "%"),
            ("tests:\n@", "  - %\n"),
            ("tests_too: 1\n@...\n", "tests:\n  - %\n"),
            ("limits: {time: 1s}@", "\ntests:\n  - %\n"),
        ] {
            let expected = text.replace('@', &added.replace('%', r#"{input: "7"}"#));
            assert_eq!(with_test(&text.replace('@', "")), expected);
        }
        let json = "{\n\t\"title\": \"é\",\n\t\"tests\": [\n\t\t{\"input\": \"1.50\"}@\n\t]\n}";
        assert_eq!(with_test(&json.replace('@', "")), json.replace('@', r#", {"input": "7"}"#));
    }

    #[test]
    fn lines_that_end_in_cr_alone_are_named() {
        let refusal = Layout::of("tests:\r- input: 1\rtitle: T\r").err().unwrap();
        assert!(refusal.to_string().contains("CR alone"));
    }

    const OTHER_KEYS: &[&str] = &[
        "",
        "@: T # tests: []\n",
        "@: |\n  tests:\n  - длинная строка, в которой байтов больше, чем букв\n  # ]\n",
        "@: |+\n  kept\n\n\n",
        "@: \"..\n#.\"\n",
        "@: {tests: [1], b: [c: d]}\n\n# Note.\n",
        "@:\n  tests:\n  - 1\n",
    ];
    const TESTS: &[&str] = &[
        "",
        "tests: ~ # none\n",
        "tests:\n",
        "'tests': &all\n    -\n      input: 1\n\n    # More.\n",
        "tests:\n- input: |+\n    1\n\n",
        "tests: [{input: é}, # one\n  ]\n",
        "tests: [input: 1 # one\n  ]\n",
        "tests:\n  [{args: [a, b]}]\n",
        "tests: [\n  {input: 1}\n]\n",
    ];

    proptest! {
        #[test]
        fn an_edit_changes_one_key_however_the_spec_is_written(
            [before, after] in [select(OTHER_KEYS), select(OTHER_KEYS)],
            tests in select(TESTS),
            start in select(&["", "--- # A spec.\n"][..]),
            indent in select(&["", "  "][..]),
            newline in select(&["\n", "\r\n"][..]),
        ) {
            let (before, after) = (before.replace('@', "before"), after.replace('@', "after"));
            let keys = format!("title: T\n{before}{tests}{after}");
            let keys: String = keys.lines().map(|line| format!("{indent}{line}\n")).collect();
            let text = format!("{start}{keys}").replace('\n', newline);
            let read = |text: &str| sprague_base::yaml::parse::<Value>(&Document::new("", text)).unwrap();

            let mut expected = read(&text);
            let mut all = expected["tests"].as_array().cloned().unwrap_or_default();
            all.push(serde_json::json!({"input": "7"}));
            expected["tests"] = all.into();
            let text = with_test(&text);
            prop_assert_eq!(&read(&text), &expected);

            expected["input"] = "# Learned.\nn: int(1, 2)\n".into();
            let text = edited(&text, |spec| spec.add_grammar("# Learned.\nn: int(1, 2)\n"));
            prop_assert_eq!(read(&text), expected);
            prop_assert_eq!(text.matches('\n').count(), text.matches(newline).count());
        }
    }
}
