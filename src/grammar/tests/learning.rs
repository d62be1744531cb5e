use proptest::prelude::*;

use super::{Grammar, grammar, tests};
use crate::constraints::Constraints;
use crate::learn::{Evidence, GrammarRange, Layouts, Unexplained};

pub fn range(inputs: &[impl AsRef<[u8]>], statement: &str) -> Result<GrammarRange, Unexplained> {
    let inputs: Vec<_> = inputs.iter().map(AsRef::as_ref).collect();
    let (constraints, is_complete) = (&Constraints::read(statement), inputs.len() >= 8);
    Layouts::of(Evidence { inputs: &inputs, answers: &[], constraints, is_complete, calls: &[] })?
        .range(0)
}

fn learned(inputs: &[impl AsRef<[u8]>], statement: &str) -> Result<String, Unexplained> {
    range(inputs, statement).map(|range| range.likeliest().text().into())
}

fn examples(truth: &Grammar, seed: u64, count: u64) -> Vec<Vec<u8>> {
    (0..count).map(|index| truth.explore(seed, index, Some(1 + index as u32)).unwrap()).collect()
}

/// What is learned from a problem's tests must agree with its grammar on inputs that were not among them.
fn assert_learned(text: &str, seed: u64) {
    let truth = grammar(text);
    let mut known = examples(&truth, seed, 40);
    known.extend(tests(&truth, 10).into_iter().map(String::into_bytes));
    let guess = range(&known, "").unwrap_or_else(|miss| panic!("{text}\n{miss:?}")).likeliest();
    let found = guess.text();
    for (drawer, reader, flaw) in [(&guess, &truth, "wide"), (&truth, &guess, "narrow")] {
        // The set reaches the bounds, which small inputs do not.
        let bounds = (0..10).map(|index| drawer.draw(!seed, index, 10).unwrap());
        for input in examples(drawer, !seed, 30).into_iter().chain(bounds) {
            if let Err(fault) = reader.validate(&input) {
                panic!("{text}\nis learned too {flaw}, as\n{found}\n{fault}");
            }
        }
    }
    assert_eq!(examples(&grammar(found), seed, 5), examples(&guess, seed, 5), "{found}");
}

#[test]
fn what_is_learned_is_neither_too_wide_nor_too_narrow() {
    for text in [
        "n: int(1, 30)\na: list(n, int(-99, 99), sorted, distinct)",
        "t: int(1, 9)\nrepeat t:\n  n: int(2, 20)\n  e: tree(n, first=0)\n  s: string(n, \"01\")",
        "t: int(1, 5)\nrepeat t:\n  n: int(1, 9), q: int(1, 9)\n  p: permutation(n)\n  repeat q: l: int(1, n), r: int(l, n)",
        "n: int(2, 20), m: int(1, 60)\ne: graph(n, m, simple, connected, weights=int(1, 9))",
        "n: int(2, 20), m: int(1, 60)\ne: graph(n, m, directed, acyclic)",
        "r, c: int(2, 20)\ng: grid(r, c, \".#S\")\nrequire count(g, \"S\") = 1",
        "n: int(2, 30)\np: parents(n)",
        "n: int(2, 30)\nrepeat n - 1: p: int(1, i), w: int(1, 99)",
        "n: int(2, 30)\np: list(n, int(0, i - 1))\nrequire i = 1 or p[i] >= 1",
        "n: int(2, 20), q: int(1, 20)\na: list(n, int(1, 99))\ne: tree(n)\nrepeat q: u, v: int(1, n)",
        "s: string(int(1, 30))\nq: int(1, 9)\nrepeat q: l: int(1, len(s)), r: int(l, len(s))",
        "repeat int(1, 9):\n  n: int(2, 9), m: int(1, 9)\n  e: graph(n, m)\n\"0 0\"",
        "n: int(1, 9)\nd: grid(n, n, int(0, 99))\nrequire d[i][j] = d[j][i] and d[i][i] = 0",
        "n, q: int(1, 30)\nrepeat q:\n  either:\n    1, v: int(1, n), x: int(-99, 99)\n    2, l: int(1, n), r: int(l, n)\n    3",
        "repeat int(1, 9):\n  n: int(1, 9)\n  repeat n: x, y: real(0, 9, 2, fixed)\n0",
        "repeat int(1, 30): a, b: int(0, 10^9)",
        "n: int(1, 20)\nrepeat n: k: int(0, 9), a: list(k, int(1, n), distinct)",
        "n: int(1, 20), w: int(0, 1)\nif w = 1: a: list(n, int(1, 99))",
        "n: int(1, 20)\ns: brackets(2 * n)",
        "t: int(1, 5)\nrepeat t:\n  n: int(2, 20)\n  e: tree(n)\n  q: int(1, 9)\n  repeat q: u, v: int(1, n)",
        "n: int(1, 25)\nrepeat n: x, y: int(0, 5)\nrequire distinct(x, y)",
    ] {
        assert_learned(text, 1);
    }
}

