//! The example submissions, and what their folders and `submissions.yaml` ask of them.

use std::path::Path;

use anyhow::Result;
use globset::{GlobBuilder, GlobMatcher};
use sprague_base::verdict::Verdict::{
    Accepted as AC, MemoryLimit as MLE, OutputLimit as OLE, RunTimeError as RTE, TimeLimit as TLE,
    WrongAnswer as WA,
};
use sprague_base::verdict::{Score, Verdict};

use super::{Package, programs};
use crate::format::foreign::table::{Setting, Table};
use crate::format::foreign::{file_name, prose};
use crate::{Expectation, JurySolution, Problem, Rule, Scope, Source};

const OWN_KEYS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

pub fn read(package: &Package, problem: &mut Problem) -> Result<()> {
    let table = package.optional("submissions/submissions.yaml")?;
    let table = table.map(|path| package.table(&path)).transpose()?;
    let mut model = None;
    for source in find(package, &mut problem.warnings) {
        let folder = file_name(source.path.parent().unwrap_or(&source.path));
        let name = format!("{folder}/{}", source.file_name());
        let entries = matching(table.as_ref(), &name)?;
        let mut source = source;
        for (_, entry) in &entries {
            let language = entry.get("language").text()?;
            source.is_language_usual |= language.as_deref() == Some("python3");
            source.language =
                language.map(|code| programs::language(&code).into()).or(source.language);
            source.entry = entry.get("entrypoint").text()?.or(source.entry);
            if entry.get("model_solution").text()?.as_deref() == Some("true") {
                model = Some(name.clone());
            }
        }
        let expected = match by_folder(package, &folder) {
            usual if entries.is_empty() => by_comment(&source.path).or(usual),
            usual => Some(by_rules(usual, &folder, &entries, problem)?),
        };
        match expected {
            Some(expected) => problem.solutions.push(JurySolution { name, source, expected }),
            None => problem.warnings.push(format!(
                "submissions/{name} is not checked: its folder does not say what to expect"
            )),
        }
    }

    let likeliest_to_build = |solution: &&JurySolution| {
        let extension = programs::extension(&solution.source.path);
        let order = ["cpp", "cc", "c", "py", "java", "rs", ""];
        let rank = order.iter().position(|known| *known == extension).unwrap_or(order.len());
        let python2 = solution.source.language.as_deref() == Some("python2");
        (model.as_ref() != Some(&solution.name), python2, rank)
    };
    let accepted = problem.solutions.iter().filter(|solution| solution.must_be_accepted());
    problem.reference = accepted.min_by_key(likeliest_to_build).map(|s| s.source.clone());
    Ok(())
}

/// A submission that cannot be read is left out by name, as judging does not need it.
fn find(package: &Package, warnings: &mut Vec<String>) -> Vec<Source> {
    let mut sources = Vec::new();
    let mut or_warn = |path: &Path, found: Result<Vec<_>>| {
        let path = package.relative(path).display();
        found
            .inspect_err(|e| warnings.push(format!("{path} is not checked: {e:#}")))
            .unwrap_or_default()
    };
    let top = package.root.join("submissions");
    for folder in or_warn(&top, programs::in_folder(package, "submissions")) {
        let paths = match &*file_name(&folder) {
            "submissions.yaml" => continue,
            _ if !folder.is_dir() => Err(anyhow::anyhow!("it is in no folder such as accepted/")),
            _ => programs::in_folder(package, package.relative(&folder)),
        };
        for path in or_warn(&folder, paths) {
            match programs::source(package, Source::solution(&path)) {
                Ok(source) => sources.push(source),
                Err(error) => drop(or_warn(&path, Err(error))),
            }
        }
    }
    sources
}

/// The verdicts that one of the format's four stands for, or one of DOMjudge's.
fn verdicts(word: &str) -> Option<&'static [Verdict]> {
    Some(match &*word.to_uppercase().replace('-', "_") {
        "AC" | "ACCEPTED" | "CORRECT" => &[AC],
        "WA" | "WRONG_ANSWER" | "NO_OUTPUT" | "PRESENTATION_ERROR" => &[WA],
        "TLE" | "TIME_LIMIT_EXCEEDED" | "TIMELIMIT" => &[TLE],
        "RTE" | "RUN_TIME_ERROR" | "RUNTIME_ERROR" | "RUN_ERROR" => &[RTE, MLE, OLE],
        "MLE" | "MEMORY_LIMIT_EXCEEDED" | "MEMORY_LIMIT" => &[MLE],
        "OLE" | "OUTPUT_LIMIT_EXCEEDED" | "OUTPUT_LIMIT" => &[OLE],
        _ => return None,
    })
}

fn by_folder(package: &Package, folder: &str) -> Option<Expectation> {
    let legacy = package.kind.legacy;
    let rule = match (folder, verdicts(folder)) {
        ("partially_accepted", _) => return Some(Expectation::Partial),
        ("compile_error" | "compiler_error", _) => {
            return Some(Expectation::Verdict(Verdict::CompileError));
        }
        ("slow_accepted", _) => Rule::new(&[AC, TLE], &[]),
        ("rejected", _) => Rule::new(&[], &[WA, TLE, RTE, MLE, OLE]),
        ("brute_force", _) => Rule::new(&[AC, TLE, RTE, MLE, OLE], &[TLE, RTE, MLE, OLE]),
        (_, Some([AC])) if legacy => return Some(Expectation::Verdict(AC)),
        (_, Some([AC])) => Rule::new(&[AC], &[]),
        (_, Some([TLE])) if legacy => Rule::new(&[AC, WA, TLE], &[TLE]),
        (_, Some(crashes @ [RTE, ..])) if legacy => Rule::new(&[], crashes),
        (_, Some(required)) => Rule::new(&[&[AC], required].concat(), required),
        (_, None) => return None,
    };
    let timed = forbids_slowness(&rule);
    Some(if legacy {
        Expectation::Loosely(rule)
    } else {
        Expectation::Rules(vec![Rule { timed, ..rule }])
    })
}

