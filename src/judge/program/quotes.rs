//! Keeps a grader's source out of what a compiler or a runtime says about a solution.

use crate::build::Sources;

/// `text` without the lines that it quotes from the grader. Where they are, and what is wrong, stays.
pub fn leave_out(text: &str, sources: &Sources) -> String {
    let files = sources.secret.iter().map(|name| (name.to_string_lossy(), sources.text_of(name)));
    without_quotes(text, &files.collect::<Vec<_>>())
}

/// A quote follows a line that names its file. A solution's own line may well read the same.
fn without_quotes(text: &str, files: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let mut quoted: Option<&str> = None;
    let is_kept = |line: &&str| {
        if quoted.is_some_and(|source| is_quote(line.trim(), source)) {
            return false;
        }
        let named = files.iter().find(|(name, _)| line.contains(name.as_ref()));
        quoted = named.map(|(_, source)| source.as_ref());
        true
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}

/// A line of `source`, one behind a margin such as `12 |`, or the marks below one.
fn is_quote(line: &str, source: &str) -> bool {
    let has_margin = line.trim_start_matches(char::is_numeric).trim_start().starts_with('|');
    has_margin
        || line.chars().all(|c| "^~ ".contains(c))
        || line.starts_with("...<")
        || source.lines().any(|own| own.trim() == line)
}

#[cfg(test)]
mod tests {
    use super::without_quotes;

    #[test]
    fn only_what_follows_the_graders_name_is_left_out() {
        let files = [("grader.x", "start\n  f(KEY,\n    1)\nreturn 0\n")];
        for (said, shown) in [
            (
                "File \"grader.x\", line 2\n  f(KEY,\n  ~^^^^^\n  1)\nFile \"a.x\", line 1\n  return 0\n",
                "File \"grader.x\", line 2\nFile \"a.x\", line 1\n  return 0\n",
            ),
            (
                "grader.x:2: error: no f\n  f(KEY,\n  ^\n  symbol: f\n",
                "grader.x:2: error: no f\n  symbol: f\n",
            ),
            (
                " --> grader.x:2:3\n   |\n12 |   f(KEY,\n   |   ^ here\nerror\n3 | mine\n",
                " --> grader.x:2:3\nerror\n3 | mine\n",
            ),
        ] {
            assert_eq!(without_quotes(said, &files), shown);
        }
    }
}
