//! Problems as they are copied off LeetCode.

use super::languages::{C, CPP, CSHARP, GO, JAVA, JAVASCRIPT, PYTHON, RUST};
use super::{judged, problem};
use crate::harness::{Finished, Workspace, have};

const STUB: &str =
    "# A comment.\nclass Solution:\n    def dropAll(self, nums: List[int], bad: int) -> int:\n";
const PAGE: &str = "Drop each bad number in place. You may return the rest in any order.

int k = dropAll(nums, bad);
for (int i = 0; i < k; i++) {
    assert nums[i] != bad;
}

Example 1:

Input: nums = [5,1,6], bad =\u{a0}1
Output: 2, nums = [6,5,_]
Explanation: Two stay.
Example 2:

Input: nums = [],
  bad = 0
Output: 0, nums = []

Constraints:

0 <= nums.length <= 50
";

fn paste(workspace: &Workspace, name: &str, text: &str) -> Finished {
    Finished::of(workspace.command(&["new", name, "--kind", "function"]), text)
}

#[test]
fn a_page_and_its_stub_become_a_problem_in_either_order() {
    let workspace = Workspace::new();
    let signature = "dropAll(nums: list[int], bad: int) -> prefix of nums";
    paste(&workspace, "a", &format!("{PAGE}{STUB}")).exits(0).says(signature).says("unordered");
    paste(&workspace, "b", &format!("\u{feff}{STUB}\n{PAGE}").replace('\n', "\r\n")).exits(0);
    let [a, b] = ["a", "b"].map(|name| workspace.read(&format!("problems/{name}/spec.yaml")));
    assert_eq!(a.replace("title: A", "title: B"), b);
    assert!(
        a.contains("## Constraints\n\n  - 0 <= nums.length <= 50") && a.contains("Two stay."),
        "{a}"
    );
    assert_eq!(workspace.read("a.py"), STUB);

    let body =
        "        nums.sort(key=lambda it: it == bad)\n        return len(nums) - nums.count(bad)";
    workspace.write("a.py", format!("{STUB}{body}")).run(&["judge", "a.py"]).exits(0);
    let counts = format!("{STUB}        return len(nums) - nums.count(bad)");
    workspace.write("a.py", counts).run(&["judge", "a.py"]).exits(1).says("1 is not in the answer");
}

#[test]
fn a_paste_that_lacks_a_part_writes_nothing() {
    let workspace = Workspace::new();
    paste(&workspace, "a", PAGE).exits(2).says("has no stub");
    paste(&workspace, "a", STUB).exits(2).says("has no example");
    let mistyped = format!("{STUB}Input: nums = [1], bad = true\nOutput: 1");
    paste(&workspace, "a", &mistyped)
        .exits(2)
        .says("line 4 of the pasted text")
        .says("bad: expected int");
    assert!(workspace.files("").is_empty());
}

#[test]
fn every_driver_gives_the_length_and_the_prefix() {
    let workspace = problem("f(a: list[int]) -> int", &[("a = [4,4,7]", "2, a = [4,7,_]")]);
    for (language, source) in [
        (RUST, "fn f(a: &mut Vec<i32>) -> i32 { a.dedup(); 2 }"),
        (C, "int f(int *a, int aSize) { a[1] = a[2]; return 2; }"),
        (CPP, "int f(vector<int>& a) { a[1] = a[2]; return 2; }"),
        (JAVA, "int f(int[] a) { a[1] = a[2]; return 2; }"),
        (CSHARP, "public int F(int[] a) { a[1] = a[2]; return 2; }"),
        (GO, "func f(a []int) int { a[1] = a[2]; return 2 }"),
        (JAVASCRIPT, "function f(a) { a[1] = a[2]; a[2] = undefined; return 2; }"),
        (PYTHON, "def f(a):\n    a[1:] = [7, '_']\n    return 2"),
    ] {
        if have(language.tool) {
            judged(&workspace, &language, source, "AC");
        }
    }
}

#[test]
fn python_has_the_names_that_the_site_supplies() {
    let workspace = problem("def f(self, s: str) -> float:", &[("s = \"a1b22\"", "0.33333")]);
    let source = "def f(s):\n    assert randint(1, 1) == choice([1]) == pow(3, 2, 8) == median([1]) < maxsize\n    \
        assert date(2000, 1, 1) < datetime.date.max and random.random() < 1 and copy.copy(punctuation)\n    \
        return (len(findall(r'\\d+', s)) - 1) / 3";
    judged(&workspace, &PYTHON, source, "AC");
}
