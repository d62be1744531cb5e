//! Legal inputs with their answers, on which every surviving mutant is run.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use futures_util::future::try_join_all;
use sprague_grammar::Grammar;
use sprague_judge::program::Forks;
use sprague_judge::{Judge, JudgeError, ProblemPrograms, TestRunner};
use sprague_problem::{Data, Input, Protocol, Test};
use tokio::time::{Instant, timeout_at};

use super::mutants::Original;
use super::{Hardening, Progress, Report};
use crate::answers;
use crate::legality::{Legality, judged_like};
use crate::stress::Inputs;

const ROUNDS: u64 = 12;
const DRAWS_A_ROUND: u64 = 30;
const VARIATIONS_A_ROUND: u64 = 30;
const SIZES: [u32; 10] = [2, 3, 5, 8, 4, 12, 6, 30, 1, 200];
/// Longer inputs are not varied, and there are few of them.
pub const SHORT: usize = 4 << 10;
const LONGEST: usize = 16 << 20;
/// A pool with fewer inputs than this gets until the later of its two deadlines.
const FEW: usize = 100;

/// An input and its answer.
#[derive(Clone)]
pub struct Case {
    pub input: Arc<[u8]>,
    pub answer: Arc<[u8]>,
    /// It has the settings of the group that takes the input.
    group: Arc<Test>,
}

impl Case {
    pub fn test(&self) -> Test {
        let [input, answer] = [&self.input, &self.answer].map(|it| Data::Inline(it.clone()));
        judged_like(&self.group, input, Some(answer))
    }
}

/// One job's means to tell whether an input is legal, and what its answer is.
pub struct CaseMaker<'a> {
    programs: ProblemPrograms<'a>,
    legality: Legality,
    /// Another right solution, which must agree with the reference on a short input.
    second: Option<(&'a str, TestRunner<'a>)>,
}

impl<'a> CaseMaker<'a> {
    pub async fn new(judge: &'a Judge, originals: &'a [Original]) -> Result<Self> {
        let mut programs = ProblemPrograms::new(judge);
        programs.forks = Some(Forks::default());
        let mut second = None;
        if let Some(other) = originals.get(1) {
            second =
                Some((&*other.name, super::trial::runner(judge, other.program.clone()).await?));
        }
        Ok(Self { programs, legality: Legality::new(&judge.problem), second })
    }

    async fn solve(&mut self, input: Vec<u8>) -> Result<Result<Case, Option<String>>, JudgeError> {
        let (problem, input): (_, Arc<[u8]>) = (&self.programs.judge.problem, input.into());
        let data = Data::Inline(input.clone());
        if self.legality.objection(&mut self.programs, &data).await?.is_some() {
            return Ok(Err(None));
        }
        let group = Arc::new(self.legality.group().clone());
        if problem.mode.interactor().is_some_and(|one| one.protocol == Protocol::Kattis) {
            return Ok(Ok(Case { input, answer: Arc::default(), group }));
        }
        match self.programs.solve(&judged_like(&group, data.clone(), None), &data, None).await {
            Ok(answer) => Ok(Ok(Case { input, answer: answer.read()?.into(), group })),
            Err(JudgeError::BrokenProblem(cause)) => Ok(Err(Some(cause))),
            Err(error) => Err(error),
        }
    }

    /// The inner error is why the input is of no use: `None` if it is not legal.
    pub async fn case(&mut self, input: Vec<u8>) -> Result<Result<Case, Option<String>>> {
        let solved = self.solve(input).await?;
        let (Ok(case), Some((name, runner))) = (&solved, &mut self.second) else {
            return Ok(solved);
        };
        if case.input.len() > SHORT {
            return Ok(solved);
        }
        Ok(match super::trial::failure(runner, &case.test()).await? {
            Some(verdict) => Err(Some(format!(
                "{name} gets {verdict} against the reference on\n{}",
                String::from_utf8_lossy(&case.input[..case.input.len().min(200)])
            ))),
            None => solved,
        })
    }
}

