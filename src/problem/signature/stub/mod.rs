//! Reads the starting code that LeetCode shows, in any language that has a driver.
//!
//! `heads` finds each function's name and the words of its types, and `types` reads those words.

mod heads;
mod types;

use regex_lite::Regex;
use sprague_source::{Code, Syntax, TokenKind};

use self::heads::Head;
use super::{Function, Signature, is_same_name};

/// The id of the language that `text` is a stub in, unless it is in the spec's own notation.
pub fn language_of(text: &str) -> Option<&'static str> {
    const MARKS: [(&str, &str); 9] = [
        ("python", r"(?m)^\s*def \w+\s*\("),
        ("go", r"\bfunc [\w(]"),
        ("rust", r"\bfn [\w#]+\s*\("),
        ("typescript", r"\bfunction \w+\s*\(.*:|\bconstructor\s*\(|\)\s*:.*\{"),
        ("javascript", r"\bfunction\b|=>"),
        ("cpp", r"\bpublic:|\bvector\s*<|\bstring [a-z]\w*\s*\(|&"),
        ("csharp", r"\bpublic [^(\n]+ [A-Z]\w*\s*\("),
        ("java", r"\bpublic\b|\bString\b[^:]*\{|\bboolean\b[^:]*\{"),
        ("c", r"\{|^\s*(struct|void|int|long|double|bool|char)\b[\w\s*]+\([^:]*$"),
    ];
    let code = Code::unparsed(Syntax::named("c"), text).hiding(&[TokenKind::Comment], b' ');
    let has = |pattern| Regex::new(pattern).expect("a valid pattern").is_match(&code);
    MARKS.into_iter().find(|(_, pattern)| has(pattern)).map(|(language, _)| language)
}

/// With the narrowest types that its words allow, and the names that its own language uses.
pub fn read(text: &str, language: &str) -> Result<Signature, String> {
    let (class, mut heads) = heads::find(text, language);
    let is_constructor = |head: &Head| {
        let own = [class.clone(), format!("{class}Create")];
        ["__init__", "constructor", "Constructor", "new"].contains(&&*head.name)
            || own.iter().any(|name| is_same_name(name, &head.name))
    };
    let Some(at) = heads.iter().position(is_constructor).filter(|_| !class.is_empty()) else {
        return match &heads[..] {
            [only] => function(only, &only.name, language).map(Signature::Function),
            [] => Err("this stub has no function: paste all of it".into()),
            [first, second, ..] => Err(format!(
                "this stub has `{}` and `{}`, and no constructor: keep only the function that is called",
                first.name, second.name
            )),
        };
    };
    let constructor = Head { result: Some(String::new()), ..heads.remove(at) };
    let constructor = Function { name: class.clone(), ..function(&constructor, &class, language)? };
    let mut methods = Vec::new();
    for mut head in heads {
        let mut name = head.name.clone();
        // As in `tallyAdd(Tally* obj, int x)`.
        if language == "c" && name.get(..class.len()).is_some_and(|it| is_same_name(it, &class)) {
            name.drain(..class.len());
            head.parameters.retain(|(_, kind)| !kind.starts_with(&class));
            if name == "Free" && head.parameters.is_empty() && !methods.is_empty() {
                continue;
            }
        }
        methods.push(function(&head, &name, language)?);
    }
    Ok(Signature::Class { constructor, methods })
}

fn function(head: &Head, name: &str, language: &str) -> Result<Function, String> {
    let (mut parameters, result) =
        types::of(head, language).map_err(|fault| format!("in `{}`: {fault}", head.name))?;
    for parameter in parameters.iter_mut().filter(|_| language == "rust") {
        parameter.name = camel(&parameter.name);
    }
    Ok(Function { name: camel(name), parameters, result, ..Function::default() })
}

/// As the site's examples write a name. An acronym keeps its capitals.
fn camel(name: &str) -> String {
    let mut is_new_word = false;
    let letter = |(at, letter): (usize, char)| {
        let starts_word = std::mem::replace(&mut is_new_word, letter == '_');
        match letter {
            '_' => None,
            _ if at == 0 => Some(letter.to_ascii_lowercase()),
            _ => Some(if starts_word { letter.to_ascii_uppercase() } else { letter }),
        }
    };
    name.char_indices().filter_map(letter).collect()
}
