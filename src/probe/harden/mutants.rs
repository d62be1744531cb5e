//! The right programs that `harden` starts from, and the wrong ones that it builds from them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use regex_lite::Regex;
use sprague_base::printable::printable_line;
use sprague_base::terminal::first_chars;
use sprague_base::verdict::Verdict;
use sprague_judge::build::{Built, CompileError, Sources};
use sprague_judge::program::Program;
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Data, Expectation, Source};
use sprague_source::mutate::{Mutations, Switched};

use super::cases::Case;
use super::runs::{Baseline, MutantRunner};
use crate::answers;
use crate::pool::hash;

/// How many right solutions are mutated, and how many must agree on a new test.
const MOST_MUTATED: usize = 4;
const MOST_ORIGINALS: usize = 8;
/// An optimiser's time grows faster than a function does.
const MOST_IN_A_BUILD: usize = 1000;

/// A right solution.
pub struct Original {
    pub name: String,
    /// Among the originals.
    pub position: usize,
    pub program: Arc<Program>,
    /// The longest that it takes on a short test.
    pub usual_time: Duration,
    pub mutations: Option<Mutations>,
    source: Source,
    /// Its file's text, before the problem's constants are put in.
    written: String,
}

/// A program that is probably wrong.
#[derive(Clone)]
pub enum Mutant {
    /// By its position among the build's mutations.
    Switched(Rc<SharedBuild>, usize),
    /// By its number among the original's mutations.
    Alone {
        original: Rc<Original>,
        number: usize,
        program: Arc<Program>,
    },
    /// Somebody wrote it.
    Suspect {
        name: String,
        program: Arc<Program>,
        is_slow: bool,
    },
    Constant {
        name: String,
        output: Data,
    },
}

/// One program that makes any one of many mistakes.
pub struct SharedBuild {
    pub original: Rc<Original>,
    pub numbers: Vec<usize>,
    pub program: Arc<Program>,
    pub choice_is_argument: bool,
    /// What it does with no mistake, by the input's hash. `None` if it fails.
    pub baselines: RefCell<HashMap<u64, Option<Rc<Baseline>>>>,
}

/// Mutations that are yet to be built.
pub struct Batch {
    pub original: Rc<Original>,
    pub numbers: Vec<usize>,
    /// Otherwise there is one, which is made in the text itself.
    pub is_switched: bool,
}

impl SharedBuild {
    fn new(
        original: &Rc<Original>,
        numbers: &[usize],
        program: Arc<Program>,
        text: &Switched,
    ) -> Self {
        Self {
            original: original.clone(),
            numbers: numbers.into(),
            program,
            choice_is_argument: text.choice_is_argument,
            baselines: RefCell::default(),
        }
    }
}

impl Mutant {
    /// The solution that it was made from, and the number of its mutation.
    pub fn origin(&self) -> Option<(&Original, usize)> {
        match self {
            Self::Switched(build, position) => Some((&build.original, build.numbers[*position])),
            Self::Alone { original, number, .. } => Some((original, *number)),
            Self::Suspect { .. } | Self::Constant { .. } => None,
        }
    }

    /// It differs for any two. What somebody wrote comes first, and then each source's in its order.
    pub fn rank(&self) -> (Option<usize>, Option<usize>, String) {
        let origin = self.origin();
        (origin.map(|it| it.0.position), origin.map(|it| it.1), self.name().into())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Switched(build, _) => &build.original.name,
            Self::Alone { original, .. } => &original.name,
            Self::Suspect { name, .. } | Self::Constant { name, .. } => name,
        }
    }
}

