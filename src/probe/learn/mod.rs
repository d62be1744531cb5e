//! Works out which inputs a problem with no grammar allows, from all that there is to go by.
//!
//! The grammar crate learns from its `examples` and its statement. A `reader` among its programs then
//! picks the layout, its `validators` settle what they can, and the user's `hints` have the last word.

mod examples;
mod hints;
mod range;
mod reader;
mod validators;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::units::Size;
use sprague_grammar::Grammar;
use sprague_grammar::constraints::Constraints;
use sprague_grammar::learn::{Evidence, GrammarRange, Layouts, ids};
use sprague_judge::program::Program;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Input, Problem};

use self::examples::Examples;
pub use self::hints::Hints;
pub use self::range::{Grounds, InputRange, Widened, WideningKind};
use self::reader::{Reader, Reading};
use self::validators::{TRIAL_SIZES, Validators};
use super::legality::Legality;
use super::spec_edit::SpecText;

/// The id of the assumption that the narrowest grammar keeps every promise of the statement.
pub(crate) const RULES: &str = "rules";
/// How many layouts a program is asked about.
const MOST_LAYOUTS: usize = 5;

/// The problem's own grammar, or else the range that all the evidence leaves open.
/// The reference is asked about the layout, or with none, the first of `solutions`.
pub async fn input_range(
    judge: &Judge,
    hints: &Hints,
    solutions: &[Arc<Program>],
) -> Result<InputRange> {
    let problem = &judge.problem;
    let statement = Constraints::read(&problem.statement);
    if let Some(grammar) = &problem.grammar {
        let name = &problem.name;
        let unused =
            format!("{name} has a grammar, so --constraints, --confirm and --deny are not used");
        let warnings = Vec::from_iter((!hints.is_empty()).then_some(unused));
        let Constraints { words, constants, .. } = statement;
        return Ok(InputRange {
            words,
            constants,
            warnings,
            ..InputRange::stated(grammar.clone())
        });
    }
    let earlier = Hints::remembered(problem)?;
    let all = hints.over(&earlier);
    let given = all.constraints.as_deref().map(Constraints::read);
    let constraints = given.as_ref().unwrap_or(&statement);
    let (mut programs, mut warnings) = (ProblemPrograms::new(judge), Vec::new());
    let unlearned = || format!("cannot learn a grammar for {}", problem.name);
    let examples = Examples::read(&mut programs, &mut warnings).await.with_context(unlearned)?;
    let chosen = choose_layout(judge, &examples, constraints, solutions).await;
    let (mut range, layout) = chosen.with_context(unlearned)?;

    let is_settled = |id: &&String| earlier.confirmed.contains(*id) || earlier.denied.contains(*id);
    let mut new = hints.confirmed.iter().chain(&hints.denied).filter(|id| !is_settled(id));
    if let Some(id) = new.find(|id| *id != RULES && !range.offers(id)) {
        bail!(
            "`{}` is no assumption about {}: `sprague grammar` lists them",
            printable_line(id),
            problem.name
        );
    }
    hints.remember(problem, &earlier)?;
    all.denied.iter().for_each(|id| range.deny(id));
    all.confirmed.iter().for_each(|id| range.confirm(id));

    let mut validators = Validators { programs, legality: Legality::new(problem) };
    let (likeliest, rejected) = match validators.legality.has_validators(problem) {
        true => validators
            .settle(&mut range)
            .await
            .map(|(grammar, rejected)| (grammar, Some(rejected)))?,
        false => (range.likeliest(), None),
    };
    let rejected = rejected.filter(|_| validators.legality.unchecked.is_none());
    let unchecked = validators.legality.unchecked;
    warnings.extend(unchecked.map(|why| format!("a validator was not asked: {why}")));
    if let Some(rejected @ 1..) = rejected {
        warnings.push(format!(
            "the validator rejects {rejected} of {} inputs from this grammar, so it lacks a rule",
            TRIAL_SIZES.len()
        ));
    }
    if let Some(given) = &given {
        let quoted: Vec<_> =
            range.unused.iter().map(|it| format!("`{}`", printable_line(it))).collect();
        if given.is_empty() {
            warnings.push("no constraint was understood: write them as in `1 <= n <= 10^5`".into());
        } else if !quoted.is_empty() {
            warnings.push(format!(
                "these fit no field of the inputs, and are not used: {}",
                quoted.join(", ")
            ));
        }
    }
    // A validator keeps the promises that the grammar does not.
    if all.confirmed.contains(RULES) || rejected.is_some() {
        range.unmet.clear();
    }

    let size = match () {
        _ if range.are_sizes_stated => Grounds::Stated,
        _ if examples.is_complete || all.confirmed.contains(ids::SIZES) => Grounds::Confirmed,
        _ => Grounds::Guessed,
    };
    let is_legal = rejected.map_or(range.are_bounds_stated && range.unmet.is_empty(), |it| it == 0);
    let from = count(examples.inputs.len(), "input");
    let comment = match size {
        _ if examples.is_complete => format!("Learned from {from}."),
        Grounds::Stated => format!("Learned from {from} and the constraints."),
        _ => format!("A guess from {from}: hold it against the statement."),
    };
    let widened = range.widenings().into_iter().map(|(widening, grammar)| Widened {
        id: widening.id,
        assumes: widening.assumes,
        kind: widening.kind,
        grammar: grammar.into(),
    });
    let texts = || given.iter().chain([&statement]);
    Ok(InputRange {
        narrowest: range.narrowest().with_comment(&comment).into(),
        described: range.described().with_comment(&comment).into(),
        widenings: widened.collect(),
        scalable: range.scalable().with_comment(&comment).into(),
        likeliest: likeliest.with_comment(&comment).into(),
        is_learned: true,
        layout,
        size,
        rules: if is_legal || all.confirmed.contains(RULES) {
            Grounds::Confirmed
        } else {
            Grounds::Guessed
        },
        unmet: range.unmet.iter().map(|it| printable_line(it)).collect(),
        several_answers: texts().any(|it| it.several_answers),
        words: texts().flat_map(|it| it.words.clone()).collect(),
        constants: texts().flat_map(|it| it.constants.clone()).collect(),
        warnings,
    })
}

