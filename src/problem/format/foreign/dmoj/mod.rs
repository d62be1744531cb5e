//! DMOJ's problems: a folder with `init.yml`, and perhaps an archive of tests.

mod checker;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;
use sprague_base::diagnostic::Document;
use sprague_base::units::Size;
use sprague_base::{archive, files};

use super::given_file;
use super::table::{Setting, Table};
use crate::{Combine, Data, Input, Node, Part, Problem, Scoring, Test, Worth};

/// A case or a batch takes these from above, unless it has its own.
const INHERITED: &str =
    "points checker in out output_prefix_length output_limit_length wall_time_factor";

/// A case that stands alone, or a batch.
struct Unit<'a> {
    is_batch: bool,
    points: f64,
    /// The input, the answer and the `checker` of each case.
    cases: Vec<(Data, Data, Setting<'a>)>,
    /// The numbers of the batches that must pass first.
    dependencies: Vec<usize>,
}

pub fn read(problem: &mut Problem) -> Result<()> {
    let root = problem.root.clone();
    let path = files::inside(&root, "init.yml".as_ref())?;
    let table = Table::parse(Document::read(&path)?)?;
    let own = "archive test_cases pretest_test_cases hints unbuffered short_circuit time_limit memory_limit";
    table.top().refuse_other_keys(&format!("{INHERITED} {own}"))?;
    // DMOJ keeps limits in its site's database. Its own tests state them in these units.
    match table.get("time_limit").positive()? {
        Some(seconds) => problem.limits.time = Duration::from_secs_f64(seconds),
        None => problem.guess_time_limit(&path),
    }
    if let Some(kib) = table.get("memory_limit").count(1 << 30)? {
        ensure!(kib >= 4096, table.get("memory_limit").expected("in KiB, as in 262144"));
        problem.limits.memory = Size::kib(kib as u64);
    }
    let output = table.get("output_limit_length").count(1 << 32)?;
    problem.limits.output = output.map_or(Size::mib(24), |bytes| Size(bytes as u64));
    problem.limits.wall_factor = Some(table.get("wall_time_factor").positive()?.unwrap_or(3.0));

    let mut folder = root.clone();
    if let Some(entry) = table.get("archive").given() {
        let unpacked = archive::unpack(&entry.file_in(&root)?)?;
        // Its names start above any one folder that holds them all.
        let depth = unpacked.folder.path().iter().count() + 1;
        folder = unpacked.root.iter().take(depth).collect();
        problem.temporary.push(Arc::new(unpacked.folder));
    }
    let mut units = Vec::new();
    for entry in table.get("pretest_test_cases").list()? {
        units.push(Unit { points: 0.0, ..listed(&entry, &table, [&root, &folder])? });
    }
    match table.get("test_cases").items() {
        Some(entries) => {
            let pretests = units.iter().filter(|unit| unit.is_batch).count();
            for entry in entries {
                let mut unit = listed(&entry, &table, [&root, &folder])?;
                unit.dependencies.iter_mut().for_each(|number| *number += pretests);
                units.push(unit);
            }
        }
        None => units.extend(matched(&table, &folder)?),
    }
    add_tests(units, &table, problem)
}

/// A file is looked for in the first of `folders`, and then in the second.
fn listed<'a>(entry: &Setting<'a>, table: &'a Table, folders: [&Path; 2]) -> Result<Unit<'a>> {
    entry.refuse_other_keys(&format!("{INHERITED} batched dependencies"))?;
    let is_batch = entry.get("batched").given().is_some();
    let (mut cases, mut points) = (Vec::new(), None);
    for case in if is_batch { entry.get("batched").list()? } else { vec![entry.clone()] } {
        case.refuse_other_keys(INHERITED)?;
        let nearest = |key| case.get(key).or(entry.get(key)).or(table.get(key));
        for key in ["output_limit_length", "wall_time_factor"] {
            let limit = nearest(key);
            ensure!(
                limit.number()? == table.get(key).number()?,
                limit
                    .error(format!("a case's own `{key}` is not supported"))
                    .help("move it to the top")
            );
        }
        // A batch earns the least that one of its cases does, out of the most that one is worth.
        let own = nearest("points").points()?.unwrap_or(1.0);
        ensure!(
            *points.get_or_insert(own) == own,
            case.error(
                "the cases of a batch differ in their `points`, so it could never earn them all"
            )
            .help("give the points to the batch alone")
        );
        let file = |key| {
            given_file(&nearest(key), folders[0]).or_else(|_| given_file(&nearest(key), folders[1]))
        };
        cases.push((file("in")?, file("out")?, nearest("checker")));
    }
    let points = points.ok_or_else(|| entry.error("this batch has no cases"))?;
    let numbers = entry.get("dependencies").list()?;
    Ok(Unit {
        is_batch,
        points,
        cases,
        dependencies: numbers
            .iter()
            .filter_map(|it| it.count(files::MAX_ENTRIES).transpose())
            .collect::<Result<_>>()?,
    })
}