/// The reference, and then the accepted solutions, with a language's first before any one's second.
pub async fn originals(
    judge: &Judge,
    tests: &[Rc<Case>],
    warnings: &mut Vec<String>,
) -> Result<Vec<Rc<Original>>> {
    let problem = &judge.problem;
    let accepted = problem.solutions.iter().filter(|solution| {
        let is_partial = matches!(solution.expected, Expectation::Scored(_, score) if score < problem.scoring.max_score());
        solution.must_be_accepted() && !is_partial && problem.reference.as_ref() != Some(&solution.source)
    });
    let mut named: Vec<_> =
        problem.reference.iter().map(|source| (source.file_name(), source)).collect();
    named.extend(accepted.map(|solution| (solution.name.clone(), &solution.source)));
    let mut kinds = Vec::new();
    named.sort_by_cached_key(|(_, source)| {
        kinds.push(source.path.extension());
        kinds.iter().filter(|&&kind| kind == source.path.extension()).count()
    });
    let mut originals = Vec::new();
    for (name, source) in named.into_iter().take(MOST_ORIGINALS) {
        let program = match build(judge, source).await? {
            Ok(program) => program,
            Err(error) => {
                warnings.push(unbuilt(&name, &error));
                continue;
            }
        };
        let Some(usual_time) = MutantRunner::new(judge).usual_time(&program, tests).await? else {
            warnings.push(format!("{name} is not used, as it fails a test: see `sprague verify`"));
            continue;
        };
        let language = Some(program.sources.language.clone());
        let source = Source { language, is_language_usual: false, ..source.clone() };
        let own_text = |source: &Source| {
            let sources = Sources::load(source, judge.context.languages(), |_| None)?;
            anyhow::Ok(sources.own_text().into_owned())
        };
        let mut mutations = None;
        if originals.len() < MOST_MUTATED {
            let language = &program.toolchain.language;
            mutations = Mutations::of(language.syntax(), &own_text(&source)?);
            if mutations.is_none() {
                warnings.push(format!(
                    "{name} has no mutants, as Sprague cannot parse {}",
                    language.name
                ));
            }
        }
        let written = own_text(&Source { substitutions: Arc::default(), ..source.clone() })?;
        let position = originals.len();
        originals.push(Rc::new(Original {
            name,
            position,
            program,
            usual_time,
            mutations,
            source,
            written,
        }));
    }
    Ok(originals)
}

/// An output that every test accepts, if there is one, and the solutions that are filed as wrong or slow.
pub async fn suspects(judge: &Judge, warnings: &mut Vec<String>) -> Result<Vec<Mutant>> {
    let (problem, mut suspects) = (&judge.problem, Vec::new());
    let tests: Vec<_> = problem.tests.iter().collect();
    if let Some(output) = answers::constant(&mut ProblemPrograms::new(judge), &tests).await? {
        let shown = printable_line(String::from_utf8_lossy(&output.head(100)?).trim());
        let name = format!("the constant output `{}`", first_chars(&shown, 30));
        suspects.push(Mutant::Constant { name, output });
    }
    for solution in &problem.solutions {
        let is_slow = match solution.verdict() {
            Some(Verdict::WrongAnswer | Verdict::RunTimeError) => false,
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) => true,
            _ => continue,
        };
        let name = solution.name.clone();
        match build(judge, &solution.source).await? {
            Ok(program) => suspects.push(Mutant::Suspect { name, program, is_slow }),
            Err(error) => warnings.push(unbuilt(&name, &error)),
        }
    }
    Ok(suspects)
}

fn unbuilt(name: &str, CompileError(said): &CompileError) -> String {
    format!(
        "{name} is not used, as it cannot be built: {}",
        said.lines().next().unwrap_or_default()
    )
}

/// As any solution is built. Only a failing machine is an error.
async fn build(judge: &Judge, source: &Source) -> Result<Built> {
    match async { judge.build(&judge.sources(source)?).await }.await {
        Err(error @ JudgeError::Machine(_)) => Err(error.into()),
        built => Ok(built.unwrap_or_else(|error| Err(CompileError(error.cause())))),
    }
}

impl Original {
    /// Those that share a build come first. Kinds of mistake take turns, so any start has some of each.
    pub fn batches(self: &Rc<Self>, seed: u64) -> Vec<Batch> {
        let all = self.mutations.as_ref().map_or(&[][..], |mutations| &mutations.all);
        let mut numbers: Vec<_> = (0..all.len()).collect();
        numbers
            .sort_by_cached_key(|&at| hash([seed, at as u64].map(u64::to_le_bytes).as_flattened()));
        let mut turns = BTreeMap::new();
        numbers.sort_by_cached_key(|&at| {
            let turn = turns.entry(all[at].mistake).or_insert(0usize);
            *turn += 1;
            *turn
        });
        let (shared, alone): (Vec<_>, Vec<_>) =
            numbers.into_iter().partition(|&at| all[at].is_switchable());
        let shared = shared.chunks(MOST_IN_A_BUILD).map(|numbers| self.batch(numbers, true));
        shared.chain(alone.into_iter().map(|at| self.batch(&[at], false))).collect()
    }

