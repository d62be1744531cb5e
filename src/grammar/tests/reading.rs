use proptest::prelude::*;

use super::{GRAMMARS, Grammar, grammar};

#[test]
fn an_illegal_input_is_told_its_place_and_rule() {
    let list = "n: int(1, 10^2)\na: list(n, int(-n, n), distinct, sorted)";
    let graph = "n: int(1, 9), m: int(0, 9)\ne: graph(n, m, simple, connected)";
    let cases = "t: int(1, 9)\nrepeat t:\n  s: string(int(1, 3), \"a-c\")\nrequire sum(|s|) <= 4";
    for (text, input, expected) in [
        (list, "101\n", "1:1 `n` must be at most 10^2 = 100, but is 101"),
        (list, "2\n1 3\n", "2:3 an item of `a` must be at most n = 2, but is 3"),
        (list, "2\n1\n", "2:2 expected 2 items in `a`, found 1"),
        (list, "1\n1 1\n", "2:3 expected the end of the line, found `1`"),
        (list, "1 \n1\n", "1:2 expected the end of the line, found an extra space"),
        (list, "1\n1\n\n7\n", "4:1 expected the end of the input, found `7`"),
        (list, "", "1:1 expected `n`, found the end of the input"),
        (list, "01\n", "1:1 `n` must be written without leading zeros, but is `01`"),
        (list, "1.0\x1b\n", "1:1 `n` must be an integer, but is `1.0\\x1b`"),
        (list, "2\n1 0\n", "2:3 `a` must be sorted, but this item is less than the last"),
        (list, "3\n0 1 1\n", "2:5 `a` must be distinct, but this item came before"),
        (graph, "2 2\n1 2\n2 1\n", "3:1 `e` must be simple, but this edge came before"),
        (graph, "2 2\n1 2\n2 2\n", "3:1 `e` must be simple, but this edge is a self-loop"),
        (graph, "4 3\n1 2\n2 3\n3 1\n", "2:1 `e` must be connected, but no path joins 1 and 4"),
        ("e: tree(3)", "1 2\n2 1\n", "2:1 `e` must be a tree, but this edge closes a cycle"),
        ("p: permutation(2)", "2 2\n", "1:3 `p` must be a permutation, but this item came before"),
        (cases, "1\nabd\n", "2:3 a letter of `s` must be in \"a-c\", but is `d`"),
        (cases, "1\naaaa\n", "2:1 the length of `s` must be at most 3, but is 4"),
        (cases, "2\naaa\nbb\n", "3:1 the rule `sum(|s|) <= 4` is broken: `sum(|s|)` is 5"),
        ("w: oneof(\"a\", \"b\")", "c\n", "1:1 `w` must be one of a, b, but is `c`"),
        ("x: real(0, 1)", "1.0000001\n", "1:1 `x` must be at most 1, but is 1.0000001"),
        ("x: real(0, 1)", "nan\n", "1:1 `x` must be a decimal number, as in 0.25, but is `nan`"),
        ("n: int(0, 9)\nrequire 6 / n > 1", "0\n", "1:1 the rule `6 / n > 1` is broken: `n` is 0"),
    ] {
        let fault = grammar(text).validate(input.as_bytes()).unwrap_err();
        assert_eq!(format!("{}:{} {}", fault.line, fault.column, fault.message), expected);
    }
}

#[test]
fn files_as_people_save_them_are_legal() {
    let grammar = grammar("n: int(0, 9)\r\n\r\ns: string(n)\r\n");
    for input in ["2\nab\n", "2\nab", "2\r\nab\r\n\r\n", "0\n\n", "0\n"] {
        grammar.validate(input.as_bytes()).unwrap();
    }
}

#[test]
fn an_empty_string_takes_no_word() {
    grammar("n: int(0, 9), s: string(n), k: int(1, 9)").validate(b"0 5\n").unwrap();
}

