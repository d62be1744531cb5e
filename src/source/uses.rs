//! Whether a program uses a library's function, class or module.

use std::collections::HashSet;

use crate::{Code, DefinitionKind, Import, TokenKind, words};

/// The first of `names` that a program calls or imports: its file's position, its line, and the name.
/// Each file comes with its name, less the extension. A name may be qualified, as `Arrays.sort` is.
/// What the program defines itself does not count, nor does a variable that is so called.
pub fn first_use<'a, 'n>(
    files: &[(&'a str, Code<'a>)],
    names: &'n [String],
) -> Option<(usize, usize, &'n str)> {
    let own = OwnNames::of(files);
    files.iter().enumerate().find_map(|(file, (_, code))| {
        let uses = Uses::of(code, &own);
        let found = names.iter().filter_map(|name| Some((uses.first(name)?, name)));
        let (start, name) = found.min()?;
        Some((file, code.text[..start].matches('\n').count() + 1, &**name))
    })
}

/// What a program defines.
#[derive(Default)]
struct OwnNames<'a> {
    /// Its files and its types.
    scopes: HashSet<&'a str>,
    functions: HashSet<&'a str>,
    methods: HashSet<&'a str>,
}

impl<'a> OwnNames<'a> {
    fn of(files: &[(&'a str, Code<'a>)]) -> Self {
        let mut own = Self::default();
        for (stem, code) in files {
            own.scopes.insert(stem);
            let all = code.definitions();
            for it in &all {
                let is_member = it.owner.is_some_and(|at| all[at].kind != DefinitionKind::Function);
                match it.kind {
                    DefinitionKind::Type => {
                        own.scopes.insert(it.name) | own.functions.insert(it.name)
                    }
                    DefinitionKind::Function if is_member => own.methods.insert(it.name),
                    DefinitionKind::Function => own.functions.insert(it.name),
                    DefinitionKind::Prototype | DefinitionKind::Block => continue,
                };
            }
            own.functions.extend(code.tails().filter_map(|tail| match tail {
                ["#", "define", name, ..] | [name, "=", "lambda", ..] => Some(*name),
                _ => None,
            }));
        }
        own
    }

    /// `scope` is the word before the name's dot, or empty if an expression is.
    fn has(&self, scope: Option<&str>, name: &str) -> bool {
        let (is_function, is_method) = (self.functions.contains(name), self.methods.contains(name));
        match scope {
            None => is_function || is_method,
            Some(scope) if self.scopes.contains(scope) => is_function || is_method,
            // A variable's type is not known, so its method may be the program's.
            Some(scope) => is_method && scope != "std" && !scope.starts_with(char::is_uppercase),
        }
    }
}

struct Uses<'c, 'a> {
    code: &'c Code<'a>,
    own: &'c OwnNames<'a>,
    /// The byte at which each call's name starts, and the name.
    calls: Vec<(usize, &'a str)>,
    imports: Vec<Import>,
}

impl<'c, 'a> Uses<'c, 'a> {
    fn of(code: &'c Code<'a>, own: &'c OwnNames<'a>) -> Self {
        let mut calls: Vec<_> = code.calls().iter().map(|it| (it.start, it.text)).collect();
        let tokens = code.tokens();
        let mut seen = HashSet::new();
        let assigned: HashSet<&str> =
            code.tails().filter(|it| it.get(1) == Some(&"=")).map(|it| it[0]).collect();
        for (at, tail) in code.tails().enumerate() {
            seen.insert(tail[0]);
            let ends_at = |at: usize| {
                tokens.get(at).is_none_or(|it| code.starts_line(at) || ";,)".contains(it.text))
            };
            let name = match tail {
                // Another name for it, as in `#define S qsort` or `key=abs`.
                ["#", "define", _, _, ..] if ends_at(at + 4) => at + 3,
                [_, "=", name, ..]
                    if ends_at(at + 3) && !seen.contains(name) && !assigned.contains(name) =>
                {
                    at + 2
                }
                ["(", _, ")", "(", ..] => at + 1,
                // A class whose member is used.
                [class, "." | ":", ..]
                    if class.starts_with(char::is_uppercase) && scope_of(tail).is_some() =>
                {
                    at
                }
                _ => continue,
            };
            calls.extend(
                (tokens[name].kind == TokenKind::Word)
                    .then_some((tokens[name].start, tokens[name].text)),
            );
        }
        calls.sort_unstable();
        Self { code, own, calls, imports: code.imports() }
    }