/// Where cases are not listed, the names of the archive's files tell their batches and their order.
fn matched<'a>(table: &'a Table, folder: &Path) -> Result<Vec<Unit<'a>>> {
    const NUMBERS: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";
    /// Words come before numbers.
    type Id = (Option<u64>, String);
    let id = |text: &str| {
        text.parse().map_or((None, text.into()), |number| (Some(number), String::new()))
    };
    let entry = table.get("test_cases");
    ensure!(
        table.get("archive").given().is_some(),
        entry.expected("a list, where there is no `archive`")
    );
    entry.refuse_other_keys("input_format output_format case_points")?;
    let mut found = BTreeMap::<Id, (bool, BTreeMap<Id, [Option<PathBuf>; 2]>)>::new();
    for (side, (key, word)) in
        [("input_format", "in"), ("output_format", "out")].into_iter().enumerate()
    {
        let stated = entry.get(key).text()?;
        let pattern = Regex::new(&format!("(?i)^(?:{})", stated.as_deref().unwrap_or(NUMBERS)));
        let pattern = pattern.map_err(|error| entry.get(key).error(error.to_string()))?;
        for path in files::walk(folder, folder)? {
            let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
            let lower = name.to_lowercase();
            let is_side =
                stated.is_some() || lower.starts_with(word) || lower.contains(&format!(".{word}"));
            let Some(parts) = pattern.captures(&name).filter(|_| is_side) else { continue };
            let case = parts
                .name("case")
                .ok_or_else(|| entry.get(key).error("the pattern has no group `case`"))?;
            let batch = parts.name("batch");
            let (is_batch, cases) = found.entry(id(batch.unwrap_or(case).as_str())).or_default();
            *is_batch |= batch.is_some();
            cases.entry(id(case.as_str())).or_default()[side] = Some(path);
        }
    }
    let (points, usual) =
        (entry.get("case_points").list()?, table.get("points").points()?.unwrap_or(1.0));
    let is_enough = points.is_empty() || points.len() >= found.len();
    ensure!(
        is_enough,
        entry.get("case_points").expected(&format!("a list of {} numbers", found.len()))
    );
    let mut units = Vec::new();
    for (at, (is_batch, pairs)) in found.into_values().enumerate() {
        let mut cases = Vec::new();
        for pair in pairs.into_values() {
            let [Some(input), Some(answer)] = pair else {
                let name = pair.iter().flatten().map(|it| super::file_name(it)).collect::<String>();
                bail!(table.get("archive").error(format!("{name} lacks its input or its answer")));
            };
            cases.push((Data::Text(input), Data::Text(answer), table.get("checker")));
        }
        let points = points.get(at).map_or(Ok(None), Setting::points)?.unwrap_or(usual);
        units.push(Unit { is_batch, points, cases, dependencies: Vec::new() });
    }
    Ok(units)
}

fn add_tests(units: Vec<Unit>, table: &Table, problem: &mut Problem) -> Result<()> {
    // Nothing counts after a failure on a case that is worth nothing.
    let (mut nodes, mut gates, mut batches) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
    let mut reader = checker::Reader::default();
    for (number, Unit { is_batch, points, cases, dependencies }) in (1..).zip(units) {
        let (first, mut after) = (problem.tests.len(), gates.clone());
        for earlier in dependencies {
            let message = || format!("a batch depends on batch {earlier}, which is not before it");
            after.extend(
                batches.get(earlier - 1).ok_or_else(|| table.get("test_cases").error(message()))?,
            );
        }
        for (inner, (input, answer, checker)) in (1..).zip(cases) {
            let name = if is_batch { format!("{number}-{inner}") } else { format!("{number}") };
            let checker = reader.read(&checker, points, problem)?;
            let test = Test::new(name, Input::Given(input), Some(answer));
            problem.checker = checker.clone();
            problem.tests.push(Test { checker: Some(Arc::new(checker)), ..test });
        }
        let tests = first..problem.tests.len();
        let worth = if points > 0.0 { Worth::UpTo(points) } else { Worth::Nothing };
        if is_batch {
            batches.push(after.iter().copied().chain(tests.clone()).collect());
        }
        gates.extend(tests.clone().filter(|_| points == 0.0));
        nodes.push(Node {
            name: format!("{} {number}", if is_batch { "batch" } else { "case" }),
            parts: tests.map(|index| Part::Test { index, worth }).collect(),
            combine: Combine::Min,
            after,
            ..Node::all_or_nothing(points)
        });
    }
    let total = Node::total(nodes);
    if total.max > Some(0.0) {
        problem.scoring = Scoring::from_tree(total);
    }
    Ok(())
}