#[test]
fn long_inputs_have_the_layout_of_short_ones() {
    let truth =
        grammar("n, q: int(1, 10^5)\na: list(n, int(1, 9))\nrepeat q: l: int(1, n), r: int(l, n)");
    let mut inputs = vec![b"3 2\n1 5 2\n1 2\n2 3\n".to_vec(), b"1 1\n7\n1 1\n".to_vec()];
    for size in 0..2 {
        let (n, q) = (100_000 - size * 7, 100_000 - size * 3);
        let ranges: String =
            (0..q).map(|at| format!("{} {}\n", 1 + at * 7 % 500, n - at % 900)).collect();
        let text = format!("{n} {q}\n{}9\n{ranges}", "1 ".repeat(n - 1));
        inputs.push(text.into_bytes());
    }
    let found = range(&inputs, "").unwrap().narrowest();
    for input in examples(&found, 1, 20) {
        assert!(truth.validate(&input).is_ok(), "{}", found.text());
    }
}

#[test]
fn two_samples_give_a_grammar_that_stays_close_to_them() {
    let samples = ["3\n2 -1 4\n", "5\n-3 7 -2 6 -8\n"];
    assert_eq!(learned(&samples, "").unwrap(), "n: int(3, 5)\na: list(n, int(-10, 10))\n");
}

#[test]
fn the_statement_gives_names_and_bounds() {
    let statement = r"Say $x \le 3$.
## Input
Two integers $N$ and $K$ ($1 \leq K < N \le 2 \cdot 10^{5}$), then $h_1, \ldots, h_N$ ($|h_i| \le 1\,000\,000$).
## Scoring
$N \le 10$";
    let expected = "N: int(2, 2*10^5), K: int(1, N - 1)\nh: list(N, int(-10^6, 10^6))\n";
    assert_eq!(learned(&["3 2\n2 -1 4\n", "5 1\n-3 7 -2 6 -8\n"], statement).unwrap(), expected);
}

#[test]
fn chance_is_not_taken_for_a_rule() {
    let found = learned(&["2\n5 900\n", "3\n17 400 650\n", "1\n33\n"], "").unwrap();
    assert!(!found.contains("sorted") && !found.contains("distinct"), "{found}");
}

#[test]
fn the_line_that_fits_nothing_is_named() {
    let mut inputs: Vec<_> =
        (1..=12).map(|n| format!("{n}\n{}\n", vec!["77"; n].join(" "))).collect();
    inputs[6] = "7\n77 77 77\n".into();
    let miss = learned(&inputs, "").unwrap_err();
    assert_eq!((miss.input, miss.line), (6, 2));
    assert!(miss.reason.contains("should have 7 words, but it has 3"), "{miss:?}");
    assert_eq!(learned(&["1\nnaïve\n"], "").unwrap_err().line, 2);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(30))]

    #[test]
    fn a_list_is_learned_with_just_its_bounds_and_options(
        most in 10..40,
        low in proptest::sample::select(&[-1000, 0, 1][..]),
        high in proptest::sample::select(&[100, 5000, 1_000_000][..]),
        options in "(, sorted)?(, distinct)?",
        seed: u64,
    ) {
        assert_learned(&format!("n: int(1, {most})\na: list(n, int({low}, {high}){options})"), seed);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn any_text_gives_a_grammar_that_draws_or_has_a_line_at_fault(inputs in proptest::collection::vec("[-0-3a.\" \r\n]{0,20}", 1..5), statement in "[$nx<=_{}^1 \\\\,|]{0,30}") {
        match learned(&inputs, &statement) {
            Ok(found) => {
                let guess = grammar(&found);
                prop_assert!(tests(&guess, 3).iter().all(|test| guess.validate(test.as_bytes()).is_ok()), "{}", found);
            }
            Err(miss) => prop_assert!(miss.line <= inputs[miss.input].split('\n').count() + 1),
        }
    }
}

#[test]
fn one_sample_still_gives_many_inputs() {
    assert_eq!(learned(&["41\n"], "").unwrap(), "x: int(1, 41)\n");
}