    /// The byte at which `name` is first used.
    fn first(&self, name: &str) -> Option<usize> {
        let header = [".h", ".hpp"].iter().find_map(|ending| name.strip_suffix(ending));
        let parts: Vec<&str> = words(header.unwrap_or(name)).collect();
        let (&last, scopes) = parts.split_last()?;
        let is_imported = |import: &Import| {
            let is_own = !import.is_library
                && import.names.last().is_some_and(|it| self.own.scopes.contains(&**it));
            let has_parts = |member: Option<&String>| {
                let path: Vec<&str> =
                    import.names.iter().chain(member).map(String::as_str).collect();
                path.windows(parts.len()).any(|run| run == parts)
            };
            !is_own && (has_parts(None) || import.members.iter().any(|it| has_parts(Some(it))))
        };
        if self.imports.iter().any(is_imported) {
            let mut tokens = self.code.tokens().iter();
            return Some(
                tokens.find(|it| words(it.text).any(|it| it == last)).map_or(0, |it| it.start),
            );
        }
        let is_used = |&&(start, called): &&(usize, &str)| {
            header.is_none() && called == last && {
                let scope = scope_before(&self.code.text[..start]);
                // `using namespace std`, or an import of all, lets a scope go unwritten.
                let is_in_scope = scopes.last().is_none_or(|wanted| {
                    scope.map_or_else(
                        || self.opens(wanted) || last.starts_with(char::is_uppercase),
                        |it| it == *wanted,
                    )
                });
                is_in_scope && !self.own.has(scope, last)
            }
        };
        self.calls.iter().find(is_used).map(|call| call.0)
    }

    fn opens(&self, scope: &str) -> bool {
        self.code.tails().any(|tail| match tail {
            ["namespace", name, ..] | ["from", name, "import", "*", ..] | [name, ".", "*", ..] => {
                *name == scope
            }
            _ => false,
        })
    }
}

/// The first word, if a member of it follows.
fn scope_of<'a>(tail: &[&'a str]) -> Option<&'a str> {
    match tail {
        [scope, ".", ..] | [scope, ":", ":", ..] => Some(scope),
        _ => None,
    }
}

/// The word before the `.`, `::` or `->` that ends `text`.
fn scope_before(text: &str) -> Option<&str> {
    let before = [".", "::", "->"]
        .iter()
        .find_map(|mark| text.trim_end_matches([' ', '\t']).strip_suffix(mark))?;
    before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Syntax;

    fn line(language: &str, text: &str, name: &str) -> Option<usize> {
        let files = [("solution", Code::new(Syntax::named(language), text))];
        first_use(&files, &[name.into()]).map(|(_, line, _)| line)
    }

    #[test]
    fn calls_and_imports_count() {
        for (language, text, name) in [
            ("c", "void f() {\nqsort (a, n, 4, by); }", "qsort"),
            ("c", "void qsort();\nvoid f() { (qsort)(a, n, 4, by); }", "qsort"),
            ("c", "int a;\n#define SORT(a) qsort(a, 3, 4, by)\n", "qsort"),
            ("c", "int a;\n#define S qsort\nvoid f() { S(a); }", "qsort"),
            ("c", "#include <stdio.h>\n#include <string.h>\n", "string.h"),
            ("cpp", "void sort(V& v) {\nstd::sort(v.begin(), v.end()); }", "sort"),
            ("cpp", "using namespace std;\nvoid f() { sort(a, b); }", "std::sort"),
            ("python", "def sort(a):\n  a.sort()", "sort"),
            ("python", "a = []\nprint(f'{sorted(a)}')", "sorted"),
            ("python", "a = []\norder = sorted\norder(a)", "sorted"),
            ("python", "import os\nimport sys, numpy as np", "numpy"),
            ("python", "import os\nfrom math import sqrt as root", "math.sqrt"),
            ("java", "class A { static void sort(int[] a) {\nArrays.sort(a); } }", "sort"),
            (
                "java",
                "import java.util.*;\nclass A { void f() { Arrays.fill(a, 0); } }",
                "java.util.Arrays",
            ),
            ("rust", "fn main() {\nprintln!(\"{}\", n.abs()); }", "abs"),
        ] {
            assert_eq!(line(language, text, name), Some(2), "{text}");
        }
    }

    #[test]
    fn comments_strings_variables_and_ones_own_do_not() {
        for (language, text, name) in [
            ("c", "/* abs() */ int f() { puts(\"abs(1)\"); return labs(my_abs(1)); }", "abs"),
            ("c", "int abs(int n) { return n; } int f() { return abs(1); }", "abs"),
            ("c", "#define abs(n) ((n) < 0 ? -(n) : (n))\nint f() { return abs(1); }", "abs"),
            ("c", "int f(int abs) { int n = abs; return n; }", "abs"),
            ("cpp", "void f(int n) { std::vector<int> sorted(n); }", "sorted"),
            ("python", "sorted = False\nwhile not sorted:\n  done = sorted", "sorted"),
            ("python", "sorted = []\nsorted.append(1)  # sorted()", "sorted"),
            ("python", "class A:\n  def sort(self): pass\nA().sort()", "sort"),
            ("python", "import cmath\ncmath.sqrt(1)", "math.sqrt"),
            ("java", "class A { static void sort() {} void f() { sort(); A.sort(); } }", "sort"),
        ] {
            assert_eq!(line(language, text, name), None, "{text}");
        }
    }
}
