//! Learns a problem's grammar from its tests, and tries the guesses on its validators.

mod hints;
mod range;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::units::Size;
use sprague_grammar::Grammar;
use sprague_grammar::learn::{self, GrammarDraft};
use sprague_judge::program::Program;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Data, Input, Problem};

pub use self::hints::Hints;
pub use self::range::{Grounds, InputRange, Widened, WideningKind};
use super::legality::Legality;
use super::spec_edit::SpecText;

const MOST_READ: Size = Size::mib(512);
/// With fewer different inputs than this, a grammar is only a guess.
const ENOUGH_INPUTS: usize = 8;
/// The sizes of the inputs on which the validators are asked about one draft.
const TRIAL_SIZES: [u32; 16] = [1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 16, 24, 40, 100];

/// A grammar that nobody wrote.
pub struct Learned {
    /// Its first line is a comment that says how far to trust it.
    pub grammar: Grammar,
    pub is_guess: bool,
    pub warnings: Vec<String>,
}

/// The problem's own grammar, or else the range that all the evidence leaves open.
pub async fn input_range(
    judge: &Judge,
    hints: &Hints,
    _solutions: &[Arc<Program>],
) -> Result<InputRange> {
    let problem = &judge.problem;
    if let Some(grammar) = &problem.grammar {
        return Ok(InputRange::stated(grammar.clone()));
    }
    let earlier = Hints::remembered(problem)?;
    let constraints = hints.over(&earlier).constraints;
    let learned = learn_with(judge, constraints.as_ref().unwrap_or(&problem.statement)).await?;
    hints.remember(problem, &earlier)?;
    let grounds = if learned.is_guess { Grounds::Guessed } else { Grounds::Confirmed };
    Ok(InputRange {
        is_learned: true,
        layout: grounds,
        size: grounds,
        rules: grounds,
        warnings: learned.warnings,
        ..InputRange::stated(learned.grammar.into())
    })
}

pub async fn learn(judge: &Judge) -> Result<Learned> {
    learn_with(judge, &judge.problem.statement).await
}

async fn learn_with(judge: &Judge, statement: &str) -> Result<Learned> {
    let problem = &judge.problem;
    let unlearned = format!("cannot learn a grammar for {}", problem.name);
    ensure!(
        problem.mode.signature().is_none(),
        "{unlearned}: its inputs are a function's arguments"
    );
    let (mut programs, mut made, mut warnings) =
        (ProblemPrograms::new(judge), Vec::new(), Vec::new());
    for test in &problem.tests {
        made.push((&test.name, programs.input(test).await?));
    }
    made.sort_by_cached_key(|(_, data)| data.size());
    let mut total = 0;
    let kept = made
        .iter()
        .take_while(|(_, data)| {
            total += data.size().0;
            total <= MOST_READ.0
        })
        .count();
    ensure!(kept > 0, "{unlearned}: it has no test of up to {MOST_READ}");
    if kept < made.len() {
        warnings.push(format!(
            "only the smallest {kept} of {} tests were read: the limit is {MOST_READ}",
            made.len()
        ));
    }
    let mut texts = made[..kept]
        .iter()
        .map(|(name, data)| Ok((*name, data.read()?)))
        .collect::<Result<Vec<_>>>()?;
    // A test that counts in several groups is no more evidence for that.
    texts.sort_by(|a, b| (a.1.len(), &a.1).cmp(&(b.1.len(), &b.1)));
    texts.dedup_by(|a, b| a.1 == b.1);
    let inputs: Vec<_> = texts.iter().map(|(_, text)| &text[..]).collect();
    ensure!(
        inputs.iter().any(|input| !input.trim_ascii().is_empty()),
        "{unlearned}: its inputs are empty"
    );

    let draft = learn::learn(&inputs, statement).map_err(|miss| {
        let line =
            inputs[miss.input].split(|&byte| byte == b'\n').nth(miss.line - 1).unwrap_or_default();
        let shown = printable_line(&String::from_utf8_lossy(&line[..line.len().min(100)]));
        anyhow!(
            "{unlearned}: in {}, line {}: {}\n\n    {shown}\n",
            texts[miss.input].0,
            miss.line,
            miss.reason
        )
    })?;
    let mut trials = DraftTrials { programs, legality: Legality::new(problem) };
    let (draft, rejected) = if trials.legality.has_validators(problem) {
        trials.fit_to_validators(draft).await?
    } else {
        (draft, 0)
    };
    warnings
        .extend(trials.legality.unchecked.map(|why| format!("a validator was not asked: {why}")));
    if rejected > 0 {
        warnings.push(format!(
            "the validator rejects {rejected} of {} inputs from this grammar, so it lacks a rule",
            TRIAL_SIZES.len()
        ));
    }
    let (is_guess, from) = (inputs.len() < ENOUGH_INPUTS, count(inputs.len(), "input"));
    let comment = if is_guess {
        format!("A guess from {from}: hold it against the statement")
    } else {
        format!("Learned from {from}")
    };
    let grammar = Grammar::parse(&format!("# {comment}.\n{}", draft.text())).context(unlearned)?;
    Ok(Learned { grammar, is_guess, warnings })
}

