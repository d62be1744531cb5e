//! The tests that `gen/data` lists, and the subtasks of `subtasks.json`.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indexmap::{IndexMap, IndexSet};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::verdict::Score;

use super::json;
use crate::format::foreign::optional;
use crate::format::foreign::table::Setting;
use crate::format::foreign::task::Task;
use crate::format::script;
use crate::{Data, Group, Input, Problem, ProblemProgram, Protocol, Scoring, Source, Test};

/// A subtask, or tests that are named only so that subtasks can include them.
#[derive(Default)]
struct TestSet {
    is_subtask: bool,
    tests: BTreeSet<usize>,
}

pub fn read(task: &Task, problem: &mut Problem) -> Result<()> {
    let part = |name| anyhow::Ok(optional(&task.root, name)?.map(Data::Text));
    let parts = [part("gen/input.header")?, part("gen/input.footer")?];
    if parts.iter().any(Option::is_some) {
        problem.input_frame = Some(parts.map(|part| part.unwrap_or(Data::inline(""))));
    }
    let document = list(task, problem)?;
    let mut sets = parse(task, &document, problem)?;
    sets.retain(|_, set| set.is_subtask);

    let table = json(task, "subtasks.json")?;
    let mut subtasks = Vec::new();
    for (name, entry) in table.get("subtasks").entries()? {
        let Some(set) = sets.shift_remove(name).filter(|set| !set.tests.is_empty()) else {
            let error = entry.error(format!("the subtask `{name}` has no tests"));
            bail!(error.help(format!("list some under `@subtask {name}` in gen/data")));
        };
        let points = entry
            .get("score")
            .points()?
            .ok_or_else(|| entry.error("this subtask has no `score`"))?;
        let tests = set.tests.into_iter().collect();
        let group =
            Group { name: name.into(), points: Score::new(points), tests, ..Group::default() };
        subtasks.push((entry.get("index").number()?.unwrap_or(0.0), group, entry));
    }
    if let Some(name) = sets.keys().next() {
        let at = document.text.find(&format!("@subtask {name}")).unwrap_or(0);
        bail!(document.error_at_offset(at, format!("subtasks.json has no subtask `{name}`")));
    }
    subtasks.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut validators =
        Validators { task, known: HashMap::new(), warnings: &mut problem.warnings };
    for (at, test) in problem.tests.iter_mut().enumerate() {
        let mut commands = IndexSet::<String>::from_iter(texts(table.get("global_validators"))?);
        for (_, group, entry) in subtasks.iter().filter(|(_, group, _)| group.tests.contains(&at)) {
            let sensitive = texts(table.get("subtask_sensitive_validators"))?;
            commands.extend(sensitive.iter().map(|it| it.replace("{subtask}", &group.name)));
            commands.extend(texts(entry.get("validators"))?);
        }
        test.validators = Some(commands.iter().filter_map(|it| validators.get(it)).collect());
    }
    let widest = problem.tests.last().and_then(|test| test.validators.as_deref());
    problem.validators = widest.unwrap_or_default().to_vec();
    // A header is a secret between the tests and the grader, and contestants see a sample whole.
    let samples = subtasks
        .iter()
        .find(|(_, group, _)| group.name == "samples" && problem.input_frame.is_none());
    for (position, &at) in samples.iter().flat_map(|(_, group, _)| &group.tests).enumerate() {
        problem.tests[at].sample = position == at;
    }
    problem.scoring =
        Scoring::from_groups(subtasks.into_iter().map(|(_, group, _)| group).collect());
    Ok(())
}

fn texts(entry: Setting) -> Result<Vec<String>> {
    ensure!(!entry.is_text(), entry.expected("a list"));
    entry.words()
}

/// As `make` would have it: what `gen/data.py` prints, unless `gen/data` is newer.
fn list(task: &Task, problem: &mut Problem) -> Result<Document> {
    let (written, script) =
        (optional(&task.root, "gen/data")?, optional(&task.root, "gen/data.py")?);
    let changed = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    match (written, script) {
        (Some(path), script) if script.as_deref().and_then(changed) <= changed(&path) => {
            Document::read(&path)
        }
        (_, Some(path)) => {
            let printed =
                script::output(&task.problem_program(path.clone())?).with_context(|| {
                    format!(
                        "cannot list the tests with {}: mend it, or save its output as gen/data",
                        path.display()
                    )
                })?;
            let name = format!("{} (its output)", path.display());
            let document = Document::new(name, &String::from_utf8_lossy(&printed));
            problem.test_list = Some(Data::inline(printed));
            Ok(document)
        }
        _ => bail!("{} is missing: it lists the tests", task.root.join("gen/data").display()),
    }
}

