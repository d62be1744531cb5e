//! Shortens the tracebacks in what a program wrote on standard error.

/// How many calls stay at each end.
const KEPT: usize = 3;
/// The most lines that a runtime prints for one call.
const CALL_LINES: usize = 5;
/// Stands between the two ends of a very long stream, which are all that is kept.
const CUT: &str = "…\n";

/// Leaves out the middle of each long list of calls.
pub fn fold(text: &str) -> String {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let calls: Vec<usize> = (0..lines.len()).filter(|&at| is_call(lines[at])).collect();
    let is_one_list = |&above: &usize, &below: &usize| {
        let between = &lines[above..below];
        match between.contains(&CUT) {
            // With a part of a call on each side.
            true => between.len() <= 3 * CALL_LINES,
            false => between.len() <= CALL_LINES && between.iter().all(|it| !it.trim().is_empty()),
        }
    };
    let (mut folded, mut next) = (String::new(), 0);
    for list in calls.chunk_by(is_one_list).filter(|list| list.len() > 3 * KEPT) {
        let (from, to) = (list[KEPT], list[list.len() - KEPT]);
        let more = if lines[from..to].contains(&CUT) { "over " } else { "" };
        folded += &lines[next..from].concat();
        folded += &format!("  … {more}{} more calls\n", list.len() - 2 * KEPT);
        next = to;
    }
    folded + &lines[next..].concat()
}

pub fn has_calls(text: &str) -> bool {
    text.lines().any(is_call)
}

/// As Python, the JVM, Node, Mono, Rust and Go list one.
fn is_call(line: &str) -> bool {
    let text = line.trim_start();
    text.len() < line.len()
        && (text.starts_with("File \"") || text.starts_with("at ") || text.contains(".go:"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_two_ends_of_a_long_traceback_stay() {
        let calls: String =
            (1..=50).map(|n| format!("  File \"a.py\", line {n}, in f\n    f()\n")).collect();
        let folded = fold(&format!("mine\nTraceback:\n{calls}RecursionError\n"));
        assert_eq!(folded.lines().count(), 16, "{folded}");
        for part in
            ["mine\n", "line 3, in f\n    f()\n  … 44 more calls\n  File \"a.py\", line 48,"]
        {
            assert!(folded.contains(part), "{folded}");
        }
        assert!(folded.ends_with("f()\nRecursionError\n"));
        let cut = fold(&format!("{calls}\n…\npy\", line 9, in f\n    f()\n{calls}"));
        assert!(cut.lines().count() == 13 && cut.contains("over 94 more calls"), "{cut}");
    }

    proptest! {
        #[test]
        fn any_other_text_is_left_as_it_is(text in "([ a-c0-9]{0,9}\n){0,60}(\tat f\n){0,9}") {
            prop_assert_eq!(fold(&text), text);
        }
    }
}
