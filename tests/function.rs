//! Function-style problems, in each of the ten languages that have a driver.

mod harness;

use harness::{Workspace, have};
use serde_json::{Value, json};

struct Language {
    id: &'static str,
    tool: &'static str,
    extension: &'static str,
    /// A statement that returns the parameter `value`.
    echo: &'static str,
    /// A bare function for [`DESCRIBE`], which prints and uses a library that it does not import.
    describe: &'static str,
}

const DESCRIBE: &str =
    "describeAll(n: int, big: long, x: double, yes: bool, text: string) -> string";

const RUST: Language = Language {
    id: "rust",
    tool: "rustc",
    extension: "rs",
    echo: "value",
    describe: r#"fn describe_all(n: i32, big: i64, x: f64, yes: bool, text: &str) -> String {
    println!("debugging {:?}", HashSet::from([n]));
    format!("{n} {} {x} {} {text}", big + 1, i32::from(yes))
}
fn main() {}
"#,
};

const C: Language = Language {
    id: "c",
    tool: "gcc",
    extension: "c",
    echo: "return value;",
    describe: r#"char *describeAll(int n, long long big, double x, bool yes, char *text) {
    printf("debugging %d", n);
    char *out = malloc(99);
    sprintf(out, "%d %lld %g %d %s", n, big + 1, x, yes, text);
    return out;
}
int main(void) {}
"#,
};

const CPP: Language = Language {
    id: "cpp",
    tool: "g++",
    extension: "cpp",
    echo: "return value;",
    describe: r#"string describeAll(int n, long long big, double x, bool yes, const string &text) {
    ios::sync_with_stdio(false), cout << "debugging";
    ostringstream out;
    out << n << ' ' << big + 1 << ' ' << x << ' ' << yes << ' ' << text;
    return out.str();
}
// No class Solution here.
"#,
};

const JAVA: Language = Language {
    id: "java",
    tool: "javac",
    extension: "java",
    echo: "return value;",
    describe: r#"import java.io.*; static String describeAll(int n, long big, double x, boolean yes, String text) {
    System.out.println("debugging " + List.of(n));
    return n + " " + (big + 1) + " " + x + " " + (yes ? 1 : 0) + " " + text;
}
"#,
};

const PYTHON: Language = Language {
    id: "python",
    tool: "python3",
    extension: "py",
    echo: "return value",
    describe: r#"def describe_all(n: Optional[int], big, x, yes, text):
    print("debugging", Counter(text), pow(2, 3, 5), bisect.bisect([], n))
    return f"{n} {big + 1} {x} {int(yes)} {text}"
if __name__ == "__main__":
    exit(1)
"#,
};

const PYPY: Language = Language { id: "pypy", tool: "pypy3", extension: "pypy", ..PYTHON };

const JAVASCRIPT: Language = Language {
    id: "javascript",
    tool: "node",
    extension: "js",
    echo: "return value;",
    describe: r#"const describeAll = (n, big, x, yes, text) => {
  console.log("debugging");
  return [n, big + 1n, x, Number(yes), text].join(" ");
};
console.log("debugging at the top level");
"#,
};

const TYPESCRIPT: Language = Language {
    id: "typescript",
    tool: "tsc",
    extension: "ts",
    describe: r#"export function describeAll(n: number, big: bigint, x: number, yes: boolean, text: string) {
  process.stdout.write("debugging");
  return [n, big + BigInt(1), x, Number(yes), text].join(" ");
}
"#,
    ..JAVASCRIPT
};

const CSHARP: Language = Language {
    id: "csharp",
    tool: "mcs",
    extension: "cs",
    echo: "return value;",
    describe: r#"using System; string DescribeAll(int n, long big, double x, bool yes, string text) {
    Console.WriteLine("debugging " + new List<int> { n }.Sum());
    return n + " " + (big + 1) + " " + x + " " + (yes ? 1 : 0) + " " + text;
}
"#,
};

const GO: Language = Language {
    id: "go",
    tool: "go",
    extension: "go",
    echo: "return value",
    describe: r#"func describeAll(n int, big int64, x float64, yes bool, text string) string {
	fmt.Println("debugging", sort.SearchInts(nil, n))
	return fmt.Sprint(n, big+1, x, map[bool]int{true: 1}[yes], " ", text)
}
"#,
};

