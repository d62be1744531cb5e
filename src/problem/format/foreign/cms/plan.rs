//! A task's tests and subtasks: from `gen/cases.gen`, else from `gen/GEN`, else from `input/`.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use sprague_base::diagnostic::{Diagnostic, Document};
use sprague_base::files;
use sprague_base::verdict::Score;

use super::cases_gen;
use crate::format::extension;
use crate::format::foreign::table::Table;
use crate::format::foreign::task::{Task, system_command};
use crate::format::foreign::{file_name, optional, prose};
use crate::{
    Data, Group, Input, NamedFiles, Problem, ProblemProgram, Protocol, Source, Test, prerequisites,
};

/// A validator opens its input by name.
pub const INPUT: &str = "/dev/stdin";

/// What a task says of its tests.
pub struct Plan {
    pub document: Document,
    pub cases: Vec<Case>,
    pub subtasks: Vec<Subtask>,
}

pub struct Case {
    pub line: usize,
    /// `None` only counts a test that is in `input/`.
    pub recipe: Option<Recipe>,
    /// With its arguments.
    pub validator: Option<(PathBuf, Vec<String>)>,
}

pub enum Recipe {
    Copy(String),
    Run(PathBuf, Vec<String>),
}

pub struct Subtask {
    pub name: Option<String>,
    pub points: f64,
    line: usize,
    first_case: usize,
    /// The names of the subtasks whose tests it has too, each with its line.
    includes: Vec<(usize, String)>,
}

impl Plan {
    pub fn new(document: Document) -> Self {
        Self { document, cases: Vec::new(), subtasks: Vec::new() }
    }

    pub fn error(&self, line: usize, message: impl Into<String>) -> Diagnostic {
        self.document.error_at(line, 1, message)
    }

    pub fn start_subtask(&mut self, line: usize, points: &str, name: Option<String>) -> Result<()> {
        let Some(points) = points.parse().ok().filter(|it| (0.0..=1e6).contains(it)) else {
            return Err(self.error(line, "a subtask needs its points here, as in 30").into());
        };
        if let (true, Some(first)) = (self.subtasks.is_empty(), self.cases.first()) {
            let error = self.error(first.line, "this test is in no subtask");
            return Err(error.help("move it below the line that starts one").into());
        }
        self.subtasks.push(Subtask {
            name,
            points,
            line,
            first_case: self.cases.len(),
            includes: Vec::new(),
        });
        Ok(())
    }

    fn current_subtask(&mut self, line: usize) -> Result<&mut Subtask> {
        ensure!(
            !self.subtasks.is_empty(),
            self.error(line, "this must come after the start of a subtask")
        );
        Ok(self.subtasks.last_mut().expect("there is one"))
    }

    pub fn include(&mut self, line: usize, names: &str) -> Result<()> {
        let names = names.split_whitespace().map(|name| (line, name.to_owned()));
        self.current_subtask(line)?.includes.extend(names);
        Ok(())
    }

    fn own_tests(&self, subtask: usize) -> std::ops::Range<usize> {
        let end = self.subtasks.get(subtask + 1).map_or(self.cases.len(), |next| next.first_case);
        self.subtasks[subtask].first_case..end
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let all = 0..self.subtasks.len();
        let mut included = vec![Vec::new(); all.len()];
        for (subtask, included) in self.subtasks.iter().zip(&mut included) {
            for (line, name) in &subtask.includes {
                let before = included.len();
                included
                    .extend(all.clone().filter(|&at| {
                        name == "*" || self.subtasks[at].name.as_ref() == Some(name)
                    }));
                ensure!(
                    included.len() > before,
                    self.error(*line, format!("there is no subtask `{name}`"))
                );
            }
        }
        let mut groups: Vec<Group> = Vec::new();
        for (at, subtask) in self.subtasks.iter().enumerate() {
            let members = prerequisites(at, |at| &included[at]).into_iter().chain([at]);
            let tests: BTreeSet<usize> =
                members.flat_map(|member| self.own_tests(member)).collect();
            let name = subtask.name.clone().unwrap_or(format!("subtask{at}"));
            ensure!(!tests.is_empty(), self.error(subtask.line, "this subtask has no tests"));
            let is_new = groups.iter().all(|group| group.name != name);
            ensure!(is_new, self.error(subtask.line, format!("two subtasks are named `{name}`")));
            let (points, tests) = (Score::new(subtask.points), tests.into_iter().collect());
            groups.push(Group { name, points, tests, ..Group::default() });
        }
        Ok(groups)
    }
}

