//! `problem.yaml`, and the files in which DOMjudge keeps a name and a time limit.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use sprague_base::diagnostic::Document;
use sprague_base::units::{Size, parse_duration};

use super::programs;
use crate::format::foreign::optional;
use crate::format::foreign::table::{Setting, Table};
use crate::{Inference, LanguageList, Limits};

/// `None` allows all.
pub fn languages(table: &Table) -> Result<Option<LanguageList>> {
    let codes = table.get("languages").words()?;
    let mut names: Vec<String> = codes.iter().map(|it| programs::language(it).into()).collect();
    if names.iter().any(|id| id == "python") {
        names.push("pypy".into());
    }
    let is_open = codes.is_empty() || codes.iter().any(|code| code == "all");
    Ok((!is_open).then_some(LanguageList { names, written_at: None }))
}

#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub legacy: bool,
    pub scoring: bool,
    pub interactive: bool,
    pub multi_pass: bool,
    pub submit_answer: bool,
    /// `problem.yaml` says that there is an output validator.
    pub custom: bool,
    /// A legacy output validator gives the scores.
    pub custom_score: bool,
}

impl Kind {
    pub fn read(table: &Table) -> Result<Self> {
        let versions = &[
            "legacy",
            "legacy-icpc",
            "2023-07-draft",
            "2023-07",
            "2025-09-draft",
            "2025-09",
            "draft",
        ];
        let version = table.get("problem_format_version").choice(versions)?;
        let legacy = version.is_none_or(|version| version.starts_with("legacy"));
        let mut kind = Self { legacy, ..Self::default() };
        for entry in [table.get("type"), table.get("validation")] {
            for word in entry.words()? {
                match word.as_str() {
                    "pass-fail" | "default" => {}
                    "scoring" => kind.scoring = true,
                    "interactive" => kind.interactive = true,
                    "multi-pass" | "multipass" => kind.multi_pass = true,
                    "submit-answer" => kind.submit_answer = true,
                    "custom" => kind.custom = true,
                    "score" => kind.custom_score = true,
                    _ => {
                        let help = "the types are pass-fail, scoring, interactive, multi-pass and \
                            submit-answer; `validation` is default, or custom with score or interactive";
                        return Err(entry
                            .error(format!("`{word}` is not supported"))
                            .help(help)
                            .into());
                    }
                }
            }
        }
        kind.custom |= kind.interactive || kind.multi_pass;
        Ok(kind)
    }
}

/// DOMjudge's settings, which outrank nothing in `problem.yaml`.
#[derive(Default)]
pub struct Domjudge {
    pub name: Option<String>,
    /// It names a checker, so the default one would be wrong.
    pub custom: bool,
    time: Option<Duration>,
}

impl Domjudge {
    pub fn read(root: &Path, kind: Kind) -> Result<Self> {
        let seconds = |document: &Document, line: usize, text: &str| {
            parse_duration(&format!("{text}s")).map_err(|_| {
                let error = document.error_at(line, 1, "this is not a time limit");
                error.help("write a number of seconds, as in 1.5")
            })
        };
        let mut found = Self::default();
        if let Some(path) = optional(root, "domjudge-problem.ini")? {
            let document = Document::read(&path)?;
            for (line, text) in (1..).zip(document.text.lines()) {
                let (key, value) = text.split_once('=').unwrap_or_default();
                match (key.trim(), value.trim().trim_matches(['"', '\''])) {
                    (_, "") => {}
                    ("name", name) => found.name = Some(name.into()),
                    ("special_compare", _) => found.custom = true,
                    // `run` is DOMjudge's usual script, and it makes an interactor's own.
                    ("special_run", script) if script != "run" && !kind.interactive => {
                        let error = document.error_at(
                            line,
                            1,
                            "`special_run` names a script that only DOMjudge has",
                        );
                        return Err(error.help("for an interactor, put it in output_validators/ and write `validation: custom interactive` in problem.yaml; otherwise remove this line").into());
                    }
                    ("timelimit", time) => found.time = Some(seconds(&document, line, time)?),
                    _ => {}
                }
            }
        }
        if let Some(path) = optional(root, ".timelimit")? {
            let document = Document::read(&path)?;
            if !document.text.trim().is_empty() {
                found.time = Some(seconds(&document, 1, document.text.trim())?);
            }
        }
        Ok(found)
    }
}

pub fn limits(table: &Table, kind: Kind, domjudge: &Domjudge) -> Result<Limits> {
    let limits = table.get("limits");
    let seconds = |key| anyhow::Ok(limits.get(key).positive()?.map(Duration::from_secs_f64));
    let size = |key, usual| {
        anyhow::Ok(Size::kib((limits.get(key).positive()?.unwrap_or(usual) * 1024.0) as u64))
    };
    let multiplier =
        limits.get("time_multipliers").get("ac_to_time_limit").or(limits.get("time_multiplier"));
    let inference = Inference {
        multiplier: multiplier.positive()?.unwrap_or(if kind.legacy { 5.0 } else { 2.0 }),
        resolution: seconds("time_resolution")?.unwrap_or(Duration::from_secs(1)),
    };
    let time = seconds("time_limit")?.or(domjudge.time);
    Ok(Limits {
        time: time.unwrap_or(Limits::default().time),
        inference: time.is_none().then_some(inference),
        is_time_guessed: false,
        wall_factor: None,
        code: limits.get("code").positive()?.map(|kib| Size((kib * 1024.0) as u64)),
        memory: size("memory", 2048.0)?,
        output: size("output", 8.0)?,
        program_time: seconds("validation_time")?.unwrap_or(Duration::from_secs(60)),
    })
}

/// The English name where there are several.
pub fn title(name: Setting<'_>) -> Result<Option<String>> {
    if !name.is_map() {
        return name.text();
    }
    let first = name.entries()?.into_iter().next().map(|(_, entry)| entry);
    name.get("en").given().or(first).map_or(Ok(None), |entry| entry.text())
}

/// From each `{{name}}` and `{{name.variant}}` to its value.
pub fn constants(table: &Table) -> Result<BTreeMap<String, String>> {
    let mut constants = BTreeMap::new();
    for (name, entry) in table.get("constants").entries()? {
        let variants = if entry.is_map() { entry.entries()? } else { vec![("value", entry)] };
        for (variant, value) in variants {
            let value = value.text()?.unwrap_or_default();
            if variant == "value" {
                constants.insert(format!("{{{{{name}}}}}"), value.clone());
            }
            constants.insert(format!("{{{{{name}.{variant}}}}}"), value);
        }
    }
    Ok(constants)
}
