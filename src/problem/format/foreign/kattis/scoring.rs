//! Scored groups: by graders in the legacy format, and by aggregation since.

use anyhow::Result;

use super::data::{Folder, Inherited, Item};
use super::{Package, programs};
use crate::format::foreign::table::Setting;
use crate::{Combine, Node, Part, Problem, ProblemProgram, Scoring, Worth};

pub fn read(package: &Package, data: &Folder, problem: &mut Problem) -> Result<Scoring> {
    let setting = |keys: &[&'static str]| {
        data.all().into_iter().find_map(|folder| keys.iter().find_map(|key| folder.get(key)))
    };
    let graded = setting(&["grading", "grader_flags", "accept_score", "range"]);
    let aggregated = setting(&["max_score", "score_aggregation", "scoring"]);
    if !package.kind.scoring {
        let message = "this is not used, as problem.yaml does not say `type: scoring`";
        match first_deciding(data) {
            Some(entry) => {
                let error = entry.error(message).help("write that, or remove this");
                problem.refusals.push(error.to_string());
            }
            None => problem.warnings.extend(graded.or(aggregated).map(|it| it.warning(message))),
        }
        return Ok(Scoring::default());
    }
    let metadata = &package.metadata;
    let objective = metadata.get("grading").or(metadata.get("scoring")).get("objective");
    let minimise = objective.choice(&["min", "max"])? == Some("min");
    if minimise {
        let error = objective.error("a problem whose lowest score is the best is not supported");
        let help = "have its validator award more for a better output, and remove this key";
        problem.refusals.push(error.help(help).to_string());
    }
    // Packages that name a draft of the new format often keep the legacy settings.
    if aggregated.is_none() && (package.kind.legacy || graded.is_some()) {
        let grader = programs::grader(package, &mut problem.warnings)?;
        let legacy = Legacy { package, grader, minimise };
        return Ok(Scoring::from_tree(legacy.node(data, &Inherited::default(), problem)?));
    }
    let secret = data.folders().find(|folder| folder.name == "secret");
    let tree = secret.map(|secret| aggregate(secret, data, Some(100.0))).transpose()?;
    Ok(tree.map(Scoring::from_tree).unwrap_or_default())
}

/// A setting that gives points, or lets a group pass though one of its tests fails.
fn first_deciding(data: &Folder) -> Option<Setting<'_>> {
    let is_lenient = |entry: &Setting| {
        let lenient = ["custom", "always_accept", "accept_if_any_accepted", "ignore_sample"];
        entry.words().is_ok_and(|words| words.iter().any(|word| lenient.contains(&&**word)))
    };
    data.all().into_iter().find_map(|folder| {
        let points = ["accept_score", "max_score", "scoring"].map(|key| folder.get(key));
        let graders = ["grading", "grader_flags"].map(|key| folder.get(key).filter(is_lenient));
        points.into_iter().chain(graders).flatten().next()
    })
}

const GRADER_FLAGS: &str =
    "worst_error first_error always_accept accept_if_any_accepted ignore_sample sum avg min max";

struct Legacy<'a> {
    package: &'a Package,
    grader: Option<ProblemProgram>,
    minimise: bool,
}

impl Legacy<'_> {
    fn node(&self, folder: &Folder, outer: &Inherited, problem: &mut Problem) -> Result<Node> {
        let settings = outer.with(&folder.settings);
        let number = |key| settings.get(&[key]).map_or(Ok(None), |entry| entry.number());
        let choice = |key, words| settings.get(&[key]).map_or(Ok(None), |e| e.choice(words));
        let accepted = number("accept_score")?.unwrap_or(1.0);
        let worth = Worth::Usually { accepted, rejected: number("reject_score")?.unwrap_or(0.0) };
        let mut node = Node {
            name: if folder.name.is_empty() { "all".into() } else { folder.name.clone() },
            stops: choice("on_reject", &["break", "continue"])? != Some("continue"),
            forfeits: true,
            ..Node::default()
        };
        node.passing.worst = true;

        let flags = settings.words(&["grader_flags"])?;
        let mut ignore_sample = false;
        if choice("grading", &["default", "custom"])? == Some("custom") {
            let Some(grader) = self.grader.clone() else {
                let entry = settings.get(&["grading"]).unwrap_or(self.package.metadata.top());
                return Err(entry.error("there is no grader").help("put it in graders/").into());
            };
            node.combine = Combine::Grader(ProblemProgram { args: flags, ..grader }.into());
        } else {
            for flag in flags {
                let passing = &mut node.passing;
                match flag.as_str() {
                    "worst_error" | "no_errors" => (passing.worst, passing.always) = (true, false),
                    "first_error" => (passing.worst, passing.always) = (false, false),
                    "always_accept" => passing.always = true,
                    "accept_if_any_accepted" => passing.any = true,
                    "ignore_sample" => ignore_sample = folder.name.is_empty(),
                    "sum" => node.combine = Combine::Sum,
                    "avg" => node.combine = Combine::Mean,
                    "min" => node.combine = Combine::Min,
                    "max" => node.combine = Combine::Max,
                    _ => folder
                        .get("grader_flags")
                        .iter()
                        .for_each(|it| unknown_flag(it, &flag, problem)),
                }
            }
        }

        for item in &folder.items {
            match item {
                Item::Case(case) => node.parts.push(Part::Test { index: case.index, worth }),
                Item::Folder(inner) if inner.tests().is_empty() => {}
                Item::Folder(inner) if ignore_sample && inner.name == "sample" => {}
                Item::Folder(inner) => {
                    node.parts.push(Part::Group(self.node(inner, &settings, problem)?));
                }
            }
        }

        let best_of = |part: &Part| match part {
            Part::Test { .. } => (!self.package.kind.custom_score).then_some(accepted),
            Part::Group(inner) => inner.max,
        };
        let best = node.parts.iter().map(best_of).collect::<Option<Vec<f64>>>();
        let best = best.and_then(|scores| node.combine.apply(&scores));
        let stated =
            settings.get(&["range"]).map(|entry| self.best_in_range(&entry)).transpose()?;
        node.max = best.or(stated.filter(|bound| bound.is_finite()));
        Ok(node)
    }

    fn best_in_range(&self, range: &Setting) -> Result<f64> {
        match range.numbers()?[..] {
            [low, high] => Ok(if self.minimise { low } else { high }),
            _ => Err(range.expected("two numbers, as in `0 100`").into()),
        }
    }
}

