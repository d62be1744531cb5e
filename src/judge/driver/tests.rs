use proptest::prelude::*;
use sprague_problem::Signature;

use super::{check_solution, dialect, template, wrap};

#[test]
fn names_follow_the_language() {
    let signature = Signature::parse("kthBSTItem(maxValue: long, in: int[][]) -> int[]").unwrap();
    for (language, header) in [
        ("rust", "fn kth_bst_item(max_value: i64, in_: Vec<Vec<i32>>) -> Vec<i32>"),
        ("csharp", "int[] KthBSTItem(long maxValue, int[][] in_)"),
        ("c", "(long long maxValue, int** in_, int in_Size, int* in_ColSize, int* returnSize)"),
    ] {
        let template = template(&signature, language).unwrap();
        assert!(template.contains(header), "{template}");
    }
    assert_eq!(template(&signature, "kotlin"), None);
}

/// A field that a template lacks is a panic, which the drivers' own tests would miss on a machine
/// without that language.
#[test]
fn every_template_is_filled_in_for_every_kind_of_problem() {
    for signature in [
        "sortAll(a: int[][], head: ListNode) -> TreeNode[]",
        "sortAll(a: char[]) -> void",
        "sortAll(a: int[]) -> prefix of a",
        "sortAll(head: ListNode, pos: cycle) -> bool",
        "class Log(n: int)\nsortAll() -> int[][]\nadd(a: long[]) -> void",
    ] {
        let signature = Signature::parse(signature).unwrap();
        for language in dialect::all(&signature).map(|dialect| dialect.ids[0]) {
            let start = template(&signature, language).unwrap();
            assert_eq!(check_solution(&signature, language, &start), Ok(()), "{language}");
            let files = wrap(&signature, language, "a.x", &start, "").unwrap();
            let all: String = files.into_iter().map(|(_, text)| text).collect();
            let mentions = all.to_lowercase().replace('_', "").matches("sortall").count();
            assert!(mentions > 1, "{language} does not call it:\n{all}");
        }
    }
}

proptest! {
    #[test]
    fn wrapping_moves_no_line(
        language in "rust|java|python|javascript|csharp|go",
        start in r#"(package é;|public|class|export|import a;|fn main|sort\.X|\{\{|\{%|/\*|\*/|["'é \n]){0,12}"#,
    ) {
        let signature = Signature::parse("f(n: int) -> int").unwrap();
        let files = wrap(&signature, &language, "a.x", &format!("{start}\n!mark {{{{ file }}}}"), "").unwrap();
        let (_, text) = files.iter().find(|(name, _)| name == "a.x").unwrap();
        let line = text.lines().position(|line| line == "!mark {{ file }}");
        prop_assert_eq!(line, Some(start.matches('\n').count() + 1));
    }
}
