use proptest::prelude::*;
use sprague_problem::Signature;

use super::{template, wrap};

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

proptest! {
    #[test]
    fn wrapping_moves_no_line(
        language in "rust|java|python|javascript|csharp|go",
        start in r#"(package é;|public|class|export|import a;|fn main|sort\.X|@name@|/\*|\*/|["'é \n]){0,12}"#,
    ) {
        let signature = Signature::parse("f(n: int) -> int").unwrap();
        let files = wrap(&signature, &language, "a.x", &format!("{start}\n!mark @file@"), "").unwrap();
        let (_, text) = files.iter().find(|(name, _)| name == "a.x").unwrap();
        let line = text.lines().position(|line| line == "!mark @file@");
        prop_assert_eq!(line, Some(start.matches('\n').count() + 1));
    }
}
