use std::process::Command;

use proptest::prelude::*;

use super::*;

fn mutations(language: &str, text: &str) -> Mutations {
    Mutations::of(Syntax::named(language), text).unwrap()
}

/// Each change, with whether it can be switched.
fn changes(language: &str, text: &str) -> Vec<(String, bool)> {
    let found = mutations(language, text);
    let change = |at: usize| (found.changed_lines(at).after, found.all[at].is_switchable());
    (0..found.all.len()).map(change).collect()
}

fn in_function(language: &str, body: &str) -> String {
    match language {
        "python" => body.into(),
        "rust" => format!("fn main() {{\n{body}\n}}"),
        "go" => format!("package main\nfunc main() {{\n{body}\n}}"),
        "java" | "csharp" => format!("class A {{ void f() {{\n{body}\n}} }}"),
        "javascript" => format!("function f() {{\n{body}\n}}"),
        _ => {
            format!("#define rep(i, a, b) for (int i = a; i < (b); ++i)\nint main() {{\n{body}\n}}")
        }
    }
}

#[test]
fn each_language_makes_the_usual_mistakes() {
    for (language, body, wrong, is_switchable) in [
        ("c", "for (int i = 0; i < n; i++) s += i;", "for (int i = 0; i <= n; i++) s += i;", true),
        ("c", "long long s = 0;", "int s = 0;", false),
        ("c", "long s;\ns += x;", "s = (int) (s + x);", true),
        ("c", "static int a[100000];", "static int a[50000];", false),
        ("cpp", "best = std::max(best, run);", "best = std::min(best, run);", true),
        ("cpp", "x = x * y % MOD;", "x = x * y;", true),
        ("cpp", "rep(i, 0, n) s += i;", "rep(i, 0, n - 1) s += i;", true),
        ("cpp", "int best = INF;", "int best = 0;", true),
        ("cpp", "d = a[i][j];", "d = a[j][i];", true),
        ("java", "long p = a;\np = p * b;", "p = (int) (p * b);", true),
        ("java", "if (a < b) c++;", "if (false) c++;", true),
        ("csharp", "x = Math.Max(a, b);", "x = a;", true),
        ("go", "if a < b && c {\n}", "if c {", true),
        ("go", "x := a - b", "x := b - a", false),
        ("javascript", "while (n > 0) {\nn--\n}", "break;", true),
        ("rust", "let s: i64 = f::<i64>();", "let s: i32 = f::<i32>();", false),
        ("rust", "for i in 0..=n {}", "for i in 0..=n - 1 {}", true),
        ("rust", "println!(\"{}\", a.min(b));", "println!(\"{}\", a);", true),
        ("rust", "let v = vec![0; n + 1];", "let v = vec![0; n + 0];", true),
        ("python", "for x in a:\n    total = 0\n", "pass", true),
        ("python", "for x in a:\n    f(x)\n", "for x in list(a)[:-1]:", true),
        (
            "python",
            "for x in a:\n  if x in s: f()\n  s.add(x)\n",
            "s.add(x)\nif x in s: f()\npass",
            true,
        ),
    ] {
        let all = changes(language, &in_function(language, body));
        assert!(all.contains(&(wrong.into(), is_switchable)), "{body}: {all:?}");
    }
}

#[test]
fn comments_strings_types_and_set_up_are_left_alone() {
    let text = "#include <a>\n// a < b\nvector<int> v; array<int, 2> p;\nvoid f(int x = 1) { auto t = cin.tie(0); }\nauto s = \"x <= 1\";";
    assert_eq!(changes("cpp", text), []);
    assert!(Mutations::of(Syntax::named("haskell"), "main = print (1 < 2)").is_none());
}

#[test]
fn memory_grows_as_the_source_does() {
    let held = |terms: usize| {
        let lines = "if (a < b) s += a - b;\n".repeat(terms);
        let found = mutations(
            "cpp",
            &in_function("cpp", &format!("{lines}s = a{};", " - b".repeat(terms))),
        );
        let all: Vec<_> = (0..found.all.len()).collect();
        found.switched(&all).text.len()
    };
    let (small, large) = (held(300), held(1200));
    assert!(small * 3 < large && large < small * 5, "{small} and {large}");
}

#[test]
fn an_error_on_a_branch_names_its_mutation() {
    let found = mutations("cpp", &in_function("cpp", "return a == b;"));
    let switched = found.switched(&[0, 1]);
    let line = switched.text.lines().position(|line| line.contains("a >= b")).unwrap() + 1;
    assert_eq!(switched.suspects_on(line), [1]);
    assert_eq!(switched.suspects_on(1), [0; 0]);
}

#[test]
fn a_switched_text_does_what_each_mutant_does_and_marks_all_that_differ() {
    const TEXT: &str = "seen, best, n = set(), 0, 9\nfor x in [3, 5, 3]:\n    if x in seen and x < 4:\n        best += x\n    seen.add(x)\n    while n > x:\n        n -= 4; best += 1\n        best = max(best, n)\n    if x > 70: best = 1\nprint(best, n)\n";
    // One process runs them all, each for a few lines at most.
    const RUN: &str = "import sys\nfor text, choice in zip(*[iter(sys.argv[1:])] * 2):\n    sys.argv, lines = [choice], iter(range(999))\n    def trace(*_): next(lines); return trace\n    sys.settrace(trace)\n    try: exec(text, {})\n    except StopIteration: print('hangs')\n    sys.settrace(None)";
    let found = mutations("python", TEXT);
    let numbers: Vec<_> = (0..found.all.len()).collect();
    let switched = found.switched(&numbers).text;
    let outputs = |runs: Vec<(String, Choice)>| {
        let args = runs.into_iter().flat_map(|(text, choice)| [text, choice.to_string()]);
        Command::new("python3").args(["-uc", RUN]).args(args).output().map(|done| {
            assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
            String::from_utf8(done.stdout).unwrap()
        })
    };
    let Ok(marked) = outputs(vec![(switched.clone(), Choice::MarksOnStdout)]) else {
        assert!(std::env::var_os("CI").is_none(), "python3 is missing");
        return eprintln!("skipped: python3 is missing");
    };
    let each = |text: &dyn Fn(usize) -> String| {
        outputs(numbers.iter().map(|&at| (text(at), Choice::Mutation(at))).collect()).unwrap()
    };
    let alone = each(&|at| found.apply(at));
    assert_eq!(each(&|_| switched.clone()), alone);
    let (marks, right) = take_marks(marked.as_bytes());
    assert_eq!(right, b"9 1\n");
    assert!(marks.len() < numbers.len());
    for (at, output) in alone.lines().enumerate().filter(|(at, _)| !marks.contains(at)) {
        assert_eq!(output, "9 1", "{}", found.apply(at));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn any_text_gives_mutants_that_differ_from_it(
        language in proptest::sample::select(&["c", "cpp", "java", "rust", "python", "go"][..]),
        body in "(for |if |while|max|a|b|0|1|200| < | == | - | += |[(),;:é\"#{}\\[\\]\n]){0,30}",
    ) {
        let text = in_function(language, &body);
        let found = mutations(language, &text);
        let all = 0..found.all.len();
        for at in all.clone() {
            prop_assert_ne!(&found.apply(at), &text);
        }
        let switchable: Vec<_> = all.filter(|&at| found.all[at].is_switchable()).collect();
        prop_assert!(found.switched(&switchable).text.len() >= text.len());
    }
}