/// A grammar for the samples and for `input`, if that starts with the count of its `cases`.
pub fn layout_of_cases(problem: &Problem, input: &[u8], cases: usize) -> Option<Grammar> {
    const MOST_LEARNED: Size = Size::mib(4);
    if input.len() as u64 > MOST_LEARNED.0 || !input.starts_with(format!("{cases}\n").as_bytes()) {
        return None;
    }
    let given =
        |input: &Input| if let Input::Given(data) = input { data.read().ok() } else { None };
    let samples: Vec<_> = problem.samples().filter_map(|sample| given(&sample.input)).collect();
    let inputs: Vec<_> = samples.iter().map(Vec::as_slice).chain([input]).collect();
    Grammar::parse(&learn::learn(&inputs, "").ok()?.text()).ok()
}

/// Asks the validators about the inputs that drafts draw.
struct DraftTrials<'a> {
    programs: ProblemPrograms<'a>,
    legality: Legality,
}

impl DraftTrials<'_> {
    /// Where the validators object to `draft`, takes back the guesses that are to blame.
    /// Also gives how many trial inputs they still reject.
    async fn fit_to_validators(&mut self, draft: GrammarDraft) -> Result<(GrammarDraft, usize)> {
        let at_first = self.rejections(&draft, usize::MAX).await?;
        let mut best = draft.clone().narrowest();
        let least = if at_first == 0 { 0 } else { self.rejections(&best, at_first).await? };
        // A small gain is chance: the drafts draw different inputs.
        if at_first == 0 || least * 2 > at_first {
            return Ok((draft, at_first));
        }
        for guess in 0..best.guesses() {
            while let Some(wider) = best.widened(guess)
                && self.rejections(&wider, least).await? <= least
            {
                best = wider;
            }
        }
        Ok((best, least))
    }

    /// It stops counting beyond `most`.
    async fn rejections(&mut self, draft: &GrammarDraft, most: usize) -> Result<usize> {
        let Ok(grammar) = Grammar::parse(&draft.text()) else { return Ok(TRIAL_SIZES.len()) };
        let mut rejected = 0;
        for (index, size) in (0..).zip(TRIAL_SIZES) {
            let Ok(input) = grammar.explore(1, index, Some(size)) else {
                return Ok(TRIAL_SIZES.len());
            };
            rejected += usize::from(
                self.legality.objection(&mut self.programs, &Data::inline(input)).await?.is_some(),
            );
            if rejected > most {
                break;
            }
        }
        Ok(rejected)
    }
}

/// The spec that a learned grammar can be saved in.
pub fn spec_of(problem: &Problem) -> Result<&Path> {
    let spec = problem.spec.as_deref().with_context(|| {
        format!("--save needs a spec of your own, and {} has none: send the output to a file, and give that to `stress --input`", problem.name)
    })?;
    sprague_base::output::ensure_writable(spec).map(|()| spec)
}

/// Adds `input:` to a spec that has none, and leaves all else as it was.
pub fn save(spec: &Path, grammar: &Grammar) -> Result<()> {
    let mut text = SpecText::read(spec)?;
    text.add_grammar(grammar.text())?;
    text.save(spec, |new| {
        let has_it = new.grammar.is_some_and(|saved| saved.text() == grammar.text());
        ensure!(has_it, "it would have another grammar: add this one under `input: |` yourself");
        Ok(())
    })
}
