//! A model with the way that its inputs are written: as plain lines, or as a function's JSON.

use std::borrow::Cow;

use crate::model::Model;
use crate::model::fault::Fault;
use crate::model::solver::Facts;
use crate::read;
use crate::read::json::Binding;

#[derive(Clone, Debug)]
pub struct InputFormat {
    pub model: Model,
    pub facts: Facts,
    pub binding: Option<Binding>,
}

impl InputFormat {
    pub fn new(model: Model) -> Result<Self, Fault> {
        Ok(Self { facts: Facts::of(&model)?, model, binding: None })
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

    /// A legal plain input as the problem writes it.
    pub fn encode(&self, plain: Vec<u8>) -> Vec<u8> {
        match &self.binding {
            Some(binding) => binding.to_json(&self.model, &plain),
            None => plain,
        }
    }

    /// Empty if `input` is not the JSON that it should be.
    pub fn decode<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match &self.binding {
            Some(binding) => binding.to_plain(&self.model, input).unwrap_or_default().0.into(),
            None => input.into(),
        }
    }
}
