//! Markdown with maths. A statement may come from anyone, so none of its HTML gets through.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};

/// The converter recurses, so it gets short formulas only, and a stack that the deepest of them fits.
const LONGEST_FORMULA: usize = 4000;
const STACK: usize = 256 << 20;
/// Tags without attributes that statements use for want of Markdown.
const HARMLESS: [&str; 9] = ["br", "sub", "sup", "b", "i", "u", "em", "strong", "code"];

/// `picture` gives the address at which an image is served. Without one, its description shows.
pub fn markdown(text: &str, mut picture: impl FnMut(&str) -> Option<String>) -> Markup {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    // For each open link or image, whether its tags are kept.
    let mut kept = Vec::new();
    let events = Parser::new_ext(text, options).filter_map(|mut event| {
        match &mut event {
            Event::Html(tag) | Event::InlineHtml(tag) if tag.starts_with("<!--") => return None,
            Event::InlineHtml(tag) if is_harmless(tag) => {}
            Event::Html(raw) | Event::InlineHtml(raw) => return Some(Event::Text(raw.clone())),
            Event::InlineMath(tex) => return Some(formula(tex, MathDisplay::Inline)),
            Event::DisplayMath(tex) => return Some(formula(tex, MathDisplay::Block)),
            Event::Start(Tag::Link { dest_url, .. }) => {
                kept.push(["https://", "http://"].iter().any(|web| dest_url.starts_with(web)));
                kept.last().filter(|&&keep| keep)?;
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let address = picture(dest_url);
                kept.push(address.is_some());
                *dest_url = address?.into();
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                kept.pop().filter(|&keep| keep)?;
            }
            _ => {}
        }
        Some(event)
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    PreEscaped(page)
}

fn is_harmless(tag: &str) -> bool {
    HARMLESS.contains(&tag.trim_matches(['<', '>', '/', ' ']))
}

/// A formula that cannot be converted shows as it was typed.
fn formula(tex: &str, display: MathDisplay) -> Event<'static> {
    let convert = || {
        let converter = LatexToMathML::new(MathCoreConfig::default()).ok()?;
        converter.convert_with_local_state(tex, display).ok()
    };
    let converted = std::thread::scope(|scope| {
        let roomy = (tex.len() <= LONGEST_FORMULA).then(std::thread::Builder::new)?;
        roomy.stack_size(STACK).spawn_scoped(scope, convert).ok()?.join().ok()?
    });
    let shown = converted.map_or_else(|| html! { code { (tex) } }.0, |it| it.mathml);
    Event::InlineHtml(CowStr::from(shown))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn render(text: &str) -> String {
        markdown(text, |name| (name == "ours.png").then(|| "/picture".to_owned())).0
    }

    #[test]
    fn maths_links_and_our_own_pictures_show() {
        let page =
            render("$n^2$ x<sub>1</sub> [a](https://a.example) ![b](ours.png) ![c](//c/d.png)");
        for part in ["<msup>", "<sub>1</sub>", "href=\"https://a.example\"", "src=\"/picture\""] {
            assert!(page.contains(part), "{page}");
        }
        assert!(!page.contains("d.png"), "{page}");
    }

    #[test]
    fn no_formula_is_too_deep() {
        for length in [LONGEST_FORMULA - 1, 100_000] {
            for (open, close) in [("{", "}"), ("\\sqrt", " "), ("{x^", "}"), ("\\not", " ")] {
                let depth = length / (open.len() + close.len()) - 1;
                let tex = format!("{} y{}y", open.repeat(depth), close.repeat(depth));
                assert!(render(&format!("${tex}$")).contains('y'));
            }
        }
    }

    const PIECES: &[&str] = &[
        "<script>",
        "<img src=x onerror=f()>",
        "<b onclick=f()>",
        "[a](javascript:f())",
        "$",
        "$$",
        "<javascript:f()>",
        "\\text{",
        "\\operatorname{",
        "\\tag{",
        "\\label{",
        "\\eqref{",
        "}",
        "\\begin{align}",
        "\\end{align}",
        "\\color{",
        "\" onclick=\"f()",
        "```",
        "\n\n",
        "![",
        "](ours.png)",
        "<!--",
        "-->",
        " ",
    ];

    proptest! {
        #[test]
        fn no_statement_carries_script(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
            let script = regex_lite::Regex::new(r#"<script|href="java|<\w+( [\w-]+="[^"]*")* on\w+=|<img src=x"#).unwrap();
            let text = pieces.concat();
            for page in [render(&text), render(&format!("${text}$")), render(&format!("$\\text{{{text}}}$"))] {
                prop_assert!(!script.is_match(&page), "{page}");
            }
        }
    }
}