/// The format's own grader passes over a flag that it does not know, but nobody means a slip.
fn unknown_flag(entry: &Setting, flag: &str, problem: &mut Problem) {
    let message = format!("the grader flag `{flag}` is unknown");
    let is_like =
        |known: &&str| crate::format::foreign::is_like(flag, known) || flag.starts_with(known);
    match GRADER_FLAGS.split(' ').find(is_like) {
        Some(known) => problem
            .refusals
            .push(entry.error(message).help(format!("is it `{known}`?")).to_string()),
        None => problem.warnings.push(entry.warning(&format!("{message}, and is ignored"))),
    }
}

/// A key of `test_group.yaml`, or the one under `scoring` that drafts had for it.
fn setting<'a>(folder: &'a Folder, key: &'a str, drafted: &'a str) -> Option<Setting<'a>> {
    folder.get(key).or_else(|| folder.get("scoring")?.get(drafted).given())
}

/// The outer `None` means that the folder does not say, and the inner that there is no bound.
fn max_score(folder: &Folder) -> Result<Option<Option<f64>>> {
    let Some(entry) = setting(folder, "max_score", "score") else { return Ok(None) };
    if entry.text()?.as_deref() == Some("unbounded") {
        return Ok(Some(None));
    }
    match entry.number() {
        Ok(Some(points)) if points >= 0.0 => Ok(Some(Some(points))),
        _ => Err(entry.expected("a number of points, or `unbounded`").into()),
    }
}

fn aggregate(folder: &Folder, data: &Folder, usual_max: Option<f64>) -> Result<Node> {
    let max = max_score(folder)?.unwrap_or(usual_max);
    let entry = setting(folder, "score_aggregation", "aggregation");
    let mode = entry.as_ref().map_or(Ok(None), |e| e.choice(&["pass-fail", "sum", "min"]))?;
    let mode = mode.unwrap_or(if folder.name == "secret" { "sum" } else { "pass-fail" });
    let mut node = match (mode, max) {
        ("pass-fail", Some(points)) => Node::all_or_nothing(points),
        ("pass-fail", None) => anyhow::bail!(
            "the group data/{} is pass-fail, so it needs a `max_score` in its test_group.yaml",
            folder.name
        ),
        ("min", _) => Node { combine: Combine::Min, max, ..Node::default() },
        _ => Node { max, ..Node::default() },
    };
    node.name = folder.name.clone();
    node.after = required(folder, data)?;

    // Whatever the groups with a stated maximum leave is shared by the other parts.
    let groups: Vec<&Folder> = folder.folders().filter(|inner| inner.settings.is_some()).collect();
    let grouped: Vec<usize> = groups.iter().flat_map(|group| group.tests()).collect();
    let loose: Vec<usize> = folder.tests().into_iter().filter(|t| !grouped.contains(t)).collect();
    let stated = groups.iter().map(|group| max_score(group)).collect::<Result<Vec<_>>>()?;
    let taken: f64 = stated.iter().flatten().flatten().sum();
    let sharing = loose.len() + stated.iter().filter(|max| max.is_none()).count();
    let share = match mode {
        "sum" => max.map(|max| (max - taken).max(0.0) / sharing.max(1) as f64),
        _ => max,
    };
    let worth = match mode {
        "pass-fail" => Worth::Nothing,
        _ => share.map_or(Worth::Awarded, Worth::UpTo),
    };
    node.parts.extend(loose.into_iter().map(|index| Part::Test { index, worth }));
    for group in groups {
        node.parts.push(Part::Group(aggregate(group, data, share)?));
    }
    // One failed test makes the least score zero, so the rest need not run.
    node.stops |= mode == "min" && grouped.is_empty();
    Ok(node)
}

/// The tests of the groups that `require_pass` names, and of those that they require.
fn required(folder: &Folder, data: &Folder) -> Result<Vec<usize>> {
    let (all, mut tests) = (data.all(), Vec::new());
    let (mut seen, mut open) = (Vec::new(), vec![folder]);
    while let Some(next) = open.pop() {
        let Some(entry) = setting(next, "require_pass", "require_pass") else { continue };
        for name in entry.words()? {
            let is_named = |f: &&&Folder| [&name, &format!("secret/{name}")].contains(&&f.name);
            match all.iter().find(is_named) {
                _ if seen.contains(&name) => {}
                Some(earlier) => {
                    tests.extend(earlier.tests());
                    open.push(earlier);
                }
                None if name == "sample" => {}
                None => {
                    let error = entry.error(format!("there is no group `{name}`"));
                    return Err(error.help("name it from data/, as in secret/group1").into());
                }
            }
            seen.push(name);
        }
    }
    Ok(tests)
}
