//! Writes a native problem as a Kattis package.

mod data;
mod grader;
mod latex;
mod programs;
mod statement;
mod validator;

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::json;
use sprague_base::output::{self, Batch};
use sprague_base::units::Size;
use sprague_base::{interrupt, yaml};
use sprague_judge::Judge;
use sprague_problem::{Checker, Comparison, Problem, ShareRule};

/// A version of the package format.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    /// What every tool reads, with a LaTeX statement
    Legacy,
    /// With a Markdown statement and a fixed time limit
    #[value(name = "2025-09")]
    Current,
}

/// What `export` wrote.
#[derive(Serialize)]
pub struct Exported {
    pub problem: String,
    pub package: PathBuf,
    pub tests: usize,
    pub solutions: usize,
    /// What the package lacks, or what other tools will object to.
    pub warnings: Vec<String>,
}

/// Refuses what cannot be exported, before any work is done.
pub fn check(problem: &Problem, folder: &Path, form: Form) -> Result<()> {
    let name = &problem.name;
    ensure!(
        matches!(problem.origin, sprague_problem::Origin::Native | sprague_problem::Origin::Loose),
        "{name} is a package already: only native specs and loose tests are exported"
    );
    ensure!(
        !problem.mode.is_bot(),
        "the solutions of {name} are bots, and a Kattis package has no place for a game's solver"
    );
    ensure!(
        problem.mode.signature().is_none(),
        "{name} is function-style, and a Kattis package has no place for its drivers"
    );
    refuse_what_the_form_lacks(problem, form)?;
    ensure!(
        problem.mode.named_files().is_none(),
        "{name} has `io`, and a Kattis package has only the standard streams: remove `io`"
    );
    ensure!(
        problem.flags.is_empty()
            && problem.forbidden.is_empty()
            && !matches!(problem.checker, Checker::Prompts(_)),
        "{name} has `flags`, `forbid` or `checker: prompts`, which are not exported: remove those"
    );
    output::ensure_empty(folder)
}

fn refuse_what_the_form_lacks(problem: &Problem, form: Form) -> Result<()> {
    let (name, groups) = (&problem.name, problem.scoring.groups());
    let has_group = |rule| groups.iter().any(|group| group.shares == rule);
    // A group's prerequisites become its own tests, which is the same only if it goes by the least share.
    let adds_after = groups.iter().any(|it| it.shares == ShareRule::Mean && !it.after.is_empty());
    let in_no_form = [
        (problem.mode.communication().is_some(), "a manager"),
        (problem.scoring.objective().is_some(), "an `objective`"),
        (has_group(ShareRule::Product), "a group with `score: product`"),
        (adds_after, "a group with both `score: sum` and `after`"),
    ];
    if let Some((_, part)) = in_no_form.iter().find(|(has, _)| *has) {
        bail!("{name} has {part}, for which a Kattis package has no place");
    }
    let only_in_current = [
        (problem.gives_shares(), "a checker that gives shares"),
        (has_group(ShareRule::Mean), "a group with `score: sum`"),
        (problem.mode.max_passes() > 1, "`passes`"),
        (problem.mode.is_submit_answer(), "`output_only`"),
        (!problem.graders.is_empty(), "a `grader`"),
    ];
    match only_in_current.iter().find(|(has, _)| *has && form == Form::Legacy) {
        Some((_, part)) => {
            bail!("{name} has {part}, which the legacy format lacks: add --form 2025-09")
        }
        None => Ok(()),
    }
}

/// A package must name the checker that a prepared judge's answers chose.
pub fn name_checker(judge: &mut Judge) {
    if let Checker::ByAnswers { draws } = judge.problem.checker {
        judge.problem.checker = if draws { Checker::Lines } else { Checker::default() };
    }
}

/// `statement` is Markdown. The package appears in `folder` whole, or not at all.
pub async fn write(judge: &Judge, statement: &str, folder: &Path, form: Form) -> Result<Exported> {
    let problem = &judge.problem;
    let target = std::path::absolute(folder)?;
    let mut batch = Batch::default();
    let mut package =
        Package { root: batch.folder(folder)?, shown: folder.into(), form, warnings: Vec::new() };

    package.put("problem.yaml", metadata(problem, judge.languages()?, form)?)?;
    if form == Form::Legacy {
        // The format has no fixed time limit. DOMjudge reads the first of these, and BAPCtools both.
        let seconds = problem.limits.time.as_secs_f64();
        package.put("domjudge-problem.ini", format!("timelimit='{seconds}'\n"))?;
        package.put(".timelimit", format!("{seconds}\n"))?;
    }
    statement::write(problem, statement, &mut package)?;
    let tests = data::write(judge, &mut package).await?;
    programs::validators(judge, &mut package)?;
    grader::write(judge, &package)?;
    let solutions = programs::solutions(judge, &mut package).await?;

    let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    if !target.file_name().unwrap_or_default().as_encoded_bytes().iter().all(is_plain) {
        package.warn("Kattis wants the folder's name to be only lower-case letters and digits");
    }
    batch.commit()?;
    let (problem, warnings) = (problem.name.clone(), package.warnings);
    Ok(Exported { problem, package: folder.to_owned(), tests, solutions, warnings })
}

