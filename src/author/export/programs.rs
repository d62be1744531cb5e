//! The package's checker, validators and example submissions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sprague_base::verdict::Verdict;
use sprague_judge::build::Sources;
use sprague_judge::language::{Language, Words};
use sprague_judge::{Judge, Options};
use sprague_problem::{Checker, Expectation, JurySolution, Protocol, Source};

use super::{Form, Package, portable};

/// Checks what any test must satisfy, for a problem that says no more.
const TEXT_VALIDATOR: &str = r#"#!/usr/bin/env python3
"""Checks only that an input is UTF-8 text with Unix line ends."""

import sys

text = sys.stdin.buffer.read().decode()
sys.exit(43 if "\r" in text or "\0" in text else 42)
"#;

/// Each calls `PROGRAM` in its own way, and answers by the Kattis protocol.
const TESTLIB_CHECKER: &str = r#"cat > "$3/output"
PROGRAM "$1" "$3/output" "$2" 2> "$3/judgemessage.txt"
status=$?
rm "$3/output"
grep -q '^partially correct' "$3/judgemessage.txt" && exit 43
case $status in 0) exit 42;; 1|2|4|8) exit 43;; esac"#;
/// Follows that where tests earn shares. `quitp` says "points", and then the share.
const QUITP: &str = r#"[ $status = 7 ] &&
awk '$1 == "points" { print $2; exit }' "$3/judgemessage.txt" > "$3/score_multiplier.txt" && exit 42"#;
/// There a share beside a rejection is a judge error.
const KATTIS_SHARES: &str = r#"PROGRAM "$@"
status=$?
[ $status = 42 ] || rm -f "$3/score_multiplier.txt"
exit $status"#;
const ZERO_IS_LEGAL: &str = r#"[ $# = 0 ] || shift
group="$*"
PROGRAM
case $? in 0|42) exit 42;; *) exit 43;; esac"#;

