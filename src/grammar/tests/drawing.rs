use std::collections::HashSet;

use proptest::prelude::*;

use super::{GRAMMARS, grammar, tests};

fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

proptest! {
    #[test]
    fn everything_generated_validates(text in proptest::sample::select(GRAMMARS), seed: u64) {
        let grammar = grammar(text);
        let explored = [Some(0), Some(3), Some(40), None].map(|size| grammar.explore(seed, 0, size));
        for input in explored.into_iter().chain((0..5).map(|index| grammar.draw(seed, index, 5))) {
            let input = input.unwrap();
            let fault = grammar.validate(&input).err();
            prop_assert!(fault.is_none(), "{fault:?} in\n{}", String::from_utf8_lossy(&input));
        }
    }
}

#[test]
fn the_tests_of_a_set_differ_where_they_can() {
    for text in GRAMMARS.iter().chain(&["n: int(1, 30)"]) {
        assert_eq!(tests(&grammar(text), 30).iter().collect::<HashSet<_>>().len(), 30, "{text}");
    }
    assert_eq!(tests(&grammar("n: int(1, 3)"), 10).iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn a_test_does_not_depend_on_the_order_of_asking() {
    let forwards = tests(&grammar("n: int(1, 12)"), 10);
    let other = grammar("n: int(1, 12)");
    for index in (0..10).rev() {
        assert_eq!(other.draw(1, index, 10).unwrap(), forwards[index as usize].as_bytes());
    }
}

#[test]
fn ten_tests_reach_every_bound() {
    for text in &GRAMMARS[..5] {
        let grammar = grammar(text);
        let mut coverage = grammar.coverage();
        tests(&grammar, 10).iter().for_each(|test| coverage.record(test.as_bytes()));
        assert_eq!(coverage.unreached(), [""; 0], "{text}");
    }
}

#[test]
fn where_steers_to_values_that_chance_would_never_hit() {
    let wide = grammar("n: int(1, 10^18), k: int(1, n), w: oneof(\"a\", \"b\")");
    let narrow = wide.narrow("k = 10^17 + 3 and n % 1000003 = 7 and w != \"a\"").unwrap();
    for test in tests(&narrow, 16) {
        let values = numbers(test.strip_suffix("b\n").unwrap());
        assert_eq!((values[0] % 1_000_003, values[1]), (7, 10i64.pow(17) + 3));
    }
}

#[test]
fn a_limited_sum_is_budgeted() {
    let cases = grammar(
        "t: int(1, 500)\nrepeat t:\n  n: int(1, 2000)\n  s: string(n)\nrequire sum(n) <= 2000",
    );
    let sizes =
        |test: &String| -> Vec<i64> { test.lines().skip(1).step_by(2).flat_map(numbers).collect() };
    let all: Vec<_> = tests(&cases, 16).iter().map(sizes).collect();
    assert!(all.contains(&vec![2000]));
    assert!(all.iter().any(|sizes| sizes.len() == 500 && sizes.iter().sum::<i64>() == 2000));
    assert!(all.iter().any(|sizes| sizes.len() > 9 && sizes.iter().all(|&size| size > 50)));
    for test in tests(&cases.narrow("n = 1000").unwrap(), 5) {
        assert!(matches!(sizes(&test)[..], [1000] | [1000, 1000]));
    }
}

#[test]
fn five_trees_include_a_path_a_star_and_something_between() {
    let highest_degree = |test: &String| {
        let ends = numbers(test).split_off(1);
        (1..=50).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).max().unwrap()
    };
    let degrees: Vec<_> =
        tests(&grammar("n: int(50, 50)\ne: tree(n)"), 5).iter().map(highest_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&49), "{degrees:?}");
    assert!(degrees.iter().any(|degree| (4..20).contains(degree)), "{degrees:?}");
}

#[test]
fn an_impossible_grammar_is_an_error() {
    for (text, message) in [
        ("n: int(5, 1)", "line 1, column 8: found no input in which `n` can be from 5 to 1"),
        ("n: int(1, 9)\nrequire n > 9", "line 2, column 9: found no input that satisfies `n > 9`"),
        ("a: list(5, int(1, 4), distinct)", "satisfies `list(5, int(1, 4), distinct)`"),
        ("n: int(5, 9)\ne: graph(n, 3, connected)", "satisfies `graph(n, 3, connected)`"),
        ("t: int(3, 9)\nrepeat t: n: int(2, 9)\nrequire sum(n) < 6", "satisfies `sum(n) < 6`"),
        ("n: int(1, 10^18)\nrequire n % 2 = 0 and n % 4 = 1", "found no input that satisfies"),
        ("w: list(9, string(1, \"ab\"), distinct)", "the length of `w` can be 9"),
        ("a: list(10^12, int(1, 9))", "over the limit of 25000000 items"),
        ("n: int(1, 9)\nrequire 1 > 2", "satisfies `1 > 2`"),
    ] {
        let fault =
            super::Grammar::parse(text).and_then(|grammar| grammar.draw(1, 0, 1)).unwrap_err();
        assert!(fault.to_string().contains(message), "{text}: {fault}");
    }
    let fault = grammar("n: int(1, 9)").narrow("n = 10").unwrap_err();
    assert_eq!(fault.message, "no legal input satisfies `n = 10`");
}

#[test]
fn a_limited_area_is_square_tall_and_wide() {
    let area = grammar("r, c: int(1, 400)\ng: grid(r, c, \".#\")\nrequire r * c <= 400");
    let sides: Vec<_> =
        tests(&area, 10).iter().map(|test| numbers(test.lines().next().unwrap())).collect();
    for wanted in [[20, 20], [400, 1], [1, 400]] {
        assert!(sides.contains(&wanted.to_vec()), "{sides:?}");
    }
}

/// Problems' tests are what `draw` gives, so a change here changes verdicts for their users.
#[test]
fn what_is_drawn_never_changes() {
    let all: String = GRAMMARS.iter().flat_map(|text| tests(&grammar(text), 20)).collect();
    assert_eq!(blake3::hash(all.as_bytes()).to_hex()[..32], *"e9a005bb6be6dc0abef60a86e1b71671");
}
