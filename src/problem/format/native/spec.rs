//! The shape of `spec.yaml`. The comments here are what editors show, through the JSON Schema.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use sprague_base::diagnostic::nearest;
use sprague_base::units::{Size, parse_duration};
use sprague_base::yaml::{self, Parsed};

use crate::{Difficulty, Objective, ShareRule};

/// A Sprague problem.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a spec: keys such as `title` and `samples`")]
pub struct Spec {
    pub title: Text,
    /// Markdown, with $maths$.
    pub statement: Option<Text>,
    /// What it is about, as in [games, dp].
    #[serde(default)]
    pub tags: Vec<Text>,
    /// From 1, a first program, to 5.
    #[schemars(with = "Option<u8>", range(min = 1, max = 5))]
    pub difficulty: Option<Parsed<Difficulty>>,
    /// How to solve it, in Markdown. It is shown only when asked for.
    pub editorial: Option<Text>,
    pub limits: Option<SpecLimits>,
    /// The grammar of a legal input, one line of it for each line of input.
    pub input: Option<Text>,
    /// A signature such as "canWinNim(n: int) -> bool", or a class with a method on each line.
    /// Or the stub that LeetCode shows. Solutions are then only that.
    pub function: Option<Text>,
    /// The program that supplies answers. By default reference.rs, where that exists.
    pub reference: Option<Text>,
    /// A program that reads an input, and exits 0 or 42 if it is legal.
    pub validator: Option<Text>,
    /// The validator's arguments. In each, {group} becomes the name of the test's group.
    pub validator_args: Option<Vec<Text>>,
    /// By default tokens, or lines where the answers draw with spaces.
    pub checker: Option<Checker>,
    /// For each language that is taken, the files that are built with the solution and call it,
    /// as in {cpp: [grader.cpp, task.h]}.
    #[serde(default, deserialize_with = "yaml::unique_keys")]
    pub grader: IndexMap<String, Vec<Text>>,
    /// For a language of `grader`, the file that contestants start from.
    #[serde(default, deserialize_with = "yaml::unique_keys")]
    pub stub: IndexMap<String, Text>,
    /// For a language of `grader`, the files of a grader that contestants may read.
    #[serde(default, deserialize_with = "yaml::unique_keys")]
    pub sample_grader: IndexMap<String, Vec<Text>>,
    /// How many copies of the solution a manager talks with. By default 1.
    #[schemars(range(min = 1, max = 16))]
    pub copies: Option<usize>,
    /// How often the checker or interactor may have the solution run on one test.
    #[schemars(range(min = 2))]
    pub passes: Option<u32>,
    /// A solution is a folder or an archive, with a file named for each test.
    #[serde(default)]
    pub output_only: bool,
    /// The checker writes a cost or a value in score.txt, and a test earns its ratio to the best known.
    pub objective: Option<Objective>,
    /// The rules of a game. Solutions then play it, or say who wins it.
    pub game: Option<super::game::SpecGame>,
    /// The only languages that solutions may be in, as in [c, python].
    pub languages: Option<Vec<Text>>,
    /// For a language, what is added to a solution's build, as in {c: -std=c90 -Wall -Werror}.
    #[serde(default, deserialize_with = "yaml::unique_keys")]
    pub flags: IndexMap<String, Text>,
    /// What a solution may not call or import, as in [qsort, sorted].
    #[serde(default)]
    pub forbid: Vec<Text>,
    /// Files that a solution may use in place of its standard streams.
    pub io: Option<Io>,
    /// Tests that the statement shows. They run first.
    pub samples: Option<Vec<Sample>>,
    pub tests: Option<Vec<TestEntry>>,
    /// Partial scores: a group's points go to a solution that passes all of its tests.
    #[serde(default, deserialize_with = "yaml::unique_keys")]
    pub groups: IndexMap<String, Group>,
    /// What solutions must score, as in {wrong_answer/small.py: 30}.
    #[serde(default, deserialize_with = "yaml::unique_keys")]
    pub scores: IndexMap<String, f64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "file names, as in {input: sum.in, output: sum.out}")]
pub struct Io {
    pub input: Option<Text>,
    pub output: Option<Text>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "limits, as in {time: 1s, memory: 256MiB}")]
#[schemars(rename = "Limits")]
pub struct SpecLimits {
    /// CPU time for one test, as in 1.5s or 500ms. By default 2s.
    #[schemars(with = "Option<String>")]
    pub time: Option<Time>,
    /// As in 256MiB. By default 1GiB.
    #[schemars(with = "Option<String>")]
    pub memory: Option<Parsed<Size>>,
    /// By default 64MiB.
    #[schemars(with = "Option<String>")]
    pub output: Option<Parsed<Size>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a sample, as in {input: 4, output: false}")]
pub struct Sample {
    pub input: Text,
    /// By default, what the reference prints.
    #[serde(default, deserialize_with = "present")]
    pub output: Option<Text>,
    /// Explains the sample, in Markdown.
    pub note: Option<Text>,
    /// An interaction to show: the interactor's lines start with <, and the solution's with >.
    pub dialogue: Option<Text>,
}

/// One test or several. It has exactly one of input, files, generator and random.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a test, as in {input: 4} or {files: \"tests/*.in\"}")]
#[schemars(rename = "Entry")]
pub struct TestEntry {
    pub name: Option<Text>,
    #[serde(default, deserialize_with = "present")]
    pub input: Option<Text>,
    /// The answer to `input`. By default, what the reference prints.
    #[serde(default, deserialize_with = "present")]
    pub output: Option<Text>,
    /// A pattern such as "tests/*.in". Answers are the .ans or .out files beside them.
    pub files: Option<Text>,
    /// A program that prints an input. It gets `args`, then a seed.
    pub generator: Option<Text>,
    pub args: Option<Vec<Text>>,
    /// How many tests the generator makes. By default 1.
    pub count: Option<u32>,
    /// How many tests to draw from the grammar.
    pub random: Option<u32>,
    /// How the answer of each random test must begin, as in YES.
    pub answer: Option<Text>,
    /// A condition that narrows the grammar, as in "n <= 100".
    #[serde(rename = "where")]
    pub condition: Option<Text>,
    /// The first seed of a generator, or the seed of random tests.
    pub seed: Option<u32>,
    pub group: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a group, as in {points: 30}")]
pub struct Group {
    pub points: f64,
    /// What holds of every test in the group, as in "n <= 100".
    #[serde(rename = "where")]
    pub condition: Option<Text>,
    /// Groups that must pass too.
    #[serde(default)]
    pub after: Vec<Text>,
    /// How its tests' shares make its own. By default least.
    #[serde(default)]
    pub score: ShareRule,
}

/// A scalar, exactly as it was typed.
#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub struct Text(pub String);

impl JsonSchema for Text {
    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "number", "boolean"]})
    }
}

