//! The package's tests and groups, and the validator that the grammar gives.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde_json::json;
use sprague_base::verdict::Score;
use sprague_base::yaml;
use sprague_grammar::Grammar;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Checker, Comparison, Problem, ShareRule, Shown, Test, prerequisites};

use super::{Form, Package, flags, portable, validator};

/// Gives the number of different tests.
pub async fn write(judge: &Judge, package: &mut Package) -> Result<usize> {
    let problem = &judge.problem;
    let mut writer = Writer {
        programs: ProblemPrograms::new(judge),
        package,
        homes: vec![None; problem.tests.len()],
    };
    let (samples, mut secret): (Vec<usize>, _) =
        (0..problem.tests.len()).partition(|&index| problem.tests[index].sample);
    writer.folder("sample", &samples).await?;
    if !samples.is_empty() {
        writer.current_settings("sample", json!({}))?;
    }
    if problem.scoring.is_pass_fail() {
        if secret.is_empty() {
            secret = samples;
        }
        writer.folder("secret", &secret).await?;
        writer.current_settings("secret", json!({}))?;
    } else if let (Some(tree), []) = (problem.scoring.tree(), problem.scoring.groups()) {
        writer.folder("secret", &tree.tests()).await?;
        writer.current_settings("secret", json!({"max_score": 100, "score_aggregation": "sum"}))?;
    } else {
        writer.groups().await?;
    }
    let written = writer.homes.iter().flatten().count();
    if let Some(stray) = writer.homes.iter().position(Option::is_none) {
        let name = &problem.tests[stray].name;
        bail!("{name} is in no group, and a scored package has no place for it: give it a `group`");
    }
    if let Some(grammar) = &problem.grammar {
        let narrowed = group_grammars(problem)?;
        let all: Vec<&Grammar> = [&**grammar].into_iter().chain(narrowed.iter()).collect();
        package.put("input_validators/grammar.py", validator::program(&all))?;
    }
    Ok(written)
}

/// One for each group that has a condition.
fn group_grammars(problem: &Problem) -> Result<Vec<Grammar>> {
    let conditions = problem.scoring.groups().iter().flat_map(|group| &group.condition);
    let narrow = |condition: &String| Some(problem.grammar.as_ref()?.narrow(condition));
    Ok(conditions.filter_map(narrow).collect::<Result<_, _>>()?)
}

struct Writer<'a> {
    programs: ProblemPrograms<'a>,
    package: &'a Package,
    /// Where under `data/` each test was first written, without an extension.
    homes: Vec<Option<PathBuf>>,
}