    fn batch(self: &Rc<Self>, numbers: &[usize], is_switched: bool) -> Batch {
        Batch { original: self.clone(), numbers: numbers.into(), is_switched }
    }

    async fn build_with(&self, judge: &Judge, text: String) -> Result<Built> {
        // A grader may need the problem's constants too.
        let mut substitutions = (*self.source.substitutions).clone();
        substitutions.retain(|constant, _| !self.written.contains(constant));
        substitutions.insert(self.written.clone(), text);
        build(judge, &Source { substitutions: substitutions.into(), ..self.source.clone() }).await
    }
}

impl Batch {
    /// Gives its mutants, or else smaller batches to try in its place. A mutation is given up only
    /// when the program with nothing but that one does not compile.
    pub async fn build(
        self,
        runner: &mut MutantRunner<'_>,
        tests: &[Rc<Case>],
    ) -> Result<Result<Vec<Mutant>, Vec<Self>>> {
        let (original, judge) = (&self.original, runner.judge);
        let mutations = original.mutations.as_ref().expect("a batch has some");
        if !self.is_switched {
            let number = self.numbers[0];
            let built = original.build_with(judge, mutations.apply(number)).await?;
            let alone = |program| Mutant::Alone { original: original.clone(), number, program };
            return Ok(Ok(built.into_iter().map(alone).collect()));
        }
        let switched = mutations.switched(&self.numbers);
        let mut suspects = BTreeSet::new();
        match original.build_with(judge, switched.text.clone()).await? {
            Ok(program) => {
                let build = Rc::new(SharedBuild::new(original, &self.numbers, program, &switched));
                if runner.passes_with_no_mistake(&build, tests).await? {
                    let mutant = |position| Mutant::Switched(build.clone(), position);
                    return Ok(Ok((0..self.numbers.len()).map(mutant).collect()));
                }
                tracing::debug!("the switches alone make {} fail", original.name);
            }
            Err(CompileError(said)) => {
                tracing::debug!("the mutants of {} do not build together:\n{said}", original.name);
                suspects = blamed(&switched, &original.program, &said);
            }
        }
        // With no line to go by, halving finds the one at fault, unless none is.
        if suspects.is_empty()
            && self.numbers.len() > 1
            && self.has_working_switch(runner, tests).await?
        {
            let halves = self.numbers.chunks(self.numbers.len().div_ceil(2));
            return Ok(Err(halves.map(|numbers| original.batch(numbers, true)).collect()));
        }
        let (mut rest, mut batches) = (Vec::new(), Vec::new());
        for (position, &number) in self.numbers.iter().enumerate() {
            match suspects.is_empty() || suspects.contains(&position) {
                true => batches.push(original.batch(&[number], false)),
                false => rest.push(number),
            }
        }
        batches.extend((!rest.is_empty()).then(|| original.batch(&rest, true)));
        Ok(Err(batches))
    }

    /// Whether the original is still right with the code that switches, and nothing to switch.
    async fn has_working_switch(
        &self,
        runner: &mut MutantRunner<'_>,
        tests: &[Rc<Case>],
    ) -> Result<bool> {
        let original = &self.original;
        let switched = original.mutations.as_ref().expect("a batch has some").switched(&[]);
        let Ok(program) = original.build_with(runner.judge, switched.text.clone()).await? else {
            return Ok(false);
        };
        runner
            .passes_with_no_mistake(&SharedBuild::new(original, &[], program, &switched), tests)
            .await
    }
}

/// The positions of the mutations on the lines that a compiler names.
fn blamed(switched: &Switched, original: &Program, said: &str) -> BTreeSet<usize> {
    let extension = original.sources.own_file().extension().unwrap_or_default().to_string_lossy();
    let place = format!(r#"\.{}(?::|\(|", line )(\d+)"#, regex_lite::escape(&extension));
    let place = Regex::new(&place).expect("the extension is escaped");
    let errors = said.lines().filter(|line| !line.contains("warning") && !line.contains("note:"));
    let lines = errors.filter_map(|line| place.captures(line)?[1].parse().ok());
    lines.flat_map(|line| switched.suspects_on(line)).collect()
}
