//! Values that choose among earlier words, and graphs that are made of cliques.

use proptest::prelude::*;

use super::learning::range;
use super::shrinking::assert_shrinks_legally;
use super::{Grammar, grammar, tests};
use crate::{Insertions, Rng};

const PEOPLE: &str = "n: int(1, 9), m: int(0, 9)\nrepeat n: name: string(int(1, 2), \"ab\"), age: int(1, 9)\n\
    require distinct(name)\nrepeat m: u, v: oneof(name)\nrequire u != v";
const TOWNS: &str = "t: int(1, 3)\nrepeat t:\n  n: int(1, 20)\n  towns: list(n, string(int(1, 3)), distinct)\n  \
    roads: tree(towns, weights=int(1, 9))";
const FRIENDS: &str = "n: int(1, 40), m: int(0, 60)\ne: graph(n, m, transitive)";

fn fault(text: &str, input: &str) -> Option<String> {
    let fault = grammar(text).validate(input.as_bytes()).err()?;
    Some(format!("{}:{} {}", fault.line, fault.column, fault.message))
}

#[test]
fn a_word_must_be_among_those_of_its_own_case() {
    assert_eq!(fault(PEOPLE, "2 1\nab 3\nb 4\nb ab\n"), None);
    assert_eq!(
        fault(PEOPLE, "2 1\nab 3\nb 4\nb a\n").unwrap(),
        "4:3 `v` must be one of `name`, but is `a`"
    );
    assert!(fault(PEOPLE, "2 1\nab 3\nb 4\nb b\n").unwrap().contains("`u != v` is broken"));
    assert_eq!(fault(TOWNS, "2\n2\nx y\ny x 1\n2\nz y\nz y 1\n"), None);
    assert!(fault(TOWNS, "2\n2\nx y\ny x 1\n2\nz y\nz x 1\n").unwrap().starts_with("7:3"));
    assert!(grammar(PEOPLE).constraints().contains("a word $u$ (among the $"));
}

#[test]
fn only_distinct_earlier_words_can_be_chosen() {
    for text in [
        "s: list(3, string(2))\nu: oneof(s)",
        "s: string(2)\nu: oneof(s)",
        "repeat 3:\n  s: string(2)\n  require distinct(s)\n  u: oneof(s)",
    ] {
        let fault = Grammar::parse(text).unwrap_err();
        assert!(fault.message.contains("distinct words of an earlier list"), "{text}\n{fault}");
    }
}

#[test]
fn friends_of_friends_are_friends() {
    assert_eq!(fault(FRIENDS, "6 4\n1 2\n5 6\n3 2\n1 3\n"), None);
    assert!(fault(FRIENDS, "3 2\n1 2\n2 3\n").unwrap().starts_with("2:1 `e` must be transitive"));
    assert!(tests(&grammar(FRIENDS), 10).iter().any(|test| test.starts_with("40 60\n")));
    assert_eq!(fault("transitive: int(0, 5)\ne: graph(3, transitive)", "1\n2 2\n"), None);
    assert!(Grammar::parse("e: graph(3, 3, transitive, directed)").is_err());
}

#[test]
fn both_are_learned_from_samples() {
    let names = ["2 0\nAnn\nBob\n", "3 2\nAnn\nCy\nBob\nAnn Cy\nBob Cy\n"];
    let found = range(&names, "1 <= n <= 17, 0 <= k <= 100").unwrap();
    let admits = |input: &str| found.narrowest().validate(input.as_bytes()).is_ok();
    assert!(
        admits("4 1\nBy\nCo\nAb\nAy\nAy Co\n") && !admits("2 1\nBy\nCo\nAy Co\n"),
        "{}",
        found.narrowest().text()
    );

    let cliques = ["5 4\n3 1\n2 5\n1 4\n3 4\n", "6 7\n5 6\n2 5\n3 5\n6 3\n1 4\n3 2\n6 2\n"];
    assert!(range(&cliques, "").unwrap().narrowest().text().contains("transitive"));
    let triangle = range(&["3 3\n1 2\n2 3\n3 1\n"], "").unwrap();
    assert!(!triangle.narrowest().text().contains("transitive"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn what_is_drawn_edited_or_shrunk_is_legal(text in proptest::sample::select(&[PEOPLE, TOWNS, FRIENDS][..]), seed: u64) {
        let (grammar, mut rng) = (grammar(text), Rng::new(seed, 0));
        let given = Insertions { words: &["ab".into(), "b".into()], numbers: &[3] };
        for size in [Some(0), Some(5), None] {
            let input = grammar.explore(seed, 0, size).unwrap();
            let edits: Vec<_> = (0..20).filter_map(|_| grammar.edit(&input, given, &mut rng)).collect();
            prop_assert!(edits.iter().chain([&input]).all(|it| grammar.validate(it).is_ok()));
        }
        assert_shrinks_legally(text, seed, 6, 64);
    }
}
