//! Hydro's test data: a folder with `config.yaml`, or an export that has one in `testdata/`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use regex_lite::Regex;
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::units::Size;
use sprague_base::verdict::Score;

use super::table::{Setting, Table};
use super::task::Task;
use super::{given_file, optional};
use crate::format::loose;
use crate::{
    Checker, Comparison, Group, Input, LanguageList, Mode, NamedFiles, Problem, ProblemProgram,
    Protocol, Scoring, ShareRule, Source, Spacing, Test,
};

pub const SETTINGS: [&str; 4] =
    ["config.yaml", "config.yml", "testdata/config.yaml", "testdata/config.yml"];
/// Each tells a settings file of Hydro's from another tool's.
pub const SIGNS: &str = "time memory subtasks cases checker_type checker interactor filename langs \
    user_extra_files judge_extra_files time_limit_rate memory_limit_rate type=interactive \
    type=communication type=submit_answer type=objective type=remote_judge";
const KEYS: &str = "type time memory filename checker_type checker interactor validator \
    judge_extra_files subtasks cases langs detail";

struct Subtask {
    name: String,
    is_summed: bool,
    points: f64,
    /// Each test's position, and its points if they are stated.
    cases: Vec<(usize, f64)>,
    after: Vec<String>,
}

pub fn read(problem: &mut Problem) -> Result<()> {
    let root = problem.root.clone();
    let name = SETTINGS.into_iter().find(|name| root.join(name).exists()).unwrap_or_default();
    let path = files::inside(&root, name.as_ref())?;
    let (folder, table) =
        (root.join(Path::new(name).with_file_name("")), Table::parse(Document::read(&path)?)?);
    table.top().refuse_other_keys(KEYS)?;
    problem.limits.time = time(&table.get("time"))?.unwrap_or(Duration::from_secs(1));
    problem.limits.memory = memory(&table.get("memory"))?.unwrap_or(Size::mib(256));
    let program = |key, protocol| -> Result<ProblemProgram> {
        let entry = table.get(key);
        let entry = if entry.is_map() { entry.get("file") } else { entry };
        let mut source = Source::problem_program(entry.file_in(&folder)?);
        for extra in table.get("judge_extra_files").items().unwrap_or_default() {
            source.extra.push(extra.file_in(&folder)?);
        }
        Ok(ProblemProgram { source, protocol, args: Vec::new() })
    };
    let (kind, checker) = (table.get("checker_type"), table.get("checker"));
    problem.checker = match kind.supported(&["default", "testlib", "kattis"])? {
        Some("kattis") => Checker::Program(program("checker", Protocol::Kattis)?),
        Some("testlib") => match checker.text().ok().flatten().filter(|name| !name.contains('.')) {
            Some(name) => Checker::Compare(stock_checker(&name).ok_or_else(|| {
                checker
                    .error("this checker is not built in here")
                    .help("put its source here, and name that file")
            })?),
            None => Checker::Program(program("checker", Protocol::Testlib)?),
        },
        None if checker.clone().given().is_some() => {
            let help = "add `checker_type: testlib`, or write a spec.yaml";
            bail!(checker.error("nothing says how this checker is called").help(help));
        }
        _ => Checker::Compare(Comparison::strict(Spacing::Indented)),
    };
    if table.get("type").supported(&["default", "interactive"])? == Some("interactive") {
        problem.mode = Mode::Interactive(program("interactor", Protocol::Testlib)?);
        problem.checker = Checker::default();
    } else if let Some(name) = table.get("filename").text()?.filter(|name| !name.is_empty()) {
        ensure!(
            NamedFiles::is_plain(&name),
            table.get("filename").expected("a name, with no folder")
        );
        let [input, output] = ["in", "out"].map(|end| Some(format!("{name}.{end}")));
        problem.mode = Mode::Batch(NamedFiles { input, output });
    }
    if table.get("validator").given().is_some() {
        problem.validators.push(program("validator", Protocol::Testlib)?);
    }
    let names: Vec<String> =
        table.get("langs").words()?.iter().map(|it| language(it).into()).collect();
    problem
        .languages
        .extend((!names.is_empty()).then_some(LanguageList { names, written_at: None }));

    let mut subtasks = listed(&table, &folder, problem)?;
    if problem.tests.is_empty() {
        find_tests(&folder, &mut subtasks, problem)?;
    }
    problem.scoring = scoring(subtasks, &table.get("subtasks"))?;
    if name.starts_with("testdata") {
        if let Some(path) = optional(&root, "problem.yaml")? {
            problem.title =
                Table::parse(Document::read(&path)?)?.get("title").text()?.unwrap_or_default();
        }
        let names = ["problem_en.md", "problem.md", "problem_zh.md"].map(String::from);
        Task::at(&root)?.read_statement(&names, problem);
    }
    Ok(())
}

