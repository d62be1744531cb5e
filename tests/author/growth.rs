//! `growth`. The solutions spin on their own CPU clock, so the machine's speed plays no part.

use crate::harness::{Workspace, have};

fn spinning(microseconds: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\nint main() {{ double n; scanf(\"%lf\", &n); while (clock() < {microseconds}) {{}} }}"
    )
}

#[test]
fn laws_are_told_apart_with_no_reference() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace
        .write("p/spec.yaml", "title: T\ninput: 'n: int(1, 10^6)'\ntests: [{input: 1, output: 1}]");
    workspace.write("linear.c", spinning("n / 20")).write("square.c", spinning("n * n / 400"));
    let linear = workspace.run(&["growth", "p", "linear.c", "--format", "json"]).exits(0).json();
    assert_eq!(
        (linear["time_exponent"].as_f64().unwrap().round(), &linear["measured"]),
        (1.0, &true.into()),
        "{linear}"
    );
    workspace
        .run(&["growth", "p", "square.c", "--plot", "plot.svg"])
        .exits(1)
        .says("about n², about ")
        .says(" minutes at n = 10^6, limit 2 s");
    assert!(workspace.read("plot.svg").contains("about n²"));
}

#[test]
fn a_time_limit_points_to_it() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("p/1.in", "1\n").write("p/1.ans", "").write("slow.c", spinning("1e9"));
    workspace
        .run(&["judge", "p", "slow.c", "--time-limit", "100ms"])
        .exits(1)
        .says("sprague growth p slow.c");
}

#[test]
fn a_crash_a_cliff_or_many_cases_do_not_fit() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("p/1.in", "1\n").write("p/1.ans", "");
    workspace
        .write("crash.c", spinning("n / 20 + (n > 2e5 ? *(volatile int *) 0 : 0)"))
        .write("cliff.c", spinning("(n > 2e5 ? 1e9 : n / 10)"));
    workspace
        .run(&["growth", "p", "crash.c", "--input", "n: int(1, 10^6)"])
        .exits(1)
        .says("gets RTE");
    workspace
        .run(&["growth", "p", "cliff.c", "--input", "n: int(1, 10^6)"])
        .exits(1)
        .says("does not fit");
    let each_case = "#include <stdio.h>\n#include <time.h>\nint main() { long n, sum = 0; scanf(\"%*d\"); while (scanf(\"%ld %*s\", &n) > 0) sum += n; while (clock() < sum * 5) {} }";
    workspace.write("cases.c", each_case);
    let cases = "t: int(1, 1000)\nrepeat t:\n  n: int(1, 2000)\n  s: string(n)";
    let growth = |grammar: &str| {
        workspace.run(&["growth", "p", "cases.c", "--for", "100ms", "--input", grammar])
    };
    growth(cases).exits(1).says("in 1000 cases");
    growth(&format!("{cases}\nrequire sum(n) <= 2000")).exits(0);
}

#[test]
fn a_guess_neither_blames_nor_clears() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write(
        "p/spec.yaml",
        "title: T\nsamples: [{input: 4, output: ''}, {input: 6, output: ''}]",
    );
    workspace
        .write("quick.c", spinning("0"))
        .write("crash.c", spinning("(n > 6 ? *(volatile int *) 0 : 0)"));
    let growth =
        |args: &[&str]| workspace.run(&[&["growth", "p", "--for", "100ms"], args].concat());
    assert!(growth(&["quick.c", "--format", "json"]).exits(1).json()["fits"].is_null());
    growth(&["quick.c"]).exits(1).says("undecided").says("--constraints");
    growth(&["crash.c"]).exits(1).says("undecided");
    let limits = ["--constraints", "1 <= n <= 10^6"];
    growth(&[&["quick.c"][..], &limits].concat()).exits(0);
    growth(&[&["crash.c"][..], &limits].concat()).exits(1).says("crashed on a guessed input");
    growth(&["quick.c", "--input", "n: int(1, 9)", "--constraints", "n <= 9"])
        .exits(2)
        .says("leave out");

    // Tests that were drawn from the guess do not confirm it.
    let saved: Vec<_> =
        (7..20).map(|n| format!("{{name: harden-{n}, input: {n}, output: ''}}")).collect();
    let spec = format!("{}\ntests: [{}]", workspace.read("p/spec.yaml"), saved.join(", "));
    workspace.write("p/spec.yaml", spec);
    growth(&["quick.c"]).exits(1).says("undecided");
}