fn parse(
    task: &Task,
    document: &Document,
    problem: &mut Problem,
) -> Result<IndexMap<String, TestSet>> {
    let mut sets = IndexMap::<String, TestSet>::new();
    let mut generators = HashMap::<&str, Arc<Source>>::new();
    let (mut prefix, mut offset, mut names) = (String::new(), 0, BTreeSet::new());
    for (line, text) in (1..).zip(document.text.lines()) {
        let error = |message: &str| document.error_at(line, 1, message);
        let at_line = |cause: anyhow::Error| error(&format!("{cause:#}"));
        let words: Vec<&str> = text.split_whitespace().collect();
        let (input, members) = match words[..] {
            [] => continue,
            [first, ..] if first.starts_with('#') => continue,
            [command @ ("@subtask" | "@testset"), name, ..] => {
                let (is_subtask, earlier) =
                    (command == "@subtask", sets.values().filter(|it| it.is_subtask));
                (prefix, offset) =
                    (if is_subtask { earlier.count().to_string() } else { name.into() }, 0);
                let set = TestSet { is_subtask, ..TestSet::default() };
                ensure!(sets.insert(name.into(), set).is_none(), error("this name is taken"));
                continue;
            }
            ["@include", ref names @ ..] => {
                let mut members = Vec::new();
                for name in names {
                    let set = sets
                        .get(*name)
                        .ok_or_else(|| error(&format!("no `{name}` is above this line")))?;
                    members.extend(&set.tests);
                }
                (None, members)
            }
            [first, ..] if first.starts_with('@') => {
                bail!(
                    error("this is not a command")
                        .help("write @subtask NAME, @testset NAME or @include NAME")
                )
            }
            ["manual", name] => {
                let path = files::inside(&task.root, &Path::new("gen/manual").join(name))
                    .map_err(at_line)?;
                (Some(Input::Given(problem.framed(Data::Text(path))?)), vec![problem.tests.len()])
            }
            [name, ref args @ ..] => {
                if !generators.contains_key(name) {
                    let path = task.program(&[&format!("gen/{name}")])?;
                    let path = path
                        .ok_or_else(|| error(&format!("there is no generator gen/{name}.cpp")))?;
                    generators.insert(name, Arc::new(task.problem_program(path)?));
                }
                let (generator, args) =
                    (generators[name].clone(), args.iter().map(|&it| it.into()).collect());
                (Some(Input::Generated { generator, args }), vec![problem.tests.len()])
            }
        };
        let (_, current) =
            sets.last_mut().ok_or_else(|| error("this comes before any @subtask or @testset"))?;
        current.tests.extend(members);
        if let Some(input) = input {
            offset += 1;
            let name = match problem.mode.is_submit_answer() {
                true => format!("{:02}", problem.tests.len() + 1),
                false => format!("{prefix}-{offset:02}"),
            };
            ensure!(names.insert(name.clone()), error(&format!("two tests would be named {name}")));
            problem.tests.push(Test::new(name, input, None));
        }
    }
    Ok(sets)
}

/// Reads each validator once.
struct Validators<'a> {
    task: &'a Task,
    known: HashMap<String, Option<Source>>,
    warnings: &'a mut Vec<String>,
}

impl Validators<'_> {
    fn get(&mut self, command: &str) -> Option<ProblemProgram> {
        let mut words = shlex::split(command).unwrap_or_default().into_iter();
        let source = self.known.entry(words.next()?).or_insert_with_key(|name| {
            let source = self.task.problem_program(self.task.root.join("validator").join(name));
            source
                .map_err(|error| {
                    self.warnings.push(format!("the validator `{name}` is not used: {error:#}"))
                })
                .ok()
        });
        Some(ProblemProgram {
            source: source.clone()?,
            protocol: Protocol::Testlib,
            args: words.collect(),
        })
    }
}
