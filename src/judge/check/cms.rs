//! What a checker or manager for CMS means by what it prints.

use super::CheckResult;

/// CMS shows these in the contestant's own language.
const STOCK_MESSAGES: [(&str, &str); 3] = [
    ("translate:success", "Output is correct"),
    ("translate:wrong", "Output isn't correct"),
    ("translate:partial", "Output is partially correct"),
];

/// The first line of each stream counts. `None` means that it failed, or printed no share.
pub fn result(printed: &[u8], stderr: &str) -> Option<CheckResult> {
    // The IOI's testlib prints a share of 0 even where the fault is the jury's.
    if stderr.starts_with("Judge Failure") {
        return None;
    }
    let line = printed.split(|&byte| byte == b'\n').next()?;
    let checked = CheckResult::with_share(super::number::parse(line.trim_ascii())?);
    let plain = |text: &str| {
        STOCK_MESSAGES.iter().fold(text.to_owned(), |text, (code, words)| text.replace(code, words))
    };
    let feedback = plain(stderr.lines().next().unwrap_or_default());
    Some(CheckResult { feedback, message: plain(stderr), ..checked })
}
