use proptest::prelude::*;

use super::cases::FORMATS;
use super::shrinking::{assert_shrinks_legally, shrunk};
use super::{Grammar, grammar, tests};

#[test]
fn each_format_admits_just_what_it_says() {
    for (text, legal, illegal) in FORMATS {
        grammar(text).validate(legal.as_bytes()).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
        for input in *illegal {
            assert!(grammar(text).validate(input.as_bytes()).is_err(), "{text}\nadmits\n{input}");
        }
    }
}

#[test]
fn each_format_draws_different_legal_tests() {
    for (text, ..) in FORMATS {
        let grammar = grammar(text);
        let mut drawn = tests(&grammar, 16);
        for test in &drawn {
            grammar
                .validate(test.as_bytes())
                .unwrap_or_else(|fault| panic!("{text}\n{fault}\n{test}"));
        }
        drawn.sort();
        drawn.dedup();
        assert!(drawn.len() > 12, "{text}\n{drawn:?}");
    }
}

/// The first test is the largest, also where the rules leave no value to spare.
#[test]
fn rules_do_not_keep_tests_small() {
    for (text, size) in [
        ("n: int(1, 3000)\na: list(n, int(1, 2))\nrequire a[i] != a[i+1]", "3000"),
        ("n: int(1, 3000)\na: list(n, int(1, 3999))\nrequire a[i] + 2 <= a[i+1]", "2000"),
        ("n: int(1, 3000)\na: list(n, int(1, 10^9))\nrequire a[i] > a[i+1]", "3000"),
        (
            "n: int(1, 999)\nrepeat n: l: int(1, 1998), r: int(l + 1, 1998)\nrequire r[i] < l[i+1]",
            "999",
        ),
        ("n: int(1, 3000)\np: permutation(n)\nrequire p[i] != i and p[n] = 1", "3000"),
        ("n: int(1, 9999)\nrepeat n: x, y: int(1, 50)\nrequire distinct(x, y)", "2500"),
        ("m: int(1, 1225)\nrepeat m: u, v: int(1, 50)\nrequire u < v, distinct(u, v)", "1225"),
        ("m: int(1, 5000)\ne: graph(50, m, directed, acyclic, simple)", "1225"),
        ("n: int(1, 60)\nd: grid(n, n, int(0, 10^9))\nrequire d[i][j] = d[j][i]", "60"),
    ] {
        assert_eq!(tests(&grammar(text), 1)[0].lines().next(), Some(size), "{text}");
    }
}

#[test]
fn the_largest_input_is_drawn_whatever_comes_before_its_size() {
    for (text, largest) in [
        ("k: int(1, 10^9), n: int(1, 500)\na: list(n, int(1, 9))\nrequire n * k <= 10^9", " 500"),
        ("k: int(1, 500), n: int(1, 500)\na: list(n, int(1, k), distinct)", " 500"),
        ("k: int(1, 500), n: int(1, 500)\na: list(n, int(1, 9))\nrequire n + k <= 501", " 500"),
        ("n: int(1, 500)\nrepeat n: s: string(int(1, 10))", "500"),
    ] {
        let drawn = tests(&grammar(text), 3);
        assert!(drawn.iter().any(|test| test.lines().next().unwrap().ends_with(largest)), "{text}");
    }
}