/// Those of testlib's own checkers that only compare.
fn stock_checker(name: &str) -> Option<Comparison> {
    let within =
        |error| Comparison { absolute: Some(error), relative: Some(error), ..Comparison::TOKENS };
    Some(match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => Comparison::strict(Spacing::Free),
        "lcmp" => Comparison::strict(Spacing::Lines),
        "yesno" | "nyesno" => Comparison::TOKENS,
        "rcmp4" => within(1e-4),
        "rcmp6" | "dcmp" => within(1e-6),
        "rcmp9" => within(1e-9),
        _ => return None,
    })
}

/// Our name for a language such as `cc.cc17o2`.
fn language(code: &str) -> &str {
    match code {
        "py.py2" => "python2",
        "py.pypy3" => "pypy",
        _ => code.split('.').next().unwrap_or(code),
    }
}

/// A number, times what its unit stands for.
fn amount(
    entry: &Setting,
    last: char,
    units: &[(&str, f64)],
    example: &str,
) -> Result<Option<f64>> {
    let Some(text) = entry.text()?.map(|it| it.to_lowercase()) else { return Ok(None) };
    let number = text.trim_end_matches(char::is_alphabetic);
    let factor = match &text[number.len()..] {
        "" => Some(1.0),
        unit => units
            .iter()
            .find(|(name, _)| *name == unit.strip_suffix(last).unwrap_or(unit))
            .map(|it| it.1),
    };
    let amount = number.parse::<f64>().ok().zip(factor).map(|(number, factor)| number * factor);
    Ok(Some(amount.filter(|it| (1.0..=1e6).contains(it)).ok_or_else(|| entry.expected(example))?))
}

fn time(entry: &Setting) -> Result<Option<Duration>> {
    let milliseconds = amount(entry, 's', &[("", 1e3), ("m", 1.0)], "a time such as 1s or 500ms")?;
    Ok(milliseconds.map(|it| Duration::from_millis(it.round() as u64)))
}

