//! What is learned from a few samples.

use super::learning::range;
use super::{Grammar, grammar};
use crate::learn::GrammarRange;

fn draws(grammar: &Grammar) -> Vec<Vec<u8>> {
    (0..60).map(|index| grammar.explore(1, index, Some(2 + index as u32 % 9)).unwrap()).collect()
}

fn needed(range: &GrammarRange, input: &str) -> Option<String> {
    range.narrowest().validate(input.as_bytes()).err()?;
    let found = range.widenings().into_iter().find(|it| it.1.validate(input.as_bytes()).is_ok());
    Some(found.map_or("more than one".into(), |it| it.0.assumes))
}

#[test]
fn the_narrowest_draws_many_inputs_and_only_legal_ones() {
    let cases: [(&[&str], &str); 7] = [
        (
            &["3\n1 C\n9 D\n1 D\n", "4\n13 C\n2 H\n2 C\n5 S\n"],
            "n: int(1, 52)\nrepeat n: r: int(1, 13), s: oneof('C', 'D', 'H', 'S')\nrequire distinct(r, s)",
        ),
        (
            &["4 4\n1 2\n3 2\n3 4\n1 3\n", "5 6\n2 1\n2 3\n5 3\n4 5\n1 4\n2 4\n"],
            "n, m: int(2, 9)\ne: graph(n, m, simple, connected)",
        ),
        (
            &["3 4\nS...\n.##.\n...E\n", "2 3\n..S\nE#.\n"],
            "r, c: int(2, 9)\ng: grid(r, c, '.#SE')\nrequire count(g, 'S') = 1 and count(g, 'E') = 1",
        ),
        (
            &["4\n2 5 11 30\n", "3\n1 7 8\n"],
            "n: int(1, 9)\na: list(n, int(1, 99), sorted, distinct)",
        ),
        (&["(()())\n", "()(())()()()\n"], "s: brackets(int(2, 20))"),
        (&["4\n2 4 1 3\n", "5\n5 3 1 2 4\n"], "n: int(1, 9)\np: permutation(n)"),
        (
            &[
                "2\n5\n1 2\n3 4\n5 3\n3 2\n3\n3 4\n5 1\n4 4\n3\n1 2\n1 3\n3\n1 1\n2 3\n3 1\n",
                "1\n4\n4 1\n1 2\n2 3\n2\n1 2\n3 3\n",
            ],
            "t: int(1, 9)\nrepeat t:\n  n: int(2, 9)\n  e: tree(n)\n  q: int(1, 9)\n  repeat q: u, v: int(1, n)",
        ),
    ];
    for (samples, truth) in cases {
        let narrowest = range(samples, "").unwrap().narrowest();
        let (text, mut drawn) = (narrowest.text(), draws(&narrowest));
        for input in &drawn {
            assert!(
                grammar(truth).validate(input).is_ok(),
                "{truth}\nis learned too wide:\n{text}"
            );
        }
        assert!(samples.iter().all(|it| narrowest.validate(it.as_bytes()).is_ok()), "{text}");
        drawn.sort();
        drawn.dedup();
        assert!(drawn.len() >= 15, "{truth}\nis learned too narrow:\n{text}");
    }
}

#[test]
fn each_widening_is_one_assumption() {
    let range = range(&["3\n11 20 13\n", "5\n17 12 14 19 11\n"], "").unwrap();
    for (input, assumes) in [
        ("4\n20 11 12 13\n", None),
        ("3\n12 12 13\n", Some("a value of a may repeat")),
        ("1\n12\n", Some("n may be as small as 1")),
        ("6\n11 12 13 14 15 16\n", Some("n may reach 100")),
        ("3\n11 12 1000000000\n", Some("values may reach 10^9")),
        ("3\n11 12 0\n", Some("values may be 0")),
        ("3\n0 0 0\n", Some("more than one")),
    ] {
        assert_eq!(needed(&range, input).as_deref(), assumes, "{input}");
    }
    assert_eq!(range.scalable().largest_size(), Some(100_000));
}

#[test]
fn a_widening_is_confirmed_or_denied() {
    let open = range(&["3\n1 5 9\n", "4\n2 3 7 8\n"], "1 <= n <= 50\n1 <= a_i <= 99").unwrap();
    let (repeats, unsorted) = ("2\n4 4\n", "2\n5 4\n");
    let (mut confirmed, mut denied) = (open.clone(), open.clone());
    confirmed.confirm("repeat-2");
    assert_eq!(needed(&confirmed, repeats), None);
    assert!(needed(&confirmed, unsorted).is_some());
    denied.deny("repeat-2");
    assert_eq!(needed(&denied, repeats).unwrap(), "more than one");
    assert!(
        denied.likeliest().text().contains("distinct")
            && !open.likeliest().text().contains("distinct")
    );
}

#[test]
fn the_statement_tells_which_number_counts_what() {
    let statement = r"The first line has $n$, $m$ and $k$ ($1 \le n, m, k \le 50$).
Each of the next $m$ lines has $a$ and $b$ ($1 \le a, b \le n$).
Each of the next $k$ lines has $v$ and $w$ ($1 \le v \le n$, $1 \le w \le 1000$).";
    let narrowest = range(&["10 1 1\n1 2\n1 3\n"], statement).unwrap().narrowest();
    assert!(
        narrowest.validate(b"9 2 3\n1 2\n2 9\n1 500\n4 7\n5 1000\n").is_ok(),
        "{}",
        narrowest.text()
    );
}

#[test]
fn a_size_is_stated_only_if_every_size_is() {
    let samples = ["3 2\n1 5 5\n1 2\n2 3\n", "4 1\n2 3 7 1\n2 2\n"];
    assert!(!range(&samples, "1 <= n <= 50").unwrap().are_sizes_stated);
    assert!(range(&samples, "1 <= n, q <= 50").unwrap().are_sizes_stated);
    // A set of positions is no larger than what they are in.
    let sets = ["6 4\n2 1 6\n3 5 2 4\n1 3\n4 6 3 1 2\n"];
    let section = "The first line has n and q (1 <= n, q <= 50). Each of the next q lines has k, \
        and then k integers a_i (1 <= a_i <= n).";
    let subsets = |rule| range(&sets, &format!("{section} {rule}")).unwrap();
    assert!(subsets("The a_i are distinct.").are_sizes_stated);
    assert!(!subsets("").are_sizes_stated);
    let long = "6 20\n".to_owned() + &"5 3 1 6 2 4\n4 5 2 6 1\n".repeat(10);
    assert!(!range(&[&long], section).unwrap().are_sizes_stated);
    let signed = section.replace("(1 <= a_i", "(-9 <= a_i") + " The a_i are distinct.";
    let widest = range(&sets, &signed).unwrap().scalable();
    assert!(widest.text().contains("n + 10"), "{}", widest.text());
    // So many cannot differ, whatever the samples do.
    let crowded = range(&["3\n9 1 4\n"], "1 <= n <= 10^5\n1 <= a_i <= 9").unwrap();
    assert!(crowded.are_sizes_stated && needed(&crowded, "2\n4 4\n").is_none());
}

#[test]
fn a_promise_that_no_rule_keeps_is_told() {
    let statement = "1 <= n <= 9. It is guaranteed that all a_i are distinct. It is guaranteed that an answer exists.";
    let range = range(&["3\n9 1 4\n"], statement).unwrap();
    assert_eq!(range.unmet, ["It is guaranteed that an answer exists"]);
}