/// `output: null` is the word "null", and `output:` is an empty answer. Neither is a missing one.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Text>, D::Error> {
    Text::deserialize(deserializer).map(Some)
}

#[derive(Clone, Copy)]
pub struct Time(pub Duration);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        yaml::scalar(deserializer, parse_duration).map(Self)
    }
}

#[derive(JsonSchema)]
#[schemars(rename_all = "lowercase")]
pub enum Checker {
    /// Ignores letter case and white space.
    Tokens,
    /// Line by line: indentation and runs of spaces count, and spaces at a line's end do not.
    Lines,
    /// Byte for byte.
    Exact,
    /// As tokens, without the words that a program prints around its input and its answer.
    Prompts,
    /// A function's list, or the output's lines, in any order.
    Unordered,
    /// This many levels of a function's lists may be in any order.
    #[schemars(rename = "unordered")]
    UnorderedLevels(usize),
    /// As tokens, and numbers may be off by this much, absolutely or relatively.
    Tolerance(#[schemars(range(min = 0), extend("exclusiveMaximum" = 1))] f64),
    /// A program that speaks the Kattis checker protocol.
    Program(String),
    /// A program that is called as `check input output answer`, and exits as testlib does.
    Testlib(String),
    /// A program that the solution talks to, by the Kattis protocol.
    Interactor(String),
    /// A program that talks with each copy of the solution through two named pipes.
    Manager(String),
    #[schemars(untagged)]
    Numbers(Numbers),
}

/// As tokens, and a number is right if it is within either tolerance.
#[derive(Clone, Copy, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Numbers {
    #[schemars(range(min = 0))]
    pub absolute: Option<f64>,
    #[schemars(range(min = 0), extend("exclusiveMaximum" = 1))]
    pub relative: Option<f64>,
    /// Words around the input and the answer do not count.
    pub prompts: Option<bool>,
}

impl<'de> Deserialize<'de> for Checker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CheckerVisitor)
    }
}

const CHECKERS: &str = "tokens, lines, exact, unordered, prompts, {tolerance: 1e-6}, {absolute: 0.005}, {program: check.rs}, {testlib: check.cpp}, {interactor: play.rs} or {manager: manage.rs}";

struct CheckerVisitor;

impl<'de> Visitor<'de> for CheckerVisitor {
    type Value = Checker;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(CHECKERS)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Checker, E> {
        match (
            name,
            nearest(name, ["tokens", "lines", "exact", "unordered", "prompts"])
                .filter(|_| name != "tolerance"),
        ) {
            ("tokens", _) => Ok(Checker::Tokens),
            ("lines", _) => Ok(Checker::Lines),
            ("prompts", _) => Ok(Checker::Prompts),
            ("exact", _) => Ok(Checker::Exact),
            ("unordered", _) => Ok(Checker::Unordered),
            (_, Some(near)) => {
                Err(E::custom(format!("unknown checker `{name}`: did you mean `{near}`?")))
            }
            (_, None) => Err(E::custom(format!("unknown checker `{name}`: use {CHECKERS}"))),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Checker, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Keys {
            tolerance: Option<f64>,
            absolute: Option<f64>,
            relative: Option<f64>,
            prompts: Option<bool>,
            unordered: Option<std::num::NonZeroUsize>,
            program: Option<String>,
            testlib: Option<String>,
            interactor: Option<String>,
            manager: Option<String>,
        }
        let keys = Keys::deserialize(MapAccessDeserializer::new(map))?;
        let Keys { tolerance, absolute, relative, prompts, .. } = keys;
        if [tolerance, absolute, relative]
            .into_iter()
            .flatten()
            .any(|error| !error.is_finite() || error < 0.0)
        {
            return Err(de::Error::custom("a tolerance is a number from 0 up, as in 1e-6"));
        }
        let has_numbers = absolute.or(relative).is_some() || prompts.is_some();
        let given = [
            has_numbers.then_some(Checker::Numbers(Numbers { absolute, relative, prompts })),
            keys.tolerance.map(Checker::Tolerance),
            keys.unordered.map(|levels| Checker::UnorderedLevels(levels.get())),
            keys.program.map(Checker::Program),
            keys.testlib.map(Checker::Testlib),
            keys.interactor.map(Checker::Interactor),
            keys.manager.map(Checker::Manager),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(checker), None) => Ok(checker),
            _ => Err(de::Error::custom(format!("use exactly one of {CHECKERS}"))),
        }
    }
}
