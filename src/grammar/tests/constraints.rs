//! What is read from a statement.

use proptest::prelude::*;

use super::learning::range;
use crate::constraints::Constraints;
use crate::learn::{Call, Evidence, Layouts, Scalar};

#[test]
fn every_site_gives_the_same_bounds() {
    let samples = ["3 2\n2 2 1\n", "5 1\n3 7 2 6 8\n"];
    for text in [
        "1 ≤ k ≤ n ≤ 2×10^5\n1 ≤ a_i ≤ 10^9",
        "\u{feff}- 1 <= k <= n <= 200,000\r\n- 1 <= a[i] <= 1e9\r\n",
        r"Two integers $n$ and $k$ ($1 \leq k \leq n \leq 200\,000$), then $a_1, \ldots, a_n$ ($1 \le a_i \le 10^{9}$).",
        r"Integers $$$n$$$ and $$$k$$$ ($$$1 \le k \le n \le 2 \cdot 10^5$$$), and $$$a_1, a_2, \dots, a_n$$$ ($$$1 \le a_i \le 10^9$$$).",
        "Input\nThe first line contains two integers 𝑛\n and 𝑘\n (1≤𝑘≤𝑛≤2⋅105\n) — the size.\n\nThe second line contains 𝑛\n integers 𝑎1,𝑎2,…,𝑎𝑛\n (1≤𝑎𝑖≤109\n).\n\nOutput\nPrint 𝑥\n (1≤𝑥≤5\n).",
        "Two integers nn and kk (1≤k≤n≤2⋅1051≤k≤n≤2⋅105), then a1,a2,…,ana1,a2,…,an (1≤ai≤1091≤ai≤109).",
        "Constraints\n1≤k≤n≤2×10 \n5\n \n1≤a \ni\n\u{200b}\t\n ≤10 \n9\n \nAll input values are integers.",
        "1 ≤ k ≤ n ≤ 2·10⁵, 1 ≤ aᵢ ≤ 10⁹",
        "The first line has $n$ and $k$, with $n$ between $1$ and $200000$, and $1 \\le k \\le n$. Each $a_i$ is at least $1$ and at most $10^9$.\n\\section*{Scoring}\n$n \\le 10$",
    ] {
        let range = range(&samples, text).unwrap();
        let expected = "n: int(1, 2*10^5), k: int(1, n)\na: list(n, int(1, 10^9))\n";
        assert_eq!(range.likeliest().text(), expected, "{text}");
        assert!(range.are_bounds_stated && range.unmet.is_empty(), "{text}\n{:?}", range.unmet);
    }
}

#[test]
fn the_usual_sentences_are_kept() {
    let (list, cases) = (&["3\n1 5 9\n"][..], &["2\n3\nabb\n2\nba\n"][..]);
    for (samples, text, kept) in [
        (list, "1 ≤ n ≤ 9, 1 ≤ ai ≤ 99. All ai are distinct.", "int(1, 99), distinct)"),
        (list, "1 ≤ n ≤ 9\n1 ≤ a_1 < a_2 < … < a_n ≤ 99", "int(1, 99), sorted, distinct)"),
        (list, "1 ≤ n ≤ 9, |a_i| ≤ 99", "list(n, int(-99, 99))"),
        (
            cases,
            "1≤t≤104, 1≤n≤105. The sum of n over all test cases does not exceed 3⋅105.",
            "require sum(n) <= 3*10^5",
        ),
        (cases, "1≤t≤9, 1≤n≤9. A string s of lowercase Latin letters.", "string(n, \"a-z\")"),
        (&["101\n", "11\n"], "A binary string s (1≤|s|≤100).", "s: string(int(1, 100), \"01\")"),
        (&["2 3\n...\n.#.\n"], "1≤n,m≤1000, n⋅m≤104", "require n * m <= 10^4"),
        (&["3\n2 1\n2 3\n"], "2≤n≤50, 1≤u,v≤n. The edges form a tree.", "tree(n)"),
        (
            &["2\n4 1\n3 2\n"],
            r"$1 \le n \le 9$, $1 \le x \le 9$, $c \in \{1, 2, 5\}$",
            "c: oneof(1, 2, 5)",
        ),
    ] {
        let found = range(samples, text).unwrap().likeliest();
        assert!(found.text().contains(kept), "{text}\n{}", found.text());
    }
    let allowed = range(list, "1 ≤ n ≤ 9, 1 ≤ ai ≤ 99, not necessarily distinct.").unwrap();
    assert!(allowed.narrowest().validate(b"2\n4 4\n").is_ok());
}

