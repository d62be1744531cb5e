//! Typical bugs, each planted in a right solution, with the smallest input that shows it.

use super::{EMPTY_STRETCH, LIST, STRETCH, stress_json, workspace};

#[track_caller]
fn assert_found(grammar: &str, right: &str, bug: [&str; 2], verdict: &str, smallest: &[&str]) {
    let Some(workspace) = workspace(grammar, right, bug) else { return };
    let report = stress_json(&workspace, &["p", "wrong.c", "--iterations", "5000"], 1);
    assert_eq!((&report["found"], &report["verdict"]), (&true.into(), &verdict.into()));
    assert!(smallest.contains(&report["input"].as_str().unwrap()), "{report}");
    assert_ne!(report["expected"], report["output"]);
}

#[test]
fn an_array_of_negative_numbers() {
    assert_found(LIST, STRETCH, EMPTY_STRETCH, "WA", &["1\n-1\n"]);
}

#[test]
fn an_array_whose_sum_overflows() {
    let smallest = "3\n147483648 1000000000 1000000000\n";
    assert_found(LIST, STRETCH, ["long long run", "int run"], "WA", &[smallest]);
}

#[test]
fn an_array_longer_than_its_buffer() {
    let bug = ["long long best", "if (n > 1000) abort(); long long best"];
    assert_found(LIST, STRETCH, bug, "RTE", &[&format!("1001\n{}0\n", "0 ".repeat(1000))]);
}

const SEARCH: &str = r#"
int a[100];
int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    int low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (a[middle] < x) low = middle + 1; else high = middle;
    }
    printf("%d\n", low);
}"#;
const SORTED: &str = "n: int(1, 100), x: int(1, 10^9)\na: list(n, int(1, 10^9), sorted)";

#[test]
fn a_binary_search_that_never_ends() {
    assert_found(
        SORTED,
        SEARCH,
        ["low = middle + 1", "*(volatile int *)&low = middle"],
        "TLE",
        &["1 2\n1\n"],
    );
}

#[test]
fn a_binary_search_that_passes_equal_items() {
    assert_found(SORTED, SEARCH, ["a[middle] < x", "a[middle] <= x"], "WA", &["1 1\n1\n"]);
}

/// Counts where `t` occurs in `s`.
const MATCHES: &str = r#"
char s[1001], t[1001];
int main() {
    int count = 0;
    scanf("%s %s", s, t);
    for (char *at = s; (at = strstr(at, t)); at += 1) count++;
    printf("%d\n", count);
}"#;
const STRINGS: &str = "s: string(int(1, 1000), \"a-z\")\nt: string(int(1, |s|), \"a-z\")";

#[test]
fn a_string_with_matches_that_overlap() {
    assert_found(STRINGS, MATCHES, ["at += 1", "at += strlen(t)"], "WA", &["aaa\naa\n"]);
}

#[test]
fn a_string_with_more_matches_than_a_byte_counts() {
    let smallest = format!("{}\na\n", "a".repeat(256));
    assert_found(STRINGS, MATCHES, ["int count", "unsigned char count"], "WA", &[&smallest]);
}

/// Prints the greatest distance between two vertices.
const DIAMETER: &str = r#"
int n, u[500], v[500], far, best;
void walk(int at, int from, int depth) {
    if (depth > best) best = depth, far = at;
    for (int i = 1; i < n; i++) {
        if (u[i] == at && v[i] != from) walk(v[i], at, depth + 1);
        if (v[i] == at && u[i] != from) walk(u[i], at, depth + 1);
    }
}
int main() {
    scanf("%d", &n);
    for (int i = 1; i < n; i++) scanf("%d %d", u + i, v + i);
    walk(1, 0, 0);
    walk(far, 0, 0);
    printf("%d\n", best);
}"#;
const TREE: &str = "n: int(1, 500)\nedges: tree(n)";

#[test]
fn a_tree_whose_longest_path_does_not_end_at_the_root() {
    assert_found(TREE, DIAMETER, ["walk(far, 0, 0);", ""], "WA", &["3\n1 2\n1 3\n"]);
}

#[test]
fn a_tree_whose_edges_point_upwards() {
    let right = DIAMETER.replace("walk(far, 0, 0);", "");
    assert_found(TREE, &right, ["if (v[i] == at", "if (0 && v[i] == at"], "WA", &["2\n2 1\n"]);
}

#[test]
fn a_tree_too_deep_for_its_stack() {
    let Some(workspace) = workspace(
        TREE,
        DIAMETER,
        ["if (depth > best)", "if (depth == 100) abort(); if (depth > best)"],
    ) else {
        return;
    };
    let report = stress_json(&workspace, &["p", "wrong.c"], 1);
    assert_eq!(report["verdict"], "RTE");
    assert!(report["input"].as_str().unwrap().starts_with("101\n"), "{report}");
}

/// Counts the different numbers of each case.
const DIFFERENT: &str = r#"
char seen[1001];
int main() {
    int t, n, x;
    for (scanf("%d", &t); t--;) {
        int count = 0;
        memset(seen, 0, sizeof seen);
        for (scanf("%d", &n); n--; seen[x] = 1) scanf("%d", &x), count += !seen[x];
        printf("%d\n", count);
    }
}"#;
const CASES: &str = "t: int(1, 100)\nrepeat t:\n  n: int(1, 1000)\n  a: list(n, int(1, 1000))\nrequire sum(n) <= 1000";

#[test]
fn a_case_that_sees_the_one_before() {
    assert_found(
        CASES,
        DIFFERENT,
        ["memset(seen, 0, sizeof seen);", ""],
        "WA",
        &["2\n1\n1\n1\n1\n"],
    );
}

#[test]
fn a_case_that_sees_only_the_largest_value_of_the_one_before() {
    assert_found(CASES, DIFFERENT, ["sizeof seen", "1000"], "WA", &["2\n1\n1000\n1\n1000\n"]);
}
