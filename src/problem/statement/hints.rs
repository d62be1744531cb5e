//! An editorial in steps, for whoever wants only the next one.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Each starts with a paragraph or a heading. A list, a formula or code stays with the paragraph
/// that leads to it, and a paragraph with its heading.
pub fn hints(editorial: &str) -> Vec<&str> {
    let parser = Parser::new_ext(editorial, Options::ENABLE_MATH | Options::ENABLE_TABLES);
    let (mut starts, mut depth, mut is_after_heading) = (Vec::new(), 0, false);
    for (event, range) in parser.into_offset_iter() {
        match event {
            Event::Start(tag) => {
                if depth == 0 {
                    let is_heading = matches!(tag, Tag::Heading { .. });
                    let is_prose =
                        tag == Tag::Paragraph && !editorial[range.clone()].starts_with("$$");
                    if starts.is_empty() || (is_heading || is_prose) && !is_after_heading {
                        starts.push(if starts.is_empty() { 0 } else { range.start });
                    }
                    is_after_heading = is_heading;
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    starts.push(editorial.len());
    starts.windows(2).map(|pair| &editorial[pair[0]..pair[1]]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn what_a_paragraph_leads_to_stays_with_it() {
        let steps =
            ["One:\n\n- a\n\n- b\n\n", "## Two\n\nSo\n\n$$x$$\n\n```\na\n\nb\n```\n\n", "Three."];
        assert_eq!(hints(&steps.concat()), steps);
    }

    proptest! {
        #[test]
        fn no_text_is_lost(text in "a[-a#`$> é\n]{0,80}") {
            prop_assert_eq!(hints(&text).concat(), text);
        }
    }
}