/// Gives the subtasks, if there are any.
pub fn read(task: &Task, table: &Table, problem: &mut Problem) -> Result<Vec<Group>> {
    let file = |part, number| optional(&task.root, format!("{part}/{part}{number}.txt"));
    let given = (0..).take_while(|&number| !matches!(file("input", number), Ok(None))).count();
    let stated = table.get("n_input").count(files::MAX_ENTRIES)?;
    let plan = match (optional(&task.root, "gen/cases.gen")?, optional(&task.root, "gen/GEN")?) {
        (Some(path), _) => cases_gen::parse(task, Document::read(&path)?, &mut problem.warnings)?,
        // Its comments are often in a legacy encoding.
        (None, Some(path)) => parse_gen(task, Document::new(&path, &prose(&path)?))?,
        (None, None) => {
            let validator =
                task.program(&VALIDATORS)?.map(|path| (path, vec![INPUT.into(), "1".into()]));
            let case = |_| Case { line: 1, recipe: None, validator: validator.clone() };
            let cases = (0..stated.unwrap_or(given)).map(case).collect();
            Plan { cases, ..Plan::new(Document::new("", "")) }
        }
    };
    let count = plan.cases.len();
    if stated.is_some_and(|stated| stated != count) {
        let message = format!("{} lists {count} tests", plan.document.path.display());
        return Err(table.get("n_input").error(message).help("make the two agree").into());
    }
    // Files that do not fit the plan were made from an older one.
    let uses_files = given == count || plan.cases.iter().any(|case| case.recipe.is_none());
    if uses_files && given > count {
        let extra = task.root.join(format!("input/input{count}.txt"));
        bail!(
            "{} is beyond the {count} tests that the task lists: list it, or remove it",
            extra.display()
        );
    }

    let mut programs =
        Programs { task, name: problem.name.clone(), plan: &plan, known: Vec::new() };
    let samples = plan.subtasks.first().filter(|it| it.points == 0.0).map(|_| plan.own_tests(0));
    let is_copied = |at: usize| matches!(plan.cases[at].recipe, Some(Recipe::Copy(_)));
    let samples = samples.filter(|tests| tests.clone().all(is_copied)).unwrap_or_default();
    for (number, case) in plan.cases.iter().enumerate() {
        let (input, answer) = match (file("input", number)?.filter(|_| uses_files), &case.recipe) {
            (Some(path), _) => {
                (Input::Given(Data::Text(path)), file("output", number)?.map(Data::Text))
            }
            (None, Some(recipe)) => (programs.input(recipe, case.line)?, None),
            (None, None) => bail!(
                "{} is missing, and there is no generator such as gen/generator.py to make it",
                task.root.join(format!("input/input{number}.txt")).display()
            ),
        };
        let mut test = Test::new(format!("{number:03}"), input, answer);
        test.sample = samples.contains(&number);
        let validator = programs.validator(number).unwrap_or_else(|error| {
            let warning = format!("a validator is not used: {error:#}");
            problem.warnings.extend(Some(warning).filter(|it| !problem.warnings.contains(it)));
            None
        });
        test.validators = Some(validator.into_iter().collect());
        problem.tests.push(test);
    }
    let widest = problem.tests.last().and_then(|test| test.validators.as_deref());
    problem.validators = widest.unwrap_or_default().to_vec();
    plan.groups()
}

const VALIDATORS: [&str; 2] = ["gen/validator", "gen/valida"];

fn parse_gen(task: &Task, document: Document) -> Result<Plan> {
    let generator = task.program(&["gen/generator", "gen/generatore"])?;
    let validator = task.program(&VALIDATORS)?;
    let mut plan = Plan::new(document.clone());
    for (line, text) in (1..).zip(document.text.lines()) {
        let mut parts = text.split('#').map(str::trim);
        let (args, comment) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let (command, value) = comment.split_once(':').unwrap_or_default();
        let (is_command, value) =
            (matches!(command, "ST" | "STNAME" | "STDEP" | "COPY"), value.trim());
        ensure!(
            args.is_empty() || !is_command,
            plan.error(line, "a test and a command need a line each")
        );
        let recipe = match command {
            "COPY" => Some(Recipe::Copy(value.into())),
            _ if !args.is_empty() => {
                let args = args.split_whitespace().map(Into::into).collect();
                generator.clone().map(|generator| Recipe::Run(generator, args))
            }
            _ => {
                match command {
                    "ST" => plan.start_subtask(line, value, None)?,
                    "STNAME" => plan.current_subtask(line)?.name = Some(value.into()),
                    "STDEP" => plan.include(line, value)?,
                    _ => {}
                }
                continue;
            }
        };
        // Here subtasks count from 1.
        let args = vec![INPUT.into(), plan.subtasks.len().max(1).to_string()];
        plan.cases.push(Case {
            line,
            recipe,
            validator: validator.clone().map(|path| (path, args)),
        });
    }
    Ok(plan)
}