#[test]
fn a_faulty_grammar_is_told_its_place_and_fix() {
    let deep = format!("n: int(1, {}1{})", "(".repeat(99), ")".repeat(99));
    let long = format!("n: int(1, 1{})", "+1".repeat(999));
    for (text, expected) in [
        ("n: itn(1, 9)", "1:4 `itn` is not a type"),
        ("n m: int(1, 9)", "1:3 expected a comma between names"),
        ("n: int(1, 9)\na: list(int(1, 5), n)", "2:4 the length comes first"),
        ("n: int(1)", "1:4 `int` needs more: write it as in `int(1, 10^9)`"),
        ("n: int(1, 9", "1:12 expected `,` or `)`, found the end of the line"),
        (
            "size: int(1, 9)\na: list(sise, int(1, 9))",
            "2:9 `sise` is not a name: did you mean `size`?",
        ),
        (
            "e: graph(3, 3, conected)",
            "1:16 `graph` does not take `conected`: did you mean `connected`?",
        ),
        ("n: int(1, 9), n: int(1, 9)", "1:15 `n` is already in use"),
        ("n: int(1, 9), e: tree(n)", "1:15 `e` takes many lines"),
        ("repeat 2:\nn: int(1, 9)", "1:1 this `repeat` is empty"),
        ("n: int(1, 9)\n  k: int(1, 9)", "2:3 this line's indentation matches no block"),
        ("a: list(3, int(1, 9))\nk: int(1, a)", "2:11 `a` has no single value here"),
        ("n: int(1, 9)\nrequire n", "2:9 expected a condition"),
        ("w: oneof(\"a\")\nrequire w = \"b\"", "2:13 `w` is never \"b\""),
        ("n: int(1, 10^10^10)", "1:11 `10^10^10` is beyond the limit of 10^30"),
        ("n: int(1, 1/0)", "1:11 `1/0` cannot be computed"),
        ("# nothing", "1:1 the grammar is empty"),
        (&deep, "1:42 nesting is over the limit of 32 levels"),
        (&long, "1:505 this line is over the limit of 500 tokens"),
    ] {
        let fault = Grammar::parse(text).unwrap_err();
        let told = format!("{}:{} {}", fault.line, fault.column, fault.message);
        assert!(told.starts_with(expected), "{told}");
    }
}

#[test]
fn coverage_names_the_bounds_that_no_legal_test_reaches() {
    let grammar = grammar(GRAMMARS[1]);
    let mut coverage = grammar.coverage();
    coverage.record(b"7 signed\n");
    coverage.record(b"1000000000 standard extra\n");
    let unreached =
        ["`n` at its minimum, 5", "`n` at its maximum, 10^9", "`rules` equal to standard"];
    assert_eq!(coverage.unreached(), unreached);
}

#[test]
fn constraints_follow_the_lines_of_the_input() {
    let expected = r"- A line with an integer $t$ ($1 \le t \le 50$).
- $t$ times:
  - A line with an integer $n$ ($2 \le n \le 200$) and an integer $k$ ($1 \le k \le n$).
  - A line with a string $s$ of $n$ characters from `a-z`.
  - $n - 1$ lines, each with an edge between $u$ and $v$ ($1 \le u, v \le n$). The edges form a tree.
- $\sum n \le 200$.
";
    assert_eq!(grammar(GRAMMARS[3]).constraints(), expected);
}

proptest! {
    #[test]
    fn a_mangled_grammar_is_refused_or_still_sound(
        text in proptest::sample::select(GRAMMARS),
        at: proptest::sample::Index,
        cut in 0usize..3,
        insert in "[-+*/%^(),:=<|\"# \nnakt019.é]{0,2}",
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

    #[test]
    fn a_fault_in_any_input_is_within_it(
        text in proptest::sample::select(GRAMMARS),
        input in "[-0-3a.# \r\né]{0,30}",
    ) {
        if let Err(fault) = grammar(text).validate(input.as_bytes()) {
            let line = input.split('\n').nth(fault.line - 1).unwrap();
            prop_assert!(fault.column <= line.chars().count() + 1);
        }
    }
}
