#[path = "../../../tests/harness/formats.rs"]
mod cases;
mod constraints;
mod descriptions;
mod drawing;
mod formats;
mod functions;
mod learning;
mod names_and_cliques;
mod ranges;
mod reading;
mod shapes;
mod shrinking;

use super::Grammar;

/// Between them they use every type, option and kind of rule.
const GRAMMARS: &[&str] = &[
    "n: int(1, 10^18)",
    "n: int(1, 10^9), rules: oneof(\"standard\", \"signed\")\nrequire n = 5 or n >= 7",
    "n: int(1, 2e3)\nm: int(1, n + 2)\nseeds: list(m, int(-n, n))",
    "t: int(1, 50)\nrepeat t:\n  n: int(2, 200), k: int(1, n)\n  s: string(n, \"a-z\")\n  edges: tree(n)\nrequire sum(n) <= 200",
    "n: int(0, 99)\na: list(n, int(1, 60), distinct, sorted)\np: permutation(n)",
    "r, c: int(1, 30)  # the maze\ng: grid(r, c, \".#S\")\nrequire r * c <= 100 and count(g, \"S\") = 1",
    "r: int(1, 9), c: int(1, 9)\ng: grid(r, c, int(0, 9))\nrequire sum(g) <= 50",
    "n: int(1, 40), m: int(0, 300)\ne: graph(n, m, simple, connected, weights=int(1, 100))",
    "n: int(1, 10^9), m: int(0, 50)\ne: graph(n, m, simple, directed)\nf: graph(n, m)",
    "n: int(1, 50)\ne: tree(n, weights: real(0, 1, 2))\nrequire e > 0",
    "x: real(-1, 1), y: real(x, 2.5, digits=3)\nrequire abs(x) >= 1/2",
    "s: string(int(1, 10), \"01\"), t: string(len(s), \"01\")\nrequire s != t",
    "n: int(1, 20)\nwords: list(n, string(int(1, 3), \"a-c\"), distinct, sorted)",
    "n: int(2, 99), q: int(1, 50)\nrepeat q:\n  kind: oneof(1, 2), l: int(1, n), r: int(1, n)\n  require l < r",
    "t: int(1, 9)\nrepeat t:\n  q: int(0, 9)\n  repeat q:\n    k: int(1, 20)\n    a: list(k, int(1, 9))\n  require sum(k) <= 30\nrequire sum(q * q) <= 99",
    "n: int(1, 50), s: int(1, 500)\na: list(n, int(1, 20))\nk: int(min(a), max(a))\nrequire sum(a) == s",
    "n: int(1, 99)\na: list(n, int(-99, 99), distinct)\nrequire not n % 2 = 1, a[i] % 3 != 0",
    "n: int(0, 6)\na: list(2^n, int(0, 2^64 - 1))\nrest: list(int(0, 5), oneof('x', 'y'))",
    "a: int(1, 100), b: int(1, 100), c: int(1, 100)\nrequire 1 < a < b <= c and a + b + c = 100",
    "line: string(int(0, 20), \"a-c \")",
];

fn grammar(text: &str) -> Grammar {
    Grammar::parse(text).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

fn tests(grammar: &Grammar, count: u32) -> Vec<String> {
    let draw = |index| String::from_utf8(grammar.draw(1, index, count).unwrap()).unwrap();
    (0..count).map(draw).collect()
}