#[test]
fn a_broken_rule_is_told_with_its_index_and_place() {
    for (text, input, expected) in [
        (
            "a: list(4, int(1, 9))\nrequire a[i] != a[i+1]",
            "1 2 2 3",
            "line 1, column 5: the rule `a[i] != a[i+1]` is broken: `i` is 2",
        ),
        (
            "repeat 3: x, y: int(1, 9)\nrequire distinct(x, y)",
            "1 2\n1 2\n1 3",
            "line 2, column 3: the rule `distinct(x, y)` is broken: `x` is 1, `y` is 2",
        ),
        (
            "repeat int(1, 2): x: int(1, 9)",
            "1\n2\n3",
            "line 3, column 1: the count of the `repeat` must be at most 2, but is 3",
        ),
        (
            "repeat int(1, 2): x: int(1, 9)\n\"END\"",
            "1\n",
            "line 2, column 1: expected `END`, found the end of the input",
        ),
    ] {
        assert_eq!(grammar(text).validate(input.as_bytes()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_rule_that_cannot_be_enforced_is_refused() {
    for (rest, expected) in [
        ("require a[i] = a[j]", "every item against every other"),
        ("repeat n:\n  x: int(1, 9)\n  require a[i] != x", "every item against every other"),
        ("i: int(1, n)\nrequire a[i] != a[i+1]", "rename the value"),
        ("require a[0] = 1", "subscripts count from 1"),
        ("require a[i][j] = a[j][i]", "too many subscripts"),
        ("require n[1] = 1", "too many subscripts"),
        ("require a <= a[1]", "give each a subscript"),
        ("b: list(n, int(1, 9))\nrequire a >= max(b)", "comes later in the input"),
        ("require sum(a[i] * a[i+1]) < 9", "only one item at a time"),
        ("require distinct(n)", "needs a list"),
        ("require distinct(a) or n = 1", "a rule of its own"),
        ("k: int(1, i)", "counts nothing here"),
        ("repeat int(1, 9): x: int(1, 9)\ny: int(1, 9)", "nothing tells where this `repeat` ends"),
        ("either:\n  x: int(1, 9)", "starts with its own word"),
        ("either:\n  1\n  1, x: int(1, 9)", "two lines start with `1`"),
        ("else:\n  x: int(1, 9)", "follows no `if`"),
    ] {
        let fault =
            Grammar::parse(&format!("n: int(1, 9)\na: list(n, int(1, 9))\n{rest}")).unwrap_err();
        assert!(fault.message.contains(expected), "{rest}: {fault}");
    }
}

#[test]
fn constraints_tell_of_branches_and_subscripts() {
    let text = "repeat int(1, 9):\n  either:\n    \"add\", x: int(1, 5)\n      require x != 2\n    \"undo\"\n\"end\"\n\
        n: int(1, 9)\nif n > 1:\n  a: list(n, int(1, 9))\n  require a[i] < a[i+1], distinct(a)";
    let expected = r"- $1$ to $9$ times:
  - One of these:
    - A line with `add` and an integer $x$ ($1 \le x \le 5$).
      - $x \ne 2$.
    - A line with `undo`.
- A line with `end`.
- A line with an integer $n$ ($1 \le n \le 9$).
- If $n > 1$:
  - A line with $n$ integers $a_i$ ($1 \le a_i \le 9$).
  - $a_i < a_{i + 1}$.
  - All $a_i$ are different.
";
    assert_eq!(grammar(text).constraints(), expected);
}

#[test]
fn formats_shrink_to_the_least_that_fails() {
    let third_line = |input: &str| input.lines().count() > 2;
    for (at, bug, expected) in [
        (
            0,
            &(|input: &str| input.contains("undo\nsum")) as &dyn Fn(&str) -> bool,
            "1 2\nundo\nsum 1 1\n",
        ),
        (3, &third_line, "1 1\n1 1\n1 1\n"),
        (7, &|input| input.contains(" 3"), "4\n1 1 3\n"),
        (26, &third_line, "2\n0 0\n0 0\n"),
        (40, &|input| input.contains(")("), "2\n()()\n"),
    ] {
        for seed in 0..3 {
            assert_eq!(
                shrunk(&grammar(FORMATS[at].0), seed, Some(30), bug),
                expected,
                "seed {seed}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn every_format_draws_and_shrinks_legally((text, ..) in proptest::sample::select(FORMATS), seed: u64) {
        assert_shrinks_legally(text, seed, 6, 128);
    }

    #[test]
    fn a_mangled_format_is_refused_or_still_sound(
        (text, ..) in proptest::sample::select(FORMATS),
        at: proptest::sample::Index,
        cut in 0usize..3,
        insert in "[-+*\\[\\](),:=<\" \nijnax012]{0,2}",
    ) {
        let at = at.index(text.len());
        let text = [&text[..at], &insert, &text[(at + cut).min(text.len())..]].concat();
        if let Ok(grammar) = Grammar::parse(&text) {
            prop_assert!(grammar.constraints().starts_with("- "));
            if let Ok(input) = grammar.explore(1, 0, Some(5)) {
                prop_assert_eq!(grammar.validate(&input).err().map(|fault| fault.message), None, "{}", text);
            }
        }
    }
}
