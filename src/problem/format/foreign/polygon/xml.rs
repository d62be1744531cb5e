//! The parts of `problem.xml` that judging needs.

use serde::Deserialize;
use sprague_base::diagnostic::{Diagnostic, Document};

pub fn parse(document: &Document) -> Result<Package, Diagnostic> {
    let mut reader = quick_xml::de::Deserializer::from_str(&document.text);
    Package::deserialize(&mut reader).map_err(|error| {
        let message = error.to_string();
        // The reader looks ahead, so the value that the message quotes is a better guide.
        let end = reader.get_ref().get_ref().buffer_position() as usize;
        let read = document.text.get(..end).unwrap_or(&document.text).trim_end();
        let quoted = message.split(['"', '`']).nth(1).and_then(|value| read.rfind(value));
        (document.error_at_offset(quoted.unwrap_or(read.len().saturating_sub(1)), message))
            .help("download the package from Polygon again")
    })
}

/// An element whose children are all alike.
#[derive(Deserialize)]
pub struct List<T> {
    #[serde(rename = "$value", default = "Vec::new")]
    pub items: Vec<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

#[derive(Deserialize)]
pub struct Package {
    #[serde(rename = "@short-name")]
    pub short_name: Option<String>,
    #[serde(default)]
    pub names: List<Name>,
    #[serde(default)]
    pub statements: List<Statement>,
    pub judging: Judging,
    #[serde(default)]
    pub files: Files,
    #[serde(default)]
    pub assets: Assets,
}

#[derive(Deserialize)]
pub struct Name {
    #[serde(rename = "@language", default)]
    pub language: String,
    #[serde(rename = "@value")]
    pub value: String,
}

#[derive(Deserialize)]
pub struct Statement {
    #[serde(rename = "@language", default)]
    pub language: String,
    #[serde(rename = "@path")]
    pub path: String,
}

#[derive(Deserialize)]
pub struct Judging {
    #[serde(rename = "@input-file", default)]
    pub input_file: String,
    #[serde(rename = "@output-file", default)]
    pub output_file: String,
    #[serde(rename = "@run-count")]
    pub run_count: Option<u32>,
    #[serde(rename = "@treat-points-from-checker-as-percent", default)]
    pub percent: bool,
    #[serde(rename = "testset")]
    pub testsets: Vec<Testset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Testset {
    #[serde(rename = "@name", default)]
    pub name: String,
    /// Milliseconds.
    pub time_limit: u32,
    /// Bytes.
    pub memory_limit: u64,
    pub test_count: Option<u16>,
    pub input_path_pattern: String,
    pub answer_path_pattern: Option<String>,
    #[serde(default)]
    pub tests: List<Test>,
    #[serde(default)]
    pub groups: List<Group>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Test {
    #[serde(rename = "@cmd")]
    pub command: Option<String>,
    /// The file that the generator writes this test to, where it does not print it.
    #[serde(rename = "@from-file")]
    pub from_file: Option<String>,
    #[serde(rename = "@sample", default)]
    pub sample: bool,
    #[serde(rename = "@group")]
    pub group: Option<String>,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
}

#[derive(Deserialize)]
pub struct Group {
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
    #[serde(rename = "@points-policy")]
    pub policy: Option<Policy>,
    #[serde(default)]
    pub dependencies: List<Dependency>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Policy {
    CompleteGroup,
    EachTest,
}

#[derive(Deserialize)]
pub struct Dependency {
    #[serde(rename = "@group")]
    pub group: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Files {
    pub resources: List<File>,
    pub executables: List<Program>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Assets {
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    /// Old packages have one, outside any list.
    pub validator: Option<Program>,
    pub validators: List<Program>,
    pub solutions: List<Program>,
    pub scorer: Option<Program>,
}

#[derive(Deserialize)]
pub struct Program {
    #[serde(rename = "@tag", default)]
    pub tag: String,
    pub source: File,
    #[serde(rename = "extra-tags", default)]
    pub extra_tags: List<ExtraTag>,
    /// Those of a solution's runs, from 1, in which an interactor takes part. None means the first.
    #[serde(default)]
    pub runs: List<Run>,
}

#[derive(Deserialize)]
pub struct Run {
    #[serde(rename = "$text")]
    pub number: u32,
}

/// What a solution must do on one group or test set.
#[derive(Deserialize)]
pub struct ExtraTag {
    #[serde(rename = "@tag")]
    pub tag: String,
    #[serde(rename = "@group")]
    pub group: Option<String>,
    #[serde(rename = "@testset")]
    pub testset: Option<String>,
}

#[derive(Deserialize)]
pub struct File {
    #[serde(rename = "@path")]
    pub path: String,
    /// As in `cpp.g++17`.
    #[serde(rename = "@type", default)]
    pub kind: String,
    /// The kinds of program that a resource is built into.
    #[serde(default)]
    pub assets: List<Named>,
    /// Whether those need it to `compile` or to `run`.
    #[serde(default)]
    pub stages: List<Named>,
    /// The languages of those programs, as in `cpp.*`.
    #[serde(rename = "@for-types", default)]
    pub for_types: String,
    /// It starts the program.
    #[serde(rename = "@main", default)]
    pub main: bool,
}

#[derive(Deserialize)]
pub struct Named {
    #[serde(rename = "@name")]
    pub name: String,
}
