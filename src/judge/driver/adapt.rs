//! What each language needs done to a solution that is only a function. No line moves.

use super::wrap::{Draft, pattern};

/// Packages that a Go solution may use without an import, each with a use that is always legal.
const GO_PACKAGES: &[(&str, &str)] = &[
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("unicode", "IsUpper"),
    ("unicode/utf8", "Valid"),
];

pub fn rust(draft: &mut Draft) {
    draft.overwrite(r"\bfn\s+(main)\b", "mai_");
    let lacks_struct = draft.has_class() && !draft.has(r"\bstruct\s+Solution\b");
    let solution = if lacks_struct { "struct Solution; " } else { "" };
    // What the solution imports or defines itself wins over a glob.
    let imports = "#[allow(unused_imports)] use sprague_driver::prelude::*;";
    draft.set("footer", format!("{solution}{imports} fn main() {{ sprague_driver::main() }}"));
}

/// C passes the lengths of lists beside them, one more parameter for each level.
pub fn c(draft: &mut Draft) {
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    let [declared, names] = ["@type@ @name@", "@name@"].map(|text| draft.for_parameters(text));
    for (index, parameter) in draft.signature.parameters.iter().enumerate() {
        let (kind, name) = (parameter.kind, &names[index]);
        let member = if kind.depth == 0 { kind.scalar.name() } else { "list" };
        parameters.push(declared[index].clone());
        arguments.push(format!("argument{index}[0].as_{member}"));
        for level in 1..=kind.depth {
            let stars = "*".repeat(level - 1);
            parameters.push(format!("int{stars} {name}{}Size", "Col".repeat(level - 1)));
            let member = if level == 1 { "int" } else { "list" };
            arguments.push(format!("argument{index}[{level}].as_{member}"));
        }
    }
    let result = draft.signature.result;
    for level in 1..=result.depth {
        let name = if level == 1 { "Size".into() } else { "Column".repeat(level - 1) + "Sizes" };
        parameters.push(format!("int{} return{name}", "*".repeat(level)));
        arguments.push(format!("(void *)&sprague_result[{level}]"));
    }
    draft.set("member", if result.depth == 0 { result.scalar.name() } else { "list" });
    draft.set("parameters", parameters.join(", "));
    draft.set("arguments", arguments.join(", "));
}

pub fn java(draft: &mut Draft) {
    draft.overwrite(r"(?m)^\s*(package\s[\w.\s]+;)", "");
    // A public class would have to match the file's name.
    draft.overwrite(r"\b(public)\s+(?:final\s+)?class\b", "");
    enclose(draft, r"\bimport\s[\w.*\s]+;");
    let packages = ["util", "util.function", "util.stream", "math"];
    draft.insert(0, &packages.map(|package| format!("import java.{package}.*; ")).concat());
}

pub fn csharp(draft: &mut Draft) {
    draft.overwrite(r"\bstatic\s+\w+\s+(Main)\s*\(", "Mai_");
    enclose(draft, r"(?m)^\s*using\s+(?:static\s+|\w+\s*=\s*)?[\w.<>, ]+;");
    let spaces = ["", ".Collections.Generic", ".Linq", ".Text"];
    let lacking = |space: &&str| !draft.has(&format!(r"\busing\s+System{space}\s*;"));
    let usings = spaces.into_iter().filter(lacking).map(|space| format!("using System{space}; "));
    draft.insert(0, &usings.collect::<String>());
}

/// Puts a bare method in a class, which opens after the last import.
fn enclose(draft: &mut Draft, import: &str) {
    if !draft.has_class() {
        let start = pattern(import).find_iter(&draft.code).last().map_or(0, |last| last.end());
        draft.insert(start, "class Solution { ");
        draft.source.push_str("\n}\n");
    }
}

pub fn go(draft: &mut Draft) {
    draft.overwrite(r"\bfunc\s+(main)\s*\(", "mai_");
    draft.overwrite(r"(?m)^\s*(package\s+\w+;?)", "");
    let (mut header, mut uses) = ("package main; ".to_owned(), "\n".to_owned());
    for (path, member) in GO_PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_own = draft.source.contains(&format!("\"{path}\""))
            || draft.has(&format!(r"(?m)^(var|type|func)\s+{name}\b"));
        if !is_own && draft.has(&format!(r"(^|[^.\w]){name}\.[A-Z]")) {
            header += &format!("import \"{path}\"; ");
            // The name may be a local variable's, and Go refuses an import that is not used.
            uses += &format!("var _ = {name}.{member}\n");
        }
    }
    draft.insert(0, &header);
    draft.source.push_str(&uses);
}

pub fn javascript(draft: &mut Draft) {
    draft.set("longs", longs(draft));
    draft.set("values", draft.for_parameters("spragueValues[@index@]").join(", "));
    // On one line, so that an error at the end of the file is reported near the solution's end.
    let driver = draft.fill(include_str!("drivers/javascript.txt"));
    let lines = driver.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    draft.set("footer", lines.collect::<Vec<_>>().join(" "));
    draft.overwrite("^(#!)", "//");
    draft.overwrite(r"\b(export(?:\s+default)?)\s+(?:function|class|const|let|var)\b", "");
    draft.overwrite(r"\b(export\s+(?:default\s+\w+|\{[\w\s,]*\}))", "");
}

/// Whether the solution wants a long as a `bigint`, as a `number`, or does not say.
fn longs(draft: &Draft) -> &'static str {
    let typed = draft.fill(r"\b@name@\s*(=\s*(function\s*)?)?\([^()]*:\s*[^()]*");
    let documented =
        |kind| pattern(&format!(r"(?i)@param\s*\{{[^}}]*{kind}")).is_match(&draft.source);
    let declares = |kind| draft.has(&format!("{typed}{kind}")) || documented(kind);
    if declares("bigint") {
        "bigint"
    } else if declares("number") {
        "number"
    } else if draft.has(r"\b\d+n\b") && !draft.has(r"\bBigInt\(") {
        "bigint"
    } else {
        "exact"
    }
}
