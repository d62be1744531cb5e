//! The table of how each language is written.

use crate::grammar::{self, TreeSitterGrammar};
use crate::imports::words;

/// How one language is written.
pub struct Syntax {
    /// Its ids in the language table, and its files' extensions.
    pub(crate) names: &'static str,
    pub(crate) grammar: Option<&'static TreeSitterGrammar>,
    /// What opens and closes each kind of comment.
    pub(crate) comments: &'static [(&'static str, &'static str)],
    /// Those of strings that may span lines, and of strings that may not.
    pub(crate) long_quotes: &'static [&'static str],
    pub(crate) quotes: &'static [&'static str],
    /// It imports with `#include`, which the preprocessor obeys wherever it stands.
    pub(crate) has_preprocessor: bool,
    /// Each of its imports has one of these.
    pub(crate) import_words: &'static [&'static str],
    /// The files beside a source that an import's name may stand for.
    pub(crate) files: Option<fn(&str) -> Vec<String>>,
    /// The words to colour, where there is no grammar to tell.
    pub(crate) keywords: &'static str,
}

impl Syntax {
    /// By a language's id or a file's extension. A language that has no row is read as most are written.
    pub fn named(name: &str) -> &'static Self {
        Self::first_of([name])
    }

    /// By the first of `names` that has a row.
    pub fn first_of<'a>(names: impl IntoIterator<Item = &'a str>) -> &'static Self {
        let row = |name: &str| {
            ROWS.iter().find(|row| row.names.split(' ').any(|own| own.eq_ignore_ascii_case(name)))
        };
        names.into_iter().find_map(row).unwrap_or(&PLAIN)
    }

    /// `text` with each line made a comment.
    pub fn commented(&self, text: &str) -> String {
        let (open, close) = self.comments.first().copied().unwrap_or(("//", "\n"));
        let line = |line| format!("{open} {line} {close}").trim_end().to_owned() + "\n";
        text.lines().map(line).collect()
    }

    /// Whether its imports tell which files they need.
    pub fn imports_files(&self) -> bool {
        self.files.is_some()
    }
}

const PLAIN: Syntax = Syntax {
    names: "",
    grammar: None,
    comments: &[("//", "\n"), ("/*", "*/")],
    long_quotes: &[],
    quotes: &["\""],
    has_preprocessor: false,
    import_words: &["import", "from", "require", "using"],
    files: None,
    keywords: "",
};

pub(crate) const SCRIPT: Syntax =
    Syntax { comments: &[("#", "\n")], quotes: &["\"", "'"], ..PLAIN };
const LIKE_C: Syntax = Syntax {
    has_preprocessor: true,
    import_words: &["include"],
    files: Some(|path| vec![path.to_owned()]),
    ..PLAIN
};
const LIKE_JAVA: Syntax = Syntax { long_quotes: &["\"\"\""], ..PLAIN };
const LIKE_JAVASCRIPT: Syntax = Syntax { long_quotes: &["`"], quotes: SCRIPT.quotes, ..PLAIN };

pub(crate) static ROWS: [Syntax; 17] = [
    Syntax { names: "c", grammar: Some(&grammar::C), ..LIKE_C },
    Syntax {
        names: "cpp cc cxx c++ h hh hpp hxx h++ inl tpp",
        grammar: Some(&grammar::CPP),
        ..LIKE_C
    },
    Syntax { names: "csharp cs", grammar: Some(&grammar::CSHARP), ..LIKE_JAVA },
    Syntax { names: "go", grammar: Some(&grammar::GO), long_quotes: &["`"], ..PLAIN },
    Syntax { names: "java", grammar: Some(&grammar::JAVA), ..LIKE_JAVA },
    Syntax {
        names: "javascript js mjs cjs",
        grammar: Some(&grammar::JAVASCRIPT),
        files: Some(|path| match path.rsplit_once('.') {
            Some((_, "js" | "mjs" | "cjs")) => vec![path.to_owned()],
            _ => vec![format!("{path}.js")],
        }),
        ..LIKE_JAVASCRIPT
    },
    Syntax {
        names: "python pypy python2 py py3 py2",
        grammar: Some(&grammar::PYTHON),
        long_quotes: &["\"\"\"", "'''"],
        files: Some(|module| words(module).map(|word| format!("{word}.py")).collect()),
        ..SCRIPT
    },
    Syntax {
        names: "rust rs",
        grammar: Some(&grammar::RUST),
        long_quotes: &["\""],
        import_words: &["mod"],
        files: Some(|module| vec![format!("{module}.rs")]),
        ..PLAIN
    },
    Syntax { names: "typescript ts", grammar: Some(&grammar::TYPESCRIPT), ..LIKE_JAVASCRIPT },
    Syntax {
        names: "haskell hs",
        comments: &[("--", "\n"), ("{-", "-}")],
        keywords: "case class data deriving do else if import in instance let module newtype of \
                   qualified then type where",
        ..PLAIN
    },
    Syntax {
        names: "kotlin kt",
        keywords: "break class continue data do else for fun if import in is object override \
                   private return val var when while",
        ..LIKE_JAVA
    },
    Syntax { names: "lua", comments: &[("--[[", "]]"), ("--", "\n")], ..SCRIPT },
    Syntax {
        names: "ocaml ml",
        comments: &[("(*", "*)")],
        keywords: "and begin do done downto else end for fun function if in let match module of \
                   open rec then to try type when while with",
        ..PLAIN
    },
    Syntax {
        names: "pascal pas pp",
        comments: &[("(*", "*)"), ("{", "}"), ("//", "\n")],
        quotes: &["'"],
        keywords: "and array begin case const div do downto else end for function if mod not of or \
                   procedure program record repeat then to type until uses var while",
        ..PLAIN
    },
    Syntax {
        names: "php",
        comments: &[("//", "\n"), ("/*", "*/"), ("#", "\n")],
        keywords: "as break case class continue do echo else elseif for foreach function if new \
                   return switch while",
        ..SCRIPT
    },
    Syntax {
        names: "ruby rb",
        keywords: "and begin break case class def do else elsif end for if in module next not or \
                   return then unless until when while yield",
        ..SCRIPT
    },
    Syntax { names: "pl sh jl r nim", long_quotes: &["\"\"\""], ..SCRIPT },
];
