//! Finds which class of a Java source names its file, and which one runs.

#[derive(Debug, Default, PartialEq)]
pub struct Classes {
    pub public: Option<String>,
    /// The binary name of the class with `main`, as in `pack.Outer$Inner`.
    pub main: Option<String>,
}

pub fn scan(source: &str) -> Classes {
    const TOKEN: &str = concat!(
        r#"//[^\n]*|/\*(?s:.*?)\*/|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        r"|(?:[\w$.]|[^\x00-\x7f])+|[{};(]",
    );
    let token = regex_lite::Regex::new(TOKEN).expect("a valid pattern");
    let mut classes = Classes::default();
    let mut package = String::new();
    // For each open brace, the class that it opens, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut words: Vec<&str> = Vec::new();
    let mut best = None;
    for token in token.find_iter(source).map(|found| found.as_str()) {
        match token {
            "{" => {
                let declared = words.windows(2).find(|pair| {
                    ["class", "enum", "interface", "record"].contains(&pair[0]) && pair[1] != "("
                });
                let name = declared.map(|pair| pair[1]);
                if open.is_empty() && words.contains(&"public") {
                    classes.public = name.map(str::to_owned);
                }
                let path: Option<Vec<&str>> = open.iter().copied().collect();
                let at = words.windows(3).position(|call| call == ["void", "main", "("]);
                if let (Some(path), Some(at)) = (path, at) {
                    // A `main(String[])` beats a helper of that name, and the public class the rest.
                    let rank = Some((
                        words[at..].iter().any(|word| word.contains("String")),
                        words.contains(&"static"),
                        path.first().copied() == classes.public.as_deref() || path == ["Main"],
                        std::cmp::Reverse(path.len()),
                    ));
                    if rank > best && !path.is_empty() {
                        best = rank;
                        classes.main = Some(format!("{package}{}", path.join("$")));
                    }
                }
                open.push(name);
            }
            "}" => drop(open.pop()),
            ";" => {
                if let ["package", name] = words[..] {
                    package = format!("{name}.");
                }
            }
            _ if token.starts_with(['/', '"', '\'']) => continue,
            _ => {
                words.push(token);
                continue;
            }
        }
        words.clear();
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(source: &str) -> (String, String) {
        let Classes { public, main } = scan(source);
        (public.unwrap_or_default(), main.unwrap_or_default())
    }

    #[test]
    fn finds_main_wherever_it_is() {
        let main = "public static void main(String[] a) throws Exception {}";
        let cases = [
            (format!("class GFG {{ {main} }}"), "", "GFG"),
            (format!("public class A {{}} class B {{ {main} }}"), "A", "B"),
            (format!("class B {{ {main} }} public final class A<T> {{ {main} }}"), "A", "A"),
            (
                format!("package a.b; public class A {{ static class I {{ {main} }} }}"),
                "A",
                "a.b.A$I",
            ),
            (format!("class H {{ void main(int x) {{}} }} class M {{ {main} }}"), "", "M"),
            (
                format!(
                    "// public class X {{\nclass M {{ String s = \"}}\"; char c = '{{'; {main} }}"
                ),
                "",
                "M",
            ),
        ];
        for (source, public, main) in cases {
            assert_eq!(names(&source), (public.to_owned(), main.to_owned()), "{source}");
        }
    }
}