#[test]
fn a_sudden_slow_run_on_a_guessed_input_blames_only_if_it_ends() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let spec = "title: T\nlimits: {time: 500ms}\nsamples: [{input: 4, output: ''}]";
    workspace.write("p/spec.yaml", spec);
    for (microseconds, verdict) in [("1e6", "does not fit"), ("1e9", "may loop for ever")] {
        workspace.write("s.c", spinning(&format!("(n < 1e6 ? 0 : {microseconds})")));
        let args = ["growth", "p", "s.c", "--constraints", "1 <= n <= 10^6"];
        workspace.run(&args).exits(1).says(verdict);
    }

    // The time of large inputs foretells nothing of a small one.
    workspace.write("p/spec.yaml", spec.replace("input: 4", "input: \"4\\n7 1 9 1\""));
    workspace.write("s.c", spinning("(n == 5 ? 1e9 : n * 160)"));
    let limits = "1 <= n <= 1000, 1 <= a_i <= 10^9";
    let args = ["growth", "p", "s.c", "--for", "300ms", "--constraints", limits];
    workspace.run(&args).exits(1).says("may loop for ever").says("n = 5");
}

/// Each of these is quick on random input. Gives the slowest shape, once that has been saved as a
/// test which the solution fails.
fn slowest_shape(grammar: &str, sample: &str, file: &str, source: &str) -> String {
    let workspace = Workspace::new();
    let spec = serde_json::json!({
        "title": "T", "input": grammar, "limits": {"time": "500ms"},
        "reference": "none.c", "tests": [{"input": sample}],
    });
    workspace.write("p/spec.yaml", spec.to_string());
    workspace.write("p/none.c", "int main() {}").write(file, source);
    workspace.run(&["judge", "p", file]).exits(0);
    let args = ["growth", "p", file, "--for", "1m", "--save", "--format", "json"];
    let report = workspace.run(&args).exits(1).json();
    assert_eq!(report["fits"], false, "{report}");
    workspace.run(&["judge", "p", file]).exits(1).says(report["saved"].as_str().unwrap());
    report["shape"].as_str().unwrap().into()
}

#[test]
fn keys_collide_in_each_hash_table() {
    let cpp = "#include <cstdio>\n#include <unordered_set>\nint main() { std::unordered_set<long> s; for (long x; scanf(\"%ld\", &x) > 0;) s.insert(x); }";
    let list = "a: list(int(1, 10^5), int(0, 10^12))";
    for (tool, file, source, table) in [
        ("g++", "set.cpp", cpp, "unordered_set"),
        ("python3", "dict.py", "dict.fromkeys(map(int, input().split()))", "dict"),
        ("python3", "set.py", "set(map(int, input().split()))", "set"),
    ] {
        if have("gcc") && have(tool) {
            let shape = slowest_shape(list, "1 2", file, source);
            assert!(shape.contains("collide") && shape.ends_with(table), "{shape}");
        }
    }
}

#[test]
fn a_tree_becomes_a_path_and_a_string_repeats_itself() {
    if !have("gcc") {
        return;
    }
    let walk = "#include <stdio.h>\nvolatile int up[200001];\n\
        int main() { int n; scanf(\"%d\", &n); for (int v = 2; v <= n; v++) { scanf(\"%d\", (int *) up + v); for (int u = v; u;) u = up[u]; } }";
    let shape = slowest_shape("n: int(2, 200000)\np: parents(n)", "2\n1", "walk.c", walk);
    assert!(shape.contains("path") || shape.contains("deep"), "{shape}");
    let search = "#include <stdio.h>\nvolatile char s[200001], t[200001];\n\
        int main() { scanf(\"%s %s\", (char *) s, (char *) t); for (int i = 0; s[i]; i++) for (int j = 0; t[j] && s[i + j] == t[j];) j++; }";
    let strings = "s: string(int(1, 200000), \"ab\")\nt: string(int(1, 200000), \"ab\")";
    assert_ne!(slowest_shape(strings, "ab\nb", "search.c", search), "random values");
}

