//! A language's row with its programs found on this machine.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;

use futures_util::future::try_join_all;
use sprague_base::cache::{Cache, Key};

use super::tool::{Tool, ToolError};
use super::{Language, Words};
use crate::JudgeError;

/// A language, ready to build and run with.
#[derive(Debug)]
pub struct Toolchain {
    pub language: Language,
    /// In the order in which the commands name them.
    tools: Vec<(String, Tool)>,
}

/// A toolchain is absent or does not work, which is never the solution's fault.
#[derive(Clone, Debug)]
pub struct MissingToolchain {
    pub language: String,
    pub reason: String,
    pub install: String,
    /// What could not be done without it.
    pub step: Option<String>,
}

impl MissingToolchain {
    pub fn new(language: &Language, reason: String) -> Self {
        Self {
            language: language.name.clone(),
            reason,
            install: language.install.clone(),
            step: None,
        }
    }
}

impl fmt::Display for MissingToolchain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.step.iter().try_for_each(|step| write!(out, "{step}: "))?;
        write!(out, "{} is not available: {}", self.language, self.reason)?;
        match self.install.as_str() {
            "" => write!(out, "\nTo get it, install what its row in languages.yaml names."),
            install => write!(out, "\nTo get it, {install}."),
        }
    }
}

impl std::error::Error for MissingToolchain {}

impl Toolchain {
    pub async fn find(language: &Language, cache: &Cache) -> Result<Self, JudgeError> {
        let commands = [&language.build, &language.run];
        let firsts = commands.into_iter().filter_map(|words| words.0.first());
        let names: indexmap::IndexSet<String> =
            firsts.chain(&language.needs).filter(|name| !name.contains('{')).cloned().collect();
        let tools = try_join_all(names.iter().map(|name| Tool::find(name, cache))).await.map_err(
            |error| match error {
                ToolError::Missing(reason) => MissingToolchain::new(language, reason).into(),
                ToolError::Machine(error) => JudgeError::Machine(error),
            },
        )?;
        Ok(Self { language: language.clone(), tools: names.into_iter().zip(tools).collect() })
    }

    /// For a program that is built already, and needs no runtime.
    pub fn without_tools(language: Language) -> Self {
        Self { language, tools: Vec::new() }
    }

    /// Changes with the row and with any of its programs.
    pub fn key(&self) -> Key {
        let tools = self.tools.iter().map(|(name, tool)| (name, tool.key()));
        Key::of(&(&self.language, tools.collect::<Vec<_>>()))
    }

    /// As in `Python 3.11`, or `C++, g++ 12.2` where the compiler has a name of its own.
    pub fn title(&self) -> String {
        let name = &self.language.name;
        let number = regex_lite::Regex::new(r"\d+\.\d+").expect("a valid pattern");
        let Some((tool, found)) = self.tools.first() else { return name.clone() };
        let own = name.len() > 1 && tool.starts_with(&name.to_lowercase());
        match number.find(&found.version).map(|number| number.as_str()) {
            Some(number) if own => format!("{name} {number}"),
            Some(number) => format!("{name}, {tool} {number}"),
            None => name.clone(),
        }
    }

    /// The same toolchain, with one more program that commands may name.
    pub fn with(&self, name: &str, tool: Tool) -> Self {
        let tools = self.tools.iter().cloned().chain([(name.to_owned(), tool)]);
        Self { language: self.language.clone(), tools: tools.collect() }
    }

    /// What its programs must be able to read.
    pub fn read(&self) -> Vec<PathBuf> {
        let tools = self.tools.iter().flat_map(|(_, tool)| &tool.read);
        tools.chain(&self.language.read).cloned().collect()
    }

    /// `words` with the program found and placeholders filled. A word that ends in a
    /// placeholder is repeated for each of its values.
    pub fn argv(&self, words: &Words, values: &Values) -> Vec<OsString> {
        let mut values = values.clone();
        for (name, paths) in self.tools.iter().flat_map(|(_, tool)| &tool.paths) {
            values.insert(name, paths.iter().map(Into::into).collect());
        }
        let mut argv: Vec<OsString> = words.0.iter().flat_map(|word| fill(word, &values)).collect();
        if let Some(first) =
            argv.first_mut().filter(|first| !first.as_encoded_bytes().starts_with(b"/"))
        {
            let known = self.tools.iter().find(|(name, _)| OsStr::new(name) == first);
            let program = known.map(|(_, tool)| tool.program.clone());
            if let Some(program) = program.or_else(|| which::which(&first).ok()) {
                *first = program.into();
            }
        }
        argv
    }

    pub fn env(&self, values: &Values) -> Vec<(OsString, OsString)> {
        let folders = self.tools.iter().filter_map(|(_, tool)| tool.program.parent());
        let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(std::path::Path::new);
        let path = std::env::join_paths(folders.chain(system)).unwrap_or_default();
        let own = self.language.env.iter().map(|(name, value)| {
            (name.into(), fill(value, values).into_iter().next().unwrap_or_default())
        });
        let usual = [("PATH", path), ("LANG", "C.UTF-8".into()), ("ONLINE_JUDGE", "1".into())];
        let usual = usual.into_iter().filter(|(name, _)| !self.language.env.contains_key(*name));
        usual.map(|(name, value)| (name.into(), value)).chain(own).collect()
    }
}

/// What each placeholder stands for.
pub type Values<'a> = BTreeMap<&'a str, Vec<OsString>>;

fn fill(word: &str, values: &Values) -> Vec<OsString> {
    let last = word.strip_suffix('}').and_then(|rest| rest.split_once('{'));
    if let Some((flag, all)) = last.and_then(|(flag, name)| Some((flag, values.get(name)?))) {
        return all
            .iter()
            .map(|value| [flag.as_ref(), value.as_os_str()].join(OsStr::new("")))
            .collect();
    }
    let mut parts = word.split('{');
    let mut filled = OsString::from(parts.next().unwrap_or_default());
    for part in parts {
        let known = |(name, rest)| Some((values.get(name)?.first()?, rest));
        match part.split_once('}').and_then(known) {
            Some((value, rest)) => filled.extend([value.as_os_str(), rest.as_ref()]),
            None => filled.extend([OsStr::new("{"), part.as_ref()]),
        }
    }
    vec![filled]
}