struct Package {
    /// Where it is made, and where it will be.
    root: PathBuf,
    shown: PathBuf,
    form: Form,
    warnings: Vec<String>,
}

impl Package {
    /// The full path of a file, with its folder made.
    fn place(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        interrupt::check()?;
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(path)
    }

    #[expect(clippy::disallowed_methods, reason = "the folder is a batch's")]
    fn put(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let written = fs::write(self.place(&name)?, content);
        written.with_context(|| format!("cannot write {}", self.shown.join(name).display()))
    }

    fn script(&self, name: PathBuf, body: &str) -> Result<()> {
        self.put(&name, format!("#!/bin/sh\n{body}\n"))?;
        Ok(fs::set_permissions(self.root.join(name), fs::Permissions::from_mode(0o755))?)
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}

fn metadata(problem: &Problem, languages: Option<Vec<String>>, form: Form) -> Result<String> {
    let mebibytes = |size: Size| size.0.div_ceil(Size::mib(1).0);
    let mut metadata = json!({
        "name": problem.title,
        "uuid": uuid(problem),
        "limits": {
            "memory": mebibytes(problem.limits.memory),
            "output": mebibytes(problem.limits.output),
        },
    });
    if let Some(ids) = languages {
        let code = |id: String| if id == "python" || id == "pypy" { "python3".into() } else { id };
        let codes: BTreeSet<String> = ids.into_iter().map(code).collect();
        ensure!(form == Form::Current, "the legacy format has no `languages`: add --form 2025-09");
        metadata["languages"] = json!(codes);
    }
    if form == Form::Current {
        let seconds = problem.limits.time.as_secs_f64();
        let scoring = if problem.scoring.is_pass_fail() { "pass-fail" } else { "scoring" };
        metadata["problem_format_version"] = "2025-09".into();
        let passes = problem.mode.max_passes();
        let kinds = [
            (true, scoring),
            (problem.mode.is_interactive(), "interactive"),
            (passes > 1, "multi-pass"),
            (problem.mode.is_submit_answer(), "submit-answer"),
        ];
        let kinds: Vec<_> = kinds.into_iter().filter_map(|(is, kind)| is.then_some(kind)).collect();
        metadata["type"] = if kinds.len() > 1 { json!(kinds) } else { scoring.into() };
        if passes > 1 {
            metadata["limits"]["validation_passes"] = passes.into();
        }
        metadata["limits"]["time_limit"] = seconds.into();
        // The limit must be a multiple of this.
        if seconds.fract() != 0.0 {
            metadata["limits"]["time_resolution"] = seconds.into();
        }
        return yaml::to_string(&metadata);
    }
    if !problem.scoring.is_pass_fail() {
        metadata["type"] = "scoring".into();
        metadata["grading"] = json!({"show_test_data_groups": true});
    }
    match (problem.mode.interactor(), &problem.checker) {
        (Some(_), _) => metadata["validation"] = "custom interactive".into(),
        (_, Checker::Compare(rules)) if *rules == Comparison::default() => {}
        (_, Checker::Compare(rules)) => metadata["validator_flags"] = flags(rules).into(),
        _ => metadata["validation"] = "custom".into(),
    }
    yaml::to_string(&metadata)
}

fn flags(rules: &Comparison) -> String {
    let flags = [
        rules.case_sensitive.then(|| "case_sensitive".into()),
        rules.space_sensitive.then(|| "space_change_sensitive".into()),
        rules.absolute.map(|tolerance| format!("float_absolute_tolerance {tolerance:e}")),
        rules.relative.map(|tolerance| format!("float_relative_tolerance {tolerance:e}")),
    ];
    flags.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

/// The same for each export of a problem, so that an archive takes the later one for an update.
fn uuid(problem: &Problem) -> String {
    let hex = blake3::hash(format!("{}\n{}", problem.name, problem.title).as_bytes()).to_hex();
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
}

/// `name` with only the characters that the format allows.
fn portable(name: &str) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let name: String = name.chars().map(allowed).take(100).collect();
    Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("x").to_owned()
}
