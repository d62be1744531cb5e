//! What the other members use: a grammar, with one method for each thing that can be done with it.

use std::sync::Arc;

use sprague_base::cache::Key;

use crate::draw::edit::{self, Insertions};
use crate::draw::shape::{HashTable, Shapes};
use crate::draw::{self, Plan, Rng, Sets, vary};
use crate::model::fault::{Fault, Place};
use crate::model::{Model, describe, lower};
use crate::read::coverage::Coverage;
use crate::read::json::{Binding, Callable};
use crate::read::{InputFormat, cases};
use crate::shrink::{self, Oracle};

/// What a legal input is.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// Its text, and then each condition.
    sources: Vec<String>,
    format: InputFormat,
    sets: Arc<Sets>,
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
        Self::of(text, lower::grammar(text, true)?)?.bound_to(entry, methods)
    }

    /// Its text is printed from `blocks`. `calls` are a function's entry and methods, or none.
    pub(crate) fn of_blocks(blocks: &[lower::Block], calls: &[Callable]) -> Result<Self, Fault> {
        let text: String = blocks.iter().map(lower::Block::text).collect();
        let grammar = Self::of(&text, lower::of_blocks(blocks, !calls.is_empty())?)?;
        match calls {
            [entry, methods @ ..] => grammar.bound_to(entry, methods),
            [] => Ok(grammar),
        }
    }

    fn bound_to(mut self, entry: &Callable, methods: &[Callable]) -> Result<Self, Fault> {
        self.format.binding = Some(Binding::new(self.model(), entry, methods)?);
        Ok(self)
    }

    pub(crate) fn draws_easily(&self) -> Result<(), Fault> {
        draw::is_easy(&self.format)
    }

    /// The most that any length or count can be.
    pub(crate) fn largest_size(&self) -> Option<i128> {
        let sizes = draw::roles::of(self.model()).into_iter().zip(&self.format.facts.domains);
        sizes.filter(|(role, _)| role.size).map(|(_, domain)| domain.high).max()
    }

    /// With a comment as the first line of its text.
    pub fn with_comment(mut self, comment: &str) -> Self {
        self.sources[0].insert_str(0, &format!("# {comment}\n"));
        self
    }

    fn of(text: &str, model: Model) -> Result<Self, Fault> {
        Ok(Self {
            sources: vec![text.into()],
            format: InputFormat::new(model)?,
            sets: Arc::default(),
        })
    }

    /// This grammar with a `where` condition added.
    pub fn narrow(&self, condition: &str) -> Result<Self, Fault> {
        let mut format =
            InputFormat::new(lower::narrow(self.model(), condition)?).map_err(|_| {
                Place::START.fault(format!("no legal input satisfies `{}`", condition.trim()))
            })?;
        format.binding.clone_from(&self.format.binding);
        let sources = [&self.sources[..], &[condition.into()]].concat();
        Ok(Self { sources, format, sets: Arc::default() })
    }

    /// A `where` condition as a statement shows it.
    pub fn describe_condition(&self, condition: &str) -> Option<String> {
        describe::condition(self.model(), condition)
    }

    /// As it was written, without its conditions.
    pub fn text(&self) -> &str {
        &self.sources[0]
    }

    /// The text of each case, if `input` is legal and made of cases.
    pub fn cases(&self, input: &[u8]) -> Option<Vec<Vec<u8>>> {
        cases::split(self.model(), input)
    }

    pub fn model(&self) -> &Model {
        &self.format.model
    }

    pub fn validate(&self, input: &[u8]) -> Result<(), Fault> {
        self.format.validate(input)
    }

    /// Number `index`, from 0, of a well-mixed set of `count` tests. They differ if they can.
    pub fn draw(&self, seed: u64, index: u32, count: u32) -> Result<Vec<u8>, Fault> {
        let draw = |plan, rng: &mut Rng| draw::draw(&self.format, plan, rng);
        self.sets.test(seed, index, count, draw).map(|plain| self.format.encode(plain))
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
        draw::draw(&self.format, plan, &mut rng).map(|plain| self.format.encode(plain))
    }

    /// Number `index` of an endless run of inputs, with lengths and counts of about `size`.
    /// `None` is as large as the grammar allows.
    pub fn explore(&self, seed: u64, index: u64, size: Option<u32>) -> Result<Vec<u8>, Fault> {
        draw::explore(&self.format, seed, index, size).map(|plain| self.format.encode(plain))
    }

    /// As [`Self::explore`], with values within `reach` of zero, or as near as the rules allow.
    pub fn explore_near_zero(
        &self,
        seed: u64,
        index: u64,
        size: Option<u32>,
        reach: u32,
    ) -> Result<Vec<u8>, Fault> {
        self.explore_with(Rng::new(seed, index), size, |plan| plan.near_zero(reach))
    }

    /// As [`Self::explore`], with one case whose lengths and counts are `size`, or as near as the rules allow.
    pub fn explore_at_size(&self, seed: u64, index: u64, size: u32) -> Result<Vec<u8>, Fault> {
        self.explore_with(Rng::new(seed, index), Some(size), |plan| plan.at_size(size))
    }

    fn explore_with(
        &self,
        mut rng: Rng,
        size: Option<u32>,
        adjust: impl FnOnce(Plan) -> Plan,
    ) -> Result<Vec<u8>, Fault> {
        let plan = adjust(Plan::for_search(size, &mut rng));
        draw::draw(&self.format, plan, &mut rng).map(|plain| self.format.encode(plain))
    }

    /// Number `index` of the small changes to a legal input, unless that one is not legal.
    pub fn vary(&self, input: &[u8], seed: u64, index: u64) -> Option<Vec<u8>> {
        vary::vary(self.model(), &self.format.decode(input), &mut Rng::new(seed, index))
            .map(|plain| self.format.encode(plain))
    }

    /// A legal input with one of its values, sizes, rows or words changed, unless that is not legal.
    pub fn edit(&self, input: &[u8], given: Insertions, rng: &mut Rng) -> Option<Vec<u8>> {
        edit::edit(self.model(), &self.format.decode(input), given, rng)
            .map(|plain| self.format.encode(plain))
    }

    /// Offers `oracle` ever simpler legal inputs. The last that it accepts is the result.
    pub async fn shrink<O: Oracle>(&self, input: &[u8], oracle: &mut O) -> Result<(), O::Stop> {
        shrink::shrink(&self.format, &self.format.decode(input), oracle).await
    }

    pub fn coverage(&self) -> Coverage<'_> {
        Coverage::new(&self.format)
    }

    /// The shapes that its inputs can have, with keys that collide in `tables` among them.
    pub fn shapes(&self, tables: &'static [HashTable]) -> Shapes {
        Shapes::of(&self.format, tables)
    }

    /// The input's format and constraints, as Markdown with `$maths$`.
    pub fn constraints(&self) -> String {
        describe::constraints(self.model())
    }

    /// Text that is equal only for grammars that draw the same tests.
    pub fn fingerprint(&self) -> Key {
        Key::of(&(&self.sources, &self.format.binding))
    }
}
