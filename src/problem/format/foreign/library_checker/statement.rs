//! `task.md`: Markdown with `@{…}` for languages, headings, parameters and samples.

use regex_lite::{Captures, Regex};
use toml::Value;

use super::info::Info;

/// The English statement, and the names of the tests that it shows.
pub fn read(task: &str, info: &Info) -> (String, Vec<String>) {
    let pattern = |text| Regex::new(text).expect("a valid pattern");
    // A language's part ends where the next begins.
    let wanted = if task.contains("@{lang.en}") { "en}" } else { "ja}" };
    let mut parts = task.split("@{lang.");
    let mut text = parts.next().unwrap_or_default().to_owned();
    text.extend(parts.filter_map(|part| part.strip_prefix(wanted).or(part.strip_prefix("end}"))));

    let text = pattern(r"(?m)^#+ *@\{keyword\.(statement|sample)\} *$").replace_all(&text, "");
    let mut samples = Vec::new();
    let text = pattern(r"@\{(\w+)\.([^}]+)\}").replace_all(&text, |found: &Captures| {
        match (&found[1], &found[2]) {
            ("keyword", "constraints") => "Constraints".to_owned(),
            ("keyword", "input") => "Input".to_owned(),
            ("keyword", "output") => "Output".to_owned(),
            ("param", name) if info.params.contains_key(name) => {
                parameter(info.params[name].get_ref())
            }
            ("example", name) => {
                samples.push(name.to_owned());
                String::new()
            }
            _ => found[0].to_owned(),
        }
    });
    // Their site draws maths inside code blocks, which Markdown does not.
    let blocks = pattern(r"(?ms)^(?:```|~~~)[^\n]*\n(.*?)^(?:```|~~~) *$");
    let text = blocks.replace_all(&text, |found: &Captures| match found[1].contains('$') {
        true => found[1].lines().map(|line| format!("> {}  \n", line.trim())).collect(),
        false => found[0].to_owned(),
    });
    (text.trim().to_owned(), samples)
}

fn parameter(value: &Value) -> String {
    let Value::Integer(number) = value else {
        return value.as_str().map_or_else(|| value.to_string(), Into::into);
    };
    let digits = number.to_string();
    let head = digits.trim_end_matches('0');
    match digits.len() - head.len() {
        ..5 => digits,
        zeros if head == "1" => format!("10^{{{zeros}}}"),
        zeros => format!("{head} \\times 10^{{{zeros}}}"),
    }
}
