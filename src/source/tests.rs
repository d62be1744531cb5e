use proptest::prelude::*;

use crate::grammar::Topic;
use crate::syntax::ROWS;
use crate::{Code, DefinitionKind, Style, Syntax, TokenKind, is_python2, languages_of};

fn code<'a>(language: &str, text: &'a str) -> Code<'a> {
    Code::new(Syntax::named(language), text)
}

/// A case must be one that the grammar takes, and then gives the same answer with no grammar.
fn both_ways<'a>(language: &str, text: &'a str) -> [Code<'a>; 2] {
    let parsed = code(language, text);
    assert!(parsed.nodes().next().is_some_and(|root| !root.has_error()), "{text}");
    [parsed, Code::unparsed(Syntax::named(language), text)]
}

fn joined<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    texts.into_iter().map(|text| text.as_ref().to_owned()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_query_compiles() {
    for grammar in ROWS.iter().filter_map(|row| row.grammar) {
        for topic in [Topic::Definitions, Topic::Calls] {
            assert!(grammar.query(topic).capture_names().contains(&"name"));
        }
    }
}

#[test]
fn literals_are_whole_and_comments_are_apart() {
    for (language, text, literals, comments) in [
        (
            "cpp",
            "auto s = R\"(a\" /* b)\"; int n = 1'000, c = '\"'; // d",
            "R\"(a\" /* b)\" 1'000 '\"'",
            "// d",
        ),
        (
            "cpp",
            "#define SAY(x) puts(\"//\") // \"a\"\nrep(i, 1e-9) 'x' @ /* b */",
            "\"//\" 1e-9 'x'",
            "// \"a\" /* b */",
        ),
        (
            "rust",
            "fn f<'a>(x: &'a str) { r#\"\"\"#; /* a /* b */ 1 */ }",
            "r#\"\"\"#",
            "/* a /* b */ 1 */",
        ),
        ("javascript", "x = a / 2 + /['/]/.test(`\n//`) // c", "2 /['/]/ `\n//`", "// c"),
        ("csharp", "var s = @\"a\\\"; // b", "@\"a\\\"", "// b"),
        ("go", "package a\nvar s = `\\` // b\n", "`\\`", "// b"),
        ("python", "x = f'{a[\"#\"]}' // 2 # c", "f'{a[\"#\"]}' 2", "# c"),
        ("haskell", "f' x' = '\\'' {- a -} -- b", "'\\''", "{- a -} -- b"),
        ("one of the user's", "say \"// a\" 3 // b", "\"// a\" 3", "// b"),
    ] {
        let code = code(language, text);
        assert_eq!(joined(code.literals().map(|it| it.text)), literals);
        assert_eq!(joined(code.comments().iter().map(|it| it.text)), comments);
    }
}

#[test]
fn imports_are_found_with_a_grammar_and_without() {
    for (language, text, names) in [
        ("python", "import a, b.c # d\nx = f(y, z)\nfrom e.f import g, h", "a b c e f g h"),
        ("python", "try: import a\nexcept: pass\n# import b\n'import c'\nfrom . import d", "a d"),
        ("python", "import a, \\\n b\nx = 1", "a b"),
        ("c", "#include <x>\n# include \"lib/a.h\"\n// #include \"b.h\"\n", "x lib a"),
        ("rust", "pub mod a; mod b;\nmod c {} m! { mod d; } // mod e;", "a b d"),
        ("javascript", "const a = require('./lib/a.js'), b = './b'", "lib a"),
        ("javascript", "import x from './a'; export * from '../b'; import('./c')", "a b c"),
        ("typescript", "import {\nn } from './a'; import b = require('./b');", "a b"),
        ("java", "import a.B;", "a B"),
        ("go", "package main\nimport \"a/b\"\n", "a b"),
    ] {
        for code in both_ways(language, text) {
            let all = code.imports().into_iter().flat_map(|it| [it.names, it.members]).flatten();
            assert_eq!(joined(all), names, "{text}");
        }
    }
    for (language, text, names) in [
        ("csharp", "using A.B; using X = C;", "A B C"),
        ("ruby", "require_relative 'a'", "a"),
        ("haskell", "import qualified A.B\nmain = x", "A B"),
        ("python", "def f(:\n  import a\nprint 'x", "a"),
    ] {
        assert_eq!(
            joined(code(language, text).imports().into_iter().flat_map(|it| it.names)),
            names
        );
    }
}

#[test]
fn an_include_counts_wherever_it_stands() {
    let text = "#define all(x) x.begin(), /* it's */ x.end()\nrep(i, n) {{ int a[] = {\n\
                #include \"table.inl\"\n}; struct : \n#include/**/<lib/x>\n/*\n#include <y>\n*/";
    let imports = code("cpp", text).imports();
    let found: Vec<_> = imports.iter().map(|it| (joined(&it.files), it.is_library)).collect();
    assert_eq!(found, [("table.inl".into(), false), ("lib/x".into(), true)]);
}

#[test]
fn javas_main_is_found_wherever_it_is() {
    for (text, public, main) in [
        ("class GFG { MAIN }", "", "GFG"),
        ("public class A {} class B { MAIN }", "A", "B"),
        ("class A { MAIN } class B { MAIN }", "", "A"),
        ("class B { MAIN } public final class A<T> { MAIN }", "A", "A"),
        ("package a . b; public class A { static class I { MAIN } }", "A", "a.b.A$I"),
        ("class H { void main(int x) {} } class M { MAIN }", "", "M"),
        ("// public class X {\nclass M { String s = \"}\"; char c = '{'; MAIN }", "", "M"),
        ("@SuppressWarnings({\"a\"}) public record R(int x) { MAIN }", "R", "R"),
        ("class A { Object o = new Object() { MAIN }; static { class L { MAIN } } }", "", ""),
        ("interface I { void main(String[] a); } enum E { X; MAIN }", "", "E"),
    ] {
        let text = text.replace("MAIN", "public static void main(String[] a) throws Exception {}");
        let with_error =
            format!("{text} class New {{ void f() {{ syntax of ~ a later version; }} }}");
        for code in both_ways("java", &text).into_iter().chain([code("java", &with_error)]) {
            let found = code.java_classes();
            let found = [found.public, found.main].map(Option::unwrap_or_default);
            assert_eq!(found, [public, main], "{text}");
        }
    }
}

#[test]
fn only_a_function_called_main_is_one() {
    for (language, text, has_main) in [
        ("c", "int main(void) {}", true),
        ("c", "main() { return 0 }", true),
        ("c", "int domain(int x) { puts(\"main()\"); } /* main() */", false),
        ("cpp", "#define int long long\nsigned\nmain\n() { rep(i, n) cout << i; }", true),
        ("cpp", "auto main() -> int {}", true),
        ("csharp", "class A { static int Main() { return 0; } }", true),
        ("java", "class Main { Main() {} }", false),
        ("javascript", "const main = () => 1", true),
        ("kotlin", "fun main() = println(1)", true),
        ("python", "def remain(x): pass", false),
    ] {
        assert_eq!(code(language, text).has_main(), has_main, "{text}");
    }
}

#[test]
fn functions_are_told_from_prototypes() {
    let text =
        "struct s { int a; };\nchar **f(int);\nstruct s *\ng(struct s x) { if (x.a) { f(1); } }";
    for code in both_ways("c", text) {
        let all = code.definitions();
        let named = all.iter().filter(|it| it.kind != DefinitionKind::Block);
        let named = named.map(|it| format!("{:?} {}", it.kind, it.name));
        assert_eq!(joined(named), "Type s Prototype f Function g");
    }
}

#[test]
fn calls_are_named_by_their_last_word() {
    for (language, text, calls) in [
        ("c", "void f() { qsort(g(1)); p->h(); /* i() */ }", "qsort g h"),
        ("cpp", "void f() { std::ranges::sort(v); v.at(0); max<int>(1, 2); }", "sort at max"),
        ("csharp", "class A { void F() { Array.Sort(new B()); a?.G<int>(); } }", "Sort B G"),
        ("go", "package a\nfunc f() { sort.Ints(g()) }\n", "Ints g"),
        ("java", "class A { void f() { Arrays.sort(new B<>()); } }", "sort B"),
        ("python", "a.sort(); f'{sorted(b)}'; 'len(c)'", "sort sorted"),
        ("rust", "fn f() { a.sort(); println!(\"{}\", g(1)); x::h::<u8>(); }", "sort println g h"),
        ("typescript", "a.sort(new B()); `${f()}`", "sort B f"),
        ("kotlin", "fun f() { a.sorted() }", "sorted"),
    ] {
        assert_eq!(joined(code(language, text).calls().iter().map(|it| it.text)), calls);
    }
}

#[test]
fn every_language_is_coloured() {
    for (language, text) in [
        ("c", "int f() { if (\"s\") ; } // c"),
        ("cpp", "int f() { if (\"s\") ; } // c"),
        ("csharp", "if (\"s\") ; // c"),
        ("go", "func f() { if \"s\" {} } // c"),
        ("java", "if (\"s\") ; // c"),
        ("javascript", "if (\"s\") ; // c"),
        ("python", "if \"s\": pass # c"),
        ("rust", "fn f() { if \"s\" {} } // c"),
        ("typescript", "if (\"s\") ; // c"),
        ("haskell", "if \"s\" -- c"),
        ("ruby", "if \"s\" # c"),
    ] {
        let pieces = code(language, text).highlight();
        let has = |style, end| pieces.iter().any(|it| it.0 == Some(style) && it.1.ends_with(end));
        let is_right =
            has(Style::Keyword, "if") && has(Style::Text, "\"") && has(Style::Comment, "c");
        assert!(is_right, "{language}: {pieces:?}");
    }
}

#[test]
fn a_vast_error_is_coloured_by_its_tokens() {
    let colours_keyword = |count| {
        let text = format!("int x;\n{}", "(".repeat(count));
        code("c", &text).highlight().contains(&(Some(Style::Keyword), "int"))
    };
    assert_eq!([10, 5000].map(colours_keyword), [true, false]);
}

#[test]
fn a_comment_or_a_string_tells_no_language() {
    assert_eq!(languages_of(b"# include the last\nprint(1)"), ["python", "pypy"]);
    assert_eq!(languages_of(b"#include <stdio.h>\n#include <vector>\n"), ["cpp"]);
    for text in ["what Alice gets.to_i", "from begin to the end.", "use console.log(x)"] {
        let source = format!("n = '/*{text}' // 2; print(n)  # {text}\n# {text}");
        assert_eq!(languages_of(source.as_bytes()), ["python", "pypy"], "{text}");
    }
    assert!(languages_of(b"42 \xff").is_empty());
}

#[test]
fn python2_is_told_by_its_code() {
    for old in ["print 'a'", "if a:\n  print a, b", "n = int(raw_input())"] {
        assert!(is_python2(old), "{old}");
    }
    let adapts = "try: input = raw_input\nexcept NameError: pass";
    for new in ["print ('a')", "'''\nprint a\n'''", "f = (\nprint if a else b)", "print\nx", adapts]
    {
        assert!(!is_python2(new), "{new}");
    }
}

#[test]
fn deep_nesting_overflows_no_stack() {
    for (language, start, open) in [
        ("cpp", "int main() ", "{"),
        ("java", "class A { public static void main(String[] a) {} ", "class B {"),
        ("python", "def main(): ", "("),
    ] {
        let close = if open == "(" { ")" } else { "}" };
        let text = format!("{start}{}{}", open.repeat(10_000), close.repeat(10_000));
        assert!(code(language, &text).has_main());
    }
}

#[test]
fn a_text_that_would_stall_the_parser_is_read_by_its_tokens() {
    let text = format!("class A {{ static void main(String[] a) {{}} }} {}", "a<".repeat(2000));
    let code = code("java", &text);
    assert_eq!((code.nodes().count(), code.java_classes().main), (0, Some("A".into())));
}

proptest! {
    #[test]
    fn any_text_is_cut_without_loss(
        row in 0..ROWS.len(),
        text in r#"(import |from |#include|main|class |[a1eR é\n\\"'`/*#{}()<>;.,$@-]){0,40}"#,
    ) {
        let code = Code::new(&ROWS[row], &text);
        let kinds = [TokenKind::Word, TokenKind::Number, TokenKind::Text, TokenKind::Symbol, TokenKind::Comment];
        let hidden = code.hiding(&kinds, b' ');
        prop_assert_eq!((hidden.len(), hidden.trim()), (text.len(), ""));
        prop_assert_eq!(code.highlight().iter().map(|it| it.1).collect::<String>(), &*text);
        let mut named = code.imports().into_iter().flat_map(|it| it.names).chain(code.java_classes().public);
        prop_assert!(named.all(|name| text.contains(&name)));
    }
}
