use proptest::prelude::*;

use super::Signature;

fn returning(kind: &str) -> Signature {
    Signature::parse(&format!("f() -> {kind}")).unwrap()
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
        ("f(n: TreeNode) -> int", "use int, long, double, bool, string, or list"),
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
    for (kind, answer, output, fault) in [
        ("int[]", "[1, 2]", "[1,2]\n", ""),
        ("string", r#""\u00e9""#, r#""é""#, ""),
        ("double", "1", "1.000001", ""),
        ("double", "1e9", "1000001000", ""),
        ("double", "1", "1.0000011", "result: expected 1, got 1.0000011"),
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
    ] {
        match returning(kind).compare(answer.as_bytes(), output.as_bytes(), None) {
            Ok(()) => assert_eq!(fault, "", "{output}"),
            Err(error) => assert!(!fault.is_empty() && error.starts_with(fault), "{error}"),
        }
    }
    assert_eq!(returning("double").compare(b"0.1", b"0.4", Some(0.3)), Ok(()));
}

proptest! {
    #![proptest_config(crate::seeded())]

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
        let (spaced, tight) = (format!("{answer:?}"), serde_json::to_vec(&output).unwrap());
        let result = returning("long[]").compare(spaced.as_bytes(), &tight, Some(1.0));
        prop_assert_eq!(result.is_ok(), answer == output);
    }
}
