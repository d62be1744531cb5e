//! A compiler's or a runtime's words, with a link wherever they name a line of the source.

use maud::{Markup, html};
use regex_lite::Regex;

/// `page` is the address that shows the source, whose name is `file_name`.
pub fn with_line_links(text: &str, file_name: &str, page: &str) -> Markup {
    // As in `a.c:3:5`, `"a.py", line 3`, `a.ts(3,5)`, `a.php on line 3` and `a.cs:line 3`.
    let place = r#"(?::|", line |\(| on line |:line )(\d{1,6})\b(?::\d+|(?:,\d+)?\))?"#;
    let pattern = format!(r"(?:^|[^\w.-])({}{place})", regex_lite::escape(file_name));
    let pattern = Regex::new(&pattern).expect("the name is escaped");
    let mut from = 0;
    html! {
        @for found in pattern.captures_iter(text) {
            @if let Some(place) = found.get(1) {
                (text[std::mem::replace(&mut from, place.end())..place.start()])
                a href={ (page) "#line-" (found[2]) } data-line=(found[2]) { (place.as_str()) }
            }
        }
        (text[from..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sources_own_lines_are_links() {
        let linked = |text| with_line_links(text, "a.x", "/s").into_string();
        for text in
            ["a.x:12:5: error", "File \"a.x\", line 12, in f", "a.x(12,5): e", "at f(a.x:12)"]
        {
            assert_eq!(
                linked(text).matches(r#"href="/s#line-12" data-line="12""#).count(),
                1,
                "{text}"
            );
        }
        assert_eq!(linked("data.x:3 abx:3 <b>"), "data.x:3 abx:3 &lt;b&gt;");
    }
}