#[test]
fn a_formula_that_the_samples_break_is_told_and_not_used() {
    let range = range(&["30\n"], "1 ≤ n ≤ 9").unwrap();
    assert_eq!((&range.unused[..], range.are_sizes_stated), (&["1 ≤ n ≤ 9".to_owned()][..], false));
}

#[test]
fn answers_words_and_constants_are_noted() {
    let read = Constraints::read(
        "Output\nPrint \"YES\", modulo $10^9 + 7$. If there are several, print any.",
    );
    assert!(read.several_answers && read.words == ["YES"] && read.constants == [1_000_000_007]);
    for text in
        ["You can output the answer in any case.", "If there are several answers, print the least."]
    {
        assert!(!Constraints::read(text).several_answers, "{text}");
    }
}

fn call(name: &str, parameters: &[(&str, Scalar, usize)]) -> Call {
    let parameters = parameters.iter().map(|&(name, scalar, depth)| (name.into(), scalar, depth));
    Call { name: name.into(), parameters: parameters.collect() }
}

#[test]
fn a_function_is_learned_from_its_types_and_constraints() {
    use Scalar::{Char, Integer, String, TreeNode};
    let function = |parameters| vec![call("f", parameters)];
    for (calls, sample, text, legal, illegal) in [
        (
            function(&[("nums", Integer, 1), ("k", Integer, 0)]),
            "[2,7,2,1]\n3\n",
            "1 <= k <= nums.length <= 104\n-109 <= nums[i] <= 109",
            "[-1000000000,5]\n1\n",
            "[1,2]\n3\n",
        ),
        (
            function(&[("s", String, 0)]),
            "\"abcabcbbaacc\"\n",
            "0 <= s.length <= 5 * 104\ns consists of lowercase English letters.",
            "\"zzaaaabbbbcccc\"\n",
            "\"aB\"\n",
        ),
        (
            function(&[("root", TreeNode, 0)]),
            "[3,9,20,null,null,15,7]\n",
            "The number of nodes in the tree is in the range [1, 104].\n-100 <= Node.val <= 100",
            "[-100,null,100]\n",
            "[]\n",
        ),
        (
            function(&[("grid", Char, 2)]),
            "[[\"1\",\"0\",\"1\"],[\"0\",\"0\",\"1\"]]\n",
            "m == grid.length\nn == grid[i].length\n1 <= m, n <= 300\ngrid[i][j] is '0' or '1'.",
            "[[\"0\",\"0\"]]\n",
            "[[\"2\",\"0\"]]\n",
        ),
        (
            function(&[("intervals", Integer, 2)]),
            "[[8,10],[1,3],[1,6],[15,15]]\n",
            "1 <= intervals.length <= 104\nintervals[i].length == 2\n0 <= starti <= endi <= 104",
            "[[0,10000]]\n",
            "[[5,4]]\n",
        ),
        (
            vec![
                call("Cache", &[("size", Integer, 0)]),
                call("put", &[("key", Integer, 0)]),
                call("get", &[("key", Integer, 0)]),
            ],
            "[\"Cache\",\"put\",\"get\"]\n[[2],[1],[1]]\n",
            "1 <= size <= 3000\n0 <= key <= 104\nAt most 2 * 105 calls will be made to get and put.",
            "[\"Cache\",\"get\",\"get\",\"put\"]\n[[3000],[10000],[0],[7]]\n",
            "[\"Cache\",\"get\",\"get\"]\n[[0],[1],[1]]\n",
        ),
    ] {
        let (inputs, constraints) = (&[sample.as_bytes()], &Constraints::read(text));
        let evidence =
            Evidence { inputs, answers: &[], constraints, is_complete: false, calls: &calls };
        let range = Layouts::of(evidence).unwrap().range(0).unwrap();
        let found = range.narrowest();
        let admits = [legal, illegal].map(|input| found.validate(input.as_bytes()).is_ok());
        assert_eq!((admits, range.are_sizes_stated), ([true, false], true), "{}", found.text());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn any_statement_gives_a_grammar_that_admits_the_samples(
        text in r"(n|k|a_i|ai|\|s\||≤|<|=|≠|0|1|105|10\^99|\^|-|\*|/|,|\(|\)|\$|\\le|é|'| |\n|sum of | at most |\.length){0,25}",
    ) {
        let samples = ["3 2\n2 -2 1\nab\n", "2 1\n3 7\nbba\n"];
        let found = range(&samples, &text).unwrap().narrowest();
        prop_assert!(samples.iter().all(|it| found.validate(it.as_bytes()).is_ok()));
    }
}