/// Short inputs come first. The same seed gives the same pool, if time does not cut it short.
pub async fn fill(
    hardening: &Hardening<'_>,
    grammar: Option<Arc<Grammar>>,
    originals: &[Original],
    deadlines: [Instant; 2],
    report: &mut Report,
) -> Result<Vec<Case>> {
    let Hardening { judge, seed, .. } = *hardening;
    let mut jobs = Vec::new();
    for _ in 0..judge.context.jobs {
        jobs.push(CaseMaker::new(judge, originals).await?);
    }
    let (mut programs, mut own) = (ProblemPrograms::new(judge), Vec::new());
    for test in judge
        .problem
        .tests
        .iter()
        .filter(|test| matches!(&test.input, Input::Given(data) if data.size().0 <= SHORT as u64))
        .take(50)
    {
        own.push(programs.input(test).await?.read()?);
    }
    let generated = Inputs::of(&judge.problem, seed);
    let mut seen: HashSet<_> = own.iter().map(|input| blake3::hash(input)).collect();
    let (mut pool, mut doubts) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let deadline = deadlines[usize::from(pool.len() < FEW)];
        if round > 0 && Instant::now() >= deadline {
            break;
        }
        let mut inputs = Vec::new();
        if let Some(grammar) = &grammar {
            inputs = drawn(grammar, seed, round);
            inputs.extend(varied(grammar, &own, &pool, seed, round));
        }
        let from_generators = if generated.generators.is_empty() {
            0
        } else if grammar.is_some() {
            2
        } else {
            DRAWS_A_ROUND
        };
        for turn in (0..from_generators).take_while(|&turn| turn == 0 || Instant::now() < deadline)
        {
            inputs.push(generated.generate(round * from_generators + turn, &mut programs).await?);
        }
        inputs.retain(|input| input.len() <= LONGEST && seen.insert(blake3::hash(input)));
        let count = jobs.len();
        let shares = jobs.iter_mut().enumerate().map(async |(number, job)| {
            let mut solved = Vec::new();
            for (at, input) in inputs.iter().enumerate().skip(number).step_by(count) {
                let Ok(case) = timeout_at(deadline, job.case(input.clone())).await else { break };
                solved.push((at, case?));
            }
            anyhow::Ok(solved)
        });
        let mut solved: Vec<_> = try_join_all(shares).await?.into_iter().flatten().collect();
        solved.sort_by_key(|(at, _)| *at);
        for (_, case) in solved {
            case.map_or_else(|doubt| doubts.extend(doubt), |case| pool.push(case));
        }
        (hardening.on_progress)(Progress::Drawing { inputs: pool.len() });
    }
    if let Some(first) = doubts.first() {
        report.warnings.push(format!(
            "{} inputs are not used, as a right solution fails on them; the first: {}",
            doubts.len(),
            first.trim_end()
        ));
    }
    let unchecked = jobs.iter_mut().find_map(|job| job.legality.unchecked.take());
    report.warnings.extend(unchecked.map(|why| format!("a validator was not asked: {why}")));
    anyhow::ensure!(
        !pool.is_empty() || seen.len() <= own.len(),
        "no new input was both legal and answered in time: state the grammar, or give more time with --for"
    );
    pool.sort_by_key(|case| case.input.len() > SHORT);
    Ok(pool)
}

/// Small and middling inputs, and in the first rounds a large one.
fn drawn(grammar: &Grammar, seed: u64, round: u64) -> Vec<Vec<u8>> {
    let draw = |index: u64| {
        let size = Some(SIZES[index as usize % SIZES.len()]);
        match index % 3 {
            0 => {
                grammar.explore_near_zero(seed, index, size, [2, 4, 9, 30][index as usize / 3 % 4])
            }
            _ => grammar.explore(seed, index, size),
        }
    };
    let large = match round {
        1 | 2 => Some(grammar.draw(seed, round as u32, 3)),
        3 | 5 | 7 => Some(grammar.explore(seed, round, Some(3000))),
        4 | 6 => Some(grammar.explore(seed, round, None)),
        _ => None,
    };
    (round * DRAWS_A_ROUND..(round + 1) * DRAWS_A_ROUND).map(draw).chain(large).flatten().collect()
}

/// Changes to the tests, and to the inputs of each kind of answer in turn, so that a rare one is not left rare.
fn varied(
    grammar: &Grammar,
    own: &[Vec<u8>],
    pool: &[Case],
    seed: u64,
    round: u64,
) -> Vec<Vec<u8>> {
    let mut families: Vec<Vec<&[u8]>> = by_answer(pool)
        .into_iter()
        .map(|cases| cases.into_iter().map(|case| &*case.input).collect())
        .collect();
    families.push(own.iter().map(Vec::as_slice).collect());
    families.retain(|family| !family.is_empty());
    let vary = |index: u64| {
        let family = families.get(index as usize % families.len().max(1))?;
        grammar.vary(
            family[(index.wrapping_mul(0x9e37_79b9) >> 8) as usize % family.len()],
            seed,
            index,
        )
    };
    let first = round * VARIATIONS_A_ROUND * 3;
    (first..first + VARIATIONS_A_ROUND * 3)
        .filter_map(vary)
        .take(VARIATIONS_A_ROUND as usize)
        .collect()
}

/// The short cases, by their kind of answer. Numbers that are no more common than others are one kind.
pub fn by_answer(pool: &[Case]) -> Vec<Vec<&Case>> {
    const MOST_KINDS: usize = 3;
    let short = || {
        pool.iter()
            .filter(|case| case.input.len() <= SHORT)
            .map(|case| (answers::kind(&case.answer), case))
    };
    let mut counts = HashMap::new();
    short()
        .filter_map(|(kind, _)| kind)
        .for_each(|kind| *counts.entry(kind).or_insert(0usize) += 1);
    let is_word = |kind: &str| kind.parse::<f64>().ok().is_none_or(|number| number == -1.0);
    let mut kinds: Vec<_> = counts
        .iter()
        .filter(|&(kind, &count)| {
            counts.len() <= MOST_KINDS || count * 10 >= pool.len() || (is_word(kind) && count > 1)
        })
        .collect();
    kinds.sort_by_key(|&(kind, count)| (std::cmp::Reverse(count), kind));
    kinds.truncate(MOST_KINDS);
    let mut families = vec![Vec::new(); kinds.len() + 1];
    for (kind, case) in short() {
        families[kinds
            .iter()
            .position(|(known, _)| Some(*known) == kind.as_ref())
            .unwrap_or(kinds.len())]
        .push(case);
    }
    families.retain(|family| !family.is_empty());
    families
}
