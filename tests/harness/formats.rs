//! Input formats that the tests of the grammar and of its exported validator share.

/// What statements say beyond plain lists and graphs: a grammar, a legal input, and illegal ones.
pub const FORMATS: &[(&str, &str, &[&str])] = &[
    (
        "n, q: int(1, 50)\nrepeat q:\n  either:\n    \"add\", i: int(1, n), x: int(1, 1000)\n    \"sum\", l, r: int(1, n)\n      require l <= r\n    \"undo\"",
        "3 3\nadd 1 9\nundo\nsum 2 3",
        &["3 1\nsum 3 2", "3 1\nundo 1", "3 1\ndel 1"],
    ),
    (
        "q: int(1, 40)\nrepeat q:\n  either:\n    1, k: int(1, 5), a: list(k, int(1, 9))\n    -1\n    \"2 all\", x: int(1, 9)",
        "3\n1 2 4 4\n-1\n2 all 3",
        &["1\n1 2 4", "1\n2 3"],
    ),
    (
        "n: int(1, 50), w: int(0, 1)\nif w = 1:\n  a: list(n, int(1, 9))\nelse:\n  s: string(n)",
        "2 1\n4 5",
        &["2 0\n4 5", "2 1\nab", "2 1"],
    ),
    ("repeat int(1, 50):\n  a, b: int(1, 99)", "1 2\n3 4", &["1 2\n3", ""]),
    (
        "repeat int(1, 300):\n  a, b: int(0, 1)\n\"0 0\"",
        "1 0\n0 0",
        &["1 1", "0 0\n1 1\n0 0", "0 0"],
    ),
    (
        "repeat int(0, 20):\n  n: int(0, 9)\n  a: list(n, int(1, 9))\n0",
        "1\n5\n0",
        &["1\n5", "0\n\n0"],
    ),
    ("repeat int(1, 50): s: string(int(1, 1), \"a#\")\n\"#\"", "a\n#", &["a"]),
    ("n: int(1, 50)\np: parents(n)", "4\n1 1 3", &["4\n1 3 3", "4\n1 1 1 1"]),
    (
        "n: int(2, 50)\np: parents(n, first=0)\nrequire p[i] <= p[i+1]",
        "4\n0 0 2",
        &["4\n0 1 0", "2\n1"],
    ),
    (
        "n: int(1, 50)\ne: tree(n, first=0)\np: permutation(n, first=0)",
        "3\n0 1\n2 1\n2 0 1",
        &["2\n1 2\n0 1", "2\n0 1\n1 2"],
    ),
    ("n: int(1, 50)\ne: tree(n, directed)", "3\n1 3\n3 2", &["3\n1 2\n3 2"]),
    (
        "n: int(1, 50), m: int(0, 80)\ne: graph(n, m, directed, acyclic)",
        "3 3\n3 1\n1 2\n3 2",
        &["3 3\n1 2\n2 3\n3 1", "1 1\n1 1"],
    ),
    (
        "n: int(1, 20), m: int(0, 200)\ne: graph(n, m, directed, acyclic, simple, reachable)",
        "3 2\n1 3\n3 2",
        &["3 2\n1 3\n2 3", "2 2\n1 2\n1 2"],
    ),
    (
        "n: int(1, 50), m: int(0, 50)\ne: graph(n, m, acyclic, first=0)",
        "4 2\n0 1\n3 2",
        &["3 3\n0 1\n1 2\n0 2", "2 2\n0 1\n1 0"],
    ),
    (
        "n: int(2, 30), m: int(1, 60)\ne: graph(n, m, ordered, connected)",
        "2 2\n1 2\n1 2",
        &["2 1\n2 1", "3 2\n1 2\n1 2"],
    ),
    ("n: int(1, 300)\na: list(n, int(1, 2))\nrequire a[i] != a[i+1]", "3\n1 2 1", &["3\n1 2 2"]),
    ("n: int(1, 300)\na: list(n, int(1, 600))\nrequire a[i] + 2 <= a[i+1]", "2\n1 3", &["2\n1 2"]),
    (
        "n: int(1, 300)\na: list(n, int(-10^9, 10^9))\nrequire a[i] >= a[i+1] and abs(a[i] - a[i+1]) <= 5",
        "2\n6 1",
        &["2\n7 1", "2\n1 2"],
    ),
    (
        "n: int(1, 99)\na: list(n, int(1, 50), sorted)\nb: list(n, int(1, 50))\nrequire a[i] < b[i]",
        "2\n1 4\n9 5",
        &["2\n1 4\n9 4", "2\n4 1\n9 9"],
    ),
    (
        "n: int(1, 99)\na: list(n, int(1, 50))\nb: list(n, int(a[i], 50))\nc: list(n, int(1, i))",
        "2\n1 4\n9 4\n1 2",
        &["1\n4\n3\n1", "1\n1\n1\n2"],
    ),
    ("n: int(1, 99)\np: permutation(n)\nrequire p[i] != i", "2\n2 1", &["3\n2 1 3", "2\n2 2"]),
    ("n: int(2, 99)\np: permutation(n)\nrequire p[n] = 1 and p[1] = n", "3\n3 2 1", &["3\n3 1 2"]),
    ("n: int(1, 99)\na: list(n, int(1, 99))\nrequire a[i] <= a[n]", "3\n1 5 5", &["3\n6 1 5"]),
    (
        "n: int(1, 99)\na: list(n, int(1, 99))\nrequire a[i] <= a[2*i] and a[i] <= a[2*i+1]",
        "3\n1 5 2",
        &["3\n2 5 1"],
    ),
    (
        "n: int(1, 99)\na: list(n, int(1, 99))\nk: int(1, 99)\nrequire a[i] <= k",
        "2\n1 5\n5",
        &["2\n1 5\n4"],
    ),
    ("n: int(1, 99)\ns: string(n)\nrequire s[i] = s[n+1-i]", "3\naba", &["3\nabb"]),
    (
        "n: int(1, 15)\nd: grid(n, n, int(0, 99))\nrequire d[i][j] = d[j][i] and d[i][i] = 0",
        "2\n0 7\n7 0",
        &["2\n0 7\n8 0", "2\n1 7\n7 0"],
    ),
    (
        "r, c: int(1, 15)\ng: grid(r, c, \".#\")\nrequire g[1][1] = \".\", g[r][c] = \".\", g[i][j] = \".\" or g[i+1][j] = \".\"",
        "2 2\n.#\n#.",
        &["1 2\n.#", "3 2\n.#\n.#\n.."],
    ),
    (
        "r, c: int(1, 15)\nk: list(r, int(0, c))\ng: grid(r, c, \".x\")\nrequire count(g[i], \"x\") <= k[i]",
        "2 2\n0 1\n..\nx.",
        &["2 2\n0 1\n.x\n.."],
    ),
    (
        "n: int(1, 60)\nrepeat n:\n  l: int(1, 120), r: int(l + 1, 120)\nrequire r[i] < l[i+1]",
        "2\n1 2\n3 9",
        &["2\n1 3\n3 9"],
    ),
    (
        "t: int(1, 9)\nrepeat t:\n  n: int(1, 9)\n  repeat n:\n    w: time(\"HH:MM\")\n    require w[i] < w[i+1]",
        "2\n1\n23:59\n2\n00:00\n00:01",
        &["1\n2\n10:00\n10:00", "1\n1\n24:00"],
    ),
    (
        "n, q: int(1, 30)\na: list(n, int(0, 1))\nrepeat q:\n  x: int(1, n)\n  require a[x] = 1",
        "2 1\n0 1\n2",
        &["2 1\n0 1\n1"],
    ),
    (
        "n: int(1, 30)\nw: list(n, string(int(1, 2), \"ab\"))\nrequire w[i] != w[i+1]",
        "3\na ab a",
        &["2\nab ab"],
    ),
    (
        "n: int(1, 100)\nrepeat n:\n  x, y: int(0, 9)\nrequire distinct(x, y)",
        "2\n1 2\n1 3",
        &["2\n1 2\n1 2"],
    ),
    (
        "m: int(1, 45)\nrepeat m:\n  u: int(1, 10), v: int(u + 1, 10)\nrequire distinct(u, v)",
        "2\n1 2\n1 3",
        &["2\n1 2\n1 2"],
    ),
    (
        "n: int(1, 50)\nrepeat n: s: string(int(1, 4)), k: int(1, 9)\nrequire distinct(s)",
        "2\nab 1\nba 1",
        &["2\nab 1\nab 2"],
    ),
    (
        "n: int(1, 25)\nx: list(n, int(1, 5))\ny: list(n, int(1, 30))\nrequire distinct(x, y)",
        "2\n1 1\n1 2",
        &["2\n1 1\n2 2"],
    ),
    (
        "r, c: int(1, 9)\ng: grid(r, c, int(1, r * c))\nrequire distinct(g)",
        "2 1\n2\n1",
        &["2 1\n1\n1"],
    ),
    ("s: string(int(1, 12), \"a-j\", distinct)", "jab", &["aba"]),
    (
        "n: int(1, 50), k: int(1, 60)\na: list(n, int(1, k), complete)",
        "3 2\n2 1 2",
        &["3 2\n2 2 2"],
    ),
    ("n: int(1, 50)\ns: brackets(2*n)", "2\n(())", &["2\n)(()", "2\n((()"]),
    ("s: brackets(int(1, 41), \"()[]\")", "([])[]", &["([)]"]),
    ("x: real(0, 100, 2, fixed)", "3.50", &["3.5", "3", "3.500"]),
    ("x: real(0, 100, shortest)", "3.5", &["3.50", "3.0"]),
    (
        "n: int(1, 40), m: int(0, 60)\ne: graph(n, m, directed, ordered, simple, reaches_last)",
        "4 2\n1 3\n3 4",
        &["4 2\n1 3\n2 4"],
    ),
    (
        "r, c: int(1, 20)\ng: grid(r, c, int(1, 400))\nrequire g[i][j] < g[i][j+1] and g[i][j] < g[i+1][j]",
        "2 2\n1 2\n2 3",
        &["2 1\n2\n2"],
    ),
    (
        "allow extra spaces\nn: int(1, 30)\n\"\"\na: list(n, int(1, 9))",
        " 2 \n\n1  2\t",
        &["2\n1 2"],
    ),
];
