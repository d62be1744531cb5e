use proptest::prelude::*;

use super::{Leeway, Signature};
use crate::Data;

fn returning(kind: &str) -> Signature {
    Signature::parse(&format!("f() -> {kind}")).unwrap()
}

const TALLY: &str = "class Tally(start: int)\nadd(x: int) -> void\nmean() -> double";

/// Empty if the output is right.
fn fault(signature: &Signature, answer: &str, output: &str, leeway: Leeway) -> String {
    signature.compare(b"", answer.as_bytes(), output.as_bytes(), leeway).err().unwrap_or_default()
}

#[test]
fn lists_have_several_spellings() {
    let signature = Signature::parse(" f( a:int[][],b : list<long>,c: List[list(bool)] )->string ");
    assert_eq!(
        signature.unwrap().to_string(),
        "f(a: list[list[int]], b: list[long], c: list[list[bool]]) -> string"
    );
}

#[test]
fn a_broken_signature_says_what_is_wanted() {
    let deep = format!("f() -> {}", "list[".repeat(100_000));
    for (text, message) in [
        ("", "the function's name"),
        ("f(int n) -> int", "as in `n: int`, but found `n) -> int`"),
        ("f(n: strng) -> int", "did you mean `string`?"),
        (
            "f(n: map) -> int",
            "use int, long, double, bool, string, char, ListNode, TreeNode, or list",
        ),
        ("f(n: treenode) -> int", "did you mean `TreeNode`?"),
        ("f(n: int) -> void", "its first argument after the call"),
        ("f() -> list[void]", "only a result can be `void`"),
        ("class A()", "expected a method"),
        ("class A\nget() -> int\nGet() -> int", "the name `Get` is taken"),
        ("class A\nget() -> int\nput(x: int)", "in the method `put`: expected `->`"),
        ("f(n: int, n: int) -> int", "two parameters are called `n`"),
        ("f(n: list) -> int", "as in `list[int]`"),
        ("f(n: int)", "`->` and the type of the result, but the signature ends"),
        ("f() -> int;", "found `;`"),
        ("main() -> int", "cannot be called `main`"),
        ("f() -> int[][][][][][][][][]", "at most 8 deep"),
        (&deep, "at most 8 deep"),
    ] {
        let error = Signature::parse(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_input_has_one_value_for_each_parameter() {
    let signature = Signature::parse("f(a: list[list[int]], s: string) -> int").unwrap();
    assert_eq!(signature.check_input(b"[[1, 2], []]\r\n\n\"x\""), Ok(()));
    for (input, message) in [
        ("[[1],[2,2147483648]]", "line 1: a[1][1]: expected int (32 bits), got 2147483648"),
        ("[[1.0]]", "line 1: a[0][0]: expected int (32 bits), got 1.0"),
        ("[1]", "line 1: a[0]: expected list[int], got 1"),
        ("[]\nabc", "line 2: s: expected string, got abc, which is not JSON"),
        ("[]", "no line for `s: string`"),
        ("[]\n\"\"\n1", "line 3: "),
    ] {
        let error = signature.check_input(input.as_bytes()).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn results_compare_as_values() {
    let long = |end| format!("\"{}{end}\"", "a".repeat(100));
    for (kind, answer, output, message) in [
        ("int[]", "[1, 2]", "[1,2]\n", ""),
        ("string", r#""\u00e9""#, r#""é""#, ""),
        ("double", "1", "1.00001", ""),
        ("double", "0.33333", "0.3333333333333333", ""),
        ("double", "1e9", "1000001000", ""),
        ("double", "1", "1.000011", "result: expected 1, got 1.000011"),
        ("double", "1", "NaN", "result: expected double, got NaN"),
        ("long", "9007199254740993", "9007199254740992", "result: expected 9007199254740993"),
        ("string", r#""a b""#, r#""A b""#, "result: expected \"a b\", got \"A b\""),
        ("string", &long('b'), &long('c'), "result: expected \"b\" after the first 100 characters"),
        ("int[][]", "[[], [1, 2]]", "[[], [1, 3]]", "result[1][1]: expected 2, got 3"),
        ("int[]", "[1, 2]", "[1]", "result: expected a list of length 2, got 1"),
        ("bool", "true", "1", "result: expected bool, got 1"),
        ("bool", "true", "", "result: expected bool, got nothing"),
        ("bool", "true", "true\ntrue", "line 2: "),
        ("bool", "true", "\x1b[2J", "result: expected bool, got \\x1b[2J"),
        ("char", r#""a""#, r#""ab""#, "result: expected char (one ASCII"),
        ("TreeNode", "[1,2,null,null,null]", "[1,2]", ""),
        ("TreeNode", "[1,2]", "[1,null,2]", "result: expected [1,2], got [1,null,2]"),
        ("TreeNode", "[1,null,null,2]", "[]", "result[3]: 2 has no parent"),
        ("ListNode", "[1,null]", "[1]", "result[1]: expected int (32 bits), got null"),
        ("ListNode[]", "[[],[1]]", r#"[[],"cycle"]"#, "result[1]: the list has a cycle"),
    ] {
        let said = fault(&returning(kind), answer, output, Leeway::default());
        assert!(said.starts_with(message) && said.is_empty() == message.is_empty(), "{said}");
    }
    let wide = Leeway { tolerance: Some(0.3), unordered: 0 };
    assert_eq!(fault(&returning("double"), "0.1", "0.4", wide), "");
    let in_place = Signature::parse("f(a: int[]) -> void").unwrap();
    assert_eq!(fault(&in_place, "[1]", "[2]", wide), "a[0]: expected 1, got 2");
}

#[test]
fn only_as_many_levels_as_asked_are_in_any_order() {
    for (kind, unordered, answer, output, message) in [
        ("int[]", 1, "[1,2,2]", "[2,1,1]", "result: expected 1 of 1, got 2"),
        ("int[]", 1, "[1,2]", "[2]", "result: 1 is missing"),
        ("int[][]", 1, "[[2,1],[3]]", "[[3],[1,2]]", "result: [1,2] is not in the answer"),
        ("int[][]", 2, "[[2,1],[3]]", "[[3],[1,2]]", ""),
        (
            "long[][]",
            2,
            "[[9007199254740993,9007199254740992]]",
            "[[9007199254740992,9007199254740993]]",
            "",
        ),
        ("double[][]", 1, "[[1,5],[1,6]]", "[[1.0000001,5],[0.9999999,6]]", ""),
        ("ListNode", 1, "[1,2]", "[2,1]", ""),
        ("TreeNode[]", 2, "[[1,2],[2,null,1]]", "[[2,null,1],[2,1]]", "result: [1,2] is missing"),
    ] {
        let leeway = Leeway { tolerance: None, unordered };
        assert_eq!(fault(&returning(kind), answer, output, leeway), message);
    }
}

#[test]
fn a_class_takes_calls_and_their_arguments() {
    let tally = Signature::parse(TALLY).unwrap();
    assert_eq!(tally.to_string(), TALLY);
    for (input, message) in [
        (r#"["Tally"]"#, "a class takes two lines"),
        ("[\"add\"]\n[[1]]", "line 1: the first call must be \"Tally\""),
        (
            "[\"Tally\",\"ad\"]\n[[1],[2]]",
            "line 1: call 2: there is no method `ad`: did you mean `add`?",
        ),
        ("[\"Tally\",\"add\"]\n[[1]]", "line 2: expected 2 lists of arguments, got 1"),
        (
            "[\"Tally\",\"add\"]\n[[1],[]]",
            "line 2: call 2: expected the arguments of `add(x: int)`",
        ),
        ("[\"Tally\"]\n[[true]]", "line 2: call 1: start: expected int"),
    ] {
        let error = tally.check_input(input.as_bytes()).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    let compare = |output: &str| {
        let input = b"[\"Tally\",\"add\",\"mean\"]\n[[1],[2],[]]";
        tally.compare(input, b"[null,null,1.5]", output.as_bytes(), Leeway::default())
    };
    assert_eq!(compare("[null, null, 1.5000001]"), Ok(()));
    assert_eq!(compare("[null,null,1]").unwrap_err(), "call 3, mean(): expected 1.5, got 1");
    assert_eq!(compare("[null,2,1.5]").unwrap_err(), "call 2, add(2): expected null, got 2");
    assert_eq!(compare("[null]").unwrap_err(), "result: expected a list of 3 results, got [null]");
}

#[test]
fn a_pasted_example_becomes_lines() {
    let in_lines = |signature, text| {
        let lines = Signature::parse(signature).unwrap().in_lines(&Data::inline(text)).unwrap();
        lines.map(|lines| String::from_utf8(lines.read().unwrap()).unwrap())
    };
    for (text, lines) in [
        (r#"s = "a, maxGap = [", maxGap = 1.50"#, Ok("\"a, maxGap = [\"\n1.50\n")),
        ("Input: max_gap=2,s=\"\"\n", Ok("\"\"\n2\n")),
        ("s =\n[\n  1,\r\n  2]\nmaxGap =\n3", Ok("[1,2]\n3\n")),
        ("\"s = 1\"\n2", Ok("\"s = 1\"\n2")),
        ("s = \"\"", Err("there is no value for `maxGap`")),
        ("s = 1, s = 2", Err("`s` is given twice")),
        ("s = abc, maxGap = 1", Err("expected JSON after `s =`, got abc, maxGap = 1")),
    ] {
        let got = in_lines("f(s: string, maxGap: double) -> int", text);
        assert_eq!(got.as_deref().map_err(String::as_str), lines);
    }
    assert_eq!(in_lines(TALLY, "Input\n[\"Tally\"]\n[[\n1]]").unwrap(), "[\"Tally\"]\n[[1]]\n");
    assert_eq!(Signature::in_one_line("Output: [[1],\n [2]]\n"), "[[1],[2]]\n");
}

#[test]
fn a_stub_in_any_language_is_the_same_signature() {
    let example = [("wordGrid = [[\"a\",\"b\"]], names = [\"ab\"], far = 3000000000", "[0.50000]")];
    for stub in [
        "class Solution:\n    def bestOf(self, wordGrid: List[List[str]], names: List[str], far: int) -> List[float]:\n",
        "# class X:\nclass Solution(object):\n    def bestOf(self, wordGrid, names, far):\n        \"\"\"\n        :type wordGrid: List[List[str]]\n        :type names: List[str]\n        :type far: int\n        :rtype: List[float]\n        \"\"\"\n",
        "class Solution {\npublic:\n    vector<double> bestOf(vector<vector<char>>& wordGrid, vector<string>& names, long long far) {\n }\n};",
        "vector<double> bestOf(vector<vector<char>>& wordGrid, vector<string>& names, long long far) {",
        "/** f(x) */\ndouble* bestOf(char** wordGrid, int wordGridSize, int* wordGridColSize, char** names, int namesSize, long long far, int* returnSize) {}",
        "class Solution { public List<Double> bestOf(char[][] wordGrid, List<String> names, long far) { if (far > 0) { g(1); } } }",
        "public class Solution {\n public double[] BestOf(char[][] wordGrid, IList<string> names, long far) {} }",
        "func bestOf(wordGrid [][]byte, names []string, far int64) []float64 {\n}",
        "impl Solution { pub fn best_of(word_grid: Vec<Vec<char>>, mut names: Vec<String>, far: i64) -> Vec<f64> {} }",
        "/**\n * @param {character[][]} wordGrid\n * @param {string[]} names\n * @param {number} far\n * @return {number[]}\n */\nvar bestOf = function(wordGrid, names, far) {\n};",
        "function bestOf(wordGrid: string[][], names: Array<string>, far: number): number[] {\n};",
    ] {
        let own =
            "bestOf(wordGrid: list[list[char]], names: list[string], far: long) -> list[double]";
        assert_eq!(Signature::read(stub, &example), Signature::parse(own), "{stub}");
    }
}

#[test]
fn a_stub_of_a_class_has_the_examples_names() {
    let example = [("[\"Tally\",\"add\",\"mean\"]\n[[1],[2],[]]", "[null,null,1.5]")];
    for stub in [
        "class Tally:\n  def __init__(self, start: int):\n  def add(self, x: int) -> None:\n    def inner(y): pass\n  def mean(self) -> float:",
        "class Tally {\npublic:\n Tally(int start) {}\n void add(int x) {}\n double mean() {}\n};\n/** obj->add(x); */",
        "typedef struct {\n} Tally;\nTally* tallyCreate(int start) {}\nvoid tallyAdd(Tally* obj, int x) {}\ndouble tallyMean(Tally* obj) {}\nvoid tallyFree(Tally* obj) {}",
        "public class Tally {\n public Tally(int start) {}\n public void Add(int x) {}\n public double Mean() {} }",
        "type Tally struct {\n}\nfunc Constructor(start int) Tally {}\nfunc (this *Tally) Add(x int) {}\nfunc (this *Tally) Mean() float64 {}",
        "struct Tally {}\nimpl Tally { fn new(start: i32) -> Self {} fn add(&mut self, x: i32) {} fn mean(&self) -> f64 {} }",
        "/** @param {number} start */\nvar Tally = function(start) {};\n/**\n@param {number} x\n@return {void} */\nTally.prototype.add = function(x) {};\n/** @return {number} */\nTally.prototype.mean = function() {};",
        "class Tally {\n constructor(start: number) {}\n add(x: number): void {}\n mean(): number {} }",
    ] {
        assert_eq!(Signature::read(stub, &example), Signature::parse(TALLY), "{stub}");
    }
}

#[test]
fn examples_tell_what_a_stub_cannot() {
    for (stub, example, own) in [
        (
            "bool f(ListNode *head) {",
            ("head = [1], pos = 0", "true"),
            "f(head: ListNode, pos: cycle) -> bool",
        ),
        (
            "func f(root, p *TreeNode) *TreeNode {",
            ("root = [1], p = 1", "1"),
            "f(root: TreeNode, p: TreeNode) -> TreeNode in root",
        ),
        (
            "def f(self, A: List[int]) -> int:",
            ("a = [4,4]", "1, a = [4,_]"),
            "f(a: list[int]) -> prefix of a",
        ),
        ("def f(self, s: str) -> int:", ("s = \"a\"", "1"), "f(s: string) -> long"),
    ] {
        assert_eq!(Signature::read(stub, &[example]).unwrap().to_string(), own);
    }
    for (stub, message) in [
        ("def f(self, node: 'Node') -> int:", "in `f`: the type `Node` is not supported"),
        ("def f(self, n):", "`n` has no type"),
        ("int f(int n) {}\nint g(int n) {}", "has `f` and `g`"),
        ("f(int n) -> int", "as in `n: int`"),
        ("f(n: int) -> prefix of n", "whose first parameter is a list"),
    ] {
        let error = Signature::read(stub, &[]).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn only_the_prefix_of_a_changed_list_counts() {
    let squeeze = Signature::parse("f(nums: int[]) -> prefix of nums").unwrap();
    for (output, unordered, message) in [
        ("2, [4,7,undefined]", 0, ""),
        ("2, [7,4]", 1, ""),
        ("2, [4,4,7]", 0, "nums[1]: expected 7, got 4"),
        ("3, [4,7,7]", 0, "result: expected 2, got 3"),
        ("-1, [4,7]", 0, "nums: the length is -1, but 2 items are there"),
        (
            "null, [4,7]",
            0,
            "nums: expected a length and a list, as in `2, [4,7,_]`, got null, [4,7]",
        ),
    ] {
        let leeway = Leeway { tolerance: None, unordered };
        assert_eq!(fault(&squeeze, "2, nums = [4, 7, _]", output, leeway), message);
    }
}

proptest! {
    #[test]
    fn no_stub_is_a_panic(
        text in r#"(def |func |fn |function |class |public|int |char|é|A|f|Create|self|[ \n(){}\[\]<>*,:;=&"']|->|/\*){0,24}"#,
    ) {
        let _ = Signature::read(&text, &[("a = 1, pos = 2", "1, [")]);
    }

    #[test]
    fn a_signature_reads_back_as_itself(
        text in r"[a-zA-Z]\w{0,3}\((a: (int|long|x)(\[\]){0,3}(, b: list<bool>)?)?\) -> double.?",
    ) {
        if let Ok(signature) = Signature::parse(&text) {
            prop_assert_eq!(Signature::parse(&signature.to_string()), Ok(signature));
        }
    }

    #[test]
    fn only_equal_lists_are_right(answer: Vec<i64>, change: Option<(usize, i64)>) {
        let mut output = answer.clone();
        if let Some((index, value)) = change {
            output.truncate(index % 100);
            output.push(value);
        }
        let (spaced, tight) = (format!("{answer:?}"), serde_json::to_string(&output).unwrap());
        let leeway = Leeway { tolerance: Some(1.0), unordered: 0 };
        let said = fault(&returning("long[]"), &spaced, &tight, leeway);
        prop_assert_eq!(said.is_empty(), answer == output);
    }

    #[test]
    fn unordered_lists_are_right_if_they_sort_the_same(
        mut answer in prop::collection::vec(prop::collection::vec(0..2, 0..2), 0..4),
        mut output in prop::collection::vec(prop::collection::vec(0..2, 0..2), 0..4),
    ) {
        let leeway = Leeway { tolerance: None, unordered: 1 };
        let said = fault(&returning("int[][]"), &format!("{answer:?}"), &format!("{output:?}"), leeway);
        answer.sort();
        output.sort();
        prop_assert_eq!(said.is_empty(), answer == output);
    }

    #[test]
    fn lines_stay_as_they_are(text in r#"(Input|:|a|b|é| |=|,|\[|\]|"|1|\n){0,12}"#) {
        let signature = Signature::parse("f(a: int, b: int[]) -> int").unwrap();
        if let Ok(lines) = signature.in_lines(&Data::inline(&text)).unwrap() {
            let again = signature.in_lines(&lines).unwrap().unwrap();
            prop_assert_eq!(again.read().unwrap(), lines.read().unwrap());
        }
    }
}