#[test]
fn a_union_find_grows_a_long_chain() {
    if !have("gcc") {
        return;
    }
    let joins = "#include <stdio.h>\n#include <time.h>\nint up[2001], steps;\nint find(int v) { for (; up[v]; steps++) v = up[v]; return v; }\n\
        int main() { scanf(\"%*d\"); for (int u, v; scanf(\"%d %d\", &u, &v) > 0;) up[find(u)] = find(v); while (clock() < steps) {} }";
    let shape = slowest_shape("n: int(2, 2000)\ne: tree(n)", "2\n1 2", "joins.c", joins);
    assert!(shape.contains("a star"), "{shape}");
}

#[test]
fn an_input_just_over_the_limit_gives_way_to_a_slower_one() {
    if !have("gcc") {
        return;
    }
    let counts = "#include <stdio.h>\n#include <time.h>\n\
        int main() { long n = 0, falls = 0; for (int last = 0, it; scanf(\"%d\", &it) > 0; last = it, n++) falls += it < last; while (clock() < n * (falls + 1 < n ? 270 : 2000)) {} }";
    let shape = slowest_shape("a: list(int(1, 2000), int(1, 10^9))", "1 2", "counts.c", counts);
    assert!(shape.contains("falling"), "{shape}");
}

#[test]
fn few_vertices_with_many_edges_are_tried() {
    if !have("gcc") {
        return;
    }
    let dense = spinning("(n < 16 || n > 24 || m < 100 ? 0 : 1e9)")
        .replace("double n;", "double n, m;")
        .replace("%lf\", &n", "%lf %lf\", &n, &m");
    let grammar = "n: int(2, 10^4), m: int(1, 250)\ne: graph(n, m, simple)";
    let shape = slowest_shape(grammar, "2 1\n1 2", "dense.c", &dense);
    assert!(shape.contains("value by value, n = 18, m = "), "{shape}");
}

#[test]
fn a_graph_that_is_not_promised_to_be_simple_clears_no_solution() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let sample = "5 5\n1 2\n2 4\n5 4\n2 3\n3 4\n";
    let spec = serde_json::json!({"title": "T", "samples": [{"input": sample, "output": ""}]});
    let repeats = "#include <stdio.h>\n#include <time.h>\nint seen[301][301];\n\
        int main() { long work = 0; scanf(\"%*d %*d\"); for (int u, v; scanf(\"%d %d\", &u, &v) > 0;) work += seen[u][v]++; while (clock() < work) {} }";
    workspace.write("p/spec.yaml", spec.to_string()).write("repeats.c", repeats);
    let section = "Input\nThe first line contains two integers n and m (2 ≤ n ≤ 300, 1 ≤ m ≤ 5000), the numbers of towns and roads. \
        Each of the next m lines contains two integers u and v (1 ≤ u, v ≤ n), the ends of a road.";
    let growth = |section: &str| {
        let section = format!("{section}\nOutput\nPrint nothing.");
        workspace.run(&["growth", "p", "repeats.c", "--constraints", &section])
    };
    growth(section).exits(1).says("one edge many times").says("undecided").says("--confirm");
    growth(&format!("{section} There is at most one road between any two towns.")).exits(0);
}

#[test]
fn a_short_input_is_refined_value_by_value() {
    if !have("gcc") {
        return;
    }
    // As a search that prunes, it is slow only near one irregular input.
    let pruned = "#include <stdio.h>\n#include <time.h>\n\
        int main() { double work = 0.00026; for (int at = 0, bit; scanf(\"%d\", &bit) > 0; at++) if (bit == (0x9c2d1e >> at & 1)) work *= 2.7; while (clock() < work) {} }";
    let shape = slowest_shape("a: list(24, int(0, 1))", "0 ".repeat(24).trim(), "pruned.c", pruned);
    assert!(shape.contains("value by value"), "{shape}");
}
