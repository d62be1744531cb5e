//! The input language: one description gives the validator, generator, shrinker and constraints.
//!
//! A [`Grammar`]'s text goes through `token`, `syntax` and `lower` to a [`model::Model`], from which
//! `solver` works out the range of every value. `read` checks an input against the model, `draw`
//! makes one, `shrink` simplifies one, and `describe` writes the constraints. An error is a [`Fault`].
//! [`learn`] works out a grammar's text from inputs.

mod cases;
mod coverage;
mod describe;
mod draw;
pub mod expr;
mod flat;
mod history;
mod json;
pub mod learn;
mod lower;
pub mod model;
pub mod range;
mod read;
mod scale;
mod shapes;
mod shrink;
mod solver;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod tex;
mod token;
mod vary;
mod word;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use sprague_base::cache::Key;

pub use self::coverage::Coverage;
use self::draw::{Plan, Rng, Sets};
pub use self::json::{Callable, Item, Parameter};
use self::model::Model;
pub use self::scale::{InputShape, Scale};
pub use self::shrink::Oracle;
use self::solver::Facts;

/// A fault in a grammar, a condition or an input. Lines and columns count from 1 within that text.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Fault {}

/// A line and a column in a grammar's text.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    line: usize,
    column: usize,
}

impl Place {
    const START: Self = Self { line: 1, column: 1 };

    /// The place of byte `offset` in `text`, which is line `line`.
    fn within(text: &str, line: usize, offset: usize) -> Self {
        Self { line, column: text[..offset].chars().count() + 1 }
    }

    fn fault(self, message: impl Into<String>) -> Fault {
        Fault { line: self.line, column: self.column, message: message.into() }
    }
}

/// What a legal input is.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// Its text, and then each condition.
    sources: Vec<String>,
    model: Model,
    facts: Facts,
    sets: Arc<Sets>,
    binding: Option<json::Binding>,
}

impl Grammar {
    /// How many attempts of [`Self::redraw`] keep to the sizes of the test that they replace.
    pub const SAME_SIZES: u32 = 30;

    pub fn parse(text: &str) -> Result<Self, Fault> {
        Self::of(text, lower::grammar(text, false)?)
    }

    /// For inputs that have a line of JSON for each parameter of `entry`. If there are `methods`,
    /// that is a class's constructor, and inputs have a line of calls and a line of arguments.
    pub fn for_function(text: &str, entry: &Callable, methods: &[Callable]) -> Result<Self, Fault> {
        let grammar = Self::of(text, lower::grammar(text, true)?)?;
        Ok(Self { binding: Some(json::Binding::new(&grammar.model, entry, methods)?), ..grammar })
    }

    fn of(text: &str, model: Model) -> Result<Self, Fault> {
        let facts = Facts::of(&model)?;
        Ok(Self { sources: vec![text.into()], model, facts, sets: Arc::default(), binding: None })
    }

    /// This grammar with a `where` condition added.
    pub fn narrow(&self, condition: &str) -> Result<Self, Fault> {
        let model = lower::narrow(&self.model, condition)?;
        let facts = Facts::of(&model).map_err(|_| {
            Place::START.fault(format!("no legal input satisfies `{}`", condition.trim()))
        })?;
        let sources = [&self.sources[..], &[condition.into()]].concat();
        Ok(Self { sources, model, facts, sets: Arc::default(), binding: self.binding.clone() })
    }

    /// A `where` condition as a statement shows it.
    pub fn describe_condition(&self, condition: &str) -> Option<String> {
        describe::condition(&self.model, condition)
    }

    /// As it was written, without its conditions.
    pub fn text(&self) -> &str {
        &self.sources[0]
    }

    /// The text of each case, if `input` is legal and made of cases.
    pub fn cases(&self, input: &[u8]) -> Option<Vec<Vec<u8>>> {
        cases::split(&self.model, input)
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), Fault> {
        let Some(binding) = &self.binding else {
            return read::read(&self.model, input, &mut ());
        };
        let (plain, origins) = binding.to_plain(&self.model, input)?;
        read::read(&self.model, &plain, &mut ()).map_err(|fault| {
            // One plain line may hold several parameters, so the word tells which is at fault.
            let line = plain.split(|&byte| byte == b'\n').take(fault.line - 1);
            let offset = line.map(|line| line.len() + 1).sum::<usize>() + fault.column - 1;
            let origin = origins.iter().rfind(|(start, _)| *start <= offset);
            Fault { line: origin.map_or(1, |(_, line)| *line), column: 1, ..fault }
        })
    }

