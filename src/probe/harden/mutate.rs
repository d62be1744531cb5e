//! Makes wrong programs from a right one, by the rows of `mistakes.yaml`.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use sprague_source::{Code, Syntax, TokenKind};

/// Stands in for each byte of a comment, a string or what `skip` matches.
const HIDDEN: &str = "\u{1}";
const REORDERED: &str = "statements out of order";

#[derive(Deserialize)]
struct Row {
    skip: String,
    mistakes: Vec<Mistake>,
}

#[derive(Deserialize)]
struct Mistake {
    kind: String,
    find: String,
    with: Vec<String>,
    /// All matches change at once.
    #[serde(default)]
    everywhere: bool,
}

/// A program with one mistake.
pub struct Mutation {
    pub text: String,
    pub diff: Diff,
}

/// The first line that a mistake changes.
#[derive(Clone, Serialize)]
pub struct Diff {
    pub kind: String,
    pub line: usize,
    pub before: String,
    pub after: String,
}

/// Kinds take turns, so that any start of the list has some of each. `None` if the language has no row.
pub fn mutations(language: &str, text: &str, seed: u64) -> Option<Vec<Mutation>> {
    let mut rows: BTreeMap<String, Row> =
        serde_yaml::from_str(include_str!("mistakes.yaml")).expect("a valid table");
    let row = rows.remove(language)?;
    let pattern = |text: &str| Regex::new(text).expect("a valid pattern");
    let code = Code::new(Syntax::named(language), text)
        .hiding(&[TokenKind::Comment, TokenKind::Text], HIDDEN.as_bytes()[0]);
    let code = pattern(&row.skip)
        .replace_all(&code, |found: &regex_lite::Captures| HIDDEN.repeat(found[0].len()))
        .into_owned();
    let mut kinds = BTreeMap::<&str, Vec<String>>::new();
    for mistake in &row.mistakes {
        let find = pattern(&mistake.find);
        for with in &mistake.with {
            let edits = find.captures_iter(&code).filter_map(|found| {
                let mut new = String::new();
                found.expand(with, &mut new);
                (!new.contains(HIDDEN)).then_some((found.get(0)?.range(), new))
            });
            let edits: Vec<_> = edits.collect();
            let together = if mistake.everywhere { edits.len().max(1) } else { 1 };
            kinds
                .entry(&mistake.kind)
                .or_default()
                .extend(edits.chunks(together).map(|edits| edited(text, edits)));
        }
    }
    kinds.insert(REORDERED, reorderings(text));
    let mut ranked = Vec::new();
    for (kind, mut texts) in kinds {
        texts.sort_by_cached_key(|text| {
            *blake3::Hasher::new()
                .update(&seed.to_le_bytes())
                .update(text.as_bytes())
                .finalize()
                .as_bytes()
        });
        ranked.extend(texts.into_iter().enumerate().map(|(rank, text)| (rank, kind, text)));
    }
    ranked.sort_by_key(|&(rank, kind, _)| (rank, kind));
    let mut seen = HashSet::new();
    ranked.retain(|(.., new)| seen.insert(blake3::hash(new.as_bytes())));
    Some(
        ranked
            .into_iter()
            .filter_map(|(_, kind, new)| {
                Some(Mutation { diff: diff(kind, text, &new)?, text: new })
            })
            .collect(),
    )
}

fn edited(text: &str, edits: &[(Range<usize>, String)]) -> String {
    let mut text = text.to_owned();
    edits.iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));
    text
}

fn diff(kind: &str, old: &str, new: &str) -> Option<Diff> {
    let (line, (before, after)) =
        (1..).zip(old.lines().zip(new.lines())).find(|(_, (before, after))| before != after)?;
    Some(Diff { kind: kind.into(), line, before: before.trim().into(), after: after.trim().into() })
}

/// The text with two neighbouring statements of a loop swapped. Indentation tells where each ends.
fn reorderings(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let indent = |at: usize| lines[at].len() - lines[at].trim_start().len();
    let starts = |at: usize, words: &[&str]| {
        words.iter().any(|word| lines[at].trim_start().starts_with(word))
    };
    let goes_on = |at: usize| starts(at, &["{", "}", ")", "else", "elif"]);
    let end = |start: usize| {
        (start + 1..lines.len())
            .find(|&at| indent(at) < indent(start) || (indent(at) == indent(start) && !goes_on(at)))
            .unwrap_or(lines.len())
    };
    let is_statement = |at: usize| {
        at < lines.len()
            && !lines[at].trim().is_empty()
            && !goes_on(at)
            && !starts(at, &["//", "#"])
    };
    let in_loop = |at: usize| {
        (0..at)
            .rfind(|&above| is_statement(above) && indent(above) < indent(at))
            .is_some_and(|above| starts(above, &["for", "while", "rep", "loop"]))
    };
    let swapped = |first: usize| {
        let second = Some(end(first))
            .filter(|&second| is_statement(second) && indent(second) == indent(first))?;
        let rest = end(second);
        let moved = lines[second..rest].concat();
        let newline = if moved.ends_with('\n') { "" } else { "\n" };
        Some(
            [
                lines[..first].concat(),
                moved,
                newline.into(),
                lines[first..second].concat(),
                lines[rest..].concat(),
            ]
            .concat(),
        )
    };
    (0..lines.len().min(2000))
        .filter(|&at| is_statement(at) && in_loop(at))
        .filter_map(swapped)
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn changed_lines(language: &str, text: &str) -> Vec<String> {
        mutations(language, text, 1)
            .unwrap()
            .into_iter()
            .map(|mutation| mutation.diff.after)
            .collect()
    }

    #[test]
    fn each_language_makes_the_usual_mistakes() {
        for (language, line, wrong) in [
            (
                "c",
                "for (int i = 0; i < n; i++) s += a[i];",
                "for (int i = 0; i <= n; i++) s += a[i];",
            ),
            ("c", "long long s = 0;", "int s = 0;"),
            ("c", "int a[100005];", "int a[100005 / 2];"),
            ("cpp", "best = max(best, run);", "best = min(best, run);"),
            ("cpp", "x = x * y % MOD;", "x = x * y;"),
            ("java", "long sum = 0;", "int sum = 0;"),
            ("java", "if (a < b) c++;", "if (1 == 0 && a < b) c++;"),
            ("rust", "let s: i64 = f::<i64>();", "let s: i32 = f::<i32>();"),
            ("rust", "for i in 0..=n {", "for i in 0..n {"),
            ("python", "d = a - b\n", "d = b - a"),
            ("python", "for x in a:\n    total = 0\n", "pass"),
        ] {
            let all = changed_lines(language, line);
            assert!(all.iter().any(|after| after == wrong), "{line}: {all:?}");
        }
    }

    #[test]
    fn comments_strings_and_templates_are_left_alone() {
        assert_eq!(
            changed_lines("cpp", "#include <a>\n// a < b\nvector<int> v; cout << \"x <= 1\";"),
            [""; 0]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(30))]

        #[test]
        fn every_mutation_differs_in_the_line_that_it_names(
            language in proptest::sample::select(&["c", "java", "rust", "python"][..]),
            text in "(for |if |[ab01 <=+%(),;é\"#\\[\\]\n]){0,40}",
        ) {
            for Mutation { text: new, diff } in mutations(language, &text, 1).unwrap() {
                prop_assert_ne!(text.lines().nth(diff.line - 1), new.lines().nth(diff.line - 1));
            }
        }
    }
}