fn memory(entry: &Setting) -> Result<Option<Size>> {
    let units = [("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0)];
    Ok(amount(entry, 'b', &units, "a size such as 256m")?.map(|mib| Size::mib(mib.ceil() as u64)))
}

fn listed(table: &Table, folder: &Path, problem: &mut Problem) -> Result<Vec<Subtask>> {
    let (mut subtasks, mut limits) = (Vec::new(), None);
    let is_flat = table.get("cases").items().is_some_and(|cases| !cases.is_empty());
    let entries = if is_flat { vec![table.top()] } else { table.get("subtasks").list()? };
    for (number, entry) in (1..).zip(entries) {
        if !is_flat {
            entry.refuse_other_keys("id type score time memory if cases")?;
        }
        let name = entry.get("id").text()?.unwrap_or(format!("{number}"));
        let mut cases = Vec::new();
        let listed = entry.get("cases").list()?;
        for (number, case) in (1..).zip(&listed) {
            case.refuse_other_keys("id input output score time memory")?;
            cases.push((problem.tests.len(), case.get("score").points()?.unwrap_or(0.0)));
            let input = Input::Given(given_file(&case.get("input"), folder)?);
            let answer = given_file(&case.get("output"), folder)?;
            problem.tests.push(Test::new(format!("{name}-{number}"), input, Some(answer)));
        }
        for case in listed.iter().chain(listed.is_empty().then_some(&entry)) {
            let nearest = |key| case.get(key).or(entry.get(key));
            let own = (
                time(&nearest("time"))?.unwrap_or(problem.limits.time),
                memory(&nearest("memory"))?.unwrap_or(problem.limits.memory),
            );
            let differs = || {
                case.error("tests whose limits differ are not supported")
                    .help("give all the same limits")
            };
            ensure!(*limits.get_or_insert(own) == own, differs());
        }
        let is_new = subtasks.iter().all(|other: &Subtask| other.name != name);
        ensure!(is_new, entry.error(format!("two subtasks have the id {name}")));
        let is_summed = is_flat || entry.get("type").supported(&["min", "sum"])? == Some("sum");
        let (points, after) =
            (entry.get("score").points()?.unwrap_or(0.0), entry.get("if").words()?);
        subtasks.push(Subtask { name, is_summed, points, cases, after });
    }
    if let Some(limits) = limits {
        (problem.limits.time, problem.limits.memory) = limits;
    }
    Ok(subtasks)
}

/// Where none is listed, a name such as `data2-5.in` puts a test in subtask 2.
fn find_tests(folder: &Path, subtasks: &mut Vec<Subtask>, problem: &mut Problem) -> Result<()> {
    let paths: Vec<PathBuf> = files::walk(folder, folder)?;
    let found = loose::find(folder, &paths)?;
    if let Some(input) = found.unanswered.first() {
        bail!("{} has no answer: add one beside it", folder.join(input).display());
    }
    let numbered = Regex::new(r"(\d+)[-_]\d+$").expect("a valid pattern");
    for test in found.tests.into_iter().chain(found.unlike) {
        let number = numbered.captures(&test.name).and_then(|it| it[1].parse::<u32>().ok());
        let name = number.unwrap_or(1).to_string();
        let at = subtasks.iter().position(|subtask| subtask.name == name).unwrap_or(subtasks.len());
        if at == subtasks.len() {
            subtasks.push(Subtask {
                name,
                is_summed: number.is_none(),
                points: 0.0,
                cases: Vec::new(),
                after: Vec::new(),
            });
        }
        subtasks[at].cases.push((problem.tests.len(), 0.0));
        problem.tests.push(Test { sample: false, ..test });
    }
    Ok(())
}

/// What is left of `total` goes to those with no points, in whole numbers. The last get the most.
fn share_out(total: f64, mut points: Vec<f64>) -> Vec<f64> {
    let left = (total - points.iter().sum::<f64>()).max(0.0);
    let count = points.iter().filter(|&&it| it == 0.0).count() as f64;
    for (from_end, own) in (0..).zip(points.iter_mut().rev().filter(|it| **it == 0.0)) {
        *own = (left / count).floor() + f64::from(f64::from(from_end + 1) <= left % count);
    }
    points
}

fn scoring(subtasks: Vec<Subtask>, entry: &Setting) -> Result<Scoring> {
    let points = share_out(100.0, subtasks.iter().map(|subtask| subtask.points).collect());
    let (mut groups, mut positions) = (Vec::new(), IndexMap::<String, Vec<usize>>::new());
    for (Subtask { name, is_summed, cases, after, .. }, points) in subtasks.into_iter().zip(points)
    {
        ensure!(!cases.is_empty(), entry.error(format!("subtask {name} has no tests")));
        let earlier = |id: &String| {
            positions.get(id).cloned().ok_or_else(|| {
                entry.error(format!("subtask {name} needs {id}, which is not before it"))
            })
        };
        let after = after.iter().map(earlier).collect::<Result<Vec<_>, _>>()?.concat();
        let (tests, stated): (Vec<usize>, Vec<f64>) = cases.into_iter().unzip();
        let is_plain = is_summed || stated.iter().all(|&own| own == 0.0 || own >= points);
        ensure!(
            is_plain,
            entry.error(format!(
                "a test of subtask {name} is worth less than the subtask: add `type: sum`"
            ))
        );
        let each = share_out(points, stated);
        let group = |name, points, tests, shares| Group {
            name,
            points: Score::new(points),
            tests,
            after: after.clone(),
            shares,
            ..Group::default()
        };
        let first = groups.len();
        if !is_summed {
            groups.push(group(name.clone(), points, tests, ShareRule::Least));
        } else if each.iter().all(|&own| own == each[0]) {
            groups.push(group(name.clone(), each.iter().sum(), tests, ShareRule::Mean));
        } else {
            let alone = |(number, (test, points))| {
                group(format!("{name}-{number}"), points, vec![test], ShareRule::Mean)
            };
            groups.extend((1..).zip(tests.into_iter().zip(each)).map(alone));
        }
        positions.insert(name, (first..groups.len()).collect());
    }
    Ok(Scoring::from_groups(groups))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn shared_points_are_whole_add_up_and_rise(total in 0..200u32, count in 1..30usize) {
            let points = super::share_out(total.into(), vec![0.0; count]);
            prop_assert_eq!(points.iter().sum::<f64>(), f64::from(total));
            prop_assert!(points.is_sorted() && points[count - 1] - points[0] <= 1.0);
            prop_assert!(points.iter().all(|it| it.fract() == 0.0));
        }
    }
}
