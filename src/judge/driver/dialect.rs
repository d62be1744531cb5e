//! How each language spells a function, and which driver calls it.
//!
//! Text here and in `drivers/` has `@fields@`, which `wrap` fills in.

use super::adapt;
use super::wrap::Draft;

#[derive(Clone, Copy)]
pub enum Case {
    Camel,
    Pascal,
    Snake,
}

pub struct Dialect {
    pub ids: &'static [&'static str],
    /// The usual case of a function's name.
    pub case: Case,
    /// The types for int, long, double, bool and string.
    pub scalars: [&'static str; 5],
    pub list: &'static str,
    /// One of the starting file's `@parameters@`.
    pub parameter: &'static str,
    pub template: &'static str,
    /// One of the driver's `@declarations@`, and one of its `@arguments@`.
    pub declaration: &'static str,
    pub argument: &'static str,
    /// The `@owner@` that comes before the function's name, if it is a member of `Solution`.
    pub owner: &'static str,
    /// A pattern for the comments and strings, in which nothing is defined.
    pub prose: &'static str,
    /// Names and contents, the entry first.
    pub files: &'static [(&'static str, &'static str)],
    /// What the columns above cannot say.
    pub adapt: fn(&mut Draft),
}

pub fn find(language: &str) -> Option<&'static Dialect> {
    DIALECTS.iter().find(|dialect| dialect.ids.contains(&language))
}

pub fn ids() -> impl Iterator<Item = &'static str> {
    DIALECTS.iter().flat_map(|dialect| dialect.ids).copied()
}

const COMMON: Dialect = Dialect {
    ids: &[],
    case: Case::Camel,
    scalars: ["int", "long", "double", "bool", "string"],
    list: "@item@[]",
    parameter: "@type@ @name@",
    template: "",
    declaration: "",
    argument: "argument@index@",
    owner: "",
    prose: r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    files: &[],
    adapt: |_| {},
};

const JAVASCRIPT: Dialect = Dialect {
    ids: &["javascript"],
    scalars: ["number", "bigint", "number", "boolean", "string"],
    parameter: "@name@",
    template: "/**\n@declarations@ * @returns {@result@}\n */\n\
               function @name@(@parameters@) {\n  throw new Error(\"not written yet\");\n}\n",
    declaration: " * @param {@type@} @name@\n",
    argument: "\"@scalar@\"",
    owner: "new Solution().",
    files: &[("@file@", "spragueStart(); @source@\n;@footer@\n")],
    adapt: adapt::javascript,
    ..COMMON
};

const DIALECTS: &[Dialect] = &[
    Dialect {
        ids: &["rust"],
        case: Case::Snake,
        scalars: ["i32", "i64", "f64", "bool", "String"],
        list: "Vec<@item@>",
        parameter: "@name@: @type@",
        template: "impl Solution {\n    pub fn @name@(@parameters@) -> @result@ {\n        \
                   todo!()\n    }\n}\n",
        argument: "input.read()",
        owner: "Solution::",
        files: &[
            ("@file@", "@source@\n#[path = \"sprague_driver.rs\"] mod sprague_driver; @footer@\n"),
            ("sprague_driver.rs", include_str!("drivers/rust.txt")),
        ],
        adapt: adapt::rust,
        ..COMMON
    },
    Dialect {
        ids: &["c"],
        scalars: ["int", "long long", "double", "bool", "char*"],
        list: "@item@*",
        template: "@result@ @name@(@parameters@) {\n    abort();\n}\n",
        declaration: "    union sprague_cell argument@index@[@depth@ + 1];\n    \
                      sprague_cells(sprague_read, sprague_@scalar@, @depth@, argument@index@);\n",
        files: &[(
            "sprague_driver.c",
            concat!(include_str!("drivers/c-json.txt"), include_str!("drivers/c.txt")),
        )],
        adapt: adapt::c,
        ..COMMON
    },
    Dialect {
        ids: &["cpp"],
        scalars: ["int", "long long", "double", "bool", "string"],
        list: "vector<@item@>",
        template: "class Solution {\npublic:\n    @result@ @name@(@parameters@) {\n        \
                   throw logic_error(\"not written yet\");\n    }\n};\n",
        declaration: "    @type@ argument@index@;\n    sprague_read(argument@index@);\n",
        owner: "(new Solution())->",
        files: &[(
            "sprague_driver.cpp",
            concat!(
                "#include <bits/stdc++.h>\n",
                include_str!("drivers/c-json.txt"),
                include_str!("drivers/cpp.txt")
            ),
        )],
        ..COMMON
    },
    Dialect {
        ids: &["java"],
        scalars: ["int", "long", "double", "boolean", "String"],
        template: "class Solution {\n    public @result@ @name@(@parameters@) {\n        \
                   throw new UnsupportedOperationException();\n    }\n}\n",
        argument: "@type@.class",
        files: &[("SpragueDriver.java", include_str!("drivers/java.txt")), ("@file@", "@source@")],
        adapt: adapt::java,
        ..COMMON
    },
    Dialect {
        ids: &["python", "pypy"],
        scalars: ["int", "int", "float", "bool", "str"],
        list: "list[@item@]",
        parameter: "@name@: @type@",
        template: "class Solution:\n    def @name@(self, @parameters@) -> @result@:\n        \
                   raise NotImplementedError\n",
        argument: "\"@scalar@\"",
        prose: r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        files: &[("sprague_driver.py", include_str!("drivers/python.txt")), ("@file@", "@source@")],
        ..COMMON
    },
    JAVASCRIPT,
    Dialect {
        ids: &["typescript"],
        parameter: "@name@: @type@",
        template: "function @name@(@parameters@): @result@ {\n  \
                   throw new Error(\"not written yet\");\n}\n",
        ..JAVASCRIPT
    },
    Dialect {
        ids: &["csharp"],
        case: Case::Pascal,
        template: "public class Solution {\n    public @result@ @name@(@parameters@) {\n        \
                   throw new NotImplementedException();\n    }\n}\n",
        argument: "typeof(@type@)",
        files: &[("SpragueDriver.cs", include_str!("drivers/csharp.txt")), ("@file@", "@source@")],
        adapt: adapt::csharp,
        ..COMMON
    },
    Dialect {
        ids: &["go"],
        scalars: ["int", "int64", "float64", "bool", "string"],
        list: "[]@item@",
        parameter: "@name@ @type@",
        template: "func @name@(@parameters@) @result@ {\n\tpanic(\"not written yet\")\n}\n",
        files: &[("sprague_driver.go", include_str!("drivers/go.txt")), ("@file@", "@source@")],
        adapt: adapt::go,
        ..COMMON
    },
];