/// The likeliest, unless a program does not read that one and does read another.
async fn choose_layout(
    judge: &Judge,
    examples: &Examples<'_>,
    constraints: &Constraints,
    solutions: &[Arc<Program>],
) -> Result<(GrammarRange, Grounds)> {
    let (calls, is_complete) = (examples::calls(&judge.problem), examples.is_complete);
    let [inputs, answers] = [&examples.inputs, &examples.answers]
        .map(|all| Vec::from_iter(all.iter().map(Vec::as_slice)));
    let evidence =
        Evidence { inputs: &inputs, answers: &answers, constraints, is_complete, calls: &calls };
    let layouts = Layouts::of(evidence).map_err(|miss| examples.error(miss))?;
    let likeliest = layouts.range(0).map_err(|miss| examples.error(miss))?;
    if is_complete || !calls.is_empty() {
        return Ok((
            likeliest,
            if calls.is_empty() { Grounds::Confirmed } else { Grounds::Stated },
        ));
    }
    // One that cannot be built is the caller's to report, if it needs it.
    let program = match &judge.problem.reference {
        Some(reference) => judge.problem_program(reference, "reference").await.ok(),
        None => solutions.first().cloned(),
    };
    let reader = match program {
        Some(program) => Reader::new(judge, program, inputs[0]).await?,
        None => None,
    };
    let Some(mut reader) = reader else { return Ok((likeliest, Grounds::Guessed)) };
    let mut reading = reader.reading(&likeliest).await?;
    let mut range = likeliest;
    for at in 1..layouts.count().min(MOST_LAYOUTS) {
        if reading != Reading::Whole
            && let Ok(other) = layouts.range(at)
            && reader.reading(&other).await? == Reading::Whole
        {
            (range, reading) = (other, Reading::Whole);
        }
    }
    if reading == Reading::Beyond {
        range.unmet.push("The input has every line that the programs read".into());
    }
    if matches!(reading, Reading::Beyond | Reading::Unconfirmed) {
        return Ok((range, Grounds::Guessed));
    }
    // A solution's crash may be its bug.
    if judge.problem.reference.is_some() {
        reader.deny_crashes(&mut range).await?;
    }
    Ok((range, Grounds::Confirmed))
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
    let constraints = &Constraints::default();
    let evidence =
        Evidence { inputs: &inputs, answers: &[], constraints, is_complete: true, calls: &[] };
    Some(Layouts::of(evidence).ok()?.range(0).ok()?.likeliest())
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