/// DOMjudge lets a submission list its possible verdicts in a comment.
fn by_comment(path: &Path) -> Option<Expectation> {
    let text = prose(path).ok()?;
    let line = text.split_once("@EXPECTED_RESULTS@:")?.1.lines().next()?;
    let listed =
        line.split([',', ' ']).filter_map(|word| verdicts(word.trim())).collect::<Vec<_>>();
    match listed.concat() {
        listed if listed.is_empty() => None,
        listed if listed == [AC] => Some(Expectation::Verdict(AC)),
        listed => Some(Expectation::Loosely(Rule::new(&listed, &listed))),
    }
}

fn by_rules(
    usual: Option<Expectation>,
    folder: &str,
    entries: &[(&str, Setting)],
    problem: &Problem,
) -> Result<Expectation> {
    let mut rules = vec![match &usual {
        Some(Expectation::Rules(rules)) => rules[0].clone(),
        Some(Expectation::Verdict(AC)) => Rule { timed: true, ..Rule::new(&[AC], &[]) },
        Some(Expectation::Loosely(rule)) => rule.clone(),
        _ => Rule::default(),
    }];
    let unchanged = rules.clone();
    for (pattern, entry) in entries {
        // The folder's bare name replaces its usual rule; any other pattern adds one.
        if *pattern == folder {
            rules[0] = rule(entry, rules[0].clone())?;
        } else {
            rules.push(rule(entry, Rule::default())?);
        }
        for (pattern, inner) in entry.entries()? {
            if !OWN_KEYS.contains(&pattern) {
                let scope = Some(scope(pattern, &inner, problem)?);
                rules.push(rule(&inner, Rule { scope, ..Rule::default() })?);
            }
        }
    }
    let added = rules.split_off(1).into_iter().filter(|rule| *rule != Rule::default());
    rules.extend(added);
    Ok(usual.filter(|_| rules == unchanged).unwrap_or(Expectation::Rules(rules)))
}

fn rule(entry: &Setting, mut rule: Rule) -> Result<Rule> {
    entry.entries()?;
    for (key, set) in [("permitted", &mut rule.permitted), ("required", &mut rule.required)] {
        if let Some(entry) = entry.get(key).given() {
            let listed =
                entry.words()?.iter().map(|word| verdicts(word)).collect::<Option<Vec<_>>>();
            *set = listed.ok_or_else(|| entry.expected("a list of AC, WA, TLE and RTE"))?.concat();
        }
    }
    rule.score = match entry.get("score").numbers()?[..] {
        [] => None,
        [exact] => Some((Score::new(exact), Score::new(exact))),
        [low, high] => Some((Score::new(low), Score::new(high))),
        _ => return Err(entry.get("score").expected("a number, or a list of two").into()),
    };
    rule.message = entry.get("message").text()?;
    let usage = entry.get("use_for_time_limit").choice(&["true", "false", "lower", "upper"])?;
    match usage {
        Some("lower") if rule.permitted.is_empty() => rule.permitted = vec![AC, WA, RTE, MLE, OLE],
        Some("upper") if rule.required.is_empty() => rule.required = vec![TLE],
        _ => {}
    }
    rule.timed = usage != Some("false") && forbids_slowness(&rule);
    Ok(rule)
}

fn forbids_slowness(rule: &Rule) -> bool {
    !rule.permitted.is_empty() && !rule.permitted.contains(&TLE)
}

fn scope(pattern: &str, entry: &Setting, problem: &Problem) -> Result<Scope> {
    let glob = glob(pattern, entry)?;
    let tests = problem.tests.iter().enumerate().filter(|(_, test)| covers(&glob, &test.name));
    let mut nodes: Vec<_> = problem.scoring.tree().into_iter().collect();
    let mut groups = Vec::new();
    while let Some(node) = nodes.pop() {
        groups.extend(glob.is_match(&node.name).then(|| node.name.clone()));
        nodes.extend(node.subgroups());
    }
    Ok(Scope { pattern: pattern.into(), tests: tests.map(|(index, _)| index).collect(), groups })
}

fn matching<'a>(table: Option<&'a Table>, name: &str) -> Result<Vec<(&'a str, Setting<'a>)>> {
    let mut found = Vec::new();
    for (pattern, entry) in table.map_or(Ok(Vec::new()), |table| table.top().entries())? {
        if covers(&glob(pattern, &entry)?, name) {
            found.push((pattern, entry));
        }
    }
    Ok(found)
}

fn glob(pattern: &str, entry: &Setting) -> Result<GlobMatcher> {
    // No name in a package has a space, so one inside braces is only layout.
    let pattern = pattern.trim_end_matches('/').replace(' ', "");
    let glob = GlobBuilder::new(&pattern).literal_separator(true).empty_alternates(true).build();
    Ok(glob.map_err(|error| entry.error(error.to_string()))?.compile_matcher())
}

/// A pattern that matches a folder matches all that is in it.
fn covers(glob: &GlobMatcher, name: &str) -> bool {
    Path::new(name).ancestors().any(|path| path != "" && glob.is_match(path))
}