/// Types, with values that an echo must keep.
const ECHOES: [(&str, &[&str]); 5] = [
    ("int[][][]", &["[]", "[[], [[]], [ [1, -2147483648 ], [2147483647] , [0,0,0,4]]]"]),
    ("long[]", &["[9007199254740993, -9223372036854775808, 9223372036854775807]", "[5]"]),
    ("double[]", &["[0.1, -2, 1e300, 1.2345678901234567E-7, 0, 100000000000000000000]"]),
    ("bool[]", &["[true, false,true]"]),
    (
        "string[][]",
        &[r#"[["", " a, [b] "], [], ["\"\\\/\b\f\n\r\t\u0001", "é語😀\u2028"]]"#, ESCAPED],
    ),
];
const ESCAPED: &str = r#"[["\u0041\u00e9\u8A9E\ud83d\ude00", "@name@ <&> \\u0041"]]"#;

/// A workspace with the problem `p`.
fn problem(signature: &str, tests: &[(&str, &str)]) -> Workspace {
    let tests: Vec<_> = tests.iter().map(|(i, o)| json!({"input": i, "output": o})).collect();
    let spec =
        json!({"title": "T", "function": signature, "limits": {"time": "5s"}, "tests": tests});
    let workspace = Workspace::new();
    workspace.write("p/spec.yaml", format!("{spec:#}"));
    workspace
}

#[track_caller]
fn judged(workspace: &Workspace, language: &Language, source: &str, verdict: &str) -> Value {
    let file = format!("my answer.{}", language.extension);
    let result = workspace.write(&file, source).judge(&["p", &file]);
    assert_eq!(result["verdict"], verdict, "{source}\n{result:#}");
    result
}

/// The starting file, with a body that returns its argument.
fn echo(workspace: &Workspace, language: &Language, kind: &str) -> String {
    let template = workspace.run(&["show", "p", "--template", language.id]).exits(0).stdout.clone();
    let sizes = [
        "*returnSize = valueSize; ",
        "*returnColumnSizes = valueColSize; ",
        "*returnColumnColumnSizes = valueColColSize; ",
    ];
    let depth = if language.id == "c" { kind.matches('[').count() } else { 0 };
    let stub = regex_lite::Regex::new(r"\b(todo|abort|throw|raise|panic)\b.*").unwrap();
    stub.replace(&template, sizes[..depth].concat() + language.echo).into_owned()
}

fn works_in(language: &Language) {
    if !have(language.tool) {
        return;
    }
    for (kind, values) in ECHOES {
        let tests: Vec<_> = values.iter().map(|&value| (value, value)).collect();
        let workspace = problem(&format!("echo(value: {kind}) -> {kind}"), &tests);
        judged(&workspace, language, &echo(&workspace, language, kind), "AC");
    }

    let tests = [
        ("-7\n9007199254740994\n2.5\ntrue\n\"é\"", r#""-7 9007199254740995 2.5 1 é""#),
        ("0\n\n-1\n-0.25\n  false \n\"\"", r#""0 0 -0.25 0 ""#),
    ];
    let workspace = problem(DESCRIBE, &tests);
    judged(&workspace, language, language.describe, "AC");

    let mut lines: Vec<_> = language.describe.lines().collect();
    lines.insert(2, "    x = = 1;");
    let broken = judged(&workspace, language, &lines.join("\n"), "CE");
    let place = regex_lite::Regex::new(r#"my answer\.\w+(:3\b|\(3,|", line 3\b)"#).unwrap();
    assert!(place.is_match(broken["message"].as_str().unwrap()), "{broken:#}");
}

macro_rules! languages {
    ($($test:ident: $language:ident),*) => {$(
        #[test]
        fn $test() {
            works_in(&$language);
        }
    )*};
}

languages!(rust: RUST, c: C, cpp: CPP, java: JAVA, python: PYTHON, pypy: PYPY, csharp: CSHARP, go: GO);
languages!(javascript: JAVASCRIPT, typescript: TYPESCRIPT);

#[test]
fn lists_may_be_collections() {
    let workspace = problem("flip(rows: int[][]) -> int[][]", &[("[[1, 2], []]", "[[], [1, 2]]")]);
    let java = "package a.b;\npublic class Solution { public List<List<Integer>> \
                flip(List<List<Integer>> rows) { Collections.reverse(rows); return rows; } }";
    let csharp = "public class Solution { public IList<IList<int>> \
                  Flip(IList<IList<int>> rows) { return rows.Reverse().ToList(); } }";
    let python = "def flip(rows): return deque(map(tuple, rows[::-1]))";
    for (language, source) in [(JAVA, java), (CSHARP, csharp), (PYTHON, python)] {
        if have(language.tool) {
            judged(&workspace, &language, source, "AC");
        }
    }
}

#[test]
fn a_long_is_a_javascript_number_until_it_would_be_rounded() {
    if have("node") {
        let small = problem("f(a: long) -> long", &[("1073741824", "1152921504606846976")]);
        judged(&small, &JAVASCRIPT, "function f(a) { return a * Math.abs(a); }", "AC");
        let large =
            problem("f(a: long, b: long) -> long", &[("9007199254740993\n2", "9007199254740995")]);
        judged(&large, &JAVASCRIPT, "function f(a, b) { return a + b; }", "AC");
    }
}

#[test]
fn faults_are_explained() {
    if !have("python3") {
        return;
    }
    let workspace = problem("half(n: int) -> double[]", &[("3", "[1.5, 0]")]);
    judged(&workspace, &PYTHON, "def half(n): return [n / 2, 1e-7]", "AC");
    for (source, verdict, message) in [
        ("def half(n): return [n // 2, 0]", "WA", "result[0]: expected 1.5, got 1"),
        ("def half(n): print([1.5, 0])", "WA", "expected list[double], got null"),
        ("print([1.5, 0])", "CE", "must define the function `half`"),
    ] {
        let result = judged(&workspace, &PYTHON, source, verdict).to_string();
        assert!(result.contains(message), "{result}");
    }
    let crash = judged(&workspace, &PYTHON, "def half(n): return 1 / 0", "RTE");
    let trace = crash["tests"][0]["evidence"]["stderr"].as_str().unwrap();
    assert!(trace.contains("line 1, in half") && trace.matches("File ").count() == 1, "{trace}");
}

#[test]
fn a_broken_problem_is_refused() {
    let judge = |workspace: Workspace| {
        workspace.write("a.py", "def f(n): return n").run(&["judge", "p", "a.py"])
    };
    judge(problem("f(n: integer) -> int", &[("1", "1")])).exits(2).says("unknown type `integer`");
    judge(problem("f(n: int) -> int", &[("[1]", "1")])).exits(2).says("n: expected int");
    judge(problem("f(n: int) -> int", &[("1", "one")])).exits(2).says("result: expected int");
}
