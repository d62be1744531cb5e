//! One row of the language table.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, de};
use sprague_base::units::Size;
use sprague_base::yaml::Parsed;

use super::imports::ImportRule;

/// A command, split into words as a shell would, and never given to one. It may be written as a
/// list of pieces, so that rows can share some.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Words(pub Vec<String>);

impl Words {
    fn names_one_file(&self) -> bool {
        self.0.iter().any(|word| word.contains("{source}") || word.contains("{stem}"))
    }

    /// The name of the file that it writes, if it says.
    pub fn output(&self) -> Option<&OsStr> {
        Path::new(self.0.iter().skip_while(|word| *word != "-o").nth(1)?).file_name()
    }

    /// Flags go before the sources, where every compiler takes them, and libraries after.
    /// With any, the link is the usual one, as in a course's own build: sanitizers and most
    /// libraries have no static form.
    pub fn with_flags(&self, flags: &[String]) -> Self {
        let at = self.0.iter().position(|word| word.contains("{source")).unwrap_or(self.0.len());
        let is_library =
            |flag: &&String| flag.starts_with("-l") && self.0.iter().any(|it| it == "-o");
        let (libraries, others): (Vec<_>, Vec<_>) = flags.iter().partition(is_library);
        let words = self.0[..at].iter().chain(others).chain(&self.0[at..]).chain(libraries);
        Self(words.filter(|word| flags.is_empty() || *word != "-static").cloned().collect())
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Words {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("a command (put it in quotes if it starts with a bracket)")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        shlex::split(text).map(Self).ok_or_else(|| E::custom("this command has an unclosed quote"))
    }

    /// `true` and `false` are programs too.
    fn visit_bool<E: de::Error>(self, program: bool) -> Result<Self, E> {
        self.visit_str(&program.to_string())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut pieces: A) -> Result<Self, A::Error> {
        while let Some(Self(words)) = pieces.next_element()? {
            self.0.extend(words);
        }
        Ok(self)
    }
}

/// A regular expression that is known to compile.
#[derive(Clone, Debug)]
pub struct Pattern(pub regex_lite::Regex);

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        sprague_base::yaml::scalar(deserializer, |text| {
            regex_lite::Regex::new(text).map(Self).map_err(|error| error.to_string())
        })
    }
}

impl Serialize for Pattern {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_str())
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Precompile {
    pub when: Pattern,
    pub files: BTreeMap<String, String>,
    pub build: Words,
    /// A folder that the build writes in, and whose subfolders later builds find there, read-only.
    #[serde(default)]
    pub shares: Option<String>,
    /// A file in which the build lists the headers that it read.
    #[serde(default)]
    pub depends: Option<String>,
}

/// Another build command, for when the first fails and says something that matches `when`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Fallback {
    pub when: Pattern,
    pub build: Words,
}

/// Declares each key once for `Language`, and as optional for `Row`, which overrides it.
macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        /// How one language is built and run.
        #[derive(Clone, Debug, Default, Serialize)]
        pub struct Language {
            pub id: String,
            $($(#[$doc])* pub $key: $kind,)*
            /// What to use where this row's toolchain is missing or broken.
            #[serde(skip)]
            pub otherwise: Option<Box<Language>>,
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct Row {
            $($key: Option<$kind>,)*
            otherwise: Option<Box<Row>>,
        }

        impl Language {
            fn set(&mut self, row: &Row) {
                $(if let Some(value) = &row.$key {
                    self.$key = value.clone();
                })*
            }
        }
    };
}

keys! {
    name: String,
    extensions: Vec<String>,
    /// Empty where there is nothing to build.
    build: Words,
    fallbacks: Vec<Fallback>,
    /// Flags with which the build compiles one source without linking, for a later build to take
    /// among its sources.
    object: Words,
    /// Fails on a program that must stay in its usual language, where a problem prefers this one.
    suits: Words,
    debug: Words,
    debug_env: BTreeMap<String, String>,
    /// A build that reports the branches that it takes, or a script that runs the source and does.
    trace: Words,
    trace_script: Option<String>,
    run: Words,
/// Starts the runtime once, and forks it for each input. `program/forks.rs` has the protocol.
forks: Words,
env: BTreeMap<String, String>,
    /// Programs that the commands call on their own.
    needs: Vec<String>,
    /// More paths that the toolchain reads.
    read: Vec<PathBuf>,
    /// Written beside the source before it is built.
    files: BTreeMap<String, String>,
    precompile: Option<Precompile>,
    import: Option<ImportRule>,
    headers: Vec<String>,
    /// Variables that list more folders of headers.
    include_path: Vec<String>,
    /// Files are named for their public class, and a class is what runs.
    classes: bool,
    time_factor: Option<f64>,
    extra_memory: Option<Parsed<Size>>,
    /// What the runtime prints when an allocation fails.
    out_of_memory: Vec<String>,
    /// What it prints when an uncaught failure ends a thread, and the program may still exit with 0.
    thread_failure: Vec<String>,
    install: String,
    self_test: String,
    /// Only a problem's validators are written in it.
    validators_only: bool,
}

impl Language {
    pub(super) fn apply(&mut self, row: &Row) {
        if row.build.is_some() {
            // They were the old command's.
            self.needs.clear();
            self.fallbacks.clear();
        }
        if row.run.is_some() {
            self.forks = Words::default();
        }
        self.set(row);
        if let Some(changes) = &row.otherwise {
            let mut other = Self { otherwise: None, ..self.clone() };
            other.apply(changes);
            self.otherwise = Some(Box::new(other));
        } else if row.build.is_some() || row.run.is_some() {
            // Falling back would hide a mistake in the user's command.
            self.otherwise = None;
        } else if let Some(other) = &mut self.otherwise {
            other.apply(row);
        }
    }

    /// The first words of its commands.
    pub(super) fn programs(&self) -> [Option<String>; 2] {
        [&self.build, &self.run].map(|words| words.0.first().cloned())
    }

    /// Whether its commands single out one of a program's files.
    pub fn starts_from_a_file(&self) -> bool {
        self.build.names_one_file() || self.run.names_one_file()
    }

    /// Whether a program needs its sources once it is built.
    pub fn runs_its_sources(&self) -> bool {
        self.build.0.is_empty() || self.run.names_one_file()
    }

    pub fn variants(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |language| language.otherwise.as_deref())
    }
}