impl Writer<'_> {
    /// The format has no dependencies, so a group gets the tests of those that it comes after.
    async fn groups(&mut self) -> Result<()> {
        let problem = &self.programs.judge.problem;
        let groups = problem.scoring.groups();
        let range = format!("0 {}", problem.scoring.max_score());
        for (folder, flags, range) in [
            ("", "ignore_sample", &*range),
            ("sample", "first_error", "0 0"),
            ("secret", "first_error accept_if_any_accepted", &*range),
        ] {
            let mut settings =
                json!({"on_reject": "continue", "grader_flags": flags, "range": range});
            if folder == "sample" {
                settings["accept_score"] = 0.into();
            }
            self.settings(folder, &settings)?;
        }

        let whole = |points: Score| {
            ensure!(
                self.package.form == Form::Legacy || points.points().fract() == 0.0,
                "the 2025-09 format takes only whole points, not {points}"
            );
            Ok(points)
        };
        self.current_settings("secret", json!({"max_score": whole(problem.scoring.max_score())?}))?;
        groups.iter().try_for_each(|group| whole(group.points).map(drop))?;
        let mut narrowed = 0;
        for (at, group) in groups.iter().enumerate() {
            let earlier = prerequisites(at, |group| &groups[group].after);
            let mut tests: Vec<usize> = earlier
                .iter()
                .chain([&at])
                .flat_map(|&other| groups[other].tests.clone())
                .collect();
            tests.sort_unstable();
            tests.dedup();
            let mut settings = json!({
                "on_reject": "break",
                "grader_flags": "min",
                "accept_score": group.points,
                "range": format!("0 {}", group.points),
            });
            narrowed += usize::from(group.condition.is_some());
            let aggregation = match group.shares {
                ShareRule::Mean => "sum",
                _ if problem.gives_shares() => "min",
                _ => "pass-fail",
            };
            let mut current = json!({"max_score": group.points, "score_aggregation": aggregation});
            // Borrowed tests need not meet the group's rules. Each validator takes what it needs of these two.
            if earlier.is_empty() && (group.condition.is_some() || !problem.validators.is_empty()) {
                let args = [
                    if group.condition.is_some() { narrowed } else { 0 }.to_string(),
                    group.name.clone(),
                ];
                settings["input_validator_flags"] = args.join(" ").into();
                current["input_validator_args"] = json!(args);
            }
            let folder = format!("secret/{}", numbered(at, groups.len(), &group.name));
            self.settings(&folder, &settings)?;
            self.current_settings(&folder, current)?;
            self.folder(&folder, &tests).await?;
        }
        Ok(())
    }

    /// For the 2025-09 form, in which each group also says how outputs are compared.
    fn current_settings(&self, folder: &str, mut settings: serde_json::Value) -> Result<()> {
        if let Checker::Compare(rules) = &self.programs.judge.problem.checker
            && *rules != Comparison::default()
        {
            settings["output_validator_args"] = flags(rules).split(' ').collect();
        }
        if self.package.form == Form::Legacy || settings == json!({}) {
            return Ok(());
        }
        self.package.put(
            Path::new("data").join(folder).join("test_group.yaml"),
            yaml::to_string(&settings)?,
        )
    }

    /// For the legacy form.
    fn settings(&self, folder: &str, settings: &serde_json::Value) -> Result<()> {
        if self.package.form == Form::Current {
            return Ok(());
        }
        let path = Path::new("data").join(folder).join("testdata.yaml");
        self.package.put(path, yaml::to_string(settings)?)
    }

    async fn folder(&mut self, folder: &str, tests: &[usize]) -> Result<()> {
        for (at, &index) in tests.iter().enumerate() {
            let test = &self.programs.judge.problem.tests[index];
            let name = if folder == "sample" { "" } else { &test.name };
            let mut stem = Path::new(folder).join(numbered(at, tests.len(), name));
            // Contestants name their files for the tests.
            if self.programs.judge.problem.mode.is_submit_answer() && !test.sample {
                stem.set_file_name(portable(&test.file_stem()));
            }
            let Some(home) = &self.homes[index] else {
                self.test(test, &Path::new("data").join(&stem)).await?;
                self.homes[index] = Some(stem);
                continue;
            };
            let up = "../".repeat(Path::new(folder).iter().count());
            for extension in ["in", "ans"] {
                let link =
                    self.package.place(Path::new("data").join(&stem).with_extension(extension))?;
                std::os::unix::fs::symlink(
                    Path::new(&up).join(home).with_extension(extension),
                    link,
                )?;
            }
        }
        Ok(())
    }

    async fn test(&mut self, test: &Test, stem: &Path) -> Result<()> {
        let input = self.programs.input(test).await?;
        if let Some(reason) = self.programs.rejection_reason(test, &input).await? {
            bail!("the input of {} is not legal: {reason}", test.name);
        }
        let mut files = vec![("ans", self.programs.answer(test, &input).await?), ("in", input)];
        if self.programs.judge.problem.mode.is_submit_answer() && !test.sample {
            let output = Path::new("submissions/accepted/answers")
                .join(portable(&test.file_stem()) + ".out");
            files[0].1.save(&self.package.place(output)?)?;
        }
        if let Some(Shown::Dialogue(lines)) = &test.shown {
            files.push(("interaction", lines.clone()));
        }
        for (extension, data) in files {
            data.save(&self.package.place(stem.with_extension(extension))?)?;
        }
        Ok(())
    }
}

/// Byte order is judging order, so each name starts with its position.
fn numbered(at: usize, count: usize, name: &str) -> String {
    let number = format!("{:01$}", at + 1, count.to_string().len());
    if name.is_empty() { number } else { format!("{number}-{}", portable(name)) }
}