pub fn validators(judge: &Judge, package: &mut Package) -> Result<()> {
    let problem = &judge.problem;
    let checker = match &problem.checker {
        Checker::Program(checker) => Some(checker),
        _ => None,
    };
    let script = match problem.checker {
        Checker::UnorderedLines => Some(include_str!("unordered.py")),
        Checker::Lines => Some(include_str!("lines.py")),
        _ => None,
    };
    if let Some(script) = script {
        let name = problem.checker.name();
        let folder = match package.form {
            Form::Current => "output_validator".into(),
            Form::Legacy => Path::new("output_validators").join(name),
        };
        package.put(folder.join(format!("{name}.py")), script)?;
        package.script(folder.join("build"), "")?;
        let run = format!(r#"exec python3 "$(dirname "$0")/{name}.py" "$@""#);
        package.script(folder.join("run"), &run)?;
    }
    let output = problem.mode.interactor().or(checker).map(|program| ("output", program));
    let input = problem.validators.iter().map(|program| ("input", program));
    for (kind, program) in output.into_iter().chain(input) {
        let sources = Sources::load(&program.source, judge.context.languages(), |_| None)?;
        let language = judge.context.languages().named(&sources.language)?;
        let folder = match (package.form, kind) {
            (Form::Current, "output") => "output_validator".into(),
            _ => Path::new(&format!("{kind}_validators")).join(stem(&program.source)),
        };
        let entry = copy(&sources, language, &package.root.join(&folder))?;
        let mut build = build_command(&sources, language, &entry);
        let quitp = problem.gives_shares().then_some(QUITP);
        let testlib = Vec::from_iter([TESTLIB_CHECKER].into_iter().chain(quitp).chain(["exit 1"]));
        let testlib = testlib.join("\n");
        let adapter = match (program.protocol, kind) {
            (Protocol::Testlib, "output") => Some(&*testlib),
            (_, "output") if problem.gives_shares() && !sources.is_scripted() => {
                Some(KATTIS_SHARES)
            }
            // The 2025-09 form starts a folder by itself only in C and C++, or as a Python package.
            (Protocol::Kattis, _)
                if package.form == Form::Current && build.is_none() && !sources.is_scripted() =>
            {
                Some("exec PROGRAM \"$@\"")
            }
            (Protocol::Kattis, _) => None,
            _ => Some(ZERO_IS_LEGAL),
        };
        let start = match (&build, &*language.id) {
            (Some(_), _) => Some("\"$here/program\"".to_owned()),
            (_, "python" | "pypy") if !sources.is_scripted() => {
                Some(format!("python3 \"$here/{}\"", entry.display()))
            }
            (_, "javascript") => Some(format!("node \"$here/{}\"", entry.display())),
            (_, "java") if adapter.is_some() => {
                build = Some("javac -encoding UTF-8 -d . *.java".into());
                Some(format!("java -cp \"$here\" {}", sources.class))
            }
            _ => None,
        };
        match (adapter, start) {
            (Some(adapter), Some(mut start)) => {
                for arg in &program.args {
                    let pieces = arg
                        .split("{group}")
                        .map(shlex::try_quote)
                        .collect::<Result<Vec<_>, _>>()?;
                    start += &format!(" {}", pieces.join("\"$group\""));
                }
                package.script(folder.join("build"), build.as_deref().unwrap_or_default())?;
                package.script(
                    folder.join("run"),
                    &format!("here=$(dirname \"$0\")\n{}", adapter.replace("PROGRAM", &start)),
                )?;
            }
            (Some(_), None) => anyhow::bail!(
                "{} cannot be exported, as its exit status must be translated: write it in Python, Java, JavaScript or a language that compiles to machine code",
                sources.name
            ),
            (None, _) => build.iter().try_for_each(|build| {
                package.script(folder.join("build"), &format!("{build} || exit\nmv program run"))
            })?,
        }
    }
    if problem.grammar.is_none() && problem.validators.is_empty() {
        package.put("input_validators/text.py", TEXT_VALIDATOR)?;
        package
            .warn("the spec has no `input` or `validator`, so inputs are only checked to be text");
    }
    Ok(())
}

/// Gives how many were written.
pub async fn solutions(judge: &Judge, package: &mut Package) -> Result<usize> {
    let problem = &judge.problem;
    if problem.mode.is_submit_answer() {
        // The answers were written with the tests.
        return Ok(1);
    }
    let reference = problem.reference.clone().map(|source| JurySolution {
        name: source.file_name(),
        source,
        expected: Expectation::Verdict(Verdict::Accepted),
    });
    let mut written = 0;
    for solution in reference.iter().chain(&problem.solutions) {
        match submission(judge, solution, package).await {
            Ok(()) => written += 1,
            Err(why) => package.warn(format!("{} is left out: {why:#}", solution.name)),
        }
    }
    if !package.root.join("submissions/accepted").exists() {
        package.warn("Kattis wants an accepted solution: give the spec a `reference`");
    }
    Ok(written)
}

async fn submission(judge: &Judge, solution: &JurySolution, package: &Package) -> Result<()> {
    let (problem, table) = (&judge.problem, judge.context.languages());
    // The package includes the grader by itself.
    let has_grader = !problem.graders.is_empty();
    let sources = match has_grader {
        true => Sources::load(&solution.source, table, |_| None)?,
        false => judge.sources(&solution.source)?,
    };
    let language = table.named(&sources.language)?;
    ensure!(!has_grader || judge.grader_for(language).is_some(), "{} has no grader", language.name);
    let mut folder = match solution.verdict() {
        Some(Verdict::Accepted) => "accepted",
        Some(Verdict::WrongAnswer) => "wrong_answer",
        Some(Verdict::TimeLimit) => "time_limit_exceeded",
        Some(Verdict::RunTimeError | Verdict::MemoryLimit) => "run_time_error",
        _ => anyhow::bail!("the format has no folder for its verdict"),
    };
    if folder != "accepted" && !judge.problem.scoring.is_pass_fail() {
        let judgement = judge.judge(&solution.source, &Options::default(), &|_| ()).await?;
        if judgement.groups.iter().any(|group| group.verdict.is_accepted()) {
            folder = if package.form == Form::Legacy { "partially_accepted" } else { "rejected" };
        }
    }

    // A folder keeps apart the solutions whose classes or stems are alike.
    let name = portable(&solution.source.file_name());
    let mut path = package.place(Path::new("submissions").join(folder).join(&name))?;
    while path.exists() {
        path.as_mut_os_string().push("_");
    }
    if has_grader {
        return sources.write(&path);
    }
    let entry = copy(&sources, language, &path)?;
    // There a folder of Python starts from this file.
    if package.form == Form::Current && entry.extension().is_some_and(|end| end == "py") {
        fs::rename(path.join(&entry), path.join("__main__.py"))?;
    }
    Ok(())
}

fn stem(source: &Source) -> String {
    portable(&source.path.file_stem().unwrap_or_default().to_string_lossy())
}

/// Writes a program as a folder, and gives the name that Kattis tools will start it from.
fn copy(sources: &Sources, language: &Language, folder: &Path) -> Result<PathBuf> {
    sources.write(folder)?;
    let stem = if language.classes { sources.class.rsplit('.').next() } else { None };
    // Kattis tells the language by the extension, and knows PyPy's as Python's.
    let extension =
        language.extensions.iter().find(|known| *known == "py").or(language.extensions.first());
    let entry = Path::new(stem.unwrap_or("main")).with_extension(extension.map_or("", |e| e));
    if sources.files.contains_key(&entry) {
        return Ok(sources.entry.clone());
    }
    fs::rename(folder.join(&sources.entry), folder.join(&entry))?;
    Ok(entry)
}

/// DOMjudge builds validators in few languages by itself, so compiled ones bring their command.
fn build_command(sources: &Sources, language: &Language, entry: &Path) -> Option<String> {
    if language.run.0 != ["{dir}/program"] || sources.files.contains_key(Path::new("run")) {
        return None;
    }
    let others = sources.compiled.iter().filter(|name| **name != sources.entry);
    let all: Vec<_> = [entry].into_iter().chain(others.map(|name| &**name)).collect();
    let line = |command: &Words| {
        let mut words = Vec::new();
        for word in &command.0 {
            match word.as_str() {
                "{source}" => words.push(entry.to_str()?.to_owned()),
                "{sources}" => {
                    words.extend(all.iter().map(|name| name.to_string_lossy().into_owned()))
                }
                word if word.contains('{') => return None,
                word => words.push(word.to_owned()),
            }
        }
        shlex::try_join(words.iter().map(String::as_str)).ok()
    };
    // The fallbacks ask least of a machine that we do not know.
    let commands: Vec<_> =
        language.fallbacks.iter().filter_map(|fallback| line(&fallback.build)).collect();
    if commands.is_empty() { line(&language.build) } else { Some(commands.join(" ||\n")) }
}
