//! What a program built on `testlib.h` means by its exit status and its message.

use super::{Award, CheckResult};

/// How its last words begin, for each of its results.
const RESULTS: [&str; 7] = [
    "ok ",
    "wrong answer ",
    "wrong output format ",
    "unexpected eof ",
    "FAIL ",
    "points ",
    "partially correct (",
];

/// The result, with no message. `None` means that the program failed.
pub fn result(status: i32, stderr: &str) -> Option<CheckResult> {
    // The first, since a message may go on to quote the solution's output.
    let said = stderr
        .lines()
        .find(|line| RESULTS.iter().any(|start| line.starts_with(start)))
        // A checker's own output may lack its newline.
        .or_else(|| {
            stderr
                .find("partially correct (")
                .map(|at| &stderr[at..])
                .filter(|_| !stderr.contains("ok "))
        })
        .unwrap_or_default();
    let awarding =
        |points| CheckResult { award: Some(Award::Points(points)), ..CheckResult::accepted() };
    // `_pc(n)` exits with `n`, which is also the status of some other result.
    if let Some((points, _)) =
        said.strip_prefix("partially correct (").and_then(|rest| rest.split_once(')'))
    {
        return Some(match points.parse::<u32>().ok()? {
            0 => CheckResult::default(),
            points => CheckResult { partial: true, ..awarding(points.into()) },
        });
    }
    match status {
        0 => Some(CheckResult::accepted()),
        // A wrong answer, a wrong format, text after the end, and an early end.
        1 | 2 | 4 | 8 => Some(CheckResult::default()),
        7 => super::number::parse(
            said.strip_prefix("points ")?.split_whitespace().next()?.as_bytes(),
        )
        .map(awarding),
        _ => None,
    }
}