    /// Number `index`, from 0, of a well-mixed set of `count` tests. They differ if they can.
    pub fn draw(&self, seed: u64, index: u32, count: u32) -> Result<Vec<u8>, Fault> {
        let draw = |plan, rng: &mut Rng| draw::draw(&self.model, &self.facts, plan, rng);
        self.sets.test(seed, index, count, draw).map(|plain| self.spelled(plain))
    }

    /// Another test in place of one that [`Self::draw`] gave. Attempts count from 1.
    pub fn redraw(
        &self,
        seed: u64,
        index: u32,
        count: u32,
        attempt: u32,
    ) -> Result<Vec<u8>, Fault> {
        let mut rng = Rng::new(!seed, u64::from(index) << 32 | u64::from(attempt));
        let plan = Plan::for_test(index, count).after(
            if attempt <= Self::SAME_SIZES { 1 } else { attempt - Self::SAME_SIZES + 3 },
            &mut rng,
        );
        draw::draw(&self.model, &self.facts, plan, &mut rng).map(|plain| self.spelled(plain))
    }

    /// Number `index` of an endless run of inputs, with lengths and counts of about `size`.
    /// `None` is as large as the grammar allows.
    pub fn explore(&self, seed: u64, index: u64, size: Option<u32>) -> Result<Vec<u8>, Fault> {
        self.explore_plainly(seed, index, size).map(|plain| self.spelled(plain))
    }

    /// As [`Self::explore`], with values within `reach` of zero, or as near as the rules allow.
    pub fn explore_near_zero(
        &self,
        seed: u64,
        index: u64,
        size: Option<u32>,
        reach: u32,
    ) -> Result<Vec<u8>, Fault> {
        let mut rng = Rng::new(seed, index);
        let plan = Plan::for_search(size, &mut rng).near_zero(reach);
        draw::draw(&self.model, &self.facts, plan, &mut rng).map(|plain| self.spelled(plain))
    }

    fn explore_plainly(&self, seed: u64, index: u64, size: Option<u32>) -> Result<Vec<u8>, Fault> {
        let mut rng = Rng::new(seed, index);
        draw::draw(&self.model, &self.facts, Plan::for_search(size, &mut rng), &mut rng)
    }

    /// Number `index` of the small changes to a legal input, unless that one is not legal.
    pub fn vary(&self, input: &[u8], seed: u64, index: u64) -> Option<Vec<u8>> {
        vary::vary(&self.model, &self.plain(input), &mut Rng::new(seed, index))
            .map(|plain| self.spelled(plain))
    }

    /// Offers `oracle` ever simpler legal inputs. The last that it accepts is the result.
    pub async fn shrink<O: Oracle>(&self, input: &[u8], oracle: &mut O) -> Result<(), O::Stop> {
        shrink::shrink(self, &self.plain(input), oracle).await
    }

    pub fn coverage(&self) -> Coverage<'_> {
        Coverage::new(self)
    }

    /// The input's format and constraints, as Markdown with `$maths$`.
    pub fn constraints(&self) -> String {
        describe::constraints(&self.model)
    }

    /// Text that is equal only for grammars that draw the same tests.
    pub fn fingerprint(&self) -> Key {
        Key::of(&(&self.sources, &self.binding))
    }

    /// A legal plain input as the problem spells it.
    fn spelled(&self, plain: Vec<u8>) -> Vec<u8> {
        match &self.binding {
            Some(binding) => binding.to_json(&self.model, &plain),
            None => plain,
        }
    }

    /// Empty if `input` is not the JSON that it should be.
    fn plain<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match &self.binding {
            Some(binding) => binding.to_plain(&self.model, input).unwrap_or_default().0.into(),
            None => input.into(),
        }
    }
}