/// Reads each program once.
struct Programs<'a> {
    task: &'a Task,
    /// The task's, which a stored copy keeps though its folder is called otherwise.
    name: String,
    plan: &'a Plan,
    known: Vec<Arc<Source>>,
}

impl Programs<'_> {
    fn input(&mut self, recipe: &Recipe, line: usize) -> Result<Input> {
        let plan = self.plan;
        let at_line = |error: anyhow::Error| plan.error(line, format!("{error:#}"));
        Ok(match recipe {
            Recipe::Copy(name) => {
                let path = files::inside(&self.task.root, name.as_ref()).map_err(at_line)?;
                Input::Given(Data::Text(path))
            }
            Recipe::Run(path, args) if system_command(path) == Some("echo") => {
                Input::Given(Data::inline(args.join(" ") + "\n"))
            }
            Recipe::Run(path, args) => {
                let generator = self.source(path).map_err(at_line)?;
                Input::Generated { generator, args: args.clone() }
            }
        })
    }

    fn validator(&mut self, number: usize) -> Result<Option<ProblemProgram>> {
        let plan = self.plan;
        let validator = plan.cases[number].validator.as_ref();
        let Some((path, args)) = validator.filter(|(path, _)| system_command(path).is_none())
        else {
            return Ok(None);
        };
        let subtask = plan.subtasks.iter().rposition(|it| it.first_case <= number);
        let name = subtask.and_then(|at| plan.subtasks[at].name.as_ref());
        let mut words =
            vec![format!("TM_SUBTASK={}", subtask.unwrap_or(0)), format!("TM_TESTCASE={number}")];
        words.extend(name.map(|name| format!("TM_SUBTASK_NAME={name}")));
        words.extend_from_slice(args);
        let source = Source::clone(&*self.source(path)?);
        Ok(Some(ProblemProgram { source, protocol: Protocol::Cms, args: words }))
    }

    /// CMS's own tool runs a generator in the task's folder. So it gets the files that its lines
    /// name and those that its code does, in a folder of the task's name.
    fn source(&mut self, path: &Path) -> Result<Arc<Source>> {
        if let Some(known) = self.known.iter().find(|known| known.path == path) {
            return Ok(known.clone());
        }
        let mut source = self.task.problem_program(path.to_owned())?;
        let args = self.plan.cases.iter().flat_map(|case| match &case.recipe {
            Some(Recipe::Run(generator, args)) if generator == path => &args[..],
            _ => &[],
        });
        // The modules beside it may be what opens them.
        let mut modules = self.task.children(self.task.relative(path).with_file_name(""))?;
        modules.retain(|module| module.extension() == path.extension());
        let modules = modules.into_iter().flat_map(|module| self.task.code(module));
        let code = modules.map(|module| prose(&module)).collect::<Result<String>>()?;
        let quoted: BTreeSet<&str> = code.split(['"', '\'']).collect();
        let paths = quoted.iter().copied().filter(|text| text.contains('/'));
        let named = args.map(String::as_str).chain(paths).filter_map(|name| self.file(name));
        source.reads =
            BTreeSet::from_iter(named.chain(self.joined(&quoted)?)).into_iter().collect();
        let needs_name = !source.reads.is_empty() && NamedFiles::is_plain(&self.name);
        source.working_dir = needs_name.then(|| self.name.clone());
        let source = Arc::new(source);
        self.known.push(source.clone());
        Ok(source)
    }

    /// The files whose paths it may put together, as in `join('testo', name + '.tex')`: their folder
    /// and their ending are both in quotes.
    fn joined(&self, quoted: &BTreeSet<&str>) -> Result<Vec<PathBuf>> {
        // These hold what the generator and the solution make.
        const MADE: [&str; 2] = ["input", "output"];
        let mut found = Vec::new();
        for folder in self.task.children("")?.iter().map(|path| file_name(path)) {
            if MADE.contains(&&*folder)
                || !quoted.iter().any(|it| it.trim_end_matches('/') == folder)
            {
                continue;
            }
            for path in self.task.children(&folder).unwrap_or_default() {
                if quoted.contains(&*format!(".{}", extension(&path)))
                    || quoted.contains(&*file_name(&path))
                {
                    found.extend(self.file(&self.task.relative(&path).to_string_lossy()));
                }
            }
        }
        Ok(found)
    }

    fn file(&self, name: &str) -> Option<PathBuf> {
        let path = Path::new(name.trim_start_matches("./"));
        let is_plain = name.contains(['/', '.'])
            && path.components().all(|part| matches!(part, Component::Normal(_)));
        let is_there = || files::inside(&self.task.root, path).is_ok_and(|it| it.is_file());
        (is_plain && is_there()).then(|| path.to_owned())
    }
}
